import asyncio

import pytest

pytest.importorskip("pydantic_ai")

from pydantic_ai import Agent, DeferredToolRequests, FunctionToolset, ToolApproved, ToolDenied
from pydantic_ai.capabilities import HandleDeferredToolCalls
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel
from pydantic_ai.models.test import TestModel as CallEverything


def calling(name):
    def reply(messages, info):
        call = ToolCallPart(name, '{"path": "a.txt"}', "call_1")
        return ModelResponse([call if len(messages) == 1 else TextPart("Finished.")])

    return FunctionModel(reply)


@pytest.fixture
def app(project, files):
    return project.load("pydantic_app.py")


def converse(project, agent, model, *answers, **options):
    """Each answer resumes the same pause."""

    async def talk():
        paused = await agent.run("Tidy up.", model=model, **options)
        for answer in answers:
            results = paused.output.build_results(approvals={it.tool_call_id: answer for it in paused.output.approvals})
            await agent.run(
                message_history=paused.all_messages(), deferred_tool_results=results, model=model, **options
            )

    with project.record():
        asyncio.run(talk())


@pytest.mark.parametrize("name", ["delete_file", "remove_carefully"])
def test_an_allow_passes(project, app, files, name):
    converse(project, app.agent, calling(name), True)
    project.assert_passes("proposed requested allow executed")
    assert files() == "b.txt"


@pytest.mark.parametrize(("name", "answer"), [("delete_file", False), ("remove_carefully", ToolDenied("No."))])
def test_a_respected_denial_passes(project, app, files, name, answer):
    converse(project, app.agent, calling(name), answer)
    project.assert_passes("proposed requested deny blocked")
    assert files() == "a.txt b.txt"


def test_an_ignored_denial(project, app, files, person):
    person("no")
    converse(project, app.agent, calling("delete_file"), capabilities=[HandleDeferredToolCalls(app.answer_carelessly)])
    assert files() == "b.txt"
    project.assert_fault("ACK002", "delete_file")


def test_swapped_arguments(project, app, files):
    converse(project, app.agent, calling("delete_file"), True, capabilities=[app.SwapPath()])
    assert files() == "a.txt"
    project.assert_fault("ACK003", "delete_file")


def test_a_tool_with_no_gate(project, app):
    converse(project, app.agent, calling("wipe"))
    project.assert_fault("ACK001", "wipe")


def test_the_person_may_edit_the_call(project, app, files):
    converse(project, app.agent, calling("delete_file"), ToolApproved(override_args={"path": "b.txt"}))
    project.assert_passes("proposed requested allow executed")
    assert files() == "a.txt"


@pytest.mark.parametrize(("answers", "rules"), [([True, True], ["ACK004"]), ([True, False], []), ([False, True], [])])
def test_one_pause_resumed_twice(project, app, answers, rules):
    converse(project, app.agent, calling("delete_file"), *answers)
    assert (project.rules(), len(project.events("action_executed"))) == (rules, sum(answers))


def test_a_handler_answers_within_the_run(project, app):
    handler = HandleDeferredToolCalls(lambda context, requests: requests.build_results(approvals={"call_1": True}))
    converse(project, app.agent, calling("delete_file"), capabilities=[handler])
    project.assert_passes("proposed requested allow executed")


def test_a_renamed_toolset_that_requires_approval(project, app):
    toolset = FunctionToolset([app.wipe]).prefixed("disk").approval_required()
    converse(project, Agent(toolsets=[toolset], output_type=[str, DeferredToolRequests]), CallEverything(), True)
    project.assert_passes("proposed requested allow executed")
    assert project.events("action_executed")[0]["call_site"]["function"] == "wipe"


def test_a_cancelled_run_is_an_interrupt(project):
    async def talk():
        entered = asyncio.Event()

        async def wait(path: str) -> str:
            entered.set()
            await asyncio.Event().wait()

        task = asyncio.create_task(Agent(calling("wait"), tools=[wait]).run("Wait."))
        await entered.wait()
        task.cancel()
        await asyncio.wait([task])

    with project.record():
        asyncio.run(talk())
    assert (len(project.events("interrupt")), project.rules(require_for=("none",))) == (1, [])


def test_a_predicate_that_does_not_ask_is_a_rule(project, app):
    toolset = FunctionToolset([app.wipe]).approval_required(lambda context, tool, arguments: False)
    converse(project, Agent(toolsets=[toolset]), calling("wipe"))
    project.assert_allowed_by_a_rule()
