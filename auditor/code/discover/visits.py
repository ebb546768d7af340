"""Evaluates the marked places of a file, each in the scope in which the program would reach it."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice

from auditor.code.discover import builders, hooks, shapes
from auditor.code.discover.candidates import Marks
from auditor.code.discover.compiled_decorators import apply_decorators
from auditor.code.discover.declarations import forwards_to_parameter, handler_in
from auditor.code.discover.described import is_a_definition, may_be_a_definition
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.factories import follow_factories
from auditor.code.discover.inputs import core_of
from auditor.code.discover.listings import find_appended, find_listings
from auditor.code.discover.made_classes import find_made_classes, follow_class_factories
from auditor.code.discover.module_tools import find_module_tool
from auditor.code.discover.passes import contexts
from auditor.code.discover.placed import find_placed
from auditor.code.discover.records import only_function
from auditor.code.discover.routes import judge_graphs
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow.expressions import arguments
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope, function_at, lookup
from auditor.code.flow.values import (
    NONE,
    Args,
    Cls,
    Func,
    Native,
    Opaque,
    Origin,
    Place,
    Record,
    is_handed_in,
    options,
    string,
)
from auditor.code.knowledge.catalog import Known
from auditor.code.knowledge.schema import AgentSpec, DispatcherSpec, GraphSpec, HookSpec, ToolSpec
from auditor.code.knowledge.words import byte_pattern, group, ordered, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_CALLERS = 400
MAX_WRAPPER_DEPTH = 3
_BASE = re.compile(r"class \w+(?:\(| extends )(\w+)")
Path = list[ir.Node]


def declaring_names(d: Discovery) -> frozenset[str]:
    """The names under which this file may call a framework, or what the team has declared."""
    names = d.m.catalog.named_in(d.m.entry.source.text)
    return names | aliases(d.m.entry, names) | {name.rpartition(".")[2] for name in d.m.project.options.tools}


def find_tools(d: Discovery, marks: Marks, names: frozenset[str]) -> None:
    module, own = d.m.entry, d.m.entry.unaliased
    places: dict[ir.Node, Path] = {}
    chains: list[Path] = []
    for text, start, end in marks.where("callee", lambda text: text in names or says(own(text), "declaring_call")):
        path = ir.trimmed(module.path_to(start, end), ir.Call)
        if path and says(text, "declares_tool") and (chain := builders.chain_around(path)):
            chains.append(chain)
        elif path and _is_applied(path) and (text in names or says(text, "declares_tool")):
            places[path[-1]] = path[:-1]
        elif path and (text in names or _may_declare(path[-1], own(text))):
            places[path[-1]] = path
    for _, start, end in marks.where("callee", "map".__eq__) if module.python else ():
        path = ir.trimmed(module.path_to(start, end), ir.Call)
        if path and type(call := path[-1]) is ir.Call and call.args and ir.last_name(call.args[0]) in names:
            visit(d, module, path)
    for text, start, end in marks.where("key", _is_telling_key):
        path = module.path_to(start, end)
        holder = next((node for node in reversed(path[-4:]) if isinstance(node, ir.Obj | ir.Call)), None)
        if holder is not None and _is_merged(merge := path[path.index(holder) - 1]) and text in group("run_methods"):
            places[merge] = path[: path.index(holder)]
        elif holder is not None and (text not in group("run_methods") or _may_be_tool(holder)):
            path = path[: path.index(holder) + 1]
            lists = text in group("listing_keys")
            path = path[:-1] if lists and len(path) > 1 and type(path[-2]) is ir.Call else path
            if not lists or type(path[-1]) is ir.Call:
                places[path[-1]] = path
    for _, start, end in marks.where("key", lambda text: text in group("telling_schema_keys")):
        around = module.path_to(start, end)
        path = around[: -1 if module.python else -2]
        if path and _is_described_call(path[-1]):
            places[path[-1]] = path
        elif len(around) > 1 and type(entry := around[-2]) is ir.Obj and _holds_code(entry):
            places.setdefault(entry, around[:-1])
    for _, start, end in marks.where("key", "description".__eq__):
        path = module.path_to(start, end)[:-1]
        if path and may_be_a_definition(ir.entries(path[-1])) and not ir.calls_base(path[-1]):
            places.setdefault(path[-1], path)
    for found in () if module.python else byte_pattern("opens_an_action").finditer(module.source.text):
        if path := ir.trimmed(module.path_to(found.end() - 1, found.end()), ir.Obj):
            places.setdefault(path[-1], path)
    paths = [path for path in places.values() if not ir.decorated(path)]
    decorators = marks.where("decorator", lambda text: not says(text.partition("(")[0], "plain_decorator"))
    paths += {path[-1]: path for _, *span in decorators if (path := ir.decorated(module.path_to(*span)))}.values()
    classes = [
        span
        for head, *span in marks.where("class")
        if byte_pattern("class_clue").search(module.source.text, *span)
        or (base := _first_base(head)) in names
        or says(own(base), "tool_class")
    ]
    paths += [path for span in classes if (path := ir.trimmed(module.path_to(*span), ir.Class))]
    for path in sorted(paths, key=lambda path: path[-1].start):
        visit(d, module, path, names)
    for chain in chains:
        builders.visit_chain(d, chain)
    find_made_classes(d)
    follow_class_factories(d)
    find_listings(d, marks)
    find_appended(d)
    find_module_tool(d)
    find_placed(d)
    _follow_wrappers(d)
    follow_factories(d)
    judge_graphs(d)


def _first_base(head: str) -> str:
    return found[1] if (found := _BASE.match(head)) else ""


def _is_applied(path: Path) -> bool:
    """A decorator that is applied by hand."""
    return len(path) > 1 and type(outer := path[-2]) is ir.Call and outer.func is path[-1]


def _is_merged(node: ir.Node) -> bool:
    """`Object.assign(...)`, as older targets spell a spread."""
    return type(node) is ir.Call and ir.last_name(node) == "assign" and ir.last_name(ir.root(node.func)) == "Object"


def _is_telling_key(text: str) -> bool:
    return text in group("listing_keys") or text in group("run_methods") or says(text, "approval_flag")


def _holds_code(definition: ir.Obj) -> bool:
    entries = ir.entries(definition)
    return "description" in entries and ir.Function in map(type, entries.values())


def _is_described_call(node: ir.Node) -> bool:
    """`anything(..., {description, inputSchema}, handler)`, or `anything(handler, description=, parameters=)`."""
    if type(node) is not ir.Call or len(node.args) + len(node.keywords) < 2 or says(ir.last_name(node), "not_a_tool"):
        return False
    keys = {*ir.entries(node), *(key for arg in node.args if type(arg) is ir.Obj for key in ir.entries(arg))}
    has_handler = any(type(arg) is (ir.Name if node.keywords else ir.Function) for arg in node.args)
    return (
        has_handler
        and not keys.isdisjoint(group("describing_keys"))
        and not keys.isdisjoint(group("telling_schema_keys"))
    )


def _is_described_by_keywords(call: ir.Call, name: str) -> bool:
    """`FileTool(description=...)`, or `anything(name=..., description=..., parameters=..., handler=...)`."""
    keys = ir.entries(call)
    if "description" in keys and says(name, "tool_word"):
        return True
    if group("run_methods").isdisjoint(keys) or says(name, "not_a_tool"):
        return False
    if not group("tool_description_keys").isdisjoint(keys):
        return True
    if "name" not in keys:
        return "description" in keys and not group("offering_keys").isdisjoint(keys)
    described = "description" in keys and not group("telling_schema_keys").isdisjoint(keys)
    return described or ("schema" in keys and says(name, "registers"))


def _may_declare(call: ir.Node, name: str) -> bool:
    """A call with "tool" in its name is worth a look if it is given something that describes or handles one."""
    assert type(call) is ir.Call
    if _may_be_tool(call) or name in (*group("decorating_helpers"), "super", "__init__"):
        return True
    given = [*call.args, *(entry.value for entry in call.keywords if _may_hold_code(str(entry.key)))]
    return any(type(arg) is not ir.Lit for arg in given) and (says(name, "declares_tool") or says(name, "registers"))


def _may_hold_code(key: str) -> bool:
    return key in (*group("run_methods"), "method") or says(key, "holds_the_code")


def _may_be_tool(holder: ir.Node) -> bool:
    entries = holder.entries if type(holder) is ir.Obj else holder.keywords if type(holder) is ir.Call else []
    return any(entry.key is None or says(str(entry.key), "describing_key") for entry in entries)


def aliases(module: Module, names: frozenset[str]) -> set[str]:
    found = set()
    for alias, nodes in module.bindings(None).bound.items():
        node = nodes[0]
        if type(node) is ir.Assign and type(node.target) is ir.Obj:
            found |= {ir.last_name(entry.value) for entry in node.target.entries if entry.key in names}
        elif type(node) is ir.Assign and _stands_for(node.value) in names:
            found.add(alias)
    return found


def _stands_for(value: ir.Node | None) -> str:
    """The name of an import or a member, also of one that is bound to its object."""
    if type(value) is ir.Call and type(value.func) is ir.Attr and value.func.name == "bind":
        value = value.func.owner
    return value.name or "" if isinstance(value, ir.Import | ir.Attr) else ""


def visit(d: Discovery, module: Module, path: Path, names: frozenset[str] | None = None) -> None:
    """Without `names`, which are those of the frameworks' calls, a call is followed whatever it is."""
    m, node = d.m, path[-1]
    for scope in contexts(m, module, path):
        with m.isolated(module) as run:
            run.foreign = False
            if type(node) is ir.Class:
                _visit_class(d, node, scope)
            elif type(node) is ir.Function:
                m.define(node, scope)
            elif type(node) is not ir.Call or names is None or _is_merged(node):
                m.evaluate(node, scope)
                _visit_when_filled(d, path, scope)
            elif type(node.func) is ir.Call:
                _visit_applied_decorator(d, node, node.func, scope)
            else:
                _visit_call(d, node, scope, names)


