"""Follows both sides of a condition and merges what they leave."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec import Struct

from auditor.code.flow import turned_on
from auditor.code.flow.classes import declaration, lineage
from auditor.code.flow.run import Addition, Ask, Dead, Hit, Strength, Supposing, World
from auditor.code.flow.scope import Exit, Scope
from auditor.code.flow.selection import is_name_test
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    TRUE,
    Args,
    Func,
    Instance,
    Opaque,
    Origin,
    Value,
    join,
    label_of,
    options,
    softness,
    truth,
)
from auditor.code.knowledge.words import group, says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

UNSET = "unset"  # the setting behind a test for None, which is taken to be true if that gives a result at once
Side = Callable[[], Value]


class _Outcome(Struct, eq=False):
    state: Exit | None  # None if the side does not come back
    asked: bool
    left: list[Exit | Hit | Addition]


def fork(m: Machine, scope: Scope, test: Value, yes: Side, no: Side) -> Value:
    """Raises `Dead` if neither side comes back."""
    test = as_condition(m, test)
    run = m.run
    verdict = None if run.unpruned and run.world is World.OPEN and not is_name_test(test) else truth(test)
    setting = softness(test) if verdict is not None else ""
    if setting and run.supposing is Supposing.DEFAULTS:
        verdict, setting = verdict if turned_on.is_left_alone(m, scope, setting) else None, ""
    if verdict is not None and (not setting or (run.world is not World.OPEN and says(setting, "policy"))):
        run.pruned = True
        return yes() if verdict else no()
    variables, asked = scope.variables, run.asked
    sides = (no, yes) if verdict is False else (yes, no)
    first = _follow(m, scope, sides[0], dict(variables))
    returned = len(scope.returns)
    if setting == UNSET and first.state is None and scope.returns:
        raise Dead
    if setting and run.world is not World.OPEN and (first.state or first.asked or asked):
        return resume(m, scope, [first.state] if first.state else [])  # the default stands, unless it only bails out
    run.asked = asked
    outcomes = [first, _follow(m, scope, sides[1], variables)]
    if setting and run.setup and (first.state is None or scope.returns[returned:]):
        scope.decided_by = scope.decided_by or setting
        scope.on_demand += scope.returns[returned:]
        scope.usual_returns = scope.usual_returns or (scope.returns[:returned] if first.state is None else None)
    if _heeds_policies(m, asked):
        stands = setting and first.left and not first.asked and not turned_on.by_the_app(m, scope, setting)
        _excuse(m, scope, test, outcomes, first if stands else None)
    return resume(m, scope, [outcome.state for outcome in outcomes if outcome.state])


def _heeds_policies(m: Machine, asked: Ask | None) -> bool:
    """Nobody is asked; or the call comes again with a no, and the policy that chose to ask then does so now."""
    if m.run.world is World.UNASKED:
        return True
    return m.run.world is World.REFUSED and asked is not None and asked.what.rpartition(".")[2] in m.catalog.replying


def as_condition(m: Machine, value: Value) -> Value:
    """An object that defines `__bool__` is as true as that says, and one with a length may be empty."""
    if m.run.asked and any(map(_is_serialised, options(value))):
        return join([TRUE if _is_serialised(option) else option for option in options(value)])
    if type(value) is Opaque or not m.entry.python or Instance not in map(type, options(value)):
        return value
    return join([_truth_of(m, option) if type(option) is Instance else option for option in options(value)])


def _is_serialised(value: Value) -> bool:
    """As the message is that a helper gives for a no. Such a text is never empty."""
    return type(value) is Opaque and value.name.rpartition(" ")[2] in group("json_writers")


def _truth_of(m: Machine, instance: Instance) -> Value:
    if type(method := m.member(instance, "__bool__")) is Func:
        return m.call(method, Args([]))
    bases = (base.last for base in lineage(m, instance.cls) if type(base) is Opaque)
    has_a_length = declaration(m, instance.cls, "__len__") or not group("sized_types").isdisjoint(bases)
    return join([instance, FALSE]) if has_a_length else instance


def _follow(m: Machine, scope: Scope, side: Side, variables: dict[str, Value]) -> _Outcome:
    run = m.run
    scope.variables = variables
    asks, hits, returns, additions = len(run.asks), len(run.hits), len(scope.returns), len(run.additions)
    try:
        value = side()
    except Dead:
        state = None
    else:
        state = Exit(value, scope.variables, run.asked)
    left: list[Exit | Hit | Addition] = []
    if _heeds_policies(m, run.asked):
        left = [*run.hits[hits:], *scope.returns[returns:], *run.additions[additions:]]
    return _Outcome(state, len(run.asks) > asks, left)


def _excuse(m: Machine, scope: Scope, test: Value, outcomes: list[_Outcome], usual: _Outcome | None) -> None:
    """A gate may choose not to ask, by its policy or a tool's risk. Such a side is no way round it.

    But the `usual` side, which the default settings take, is no choice.
    """
    quiet = [outcome for outcome in outcomes if not outcome.asked and outcome is not usual]
    if not quiet or not _is_policy(m, test, quiet):
        return
    if any(outcome.asked for outcome in outcomes):
        quiet[0].state = None
        _let_through(m, test, quiet[0].left)
    else:
        scope.early += [(len(m.run.asks), test, outcome.left) for outcome in quiet if outcome.state is None]


def excuse_early_exits(m: Machine, scope: Scope, first: int = 0) -> None:
    """Those that a question came after."""
    for asks, test, left in scope.early[first:]:
        if len(m.run.asks) > asks:
            _let_through(m, test, left)


def _let_through(m: Machine, test: Value, left: list[Exit | Hit | Addition]) -> None:
    m.run.policies.append(test)
    for item in left:
        item.excused = True


def _is_policy(m: Machine, test: Value, quiet: list[_Outcome]) -> bool:
    label = label_of(test)
    chosen_by_model = test.taint >= FIRST_INPUT and not m.run.lenient
    if chosen_by_model and any(type(part) is Opaque and part.origin is Origin.INPUT for part in options(test)):
        return False
    if test.taint >= FIRST_INPUT and says(label, "models_own_rating"):
        return False
    by_the_client = says(label, "capability") and not says(label, "own_choice_to_ask")
    if by_the_client and (not m.run.lenient or says(label, "client_capability")):
        return False
    if says(label, "policy"):
        rates = chosen_by_model or (m.run.distrusts_ratings and test.taint >= FIRST_INPUT)
        return not (rates and says(label, "deny_list"))
    if says(label, "about_set_up") or (m.run.dispatching and says(label, "paces_the_loop")):
        return False
    acts = any(type(item) is Hit and item.strength >= Strength.LIKELY for outcome in quiet for item in outcome.left)
    return not chosen_by_model and not acts


def resume(m: Machine, scope: Scope, states: list[Exit]) -> Value:
    """Carry on from the merge of several paths. Raises `Dead` if there is none."""
    states = surviving(m, states)
    merged = states[0].variables
    for state in states[1:]:
        for name, value in state.variables.items() if state.variables != merged else ():
            old = merged.get(name)
            if old is not value:
                merged[name] = value if old is None else join((old, value))
    scope.variables = merged
    return states[0].value if len(states) == 1 else join([state.value for state in states])


def surviving(m: Machine, states: list[Exit]) -> list[Exit]:
    """Once the person has answered on some path, the worlds about that answer follow only such paths."""
    if not states:
        raise Dead
    asked = [state for state in states if state.asked] if m.run.asks or m.run.asked else []
    m.run.asked = asked[0].asked if asked else None
    return asked if asked and m.run.world is not World.OPEN else states
