"""For an object that cannot be traced to its source: the one thing in the package that has its member's name."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow.classes import lineage
from auditor.code.flow.scope import function_at, value_in
from auditor.code.flow.values import UNKNOWN, Const, Func, Seq, Value, elements, soften, string
from auditor.code.knowledge.words import says, words
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module

MAX_PLACES = 12
MAX_OVERRIDES = 3
_METHOD = rb"(?m)^[ \t]++(?:(?:async|def|public|static)[ ])*+(%b)\("
_READ = rb"""\.get\(["'](%b)["'],"""
_SETTING = rb"""(?m)(?:^[ \t]++|[{,][ ])["']?(%b)["']?[ ]?[:=]"""


def method(m: Machine, name: str, of_a_gate: bool = False) -> Func | None:
    """The only method of this name, unless it is running. One such as `check` needs a class named for approval."""
    key = "method", name, of_a_gate
    if key not in m.remembered:
        places = m.project.places(_METHOD, name, m.entry.path) if of_a_gate else _places(m, _METHOD, name)
        found = [
            (module, path)
            for module, path in places
            if len(path) > 1 and type(path[-1]) is ir.Function and type(owner := path[-2]) is ir.Class
            if not of_a_gate or says(owner.name, "approval_check")
        ]
        m.remembered[key] = function_at(m, *found[0]) if len(_builds(found)) == 1 else UNKNOWN
    function = m.remembered[key]
    return function if type(function) is Func and all(f.function is not function.node for f in m.run.stack) else None


def overrides(m: Machine, abstract: Func) -> list[Func]:
    """The methods that the package's subclasses put in the place of one with no body."""
    key, name = ("overrides", abstract.node), abstract.node.name
    if key not in m.remembered:
        places = islice(m.project.places(_METHOD, name, m.entry.path), MAX_PLACES)
        methods = [function_at(m, module, path) for module, path in places if type(path[-1]) is ir.Function]
        m.remembered[key] = Seq([one for one in methods if one.cls and abstract.cls in lineage(m, one.cls)[1:]], 0)
    return [one for one in elements(m.remembered[key]) if type(one) is Func][:MAX_OVERRIDES]


def default(m: Machine, name: str) -> Value | None:
    """The default of a setting, if all the classes and objects of settings that give it one agree."""
    if ("default", name) not in m.remembered:
        m.remembered["default", name] = UNKNOWN
        found = [value for place in _places(m, _SETTING, name) if (value := _default_at(m, *place))]
        found = found or [value for _, path in _places(m, _READ, name) if (value := _default_of_a_read(path))]
        if len({_plain(value) for value in found}) == 1:
            m.remembered["default", name] = soften(found[0], name)
    value = m.remembered["default", name]
    return None if value is UNKNOWN else value


def _places(m: Machine, pattern: bytes, name: str) -> Iterator[tuple[Module, list[ir.Node]]]:
    return islice(m.project.places(pattern, name, m.entry.path), MAX_PLACES if len(words(name)) > 1 else 0)


def _builds(found: list[tuple[Module, list[ir.Node]]]) -> set[str]:
    """A package may ship one class in several builds."""
    return {path[-2].name for _, path in found if type(path[-2]) is ir.Class}


def _default_at(m: Machine, module: Module, path: list[ir.Node]) -> Value | None:
    path = ir.trimmed(path, ir.Entry, ir.Assign)
    if not path or any(type(node) is ir.Function for node in path):
        return None
    owners = [ir.last_name(n.target) if type(n) is ir.Assign else getattr(n, "name", "") for n in path[:-1]]
    written = getattr(path[-1], "value", None)
    if written is None or not any(says(owner, "settings") for owner in owners):
        return None
    value = value_in(m, module, path, ir.schema_default(written) or written)
    return value if _plain(value) is not None else None


def _default_of_a_read(path: list[ir.Node]) -> Value | None:
    match path[-2:]:
        case [ir.Call(args=[_, ir.Lit(value=bool(default))]), _]:
            return Const(default)
    return None


def _plain(value: Value) -> object | None:
    if type(value) is Seq and value.exact and all(map(string, value.items)):
        return tuple(map(string, value.items))
    return value.value if type(value) is Const else None
