"""Calls that are asked about in one pass and run in another: what the lists in between hold in each world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.run import Addition, World
from auditor.code.flow.values import FALSE, TRUE, Const, Opaque, Record, Seq, Value, label_of
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

NOTHING = Seq([], -1)  # unlike an empty list, which unseen code may fill


def note(m: Machine, holder: Seq | Record, items: list[Value]) -> None:
    if not m.run.setup:
        m.run.additions += [Addition(holder, item, m.run.asked is not None) for item in items]


def in_this_world(m: Machine, source: Value, use: ir.Node) -> Value:
    """A list that gets items after a question, without those that came by paths which this world is not about."""
    run = m.run
    if type(source) is not Seq or not run.asks:
        return source
    added = [addition for addition in run.additions if addition.holder is source]
    if run.world is World.OPEN:
        if any(addition.asked for addition in added):
            m.after_questions.add(use)
        return source
    if use not in m.after_questions or len(added) != len(source.items):
        return source
    unasked = run.world is World.UNASKED
    kept = [each.item for each in added if (not each.excused if unasked else each.asked or not run.asked)]
    return Seq(kept, source.epoch, False, source.taint) if kept else NOTHING


def emptied(m: Machine, source: ir.Node, scope: Scope) -> dict[str, Value]:
    """The variable that holds a list, as it is if the list has no items. It may be a field, as in `reply.calls`."""
    value: Value = NOTHING
    while isinstance(source, ir.Attr | ir.Index) and not ir.has_call(source):
        owner, key = m.evaluate(source.owner, scope), ir.field_name(source)
        if type(owner) is not Opaque or not key:
            return {}
        value, source = Record({key: value}, m.run.epoch, owner, taint=owner.taint), source.owner
    return {source.id: value} if type(source) is ir.Name else {}


def answers_in(m: Machine, table: Record) -> list[Value]:
    """What a map of verdicts holds for the call that a person was asked about."""
    if m.run.asked is None or m.run.world in (World.OPEN, World.UNASKED):
        return []
    return [addition.item for addition in m.run.additions if addition.holder is table and addition.asked]


def holds(m: Machine, holder: Value, item: Value, use: ir.Node) -> Const | None:
    """`call.id in agreed`, or `in refused`."""
    run = m.run
    if type(holder) is not Seq or not run.asks:
        return None
    if in_this_world(m, holder, use) is NOTHING:
        return FALSE
    added = (a for a in run.additions if a.holder is holder and a.asked and run.world is World.REFUSED)
    return TRUE if any(label_of(addition.item) == label_of(item) != "" for addition in added) else None
