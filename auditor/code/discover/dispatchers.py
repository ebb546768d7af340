"""Dispatchers: functions that run whichever tool the model names, from a table or by spelled-out branches."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeGuard

from msgspec.structs import replace

from auditor.code.discover import tables
from auditor.code.discover.by_name import try_each_name
from auditor.code.discover.claims import needed_strength
from auditor.code.discover.examine import Start, effect_of, examine, function_around, key_of, line, observe
from auditor.code.discover.first_call import about_one_call
from auditor.code.discover.inputs import hosts_own, is_called, is_context, model_input, own_params, type_name
from auditor.code.discover.pipes import steps_before
from auditor.code.discover.relevance import effective
from auditor.code.discover.replies import before_the_model, before_the_reply
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import fact_of, second_look, shape_of
from auditor.code.facts import DispatchFact, Outcome, Rank, ToolFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run, Strength
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.selection import NO_NAME, tested_keys
from auditor.code.flow.streams import joins_pieces
from auditor.code.flow.tool_calls import loops_over_calls, whole_call
from auditor.code.flow.values import (
    Args,
    Func,
    Opaque,
    Origin,
    Place,
    Selector,
    Value,
    label_of,
)
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import says, snake, verb, words
from auditor.code.syntax import ir
from auditor.model import Basis, Location

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

MAX_BRANCHES = 600
_NAMELESS = "the tool call handler"


@dataclass(slots=True)
class Root:
    handler: Value
    core: Func
    framework: str = HOME_MADE
    named: bool = True  # it is declared or named as a dispatcher, so its parameters are the tool call
    selector: str = ""  # the parameter that is known to hold the tool's name
    has_table: bool = False  # it looks into something that is named as a table of tools
    listens: bool = False  # to an event that is a tool call
    action_field: str = ""  # the field that names the tool, in the JSON that it parses out of the model's text
    prelude: Place | None = None
    keys: frozenset[str] = frozenset()
    streamed: bool = False
    any_method: bool = False
    by_loop_name: bool = False
    earlier: Sequence[Value] = ()  # the steps of a chain that come before it


def _start(
    m: Machine, root: Root, tool_name: str | None = None, lenient: bool = True, by_patterns: bool = False
) -> Start:
    def start(run: Run) -> None:
        run.by_patterns, run.streamed, run.any_method = by_patterns, root.streamed, root.any_method
        run.by_loop_name = root.by_loop_name
        run.dispatching, run.lenient, run.scouting, run.tool_name = True, lenient, lenient, tool_name
        run.has_table = (root.has_table or root.named) and not says(root.core.node.name, "sets_up")
        run.action_field, run.prelude, run.keys = root.action_field, run.prelude or root.prelude, root.keys
        for step in root.earlier:
            m.call(step, Args([Opaque("message", Origin.UNKNOWN)]))
        made = m.call(root.handler, _arguments(m, root, root.core))
        dispatched = run.branches or run.tests or any(hit.picked or hit.forwards for hit in run.hits)
        if type(made) is Func and not (run.hits and dispatched) and _is_its_product(root.core, made):
            m.call(made, _arguments(m, root, made))

    return start


def _is_its_product(factory: Func, made: Func) -> bool:
    """A function that a factory, or a component's hook, returns. One that only decides about calls runs none."""
    return not made.node.name and factory.place.holds(made.place) and not says(factory.node.name, "decides_about_calls")


def _arguments(m: Machine, root: Root, function: Func) -> Args:
    args = Args([])
    for position, param in enumerate(own_params(function)):
        if param.rest:
            args.rest = model_input(position) if root.named and m.run.name_given else None
        else:
            value = _argument(m, root, param, position)
            args.keywords.update({param.name: value}) if m.entry.python else args.positional.append(value)
    return args


