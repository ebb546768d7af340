"""Members that code attaches to a function, a class, a prototype or the global object after it is made."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow.classes import lineage
from auditor.code.flow.scope import assigned_elsewhere
from auditor.code.flow.values import (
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

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module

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


def of_the_global_object(m: Machine, module: Module, written: str) -> Value | None:
    """What a file keeps in `globalThis.name`, if that has code to follow."""
    key = "global", module, written
    if key not in m.remembered:
        m.remembered[key] = Record({}, 0)
        kept = [option for value in assigned_elsewhere(m, module, None, written) for option in present(value)]
        m.remembered[key] = join([value for value in kept if type(value) is Instance] or [m.remembered[key]])
    return None if type(m.remembered[key]) is Record else m.remembered[key]


def _methods(owner: Func | Cls) -> dict[str, Value]:
    prototype = owner.attached.get(PROTOTYPE) if owner.attached else None
    return prototype.fields if type(prototype) is Record else {}


def _is_followed(value: Value) -> bool:
    return isinstance(value, Cls | Instance | Record) or bool(callables([value]))
