"""Connects agents with their tools and sub-agents, each through the gate that their options give it."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover import callbacks, toolsets
from auditor.code.discover.agent_options import decide, patterns
from auditor.code.discover.examine import key_of, line
from auditor.code.discover.given import Given, given, middleware
from auditor.code.discover.inputs import core_of
from auditor.code.facts import Gate, Outcome, Preapproval, Wiring
from auditor.code.flow.selection import NO_NAME
from auditor.code.flow.values import (
    Args,
    Opaque,
    Origin,
    Place,
    Record,
    Value,
    dig,
    elements,
    fields_of,
    first_of,
    is_none,
    present,
    string,
)
from auditor.code.knowledge.schema import AgentSpec, Framework, GateSpec, Names
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


class Agent(NamedTuple):
    handle: str
    name: str
    gates: dict[Given, Gate]
    hooks: frozenset[str] | None


def wire(d: Discovery, spec: AgentSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value | None:
    if spec.curried and callee.args is None:
        return None
    if spec.replaces:
        _rerun(d, spec, framework, callee, args, at)
        return None
    if spec.gates and not spec.part and not spec.registers:
        d.assembles(at)
    tools = [tool for value in _values(callee, args, spec.tools) for tool in given(d, value, framework.name)]
    builtins = [Given(tool.key, tool.name) for tool in toolsets.declare(d, spec, framework, args, at)]
    wrapped = [d.agents[value] for value in _values(callee, args, spec.wraps) if value in d.agents]
    tools += [*builtins, *(Given(agent.handle, agent.name, True) for agent in wrapped)]
    name = string(first_of(args, (*spec.name, "name", "0.name"))) or next((agent.name for agent in wrapped), "")
    agent = Agent(handle_of(at), name, {}, middleware(d, args, spec.hooks_in))
    for tool in dict.fromkeys(tools):
        agent.gates[tool], rule = decide(d, spec, args, tool, tools, at)
        _connect(d, spec, framework, tool, agent.gates[tool], agent, rule)
    if spec.decorates:
        _connect(d, spec, framework, Given(key_of(at), ""), Gate(Outcome.UNASKED, "", line(at)), agent)
    methods = _methods_around(at) if spec.registers else []
    for method in (method for method in methods if method not in agent.gates):
        if (gate := decide(d, spec, args, method, [*tools, *methods], at)[0]).reason:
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


def handle_of(at: Place) -> str:
    return f"agent {key_of(at)}"


def _values(callee: Opaque, args: Args, paths: Names) -> list[Value]:
    found = [value for path in paths for value in ([callee.owner] if path == "self" else dig(args, path))]
    return [option for value in found if value is not None for option in present(value)]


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
    handover = decide(d, spec, args, Given("", sub.tool), [], at, exact=True)[0]

    def connect(tool: Given, gate: Gate, reason: str) -> None:
        if gate.outcome.open and handover.outcome.holds:
            gate = handover
        elif gate.outcome is Outcome.UNASKED and decide(d, spec, args, tool, [], at)[0].outcome.holds:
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
                gate = decide(d, spec, source, tool, tools, at)[0]
                connect(tool, gate, "a sub-agent replaces the gate of its parent")


def _rerun(d: Discovery, spec: AgentSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> None:
    agent = d.agents.get(callee.owner) if callee.owner is not None else None
    if agent is None or not any(type(first_of(args, (gate.option,))) is Record for gate in spec.gates):
        return
    for tool, before in agent.gates.items():
        gate = decide(d, spec, args, tool, list(agent.gates), at)[0]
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
    if tool.handle and not d.m.run.foreign and agent.handle not in d.settled:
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
                hooks=agent.hooks,
            )
        )


def _preapprove(d: Discovery, spec: AgentSpec, framework: Framework, args: Args, at: Place) -> None:
    if any(string(first_of(args, (gate.option,))) == gate.asks_always for gate in spec.gates):
        return
    allowed: list[str] = []
    for gate in spec.gates:
        value = first_of(args, (gate.option,))
        if value is None or is_none(value):
            continue
        if gate.form == "names":
            allowed += patterns(value)
            continue
        decider = callbacks.judge(d.m, value, at) if gate.form == "callback" else None
        if (
            string(value) in gate.off
            or (decider is not None and decider.outcome.open)
            or _allows_others(d, gate, value)
        ):
            allowed.append("*")
    if allowed:
        d.facts.preapprovals.append(Preapproval(framework.name, tuple(allowed), line(at)))


def _allows_others(d: Discovery, gate: GateSpec, decider: Value) -> bool:
    """A callback allows every tool that it does not name, and it names none of a server's."""
    core = core_of(decider) if gate.form == "callback" else None
    if core is None or "mcp__" in core.scope.module.text(core.node):
        return False
    return callbacks.lets_through(d.m, decider, NO_NAME)
