"""Tells from a file's bytes which kinds of site it may hold, so that most files are never parsed."""

import re
from collections.abc import Iterator, Sequence
from enum import IntFlag, auto
from functools import cache
from typing import NamedTuple

from auditor.code.knowledge.catalog import catalog
from auditor.code.knowledge.schema import Trigger
from auditor.code.knowledge.words import byte_pattern, vocabulary
from auditor.code.options import CodeOptions

_REACH = 120  # bytes on either side of a word
_BEFORE, _AFTER = 1_000, 5_000
_LONGEST_MATCH = 100


class Holds(IntFlag):
    NOTHING = 0
    TOOLS = auto()
    DISPATCHERS = auto()
    SWITCHES = auto()
    ANYTHING = TOOLS | DISPATCHERS | SWITCHES


class _Test(NamedTuple):
    kind: int
    line: re.Pattern[bytes]
    near: str


@cache
def _tests(python: bool) -> dict[bytes, list[_Test]]:
    named = [Trigger(holds="tools", word=name.lower()) for name in sorted(catalog(python).telling)]
    tests: dict[bytes, list[_Test]] = {}
    for item in (*vocabulary().triggers, *named):
        if item.language in ("", "python" if python else "typescript"):
            line = re.compile("".join(item.line.split()).encode())
            tests.setdefault(item.word.encode(), []).append(_Test(int(Holds[item.holds.upper()]), line, item.near))
    return tests


class Triggers:
    """The reasons to parse one file, or a part of it."""

    def __init__(self, text: bytes, python: bool, options: CodeOptions) -> None:
        self._text = text
        self._lowered = text.lower()
        self._tests = [(word, tests) for word, tests in _tests(python).items() if word in self._lowered]
        self._declared = [name.rpartition(".")[2].strip("*").encode() for name in options.tools]
        self._clear: dict[str, range] = {}  # by pattern, the last stretch in which it starts nowhere

    def holds(self) -> Holds:
        return self.within(0, len(self._text), Holds.ANYTHING)

    def within(self, start: int, end: int, wanted: Holds, tool_words: Sequence[bytes] = ()) -> Holds:
        """Which of the wanted kinds a span may hold. Any of `tool_words` is a sign of tools."""
        missing = int(wanted)
        if any(self._text.find(word, start, end) >= 0 for word in (*self._declared, *tool_words)):
            missing &= ~int(Holds.TOOLS)
        for word, tests in self._tests:
            for at, written in self._lines_with(word, start, end):
                for kind, line, near in tests:
                    if missing & kind and line.search(written) and (not near or self.is_near(at, near)):
                        missing &= ~kind
                if not any(missing & test.kind for test in tests):
                    break
        return Holds(int(wanted) & ~missing)

    def is_near(self, position: int, pattern_name: str) -> bool:
        start, end = max(0, position - _BEFORE), position + _AFTER
        clear = self._clear.get(pattern_name, range(0))
        if start not in clear:
            clear = range(start, start)
        found = byte_pattern(pattern_name).search(self._lowered, clear.stop, end)
        self._clear[pattern_name] = range(clear.start, found.start() if found else max(clear.stop, end - _LONGEST_MATCH))
        return found is not None

    def _lines_with(self, word: bytes, first: int, last: int) -> Iterator[tuple[int, bytes]]:
        """Each place of a word, with its line or as much of it as is close."""
        text = self._lowered
        at = text.find(word, first, last)
        while at >= 0:
            near = max(0, at - _REACH)
            start, end = text.rfind(b"\n", near, at), text.find(b"\n", at, at + _REACH)
            yield at, text[start + 1 if start >= 0 else near : end if end >= 0 else at + _REACH]
            at = text.find(word, end if end >= 0 else at + _REACH // 2, last)
