"""Calls of methods, and what those of lists, records, strings, functions and promises do."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code import gist
from auditor.code.flow import (
    answers,
    attached,
    batches,
    getters,
    hints,
    indirect,
    name_patterns,
    operators,
    ordinary,
    queues,
    selection,
    texts,
    tool_calls,
)
from auditor.code.flow.branches import surviving
from auditor.code.flow.containers import item, iterate, override_flags, spread_into, store, view
from auditor.code.flow.run import Dead, World
from auditor.code.flow.scope import Exit
from auditor.code.flow.values import (
    HEAD,
    MAX_OPTIONS,
    NAME_PART,
    NONE,
    UNKNOWN,
    Answer,
    Args,
    Const,
    Func,
    Instance,
    Native,
    Opaque,
    Origin,
    Picked,
    Record,
    Selector,
    Seq,
    Text,
    Value,
    callables,
    data,
    elements,
    fields_of,
    first_of,
    is_none,
    join,
    label_of,
    options,
    present,
    string,
    taint_of,
    text_of,
    truth,
)
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_RECEIVERS = 6
PROMISE_METHODS = ("then", "catch", "finally")
_TIDYING: dict[str, Callable[[str], str]] = {
    "lower": str.lower,
    "toLowerCase": str.lower,
    "casefold": str.lower,
    "strip": str.strip,
    "trim": str.strip,
}
_TIDYING |= {"upper": str.upper, "toUpperCase": str.upper, "toString": str}


def call_method(m: Machine, receiver: Value, name: str, args: Args) -> Value:
    if type(receiver) is Opaque and receiver.hint is not None:
        receiver = hints.resolve(m, receiver)
    if name in PROMISE_METHODS and callables(args.positional[:1]) and _may_be_nothing(receiver):
        return then(m, receiver, name, args)  # it is what the promise gives that is nothing, and not the promise
    if type(receiver) in (Opaque, Instance):
        return m.call(m.member(receiver, name), args)
    here, asked, ends, candidates = m.run.here, m.run.asked, [], present(receiver)
    for option in candidates[: MAX_OPTIONS if m.run.setup else MAX_RECEIVERS]:
        m.run.here, m.run.asked = here, asked
        with suppress(Dead):
            ends.append(Exit(_method(m, option, name, args), {}, m.run.asked))
    return join([end.value for end in surviving(m, ends)]) if candidates else NONE


def _may_be_nothing(value: Value) -> bool:
    return any(not present(option) for option in options(value))


def _method(m: Machine, receiver: Value, name: str, args: Args) -> Value:
    if name in PROMISE_METHODS and indirect.callbacks(m, args.positional[:1]):
        return then(m, receiver, name, args)
    if type(receiver) is Record and name not in receiver.fields:
        return _record_method(m, receiver, name, args)
    if type(receiver) is Seq:
        return _list_method(m, receiver, name, args)
    if type(receiver) is Selector and not receiver.name and (name == "get" or name in group("acting_methods")):
        return call_method(m, tool_calls.whole_call(m), name, args)
    if type(receiver) is Selector and not receiver.name and name == "function":
        return m.call(m.member(selection.pick(None), name), args)  # a tool's, as that of a call cannot be called
    if type(receiver) is Selector and not receiver.name and says(name, "approval_flag"):
        return Opaque(f"tool.{name}", Origin.UNKNOWN)  # the parameter holds the tool, not its name
    if type(receiver) is Selector and receiver.last == "tool" and name in group("acting_methods"):
        return m.call(m.member(selection.pick(None), name), args)  # the field holds the tool, not its name
    if type(receiver) is Picked and name == "get" and (key := string(args.at(0))):
        return m.member(receiver, key)
    if type(receiver) is Picked and receiver.path and (name in _TIDYING or (name, len(args.values)) == ("bind", 1)):
        return receiver
    if type(receiver) is Selector and (tested := name_patterns.by_method(m, name, args.at(0))):
        return tested
    if type(receiver) is Const or type(receiver) is Text or type(receiver) is Selector:
        return _text_method(receiver, name, args)
    if type(receiver) is Answer:
        if name in ("startswith", "startsWith", "includes", "equals", "has"):
            starts = Seq(elements(args.at(0)) if type(args.at(0)) is Seq else [args.at(0)], 0)
            return operators.contains(m, starts, answers.tidied(receiver, name), None, None)
        if name in group("matching_methods") and receiver.form == "text":
            return answers.matches(args.at(0))
        return answers.member(receiver, string(args.at(0)) or "") if name == "get" else _answer_method(receiver, name)
    if isinstance(receiver, Func | Native):
        return _function_method(m, receiver, name, args)
    return m.call(m.member(receiver, name), args)


def _answer_method(answer: Answer, name: str) -> Value:
    if answer.form == "unput" or not (name in _TIDYING or name in group("putting_methods")):
        return answers.member(answer, name)
    return answers.tidied(answer, name) if name in _TIDYING else answer


def then(m: Machine, receiver: Value, name: str, args: Args) -> Value:
    """A promise stands for its result."""
    if name == "then":
        return m.call(args.positional[0], Args([receiver]))
    if not m.run.asks or name == "finally":
        with suppress(Dead):
            m.call(args.positional[0], Args([data("error")]))
    return receiver


def _function_method(m: Machine, function: Func | Native, name: str, args: Args) -> Value:
    if type(function) is Func and (added := attached.get(function, name)):
        return m.call(added, args)
    if name == "bind":
        bound = args.positional[1:]
        if not bound and args.rest is None:
            return function
        return Native(
            lambda more: m.call(function, Args(bound + more.positional, rest=args.rest or more.rest)), function
        )
    if type(function) is Func and function.this is None and type(this := args.at(0)) is Instance and name == "call":
        function = replace(function, this=this) if not function.scope.module.python else function
    if name == "call":
        return m.call(function, Args(args.positional[1:], rest=args.rest))
    if name == "apply":
        return m.call(function, Args([], rest=join(elements(args.at(1)))))
    if name in group("scheduling_methods"):
        listed, named = first_of(args, ("args", "0")) or Seq([], 0), first_of(args, ("kwargs",)) or NONE
        return m.call(function, Args(elements(listed), dict(fields_of(named))))
    if name in group("run_methods") and type(function) is Func and _only_makes_an_object(function):
        return m.call(Opaque(name, Origin.UNKNOWN, owner=UNKNOWN), args)
    if name in group("run_methods") or name in group("deferring_methods") or name == "default":
        return m.call(function, args)
    return data(name) if m.entry.python else m.call(Opaque(name, Origin.UNKNOWN, owner=UNKNOWN), args)


def _only_makes_an_object(function: Func) -> bool:
    """As `(state) => new Backend(state)` does: it is a default, in whose place such an object may be given."""
    match gist.steps(function.node):
        case [ir.Jump(kind="return", value=ir.Call() as made)] if not function.node.name:
            return ir.last_name(made)[:1].isupper() and not made.awaited
    return False


def _text_method(receiver: Const | Text | Selector, name: str, args: Args) -> Value:
    if type(receiver) is Selector and name in group("splitting_methods"):
        return data(NAME_PART)
    if type(receiver) is Selector:
        return receiver if name in _TIDYING or name in group("renaming_methods") else data("listed")
    text, affix = string(receiver), string(args.at(0))
    if type(receiver) is Const and text is not None:
        if name in _TIDYING and not args.positional:
            return Const(_TIDYING[name](text), receiver.soft, receiver.at)
        if name == "format" and (filled := texts.formatted(receiver, args)):
            return filled
        if name == "split" and affix == "," and len(args.positional) == 1:
            return Seq([Const(part.strip(), receiver.soft) for part in text.split(",") if part], 0, exact=False)
        if affix is not None and name.lower() in ("startswith", "endswith"):
            return Const(text.startswith(affix) if name[0] == "s" else text.endswith(affix), receiver.soft)
    if name == "join":
        return texts.joined(args.at(0), receiver)
    if name in _TIDYING or name in group("renaming_methods") or name == "format":
        return Text(text_of(receiver), receiver.taint | args.taint & ~HEAD)
    return operators.undecided([receiver, *args.positional])


def _record_method(m: Machine, record: Record, name: str, args: Args) -> Value:
    mutable, first = record.epoch == m.run.epoch, args.at(0)
    if name in ("get", "pop", "setdefault"):
        if type(first) is Selector and args.at(1) is first:
            return first  # `aliases.get(name, name)`
        found = item(m, record, first)
        if name == "pop" and found is NONE and len(args.values) == 1 and says(label_of(first), "context_name"):
            return Opaque(label_of(first).strip(), Origin.UNKNOWN)  # a framework gives it only to the wrapper
        if len(args.positional) < 2 or type(found) is Picked:
            return found
        if type(found) is Opaque and not found.taint and (setting := getters.read(m, name, args)):
            return setting
        made = [args.at(1)] if name == "setdefault" and type(args.at(1)) is Instance else []
        return join([*made, *(_or_default(option, args.at(1)) for option in options(found))])
    if name == "set" and mutable:
        store(record, string(first), args.at(1))
        batches.note(m, record, [args.at(1)] if string(first) is None else [])
    elif name == "update" and mutable:
        spread_into(record, first)
        override_flags(record, first)
        record.fields.update(args.keywords)
    elif name in ("values", "items", "entries", "keys", "forEach"):
        listed = view(m, record, "values" if name == "forEach" else name)
        return _list_method(m, listed, name, args) if name == "forEach" else listed
    elif name == "has":
        return operators.contains(m, record, first, None, None)
    elif name == "copy":
        return Record(dict(record.fields), m.run.epoch, record.rest, record.at, record.taint)
    elif name not in group("data_methods") and (
        record.rest is not None or not (mutable or name in group("collection_verbs"))
    ):
        return m.call(m.member(record, name), args)
    return data(name, record.taint)


def _or_default(entry: Value, default: Value) -> Value:
    """Other code may fill a map that outlives the call, so a default of None rules out no entry."""
    return default if is_none(entry) and not is_none(default) else entry


def _list_method(m: Machine, items: Seq, name: str, args: Args) -> Value:
    if name in ("append", "push", "add", "unshift", "insert", "extend"):
        if items.epoch == m.run.epoch:
            added = elements(args.at(0)) if name == "extend" else args.positional[name == "insert" :]
            added += [args.rest] if args.rest else []
            items.taint |= taint_of(added) & ~HEAD if items.items else taint_of(added)
            items.items, items.exact = (items.items + added)[:MAX_OPTIONS], False
            batches.note(m, items, added)
        else:
            queues.run_jobs(m, args.positional)
        return data()
    if name in ("includes", "has"):
        call = m.run.here.node if m.run.here else None
        held = batches.holds(m, items, args.at(0), call) if call else None
        written = call.func.owner if type(call) is ir.Call and type(call.func) is ir.Attr else None
        return held or operators.contains(m, items, args.at(0), written, None)
    if callbacks := indirect.callbacks(m, args.positional[:1]):
        return each(m, items, name, callbacks[0])
    if name == "indexOf" and type(args.at(0)) is Selector:
        return selection.position(m, items)
    if name == "index" and type(args.at(0)) is Answer:
        return Answer("text")  # the place of a no in a menu, which is that of no other entry
    if name in ("every", "some") and (refusal := answers.of_all(items.items)):
        return refusal
    if name == "join":
        return texts.joined(items, args.at(0))
    if name == "concat":
        more = [entry for value in args.positional for entry in (elements(value) if type(value) is Seq else [value])]
        return Seq(items.items + more, m.run.epoch, False, items.taint | args.taint & ~HEAD)
    if name == "flat":
        flat = [entry for value in items.items for entry in (value.items if type(value) is Seq else [value])]
        return Seq(flat, m.run.epoch, False, items.taint)
    if name in ("pop", "shift", "at"):
        return join(items.items)
    return (
        Seq(list(items.items), m.run.epoch, False, items.taint)
        if name in group("list_methods")
        else data("", items.taint)
    )


def _row_by_key(m: Machine, table: Value, test: Value) -> Value | None:
    """`rows.find((row) => row.method === method)`, where that comparison is decided for each row."""
    rows = table.items if type(table) is Seq and not m.run.dispatching else []
    if len(rows) < 2 or type(test) is not Func or any(type(row) is not Record for row in rows):
        return None
    match gist.steps(test.node):
        case [ir.Jump(value=ir.Op(op="==") as written)] if not ir.has_call(written):
            verdicts = [truth(m.call(test, Args([row]))) for row in rows]
            return rows[verdicts.index(True)] if True in verdicts and None not in verdicts else None
    return None


def each(m: Machine, source: Value, name: str, callback: Value) -> Value:
    """`map`, `filter`, `find` and their kin."""
    run, matches, here, asks = m.run, m.run.matches, m.run.here, len(m.run.asks)
    if name == "find" and (row := _row_by_key(m, source, callback)):
        return row
    results: list[Value] = []
    for entry in iterate(m, source, here.node if here else None):
        run.here = here
        with suppress(Dead):
            results.append(m.call(callback, Args([data(), entry] if name == "reduce" else [entry, data()])))
    if not results and len(run.asks) > asks and run.world is not World.OPEN and name != "forEach":
        raise Dead
    if run.matches > matches and name in ("find", "filter"):
        return selection.pick(source)
    if name in ("map", "flatMap"):
        flat = [
            part for value in results for part in (value.items if name != "map" and type(value) is Seq else [value])
        ]
        return Seq(flat, run.epoch, False, taint_of(flat))
    waits = not run.promised  # a promise is true, whatever it gives
    if name == "filter" and waits:
        refused = answers.of_all(results) or (len(run.asks) > asks and {*map(truth, results)} == {False})
        return batches.NOTHING if refused else source
    if name in ("filter", "sort"):
        return source
    if name in ("every", "some") and waits and (refusal := answers.of_all(results)):
        return refusal
    if name == "some" and (verdict := selection.for_each_call(m, results) or ordinary.none_of(m, results)):
        return verdict
    return (
        join([*(elements(source) or [UNKNOWN]), NONE])
        if name == "find"
        else operators.undecided([*results[:1], data("", source.taint)])
    )
