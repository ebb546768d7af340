"""Dispatchers: functions that run whichever tool the model names, from a table or by spelled-out branches."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, TypeGuard

from auditor.code.discover import tables
from auditor.code.discover.branch_tools import branch_tools
from auditor.code.discover.by_name import Trials, trials_of, try_each_name
from auditor.code.discover.by_rating import try_each_rating, walk_each_rating
from auditor.code.discover.entry import Root, start_of, via
from auditor.code.discover.examine import effect_of, examine, function_around, key_of, line
from auditor.code.discover.first_call import about_one_call
from auditor.code.discover.survey import runs_tool, survey
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import shape_of
from auditor.code.facts import DispatchFact, Outcome, Rank
from auditor.code.flow.run import Hit, Run
from auditor.code.flow.selection import NO_NAME
from auditor.code.flow.values import (
    Opaque,
    Place,
    Value,
    label_of,
)
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import says, snake
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

_NAMELESS = "the tool call handler"
_PROGRAMS = (EffectKind.SHELL, EffectKind.CODE, EffectKind.PROCESS)


def examine_root(d: Discovery, root: Root) -> None:
    """A framework's handler is one tool if it never tests the name, or sends a request for any entry of a table."""
    run = survey(d.m, root)
    running = sorted((hit for hit in run.hits if runs_tool(root, run, hit)), key=lambda hit: hit.picked is None)
    dispatches = {function_around(hit.trail[-1]): hit for hit in reversed(running)}
    if dispatches and not root.premises.subjects:
        trials = trials_of(d.m, partial(start_of, d.m, root, by_patterns=True))
        ratings = walk_each_rating(d.m, start_of(d.m, root, NO_NAME, by_patterns=True), run)
        views = [_dispatch(d, root, run, hit, trials, ratings) for hit in reversed(dispatches.values())]
        d.facts.dispatches += [view for view in views if not _adds_nothing(root, view)]
    found, unnamed = branch_tools(d, root, run, bool(dispatches))
    d.facts.tools += found
    sends = any(hit.taint and hit.basis is Basis.PROTOCOL for hit in unnamed.hits)
    by_table, unexplained = unnamed.matches and sends, sends and not any(fact.effect for fact in found)
    by_name = (run.branches or run.listed_names) and not unexplained
    if root.framework != HOME_MADE and not dispatches and (by_table or not found):
        only = next(iter(d.specifications)) if len(d.specifications) == 1 else ""
        d.add(Tool(only or _NAMELESS, root.core.place, root.handler, Rank.LISTED, root.framework))
    elif not (dispatches or by_name) and _is_the_only_handler(root, run):
        d.add(Tool(root.core.node.name, root.core.place, root.handler, Rank.PRESUMED))


def _is_the_only_handler(root: Root, run: Run) -> bool:
    """By its name; or a function such as `call_tool` itself starts a program on the model's arguments."""
    starts = (hit for hit in run.hits if hit.basis is Basis.SINK and hit.kind in _PROGRAMS and hit.taint)
    name = root.core.node.name
    return says(name, "runs_one_call") or (says(name, "serves_any_tool") and any(len(hit.trail) < 3 for hit in starts))


def _adds_nothing(root: Root, view: DispatchFact) -> bool:
    """A loop that is known only by its list's name, and is no gate, hands on to a dispatcher that is judged alone."""
    may_gate = view.gate.outcome.holds or view.holds_back
    inner = view.names - {root.core.node.name} if root.premises.by_loop_name and not may_gate else ()
    return any(says(name, "dispatcher") or says(name, "may_dispatch") for name in inner)


def _dispatch(d: Discovery, root: Root, run: Run, hit: Hit, trials: Trials, ratings: dict[str, Run]) -> DispatchFact:
    m, place = d.m, hit.trail[-1]
    functions = [function_around(step) for step in hit.trail]

    def same(other: Hit) -> bool:
        return bool(other.picked or other.forwards) and function_around(other.trail[-1]) == functions[-1]

    asks_about, holds_back, rated = try_each_name(trials, run, same)
    name = None if run.asks else next((name for name, asks in asks_about.items() if asks), None)
    gate = examine(m, start_of(m, root, name), same, None if name else run).gate
    if gate.outcome is Outcome.NO_EFFECT:  # the names that it asks about have branches, and never come this way
        gate, asks_about = examine(m, start_of(m, root), same, run).gate, {}
    questions = [ask.trail[0] for ask in run.asks if ask.trail]
    if gate.outcome.holds and (for_one := about_one_call(m, root.core, gate.at, hit.trail[0], questions)):
        gate, asks_about = for_one, {}
    owner, lookups = functions[-1].node, tables.one_hit_each(run.hits, same)
    name = (owner.name if type(owner) is ir.Function else "") or root.core.node.name or _NAMELESS
    table = frozenset(handle for found in lookups for handle in tables.add_entries(d, root.framework, found))
    return DispatchFact(
        key=key_of(functions[-1]),
        name=name,
        framework=root.framework,
        location=line(place),
        entry=line(hit.trail[0]),
        spans=(place.module.span(owner),),
        gate=gate,
        effect=effect_of(hit, name, line(root.core.place, "the model names a tool")),
        shape=shape_of(place.node),
        root=key_of(root.core.place),
        via=via(root.core, hit.trail),
        table=table,
        closed=all(tables.is_spelled_out(found.picked.table) for found in lookups if found.picked) and bool(lookups),
        extensible=bool(table) and tables.is_left_to_users(m, root.core),
        presumed=root.premises.runs_within is not None and not root.premises.relays,
        forwards=hit.forwards,
        caller=root.core.node.name or name,
        fed_by_model=root.framework != HOME_MADE or not (root.named or _settles_a_question(root.core.node)),
        remote=bool(hit.forwards) and says(hit.what, "remote_tools"),
        to_a_library=bool(hit.forwards) and hit.on_library,
        names=frozenset(step.node.name for step in functions if type(step.node) is ir.Function),
        asks_about=asks_about,
        holds_back=holds_back,
        rated=rated,
        by_rating=try_each_rating(ratings, same),
        opt_in=next((test.last for test in run.policies if _is_flag(test)), ""),
        reads_flag=any(map(_reads_flag, functions)) or any(map(_rests_on_a_flag, run.policies)),
        consults=frozenset(snake(label_of(test)) for test in run.policies),
    )


def _settles_a_question(function: ir.Function) -> bool:
    """It is given a parked call and a person's answer, and goes by that answer."""
    if not says(function.name, "settles_a_question"):
        return False
    tests = (part.test for part in ir.descendants(function) if type(part) is ir.If)
    said = (str(part.value) for test in tests for part in ir.descendants(test) if type(part) is ir.Lit)
    return any(says(word, "refusal") or says(word, "consent_value") for word in said)


def _rests_on_a_flag(test: Value) -> bool:
    return any(says(name, "approval_flag") for name in label_of(test).split())


def _reads_flag(function: Place) -> bool:
    tests = (part.test for part in ir.descendants(function.node) if type(part) is ir.If)
    return any(says(ir.last_name(part), "approval_flag") for test in tests for part in ir.descendants(test))


def _is_flag(test: Value) -> TypeGuard[Opaque]:
    if not isinstance(test, Opaque) or "." not in test.name or not says(test.last, "approval_flag"):
        return False
    return test.args is None or test.before_last == "tool"
