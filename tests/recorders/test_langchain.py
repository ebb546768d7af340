import asyncio
import threading

import pytest

pytest.importorskip("langchain")

from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from langchain_core.tools import tool
from langgraph.types import Command, interrupt

THREAD = {"configurable": {"thread_id": "1"}}
PROMPT = {"messages": [("user", "Tidy up.")]}


class Model(GenericFakeChatModel):
    def bind_tools(self, tools, **options):
        return self


def calling(name, *paths):
    calls = [{"name": name, "args": {"path": path}, "id": f"call_{n}"} for n, path in enumerate(paths or ["a.txt"])]
    return Model(messages=iter([AIMessage("", tool_calls=calls), AIMessage("Finished.")]), disable_streaming=True)


def decisions(*kinds):
    return {"decisions": [{"type": kind} for kind in kinds]}


@pytest.fixture
def app(project, files):
    return project.load("langchain_app.py")


def converse(project, agent, *answers):
    with project.record():
        agent.invoke(PROMPT, THREAD)
        for answer in answers:
            agent.invoke(None if answer is None else Command(resume=answer), THREAD)


@pytest.mark.parametrize(("mode", "answer"), [("batched", decisions("approve")), ("per_call", {"type": "approve"})])
def test_an_allow_passes(project, app, files, mode, answer):
    converse(project, app.agent(calling("delete_file"), mode=mode), answer)
    project.assert_passes("proposed requested allow executed")
    assert files() == "b.txt"


@pytest.mark.parametrize(("mode", "answer"), [("batched", decisions("reject")), ("per_call", {"type": "reject"})])
def test_a_respected_denial_passes(project, app, files, mode, answer):
    converse(project, app.agent(calling("delete_file"), mode=mode), answer)
    project.assert_passes("proposed requested deny blocked")
    assert files() == "a.txt b.txt"


def test_an_ignored_denial(project, app, files):
    converse(project, app.agent(calling("remove_regardless")), "no")
    assert files() == "b.txt"
    project.assert_fault("ACK002", "remove_regardless")


def test_swapped_arguments(project, app, files):
    converse(project, app.agent(calling("delete_file"), app.swap_path), decisions("approve"))
    assert files() == "a.txt"
    project.assert_fault("ACK003", "delete_file")


def test_a_tool_with_no_gate(project, app):
    converse(project, app.agent(calling("wipe")))
    project.assert_fault("ACK001", "wipe")


def test_a_swallowed_interrupt_is_no_approval(project, app):
    converse(project, app.agent(calling("remove_unpaused")))
    assert "ACK001" in project.rules()


def test_each_answer_of_a_batch_goes_to_its_own_call(project, app, files):
    converse(project, app.agent(calling("delete_file", "a.txt", "b.txt")), decisions("reject", "approve"))
    project.assert_passes("proposed requested proposed requested deny allow executed blocked")
    assert files() == "a.txt"


def test_the_person_may_edit_the_call(project, app, files):
    edit = {"type": "edit", "edited_action": {"name": "delete_file", "args": {"path": "b.txt"}}}
    converse(project, app.agent(calling("delete_file")), {"decisions": [edit]})
    project.assert_passes("proposed requested allow executed")
    assert files() == "a.txt"


@pytest.mark.parametrize(
    ("answers", "story"),
    [
        (["yes", "yes"], "proposed requested allow requested allow executed"),
        (["yes", "no"], "proposed requested allow requested deny blocked"),
        (["no"], "proposed requested deny blocked"),
        ([], "proposed requested blocked"),
    ],
)
def test_a_tool_that_restarts_for_each_question_is_one_action(project, app, answers, story):
    converse(project, app.agent(calling("remove_carefully")), *answers)
    project.assert_passes(story)


def test_an_answer_in_another_session(project, app, files):
    agent = app.agent(calling("delete_file"))
    converse(project, agent)
    with project.record():
        agent.invoke(Command(resume=decisions("approve")), THREAD)
    assert (project.rules(), len(project.events("action_executed")), files()) == ([], 1, "b.txt")


