"""Judges the options and callbacks through which a framework lets an app decide about approval."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import partial

from auditor.code import gist
from auditor.code.discover import loopholes
from auditor.code.discover.callback_calls import call_back, callback_arguments, of_the_call
from auditor.code.discover.conditions import may_wait
from auditor.code.discover.examine import asked_at, function_around, line, observe
from auditor.code.discover.inputs import core_of
from auditor.code.facts import Gate, Outcome
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, Supposing, World
from auditor.code.flow.selection import MAX_LISTED, NO_NAME
from auditor.code.flow.values import (
    FIRST_INPUT,
    Answer,
    Const,
    Func,
    Opaque,
    Origin,
    Place,
    Record,
    Selector,
    Seq,
    Text,
    Union,
    Value,
    fields_of,
    is_empty,
    is_handed_in,
    is_none,
    label_of,
    options,
    string,
    truth,
)
from auditor.code.knowledge.schema import HookSpec, Names, ToolSpec
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir


def requires_approval(m: Machine, option: Value, tool_name: str = "") -> bool:
    """Whether an approval option can be on. A predicate counts unless it is always false."""
    return any(_is_on(m, value, tool_name) for value in options(option))


def goes_by_danger(m: Machine, option: Value | None) -> bool:
    """A predicate says no to an ordinary call; or it consults a helper such as `is_dangerous`, and no safe list."""
    if type(option) is not Func:
        return False
    if (trial := _says_no(m, option, Supposing.ORDINARY_CALL)) and trial.unmatched:
        return True
    names = [option.node.name, *map(ir.last_name, ir.descendants(option.node))]
    if not any(says(name, "finds_danger") for name in names) or any(says(name, "finds_no_danger") for name in names):
        return False
    result = call_back(m, option, World.OPEN)[0]
    return result is not None and truth(result) is not True


def asks_about_any(m: Machine, option: Value, exempting: Names) -> bool:
    """Whether a tool's approval option can be on. That of a server may be a map, and a tool that it omits just runs."""
    if type(option) is Record and exempting and option.rest is None:
        return any(asks_about_any(m, entry, ()) for key, entry in option.fields.items() if key not in exempting)
    return requires_approval(m, option) and not (type(option) is Seq and is_empty(option))


def is_passed_in(value: Value) -> bool:
    """An option that is whatever the caller's settings hold, which is nothing unless someone sets it."""
    return is_handed_in(value) and value.owner is not None


def _is_on(m: Machine, value: Value, tool_name: str = "") -> bool:
    if type(value) is Func:
        result, run = call_back(m, value, World.OPEN, tool_name)
        if run.pruned and not tool_name and len(run.entered) > 1:
            return True  # that its helpers leave it no way to a yes is likelier a fault of this analysis
        if type(result) is Opaque and result.taint >= FIRST_INPUT and says(result.name, "models_own_yes"):
            return False
        if type(result) in (Union, Opaque) and _says_no(m, value, Supposing.DEFAULTS, tool_name):
            return False
        return result is None or any(_is_on(m, option) for option in options(result) if type(option) is not Func)
    if (text := string(value)) is not None:
        return says(text, "asks_value")
    if type(value) is Record and (kind := value.fields.get("type")) and string(kind):
        return _is_on(m, kind) or any(says(key, "decider") for key in value.fields)  # a dialog, with its `onConfirm`
    if is_passed_in(value):
        return False
    return not is_none(value) and truth(value) is not False


def needs_a_terminal(m: Machine, predicate: Value | None) -> bool:
    return type(predicate) is Func and _says_no(m, predicate, Supposing.NO_TERMINAL) is not None


def _says_no(m: Machine, predicate: Value, supposing: Supposing, tool_name: str = "") -> Run | None:
    result, run = call_back(m, predicate, World.OPEN, tool_name, supposing=supposing)
    return run if result is not None and truth(result) is False else None


