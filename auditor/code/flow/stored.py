"""What a long-lived table is filled with while the program runs, as a pool is with connections."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow import hints
from auditor.code.flow.scope import MAX_REASSIGNMENTS, scope_at, value_in
from auditor.code.flow.values import UNKNOWN, Instance, Opaque, Origin, Place, Record, Value, join, present
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_FILLED = rb"\b%b(?:\[[^\]\n]{1,80}\][ ]?=(?!=)|\.set\()"


def entry(m: Machine, table: Record) -> Value:
    """An entry that the table was not made with: an object that other code is seen to put there, or anything else."""
    if table.at is None or table.fields or table.epoch == m.run.epoch or m.run.setup:
        return UNKNOWN
    key = "stored", table.at
    if key not in m.remembered:
        m.remembered[key] = UNKNOWN
        found = [option for value in _candidates(m, table.at) for option in present(value) if _is_an_object(option)]
        m.remembered[key] = join([*found, UNKNOWN])
    return m.remembered[key]


def _is_an_object(value: Value) -> bool:
    if type(value) is Record:
        return any(type(field) is not Record and _is_an_object(field) for field in value.fields.values())
    return type(value) is Instance or (type(value) is Opaque and value.origin is Origin.IMPORTED)


def _candidates(m: Machine, made: Place) -> list[Value]:
    """By the table's annotation, and by the statements of its file that fill it."""
    module = made.module
    path = module.path_to(made.node.start, made.node.end)[:-1]
    if not path or type(declared := path[-1]) is not ir.Assign or not (name := ir.last_name(declared.target)):
        return []
    found: list[Value] = []
    if type(kind := declared.annotation) is ir.Index and type(kind.key) is ir.Arr and kind.key.items:
        found.append(hints.resolve(m, Opaque("", Origin.UNKNOWN, hint=(kind.key.items[-1], scope_at(m, module, path)))))
    for filling in islice(re.finditer(_FILLED % re.escape(name.encode()), module.source.text), MAX_REASSIGNMENTS):
        around = module.path_to(*filling.span())
        match around[-1:]:
            case [ir.Assign(value=ir.Node() as written)] | [ir.Call(args=[_, written])]:
                found.append(value_in(m, module, around, written))
    return found
