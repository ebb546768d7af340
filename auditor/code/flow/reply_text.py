"""Follows the text of a model's reply, and the word in it that picks what the code does."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    HOLE,
    Const,
    Opaque,
    Origin,
    Text,
    Value,
    elements,
    present,
    string,
    text_of,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def reply(m: Machine) -> Opaque:
    """The model's reply, where a walk looks for code that runs its text."""
    run = m.run
    own = FIRST_INPUT << run.replied if run.asked else 0
    run.replied, run.unapproved = run.replied + 1, run.unapproved | own
    return _text(own)


def _text(bits: int) -> Opaque:
    return Opaque("reply", Origin.INPUT, HEAD | FIRST_INPUT | bits)


def gathered(m: Machine, value: Value) -> Value:
    """Text that is cut out of a reply or joined from its pieces, with nothing that the code writes, is the model's."""
    texts = [option for option in present(value) if option.taint and not option.taint & HEAD]
    plain = any(map(_is_a_piece, texts))
    is_all_of_it = plain and not any(text_of(text).strip(HOLE + "/") for text in texts)
    return _text(value.taint & m.run.unapproved) if is_all_of_it else value


def _is_a_piece(value: Value) -> bool:
    if type(value) is Opaque:
        return value.origin is Origin.DATA and not says(value.name[-40:], "made_from_text")
    return type(value) is Text


def word_tested(test: ir.Node) -> str:
    """`write` for `kind == "write"`."""
    match test:
        case ir.Op(op="==", operands=[_, ir.Lit(value=str(word))]) if word.replace("-", "_").isidentifier():
            return word
    return ""


def compare(m: Machine, op: str, values: list[Value]) -> Value | None:
    """`kind == "write"` or `kind in ("write", "move")`, in a walk that assumes one of the words."""
    if op not in ("==", "in") or not values[0].taint:
        return None
    listed = {string(item) for item in (elements(values[1]) if op == "in" else values[1:])}
    return None if None in listed or listed.isdisjoint(m.run.words) else Const(m.run.word in listed)


def picks_a_branch(m: Machine, written: ir.Node, test: Value) -> bool:
    word = word_tested(written)
    return bool(word) and (bool(test.taint) or word == m.run.word)
