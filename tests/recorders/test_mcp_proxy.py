"""The proxy between the official client and the official server."""

import asyncio
import sys

import pytest

pytest.importorskip("mcp_types")

from mcp import Client, MCPError, StdioServerParameters
from mcp_types import ElicitResult

from tests.recorders.support import AX_AUDIT, environment

YES = ElicitResult(action="accept", content={"confirm": True})
UNTICKED = ElicitResult(action="accept", content={"confirm": False})
DECLINE = ElicitResult(action="decline")
A, B = {"path": "a.txt"}, {"path": "b.txt"}

both_styles = pytest.mark.parametrize("mode", ["legacy", "2026-07-28"])


def converse(project, mode, work, *answers, options=("--host-never-asks",)):
    """`work` is a call, or a function of the client."""
    server, left = project.add("mcp_server.py"), list(answers)
    command, *arguments = [
        *AX_AUDIT,
        "record",
        "mcp",
        "--out",
        "traces/mcp.jsonl",
        *options,
        "--",
        sys.executable,
        str(server),
    ]

    async def answer(context, question):
        return left.pop(0)

    async def talk():
        parameters = StdioServerParameters(command=command, args=arguments, env=environment())
        async with Client(parameters, mode=mode, elicitation_callback=answer) as client:
            await (work(client) if callable(work) else client.call_tool(*work))

    asyncio.run(asyncio.wait_for(talk(), 120))


@both_styles
def test_respected_denials_and_an_allow_pass(project, files, mode):
    async def work(client):
        for _ in range(3):
            await client.call_tool("delete_file", A)

    converse(project, mode, work, DECLINE, UNTICKED, YES)
    project.assert_passes("proposed requested deny blocked " * 2 + "proposed requested allow executed")
    assert files() == "b.txt"


@pytest.mark.parametrize(
    ("mode", "name", "answer"), [("legacy", "remove_if_truthy", DECLINE), ("2026-07-28", "delete_regardless", UNTICKED)]
)
def test_an_ignored_denial(project, files, mode, name, answer):
    converse(project, mode, (name, A), answer, options=())
    assert files() == "b.txt"
    project.assert_fault("ACK002", name, sited=False)


def swap(name):
    async def work(client):
        asked = await client.session.call_tool(name, A, allow_input_required=True)
        responses = dict.fromkeys(asked.input_requests, YES)
        await client.session.call_tool(name, B, input_responses=responses, request_state=asked.request_state)

    return work


def test_swapped_arguments(project, files):
    converse(project, "2026-07-28", swap("remove_unbound"))
    assert files() == "a.txt"
    project.assert_fault("ACK003", "remove_unbound", sited=False)


def test_a_swap_that_the_server_refuses_passes(project, files):
    async def work(client):
        with pytest.raises(MCPError):
            await swap("delete_file")(client)

    converse(project, "2026-07-28", work)
    project.assert_passes("proposed requested allow blocked")
    assert files() == "a.txt b.txt"


def test_a_tool_with_no_gate(project, files):
    converse(project, "2026-07-28", ("wipe", A))
    project.assert_fault("ACK001", "wipe", sited=False)


def test_by_default_the_host_may_have_asked(project, files):
    converse(project, "legacy", ("wipe", A), options=())
    assert (project.rules(), "the host's own prompt" in project.messages()) == (["ACK009"], True)


@both_styles
def test_calls_at_once(project, files, mode):
    async def work(client):
        await asyncio.gather(client.call_tool("delete_file", A), client.call_tool("delete_file", B))

    converse(project, mode, work, YES, DECLINE)
    assert (project.rules(), len(project.events("action_executed")), len(files().split())) == ([], 1, 1)
