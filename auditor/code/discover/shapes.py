"""Recognises tools by their shape: classes with a method that runs them."""

from __future__ import annotations

import re

from auditor.code import gist
from auditor.code.discover.declarations import name_in
from auditor.code.discover.described import may_be_a_definition
from auditor.code.discover.inputs import core_of, model_input, own_params
from auditor.code.discover.records import note_approval
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow import classes, construction
from auditor.code.flow.configured import matching, qualified
from auditor.code.flow.effort import is_abstract
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    Args,
    Cls,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Place,
    Value,
    elements,
    join,
    options,
    string,
    truth,
    usual,
)
from auditor.code.knowledge.catalog import HOME_MADE, Known
from auditor.code.knowledge.schema import ClassSpec, ToolSpec
from auditor.code.knowledge.words import byte_pattern, group, is_offered, ordered, says
from auditor.code.syntax import ir

_SET_IN_CONSTRUCTOR = re.compile(r"""(?:(?:this|self)\.|this, ["'])(\w+)(?:(?:: [\w\[\], |.]+)? = |["'],)""")
_GETTER = re.compile(r"^get_?(\w)")
_DERIVED = rb"(?:class \w+\([\w\s.,]*?|extends (?:\w+\.)?)\b(%b)\b"
MAX_METHODS = 2
_HIDDEN = re.compile(rb"(private|protected)\s")


def library_bases(m: Machine, cls: Cls) -> list[Known]:
    bases = [base for base in classes.lineage(m, cls) if type(base) is Opaque]
    return [known for base in bases for known in m.catalog.lookup(base.name, base.origin is Origin.IMPORTED)]


def of_class(m: Machine, cls: Cls) -> list[Tool]:
    node, module = cls.node, cls.scope.module
    own = module.bindings(node).bound
    if not own or node.abstract:
        return []
    known = next((item for item in library_bases(m, cls) if type(item.spec) is ClassSpec), None)
    instance = m.any_instance(cls)
    if known is not None and isinstance(known.spec, ClassSpec) and known.spec.listed_in:
        listed = [string(item) for item in elements(m.member(instance, known.spec.listed_in))]
        if not any(listed) and known.spec.listed_in in own:  # the list is worked out at run time
            listed = [name for name in own if is_offered(name)]
        methods = [m.member(instance, name) for name in listed if name]
        return [_of_method(method, known.framework.name) for method in methods if type(method) is Func]
    if known is None and not _is_tool_class(m, cls):
        if says(node.name, "tool_class") and byte_pattern("by_reflection").search(
            module.source.text, node.start, node.end
        ):
            return _public_methods(m, instance)
        return _of_toolbox(m, instance) if _is_toolbox(m, cls) or _is_a_bare_tool(cls) else []
    wanted = known.spec.methods if known is not None and isinstance(known.spec, ClassSpec) else ()
    handler, core = _entry_points(m, instance, wanted)
    if core is not None and module.python and not own_params(core):
        handler, core = _entry_points(m, _filled_by_model(m, cls), wanted)
    if handler is None and (inherited := _of_ready_made(m, cls)):
        return inherited
    if handler is None or core is None or (core.cls is not cls and says(node.name, "base_class")):
        return []
    tool = Tool(node.name, Place(module, node), handler, Rank.FRAMEWORK if known else Rank.SHAPE, core=core)
    tool.framework = known.framework.name if known else tool.framework
    tool.aliases = [node.name]
    _describe_class(m, tool, instance)
    if core.node.name in group("preparing_methods"):
        _describe_invocation(m, tool, handler)
    unnamed = tool.name == node.name
    private = node.name.startswith("_") and not (known and module.source.text.count(f"{node.name}(".encode()) > 1)
    only_a_base = unnamed and says(node.name, "base_class") and (known is None or _is_derived_from(m, cls))
    if only_a_base or (unnamed and (private or _has_abstract_part(m, instance))):
        return []
    tool.adapter = known is not None and unnamed and _is_named_by_its_maker(m, instance)
    tool.description = tool.description or next((str(n.value) for n in node.body[:1] if type(n) is ir.Lit), "")
    return [tool]


def _is_named_by_its_maker(m: Machine, instance: Instance) -> bool:
    """Its name is a constructor's argument: its own, or one of the library's class that it has no default for."""
    return type(instance.fields.get("name")) is Opaque or (m.entry.python and not _is_named(m, instance))


def _is_derived_from(m: Machine, cls: Cls) -> bool:
    return any(m.project.places(_DERIVED, cls.node.name, cls.scope.module.path))


