"""Recognises a tool in an object that has a description and a handler."""

from __future__ import annotations

from auditor.code.discover import callbacks
from auditor.code.discover.declarations import declare, handler_in, is_a_callers, name_in, unwrapped
from auditor.code.discover.described import is_a_definition
from auditor.code.discover.examine import key_of, line
from auditor.code.discover.tool import Tool
from auditor.code.facts import Gate, Outcome, Rank
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    Func,
    Instance,
    Opaque,
    Place,
    Record,
    Value,
    fields_of,
)
from auditor.code.knowledge.words import group, ordered, says, snake
from auditor.code.syntax import ir


def of_record(m: Machine, record: Record) -> Tool | None:
    fields = record.fields
    method = next((key for key in ordered("run_methods") if key in fields and handler_in(record, (key,))), None)
    is_plain = Func in map(type, fields.values()) and (_is_an_action(m, record) or is_a_definition(m, fields))
    handler = fields[method] if method else only_function(fields) if is_plain or _is_offered(record) else None
    if handler is None or record.at is None:
        return None
    parts = _with_metadata(record, 2)
    keys = {key for part in parts for key in part.fields}
    name = next((found for part in parts if (found := name_in(part, ordered("name_keys")))), None)
    name = name or (name_in(record, ordered("kind_fields")) if is_plain else None)
    filed = _is_filed_by_name(record.at)
    named = name is not None or not keys.isdisjoint(group("name_keys")) or filed
    role = _role(record.at, filed)
    telling = not keys.isdisjoint(group("telling_schema_keys")) or ("schema" in keys and says(role, "tool_word"))
    if "description" not in keys and not (named and telling) and not is_plain:
        return None
    if keys.isdisjoint(group("schema_keys")) and not (named and says(role, "tool_word")) and not is_plain:
        return None
    if not keys.isdisjoint(group("not_tool_keys")) or (says(role, "not_a_tool") and not says(role, "tool_word")):
        return None
    tool = declare(m, unwrapped(handler), name, Rank.SHAPE, record.at)
    if tool is not None:
        tool.describe(record)
        tool.handles.add(key_of(record.at))
        tool.generic = type(handler) is Opaque or (named and name is None) or is_a_callers(name, tool.anchor)
        for key, value in fields.items():
            note_approval(m, tool, key, value)
    return tool


def _is_an_action(m: Machine, record: Record) -> bool:
    """`clickAction = {...}` in code for models, with a name, and a schema or a maker such as `createAction`."""
    values, at = record.fields.values(), record.at
    if at is None or at.module.python:
        return False
    if name_in(record, (*ordered("name_keys"), *ordered("kind_fields"))) is None:
        return False
    around = at.module.path_to(at.node.start, at.node.end)[-3:-1]
    kept = any(type(node) is ir.Assign and says(ir.last_name(node.target), "kept_as_an_action") for node in around)
    made = any(type(node) is ir.Call and says(ir.last_name(node), "kept_as_an_action") for node in around)
    typed = any(type(value) is Opaque and says(value.name, "schema_library") for value in values)
    return kept and (typed or made) and m.project.is_for_models(at.module.path)


def only_function(options: dict[str, Value]) -> Value | None:
    """The handler among the options of what is plainly a tool's definition, whatever its key."""
    keys = [key for key, value in options.items() if type(value) is Func and value.node.params]
    keys = [key for key in keys if not says(key, "only_inspects")]
    return options[keys[0]] if len(keys) == 1 else None


def _is_offered(record: Record) -> bool:
    if not record.fields.keys() >= {"name", "description"} or record.at is None:
        return False
    return not group("offering_keys").isdisjoint(record.fields) or says(_role(record.at, False), "tool_word")


def _with_metadata(record: Record, depth: int) -> list[Record]:
    inner = [value for key, value in record.fields.items() if depth and type(value) is Record and says(key, "metadata")]
    return [record, *(part for value in inner for part in _with_metadata(value, depth - 1))]


def _is_filed_by_name(at: Place) -> bool:
    """`TOOLS[name] = {...}`."""
    holder = at.module.path_to(at.node.start, at.node.end)[-2:][0]
    target = holder.target if type(holder) is ir.Assign else None
    return type(target) is ir.Index and says(ir.last_name(target.owner), "tool_table")


def _role(at: Place, filed: bool) -> str:
    """The names of what an object is given to or stored in, and of its type: `createStep`, `tools`, `Tool[]`."""
    words = []
    for node in at.module.path_to(at.node.start, at.node.end)[-4:-1]:
        parts = [node.func] if type(node) is ir.Call else [node.annotation] if type(node) is ir.Assign else []
        words += [at.module.text(part)[-60:] for part in parts if part is not None]
        if type(node) is ir.Assign and (says(ir.last_name(node.target), "tool_word") or filed):
            words.append("tool")
        elif type(node) is ir.Assign and says(ir.last_name(node.target), "command_name"):
            words.append("command")
    return " ".join(words)


def note_approval(m: Machine, tool: Tool, key: str, value: Value, depth: int = 2) -> None:
    """A home-made option such as `requires_confirmation`, also inside one such as `risk`."""
    if (says(key, "rates_a_tool") or says(key, "own_definition")) and not says(key, "approval_flag"):
        inside = value.args.keywords if type(value) is Instance and value.args else fields_of(value)
        for inner, option in inside.items() if depth else ():
            note_approval(m, tool, inner, option, depth - 1)
    elif says(key, "approval_flag") and type(value) is not Opaque:
        tool.flags[snake(key)] = on = callbacks.requires_approval(m, value)
        if on:
            tool.approval = Gate(Outcome.GUARDED, f"it sets {key}", line(tool.anchor))
            tool.asks_if_dangerous = callbacks.goes_by_danger(m, value)
