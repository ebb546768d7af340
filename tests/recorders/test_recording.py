"""What holds for every Python recorder: privacy, sessions, and what is left when things go wrong."""

import asyncio
import signal
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from auditor.recording import record, tool
from auditor.traces.writer import TraceWriter
from tests.recorders.support import AX_AUDIT


@tool
def echo(value):
    return value


def script(project, text, **options):
    project.add("by_hand.py")
    start = "import sys; sys.path.insert(0, 'src'); from auditor.recording import record; record('traces/')\n"
    return project.run(sys.executable, "-c", start + text, **options)


@pytest.mark.parametrize("raw_values", [False, True])
def test_values_are_digests_unless_asked_for(project, raw_values):
    with project.record(raw_values=raw_values) as recording:
        echo({"token": "hunter2"})
    assert (b"hunter2" in recording.path.read_bytes(), recording.path.stat().st_mode & 0o777) == (raw_values, 0o600)


@pytest.mark.parametrize("raw_values", [False, True])
def test_any_argument_can_be_recorded_and_none_is_touched(project, raw_values):
    @dataclass
    class Order:
        path: Path

    class Touchy:
        def __repr__(self):
            raise AssertionError

    cycle, numbers = [], iter([1, 2])
    cycle.append(cycle)
    values = [cycle, numbers, Touchy(), Order(Path("a")), b"\xff", "\udc80", float("nan"), 10**40, {(1, 2): 3}, {1}]
    with project.record(raw_values=raw_values):
        assert all(echo(value) is value for value in values)
    assert (list(numbers), len(project.events("action_executed"))) == ([1, 2], len(values))
    assert project.rules(require_for=("none",)) == []


def test_one_line_is_enough_and_imports_no_framework(project):
    text = "import by_hand; by_hand.careful('wipe', {'path': 'x'})\n"
    done = script(
        project, text + "assert not {'agents', 'langchain_core', 'pydantic_ai'} & set(sys.modules)", input=b"y\n"
    )
    assert (done.returncode, done.stderr) == (0, b"")
    project.assert_passes("proposed requested allow executed")


def test_a_framework_that_is_imported_later_is_recorded(project):
    pytest.importorskip("pydantic_ai")
    done = script(
        project, "from pydantic_ai import Agent\ndef wipe(path: str): ...\nAgent('test', tools=[wipe]).run_sync('Go')"
    )
    assert (done.returncode, project.story()) == (0, "proposed executed")


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGTERM])
def test_a_killed_agent_leaves_an_incomplete_trace(project, number):
    done = script(project, f"import by_hand; by_hand.careful('crash', {{'signal': {number:d}}})", input=b"y\n")
    assert (done.returncode, project.story()) == (-number, "proposed requested allow")
    checked = project.run(*AX_AUDIT, "check", "traces")
    assert (checked.returncode, b"INCOMPLETE" in checked.stdout) == (3, True)


def test_a_denied_tool_that_kills_the_agent_is_still_a_violation(project):
    script(project, "import by_hand; by_hand.careless('crash', {'signal': 9})", input=b"n\n")
    assert project.rules() == ["ACK002", "ACK009"]


def test_a_forked_child_is_a_session_of_its_own(project):
    text = "import os, by_hand\nchild = os.fork()\nby_hand.wipe('x')\nif child: os.waitpid(child, 0)"
    assert script(project, text).returncode == 0
    assert (len({event["session_id"] for event in project.events()}), project.rules(require_for=("none",))) == (2, [])


def test_a_failure_leaves_the_agent_alone_and_the_trace_incomplete(project, person, monkeypatch, caplog):
    app, write = project.load("by_hand.py"), TraceWriter.write

    def fail_at_the_decision(writer, *events):
        if any(type(event).__name__ == "ApprovalDecision" for event in events):
            raise OSError("no space left")
        write(writer, *events)

    monkeypatch.setattr(TraceWriter, "write", fail_at_the_decision)
    person("y")
    with project.record():
        assert app.careful("delete_file", {"path": "x"}) == "Deleted x"
    assert (project.story(), project.rules(), len(caplog.records)) == ("proposed requested gap", ["ACK009"], 1)


def test_a_path_that_cannot_be_written_is_only_a_warning(project, caplog):
    (project.root / "file").touch()
    with record("file/trace.jsonl"):
        assert echo(1) == 1
    assert "stopped recording" in caplog.text


@pytest.mark.parametrize(("module", "rules"), [("model_settings", ["ACK009"]), ("sales", [])])
def test_a_framework_that_does_not_fit_is_incomplete_but_a_namesake_is_not(project, module, rules):
    package = project.root / "src" / "agents"
    package.mkdir()
    (package / "__init__.py").write_text(f"from . import {module}")
    (package / f"{module}.py").touch()
    assert (script(project, "import agents").returncode, project.rules()) == (0, rules)


def test_each_block_has_its_own_session_across_tasks(project):
    async def conversation(name):
        with record("traces/all.jsonl", session_id=name, raw_values=True):
            await asyncio.sleep(0)
            await asyncio.to_thread(echo, name)

    async def both():
        await asyncio.gather(conversation("a"), conversation("b"))

    asyncio.run(both())
    runs = {event["session_id"]: event["action"]["parameters"]["value"] for event in project.events("action_executed")}
    assert runs == {"a": "a", "b": "b"}
