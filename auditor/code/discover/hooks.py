"""Hooks: gates that stand before all the tools of a framework."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from itertools import islice
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.discover import callbacks
from auditor.code.discover.agent_options import patterns, pauses_at_tools
from auditor.code.discover.examine import key_of, line
from auditor.code.discover.factories import is_dormant
from auditor.code.discover.given import key_of_class
from auditor.code.discover.inputs import core_of
from auditor.code.facts import Gate, Hook, Outcome, Preapproval, SwitchFact
from auditor.code.flow.selection import NO_NAME
from auditor.code.flow.values import (
    NONE,
    Args,
    Opaque,
    Place,
    Value,
    usual,
)
from auditor.code.knowledge.schema import Framework, HookSpec
from auditor.code.knowledge.words import vocabulary
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

MAX_USES = 12


def hook(
    d: Discovery,
    spec: HookSpec,
    framework: Framework,
    value: Value,
    at: Place,
    matcher: str | None = None,
    only: Value = NONE,
    graph: str = "",
) -> None:
    gate = None
    if spec.form == "all":
        if pauses_at_tools(usual(value)):
            gate = Gate(Outcome.GUARDED, f"{spec.option[0].rpartition('.')[2]} pauses before the tools run", line(at))
    elif _stands_before_tools(d, spec, value, at):
        never_cancels = bool(spec.denies_by) and not d.m.project.holds_any([spec.denies_by], at.module.path)
        gate = callbacks.judge(d.m, value, at, spec.none_allows or never_cancels, spec)
    if gate is None or d.m.run.foreign:
        return
    if gate.outcome.holds and spec.form != "all" and _is_installed_on_demand(d, at):
        gate = Gate(Outcome.WAY_ROUND, "the hook that asks is installed only if a setting is changed", gate.at)
    matched = _as_wildcards(matcher or "*")
    if gate.outcome is not Outcome.RUBBER_STAMP:
        listed = patterns(only) or ([] if "*" in matched else list(matched))
        names = _covered(callbacks.only_about(d.m, value) if gate.outcome.holds else frozenset(), listed)
        key = spec.listed_as or (_key(spec, value, at) if spec.per_agent else "")
        d.facts.hooks.append(
            Hook(framework.name, gate, at.module.path, spec.between, names, key, graph, spec.added_later, spec.optional)
        )
    elif framework.asks_by_default:
        d.facts.preapprovals.append(Preapproval(framework.name, matched, line(at)))
        risky = [pattern for pattern in matched if pattern in vocabulary().switches.risky_builtins]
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


def held_by_one(d: Discovery, spec: HookSpec, callee: Opaque, args: Args, at: Place) -> HookSpec:
    """The rule for the very object that this call makes or adds a hook to, where that can be told."""
    if callee.last == spec.listed_as:
        d.holders[args] = key_of(at)
    holder, made = callee.owner, d.holders.get(args)
    while holder is not None and made is None:
        made = d.holders.get(holder.args) if holder.args else None
        holder = holder.owner
    return replace(spec, listed_as=made) if made else spec


def _as_wildcards(matcher: str) -> tuple[str, ...]:
    """The choices of a regular expression for tools' names. The start of a server's name stands for all its tools."""
    choices = re.sub(r"[()^$]", "", matcher).replace(".*", "*").split("|")
    return tuple(choice + "*" * choice.endswith("__") for choice in choices)


def _key(spec: HookSpec, callback: Value, at: Place) -> str:
    """That of the function or class by which an agent's options would list the hook."""
    core = None if spec.method else core_of(callback)
    if core is not None and core.cls is not None and spec.added_later:
        return key_of_class(core.cls)
    return key_of(core.place if core else at) if core or spec.method else ""


def _covered(tested: frozenset[str], listed: list[str]) -> frozenset[str]:
    """The tools that a hook is installed for and that its code asks about. None at all stands for every tool."""
    if not tested or not listed:
        return tested or frozenset(listed)
    return frozenset(name for name in tested if any(fnmatchcase(name, item) for item in listed)) or frozenset({NO_NAME})


def _stands_before_tools(d: Discovery, spec: HookSpec, callback: Value, at: Place) -> bool:
    """A step after the model must look at the tool calls, and a class of hooks must be used somewhere."""
    if spec.reads_calls and not callbacks.reads_tool_calls(callback):
        return False
    if spec.between:
        return True
    name = _class_around(at)
    return not name or any(_uses(d, name, at.module.path, set()))


def _is_installed_on_demand(d: Discovery, at: Place) -> bool:
    if type(at.node) is ir.Call and is_dormant(d.m, at):
        return True
    uses = list(islice(_uses(d, name, at.module.path, set()), MAX_USES)) if (name := _class_around(at)) else []
    return bool(uses) and all(is_dormant(d.m, use) for use in uses)


def _class_around(at: Place) -> str:
    path = at.module.path_to(at.node.start, at.node.end)
    return next((node.name for node in reversed(path) if type(node) is ir.Class and node.bases), "")


def _uses(d: Discovery, name: str, near: str, seen: set[str]) -> Iterator[Place]:
    """Where code names a class or a subclass of it. An import, an export or a text only offers it to other code."""
    seen.add(name)
    for module, path in d.m.project.places(rb"\b(%b)\b", name, near):
        last = path[-1]
        if isinstance(last, ir.Name | ir.Attr) and any(isinstance(n, ir.Call | ir.Arr | ir.Function) for n in path):
            yield Place(module, last)
        elif type(last) is ir.Class and last.name not in seen:
            yield from _uses(d, last.name, near, seen)
