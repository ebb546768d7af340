"""Whether an app changes a setting itself, so that its default says nothing of how the app runs."""

from __future__ import annotations

import re
from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow.construction import CONSTRUCTORS
from auditor.code.flow.values import FALSE, TRUE, Instance
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

MAX_PLACES = 12
_GIVEN = rb"""\b(%%b)["'\]]{0,2}(?::[ ]\w+)?[ ]?[:=][ ]?%b\b"""
_SET = rb"\b%b(?::[ ]\w+)?[ ]?=(?!=)"


def is_left_alone(m: Machine, scope: Scope, setting: str) -> bool:
    """It is a switch of the whole app, and no state of a run or flag of a tool, and nothing changes it."""
    if not (setting.isupper() or says(setting, "switches_a_gate")) or by_the_app(m, scope, setting):
        return False
    asks = _GIVEN % (b"[fF]alse" if says(setting, "waives_approval") else b"[tT]rue")
    return not (says(setting, "approval_setting") and any(m.project.places(asks, setting, scope.module.path)))


def by_the_app(m: Machine, scope: Scope, setting: str) -> bool:
    key = "turned on", scope.module, scope.this, setting
    if key not in m.remembered:
        m.remembered[key] = TRUE if _by_a_setter(m, scope, setting) or _by_its_maker(m, scope, setting) else FALSE
    return m.remembered[key] is TRUE


def _by_a_setter(m: Machine, scope: Scope, setting: str) -> bool:
    """A function of the same file assigns it, and the package calls that function."""
    module = scope.module
    for found in islice(re.finditer(_SET % re.escape(setting.encode()), module.source.text), MAX_PLACES):
        path = module.path_to(*found.span())
        if not path or type(path[-1]) is not ir.Assign:
            continue
        name = next((node.name for node in reversed(path) if type(node) is ir.Function and node.name), "")
        is_elsewhere = name and name not in CONSTRUCTORS and not (scope.function and name == scope.function.name)
        if is_elsewhere and any(m.project.callers(name, module.path)):
            return True
    return False


def _by_its_maker(m: Machine, scope: Scope, setting: str) -> bool:
    """The object is known only by its class, and a call of that class gives the option."""
    this = scope.this
    if type(this) is not Instance or this.args is not None:
        return False
    calls = (path[-1] for _, path in islice(m.project.callers(this.cls.node.name, scope.module.path), MAX_PLACES))
    given = (part for call in calls if type(call) is ir.Call for part in (call, *call.args))
    return any(setting.lstrip("_#") in ir.entries(part) for part in given)
