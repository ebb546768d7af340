"""Decorated methods, as compilers write them: a helper is called with the decorators and the method's name."""

import re

from auditor.code.flow.calls import decorate
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope
from auditor.code.flow.values import Cls, Func, options
from auditor.code.syntax import ir


def apply_decorators(m: Machine, helper: ir.Call, scope: Scope) -> None:
    match helper.args:
        case [ir.Arr() as listed, ir.Attr(owner=owner), ir.Lit(value=str(name)), *_]:  # the experimental kind
            _apply(m, listed, _class_of(m, owner, scope), name, scope)
        case [_, _, ir.Lit(value=str(name)), ir.Name() as listed, owner, *_]:  # the standard kind, by esbuild
            _apply(m, listed, _class_of(m, owner, scope), name, scope)
        case [_, _, ir.Name() as listed, ir.Obj() as context, *_]:  # and by tsc, inside the class
            if type(title := ir.entries(context).get("name")) is ir.Lit:
                _apply(m, listed, scope.cls, str(title.value), scope)


def _class_of(m: Machine, node: ir.Node, scope: Scope) -> Cls | None:
    return next((found for found in options(m.evaluate(node, scope)) if type(found) is Cls), None)


def _apply(m: Machine, listed: ir.Arr | ir.Name, cls: Cls | None, name: str, scope: Scope) -> None:
    if cls is not None and type(method := m.member(m.any_instance(cls), name)) is Func:
        decorate(m, method, listed.items if type(listed) is ir.Arr else _kept_in(ir.last_name(listed), cls), scope)


def _kept_in(variable: str, cls: Cls) -> list[ir.Node]:
    """The list is assigned before the class, inside it, or in its `extends` clause."""
    module = cls.scope.module
    assignments = re.finditer(rb"\b%b\s*=\s*\[" % re.escape(variable.encode()), module.source.text)
    nearby = [node for found in assignments for node in module.path_to(*found.span())[-1:]]
    for node in (*(part for base in cls.node.bases for part in ir.descendants(base)), *nearby):
        if type(node) is ir.Assign and ir.last_name(node.target) == variable and type(node.value) is ir.Arr:
            return node.value.items
    return []
