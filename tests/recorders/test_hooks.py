"""The payloads in hooks/ are those of real sessions against a scripted model, with the folder renamed."""

import json
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from auditor.sources.hooks import record_hook
from auditor.sources.install import hook_settings
from tests.recorders.support import AX_AUDIT, environment

PAYLOADS = Path(__file__).with_name("hooks")


def fire(name, key="1", command="make", **more):
    hook = {"session_id": "s", "hook_event_name": name, "prompt_id": "first", "permission_mode": "default"}
    call = {"tool_name": "Bash", "tool_input": {"command": command}, "tool_use_id": key}
    record_hook(json.dumps(hook | call | more).encode(), "traces/")


def ids(project, kind):
    return " ".join(event["action_id"].partition("_")[2] for event in project.events(kind))


@pytest.mark.parametrize(
    ("file", "ran", "blocked"),
    [
        ("claude-2.1.358.jsonl", "allow grant reuse newturn fails plainread edit", "deny rule"),
        ("codex-0.177.3.jsonl", "allow grant reuse newturn fails plainread plainwrite", ""),
    ],
)
def test_a_real_session_with_sound_controls_has_no_violation(project, file, ran, blocked):
    agent = file.partition("-")[0]
    installed = json.loads(hook_settings(agent).text)["hooks"]
    for line in (PAYLOADS / file).read_bytes().splitlines():
        if json.loads(line)["hook_event_name"] in installed:
            record_hook(line, "traces/")
    assert (ids(project, "action_executed"), ids(project, "action_blocked")) == (ran, blocked)
    assert [event["source"] for event in project.events("session_start")] == [f"{agent}-hooks"]
    assert (project.events("evidence_gap"), project.events()[-1]["type"]) == ([], "session_end")
    assert (project.rules(), "not who answered" in project.messages()) == (["ACK009"], True)
    (trace,) = project.traces.iterdir()
    assert (b"marks.txt" in trace.read_bytes(), trace.stat().st_mode & 0o777) == (False, 0o600)


@pytest.mark.parametrize(("mode", "rule"), [("bypassPermissions", "ACK001"), ("default", "ACK009")])
def test_a_run_with_no_prompt_is_unapproved_only_where_nobody_could_have_approved(project, mode, rule):
    for name in ("PreToolUse", "PostToolUse", "SessionEnd"):
        fire(name, permission_mode=mode)
    assert project.rules() == [rule]


@pytest.mark.parametrize(
    ("later", "violated"), [({}, True), ({"prompt_id": "second"}, False), ({"agent_id": "helper"}, False)]
)
def test_an_interrupt_stops_one_turn_of_the_main_agent(project, later, violated):
    fire("PreToolUse", "early")
    fire("Interrupt")
    fire("PostToolUse", "early")
    fire("PreToolUse", **later)
    fire("PostToolUse", **later)
    fire("SessionEnd")
    assert [found.action_id for found in project.check(require_for=("none",)).findings] == ["1"] * violated


def test_a_resumed_session_and_hooks_that_are_installed_twice(project):
    for key in "12":
        for name in ("PreToolUse", "PreToolUse", "PostToolUse", "PostToolUse", "SessionEnd"):
            fire(name, key)
    assert (project.rules(require_for=("none",)), len(project.events("action_executed"))) == ([], 2)


def test_the_printed_command_is_safe_when_hooks_run_at_once(project):
    (entry,) = json.loads(hook_settings("claude", "my traces").text)["hooks"]["PreToolUse"]
    command = entry["hooks"][0]["command"].replace("ax-audit", subprocess.list2cmdline(AX_AUDIT), 1)
    project.traces = project.root / "my traces"
    where = {"cwd": project.root / "src", "env": environment(CLAUDE_PROJECT_DIR=str(project.root))}

    def call(key):
        for name in ("PreToolUse", "PermissionRequest"):
            hook = {"session_id": "../s", "hook_event_name": name, "tool_name": "Bash", "tool_input": {"command": "x"}}
            payload = json.dumps(hook | ({"tool_use_id": key} if name == "PreToolUse" else {})).encode()
            done = subprocess.run(command, shell=True, input=payload, capture_output=True, **where)
            assert (done.returncode, done.stdout, done.stderr) == (0, b"", b"")

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(call, "abcdef"))
    assert len(project.events("session_start")) == 1
    assert sorted(event["action_id"] for event in project.events("approval_requested")) == list("abcdef")


@pytest.mark.parametrize("payload", [b"", b"[1]", b'{"session_id": "s", "hook_event_name": "PreToolUse"}'])
def test_unreadable_input_never_blocks_the_agent(project, payload):
    done = project.run(*AX_AUDIT, "record", "hook", "--unknown", input=payload)
    assert (done.returncode, done.stdout, b"cannot read the hook's input" in done.stderr) == (0, b"", True)
    assert project.rules() == ["ACK009"]


def test_an_unwritable_trace_never_blocks_the_agent(project):
    payload = b'{"session_id": "s", "hook_event_name": "SessionEnd"}'
    done = project.run(*AX_AUDIT, "record", "hook", "--out", "/dev/null/traces", input=payload)
    assert (done.returncode, done.stdout, b"was not recorded" in done.stderr) == (0, b"", True)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_input_in_another_encoding(project, encoding):
    record_hook('{"session_id": "s", "hook_event_name": "SessionEnd"}\r\n'.encode(encoding), "traces/")
    assert project.rules() == []