def _of_ready_made(m: Machine, cls: Cls) -> list[Tool]:
    """A subclass that leaves the work to a library's tool can do what that can."""
    anchor, code = Place(cls.scope.module, cls.node), cls.scope.module.text(cls.node)
    return [
        Tool(name, anchor, None, Rank.FRAMEWORK, framework.name, builtin=effect, aliases=[cls.node.name])
        for spec, framework in library_bases(m, cls)
        if type(spec) is ToolSpec and len(spec.members) == 1 and not spec.asks_by_default
        if not any(option in code for option in spec.approval)
        for name, effect in spec.members.items()
    ]


def _filled_by_model(m: Machine, cls: Cls) -> Instance:
    """A tool whose method takes nothing has its parameters as fields."""
    fields = [ir.last_name(node.target) for node in cls.node.body if type(node) is ir.Assign and node.annotation]
    given = [name for name in fields if name not in (*group("name_keys"), "description") and is_offered(name)]
    inputs: dict[str, Value] = {name: model_input(position, name) for position, name in enumerate(given)}
    return Instance(cls, Args([], inputs), 0) if inputs else m.any_instance(cls)


def _is_declared(cls: Cls) -> bool:
    return any(says(ir.last_name(decorator), "declares_tool") for decorator in cls.node.decorators)


def _is_toolbox(m: Machine, cls: Cls) -> bool:
    """By its name or that of a library's base class, or because it is declared as a tool as a whole."""
    bases = [base.last for base in classes.lineage(m, cls) if type(base) is Opaque]
    return _is_declared(cls) or says(cls.node.name, "toolbox") or any(says(name, "library_toolbox") for name in bases)


def _is_a_bare_tool(cls: Cls) -> bool:
    """Only its name says so, and it has few methods to offer."""
    offered = [node for node in cls.node.body if type(node) is ir.Function and is_offered(node.name) and not node.kind]
    named = says(cls.node.name, "tool_class") and not says(cls.node.name, "base_class") and not cls.node.bases
    return named and 0 < len(offered) <= MAX_METHODS and not says(cls.node.name, "tool_of_another")


def _of_toolbox(m: Machine, instance: Instance) -> list[Tool]:
    """A class such as `FileTools`, whose public methods are handed to an agent by reflection or by its users."""
    cls = instance.cls
    text = cls.scope.module.source.text[cls.node.start : cls.node.end].replace(cls.node.name.encode(), b"")
    if byte_pattern("lists_its_tools").search(text) or not m.project.is_for_models(cls.scope.module.path):
        return []
    return _public_methods(m, instance)


def _public_methods(m: Machine, instance: Instance) -> list[Tool]:
    cls = instance.cls
    functions = [node for node in cls.node.body if type(node) is ir.Function and not node.kind]
    functions = [node for node in functions if not any(map(_is_plain, node.decorators))]
    public = [node for node in functions if not _HIDDEN.match(cls.scope.module.source.text, node.start)]
    methods = [m.member(instance, node.name) for node in public if is_offered(node.name)]
    return [_of_method(method, HOME_MADE, Rank.PRESUMED) for method in methods if type(method) is Func]


def _is_plain(decorator: ir.Node) -> bool:
    """It makes a route, a property or the like of a method. Others, as for retries, leave it what it is."""
    return says(ir.last_name(decorator), "plain_decorator")


def _of_method(method: Func, framework: str, rank: Rank = Rank.FRAMEWORK) -> Tool:
    core = method.wraps or method
    return Tool(core.node.name, core.place, method, rank, framework)


