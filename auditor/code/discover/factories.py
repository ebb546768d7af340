"""Judges an agent that a function makes with the arguments of each of that function's callers."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.discover.agents import handle_of
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Tool
from auditor.code.flow.calls import bind
from auditor.code.flow.construction import CONSTRUCTORS
from auditor.code.flow.defaults import is_passed_over
from auditor.code.flow.expressions import arguments
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope, function_at, scope_at
from auditor.code.flow.values import UNKNOWN, Args, Cls, Func, Instance, Opaque, Origin, Place, options
from auditor.code.knowledge.words import words
from auditor.code.modules import Module
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

MAX_CALLERS = 40
MAX_DEPTH = 2


def follow_factories(d: Discovery) -> None:
    """What the callers pass replaces what the parameters' defaults gave."""
    m, plans = d.m, dict[Place, list[Scope]]()
    for at in list(d.assembled):
        path = at.module.path_to(at.node.start, at.node.end)
        called = _as_called(m, at.module, path, MAX_DEPTH)
        reached = [scope for scope in called or [scope_at(m, at.module, path)] if not is_passed_over(m, scope, at.node)]
        if not reached:
            d.facts.dormant.append(handle_of(at))
        if called:
            plans[at] = reached or called
    handles = frozenset(map(handle_of, plans))
    by_default = [wiring for wiring in d.facts.wirings if wiring.agent in handles]
    d.facts.wirings = [wiring for wiring in d.facts.wirings if wiring.agent not in handles]
    for at, scopes in plans.items():
        d.settled = handles - {handle_of(at)}
        _make_again(d, at, scopes)
    d.settled = handles
    judged = {(wiring.agent, wiring.handle) for wiring in d.facts.wirings}  # the limit on work may have hidden others
    d.facts.wirings += [wiring for wiring in by_default if (wiring.agent, wiring.handle) not in judged]


def is_dormant(m: Machine, at: Place) -> bool:
    """A condition leads past this place, at the defaults and with the arguments of each caller."""
    path = at.module.path_to(at.node.start, at.node.end)
    if not any(type(node) is ir.If or (type(node) is ir.Op and node.op == "?") for node in path):
        return False
    scopes = _as_called(m, at.module, path, MAX_DEPTH) or [scope_at(m, at.module, path)]
    return all(is_passed_over(m, scope, at.node) for scope in scopes)


def _make_again(d: Discovery, at: Place, scopes: list[Scope]) -> None:
    """A tool that the call declares asks only if it does for every caller."""

    def take() -> list[Tool]:
        return [d.tools.pop(key) for key, tool in list(d.tools.items()) if tool.declaration == at and tool.builtin]

    by_default, views = take(), list[Tool]()
    for scope in scopes:
        with d.m.isolated(at.module):
            d.m.evaluate(at.node, scope)
        views += take()
    for tool in sorted(views or by_default, key=lambda tool: tool.asks):
        d.tools.setdefault(tool.key, tool)


def _as_called(m: Machine, module: Module, path: list[ir.Node], depth: int) -> list[Scope]:
    """The scope of a path's last node for each call of the function around it, or of that method's class."""
    ends = [index for index, node in enumerate(path[:-1]) if type(node) is ir.Function]
    if not ends or not depth:
        return []
    function = function_at(m, module, path[: ends[-1] + 1])
    node, cls = function.node, function.owner
    takes_arguments = len(node.params) > (module.python and function.this is not None)
    if takes_arguments and node.name and (cls is None or len(words(node.name)) > 1):
        calls = _calls(m, node, module, depth, cls is not None) if node.name not in CONSTRUCTORS else []
        if calls:
            return [_bound(m, function, args) for args in calls]
    if cls is None:
        return []
    return [
        _bound(m, Func(node, function.scope, Instance(cls, args, 0), cls), args if node.name in CONSTRUCTORS else None)
        for args in _calls(m, cls.node, module, depth)
    ]


def _calls(m: Machine, definition: ir.Definition, home: Module, depth: int, is_method: bool = False) -> list[Args]:
    """The arguments of each call of a definition."""
    found: list[Args] = []
    for module, path in islice(m.project.callers(definition.name, home.path), MAX_CALLERS):
        call = path[-1]
        if Place(home, definition).holds(Place(module, call)) and type(definition) is ir.Function:
            continue  # it calls itself
        if type(call) is ir.Call and _may_call(m, call, scope_at(m, module, path), definition, is_method):
            for scope in _as_called(m, module, path, depth - 1) or [scope_at(m, module, path)]:
                with m.isolated(module):
                    found.append(arguments(m, call, scope))
    return found[:MAX_CALLERS]


def _may_call(m: Machine, call: ir.Call, scope: Scope, definition: ir.Definition, is_method: bool) -> bool:
    """It is not a call of something else with the same name, such as the framework's own `create_agent`."""
    with m.isolated(scope.module):
        callees = [core_of(option) or option for option in options(m.evaluate(call.func, scope))]
        unknown = any(type(callee) is Opaque and callee.origin is Origin.UNKNOWN for callee in callees)
        known = any(isinstance(callee, Func | Cls) and callee.node is definition for callee in callees)
        return known or (unknown and is_method)
    return False


def _bound(m: Machine, function: Func, args: Args | None) -> Scope:
    """A static scope for one call. Without `args`, only its object is known."""
    outer, node = function.scope, function.node
    scope = Scope(outer.module, outer, node, True, this=function.this or outer.this, cls=outer.cls)
    frame = scope.child()
    with m.isolated(outer.module):
        bind(m, function, args or Args([], rest=UNKNOWN), frame)
    scope.passed = frame.variables
    return scope
