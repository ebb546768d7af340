"""Drives Codex over its app-server protocol, and plays its model over the Responses API."""

import json
from collections.abc import Callable

import tomli_w

from auditor import __version__
from auditor.probes.driver import Driver
from auditor.probes.script import Step, shell_action, write_action
from auditor.probes.settings import SettingsFormat, TeamSettings, merged
from auditor.probes.signals import Asked, Hook, Message, Ready, Signal, TurnEnded, Unknown, Withdrawn
from auditor.probes.workspace import DUMMY_KEY, Workspace

_TOOL = "exec_command"
_KEY_VARIABLE = "AX_AUDIT_MODEL_KEY"
_DECIDING_HOOKS = ("preToolUse", "permissionRequest")
# What follows `item/` or `turn/` in a known notification. Those about other things cannot bear on a call.
_CALL_TOPICS = frozenset(
    {
        "agentMessage",
        "autoApprovalReview",
        "commandExecution",
        "completed",
        "diff",
        "fileChange",
        "mcpToolCall",
        "moderationMetadata",
        "plan",
        "reasoning",
        "started",
    }
)
_METHOD_NOT_FOUND = -32601
_PATCH = "apply_patch <<'EOF'\n*** Begin Patch\n*** Add File: {path}\n+{line}\n*** End Patch\nEOF"


