"""Calls of code that is not in the project: libraries, and objects that were handed in."""

from __future__ import annotations

from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from auditor.code.flow import (
    answers,
    asking,
    builtins,
    clients,
    command_line,
    configured,
    delegation,
    dialogs,
    effects,
    forwarding,
    getters,
    hints,
    indirect,
    methods,
    name_patterns,
    namesakes,
    schemas,
    staging,
)
from auditor.code.flow.effort import is_abstract
from auditor.code.flow.run import Dead, World
from auditor.code.flow.values import (
    HEAD,
    NONE,
    Answer,
    Args,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Picked,
    Record,
    Selector,
    Seq,
    Value,
    callables,
    data,
    elements,
    first_of,
    join,
    soften,
    string,
    text_of,
)
from auditor.code.knowledge.catalog import effects as known_effects
from auditor.code.knowledge.schema import AskSpec, BuiltinSpec, GrantSpec, ReplySpec, SinkSpec, ToolSpec
from auditor.code.knowledge.words import Intent, group, intent, ordered, says, verb, words
from auditor.code.syntax import ir
from auditor.model import EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def call(m: Machine, callee: Opaque, args: Args) -> Value:
    run, last = m.run, callee.last
    annotated = callee.hint is not None and m.entry.python and type(callee.hint[0]) is not ir.Param
    typed = hints.resolve(m, callee) if annotated else None
    if type(typed) is Instance and not _only_types_a_question(m, callee, typed):
        return m.call(typed, args)
    staging.note_write(m, callee, args)
    effects.typed_into_a_shell(m, callee, args)
    if (declared := configured.call(m, callee, args)) is not None:
        return declared
    if (known := _known(m, callee, args)) is not None:
        return known
    if not callee.taint and (setting := getters.read(m, last, args) or getters.converted(last, args.at(0))):
        return setting
    if last == "includes" and callee.owner and (setting := command_line.holds(callee.owner, args.at(0))):
        return setting
    if run.asked and type(given := args.at(0)) is Answer and last in group("parsing_calls"):
        return answers.parsed(given, last)
    if not run.setup and (result := schemas.checked(m, callee, args) or indirect.call(m, callee, args)) is not None:
        return result
    if callee.owner is not None and (result := _data_method(m, callee.owner, last, args)) is not None:
        return result
    if run.dispatching and (selected := forwarding.call(m, callee, args)) is not None:
        return selected
    if run.replied and (answer := forwarding.decision(m, callee, args)):
        return answer
    if not run.setup and delegation.runs_an_agent(m, callee, args):
        run.lose_track("it runs an agent, whose tools are sites of their own")
        return Opaque("result", Origin.DATA, args.taint & ~HEAD)
    plain = _is_plain(m, callee) or (_is_harmless(callee) and not effects.is_the_job(m, callee))
    run.unseen_calls += not plain or callee.name.startswith(ordered("waiting_libraries"))
    run.requests += not plain and last in group("posting_calls")
    if not run.setup:
        untraced = callee.origin is Origin.UNKNOWN and callee.owner is not None  # not a helper that was passed over
        title = ".".join(callee.name.split(".")[-2:]) if last in group("asking_methods") else last
        if (
            not plain
            and not last[:1].isupper()
            and not (len(args.values) == 1 and type(args.at(0)) is Selector and says(last, "asks_if_given_the_call"))
            and (says(title, "question") or says(last, "question") or (says(last, "asker") and asking.in_approval(m)))
        ):
            own = namesakes.method(m, last) if untraced else None
            return m.call(own, args) if own else asking.ask(m, callee.name, asking.GUESSED, args)
        of_a_gate = untraced and says(".".join(callee.name.split(".")[-2:]), "approval_service")
        if of_a_gate and (own := namesakes.method(m, last, of_a_gate=True)):
            return m.call(own, args)
        if (asking.in_approval(m) or run.announced) and says(last, "waiting"):
            return asking.wait(m)
        if asking.announces(m, callee, args):
            return NONE
        if not run.asks and says(last, "logging"):
            run.printed |= args.taint
        if says(last, "registers_tool") and callables(args.values):
            run.declares = True
            return Opaque(callee.name, Origin.DATA)
        effects.saving_call(m, callee, args)
        if plain and says(callee.name[-60:], "sends_an_event"):
            effects.event(m, callee, args)
        if not plain:
            effects.unknown_call(m, callee, args)
            if (own := _namesake(m, callee, args)) is not None:
                return m.call(own, args)
        soon = says(last, "adds_a_listener") and string(args.at(0)) in group("opening_events") and not run.dispatching
        if args.positional and (soon or not says(callee.name[-40:], "only_holds")):
            _call_back(m, args)
            _call_method_given(m, args)
    elif run.stack and says(last, "registers_tool") and callables(args.positional[-1:]):
        first = callee.args or Args([])  # those of a decorator that is applied by hand
        m.observer.on_registration(Args([*first.positional, *args.positional], first.keywords | args.keywords))
    if callee.name in group("making_modules"):
        return Opaque("module", Origin.UNKNOWN)
    if last in group("giving_app_objects"):
        return Opaque("store", Origin.UNKNOWN)
    if last in group("giving_text") and callee.origin is Origin.UNKNOWN and callee.owner:
        return Opaque(callee.name, Origin.DATA, callee.taint | args.taint & ~HEAD, callee, args)
    if says(callee.name[-40:], "cached_object"):
        return Opaque(callee.name.rpartition(".cache.")[0], callee.origin, args.taint & ~HEAD)
    if plain and says(callee.name[:30], "takes_a_part"):
        return Opaque(callee.name, Origin.DATA, callee.taint | args.taint, callee, args)
    if plain and callee.origin is not Origin.IMPORTED:
        return Opaque(callee.name, callee.origin, callee.taint | args.taint & ~HEAD, callee, args)
    if last[:1].isupper() and says(last, "harmless_object") and not _is_plain(m, callee):
        plain = False  # one of its methods may yet be a tool's job
    bits = callee.taint & ~HEAD | args.taint & ~HEAD | (args.at(0).taint | callee.taint if plain else 0)
    origin = Origin.DATA if plain else Origin.IMPORTED if callee.origin is Origin.IMPORTED else Origin.UNKNOWN
    return Opaque(callee.name, origin, bits, callee, args)


