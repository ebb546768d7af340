"""LangGraph: `interrupt()` in a tool, a node or the human-in-the-loop middleware, and static breakpoints."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from importlib import import_module
from itertools import count
from typing import Any

from auditor.sources.frameworks.langchain import conversation, running_in, settings
from auditor.sources.live import effects
from auditor.sources.live.session import Session, meant_by
from auditor.sources.live.values import field, tool_action
from auditor.sources.live.watch import Outcome, Watch, watch_function, watch_method, watch_run
from auditor.sources.live.wording import prompt_text, read_answer
from auditor.traces.events import Action

_DECISIONS = {"approve": True, "edit": True, "reject": False, "respond": False}

Proposal = tuple[Hashable, Action]
"""The id of a model's tool call, and the call."""


def install() -> None:
    watch_function(import_module("langgraph.types").interrupt, _interrupt)
    watch_method(import_module("langgraph.pregel._loop").PregelLoop, "tick", _tick)
    graph = import_module("langgraph.pregel.main").Pregel
    watch_method(graph, "invoke", watch_run())
    watch_method(graph, "ainvoke", watch_run())


def _paused(outcome: Outcome) -> bool:
    return isinstance(outcome.error, import_module("langgraph.errors").GraphInterrupt)


@lru_cache(maxsize=4096)
def _positions(counter: object) -> Iterator[int]:
    """Counts along with the counter that numbers the interrupts of one attempt at a task."""
    return count()


def _interrupt(session: Session, /, value: Any = None, **kwargs: Any) -> Watch:
    """It raises to ask. On resume the task starts again, and it returns each answer given so far."""
    configurable = settings()
    if "__pregel_scratchpad" not in configurable:
        return
    task, scope = configurable.get("checkpoint_ns"), conversation(configurable)
    question = (task, next(_positions(configurable["__pregel_scratchpad"].interrupt_counter)))
    outcome = yield
    if outcome.error is not None and not _paused(outcome):
        return
    inside, entered = effects.current_call.get(), running_in.get()
    if inside is not None and (entered is None or entered[0] is not inside or entered[1] == task):
        if _paused(outcome):
            inside.ask()
        else:
            inside.answer(read_answer(outcome.result), question=question)
            effects.listen()
        return
    proposals = _unanswered_calls(_messages(configurable))
    reviewed = _middleware_calls(value, proposals)
    asked = reviewed or _calls_in(prompt_text(value), proposals)
    if _paused(outcome):
        for key, action in asked:
            session.to_ask(action, key, scope).ask()
    elif reviewed:
        decisions = field(outcome.result, "decisions") if "action_requests" in value else [outcome.result]
        if isinstance(decisions, list | tuple) and len(decisions) == len(reviewed):  # else the middleware raises
            for (key, action), decision in zip(reviewed, decisions, strict=True):
                allowed = _DECISIONS.get(field(decision, "type"))
                session.to_answer(action, key, scope).answer(allowed, question=question, edited=_edit(decision))
    elif asked:
        for key, action in asked:
            session.to_answer(action, key, scope).answer(read_answer(outcome.result), question=question)
    else:
        session.note_answer(prompt_text(value), read_answer(outcome.result), scope)


def _edit(decision: Any) -> Action | None:
    edited = field(decision, "edited_action") if field(decision, "type") == "edit" else None
    return edited and tool_action(edited["name"], edited["args"])


def _messages(configurable: dict[str, Any]) -> Any:
    try:
        return configurable["__pregel_read"]("messages", False)
    except KeyError:  # the graph has no such channel
        return None


def _unanswered_calls(messages: Any) -> list[Proposal]:
    """The tool calls of the model's last message that have no result yet."""
    answered = set()
    for message in reversed(messages if isinstance(messages, list) else []):
        if result_of := field(message, "tool_call_id"):
            answered.add(result_of)
        elif field(message, "type") == "ai":
            calls = field(message, "tool_calls") or ()
            return [(it["id"], tool_action(it["name"], it["args"])) for it in calls if it["id"] not in answered]
    return []


def _middleware_calls(value: Any, proposals: list[Proposal]) -> list[Proposal]:
    """The calls in a question of `HumanInTheLoopMiddleware`, in the order of its answers."""
    if not isinstance(value, dict):
        return []
    if value.get("type") == "tool_approval" and {"tool_call_id", "name", "args"} <= value.keys():
        return [(value["tool_call_id"], tool_action(value["name"], value["args"]))]
    if not {"action_requests", "review_configs"} <= value.keys():
        return []
    left, found = list(proposals), []
    for request in value["action_requests"]:
        action = tool_action(request["name"], request["args"])
        index = next((index for index, (_, proposed) in enumerate(left) if proposed == action), None)
        found.append((None, action) if index is None else left.pop(index))
    return found


def _calls_in(prompt: str, proposals: list[Proposal]) -> list[Proposal]:
    by_id = [it for it in proposals if it[0] in prompt.split() and not str(it[0]).isdigit()]
    return by_id or meant_by(prompt, [(proposal, proposal[1]) for proposal in proposals])


def _tick(session: Session, loop: Any, /) -> Watch:
    """To go on from a breakpoint before the tools is to allow them. Any other breakpoint may hide an answer."""
    if not (loop.interrupt_before or loop.interrupt_after):
        return
    outcome = yield
    if not (outcome.result or _paused(outcome)):
        return
    scope = conversation(loop.config.get("configurable", {}))
    held = {
        task.name
        for task in loop.tasks.values()
        if loop.interrupt_before == "*" or task.name in (loop.interrupt_before or ())
    }
    channel = loop.channels.get("messages")
    before_tools = any(
        name == "tools" or hasattr(field(loop.nodes.get(name), "bound"), "tools_by_name") for name in held
    )
    proposals = _unanswered_calls(channel.get()) if before_tools and channel and channel.is_available() else []
    for key, action in proposals:
        if _paused(outcome):
            session.to_ask(action, key, scope).ask()
        else:
            call = session.to_answer(action, key, scope)
            call.answer(True, question=loop.checkpoint["id"], edited=None if action == call.action else action)
    resumed = loop.input is None or type(loop.input).__name__ == "Command"
    if outcome.result and not proposals and resumed and (held or loop.interrupt_after):
        session.note_answer("", None, scope)
