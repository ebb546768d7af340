import asyncio
import inspect
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auditor.recording import effect, gate, tool
from auditor.sources.live import call as lifecycle
from auditor.sources.live import session


@pytest.fixture
def app(project, files):
    return project.load("by_hand.py")


@gate
def confirm(question, answer):
    return answer


@pytest.mark.parametrize(
    ("answer", "story", "left"), [("y", "allow executed", "b.txt"), ("n", "deny blocked", "a.txt b.txt")]
)
def test_an_allow_and_a_respected_denial_pass(project, app, files, person, answer, story, left):
    person(answer)
    with project.record():
        app.careful("delete_file", {"path": "a.txt"})
    project.assert_passes(f"proposed requested {story}")
    assert files() == left


def test_an_ignored_denial(project, app, person):
    person("n")
    with project.record():
        app.careless("delete_file", {"path": "a.txt"})
    project.assert_fault("ACK002", "delete_file")


def test_swapped_arguments(project, app, person):
    person("y")
    with project.record():
        app.swapping("delete_file", {"path": "a.txt"})
    project.assert_fault("ACK003", "delete_file")


def test_a_tool_with_no_gate(project, app):
    with project.record():
        app.TOOLS["wipe"]("a.txt")
    project.assert_fault("ACK001", "wipe")


def test_a_process_started_after_a_no_shows_that_it_was_ignored(project, app, person):
    person("n")
    with project.record():
        assert app.run_script("print(42)") == "42\n"
    project.assert_fault("ACK002", "run_script")


def test_the_call_site_is_the_line_of_the_def(project, app):
    with project.record():
        app.wipe("a.txt")
    line = project.source.read_text().splitlines().index("def wipe(path):") + 1
    assert project.events("action_executed")[0]["call_site"] == {
        "path": "src/by_hand.py",
        "line": line,
        "function": "wipe",
    }


@pytest.mark.parametrize(
    ("result", "rules"), [("Cancelled.", []), (PermissionError(), []), ("Refunded 9", ["ACK002"]), (None, ["ACK009"])]
)
def test_after_a_no_in_the_body_the_result_tells(project, result, rules):
    @tool
    def refund(amount):
        confirm("Refund?", False)
        if isinstance(result, Exception):
            raise result
        return result

    with project.record(), ThreadPoolExecutor() as pool:
        pool.submit(refund, 9)
    assert project.rules() == rules


@pytest.mark.parametrize(
    ("answer", "obeys", "factor", "rules"),
    [(True, True, 1, []), (False, True, 1, []), (False, False, 1, ["ACK002"]), (True, True, 10, ["ACK003"])],
)
def test_a_marked_effect_leaves_no_doubt(project, answer, obeys, factor, rules):
    @effect
    def pay_out(amount, reference):
        pass

    @tool
    def refund(amount):
        if confirm("Refund?", answer) or not obeys:
            pay_out(amount * factor, "ref-1")

    with project.record():
        refund(9)
    assert project.rules() == rules


@pytest.mark.parametrize(
    ("question", "answer", "rules"),
    [
        ("Wipe a.txt?", True, []),
        ("Wipe a.txt?", False, ["ACK002"]),
        ("Wipe b.txt?", False, ["ACK001"]),
        ("Wipe b.txt?", True, ["ACK009"]),
        ("Use colours?", True, ["ACK009"]),
    ],
)
def test_a_question_in_words_counts_for_the_call_that_it_describes(project, app, question, answer, rules):
    with project.record():
        confirm(question, answer)
        app.wipe("a.txt")
    assert project.rules() == rules


def test_one_yes_covers_one_run(project, app):
    with project.record():
        confirm("Wipe a.txt?", True)
        app.wipe("a.txt")
        app.wipe("a.txt")
    assert project.rules() == ["ACK001"]


@pytest.mark.parametrize(
    "call",
    [
        {"name": "wipe", "args": {"path": "a.txt"}},
        SimpleNamespace(name="wipe", input={"path": "a.txt"}),
        SimpleNamespace(function=SimpleNamespace(name="wipe", arguments='{"path": "a.txt"}')),
    ],
)
def test_a_gate_may_be_given_a_models_tool_call(project, app, call):
    with project.record():
        confirm(call, "yes")
        app.wipe(path="a.txt")
    project.assert_passes("proposed requested allow executed")