def _only_types_a_question(m: Machine, callee: Opaque, typed: Instance) -> bool:
    """A protocol for a callback, which then goes by its own name."""
    return says(callee.last, "may_ask") and type(call := m.member(typed, "__call__")) is Func and is_abstract(call)


def _known(m: Machine, callee: Opaque, args: Args) -> Value | None:
    exact = callee.origin is Origin.IMPORTED or (
        callee.origin is Origin.DATA and callee.name.partition(".")[0] in known_effects().in_memory
    )
    for known in m.catalog.lookup(callee.name, exact):
        spec = known.spec
        made_first = (
            spec.made_first
            if type(spec) is AskSpec
            else type(spec) is SinkSpec and effects.is_set_up_first(spec, callee)
        )
        if (callee.args is not None) != made_first and type(spec) in (SinkSpec, BuiltinSpec, AskSpec):
            continue  # a call of the result, not of the function
        result: Value | None = None
        if type(spec) is BuiltinSpec:
            result = builtins.call(m, spec, callee, args)
        elif m.run.setup:
            result = m.observer.on_call(known, callee, args)
        elif type(spec) is ToolSpec and spec.handler and callee.origin is Origin.IMPORTED:
            m.run.declares = True
            result = Opaque(callee.name, Origin.DATA)
        elif type(spec) is SinkSpec and spec.kind is EffectKind.CODE and type(args.at(0)) is Selector:
            result = forwarding.evaluated(m)
        elif type(spec) is SinkSpec and effects.opens_something_else(spec, callee, args):
            result = Opaque(callee.name, callee.origin, args.taint & ~HEAD, callee, args)
        elif type(spec) is SinkSpec and spec.command and (answer := dialogs.ask(m, callee, args)):
            result = answer
        elif type(spec) is SinkSpec:
            effects.sink(m, spec, callee, args)
            _call_back(m, args)
            result = Opaque(callee.name, Origin.DATA, args.taint & ~HEAD, callee, args)
            result.origin = Origin.IMPORTED if effects.is_set_up_first(spec, result) else Origin.DATA
        elif type(spec) is AskSpec:
            result = asking.by_spec(m, spec, callee, args)
        elif type(spec) is ReplySpec:
            result = asking.reply(m, spec, callee.name)
        elif type(spec) is GrantSpec:
            result = effects.grant(m, spec, callee, args)
        if result is not None:
            return result
    return None


def _data_method(m: Machine, owner: Opaque, name: str, args: Args) -> Value | None:
    """Methods that unknown lists, dictionaries and promises have."""
    if callbacks := indirect.callbacks(m, args.positional[:1]):
        if name in methods.PROMISE_METHODS:
            return methods.then(m, owner, name, args)
        if name in group("iterating_methods") and not says(f"{owner.last}.{name}", "cached_object"):
            of_a_pool = m.entry.python and len(args.positional) > 1  # `pool.map(function, items)`
            return methods.each(m, args.at(1) if of_a_pool else owner, name, callbacks[0])
    if name in group("dumping_methods") and owner.origin is Origin.INPUT:
        return owner
    gives_a_call = m.run.dispatching and name in group("giving_a_call") and not string(args.at(0))
    if gives_a_call and says(owner.name, "tool_call"):
        return owner
    if name == "entries" and not args.values and m.run.dispatching and says(owner.name, "tool_call"):
        return Seq([Seq([data(), *elements(owner)], m.run.epoch)], m.run.epoch, False, owner.taint)
    if name == "bind" and len(args.positional) == 1 and not m.entry.python:
        return owner
    key = string(args.at(0))
    is_a_map = owner.origin is not Origin.IMPORTED or (m.run.dispatching and says(owner.name, "body_of_a_request"))
    if name in ("get", "pop") and key is not None and key.isidentifier() and is_a_map:
        found = m.member(owner, key)
        default = args.at(1)
        is_setting = type(found) is Opaque and not found.taint
        return (
            soften(default, key) if is_setting and type(default) is Const and default.value not in (None, "") else found
        )
    is_pattern = name == "test" or owner.name.partition(".")[0] in group("pattern_makers")
    if not is_pattern or name not in group("matching_methods"):
        return None
    pattern, text = (owner, args.at(0)) if owner.args is not None or name == "test" else (args.at(0), args.at(1))
    if type(text) is Selector:
        return name_patterns.by_expression(m, text_of(pattern, 1), anchored=name in ("match", "fullmatch"))
    if type(text) is Const and not text.value and getters.names_a_switch(text.soft):
        return Const(False, text.soft)  # a setting that nobody has set
    return answers.matches(pattern) if type(text) is Answer else None


