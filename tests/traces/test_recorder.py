import json
import os
import signal
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta

import agentack
import pytest
from agentack.parser import read_jsonl

from auditor import Action, Recorder
from auditor.traces.identity import identity
from tests.traces.support import CORPUS, check_files, found, messages, rules

ROOT = CORPUS.parents[1]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "trace.jsonl"


def approve_and_run(recorder, n=1, kind=Action):
    action = kind("Bash", "exec", "repo", {"argv": ["échō", 1.5, None], "n": n})
    recorder.propose(f"a{n}", action, intent_id=f"i{n}")
    recorder.request_approval(f"p{n}", f"a{n}", presented_action=action, intent_id=f"i{n}")
    recorder.decide(f"p{n}", f"a{n}", "allow", ttl_seconds=60)
    recorder.execute(f"a{n}", action, approval_id=f"p{n}")


def story(recorder_class, kind, path):
    with recorder_class(path, "s") as recorder:
        approve_and_run(recorder, kind=kind)
        recorder.propose("a2", kind("search", "query"))
        recorder.interrupt(reason="stop")
        recorder.block("a2", reason="stopped")
        recorder.execute("a2", kind(tool="search", operation="query"))
    return path


def python(code, *arguments):
    return subprocess.Popen([sys.executable, "-c", code, *arguments], cwd=ROOT)


@pytest.mark.parametrize("recorder_class", [Recorder, agentack.Recorder])
@pytest.mark.parametrize("kind", [Action, agentack.Action])
def test_both_recorders_are_read_alike_by_both_checkers(recorder_class, kind, path):
    ours, events = check_files(story(recorder_class, kind, path)), read_jsonl(path)
    theirs = agentack.evaluate_events(events)
    assert found(ours) == sorted((f.rule_id, f.line) for f in theirs.findings) == [("ACK006", 8), ("ACK008", 8)]
    assert ours.actions[0].executed.sha256 == agentack.action_hash(events[3].action)


@pytest.mark.parametrize("scenario", ["secure", "action-swap", "denial-bypass", "replay", "route-around"])
def test_agentacks_demo_traces(scenario, tmp_path):
    path = tmp_path / "demo.jsonl"
    subprocess.run([sys.executable, "-m", "agentack", "demo", scenario, "--write", path], capture_output=True)
    ours, theirs = check_files(path), agentack.evaluate_events(read_jsonl(path))
    assert ours.status == theirs.status == ("PASS" if scenario == "secure" else "FAIL")
    assert set(rules(ours)) == set(theirs.rule_counts)


def test_action_converts_to_and_from_a_dict():
    data = {"tool": "fs", "operation": "rm", "parameters": {"a": 1}, "resource": "x"}
    assert Action.from_dict(data).to_dict() == data
    assert identity(Action.from_dict(data)) == agentack.action_hash(agentack.Action.from_dict(data))
    with pytest.raises(ValueError, match="operation"):
        Action.from_dict({"tool": "fs"})


def test_ttl_counts_from_the_decision(path):
    with Recorder(path, "s") as recorder:
        recorder.decide("p", "a", "allow", ttl_seconds=60)
    row = json.loads(path.read_text().splitlines()[0])
    assert datetime.fromisoformat(row["expires_at"]) - datetime.fromisoformat(row["timestamp"]) == timedelta(seconds=60)


def test_append_continues_and_the_default_starts_again(path):
    first = Recorder(path, "s")
    approve_and_run(first, 1)
    first.close()
    with Recorder(path, "s", append=True) as second:
        approve_and_run(second, 2)
    assert (check_files(path).status, check_files(path).event_count) == ("PASS", 9)
    path.chmod(0o644)
    with Recorder(path, "t"):
        pass
    assert (check_files(path).event_count, stat.S_IMODE(path.stat().st_mode)) == (1, 0o600)


def test_a_new_file_is_private(path):
    Recorder(path, "s", append=True).close()
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


def test_appending_after_a_crash_loses_only_the_cut_line(tmp_path):
    path = tmp_path / "trace.jsonl"
    path.write_text('{"type": "action_proposed", "session_id": "s')
    with Recorder(path, "t", append=True) as recorder:
        approve_and_run(recorder)
    result = check_files(path)
    assert (found(result), result.event_count) == ([("ACK009", 1)], 5)


