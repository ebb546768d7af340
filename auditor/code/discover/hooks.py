"""Hooks: gates that stand before all the tools of a framework."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from auditor.code.discover import callbacks, graphs
from auditor.code.discover.agents import names_tool_node
from auditor.code.discover.examine import line
from auditor.code.discover.inputs import core_of
from auditor.code.facts import Hook, Outcome, Preapproval, SwitchFact
from auditor.code.flow.values import (
    NONE,
    Place,
    Value,
    elements,
    string,
)
from auditor.code.knowledge.schema import Framework, HookSpec
from auditor.code.knowledge.words import says, vocabulary
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


def hook(
    d: Discovery,
    spec: HookSpec,
    framework: Framework,
    value: Value,
    at: Place,
    matcher: str | None = None,
    only: Value = NONE,
) -> None:
    gate = None
    if spec.form == "all":
        if names_tool_node(value):
            gate = graphs.gate_of(spec, at)
    elif _stands_before_tools(d, spec, value, at):
        never_cancels = bool(spec.denies_by) and not d.m.project.mentions(spec.denies_by, at.module.path)
        gate = callbacks.judge(
            d.m, value, at, spec.none_allows or never_cancels, spec.raises_to_deny, spec.only_false_denies
        )
    if gate is None or d.m.run.foreign:
        return
    if gate.outcome is not Outcome.RUBBER_STAMP:
        in_graph = spec.between or (spec.form == "all" and not spec.at_run)
        names = callbacks.only_about(d.m, value) if gate.outcome.holds else frozenset()
        listed = [string(name) or "*" for name in elements(only)]
        names = names or frozenset(listed)
        d.facts.hooks.append(Hook(framework.name, gate, at.module.path, in_graph, names, spec.per_agent))
    elif framework.asks_by_default:
        patterns = tuple((matcher or "*").replace(".*", "*").split("|"))
        d.facts.preapprovals.append(Preapproval(framework.name, patterns, line(at)))
        risky = [pattern for pattern in patterns if pattern in vocabulary().switches.risky_builtins]
        if not risky:
            return
        allowed = "every tool call" if "*" in risky else f"every call of {', '.join(risky)}"
        d.facts.switches.append(
            SwitchFact(
                name="a hook that always allows",
                framework=framework.name,
                location=line(at),
                spans=(at.module.span(at.node),),
                message=f"a hook allows {allowed}, so the agent never asks",
                fix="Have the hook allow only the tools that need no approval, and leave the others undecided.",
                flow=(line(at, "the hook is installed here"),),
            )
        )


def _stands_before_tools(d: Discovery, spec: HookSpec, callback: Value, at: Place) -> bool:
    """A step of a graph must look at the tool calls, and a class of hooks must be used somewhere."""
    if spec.between:
        core = core_of(callback)
        return core is not None and says(core.scope.module.text(core.node), "tool_calls")
    around = [node for node in at.module.path_to(at.node.start, at.node.end) if type(node) is ir.Class and node.bases]
    if not around:
        return True
    name = around[-1].name
    uses = re.findall(rb"\b%b\b" % re.escape(name.encode()), at.module.source.text)
    return len(uses) > 1 or len(d.m.project.mentions(name, at.module.path)) > 1