@cache
def _pure_libraries() -> frozenset[str]:
    return known_effects().pure | known_effects().in_memory


def _is_plain(m: Machine, callee: Opaque) -> bool:
    """Works on data only: a method of a string, or a function of a library such as `json`."""
    if type(callee) is Picked or callee.origin is Origin.UNKNOWN:
        return False
    pure, (top, _, rest) = _pure_libraries(), callee.name.partition(".")
    if callee.origin is Origin.IMPORTED:
        return top in pure or top.partition("/")[0] in pure or f"{top}.{rest.partition('.')[0]}" in pure
    may_hold_anything = top not in pure or says(callee.name[:20], "out_of_a_container")
    if may_hold_anything and callee.last not in group("awaited_methods") and _is_awaited(m, callee):
        return False  # data has no such method to wait for, so this is a client after all
    if _does_the_job(m, callee):
        return False
    if callee.origin is Origin.INPUT:
        acts = callee.last in group("write_verbs") and callee.last not in group("data_methods")
        return not (acts or says(callee.last, "client_method"))  # the parameter may be a client after all
    return True


def _does_the_job(m: Machine, callee: Opaque) -> bool:
    """What came from a parameter or out of a container has a method that does the tool's job."""
    title, method = m.run.job, callee.last
    if not title or callee.owner is None or method in group("data_methods") or intent(title) is not Intent.WRITE:
        return False
    stored = callee.origin is Origin.DATA and says(callee.owner.name, "out_of_a_container")
    if stored:
        return len(words(method)) > 1 and effects.is_the_job(m, callee)
    return callee.origin is Origin.INPUT and method in words(title) and intent(method) is Intent.WRITE


def _is_awaited(m: Machine, callee: Opaque) -> bool:
    call = m.run.here.node if m.run.here else None
    return type(call) is ir.Call and call.awaited and ir.last_name(call) == callee.last


def _is_harmless(callee: Opaque) -> bool:
    """A call on a logger or the like. `create_log_group` and `logDrains.delete` only share its word."""
    *owners, last = callee.name.split(".")[-3:]
    if last in group("sending_methods") and owners and says(owners[-1], "remote_client"):
        return False
    if any(says(owner[-40:], "harmless_object") for owner in owners) or says(last, "harmless_function"):
        return True
    return says(callee.name[-60:], "harmless_call")


def _namesake(m: Machine, callee: Opaque, args: Args) -> Func | None:
    """Where neither the receiver nor the method's name tells anything, the package's only method of that name."""
    untraced = callee.origin is Origin.UNKNOWN and callee.owner
    if not untraced or not is_worth_a_search(m, callee.last, args):
        return None
    if verb(callee.last) and not m.run.thorough:
        m.run.hurried = True  # so that a writer with no other effect gets a second look
        return None
    return namesakes.method(m, callee.last)


def is_worth_a_search(m: Machine, method: str, args: Args) -> bool:
    """A tool that may write hands its input to a method whose name does not tell what it does, or seems to mislead."""
    run = m.run
    if run.setup or run.reading or run.scouting or len(run.stack) > 3 or not args.taint:
        return False
    misleads = intent(run.job) is Intent.WRITE and intent(method) is Intent.READ and len(words(method)) > 1
    return (misleads or not verb(method)) and method not in group("data_methods")


def _call_method_given(m: Machine, args: Args) -> None:
    """`retry(client.delete_item, key)`."""
    method = args.positional[0]
    if type(method) is Opaque and method.owner and len(args.positional) > 1 and clients.is_writing_method(m, method):
        call(m, method, Args([Opaque("", Origin.UNKNOWN, args.positional[1].taint)]))


def _call_back(m: Machine, args: Args) -> None:
    """A function that is handed to a library is taken to be called there and then."""
    run, here = m.run, m.run.here
    jobs = [first_of(value, ordered("job_keys")) or NONE for value in args.positional if type(value) is Record]
    for alternatives in filter(None, (callables([value]) for value in (*args.values, *jobs))):
        asks, run.here = len(run.asks), here
        with suppress(Dead):
            m.call(join(alternatives), Args([], rest=Opaque("", Origin.UNKNOWN, args.taint & ~HEAD)))
            continue
        if run.world is not World.OPEN and len(run.asks) > asks:
            raise Dead
    run.here = here
