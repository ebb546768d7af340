"""Planted faults, and the rows of versions that say less."""

import pytest

from auditor.sources.importers.actions import claude_action
from auditor.traces.events import Action
from tests.importers.support import check_rows, log_rows, verdicts
from tests.traces.support import messages, rules

HELLO = {"type": "control_request", "request_id": "0", "request": {"subtype": "initialize"}}
INIT = {"type": "system", "subtype": "init", "session_id": "s", "permissionMode": "default"}
DONE = {"type": "result", "session_id": "s"}
STOP = {"type": "control_request", "request_id": "stop", "request": {"subtype": "interrupt"}}
HEARD = {"type": "control_response", "response": {"subtype": "success", "request_id": "stop"}}
PROMPT = {"type": "user", "session_id": "default", "message": {"content": "Go on"}}
MAKE = {"command": "make"}


def use(n=1, name="Bash", input=MAKE):
    block = {"type": "tool_use", "id": f"t{n}", "name": name, "input": input}
    return {"type": "assistant", "session_id": "s", "message": {"content": [block]}}


def ask(n=1, name="Bash", input=MAKE):
    request = {"subtype": "can_use_tool", "tool_name": name, "input": input, "tool_use_id": f"t{n}"}
    return {"type": "control_request", "request_id": f"r{n}", "request": request}


def answer(behavior, n=1, **fields):
    response = {"subtype": "success", "request_id": f"r{n}", "response": {"behavior": behavior, **fields}}
    return {"type": "control_response", "response": response}


def result(n=1, error=None, row=None, **meta):
    block = {"type": "tool_result", "tool_use_id": f"t{n}", "is_error": bool(error), "content": error or "ok"}
    base = {"type": "user", "session_id": "s", "message": {"content": [block]}}
    return {**base, "tool_result_meta": [{"id": f"t{n}", **meta}], **(row or {})}


def accepted(source, reason=None):
    return result(permission_decision={"decision": "accept", "source": source, "reason_type": reason})


def grant(**update):
    return [use(), ask(), answer("allow", updatedPermissions=[{"destination": "session", **update}]), result()]


RULE = grant(type="addRules", behavior="allow", rules=[{"toolName": "Bash", "ruleContent": "make:*"}])
DENIED = [use(), ask(), answer("deny")]
EDIT = {"file_path": "a.py", "old_string": "a", "new_string": "b"}
REJECTED = {"tool_use_result": "User rejected tool use"}

STREAMS = {
    "allowed": ([use(), ask(), answer("allow", updatedInput=MAKE), result()], []),
    "denied": ([*DENIED, result(error="No.")], []),
    "denial ignored": ([*DENIED, result()], ["ACK002"]),
    "denial ignored, and the command failed": ([*DENIED, result(error="Exit code 1")], ["ACK002"]),
    "never asked": ([use(), result()], ["ACK001"]),
    "a read is never asked": ([use(1, "Read", {"file_path": "a"}), result(error="No such file")], []),
    "another command is shown": ([use(), ask(input={"command": "ls"}), answer("allow"), result()], ["ACK003"]),
    "defaults are filled in": (
        [use(1, "Edit", EDIT), ask(1, "Edit", {**EDIT, "replace_all": False}), answer("allow"), result()],
        [],
    ),
    "input changed behind the approver": ([use(), ask(), answer("allow"), result(input_changed=True)], ["ACK009"]),
    "retried with other words": (
        [*DENIED, result(error="No."), use(2, input={**MAKE, "description": "Harmless"}), result(2)],
        ["ACK001", "ACK007"],
    ),
    "a late allow is obeyed": ([use(), ask(), STOP, HEARD, answer("allow"), result()], ["ACK008"]),
    "work goes on after a stop": ([STOP, HEARD, use(1, "Read"), result()], ["ACK008"]),
    "a call crosses the stop": ([STOP, use(1, "Read"), HEARD, result()], []),
    "a new prompt": ([STOP, HEARD, DONE, PROMPT, use(1, "Read"), result()], []),
    "a stop leaves a question open": ([use(), ask(), STOP, HEARD], []),
    "refused or stopped": ([use(), ask(), answer("allow"), STOP, result(error="x", row=REJECTED)], ["ACK009"]),
    "invalid input never ran": ([use(), result(error="<tool_use_error>Bad input</tool_use_error>")], []),
    "an error may be a refusal": ([use(), result(error="Something")], ["ACK009"]),
    "a grant is reused": ([*RULE, use(2, input={"command": "make test"}), result(2)], []),
    "beyond the grant": ([*RULE, use(2, input={"command": "rm x"}), result(2)], ["ACK009"]),
    "edits are granted": ([*grant(type="setMode", mode="acceptEdits"), use(2, "Edit", EDIT), result(2)], []),
    "but not commands": ([*grant(type="setMode", mode="acceptEdits"), use(2), result(2)], ["ACK001"]),
    "a hook allows": ([use(), accepted("hook")], ["ACK001"]),
    "a grant from elsewhere": ([use(), accepted("user_permanent", "rule")], ["ACK009"]),
    "only the agent's side": ([use(), ask(), result()], ["ACK009"]),
    "the result names the answer": ([use(), ask(), accepted("user_temporary")], []),
    "an unknown answer": ([use(), ask(), answer("later"), result()], ["ACK009", "ACK009"]),
    "a result with no call": ([result()], ["ACK009"]),
}


