"""Tool spans in the GenAI and OpenInference conventions. They show what ran, and nothing about approvals."""

from collections.abc import Iterator
from typing import ClassVar

from auditor.sources.importers.actions import tool_action
from auditor.sources.importers.otlp import OtlpImporter, record_time, unpack
from auditor.sources.importers.rows import Row
from auditor.traces.events import Aspect, CallSite


class ToolSpans(OtlpImporter):
    format = "otel-spans"
    cannot_see: ClassVar[dict[Aspect, str]] = {
        "approvals": "tool spans do not record approvals",
        "interrupts": "tool spans do not record interrupts",
        "end": "spans can be sampled or dropped, and none marks the end of a session",
    }

    @classmethod
    def recognises(cls, row: Row) -> bool:
        return row.has("resourceSpans") or _is_console_span(row)

    def records(self, export: Row) -> Iterator[tuple[tuple[str, ...], Row]]:
        console = [Row({"attributes": export["attributes"].value, "raw": export.value})]
        for record in console if _is_console_span(export) else unpack(export, "Spans", "spans"):
            attributes = record["attributes"]
            if (
                attributes.text("gen_ai.operation.name") == "execute_tool"
                or attributes.text("openinference.span.kind").upper() == "TOOL"
            ):
                yield _ids(record["raw"]), record

    def feed(self, row: Row) -> None:
        attributes, (trace_id, span_id) = row["attributes"], _ids(row["raw"])
        self.set_time(record_time(row))
        session = self.session(attributes.text("gen_ai.conversation.id", "session.id") or trace_id)
        name = attributes.text("gen_ai.tool.name", "tool.name") or row["raw"].need("name")
        arguments = attributes.embedded("gen_ai.tool.call.arguments") or attributes.embedded("input.value")
        action = tool_action(name.removeprefix("execute_tool ").strip() or name, arguments)
        # Not the tool call's id: a retry, or a second instrumentation, repeats that in a span of its own.
        session.ran(session.propose(span_id or row["raw"].need("spanId"), action, _call_site(attributes)))


def _is_console_span(row: Row) -> bool:
    """The form in which the Python SDK's ConsoleSpanExporter prints a span."""
    return row["context"].has("trace_id", "span_id") and row.has("attributes")


def _ids(span: Row) -> tuple[str, str]:
    context = span["context"]
    return span.text("traceId") or context.text("trace_id"), span.text("spanId") or context.text("span_id")


def _call_site(attributes: Row) -> CallSite | None:
    path = attributes.text("code.file.path", "code.filepath")
    line = attributes.number("code.line.number") or attributes.number("code.lineno")
    return CallSite(path, line) if path and line and 0 < line < 2**31 else None