def _argument(m: Machine, root: Root, param: ir.Param, position: int) -> Value:
    annotation = type_name(param, root.core)
    runs = position > 0 and says(param.name, "runs_tool") and is_called(root.core, param.name)
    if runs or is_context(param, root.core) or (param.name != "tool" and says(param.name, "tool_table")):
        return hosts_own(param, root.core)
    if root.listens and position == 0 and not says(param.name, "tool_name") and param.name != "name":
        return Opaque("tool_call", Origin.UNKNOWN)
    if root.selector and param.name == root.selector:
        m.run.name_given = True
        return Selector("", Origin.INPUT)
    if root.selector:
        by_model = m.run.name_given or says(param.name, "takes_arguments")  # others before the name are the app's own
        return model_input(position) if by_model else unknown_argument(m, param, root.core.scope)
    names = [other.name for other in own_params(root.core)]
    spelled_out = any(name == "name" or says(name, "tool_name") for name in names)
    first_text = position == 0 and len(names) > 1 and annotation in ("str", "string", "") and not spelled_out
    is_call = says(param.name, "tool_call") or says(annotation, "tool_call")
    if root.named and position == 0 and param.name == "actions":
        return whole_call(m)
    if root.named and position == 0 and not spelled_out and param.name in ("action", "tool", "tool_def"):
        first_text, is_call = True, False  # its use tells whether it is a name or an object
    if not m.run.name_given and (
        says(param.name, "tool_name")
        or (param.name == "name" and (root.named or root.has_table))
        or (root.named and param.name and first_text and not is_call)
    ):
        m.run.name_given = True
        return Selector("", Origin.INPUT)
    if (
        (root.named or (root.has_table and m.run.name_given))
        and param.default is None
        and (is_call or position < 2 or m.run.name_given)
    ):
        value = model_input(position)
        value.name = "arguments" if m.run.name_given else "tool_call" * is_call
        return value
    if says(f"{param.name} {annotation}", "tool_calls"):
        return Opaque("tool_call", Origin.UNKNOWN, model_input(position).taint)
    return model_input(position) if says(param.name, "arguments") else unknown_argument(m, param, root.core.scope)


def examine_root(d: Discovery, root: Root) -> None:
    """A framework's handler is one tool if it never tests the name, or sends a request for any entry of a table."""
    m, root.prelude = d.m, before_the_reply(root.core)
    root.streamed, root.earlier = joins_pieces(root.core), steps_before(m, root.core)
    root.keys = tested_keys(root.core.node) if root.has_table else frozenset()
    run = observe(m, _start(m, root))
    if root.core.node not in run.entered:
        root.handler = root.core
        run = observe(m, _start(m, root))
    gave_arguments = run.gave_arguments  # before the guess by the loop's name, so that no other is built on it
    if _selects_nothing(root, run) and any(map(loops_over_calls, ir.descendants(root.core.node))):
        root.by_loop_name = True
        run = observe(m, _start(m, root))
    if gave_arguments and _selects_nothing(root, run) and (root.named or root.has_table):
        root.any_method = True
        run = observe(m, _start(m, root))
    if opening := before_the_model(root.core.place, run.asks, [h.trail for h in run.hits if _runs_tool(root, run, h)]):
        root.prelude = opening
        run = observe(m, _start(m, root))
    dispatches = {function_around(hit.trail[-1]): hit for hit in reversed(run.hits) if _runs_tool(root, run, hit)}
    views = [_dispatch(d, root, run, hit) for hit in reversed(dispatches.values())]
    d.facts.dispatches += [view for view in views if not _adds_nothing(root, view)]
    unnamed = observe(m, _start(m, root, NO_NAME)) if run.branches else run
    branches = [_branch(d, root, name, run, unnamed) for name in list(run.branches)[:MAX_BRANCHES]]
    found = [fact for fact in branches if fact is not None]
    if root.framework != HOME_MADE or any(fact.effect for fact in found):
        d.facts.tools += found
    sends = any(hit.taint and hit.basis is Basis.PROTOCOL for hit in unnamed.hits)
    by_table, unexplained = unnamed.matches and sends, sends and not any(fact.effect for fact in found)
    by_name = (run.branches or run.listed_names) and not unexplained
    if root.framework != HOME_MADE and not dispatches and (by_table or not (run.branches or run.listed_names)):
        only = next(iter(d.specifications)) if len(d.specifications) == 1 else ""
        d.add(Tool(only or _NAMELESS, root.core.place, root.handler, Rank.LISTED, root.framework))
    elif not (dispatches or by_name) and says(root.core.node.name, "runs_one_call"):
        d.add(Tool(root.core.node.name, root.core.place, root.handler, Rank.PRESUMED))