def _unasked(m: Machine, callback: Value, supposing: Supposing, tool_name: str) -> Run | None:
    result, run = call_back(m, callback, World.OPEN, tool_name, supposing=supposing)
    goes_ahead = result is not None and not all(map(_refuses, options(result)))
    return run if goes_ahead and not (run.asks or run.cut_short) else None


def _refuses(result: Value) -> bool:
    if isinstance(result, Opaque):
        return says(result.last, "refusal")
    return not allows(result, True) and not is_empty(result)


def reads_tool_calls(callback: Value) -> bool:
    """By itself, or in the function of its file that it leaves all its work to."""
    if (core := core_of(callback)) is None:
        return False
    module, call = core.scope.module, gist.delegation(core.node)
    workers = module.bindings(None).bound.get(ir.last_name(call), []) if call else []
    return any(says(module.text(node), "tool_calls") for node in (core.node, *workers))


def names_tool_node(name: str) -> bool:
    return any(word in name.lower() for word in group("tool_nodes"))


def results(
    m: Machine,
    callback: Value,
    world: World,
    tool_name: str = "",
    state: Value | None = None,
    supposing: Supposing = Supposing.NOTHING,
) -> list[Value]:
    """What a callback may return; in a world about the answer, once it has asked. `state` is its first argument."""
    result, run = call_back(m, callback, world, tool_name, state, supposing)
    return options(result) if result is not None and (run.asked or world is World.OPEN) else []


def lets_through(m: Machine, decider: Value, tool_name: str, by_rules: bool = False) -> bool:
    """A callback that is given a tool's name first always allows that tool.

    With `by_rules`, one that waits for nobody need only be able to.
    """
    result, run = call_back(m, decider, World.OPEN, tool_name, Selector("", Origin.INPUT))
    if by_rules and result is not None and not run.asks and not _may_wait(run):
        return any(allows(option, False) for option in options(result))
    if result is None or run.asks or run.raised or not (run.branches or run.tests or run.pruned):
        return False
    return all(allows(option, False) for option in options(result))


def _may_wait(run: Run) -> bool:
    """A function on the walk waits for, or may ask through, something that was not followed."""
    followed = {function.name for function in run.entered}
    parts = (part for function in run.entered for part in ir.descendants(function))
    return any(may_wait(part) and ir.last_name(part) not in followed for part in parts)


def always_agrees(m: Machine, callback: Value, at: Place) -> bool:
    gate = judge(m, callback, at)
    return gate is not None and gate.outcome is Outcome.RUBBER_STAMP


def asks_about(m: Machine, callback: Value, name: str) -> bool:
    """Whether a callback that asks is sure to do so for one tool: it never chooses, or it names that tool."""
    core = core_of(callback)
    if core is None or (name and name in core.scope.module.text(core.node)):
        return True
    result, run = call_back(m, callback, World.UNASKED)
    return result is None and not run.policies


def only_about(m: Machine, callback: Value) -> frozenset[str]:
    """The tools that a callback asks about whatever their arguments, if it goes by names and asks about no others."""
    named, unasked = _named_by(m, callback), partial(_unasked, m, callback)
    return frozenset(name for name in named if not loopholes.passes_ordinary_calls(unasked, name)) or named


def _named_by(m: Machine, callback: Value) -> frozenset[str]:
    core = core_of(callback)
    if core is None:
        return frozenset()

    def trial(name: str | None) -> Run:
        def start(run: Run) -> None:
            run.lenient, run.dispatching, run.by_patterns, run.tool_name = True, True, True, name
            m.call(callback, callback_arguments(m, core, of_the_call))

        return observe(m, start)

    survey = trial(None)
    names = {*survey.listed_names, *survey.branches, *survey.name_patterns}
    if not names or len(names) > MAX_LISTED or trial(NO_NAME).asks:
        return frozenset()
    return frozenset(name for name in sorted(names) if trial(name).asks)


def covers(only: frozenset[str], name: str) -> bool:
    """Whether what `only_about` gave includes a tool. No names at all stand for every tool."""
    return not only or any(fnmatchcase(name, listed) for listed in only)


