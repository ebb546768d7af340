"""Finds the functions that get a model's reply: from the model itself, or from a helper that hands it on."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from auditor.code.discover.refusals import around
from auditor.code.discover.visits import Path, as_function
from auditor.code.flow.effort import is_abstract
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Func, Opaque, Origin, present
from auditor.code.knowledge.words import byte_pattern, says, words
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_CALLS = 12
MAX_CALLER_BYTES = 250_000  # a larger file is as a rule a bundle, which holds its own call to the model
_MAX_STEPS = 6  # from one variable to the next


@dataclass(frozen=True)
class Hearer:
    function: Func
    replies: frozenset[ir.Node]  # the calls or reads in it that give the reply

    def uses(self) -> set[ir.Node]:
        """Its calls, returns and yields that are written with the reply."""
        parts = ir.descendants(self.function.node)
        return {part for part in parts if (type(part) is ir.Call or hands_back(part)) and self.carries(part)}

    def carries(self, node: ir.Node) -> bool:
        """It is written with the reply, or with a variable that is made from it."""
        return self._holds(node, self._variables)

    def _holds(self, node: ir.Node, variables: set[str]) -> bool:
        inside = ir.descendants(node)
        return any(part in self.replies or (type(part) is ir.Name and part.id in variables) for part in inside)

    @cached_property
    def _variables(self) -> set[str]:
        found: set[str] = set()
        flows = [flow for part in ir.descendants(self.function.node) for flow in _flows(part)]
        for _ in range(_MAX_STEPS):
            known = len(found)
            found.update(name for name, source in flows if name not in found and self._holds(source, found))
            if len(found) == known:
                break
        return found


def hands_back(node: ir.Node) -> bool:
    return (type(node) is ir.Jump and node.kind == "return") or (type(node) is ir.Op and node.op == "yield")


def _flows(node: ir.Node) -> list[tuple[str, ir.Node]]:
    """The variables that a node sets or adds to, each with what goes into it."""
    match node:
        case ir.Assign(target=target, value=ir.Node() as source) | ir.Loop(target=ir.Node() as target, source=source):
            return [(name, source) for name in ir.bound_names(target)]
        case ir.Call(func=ir.Attr(owner=ir.Name(id=name), name=method), args=[item]) if says(method, "fills_list"):
            return [(name, item)]
    return []


def first_hearers(m: Machine) -> list[Hearer]:
    """The functions of the file that call a model, through its library or at its address."""
    module, text = m.entry, m.entry.source.text
    paths = []
    for found in islice(byte_pattern("calls_for_a_reply").finditer(text), MAX_CALLS):
        path = module.path_to(*found.span())
        if found["address"] is None:
            paths.append(ir.trimmed(path, ir.Call) if found["field"] is None else path)
        elif path and not isinstance(path[-1], ir.Definition):  # which a comment would give
            unit = path[: around(path) + 1]
            calls = (part for part in ir.descendants(unit[-1]) if type(part) is ir.Call)
            paths += [[*unit, call] for call in calls if says(ir.last_name(call), "sends_a_prompt")]
    return grouped(m, ((module, path) for path in paths if path))


def callers_of(m: Machine, speakers: Iterable[Func]) -> list[Hearer]:
    nodes = [function.node for function in speakers]
    names = dict.fromkeys(node.name for node in nodes if node.name)
    calls = (place for name in names for place in m.project.callers(name, m.entry.path, MAX_CALLER_BYTES))
    return grouped(m, (place for place in islice(calls, MAX_CALLS) if _may_call(m, nodes, *place)))


def _may_call(m: Machine, speakers: list[ir.Function], module: Module, path: Path) -> bool:
    """Not another method of the same name. On an object that cannot be traced, the name must tell."""
    call = path[-1]
    if type(call) is not ir.Call:
        return False
    callees, name = present(value_in(m, module, path, call.func)), ir.last_name(call)
    untraced = any(type(callee) is Opaque and callee.origin is Origin.UNKNOWN for callee in callees)
    own = [callee for callee in callees if type(callee) is Func]
    if says(name, "may_ask_a_model"):
        return bool(own) or untraced  # perhaps another provider's
    if any(callee.node in speakers or callee.node.name != name or is_abstract(callee) for callee in own):
        return True
    return untraced and len(words(name)) > 1 and not name.startswith("_")


def grouped(m: Machine, places: Iterable[tuple[Module, Path]]) -> list[Hearer]:
    """By the innermost named function, or else the statement at the top of the file."""
    found: dict[ir.Node, Hearer] = {}
    for module, path in places:
        unit = path[: around(path) + 1]
        if type(unit[-1]) is not ir.Class:
            hearer = found.get(unit[-1]) or Hearer(as_function(m, module, unit), frozenset())
            found[unit[-1]] = Hearer(hearer.function, hearer.replies | {path[-1]})
    return list(found.values())