def _selects_nothing(root: Root, run: Run) -> bool:
    return not run.branches and not any(_runs_tool(root, run, hit) for hit in run.hits)


def _adds_nothing(root: Root, view: DispatchFact) -> bool:
    """A loop that is known only by its list's name, and is no gate, hands on to a dispatcher that is judged alone."""
    may_gate = view.gate.outcome.holds or view.holds_back
    inner = view.names - {root.core.node.name} if root.by_loop_name and not may_gate else ()
    return any(says(name, "dispatcher") or says(name, "may_dispatch") for name in inner)


def _runs_tool(root: Root, run: Run, hit: Hit) -> bool:
    """Where nothing else says that a function dispatches, the entry must be given the model's arguments."""
    if hit.forwards and run.name_given and len(hit.trail) == 1 and root.framework == HOME_MADE and not run.asks:
        return not says(hit.what, "remote_tools")  # a client's own method, which any code may call
    return bool((hit.picked or hit.forwards) and hit.trail and (root.named or hit.taint or hit.asked))


def _via(root: Root, trail: tuple[Place, ...]) -> frozenset[str]:
    return frozenset(key_of(function_around(place)) for place in trail) - {key_of(root.core.place)}


def _dispatch(d: Discovery, root: Root, run: Run, hit: Hit) -> DispatchFact:
    m, place = d.m, hit.trail[-1]
    functions = [function_around(step) for step in hit.trail]

    def same(other: Hit) -> bool:
        return bool(other.picked or other.forwards) and function_around(other.trail[-1]) == functions[-1]

    asks_about, holds_back, rated = try_each_name(m, partial(_start, m, root, by_patterns=True), run, same)
    name = None if run.asks else next((name for name, asks in asks_about.items() if asks), None)
    gate = examine(m, _start(m, root, name), same, None if name else run).gate
    if gate.outcome is Outcome.NO_EFFECT:  # the names that it asks about have branches, and never come this way
        gate, asks_about = examine(m, _start(m, root), same, run).gate, {}
    questions = [ask.trail[0] for ask in run.asks if ask.trail]
    if gate.outcome.holds and (for_one := about_one_call(m, root.core, gate.at, hit.trail[0], questions)):
        gate, asks_about = for_one, {}
    owner, lookups = functions[-1].node, tables.one_hit_each(run.hits, same)
    name = (owner.name if type(owner) is ir.Function else "") or root.core.node.name or _NAMELESS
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
        via=_via(root, hit.trail),
        table=frozenset(handle for found in lookups for handle in tables.add_entries(d, root.framework, found)),
        closed=all(tables.is_spelled_out(found.picked.table) for found in lookups if found.picked) and bool(lookups),
        forwards=hit.forwards,
        caller=root.core.node.name or name,
        fed_by_model=root.framework != HOME_MADE or not root.named,
        remote=bool(hit.forwards) and says(hit.what, "remote_tools"),
        names=frozenset(step.node.name for step in functions if type(step.node) is ir.Function),
        asks_about=asks_about,
        holds_back=holds_back,
        rated=rated,
        opt_in=next((test.last for test in run.policies if _is_flag(test)), ""),
        reads_flag=any(map(_reads_flag, functions)),
        consults=frozenset(snake(label_of(test)) for test in run.policies),
    )


