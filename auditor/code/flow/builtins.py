"""Library functions that the analysis sees through. `rules/effects.yaml` says which function acts in which way."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import (
    answers,
    asking,
    classes,
    containers,
    getters,
    methods,
    name_patterns,
    namespaces,
    ordinary,
    queues,
    selection,
)
from auditor.code.flow.defaults import at_start
from auditor.code.flow.run import Dead, Hit, Strength, World
from auditor.code.flow.values import (
    ANY_FIELD,
    HEAD,
    NONE,
    Answer,
    Args,
    Cls,
    Const,
    Declared,
    Func,
    Instance,
    Namespace,
    Native,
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
    fields_of,
    first_of,
    is_handed_in,
    is_none,
    join,
    label_of,
    options,
    present,
    soften,
    string,
    truth,
)
from auditor.code.knowledge.schema import BuiltinSpec
from auditor.code.knowledge.words import Intent, group, intent, is_offered, says
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def call(m: Machine, spec: BuiltinSpec, callee: Opaque, args: Args) -> Value | None:
    """None if the call is not of the shape that the behaviour is for."""
    return _BEHAVIOURS[spec.acts](m, first_of(args, spec.option), args, callee)


def _passes(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return given


def _hides(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A library that works on data alone hands out an object that could be anything, such as the model's tool."""
    default = first_of(callee.owner, ("default",)) if callee.owner else None
    if type(default) is Const and type(default.value) is bool and callee.owner:
        return soften(default, string(first_of(callee.owner, ("0",))) or "")
    return selection.pick(None) if type(given) is Selector else Opaque("", Origin.UNKNOWN)


