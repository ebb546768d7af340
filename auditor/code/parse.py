"""Parses a source, and works around the places where the grammars reject valid code."""

import re
from functools import cache, reduce
from typing import NamedTuple

from tree_sitter import Language, Node, Parser, Range, Tree

from auditor.code.source import Source
from auditor.code.tree import EXCLUDE_IT, Unreadable

MAX_INDENTS = 500  # the Python grammar crashes the process at 511
_ROUNDS = 3
_BLOCK_BYTES = 256

_JSX = re.compile(rb"</\w*>|/>")
_DEEP_INDENT = re.compile(rb"\n[ \t]{%d}" % (MAX_INDENTS // 8))

Span = tuple[int, int]


class Parsed(NamedTuple):
    """The tree may come from a repaired copy with the same offsets, so read text from the source and not from nodes."""

    tree: Tree
    damaged: tuple[Span, ...]  # syntax errors that remain
    language: str  # the grammar that made the tree


class _Attempt(NamedTuple):
    text: bytes
    language: str
    ranges: list[Range]
    tree: Tree
    errors: list[Span]


@cache
def grammar(language: str) -> Language:
    if language == "python":
        import tree_sitter_python

        return Language(tree_sitter_python.language())
    import tree_sitter_typescript as typescript

    return Language(typescript.language_tsx() if language == "tsx" else typescript.language_typescript())


def parse(source: Source) -> Parsed:
    """Raises Unreadable for code that would crash the parser."""
    check_indents(source)
    return parse_spans(source, source.text, [])


def parse_spans(source: Source, text: bytes, spans: list[Span]) -> Parsed:
    """Some spans of a text that has the offsets of the source; with none, all of it."""
    ranges = [Range((0, start), (0, end), start, end) for start, end in spans if end - start < len(text)]
    best = _attempt(text, source.language, ranges)
    if best.errors:
        best = _repair(best)
    if best.errors and (source.language == "tsx" or (source.language == "typescript" and _JSX.search(text))):
        other = _attempt(text, "tsx" if source.language == "typescript" else "typescript", ranges)
        best = min(best, _repair(other), key=_damage)
    return Parsed(best.tree, tuple(best.errors), best.language)


def _attempt(text: bytes, language: str, ranges: list[Range], old: Tree | None = None) -> _Attempt:
    parser = Parser(grammar(language), included_ranges=ranges or None)
    tree = parser.parse(text) if old is None else parser.parse(text, old)
    return _Attempt(text, language, ranges, tree, _errors(tree.root_node))


def _repair(best: _Attempt) -> _Attempt:
    """Keeps each repair that leaves less damage. One fault can hide another, hence the rounds."""
    from auditor.code.repairs import PYTHON, TYPESCRIPT

    repairs = PYTHON if best.language == "python" else TYPESCRIPT
    for _ in range(_ROUNDS):
        before = best
        for repair in repairs:
            best = _better(best, repair(best.text, best.errors))
            if not best.errors:
                return best
        if best is before:
            # Two faults in one statement may yield only to both repairs at once.
            together = _better(best, reduce(lambda text, repair: repair(text, before.errors), repairs, best.text))
            return best if together.errors else together
    return best


def _better(best: _Attempt, text: bytes) -> _Attempt:
    if text == best.text:
        return best
    return min(
        best, _attempt(text, best.language, best.ranges, None if best.ranges else _edited(best, text)), key=_damage
    )


def _edited(old: _Attempt, text: bytes) -> Tree:
    """The old tree with the blocks that differ marked, so that the parser can reuse the rest."""
    tree = old.tree.copy()
    point, done = (0, 0), 0
    for start in range(0, len(text), _BLOCK_BYTES):
        end = start + _BLOCK_BYTES
        if old.text[start:end] != text[start:end]:
            end = min(end, len(text))
            point, done = _advance(point, text[done:start]), start
            tree.edit(start, end, end, point, _advance(point, old.text[start:end]), _advance(point, text[start:end]))
    return tree


def _advance(point: tuple[int, int], text: bytes) -> tuple[int, int]:
    rows = text.count(b"\n")
    return point[0] + rows, len(text) - text.rfind(b"\n") - 1 + (0 if rows else point[1])


def _damage(attempt: _Attempt) -> int:
    return sum(end - start + 1 for start, end in attempt.errors)


def _errors(root: Node) -> list[Span]:
    """The outermost spans that the parser could not place or had to make up, in order."""
    spans = []
    pending = [root] if root.has_error else []
    while pending:
        node = pending.pop()
        faulty = [] if node.is_error else [child for child in node.children if child.has_error]
        if faulty:
            pending += reversed(faulty)
        else:
            spans.append((node.start_byte, node.end_byte))
    return spans


def check_indents(source: Source) -> None:
    """The grammar counts a tab as eight columns, so nothing is nested this deeply without a long indent."""
    text = source.text
    if source.language != "python" or not _DEEP_INDENT.search(text):
        return
    widths = [0]
    for number, line in enumerate(text.split(b"\n"), 1):
        code = line.lstrip(b" \t")
        if not code or code.startswith(b"#"):
            continue
        indent = len(line) - len(code)
        width = indent + 7 * line.count(b"\t", 0, indent)
        while width < widths[-1]:
            widths.pop()
        if width > widths[-1]:
            widths.append(width)
        if len(widths) > MAX_INDENTS:
            raise Unreadable(f"has {MAX_INDENTS} or more nested indents", EXCLUDE_IT, number)
