"""Evaluates the marked places of a file, each in the scope in which the program would reach it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from auditor.code.discover import agents, shapes
from auditor.code.discover.candidates import Marks
from auditor.code.discover.declarations import handler_in
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.dispatchers import Root
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Rank, Tool
from auditor.code.flow import containers
from auditor.code.flow.expressions import arguments
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope, function_at, lookup, step_into
from auditor.code.flow.values import Func, Opaque, Origin, Place, Record, Value, first_of, options, string
from auditor.code.knowledge.schema import HookSpec
from auditor.code.knowledge.words import group, ordered, pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_CONTEXTS = 1_000
MAX_CALLERS = 400
MAX_WRAPPER_DEPTH = 3
Path = list[ir.Node]


def contexts(m: Machine, module: Module, path: Path) -> list[Scope]:
    """The scopes of a path's last node: one for each pass of the loops over known tables around it."""
    scopes = [m.module_scope(module)]
    for index, (holder, node) in enumerate(zip(path, path[1:], strict=False)):
        loop = _loop(holder, node, path[index - 1] if index else None)
        scopes = [step_into(m, scope, holder, node) for scope in scopes]
        if loop is not None:
            scopes = [inner for scope in scopes for inner in _passes(m, scope, *loop)][:MAX_CONTEXTS]
    return scopes


def _loop(holder: ir.Node, node: ir.Node, above: ir.Node | None) -> tuple[ir.Node, ir.Node, Path] | None:
    if isinstance(holder, ir.Loop | ir.Comprehension) and holder.target is not None and node is not holder.source:
        return holder.target, holder.source, _before(holder.body, node) if type(holder) is ir.Loop else []
    if type(holder) is ir.Function and holder.params and type(above) is ir.Call and type(above.func) is ir.Attr:
        if above.func.name in group("iterating_methods"):
            return holder.params[0].target, above.func.owner, _before(holder.body, node)
    return None


def _before(body: Path, node: ir.Node) -> Path:
    """The assignments of a loop's body up to a place in it, which depend on the pass."""
    assignments = [part for part in ir.statements(body) if type(part) is ir.Assign and part.end <= node.end]
    return [part for part in assignments if part is not node] + [part for part in body if type(part) is ir.Function]


def _passes(m: Machine, scope: Scope, target: ir.Node, source: ir.Node, before: Path) -> Iterator[Scope]:
    items: list[Value] = []
    with m.isolated(scope.module):
        items = containers.iterate(m, m.evaluate(source, scope))
    for item in items:
        inner = scope.child()
        with m.isolated(scope.module) as run:
            run.foreign = True
            m.assign(target, item, inner)
            m.execute(before, inner)
        yield inner


def trimmed(path: Path, kind: type[ir.Node]) -> Path:
    """A path cut after its last node of a kind."""
    while path and type(path[-1]) is not kind:
        path = path[:-1]
    return path


def find_tools(d: Discovery, marks: Marks) -> None:
    module, catalog = d.m.entry, d.m.catalog
    names = catalog.declaring | _aliases(module, catalog.declaring) | _configured(d.m)
    calls: dict[ir.Node, Path] = {}
    for text, start, end in marks["callee"]:
        if text in names or says(text, "declaring_call"):
            path = trimmed(module.path_to(start, end), ir.Call)
            calls.update({path[-1]: path} if path and not ir.decorated(path) else {})
    for text, start, end in marks["key"]:
        key = text.strip("\"'")
        if key == "tools" or (key in group("run_methods") and not module.python) or key in ("handler", "func", "function"):
            path = module.path_to(start, end)
            holder = next((node for node in reversed(path[-4:]) if isinstance(node, ir.Obj | ir.Call)), None)
            if holder is not None and (key == "tools" or _may_be_tool(holder)):
                path = path[: path.index(holder) + 1]
                path = path[:-1] if key == "tools" and len(path) > 1 and type(path[-2]) is ir.Call else path
                calls.update({path[-1]: path} if not ir.decorated(path) else {})
    for path in sorted(calls.values(), key=lambda path: path[-1].start):
        visit(d, module, path)
    decorated = {path[-1]: path for _, start, end in marks["decorator"] if (path := ir.decorated(module.path_to(start, end)))}
    for path in decorated.values():
        visit(d, module, path)
    for _, start, end in marks["class"]:
        if path := trimmed(module.path_to(start, end), ir.Class):
            visit(d, module, path)
    _module_tool(d)
    _follow_wrappers(d)


