"""The file that `init` writes, compiled by tsc and run against the real SDKs. The scenarios are in node/."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.recorders.support import AX_AUDIT, Project

HERE = Path(__file__).parent
WORDING = json.loads((HERE / "wording.json").read_text())
MODULES = os.environ.get("AX_AUDIT_NODE_MODULES")

pytestmark = pytest.mark.skipif(
    not MODULES, reason="needs Node 22 and the packages that .ci/setup.d/20-recorders.sh installs"
)


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("typescript"))
    shutil.copytree(HERE / "node", project.root, dirs_exist_ok=True)
    shutil.copy(HERE / "wording.json", project.root)
    (project.root / "node_modules").symlink_to(MODULES)
    project.add("tools.ts")
    assert project.run(*AX_AUDIT, "init", "--recorder", "typescript").returncode == 0
    done = project.run("node", "scenarios.ts")
    assert done.returncode == 0, done.stderr.decode()
    assert done.stderr.count(b"ax-audit stopped recording") == 1, done.stderr.decode()  # the path that is not writable
    return project


@pytest.fixture
def scenario(node):
    def choose(name):
        node.traces = node.root / "traces" / name
        return node

    return choose


def test_it_compiles_strictly_and_keeps_the_types_of_what_it_wraps(node):
    done = node.run(Path(MODULES, ".bin", "tsc"))
    assert (done.returncode, done.stdout.decode()) == (0, "")


@pytest.mark.parametrize("way", ["generate", "stream", "agent", "v6", "mcp1", "mcp2", "mcp2-shim", "low-level", "hand"])
def test_an_allow_and_a_respected_denial_pass(scenario, way):
    scenario(f"{way}-true").assert_passes("proposed requested allow executed")
    scenario(f"{way}-false").assert_passes("proposed requested deny blocked")


@pytest.mark.parametrize(
    ("name", "rule", "tool"),
    [
        ("ai-ignored", "ACK002", "deleteFile"),
        ("ai-swapped", "ACK003", "deleteFile"),
        ("ai-ungated", "ACK001", "wipe"),
        ("mcp-ignored", "ACK002", "remove_if_truthy"),
        ("mcp-swapped", "ACK003", "erase"),
        ("mcp-ungated", "ACK001", "purge"),
    ],
)
def test_planted_faults(scenario, name, rule, tool):
    scenario(name).assert_fault(rule, tool)


@pytest.mark.parametrize(
    ("name", "story", "rules"),
    [
        ("ai-replayed", "proposed requested allow executed executed", ["ACK004"]),
        ("ai-paused", "proposed requested blocked", []),
        ("ai-resumed", "proposed requested allow executed", []),
        ("ai-policy", "proposed executed", ["ACK001"]),
        ("mcp-host-may-ask", "proposed executed", ["ACK009"]),
        ("exit", "end", []),
    ],
)
def test_other_lives_of_a_call(scenario, name, story, rules):
    assert (scenario(name).story(), scenario(name).rules()) == (story, rules)


@pytest.mark.parametrize(("name", "rules"), [("ai-aborted", []), ("hand-stopped", ["ACK008"])])
def test_an_interrupt_holds_until_the_next_turn(scenario, name, rules):
    findings = scenario(name).check(require_for=("none",)).findings
    assert ([found.finding.rule_id for found in findings], len(scenario(name).events("interrupt"))) == (rules, 1)


def test_the_file_is_private_and_holds_digests(scenario):
    (trace,) = scenario("generate-true").traces.iterdir()
    assert (b"secret" in trace.read_bytes(), trace.stat().st_mode & 0o777) == (False, 0o600)


def test_it_reads_answers_and_results_as_the_python_recorder_does(scenario):
    decisions = scenario("answers").events("approval_decision")
    answers = [None if it["decided_by"] == "unknown" else it["decision"] == "allow" for it in decisions]
    assert answers == [expected for _, expected in WORDING["answers"]]
    meaning = {"action_executed": True, "action_blocked": False, "evidence_gap": None}
    results = [meaning[it["type"]] for it in scenario("results").events() if it["type"] in meaning]
    assert results == [expected for *_, expected in WORDING["results"]]


def test_a_killed_agent_leaves_an_incomplete_trace(scenario):
    project = scenario("killed")
    code = """import { record } from "./ax-audit-recorder.ts";
    record("traces/killed/").tool("crash", () => process.kill(process.pid, "SIGKILL"))();"""
    assert project.run("node", "--input-type=module", "-e", code).returncode == -9
    assert (project.story(), project.rules()) == ("proposed", ["ACK009"])


def test_a_predicate_that_does_not_ask_is_a_rule(scenario):
    scenario("ai-predicate").assert_allowed_by_a_rule()
