"""Runs the tree-sitter queries, which mark the places that may be sites."""

from collections.abc import Callable
from functools import cache
from itertools import chain

from tree_sitter import Language, Query, QueryCursor

from auditor.code.folding import Fold
from auditor.code.modules import Module
from auditor.data import data_path

ROLES = frozenset({"callee", "decorator", "class", "function", "key", "member", "parameter", "table", "flag"})


@cache
def _query(language: Language, folder: str, name: str) -> Query:
    files = [data_path("queries", folder, f"{name}.scm")]
    if language.id_for_node_kind("jsx_attribute", True):
        files += data_path("queries", "tsx").glob(f"{name}.scm")
    query = Query(language, "\n".join(file.read_text(encoding="utf-8") for file in files))
    unknown = {query.capture_name(index) for index in range(query.capture_count)} - ROLES
    if unknown:
        raise ValueError(f"queries/{folder}/{name}.scm uses unknown captures: {', '.join(sorted(unknown))}")
    return query


class Marks:
    """The captures of one query in one file, as text and byte span."""

    def __init__(self, module: Module, name: str, folds: list[Fold]) -> None:
        """Of the folded functions, only those given are looked into."""
        self._text = module.source.text
        trees = dict.fromkeys([module.outline.parsed, *map(module.outline.piece, folds)])
        folder = "python" if module.python else "typescript"
        self._captures = [QueryCursor(_query(t.language, folder, name)).captures(t.root_node) for t, _, _ in trees]

    def where(self, role: str, wanted: Callable[[str], bool] | None = None) -> list[tuple[str, int, int]]:
        """The captures of a role whose text, without quotes, is wanted."""
        verdicts: dict[bytes, str | None] = {}
        found = []
        for node in chain.from_iterable(captures.get(role, ()) for captures in self._captures):
            start, end = node.byte_range
            raw = self._text[start : min(end, start + 200)]
            if raw not in verdicts:
                text = raw.decode(errors="replace").strip("\"'")
                verdicts[raw] = text if wanted is None or wanted(text) else None
            if (kept := verdicts[raw]) is not None:
                found.append((kept, start, end))
        return sorted(dict.fromkeys(found), key=lambda mark: mark[1])
