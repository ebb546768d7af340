"""Builds a tool from a call that declares one: its name, where to report it, and its approval option."""

from __future__ import annotations

import re

from msgspec.structs import replace

from auditor.code.discover import callbacks
from auditor.code.discover.edits import switch_edit
from auditor.code.discover.examine import function_around, line
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Tool
from auditor.code.facts import Gate, Outcome, Rank
from auditor.code.flow.effort import SMALL_FUNCTION
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    NONE,
    TRUE,
    Args,
    Const,
    Declared,
    Func,
    Instance,
    Native,
    Opaque,
    Origin,
    Place,
    Record,
    Value,
    callables,
    dig,
    first_of,
    is_handed_in,
    is_none,
    options,
    present,
    softness,
    string,
)
from auditor.code.knowledge.catalog import binding
from auditor.code.knowledge.schema import Framework, Names, ToolSpec
from auditor.code.knowledge.words import group, says, words
from auditor.code.syntax import ir

_FACTORY = re.compile(r"^(?:create|make|build)_?(\w+?)(?:_?[Tt]ool)?$")


def handler_in(args: Args | Value, paths: Names) -> Value | None:
    """The first option that holds something to call. An unknown value counts if it is not the result of a call."""
    found = [unwrapped(value) for path in paths for value in dig(args, path)]
    for value in sorted(found, key=_only_raises):
        if any(
            isinstance(option, Func | Native | Declared) or _is_callable_object(option) for option in options(value)
        ):
            return value
    return next((v for v in found if type(v) is Opaque and v.origin is not Origin.DATA and v.args is None), None)


def _only_raises(handler: Value) -> bool:
    """As the plain twin of a tool that can only be awaited does."""
    if type(handler) is not Func or handler.node.end - handler.node.start > 2 * SMALL_FUNCTION:
        return False
    steps = [node for node in handler.node.body if not isinstance(node, ir.Param | ir.Lit)]
    return len(steps) == 1 and type(steps[0]) is ir.Jump and steps[0].kind == "raise"


def unwrapped(value: Value) -> Value:
    """A wrapper that cannot be seen, as in `traced(handler)`, is taken to call what it is given last."""
    if type(value) is not Opaque or value.args is None or says(value.name, "schema_library"):
        return value
    given = [unwrapped(argument) for argument in reversed(value.args.positional)]
    parameters = [found for found in given if is_handed_in(found) and says(found.name, "runs_tool")]
    return next(iter(callables(given) or parameters), value)


def _is_callable_object(value: Value) -> bool:
    return type(value) is Instance and "__call__" in value.cls.scope.module.bindings(value.cls.node).bound


def name_in(args: Args | Value, paths: Names) -> Const | None:
    found = (_or_its_default(value) for path in paths for value in dig(args, path))
    return next((v for v in found if type(v) is Const and (text := string(v)) and len(text) < 100), None)


def _or_its_default(name: Value) -> Value:
    """`options.name ?? "editor"`, where nothing is known of the options."""
    known = [option for option in options(name) if type(option) is not Opaque and not is_none(option)]
    at = known[0].at if len(known) == 1 and type(known[0]) is Const and known[0] is not name else None
    holder = at.module.path_to(at.node.start, at.node.end)[-2:][0] if at else None
    return known[0] if type(holder) is ir.Op and holder.op in ("??", "or") else name


def declare(m: Machine, handler: Value | None, name: Const | None, rank: Rank, at: Place | None = None) -> Tool | None:
    trail = (*m.run.trail(), *([at] if at else []))
    decorated = m.run.decorating if type(m.run.decorating) is Func else None
    core = decorated or (core_of(handler) if handler else None)
    if core is not None and core.is_unbound and core.owner and m.entry.python:
        this = m.any_instance(core.owner)  # a method that is decorated in its class
        core = replace(core, this=this)
        handler = replace(handler, this=this, wraps=core) if type(handler) is Func else handler
    if not trail:
        return None
    anchor = decorated.place if decorated else _anchor(m, trail, core, name)
    title = string(name) or (core.node.name if core and (decorated or not says(core.node.name, "runs_tool")) else "")
    title = title or (handler.last if type(handler) is Opaque and handler.origin is Origin.IMPORTED else "")
    tool = Tool(title or name_around(anchor), anchor, handler, rank, declaration=trail[-1], core=core)
    tool.entry = (record_around(name.at) or name.at) if name is not None and name.at is not None else None
    tool.aliases = [name_around(anchor)] if title and not decorated else []
    return tool


