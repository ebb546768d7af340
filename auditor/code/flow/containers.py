"""Lists and records: reading from them and adding to them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import answers, batches, namespaces, selection, stored
from auditor.code.flow.classes import declaration
from auditor.code.flow.values import (
    HEAD,
    NONE,
    UNKNOWN,
    Answer,
    Args,
    Cls,
    Const,
    Declared,
    Func,
    Instance,
    Namespace,
    Opaque,
    Origin,
    Picked,
    Record,
    Seq,
    Union,
    Value,
    data,
    elements,
    is_none,
    join,
    keys_of,
    options,
    present,
    soften,
    string,
)
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_STEPS_OF_A_CHAIN = 12
_ITERATION = (
    ("__iter__", "__next__"),
    ("__aiter__", "__anext__"),
    ("[Symbol.iterator]", "next"),
    ("[Symbol.asyncIterator]", "next"),
)


def iterate(m: Machine, source: Value, use: ir.Node | None = None) -> list[Value]:
    """Each item during set-up, so that a name stays with its handler; otherwise all of them as one."""
    source = batches.in_this_world(m, source, use) if use is not None else source
    if source is batches.NOTHING:
        return []
    if type(source) is Instance and source.taint and not m.run.setup:
        source = _iterated(m, source)
    items = elements(source) or [Opaque("", Origin.UNKNOWN, source.taint)]
    if not m.run.setup or len(items) == 1:
        return [join(items)]
    tabular = any(type(item) in (Record, Seq, Func, Instance, Declared, Cls, Namespace) for item in items)
    if not tabular and (m.run.stack or type(items[0]) is not Const):
        return [join(items)]
    m.run.spend(len(items))
    return items


def steps_of_a_chain(m: Machine, written: ir.Node, source: Value) -> list[Value]:
    """The hooks or layers in a known list. Each call passes through all of them, so they are followed in turn."""
    if type(source) is not Seq or m.run.setup or not (source.exact or not (source.epoch or source.optional)):
        return []
    listed = written.args[0] if type(written) is ir.Call and written.args else written
    known = all(type(item) in (Func, Instance) for item in source.items) and len(source.items) <= MAX_STEPS_OF_A_CHAIN
    return list(dict.fromkeys(source.items)) if known and says(ir.last_name(listed), "holds_a_chain") else []


def _iterated(m: Machine, source: Instance) -> Value:
    """What an object of the project gives by its own methods for iteration."""
    for start, advance in _ITERATION:
        if declaration(m, source.cls, start):
            given = m.call(m.member(source, start), Args([]))
            if type(given) is Instance and declaration(m, given.cls, advance):
                return Seq([m.call(m.member(given, advance), Args([]))], m.run.epoch, False)
            return given
    return source


def item(m: Machine, owner: Value, key: Value) -> Value:
    if selection.selects(key, owner) and not (isinstance(owner, Opaque) and owner.origin is Origin.INPUT):
        return selection.look_up(m, owner)
    if type(owner) is Picked and type(key) is Const and type(key.value) is int:
        return m.member(owner, str(key.value))
    name = string(key)
    found: list[Value] = []
    for holder in present(owner):
        if type(holder) is Seq:
            position = (
                key.value if type(key) is Const and type(key.value) is int and holder.exact else len(holder.items)
            )
            found += holder.items[position : position + 1] or holder.items or [UNKNOWN] * (holder.epoch != m.run.epoch)
        elif name is not None and type(holder) is Opaque and holder.name in group("module_tables") and m.run.stack:
            found.append(namespaces.load(m, ir.Import(0, 0, name, None), m.run.stack[-1].module))
        elif name is not None:
            found.append(m.member(holder, name))
        elif type(holder) is Instance and (field := _field_at(holder, key)):
            found.append(m.member(holder, field))
        elif type(holder) is Instance and key.taint and declaration(m, holder.cls, "__getitem__"):
            found.append(m.call(m.member(holder, "__getitem__"), Args([key])))
        elif type(holder) is Record and type(key) is Answer and holder.rest is None:
            rows = holder.fields.items()
            found += [field for word, field in rows if answers.is_refusal(f"{word} {string(field) or ''}")] or [NONE]
        elif type(holder) is Record and all(as_key(option) in holder.fields for option in options(key)):
            found += [holder.fields[as_key(option) or ""] for option in options(key)]
        elif type(holder) is Record:
            found += batches.answers_in(m, holder) or [*holder.fields.values(), holder.rest or stored.entry(m, holder)]
        elif type(holder) is Answer:
            found.append(answers.member(holder, ""))
        elif key.taint and _holds_code(holder):
            found.append(Opaque(f"{holder.cls.node.name if type(holder) is Instance else ''}.*", Origin.UNKNOWN))
        elif isinstance(holder, Opaque):
            by_model = key.taint if holder.origin is not Origin.INPUT else 0
            name_of = f"{holder.name}.*" if key.taint & HEAD and holder.origin is not Origin.DATA else holder.name
            found.append(
                holder if type(holder) is Picked else Opaque(name_of, holder.origin, holder.taint | by_model & ~HEAD)
            )
        else:
            found.append(
                Opaque("", Origin.UNKNOWN if type(holder) in (Instance, Namespace) else Origin.DATA, holder.taint)
            )
    return as_picked(join(found or [NONE if is_none(owner) else data()]), owner.taint * (type(owner) is Union))


def as_picked(words: Value, bits: int) -> Value:
    """One of several fixed words depends on the input that picked it."""
    is_a_choice = bits and type(words) is Union and all(map(string, words.options))
    return replace(words, taint=bits & ~HEAD) if is_a_choice else words


def as_key(value: Value) -> str | None:
    return str(value.value) if type(value) is Const and type(value.value) is int else string(value)


def _holds_code(holder: Value) -> bool:
    """What is looked up in it by the model's word may be any of its functions."""
    if type(holder) is Instance:
        return not holder.cls.scope.module.python
    return type(holder) is Namespace or (type(holder) is Opaque and holder.name == "globals")


