"""The tools that a framework supplies itself, and the settings and rules that put them behind an approval."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from auditor.code.discover import callbacks
from auditor.code.discover.examine import line
from auditor.code.discover.tool import Tool
from auditor.code.facts import Gate, Outcome, Rank
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    NONE,
    Args,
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
    options,
    present,
    string,
    truth,
)
from auditor.code.knowledge.schema import AgentSpec, BuiltinTool, Framework, GateSpec, ToolsetSpec
from auditor.code.knowledge.words import Intent, intent, says, snake
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

_EVERY_PATH = ("/**", "/**/*")


def declare(d: Discovery, spec: AgentSpec, framework: Framework, args: Args, at: Place) -> list[Tool]:
    tools = [_tool(builtin, builtin.name, framework, at) for builtin in spec.builtins if _has(builtin, args)]
    for toolset in spec.toolsets:
        for record in (option for value in dig(args, toolset.option) for option in present(value)):
            if type(record) is Record and (string(record.fields.get("type")) or "").startswith(toolset.type):
                tools += _gravest(d.m, toolset, framework, record, at)
    for tool in tools:
        d.add(tool)
    return tools


def _tool(builtin: BuiltinTool, name: str, framework: Framework, at: Place) -> Tool:
    tool = Tool(name, at, None, Rank.FRAMEWORK, framework.name, builtin=builtin.effect, remote=builtin.remote)
    tool.approval = Gate(Outcome.UNASKED, fix=builtin.fix) if builtin.fix else None
    return tool


def _unseen(value: Value | None) -> bool:
    """It is handed in from somewhere, so it may hold anything or nothing."""
    return isinstance(value, Opaque) and (value.origin is not Origin.IMPORTED or value.args is None)


def _has(builtin: BuiltinTool, holder: Args | Value) -> bool:
    if not builtin.option:
        return True
    found = [one for path in (builtin.option, *builtin.or_in) for value in dig(holder, path) for one in options(value)]
    values = [item for value in found for item in (value.items if type(value) is Seq else [value])]
    if not builtin.made_by:
        return any(not is_none(value) and not _unseen(value) for value in values)
    return any(
        isinstance(value, Opaque)
        and not set(builtin.made_by).isdisjoint(value.name.split("."))
        and truth(first_of(value, builtin.unless) or NONE) is False
        for value in values
    )


def _gravest(m: Machine, spec: ToolsetSpec, framework: Framework, record: Record, call: Place) -> list[Tool]:
    """The member that speaks for a toolset: the first that is not asked about, or else the first."""
    at = record.at if record.at and spec.type else call
    tools = []
    for member, name, levels in _members(spec, record):
        enabled, option = (
            next((value for level in levels if (value := first_of(level, (key,))) and not is_none(value)), None)
            for key in ("enabled", spec.approval)
        )
        if (enabled is None or truth(enabled) is not False) and not _unseen(option):
            tools.append(tool := _tool(member, name or string(first_of(record, spec.name)) or spec.type, framework, at))
            tool.approval = _approval(m, spec, option, at)
    unasked = [tool for tool in tools if tool.approval is None or tool.approval.outcome.open]
    return (unasked or tools)[:1]


def _members(spec: ToolsetSpec, record: Record) -> Iterator[tuple[BuiltinTool, str, list[Value]]]:
    """Each tool with its settings, the most specific first. Nothing if those are out of sight."""
    defaults, listed = dig(record, spec.defaults), dig(record, spec.entries)
    entries = [entry for value in listed for entry in _entries(value)]
    if record.rest or any(map(_unseen, (*defaults, *listed))) or any(not name for name, _ in entries):
        return
    for member in (member for member in spec.members if _has(member, record)):
        own = [entry for name, entry in entries if f"_{member.name}".endswith(f"_{name}")]
        yield member, member.name, [*own, *defaults]
        for name, entry in entries if not member.name else ():
            if intent(name) is Intent.WRITE:
                yield member, name, [entry, *defaults]


def _entries(value: Value) -> list[tuple[str, Value]]:
    """A key that is a library's constant, such as `TOOLS.WRITE_FILE`, goes by its last name."""
    if type(value) is Seq:
        return [(string(first_of(item, ("name",))) or "", item) for item in value.items]
    if type(value) is not Record:
        return []
    written = value.at.node.entries if value.at and type(value.at.node) is ir.Obj else []
    computed = [snake(ir.last_name(entry.key)) for entry in written if isinstance(entry.key, ir.Attr)]
    unnamed = options(value.rest) if value.rest else []
    names = computed if len(computed) == len(unnamed) else [""] * len(unnamed)
    return [*value.fields.items(), *zip(names, unnamed, strict=True)]


def _approval(m: Machine, spec: ToolsetSpec, option: Value | None, at: Place) -> Gate | None:
    if option is None:
        return (
            Gate(Outcome.GUARDED, "the framework asks about it by default", line(at)) if spec.asks_by_default else None
        )
    kinds = [string(kind) for value in dig(option, "type") for kind in options(value)]
    if any(kind is None or says(kind.rpartition("_")[2], "asks_value") for kind in kinds) or (
        not kinds and callbacks.requires_approval(m, option)
    ):
        return Gate(Outcome.GUARDED, f"{spec.approval} makes the framework ask first", line(at))
    return Gate(Outcome.SWITCHED_OFF, f"its {spec.approval} is {repr(kinds[0]) if kinds else 'off'}", line(at))


def by_rules(spec: GateSpec, args: Args, operation: str, at: Place) -> Gate | None:
    """Rules with `operations`, `paths` and a `mode`, of which the first that matches a path decides."""
    label = spec.option.rpartition(".")[2]
    rules = [
        (
            string(first_of(rule, ("mode", "2"))) or "allow",
            any(string(path) in _EVERY_PATH for path in elements(first_of(rule, ("paths", "1")) or NONE)),
        )
        for value in dig(args, spec.option)
        for rule in elements(value)
        if operation in map(string, elements(first_of(rule, ("operations", "0")) or NONE))
    ]
    last = next((index for index, (_, everywhere) in enumerate(rules) if everywhere), len(rules))
    modes = [mode for mode, _ in rules[: last + 1]]
    if any(says(mode, "asks_value") for mode in modes):
        return Gate(Outcome.GUARDED, f"a rule in {label} makes the agent ask first", line(at))
    if last < len(rules) and all(says(mode, "refusal") for mode in modes):
        return Gate(Outcome.GUARDED, f"a rule in {label} refuses every call of it", line(at))
    if any(says(mode, "asks_value") for mode, _ in rules):
        return Gate(Outcome.WAY_ROUND, f"an earlier rule in {label} hides the one that asks", line(at))
    return None
