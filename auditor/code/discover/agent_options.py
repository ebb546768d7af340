"""Decides whether the options of an agent put one of its tools behind an approval."""

from __future__ import annotations

import difflib
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.discover import callbacks, toolsets
from auditor.code.discover.examine import line
from auditor.code.discover.given import Given
from auditor.code.facts import Gate, Outcome
from auditor.code.flow import classes
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import (
    HOLE,
    NONE,
    TRUE,
    Args,
    Func,
    Instance,
    Opaque,
    Place,
    Record,
    Seq,
    Union,
    Value,
    dig,
    elements,
    fields_of,
    first_of,
    is_empty,
    is_none,
    present,
    string,
    text_of,
    truth,
    usual,
)
from auditor.code.knowledge.schema import AgentSpec, GateSpec, Names
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


def decide(
    d: Discovery, spec: AgentSpec, args: Args, tool: Given, tools: list[Given], at: Place, exact: bool = False
) -> tuple[Gate, GateSpec | None]:
    """What an agent's options make of one tool, and the option that says so. `exact` ignores all but a yes."""
    gate, rule = Gate(Outcome.UNASKED, "", line(at)), None
    for candidate in spec.gates:
        if candidate.form == "rules":  # an entry by name comes before them
            operation = next((builtin.operation for builtin in spec.builtins if builtin.name == tool.name), "")
            found = toolsets.by_rules(candidate, args, operation, at) if operation and rule is None else None
        else:
            found = _gate(d, candidate, args, tool, [other.name for other in tools], at)
        if found is not None and found.outcome.holds and _is_off_by_default(d, candidate, args):
            gate = Gate(Outcome.UNASKED, "its agent's gate is off by default", line(at)) if rule is None else gate
        elif found is not None and _too_old(d, candidate, at):
            reason = f"this version of the framework has no {candidate.option.rpartition('.')[2]}"
            gate = Gate(Outcome.WAY_ROUND, reason, line(at)) if found.outcome.holds else gate
        elif found is not None and (found.outcome.holds or (rule is None and not exact)):
            gate, rule = found, candidate
    return gate, rule


def _is_off_by_default(d: Discovery, spec: GateSpec, args: Args) -> bool:
    """As in `middleware=[gate] if review else []`, where `review` is false unless someone sets it."""
    steps = spec.option.split(".")
    for depth in range(1, len(steps) + 1):
        for value in dig(args, ".".join(steps[:depth])):
            if type(value) is Union and (default := value.default) is not None:
                return not _sets(d, spec, default, steps[depth:])
            if type(value) is Seq and value.optional:
                always = Seq([item for item in value.items if item not in value.optional], value.epoch)
                return not _sets(d, spec, always, steps[depth:])
    settings = dig(args, spec.option)
    if spec.inside:
        settings = [usual(_setting(d, made, spec.inside)) for made in settings if _is_made_by(d, made, spec.made_by)]
    return bool(settings) and all(is_none(value) or (bool(spec.inside) and is_empty(value)) for value in settings)


def _sets(d: Discovery, spec: GateSpec, holder: Value, steps: list[str]) -> bool:
    found = dig(holder, ".".join(steps)) if steps else [] if is_none(holder) or is_empty(holder) else [holder]
    return any(not spec.made_by or _is_made_by(d, value, spec.made_by) for value in found)


def _too_old(d: Discovery, spec: GateSpec, at: Place) -> bool:
    version = d.m.project.imports.major_version(at.module.path, spec.since[0]) if spec.since else None
    return spec.since is not None and version is not None and version < spec.since[1]