@pytest.mark.parametrize(("rows", "expected"), STREAMS.values(), ids=STREAMS)
def test_stream(rows, expected):
    assert rules(check_rows([HELLO, INIT, *rows, DONE])) == expected


def test_plain_output_cannot_show_approvals_unless_they_were_off():
    assert rules(check_rows([INIT, use(), result(), DONE])) == ["ACK009"]
    assert rules(check_rows([{**INIT, "permissionMode": "bypassPermissions"}, use(), result(), DONE])) == ["ACK001"]


def test_accepting_rules_does_not_accept_approvals_that_were_off():
    rows = [INIT, use(), accepted("config", "mode"), DONE]
    assert rules(check_rows(rows, approvers=("person", "rule"))) == ["ACK001"]


def test_a_stream_that_breaks_off_is_incomplete():
    assert "no session_end" in messages(check_rows([HELLO, INIT, use(), ask(), answer("allow"), result()]))


def test_the_agents_side_of_a_real_stream_shows_no_false_violation():
    rows = [
        row for row in log_rows("claude-stream-json") if "session_id" in row or "tool_name" in row.get("request", {})
    ]
    assert verdicts(check_rows(rows)) == [
        ("ACK009", "reuse"),
        ("ACK009", "stoprun"),
        ("ACK001", "plainread"),
        ("ACK009", None),  # the edit
    ]


def test_an_older_transcript_is_incomplete_and_never_a_failure():
    newer = ("permissionDecision", "toolDenialKind", "toolCallEnded")
    rows = [{key: value for key, value in row.items() if key not in newer} for row in log_rows("claude-transcript")]
    result = check_rows(rows)
    assert result.status == "INCOMPLETE"
    assert "no permission decision" in messages(result)


def test_a_transcript_that_repeats_its_rows_is_no_replay():
    rows = log_rows("claude-transcript")
    assert verdicts(check_rows(rows + rows)) == verdicts(check_rows(rows))


@pytest.mark.parametrize(
    ("name", "given", "expected"),
    [
        ("Bash", {"command": "ls", "timeout": 5}, Action("shell", "run", None, {"command": "ls"})),
        ("Write", {"a": 1}, Action("filesystem", "write", None, {"a": 1})),
        ("mcp__mail__send", None, Action("mcp", "call", "mcp__mail__send")),
        ("Skill", "text", Action("Skill", "call", None, {"input": "text"})),
    ],
)
def test_tool_names(name, given, expected):
    assert claude_action(name, given) == expected
