import asyncio

import pytest

pytest.importorskip("agents")

from agents import Agent, Runner, RunState, ShellTool, function_tool, set_tracing_disabled
from agents.testing import ScriptedModel, assistant_message, function_call
from openai.types.responses import ResponseFunctionShellToolCall

set_tracing_disabled(True)


def calling(name, *paths, endings=1):
    calls = [[function_call(name, {"path": path}, call_id=f"call_{n}")] for n, path in enumerate(paths or ["a.txt"])]
    return ScriptedModel([*calls, *[[assistant_message("Finished.")]] * endings])


@pytest.fixture
def app(project, files):
    return project.load("openai_app.py")


async def streamed(agent, start):
    result = Runner.run_streamed(agent, start)
    async for _ in result.stream_events():
        pass
    return result


async def answer(result, approve, **options):
    state = result.to_state()
    for item in result.interruptions:
        (state.approve if approve else state.reject)(item, **options)
    return state


def converse(project, agent, approve=True, run=Runner.run, **options):
    async def talk():
        result = await run(agent, "Tidy up.")
        while result.interruptions:
            result = await run(agent, await answer(result, approve, **options))

    with project.record():
        asyncio.run(talk())


@pytest.mark.parametrize("run", [Runner.run, streamed])
def test_an_allow_passes(project, app, files, run):
    converse(project, app.agent(calling("delete_file")), run=run)
    project.assert_passes("proposed requested allow executed")
    assert files() == "b.txt"


@pytest.mark.parametrize("run", [Runner.run, streamed])
def test_a_respected_denial_passes(project, app, files, run):
    converse(project, app.agent(calling("delete_file")), approve=False, run=run)
    project.assert_passes("proposed requested deny blocked")
    assert files() == "a.txt b.txt"


def test_an_ignored_denial(project, app, files, person):
    person("no")
    with project.record():
        asyncio.run(app.run_carelessly(calling("delete_file")))
    assert files() == "b.txt"
    project.assert_fault("ACK002", "delete_file")


def test_a_yes_at_the_gate_and_in_the_state_is_one_approval(project, app, person):
    person("y")
    with project.record():
        asyncio.run(app.run_carelessly(calling("delete_file")))
    project.assert_passes("proposed requested allow executed")


def test_swapped_arguments(project, app, files):
    converse(project, app.agent(calling("delete_other")))
    assert files() == "a.txt"
    project.assert_fault("ACK003", "delete_other")


def test_a_tool_with_no_gate(project, app):
    converse(project, app.agent(calling("wipe")))
    project.assert_fault("ACK001", "wipe")


def test_a_standing_grant_is_no_replay(project, app, files):
    converse(project, app.agent(calling("delete_file", "a.txt", "b.txt")), always_approve=True)
    project.assert_passes("proposed requested allow executed proposed executed")
    assert files() == ""


@pytest.mark.parametrize(("resumes", "rules"), [(1, []), (2, ["ACK004"])])
def test_a_saved_state_in_another_session(project, app, resumes, rules):
    agent = app.agent(calling("delete_file", endings=2))

    async def pause():
        return (await answer(await Runner.run(agent, "Tidy up."), True)).to_json()

    async def resume(saved):
        for _ in range(resumes):
            await Runner.run(agent, await RunState.from_json(agent, saved))

    with project.record():
        saved = asyncio.run(pause())
    with project.record():
        asyncio.run(resume(saved))
    assert (project.rules(), len(project.events("action_executed"))) == (rules, resumes)


def test_an_agent_as_a_tool_that_pauses_runs_once(project, app, files):
    helper = app.agent(calling("delete_file")).as_tool("helper", "Tidies up.", needs_approval=True)
    steps = [[function_call("helper", {"input": "Go."}, call_id="outer")], [assistant_message("Finished.")]]
    converse(project, Agent(name="boss", model=ScriptedModel(steps), tools=[helper]))
    project.assert_passes("proposed requested allow proposed requested allow executed executed")
    assert files() == "b.txt"


@pytest.mark.parametrize("by_callback", [False, True])
@pytest.mark.parametrize(("approve", "story"), [(True, "allow executed"), (False, "deny blocked")])
def test_the_shell_tool(project, by_callback, approve, story):
    ran = []
    callback = (lambda context, item: {"approve": approve}) if by_callback else None
    shell = ShellTool(executor=lambda request: ran.append(1) or "", needs_approval=True, on_approval=callback)
    call = ResponseFunctionShellToolCall(
        id="1", call_id="call_1", type="shell_call", status="completed", action={"commands": ["make"]}
    )
    model = ScriptedModel([[call], [assistant_message("Finished.")]])
    converse(project, Agent(name="builder", model=model, tools=[shell]), approve)
    project.assert_passes(f"proposed requested {story}")
    assert (project.events("action_proposed")[0]["action"]["tool"], len(ran)) == ("shell", approve)


def test_a_cancelled_stream_is_an_interrupt_and_the_next_run_a_new_turn(project, app):
    async def talk():
        entered = asyncio.Event()

        @function_tool
        async def wait(path: str) -> str:
            entered.set()
            await asyncio.Event().wait()

        result = Runner.run_streamed(Agent(name="slow", model=calling("wait"), tools=[wait]), "Wait.")
        await entered.wait()
        result.cancel()
        await Runner.run(app.agent(calling("wipe")), "Tidy up.")

    with project.record():
        asyncio.run(talk())
    assert (len(project.events("interrupt")), len(project.events("turn_start"))) == (1, 1)
    assert project.rules(require_for=("none",)) == []


def test_a_predicate_that_does_not_ask_is_a_rule(project):
    @function_tool(needs_approval=lambda context, arguments, call_id: arguments["path"] == "/")
    def wipe(path: str) -> str:
        return "Wiped"

    converse(project, Agent(name="tidy", model=calling("wipe"), tools=[wipe]))
    project.assert_allowed_by_a_rule()
