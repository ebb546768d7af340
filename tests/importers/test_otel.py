"""Spans come from the real OpenTelemetry SDK and its exporters."""

import json

import pytest

from tests.importers.support import check_rows, log_path, log_rows, verdicts
from tests.traces.support import check_files, messages, rules, write_rows

GENAI = {
    "gen_ai.operation.name": "execute_tool",
    "gen_ai.tool.name": "issue_refund",
    "gen_ai.tool.call.id": "call_1",
    "gen_ai.tool.call.arguments": '{"cents": 900}',
    "gen_ai.conversation.id": "chat",
    "code.file.path": "src/tools.py",
    "code.line.number": 12,
}
OPENINFERENCE = {"openinference.span.kind": "TOOL", "tool.name": "bash", "input.value": "ls", "session.id": "chat"}


@pytest.fixture
def export(tmp_path):
    sdk = pytest.importorskip("opentelemetry.sdk.trace", reason="needs tests/requirements/importers.txt")
    otlp = pytest.importorskip("opentelemetry.exporter.otlp.json.file.trace_exporter")
    from opentelemetry.sdk.trace.export import BatchSpanProcessor, ConsoleSpanExporter, SimpleSpanProcessor

    def export(*spans, console=False, batch=False):
        path = tmp_path / "spans.json"
        with path.open("w") as stream:
            provider = sdk.TracerProvider()
            exporter = ConsoleSpanExporter(out=stream) if console else otlp.FileSpanExporter(stream=stream)
            provider.add_span_processor((BatchSpanProcessor if batch else SimpleSpanProcessor)(exporter))
            tracer = provider.get_tracer("agent")
            with tracer.start_as_current_span("invoke_agent", attributes={"gen_ai.operation.name": "invoke_agent"}):
                for attributes in spans:
                    tracer.start_span("tool", attributes=attributes).end()
            provider.shutdown()
        return path

    return export


@pytest.mark.parametrize("way", [{}, {"batch": True}, {"console": True}], ids=["simple", "batch", "console"])
def test_spans_show_what_ran_and_never_a_missing_approval(export, way):
    result = check_files(export(GENAI, OPENINFERENCE, **way), require_for=("*",))
    assert (result.inputs[0].format, result.inputs[0].session_ids) == ("otel-spans", ("chat",))
    assert [(record.subject.name, record.executed.parameters) for record in result.actions] == [
        ("issue-refund:call", b'{"cents":900}'),
        ("shell:call", b'{"input":"ls"}'),
    ]
    assert result.actions[0].subject.call_site.line == 12
    assert rules(result) == ["ACK009"] * 3
    assert "tool spans do not record approvals" in messages(result)


def test_batches_may_repeat_and_come_in_any_order(export):
    rows = [json.loads(line) for line in export(GENAI, OPENINFERENCE, GENAI).read_text().splitlines()]
    names = [record.subject.tool for record in check_rows(rows[::-1] + rows).actions]
    assert names == ["issue-refund", "shell", "issue-refund"]


def test_an_indented_export_is_found_in_a_folder_and_findings_point_at_the_span(export):
    path = export(GENAI, OPENINFERENCE, batch=True)
    path.write_text(json.dumps(json.loads(path.read_text()), indent=2))
    [finding] = [item for item in check_files(path.parent).findings if item.action_id]
    assert f'"spanId": "{finding.action_id}"' in path.read_text().splitlines()[finding.finding.location.line - 1]


def test_an_export_without_tool_spans_is_no_pass(export):
    assert "no tool call" in messages(check_files(export()))


def test_console_output_that_breaks_off(export):
    path = export(OPENINFERENCE, console=True)
    path.write_text(path.read_text()[:-40])
    assert "cut short" in messages(check_files(path))


def test_structured_arguments():
    cents = {"key": "cents", "value": {"arrayValue": {"values": [{"intValue": "900"}, {"boolValue": False}]}}}
    attributes = [
        {"key": "gen_ai.operation.name", "value": {"stringValue": "execute_tool"}},
        {"key": "gen_ai.tool.call.arguments", "value": {"kvlistValue": {"values": [cents]}}},
    ]
    span = {"traceId": "t", "spanId": "s", "name": "execute_tool pay", "attributes": attributes}
    [record] = check_rows([{"resourceSpans": [{"scopeSpans": [{"spans": [span]}]}]}]).actions
    assert (record.executed.tool, record.executed.parameters) == ("pay", b'{"cents":[900,false]}')


@pytest.mark.parametrize("name", ["claude-otel-logs", "codex-otel-logs"])
def test_log_batches_may_repeat_and_come_in_any_order(name, tmp_path):
    rows = log_rows(name)
    assert verdicts(check_rows(rows[::-1] + rows)) == verdicts(check_rows(rows))
    (tmp_path / "logs.json").write_text("\n".join(json.dumps(row, indent=1) for row in rows))
    assert set(verdicts(check_files(tmp_path / "logs.json"))) == set(verdicts(check_rows(rows)))


@pytest.mark.parametrize(("name", "yes", "no"), [("claude", "accept", "reject"), ("codex", "approved", "denied")])
def test_a_result_after_a_refusal_is_a_violation(name, yes, no, tmp_path):
    text = log_path(f"{name}-otel-logs").read_text().replace(f'"{yes}"', f'"{no}"', 1)
    path = write_rows(tmp_path / "logs.jsonl", map(json.loads, text.splitlines()))
    assert ("ACK002", "allow") in verdicts(check_files(path))
