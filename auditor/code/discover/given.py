"""Reads the lists that an agent is given: its tools and its middleware."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover.examine import key_of
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow import classes
from auditor.code.flow.values import (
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
    Value,
    dig,
    elements,
    present,
    string,
    usual,
)
from auditor.code.knowledge.schema import Names
from auditor.code.knowledge.words import Intent, intent
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery


_DEPTH = 4


class Given(NamedTuple):
    """A tool in an agent's list."""

    handle: str
    name: str
    is_agent: bool = False
    remote: bool = False  # it stands for a server's tools, whose names are not known


def given(d: Discovery, value: Value, framework: str, key: str = "", depth: int = _DEPTH) -> Iterator[Given]:
    """The tools in a list or map. A plain function becomes a tool by being there."""
    for item in map(_without_wrapper, present(value)) if depth else ():
        if type(item) is Declared:
            yield Given(item.key, key or item.name)
        elif isinstance(item, Func | Native) and (core := core_of(item)) is not None:
            tool = Tool(key or core.node.name or "a function", core.place, item, Rank.LISTED, framework)
            d.add(tool)
            yield Given(tool.handler_key, tool.name)
        elif type(item) is Instance or type(item) is Cls:
            cls = item.cls if isinstance(item, Instance) else item
            yield Given(key_of_class(cls), string(d.m.member(item, "name")) or key)
        elif type(item) is Record and type(item.rest) is Declared and item.rest.asks:
            yield Given(item.rest.key, key or item.rest.name)
        elif type(item) is Record and item.at and not item.fields.keys().isdisjoint(("description", "inputSchema")):
            if key and (core := core_of(item.fields.get("execute", item))) is not None:
                d.add(Tool(key, item.at, item.fields["execute"], Rank.LISTED, framework))
            yield Given(key_of(item.at), key or string(item.fields.get("name")) or "")
        elif type(item) is Record and "type" not in item.fields and not item.fields.keys() >= {"name", "description"}:
            for name, inner in item.fields.items():
                yield from given(d, inner, framework, name, depth - 1)
            yield from (tool for rest in (present(item.rest) if item.rest else ()) for tool in bundled(d, rest))
        elif type(item) is Seq:
            for inner in item.items:
                yield from given(d, inner, framework, "", depth - 1)
        elif depth < _DEPTH and type(item) is Opaque and _bundle_of(d, item) is None:
            yield from _from_a_library(d, item, framework, key)
        else:
            yield from bundled(d, item)


def _without_wrapper(item: Value) -> Value:
    """`traced(function)`, by a library that is not known."""
    inner = item.args.positional if type(item) is Opaque and item.args and not item.args.keywords else []
    return inner[0] if len(inner) == 1 and type(inner[0]) is Func else item


def _from_a_library(d: Discovery, item: Opaque, framework: str, key: str) -> Iterator[Given]:
    """An entry of the list that is imported, or made by something imported, and of which nothing else is known."""
    at, name = d.m.run.here, key or item.last
    if wrapped := [tool for tool in (item.args.values if item.args else ()) if type(tool) is Declared]:
        yield from (Given(tool.key, key or tool.name) for tool in wrapped)
    elif item.args and "function_declarations" in item.args.keywords:
        return  # descriptions, whose code a dispatcher has
    elif at and item.origin is Origin.IMPORTED and not d.m.run.foreign and not d.m.catalog.lookup(item.name, True):
        written = [node for node in ir.descendants(at.node) if isinstance(node, ir.Name | ir.Attr)]
        node = next((node for node in written if ir.last_name(node) == item.last), at.node)
        tool = Tool(name, Place(at.module, node), None, Rank.DESCRIBED, framework, unread=item.name)
        d.add(tool if intent(name) in (Intent.WRITE, Intent.NEUTRAL) else None)
        yield Given(tool.key, name)


def bundled(d: Discovery, value: Value) -> list[Given]:
    """The tools in what a framework's call gave, in an item of that, or in what one of its methods made of it."""
    return _bundle_of(d, value) or []


def _bundle_of(d: Discovery, value: Value) -> list[Given] | None:
    step: Value | None = value
    while step is not None and step not in d.bundles:
        step = step.owner if type(step) is Opaque else None
    return d.bundles[step] if step is not None else None


def key_of_class(cls: Cls) -> str:
    return key_of(Place(cls.scope.module, cls.node))


def middleware(d: Discovery, args: Args, paths: Names) -> frozenset[str] | None:
    """The keys of the project's classes and functions in some options. None if they may hold any."""
    if not paths or args.rest is not None:
        return None
    if paths[0][0].isdigit() and not (type(record := args.at(0)) is Record and record.rest is None):
        return None
    keys: set[str] = set()
    for item in (found for path in paths for value in dig(args, path) for found in elements(usual(value))):
        for option in present(item):
            if type(option) is Instance:
                keys.update(key_of_class(cls) for cls in classes.lineage(d.m, option.cls) if type(cls) is Cls)
            elif type(option) is Func or (type(option) is Opaque and option.args and option.origin is Origin.IMPORTED):
                parts = (option, *dig(option, "*"), *dig(option, "*.*"))
                keys.update(key_of(core.place) for part in parts if (core := core_of(part)))
                if type(option) is Opaque and option.args:
                    keys.update((option.last, d.holders.get(option.args, option.last)))
            else:
                return None
    return frozenset(keys)