def _is_in_a_tool(place: Place) -> bool:
    function = function_around(place).node
    return type(function) is ir.Function and any(says(ir.last_name(d), "registers_tool") for d in function.decorators)


def judge(
    m: Machine, callback: Value, at: Place, none_allows: bool = False, spec: HookSpec | ToolSpec | None = None
) -> Gate | None:
    """The gate that a deciding callback makes. None if it neither asks nor always agrees, as an observer does."""
    core, denials = core_of(callback), spec.raises_to_deny if spec else ()
    if core is None:
        named = isinstance(callback, Opaque) and says(callback.name, "about_approval")
        return (
            Gate(Outcome.GUARDED, "an approval callback that cannot be seen is installed", line(at)) if named else None
        )
    result, run = call_back(m, callback, World.OPEN)
    if not run.asks:
        always = (
            result is not None
            and len(run.raised) <= run.passed_on
            and all(allows(option, False) for option in options(result))
        )
        return Gate(Outcome.RUBBER_STAMP, "its approval callback always says yes", line(core.place)) if always else None
    if all(any(map(_is_in_a_tool, ask.trail)) for ask in run.asks):
        return None  # it runs a tool that asks for itself
    proceeding = [hit for hit in run.hits if says(hit.what, "proceeds")]
    if proceeding and not any(hit.asked for hit in proceeding):
        return None  # it asks only after the tool has run
    for world, reason in ((World.REFUSED, "a no"), (World.BROKEN, "an error or timeout")):
        result, trial = call_back(m, callback, world)
        goes_on = any(hit.asked and says(hit.what, "proceeds") for hit in trial.hits)
        crashes = [label_of(error) for error, asked in trial.raised if asked and denials and world is World.REFUSED]
        goes_on = goes_on or any(not any(name in label for name in denials) for label in crashes)
        returned = options(result) if trial.asked and result is not None else []
        allowed = any(
            allows(option, none_allows) or (type(spec) is HookSpec and _lets_it_run(spec, option))
            for option in returned
        )
        if goes_on or allowed:
            return Gate(
                Outcome.DENIAL_IGNORED, f"its approval callback takes {reason} for a yes", asked_at(run.asks[0])
            )
    if proceeding and run.asks[0].form == "elicitation" and _fails_open(m, callback):
        return Gate(Outcome.WAY_ROUND, "it goes on unasked if the client cannot be asked", asked_at(run.asks[0]))
    if loophole := loopholes.find(partial(_unasked, m, callback), _named_by(m, callback)):
        reason = f"{core.node.name or 'its approval callback'} has a way past its question: {loophole}"
        return Gate(Outcome.WAY_ROUND, reason, asked_at(run.asks[0]), off_by_default=loophole == loopholes.BY_DEFAULT)
    choices = call_back(m, callback, World.UNASKED)[1].policies
    by_policy = any(says(label_of(test), "unknown_policy") for test in choices)
    when = "unless its policy lets the call through" if choices else "before each call"
    reason = f"{core.node.name or 'a callback'} asks {when}"
    return Gate(Outcome.GUARDED, reason, asked_at(run.asks[0]), by_policy=by_policy)


def _fails_open(m: Machine, callback: Value) -> bool:
    return any(says(hit.what, "proceeds") and not hit.excused for hit in call_back(m, callback, World.UNASKED)[1].hits)


def _lets_it_run(spec: HookSpec, result: Value) -> bool:
    if spec.only_raising_denies:
        return True
    if spec.gives_arguments:
        return type(result) is not Const
    is_not_false = isinstance(result, Text | Record) or (type(result) is Const and result.value is not False)
    return spec.only_false_denies and is_not_false


def allows(value: Value, none_allows: bool) -> bool:
    if type(value) is Const:
        return none_allows if value.value is None else value.value is True or says(label_of(value), "consent_value")
    if type(value) is Answer:
        return value.form == "text"
    if isinstance(value, Opaque) and value.args is not None and says(value.last, "consent_result"):
        return True
    verdicts = [field for key, field in fields_of(value).items() if says(key, "verdict_field")]
    return any(allows(field, False) for field in verdicts)
