"""Collects the nodes, edges and pauses of a hand-built graph."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover.examine import key_of
from auditor.code.discover.given import Given, bundled
from auditor.code.discover.inputs import core_of
from auditor.code.flow.values import NONE, Args, Opaque, Origin, Place, Value, elements, first_of, string, usual
from auditor.code.knowledge.schema import Framework, GraphSpec

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


class Node(NamedTuple):
    step: Value
    tools: list[Given]  # if it is the framework's own node for running tools
    at: Place


class Branch(NamedTuple):
    router: Value
    names: Value  # may map what the router returns to the nodes


class Pause(NamedTuple):
    option: str
    at: Place


@dataclass(slots=True)
class Graph:
    key: str  # where it is made, if that is known
    framework: Framework
    nodes: dict[str, Node] = field(default_factory=dict)
    edges: dict[str, dict[Place, Value | Branch]] = field(default_factory=dict)  # by the node that they leave
    before: dict[str, Pause] = field(default_factory=dict)
    after: dict[str, Pause] = field(default_factory=dict)
    own: bool = False  # a part of it is built in the file that is being analysed


def note(d: Discovery, spec: GraphSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value | None:
    if spec.does == "start":
        result = Opaque(callee.name, Origin.IMPORTED, 0, callee, args)
        d.made_at[result] = key_of(at)
        return result
    graph = graph_of(d, framework, callee)
    graph.own = graph.own or not d.m.run.foreign
    name, given = string(first_of(args, spec.name)), first_of(args, spec.given) or NONE
    if spec.does == "node" and (name := name or _name_of(given)):
        graph.nodes[name] = Node(given, bundled(d, given), at)
    elif spec.does == "edge" and name:
        graph.edges.setdefault(name, {})[at] = given
    elif spec.does == "branch" and name:
        graph.edges.setdefault(name, {})[at] = Branch(given, first_of(args, spec.names) or NONE)
    if spec.does == "pause":
        d.assembles(at)
    for pauses, paths in ((graph.before, spec.before), (graph.after, spec.after)):
        listed = usual(first_of(args, paths) or NONE)
        for item in [listed] if string(listed) else elements(listed):
            pauses[string(item) or ""] = Pause(paths[0].rpartition(".")[2], at)
    return None


def _name_of(step: Value) -> str:
    """A node that is given no name has that of its function."""
    return core.node.name if (core := core_of(step)) else ""


def graph_of(d: Discovery, framework: Framework, method: Opaque) -> Graph:
    """By the call that made it, or else by the one that the chain of methods starts from."""
    start, step = method, method.owner
    while step is not None and start not in d.made_at:
        start, step = (step if step.args is not None else start), step.owner
    key = d.made_at.get(start, "")
    return d.graphs.setdefault(key or start, Graph(key, framework))
