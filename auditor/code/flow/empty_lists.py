"""Lists of tools that are empty unless someone sets them, so that a gate which goes by one asks about nothing."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow import givings
from auditor.code.flow.run import World
from auditor.code.flow.values import Const, Seq, Value, elements, string
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_FILLED = rb"\b(%b)(?:\.(?:add|append|update|extend|push)\(|:[ ]\[[^\]]|[ ]?[|+]?=(?!=))"


def lacks(m: Machine, holder: Value, written: ir.Node | None) -> Const | None:
    """The result of a look into such a list, where it matters whether anyone is asked."""
    if m.run.world is not World.UNASKED or any(map(string, elements(holder))):
        return None
    call = m.run.here.node if m.run.here and written is None else None
    name = ir.last_name(written) if written else ir.owner_name(call) if type(call) is ir.Call else ""
    empty = name and ((written and _is_never_filled(m, holder, name)) or is_left_to_the_user(m, name))
    return Const(False, "listed") if empty else None


def _is_never_filled(m: Machine, holder: Value, name: str) -> bool:
    """A list of the program's set-up that has no items, and that nothing in the package fills or replaces."""
    if type(holder) is not Seq or holder.items or holder.epoch:
        return False
    places = [path for _, path in islice(m.project.places(_FILLED, name, m.entry.path), 2)]
    return len(places) < 2 and all(type(path[0]) is ir.Assign and path[0].target is path[-1] for path in places)


def is_left_to_the_user(m: Machine, name: str) -> bool:
    """A setting about approval that the package only ever starts empty, reads from the environment or hands on."""
    if not says(name, "may_list_for_approval"):
        return False
    values = [givings.value_at(path, name) for path in givings.by_name(m, name) or ()]
    parts = [part for value in values if value for part in ir.descendants(value)]
    starts_empty = any(type(part) is ir.Arr or ir.last_name(part) in group("makes_a_list") for part in parts)
    return starts_empty and all(_adds_no_name(part, name) for part in parts)


def _adds_no_name(node: ir.Node, name: str) -> bool:
    if type(node) is ir.Lit:
        return not isinstance(node.value, str) or " " in node.value or node.value.upper() == node.value
    if isinstance(node, ir.Name | ir.Attr):
        word = ir.last_name(node)
        of_the_environment = type(node) is ir.Attr and ir.last_name(node.owner) in group("environment_words")
        return word == name or of_the_environment or word in group("makes_a_list") or word in group("reads_a_list")
    return not isinstance(node, ir.Import)
