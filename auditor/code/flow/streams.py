"""Tool calls that arrive in pieces. The loop that joins them is not followed far enough to keep their parts apart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    UNKNOWN,
    Cls,
    Func,
    Instance,
    Opaque,
    Origin,
    Picked,
    Selector,
    Value,
    options,
)
from auditor.code.knowledge.words import byte_pattern, group
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope


def joins_pieces(function: Func) -> bool:
    text, node = function.scope.module.source.text, function.node
    return byte_pattern("piece_of_a_call").search(text, node.start, node.end) is not None


def is_joining(m: Machine) -> bool:
    """The walk is in the function that it started from, and that one reads such a stream."""
    return m.run.premises.streamed and len(m.run.stack) == 1


def member(m: Machine, owner: Value, key: object, found: Value) -> Value:
    """There, the `name` of anything that the function put together or was sent is the tool's."""
    if key != "name" or not is_joining(m) or type(found) is Selector or any(map(_is_no_call, options(owner))):
        return found
    return Selector("call.name", Origin.INPUT)


def _is_no_call(value: Value) -> bool:
    """A tool, the agent itself, or something that a library defines."""
    if type(value) is Opaque:
        return value.origin is Origin.IMPORTED and value.args is None and value.owner is None
    return isinstance(value, Picked | Cls | Func) or (type(value) is Instance and value.args is None)


def parsed(result: Value) -> Value:
    """And JSON that it parses is the call's arguments."""
    is_json = type(result) is Opaque and result.name in group("json_parsers")
    return Opaque("arguments", Origin.INPUT, HEAD | FIRST_INPUT) if is_json else result


def carry_over(loop: ir.Loop, scope: Scope) -> None:
    """What one event stores is there when a later one ends the call."""
    for step in ir.statements(loop.body):
        if (
            type(step) is ir.Assign
            and type(step.target) is ir.Name
            and step.value
            and step.target.id in scope.variables
        ):
            parts = ir.descendants(step.value) if type(step.value) is not ir.Obj else ()
            if any(type(part) is ir.Attr and part.name == "name" for part in parts):
                scope.variables[step.target.id] = Selector("call.name", Origin.INPUT)
            elif type(step.value) is ir.Obj:
                scope.variables[step.target.id] = UNKNOWN
