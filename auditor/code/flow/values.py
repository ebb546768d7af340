"""What an expression may evaluate to."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import TYPE_CHECKING, TypeGuard

from msgspec import Struct

from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.scope import Scope
    from auditor.code.modules import Module

# Taint is a set of bits. Each parameter of a tool has one bit from FIRST_INPUT up.
HEAD = 1  # the model chooses the value from its first character
CHANGED = 2  # altered after a person saw it
DESTINATION = 4  # from a parameter such as `output_path`
FIRST_INPUT = 8
HOLE = "\0"  # stands for an unknown part of a string
ANY_FIELD = "*"  # holds the object whose fields were copied onto an instance
MAX_OPTIONS = 400
NAME_PART = "listed part"  # the name of what is cut out of the tool's name
MAX_VAGUE = 4


class Place(Struct, frozen=True):
    module: Module
    node: ir.Node

    def holds(self, other: Place) -> bool:
        return self.module is other.module and self.node.start <= other.node.start < self.node.end


class Origin(Enum):
    IMPORTED = "imported"  # reached from a library or a global, so its name is exact
    UNKNOWN = "unknown"  # an object that was handed in from somewhere
    DATA = "data"  # plain data, whose methods do nothing outside
    INPUT = "input"  # data that the model supplied


class Value(Struct, eq=False):
    taint = 0  # a field of the kinds that can hold the model's input


class Const(Value):
    """A soft constant is a default: someone may configure another value, which `other` stands for."""

    value: str | float | bool | None
    soft: str = ""  # the name of the setting
    at: Place | None = None
    other: Value | None = None


class Text(Value):
    text: str
    taint: int
    chained: bool = False  # as a command line, it has the model's own command after one such as `cd dir &&`


class Opaque(Value):
    """Something that cannot be looked into, named by how it was reached: `stripe.Refund.create`."""

    name: str
    origin: Origin
    taint: int = 0
    owner: Opaque | None = None  # what it is a member or the result of
    args: Args | None = None  # set if it is the result of a call
    hint: tuple[ir.Node, Scope] | None = None  # its type annotation, resolved when a member is needed

    @property
    def last(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def before_last(self) -> str:
        """`b` for `a.b.c`; a name without a dot gives itself."""
        return self.name.split(".")[-2:][0]


class Selector(Opaque):
    """The name of the tool that the model asked for."""


class Picked(Opaque):
    """An entry of a table that was looked up by a `Selector`, or a member of one."""

    table: Value | None = None
    path: tuple[str, ...] = ()


class Answer(Value):
    """A person's no, or a part of it."""

    form: str  # yes-no, text, elicitation, form, keyed, dismissal, or unput for a question that is only built
    action: str = "decline"  # how the person refuses; for an unput question, the form of its answer
    traits: frozenset[str] = frozenset()  # what is sure of its type or spelling, such as that it is in lower case


class Record(Value):
    fields: dict[str, Value]
    epoch: int
    rest: Value | None = None  # stands for the fields whose names are not known
    at: Place | None = None
    taint: int = 0


class Seq(Value):
    items: list[Value]
    epoch: int
    exact: bool = True  # the positions are known
    taint: int = 0
    optional: tuple[Value, ...] = ()  # the items that are added only if a setting is changed


class Func(Value):
    node: ir.Function
    scope: Scope
    this: Value | None = None
    cls: Cls | None = None
    wraps: Func | None = None  # the decorated function, if this is its wrapper
    attached: dict[str, Value] | None = None
    renamed: bool = False  # a plain call made it the wrapper, not a decorator

    @property
    def place(self) -> Place:
        return Place(self.scope.module, self.node)

    @property
    def owner(self) -> Cls | None:
        """The class of a method. A function inside a method has that method's `cls`, but no owner."""
        return self.cls if self.scope.function is None else None

    @property
    def is_unbound(self) -> bool:
        """A plain method that has not been given its instance."""
        return self.this is None and self.owner is not None and self.node.kind == ""


class Cls(Value):
    node: ir.Class
    scope: Scope
    lineage: list[Cls | Opaque] | None = None
    statics: dict[str, Value] = {}
    generic: Instance | None = None
    attached: dict[str, Value] | None = None


class Instance(Value):
    """Its constructor is followed when a field is first needed. `args` is None for any instance of the class."""

    cls: Cls
    args: Args | None
    epoch: int
    taint: int = 0
    fields: dict[str, Value] = {}
    built: bool = False
    put_off: tuple[Func, Args] | None = None  # the call of its base's constructor, until a field may depend on it


class Namespace(Value):
    """A module of the project, or a Python package without one."""

    module: Module | None
    folder: str | None = None


class Native(Value):
    """A callable that the analysis makes itself, such as a bound function or a framework's decorator."""

    run: Callable[[Args], Value]
    inner: Value | None = None


