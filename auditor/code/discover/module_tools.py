"""A module that is one tool."""

import posixpath

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Rank, Tool
from auditor.code.discover.tool_facts import docstring
from auditor.code.flow.scope import function_at, lookup
from auditor.code.flow.values import Args, Func, Place, first_of, string
from auditor.code.knowledge.words import (
    Intent,
    group,
    intent,
    is_offered,
    opens_with_a_change,
    ordered,
    pattern,
    says,
    snake,
    verb,
)
from auditor.code.syntax import ir


def find_module_tool(d: Discovery) -> None:
    _by_specification(d)
    if not any(tool.rank is Rank.FRAMEWORK for tool in d.tools.values()):
        _by_exports(d)
    if not d.tools:
        _by_schemas(d)
    if not d.tools and not d.declarations:
        _by_place(d)


def _by_specification(d: Discovery) -> None:
    """A framework's specification, and a function of the name that it gives."""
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


def _by_exports(d: Discovery) -> None:
    """A handler at the top level, beside its schema or description, in a folder of tools."""
    m, module = d.m, d.m.entry
    folder, file = posixpath.split(module.path)
    if not says(folder, "tool_word"):
        return
    bound = module.bindings(None).bound
    names = {
        snake(name.removeprefix(ir.EXPORT)): name
        for name in sorted(bound, key=lambda name: not name.startswith(ir.EXPORT))
    }
    entry = next((names[key] for key in ordered("module_handlers") if key in names), None)
    if entry is None or group("module_parts").isdisjoint(names):
        return
    scope = m.module_scope(module)
    handler = lookup(m, scope, entry)
    if handler is None or core_of(handler) is None:
        return
    keys = [key for key in names if key in (*group("name_keys"), "description") or says(key, "metadata")]
    parts = Args([], {key: value for key in keys if (value := lookup(m, scope, names[key]))})
    title = string(first_of(parts, ("name", "tool_name", "method", "tool.name", "definition.name")))
    tool = Tool(title or file.partition(".")[0], Place(module, _own_code(bound, entry)), handler, Rank.SHAPE)
    tool.describe(parts)
    made_by = Place(module, bound[entry][-1])
    d.tools = {key: other for key, other in d.tools.items() if not made_by.holds(other.anchor)}
    d.add(tool)


def _by_schemas(d: Discovery) -> None:
    """A library exports `deploy` beside `deploySchema`, for its users to make a tool of."""
    m, module = d.m, d.m.entry
    if b".describe(" not in module.source.text:
        return
    bound = module.bindings(None).bound
    paired = [name for name in bound if type(bound[name][-1]) is ir.Function and _has_schema(name, bound)]
    if not paired or not m.project.is_for_models(module.path):
        return
    for name in paired:
        if type(function := lookup(m, m.module_scope(module), name)) is Func:
            d.add(Tool(name, function.place, function, Rank.PRESUMED))


def _by_place(d: Discovery) -> None:
    """A module of tools, which some other code offers by reflection or in a way that is not known."""
    m, module = d.m, d.m.entry
    if not pattern("tool_module").search(module.path) or b"__main__" in module.source.text:
        return
    if any(type(node) is ir.Class and says(node.name, "tool_word") for node in module.body):
        return
    functions = [node for node in module.body if type(node) is ir.Function]
    paths: list[list[ir.Node]] = [[node] for node in functions if _is_a_writer(node)]
    for factory in (node for node in functions if says(node.name, "lists_tools")):
        paths += [[factory, node] for node in factory.body if type(node) is ir.Function and _is_a_writer(node)]
    for path in paths if paths and m.project.is_for_models(module.path) else ():
        if docstring(function := function_at(m, module, path)):
            d.add(Tool(function.node.name, function.place, function, Rank.PLACED))


def _is_a_writer(function: ir.Function) -> bool:
    name = function.name
    acts = intent(name) is Intent.WRITE or (intent(name) is Intent.NEUTRAL and "_" in name and says(name, "runs_a_job"))
    opening = function.body[len(function.params) :][:1]
    acts = acts or (
        intent(name) is Intent.NEUTRAL and any(type(n) is ir.Lit and opens_with_a_change(str(n.value)) for n in opening)
    )
    plain = ("_" in name or verb(name) not in group("vague_verbs")) and not says(name, "local_work")
    plain = plain and not says(name, "housekeeping") and not says(name, "sets_up")
    return acts and plain and is_offered(name) and not function.decorators and bool(function.params)


def _has_schema(name: str, bound: dict[str, list[ir.Node]]) -> bool:
    return any(start + name + end in bound for start in ("", ir.EXPORT) for end in ordered("schema_suffixes"))


def _own_code(bound: dict[str, list[ir.Node]], entry: str) -> ir.Node:
    """The handler, or the function of this module that a wrapper makes it from."""
    node = bound[entry][-1]
    given = node.value.args if type(node) is ir.Assign and type(node.value) is ir.Call else []
    values = [value for arg in given for value in (arg, *ir.entries(arg).values())]
    named = [bound[value.id][-1] for value in values if type(value) is ir.Name and value.id in bound]
    return max((part for part in named if type(part) is ir.Function), key=lambda f: f.end - f.start, default=node)
