"""Finds an agent that has no tools: it asks a model for a command or a program, and runs the text of the reply."""

from __future__ import annotations

import re
from itertools import islice

from msgspec.structs import replace

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import examine, key_of, line
from auditor.code.discover.inputs import own_params
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import fact_of
from auditor.code.discover.visits import as_function
from auditor.code.facts import Rank
from auditor.code.flow.run import Hit, Run, Strength
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.values import Args, Func
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

MAX_FUNCTIONS = 12
MAX_CALLS_UP = 2
_NAME = "the model's reply"
_RUNS = (EffectKind.SHELL, EffectKind.CODE)


def find_executed_replies(d: Discovery) -> None:
    """Starts from the functions of the file that call a model, and from their callers there."""
    module, handlers = d.m.entry, {tool.core.node for tool in d.tools.values() if tool.core}
    if not byte_pattern("runs_text").search(module.source.text.lower()):
        return
    found, seen = _functions_with(d, byte_pattern("calls_for_a_reply")), set[ir.Node]()
    for _ in range(MAX_CALLS_UP + 1):
        fresh = [function for function in found if function.node not in seen and function.node not in handlers]
        seen.update(function.node for function in fresh)
        names = [
            re.escape(function.node.name.encode())
            for function in fresh
            if not _examine(d, function) and function.node.name
        ]
        found = _functions_with(d, re.compile(rb"\b(?:%b)\(" % b"|".join(names))) if names else []


def _functions_with(d: Discovery, written: re.Pattern[bytes]) -> list[Func]:
    """The innermost named functions, or else the statements at the top of the file, that hold a match."""
    module, found = d.m.entry, dict[ir.Node, Func]()
    for match in islice(written.finditer(module.source.text), MAX_FUNCTIONS):
        path = module.path_to(*match.span())
        unit = max((n for n, node in enumerate(path) if type(node) is ir.Function and node.name), default=0)
        if path and type(path[unit]) is not ir.Class and path[unit] not in found:
            found[path[unit]] = as_function(d.m, path[: unit + 1])
    return list(found.values())


def _examine(d: Discovery, function: Func) -> bool:
    """Whether it runs the reply, or else tool calls, which make it a dispatcher."""
    m = d.m
    if says(function.scope.module.text(function.node), "tool_calls"):
        return True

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
    return hit.basis is Basis.SINK and hit.kind in _RUNS and bool(hit.taint) and hit.strength >= Strength.LIKELY
