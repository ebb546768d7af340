"""Runs the tree-sitter queries, which mark the places that may be sites."""

from functools import cache

from tree_sitter import Language, Query, QueryCursor

from auditor.code.modules import Module
from auditor.data import data_path

ROLES = frozenset({"callee", "decorator", "class", "function", "key", "member", "parameter", "flag"})


@cache
def _query(language: Language, folder: str, name: str) -> Query:
    query = Query(language, data_path("queries", folder, f"{name}.scm").read_text(encoding="utf-8"))
    unknown = {query.capture_name(index) for index in range(query.capture_count)} - ROLES
    if unknown:
        raise ValueError(f"queries/{folder}/{name}.scm uses unknown captures: {', '.join(sorted(unknown))}")
    return query


class Marks:
    """The captures of one query in one file, as text and byte span."""

    def __init__(self, module: Module, name: str) -> None:
        tree = module.parsed.tree
        query = _query(tree.language, "python" if module.python else "typescript", name)
        self._text = module.source.text
        self._captures = QueryCursor(query).captures(tree.root_node)

    def __getitem__(self, role: str) -> list[tuple[str, int, int]]:
        spans = sorted(node.byte_range for node in self._captures.get(role, ()))
        return [(self._text[start:end][:200].decode(errors="replace"), start, end) for start, end in spans]
