"""Calls that run other code than they name: through a library's wrapper, a container, a thread or an event."""

from __future__ import annotations

from contextlib import suppress
from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow.run import Dead
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import (
    HEAD,
    NONE,
    Args,
    Cls,
    Native,
    Opaque,
    Origin,
    Record,
    Seq,
    Value,
    callables,
    data,
    dig,
    elements,
    join,
    string,
)
from auditor.code.knowledge.schema import SinkSpec
from auditor.code.knowledge.words import Intent, group, intent, ordered, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_LISTENERS = 4
_LISTENER = rb"""\.(?:on|once|addListener)\(\s*["'](%b)["'],"""


def call(m: Machine, callee: Opaque, args: Args) -> Value | None:
    """None for any other call."""
    owner, method, first = callee.owner, callee.last, args.at(0)
    if callee.args is not None:
        given = [step for value in callee.args.positional for step in (value.items if type(value) is Seq else [value])]
        wrapped = callables(given) if not says(callee.name[-40:], "only_holds") else []
        return m.call(join(wrapped), args) if wrapped else None
    if owner is None:
        return None
    if (held := _held_by(owner, method)) is not None:
        return m.call(held, args)
    if method in ("call", "apply") and _is_a_sink(m, owner):
        passed = Args(args.positional[1:]) if method == "call" else Args(elements(args.at(1)))
        return m.call(owner, passed)
    if method in group("resolving_methods") and type(first) is Cls and len(args.values) == 1:
        return m.any_instance(first) if says(owner.name[-40:], "a_container") else None
    if method == "emit" and args.taint and not (m.run.reading or m.run.scouting):
        _tell_listeners(m, string(first) or "", Args(args.positional[1:]))
    return None


def _held_by(made: Opaque, method: str) -> Value | None:
    """The function that a library's task, step or queue was made with, if this method runs it."""
    if made.args and says(f"{made.name}.{method}", "feeds_a_worker"):
        return next(iter(callables(made.args.positional)), None)
    options = made.args.at(0) if made.args and says(method, "runs_a_task") else NONE
    held = (
        callables(found for key in ordered("task_keys") for found in dig(options, key))
        if type(options) is Record
        else []
    )
    return next(iter(held), None)


def piped(m: Machine, steps: list[Value]) -> Value | None:
    """`prompt | model | function`, as far as its steps are the project's own."""
    functions = callables(steps)

    def run(args: Args) -> Value:
        for function in functions:
            m.call(function, Args(args.positional[:1]))
        return data("result", args.taint & ~HEAD)

    return Native(run) if functions else None


def _is_a_sink(m: Machine, value: Value) -> bool:
    """A library's function whose effect is listed."""
    if type(value) is not Opaque or value.origin is not Origin.IMPORTED or value.args is not None:
        return False
    return m.catalog.lists(SinkSpec, value.name, True)


def callbacks(m: Machine, values: list[Value]) -> list[Value]:
    """The functions among some arguments, also a library's own, as in `paths.forEach(fs.unlinkSync)`."""
    return callables(values) or [value for value in values if not m.run.setup and _is_a_sink(m, value)]


def _tell_listeners(m: Machine, event: str, args: Args) -> None:
    """Only an event that is named as an order. Others, such as `deleted`, report what has happened."""
    if intent(event) is not Intent.WRITE:
        return
    here = m.run.here
    for module, path in islice(m.project.places(_LISTENER, event, m.entry.path), MAX_LISTENERS):
        added = path[-2] if len(path) > 1 else None
        listener = value_in(m, module, path[:-1], added.args[-1]) if type(added) is ir.Call else NONE
        with suppress(Dead):
            m.call(join(callables([listener]) or [NONE]), args)
        m.run.here = here