def _reads_flag(function: Place) -> bool:
    tests = (part.test for part in ir.descendants(function.node) if type(part) is ir.If)
    return any(says(ir.last_name(part), "approval_flag") for test in tests for part in ir.descendants(test))


def _is_flag(test: Value) -> TypeGuard[Opaque]:
    return isinstance(test, Opaque) and test.args is None and "." in test.name and says(test.last, "approval_flag")


def _branch(d: Discovery, root: Root, name: str, survey: Run, unnamed: Run) -> ToolFact | None:
    """A branch is judged by what happens for its name and not for any other."""
    (place, written), shared = survey.branches[name], {hit.trail for hit in unnamed.hits}
    m, start = d.m, _start(d.m, root, name, lenient=False)
    run = observe(m, start)
    lookups = [hit for hit in run.hits if (hit.picked or hit.forwards) and hit.trail in shared]
    lookups = [hit for hit in lookups if not (hit.picked and says(hit.picked.last, "tool_address"))]  # for other tools
    if not all(any(_comes_before(step, test) for step in hit.trail for test in run.tests) for hit in lookups):
        return None  # only a special case on the way to the table
    tool = Tool(name, place, None, Rank.BRANCH, root.framework)
    if (spec := d.specification(name, written)) is not None:
        tool.describe(spec)
    counts = effective(tool)

    sure = root.framework != HOME_MADE or ((root.named or bool(root.action_field)) and len(survey.branches) > 1)
    takes_input = root.named or any(hit.taint and hit.trail not in shared for hit in run.hits)

    def own(hit: Hit) -> bool:
        common = hit.trail in shared or any(hit.trail[:end] in unnamed.passed_over for end in range(1, len(hit.trail)))
        only_draws = hit.basis is Basis.CLIENT_VERB and not (takes_input or verb(name) in words(hit.what))
        plain = (
            sure
            or (hit.strength >= Strength.LIKELY and not only_draws)
            or (hit.taint and words(hit.what)[-2:] == words(name)[-2:])
        )
        return counts(hit) and not common and not hit.forwards and bool(plain)

    def sent_for_it(hit: Hit) -> bool:
        """The branch only builds a request, which code that all branches share then sends."""
        return hit.basis is Basis.PROTOCOL and hit.strength >= Strength.LIKELY and bool(hit.taint) and counts(hit)

    examination = examine(m, start, own, run)
    writes = needed_strength(tool) is Strength.UNSEEN
    if examination.hit is None and (root.framework != HOME_MADE or (sure and writes)):
        examination = second_look(m, tool, start, own, run) or examination
    if examination.hit is None and root.framework != HOME_MADE and writes:
        examination = examine(m, start, sent_for_it, run)
    if examination.hit is None and any(hit.picked for hit in run.hits):
        return None  # the table's entry does the work, and this branch only words its result or the like
    steps = [line(step) for step in examination.hit.trail] if examination.hit else []
    # A check of the arguments may branch on the name too. The tool is the branch that does the work.
    working = [test for test in run.tests if any(_branch_span(test).holds(at.path, at.line) for at in steps)]
    if working and place not in working:
        tool.anchor = place = working[0]
    fact = fact_of(m, tool, examination, [_branch_span(place)])
    trail = (*examination.hit.trail, place) if examination.hit else (place,)
    return replace(fact, root=key_of(root.core.place), via=_via(root, trail))


def _comes_before(one: Place, other: Place) -> bool:
    return one.node.end <= other.node.start and function_around(one) == function_around(other)


def _branch_span(place: Place) -> Location:
    path = place.module.path_to(place.node.start, place.node.end)
    branch = next((node for node in reversed(path) if type(node) is ir.If), None)
    if branch is None:
        return place.module.span(place.node)
    return place.module.source.location(branch.start, max(node.end for node in (place.node, *branch.body)))
