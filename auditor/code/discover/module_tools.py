"""A module that is one tool."""

import posixpath

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow.scope import lookup
from auditor.code.flow.values import Args, Func, Place, first_of, string
from auditor.code.knowledge.words import (
    group,
    ordered,
    says,
    snake,
)
from auditor.code.syntax import ir


def find_module_tool(d: Discovery) -> None:
    _by_specification(d)
    if not any(tool.rank is Rank.FRAMEWORK for tool in d.tools.values()):
        _by_exports(d)
    if not d.tools:
        _by_schemas(d)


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
    scope, made_by = m.module_scope(module), Place(module, bound[entry][-1])
    handler = lookup(m, scope, entry)
    if type(handler) is Func and any(_registers(handler, other) for other in d.tools.values()):
        return
    if handler is None or core_of(handler) is None:
        return
    keys = [key for key in names if key in (*group("name_keys"), "description") or says(key, "metadata")]
    parts = Args([], {key: value for key in keys if (value := lookup(m, scope, names[key]))})
    title = string(first_of(parts, ("name", "tool_name", "method", "tool.name", "definition.name")))
    tool = Tool(title or file.partition(".")[0], Place(module, _own_code(bound, entry)), handler, Rank.SHAPE)
    tool.describe(parts)
    d.tools = {key: other for key, other in d.tools.items() if not made_by.holds(other.anchor)}
    d.add(tool)


def _registers(function: Func, tool: Tool) -> bool:
    """The module exports no handler, but a function that declares a tool on the server which it is given."""
    return function.scope.function is None and function.place.holds(tool.anchor)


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


def _has_schema(name: str, bound: dict[str, list[ir.Node]]) -> bool:
    return any(start + name + end in bound for start in ("", ir.EXPORT) for end in ordered("schema_suffixes"))


def _own_code(bound: dict[str, list[ir.Node]], entry: str) -> ir.Node:
    """The handler, or the function of this module that a wrapper makes it from."""
    node = bound[entry][-1]
    given = node.value.args if type(node) is ir.Assign and type(node.value) is ir.Call else []
    values = [value for arg in given for value in (arg, *ir.entries(arg).values())]
    named = [bound[value.id][-1] for value in values if type(value) is ir.Name and value.id in bound]
    return max((part for part in named if type(part) is ir.Function), key=lambda f: f.end - f.start, default=node)
