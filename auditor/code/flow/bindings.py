"""Assignment: to variables, fields and patterns."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import attached, batches, containers, selection, streams, tool_calls
from auditor.code.flow.classes import declaration
from auditor.code.flow.getters import is_a_switch
from auditor.code.flow.scope import Scope, as_default, setter_of
from auditor.code.flow.values import (
    CHANGED,
    FIRST_INPUT,
    NONE,
    Answer,
    Args,
    Cls,
    Const,
    Func,
    Instance,
    Native,
    Opaque,
    Origin,
    Picked,
    Place,
    Record,
    Selector,
    Seq,
    Text,
    Union,
    Value,
    data,
    is_none,
    join,
    options,
    string,
)
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def declared_value(m: Machine, node: ir.Assign, scope: Scope) -> Value:
    """The assigned value. Where it is unknown, the annotation says what it is."""
    value = m.evaluate(node.value, scope) if node.value else NONE
    if node.annotation is None:
        return value
    hint = (node.annotation, scope)
    if type(kind := node.annotation) is ir.Index and ir.last_name(kind.owner) in group("holder_types"):
        held = Opaque("", Origin.UNKNOWN, hint=(ir.first_parameter(kind), scope))
        return Record({"get": Native(lambda _: held)}, m.run.epoch, data())
    if type(value) is Opaque and value.origin is Origin.UNKNOWN and value.hint is None:
        return replace(value, hint=hint)
    if type(value) is Opaque and value.origin is Origin.INPUT and _is_handed_in_by_keyword(node, scope):
        return Opaque(ir.last_name(node.annotation), Origin.UNKNOWN, hint=hint)
    if is_none(value) and (scope.static or scope.function is None or type(node.target) is ir.Attr):
        name = ir.last_name(node.target)
        return Const(None, name or "default", other=Opaque(name, Origin.UNKNOWN, hint=hint))
    return value


def _is_handed_in_by_keyword(node: ir.Assign, scope: Scope) -> bool:
    """`desktop: Desktop = kwargs["desktop"]`, in a function that has the model's arguments as named parameters."""
    params = scope.function.params if scope.function and scope.module.python else []
    if len(params) < 2 + (scope.this is not None) or params[-1].rest != "**" or type(node.annotation) is not ir.Name:
        return False
    source = node.value.func if type(node.value) is ir.Call else node.value
    is_a_class = node.annotation.id.lstrip("_")[:1].isupper() and not says(node.annotation.id, "type_of_data")
    return is_a_class and isinstance(source, ir.Index | ir.Attr) and ir.last_name(source.owner) == params[-1].name


def assign(m: Machine, target: ir.Node, value: Value, scope: Scope, declares: bool = False) -> None:
    if type(target) is ir.Name:
        _set_variable(
            m, scope, target.id, selection.as_key(m, target.id, value) if m.run.premises.keys else value, declares
        )
    elif type(target) is ir.Attr:
        owner = m.evaluate(target.owner, scope)
        if type(owner) is Instance and value.taint and (setter := setter_of(m, owner, target.name)):
            m.run.here = Place(scope.module, target)
            m.call(setter, Args([value]))
        _store(m, owner, target.name, value)
    elif type(target) is ir.Index:
        owner, key = m.evaluate(target.owner, scope), m.evaluate(target.key, scope)
        if type(owner) is Instance and not m.run.setup and declaration(m, owner.cls, "__setitem__"):
            m.run.here = Place(scope.module, target)
            m.call(m.member(owner, "__setitem__"), Args([key, value]))
        _store(m, owner, string(key), value)
    elif type(target) is ir.Arr:
        value = tool_calls.unpacked(m, value, len(target.items))
        for position, item in enumerate(target.items):
            whole = type(item) is ir.Spread
            assign(m, item, value if whole else containers.item(m, value, Const(position)), scope)
    elif type(target) is ir.Obj:
        for entry in target.entries:
            part = m.member(value, entry.key) if isinstance(entry.key, str) else value
            assign(m, entry.value, streams.member(m, value, entry.key, part), scope)
    elif type(target) is ir.Spread:
        assign(m, target.value, value, scope)
    elif type(target) is ir.Op and target.op == "default":
        inner, default = target.operands
        assign(m, inner, with_default(m, value, default, ir.last_name(inner), scope), scope)


def with_default(m: Machine, value: Value, default: ir.Node, name: str, scope: Scope) -> Value:
    results = []
    for option in options(value):
        other = option.other if type(option) is Const and option.value is None else option
        if other is None:
            results.append(m.evaluate(default, scope))
        elif type(other) is Opaque and not other.taint and (other.origin is Origin.UNKNOWN or is_a_switch(other)):
            results.append(as_default(m.evaluate(default, scope), other.last or name, other))
        else:
            results.append(other)
    return join(results)


def _set_variable(m: Machine, scope: Scope, name: str, value: Value, declares: bool) -> None:
    """A closure may assign to a variable of the call around it."""
    if declares and name not in scope.variables and (not scope.module.python or _has_nonlocal(scope)):
        outer = scope.parent
        while outer is not None and outer.epoch == m.run.epoch and not outer.static:
            if type(old := outer.variables.get(name)) is Const:
                outer.variables[name] = join([old, value])
                break
            outer = outer.parent
    scope.variables[name] = value


def _has_nonlocal(scope: Scope) -> bool:
    nested = scope.function if scope.parent and not scope.parent.static and scope.parent.function else None
    return nested is not None and scope.module.source.text.find(b"nonlocal ", nested.start, nested.end) >= 0


def _store(m: Machine, owner: Value, key: str | None, value: Value) -> None:
    for target in options(owner):
        if type(target) is Instance and key is not None and target.epoch == m.run.epoch:
            old = target.fields.get(key)
            target.fields[key] = value if old is None or is_none(old) else old if is_none(value) else join([old, value])
        elif type(target) is Record and target.epoch == m.run.epoch:
            containers.store(target, key, value)
            batches.note(m, target, [value] if key is None else [])
        elif isinstance(target, Func | Cls) and key is not None and m.run.setup:
            attached.put(target, key, value)
        elif type(target) is Opaque and key is not None and type(value) is Answer:
            m.run.kept_answers[target.name, key] = value


def after_approval(m: Machine, node: ir.Assign, value: Value, scope: Scope) -> Value:
    """Marks an input that is given a new value after a person saw the old one."""
    if not scope.shown or type(variable := ir.root(node.target)) is not ir.Name or variable.id not in scope.seen:
        return value
    old = scope.variables.get(variable.id)
    if old is None or old.taint & scope.shown < FIRST_INPUT or _only_tidied(node, value):
        return value
    m.run.changed = m.run.changed or Place(scope.module, node)
    if variable is node.target:
        return _changed(value)
    scope.variables[variable.id] = _changed(old)
    return value


def _only_tidied(node: ir.Assign, value: Value) -> bool:
    """`x = x.strip()` and `x = Path(x)` keep the meaning, and `x = answer.x` is the person's own edit."""
    if type(node.value) is ir.Call and isinstance(value, Opaque) and value.origin is not Origin.UNKNOWN:
        return value.last in group("tidying_calls")
    if type(node.value) is ir.Op and node.value.op in ("or", "??", "?"):
        return True
    return any(isinstance(option, Opaque) and option.name.startswith("answer") for option in options(value))


def _changed(value: Value) -> Value:
    if isinstance(value, Opaque | Text | Record | Seq | Union) and not isinstance(value, Selector | Picked):
        return replace(value, taint=value.taint | CHANGED)
    return data("", CHANGED) if type(value) is Const else value
