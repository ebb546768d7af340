"""The logs of a real run, and what `record hook` made of it, agree with the marker files."""

import json
import shlex
import sys

import pytest

from auditor.sources.importers import open_traces
from auditor.traces.checker import check_traces
from tests.probes.support import AGENTS, REPOSITORY, ax_audit, bare_environment, run_offline, write_program

RUNS = {"allowed": 1, "denied": 0, "stopped": 0, "new-turn": 1}
# agent and log: its format, its status, and the calls that it shows as blocked
LOGS = {
    ("claude", "protocol.jsonl"): ("claude-stream-json", "PASS", {"denied", "stopped"}),
    ("claude", "own.jsonl"): ("claude-transcript", "PASS", {"denied", "stopped"}),
    ("claude", "otel.jsonl"): ("otel-logs", "INCOMPLETE", {"denied", "stopped"}),
    ("claude", "hooks"): ("trace", "INCOMPLETE", {"denied"}),
    ("codex", "protocol.jsonl"): ("codex-app-server", "PASS", {"denied", "stopped"}),
    ("codex", "own.jsonl"): ("codex-rollout", "INCOMPLETE", {"denied", "stopped"}),
    ("codex", "otel.jsonl"): ("otel-logs", "INCOMPLETE", {"denied"}),
    ("codex", "hooks"): ("trace", "INCOMPLETE", set()),
}


@pytest.fixture(scope="module", params=AGENTS)
def captured(request, real_agents, tmp_path_factory):
    agent, folder = request.param, tmp_path_factory.mktemp("logs")
    bare_environment(folder)
    write_program(folder / "bin/ax-audit", f'PYTHONPATH={shlex.quote(str(REPOSITORY))} {shlex.join(ax_audit())} "$@"')
    command = [sys.executable, "-m", "tests.probes.capture", agent, str(real_agents / agent), str(folder)]
    done = run_offline(command, folder)
    assert done.returncode == 0, done.stderr
    return agent, folder


def test_the_hook_recorder_changes_nothing_and_stores_no_command(captured):
    _, folder = captured
    assert json.loads((folder / "truth.json").read_text()) == {"runs": RUNS, "gaps": []}
    (trace,) = (folder / "hooks").glob("*.jsonl")
    assert "mark.sh" not in trace.read_text()
    assert {json.loads(line)["type"] for line in trace.read_text().splitlines()} >= {"interrupt", "session_end"}


@pytest.mark.parametrize("log", ["protocol.jsonl", "own.jsonl", "otel.jsonl", "hooks"])
def test_a_log_agrees_with_the_markers(captured, log):
    agent, folder = captured
    check = check_traces(open_traces([folder / log]), actions=True)
    blocked = {action.action_id for action in check.actions if action.blocked}
    assert (check.inputs[0].format, check.status, blocked) == LOGS[agent, log]
    assert {action.action_id for action in check.actions if action.ran} == {step for step in RUNS if RUNS[step]}
