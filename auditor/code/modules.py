"""Parsed files, kept for the life of a worker and shared by everything that it analyses."""

import re
from bisect import bisect_right
from collections import OrderedDict
from functools import cached_property
from operator import attrgetter

from auditor.code.outline import Outline
from auditor.code.source import Source, load
from auditor.code.syntax import bundles, ir
from auditor.code.syntax.python import PythonConverter
from auditor.code.syntax.typescript_statements import TypeScriptConverter
from auditor.code.tree import SourceTree
from auditor.model import Location

CACHED_BYTES = 16_000_000  # a whole tree takes some twenty times the size of its source
_START = attrgetter("start")
_ASSIGNED = re.compile(rb"[ \t]*(?::[\w \[\]|.,]{1,60}?(?= =)[ ]|[-+|]|\|\||\?\?)?=(?![=>])|\+\+|--")
_STATEMENT_START = re.compile(rb"(?:\n[ \t]+|(?:[{;):>]|\belse|\breturn)[ \t]*)\Z")
_OVERLAP = 6  # siblings may share text, as the names of one import do


class Bindings:
    """Where each name of a function, class or module gets its value, and where it is then filled in."""

    def __init__(self, body: list[ir.Node]) -> None:
        self.bound: dict[str, list[ir.Node]] = {}
        self.filled: dict[str, list[ir.Node]] = {}
        for node in ir.statements(body):
            if isinstance(node, ir.Definition):
                self.bound.setdefault(node.name, []).append(node)
            elif type(node) is ir.Assign or type(node) is ir.Param or type(node) is ir.Loop:
                self._assignment(node)
            elif type(node) is ir.Call and type(node.func) is ir.Attr and node.func.name in _FILLERS:
                self._fill(node.func, node)
            elif type(node) is ir.Call and node.args and ir.last_name(node) == "assign":
                self._fill(node.args[0], node)

    def _assignment(self, node: ir.Assign | ir.Param | ir.Loop) -> None:
        if node.target is None:
            return
        for name in ir.bound_names(node.target):
            self.bound.setdefault(name, []).append(node)
        if isinstance(node.target, ir.Attr | ir.Index):
            self._fill(node.target, node)
        if type(node) is ir.Assign and type(node.value) is ir.Assign:
            self._assignment(node.value)

    def _fill(self, target: ir.Node, node: ir.Node) -> None:
        owner = ir.root(target)
        if type(owner) is ir.Name and owner.id not in ("self", "this"):
            self.filled.setdefault(owner.id, []).append(node)


_FILLERS = frozenset({"append", "extend", "insert", "add", "update", "setdefault", "push", "unshift", "set"})
_FILLING = rb"%%b[?!]?\.(?:%b)\(" % "|".join(sorted(_FILLERS)).encode()


def _fills(path: list[ir.Node], name: str) -> bool:
    match path[-1:]:
        case [ir.Call(func=ir.Attr(owner=owner))]:
            return ir.last_name(owner) == name and bool(ir.trimmed(path, ir.Function))
    return False