def _field_at(row: Instance, key: Value) -> str:
    """Of a named tuple."""
    if (
        type(key) is not Const
        or type(key.value) is not int
        or "NamedTuple" not in map(ir.last_name, row.cls.node.bases)
    ):
        return ""
    names = [ir.last_name(node.target) for node in row.cls.node.body if type(node) is ir.Assign]
    return names[key.value] if key.value < len(names) else ""


def store(record: Record, key: str | None, value: Value) -> None:
    record.taint |= value.taint & ~HEAD
    if key is None:
        store_anywhere(record, value)
    else:
        old = record.fields.get(key)
        record.fields[key] = value if old is None else join([old, value])


def store_anywhere(record: Record, value: Value) -> None:
    record.rest = join([record.rest, value]) if record.rest else value


def spread_into(record: Record, value: Value) -> None:
    sources = present(value)
    usual = value.default if type(value) is Union and type(value.default) is Record else None
    for source in sources:
        record.taint |= source.taint & ~HEAD
        if type(source) is Record:
            for key, field in source.fields.items():
                if usual is not None and key not in usual.fields and type(field) is Const and field.value is True:
                    field = Const(False, key)  # it is on only under a setting that is off
                old = record.fields.get(key) if len(sources) > 1 else None
                record.fields[key] = field if old is None else join([old, field])
            record.rest = source.rest or record.rest
        elif isinstance(source, Opaque | Declared):
            record.rest = source


def override_flags(record: Record, given: Value) -> None:
    """In `{dryRun: true, ...input}` the model has the last word. A text may be fixed, so it stays the default."""
    if (
        given is not record.rest
        or type(given) is not Opaque
        or not (given.origin is Origin.INPUT or given.taint & HEAD)
    ):
        return
    for key, field in record.fields.items():
        if type(field) is Const and type(field.value) is bool:
            record.fields[key] = Opaque(key, Origin.INPUT, given.taint)
        elif string(field):
            record.fields[key] = soften(field, key)


def view(m: Machine, record: Record, name: str) -> Seq:
    pairs: list[tuple[Value, Value]] = list(zip(keys_of(record), record.fields.values(), strict=True))
    pairs += [(data(), value) for value in options(record.rest)] if record.rest else []
    items = [key if name == "keys" else value if name == "values" else Seq([key, value], 0) for key, value in pairs]
    return Seq(items, m.run.epoch, False, record.taint)
