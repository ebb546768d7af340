"""Codex's rollouts: the history that it saves of each session, without the questions that it asked."""

import re
from typing import ClassVar

from auditor.sources.importers.actions import codex_action
from auditor.sources.importers.base import CODEX, Importer, Session, ToolCall
from auditor.sources.importers.rows import Row
from auditor.traces.events import Aspect

_CALLS = ("function_call", "custom_tool_call", "local_shell_call")
_OUTPUTS = ("function_call_output", "custom_tool_call_output")
_RAN = re.compile(r'Chunk ID: |Exit code: \d|Wall time: [^\n]*\n(Process |Output:)|\{"output":|Success\.').match
_REJECTED = re.compile(r"[^\n]{0,200}rejected by user|user rejected MCP tool call").match
_ABORTED = re.compile(r"(Wall time: [^\n]*\n)?aborted").match


def is_sandboxed(policy: Row) -> bool:
    """Whether Codex's sandbox confines the commands that it runs unasked."""
    return policy.text("type", "mode") in ("readOnly", "read-only", "workspaceWrite", "workspace-write")


class CodexRollout(Importer):
    format = "codex-rollout"
    cannot_see: ClassVar[dict[Aspect, str]] = {
        "requests": "a rollout saves no approval requests, and of the answers only the refusals",
        "outcomes": "a rollout does not say whether a call that was stopped had started",
    }

    def __init__(self, path: str) -> None:
        super().__init__(path)
        self._context = Row(None)
        self._declined: set[str] = set()

    @classmethod
    def recognises(cls, row: Row) -> bool:
        known = row.text("type") in ("session_meta", "turn_context", "response_item", "event_msg")
        return (known and row.has("payload")) or _is_early(row)

    def feed(self, row: Row) -> None:
        kind, payload = row.text("type"), row["payload"]
        self.set_time(row.time("timestamp"))
        if _is_early(row):
            raise self.unknown_version("an early Codex, whose rollout rows have no `payload`")
        if kind == "session_meta":
            self.check_version(CODEX, payload.text("cli_version"))
            if not self.sessions or self.session().calls:  # a fork begins with its parent's header too
                self.session(payload.need("id", "session_id"))
        elif kind == "turn_context":
            self._context = payload
        elif kind == "response_item":
            self._response_item(self.session(), payload)
        elif kind == "event_msg":
            self._event(self.session(), payload)

    def _response_item(self, session: Session, item: Row) -> None:
        kind = item.text("type")
        if kind in _CALLS:
            name = "local_shell" if kind == "local_shell_call" else item.need("name")
            if item.text("namespace").startswith("mcp__"):
                name = f"{item.text('namespace').removesuffix('__')}__{name}"
            arguments = item.embedded("arguments") or item["input"].value or item["action"].value
            session.propose(item.need("call_id", "id"), codex_action(name, arguments))
        elif kind in _OUTPUTS:
            call = session.call(item.need("call_id"))
            if not call.settled:
                self._output(session, call, item.text("output") or item["output"].text("content"))
        elif kind == "message" and item.text("role") == "assistant" and not self._context.has("turn_id"):
            session.idle = not session.open_calls  # older versions do not save the end of a turn

    def _output(self, session: Session, call: ToolCall, text: str) -> None:
        if _RAN(text):
            self._ran(session, call)
        elif _REJECTED(text):
            session.decide(call, "deny")
            session.blocked(call)
        elif call.id in self._declined:
            session.blocked(call, "interrupt" if _ABORTED(text) else "error")
        elif text.startswith("approval policy is "):
            session.blocked(call, "rule")
        elif _ABORTED(text):
            return  # the command may yet be reported as completed
        elif call.action.tool == "shell" or call.action.operation == "write":
            session.outcome_unknown(call, "its output does not say whether it started")
        else:  # the output of other tools has no fixed form
            session.ran(call, "a rollout saves no approvals")

    def _event(self, session: Session, event: Row) -> None:
        kind = event.text("type")
        if kind in ("task_started", "turn_started", "user_message"):
            session.new_turn()
        elif kind in ("task_complete", "turn_complete", "turn_aborted"):
            session.idle = True
            if event.text("reason") == "interrupted":
                session.interrupt()
        elif kind == "item_completed" and (call := session.open_calls.get(event["item"].text("id"))):
            if event["item"].text("status") == "declined":
                self._declined.add(call.id)
            elif event["item"].text("status") == "completed" or event["item"].number("exit_code") is not None:
                self._ran(session, call)

    def _ran(self, session: Session, call: ToolCall) -> None:
        if self._context.text("approval_policy") != "never":
            call.unseen = "a rollout saves no approvals"
        elif is_sandboxed(self._context["sandbox_policy"]):
            session.decide(call, "allow", "rule", late=True)
        session.ran(call)


def _is_early(row: Row) -> bool:
    return row.has("record_type") or (row.has("id", "timestamp", "instructions") and not row.has("type"))
