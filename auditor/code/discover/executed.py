"""Finds an agent that has no tools: it asks a model for a command, a program or SQL, and runs the reply."""

from __future__ import annotations

from itertools import islice

from msgspec.structs import replace

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import examine, key_of, line
from auditor.code.discover.inputs import own_params
from auditor.code.discover.refusals import around
from auditor.code.discover.replies import looks_for_calls
from auditor.code.discover.sql_checks import is_held_to_reading
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import fact_of
from auditor.code.discover.visits import as_function
from auditor.code.facts import Rank
from auditor.code.flow.machine import Machine
from auditor.code.flow.protocols import ANY_SQL
from auditor.code.flow.run import Hit, Run, Strength
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.values import Args, Func
from auditor.code.knowledge.words import byte_pattern, ordered
from auditor.code.modules import Module
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

MAX_FUNCTIONS = 12
MAX_CALLS_UP = 3
MAX_CALLER_BYTES = 250_000  # a larger file is as a rule a bundle, which holds its own call to the model
_NAME = "the model's reply"
_RUNS = (EffectKind.SHELL, EffectKind.CODE)


def find_executed_replies(d: Discovery) -> None:
    """Starts from the functions of the file that call a model, and goes on to their callers."""
    m, seen = d.m, {tool.core.node for tool in d.tools.values() if tool.core}
    text = m.entry.source.text
    if not any(word.encode() in text for word in ordered("reply_words")):
        return
    calls = islice(byte_pattern("calls_for_a_reply").finditer(text), MAX_FUNCTIONS)
    places = [(m.entry, m.entry.path_to(*call.span())) for call in calls]
    if not places or not _may_run_a_reply(m):
        return
    for level in range(MAX_CALLS_UP + 1):
        holders = {function.node: function for place in places if (function := _function_around(m, *place))}
        fresh = [function for node, function in holders.items() if node not in seen]
        seen.update(holders)
        names = dict.fromkeys(function.node.name for function in fresh if not _examine(d, function))
        callers = (place for name in names if name for place in m.project.callers(name, m.entry.path, MAX_CALLER_BYTES))
        places = list(islice(callers, MAX_FUNCTIONS if level < MAX_CALLS_UP else 0))


def _may_run_a_reply(m: Machine) -> bool:
    """The file that calls the model speaks of SQL, or its package can run a command or code."""
    if byte_pattern("speaks_of_sql").search(m.entry.source.text):
        return True
    return m.project.holds_any(ordered("running_words"), m.entry.path, byte_pattern("can_run_text").pattern)


def _function_around(m: Machine, module: Module, path: list[ir.Node]) -> Func | None:
    """The innermost named one, or else the statement at the top of the file."""
    unit = path[: around(path) + 1]
    return as_function(m, module, unit) if unit and type(unit[-1]) is not ir.Class else None


def _examine(d: Discovery, function: Func) -> bool:
    """Whether it runs the reply, or else tool calls, which make it a dispatcher."""
    m, text = d.m, function.scope.module.source.text[function.node.start : function.node.end]
    if any(map(looks_for_calls, ir.descendants(function.node))):
        return True
    if not byte_pattern("may_run_text").search(text):
        return False

    def start(run: Run) -> None:
        run.hears_a_model = True
        m.call(
            function,
            Args([unknown_argument(m, param, function.scope) for param in own_params(function) if not param.rest]),
        )

    examination = examine(m, start, _runs_the_reply)
    if examination.hit is None:
        return False
    call = examination.hit.trail[-1]
    fact = fact_of(m, Tool(_NAME, call, None, Rank.REPLY), examination)
    if fact.effect is not None:
        flow = (line(function.place, "the model's reply arrives here"), *fact.effect.flow[1:])
        fact = replace(fact, effect=replace(fact.effect, flow=flow))
    d.facts.tools.append(replace(fact, root=key_of(function.place)))
    return True


def _runs_the_reply(hit: Hit) -> bool:
    if hit.what == ANY_SQL:
        return not is_held_to_reading(hit)
    return hit.basis is Basis.SINK and hit.kind in _RUNS and bool(hit.taint) and hit.strength >= Strength.LIKELY
