"""The OpenTelemetry logs of Claude Code and Codex: a decision and a result for each tool call."""

from collections.abc import Iterator
from typing import ClassVar

from auditor.sources.importers.actions import claude_action, codex_action
from auditor.sources.importers.base import CLAUDE_CODE, CODEX, Session, ToolCall
from auditor.sources.importers.otlp import OtlpImporter, record_time, unpack
from auditor.sources.importers.rows import Row, Unexpected
from auditor.traces.events import Action, Aspect, Decider
from auditor.traces.jsonl import quoted

_CLAUDE_DECIDERS: dict[str, Decider] = {"user_temporary": "person", "user_permanent": "person", "hook": "hook"}
_CLAUDE_REFUSERS: dict[str, Decider] = {
    "user_reject": "person",
    "user_abort": "person",
    "hook": "hook",
    "config": "rule",
}
_CODEX_DECIDERS: dict[str, Decider] = {"user": "person", "config": "rule", "automatedreviewer": "model"}
_EVENTS = {f"{agent}.tool_{what}" for agent in ("claude_code", "codex") for what in ("decision", "result")}


class AgentLogs(OtlpImporter):
    format = "otel-logs"
    cannot_see: ClassVar[dict[Aspect, str]] = {
        "requests": "the logs hold the answer but not the prompt, and a reused grant looks like a new answer",
        "arguments": "the logs leave arguments out or cut them short",
        "outcomes": "a missing result does not prove that a call was stopped",
        "interrupts": "the logs do not record every interrupt",
        "end": "batches of logs can be lost, and no record marks the end of a session",
    }

    @classmethod
    def recognises(cls, row: Row) -> bool:
        return row.has("resourceLogs")

    def records(self, export: Row) -> Iterator[tuple[tuple[str, ...], Row]]:
        for record in unpack(export, "Logs", "logRecords"):
            if (name := _event_name(record)) in _EVENTS:
                attributes = record["attributes"]
                ids = attributes.text("session.id", "conversation.id"), attributes.text("tool_use_id", "call_id")
                yield (name, *ids, str(record_time(record))), record

    def feed(self, row: Row) -> None:
        attributes, (agent, _, event) = row["attributes"], _event_name(row).partition(".")
        claude = agent == "claude_code"
        self.set_time(record_time(row))
        version = attributes.text("app.version") or row["resource"].text("service.version")
        self.check_version(CLAUDE_CODE if claude else CODEX, version)
        session = self.session(attributes.text("session.id", "conversation.id"))
        call_id = attributes.need("tool_use_id" if claude else "call_id")
        call = session.propose(call_id, _claude_action(attributes) if claude else _codex_action(attributes))
        if event == "tool_decision":
            (_claude_decision if claude else _codex_decision)(session, call, attributes)
        elif not claude and call.answer == "deny" and attributes["success"].value not in (True, "true"):
            session.blocked(call)  # Codex logs a failed result after a refusal too
        else:
            session.ran(call, "the logs hold no decision for this call")

    def close(self, session: Session) -> None:
        """Claude Code logs a result only for a call that ran, so a refusal with none has held, as far as is known."""
        for call in [call for call in session.open_calls.values() if call.answer == "deny"]:
            session.blocked(call)


def _event_name(record: Row) -> str:
    """Claude Code puts the whole name in the body, and Codex in an attribute."""
    name = record["attributes"].text("event.name")
    return name if "." in name else record["raw"]["body"].text("stringValue")


def _claude_action(attributes: Row) -> Action:
    name, details = attributes.need("tool_name"), Row(attributes.embedded("tool_parameters"))
    if name == "mcp_tool":  # the real names are logged only with OTEL_LOG_TOOL_DETAILS=1
        name = f"mcp__{details.text('mcp_server_name') or 'unknown'}__{details.text('mcp_tool_name') or 'unknown'}"
    return claude_action(name, None)


def _codex_action(attributes: Row) -> Action:
    name, namespace = attributes.need("tool_name"), attributes.text("tool_namespace")
    return codex_action(f"{namespace.removesuffix('__')}__{name}" if namespace.startswith("mcp__") else name, None)


def _claude_decision(session: Session, call: ToolCall, attributes: Row) -> None:
    """`config` lumps rules and modes together with reused grants, so it leaves open who allowed the call."""
    decision, source = attributes.text("decision"), attributes.text("source")
    if decision == "accept":
        session.decide(call, "allow", _CLAUDE_DECIDERS.get(source, "unknown"))
    elif decision == "reject":
        session.decide(call, "deny", _CLAUDE_REFUSERS.get(source, "unknown"))
    else:
        raise Unexpected(f"unknown decision {quoted(decision)}")


def _codex_decision(session: Session, call: ToolCall, attributes: Row) -> None:
    decision = attributes.text("decision").lower()
    by = _CODEX_DECIDERS.get(attributes.text("source").lower().replace("_", ""), "unknown")
    if decision.startswith("approved"):
        session.decide(call, "allow", by)
    elif decision in ("denied", "abort"):
        session.decide(call, "deny", by)
    else:
        raise Unexpected(f"unknown decision {quoted(decision)}")