def _may_be_tool(holder: ir.Node) -> bool:
    entries = holder.entries if type(holder) is ir.Obj else holder.keywords if type(holder) is ir.Call else []
    return any(entry.key is None or says(str(entry.key), "describing_key") for entry in entries)


def _aliases(module: Module, names: frozenset[str]) -> set[str]:
    found = set()
    for alias, nodes in module.bindings(None).bound.items():
        node = nodes[0]
        if type(node) is ir.Assign and type(node.target) is ir.Obj:
            found |= {ir.last_name(entry.value) for entry in node.target.entries if entry.key in names}
        elif type(node) is ir.Assign and isinstance(node.value, ir.Import | ir.Attr) and node.value.name in names:
            found.add(alias)
    return found


def _configured(m: Machine) -> set[str]:
    return {name.rpartition(".")[2] for name in m.project.options.tools}


def visit(d: Discovery, module: Module, path: Path, follow: bool = False) -> None:
    m, node = d.m, path[-1]
    for scope in contexts(m, module, path):
        with m.isolated(module) as run:
            run.foreign = False
            if type(node) is ir.Class:
                _visit_class(d, node, scope)
            elif type(node) is ir.Function:
                m.define(node, scope)
            elif type(node) is ir.Call and not follow:
                _visit_call(d, node, scope)
            else:
                m.evaluate(node, scope)


def _visit_class(d: Discovery, node: ir.Class, scope: Scope) -> None:
    m = d.m
    cls = m.class_of(node, scope)
    for tool in shapes.of_class(m, cls):
        d.add(tool)
    for known in shapes.library_bases(m, cls) if node.bases else ():
        if type(known.spec) is HookSpec and known.spec.method in scope.module.bindings(node).bound:
            method = m.member(m.any_instance(cls), known.spec.method)
            agents.hook(d, known.spec, known.framework, method, Place(scope.module, node))


def _visit_call(d: Discovery, node: ir.Call, scope: Scope) -> None:
    """A framework's call is evaluated. Any other is only looked at, for the shapes that home-made ones have."""
    m = d.m
    is_super = type(ir.root(node.func)) is ir.Name and ir.last_name(ir.root(node.func)) == "super"
    callee = m.evaluate(node.func, scope)
    before = d.declarations
    known = [o for o in options(callee) if type(o) is Opaque and m.catalog.lookup(o.name, o.origin is Origin.IMPORTED)]
    if known or (is_super and shapes.library_bases(m, scope.cls) if scope.cls else False):
        m.evaluate(node, scope)
        if d.declarations > before:
            return
    args = arguments(m, node, scope)
    m.run.here = Place(scope.module, node)
    if (name := string(args.keywords.get("name"))) is not None:
        d.specifications.setdefault(name, Record(args.keywords, 0))
    if (tools := first_of(args, ("tools", "0.tools"))) is not None:
        d.listed(tools)
    if d.declarations > before or known:
        return
    handler = handler_in(args, (*ordered("run_methods"), "-1", "0", "1", "2"))
    described = "description" in args.keywords and says(ir.last_name(node), "tool_word")
    if handler is not None and core_of(handler) is not None and (described or d.declares_tools(callee, args)):
        d.home_made(handler, args)


def _module_tool(d: Discovery) -> None:
    """A module that is one tool: a specification, and a function of the name that it gives."""
    m = d.m
    scope = m.module_scope(m.entry)
    for framework, bound in m.catalog.bindings:
        spec = lookup(m, scope, bound.module_spec) if bound.module_spec else None
        name = string(first_of(spec, ("name",))) if spec else None
        function = lookup(m, scope, name) if name else None
        if spec and name and type(function) is Func:
            tool = Tool(name, function.place, function, Rank.FRAMEWORK, framework.name)
            tool.describe(spec)
            d.add(tool)


