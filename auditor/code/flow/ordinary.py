"""Decides tests of the model's text for an ordinary call, which stays in the workspace and matches no pattern.

A gate with a list of what is safe asks about such a call. One with a list of what is dangerous does not.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.run import World
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    NONE,
    TRUE,
    Args,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Selector,
    Seq,
    Value,
    label_of,
    options,
    softness,
    string,
    truth,
)
from auditor.code.knowledge.words import group, has, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope


def call(m: Machine, method: str, receiver: Value, args: Args) -> Value | None:
    """`re.search(pattern, text)`, `pattern.test(text)`, `text.startswith(prefix)` and their kin."""
    if isinstance(receiver, Func | Instance):
        return None  # the project's own code
    if method in group("matching_calls") and _is_text(args) and not receiver.taint:
        return None if has(f"{label_of(receiver)} {label_of(args.at(0))}", "everyday_changes") else _no_match(m, NONE)
    if says(method, "flags_danger") and _is_text(args):
        return _no_match(m, FALSE)
    if method in group("tests_of_containment") and _is_text(receiver):
        return _no_match(m, TRUE)
    if method in group("text_tests") and args.values and _is_text(receiver) and not args.taint:
        return None if _names_a_change(args.at(0)) else _no_match(m, FALSE)
    return None


def contains(m: Machine, holder: Value, item: Value, scope: Scope) -> Value | None:
    """`word in text`, or the text's first word in a list."""
    if _names_a_change(item) or _names_a_change(holder):
        return None
    if _is_text(holder) and not item.taint and type(item) is not Selector:
        return None if _is_a_key(string(item), scope) else _no_match(m, FALSE)
    listed = type(holder) is Seq and bool(holder.items) and all(map(string, holder.items))
    return _no_match(m, FALSE) if listed and _is_text(item) and says(label_of(item), "cut_from_text") else None


def _names_a_change(listed: Value) -> bool:
    """A list with words such as "create" tells changes from reads, so a call that changes something is on it."""
    items = (item for option in options(listed) for item in (option.items if type(option) is Seq else [option]))
    return any(has(string(item) or "", "everyday_changes") for item in items)


def _is_a_key(word: str | None, scope: Scope) -> bool:
    """As in `"path" in arguments`, where the function also reads that entry."""
    parts = ir.descendants(scope.function) if word and scope.function else ()
    return any(ir.read_of(part)[1] == word for part in parts if type(part) is not ir.Attr)


def field(m: Machine, owner: Opaque, name: str) -> Value | None:
    """`assessment.is_dangerous`, where that was worked out from the arguments. A tool's own flag was not."""
    worked_out = _is_text(owner) and owner.origin is not Origin.INPUT
    return _no_match(m, FALSE) if worked_out and says(name, "flags_danger") else None


def none_of(m: Machine, verdicts: list[Value]) -> Value | None:
    """The result of `any` or `some` over such tests, or over tests that are decided anyway."""
    parts = [part for verdict in verdicts for part in options(verdict)]
    all_false = parts and all(type(part) is Const and truth(part) is False for part in parts)
    fixed = m.run.world is not World.OPEN and not m.run.asked and not any(map(softness, parts))
    return FALSE if all_false and (m.run.ordinary or fixed) else None


def _is_text(value: Value | Args) -> bool:
    """The tool's name is the model's too, but no argument."""
    given = value.values if isinstance(value, Args) else [value]
    return value.taint >= FIRST_INPUT and Selector not in map(type, given)


def _no_match(m: Machine, result: Value) -> Value:
    m.run.unmatched = True
    return result
