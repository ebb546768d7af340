"""Follows a model's reply through a graph's state, from the node that stores it to the nodes that read it."""

from collections.abc import Iterator
from itertools import islice

from auditor.code import gist
from auditor.code.discover.hearers import MAX_CALLS, Hearer, grouped
from auditor.code.discover.visits import Path
from auditor.code.flow.machine import Machine
from auditor.code.knowledge.words import ordered, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

_READ = rb"""state(?:\[["']|\.get\(["']|\.)(%b)\b"""


def readers_of_the_state(m: Machine, node: Hearer) -> list[Hearer]:
    """The other functions that read a field in which this one has put the reply."""
    fields = [field for field in dict.fromkeys(_fields_set(node)) if not says(field, "conversation")]
    if not fields or not m.project.holds_any(ordered("makes_a_graph"), m.entry.path):
        return []
    reads = (read for field in fields for read in islice(_reads(m, field), MAX_CALLS))
    return [reader for reader in grouped(m, reads) if reader.function.node is not node.function.node]


def _fields_set(node: Hearer) -> Iterator[str]:
    """By the update that it returns, or by an assignment to its state."""
    for part in (*ir.descendants(node.function.node), *gist.steps(node.function.node)[-1:]):
        if type(part) is ir.Jump and part.value is not None:
            update = ir.entries(part.value).get("update", part.value)
            yield from (key for key, value in ir.entries(update).items() if node.carries(value))
        elif type(part) is ir.Assign and part.value is not None and node.carries(part.value):
            owner, key = ir.read_of(part.target)
            yield from [key] * bool(key and ir.last_name(owner) == "state")


def _reads(m: Machine, field: str) -> Iterator[tuple[Module, Path]]:
    for module, around in m.project.places(_READ, field, m.entry.path):
        ends = [end for end in range(len(around), 1, -1) if ir.read_of(around[end - 1])[1] == field]
        path = around[: ends[0]] if ends else []
        if path and not (type(holder := path[-2]) is ir.Assign and holder.target is path[-1]):
            yield module, path
