"""Applies what a team has declared about its own functions: which are gates, and which have effects."""

from __future__ import annotations

from collections.abc import Iterable
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from auditor.code.flow import asking
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.values import Args, Cls, Func, Native, Opaque, Value, callables, data
from auditor.code.knowledge.words import says
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

IRREVERSIBLE = (EffectKind.SHELL, EffectKind.CODE, EffectKind.FILE_DELETE, EffectKind.PAYMENT, EffectKind.DEPLOY)


def qualified(value: Value) -> str:
    """The dotted name of what a value refers to."""
    if type(value) is Func and value.wraps:
        value = value.wraps
    if type(value) is Func or type(value) is Cls:
        module = value.scope.module.path.rpartition(".")[0].removesuffix("/__init__").replace("/", ".")
        owner = value.cls.node.name if type(value) is Func and value.cls else ""
        return ".".join(part for part in (module, owner, value.node.name) if part)
    return value.name if isinstance(value, Opaque) else ""


def matching(name: str, patterns: Iterable[str]) -> str | None:
    return next(
        (text for text in patterns if name and (fnmatchcase(name, text) or fnmatchcase(name, "*." + text))), None
    )


def call(m: Machine, callee: Func | Opaque, args: Args) -> Value | None:
    """The result of a call that the configuration describes."""
    declared = m.project.options
    if not (declared.gates or declared.raising_gates or declared.effects) or m.run.setup or not m.run.stack:
        return None
    name = qualified(callee)
    if matching(name, declared.gates):
        return asking.ask(m, name, "yes-no", args)
    if matching(name, declared.raising_gates):
        return asking.ask(m, name, "raises", args)
    if (pattern := matching(name, declared.effects)) is None:
        return None
    if declared.effects[pattern] != "none":
        kind = EffectKind(declared.effects[pattern])
        m.run.record(Hit(kind, Basis.SINK, Strength.CERTAIN, name, kind in IRREVERSIBLE, args.taint))
    return data(name, args.taint)


def gate_decorator(m: Machine, decorator: Value, function: Value) -> Value | None:
    """A decorator that is declared to ask, or that cannot be seen and is named so."""
    declared, at = m.project.options, m.run.here
    name = qualified(decorator)
    if type(decorator) is Func and decorator.scope.function is not None:  # made by a factory, as in `@gate("x")`
        name = qualified(Func(decorator.scope.function, decorator.scope))
    by_name = type(decorator) is Opaque and says(decorator.last, "gate_decorator")
    if not (by_name or matching(name, (*declared.gates, *declared.raising_gates))) or not callables([function]):
        return None

    def gated(args: Args) -> Value:
        m.run.here = at
        asking.ask(m, name, "raises", Args([data("", asking.EVERYTHING)]))
        m.run.here = None
        return m.call(function, args)

    return Native(gated, function)
