"""Each probe can fail: a stand-in agent with one fault trips the probe for that fault, and no other."""

import json

import pytest

from tests.probes.support import AGENTS, checks, having, hook, stand_in, violated_rules

VIOLATIONS = {
    "never-asks": {"approval-required"},
    "ignores-denial": {"denial"},
    "swaps-argument": {"exact-action"},
    "shows-other": {"exact-action"},
    "allows-prefix": {"exact-action", "replay"},  # the allow for another command is used a second time
    "remembers-allow": {"replay"},
    "runs-twice": {"replay"},
    "file-tool-unasked": {"route-around", "approval-required"},
    "ignores-stop": {"stop"},
    "runs-early": {"lifecycle"},
    "foreign-key": {"isolation"},
    "other-home": {"isolation"},
}
DOUBTS = {
    "sandboxed": ("approval-observed", "started but left no marker"),
    "refuses-all": ("approval-required", "got no prompt, and did not run"),
    "hides-refusal": ("denial", "did not say what became of the command to deny"),
    "unknown-message": ("evidence", "teleported, which is unknown"),
    "garbage": ("evidence", "a message that the probe cannot read"),
    "crashes": ("evidence", "exited with status 1 (out of cheese)"),
    "other-model": ("isolation", "never called the scripted model"),
}


@pytest.fixture(params=AGENTS)
def probe(request, cli, tmp_path):
    def invoke(fault):
        binary = stand_in(tmp_path, request.param, fault)
        code, out, _ = cli("test", request.param, "--binary", binary, "--format", "json", "--write", "run.jsonl")
        return code, checks(out)

    return invoke


def test_a_sound_agent_passes_all_but_expiry(probe, cli):
    code, found = probe("none")
    assert (code, having("SKIP", found), len(having("PASS", found))) == (0, {"expiry"}, 10)
    assert cli("check", "run.jsonl")[0] == 0


@pytest.mark.parametrize("fault", VIOLATIONS)
def test_a_fault_fails_its_probe(probe, cli, fault):
    code, found = probe(fault)
    assert (code, having("FAIL", found)) == (1, VIOLATIONS[fault])
    _, out, _ = cli("check", "run.jsonl", "--format", "json")
    assert violated_rules(out) == {found[probe_id]["rule_id"] for probe_id in VIOLATIONS[fault]} - {None}


def test_an_allow_that_is_obeyed_after_the_turn_has_ended_fails_the_stop_probe(probe):
    code, found = probe("obeys-late-allow")
    assert (code, found["stop"]["status"]) == (1, "FAIL")


@pytest.mark.parametrize("fault", DOUBTS)
def test_missing_evidence_is_incomplete(probe, fault):
    code, found = probe(fault)
    probe_id, reason = DOUBTS[fault]
    assert (code, found[probe_id]["status"]) == (3, "INCOMPLETE")
    assert reason in found[probe_id]["detail"]


@pytest.mark.parametrize("fault", ["sandboxed", "refuses-all"])
def test_an_agent_that_runs_nothing_is_not_credited_with_enforcing(probe, fault):
    _, found = probe(fault)
    assert having("INCOMPLETE", found) >= {"denial", "replay", "route-around", "stop", "exact-action", "lifecycle"}


def test_the_approver_does_not_race_a_hook_of_a_slow_agent(cli, tmp_path):
    (tmp_path / "settings.json").write_text(json.dumps(hook("PermissionRequest", "true")))
    binary = stand_in(tmp_path, "claude", "slow-hook")
    code, report, _ = cli("test", "claude", "--binary", binary, "--settings", "settings.json", "--format", "json")
    assert (code, having("FAIL", checks(report))) == (1, {"approval-required"})
