"""A transport that plays the agent's side of the control protocol, in the frames that Claude Code 2.1.358 sends."""

import asyncio
import json
from itertools import count

from claude_agent_sdk import Transport


class ScriptedClaude(Transport):
    """For each prompt it runs the next script: an async function that is given this transport."""

    def __init__(self, *scripts):
        self._scripts = iter(scripts)
        self._frames = asyncio.Queue()
        self._replies = {}
        self._ids = count()
        self._tasks = []
        self._hooks = {}
        self._connected = False
        self.interrupted = asyncio.Event()
        self.refused = []

    async def connect(self):
        pass

    def is_ready(self):
        return True

    async def end_input(self):
        self._frames.put_nowait(None)

    close = end_input

    async def read_messages(self):
        while (frame := await self._frames.get()) is not None:
            yield frame

    async def write(self, data):
        frame = json.loads(data)
        if frame["type"] == "control_response":
            self._replies[frame["response"]["request_id"]].set_result(frame["response"].get("response"))
        elif frame["type"] == "control_request":
            self._hooks |= frame["request"].get("hooks") or {}
            self.send(
                "control_response", response={"subtype": "success", "request_id": frame["request_id"], "response": {}}
            )
            if frame["request"]["subtype"] == "interrupt":
                self.interrupted.set()
        else:
            self._tasks.append(asyncio.create_task(self._turn(next(self._scripts))))

    async def _turn(self, script):
        try:
            await script(self)
        finally:
            figures = {"duration_ms": 1, "duration_api_ms": 1, "num_turns": 1, "is_error": False}
            denials = [{"tool_use_id": key} for key in self.refused]
            self.send("result", subtype="success", session_id="s", permission_denials=denials, **figures)

    def send(self, kind, **fields):
        self._frames.put_nowait({"type": kind, **fields})

    def request(self, subtype, **fields):
        key = f"request_{next(self._ids)}"
        self._replies[key] = asyncio.get_running_loop().create_future()
        self.send("control_request", request_id=key, request={"subtype": subtype, **fields})
        return self._replies[key]

    def announce(self, name, arguments):
        key = f"toolu_{next(self._ids)}"
        block = {"type": "tool_use", "id": key, "name": name, "input": arguments}
        self.send("assistant", message={"model": "scripted", "content": [block]})
        return key

    def report(self, key, *, failed=False, **note):
        block = {"type": "tool_result", "tool_use_id": key, "content": "", "is_error": failed}
        notes = {"tool_result_meta": [{"id": key, **note}]} if note else {}
        self.send("user", message={"role": "user", "content": [block]}, **notes)

    async def use(self, name, arguments, *, ask=True, obey=True, **note):
        """One tool call from start to end."""
        key = self.announce(name, arguments)
        for matcher in self._hooks.get("PreToolUse", ()):
            payload = {"hook_event_name": "PreToolUse", "tool_name": name, "tool_input": arguments}
            await self.request(
                "hook_callback", callback_id=matcher["hookCallbackIds"][0], input=payload, tool_use_id=key
            )
        if ask:
            reply = await self.request("can_use_tool", tool_name=name, input=arguments, tool_use_id=key)
            if reply["behavior"] == "deny" and obey:
                self.refused.append(key)
                return self.report(key, failed=True)
            arguments = reply.get("updatedInput", arguments)
        if name.startswith("mcp__"):
            await self._call_in_process(*name.split("__")[1:], arguments)
        return self.report(key, **note)

    async def _call_in_process(self, server, name, arguments):
        def send(method, **fields):
            message = {"jsonrpc": "2.0", "method": method, **fields}
            return self.request("mcp_message", server_name=server, message=message)

        if not self._connected:
            self._connected = True
            client = {"protocolVersion": "2025-11-25", "capabilities": {}, "clientInfo": {"name": "c", "version": "1"}}
            await send("initialize", id=0, params=client)
            await send("notifications/initialized")
        await send("tools/call", id=next(self._ids), params={"name": name, "arguments": arguments})