class Module:
    def __init__(self, source: Source, may_fold: bool) -> None:
        self.source = source
        self.outline = Outline(source, may_fold)
        self.path = source.path
        self.python = source.language == "python"
        self._levels: dict[ir.Node | None, list[ir.Node]] = {}
        self._assignments: dict[str, int] = {}
        self._added_to: dict[str, bool] = {}
        self._blocks: dict[ir.Node, ir.Function] = {}
        self._bindings: dict[ir.Node | None, Bindings] = {}

    @cached_property
    def body(self) -> list[ir.Node]:
        converter = (PythonConverter if self.python else TypeScriptConverter)(self.source.text, self.outline.unfold)
        statements = converter.block(self.outline.parsed.tree.root_node)
        return statements if self.python else bundles.program(statements)

    def bindings(self, owner: ir.Definition | None) -> Bindings:
        found = self._bindings.get(owner)
        if found is None:
            found = self._bindings[owner] = Bindings(owner.body if owner else self.body)
        return found

    def unaliased(self, name: str) -> str:
        """`a` for `b`, after `import a as b`."""
        bound = self.bindings(None).bound.get(name, ())
        source = bound[0].value if bound and type(bound[0]) is ir.Assign else None
        return source.name if type(source) is ir.Import and source.name and source.name != "default" else name

    def text(self, node: ir.Node) -> str:
        return self.source.text[node.start : node.end].decode(errors="replace")

    def assignments(self, name: str) -> int:
        """How many statements open by giving a value to a variable, or to a `.field` or `["key"]`."""
        if name not in self._assignments:
            text, needle, count, at = self.source.text, name.encode(), 0, 0
            while (at := text.find(needle, at) + len(needle)) >= len(needle):
                if sign := _ASSIGNED.match(text, at):
                    count += name[0] in ".[" or self._sets_a_variable(at - len(needle), sign.end())
            self._assignments[name] = count
        return self._assignments[name]

    def _sets_a_variable(self, start: int, end: int) -> bool:
        """A keyword argument is spelled alike, and so is the type before the sign of a declaration."""
        if not _STATEMENT_START.search(self.source.text[max(0, start - 120) : start]):
            return False
        path = self.path_to(start, end)
        path = ir.trimmed(path, ir.Assign) if path and type(path[-1]) is ir.Op else path  # the value of `x += y`
        return len(path) > 1 and type(node := path[-1]) is ir.Assign and node.target.start == start

    def is_added_to(self, name: str) -> bool:
        """A function calls a method such as `append` on a variable or field of this name."""
        if name not in self._added_to:
            calls = re.finditer(_FILLING % re.escape(name.encode()), self.source.text)
            paths = (ir.trimmed(self.path_to(*call.span()), ir.Call) for call in calls)
            self._added_to[name] = any(_fills(path, name) for path in paths)
        return self._added_to[name]

    def code_size(self, node: ir.Node) -> int:
        """Its bytes, less those of a docstring."""
        before, _, rest = self.source.text[node.start : node.end].partition(b'"""')
        return len(before) + len(rest.partition(b'"""')[2])

    def span(self, node: ir.Node, label: str = "") -> Location:
        return self.source.location(node.start, node.end, label)

    def line(self, node: ir.Node, label: str = "") -> Location:
        """The first line of a node; for a definition, the line of its name."""
        start = node.head if isinstance(node, ir.Definition) else node.start
        end = self.source.text.find(b"\n", start, node.end)
        return self.source.location(start, node.end if end < 0 else end, label)

    def as_function(self, node: ir.Node, body: list[ir.Node]) -> ir.Function:
        """A block, such as a loop's body, as a function without parameters."""
        if node not in self._blocks:
            self._blocks[node] = ir.Function(node.start, node.end, "", node.start, [], None, body)
        return self._blocks[node]

    def path_to(self, start: int, end: int) -> list[ir.Node]:
        """The nodes that hold a span, from the top down."""
        path: list[ir.Node] = []
        while True:
            level = self._level(path[-1] if path else None)
            after = bisect_right(level, start, key=_START)
            holders = [node for node in level[max(0, after - _OVERLAP) : after] if end <= node.end]
            if not holders:
                return path
            path.append(holders[0] if len(holders) == 1 else min(holders, key=lambda node: node.end - node.start))

    def _level(self, holder: ir.Node | None) -> list[ir.Node]:
        level = self._levels.get(holder)
        if level is None:
            level = self._levels[holder] = sorted(ir.children(holder) if holder else self.body, key=_START)
        return level


class Modules:
    """Loads modules on demand, and forgets the least recently used ones."""

    def __init__(self, tree: SourceTree, may_fold: bool) -> None:
        self.tree = tree
        self._may_fold = may_fold
        self._loaded: OrderedDict[str, Module] = OrderedDict()
        self._size = 0

    def load(self, path: str, source: Source | None = None) -> Module:
        """Raises `Skipped` or `Unreadable`."""
        module = self._loaded.get(path)
        if module is None:
            source = source or load(self.tree, path)
            module = self._loaded[path] = Module(source, self._may_fold)
            self._size += len(source.text)
        self._loaded.move_to_end(path)
        return module

    def trim(self) -> None:
        """Call between files: nodes are compared by identity while one is analysed."""
        if self._size > CACHED_BYTES:
            while self._size > CACHED_BYTES // 2:
                self._size -= len(self._loaded.popitem(last=False)[1].source.text)
