"""Reads CommonJS, and what compilers emit for modules, enums and `async`, as the source that it stands for."""

from auditor.code.syntax import ir

_INTEROP = frozenset(
    {"__importDefault", "__importStar", "__toESM", "_interopRequireDefault", "_interopRequireWildcard"}
)
_FIELD_HELPERS = frozenset(
    {"defineProperty", "_defineProperty", "__publicField", "__classPrivateFieldGet", "__classPrivateFieldSet"}
    | {"_classPrivateFieldInitSpec", "__privateAdd", "__privateGet", "__privateSet", "__privateMethod"}
)
_KEY_FIRST = {"_classPrivateFieldGet2": "__privateGet", "_classPrivateFieldSet2": "__privateSet"}  # of Babel and Oxc
_MERGING = frozenset({"__assign", "__spreadValues", "__spreadProps", "_objectSpread", "_extends"})
_COROUTINE = "coroutine"
_DEFAULT = ir.EXPORT + "default"


def member(node: ir.Attr) -> ir.Node:
    """`exports.x` and `module.exports` are exported bindings."""
    owner = node.owner
    if type(owner) is ir.Name:
        if owner.id in ("exports", _DEFAULT):
            return ir.Name(node.start, node.end, ir.EXPORT + node.name)
        if owner.id == "module" and node.name == "exports":
            return ir.Name(node.start, node.end, _DEFAULT)
    return node


def call(node: ir.Call) -> ir.Node:
    if not node.args:
        return node
    name, first, start, end = ir.last_name(node.func), node.args[0], node.start, node.end
    if name in ("require", "import", "__require") and type(first) is ir.Lit and isinstance(first.value, str):
        return ir.Import(start, end, first.value, None)
    if name in _INTEROP or (name == "__name" and len(node.args) == 2):
        return first
    if name == "__exportStar":
        return ir.Assign(start, end, ir.Name(start, end, ir.STAR), first)
    if name in ("__awaiter", "__async") and isinstance(body := node.args[-1], ir.Function):
        body.kind = _COROUTINE
        return ir.Call(start, end, body, [], [])
    if name in _MERGING:
        return ir.Obj(start, end, [entry for arg in node.args for entry in _merged(arg)])
    if name in ("__rest", "__objRest"):
        return first
    if name == "defineProperty" and type(first) is ir.Name and first.id == "exports":
        return _reexport(node)
    if name == "_assertClassBrand" and len(node.args) > 1:
        return node.args[-1]
    if name in _KEY_FIRST and len(node.args) > 1:
        node.args[:2] = node.args[1::-1]
        return _field(node, _KEY_FIRST[name])
    if name in _FIELD_HELPERS and len(node.args) > 1:
        return _field(node, name)
    if type(node.func) is ir.Function and type(first) is ir.Op and first.op == "or":
        return _enum(node, node.func, first.operands[0])
    return node


def function_body(params: list[ir.Node], statements: list[ir.Node]) -> list[ir.Node]:
    """An `async` function is compiled to one that returns a coroutine, which may have taken over its parameters."""
    match statements[-1:]:
        case [ir.Jump(kind="return", value=ir.Call(func=ir.Function() as inner))] if inner.kind == _COROUTINE:
            own = len(inner.params)
            return [*(inner.params or params), *statements[:-1], *inner.body[own:]]
    return params + statements


def conditional(node: ir.Op) -> ir.Node:
    """`(a = x) === null || a === void 0 ? void 0 : a.y` is `x?.y`, and `(a = x) != null ? a : y` is `x ?? y`."""
    test, yes, no = node.operands
    first = test.operands[0] if type(test) is ir.Op and test.op in ("or", "and") else test
    negated = type(first) is ir.Op and first.op == "not"
    match first.operands[0] if type(first) is ir.Op and negated else first:
        case ir.Op(op="==", operands=[ir.Assign(target=ir.Name(id=name)) as kept, ir.Lit(value=None)]):
            if not negated and type(yes) is ir.Lit and yes.value is None and name.startswith("_"):
                return ir.Op(node.start, node.end, ",", [kept, no])
            if negated and type(yes) is ir.Name and yes.id == name and kept.value is not None:
                return ir.Op(node.start, node.end, "??", [kept.value, no])
    return node


def _merged(part: ir.Node) -> list[ir.Entry]:
    return part.entries if type(part) is ir.Obj else [ir.Entry(part.start, part.end, None, part)]


def _field(node: ir.Call, helper: str) -> ir.Node:
    """A class field, for a target that has none: `__publicField(this, "name", value)`."""
    owner, key, *rest = node.args
    name = key.value if type(key) is ir.Lit else key.id if type(key) is ir.Name and "rivate" in helper else None
    if not isinstance(name, str):
        return node
    field = ir.Attr(node.start, key.end, owner, name)
    if helper.endswith(("Get", "Method")):
        return rest[-1] if rest and type(rest[-1]) is ir.Name else field  # a private method is a function beside it
    value = next(iter(rest), None)
    if helper == "defineProperty":
        value = ir.entries(value).get("value") if value else None
    return ir.Assign(node.start, node.end, field, value) if value else node


def _reexport(node: ir.Call) -> ir.Node:
    match node.args:
        case [_, ir.Lit(value=str(name)), ir.Obj(entries=entries)]:
            for entry in entries:
                if entry.key == "get":
                    getter = ir.Call(node.start, node.end, entry.value, [], [])
                    return ir.Assign(node.start, node.end, ir.Name(node.start, node.end, ir.EXPORT + name), getter)
    return node


def _enum(node: ir.Call, function: ir.Function, target: ir.Node) -> ir.Node:
    """`(function (E) { E["A"] = "a"; })(E || (E = {}))`."""
    entries = []
    for statement in function.body[1:]:
        match statement:
            case ir.Assign(target=ir.Index(key=ir.Lit(value=str(key))), value=ir.Lit() as value):
                entries.append(ir.Entry(statement.start, statement.end, key, value))
            case ir.Assign(target=ir.Index(key=ir.Assign(value=number)), value=ir.Lit(value=str(key)) as value):
                value.number = ir.integer(number)
                entries.append(ir.Entry(statement.start, statement.end, key, value))
            case _:
                return _namespace(node, function, target)
    return ir.Assign(node.start, node.end, target, ir.Obj(node.start, node.end, entries))


def _namespace(node: ir.Call, function: ir.Function, target: ir.Node) -> ir.Node:
    """`(function (N) { N.member = member; })(N || (N = {}))` gives the name what the function fills."""
    if type(target) is not ir.Name or [param.name for param in function.params] != [target.id.removeprefix(ir.EXPORT)]:
        return node
    start, end = function.end, node.end
    function.body.append(ir.Jump(start, start, "return", ir.Name(start, start, function.params[0].name)))
    return ir.Assign(node.start, end, target, ir.Call(node.start, end, function, [ir.Obj(end, end, [])], []))