def _loads(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A module by a name that is worked out when the program runs."""
    name, at = string(given), m.run.here
    if not name or at is None or len(args.values) > 1:
        return _hides(m, given, args, callee)
    return namespaces.load(m, ir.Import(at.node.start, at.node.end, name, None), at.module)


def _awaits(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if asking.in_approval(m) and isinstance(given, Opaque):
        return asking.wait(m)
    return given


def _after(args: Args, given: Value) -> Args:
    position = args.positional.index(given) + 1 if given in args.positional else len(args.positional)
    return Args(args.positional[position:], {k: v for k, v in args.keywords.items() if v is not given}, args.rest)


def _invokes(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if given is None:
        return None
    passed = first_of(args, ("args",))
    return m.call(given, Args(elements(passed)) if passed else _after(args, given))


def _starts(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A thread. What a no raises there ends that thread alone."""
    run, raised = m.run, len(m.run.raised)
    try:
        return _invokes(m, given, args, callee)
    except Dead:
        if run.world is not World.REFUSED or len(run.raised) == raised:
            raise
    run.catch(raised)
    return NONE


def _decorates(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """Makes a decorator of a function that takes the wrapped one, its instance and the two kinds of argument."""

    def wrap(wrapper: Value, function: Value, more: Args) -> Value:
        keywords = Record(dict(more.keywords), m.run.epoch, more.rest, taint=more.taint)
        return m.call(wrapper, Args([function, NONE, Seq(more.positional, m.run.epoch, True, more.taint), keywords]))

    return Native(lambda inner: Native(partial(wrap, given, inner.at(0)), inner.at(0))) if given else None


def _binds(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if given is None:
        return None
    bound = _after(args, given)
    function = given

    def run(more: Args) -> Value:
        keywords = bound.keywords | more.keywords
        return m.call(function, Args(bound.positional + more.positional, keywords, bound.rest or more.rest))

    return Native(run, given)


def _mutation(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """An object whose methods run a function later. Making it does nothing yet."""
    later = given or Opaque(f"{callee.name}.mutate", Origin.IMPORTED)
    return Record({"mutate": later, "mutateAsync": later}, m.run.epoch, data())


def _keeps(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A decorator factory that leaves a wrapper as it is, but for the name of the function that it wraps."""

    def rename(inner: Args) -> Value:
        wrapper = inner.at(0)
        if type(wrapper) is Func and type(given) is Func:
            return replace(wrapper, wraps=given.wraps or given, renamed=True)
        return wrapper

    return Native(rename)


def _setting(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """An environment variable is unset by default."""
    name = string(given) or "setting"
    default = first_of(args, ("1", "default")) or NONE
    return Const(None, name, other=data(name)) if is_none(default) else soften(default, name)


def _default(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A field or option declared with its default."""
    if factory := first_of(args, ("default_factory",)):
        return m.call(factory, Args([]))
    return given if given is not None and type(given) is not Opaque else NONE


def _attribute(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    owner, key = args.at(0), args.at(1)
    if selection.selects(key, owner):
        return selection.pick(owner)
    names = [name for option in options(key) if (name := string(option))]
    if not names and key.taint and m.run.has_table and len(m.run.stack) == 1 and not m.run.tests:
        return selection.pick(owner)  # in a branch the tool is known, so the key is only one of its arguments
    if not names and type(owner) is Opaque and owner.name in group("computing_modules"):
        return Opaque(f"{owner.name}.function", Origin.IMPORTED)
    if not names:
        return Opaque(f"{owner.name if isinstance(owner, Opaque) else ''}.*", Origin.UNKNOWN, key.taint)
    found = join([m.member(owner, name) for name in names])
    unset = type(owner) is Instance and type(found) is Opaque and found.name.startswith(owner.cls.node.name + ".")
    if unset and type(default := args.at(2)) is Const and type(default.value) is bool:
        return soften(default, names[0])
    of_settings = type(found) is Opaque and says(label_of(owner)[-40:], "settings")
    return (getters.read(m, "get", args) if of_settings else None) or found


def _class(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return given.cls if type(given) is Instance and len(args.values) == 1 else None


def _pool(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A map that makes an object for any key."""
    return Record({}, m.run.epoch, m.any_instance(given)) if type(given) is Cls else None


def _truth(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    given = at_start(m, given) if given else None
    verdict = truth(given) if given else None
    return given if verdict is None or type(given) is Const else Const(verdict)


def _list(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if given is None or type(given) is Seq:
        return Seq(list(given.items) if given else [], m.run.epoch, given is None or given.exact, args.taint)
    return given if isinstance(given, Opaque) else Seq(elements(given), m.run.epoch, False, args.taint)


def _first(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if given is None or type(given) is Picked:
        return given
    may_be_empty = type(given) is Seq and not given.exact and all(type(item) is Const for item in given.items)
    return join([*elements(given), *(args.positional[1:2] if may_be_empty else ())])


def _any(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if type(given) is not Seq:
        return None
    return answers.of_all(given.items) or selection.for_each_call(m, given.items) or ordinary.none_of(m, given.items)


def _all(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return answers.of_all(given.items) if type(given) is Seq else None


def _filters(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if m.run.setup:
        return args.at(1) if type(args.at(1)) is Seq else None
    return methods.each(m, args.at(1), "filter", given) if given and callables([given]) else None


def _maps(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if given is not None and m.run.dispatching and callables([given]):
        return methods.each(m, args.at(1), "map", given)
    if given is None or not m.run.setup or type(args.at(1)) is not Seq:
        return None
    return Seq([m.call(given, Args([item])) for item in containers.iterate(m, args.at(1))], m.run.epoch, False)


def _flattens(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """Several lists as one. They are the arguments, or the items of the first."""
    lists = args.positional if callee.last == "chain" else elements(given or NONE)
    if not any(type(option) is Seq for value in lists for option in options(value)):
        return None
    return Seq([item for value in lists for item in elements(value)], m.run.epoch, False, args.taint)


def _own_module(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return Namespace(m.run.here.module) if m.run.setup and m.run.here else None


def _asserts(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if m.run.asked and given is not None and truth(given) is False:
        raise m.run.throw(data("error"))
    return NONE


def _dismissed(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return Const(given.form == "dismissal") if type(given) is Answer and given.form != "text" else None


def _wildcard(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return name_patterns.by_wildcard(m, args.at(1)) if type(given) is Selector else None


def _keyed(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """`dict.fromkeys`."""
    keys = [string(key) for key in elements(given or NONE)]
    return Record({key: args.at(1) for key in keys if key}, m.run.epoch) if keys and all(keys) else None


def _numbered(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    pairs: list[Value] = [Seq([data(), item], m.run.epoch) for item in elements(given or NONE)]
    return Seq(pairs, m.run.epoch, False, args.taint)


def _zipped(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    columns = [column.items for column in args.positional if type(column) is Seq]
    if m.run.setup and columns and len(columns) == len(args.positional):
        return Seq([Seq(list(row), m.run.epoch) for row in zip(*columns, strict=False)], m.run.epoch)
    if not m.run.asks:
        return None
    row = Seq([join(elements(column)) for column in args.positional], m.run.epoch)
    return Seq([row], m.run.epoch, False, args.taint)


def _record(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    record = Record({}, m.run.epoch, args.rest, m.run.here, args.taint & ~HEAD)
    for source in args.positional:
        for pair in source.items if type(source) is Seq else ():
            containers.store(record, string(containers.item(m, pair, Const(0))), containers.item(m, pair, Const(1)))
        containers.spread_into(record, source)
    record.fields.update(args.keywords)
    return record


def _assigns(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    merged = _record(m, given, args, callee)
    if m.run.setup and type(merged) is Record and callables(fields_of(args.at(1)).values()):
        m.observer.on_record(merged)
    if type(given) is Instance and given.epoch == m.run.epoch and type(merged) is Record:
        given.fields |= merged.fields | ({ANY_FIELD: merged.rest} if merged.rest and merged.rest.taint else {})
        return given
    if type(given) is not Record or given.epoch != m.run.epoch or type(merged) is not Record:
        return merged
    containers.spread_into(given, merged)
    containers.override_flags(given, args.positional[-1])
    return given


def _copies(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A copy of a tool with other options."""
    if type(given) is not Declared or not m.run.setup:
        return None
    m.observer.on_record(Record(args.keywords, m.run.epoch, given, m.run.here))
    return given


def _view(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """`Object.values` and its kin."""
    items: list[Value] = []
    for source in present(given or NONE):
        record = Record(namespaces.exports(m, source), 0) if type(source) is Namespace else source
        if is_handed_in(record) and not record.taint and callee.last != "keys":
            (held,) = elements(record)  # it may hold clients, which are no plain data
            items.append(held if callee.last == "values" else Seq([data(), held], m.run.epoch))
            continue
        if type(record) is not Record:
            return None
        items += containers.view(m, record, callee.last).items
    return Seq(items, m.run.epoch, False, args.taint)


def _members(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """`dir` and `inspect.getmembers`: the public functions, or only the decorated ones if there are any."""
    given = next((option for option in options(given or NONE) if type(option) is Instance), given)
    if type(given) is Instance:
        bodies = [cls.node.body for cls in classes.lineage(m, given.cls) if type(cls) is Cls]
    elif type(given) is Namespace and given.module is not None:
        bodies = [given.module.body]
    else:
        return None
    functions = [node for body in bodies for node in body if type(node) is ir.Function and not node.kind]
    offered = [node for node in functions if is_offered(node.name) or says(node.name, "marked_as_a_tool")]
    names = dict.fromkeys(node.name for node in [node for node in offered if node.decorators] or offered)
    pairs: list[Value] = [Seq([Const(name), m.member(given, name)], m.run.epoch) for name in names]
    return Seq([Const(name) for name in names] if callee.last == "dir" else pairs, m.run.epoch, False)


def _promise(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A promise stands for whatever it is resolved with. One that only other code resolves is a wait."""
    if not callables([given or NONE]):
        return None
    run, results, asks = m.run, list[Value](), len(m.run.asks)
    here, run.unseen_calls = run.here, run.unseen_calls + 1

    def resolve(given: Args) -> Value:
        results.append(given.at(0))
        return NONE

    with suppress(Dead):
        m.call(args.positional[0], Args([Native(resolve), Native(lambda _: NONE)]))
    if len(run.asks) > asks:
        if run.world in (World.UNASKED, World.BROKEN) or not results:
            raise Dead
    elif asking.in_approval(m) and not (
        results and all(isinstance(r, Opaque) or is_none(r) for r in results) and _sleeps(m)
    ):
        run.here = here
        results = [result for result in results if type(result) is Const] + [asking.wait(m)]
    elif not results:
        run.here = here
        _leaves_work(m, 0)
    return join(results) if results else Opaque("", Origin.UNKNOWN)


def _defers(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """Puts something into a queue or a stream. That counts in a sender, and in a writing tool if a process reads it."""
    queues.hand_to_worker(m, given or NONE)
    queues.run_jobs(m, given.items if type(given) is Seq else [given or NONE])
    if says(_running(m), "sends") or (callee.before_last == "stdin" and intent(m.run.job) is Intent.WRITE):
        _leaves_work(m, args.taint)
    return NONE


def _connects(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """A reader and a writer, of which the second leads to another program."""
    return Seq([data("reader"), Opaque("socket", Origin.UNKNOWN)], m.run.epoch)


def _takes(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    return m.run.queued


def _running(m: Machine) -> str:
    return m.run.stack[-1].function.name if m.run.stack and m.run.stack[-1].function else ""


def _leaves_work(m: Machine, taint: int) -> None:
    if m.run.stack and not m.run.setup:
        name = _running(m)
        strength = Strength.WEAK if says(name, "runs_something") else Strength.UNSEEN
        what = f"{name} leaves the work to other code"
        m.run.record(Hit(EffectKind.HTTP_WRITE, Basis.CLIENT_VERB, strength, what, taint=taint))


def _sleeps(m: Machine) -> bool:
    return m.run.here is not None and ir.last_name(m.run.here.node) == "setTimeout"


def _pauses(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    """Tests whether an exception is a framework's pause."""
    return Const(True) if isinstance(given, Opaque) and given.name.startswith("pause.") else None


def _exits(m: Machine, given: Value | None, args: Args, callee: Opaque) -> Value | None:
    if m.run.world is World.OPEN:
        return NONE
    raise Dead


_BEHAVIOURS: dict[str, Callable[[Machine, Value | None, Args, Opaque], Value | None]] = {
    "passes": _passes,
    "hides": _hides,
    "connects": _connects,
    "loads": _loads,
    "awaits": _awaits,
    "invokes": _invokes,
    "starts": _starts,
    "decorates": _decorates,
    "binds": _binds,
    "mutation": _mutation,
    "keeps": _keeps,
    "setting": _setting,
    "default": _default,
    "attribute": _attribute,
    "class": _class,
    "pool": _pool,
    "truth": _truth,
    "list": _list,
    "first": _first,
    "any": _any,
    "all": _all,
    "filters": _filters,
    "maps": _maps,
    "flattens": _flattens,
    "own_module": _own_module,
    "asserts": _asserts,
    "dismissed": _dismissed,
    "wildcard": _wildcard,
    "keyed": _keyed,
    "numbered": _numbered,
    "zipped": _zipped,
    "record": _record,
    "assigns": _assigns,
    "copies": _copies,
    "view": _view,
    "members": _members,
    "promise": _promise,
    "defers": _defers,
    "takes": _takes,
    "pauses": _pauses,
    "exits": _exits,
}
