"""Comparisons by size: of a tool's risk with a threshold, and of a position that only says whether there is one."""

from __future__ import annotations

import operator
from typing import TYPE_CHECKING

from auditor.code.flow.getters import names_a_switch
from auditor.code.flow.values import Const, Value, softness
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

_SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_IS_THERE = {(">", "-1"): True, (">=", "0"): True, ("==", "-1"): False, ("<", "0"): False}


def by_rank(m: Machine, sign: str, left: Value, right: Value) -> Const | None:
    """Decided for a setting, or while a gate is tried for one tool's name. Other known numbers are mostly counters."""
    if (first := _rank(left)) is None or (second := _rank(right)) is None:
        return None
    if m.run.by_patterns:
        return Const(_SIGNS[sign](first, second))
    setting = next((name for name in map(softness, (left, right)) if names_a_switch(name)), "")
    return Const(_SIGNS[sign](first, second), setting) if setting else None


def _rank(value: Value) -> float | None:
    """A number, or that of an enumeration's member. Members that are numbered automatically rank as they stand."""
    if type(value) is not Const:
        return None
    if isinstance(value.value, int | float):
        return value.value
    member = value.at.node if value.at else None
    automatic = type(member) is ir.Assign and type(member.value) is not ir.Lit
    return member.start if member and automatic else _number_of(value)


def is_numbered(member: Const, number: Const) -> bool:
    return type(number.value) is int and _number_of(member) == number.value


def _number_of(value: Const) -> int | None:
    """That of an enumeration's member, which otherwise goes by its name."""
    member = value.at.node if value.at else None
    return member.number if type(member) is ir.Lit else ir.integer(member.value) if type(member) is ir.Assign else None


def search(m: Machine, node: ir.Op, scope: Scope) -> tuple[Value, Value, bool] | None:
    """For `list.indexOf(item) >= 0` and its kin: the list, the item, and whether the test is for its presence."""
    match node.operands:
        case [ir.Call(func=ir.Attr(name="indexOf", owner=holder), args=[item]), bound]:
            if (present := _IS_THERE.get((node.op, scope.module.text(bound)))) is not None:
                return m.evaluate(holder, scope), m.evaluate(item, scope), present
    return None