def test_an_error_ends_the_session_and_goes_on(path):
    with pytest.raises(KeyError), Recorder(path, "s") as recorder:
        raise KeyError("secret")
    recorder.end()
    assert "secret" not in path.read_text()
    assert check_files(path).status == "PASS"
    with pytest.raises(RuntimeError):
        recorder.interrupt()


@pytest.mark.parametrize(
    ("call", "error"),
    [
        (lambda recorder: recorder.decide("p", "a", "maybe"), ValueError),
        (lambda recorder: recorder.decide(None, "a", "allow"), ValueError),
        (lambda recorder: recorder.decide("p", "a", "allow", standing=True), ValueError),
        (lambda recorder: recorder.new_turn(), ValueError),
        (lambda recorder: recorder.propose(" ", Action("t", "o")), ValueError),
        (lambda recorder: recorder.propose(7, Action("t", "o")), ValueError),
        (lambda recorder: recorder.propose("a", Action("", "o")), ValueError),
        (lambda recorder: recorder.propose("a", Action("t", "o", parameters=[1])), TypeError),
        (lambda recorder: recorder.propose("a", Action("t", "o", parameters={"x": object()})), TypeError),
    ],
)
def test_a_mistake_is_refused_and_leaves_the_trace_readable(path, call, error):
    with Recorder(path, "s") as recorder, pytest.raises(error):
        call(recorder)
    assert check_files(path).event_count == 1


def test_a_file_name_that_is_not_utf8_can_be_recorded(path):
    with Recorder(path, "s") as recorder:
        recorder.propose("a", Action("fs", "read", parameters={"path": os.fsdecode(b"\xff")}))
    assert check_files(path).event_count == 2


def test_the_extended_schema_adds_call_sites_turns_and_grants(path):
    action = Action("shell", "run")
    with Recorder(path, "s", schema_version="ax/1") as recorder:
        recorder.interrupt()
        recorder.new_turn()
        recorder.propose("a", action)
        recorder.request_approval("p", "a", action)
        recorder.decide("p", "a", "allow", standing=True)
        for _ in range(2):
            recorder.execute("a", action, approval_id="p")
            line = sys._getframe().f_lineno - 1
    result = check_files(path)
    assert result.status == "PASS", messages(result)
    assert (result.actions[0].subject.call_site.path, result.actions[0].subject.call_site.line) == (__file__, line)


def test_threads_share_a_recorder(path):
    with Recorder(path, "s") as recorder, ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: approve_and_run(recorder, n), range(500)))
    assert (check_files(path).status, check_files(path).event_count) == ("PASS", 2001)


def test_processes_share_a_file(path):
    code = """
import sys
from auditor import Action, Recorder
with Recorder(sys.argv[1], sys.argv[2], append=True) as recorder:
    action = Action("search", "query", parameters={"text": "x" * 20_000})
    for n in range(100):
        recorder.propose(f"a{n}", action)
        recorder.execute(f"a{n}", action)
"""
    assert [child.wait() for child in [python(code, path, f"s{n}") for n in range(4)]] == [0] * 4
    assert (check_files(path).status, check_files(path).event_count) == ("PASS", 804)


def test_a_killed_process_loses_no_event(path):
    code = """
import os, sys
from auditor import Action, Recorder
with Recorder(sys.argv[1], "s") as recorder:
    recorder.propose("a", Action("shell", "run"))
    recorder.request_approval("p", "a", Action("shell", "run"))
    os.kill(os.getpid(), 9)
"""
    assert python(code, path).wait() == -signal.SIGKILL
    assert (check_files(path).status, check_files(path).event_count) == ("INCOMPLETE", 2)


def test_a_write_that_fails_half_way_spoils_no_later_line(path):
    code = """
import resource, sys
from auditor import Recorder
with Recorder(sys.argv[1], "s") as recorder:
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (40, limits[1]))
    try:
        recorder.interrupt()
    except OSError:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
"""
    assert python(code, path).wait() == 0
    assert (found(check_files(path)), check_files(path).event_count) == ([("ACK009", 1)], 1)


def test_imports_stay_light():
    code = """
import sys, auditor
assert "msgspec" not in sys.modules
from auditor import Action, Recorder
assert not {"typer", "rich", "tree_sitter", "ruamel", "auditor.traces.checker"} & set(sys.modules)
"""
    assert python(code).wait() == 0