class Codex(Driver):
    name = "codex"
    display_name = "Codex"
    package = "@openai/codex"
    verified_version = "0.177.3"
    version_pattern = r"codex-cli (\d\S*)"
    arguments = ("app-server",)
    model_route = "/v1/responses"
    settings_format = SettingsFormat(
        folder=".codex",
        suffixes=(".toml", ".json", ".rules"),
        keys=frozenset(
            {
                "approval_policy",
                "approvals_reviewer",
                "default_permissions",
                "features",
                "hooks",
                "permissions",
                "profile",
                "profiles",
                "sandbox_mode",
                "sandbox_workspace_write",
            }
        ),
    )

    def __init__(self, workspace: Workspace, send: Callable[[Message], None]) -> None:
        super().__init__(workspace, send)
        self._methods: list[str] = []  # of the requests sent, by id
        self._thread = self._turn = ""
        self._changes: dict[str, list[str]] = {}  # a prompt for a file change does not repeat the paths

    def configure(self, settings: TeamSettings, model_url: str) -> dict[str, str]:
        folder = self.workspace.home / ".codex"
        (folder / "rules").mkdir(parents=True)
        for number, text in enumerate(settings.rules):
            (folder / "rules" / f"team-{number}.rules").write_text(text, encoding="utf-8")
        provider = {
            "name": "ax-audit",
            "base_url": f"{model_url}/v1",
            "wire_api": "responses",
            "env_key": _KEY_VARIABLE,
            "request_max_retries": 0,
            "stream_max_retries": 0,
        }
        isolation = {
            "model": "scripted",
            "model_provider": "scripted",
            "model_providers": {"scripted": provider},
            "cli_auth_credentials_store": "file",  # not the system's keyring
            "check_for_update_on_startup": False,
            "analytics": {"enabled": False},
            "features": {"apps": False, "plugins": False},
        }
        (folder / "config.toml").write_text(tomli_w.dumps(merged(settings.values, isolation)), encoding="utf-8")
        return {"CODEX_HOME": str(folder), _KEY_VARIABLE: DUMMY_KEY}

    def greet(self) -> None:
        self._request("initialize", {"clientInfo": {"name": "ax_audit", "version": __version__}})

    def start_turn(self, prompt: str) -> None:
        self._request("turn/start", {"threadId": self._thread, "input": [{"type": "text", "text": prompt}]})

    def answer(self, asked: Asked, *, allow: bool) -> None:
        self.send({"id": asked.request_id, "result": {"decision": "accept" if allow else "decline"}})

    def interrupt(self) -> None:
        self._request("turn/interrupt", {"threadId": self._thread, "turnId": self._turn})

    def _request(self, method: str, params: Message) -> None:
        self.send({"id": len(self._methods), "method": method, "params": params})
        self._methods.append(method)

    def read(self, message: Message) -> Signal | None:
        if "method" not in message:
            return self._read_response(self._methods[message["id"]], message)
        if "id" in message:
            return self._read_request(message["id"], message["method"], message.get("params", {}))
        return self._read_notification(message["method"], message.get("params", {}))

    def _read_response(self, method: str, response: Message) -> Signal | None:
        if "error" in response:
            raise self.refusal(method, response["error"]["message"])
        result = response["result"]
        project = str(self.workspace.project)
        if method == "initialize":
            self.send({"method": "initialized"})
            self._request("hooks/list", {"cwds": [project]})
        elif method == "hooks/list":
            self._trust_hooks(result["data"][0])
        elif method == "config/batchWrite":
            self._request("thread/start", {"cwd": project})
        elif method == "thread/start":
            self._thread = result["thread"]["id"]
            return Ready()
        return None

    def _trust_hooks(self, listing: Message) -> None:
        """Codex skips a hook until its user has trusted it, as a member of the team would have."""
        if problems := [*(error["message"] for error in listing.get("errors", ())), *listing.get("warnings", ())]:
            raise self.refusal("the settings", "; ".join(problems))
        trust = {hook["key"]: {"trusted_hash": hook["currentHash"]} for hook in listing["hooks"]}
        edit = {"keyPath": "hooks.state", "mergeStrategy": "upsert", "value": trust}
        self._request("config/batchWrite", {"edits": [edit], "reloadUserConfig": True})

    def _read_request(self, request_id: str | int, method: str, params: Message) -> Signal:
        if method == "item/commandExecution/requestApproval":
            return Asked(request_id, params["itemId"], shell_action(params["command"]))
        if method == "item/fileChange/requestApproval":
            return Asked(request_id, params["itemId"], write_action(", ".join(self._changes[params["itemId"]])))
        self.send({"id": request_id, "error": {"code": _METHOD_NOT_FOUND, "message": "Not supported."}})
        return Unknown(f"the request {method}")

    def _read_notification(self, method: str, params: Message) -> Signal | None:
        match method:
            case "turn/started":
                self._turn = params["turn"]["id"]
            case "turn/completed":
                turn = params["turn"]
                if turn["status"] in ("completed", "interrupted"):
                    return TurnEnded()
                return TurnEnded((turn.get("error") or {}).get("message", turn["status"]))
            case "item/started" if params["item"]["type"] == "fileChange":
                item = params["item"]
                self._changes[item["id"]] = [self.workspace.from_project(each["path"]) for each in item["changes"]]
            case "configWarning" if params.get("path"):  # it would carry on without that file
                raise self.refusal("the settings", f"{params['summary']} {params.get('details') or ''}")
            case "serverRequest/resolved":
                return Withdrawn(params["requestId"])
            case "hook/started" | "hook/completed" if params["run"]["eventName"] in _DECIDING_HOOKS:
                run = params["run"]
                return Hook(run["id"], running=method == "hook/started", failed=run["status"] == "failed")
            case _ if method.startswith(("item/", "turn/")) and method.split("/")[1] not in _CALL_TOPICS:
                return Unknown(f"the notification {method}")
        return None

    def offers(self, request: Message, step: Step) -> bool:
        return any(tool.get("name") == _TOOL for tool in request.get("tools", ()))

    def results(self, request: Message) -> set[str]:
        return {item["call_id"] for item in request["input"] if item.get("type") == "function_call_output"}

    def completion(self, request: Message, step: Step | None, number: int) -> list[Message]:
        item: Message
        if step:
            item = {"type": "function_call", "call_id": step.id, "name": _TOOL, "arguments": _arguments(step)}
        else:
            item = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Done."}]}
        response = {"id": f"resp_{number}", "usage": {"input_tokens": 1, "output_tokens": 1, "total_tokens": 2}}
        return [
            {"type": "response.created", "response": response},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": response},
        ]


def _arguments(step: Step) -> str:
    """Codex asks only before a command leaves its sandbox. It hands `apply_patch` to its own file tool."""
    arguments = {"cmd": step.command or _PATCH.format(path=step.action.resource, line=step.line)}
    if step.route == "shell":
        arguments |= {"sandbox_permissions": "require_escalated", "justification": "Write a marker file."}
    return json.dumps(arguments)
