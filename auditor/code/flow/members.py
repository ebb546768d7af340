"""The members of objects, classes and instances."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import (
    answers,
    approvers,
    asking,
    attached,
    command_line,
    hints,
    namesakes,
    namespaces,
    ordinary,
    reply_text,
    schemas,
    tool_calls,
)
from auditor.code.flow.classes import declaration, is_enum, is_generic, lineage
from auditor.code.flow.construction import CONSTRUCTORS, base_may_set, build, build_own, enter, fill, put_off
from auditor.code.flow.defaults import unless_changed
from auditor.code.flow.getters import names_a_switch
from auditor.code.flow.run import Supposing
from auditor.code.flow.scope import Scope, as_kept, assigned_elsewhere, step_into
from auditor.code.flow.values import (
    ANY_FIELD,
    DESTINATION,
    FALSE,
    HEAD,
    NONE,
    TRUE,
    UNKNOWN,
    Answer,
    Args,
    Cls,
    Const,
    Declared,
    Func,
    Instance,
    Namespace,
    Native,
    Opaque,
    Origin,
    Picked,
    Place,
    Record,
    Selector,
    Union,
    Value,
    data,
    fields_of,
    is_none,
    join,
    options,
    present,
    soften,
    string,
    truth,
)
from auditor.code.knowledge.schema import ReplySpec
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_NAME = 160


def member(m: Machine, owner: Value, name: str) -> Value:
    if isinstance(owner, Opaque):
        return _of_opaque(m, owner, name)
    if type(owner) is Instance:
        return _of_instance(m, owner, name)
    if type(owner) is Record:
        return field_of(m, owner, name)
    if type(owner) is Union:
        return join([member(m, option, name) for option in present(owner)] or [NONE])
    if type(owner) is Const:
        if owner.other is not None:
            return member(m, owner.other, name)
        return owner if name == "value" or owner.value is None else data(name)
    if type(owner) is Cls:
        return _static(m, owner, name)
    if type(owner) is Namespace:
        return namespaces.member(m, owner, name)
    if type(owner) is Answer:
        return answers.member(owner, name)
    if type(owner) is Declared:
        if name == "name" and owner.named:
            return Const(owner.name)
        return owner.handler if says(name, "runs_tool") else data(name)
    if type(owner) is Func and (added := attached.get(owner, name)):
        return added
    if type(owner) is Func and name == "constructor":
        return Opaque("Function", Origin.IMPORTED)
    if type(owner) is Func and name in ("default", "__code__"):
        return owner  # as a compiler imports a module that is one function, or as a copy is made
    if type(owner) is Func and name in ("__name__", "name"):
        return Const((owner.wraps or owner).node.name)
    return data(name, owner.taint)


def _of_opaque(m: Machine, owner: Opaque, name: str) -> Value:
    if owner.hint is not None:
        if m.run.dispatching and (selected := tool_calls.typed_field(m, owner, name)):
            return selected
        if name in group("typed_members") and (carried := hints.carried_by(owner, name)):
            return carried
        typed = hints.resolve(m, owner)
        if typed is not owner and not _spreads(typed, owner.hint[0]):
            return member(m, typed, name)
    if m.run.supposing is not Supposing.NOTHING and (verdict := _supposed(m, owner, name)):
        return verdict
    if m.run.replies and name in group("holds_a_reply") and not owner.taint:
        return reply_text.reply(m)
    if m.run.kept_answers and (answer := m.run.kept_answers.get((owner.name, name))):
        return answer
    path = f"{owner.name}.{name}"
    if len(path) > MAX_NAME:
        path = f"{path[:60]}.{path[-80:]}"
    if type(owner) is Picked and name == "default" and not owner.path:
        return owner  # of a module that is loaded by the tool's name
    if type(owner) is Picked and name == "name" and not owner.path:
        return Selector("tool.name", Origin.INPUT)  # the name that it was looked up by
    if type(owner) is Picked and says(name, "rates_a_tool"):
        m.run.ratings_read.add(name)
        if name in m.run.assumed:
            return m.run.assumed[name]
    if type(owner) is Picked:
        return Picked(path, owner.origin, owner.taint, table=owner.table, path=(*owner.path, name))
    if type(owner) is Selector:
        return (
            member(m, tool_calls.whole_call(m), name)
            if not owner.name
            else Opaque(path, Origin.DATA, owner.taint, owner)
        )
    if m.run.dispatching and (selected := tool_calls.field(m, owner, name)):
        return selected
    if (default := command_line.flag(m, owner, name)) is not None:
        return default
    if name == "name" and owner.last[:1].isupper() and string(fields_of(owner).get(name)):
        return fields_of(owner)[name]  # of a definition that a library's class was given
    if name in group("app_objects"):
        return Opaque(name, Origin.UNKNOWN, owner.taint)
    if owner.origin is Origin.IMPORTED:
        if attached.is_the_global_object(m, owner):
            return Opaque(name, Origin.IMPORTED)
        if name == "default" and owner.args is None:
            return owner
        if owner.name in ("process.env", "os.environ") and name.upper() == name:
            return Const(None, name, other=data(name))
    if says(name, "approval_setting") and _holds_settings(owner):
        return namesakes.default(m, name) or Opaque(path, owner.origin, owner.taint, owner)
    if name in m.catalog.replying and owner.origin is not Origin.DATA and m.run.stack:
        for known in m.catalog.lookup(path, False):
            if type(known.spec) is ReplySpec:
                return asking.reply(m, known.spec, path)
    if (owner.origin is Origin.INPUT or owner.taint & HEAD) and (
        says(name, "destination") or (says(name, "local_path") and says(m.run.title, "downloads"))
    ):
        return Opaque(path, owner.origin, owner.taint | DESTINATION, owner)
    return Opaque(path, owner.origin, owner.taint, owner)


def _supposed(m: Machine, owner: Opaque, name: str) -> Value | None:
    if m.run.supposing is Supposing.NO_TERMINAL and says(name, "has_a_terminal"):
        return Native(lambda _: FALSE) if name.islower() else FALSE
    if m.run.supposing is Supposing.CLAIMED_YES and says(name, "models_own_yes"):
        return TRUE if owner.origin is Origin.INPUT and says(owner.last, "arguments") else None
    return ordinary.field(m, owner, name) if m.run.ordinary else None


def _holds_settings(value: Opaque) -> bool:
    """By its name, or as what a schema has made of something other than the model's input."""
    if value.origin is Origin.UNKNOWN:
        return says(value.name[-40:], "settings") or value.last in group("holders_of_settings")
    return value.args is not None and not value.taint and says(value.last, "checks_by_a_schema")


