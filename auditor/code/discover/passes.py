"""The scopes in which the program reaches a place: one for each pass of the loops over known tables around it."""

from typing import NamedTuple

from auditor.code.flow import containers
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope, step_into
from auditor.code.flow.values import Opaque, Record, Seq, Value
from auditor.code.knowledge.words import group
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_CONTEXTS = 1_000


class _Loop(NamedTuple):
    target: ir.Node
    source: ir.Node
    body: ir.Function
    by_callback: bool = False  # over a map, such a loop gives each value and then its key
    key: ir.Node | None = None


def contexts(m: Machine, module: Module, path: list[ir.Node]) -> list[Scope]:
    """Those of a path's last node."""
    scopes = [m.module_scope(module)]
    for above, holder, node in zip([None, *path], path, path[1:], strict=False):
        loop = _loop(module, above, holder, node)
        passes = [_passes(m, scope, loop) if loop else [] for scope in scopes]
        pairs = zip(scopes, passes, strict=True)
        scopes = [inner for scope, each in pairs for inner in each or [step_into(m, scope, holder, node)]]
        del scopes[MAX_CONTEXTS:]
    return scopes


def _loop(module: Module, above: ir.Node | None, holder: ir.Node, node: ir.Node) -> _Loop | None:
    """A statement, a comprehension, a method with a callback, or a library's function with a table and a callback."""
    if isinstance(holder, ir.Loop | ir.Comprehension) and holder.target is not None and node is not holder.source:
        body = module.as_function(holder, holder.body if type(holder) is ir.Loop else [])
        return _Loop(holder.target, holder.source, body)
    if type(holder) is not ir.Function or type(above) is not ir.Call:
        return None
    name = ir.last_name(above)
    targets = [param.target for param in holder.params[name == "reduce" :]]
    if not targets or name not in group("iterating_methods") | group("iterating_functions"):
        return None
    source = above.args[0] if holder in above.args[1:] else above.func.owner if type(above.func) is ir.Attr else None
    return _Loop(targets[0], source, holder, True, next(iter(targets[1:]), None)) if source else None


def _passes(m: Machine, scope: Scope, loop: _Loop) -> list[Scope]:
    passes: list[Scope] = []
    with m.isolated(scope.module):
        for key, item in _entries(m, m.evaluate(loop.source, scope), loop.by_callback):
            if not isinstance(item, Opaque):
                passes.append(Scope(scope.module, scope, loop.body, True, this=scope.this, cls=scope.cls))
                m.assign(loop.target, item, passes[-1])
                if key is not None and loop.key is not None:
                    m.assign(loop.key, key, passes[-1])
    return passes


def _entries(m: Machine, source: Value, by_callback: bool) -> list[tuple[Value | None, Value]]:
    if by_callback and type(source) is Record:
        return [(row.items[0], row.items[1]) for row in containers.view(m, source, "entries").items if type(row) is Seq]
    return [(None, item) for item in containers.iterate(m, source)]
