"""The nodes of a hand-built graph that run tools, and which of them the graph pauses before."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.discover.examine import line
from auditor.code.facts import Gate, Outcome, Wiring
from auditor.code.flow.values import Args, Opaque, Place, Value, elements, string
from auditor.code.knowledge.schema import Framework, HookSpec

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


def _graph_of(method: Opaque) -> Opaque:
    """The call that a chain of methods starts from."""
    graph, step = method, method.owner
    while step is not None:
        if step.args is not None:
            graph = step
        step = step.owner
    return graph


def note_node(d: Discovery, method: Opaque, args: Args) -> None:
    if (name := string(args.at(0))) and args.at(1) in d.bundles:
        d.nodes.setdefault(_graph_of(method), {})[name] = [tool.handle for tool in d.bundles[args.at(1)]]


def _option(spec: HookSpec) -> str:
    return spec.option[0].rpartition(".")[2]


def gate_of(spec: HookSpec, at: Place) -> Gate:
    return Gate(Outcome.GUARDED, f"{_option(spec)} pauses before the tools run", line(at))


def pause(d: Discovery, spec: HookSpec, framework: Framework, method: Opaque, listed: Value, at: Place) -> None:
    """Gates the tools node by node, if each of the listed names is known as a node with tools."""
    nodes, names = d.nodes.get(_graph_of(method), {}), {string(name) for name in elements(listed)}
    if d.m.run.foreign or not names or not names <= nodes.keys():
        return
    for name, handles in nodes.items():
        left_out = Gate(Outcome.WAY_ROUND, f"{_option(spec)} leaves out its node, {name!r}", line(at))
        gate = gate_of(spec, at) if name in names else left_out
        d.facts.wirings += [Wiring(handle=handle, framework=framework.name, gate=gate) for handle in handles]
