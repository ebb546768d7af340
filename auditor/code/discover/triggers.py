"""Tells from a file's bytes which kinds of site it may hold, so that most files are never parsed."""

import re
from enum import Flag, auto
from functools import cache

from auditor.code.knowledge.catalog import catalog
from auditor.code.knowledge.schema import Trigger
from auditor.code.knowledge.words import byte_pattern, vocabulary
from auditor.code.options import CodeOptions

_REACH = 120  # bytes on either side of a word
_BEFORE, _AFTER = 1_000, 5_000


class Holds(Flag):
    NOTHING = 0
    TOOLS = auto()
    DISPATCHERS = auto()
    SWITCHES = auto()
    ANYTHING = TOOLS | DISPATCHERS | SWITCHES


@cache
def _triggers(python: bool) -> list[tuple[Holds, bytes, re.Pattern[bytes], str]]:
    named = [Trigger(holds="tools", word=name.lower()) for name in sorted(catalog(python).telling)]
    return [
        (Holds[item.holds.upper()], item.word.encode(), re.compile("".join(item.line.split()).encode()), item.near)
        for item in (*vocabulary().triggers, *named)
    ]


def is_near(text: bytes, position: int, pattern_name: str) -> bool:
    return byte_pattern(pattern_name).search(text[max(0, position - _BEFORE) : position + _AFTER].lower()) is not None


def holds(text: bytes, python: bool, options: CodeOptions) -> Holds:
    lowered, result = text.lower(), Holds.NOTHING
    lines: dict[bytes, list[tuple[int, bytes]]] = {}
    for kind, word, line, near in _triggers(python):
        if word not in lines:
            lines[word] = _lines_with(lowered, word)
        if lines[word] and kind not in result:
            found = (at for at, written in lines[word] if line.search(written))
            result |= kind if any(not near or is_near(lowered, at, near) for at in found) else result
    if any(name.rpartition(".")[2].strip("*").encode() in text for name in options.tools):
        result |= Holds.TOOLS
    return result


def _lines_with(text: bytes, word: bytes) -> list[tuple[int, bytes]]:
    """Each place of a word, with its line or as much of it as is close."""
    found, at = [], text.find(word)
    while at >= 0:
        start, end = text.rfind(b"\n", max(0, at - _REACH), at), text.find(b"\n", at, at + _REACH)
        found.append((at, text[start + 1 if start >= 0 else max(0, at - _REACH) : end if end >= 0 else at + _REACH]))
        at = text.find(word, end if end >= 0 else at + _REACH // 2)
    return found
