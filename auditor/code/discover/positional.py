"""Finds tools that a helper of any name describes by position: `entry("wipe", "Deletes a file", {...}, wipe)`."""

from collections import Counter
from collections.abc import Iterator

from auditor.code.discover.discovery import Discovery
from auditor.code.flow.values import Const, Record
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

MIN_CALLS = 2  # of one helper


def described_by_position(d: Discovery) -> Iterator[tuple[str, ir.Call]]:
    """Commands and options have a name and a sentence too, so there must be a schema, in a file about tools."""
    module = d.m.entry
    found = list(_calls(module)) if says(module.path, "tool_word") else []
    uses = Counter(ir.last_name(call) for call, _, _ in found)
    found = [entry for entry in found if uses[ir.last_name(entry[0])] >= MIN_CALLS]
    if not found or not d.m.project.is_for_models(module.path):
        return
    for call, name, description in found:
        d.specifications.setdefault(name, Record({"name": Const(name), "description": Const(description)}, 0))
        yield name, call


def _calls(module: Module) -> Iterator[tuple[ir.Call, str, str]]:
    for found in byte_pattern("name_and_sentence").finditer(module.source.text):
        match module.path_to(*found.span())[-1:]:
            case [ir.Call(args=[ir.Lit(value=str(name)), ir.Lit(value=str(description)), *others]) as call]:
                given = (*others, *ir.entries(call).values())
                if any(map(_may_be_a_schema, given)) and not says(ir.last_name(call), "not_a_tool"):
                    yield call, name, description


def _may_be_a_schema(node: ir.Node) -> bool:
    """An object, or a helper's call on one."""
    return type(node) is ir.Obj or (type(node) is ir.Call and ir.Obj in map(type, node.args))