def _anchor(m: Machine, trail: tuple[Place, ...], core: Func | None, name: Const | None) -> Place:
    """The place that is this tool's own: not the loop or factory that it shares with others."""
    written = name.at if name is not None else None
    for place in reversed(trail):
        if written is not None and place.holds(written):
            return place
    if written is not None and (is_a_callers(name, trail[0]) if len(trail) > 1 else not _in_loop(trail[0])):
        return trail[0]
    if core is not None and trail[-1].holds(core.place):
        maker = core.scope.function
        if (written is None or len(trail) > 1) and (maker is None or not _tailored(core, maker, name)):
            return trail[-1]
    elif core is not None and not any(place.holds(core.place) for place in trail):
        in_table = written is not None and record_around(written) is not None
        if written is not None and not in_table:
            return trail[0]
        if core.node.name and not says(core.node.name, "runs_tool") and (in_table or m.entry.python):
            return core.place
    if written is not None and (record := record_around(written)) and not trail[0].holds(record):
        return record
    return trail[-1] if core is not None and written is None and _adapts_anything(core, trail[-1]) else trail[0]


def _adapts_anything(core: Func, declaration: Place) -> bool:
    """The function that makes the handler declares it too, and nothing is known of what its caller gives it."""
    maker = core.scope.function
    if maker is None or function_around(declaration).node is not maker:
        return False
    given = (core.scope.variables.get(param.name, NONE) for param in maker.params if param.name != "self")
    return all(type(option) is Opaque for value in given for option in present(value))


def is_a_callers(name: Const | None, anchor: Place) -> bool:
    """The name is written in a call of the function that makes the object, so other calls make other tools."""
    if name is None or name.at is None:
        return False
    makers = {
        node.name for node in anchor.module.path_to(anchor.node.start, anchor.node.end) if type(node) is ir.Function
    }
    calls = [node for node in name.at.module.path_to(name.at.node.start, name.at.node.end) if type(node) is ir.Call]
    return any(ir.last_name(call) in makers - {""} for call in calls)


def _in_loop(place: Place) -> bool:
    path = place.module.path_to(place.node.start, place.node.end)
    iterates = group("iterating_methods") | group("iterating_functions")
    return any(
        isinstance(node, ir.Loop | ir.Comprehension) or (type(node) is ir.Call and ir.last_name(node) in iterates)
        for node in path
    )


def _tailored(core: Func, maker: ir.Function, name: Const | None) -> bool:
    """The factory around a handler was given what the tool is to do."""
    given = [core.scope.variables.get(param.name) for param in maker.params]
    if name is not None:
        return (core.scope.static and _in_loop(core.place)) or any(
            name in (v, *dig(v, "*"), *dig(v, "*.*")) for v in core.scope.variables.values()
        )
    return forwards_to_parameter(core, maker) or any(
        type(v) is Const and v.at and not v.soft and len(str(v.value)) < 40 for v in given
    )


def forwards_to_parameter(core: Func, maker: ir.Function) -> bool:
    if not maker.start <= core.node.start < maker.end:
        return False
    given = {name for param in maker.params for name in ir.bound_names(param.target)} - {"$"}
    return any(
        type(part) is ir.Call and type(part.func) is ir.Name and part.func.id in given
        for part in ir.descendants(core.node)
    )


def record_around(written: Place) -> Place | None:
    """The object, tuple or call in which a name is written, unless that is only a list of names."""
    if type(written.node) is ir.Entry:
        return written
    path = written.module.path_to(written.node.start, written.node.end)
    for node in reversed(path[-3:]):
        parts = [entry.value for entry in node.entries] if type(node) is ir.Obj else list(ir.children(node))
        if isinstance(node, ir.Obj | ir.Arr | ir.Call) and not all(type(part) is ir.Lit for part in parts):
            return Place(written.module, node)
    return None


def name_around(place: Place) -> str:
    """The key, variable or function that a declaration stands in."""
    for node in reversed(place.module.path_to(place.node.start, place.node.end)):
        first = node.args[0] if type(node) is ir.Call and node.args and node.start < place.node.start else None
        if type(first) is ir.Lit and isinstance(first.value, str) and " " not in first.value:
            return first.value
        name = node.name if isinstance(node, ir.Definition) else ""
        if type(node) is ir.Entry and isinstance(node.key, str):
            name = node.key
        elif type(node) is ir.Assign:
            name = ir.last_name(node.target).removeprefix(ir.EXPORT)
        names_it = isinstance(node, ir.Entry | ir.Assign) and node.start < place.node.start
        if name and not says(name, "vague_name") and (names_it or not says(name, "runs_tool")):
            return (
                _FACTORY.sub(r"\1", name)
                if type(node) is ir.Function and (not node.kind or says(name, "tool_word"))
                else name
            )
    return place.module.path.rpartition("/")[2].partition(".")[0]


def applies(spec: ToolSpec, args: Args, at: Place) -> bool:
    """A call that has other uses too declares a tool here, and no option takes that away."""
    if spec.only_with_clue and spec.clue.encode() not in at.module.source.text:
        return False
    if type(switch := first_of(args, spec.off_if_false)) is Const and switch.value is False:
        return False
    return all(string(first_of(args, (option,))) == text for option, text in spec.only_with.items())


