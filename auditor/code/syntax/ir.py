"""The language-neutral form. Every node has its byte span, and any expression may stand as a statement."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from msgspec import Struct

EXPORT = "export "  # prefix of a binding that only other modules can see
TOO_DEEP = "..."  # the operator of an expression that is nested too deeply to convert
ORDERINGS = ("<", "<=", ">", ">=")
STATIC_BLOCK = "static {}"  # the name of the function that stands for a class's static block
STAR = "*"  # the binding that holds `import *` and `export *`


class Node(Struct, eq=False, gc=False):
    start: int
    end: int


class Lit(Node):
    value: str | int | float | bool | None
    number: int | None = None  # of a member of a numbered enumeration, whose value is given as its name


class Name(Node):
    id: str


class Attr(Node):
    owner: Node
    name: str


class Index(Node):
    owner: Node
    key: Node


class Entry(Node):
    """A keyword argument or a member of an object literal. A key of None spreads the value."""

    key: str | Node | None
    value: Node


class Call(Node):
    func: Node
    args: list[Node]
    keywords: list[Entry]
    awaited: bool = False


class Spread(Node):
    value: Node


class Template(Node):
    parts: list[str | Node]


class Obj(Node):
    entries: list[Entry]


class Arr(Node):
    items: list[Node]


class Op(Node):
    """`and or ?? not == in isinstance + / % ? , enter yield default regex filter typeof del`, or "" for any other."""

    op: str
    operands: list[Node]


class Import(Node):
    module: str
    name: str | None


class Assign(Node):
    target: Node
    value: Node | None
    annotation: Node | None = None


class If(Node):
    test: Node
    body: list[Node]
    orelse: list[Node]


class Loop(Node):
    """`for target in source`, or `while source` when there is no target."""

    target: Node | None
    source: Node
    body: list[Node]
    orelse: list[Node] = []  # runs unless `break` ends the loop
    written: Node | None = None  # the source with what was taken off it, which stored fingerprints cover


class Comprehension(Node):
    target: Node
    source: Node
    element: Node  # an Entry in a dictionary comprehension


class Switch(Node):
    """A block that `break` leaves. Its cases are a chain of `If`."""

    body: list[Node]


class Handler(Node):
    types: list[Node]
    name: str | None
    body: list[Node]


class Try(Node):
    body: list[Node]
    handlers: list[Handler]
    orelse: list[Node]
    final: list[Node]


class Jump(Node):
    kind: str  # return, raise, break or continue
    value: Node | None = None


class Param(Node):
    target: Node
    default: Node | None = None
    annotation: Node | None = None
    rest: str = ""  # "*" or "**"

    @property
    def name(self) -> str:
        return self.target.id if isinstance(self.target, Name) else ""


class Definition(Node):
    """A function or a class. Most are never looked into, so the body is converted on first use."""

    name: str
    head: int  # where the name or the first token is, after any decorators
    decorators: list[Node]
    convert: Callable[[], list[Node]] | None
    converted: list[Node]

    @property
    def body(self) -> list[Node]:
        if self.convert is not None:
            self.converted = self.convert()
            self.convert = None
        return self.converted


class Function(Definition):
    """The body starts with one `Param` for each parameter."""

    returns: Callable[[], Node] | None = None  # converts the annotation of the result
    kind: str = ""  # "arrow", "coroutine", "getter", "static", "class" or ""
    is_async: bool = False
    parameters: list[Param] | None = None

    @property
    def params(self) -> list[Param]:
        if self.parameters is None:
            self.parameters = [node for node in self.body if type(node) is Param]
        return self.parameters


class Class(Definition):
    bases: list[Node]
    abstract: bool = False


def children(node: Node) -> Iterator[Node]:
    """The nodes directly inside one, in no promised order."""
    if isinstance(node, Definition):
        yield from node.decorators
        yield from node.body
        return
    for field in node.__struct_fields__[2 : -1 if type(node) is Loop else None]:
        value = getattr(node, field)
        if isinstance(value, Node):
            yield value
        elif type(value) is list:
            yield from (item for item in value if isinstance(item, Node))


def descendants(node: Node) -> Iterator[Node]:
    """A node and everything in it, each once."""
    stack, seen = [node], set()
    while stack:
        current = stack.pop()
        if current not in seen:
            seen.add(current)
            yield current
            stack.extend(children(current))


def statements(body: list[Node]) -> Iterator[Node]:
    """The statements of a body and of the blocks in it, in order, without entering definitions."""
    stack = body[::-1]
    while stack:
        node = stack.pop()
        yield node
        if type(node) is If or type(node) is Loop:
            stack += (node.body + node.orelse)[::-1]
        elif type(node) is Switch or type(node) is Handler:
            stack += node.body[::-1]
        elif type(node) is Try:
            stack += [*node.body, *node.handlers, *node.orelse, *node.final][::-1]


def bound_names(target: Node) -> Iterator[str]:
    """The variables that an assignment to this target binds."""
    if type(target) is Name:
        yield target.id
    elif type(target) is Arr:
        for item in target.items:
            yield from bound_names(item)
    elif type(target) is Obj:
        for entry in target.entries:
            yield from bound_names(entry.value)
    elif type(target) is Spread:
        yield from bound_names(target.value)
    elif type(target) is Op and target.op == "default":
        yield from bound_names(target.operands[0])


def last_name(node: Node) -> str:
    """`c` for `a.b.c` and for `a.b.c(x)`."""
    while type(node) is Call:
        node = node.func
    return node.id if type(node) is Name else node.name if type(node) is Attr else ""


def owner_name(call: Call) -> str:
    """`b` for `a.b.c(x)`."""
    return last_name(call.func.owner) if type(call.func) is Attr else ""


def title(call: Call) -> str:
    """`b.c` for `a.b.c(x)`."""
    return f"{owner_name(call)}.{last_name(call)}"


def mentions(node: Node, variable: str) -> bool:
    return any(type(part) is Name and part.id == variable for part in descendants(node))


def has_call(node: Node) -> bool:
    return Call in map(type, descendants(node))


def field_name(node: Node) -> str:
    """`b` for `a.b` and for `a["b"]`."""
    if type(node) is Index and type(node.key) is Lit:
        return str(node.key.value)
    return node.name if type(node) is Attr else ""


def read_of(node: Node) -> tuple[Node, str]:
    """The object and the key of `a.b`, `a["b"]`, `a.get("b")` or `getattr(a, "b")`. Anything else has no key."""
    match node:
        case Call(func=Attr(owner=owner, name="get"), args=[Lit(value=str(key)), *_]):
            return owner, key
        case Call(func=Name(id="getattr"), args=[owner, Lit(value=str(key)), *_]):
            return owner, key
    return (node.owner, field_name(node)) if isinstance(node, Attr | Index) else (node, "")


def first_parameter(generic: Index) -> Node:
    """`B` for the type `A[B, C]`."""
    return generic.key.items[0] if type(generic.key) is Arr and generic.key.items else generic.key


def entries(node: Node) -> dict[str, Node]:
    """The named members of an object, or the keyword arguments of a call."""
    listed = node.entries if type(node) is Obj else node.keywords if type(node) is Call else []
    return {entry.key: entry.value for entry in listed if isinstance(entry.key, str)}


def root(node: Node) -> Node:
    """`a` for `a.b[0].c`."""
    while type(node) is Attr or type(node) is Index:
        node = node.owner
    return node


def calls_base(node: Node) -> bool:
    """`super(...)`, or an override's call of the method that it replaces."""
    return type(node) is Call and last_name(root(node.func)) == "super"


def trimmed(path: list[Node], *kinds: type[Node]) -> list[Node]:
    """A path cut after its last node of any of some kinds."""
    while path and type(path[-1]) not in kinds:
        path = path[:-1]
    return path


def decorated(path: list[Node]) -> list[Node]:
    """If a path from the top ends inside a decorator, the path of the definition that has it."""
    for index, holder in enumerate(path[:-1]):
        if isinstance(holder, Definition) and path[index + 1] in holder.decorators:
            return path[: index + 1]
    return []


def schema_default(written: Node | None) -> Node | None:
    """`true` in `z.boolean().default(true).describe(...)`."""
    while type(written) is Call and type(written.func) is Attr:
        if written.func.name == "default" and len(written.args) == 1:
            return written.args[0]
        written = written.func.owner
    return None


def integer(node: Node | None) -> int | None:
    return node.value if type(node) is Lit and type(node.value) is int else None