def _is_tool_class(m: Machine, cls: Cls) -> bool:
    lineage = classes.lineage(m, cls)
    if any(matching(qualified(base), m.project.options.tools) for base in lineage[1:]):
        return True
    names = [base.node.name if type(base) is Cls else base.last for base in lineage]  # type: ignore[union-attr]
    if any(says(name, "tool_class") for name in names[1:]):
        return True
    own = cls.scope.module.bindings(cls.node).bound
    if (
        any(says(name, "toolbox") for name in names[1:])
        and _has_one_job(cls)
        and not group("run_methods").isdisjoint(own)
    ):
        return True
    if _is_declared(cls):
        offered = [node.name for node in cls.node.body if type(node) is ir.Function and is_offered(node.name)]
        if len(offered) == 1 and offered[0] in group("run_methods"):
            return True
    if says(cls.node.name, "not_tool_class"):
        return False
    keys = {key for base in lineage if type(base) is Cls for key in base.scope.module.bindings(base.node).bound}
    keys.update(_SET_IN_CONSTRUCTOR.findall(cls.scope.module.text(cls.node)))
    keys.update(key for given in _given_to_base(cls) for key in ir.entries(given))
    keys.update([_field_of(key) for key in keys])
    described = "description" in keys or not keys.isdisjoint(group("describing_methods"))
    if says(cls.node.name, "tool_class"):
        return described or "name" in keys or not keys.isdisjoint(group("schema_keys")) or _looks_the_part(cls)
    specified = any(says(key, "gives_tool_schema") for key in keys) or _gives_its_definition(cls) or _names_itself(cls)
    if specified and not keys.isdisjoint(group("run_methods")):
        return not any(says(name, "not_tool_class") for name in names)
    shaped = described and "name" in keys and not keys.isdisjoint(group("telling_schema_keys"))
    by_kind = any(says(name, "kind_of_tool_class") for name in names) and keys >= {"name", "description"}
    by_schema = may_be_a_definition(keys) and any(says(key, "is_its_schema") for key in keys)
    if (by_kind or by_schema) and not shaped and not says(cls.node.name, "not_a_tool"):
        shaped = m.project.is_for_models(cls.scope.module.path)
    return shaped and not any(says(name, "not_tool_class") for name in names)


def _looks_the_part(cls: Cls) -> bool:
    """It gives its definition, or has a method such as `_run`, which only a framework would call."""
    return _gives_its_definition(cls) or not group("left_to_subclasses").isdisjoint(
        cls.scope.module.bindings(cls.node).bound
    )


def _names_itself(cls: Cls) -> bool:
    """`TOOL_NAME = "editor"`."""
    fields = (node for node in cls.node.body if type(node) is ir.Assign and type(node.value) is ir.Lit)
    return any(ir.last_name(node.target) == "TOOL_NAME" for node in fields)


def _field_of(member: str) -> str:
    """`inputSchema` for `getInputSchema`, and `name` for `get_name` and `NAME`."""
    return member.lower() if member.isupper() else _GETTER.sub(lambda found: found[1].lower(), member)


def _gives_its_definition(cls: Cls) -> bool:
    """A member such as `definition` holds or returns one, or the base class is made from one or given one."""
    written: list[ir.Node | None] = [arg for base in cls.node.bases if type(base) is ir.Call for arg in base.args]
    if any(ir.entries(part).keys() >= {"description", "schema"} for part in written if part):
        return True
    written += _given_to_base(cls)
    for name, nodes in cls.scope.module.bindings(cls.node).bound.items():
        if name in group("describing_methods") or says(name, "metadata"):
            last = gist.steps(nodes[-1])[-1:] if type(nodes[-1]) is ir.Function else nodes[-1:]
            written += [node.value for node in last if isinstance(node, ir.Jump | ir.Assign)]
    return any(_is_a_definition(part) for part in written if part)


def _given_to_base(cls: Cls) -> list[ir.Node]:
    """The object in `super({...})`, or such a call itself if it has keywords."""
    made = [node for node in cls.node.body if type(node) is ir.Function and node.name in construction.CONSTRUCTORS]
    calls = (node for maker in made for node in gist.steps(maker) if type(node) is ir.Call and ir.calls_base(node))
    return [part for call in calls for part in (call, *call.args) if ir.entries(part)]


def _is_a_definition(node: ir.Node) -> bool:
    """`ToolDefinition(description=...)`, or an object with a name, a description and a schema."""
    keys = ir.entries(node).keys()
    if "function" in keys:  # as OpenAI wraps it
        return _is_a_definition(ir.entries(node)["function"])
    if type(node) is ir.Call:
        return says(ir.last_name(node), "tool_word") and "description" in keys
    return keys >= {"name", "description"} and not keys.isdisjoint(group("telling_schema_keys"))


def _has_one_job(cls: Cls) -> bool:
    """It describes itself, as a single tool does."""
    return (
        byte_pattern("describes_itself").search(cls.scope.module.source.text, cls.node.start, cls.node.end) is not None
    )