def _spreads(value: Value, origin: ir.Node) -> bool:
    """A record that is made by spreading the very parameter that it stands for, as a builder's state is."""
    rests = [option.rest for option in options(value) if type(option) is Record]
    return any(type(rest) is Opaque and rest.hint and rest.hint[0] is origin for rest in rests)


def field_of(m: Machine, record: Record, name: str) -> Value:
    value = record.fields.get(name)
    if value is not None:
        if type(value) is Func and value.node.kind == "getter":
            return m.call(value, Args([]))
        if record.epoch == m.run.epoch or type(value) is not Const:
            return value
        fixed = string(value) and not (record.at and record.at.module.assignments(f".{name}"))
        return value if fixed else _as_setting(value, name)
    if record.rest is not None:
        return member(m, record.rest, name) if isinstance(record.rest, Opaque | Declared) else record.rest
    if m.run.assumed and not record.fields:
        return data(name)  # a table of rules that the app fills
    return NONE if record.epoch == m.run.epoch else Const(None, name, other=Opaque(name, Origin.UNKNOWN))


def _as_setting(value: Value, name: str) -> Value:
    """A constant in an object that outlives the call may be changed at any time."""
    if type(value) is Const and value.value is None and value.other is None:
        return Const(None, name, other=Opaque(name, Origin.UNKNOWN))
    return soften(value, name)


def _of_class(m: Machine, cls: Cls, this: Value, name: str, after: Cls | None = None) -> Value | None:
    found = declaration(m, cls, name, after)
    if found is None:
        return None
    holder, node = found
    scope = step_into(m, holder.scope, holder.node, node)
    if type(node) is ir.Function:
        return _method(m, node, scope, holder, this)
    if type(node) is ir.Class:
        return m.class_of(node, scope)
    if name not in holder.statics and type(node) is ir.Assign:
        holder.statics[name] = UNKNOWN
        with m.isolated(holder.scope.module):
            value = m.declared_value(node, _class_body(m, holder, scope, node))
            automatic = type(value) is Opaque and value.name == "enum.auto"
            automatic = automatic or (type(value) is Const and type(value.value) is int and is_enum(holder))
            holder.statics[name] = Const(name, at=Place(holder.scope.module, node)) if automatic else value
    value = holder.statics.get(name, UNKNOWN)
    return replace(value, this=this) if type(value) is Func and not holder.scope.module.python else value


def _static(m: Machine, cls: Cls, name: str) -> Value:
    """`Class.name`. An empty one may be filled by a method, as that of a singleton is."""
    if name == "__new__":
        return Native(lambda _: m.any_instance(cls))
    value = _of_class(m, cls, cls, name) or attached.get(cls, name)
    if value is None or is_none(value):
        later = _assigned_later(m, cls, name, cls.node.name, "cls" if cls.scope.module.python else "this")
        value = _prefer(value or NONE, later) if later else value
    return value or schemas.validator(m, cls, _from_library(m, cls, name))


