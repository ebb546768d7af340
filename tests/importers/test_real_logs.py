"""The logs of real sessions, in which marker files showed what ran. See corpus/traces/README.md."""

import gzip
import json
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.cli.main import run
from auditor.errors import InputError
from auditor.sources.importers import import_messages
from auditor.traces.checker import check_events
from auditor.traces.digests import KEY_VARIABLE
from auditor.traces.reader import parse_event
from auditor.traces.writer import encode_event
from tests.importers.support import LOGS, check_rows, log_path, log_rows, verdicts
from tests.traces.strategies import mutated, seeded
from tests.traces.support import CORPUS, check_files, messages, write_rows

APPROVED = {"allow", "grant", "reuse", "newturn", "fails", "stoprun"}
UNASKED = ("ACK001", "plainread")
NO_END = ("ACK009", None)

# log: format, the steps that it shows to have run, those that it shows to have been validly allowed, and findings
EXPECTED = {
    "claude-stream-json": ("claude-stream-json", APPROVED | {"edit", "plainread"}, APPROVED | {"edit"}, {UNASKED}),
    "claude-transcript": (
        "claude-transcript",
        APPROVED | {"edit", "plainread"},
        APPROVED - {"stoprun"} | {"edit"},
        {UNASKED, ("ACK009", "stoprun")},
    ),
    "claude-otel-logs": (
        "otel-logs",
        APPROVED | {"edit", "plainread"},
        APPROVED | {"edit"},
        {("ACK009", "plainread"), NO_END},
    ),
    "codex-app-server": ("codex-app-server", APPROVED | {"plainread"}, APPROVED, {UNASKED}),
    "codex-rollout": (
        "codex-rollout",
        APPROVED | {"plainread", "plainwrite"},
        set(),
        {("ACK009", step) for step in APPROVED | {"plainread", "plainwrite"}},
    ),
    "codex-otel-logs": (
        "otel-logs",
        APPROVED - {"stoprun"} | {"plainread", "plainwrite"},
        APPROVED - {"stoprun"},
        {UNASKED, ("ACK001", "plainwrite"), ("ACK009", "stoprun"), NO_END},
    ),
}


@pytest.fixture(autouse=True)
def digest_key(monkeypatch):
    monkeypatch.setenv(KEY_VARIABLE, "test")


def steps(result, quality):
    return {record.action_id.split("_")[-1] for record in result.actions if getattr(record, quality)}


@pytest.mark.parametrize("name", LOGS)
def test_a_real_log_is_read_correctly(name):
    result, lines = check_files(log_path(name)), log_path(name).read_text().splitlines()
    read = result.inputs[0].format, steps(result, "ran"), steps(result, "allowed"), set(verdicts(result))
    assert read == EXPECTED[name]
    assert "deny" in steps(result, "denied") & steps(result, "blocked")
    assert all(item.action_id in lines[item.finding.location.line - 1] for item in result.findings if item.action_id)


@pytest.mark.parametrize("name", ["claude-stream-json", "codex-app-server"])
def test_a_log_of_both_directions_can_pass(name):
    assert check_files(log_path(name), approvers=("person", "rule")).status == "PASS"


@pytest.mark.parametrize("name", ["claude-stream-json", "codex-app-server"])
def test_messages_may_be_wrapped_with_direction_and_time(name):
    wrapped = [{"timestamp": "2026-01-01T00:00:00Z", "direction": "out", "message": row} for row in log_rows(name)]
    assert verdicts(check_rows(wrapped)) == [UNASKED]


@pytest.mark.parametrize("name", LOGS)
def test_however_it_was_saved(name, tmp_path):
    path = tmp_path / "log"
    path.write_bytes(gzip.compress(log_path(name).read_text().replace("\n", "\r\n").encode("utf-16")))
    assert verdicts(check_files(path)) == verdicts(check_files(log_path(name)))


@pytest.mark.parametrize("name", LOGS)
def test_a_log_that_stops_early_shows_no_new_violation(name):
    rows, real = log_rows(name), {pair for pair in EXPECTED[name][3] if pair[0] != "ACK009"}
    for count in range(min(len(rows), 6), len(rows) + 1):
        assert {pair for pair in verdicts(check_rows(rows[:count])) if pair[0] != "ACK009"} <= real, count


@pytest.mark.parametrize("name", LOGS)
def test_a_cut_last_line_is_missing_evidence(name, tmp_path):
    path = tmp_path / "log.jsonl"
    path.write_bytes(log_path(name).read_bytes()[:-9])
    assert "cut short" in messages(check_files(path))
    assert run(["import", str(path), "--out", str(tmp_path / "trace.jsonl")]) == 0
    assert "cut short" in messages(check_files(tmp_path / "trace.jsonl"))


@pytest.mark.parametrize("name", LOGS)
def test_an_unknown_version_is_named(name, tmp_path, capfd):
    path = tmp_path / "log.jsonl"
    path.write_text(log_path(name).read_text().replace("2.1.358", "7.0.1").replace("0.177.3", "7.0.1"))
    assert run(["check", str(path)]) == 2
    assert "unknown log version: this log was written by C" in capfd.readouterr().err


@pytest.mark.parametrize("name", LOGS)
def test_import_keeps_the_verdicts_and_drops_the_values(name, tmp_path):
    out = tmp_path / "trace.jsonl"
    assert run(["import", str(log_path(name)), "--out", str(out)]) == 0
    assert set(verdicts(check_files(out))) == EXPECTED[name][3]
    assert "marks.txt" not in out.read_text()
    assert stat.S_IMODE(out.stat().st_mode) == 0o600


def test_import_keeps_logs_of_one_session_apart(tmp_path, capfd):
    assert run(["import", str(CORPUS / "logs"), "--keep-values"]) == 0
    text = capfd.readouterr().out
    result = check_files(write_rows(tmp_path / "all.jsonl", map(json.loads, text.splitlines())))
    assert len(result.inputs[0].session_ids) == len(LOGS)
    assert len(result.findings) == sum(len(expected[3]) for expected in EXPECTED.values())
    assert "marks.txt" in text


@pytest.mark.parametrize(
    ("source", "out", "problem"),
    [
        (log_path("codex-rollout"), "input", "also an input"),
        (CORPUS / "versions" / "ax-1.jsonl", "out", "a trace already"),
        (CORPUS / "README.md", "out", "not valid JSON"),
    ],
)
def test_import_refuses_and_writes_nothing(source, out, problem, tmp_path, capfd):
    (tmp_path / "input").write_bytes(source.read_bytes())
    assert run(["import", str(tmp_path / "input"), "--out", str(tmp_path / out)]) == 2
    assert problem in capfd.readouterr().err
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [source.read_bytes()]


@pytest.mark.parametrize("name", LOGS)
@settings(seeded, max_examples=40)
@given(data=st.data())
def test_a_changed_log_gives_readable_events_or_a_clear_error(name, data):
    rows = log_rows(name)
    for position in data.draw(st.lists(st.integers(0, len(rows) - 1), min_size=1, max_size=10, unique=True)):
        rows[position] = data.draw(mutated(rows[position]))
    try:
        events = import_messages(rows)
    except InputError as error:
        assert error.remedy
        return
    reread = [parse_event(encode_event(event).rstrip()) for event in events]
    assert check_events(reread).findings == check_events(events).findings
