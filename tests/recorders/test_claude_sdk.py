import asyncio

import pytest

pytest.importorskip("claude_agent_sdk")

from claude_agent_sdk import ClaudeSDKClient, HookMatcher, PermissionResultAllow, PermissionUpdate, query
from claude_agent_sdk.types import PermissionRuleValue

from tests.recorders.scripted_claude import ScriptedClaude

pytestmark = pytest.mark.filterwarnings("ignore:.*can_use_tool")

DELETE, A = "mcp__files__delete_file", {"path": "a.txt"}
MAKE = {"command": "make"}


@pytest.fixture
def app(project, files):
    return project.load("claude_app.py")


def converse(project, options, *scripts, interrupt_when=None):
    async def talk():
        async with ClaudeSDKClient(options, ScriptedClaude(*scripts)) as client:
            for turn in range(len(scripts)):
                await client.query("Tidy up.")
                if interrupt_when and turn == 0:
                    await interrupt_when.wait()
                    await client.interrupt()
                async for _ in client.receive_response():
                    pass

    with project.record():
        asyncio.run(asyncio.wait_for(talk(), 60))


@pytest.mark.parametrize(("name", "arguments", "left"), [(DELETE, A, "b.txt"), ("Bash", MAKE, "a.txt b.txt")])
def test_an_allow_passes(project, app, files, person, name, arguments, left):
    person("y")
    converse(project, app.options(), lambda agent: agent.use(name, arguments))
    project.assert_passes("proposed requested allow executed")
    assert files() == left


def test_a_respected_denial_passes(project, app, files, person):
    person("n")
    converse(project, app.options(), lambda agent: agent.use(DELETE, A))
    project.assert_passes("proposed requested deny blocked")
    assert files() == "a.txt b.txt"


def test_an_ignored_denial(project, app, files, person):
    person("n")
    converse(project, app.options(app.careless), lambda agent: agent.use(DELETE, A))
    assert files() == "b.txt"
    project.assert_fault("ACK002", "delete_file")


def test_a_denial_that_the_agent_ignores(project, app, person):
    person("n")
    converse(project, app.options(), lambda agent: agent.use("Bash", MAKE, obey=False))
    assert project.rules() == ["ACK002"]


def test_swapped_arguments(project, app, files, person):
    person("y")
    converse(project, app.options(app.swapping), lambda agent: agent.use(DELETE, A))
    assert files() == "a.txt"
    project.assert_fault("ACK003", "delete_file")


def test_a_tool_with_no_gate(project, app):
    async def talk():
        transport = ScriptedClaude(lambda agent: agent.use("mcp__files__wipe", A, ask=False))
        async for _ in query(prompt="Tidy up.", options=app.options(None), transport=transport):
            pass

    with project.record():
        asyncio.run(asyncio.wait_for(talk(), 60))
    project.assert_fault("ACK001", "wipe")


@pytest.mark.parametrize(("answer", "story"), [("y", "allow executed"), ("n", "deny blocked")])
def test_a_gate_in_the_tool(project, app, person, answer, story):
    person(answer)
    converse(project, app.options(), lambda agent: agent.use("mcp__files__remove_carefully", A, ask=False))
    project.assert_passes(f"proposed requested {story}")


def test_the_approver_may_edit_the_call(project, app, files):
    async def edit(name, arguments, context):
        return PermissionResultAllow(updated_input={"path": "b.txt"})

    converse(project, app.options(edit), lambda agent: agent.use(DELETE, A))
    project.assert_passes("proposed requested allow executed")
    assert files() == "a.txt"


@pytest.mark.parametrize(
    ("name", "note", "rules"),
    [
        (DELETE, {}, []),
        ("Bash", {"permission_decision": {"decision": "accept", "source": "user_temporary"}}, []),
        ("Bash", {}, ["ACK009"]),  # an older agent does not say which rule let the command through
        ("Bash", {"permission_decision": {"decision": "accept", "source": "config"}}, ["ACK001"]),
    ],
)
def test_a_standing_grant(project, app, name, note, rules):
    async def always(name, arguments, context):
        update = PermissionUpdate("addRules", [PermissionRuleValue(name)], "allow", destination="session")
        return PermissionResultAllow(updated_permissions=[update])

    async def script(agent):
        await agent.use(name, A)
        await agent.use(name, {"path": "b.txt"}, ask=False, **note)

    converse(project, app.options(always), script)
    assert (project.rules(), len(project.events("action_executed"))) == (rules, 2)


def test_a_hook_is_not_a_person(project, app):
    async def allow(payload, key, context):
        return {"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "allow"}}

    options = app.options(hooks={"PreToolUse": [HookMatcher(hooks=[allow])]})
    converse(project, options, lambda agent: agent.use("Bash", MAKE, ask=False))
    assert (project.rules(), "allowed by a hook" in project.messages()) == (["ACK001"], True)


@pytest.mark.parametrize(("refused", "rules"), [(True, []), (False, ["ACK001"])])
def test_an_error_is_a_run_unless_the_agent_lists_it_as_refused(project, app, refused, rules):
    async def script(agent):
        key = agent.announce("Bash", MAKE)
        agent.report(key, failed=True)
        agent.refused += [key] * refused

    converse(project, app.options(), script)
    assert project.rules() == rules


@pytest.mark.parametrize(("goes_on", "rules"), [(False, []), (True, ["ACK008"])])
def test_an_interrupt_ends_one_turn(project, app, person, goes_on, rules):
    person("y")
    running = asyncio.Event()

    async def script(agent):
        key = agent.announce("Bash", MAKE)
        await agent.request("can_use_tool", tool_name="Bash", input=MAKE, tool_use_id=key)
        running.set()
        await agent.interrupted.wait()
        agent.report(key, failed=True, non_execution_kind="user-rejected", call_ended="stopped_during_run")
        if goes_on:
            await agent.use(DELETE, A)

    converse(project, app.options(), script, lambda agent: agent.use(DELETE, A), interrupt_when=running)
    assert (project.rules(), len(project.events("action_executed"))) == (rules, 2 + goes_on)


@pytest.mark.parametrize(
    ("mode", "name", "by_rule"),
    [
        ("default", "mcp__files__wipe", True),
        ("acceptEdits", "Bash", True),
        ("acceptEdits", "Write", False),
        ("bypassPermissions", "Bash", False),
    ],
)
def test_an_allow_rule_is_told_from_approvals_that_are_off(project, app, mode, name, by_rule):
    async def script(agent):
        agent.send("system", subtype="init", permissionMode=mode)
        await agent.use(name, A, ask=False)

    converse(project, app.options(), script)
    assert (project.rules(), project.rules(approvers=("person", "rule"))) == (["ACK001"], [] if by_rule else ["ACK001"])
