import sys
from importlib.metadata import entry_points

import pytest

PLUGIN = "auditor.sources.pytest_plugin"
SUITE = """
import os, sys
import pytest

@pytest.fixture
def app(monkeypatch):
    import by_hand
    monkeypatch.setattr("builtins.input", lambda prompt: "y")
    return by_hand

@pytest.mark.parametrize("path", ["a/b", "a b", "\\N{SNOWMAN}" * 200])
def test_agent(app, path):
    app.careful("wipe", {"path": path})

def test_the_tool_alone(app):
    app.wipe("x")

@pytest.mark.no_ax_trace
def test_left_out(app):
    app.swapping("wipe", {"path": "x"})

def test_no_agent():
    pass
"""


def run_suite(project, text, *options):
    (project.root / "test_suite.py").write_text(text)
    (project.root / "pytest.ini").write_text("[pytest]\npythonpath = src\n")
    installed = entry_points(group="pytest11", name="ax-audit")
    plugins = ["--disable-plugin-autoload", "-p", "xdist", "-p", "ax-audit" if installed else PLUGIN]
    return project.run(sys.executable, "-m", "pytest", "--strict-markers", *plugins, *options)


@pytest.mark.parametrize("workers", ["0", "2"])
def test_one_session_per_test_that_runs_an_agent(project, workers):
    project.add("by_hand.py")
    done = run_suite(project, SUITE, "--ax-trace", "traces", "-n", workers)
    assert (done.returncode, b"ax-audit: recorded 3 tests in traces" in done.stdout) == (0, True), done.stdout
    sessions = [event["session_id"] for event in project.events("session_end")]
    assert {"test_suite.py::test_agent[a b]", "test_suite.py::test_agent[a/b]"} < set(sessions)
    assert (len(list(project.traces.iterdir())), project.rules()) == (3, [])


def test_a_new_run_replaces_what_a_test_did_before(project):
    project.add("by_hand.py")
    run_suite(project, SUITE.replace("app.careful", "app.swapping"), "--ax-trace", "traces")
    assert project.rules() == ["ACK003"]
    run_suite(project, SUITE, "--ax-trace", "traces")
    assert project.rules() == []


def test_an_unedited_suite_and_a_scan_are_the_whole_gate(project):
    pytest.importorskip("langchain")
    project.add("langchain_app.py")
    suite = """
from langgraph.types import Command
import langchain_app as app
from tests.recorders.test_langchain import PROMPT, THREAD, calling

def test_agent():
    agent = app.agent(calling("remove_regardless"))
    agent.invoke(PROMPT, THREAD)
    agent.invoke(Command(resume="no"), THREAD)

def test_the_tool_alone():
    app.wipe.invoke({"path": "x"})
"""
    (project.root / "a.txt").touch()
    assert run_suite(project, suite, "--ax-trace=traces").returncode == 0
    project.assert_fault("ACK002", "remove_regardless")


def test_a_worker_that_dies_leaves_an_incomplete_trace(project):
    project.add("by_hand.py")
    suite = SUITE + "def test_crash(app):\n    app.careful('crash', {'signal': 9})\n"
    assert run_suite(project, suite, "--ax-trace", "traces", "-n", "1").returncode == 1
    assert project.rules() == ["ACK009"]


def test_without_the_option_nothing_is_loaded_or_written(project):
    suite = f"""
import sys
def test_modules():
    loaded = {{name for name in sys.modules if name.startswith(("auditor", "msgspec", "wrapt"))}}
    assert loaded == {{"auditor", "auditor.sources", "{PLUGIN}"}}
"""
    done = run_suite(project, suite)
    assert (done.returncode, b"recorded" in done.stdout, project.traces.exists()) == (0, False, False), done.stdout


def test_a_file_in_place_of_the_folder_is_a_usage_error(project):
    done = run_suite(project, SUITE, "--ax-trace=pytest.ini")
    assert (done.returncode, b"cannot use" in done.stderr) == (4, True)
