"""Tells a tool's definition by what it holds, whatever the keys are called: a name, a description and a schema."""

from collections.abc import Iterable, Mapping

from auditor.code.flow import classes
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Cls, Opaque, Record, Value, options
from auditor.code.knowledge.words import group, says


def may_be_a_definition(keys: Iterable[str]) -> bool:
    """By its keys alone."""
    given = set(keys)
    return (
        "description" in given
        and not given.isdisjoint(group("name_keys"))
        and given.isdisjoint(group("not_tool_keys"))
        and any(says(key, "may_hold_a_schema") for key in given)
    )


def is_a_definition(m: Machine, fields: Mapping[str, Value]) -> bool:
    """Commands have `args` too, so under such a key there must really be a schema."""
    if not may_be_a_definition(fields):
        return False
    held = {key: value for key, value in fields.items() if says(key, "may_hold_a_schema")}
    has_a_schema = any(says(key, "names_a_schema") or _is_a_schema(m, value) for key, value in held.items())
    return has_a_schema and m.project.is_for_models(m.entry.path)


def _is_a_schema(m: Machine, value: Value) -> bool:
    """One of a library such as Zod or Pydantic, a map of those, or JSON Schema."""
    if type(value) is Record:
        return not group("json_schema_keys").isdisjoint(value.fields) or any(map(_of_a_library, value.fields.values()))
    return any(map(_of_a_library, classes.lineage(m, value) if type(value) is Cls else options(value)))


def _of_a_library(value: Value) -> bool:
    return type(value) is Opaque and (says(value.name, "schema_library") or says(value.name[-40:], "names_a_schema"))