def _visit_when_filled(d: Discovery, path: Path, scope: Scope) -> None:
    """An object that gets its handler after it is made, as by `wipe.handler = run`."""
    match path[-2:]:
        case [ir.Assign(target=ir.Name(id=variable)), ir.Obj()]:
            added = scope.module.bindings(scope.function).filled.get(variable, ())
            is_completed = any(
                type(step) is ir.Assign and says(ir.field_name(step.target), "runs_tool") for step in added
            )
            if is_completed and type(record := lookup(d.m, scope, variable)) is Record:
                d.on_record(record)


def _visit_class(d: Discovery, node: ir.Class, scope: Scope) -> None:
    m = d.m
    cls = m.class_of(node, scope)
    for tool in shapes.of_class(m, cls):
        d.add(tool)
    for known in shapes.library_bases(m, cls) if node.bases else ():
        if type(known.spec) is HookSpec and known.spec.method in scope.module.bindings(node).bound:
            method = m.member(m.any_instance(cls), known.spec.method)
            hooks.hook(d, known.spec, known.framework, method, Place(scope.module, node))


def _visit_call(d: Discovery, node: ir.Call, scope: Scope, names: frozenset[str]) -> None:
    """A framework's call is evaluated. Any other is only looked at, for the shapes that home-made ones have."""
    m, name, before = d.m, ir.last_name(node), d.declarations
    if name in group("decorating_helpers"):
        apply_decorators(m, node, scope)
        return
    constructs_base = ir.calls_base(node) and scope.cls is not None
    known = constructs_base and scope.cls is not None and _declares(shapes.library_bases(m, scope.cls))
    for callee in options(m.evaluate(node.func, scope)) if name in names else ():
        known = known or (
            type(callee) is Opaque and _declares(m.catalog.lookup(callee.name, callee.origin is Origin.IMPORTED))
        )
    if known:
        m.evaluate(node, scope)
    elif name in names and (handling := _as_the_frameworks(m, name)):
        m.run.here = Place(scope.module, node)
        d.on_call(handling, Opaque(name, Origin.UNKNOWN), arguments(m, node, scope))
    entries = [*node.keywords, *(entry for arg in node.args[:1] if type(arg) is ir.Obj for entry in arg.entries)]
    for entry in entries if d.declarations == before else ():
        spelled_out = entry.key == "tools" and entry in node.keywords and type(entry.value) is ir.Arr
        if entry.key in group("listing_keys") and (constructs_base or spelled_out or says(name, "takes_tools")):
            gated = [other.value for other in entries if says(str(other.key), "approval_list")]
            d.listed(*(m.evaluate(written, scope) for written in (entry.value, *gated[:1])))
    if d.declarations > before or known or constructs_base:
        return
    own = scope.module.unaliased(name)
    described = _is_described_by_keywords(node, own) or _is_described_call(node)
    if not described and may_be_a_definition(ir.entries(node)) and not says(own, "not_a_tool"):
        described = is_a_definition(m, arguments(m, node, scope).keywords)
    if not (described or name in names or _may_declare(node, own)):
        return
    callee = m.evaluate(node.func, scope)
    if type(callee) is Native or (type(callee) is Func and callee.scope.function is not None):
        callee = Opaque(name, Origin.UNKNOWN)  # what a factory made has only the name that it is written with
    if not (described or d.declares_tools(callee, Args([]))):
        return
    args = arguments(m, node, scope)
    m.run.here = Place(scope.module, node)
    if (title := string(args.keywords.get("name"))) is not None:
        d.specifications.setdefault(title, Record(args.keywords, 0))
    handler = handler_in(args, (*ordered("run_methods"), "method", "-1", "-2", "0", "1", "2", "3"))
    handler = handler or handler_in(args, tuple(key for key in args.keywords if says(key, "holds_the_code")))
    if handler is None or core_of(handler) is None:
        handler = only_function(args.keywords) or handler
    if d.declarations == before and handler is not None and (core := core_of(handler)) is not None:
        is_a_getter = type(callee) is Cls and not (described or core.node.name or core.node.params)
        if not is_a_getter or any(map(string, args.values)):  # as in `ClockTool(lambda: self.zone)`
            d.home_made(handler, args)