def _class_body(m: Machine, cls: Cls, scope: Scope, node: ir.Assign) -> Scope:
    """In Python, a class body sees the members above."""
    if not scope.module.python or type(node.value) is ir.Lit:
        return scope
    members = scope.module.bindings(cls.node).bound
    used = {part.id for part in ir.descendants(node.value or node) if type(part) is ir.Name} & members.keys()
    earlier = [name for name in sorted(used) if members[name][0].start < node.start]
    return scope.child(**{name: _of_class(m, cls, cls, name) or UNKNOWN for name in earlier})


def _method(m: Machine, node: ir.Function, scope: Scope, holder: Cls, this: Value) -> Value:
    if node.kind == "class":
        this = this.cls if type(this) is Instance else this
    unbound = scope.module.python and (node.kind == "static" or (type(this) is Cls and node.kind != "class"))
    method = Func(node, scope, None if unbound else this, holder)
    if node.kind == "getter":
        return m.call(method, Args([])) if type(this) is Instance or not scope.module.python else UNKNOWN
    if not node.decorators:
        return method
    wrapped = m.remembered.get((node, scope))
    if wrapped is None:
        m.remembered[node, scope] = wrapped = method
        with m.isolated(scope.module):
            m.remembered[node, scope] = wrapped = m.define(node, scope)
    if type(wrapped) is Func and wrapped.node is not node:
        return replace(wrapped, this=method.this, wraps=method)
    if type(wrapped) is Union and is_generic(node):
        return join([replace(one, this=method.this) if type(one) is Func else one for one in wrapped.options])
    return wrapped if type(wrapped) is Declared and m.run.setup else method


def _of_instance(m: Machine, instance: Instance, name: str) -> Value:
    cls = instance.cls
    found = declaration(m, cls, name)
    if found is not None and type(found[1]) is ir.Function:
        return _of_class(m, cls, instance, name) or UNKNOWN
    if name == "__bool__":
        return UNKNOWN
    if approvers.is_absent(m, name):
        return NONE
    if name == "__class__":
        return cls
    build_own(m, instance)
    if instance.put_off is not None and base_may_set(m, instance, name, found is not None):
        build(m, instance)
    value = instance.fields.get(name)
    if value is None and (copied := instance.fields.get(ANY_FIELD)):
        return member(m, copied, name)
    vague = type(value) is Opaque and not (
        value.hint or value.args or value.origin is Origin.INPUT or value.taint & HEAD
    )
    if value is None or is_none(value) or (found and vague):
        declared = _of_class(m, cls, instance, name)
        value = _prefer(value, declared)
    if value is None or is_none(value):
        value = _prefer(value, _assigned_later(m, cls, name, "self" if cls.scope.module.python else "this"))
    if value is None and name in group("dumping_methods"):
        return Native(lambda _: Record(dict(instance.fields), m.run.epoch, data(), taint=instance.taint))
    if value is None and name in group("copying_methods") and cls.scope.module.python:
        return Native(lambda args: _copy(m, instance, args))
    if value is None:
        supplied = attached.method(m, instance, name) or _delegated(m, instance, name) or _started(m, instance, name)
        return supplied or _from_library(m, cls, name)
    if type(value) is Const and is_none(value) and value.other is not None and _is_required(m, instance, name):
        return value.other
    if type(value) is Func and instance.args is None and found and _is_a_field(found[1]):
        return unless_changed(value, Opaque(f"{cls.node.name}.{name}", Origin.UNKNOWN))
    if instance.args is None and _is_a_vague_switch(value, name) and (usual := namesakes.default(m, name)):
        return usual
    value = as_kept(value, name)
    return value if instance.epoch == m.run.epoch and instance.args is not None else _as_setting(value, name)


def _is_a_vague_switch(value: Value, name: str) -> bool:
    if not names_a_switch(name) or truth(value) is not None:
        return False
    return all(isinstance(one, Opaque) or not truth(one) for one in options(value))


def _is_a_field(node: ir.Node) -> bool:
    """It is declared to hold a function, so whoever made the object may have given another."""
    kind = node.annotation if type(node) is ir.Assign else None
    return kind is not None and "Callable" in map(ir.last_name, ir.descendants(kind))


