"""Agents: which tools they are given, and which of those their options put behind an approval."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover import callbacks
from auditor.code.discover.examine import key_of, line
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Rank, Tool
from auditor.code.facts import Gate, Hook, Outcome, Preapproval, SwitchFact, Wiring
from auditor.code.flow.values import (
    HOLE,
    Args,
    Cls,
    Declared,
    Func,
    Instance,
    Native,
    Opaque,
    Origin,
    Place,
    Record,
    Seq,
    Value,
    dig,
    elements,
    first_of,
    is_none,
    present,
    string,
    text_of,
    truth,
)
from auditor.code.knowledge.schema import AgentSpec, Framework, GateSpec, HookSpec
from auditor.code.knowledge.words import group, says

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


class Given(NamedTuple):
    """A tool in an agent's list."""

    handle: str
    name: str


def given(d: Discovery, value: Value, framework: str, key: str = "", depth: int = 4) -> Iterator[Given]:
    """The tools in a list or map. A plain function becomes a tool by being there."""
    for item in present(value) if depth else ():
        if type(item) is Declared:
            yield Given(item.key, key or item.key.rpartition(":")[2])
        elif isinstance(item, Func | Native) and (core := core_of(item)) is not None:
            tool = Tool(key or core.node.name or "a function", core.place, item, Rank.LISTED, framework)
            d.add(tool)
            yield Given(tool.handler_key, tool.name)
        elif type(item) is Instance or type(item) is Cls:
            cls = item.cls if isinstance(item, Instance) else item
            yield Given(key_of(Place(cls.scope.module, cls.node)), string(d.m.member(item, "name")) or key)
        elif type(item) is Record and item.at and not item.fields.keys().isdisjoint(("description", "inputSchema")):
            if key and (core := core_of(item.fields.get("execute", item))) is not None:
                d.add(Tool(key, item.at, item.fields["execute"], Rank.LISTED, framework))
            yield Given(key_of(item.at), key or string(item.fields.get("name")) or "")
        elif type(item) is Record and "type" not in item.fields:
            for name, inner in item.fields.items():
                yield from given(d, inner, framework, name, depth - 1)
        elif type(item) is Seq:
            for inner in item.items:
                yield from given(d, inner, framework, "", depth - 1)
        elif item in d.bundles:
            yield from d.bundles[item]


def wire(d: Discovery, spec: AgentSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value:
    listed = [callee.owner] if spec.tools == ("self",) else [value for path in spec.tools for value in dig(args, path)]
    tools = [tool for value in listed if value is not None for tool in given(d, value, framework.name)]
    for builtin in spec.builtins:
        if any(isinstance(value, Opaque) and value.last in builtin.made_by for value in dig(args, builtin.option)):
            d.add(tool := Tool(builtin.name, at, None, Rank.FRAMEWORK, framework.name, builtin=builtin.effect))
            tools.append(Given(tool.key, tool.name))
    _connect(d, spec, framework, tools, args, args, at)
    for subagent in (item for value in dig(args, spec.subagents) for item in elements(value)) if spec.subagents else ():
        own = [tool for value in dig(subagent, "tools") for tool in given(d, value, framework.name)]
        sets_gate = any(dig(subagent, gate.option.removeprefix("0.")) for gate in spec.gates)
        source = Args([subagent], subagent.fields if type(subagent) is Record else {}) if sets_gate else args
        _connect(d, spec, framework, own or (tools if sets_gate else []), source, args, at)
    if framework.asks_by_default and not d.m.run.foreign:
        _preapprove(d, spec, framework, args, at)
    result = Opaque(callee.name, Origin.IMPORTED, 0, callee, args)
    d.bundles[result] = [*tools, Given(key_of(at), "")] if spec.part else []
    d.made_at[result] = key_of(at)
    return result


def _connect(
    d: Discovery, spec: AgentSpec, framework: Framework, tools: list[Given], source: Args, parent: Args, at: Place
) -> None:
    if d.m.run.foreign:
        return
    for tool in tools:
        gate, rule = Gate(Outcome.UNASKED, "", line(at)), None
        for candidate in spec.gates:
            found = _gate(d, candidate, source, tool.name, [other.name for other in tools], at)
            if found is not None and (rule is None or found.outcome.holds):
                gate, rule = found, candidate
        if source is not parent and gate.outcome is Outcome.UNASKED:
            inherited = (_gate(d, candidate, parent, tool.name, [], at) for candidate in spec.gates)
            if any(found and found.outcome.holds for found in inherited):
                gate = Gate(Outcome.WAY_ROUND, "a sub-agent replaces the gate of its parent", line(at))
        if tool.handle:
            d.facts.wirings.append(
                Wiring(
                    handle=tool.handle,
                    framework=framework.name,
                    gate=gate,
                    alias=tool.name,
                    intrinsic=spec.part,
                    overrides=rule is not None and rule.overrides,
                    yields=rule is not None and rule.yields,
                )
            )


def _gate(d: Discovery, spec: GateSpec, args: Args, name: str, others: list[str], at: Place) -> Gate | None:
    """None if this option says nothing about the tool."""
    label = (spec.made_by or spec.option.rpartition(".")[2]).strip("*") or "an option"
    values = [args.at(0)] if spec.option == "self" else [v for found in dig(args, spec.option) for v in present(found)]
    if spec.made_by:
        values = [value for value in values if isinstance(value, Opaque) and value.last == spec.made_by]
    on = Gate(Outcome.GUARDED, f"{label} makes the agent ask first", line(at))
    off = Gate(
        Outcome.WAY_ROUND if spec.form == "except" else Outcome.SWITCHED_OFF, f"{label} does not ask about it", line(at)
    )
    for value in values:
        if any((switch := first_of(value, (option,))) and truth(switch) is not False for option in spec.off):
            return Gate(Outcome.RUBBER_STAMP, f"{label} lets something other than a person decide", line(at))
        if spec.form == "callback":
            if found := callbacks.judge(d.m, value, at, spec.none_allows):
                return found
        elif spec.form == "except":
            return off if _listed(name, first_of(value, (spec.exempt,))) else on
        elif spec.option == "self":
            return on
        elif spec.form == "all" or type(value) not in (Record, Seq):
            return on if callbacks.requires_approval(d.m, value, name) else off if spec.overrides else None
        elif type(value) is Record and name in value.fields:
            entry = value.fields[name]
            if type(entry) is Record and spec.needs and spec.needs not in entry.fields:
                return Gate(Outcome.WAY_ROUND, f"its entry in {label} has no {spec.needs}, so it is dropped", line(at))
            return on if callbacks.requires_approval(d.m, first_of(entry, ("when",)) or entry) else off
        elif not name or _listed(name, value):
            return on
        elif near := _misspelt(name, value, others):
            return Gate(Outcome.WAY_ROUND, f"{label} names {near!r}, which is no tool of the agent", line(at))
    return None


def _patterns(listed: Value | None) -> list[str]:
    return [text_of(item).replace(HOLE, "*") for item in elements(listed)] if listed is not None else []


def _listed(name: str, listed: Value | None) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in _patterns(listed))


