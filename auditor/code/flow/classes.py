"""A class with its bases, and which of them defines a member."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import (
    Cls,
    Opaque,
    present,
)
from auditor.code.knowledge.words import group
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def lineage(m: Machine, cls: Cls) -> list[Cls | Opaque]:
    """A class and its bases, most derived first. Bases from libraries come last."""
    if cls.lineage is None:
        found: list[Cls | Opaque] = [cls]
        cls.lineage = found
        for written in (base.args[-1] if type(base) is ir.Call and base.args else base for base in cls.node.bases):
            if not isinstance(written, ir.Name | ir.Attr):
                continue  # of `Mixin(Base)`, only the base is followed
            with m.isolated(cls.scope.module):
                for base in present(m.evaluate(written, cls.scope)):
                    above = lineage(m, base) if type(base) is Cls else [base] if type(base) is Opaque else []
                    found = [*(item for item in found if item not in above or item is cls), *above]
        cls.lineage = sorted(dict.fromkeys(found), key=lambda item: type(item) is Opaque)
    return cls.lineage


def declaration(m: Machine, cls: Cls, name: str, after: Cls | None = None) -> tuple[Cls, ir.Node] | None:
    """The class of the lineage that defines a member, and the definition."""
    nodes = None if after else cls.scope.module.bindings(cls.node).bound.get(name)
    if nodes:
        return cls, _chosen(nodes)
    classes = [item for item in lineage(m, cls) if type(item) is Cls]
    for holder in classes[classes.index(after) + 1 if after in classes else 0 :]:
        if nodes := holder.scope.module.bindings(holder.node).bound.get(name):
            return holder, _chosen(nodes)
    return None


def _chosen(nodes: list[ir.Node]) -> ir.Node:
    if len(nodes) == 1:
        return nodes[0]
    return next((node for node in nodes if type(node) is ir.Function and node.kind == "getter"), nodes[-1])


def is_enum(cls: Cls) -> bool:
    return any(ir.last_name(base) in ("Enum", "StrEnum") for base in cls.node.bases)


def may_equal_a_constant(cls: Cls) -> bool:
    """As a member of an enumeration does, or an object whose class or base class compares in its own way."""
    module = cls.scope.module
    return module.python and (bool(cls.node.bases) or "__eq__" in module.bindings(cls.node).bound)


def is_generic(function: ir.Function) -> bool:
    """The type of its argument picks one of the functions that are registered with it."""
    return any(ir.last_name(decorator) in group("generic_decorators") for decorator in function.decorators)