def by_spec(
    m: Machine, spec: ToolSpec, framework: Framework, args: Args, handler: Value | None, at: Place
) -> Tool | None:
    name = name_in(args, spec.name)
    tool = declare(m, handler, name, Rank.FRAMEWORK, None if m.run.decorating else at)
    if tool is None:
        return None
    tool.framework, tool.builtin, tool.declaration = framework.name, spec.effect, at
    if name is None and (spec.effect is not None or spec.named):
        called = "" if ir.calls_base(at.node) else ir.last_name(at.node)
        tool.name = spec.named or called or tool.name
    elif name is None and (constant := _imported_name(args, spec.name)):
        tool.name = constant
    if name is None and spec.effect is not None and first_of(args, spec.approval) is None:
        tool.anchor = at  # nothing about it depends on who calls the function around it
    tool.describe(args)
    tool.remote = spec.remote
    tool.direct = not m.run.stack and not m.run.decorating and len(at.module.path_to(at.node.start, at.node.end)) < 3
    copied = first.rest if spec.approval and type(first := args.at(0)) is Record else None
    option = first_of(args, spec.approval) or (TRUE if type(copied) is Declared and copied.asks else None)
    tool.approval = _approval(m, spec, args, option, at)
    tool.asks_if_dangerous = tool.asks and callbacks.goes_by_danger(m, option)
    if not tool.asks:
        tool.approval = _checked(m, spec, args, at) or tool.approval
    unnamed = name is None and any(isinstance(v, Opaque) and v is not handler for p in spec.name for v in dig(args, p))
    tool.adapter = (unnamed or (name is None and _in_loop(at))) and type(handler) is not Opaque
    borrowed = bool(m.run.stack) and is_a_callers(name, tool.anchor)
    named = (name is not None and not borrowed) or m.run.decorating is not None
    tool.complete = named and type(handler) is not Opaque
    tool.generic = (
        unnamed
        or borrowed
        or type(handler) is Opaque
        or (option is None and copied is not None and is_handed_in(copied))
        or (option is not None and (bool(softness(option)) or type(option) is Opaque))
    )
    if (
        spec.switch
        and (tool.approval is None or option is not None)
        and len(m.run.stack) == 0
        and _honoured(m, spec, at)
    ):
        tool.edit = switch_edit(at, spec, binding(framework, m.entry.python).follow_up)
    return tool


def _imported_name(args: Args, paths: Names) -> str:
    """`SEARCH_TOOL` for `SEARCH_TOOL.name`, from a library. That tells more than the function around it does."""
    given = (value for path in paths for value in dig(args, path) if type(value) is Opaque and value.args is None)
    parts = (part for value in given if value.origin is Origin.IMPORTED for part in value.name.split(".")[:0:-1])
    return next((part for part in parts if part.isupper() and len(words(part)) > 1), "")


def _checked(m: Machine, spec: ToolSpec, args: Args, at: Place) -> Gate | None:
    """The best gate among the callbacks that run before the tool. One that asks nobody is no gate, good or bad."""
    checks = [check for path in spec.checked_by for check in dig(args, path)]
    gates = [callbacks.judge(m, check, at, True, spec) for check in checks]
    asking = [gate for gate in gates if gate is not None and gate.outcome is not Outcome.RUBBER_STAMP]
    return max(asking, key=lambda gate: gate.outcome.order, default=None)


def _honoured(m: Machine, spec: ToolSpec, at: Place) -> bool:
    version = m.project.imports.major_version(at.module.path, spec.since[0]) if spec.since else None
    return spec.since is None or version is None or version >= spec.since[1]


def _approval(m: Machine, spec: ToolSpec, args: Args, option: Value | None, at: Place) -> Gate | None:
    label = spec.approval[0].rpartition(".")[2] if spec.approval else ""
    if option is None and not spec.asks_by_default:
        fix = spec.fix if _honoured(m, spec, at) else spec.older_fix
        return Gate(Outcome.UNASKED, fix=fix) if fix else None
    if option is not None and not callbacks.asks_about_any(m, option, spec.exempting):
        unset = softness(option) or is_none(option) or type(option) is Opaque
        return Gate(
            Outcome.UNASKED if unset else Outcome.SWITCHED_OFF,
            f"{label} is off{' by default' * bool(unset)}",
            line(at),
            spec.fix,
        )
    if not _honoured(m, spec, at):
        return Gate(Outcome.WAY_ROUND, f"this version of the framework ignores {label}", line(at), spec.older_fix)
    if callbacks.needs_a_terminal(m, option):
        return Gate(Outcome.WAY_ROUND, f"{label} is off when there is no terminal", line(at))
    if (answerer := first_of(args, spec.answered_by)) and (gate := callbacks.judge(m, answerer, at)):
        return gate
    return Gate(Outcome.GUARDED, f"{label} makes the framework ask first" if label else "its host asks first", line(at))
