"""The syntax of one file. A long file is parsed with its bodies folded, and each of those when it is first needed."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from operator import attrgetter

from tree_sitter import Node

from auditor.code.folding import Fold, find_folds, folded
from auditor.code.parse import Parsed, Span, check_indents, parse, parse_spans
from auditor.code.source import Source

# The converter reads these only on demand, so they may stay folded.
_BODIES = frozenset({"class_body", "interface_body", "object_type"})
_FUNCTIONS = frozenset(
    {"function_declaration", "function_expression", "arrow_function"}
    | {"generator_function_declaration", "generator_function"}
)


class Outline:
    """If the outline has a syntax error, as a wrong fold would give it, nothing is folded."""

    def __init__(self, source: Source, may_fold: bool) -> None:
        """Raises Unreadable for code that would crash the parser."""
        self._source = source
        self._pieces: dict[Span, Parsed] = {}
        self.folds = find_folds(source.text, source.language) if may_fold else []
        if self.folds:  # otherwise `parse` checks
            check_indents(source)
        self.parsed = self._parse()
        if source.language != "python" and self.folds != (lazy := [f for f in self.folds if self._is_body(f)]):
            self.folds = lazy
            self.parsed = self._parse()

    def _parse(self) -> Parsed:
        if self.folds:
            source = self._source
            outline = parse_spans(source, *folded(source.text, source.language, self.folds))
            if not outline.damaged:
                return outline
        self.folds = []
        return self.whole

    def _is_body(self, fold: Fold) -> bool:
        node = self.parsed.tree.root_node.descendant_for_byte_range(fold.start, fold.end)
        if node is None or node.byte_range != (fold.start, fold.end):
            return False
        return node.type in _BODIES or (node.type == "statement_block" and (node.parent or node).type in _FUNCTIONS)

    @cached_property
    def whole(self) -> Parsed:
        return parse(self._source)

    def unfold(self, node: Node) -> Node:
        """The full syntax of a function, a class or a type of the outline."""
        start, end = node.byte_range
        index = bisect_left(self.folds, (start,))
        if index == len(self.folds) or self.folds[index].end > end:
            return node
        piece = self.piece(self.folds[index])
        root = (self.whole if piece.damaged else piece).tree.root_node
        found = root.descendant_for_byte_range(start, self.folds[index].open + 1)
        while found is not None and (found.type != node.type or found.start_byte != start):
            found = found.parent
        return found or node

    def piece(self, fold: Fold) -> Parsed:
        """The Python function, or the top-level statement around the block."""
        span = fold.start, fold.end
        if self._source.language != "python":
            statement = self.parsed.tree.root_node.first_child_for_byte(fold.start)
            span = statement.byte_range if statement else span
        if span not in self._pieces:
            self._pieces[span] = parse_spans(self._source, self._source.text, [span])
        return self._pieces[span]

    def folds_at(self, start: int, end: int) -> list[Fold]:
        """Those that overlap a span."""
        first = bisect_right(self.folds, start, key=attrgetter("end"))
        return self.folds[first : bisect_left(self.folds, (end,))]

    def damage(self, folds: Iterable[Fold]) -> tuple[Span, ...]:
        """The file's syntax errors, unless there is none in the outline and in these folds."""
        return self.whole.damaged if not self.folds or any(self.piece(fold).damaged for fold in folds) else ()
