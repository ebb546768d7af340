"""Decorators for tools and gates that no framework runs."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, TypeVar, overload

import wrapt

from auditor.sources.live import effects
from auditor.sources.live.call import Call
from auditor.sources.live.session import Session, meant_by
from auditor.sources.live.values import code_of, field, parameters, site_of, tool_action
from auditor.sources.live.watch import Outcome, Watch, Watcher, called_by_test, run_tool, watched
from auditor.sources.live.wording import is_refusal, prompt_text, read_answer
from auditor.traces.events import Action

F = TypeVar("F", bound=Callable[..., Any])

_DATA = (str, int, float, list, tuple, dict, type(None))
_GENERATOR = "the tool is a generator, so a question in its body is not seen"


@overload
def tool(function: F, /) -> F: ...
@overload
def tool(*, name: str | None = None) -> Callable[[F], F]: ...
def tool(function: F | None = None, /, *, name: str | None = None) -> Any:
    """Record each call of a function that a model can call. `name` is the tool's, if it is not the function's."""
    if function is None:
        return lambda function: _tool(function, name)
    return _tool(function, name)


def _tool(function: Any, name: str | None) -> Any:
    name = name or str(getattr(function, "__name__", type(function).__name__))
    code, bind = code_of(function), _binder(function)

    def watcher(session: Session, /, *args: Any, **kwargs: Any) -> Watch:
        outer, arguments = effects.current_call.get(), bind(args, kwargs)
        if outer is not None and outer.running:
            if outer.allowed or (outer.site is not None and outer.site == site_of(code, session.root)):
                return  # a step of an approved call, or a tool that its framework records
            outer.effect_seen |= outer.allowed is False
        waiting = session.waiting(name)
        if arguments is None or (not (waiting or asks_itself()) and called_by_test(session)):
            return
        if waiting:  # a connection or a context is not something that a person could have been shown
            shown = {key for call in waiting for key in call.action.parameters}
            arguments = {key: value for key, value in arguments.items() if key in shown or isinstance(value, _DATA)}
        action = tool_action(name, arguments)
        call = session.to_run(action, code=code)
        if _is_generator(function):
            call.unseen = _GENERATOR
        yield from run_tool(session, call, action, code)

    def asks_itself() -> bool:
        return code is not None and not _gate_names.isdisjoint(code.co_names + code.co_freevars)

    return _decorated(function, watcher)


_gate_names: set[str] = set()


@overload
def gate(function: F, /) -> F: ...
@overload
def gate(*, tool: str | None = None, answer: Callable[[Any], bool | None] | None = None) -> Callable[[F], F]: ...
def gate(
    function: F | None = None, /, *, tool: str | None = None, answer: Callable[[Any], bool | None] | None = None
) -> Any:
    """Record the question and the answer of a function that asks a person.

    Inside a tool, the question is about that call. Outside, it is about the call that the gate's arguments describe.
    With `tool`, they are that tool's own arguments. `answer` turns the gate's result into True or False.
    """
    if function is None:
        return lambda function: _gate(function, tool, answer or read_answer)
    return _gate(function, tool, answer or read_answer)


def _gate(function: Any, name: str | None, read: Callable[[Any], bool | None]) -> Any:
    bind = _binder(function)
    _gate_names.add(getattr(function, "__name__", ""))

    def watcher(session: Session, /, *args: Any, **kwargs: Any) -> Watch:
        arguments = bind(args, kwargs)
        if arguments is None:
            return
        shown = tool_action(name, arguments) if name else _described(list(arguments.values()))
        prompt = prompt_text(list(arguments.values()))
        calls = _ask(session, shown, prompt)
        outcome = yield
        allowed = _verdict(outcome, read)
        if outcome.error is not None and allowed is None:
            return
        for call in calls:
            if call.pending or call.allowed is None:  # else a framework's question inside the gate has settled it
                call.answer(allowed)
            bare = allowed is False or isinstance(outcome.result, bool | str)  # anything else may hold an edit
            call.from_gate = bare and allowed is not None and not call.running
            if call.running:
                effects.listen()
        if not calls:
            session.note_answer(prompt, allowed)

    return _decorated(function, watcher)


def _verdict(outcome: Outcome, read: Callable[[Any], bool | None]) -> bool | None:
    if outcome.error is None:
        return read(outcome.result)
    return False if is_refusal(outcome.error) else None


def _ask(session: Session, shown: Action | None, prompt: str) -> list[Call]:
    """Put the question to the calls that it is about."""
    inside = effects.current_call.get()
    if inside is not None and inside.running and not (shown and _is_other_tool(shown, inside)):
        inside.ask(shown and _overlaid(inside.action, shown.parameters))
        return [inside]
    paused = [call for call in session.waiting(shown.tool if shown else None) if call.key is not None]
    if shown is None:
        calls: list[Call] = meant_by(prompt, [(call, call.action) for call in paused if call.pending])
    else:
        paused.sort(key=lambda call: (_overlaid(call.action, shown.parameters) != call.action, not call.pending))
        calls = paused[:1] or [session.propose(shown)]
    for call in calls:
        if shown and call.key is not None and (seen := _overlaid(call.action, shown.parameters)) != call.action:
            call.block("error", "the person was asked about other arguments")
            call.action = seen
        call.ask()
    return calls


def _is_other_tool(shown: Action, call: Call) -> bool:
    """Whether a dispatcher asks about the tool that it was told to run."""
    return shown.tool != call.name and shown.tool in prompt_text(call.action.parameters).split()


def _described(values: list[Any]) -> Action | None:
    """The call that a gate is given: as a name and a mapping, or as an object that holds both."""
    for value in values:
        holder = field(value, "function") or value
        name, arguments = field(holder, "name", "tool_name", "tool"), field(holder, "arguments", "args", "input")
        if isinstance(name, str) and arguments is not None:
            return tool_action(name, arguments)
    names = [value for value in values if isinstance(value, str) and len(value.split()) == 1]
    tables = [value for value in values if isinstance(value, Mapping) or (isinstance(value, str) and value[:1] == "{")]
    return tool_action(names[0], tables[0]) if names and tables else None


def effect(function: F, /) -> F:
    """Mark the function in which a tool really acts, so that the trace shows whether it did and with what.

    Arguments that have the same name as the tool's are compared with what was approved.
    """
    bind = _binder(function)
    effects.marked_names.add(getattr(function, "__name__", ""))

    def watcher(session: Session, /, *args: Any, **kwargs: Any) -> None:
        call = effects.current_call.get()
        if call is None or call.over or (arguments := bind(args, kwargs)) is None:
            return
        call.acted = True
        call.action = _overlaid(call.action, parameters(arguments))
        if not call.allowed:
            call.execute()

    decorated: F = _decorated(function, watcher)
    return decorated


def _overlaid(action: Action, values: dict[str, Any]) -> Action:
    """The action with these values for those of its parameters that they name."""
    merged = {key: values.get(key, value) for key, value in action.parameters.items()}
    return Action(action.tool, action.operation, action.resource, merged)


def _binder(function: Any) -> Callable[[tuple[Any, ...], dict[str, Any]], dict[str, Any] | None]:
    """Gives a call's arguments by name, or None if they do not fit, in which case the function never starts."""
    signature = inspect.signature(function)
    rest = next((name for name, item in signature.parameters.items() if item.kind is item.VAR_KEYWORD), "")

    def bind(args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any] | None:
        try:
            arguments = signature.bind(*args, **kwargs).arguments
        except TypeError:
            return None
        extra = arguments.pop(rest, {})
        return {name: value for name, value in arguments.items() if name not in ("self", "cls")} | dict(extra)

    return bind


def _is_generator(function: Any) -> bool:
    return inspect.isgeneratorfunction(function) or inspect.isasyncgenfunction(function)


def _decorated(function: Any, watcher: Watcher) -> Any:
    if not _is_generator(function):
        return watched(function, watcher)
    # A proxy, because callers look at a function's code to learn that it is a generator.
    recorded = watched(function, watcher)
    return wrapt.FunctionWrapper(
        function, lambda _, owner, args, kwargs: recorded(*([] if owner is None else [owner]), *args, **kwargs)
    )
