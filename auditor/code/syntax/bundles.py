"""Reads the top level of a file that esbuild wrote as the exports, namespaces and classes that it stands for."""

from auditor.code.syntax import ir


def program(statements: list[ir.Node]) -> list[ir.Node]:
    statements = _without_delays(statements)
    namespaces = {name for node in statements if (name := _given_to("__export", node))}
    assigned = (node.value for node in statements if type(node) is ir.Assign and node.value)
    whole = next((name for value in assigned if (name := _given_to("__toCommonJS", value))), "") if namespaces else ""
    return [part for node in statements for part in _as_written(node, namespaces, whole)]


def _without_delays(statements: list[ir.Node]) -> list[ir.Node]:
    """A module that loads on demand has its variables at the top level, and gives them their values in a function."""
    bodies = {node: body for node in statements if (body := _delayed(node)) is not None}
    if not bodies:
        return statements
    assignments = [part for body in bodies.values() for part in body if type(part) is ir.Assign]
    for given in assignments:
        if isinstance(given.value, ir.Definition) and type(given.target) is ir.Name:
            given.value.name = given.value.name or given.target.id
    filled = {node.target.id for node in assignments if type(node.target) is ir.Name}
    result: list[ir.Node] = []
    for node in statements:
        if type(node) is ir.Assign and node in bodies:
            result += [_stub(node, []), *bodies[node]]
        elif not (type(node) is ir.Assign and node.value is None and ir.last_name(node.target) in filled):
            result.append(node)
    return result


def _delayed(node: ir.Node) -> list[ir.Node] | None:
    match node:
        case ir.Assign(value=ir.Call(func=ir.Name(id="__esm"), args=[given])):
            function = next(iter(ir.entries(given).values()), given)
            return function.body if type(function) is ir.Function else None
    return None


def _stub(loader: ir.Assign, body: list[ir.Node]) -> ir.Function:
    """A function in the place of one that loads a module."""
    name = loader.target
    return ir.Function(name.start, name.end, ir.last_name(name), name.start, [], None, body)


def _given_to(helper: str, node: ir.Node) -> str:
    """The variable that is the first argument of a helper's call."""
    match node:
        case ir.Call(func=ir.Name(id=called), args=[first, *_]) if called == helper:
            return ir.last_name(first)
    return ""


def _as_written(node: ir.Node, namespaces: set[str], whole: str) -> list[ir.Node]:
    """`whole` is the namespace that the file exports. Any other is that of a module which was bundled into it."""
    start, end = node.start, node.end
    match node:
        case ir.Call(func=ir.Name(id="__export"), args=[ir.Name(id=name) as target, ir.Obj(entries=getters)]):
            entries = [ir.Entry(getter.start, getter.end, getter.key, _result(getter.value)) for getter in getters]
            if name != whole:
                return [ir.Assign(start, end, target, ir.Obj(start, end, entries))]
            return [_bind(entry.start, entry.end, f"{ir.EXPORT}{entry.key}", entry.value) for entry in entries]
        case ir.Call(func=ir.Name(id="__reExport"), args=[_, source, _]):
            return [_bind(start, end, ir.STAR, source)]
        case ir.Assign(value=ir.Call(func=ir.Name(id="__commonJS"), args=[ir.Obj(entries=[module]) as code])):
            _, vendored, path = str(module.key).rpartition("node_modules/")
            home = "/".join(path.split("/")[: 1 + path.startswith("@")]) if vendored else f"./{path}"
            return [_stub(node, [ir.Jump(start, start, "return", ir.Import(start, start, home, None))]), code]
        case ir.Assign(target=ir.Name(id=name), value=ir.Obj(entries=[])) if name in namespaces:
            return []
        case ir.Assign(value=ir.Call() as value) if whole and _given_to("__toCommonJS", value) == whole:
            return []
        case ir.Assign(target=ir.Name(id=name), value=ir.Class() as own) if own.name == "_" + name.removeprefix("_"):
            inner, own.name = own.name, own.name[1:]  # by the first, its own code refers to it
            return [node] if inner == name else [node, _bind(end, end, inner, ir.Name(end, end, name))]
        case ir.Assign(target=ir.Name(id=name), value=ir.Op(op=",", operands=[first, *later, ir.Name(id=last)])):
            if type(first) is ir.Assign and type(cls := first.value) is ir.Class and ir.last_name(first.target) == last:
                cls.name = name  # `(_a = class {}, _a.field = 1, _a)`
                return [
                    _bind(first.start, first.end, name, cls),
                    _bind(cls.end, cls.end, last, ir.Name(0, 0, name)),
                    *later,
                ]
    return [node]


def _bind(start: int, end: int, name: str, value: ir.Node) -> ir.Assign:
    return ir.Assign(start, end, ir.Name(start, start, name), value)


def _result(getter: ir.Node) -> ir.Node:
    match getter:
        case ir.Function(body=[ir.Jump(value=ir.Node() as value)]):
            return value
    return getter
