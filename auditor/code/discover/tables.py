"""The tables that a dispatcher looks into, whose entries are tools."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.discover.declarations import name_around
from auditor.code.discover.examine import Counts, key_of
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow import containers
from auditor.code.flow.construction import CONSTRUCTORS
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit
from auditor.code.flow.values import (
    Args,
    Cls,
    Const,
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
    keys_of,
    options,
    present,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


def one_hit_each(hits: list[Hit], runs_tool: Counts) -> list[Hit]:
    """One hit for each table that a function looks into."""
    return list({hit.picked.table: hit for hit in reversed(hits) if hit.picked and runs_tool(hit)}.values())


def is_spelled_out(table: Value | None) -> bool:
    """A table of functions that is made anew for each call, so that no other code can add to it."""
    if type(table) is not Record or not table.epoch or table.rest is not None or not table.fields:
        return False
    return all(type(entry) is Func for entry in table.fields.values())


def is_left_to_users(m: Machine, dispatcher: Func) -> bool:
    """Its class or factory is given a list of tools, and is called only by code outside the package."""
    maker = dispatcher.owner.node if dispatcher.owner else dispatcher.scope.function
    if maker is None or not maker.name:
        return False
    constructors = [node for node in maker.body if type(node) is ir.Function and node.name in CONSTRUCTORS]
    given = (param.name for one in ([maker] if type(maker) is ir.Function else constructors) for param in one.params)
    takes_tools = any(says(name, "tool_table") for name in given)
    return takes_tools and not any(m.project.callers(maker.name, dispatcher.scope.module.path))


def add_entries(d: Discovery, framework: str, hit: Hit) -> list[str]:
    """The entries of the table that was looked into, which are tools by being there."""
    handles = []
    for table in present(hit.picked.table) if hit.picked and hit.picked.table else ():
        entries = [("", item) for item in table.items] if type(table) is Seq else []
        if type(table) is Record:
            entries = [*table.fields.items(), *(("", item) for item in (options(table.rest) if table.rest else ()))]
        for name, entry in entries:
            handler = entry
            with d.m.isolated(d.m.entry):
                for step in hit.picked.path if hit.picked else ():
                    key = Const(int(step) if step.isdigit() else step)
                    handler = d.m.call(handler, Args([])) if step == "()" else containers.item(d.m, handler, key)
            core = core_of(handler)
            if type(entry) is Declared:
                handles.append(entry.key)
            elif type(handler) is Opaque and handler.origin is Origin.IMPORTED and name and (at := _entry(table, name)):
                d.add(Tool(name, at, handler, Rank.LISTED, framework))
                handles.append(key_of(at))
            elif core is not None and isinstance(handler, Func | Native):
                cls = entry.cls if type(entry) is Instance else entry
                own = Place(cls.scope.module, cls.node) if type(cls) is Cls else core.place
                tool = Tool(
                    name or getattr(own.node, "name", "") or name_around(own), own, handler, Rank.LISTED, framework
                )
                tool.describe(entry)
                if name and not tool.description and (spec := d.specification(name, None)) is not None:
                    tool.describe(spec)
                if name or not (type(cls) is Cls and says(cls.node.name, "any_tool")):
                    d.add(tool)
                handles += [tool.key, tool.handler_key, key_of(own)]
    return handles


def _entry(table: Value, name: str) -> Place | None:
    keys = keys_of(table) if type(table) is Record else []
    return next((key.at for key in keys if type(key) is Const and key.value == name), None)
