"""The Claude Agent SDK: reads the control protocol as it passes, so no hook or option is added."""

import json
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import suppress
from importlib import import_module
from types import CodeType, FunctionType
from typing import Any

from auditor.sources.importers.actions import claude_action
from auditor.sources.live.call import Call
from auditor.sources.live.session import Session
from auditor.sources.live.values import code_of, field, parameters
from auditor.sources.live.watch import (
    Outcome,
    Run,
    Watch,
    current_run,
    current_session,
    holding,
    run_tool,
    stop,
    watch_method,
)
from auditor.traces.events import Action, Decider, Grant

_EARLIER_GRANT = "the call may be covered by a permission that a person granted earlier"
_MODE_COVERS = {"acceptEdits": "filesystem:write", "bypassPermissions": "*"}
_UNASKED_IN_MODE: dict[str, Decider] = {
    **dict.fromkeys(("default", "acceptEdits", "plan", "dontAsk"), "rule"),
    "auto": "model",
}
_SEARCH_DEPTH = 8


def install() -> None:
    query = import_module("claude_agent_sdk._internal.query").Query
    watch_method(query, "__init__", _connect)
    watch_method(query, "_handle_sdk_mcp_request", _run_in_process)


def _connect(session: Session, query: Any, /, *args: Any, **kwargs: Any) -> Watch:
    if (yield).error is None:
        query.transport = _Tap(query.transport)


class _Tap:
    """Stands in for a transport and shows each frame to the conversation."""

    def __init__(self, transport: Any) -> None:
        self._transport = transport
        self._conversation: _Conversation | None = None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._transport, name)

    def conversation(self, session: Session) -> "_Conversation":
        if self._conversation is None or self._conversation.session is not session:
            self._conversation = _Conversation(session)
        return self._conversation

    def _show(self, step: Callable[["_Conversation", Any], None], frame: Any) -> None:
        if session := current_session():
            with session.journal:
                step(self.conversation(session), frame)

    async def write(self, data: str) -> None:
        self._show(_Conversation.sent, data)
        await self._transport.write(data)

    async def read_messages(self) -> AsyncIterator[Any]:
        async for frame in self._transport.read_messages():
            self._show(_Conversation.received, frame)
            yield frame


class _Conversation:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.run = Run()
        self.calls: dict[str, Call] = {}  # by tool use id, until the result comes
        self._requests: dict[str, Call] = {}  # by the id of the control request that is about it
        self._failed: dict[str, Call] = {}  # unasked calls whose error may be a refusal
        self._grants: dict[str, str] = {}
        self._interrupts: set[str] = set()
        self._mode: str | None = None

    def received(self, frame: dict[str, Any]) -> None:
        content = field(frame.get("message"), "content")
        blocks = [block for block in content if isinstance(block, dict)] if isinstance(content, list) else []
        match frame.get("type"):
            case "assistant":
                for block in blocks:
                    if block.get("type") == "tool_use" and block["id"] not in self.calls:
                        self.propose(block["id"], block["name"], block.get("input"))
            case "user":
                notes = {note.get("id"): note for note in frame.get("tool_result_meta") or ()}
                for block in blocks:
                    if block.get("type") == "tool_result":
                        self._result(block, notes.get(block["tool_use_id"], {}))
            case "system" if "permissionMode" in frame:
                self._mode = frame["permissionMode"]
            case "control_request":
                self._request(frame["request_id"], frame["request"])
            case "control_cancel_request":
                self._requests.pop(frame["request_id"], None)
            case "control_response" if field(frame.get("response"), "request_id") in self._interrupts:
                stop(self.session, self.run)  # only now, since a call may have been on its way
            case "result":
                self._end_turn({field(denial, "tool_use_id") for denial in frame.get("permission_denials") or ()})

    def sent(self, data: str) -> None:
        for frame in map(json.loads, filter(str.strip, data.split("\n"))):
            if field(frame.get("request"), "subtype") == "interrupt":
                self._interrupts.add(frame["request_id"])
            elif call := self._requests.pop(field(frame.get("response"), "request_id"), None):
                self._answer(call, frame["response"].get("response") or {})

    def propose(self, key: str, name: str, arguments: Any) -> Call:
        self.session.journal.set_stopped(self.run.stopped)
        call = self.calls[key] = self.session.propose(_action(name, arguments), key, self)
        call.name = name
        if _MODE_COVERS.get(self._mode or "") != _pattern(call.action):
            call.waived_by = _UNASKED_IN_MODE.get(self._mode or "")
        return call

    def find(self, key: str | None, name: str, arguments: Any) -> tuple[str, Call | None]:
        """The announced call with that id. With no id, the likeliest one of that tool."""
        if key is not None:
            return key, self.calls.get(key)
        action = _action(name, arguments)
        fitting = [
            (key, call) for key, call in self.calls.items() if call.name == name and not (call.over or call.running)
        ]
        return min(fitting, key=lambda it: (it[1].action != action, not it[1].allowed), default=(name, None))

    def _request(self, request_id: str, request: dict[str, Any]) -> None:
        hook = request.get("input") if request.get("subtype") == "hook_callback" else None
        if request.get("subtype") == "can_use_tool":
            name, arguments = request["tool_name"], request.get("input")
            key, call = self.find(request.get("tool_use_id"), name, arguments)
            if call is not None and call.action != _action(name, arguments):
                call.block("hook", "its input was rewritten before anybody was asked")
                call = None
            self._requests[request_id] = call = call or self.propose(key, name, arguments)
            call.ask()
        elif hook and hook.get("hook_event_name") == "PreToolUse":
            key, call = self.find(
                field(request, "tool_use_id") or hook.get("tool_use_id"), hook["tool_name"], hook.get("tool_input")
            )
            self._requests[request_id] = call or self.propose(key, hook["tool_name"], hook.get("tool_input"))

    def _answer(self, call: Call, reply: dict[str, Any]) -> None:
        hook = reply.get("hookSpecificOutput") or {}
        decision = reply.get("behavior") or hook.get("permissionDecision")
        if decision not in ("allow", "deny"):
            return
        updated = (hook or reply).get("updatedInput")
        edited = None if updated is None else _action(call.name, updated)
        granted = list(_granted(reply.get("updatedPermissions") or ())) if decision == "allow" else []
        self.session.journal.set_stopped(self.run.stopped)
        call.answer(
            decision == "allow",
            edited=None if edited == call.action else edited,
            standing=Grant(covers=tuple(granted)) if granted else None,
            by="hook" if hook else "person",
        )
        if call.allowed and call.approval_id:
            self._grants |= dict.fromkeys(granted, call.approval_id)
        if reply.get("interrupt"):
            stop(self.session, self.run)

    def grant_for(self, call: Call) -> str | None:
        return self._grants.get(_pattern(call.action)) or self._grants.get("*")

    def _result(self, block: dict[str, Any], note: dict[str, Any]) -> None:
        call = self.calls.pop(block["tool_use_id"], None)
        if call is None or call.over or call.running:
            return
        decision = note.get("permission_decision") or {}
        if note.get("call_ended") == "stopped_during_run":
            self._ran(call, decision)
        elif note.get("non_execution_kind"):
            self._refused(call)
        elif not block.get("is_error") or decision.get("decision") == "accept":
            self._ran(call, decision)
        elif call.pending or call.allowed is False or str(block.get("content")).startswith("<tool_use_error>"):
            self._refused(call)
        else:
            self._failed[block["tool_use_id"]] = call

    def _ran(self, call: Call, decision: dict[str, Any]) -> None:
        source, grant = str(decision.get("source", "")), self.grant_for(call)
        if call.allowed is None:
            if grant and source.startswith("user"):
                call.cite(grant)
            elif source.startswith("user") or (grant and not source):
                call.unseen = _EARLIER_GRANT
            elif source == "hook":
                call.waived_by = "hook"
        call.execute()

    def _refused(self, call: Call) -> None:
        if call.allowed is False:
            call.close()
        else:
            call.block("interrupt" if self.run.stopped else "rule", "refused by the agent")

    def _end_turn(self, refused: set[str]) -> None:
        for key, call in self._failed.items():
            if key in refused:
                self._refused(call)
            else:
                self._ran(call, {})
        self._failed.clear()
        self._interrupts.clear()
        self.run = Run()


