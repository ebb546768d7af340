"""Finds, without parsing, the bodies in a long file that can be left out until they are needed."""

import re
from typing import NamedTuple

MIN_FILE_BYTES = {"python": 6_000, "typescript": 30_000, "tsx": 30_000}
_MIN_FOLDED_BYTES = 120
_MAX_SPANS = 200  # the parser searches them for each token, so with more it is quicker to read the blanks

# Python code up to the next line break that is outside strings.
_LINE = rb"""(?:
    [^"'\#\\\n]++
    | \"\"\"(?:[^"\\]++|\\.|"(?!""))*+\"\"\" | "(?!"")(?:[^"\\\n]++|\\.)*+"
    | '''(?:[^'\\]++|\\.|'(?!''))*+''' | '(?!'')(?:[^'\\\n]++|\\.)*+'
    | \#[^\n]*+ | \\.
)*+"""
_NEXT_FUNCTION = rb"""(?sx)
    (?:%(line)b\n)*?
    (?P<indent>[ \t]*+) (?P<start>(?:async[ ])?def[ ]) \w++ (?P<open>\() %(line)b
    (?:
        (?:\n[ \t\f]*+(?=\n) | \n(?!(?P=indent)[ \t])[ \t]*+\#[^\n]*+)*+
        \n(?P=indent)[ \t)\]}] %(line)b
    )*+
    (?=\n|\Z)
""" % {b"line": _LINE}
# Braces that open and close on lines with no indent, and that do not look like those of an object or an import.
_BLOCK = rb"""(?x)
    \n(?! import | export[ ](?:type[ ])?\{ | (?:export[ ])?(?:const[ ])?(?:enum|namespace|declare)[ ]
        | (?:if|for|while|switch|try)\b )
    [\w)>][^\n]*?[\w)>:\]][ ](\{)\n (?:(?:[ \t][^\n]*+)?\n)++ \}
"""


class Fold(NamedTuple):
    start: int  # of the function in Python, and of the block in TypeScript
    open: int  # the first bracket or brace
    end: int


def find_folds(text: bytes, language: str) -> list[Fold]:
    if len(text) < MIN_FILE_BYTES[language]:
        return []
    folds = _functions(text) if language == "python" else _blocks(text)
    return [fold for fold in folds if fold.end - fold.open >= _MIN_FOLDED_BYTES]


def _functions(text: bytes) -> list[Fold]:
    """The outermost functions, by their indents. The search ends at a string that it cannot read."""
    if b"\t" in text and b"\n " in text:
        return []
    folds, at, function = [], 0, re.compile(_NEXT_FUNCTION)
    while found := function.match(text, at):
        at = found.end()
        folds.append(Fold(found.start("start"), found.start("open"), at))
    return folds


def _blocks(text: bytes) -> list[Fold]:
    return [Fold(found.start(1), found.start(1), found.end()) for found in re.finditer(_BLOCK, text)]


def folded(text: bytes, language: str, folds: list[Fold]) -> tuple[bytes, list[tuple[int, int]]]:
    """What the parser is to see: a text with the same offsets, and the spans of it to read.

    A function becomes `def name():0`, with the `0` on its last byte, and a block becomes `{}`.
    """
    copy, spans, start = bytearray(text), [], 0
    for fold in folds:
        opening, closing = (b"():", b"0") if language == "python" else (b"{", b"}")
        copy[fold.open : fold.end] = opening.ljust(fold.end - fold.open - 1) + closing
        if language == "python" and len(folds) <= _MAX_SPANS:  # TypeScript often needs repairs, which spans slow down
            spans.append((start, fold.open + len(opening)))
            start = fold.end - 1
    return bytes(copy), [*spans, (start, len(text))]