def _entry_points(m: Machine, instance: Instance, wanted: tuple[str, ...]) -> tuple[Value | None, Func | None]:
    """What the host calls, which may be a base class's wrapper, and the most derived method that does the work."""

    def defined(names: tuple[str, ...]) -> list[tuple[Value, Func]]:
        values = [m.member(instance, name) for name in names if _is_method(m, instance.cls, name)]
        return [(value, core) for value in values if (core := core_of(value)) and not is_abstract(core)]

    found = defined(wanted)
    if found:
        return join([value for value, _ in found]), found[0][1]
    found = defined(ordered("run_methods")) or defined(ordered("preparing_methods"))
    if not found and (stored := _stored_function(m, instance)) is not None:
        return stored, stored
    if not found:  # the base class is elsewhere, and calls a method of its own naming
        own = instance.cls.scope.module.bindings(instance.cls.node).bound
        named = _is_named(m, instance) or _describes_itself(instance.cls)
        found = defined(tuple(name for name in own if named and says(name, "does_the_work")))
        return (join([value for value, _ in found]), found[0][1]) if found else (None, None)
    order = classes.lineage(m, instance.cls)
    core = min((core for _, core in found), key=lambda core: order.index(core.cls) if core.cls in order else 0)
    return found[0][0], core


def _stored_function(m: Machine, instance: Instance) -> Func | None:
    """`this.func = transfer`, or the `run` of a component that it wraps."""
    construction.build(m, instance)
    own = instance.cls.scope.module.bindings(instance.cls.node).bound
    stored = [m.member(instance, name) if name in own else instance.fields.get(name) for name in ordered("run_methods")]
    parts = [instance.fields.get(name) for name in ordered("wrapped_parts")]
    stored += [m.member(part, "run") for part in parts if type(part) is Instance]
    functions = (usual(value) for value in stored if value)
    return next((value for value in functions if type(value) is Func and not is_abstract(value)), None)


def _describes_itself(cls: Cls) -> bool:
    own = cls.scope.module.bindings(cls.node).bound
    return "description" in map(_field_of, own) or bool(_given_to_base(cls)) or _gives_its_definition(cls)


def _is_named(m: Machine, instance: Instance) -> bool:
    return string(m.member(instance, "name")) is not None


def _is_method(m: Machine, cls: Cls, name: str) -> bool:
    found = classes.declaration(m, cls, name)
    return found is not None and (
        type(found[1]) is ir.Function or type(getattr(found[1], "value", None)) is ir.Function
    )


def _has_abstract_part(m: Machine, instance: Instance) -> bool:
    module, node = instance.cls.scope.module, instance.cls.node
    functions = [part for part in node.body if type(part) is ir.Function]
    steps = (m.member(instance, name) for name in ordered("left_to_subclasses") if _is_method(m, instance.cls, name))
    if any(type(step) is Func and is_abstract(step) for step in steps) and not _is_method(m, instance.cls, "_arun"):
        return True
    return any(ir.last_name(decorator) == "abstractmethod" for part in functions for decorator in part.decorators) or (
        b"new.target" in module.source.text[node.start : node.end]
    )


def _describe_invocation(m: Machine, tool: Tool, prepare: Value) -> None:
    """The object that a tool makes for each call has the method that tells the host to ask."""
    made = m.result_of(prepare, Args([model_input()])) if type(prepare) is Func else None
    for invocation in options(made) if made else ():
        for name in ordered("confirming_methods") if type(invocation) is Instance else ():
            if type(method := m.member(invocation, name)) is Func:
                note_approval(m, tool, name, method)


def _describe_class(m: Machine, tool: Tool, instance: Instance) -> None:
    construction.build(m, instance)
    holders = [cls for cls in classes.lineage(m, instance.cls) if type(cls) is Cls]
    keys = [*instance.fields, *(key for cls in holders for key in cls.scope.module.bindings(cls.node).bound)]
    name: Const | None = None
    for member in dict.fromkeys(keys):
        key = _field_of(member) if _field_of(member) in ("name", "description") else member
        telling = key in group("name_keys") or key == "description" or says(key, "risk_flag") or says(key, "metadata")
        if not telling and not says(key, "rates_a_tool"):
            continue
        value = m.member(instance, member)
        if type(value) is Func and says(key, "approval_flag"):
            shared = value.cls is not instance.cls  # so it says nothing of this tool, unless it is always on
            note_approval(m, tool, key, (m.result_of(value, Args([])) or value) if shared else value)
            continue
        if type(value) is Func:
            value = m.result_of(value, Args([])) or value
            is_a_flag = type(value) is Const and says(key, "risk_flag") and not string(value)
            value = Const(truth(value)) if is_a_flag else value
        name = name or (value if type(value) is Const and string(value) and key in group("name_keys") else None)
        name = name or (name_in(value, ("name", "function.name")) if says(key, "metadata") else None)
        tool.take(key, value)
        note_approval(m, tool, key, value)
    tool.name = string(name) or tool.name
