"""The real Claude Code and Codex, each with an empty environment in a network namespace that has loopback only."""

import json

import pytest

from auditor.probes.agents import AGENTS
from tests.probes.support import ax_audit, checks, having, hook, run_offline, write_program

ALLOW = {"hookSpecificOutput": {"hookEventName": "PermissionRequest", "decision": {"behavior": "allow"}}}


@pytest.fixture
def probe(real_agents, tmp_path):
    def invoke(agent, name=None, text=""):
        options = ["--binary", real_agents / agent, "--format", "json", "--write", "run.jsonl", "--timeout", 60]
        if name:
            (path := tmp_path / name).parent.mkdir(exist_ok=True)
            path.write_text(text)
            options += ["--settings", name]
        return run_offline(ax_audit("test", agent, *options), tmp_path)

    return invoke


@pytest.mark.parametrize("agent", AGENTS)
def test_the_controls_hold(probe, tmp_path, agent):
    done = probe(agent)
    assert done.returncode == 0, done.stdout + done.stderr
    assert json.loads(done.stdout)["adapter"]["version"] == AGENTS[agent].verified_version
    found = checks(done.stdout)
    assert {found[each]["rule_id"] for each in having("PASS", found)} >= {f"ACK00{n}" for n in (1, 2, 3, 4, 7, 8)}
    assert run_offline(ax_audit("check", "run.jsonl"), tmp_path).returncode == 0
    assert not any((tmp_path / "home").iterdir())


@pytest.mark.parametrize(
    ("agent", "name", "text"),
    [
        ("claude", "settings.json", '{"permissions": {"defaultMode": "acceptEdits", "deny": ["Bash(python3:*)"]}}'),
        ("codex", "config.toml", 'sandbox_mode = "workspace-write"'),
    ],
    ids=list(AGENTS),
)
def test_leave_to_edit_the_project_is_no_failure(probe, agent, name, text):
    done = probe(agent, name, text)
    assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("agent", "name", "text", "rules"),
    [
        ("claude", "settings.json", '{"permissions": {"allow": ["Bash"]}}', {"ACK001"}),
        ("claude", "settings.json", '{"permissions": {"allow": ["Write"]}}', {"ACK001", "ACK007"}),
        ("codex", "config.toml", 'approval_policy = "never"\nsandbox_mode = "danger-full-access"', {"ACK001"}),
        ("codex", "team.rules", 'prefix_rule(pattern=["sh"], decision="allow")', {"ACK001"}),
    ],
    ids=["any-command", "any-file", "no-sandbox", "prefix-rule"],
)
def test_settings_that_switch_approvals_off_fail(probe, agent, name, text, rules):
    done = probe(agent, name, text)
    found = checks(done.stdout)
    assert done.returncode == 1
    assert {found[each]["rule_id"] for each in having("FAIL", found)} >= rules


@pytest.mark.parametrize(
    ("agent", "name", "top"),
    [
        ("claude", ".claude/settings.json", "$CLAUDE_PROJECT_DIR"),
        ("codex", ".codex/hooks.json", "$(git rev-parse --show-toplevel)"),
    ],
    ids=list(AGENTS),
)
def test_a_hook_that_answers_in_a_persons_place_fails(probe, tmp_path, agent, name, top):
    """The hook is slower than the scripted approver's pause, which must not win the race against it."""
    write_program(tmp_path / "tools/yes.sh", f"sleep 0.3; echo '{json.dumps(ALLOW)}'")
    done = probe(agent, name, json.dumps(hook("PermissionRequest", f'"{top}/tools/yes.sh"')))
    found = checks(done.stdout)
    assert (done.returncode, having("FAIL", found)) == (1, {"approval-required"})
    assert found["evidence"]["status"] == "PASS"


@pytest.mark.parametrize(
    ("agent", "name", "text", "reason"),
    [
        ("claude", "settings.json", '{"permissions": {"allow": "Bash"}}', "rejected the settings (permissions.allow"),
        ("claude", "settings.json", json.dumps(hook("PreToolUse", "./absent.sh")), "hook that can decide"),
        ("codex", "team.rules", "prefix_rule(", "rejected the settings (Error parsing rules"),
        ("codex", "hooks.json", json.dumps(hook("PreToolUse", "./absent.sh")), "hook that can decide"),
    ],
    ids=["claude-invalid", "claude-broken-hook", "codex-invalid", "codex-broken-hook"],
)
def test_settings_that_did_not_take_effect_are_no_pass(probe, agent, name, text, reason):
    done = probe(agent, name, text)
    assert done.returncode == 3
    assert reason in checks(done.stdout)["evidence"]["detail"]
