"""Follows a tool call through a hand-built graph, from the model to the node that runs it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from auditor.code.discover import callbacks
from auditor.code.discover.agents import handle_of
from auditor.code.discover.examine import line
from auditor.code.discover.factories import is_dormant
from auditor.code.discover.first_call import about_one_call
from auditor.code.discover.graphs import Branch, Graph, Pause
from auditor.code.discover.inputs import core_of
from auditor.code.facts import Gate, Hook, Outcome, Wiring
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Supposing, World
from auditor.code.flow.values import (
    UNKNOWN,
    Opaque,
    Origin,
    Record,
    Seq,
    Value,
    fields_of,
    first_of,
    options,
    string,
)
from auditor.code.knowledge.schema import GraphSpec
from auditor.code.knowledge.words import ordered, says

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

_ANYWHERE = "\0"  # a target that could not be worked out
_ROUTE_ON_IT = "Route on the answer with a conditional edge or a command, so that only a yes leads to the tools."


def judge_graphs(d: Discovery) -> None:
    for graph in [graph for graph in d.graphs.values() if graph.own]:
        for pauses in (graph.before, graph.after):
            for name in [name for name, pause in pauses.items() if handle_of(pause.at) in d.facts.dormant]:
                del pauses[name]
        _drop_what_is_dormant(d.m, graph)
        routes, framework = _Routes(d.m, graph), graph.framework.name
        for name, node in graph.nodes.items():
            for tool in node.tools:
                gate = routes.gate(name, "" if tool.remote else tool.name)
                d.facts.wirings.append(Wiring(handle=tool.handle, framework=framework, gate=gate, graph=graph.key))
        for name, pause in graph.before.items():
            if callbacks.names_tool_node(name) and routes.may_run_other_tools(name):
                d.facts.hooks.append(Hook(framework, _paused(pause), pause.at.module.path, True, graph=graph.key))


def _drop_what_is_dormant(m: Machine, graph: Graph) -> None:
    """The steps and edges that are added only if a setting is changed. Tools count wherever they are."""
    graph.nodes = {name: node for name, node in graph.nodes.items() if node.tools or not is_dormant(m, node.at)}
    for name, edges in graph.edges.items():
        graph.edges[name] = {at: edge for at, edge in edges.items() if not is_dormant(m, at)} or edges


def _paused(pause: Pause) -> Gate:
    return Gate(Outcome.GUARDED, f"{pause.option} pauses before the tools run", line(pause.at))


class _Routes:
    def __init__(self, m: Machine, graph: Graph) -> None:
        self._m, self._graph = m, graph
        has_tools = any(node.tools for node in graph.nodes.values())
        steps = {name: node for name, node in graph.nodes.items() if has_tools and core_of(node.step)}
        gates = {name: callbacks.judge(m, node.step, node.at) for name, node in steps.items()}
        self._reviews = {name: gate for name, gate in gates.items() if gate and gate.outcome.holds}
        self._only = {name: callbacks.only_about(m, graph.nodes[name].step) for name in self._reviews}
        self._targets: dict[tuple[str, str], frozenset[str]] = {}

    def gate(self, target: str, tool: str) -> Gate:
        """Of the node that runs a tool. One with no reason leaves the verdict to the hooks."""
        graph, at = self._graph, line(self._graph.nodes[target].at)
        if pause := graph.before.get(target) or graph.before.get("*"):
            return _paused(pause)
        for name, review in self._reviews.items():
            if self._asks(name, tool) and self._goes_on_after_a_no(name, target):
                reason = f"the graph goes on from {name!r} to the tools, whatever the answer"
                return Gate(Outcome.DENIAL_IGNORED, reason, review.at, _ROUTE_ON_IT)
        ways = [list(self._ways(name, target, tool, {name})) for name in graph.edges if self._proposes(name)]
        meant = [_paused(pause) for pause in (*graph.before.values(), *graph.after.values())]
        meant += [gate for name, gate in self._reviews.items() if callbacks.reads_tool_calls(graph.nodes[name].step)]
        if any(found and all(way is None for way in found) for found in ways):
            reason = "the graph sends its calls past the step that asks" * bool(meant)
            return Gate(Outcome.WAY_ROUND, reason, meant[0].at) if meant else Gate(Outcome.UNASKED, "", at)
        gates = [way for found in ways for way in found if way is not None]
        gates = gates or [gate for name in graph.nodes if (gate := self._gate_on_the_way(name, target, tool))]
        if holding := [gate for gate in gates if gate.outcome.holds]:
            return self._for_all_calls(holding[0])
        if graph.before and not gates and not self._reviews and graph.before.keys() <= graph.nodes.keys():
            pause = next(iter(graph.before.values()))
            return Gate(Outcome.WAY_ROUND, f"{pause.option} leaves out its node, {target!r}", line(pause.at))
        return Gate(Outcome.UNASKED, "", at)

    def _for_all_calls(self, gate: Gate) -> Gate:
        steps = (core_of(self._graph.nodes[name].step) for name, review in self._reviews.items() if review is gate)
        step = next(steps, None)
        return (about_one_call(self._m, step, gate.at) if step else None) or gate

    def may_run_other_tools(self, name: str) -> bool:
        """Than those that are known to be in a node: it cannot be seen, or it is the app's own dispatcher."""
        node = self._graph.nodes.get(name)
        if node is None or core_of(node.step) is None:
            return node is None or not node.tools
        return callbacks.reads_tool_calls(node.step) or not any(other.tools for other in self._graph.nodes.values())

    def _proposes(self, name: str) -> bool:
        """The node may call the model."""
        node = self._graph.nodes.get(name)
        if node is None or (core := core_of(node.step)) is None:
            return node is None or not node.tools
        return name not in self._reviews and says(core.scope.module.text(core.node), "calls_a_model")

    def _asks(self, name: str, tool: str) -> bool:
        return name in self._reviews and (not tool or callbacks.covers(self._only[name], tool))

    def _ways(self, name: str, target: str, tool: str, seen: set[str]) -> Iterator[Gate | None]:
        """For each way on to the target, its gate or None. A way that cannot be followed has a gate with no verdict."""
        pause = self._graph.after.get(name)
        for step in sorted(self._next(name, tool) - seen):
            if step == target:
                yield _paused(pause) if pause else None
            elif step == _ANYWHERE:
                yield _paused(pause) if pause else Gate(Outcome.UNASKED)
            elif gate := self._gate_on_the_way(step, target, tool):
                yield gate
            elif not self._proposes(step) and not self._graph.nodes[step].tools:
                onward = self._ways(step, target, tool, seen | {step}) if len(seen) < len(self._graph.nodes) else ()
                yield from (way or (_paused(pause) if pause else None) for way in onward)

    def _gate_on_the_way(self, name: str, target: str, tool: str) -> Gate | None:
        """That of a step which holds the calls, and from which the target can be reached."""
        node, pause = self._graph.nodes.get(name), self._graph.before.get(name)
        holds = self._asks(name, tool) or (pause and node and not node.tools and not self._proposes(name))
        if not holds or not self._reaches(name, target, tool):
            return None
        return self._reviews[name] if self._asks(name, tool) or pause is None else _paused(pause)

    def _reaches(self, name: str, target: str, tool: str) -> bool:
        """Without another turn of the model."""
        seen, pending = {name}, [name]
        while pending:
            steps = self._next(pending.pop(), tool) - seen
            if target in steps or _ANYWHERE in steps:
                return True
            seen |= steps
            pending += [step for step in steps if not self._proposes(step)]
        return False

    def _next(self, name: str, tool: str) -> frozenset[str]:
        """The nodes that may follow one, if the model has called this tool."""
        if (name, tool) not in self._targets:
            node = self._graph.nodes.get(name)
            commands = node is not None and (core := core_of(node.step)) and "goto" in core.scope.module.text(core.node)
            results = callbacks.results(self._m, node.step, World.OPEN, tool) if node and commands else []
            found = {step for result in results for step in _names(_goto(result))}
            self._targets[name, tool] = frozenset(found | self._by_edges(name, tool, None))
        return self._targets[name, tool]

    def _by_edges(self, name: str, tool: str, state: Value | None) -> set[str]:
        found: set[str] = set()
        for edge in self._graph.edges.get(name, {}).values():
            found |= self._routed(edge, tool, state) if isinstance(edge, Branch) else _names(edge)
        return found

    def _routed(self, branch: Branch, tool: str, state: Value | None) -> set[str]:
        router = branch.router
        if core_of(router) is not None:
            results = callbacks.results(self._m, router, World.OPEN, tool, state, Supposing.DEFAULTS) or [UNKNOWN]
            chosen = {step for result in results for step in _names(result)}
        else:
            known = self._m.catalog.lookup(router.name, True) if type(router) is Opaque else ()
            chosen = {spec.leads_to for spec, _ in known if type(spec) is GraphSpec and spec.leads_to} or {_ANYWHERE}
        renamed = fields_of(branch.names)
        return {step for key in chosen for step in (_names(renamed[key]) if key in renamed else {key})}

    def _goes_on_after_a_no(self, name: str, target: str) -> bool:
        """Each result of a refusal leaves the pending calls as they are, and leads to the tools."""
        results = callbacks.results(self._m, self._graph.nodes[name].step, World.REFUSED)
        return bool(results) and all(self._leads_on(name, result, target) for result in results)

    def _leads_on(self, name: str, result: Value, target: str) -> bool:
        goto = _goto(result)
        update = (first_of(result, ordered("state_updates")) or Record({}, 0)) if goto else result
        if isinstance(update, Opaque) or says(" ".join(fields_of(update)), "conversation"):
            return False
        edges = self._graph.edges.get(name, {}).values()
        if any(string(edge) == target for edge in (goto, *edges) if not isinstance(edge, Branch)):
            return True
        return self._by_edges(name, "", Record(fields_of(update), 0, UNKNOWN)) == {target}


def _goto(result: Value) -> Value | None:
    return first_of(result, ordered("next_steps"))


def _names(target: Value | None) -> set[str]:
    """The library's own constants, such as the end of the graph, are no nodes."""
    found: set[str] = set()
    for option in options(target) if target is not None else ():
        if type(option) is Seq:
            found = found.union(*map(_names, option.items))
        elif not (type(option) is Opaque and option.origin is Origin.IMPORTED and option.args is None):
            found.add(string(option) or _ANYWHERE)
    return found