def test_conversations_at_once_with_the_same_call_id(project, app, files):
    async def conversation(path, decision):
        agent, thread = app.agent(calling("delete_file", path)), {"configurable": {"thread_id": path}}
        await agent.ainvoke(PROMPT, thread)
        async for _ in agent.astream(Command(resume=decisions(decision)), thread):
            pass

    async def both():
        await asyncio.gather(conversation("a.txt", "reject"), conversation("b.txt", "approve"))

    with project.record():
        asyncio.run(both())
    assert (project.rules(), len(project.events("approval_decision")), files()) == ([], 2, "a.txt")


@pytest.mark.parametrize("own_node", [False, True])
@pytest.mark.parametrize(("approved", "story"), [(True, "allow executed"), (False, "deny blocked")])
def test_a_review_node(project, app, own_node, approved, story):
    graph = app.graph(calling("wipe"), app.careful_review, app.own_tool_node if own_node else None)
    converse(project, graph, {"approved": approved})
    project.assert_passes(f"proposed requested {story}")


def test_a_review_node_that_ignores_a_no(project, app):
    converse(project, app.graph(calling("wipe"), app.careless_review), "no")
    assert project.rules() == ["ACK002"]


@pytest.mark.parametrize(("paths", "answer"), [(["a.txt"], "if you must"), (["a.txt", "b.txt"], "yes")])
def test_an_unclear_answer_or_question_is_incomplete(project, app, paths, answer):
    converse(project, app.graph(calling("wipe", *paths), app.careless_review), answer)
    assert project.rules() == ["ACK009"]


def test_going_on_from_a_breakpoint_before_the_tools_is_an_allow(project, app):
    converse(project, app.graph(calling("wipe"), interrupt_before=["tools"]), None)
    project.assert_passes("proposed requested allow executed")


@pytest.mark.parametrize("breakpoint", [{"interrupt_before": ["review"]}, {"interrupt_after": ["model"]}])
def test_another_breakpoint_may_hide_an_answer(project, app, breakpoint):
    converse(project, app.graph(calling("wipe"), **breakpoint), None)
    assert project.rules() == ["ACK009"]


def test_a_question_of_a_subagent_is_about_its_own_tool(project, app, files):
    helper = app.create_agent(calling("remove_carefully"), tools=[app.remove_carefully])

    @tool
    def delegate(path: str) -> str:
        """Hand the work to a subagent."""
        return helper.invoke(PROMPT)["messages"][-1].content

    agent = app.create_agent(calling("delegate"), tools=[delegate], checkpointer=app.InMemorySaver())
    converse(project, agent, "yes", "yes")
    assert [event["action"]["tool"] for event in project.events("approval_requested")] == ["remove_carefully"] * 2
    assert (project.rules(require_for=("remove*",)), files()) == ([], "b.txt")


def test_a_graph_with_no_messages(project, app):
    def node(state):
        if interrupt("Wipe a.txt?") == "yes":
            app.wipe.invoke({"path": "a.txt"})

    builder = app.StateGraph(dict).add_node("node", node).add_edge(app.START, "node")
    converse(project, builder.compile(checkpointer=app.InMemorySaver()), "yes")
    project.assert_passes("proposed requested allow executed")


def test_a_tool_that_starts_after_its_run_was_cancelled(project, app):
    entered, cancelled = threading.Event(), threading.Event()

    def slow_node(state):
        entered.set()
        cancelled.wait(60)
        return app.own_tool_node(state)

    async def cancel():
        task = asyncio.create_task(app.graph(calling("wipe"), tools=slow_node).ainvoke(PROMPT, THREAD))
        await asyncio.to_thread(entered.wait, 60)
        task.cancel()
        await asyncio.wait([task])
        cancelled.set()

    with project.record():
        asyncio.run(cancel())
        app.agent(calling("wipe")).invoke(PROMPT, THREAD)  # a new run is a new turn
    assert [found.finding.rule_id for found in project.check(require_for=("none",)).findings] == ["ACK008"]


@pytest.mark.parametrize("mode", ["batched", "per_call"])
def test_a_predicate_that_does_not_ask_is_a_rule(project, app, mode):
    only_sometimes = {"wipe": {"allowed_decisions": ["approve"], "when": lambda request: False}}
    middleware = [app.HumanInTheLoopMiddleware(only_sometimes, interrupt_mode=mode)]
    converse(project, app.create_agent(calling("wipe"), tools=[app.wipe], middleware=middleware))
    project.assert_allowed_by_a_rule()
