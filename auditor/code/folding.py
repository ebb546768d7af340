"""Parses a long Python file as an outline, with its functions folded. Each is parsed when it is first needed."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from tree_sitter import Node

from auditor.code.parse import Parsed, check_indents, parse, parse_spans
from auditor.code.source import Source
from auditor.model import Location

MIN_FILE_BYTES = 6_000
_MIN_FOLDED_BYTES = 120

# Code up to the next line break that is outside strings.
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


class Fold(NamedTuple):
    start: int  # at `def` or `async`
    open: int  # at the bracket after the name
    end: int


def find_folds(text: bytes) -> list[Fold]:
    """The outermost functions, by their indents. The search ends at a string that it cannot read."""
    if b"\t" in text and b"\n " in text:
        return []
    folds, at, function = [], 0, re.compile(_NEXT_FUNCTION)
    while found := function.match(text, at):
        at = found.end()
        if at - found.start("open") >= _MIN_FOLDED_BYTES:
            folds.append(Fold(found.start("start"), found.start("open"), at))
    return folds


class Outline:
    """The syntax of one file. If the outline has an error, as a wrong fold would give it, nothing is folded."""

    def __init__(self, source: Source, may_fold: bool) -> None:
        """Raises Unreadable for code that would crash the parser."""
        self._source = source
        self._unfolded: dict[Fold, Node] = {}
        worthwhile = may_fold and source.language == "python" and len(source.text) >= MIN_FILE_BYTES
        folds = find_folds(source.text) if worthwhile else []
        root = self._without(folds) if folds else None
        self.folds = {fold.start: fold for fold in folds if root}
        self.root = root or self.whole.tree.root_node

    @cached_property
    def whole(self) -> Parsed:
        return parse(self._source)

    def unfold(self, function: Node) -> Node:
        """The full syntax of a function of the outline."""
        fold = self.folds.get(function.start_byte)
        return self.inside(fold) if fold else function

    def inside(self, fold: Fold) -> Node:
        """A function that the grammar rejects is taken from the whole file, which has had its repairs."""
        node = self._alone(fold)
        if node.has_error:
            return self.whole.tree.root_node.descendant_for_byte_range(fold.start, fold.open) or node
        return node.named_children[0]

    def damage(self, folds: Iterable[Fold]) -> tuple[Location, ...]:
        """The file's syntax errors, unless there is none in the outline and in these functions."""
        sound = self.folds and not any(self._alone(fold).has_error for fold in folds)
        return () if sound else self.whole.damaged

    def _alone(self, fold: Fold) -> Node:
        if fold not in self._unfolded:
            self._unfolded[fold] = parse_spans(self._source.text, [(fold.start, fold.end)])
        return self._unfolded[fold]

    def _without(self, folds: list[Fold]) -> Node | None:
        """The parser sees `def name():0`, with the `0` on the function's last byte, so every span is the true one."""
        check_indents(self._source.text)
        text, spans, start = bytearray(self._source.text), [], 0
        for fold in folds:
            text[fold.open : fold.open + 3], text[fold.end - 1] = b"():", ord("0")
            spans.append((start, fold.open + 3))
            start = fold.end - 1
        root = parse_spans(bytes(text), [*spans, (start, len(text))])
        return None if root.has_error else root
