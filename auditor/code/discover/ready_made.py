"""Tools that an app takes ready-made from a library, such as a shell tool or a toolkit for files."""

import re
from collections.abc import Iterator

from auditor.code.discover.declarations import by_spec
from auditor.code.discover.tool import Tool
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import NONE, Args, Place, Seq, Value, first_of, string, truth
from auditor.code.knowledge.schema import Framework, ToolSpec
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def members_of(m: Machine, spec: ToolSpec, framework: Framework, args: Args, at: Place) -> Iterator[Tool]:
    """Those that the options leave in."""
    if _is_for_own_use(at):
        return
    asked_about = _names(first_of(args, spec.approval))
    for name, effect in spec.members.items():
        if _is_offered(spec, args, name) and (tool := by_spec(m, spec, framework, args, None, at)) is not None:
            renamed = string(first_of(args, spec.name)) if len(spec.members) == 1 else None
            tool.name, tool.builtin, tool.generic = renamed or name, effect, False
            tool.approval = tool.approval if asked_about is None or name in asked_about else None
            yield tool


def _is_for_own_use(at: Place) -> bool:
    """It is the base of a subclass, or the file's own code runs it. That code is then judged instead."""
    if ir.calls_base(at.node):
        return True
    holder = at.module.path_to(at.node.start, at.node.end)[-2:][0]
    if type(holder) is ir.Attr:
        return says(holder.name, "runs_tool")
    kept = ir.last_name(holder.target) if type(holder) is ir.Assign else ""
    called = re.findall(rb"\b%b\.(\w+)\(" % re.escape(kept.encode()), at.module.source.text) if kept else []
    return any(says(method.decode(), "runs_tool") for method in called)


def _is_offered(spec: ToolSpec, args: Args, name: str) -> bool:
    chosen, left_out = _names(first_of(args, spec.chosen_in)), _names(first_of(args, spec.left_out_in))
    switch = first_of(args, [prefix + name for prefix in spec.enabled_by])
    enabled = name not in spec.opt_in if switch is None else truth(switch) is not False
    if not enabled and not truth(first_of(args, spec.all_enabled_by) or NONE):
        return False
    return (not chosen or name in chosen) and name not in (left_out or ())


def _names(listed: Value | None) -> list[str] | None:
    """The items of a list of names that is written out."""
    if type(listed) is not Seq:
        return None
    names = [name for item in listed.items if (name := string(item))]
    return names if len(names) == len(listed.items) else None
