"""Decides tests of the model's text for an ordinary call: one that matches none of the code's patterns.

A gate with a list of what is safe asks about such a call. One with a list of what is dangerous does not.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import FALSE, FIRST_INPUT, NONE, Args, Const, Seq, Value, label_of, options, string, truth
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope


def call(m: Machine, method: str, receiver: Value, args: Args) -> Value | None:
    """`re.search(pattern, text)`, `pattern.test(text)`, `text.startswith(prefix)` and their kin."""
    if method in group("matching_methods") and _is_text(args) and not receiver.taint and method != "exec":
        return _no_match(m, NONE)
    if method in group("text_tests") and args.values and _is_text(receiver) and not args.taint:
        return _no_match(m, FALSE)
    return None


def contains(m: Machine, holder: Value, item: Value, scope: Scope) -> Value | None:
    """`word in text`, or the text's first word in a list."""
    if _is_text(holder) and not item.taint:
        return None if _is_a_key(string(item), scope) else _no_match(m, FALSE)
    listed = type(holder) is Seq and bool(holder.items) and all(map(string, holder.items))
    return _no_match(m, FALSE) if listed and _is_text(item) and says(label_of(item), "cut_from_text") else None


def _is_a_key(word: str | None, scope: Scope) -> bool:
    """As in `"path" in arguments`, where the function also reads that entry."""
    parts = ir.descendants(scope.function) if word and scope.function else ()
    return any(_key_read_by(part) == word for part in parts)


def _key_read_by(node: ir.Node) -> object:
    match node:
        case ir.Index(key=ir.Lit(value=key)) | ir.Call(func=ir.Attr(name="get"), args=[ir.Lit(value=key), *_]):
            return key
    return None


def none_of(m: Machine, verdicts: list[Value]) -> Value | None:
    """The result of `any` or `some` over such tests."""
    parts = [part for verdict in verdicts for part in options(verdict)]
    decided = m.run.ordinary and parts and all(type(part) is Const and truth(part) is False for part in parts)
    return FALSE if decided else None


def _is_text(value: Value | Args) -> bool:
    return value.taint >= FIRST_INPUT


def _no_match(m: Machine, result: Value) -> Value:
    m.run.unmatched = True
    return result
