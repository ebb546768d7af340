"""What set-up code does when no setting is changed."""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING, TypeGuard

from msgspec.structs import replace

from auditor.code.flow.values import (
    NONE,
    Const,
    Func,
    Opaque,
    Origin,
    Record,
    Seq,
    Union,
    Value,
    elements,
    options,
    soften,
    truth,
)
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope


def at_start(m: Machine, value: Value) -> Value:
    """An environment variable as a condition of the program's set-up: false unless someone sets it."""
    return Const(False, value.soft) if m.run.setup and is_unset_variable(value) else value


def is_unset_variable(value: Value) -> TypeGuard[Const]:
    other = value.other if type(value) is Const and value.value is None else None
    return type(other) is Opaque and other.origin is Origin.DATA


def is_passed_over(m: Machine, scope: Scope, node: ir.Node) -> bool:
    """At the defaults, a condition around the node or an earlier `return` leads its function past it."""
    path = scope.module.path_to(node.start, node.end)
    start = max((index for index, part in enumerate(path[:-1]) if type(part) is ir.Function), default=0)
    for holder, part in pairwise(path[start:]):
        if (
            type(holder) is ir.If
            and part is not holder.test
            and _holds(m, scope, holder.test) is (part in holder.orelse)
        ):
            return True
        chosen = holder.operands[1:] if type(holder) is ir.Op and holder.op == "?" else []
        if type(holder) is ir.Op and part in chosen and _holds(m, scope, holder.operands[0]) is (part is chosen[-1]):
            return True
        earlier = [other for other in holder.body if other.end <= part.start] if type(holder) is ir.Function else []
        if any(type(other) is ir.If and _returns(other.body) and _holds(m, scope, other.test) for other in earlier):
            return True
    return False


def _holds(m: Machine, scope: Scope, test: ir.Node) -> bool | None:
    with m.isolated(scope.module):
        return truth(at_start(m, m.evaluate(test, scope.child())))
    return None


def _returns(body: list[ir.Node]) -> bool:
    """With something that it makes instead. A plain way out is likelier a check of the program's state."""
    return any(type(last) is ir.Jump and last.kind == "return" and type(last.value) is ir.Call for last in body[-1:])


def unless_changed(usual: Value, other: Value) -> Value:
    """Either value, of which the first holds at the defaults."""
    return Union([*options(usual), *options(other)], usual.taint | other.taint, usual)


def with_its_default(result: Union, helper: Scope) -> Value | None:
    """What a helper of the set-up returns, marked with what it gives unless a setting is changed, if one decides."""
    if not helper.decided_by:
        return None
    usual = [end.value for end in helper.usual_returns or helper.returns if end not in helper.on_demand]
    if len(usual) != 1 or type(usual[0]) is Union:
        return None
    if all(type(option) is Const and type(option.value) is bool for option in result.options):
        return soften(usual[0], helper.decided_by)
    return replace(result, default=usual[0])


def fill(m: Machine, scope: Scope, node: ir.Node, holder: Value) -> None:
    """Follows a statement that adds to a list or a map, and notes what it adds only if a setting is changed."""
    count = len(holder.items) if type(holder) is Seq else 0
    before = dict(holder.fields) if type(holder) is Record else {}
    for turn in _turns(m, scope, node):
        m.evaluate(node, turn)
    if type(holder) is Seq:
        added = holder.items[count:]
        if any(getattr(item, "args", None) for item in added) and is_passed_over(m, scope, node):
            holder.optional += tuple(added)
    elif type(holder) is Record:
        changed = {key: new for key, new in holder.fields.items() if new is not before.get(key) and _may_be_gate(new)}
        after, holder.fields = holder.fields, before  # the condition may look at the map
        on_demand = bool(changed) and is_passed_over(m, scope, node)
        holder.fields = after
        for key, new in changed.items() if on_demand else ():
            after[key] = unless_changed(before.get(key, NONE), new)


def _turns(m: Machine, scope: Scope, node: ir.Node) -> list[Scope]:
    """A statement in a loop over functions is followed for each of them, so that they stay apart."""
    around = reversed(scope.module.path_to(node.start, node.end))
    loop = next((part for part in around if isinstance(part, ir.Loop | ir.Function)), None)
    if type(loop) is ir.Loop and type(loop.target) is ir.Name:
        items = elements(m.evaluate(loop.source, scope.child()))
        if items and all(type(item) is Func for item in items):
            return [scope.child(**{loop.target.id: item}) for item in items]
    return [scope.child()]


def _may_be_gate(value: Value) -> bool:
    return any(
        type(option) in (Record, Seq) or (type(option) is Const and option.value is True) for option in options(value)
    )