def _is_required(m: Machine, instance: Instance, name: str) -> bool:
    """A field of a Python data class that has no default, so whoever made the object has given it."""
    holder, node = declaration(m, instance.cls, name) or (None, None)
    if holder is None or type(node) is not ir.Assign or node.value is not None or name in instance.fields:
        return False
    is_a_model = any(
        says(ir.last_name(part), "requires_fields") for part in (*holder.node.decorators, *holder.node.bases)
    )
    return instance.args is None and holder.scope.module.python and is_a_model


def _copy(m: Machine, instance: Instance, args: Args) -> Instance:
    """As a model class makes one, with the fields of `update` in place of its own."""
    fields = instance.fields | fields_of(args.keywords.get("update", NONE))
    return replace(instance, fields=fields, taint=instance.taint | args.taint & ~HEAD)


def _special(m: Machine, instance: Instance, method: str, *given: Value) -> Value | None:
    """What one of Python's special methods gives, if it is an object that can be followed or named."""
    function = _of_class(m, instance.cls, instance, method) if instance.cls.scope.module.python else None
    result = m.result_of(function, Args(list(given))) if type(function) is Func else None
    telling = isinstance(result, Func | Instance) or (type(result) is Opaque and result.origin is Origin.IMPORTED)
    return result if telling else None


def _delegated(m: Machine, instance: Instance, name: str) -> Value | None:
    """What `__getattr__` gives. The members that it uses itself are not asked of it again."""
    under_way = (frame.function for run in (*m.suspended, m.run) for frame in run.stack[:1] if frame.this is instance)
    if name.startswith("_") or any(function and function.name == "__getattr__" for function in under_way):
        return None
    return _special(m, instance, "__getattr__", Const(name))


def _started(m: Machine, instance: Instance, name: str) -> Value | None:
    """A thread's `start` calls its `run`."""
    bases = (base.last for base in lineage(m, instance.cls) if type(base) is Opaque) if name == "start" else ()
    return _of_class(m, instance.cls, instance, "run") if not group("thread_classes").isdisjoint(bases) else None


def entered(m: Machine, manager: Value) -> Value:
    """What `with manager as x` binds."""
    if type(manager) is not Instance:
        return manager
    enter(m, manager)
    return _special(m, manager, "__aenter__") or _special(m, manager, "__enter__") or manager


def _prefer(value: Value | None, other: Value | None) -> Value | None:
    """The more telling of two values of a field."""
    if value is None or other is None:
        return value or other
    if type(value) is Opaque:
        typed = other.other if type(other) is Const else None
        return typed or value
    if is_none(other):
        return other if type(other) is Const and other.other is not None else value
    if type(value) is Const and value.value is None and type(other) is Const:
        return value
    return Const(None, "default", other=other)


def _assigned_later(m: Machine, cls: Cls, name: str, *owners: str) -> Value | None:
    """What the methods of a class and its bases assign to a member of any of these owners."""
    key = cls, name, owners
    if key not in m.remembered:
        m.remembered[key] = NONE
        holders = [holder for holder in lineage(m, cls) if type(holder) is Cls]
        places = [(holder.scope.module, holder.node, f"{owner}.{name}") for holder in holders for owner in owners]
        found = [option for place in places for value in assigned_elsewhere(m, *place) for option in present(value)]
        unset = f"{cls.node.name}.{name}"  # the empty member itself, which `x ??= make()` reads
        given = [as_kept(value, name) for value in found if type(value) is not Opaque or value.name != unset]
        m.remembered[key] = join(given or [NONE])
    return None if is_none(m.remembered[key]) else m.remembered[key]


def _from_library(m: Machine, cls: Cls, name: str) -> Opaque:
    for base in lineage(m, cls):
        if type(base) is Opaque and base.origin is Origin.IMPORTED:
            path = base.name if name in CONSTRUCTORS else f"{base.name}.{name}"
            if name in CONSTRUCTORS or m.catalog.lookup(path, True):
                return Opaque(path, Origin.IMPORTED)
    return Opaque(f"{cls.node.name}.{name}", Origin.UNKNOWN)


def inherited(m: Machine, scope: Scope, name: str) -> Value:
    """`super().name`."""
    this, cls = scope.this, scope.cls
    if cls is None or this is None:
        return Opaque(name, Origin.UNKNOWN)
    actual = this.cls if type(this) is Instance else cls
    found = _of_class(m, actual, this, name, after=cls)
    if name not in CONSTRUCTORS or type(this) is not Instance:
        return found or _from_library(m, actual, name)
    instance = this
    if found is not None:
        building = m.run.building is instance and len(m.run.stack) == 1
        return Native(partial(put_off, instance, found)) if building and type(found) is Func else found

    def construct(args: Args) -> Value:
        fill(m, instance, args)
        base = _from_library(m, actual, name)
        return m.call(base, args) if m.catalog.lookup(base.name, True) else NONE

    return Native(construct)
