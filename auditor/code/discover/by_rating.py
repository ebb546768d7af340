"""Tries a dispatcher that reads a tool's rating, such as `tool.risk`, with each value that the package gives it."""

from __future__ import annotations

from itertools import islice

from auditor.code import gist
from auditor.code.discover.examine import Counts, Start, observe
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, World
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Const, Native, Value
from auditor.code.syntax import ir

MAX_FIELDS = 4
MAX_PLACES = 300
MAX_VALUES = 10
MAX_LENGTH = 40
_GIVEN = rb"""\b(%b)(?:["']?[ ]?[:=](?!=)|\((?:self)?\)[^\n]{0,60}[:{])"""


def rating(field: str, value: Value) -> str:
    """In words, if the value is a short constant."""
    written = str(value.value) if type(value) is Const and value.value is not None else ""
    return f"{field} is {written}" if 0 < len(written) < MAX_LENGTH else ""


def walk_each_rating(m: Machine, start: Start, survey: Run) -> dict[str, Run]:
    fields = sorted(survey.ratings_read)[:MAX_FIELDS] if survey.asks else []
    return {
        rated: observe(m, _assuming(start, field, member), World.UNASKED)
        for field in fields
        for rated, member in _members(m, field).items()
    }


def try_each_rating(walks: dict[str, Run], runs_tool: Counts) -> dict[str, bool]:
    """Whether it asks at the default settings, for each rating with which it always or never does."""
    found = {}
    for rated, trial in walks.items():
        runs = any(map(runs_tool, trial.hits))
        always = bool(trial.asks) and not runs and not trial.policies
        never = runs and not trial.asks
        if (always or never) and not trial.cut_short:
            found[rated] = always
    return found


def _assuming(start: Start, field: str, member: Value) -> Start:
    def again(run: Run) -> None:
        run.assumed = {field: member}
        start(run)

    return again


def _members(m: Machine, field: str) -> dict[str, Value]:
    """What a tool's member of this name may be: a constant, or a method that gives one."""
    found: dict[str, Value] = {}
    seen = set()
    for module, around in islice(m.project.places(_GIVEN, field, m.entry.path), MAX_PLACES):
        path = ir.trimmed(around, ir.Entry, ir.Assign, ir.Param, ir.Function)
        written = _value_of(path[-1]) if path else None
        if not isinstance(written, ir.Lit | ir.Attr | ir.Name) or module.text(written) in seen:
            continue
        value = value_in(m, module, path, written)
        if rated := rating(field, value):
            seen.add(module.text(written))
            is_method = type(path[-1]) is ir.Function and path[-1].kind != "getter"
            found[rated] = _giving(value) if is_method else value
    return dict(islice(found.items(), MAX_VALUES))


def _value_of(node: ir.Node) -> ir.Node | None:
    if type(node) is ir.Function:
        return gist.result(node)
    return node.default if type(node) is ir.Param else getattr(node, "value", None)


def _giving(value: Value) -> Native:
    return Native(lambda _: value)