def _gate(d: Discovery, spec: GateSpec, args: Args, tool: Given, others: list[str], at: Place) -> Gate | None:
    """None if this option says nothing about the tool."""
    name = "" if tool.remote else tool.name
    label = next(iter(spec.inside), "") or spec.made_by or spec.option.removesuffix(".*").rpartition(".")[2]
    label = ir.last_name(at.node) if label == "self" else label
    values = [args.at(0)] if spec.option == "self" else [v for found in dig(args, spec.option) for v in present(found)]
    if spec.made_by:
        values = [value for value in values if _is_made_by(d, value, spec.made_by)]
    if spec.inside:
        values = [option for value in values for option in present(_setting(d, value, spec.inside))]
    values = [_by_single_names(d, value) for value in values]
    on = Gate(Outcome.GUARDED, f"{label} makes the agent ask first", line(at))
    off = Gate(
        Outcome.WAY_ROUND if spec.form == "except" else Outcome.SWITCHED_OFF, f"{label} does not ask about it", line(at)
    )
    for value in values:
        decided = any((switch := first_of(value, (option,))) and truth(switch) is not False for option in spec.off)
        answerers = [value] if spec.form == "waiver" else [v for path in spec.answered_by for v in dig(value, path)]
        if decided or any(callbacks.always_agrees(d.m, answerer, at) for answerer in answerers):
            return Gate(Outcome.RUBBER_STAMP, f"{label} lets something other than a person decide", line(at))
        if spec.form == "waiver":
            continue
        if spec.form == "callback":
            relevant = not spec.reads_calls or callbacks.reads_tool_calls(value)
            found = callbacks.judge(d.m, value, at, spec.none_allows) if relevant else None
            if found and found.outcome.holds and tool.is_agent and not callbacks.asks_about(d.m, value, name):
                return Gate(Outcome.WAY_ROUND, f"its agent is a tool of another, whose {label} never sees it", found.at)
            names = callbacks.only_about(d.m, value) if found and found.outcome.holds and name else frozenset()
            if found and not callbacks.covers(names, name):
                return Gate(Outcome.WAY_ROUND, f"{label} asks about other tools, and not about this one", found.at)
            if found and found.outcome.holds and _may_be_absent(args, spec):
                return replace(found, reason=f"{found.reason}, if its settings install it", by_policy=True)
            if found:
                return found
        elif spec.form == "except":
            exempt = first_of(value, (spec.exempt,))
            return off if _listed(name, exempt) and f"!{name}" not in patterns(exempt) else on
        elif spec.option == "self":
            predicate = first_of(args, spec.predicate)
            return off if type(predicate) is Func and not callbacks.requires_approval(d.m, predicate) else on
        elif spec.form == "nodes":
            known = type(value) is Seq and all(string(item) for item in value.items)
            return on if (pauses_at_tools(value) if known else callbacks.requires_approval(d.m, value)) else None
        elif spec.form == "all" or type(value) not in (Record, Seq):
            return on if callbacks.requires_approval(d.m, value, name) else off if spec.overrides else None
        elif (entry := _entry_for(spec, value, name)) is not None:
            if type(entry) is Record and spec.needs and spec.needs not in entry.fields:
                return Gate(Outcome.WAY_ROUND, f"its entry in {label} has no {spec.needs}, so it is dropped", line(at))
            return on if _asks(d, spec, entry) else off
        elif spec.form == "map" and type(value) is Record and value.rest is None and "*" in value.fields:
            return Gate(Outcome.WAY_ROUND, f"{label} takes '*' for a tool's name, and not for every tool", line(at))
        elif tool.remote and not _names_unknown_tools(value, others):
            continue
        elif not name or _listed(name, value):
            return on
        elif near := _misspelt(name, value, others):
            return Gate(Outcome.WAY_ROUND, f"{label} names {near!r}, which is no tool of the agent", line(at))
    return None


def _may_be_absent(args: Args, spec: GateSpec) -> bool:
    """The option is a callback or nothing, and which of them holds by default could not be worked out."""
    unsettled = (value for value in dig(args, spec.option) if type(value) is Union and value.default is None)
    return any(is_none(option) for value in unsettled for option in value.options)


def _by_single_names(d: Discovery, table: Value) -> Value:
    """A map whose other keys are all tuples of names, with an entry for each of those names."""
    if type(table) is not Record or table.rest is None or not table.at or type(table.at.node) is not ir.Obj:
        return table
    module, node = table.at.module, table.at.node
    path, fields = module.path_to(node.start, node.end), dict(table.fields)
    for entry in (entry for entry in node.entries if not isinstance(entry.key, str)):
        key = value_in(d.m, module, path, entry.key) if isinstance(entry.key, ir.Node) else NONE
        names = [string(name) for name in (key.items if type(key) is Seq else [key])]
        if not all(names):
            return table
        fields |= {name: value_in(d.m, module, path, entry.value) for name in names if name and name not in fields}
    return Record(fields, table.epoch, None, table.at)


def _entry_for(spec: GateSpec, table: Value, name: str) -> Value | None:
    entries = table.fields if type(table) is Record else {}
    entry = entries.get(name) or (entries.get("*") if spec.wildcard else None)
    return usual(entry) if entry else None


def _asks(d: Discovery, spec: GateSpec, entry: Value) -> bool:
    given = entry.args.values if type(entry) is Opaque and entry.args and spec.never_with else []
    never = any(_is_made_by(d, option, spec.never_with) for option in given)
    return not never and callbacks.requires_approval(d.m, first_of(entry, ("when",)) or entry)


def _is_made_by(d: Discovery, value: Value, maker: str) -> bool:
    """By a library's class or function of that name, or by a subclass."""
    makers = classes.lineage(d.m, value.cls) if type(value) is Instance else [value]
    return any(type(found) is Opaque and found.last == maker for found in makers)


def _setting(d: Discovery, made: Value, paths: Names) -> Value:
    """What a call was given, or what a subclass hands to its base."""
    return first_of(made, paths) or (d.m.member(made, paths[0]) if type(made) is Instance else NONE)


def _names_unknown_tools(listed: Value, known: list[str]) -> bool:
    """An entry that asks, and is for none of the agent's own tools, is taken to be for a server's."""
    entries = fields_of(listed)
    return any(name not in known and truth(entries.get(name, TRUE)) is not False for name in patterns(listed))


def pauses_at_tools(nodes: Value) -> bool:
    return any(callbacks.names_tool_node(text_of(name)) for name in (nodes.items if type(nodes) is Seq else [nodes]))


def patterns(listed: Value | None) -> list[str]:
    return [text_of(item).replace(HOLE, "*") for item in elements(listed)] if listed is not None else []


def _listed(name: str, listed: Value | None) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns(listed))


def _misspelt(name: str, listed: Value, others: list[str]) -> str | None:
    strays = {pattern.lower(): pattern for pattern in patterns(listed) if pattern not in others}
    close = difflib.get_close_matches(name.lower(), strays, 1, 0.75)
    return strays[close[0]] if close else None