def _misspelt(name: str, listed: Value, others: list[str]) -> str | None:
    strays = {pattern.lower(): pattern for pattern in _patterns(listed) if pattern not in others}
    close = difflib.get_close_matches(name.lower(), strays, 1, 0.75)
    return strays[close[0]] if close else None


def _preapprove(d: Discovery, spec: AgentSpec, framework: Framework, args: Args, at: Place) -> None:
    if any(string(first_of(args, (gate.option,))) == gate.asks_always for gate in spec.gates):
        return
    patterns: list[str] = []
    for gate in spec.gates:
        value = first_of(args, (gate.option,))
        if value is None or is_none(value):
            continue
        if gate.form == "names":
            patterns += _patterns(value)
            continue
        decider = callbacks.judge(d.m, value, at) if gate.form == "callback" else None
        if string(value) in gate.off or (decider is not None and decider.outcome.open):
            patterns.append("*")
    if patterns:
        d.facts.preapprovals.append(Preapproval(framework.name, tuple(patterns), line(at)))


def hook(d: Discovery, spec: HookSpec, framework: Framework, value: Value, at: Place, narrowed: bool = False) -> None:
    gate = None
    if spec.form == "all":
        named = [text_of(item) for item in elements(value)] if type(value) is Seq else [text_of(value)]
        if any(word in name.lower() for name in named for word in group("tool_nodes")):
            gate = Gate(Outcome.GUARDED, f"{spec.option[0].rpartition('.')[2]} pauses before the tools run", line(at))
    elif not spec.between or ((core := core_of(value)) and says(core.scope.module.text(core.node), "tool_calls")):
        gate = callbacks.judge(d.m, value, at, spec.none_allows, spec.raises_to_deny)
    if gate is None or d.m.run.foreign:
        return
    if gate.outcome is not Outcome.RUBBER_STAMP:
        d.facts.hooks.append(Hook(framework.name, gate, at.module.path, spec.between or spec.form == "all"))
    elif framework.asks_by_default and not narrowed:
        d.facts.preapprovals.append(Preapproval(framework.name, ("*",), line(at)))
        d.facts.switches.append(
            SwitchFact(
                name="a hook that always allows",
                framework=framework.name,
                location=line(at),
                spans=(at.module.span(at.node),),
                message="a hook allows every tool call, so the agent never asks",
                fix="Have the hook allow only the tools that need no approval, and leave the others undecided.",
                flow=(line(at, "the hook is installed here"),),
            )
        )