class Union(Value):
    options: list[Value]
    taint: int = 0
    default: Value | None = None  # the option that holds unless a setting is changed
    rating: str = ""  # the function that chose among these by how risky its input looks


class Args(Struct, eq=False):
    positional: list[Value]
    keywords: dict[str, Value] = {}
    rest: Value | None = None  # stands for arguments that were spread from something unknown

    @property
    def values(self) -> list[Value]:
        return [*self.positional, *self.keywords.values()]

    @property
    def taint(self) -> int:
        bits = self.rest.taint if self.rest else 0
        for value in self.positional:
            bits |= value.taint
        for value in self.keywords.values():
            bits |= value.taint
        return bits

    def at(self, index: int) -> Value:
        return self.positional[index] if index < len(self.positional) else NONE


NONE, TRUE, FALSE = Const(None), Const(True), Const(False)
UNKNOWN = Opaque("", Origin.UNKNOWN)
_ALWAYS_TRUE = frozenset({Func, Cls, Native, Namespace})
_CALLABLE = frozenset({Func, Native})


def data(name: str = "", bits: int = 0) -> Opaque:
    return Opaque(name, Origin.DATA, bits)


def taint_of(values: Iterable[Value]) -> int:
    bits = 0
    for value in values:
        bits |= value.taint
    return bits


def options(value: Value) -> list[Value]:
    return value.options if type(value) is Union else [value]


def is_none(value: Value) -> bool:
    return type(value) is Const and value.value is None


def is_empty(value: Value) -> bool:
    """A list or record that is known to hold nothing."""
    if type(value) is Record:
        return not value.fields and value.rest is None
    return type(value) is Seq and value.exact and not value.items


def is_handed_in(value: Value) -> TypeGuard[Opaque]:
    """Something unknown that is no result of a call, such as a parameter or a setting."""
    return type(value) is Opaque and value.origin is Origin.UNKNOWN and value.args is None


def present(value: Value) -> list[Value]:
    """The options of a value that are not None. A default of None gives what may be configured instead."""
    found: list[Value] = []
    for option in options(value):
        if type(option) is not Const or option.value is not None:
            found.append(option)
        elif option.other is not None:
            found += options(option.other)
    return found


def usual(value: Value) -> Value:
    """What a value is unless a setting is changed."""
    return value.default or value if type(value) is Union else value


def string(value: Value | None) -> str | None:
    return value.value if type(value) is Const and isinstance(value.value, str) else None


def soften(value: Value, name: str) -> Value:
    if type(value) is Const and not value.soft:
        return Const(value.value, name or "default", value.at)
    return value


def join(values: Sequence[Value]) -> Value:
    """A value that may be any of these. Only a few of the vague ones are kept."""
    if len(values) == 1 and (type(values[0]) is not Union or values[0].default is not None):
        return values[0]
    kept: dict[object, Value] = {}
    key: object
    bits = vague = 0
    for value in values:
        bits |= value.taint
        for option in value.options if type(value) is Union else (value,):
            if type(option) is Opaque or type(option) is Text:
                if vague == MAX_VAGUE:
                    continue
                key = (option.text if isinstance(option, Text) else _identity(option), option.taint)
                vague += key not in kept
            elif type(option) is Const:
                key = (option.value, type(option.value), not option.soft)
            elif type(option) is Selector:
                key = Selector
            else:
                key = option
            if key not in kept:
                kept[key] = option
    found = list(kept.values())
    if Selector in kept and all(map(_gives_way_to_a_name, found)):
        return kept[Selector]
    return Union(found[:MAX_OPTIONS], bits) if len(found) > 1 else found[0] if found else UNKNOWN


def _gives_way_to_a_name(value: Value) -> bool:
    """The tool's name itself, a part of it, or what stands in for it in a call that has none and so runs nothing."""
    if type(value) is Const:
        return value.value in (None, "")
    return type(value) is Selector or (type(value) is Opaque and value.name.startswith(NAME_PART))


def _identity(value: Opaque) -> object:
    """Objects that a library makes count as one, unless they are given different flags."""
    if value.args is None or not value.args.keywords or value.origin is Origin.UNKNOWN:
        return value.name
    given = value.args.keywords.items()
    flags = [(key, flag.value) for key, flag in given if type(flag) is Const and type(flag.value) is bool]
    return (value.name, *flags) if flags else value.name


def truth(value: Value) -> bool | None:
    if type(value) is Opaque:
        return None
    if type(value) is Const:
        return None if value.other is not None else bool(value.value)
    if type(value) is Union:
        first = truth(value.options[0])
        return first if all(truth(option) is first for option in value.options[1:]) else None
    if type(value) is Answer:
        return value.form != "yes-no"
    if type(value) is Record:
        return True if value.fields else None
    if type(value) is Instance:
        return True if value.args is not None else None
    if type(value) in _ALWAYS_TRUE:
        return True
    return True if type(value) is Text and value.text.strip(HOLE) else None


