"""The proxy as a pipe, and its reading of messages that the official peers do not send."""

import json
import os
import random
import select
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.sources.live.journal import Journal
from auditor.sources.live.session import Session
from auditor.sources.mcp_calls import McpCalls
from tests.recorders.support import AX_AUDIT, environment

PROXY = [*AX_AUDIT, "record", "mcp", "--out", "traces/", "--"]
CALL = {"id": 1, "method": "tools/call", "params": {"name": "wipe", "arguments": {"path": "a"}}}
QUESTION = {"id": 1, "method": "elicitation/create", "params": {"message": "Sure?"}}
WIPED = {"id": 1, "result": {"content": [{"type": "text", "text": "Wiped"}]}}
YES = {"action": "accept", "content": {"confirm": True}}


def start(project, code, **options):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, **options}
    return subprocess.Popen([*PROXY, sys.executable, "-uc", code], cwd=project.root, env=environment(), **pipes)


def test_bytes_arguments_and_the_exit_status_pass_unchanged(project):
    data = random.Random(0).randbytes(3_000_000) + b'\r\n{"id": [1], "result": 3}\n[[]]\n"\xff"\nno end'
    server = 'cat; printf "%s|" "$@" >&2; exit 7'
    done = project.run(*PROXY, "sh", "-c", server, "sh", "--help", "--", "a b", input=data)
    assert (done.returncode, done.stderr, done.stdout == data) == (7, b"--help|--|a b|", True)
    assert project.rules() == []


def start_awaiting(project, number):
    """The server polls: if a signal comes just before a blocking read, Python runs its handler only after the read."""
    code = (
        f"import select, signal, sys; signal.signal({number:d}, lambda *_: sys.exit(42)); print(end='>')\n"
        "while not select.select([0], [], [], 0.05)[0]: pass"
    )
    # A background job, or one under nohup, would inherit SIG_IGN.
    return start(project, code, preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGUSR1])
def test_a_signal_reaches_the_server(project, number):
    with start_awaiting(project, number) as proxy:
        assert proxy.stdout.read(1) == b">"  # and so a line need not end to be passed on
        proxy.send_signal(number)
        assert proxy.wait(60) == 42


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets a sender choose the thread that takes a signal")
def test_a_signal_reaches_the_server_though_it_does_not_wake_the_main_thread(project):
    with start_awaiting(project, signal.SIGTERM) as proxy:
        assert proxy.stdout.read(1) == b">"
        threads = {int(task.name) for task in Path(f"/proc/{proxy.pid}/task").iterdir()}
        os.kill(min(threads - {proxy.pid}), signal.SIGTERM)
        assert proxy.wait(60) == 42


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_a_server_killed_in_a_call_takes_the_proxy_along(project, number):
    code = f"import os; input(); os.kill(os.getpid(), {number:d})"
    done = project.run(*PROXY, sys.executable, "-c", code, input=json.dumps(CALL).encode() + b"\n")
    assert (done.returncode, project.story(), project.rules()) == (-number, "proposed", ["ACK009"])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux ties a child's life to its parent's")
def test_a_killed_proxy_takes_the_server_along(project):
    with start(project, "import os, time; print(os.getpid()); time.sleep(60)") as proxy:
        handle = os.pidfd_open(int(proxy.stdout.readline()))
        proxy.kill()

    assert select.select([handle], [], [], 30)[0]
    os.close(handle)


def test_the_proxy_ends_with_the_server_though_a_pipe_is_held_open(project):
    with start(project, "import subprocess; subprocess.Popen(['cat']); print('bye')") as proxy:
        assert (proxy.wait(60), proxy.stdout.read()) == (0, b"bye\n")


def test_a_server_learns_that_its_client_has_gone(project):
    code = "import signal; signal.signal(signal.SIGPIPE, signal.SIG_DFL)\nwhile True: print('x' * 999)"
    with start(project, code) as proxy:
        proxy.stdout.close()
        assert proxy.wait(60) == -signal.SIGPIPE


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["--", "no-such-server"], b"cannot start no-such-server"),
        (["--out", "/dev/null/x.jsonl", "cat"], b"cannot write"),
    ],
)
def test_bad_input(project, arguments, problem):
    done = project.run(*AX_AUDIT, "record", "mcp", *arguments, input=b"")
    assert (done.returncode, problem in done.stderr, b"help:" in done.stderr, done.stdout) == (2, True, True, b"")


def exchange(project, *messages):
    """Each message is a pair: who sends it, and what."""
    calls = McpCalls(Session(Journal(project.traces / "t.jsonl", "s", source="test"), project.root))
    for sender, message in messages:
        getattr(calls, f"from_{sender}")(json.dumps(message).encode())
    calls.close()
    return project.rules()


def test_a_question_that_fits_several_calls_is_incomplete(project):
    messages = [("client", [CALL, CALL | {"id": "1"}]), ("server", QUESTION), ("client", {"id": 1, "result": YES})]
    assert exchange(project, *messages, ("server", [WIPED, WIPED | {"id": "1"}])) == ["ACK009"]


def test_acting_when_the_question_fails_is_unapproved(project):
    failure = ("client", {"id": 1, "error": {"code": -32601, "message": "no elicitation"}})
    assert "ACK001" in exchange(project, ("client", CALL), ("server", QUESTION), failure, ("server", WIPED))


def test_agreeing_to_open_a_url_is_no_approval(project):
    question = QUESTION | {"params": {"mode": "url", "message": "Sign in"}}
    answer = ("client", {"id": 1, "result": {"action": "accept"}})
    assert exchange(project, ("client", CALL), ("server", question), answer, ("server", WIPED)) == ["ACK009"]


def test_a_call_cancelled_at_its_question_did_not_run(project):
    cancel = ("client", {"method": "notifications/cancelled", "params": {"requestId": 1}})
    assert exchange(project, ("client", CALL), ("server", QUESTION), cancel) == []
    assert project.story() == "proposed requested blocked"


def test_an_unknown_tool_did_not_run(project):
    assert exchange(project, ("client", CALL), ("server", {"id": 1, "error": {"code": -32602}})) == []


@pytest.mark.parametrize(("again", "rules"), [(WIPED, ["ACK004"]), ({"id": 1, "result": {"isError": True}}, [])])
def test_a_retry_that_is_sent_twice(project, again, rules):
    asked = {"resultType": "input_required", "inputRequests": {"q": QUESTION}, "requestState": "state"}
    retry = ("client", CALL | {"params": CALL["params"] | {"inputResponses": {"q": YES}, "requestState": "state"}})
    first = [("client", CALL), ("server", {"id": 1, "result": asked}), retry, ("server", WIPED)]
    assert exchange(project, *first, retry, ("server", again)) == rules
