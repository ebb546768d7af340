"""The places in a package where a setting gets its value."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow.construction import CONSTRUCTORS
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_PLACES = 24
_GIVEN = rb"""\b(%b)(?:\.(?:add|append|update|extend|push)\(|["'?]?[ ]?(?::|[|+]?=(?!=)))"""


def by_name(m: Machine, name: str) -> list[list[ir.Node]] | None:
    """The paths to them. None if there are too many, or if a call may also give the value by its position."""
    paths = [path for _, path in islice(m.project.places(_GIVEN, name, m.entry.path), MAX_PLACES + 1)]
    return None if len(paths) > MAX_PLACES or any(_is_given_by_position(m, path) for path in paths) else paths


def _is_given_by_position(m: Machine, path: list[ir.Node]) -> bool:
    """The place is a parameter or a field, and a call of its function or class may reach it without its name."""
    holders = [node for node in path if isinstance(node, ir.Definition)]
    if not holders or not (type(holders[-1]) is ir.Class or ir.Param in map(type, path)):
        return False
    slots = [node for node in holders[-1].body if isinstance(node, ir.Param | ir.Assign) and node.end <= path[-1].start]
    before = sum(getattr(slot, "name", "") != "self" for slot in slots)
    maker = holders[-2] if holders[-1].name in CONSTRUCTORS and len(holders) > 1 else holders[-1]
    calls = (found[-1] for _, found in m.project.callers(maker.name, m.entry.path)) if maker.name else ()
    return any(type(call) is ir.Call and len(call.args) > before for call in calls)


def value_at(path: list[ir.Node], name: str) -> ir.Node | None:
    """The value at a place where the name gets one, or the whole call that adds to it."""
    for node in reversed(path):
        if type(node) is ir.Call and ir.owner_name(node) == name:
            return node
        if isinstance(node, ir.Assign | ir.Entry):
            return node.value
        if type(node) is ir.Param:
            return node.default
        if isinstance(node, ir.If | ir.Loop | ir.Definition):
            break
    return None