def softness(value: Value) -> str:
    """The name of a setting that the value depends on, if any."""
    for option in options(value):
        if type(option) is Const and option.soft:
            return option.soft
    return ""


def text_of(value: Value, depth: int = 4) -> str:
    """A string's known parts with `HOLE` for the others. Helpers such as `join` and `Path` are seen through."""
    if type(value) is Const:
        return value.value if isinstance(value.value, str) else HOLE
    if type(value) is Text:
        return value.text
    if depth and type(value) is Union:
        return max((text_of(option, depth - 1) for option in value.options[:6]), key=len)
    if depth and type(value) is Seq and value.items:
        return " ".join(text_of(item, depth - 1) for item in value.items[:12])
    if depth and type(value) is Opaque and value.args and value.args.positional and value.origin is not Origin.UNKNOWN:
        return "/".join(text_of(arg, depth - 1) for arg in value.args.positional[:6])
    return HOLE


def label_of(value: Value, depth: int = 3) -> str:
    """The words that say where a value comes from. Names of local variables play no part."""
    if isinstance(value, Opaque):
        if not (depth and value.args):
            return value.name[-80:]
        given = [arg.last if type(arg) is Selector else label_of(arg, depth - 1) for arg in value.args.positional[:3]]
        return " ".join([value.name[-80:], *given])
    if type(value) is Const:
        return f"{value.soft} {value.value[:80] if isinstance(value.value, str) else ''}"
    if type(value) is Union and depth:
        return " ".join([*(label_of(option, depth - 1) for option in value.options[:4]), *filter(None, [value.rating])])
    return value.text[:120] if type(value) is Text else ""


def fields_of(value: Value) -> dict[str, Value]:
    """The fields of a record, or of a typed one that is written as a call."""
    if type(value) is Record:
        return value.fields
    return value.args.keywords if isinstance(value, Opaque) and value.args else {}


def keys_of(record: Record) -> list[Value]:
    entries = record.at.node.entries if record.at and type(record.at.node) is ir.Obj else []
    written = {entry.key: Place(record.at.module, entry) for entry in entries if record.at}
    return [Const(key, "", written.get(key)) for key in record.fields]


def unpacked(values: Sequence[Value]) -> list[Value]:
    """The values, with the fields of each record in its place."""
    return [part for value in values for part in (value.fields.values() if type(value) is Record else [value])]


def elements(value: Value) -> list[Value]:
    """What iterating over a value may give."""
    found: list[Value] = []
    for option in present(value):
        if type(option) is Seq:
            found += option.items
        elif type(option) is Record:
            found += keys_of(option) + ([data("", option.taint)] if option.rest else [])
        elif isinstance(option, Opaque):
            found.append(Opaque(option.name, option.origin, option.taint, option.owner, None, option.hint))
        else:
            found.append(data("", option.taint))
    return found[:MAX_OPTIONS]


def dig(value: Value | Args, path: str) -> list[Value]:
    """The values at an option path. It leads through records, lists and the arguments of constructor calls."""
    step, _, rest = path.partition(".")
    found = _step(value, step)
    return [inner for holder in found for inner in dig(holder, rest)] if rest and found else found


def first_of(value: Value | Args, paths: Iterable[str]) -> Value | None:
    for path in paths:
        found = dig(value, path)
        if found:
            return join(found)
    return None


def _step(holder: Value | Args, step: str) -> list[Value]:
    if type(holder) is Union:
        return [found for option in holder.options for found in _step(option, step)]
    if (type(holder) is Opaque or type(holder) is Instance) and holder.args is not None:
        holder = holder.args
    if type(holder) is Record:
        return list(holder.fields.values()) if step == "*" else [holder.fields[step]] if step in holder.fields else []
    if type(holder) is Args and step in holder.keywords:
        return [holder.keywords[step]]
    items = holder.positional if type(holder) is Args else holder.items if type(holder) is Seq else []
    if step == "*":
        return list(items)
    if items and step[-1].isdigit() and step[0] in "-0123456789" and -len(items) <= int(step) < len(items):
        return [items[int(step)]]
    return []


class Declared(Value):
    """What a framework returns for a tool: something to hand to an agent, and to call."""

    handler: Value
    key: str
    named: bool = True  # its name is known, and not taken from the code around it
    asks: bool = False  # by an option, which a copy of it has too

    @property
    def name(self) -> str:
        return self.key.rpartition(":")[2]


def callables(values: Iterable[Value]) -> list[Value]:
    found: list[Value] = []
    for value in values:
        if type(value) in _CALLABLE:
            found.append(value)
        elif type(value) is Union:
            found += callables(value.options)
    return found