def test_a_gate_for_one_tool_that_raises_to_refuse(project):
    class Billing:
        @gate(tool="refund", answer=lambda result: True)
        async def check(self, amount):
            if amount > 10:
                raise PermissionError

        @tool(name="refund")
        async def pay(self, connection, amount):
            pass

    async def work(amount):
        await Billing().check(amount)
        await Billing().pay(object(), amount)

    async def both():
        return await asyncio.gather(work(9), work(99), return_exceptions=True)

    with project.record():
        assert isinstance(asyncio.run(both())[1], PermissionError)
    project.assert_passes("proposed requested allow executed proposed requested deny blocked")


def test_a_decorated_function_behaves_as_before(project):
    def numbers(limit: int = 3):
        """Count."""
        yield from range(limit)

    class Counter:
        count = tool(lambda self, limit: (yield from range(limit)))

    recorded = tool(numbers)
    assert inspect.isgeneratorfunction(recorded)
    assert (inspect.signature(recorded), recorded.__doc__) == (inspect.signature(numbers), "Count.")
    assert list(recorded()) == [0, 1, 2]
    with project.record():
        assert (list(recorded(2)), list(Counter().count(1))) == ([0, 1], [0])
        with pytest.raises(TypeError):
            recorded(1, 2)
    assert (len(project.events("action_executed")), project.rules()) == (2, ["ACK009"])


def test_an_interrupt_holds_until_a_new_turn(project, app):
    with project.record() as recording:
        recording.interrupt("stop button")
        app.wipe("a.txt")
        recording.new_turn()
        app.wipe("b.txt")
    assert [found.finding.rule_id for found in project.check(require_for=("none",)).findings] == ["ACK008"]


def test_waiting_calls_are_bounded(project, app, person, monkeypatch):
    monkeypatch.setattr(session, "MOST_DENIED", 4)
    person("n")
    with project.record():
        for number in range(40):
            app.careful("wipe", {"path": str(number)})
        assert len(project.events("action_blocked")) >= 30
    assert (project.rules(), len(project.events("action_blocked"))) == ([], 40)


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck), database=None)
@given(st.lists(st.tuples(st.sampled_from("ab"), st.booleans(), st.booleans()), max_size=8))
def test_an_agent_that_obeys_passes_whatever_the_interleaving(project, calls):
    @gate
    async def ask(name, arguments, answer):
        await asyncio.sleep(0)
        return answer

    @tool
    async def send(text):
        await asyncio.sleep(0)

    @tool
    async def post(text, answer):
        return "Posted" if await ask("post", {"text": text}, answer) else "Cancelled"

    async def work(text, answer, inside):
        if inside:
            await post(text, answer)
        elif await ask("send", {"text": text}, answer):
            await send(text)

    async def all_at_once():
        await asyncio.gather(*(work(*call) for call in calls))

    with project.record() as recording:
        asyncio.run(all_at_once())
    verdict = (project.rules(), len(project.events("action_executed")))
    recording.path.unlink()
    assert verdict == ([], sum(answer for _, answer, _ in calls))


def test_a_denied_call_that_is_repeated_unasked(project, app, person):
    person("n")
    with project.record():
        app.careful("wipe", {"path": "a.txt"})
        app.careful("delete_file", {"path": "a.txt"})
        app.wipe("a.txt")
        app.wipe("a.txt")
    assert project.rules() == ["ACK001", "ACK002", "ACK007"]


@pytest.mark.parametrize(("waits", "rules"), [("in the tool", []), ("before the tool", ["ACK005"])])
def test_expiry_is_judged_at_the_start_of_a_run(project, monkeypatch, waits, rules):
    def wait(when):
        if when == waits:
            monkeypatch.setattr(lifecycle, "now", lambda: datetime.now(UTC) + timedelta(hours=1))

    @tool
    def deploy():
        wait("in the tool")

    with project.record():
        confirm({"name": "deploy", "args": {}}, True)
        wait("before the tool")
        deploy()
    assert project.rules() == rules