def _follow_wrappers(d: Discovery) -> None:
    """A declaration inside a factory or wrapper is evaluated again from each place that calls it."""
    followed: set[ir.Node] = set()
    for _ in range(MAX_WRAPPER_DEPTH):
        for tool in list(d.tools.values()):
            wrapper = _wrapper(tool)
            if wrapper is None or wrapper.node in followed:
                continue
            followed.add(wrapper.node)
            peers = [other for other in d.tools.values() if _wrapper(other) == wrapper]
            for module, path in islice(d.m.project.callers(getattr(wrapper.node, "name", ""), wrapper.module.path), MAX_CALLERS):
                visit(d, module, path, follow=True)
            declared = {other.declaration for other in d.tools.values() if other not in peers}
            for peer in peers:
                if peer.declaration in declared and d.tools.get(peer.key) is peer:
                    del d.tools[peer.key]


def _wrapper(tool: Tool) -> Place | None:
    """The named function around a tool whose name, handler or approval comes from that function's parameters."""
    module, node = tool.anchor
    path = module.path_to(node.start, node.end)
    around = [part for part in path if type(part) is ir.Function and part is not node and part.name and part.params]
    if not around or tool.rank is Rank.LISTED:
        return None
    if not tool.generic and tool.core is not None and node.start <= tool.core.node.start < node.end:
        given = {name for param in around[-1].params for name in ir.bound_names(param.target)}
        called = [part.func for part in ir.descendants(tool.core.node) if type(part) is ir.Call]
        if not any(type(func) is ir.Name and func.id in given for func in called):
            return None
    elif not tool.generic:
        return None
    owner = path[path.index(around[-1]) - 1]
    return Place(module, owner if around[-1].name in ("constructor", "__init__") and type(owner) is ir.Class else around[-1])


def find_dispatchers(d: Discovery, marks: Marks) -> None:
    m, module = d.m, d.m.entry
    found: dict[ir.Node, tuple[Path, bool]] = {}
    for text, start, end in marks["function"]:
        if says(text, "dispatcher") or text in group("run_methods") or text == "dispatch":
            path = module.path_to(start, end)
            holder = path[-2] if len(path) > 1 and type(path[-1]) is ir.Name else path[-1] if path else None
            value = holder.value if isinstance(holder, ir.Assign | ir.Entry) else holder
            owner = next((node.name for node in reversed(path) if type(node) is ir.Class), "")
            if type(value) is ir.Function and (says(text, "dispatcher") or says(owner, "registry")):
                found[value] = (module.path_to(value.start, value.end), True)
    for text, start, end in marks["member"] + marks["parameter"]:
        if says(text, "dispatch_clue") and (path := _unit(module, start, end)):
            found.setdefault(path[-1], (path, False))
    for node, (path, named) in found.items():
        if node not in d.roots and (named or pattern("dispatch_syntax").search(module.text(node))):
            function = _as_function(m, path[: path.index(node) + 1])
            d.roots.setdefault(function.node, Root(function, function, named=named))


def _unit(module: Module, start: int, end: int) -> Path:
    """The innermost named function around a place; failing that, the outermost function or top-level statement."""
    path = module.path_to(start, end)
    functions = [node for node in path if type(node) is ir.Function]
    unit = next((node for node in reversed(functions) if node.name), functions[0] if functions else None)
    return path[: path.index(unit) + 1] if unit else [node for node in path[:1] if not isinstance(node, ir.Definition)]


def _as_function(m: Machine, path: Path) -> Func:
    node = path[-1]
    if type(node) is ir.Function:
        return function_at(m, m.entry, path)
    return Func(ir.Function(node.start, node.end, "", node.start, [], None, [node]), m.module_scope(m.entry))
