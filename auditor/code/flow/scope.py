"""Variables. A scope is either a frame of a call being followed, or static: filled on demand from the code."""

from __future__ import annotations

import re
from enum import Enum
from itertools import pairwise
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from auditor.code.flow import defaults
from auditor.code.flow.classes import declaration
from auditor.code.flow.run import Addition, Ask, Hit
from auditor.code.flow.values import (
    NONE,
    UNKNOWN,
    Cls,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Place,
    Record,
    Seq,
    Text,
    Value,
    elements,
    is_empty,
    is_handed_in,
    is_none,
    join,
    options,
    soften,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module

MAX_REASSIGNMENTS = 6
_ASSIGNED = re.compile(rb"[ \t]*(?::[^=\n]{1,120})?(?:\?\?|\|\|)?=(?![=>])")


class Purpose(Enum):
    """What the names of the helpers on the way say that the code is there for."""

    PLAIN = "plain"
    READING = "reading"
    WRITING = "writing"
    HOUSEKEEPING = "housekeeping"
    ASKING = "asking"


class Exit(Struct, eq=False):
    """A path that has left its block: with a value by `return`, or with its variables by `break`."""

    value: Value
    variables: dict[str, Value]
    asked: Ask | None
    excused: bool = False


class Scope(Struct, eq=False):
    module: Module
    parent: Scope | None = None
    function: ir.Function | None = None
    static: bool = False
    variables: dict[str, Value] = {}
    this: Value | None = None
    cls: Cls | None = None
    epoch: int = 0
    called_from: Place | None = None
    purpose: Purpose = Purpose.PLAIN
    returns: list[Exit] = []
    yields: list[Value] = []
    breaks: list[Exit] = []
    continues: list[Exit] = []
    early: list[tuple[int, Value, list[Exit | Hit | Addition]]] = []  # left before a question came
    decided_by: str = ""  # during set-up, the setting on which it depends which `return` is reached
    usual_returns: list[Exit] | None = None  # those that its default leads to
    on_demand: list[Exit] = []  # and those that only another value does
    shown: int = 0
    seen: frozenset[str] = frozenset()  # the variables that it had when a question was asked
    looping: tuple[str, ...] = ()  # the variables of the loops over a table that are under way
    passed: dict[str, Value] | None = None  # the arguments, in a static scope that stands for one call

    @property
    def in_class(self) -> bool:
        """Directly in a class's body, not in one of its methods."""
        return self.function is None and self.cls is not None

    @property
    def purpose_of_calls(self) -> Purpose:
        """What `confirm_and_send` calls may be the tool's work, and not only a part of the question."""
        acts = self.purpose is Purpose.ASKING and self.function and says(self.function.name, "asks_and_acts")
        return Purpose.PLAIN if acts else self.purpose

    def child(self, **variables: Value) -> Scope:
        return Scope(self.module, self, None, False, variables, self.this, self.cls, self.epoch, purpose=self.purpose)


def lookup(m: Machine, scope: Scope, name: str) -> Value | None:
    current: Scope | None = scope
    while current is not None:
        value = current.variables.get(name)
        if value is not None:
            return value
        if current.static and name in current.module.bindings(current.function).bound:
            return _resolve(m, current, name)
        current = current.parent
    return None


def _resolve(m: Machine, scope: Scope, name: str) -> Value:
    """Everything that a name of a static scope is bound to, with what is then added to it."""
    bindings = scope.module.bindings(scope.function)
    nodes = bindings.bound[name]
    if isinstance(nodes[-1], ir.Function) and isinstance(nodes[0], ir.Function) and nodes[0].decorators:
        nodes = nodes[-1:]  # overloads
    found: list[Value] = []
    scope.variables[name] = UNKNOWN
    for node in nodes[-MAX_REASSIGNMENTS * 4 :]:
        with m.isolated(scope.module):
            found.append(_bound_by(m, scope, node, name))
            scope.variables[name] = _merge(found, name)
    if found and all(map(is_none, found)) and type(nodes[0]) is not ir.Param:
        later = assigned_elsewhere(m, scope.module, scope.function, name)
        later = [as_kept(value, name) for value in later] if scope.function is None else later
        scope.variables[name] = _merge([*found, *later], name)
    elif scope.function is None and type(scope.variables[name]) is Const and scope.module.assignments(name):
        scope.variables[name] = soften(scope.variables[name], name)  # a function may set it
    elif scope.function is None and type(nodes[-1]) is ir.Assign and _is_swapped(scope, name):
        later = [value for value in assigned_elsewhere(m, scope.module, None, name) if not is_handed_in(value)]
        if later:
            scope.variables[name] = defaults.unless_changed(scope.variables[name], join(later))
    elif len(found) == len(nodes) and _is_a_slot(found):
        merged, scope.variables[name] = scope.variables[name], found[0]
        on_demand = all(defaults.is_passed_over(m, scope, node) for node in nodes[1:])
        scope.variables[name] = defaults.unless_changed(found[0], join(found[1:])) if on_demand else merged
    for node in bindings.filled.get(name, ()):
        with m.isolated(scope.module):
            defaults.fill(m, scope, node, scope.variables[name])
    return scope.variables[name]


def _is_swapped(scope: Scope, name: str) -> bool:
    """A variable of the file starts with one function, and code may give it another."""
    module = scope.module
    if type(scope.variables[name]) is not Func or not module.assignments(name):
        return False
    return not module.python or re.search(rb"global .*\b%b\b" % name.encode(), module.source.text) is not None


def as_kept(value: Value, name: str) -> Value:
    """What was handed in goes by the name under which it is kept, not by that of a setter's parameter."""
    return replace(value, name=name) if is_handed_in(value) and "." not in value.name else value


def _is_a_slot(found: list[Value]) -> bool:
    """It starts empty, and then gets a map, a list or a function."""
    starts_empty = len(found) > 1 and (is_none(found[0]) or is_empty(found[0]))
    return starts_empty and all(type(value) in (Record, Seq, Func) for value in found[1:])


def _merge(found: list[Value], name: str) -> Value:
    """Flags and empty slots that live outside a call may be set at any time, so they are only defaults."""
    real = [value for value in found if not is_none(value)]
    merged = join(real or found[:1])
    if type(merged) is Const and merged.value is None and merged.other is None:
        return Const(None, name, other=Opaque("", Origin.UNKNOWN))
    may_be_unset = len(real) < len(found)
    if type(merged) is Const:
        return soften(merged, name) if may_be_unset or type(merged.value) is bool else merged
    is_a_text = all(type(option) in (Const, Text) for option in options(merged))  # such as that of the last error
    return join([merged, NONE]) if may_be_unset and is_a_text else merged


def _bound_by(m: Machine, scope: Scope, node: ir.Node, name: str) -> Value:
    if isinstance(node, ir.Definition):
        return m.define(node, scope)
    holder = scope.child()
    if type(node) is ir.Param and scope.passed and name in scope.passed:
        return scope.passed[name]
    if type(node) is ir.Param:
        argument = unknown_argument(m, node, scope)
        if type(argument) is Opaque and argument.hint is None:
            argument = replace(argument, hint=(node, scope))  # its callers may tell what it is; a default is shared
        m.assign(node.target, argument, holder)
    elif type(node) is ir.Loop and node.target is not None:
        each = []
        for item in elements(m.evaluate(node.source, scope)):
            m.assign(node.target, item, holder)
            each.append(holder.variables.get(name, UNKNOWN))
        return join(each)
    elif type(node) is ir.Assign:
        while type(inner := node.value) is ir.Assign:  # the other names of `a = b = c` have bindings of their own
            node = ir.Assign(node.start, node.end, node.target, inner.value, node.annotation)
        m.assign(node.target, m.declared_value(node, scope), holder)
    return holder.variables.get(name, NONE)


def unknown_argument(m: Machine, param: ir.Param, scope: Scope) -> Value:
    """A parameter whose caller is not known: its default, which someone may override."""
    hint = param.annotation or (param if says(param.name, "about_approval") else None)  # a gate is worth a search
    typed = Opaque(param.name, Origin.UNKNOWN, hint=(hint, scope) if hint else None)
    if param.default is None:
        return typed
    return as_default(m.evaluate(param.default, scope), param.name, typed)


def as_default(default: Value, name: str, other: Opaque) -> Value:
    if is_none(default):
        return Const(None, name or "default", other=other)
    if all(type(option) is Const for option in options(default)):
        return join([soften(option, name) for option in options(default)])
    empty = getattr(default, "fields", None) == {} or getattr(default, "items", None) == []
    return other if empty and not hasattr(default, "cls") else default


def assigned_elsewhere(m: Machine, module: Module, within: ir.Node | None, name: str) -> list[Value]:
    """What functions assign to `x`, or any code to `self.x`. The text is searched, to convert only those."""
    text, found = module.source.text, list[Value]()
    at, end = (within.start, within.end) if within else (0, len(text))
    needle, field = name.encode(), "." in name
    while len(found) < MAX_REASSIGNMENTS and (at := text.find(needle, at + 1, end)) > 0:
        if (field or text[at - 1] in b" \t\n({;") and (assigned := _ASSIGNED.match(text, at + len(needle))):
            path = module.path_to(at, assigned.end())
            path = path[:-1] if len(path) > 1 and type(path[-1]) is ir.Op else path  # the value of `x ??= y`
            if (len(path) > 1 or (field and path)) and type(node := path[-1]) is ir.Assign:
                with m.isolated(module):
                    value = m.declared_value(node, scope_at(m, module, path))
                    found.append(_last_item(value) if type(node.target) is ir.Arr else value)
    return found


def _last_item(value: Value) -> Value:
    """What `key, self.client = value` assigns to the name before the sign."""
    return join([option.items[-1] if type(option) is Seq and option.items else UNKNOWN for option in options(value)])


def scope_at(m: Machine, module: Module, path: list[ir.Node]) -> Scope:
    """The static scope in which the last node of a path is evaluated."""
    scope = m.module_scope(module)
    for holder, node in pairwise(path):
        scope = step_into(m, scope, holder, node)
    return scope


def value_in(m: Machine, module: Module, path: list[ir.Node], node: ir.Node) -> Value:
    """What a node evaluates to on the side, in the scope of a path's last node."""
    with m.isolated(module):
        return m.evaluate(node, scope_at(m, module, path))
    return UNKNOWN


def step_into(m: Machine, scope: Scope, holder: ir.Node, node: ir.Node) -> Scope:
    """The scope of `node`, given the scope of the node directly around it."""
    if type(holder) is ir.Obj and type(method := getattr(node, "value", None)) is ir.Function:
        return scope if method.kind == "arrow" or scope.module.python else _of_object(m, scope, holder)
    if not isinstance(holder, ir.Definition) or node in holder.decorators:
        return scope
    inner = m.static_scopes.get((holder, scope))
    if inner is None:
        if isinstance(holder, ir.Class):
            cls = m.class_of(holder, scope)
            inner = Scope(scope.module, scope, this=m.any_instance(cls), cls=cls)
        else:
            assert isinstance(holder, ir.Function)
            inner = Scope(scope.module, scope, holder, True, this=scope.this, cls=scope.cls)
            is_method = scope.in_class and holder.kind != "static"
            if scope.module.python and is_method and holder.params and scope.cls and scope.this:
                inner.variables[holder.params[0].name] = scope.cls if holder.kind == "class" else scope.this
        m.static_scopes[holder, scope] = inner
    return inner


def _of_object(m: Machine, scope: Scope, node: ir.Obj) -> Scope:
    """The scope of an object's methods, in which `this.name` is the name that is written beside them."""
    name = ir.entries(node).get("name")
    if type(name) is not ir.Lit:
        return scope
    if (node, scope) not in m.static_scopes:
        this = Record({"name": m.evaluate(name, scope)}, 0, Opaque("", Origin.UNKNOWN))
        m.static_scopes[node, scope] = replace(scope.child(), this=this)
    return m.static_scopes[node, scope]


def function_at(m: Machine, module: Module, path: list[ir.Node]) -> Func:
    """The function at the end of a path, bound to any instance of its class."""
    node, scope = path[-1], scope_at(m, module, path)
    assert isinstance(node, ir.Function)
    bound = scope.in_class and not (module.python and node.kind == "static")
    return Func(node, scope, scope.this if bound else None, scope.cls)


def setter_of(m: Machine, instance: Instance, name: str) -> Func | None:
    """The function that an assignment to a property runs: the last of that name, after its getter."""
    holder, getter = declaration(m, instance.cls, name) or (None, None)
    if holder is None or type(getter) is not ir.Function or getter.kind != "getter":
        return None
    others = holder.scope.module.bindings(holder.node).bound[name]
    takes_one = (node for node in others if type(node) is ir.Function and len(node.params) > len(getter.params))
    node = next(takes_one, None)
    return Func(node, step_into(m, holder.scope, holder.node, node), instance, holder) if node else None
