"""Members that code attaches to a function, a class, a prototype or a shared object after it is made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow.classes import lineage
from auditor.code.flow.scope import Scope, assigned_elsewhere
from auditor.code.flow.values import (
    NONE,
    Args,
    Cls,
    Func,
    Instance,
    Opaque,
    Origin,
    Record,
    Value,
    callables,
    is_none,
    join,
    present,
    soften,
)
from auditor.code.knowledge.words import group
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

PROTOTYPE = "prototype"


def put(owner: Func | Cls, name: str, value: Value) -> None:
    """Set-up code assigns to `owner.name`. A flag on a function is left to the code that reads a tool's flags."""
    if not is_none(value) and (type(owner) is Cls or _is_followed(value)):
        owner.attached = {**(owner.attached or {}), name: soften(value, name)}


def get(owner: Func | Cls, name: str) -> Value | None:
    if name == PROTOTYPE and not owner.scope.module.python and name not in (owner.attached or {}):
        put(owner, name, Record({}, 0, Opaque(f"{owner.node.name}.{name}", Origin.UNKNOWN)))
    return owner.attached.get(name) if owner.attached else None


def method(m: Machine, instance: Instance, name: str) -> Value | None:
    """One that was added to the instance's class or to a base."""
    for cls in lineage(m, instance.cls):
        if type(cls) is Cls and cls.attached:
            found = (cls.attached if cls.scope.module.python else _methods(cls)).get(name)
            if type(found) is Func:
                return replace(found, this=instance)
    return None


def constructed(m: Machine, function: Func, args: Args) -> Value | None:
    """The object that a function with methods on its prototype makes. None for any other function."""
    methods = _methods(function)
    if not methods or function.this is not None:
        return None
    made = Record({}, m.run.epoch)
    made.fields = {name: replace(value, this=made) if type(value) is Func else value for name, value in methods.items()}
    m.call(replace(function, this=made), args)
    return made


def kept_elsewhere(m: Machine, node: ir.Attr | ir.Index, scope: Scope, found: Value) -> Value:
    """What `state.client` holds, where other code of the file puts an object into that shared `state`."""
    if not (is_none(found) or (type(found) is Opaque and not (found.hint or found.args or found.taint))):
        return found
    if type(node.owner) is not ir.Name or node.owner.id in scope.variables or node.owner.id == "this":
        return found
    module, written = scope.module, scope.module.text(node)
    member = f".{node.name}" if isinstance(node, ir.Attr) else written.removeprefix(node.owner.id)
    if (type(node) is ir.Index and type(node.key) is not ir.Lit) or not module.assignments(member):
        return found
    if (module, written) not in m.remembered:
        m.remembered[module, written] = NONE
        kept = [option for value in assigned_elsewhere(m, module, None, written) for option in present(value)]
        of_the_global = node.owner.id in group("global_objects")
        objects = [value for value in kept if _is_a_service(value) or (of_the_global and type(value) is Record)]
        m.remembered[module, written] = join(objects or [NONE])
    return found if m.remembered[module, written] is NONE else m.remembered[module, written]


def is_the_global_object(m: Machine, value: Value) -> bool:
    named = type(value) is Opaque and value.origin is Origin.IMPORTED and value.name in group("global_objects")
    return named and not m.entry.python


def _is_a_service(value: Value) -> bool:
    return type(value) is Instance or (type(value) is Opaque and value.origin is Origin.IMPORTED and bool(value.args))


def _methods(owner: Func | Cls) -> dict[str, Value]:
    prototype = owner.attached.get(PROTOTYPE) if owner.attached else None
    return prototype.fields if type(prototype) is Record else {}


def _is_followed(value: Value) -> bool:
    return isinstance(value, Cls | Instance | Record) or bool(callables([value]))
