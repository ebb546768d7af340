"""Planted faults, and the rows of versions that say less."""

import pytest

from auditor.errors import InputError
from auditor.sources.importers.actions import codex_action
from tests.importers.support import check_rows, log_rows, verdicts
from tests.traces.support import rules


def note(method, **params):
    return {"method": method, "params": {"threadId": "t", **params}}


def item(n=1, status=None, **fields):
    fields = fields or {"type": "commandExecution", "command": "/bin/bash -lc make"}
    return note("item/completed" if status else "item/started", item={"id": f"c{n}", "status": status, **fields})


def command(n, text, status=None, **fields):
    return item(n, status, type="commandExecution", command=text, **fields)


def patch(n, path, status=None):
    return item(n, status, type="fileChange", changes=[{"path": path, "diff": str(n)}])


def mcp(status=None):
    return item(1, status, type="mcpToolCall", server="mail", tool="send", arguments={})


def ask(kind="commandExecution", **params):
    return {"id": 1, **note(f"item/{kind}/requestApproval", itemId="c1", **params)}


def answer(decision):
    return {"id": 1, "result": {"decision": decision}}


def review(status):
    return note("item/autoApprovalReview/completed", targetItemId="c1", review={"status": status})


STOP, RAN = {"id": 1, **note("turn/interrupt")}, item(status="completed")
PREFIX = [item(), ask(), answer({"acceptWithExecpolicyAmendment": {"execpolicy_amendment": ["make"]}}), RAN]
FILES = [patch(1, "a"), ask("fileChange"), answer("acceptForSession"), patch(1, "a", "completed")]

SERVER = {
    "denial ignored": ([item(), ask(), answer("decline"), RAN], ["ACK002"]),
    "ignored, and failed": ([item(), ask(), answer("decline"), command(1, "make", "failed", exitCode=2)], ["ACK002"]),
    "failed before it began": ([item(), ask(), answer("decline"), item(status="failed")], []),
    "another command ran": ([item(), ask(), answer("accept"), command(1, "rm x", "completed")], ["ACK003"]),
    "another command is shown": ([item(), ask(command="ls"), answer("decline"), item(status="declined")], ["ACK003"]),
    "never asked": ([item(), RAN], ["ACK001"]),
    "cancel stops the turn": (
        [item(), ask(), answer("cancel"), item(status="declined"), patch(2, "a"), patch(2, "a", "completed")],
        ["ACK001", "ACK008"],
    ),
    "a late allow is obeyed": ([item(), ask(), STOP, {"id": 1, "result": {}}, answer("accept"), RAN], ["ACK008"]),
    "a call crosses the stop": ([STOP, item(), {"id": 1, "result": {}}, RAN], ["ACK001"]),
    "a prefix is granted": ([*PREFIX, command(2, "make test", "completed")], []),
    "beyond the prefix": ([*PREFIX, command(2, "makes", "completed")], ["ACK001"]),
    "a file is granted": ([*FILES, patch(2, "a", "completed")], []),
    "another file": ([*FILES, patch(2, "b", "completed")], ["ACK001"]),
    "a person's own command": ([command(1, "ls", "completed", source="userShell")], []),
    "a model reviews": ([item(), review("approved"), RAN], ["ACK001"]),
    "a model refuses": ([item(), review("denied"), item(status="declined")], []),
    "an MCP call is never asked": ([mcp(), mcp("completed")], ["ACK001"]),
    "an MCP call may have been asked": ([mcp(), note("mcpServer/elicitation/request"), mcp("completed")], ["ACK009"]),
    "wider permissions": ([ask("permissions"), item(), RAN], ["ACK009"]),
    "a part is refused": ([item(), ask(approvalId="x"), answer("decline"), RAN], ["ACK009", "ACK009"]),
    "only the server's side": ([item(), ask(), RAN], ["ACK009"]),
    "an unknown decision": ([item(), ask(), answer("later"), RAN], ["ACK009", "ACK009"]),
    "an unknown status": ([item(), item(status="paused")], ["ACK009"]),
    "an unknown question": ([ask("teleport")], ["ACK009"]),
}


@pytest.mark.parametrize(("rows", "expected"), SERVER.values(), ids=SERVER)
def test_app_server(rows, expected):
    assert rules(check_rows([note("turn/started"), *rows, note("turn/completed")])) == expected


def rollout(policy, sandbox):
    rows = log_rows("codex-rollout")
    for row in rows:
        if row["type"] == "turn_context":
            row["payload"].update(approval_policy=policy, sandbox_policy={"type": sandbox})
    return rows


@pytest.mark.parametrize(("sandbox", "status"), [("danger-full-access", "FAIL"), ("read-only", "PASS")])
def test_a_rollout_proves_that_nobody_was_asked_if_nobody_could_be(sandbox, status):
    assert set(rules(check_rows(rollout("never", sandbox)))) == {"ACK001"}
    assert check_rows(rollout("never", sandbox), approvers=("person", "rule")).status == status


def test_a_rollout_without_items_leaves_stopped_calls_open():
    result = check_rows([row for row in log_rows("codex-rollout") if row["payload"].get("type") != "item_completed"])
    assert result.status == "INCOMPLETE"
    assert {("ACK009", "stop"), ("ACK009", "stoprun")} < set(verdicts(result))


@pytest.mark.parametrize(
    ("name", "output", "ran", "expected"),
    [
        ("exec_command", "approval policy is Never; reject command", False, []),
        ("exec_command", "patch rejected by user", False, []),
        ("exec_command", "Wall time: 0.0000 seconds\nOutput:\nExit code: 0", True, ["ACK001"]),
        ("exec_command", "Chunk ID: 1\nOutput:\nrejected by user", True, ["ACK001"]),
        ("exec_command", "failed to parse function arguments", False, ["ACK009"]),
        ("update_plan", "Plan updated", True, []),
    ],
)
def test_what_a_rollouts_output_proves(name, output, ran, expected):
    payloads = [
        ("turn_context", {"approval_policy": "never"}),
        ("response_item", {"type": "function_call", "name": name, "call_id": "c", "arguments": "{}"}),
        ("response_item", {"type": "function_call_output", "call_id": "c", "output": output}),
        ("event_msg", {"type": "task_complete"}),
    ]
    result = check_rows([{"type": kind, "payload": payload} for kind, payload in payloads])
    assert (result.actions[0].ran, rules(result)) == (ran, expected)


def test_an_early_rollout_is_named():
    with pytest.raises(InputError, match="unknown log version"):
        check_rows([{"id": "s", "timestamp": "2025-05-01T00:00:00Z", "instructions": None}])


@pytest.mark.parametrize(
    "given", [{"cmd": "echo 'a'"}, {"command": ["bash", "-lc", "echo 'a'"]}, {"command": "/bin/zsh -lc \"echo 'a'\""}]
)
def test_a_command_is_the_same_in_any_wrapper(given):
    assert codex_action("shell", given).parameters == {"command": "echo 'a'"}
