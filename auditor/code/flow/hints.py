"""Finds out what an unknown object is: from its type annotation, or from what callers pass for it."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow.scope import Scope, scope_at
from auditor.code.flow.values import Cls, Instance, Opaque, Origin, Record, Seq, Value, join, present
from auditor.code.knowledge.words import group, says, words
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_CALLERS = 3
MIN_SEARCHED_NAME = 5


def resolve(m: Machine, value: Opaque) -> Value:
    """Any instance of the annotated class, or the value itself without its hint."""
    assert value.hint is not None
    annotation, scope = value.hint
    typed = m.remembered.get(value.hint)
    if typed is None:
        m.remembered[value.hint] = typed = Opaque("", Origin.UNKNOWN)
        with m.isolated(scope.module):
            found = _passed(m, annotation, scope) if type(annotation) is ir.Param else _types(m, annotation, scope)
            found = _behind_an_interface(m, annotation, scope, found) or found
            m.remembered[value.hint] = typed = join(found or [typed])
    if type(typed) is not Opaque:
        return typed
    if typed.origin is Origin.DATA:
        origin = Origin.INPUT if value.origin is Origin.INPUT else Origin.DATA
        return replace(value, origin=origin, hint=None)
    name = typed.name if typed.origin is Origin.IMPORTED else f"{value.name} {typed.name}".strip()
    return replace(value, name=name, origin=typed.origin, hint=None)


def carried_by(context: Opaque, name: str) -> Opaque | None:
    """The app's own object in a framework's context, such as `RunContext[Deps]`."""
    match context.hint:
        case (ir.Index(owner=kind) as generic, scope):
            if says(scope.module.unaliased(ir.last_name(kind)), "context_type"):
                hint = ir.first_parameter(generic), scope
                return Opaque(f"{context.name}.{name}", Origin.UNKNOWN, owner=context, hint=hint)
    return None


def _behind_an_interface(m: Machine, annotation: ir.Node, scope: Scope, found: list[Value]) -> list[Value]:
    """The object that a caller passes, where a parameter's type is an interface or an abstract class."""
    if scope.module.python or not scope.static or scope.function is None or type(annotation) is not ir.Name:
        return []
    if not found or not all(type(kind) is Instance and kind.cls.node.abstract for kind in found):
        return []
    params = [param for param in scope.function.params if param.annotation is annotation]
    return _passed(m, params[0], scope) if params else []


def _passed(m: Machine, param: ir.Param, scope: Scope) -> list[Value]:
    """The first object that a caller of a function or constructor is seen to pass."""
    function = scope.function
    if function is None or param not in function.params:
        return []
    constructs = scope.cls is not None and function.name in ("__init__", "constructor")
    name = scope.cls.node.name if scope.cls and constructs else function.name
    if (scope.cls is not None and not constructs) or len(name) < MIN_SEARCHED_NAME:
        return []
    holder = scope.module.path_to(function.start, function.end)[-2:-1]
    if holder and type(holder[0]) is ir.Entry and len(words(name)) == 1:
        return []  # a method with a common name, such as a stream's `start`
    position = function.params.index(param) - (constructs and scope.module.python)
    for module, path in islice(m.project.callers(name, scope.module.path), MAX_CALLERS):
        call = path[-1]
        if type(call) is ir.Call:
            given = [*call.args[position : position + 1], *(e.value for e in call.keywords if e.key == param.name)]
            for value in present(m.evaluate(given[0], scope_at(m, module, path))) if given else ():
                value = resolve(m, value) if type(value) is Opaque and value.hint else value
                if type(value) is Instance and constructs:
                    return [m.any_instance(value.cls)]  # other callers may set it up differently
                if isinstance(value, Record | Instance) or (type(value) is Opaque and value.origin is Origin.IMPORTED):
                    return [value]
    return []


def _types(m: Machine, node: ir.Node, scope: Scope, within: tuple[ir.Node, ...] = ()) -> list[Value]:
    """`within` holds the aliases that are being spelled out, as one may mention itself."""
    if type(node) is ir.Function:  # stands for what it returns
        return _types(m, node.returns(), scope, within) if node.returns else []
    if type(node) is ir.Op:
        return [found for operand in node.operands for found in _types(m, operand, scope, within)]
    if type(node) is ir.Lit:
        quoted = isinstance(node.value, str) and scope.module.python and node.value.isidentifier()
        return _types(m, ir.Name(node.start, node.end, str(node.value)), scope, within) if quoted else []
    if type(node) is ir.Index:
        name = scope.module.unaliased(ir.last_name(node.owner))
        inner = node.key.items if type(node.key) is ir.Arr else [node.key]
        if name in group("transparent_types"):
            choices = inner[: None if name == "Union" else 1]
            return [found for item in choices for found in _types(m, item, scope, within)]
        if name in group("list_types") and inner:
            return [Seq([Opaque("", Origin.UNKNOWN, hint=(inner[0], scope))], -1, exact=False)]
        node = node.owner
    name = scope.module.unaliased(ir.last_name(node))
    if name in group("plain_types") or name in group("list_types"):
        return [Opaque("", Origin.DATA)]
    if name in group("vague_types") or not isinstance(node, ir.Name | ir.Attr | ir.Class):
        return []
    if (meant := _alias(node, scope)) is not None:
        return [] if meant in within else _types(m, meant, m.module_scope(scope.module), (*within, meant))
    found: list[Value] = []
    for kind in present(m.evaluate(node, scope)):
        if type(kind) is Cls:
            found.append(m.any_instance(kind))
        elif type(kind) is Opaque and kind.args is None:
            found.append(Opaque(kind.name, kind.origin if "." in kind.name else Origin.UNKNOWN))
    return found


def _alias(node: ir.Node, scope: Scope) -> ir.Index | None:
    """`Annotated[Client, ...]`, where the module gives that a name."""
    match scope.module.bindings(None).bound.get(node.id) if type(node) is ir.Name else None:
        case [ir.Assign(value=ir.Index() as meant)] if ir.last_name(meant.owner) in group("transparent_types"):
            return meant
    return None
