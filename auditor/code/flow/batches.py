"""Calls that are asked about in one pass and run in another: what the lists in between hold in each world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.run import Addition, World
from auditor.code.flow.values import FALSE, TRUE, Const, Seq, Value, label_of
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

NOTHING = Seq([], -1)  # unlike an empty list, which unseen code may fill


def note(m: Machine, holder: Seq, items: list[Value]) -> None:
    if not m.run.setup:
        m.run.additions += [Addition(holder, item, m.run.asked is not None) for item in items]


def is_empty_here(m: Machine, source: Value, use: ir.Node) -> bool:
    """A list that gets its items after a question has none in this world, but for those which needed no yes."""
    run = m.run
    if type(source) is not Seq or not run.asks:
        return source is NOTHING
    added = [addition for addition in run.additions if addition.holder is source]
    if run.world is World.OPEN:
        if any(addition.asked for addition in added):
            m.after_questions.add(use)
        return False
    if source is NOTHING or use not in m.after_questions or len(added) != len(source.items):
        return source is NOTHING
    if run.world is World.UNASKED:
        return all(addition.excused for addition in added)
    return run.asked is not None and not any(addition.asked for addition in added)


def holds(m: Machine, holder: Value, item: Value, use: ir.Node) -> Const | None:
    """`call.id in agreed`, or `in refused`."""
    run = m.run
    if type(holder) is not Seq or not run.asks:
        return None
    if is_empty_here(m, holder, use):
        return FALSE
    added = (a for a in run.additions if a.holder is holder and a.asked and run.world is World.REFUSED)
    return TRUE if any(label_of(addition.item) == label_of(item) != "" for addition in added) else None
