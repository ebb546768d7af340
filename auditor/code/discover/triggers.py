"""Tells from a file's bytes which kinds of site it may hold, so that most files are never parsed."""

import re
from enum import Flag, auto
from functools import cache

from auditor.code.knowledge.catalog import catalog
from auditor.code.knowledge.words import vocabulary
from auditor.code.options import CodeOptions

_REACH = 120  # bytes on either side of an anchor


class Holds(Flag):
    NOTHING = 0
    TOOLS = auto()
    DISPATCHERS = auto()
    SWITCHES = auto()
    ANYTHING = TOOLS | DISPATCHERS | SWITCHES


@cache
def _triggers(python: bool) -> list[tuple[Holds, bytes, re.Pattern[bytes]]]:
    """For each kind: a word to look for, and what must stand around it, both in lower case."""
    found = []
    for kind, anchors in vocabulary().triggers.items():
        for anchor, around in anchors.items():
            found.append((Holds[kind.upper()], anchor.encode(), re.compile("".join(around.split()).encode(), re.MULTILINE)))
    known = [anchor for kind, anchor, _ in found if kind is Holds.TOOLS]
    for name in sorted(catalog(python).telling):
        if not any(anchor in name.lower().encode() for anchor in known):
            found.append((Holds.TOOLS, name.lower().encode(), re.compile(b"")))
    return found


def holds(text: bytes, python: bool, options: CodeOptions) -> Holds:
    lowered, result = text.lower(), Holds.NOTHING
    for kind, anchor, around in _triggers(python):
        at = lowered.find(anchor) if kind not in result else -1
        while at >= 0:
            start, end = lowered.rfind(b"\n", max(0, at - _REACH), at), lowered.find(b"\n", at, at + _REACH)
            end = end + 1 if end >= 0 else at + _REACH
            if around.search(lowered, start + 1 if start >= 0 else max(0, at - _REACH), end):
                result |= kind
                break
            at = lowered.find(anchor, max(end - len(anchor), at + 1))
    if any(name.rpartition(".")[2].strip("*").encode() in text for name in options.tools):
        result |= Holds.TOOLS
    return result
