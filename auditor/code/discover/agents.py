"""Agents: which tools they are given, and which of those their options put behind an approval."""

from __future__ import annotations

import difflib
from collections.abc import Iterator
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover import callbacks, toolsets
from auditor.code.discover.examine import key_of, line
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Rank, Tool
from auditor.code.facts import Gate, Outcome, Preapproval, Wiring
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
)
from auditor.code.knowledge.schema import AgentSpec, Framework, GateSpec, Names
from auditor.code.knowledge.words import group
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


class Given(NamedTuple):
    """A tool in an agent's list."""

    handle: str
    name: str
    is_agent: bool = False


class Agent(NamedTuple):
    handle: str
    name: str
    gates: dict[Given, Gate]
    without_hooks: bool


def given(d: Discovery, value: Value, framework: str, key: str = "", depth: int = 4) -> Iterator[Given]:
    """The tools in a list or map. A plain function becomes a tool by being there."""
    for item in present(value) if depth else ():
        if type(item) is Declared:
            yield Given(item.key, key or item.name)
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


def wire(d: Discovery, spec: AgentSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value | None:
    if spec.replaces:
        _rerun(d, spec, framework, callee, args, at)
        return None
    tools = [tool for value in _values(callee, args, spec.tools) for tool in given(d, value, framework.name)]
    builtins = [Given(tool.key, tool.name) for tool in toolsets.declare(d, spec, framework, args, at)]
    wrapped = [d.agents[value] for value in _values(callee, args, spec.wraps) if value in d.agents]
    tools += [*builtins, *(Given(agent.handle, agent.name, True) for agent in wrapped)]
    name = string(first_of(args, (*spec.name, "name", "0.name"))) or next((agent.name for agent in wrapped), "")
    agent = Agent(f"agent {key_of(at)}", name, {}, _lacks(args, spec.hooks_in))
    for tool in dict.fromkeys(tools):
        agent.gates[tool], rule = _decide(d, spec, args, tool, tools, at)
        _connect(d, spec, framework, tool, agent.gates[tool], agent, rule)
    methods = _methods_around(at) if spec.registers else []
    for method in (method for method in methods if method not in agent.gates):
        if (gate := _decide(d, spec, args, method, [*tools, *methods], at)[0]).reason:
            _connect(d, spec, framework, method, gate, agent)
    for value in _values(callee, args, spec.enters):
        if value in d.agents:
            _connect(d, spec, framework, Given(d.agents[value].handle, ""), Gate(Outcome.UNASKED, "", line(at)), agent)
    _subagents(d, spec, framework, args, agent, builtins, at)
    if framework.asks_by_default and not d.m.run.foreign:
        _preapprove(d, spec, framework, args, at)
    if spec.enters and not spec.tools:
        return None
    result = Opaque(callee.name, Origin.IMPORTED, 0, callee, args)
    d.bundles[result] = [*tools, Given(key_of(at), "")] if spec.part else []
    if spec.wraps:
        d.bundles[result] = [Given(agent.handle, name, True)]
    d.made_at[result], d.agents[result] = key_of(at), agent
    return result


def _values(callee: Opaque, args: Args, paths: Names) -> list[Value]:
    found = [value for path in paths for value in ([callee.owner] if path == "self" else dig(args, path))]
    return [option for value in found if value is not None for option in present(value)]


def _lacks(args: Args, paths: Names) -> bool:
    """Nothing is given for an option, and nothing unknown is spread into the call."""
    if not paths or args.rest is not None:
        return False
    if paths[0][0].isdigit() and not (type(record := args.at(0)) is Record and record.rest is None):
        return False
    return all(is_empty(value) for path in paths for value in dig(args, path))


def _methods_around(at: Place) -> list[Given]:
    classes = [node for node in at.module.path_to(at.node.start, at.node.end) if type(node) is ir.Class]
    methods = [node for cls in classes[-1:] for node in cls.body if type(node) is ir.Function]
    return [Given(key_of(Place(at.module, method)), method.name) for method in methods]


def _subagents(
    d: Discovery, spec: AgentSpec, framework: Framework, args: Args, parent: Agent, builtins: list[Given], at: Place
) -> None:
    if (sub := spec.subagents) is None:
        return
    root = sub.option.removesuffix(sub.option.rpartition(".")[2])
    inherited = {key: value for key in sub.inherits if (value := first_of(args, (root + key,))) is not None}
    remote = {builtin.name for builtin in spec.builtins if builtin.remote}
    handover = _decide(d, spec, args, Given("", sub.tool), [], at, exact=True)[0]

    def connect(tool: Given, gate: Gate, reason: str) -> None:
        if gate.outcome.open and handover.outcome.holds:
            gate = handover
        elif gate.outcome is Outcome.UNASKED and _decide(d, spec, args, tool, [], at)[0].outcome.holds:
            gate = Gate(Outcome.WAY_ROUND, reason, line(at))
        _connect(d, spec, framework, tool, gate, parent)

    for record in (item for value in dig(args, sub.option) for item in elements(value)):
        fields = fields_of(record)
        if (compiled := fields.get(sub.compiled)) is not None and compiled in d.agents:
            inner = d.agents[compiled]
            _connect(d, spec, framework, Given(inner.handle, ""), handover, parent)
            for tool, gate in inner.gates.items() if handover.outcome.open else ():
                connect(tool, gate, "a compiled sub-agent does not inherit the gate of its parent")
        elif "tools" in fields or any(key in fields for key in sub.inherits):
            own = {**inherited, **fields}
            source = Args([Record(own, 0)], own)
            tools = [*given(d, fields["tools"], framework.name), *builtins] if "tools" in fields else [*parent.gates]
            for tool in (tool for tool in tools if tool.name not in remote):
                gate = _decide(d, spec, source, tool, tools, at)[0]
                connect(tool, gate, "a sub-agent replaces the gate of its parent")


def _rerun(d: Discovery, spec: AgentSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> None:
    agent = d.agents.get(callee.owner) if callee.owner is not None else None
    if agent is None or not any(type(first_of(args, (gate.option,))) is Record for gate in spec.gates):
        return
    for tool, before in agent.gates.items():
        gate = _decide(d, spec, args, tool, list(agent.gates), at)[0]
        if before.outcome.holds and gate.outcome.open:
            gate = Gate(Outcome.WAY_ROUND, "a run replaces the gate of its agent", line(at))
            _connect(d, spec, framework, tool, gate, agent)
        elif before.outcome.open and gate.outcome.holds and not d.m.run.foreign:
            d.facts.wirings.append(Wiring(handle=tool.handle, framework=framework.name, gate=gate, intrinsic=True))


def _connect(
    d: Discovery,
    spec: AgentSpec,
    framework: Framework,
    tool: Given,
    gate: Gate,
    agent: Agent,
    rule: GateSpec | None = None,
) -> None:
    if tool.handle and not d.m.run.foreign:
        d.facts.wirings.append(
            Wiring(
                handle=tool.handle,
                framework=framework.name,
                gate=gate,
                alias=tool.name,
                agent=agent.handle,
                intrinsic=spec.part,
                overrides=rule is not None and rule.overrides and gate.outcome is not Outcome.WAY_ROUND,
                yields=rule is not None and rule.yields,
                without_hooks=agent.without_hooks,
            )
        )


def _decide(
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
        if found is not None and found.outcome.holds and _is_off_by_default(args, candidate.option):
            gate = Gate(Outcome.UNASKED, "its agent's gate is off by default", line(at)) if rule is None else gate
        elif found is not None and _too_old(d, candidate, at):
            reason = f"this version of the framework has no {candidate.option.rpartition('.')[2]}"
            gate = Gate(Outcome.WAY_ROUND, reason, line(at)) if found.outcome.holds else gate
        elif found is not None and (found.outcome.holds or (rule is None and not exact)):
            gate, rule = found, candidate
    return gate, rule


def _is_off_by_default(args: Args, path: str) -> bool:
    """As in `middleware=[gate] if review else []`, where `review` is false unless someone sets it."""
    steps = path.split(".")
    for depth in range(1, len(steps) + 1):
        for value in dig(args, ".".join(steps[:depth])):
            if type(value) is Union and (default := value.default) is not None:
                rest = ".".join(steps[depth:])
                return not dig(default, rest) if rest else is_none(default) or is_empty(default)
    return False


def _too_old(d: Discovery, spec: GateSpec, at: Place) -> bool:
    version = d.m.project.imports.major_version(at.module.path, spec.since[0]) if spec.since else None
    return spec.since is not None and version is not None and version < spec.since[1]


def _gate(d: Discovery, spec: GateSpec, args: Args, tool: Given, others: list[str], at: Place) -> Gate | None:
    """None if this option says nothing about the tool."""
    name = tool.name
    label = spec.made_by or spec.option.removesuffix(".*").rpartition(".")[2]
    label = ir.last_name(at.node) if label == "self" else label
    values = [args.at(0)] if spec.option == "self" else [v for found in dig(args, spec.option) for v in present(found)]
    if spec.made_by:
        values = [value for value in values if isinstance(value, Opaque) and value.last == spec.made_by]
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
            found = callbacks.judge(d.m, value, at, spec.none_allows)
            if found and found.outcome.holds and tool.is_agent and not callbacks.asks_about(d.m, value, name):
                return Gate(Outcome.WAY_ROUND, f"its agent is a tool of another, whose {label} never sees it", found.at)
            names = callbacks.only_about(d.m, value) if found and found.outcome.holds and name else frozenset()
            if found and names and name not in names:
                return Gate(Outcome.WAY_ROUND, f"{label} asks about other tools, and not about this one", found.at)
            if found:
                return found
        elif spec.form == "except":
            exempt = first_of(value, (spec.exempt,))
            return off if _listed(name, exempt) and f"!{name}" not in _patterns(exempt) else on
        elif spec.option == "self":
            predicate = first_of(args, spec.predicate)
            return off if type(predicate) is Func and not callbacks.requires_approval(d.m, predicate) else on
        elif spec.form == "nodes":
            known = type(value) is Seq and all(string(item) for item in value.items)
            return on if (names_tool_node(value) if known else callbacks.requires_approval(d.m, value)) else None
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


def names_tool_node(value: Value) -> bool:
    named = [text_of(item) for item in elements(value)] if type(value) is Seq else [text_of(value)]
    return any(word in name.lower() for name in named for word in group("tool_nodes"))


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