def _as_the_frameworks(m: Machine, method: str) -> Known | None:
    """A package's own method has the name of one that takes a framework's handler of tool calls."""
    known = m.catalog.lookup(f".{method}", False)
    return next((item for item in known if type(item.spec) is DispatcherSpec and item.spec.selected_by), None)


def _visit_applied_decorator(d: Discovery, node: ir.Call, maker: ir.Call, scope: Scope) -> None:
    """`register_tool("name")(function)`."""
    m, before = d.m, d.declarations
    m.evaluate(node, scope)
    if d.declarations > before or not says(ir.last_name(maker), "declares_tool"):
        return
    args, handler = arguments(m, maker, scope), handler_in(arguments(m, node, scope), ("0",))
    m.run.here = Place(scope.module, node)
    named = [option for option in options(handler or NONE) if type(option) is Func and option.node.name]
    for one in named if len(named) > 1 else [handler or NONE]:  # any of a table's functions may be meant
        if core_of(one) is not None:
            d.home_made(one, args)
        elif is_handed_in(one) and (template := d.home_made(one, args)):
            template.generic = True  # the callers of the function around it say which


def _declares(found: Iterable[Known]) -> bool:
    return any(isinstance(known.spec, ToolSpec | AgentSpec | DispatcherSpec | HookSpec | GraphSpec) for known in found)