def _action(name: str, arguments: Any) -> Action:
    return claude_action(name, parameters(arguments))


def _pattern(action: Action) -> str:
    return f"mcp:call:{action.resource}" if action.tool == "mcp" else f"{action.tool}:{action.operation}"


def _granted(updates: Any) -> Iterator[str]:
    """What an answer allows from now on."""
    for update in updates:
        if update.get("type") == "setMode" and update.get("mode") in _MODE_COVERS:
            yield _MODE_COVERS[update["mode"]]
        elif update.get("type") in ("addRules", "replaceRules") and update.get("behavior") == "allow":
            yield from (_pattern(_action(rule["toolName"], {})) for rule in update.get("rules") or ())


def _run_in_process(session: Session, query: Any, /, server_name: str, message: dict[str, Any]) -> Watch:
    """The application's own tools run here, so their real arguments and their code are known."""
    if message.get("method") != "tools/call" or not isinstance(query.transport, _Tap):
        return
    conversation, request = query.transport.conversation(session), message["params"]
    name, arguments = f"mcp__{server_name}__{request['name']}", request.get("arguments")
    key, call = conversation.find(field(request.get("_meta"), "claudecode/toolUseId"), name, arguments)
    call = call or conversation.propose(key, name, arguments)
    if call.allowed is None and (grant := conversation.grant_for(call)):
        call.cite(grant)
    code = _handler(query.sdk_mcp_servers.get(server_name), request["name"])
    with holding(current_run, conversation.run):
        yield from run_tool(session, call, _action(name, arguments), code, unwrap=_unwrap)


def _unwrap(outcome: Outcome) -> Outcome:
    result = field(outcome.result, "result")
    failed = result is None or result.get("isError")
    return Outcome([block.get("text") for block in field(result, "content") or ()], RuntimeError() if failed else None)


def _handler(server: Any, name: str) -> CodeType | None:
    """The code of a server's tool, which `create_sdk_mcp_server` keeps only in the closures of its handlers."""
    found = [table for key, table in getattr(server, "__dict__", {}).items() if key.endswith("request_handlers")]
    for _ in range(_SEARCH_DEPTH):
        for item in found:
            if type(item).__name__ == "SdkMcpTool" and item.name == name:
                return code_of(item.handler)
        found = [inner for item in found for inner in _inside(item)]
    return None


def _inside(item: Any) -> Iterator[Any]:
    if isinstance(item, dict):
        yield from item.values()
    elif isinstance(item, FunctionType):
        for cell in item.__closure__ or ():
            with suppress(ValueError):
                yield cell.cell_contents
    elif type(item).__name__ == "HandlerEntry":
        yield item.handler
