"""Tells from a file's bytes which kinds of site it may hold, so that most files are never parsed."""

import re
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cache, reduce
from operator import or_
from typing import NamedTuple

from auditor.code.knowledge.catalog import catalog
from auditor.code.knowledge.schema import Trigger
from auditor.code.knowledge.words import byte_pattern, ordered, pattern, vocabulary
from auditor.code.options import CodeOptions

_REACH = 120  # bytes on either side of a word
_BEFORE, _AFTER = 1_000, 5_000
_LONGEST_MATCH = 100
_DATA_BYTES = 20_000
_STRING_LINE = rb"""[^"'`]{0,200}+("(?:[^"\\]++|\\.)*+"|'(?:[^'\\]++|\\.)*+')\W{0,10}"""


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


_SURE = [_Test(int(Holds.TOOLS), re.compile(b""), "")]


@cache
def _tests(python: bool) -> dict[bytes, dict[bytes, list[_Test]]]:
    """By word, and those by a part that they share."""
    named = [Trigger(holds="tools", word=name.lower()) for name in sorted(catalog(python).telling)]
    tests: dict[bytes, dict[bytes, list[_Test]]] = defaultdict(lambda: defaultdict(list))
    for item in (*vocabulary().triggers, *named):
        if item.language in ("", "python" if python else "typescript"):
            line = re.compile("".join(item.line.split()).encode())
            root = next((root for root in ordered("trigger_roots") if root in item.word), item.word)
            tests[root.encode()][item.word.encode()].append(_Test(int(Holds[item.holds.upper()]), line, item.near))
    return tests


def holds_by_name(path: str) -> Holds:
    return Holds.TOOLS if pattern("tool_module").search(path) else Holds.NOTHING


class Triggers:
    """The reasons to parse one file, or a part of it."""

    def __init__(self, text: bytes, python: bool, options: CodeOptions) -> None:
        self._text = text
        self._lowered = _without_data(text).lower()
        self._tests = [
            item for root, words in _tests(python).items() if root in self._lowered for item in words.items()
        ]
        self._declared = [name.rpartition(".")[2].strip("*").encode() for name in options.tools]
        self._clear: dict[str, range] = {}  # by pattern, the last stretch in which it starts nowhere

    def holds(self) -> Holds:
        if not (self._tests or self._declared):
            return Holds.NOTHING
        return self.within([(0, len(self._text))], Holds.ANYTHING)[0]

    def within(self, spans: list[tuple[int, int]], wanted: Holds, tool_words: Sequence[bytes] = ()) -> list[Holds]:
        """Which of the wanted kinds each of some ascending spans may hold. Any of `tool_words` is a sign of tools."""
        missing, ends = [int(wanted)] * len(spans), [end for _, end in spans]
        searches = [(self._text, word, _SURE) for word in (*self._declared, *tool_words)]
        for text, word, tests in searches + [(self._lowered, word, tests) for word, tests in self._tests]:
            at = text.find(word)
            kinds = reduce(or_, [test.kind for test in tests]) if at >= 0 else 0
            while at >= 0 and (index := bisect_right(ends, at)) < len(spans):
                start, resume = spans[index]
                if at < start:
                    resume = start
                elif missing[index] & kinds:
                    written, resume = _line_at(text, at)
                    for kind, line, near in tests:
                        if missing[index] & kind and line.search(written) and (not near or self.is_near(at, near)):
                            missing[index] &= ~kind
                at = text.find(word, resume)
        return [Holds(int(wanted) & ~kinds) for kinds in missing]

    def is_near(self, position: int, pattern_name: str) -> bool:
        start, end = max(0, position - _BEFORE), position + _AFTER
        clear = self._clear.get(pattern_name, range(0))
        if start not in clear:
            clear = range(start, start)
        found = byte_pattern(pattern_name).search(self._lowered, clear.stop, end)
        self._clear[pattern_name] = range(
            clear.start, found.start() if found else max(clear.stop, end - _LONGEST_MATCH)
        )
        return found is not None


def _without_data(text: bytes) -> bytes:
    """Blanks the strings that fill a very long line, such as an embedded image or script."""
    if len(text) < _DATA_BYTES or len(text) < 200 * text.count(b"\n"):
        return text
    lines = text.split(b"\n")
    for number, line in enumerate(lines):
        if len(line) > _DATA_BYTES and (found := re.fullmatch(_STRING_LINE, line)):
            lines[number] = line[: found.start(1)].ljust(len(line))
    return b"\n".join(lines)


def _line_at(text: bytes, at: int) -> tuple[bytes, int]:
    """The line around a place, or as much of it as is close, and where to look next."""
    near = max(0, at - _REACH)
    start, end = text.rfind(b"\n", near, at), text.find(b"\n", at, at + _REACH)
    written = text[start + 1 if start >= 0 else near : end if end >= 0 else at + _REACH]
    return written, end if end > at else at + _REACH // 2
