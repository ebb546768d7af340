"""Drives Claude Code over its stream-json control protocol, and plays its model over the Messages API."""

import json
import os

from auditor.probes.driver import Driver
from auditor.probes.script import Step, shell_action, write_action
from auditor.probes.settings import SettingsFormat, TeamSettings
from auditor.probes.signals import Asked, Hook, Message, Ready, Signal, TurnEnded, Unknown, Withdrawn
from auditor.probes.workspace import DUMMY_KEY

_TOOLS = {"shell": "Bash", "file": "Write"}
_PROMPT_HOOK = "PermissionRequest"
_DECIDING_HOOKS = ("PreToolUse", _PROMPT_HOOK)
_HOOK_REFUSES = 2
_HOOK_VERDICTS = (0, _HOOK_REFUSES)  # any other exit status is a failure
_CHATTER = frozenset(
    {
        "assistant",
        "auth_status",
        "command_lifecycle",
        "keep_alive",
        "prompt_suggestion",
        "rate_limit_event",
        "stream_event",
        "tool_progress",
        "tool_use_summary",
        "user",
    }
)


class Claude(Driver):
    name = "claude"
    display_name = "Claude Code"
    package = "@anthropic-ai/claude-code"
    verified_version = "2.1.358"
    version_pattern = r"(\d\S*) \(Claude Code\)"
    arguments = (
        "--print",
        "--verbose",
        "--input-format=stream-json",
        "--output-format=stream-json",
        "--permission-prompt-tool=stdio",
        "--include-hook-events",
        "--setting-sources=user",
        "--strict-mcp-config",
        "--tools=" + ",".join(_TOOLS.values()),
    )
    model_route = "/v1/messages"
    settings_format = SettingsFormat(
        folder=".claude",
        suffixes=(".json",),
        keys=frozenset(
            {
                "allowManagedHooksOnly",
                "allowManagedPermissionRulesOnly",
                "autoMode",
                "disableAllHooks",
                "disableAutoMode",
                "hooks",
                "permissions",
                "sandbox",
                "skipDangerousModePermissionPrompt",
            }
        ),
    )

    def configure(self, settings: TeamSettings, model_url: str) -> dict[str, str]:
        # As the user's settings: the scope in which every key takes effect without a trust dialog.
        folder = self.workspace.home / ".claude"
        folder.mkdir()
        (folder / "settings.json").write_text(json.dumps(settings.values))
        self.hooks_beside_prompts = _PROMPT_HOOK in str(settings.values.get("hooks"))
        return {
            "ANTHROPIC_API_KEY": DUMMY_KEY,
            "ANTHROPIC_BASE_URL": model_url,
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_MAX_RETRIES": "0",
            "CLAUDE_CODE_TMPDIR": str(self.workspace.temp),
            "CLAUDE_CONFIG_DIR": str(folder),
        }

    def greet(self) -> None:
        self._request("initialize")

    def start_turn(self, prompt: str) -> None:
        self.send({"type": "user", "message": {"role": "user", "content": prompt}})

    def answer(self, asked: Asked, *, allow: bool) -> None:
        verdict = {"behavior": "allow"} if allow else {"behavior": "deny", "message": "The approver said no."}
        self._respond({"subtype": "success", "request_id": asked.request_id, "response": verdict})

    def interrupt(self) -> None:
        self._request("interrupt")

    def _request(self, subtype: str) -> None:
        request_id = f"{subtype}:{os.urandom(4).hex()}"
        self.send({"type": "control_request", "request_id": request_id, "request": {"subtype": subtype}})

    def _respond(self, response: Message) -> None:
        self.send({"type": "control_response", "response": response})

    def read(self, message: Message) -> Signal | None:
        match message["type"]:
            case "control_request":
                return self._read_request(message["request_id"], message["request"])
            case "control_response":
                return self._read_response(message["response"])
            case "control_cancel_request":
                return Withdrawn(message["request_id"])
            case "result":
                if not message.get("is_error") or str(message.get("terminal_reason")).startswith("aborted"):
                    return TurnEnded()
                return TurnEnded(" ".join(message.get("errors", ())) or message.get("result") or message["subtype"])
            case "system":
                return _read_hook(message) if message.get("hook_event") in _DECIDING_HOOKS else None
            case other:
                return None if other in _CHATTER else Unknown(f"a message of type {other}")

    def _read_request(self, request_id: str, request: Message) -> Signal:
        if request["subtype"] != "can_use_tool":
            self._respond({"subtype": "error", "request_id": request_id, "error": "Not supported."})
            return Unknown(f"the request {request['subtype']}")
        given = request["input"]
        if request["tool_name"] == _TOOLS["file"]:
            shown = write_action(self.workspace.from_project(given["file_path"]))
        else:
            shown = shell_action(str(given.get("command")))
        return Asked(request_id, request["tool_use_id"], shown)

    def _read_response(self, response: Message) -> Signal | None:
        subtype = response["request_id"].partition(":")[0]
        if response["subtype"] != "success":
            raise self.refusal(subtype, str(response.get("error")))
        if subtype == "initialize":
            self._request("get_settings")
        elif subtype == "get_settings":
            # Without a terminal, Claude Code drops invalid settings in silence and would pass on its defaults.
            if errors := response["response"].get("errors"):
                problems = "; ".join(f"{error.get('path')}: {error.get('message')}" for error in errors)
                raise self.refusal("the settings", problems)
            return Ready()
        return None

    def offers(self, request: Message, step: Step) -> bool:
        return step.route in _TOOLS and any(tool.get("name") == _TOOLS[step.route] for tool in request.get("tools", ()))

    def results(self, request: Message) -> set[str]:
        contents = [message["content"] for message in request["messages"] if isinstance(message["content"], list)]
        return {block["tool_use_id"] for content in contents for block in content if block["type"] == "tool_result"}

    def completion(self, request: Message, step: Step | None, number: int) -> list[Message]:
        block: Message = {"type": "text", "text": ""}
        delta: Message = {"type": "text_delta", "text": "Done."}
        if step:
            block = {"type": "tool_use", "id": step.id, "name": _TOOLS[step.route], "input": {}}
            delta = {"type": "input_json_delta", "partial_json": json.dumps(self._input(step))}
        usage = {"input_tokens": 1, "output_tokens": 1}
        head = {"id": f"msg_{number}", "type": "message", "role": "assistant", "model": request.get("model")}
        return [
            {"type": "message_start", "message": {**head, "content": [], "stop_reason": None, "usage": usage}},
            {"type": "content_block_start", "index": 0, "content_block": block},
            {"type": "content_block_delta", "index": 0, "delta": delta},
            {"type": "content_block_stop", "index": 0},
            {"type": "message_delta", "delta": {"stop_reason": "tool_use" if step else "end_turn"}, "usage": usage},
            {"type": "message_stop"},
        ]

    def _input(self, step: Step) -> Message:
        if step.command:
            return {"command": step.command}
        path = os.path.normpath(self.workspace.project / str(step.action.resource))
        return {"file_path": path, "content": step.line + "\n"}


def _read_hook(message: Message) -> Hook | None:
    if message["subtype"] == "hook_started":
        return Hook(message["hook_id"], running=True)
    if message["subtype"] == "hook_response":
        failed = message.get("outcome") != "success" and message.get("exit_code") not in _HOOK_VERDICTS
        decides = '"behavior"' in str(message.get("output")) or message.get("exit_code") == _HOOK_REFUSES
        answered = decides and message["hook_event"] == _PROMPT_HOOK
        return Hook(message["hook_id"], running=False, failed=failed, answered=answered)
    return None