def _follow_wrappers(d: Discovery) -> None:
    """A declaration inside a factory or wrapper is evaluated again from each place that calls it."""
    seen: set[Tool] = set()
    followed: set[Place] = set()
    for _ in range(MAX_WRAPPER_DEPTH):
        templates = {tool: wrapper for tool in d.tools.values() if tool not in seen and (wrapper := _wrapper(tool))}
        seen.update(d.tools.values())
        for wrapper in dict.fromkeys(templates.values()):
            name = wrapper.node.name if isinstance(wrapper.node, ir.Definition) and wrapper not in followed else ""
            followed.add(wrapper)
            for module, path in islice(d.m.project.callers(name, wrapper.module.path), MAX_CALLERS) if name else ():
                visit(d, module, path)
        replaced = {
            tool.declaration for tool in d.tools.values() if tool not in seen and tool.anchor != tool.declaration
        }
        for tool in templates:
            if tool.declaration in replaced and d.tools.get(tool.key) is tool and not tool.complete:
                del d.tools[tool.key]


def _wrapper(tool: Tool) -> Place | None:
    """The named function around a tool whose name, handler or approval comes from that function's parameters."""
    module, node = tool.anchor.module, tool.anchor.node
    path = module.path_to(node.start, node.end)
    around = [part for part in path if type(part) is ir.Function and part is not node and part.name and part.params]
    if not around or tool.rank >= Rank.LISTED:
        return None
    if not tool.generic and not (tool.core is not None and forwards_to_parameter(tool.core, around[-1])):
        return None
    owner = path[path.index(around[-1]) - 1]
    return Place(
        module, owner if around[-1].name in ("constructor", "__init__") and type(owner) is ir.Class else around[-1]
    )


def as_function(m: Machine, module: Module, path: Path) -> Func:
    node = path[-1]
    if type(node) is ir.Function:
        return function_at(m, module, path)
    return Func(module.as_function(node, [node]), m.module_scope(module))
