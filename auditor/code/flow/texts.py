"""Strings that are put together from parts, and how much of them the model chooses."""

import re
from string import Formatter

from auditor.code.flow.values import (
    HEAD,
    HOLE,
    Answer,
    Args,
    Const,
    Origin,
    Picked,
    Place,
    Selector,
    Seq,
    Text,
    Value,
    elements,
    softness,
    string,
    taint_of,
    text_of,
)
from auditor.code.knowledge.words import pattern

MAX_TEXT = 600
MAX_PARTS = 24  # that are looked at for a command
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|[nrt])")


def unescaped(text: str) -> str:
    """A string's escapes are kept as they are written. A bundler writes all but ASCII so."""

    def meant(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else " " if escape[0] == r"\t" else "\n"

    return _ESCAPE.sub(meant, text) if "\\" in text else text


def leading(values: list[Value]) -> int:
    """The taint of something made by putting values one after another."""
    return taint_of(values) & ~HEAD | (values[0].taint if values else 0)


def concatenate(parts: list[Value], at: Place | None = None) -> Value:
    parts = [part for part in parts if type(part) is not Const or part.value != "" or part.soft]
    if len(parts) == 1 and isinstance(parts[0], Selector | Picked | Answer):
        return parts[0]
    text = "".join(text_of(part) for part in parts[:200])
    if any(type(part) is Selector for part in parts) and len(text) < 30:
        return Selector("", Origin.INPUT, taint_of(parts))
    if all(string(part) is not None for part in parts) and len(text) < MAX_TEXT:
        return Const(text, next((soft for part in parts if (soft := softness(part))), ""), at)
    return Text(text[:MAX_TEXT], leading(parts), _is_chained(parts))


def joined(items: Value, separator: Value) -> Value:
    """A list of fixed words gives a fixed text."""
    words = [string(item) or "" for item in items.items] if type(items) is Seq and items.exact else []
    if words and all(words) and (between := string(separator)) and sum(map(len, words)) < MAX_TEXT:
        return Const(between.join(words), next(filter(None, map(softness, elements(items))), ""))
    return Text(text_of(items), items.taint)


def _is_chained(parts: list[Value]) -> bool:
    for position, part in enumerate(parts[:MAX_PARTS]):
        if type(part) is Text and part.chained:
            return True
        if position and part.taint & HEAD and text_of(part).startswith(HOLE):
            before = "".join(map(text_of, parts[:position]))
            if pattern("before_a_command").search(before[-200:]) and "<<" not in before:
                return True
    return False


def formatted(template: Const, args: Args) -> Value | None:
    """`template.format(...)`, if each of its fields is given by position or by name."""
    parts: list[Value] = []
    unnamed = iter(args.positional)
    try:
        for text, field, _, _ in Formatter().parse(string(template) or ""):
            parts.append(Const(text, template.soft))
            if field is not None:
                parts.append(
                    args.positional[int(field)] if field.isdigit() else args.keywords[field] if field else next(unnamed)
                )
    except (ValueError, LookupError, StopIteration):
        return None
    return concatenate(parts, template.at)


def cannot_be(text: Text, word: Const) -> bool:
    """It opens with a phrase, so it is not a single word that the phrase does not hold."""
    opening, wanted = text.text.partition(HOLE)[0].lower(), (string(word) or "").lower()
    return wanted.isalpha() and len(opening.split()) > 1 and wanted not in text.text.lower()
