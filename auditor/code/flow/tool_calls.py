"""Recognises the model's tool call among unknown objects, and the fields that hold its name and arguments."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.selection import pick
from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    Opaque,
    Origin,
    Picked,
    Selector,
    Seq,
    Value,
)
from auditor.code.knowledge.words import byte_pattern, group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

WHOLE_CALL = "action"
_COMPUTER_CALL = "computer_call"  # its action is a click or the like, which has a type and no name
ACTION = Selector("", Origin.INPUT)  # one value, so that it stays one where paths merge


def field(m: Machine, owner: Opaque, name: str) -> Value | None:
    """A field of a tool call that names the tool, holds it, or holds its arguments."""
    if m.run.premises.action_field and owner.args is not None and owner.name in group("json_parsers") and name != "get":
        if name == m.run.premises.action_field:
            m.run.name_given = True
            return ACTION
        return _arguments()
    if owner.name == WHOLE_CALL and owner.origin is Origin.INPUT and name in group("acting_methods"):
        return Picked(name, Origin.UNKNOWN, path=(name,))
    if owner.name == f"{_COMPUTER_CALL}.action" and not m.run.name_given and name != "get":
        return Selector(f"{owner.name}.{name}", Origin.INPUT) if name == "type" else _arguments()
    if type(owner) is Opaque and not owner.taint and _holds_arguments(m, owner, name):
        return _arguments()
    in_a_plain_call = name == "action" and owner.origin is Origin.INPUT and not owner.name and _runs_tools(m)
    if (
        (name not in group("name_fields") and (name, owner.name) != ("type", WHOLE_CALL) and not in_a_plain_call)
        or m.run.name_given
        or type(owner) is not Opaque
    ):
        return None
    if says(owner.name, "arguments"):
        return None
    is_call = says(owner.name, "tool_call") or (owner.origin is Origin.INPUT and not owner.name) or _is_called(m, owner)
    if name == "tool" and not m.entry.python and says(owner.name, "tool_call"):
        return pick(None)
    a_step = name == "tool" and owner.origin is not Origin.IMPORTED and owner.name
    if not (is_call or a_step or says(name, "tool_name")):
        return None
    m.run.calls.add(owner.name)
    return Selector(f"{owner.name}.{name}", Origin.INPUT, owner.taint)


def _runs_tools(m: Machine) -> bool:
    """The walk began at a home-made function such as `execute_tool`. Elsewhere an action is mostly the app's own."""
    first = m.run.stack[0].function if m.run.stack and not m.run.serves else None
    return first is not None and says(first.name, "tool_word")


def typed_field(m: Machine, owner: Opaque, name: str) -> Value | None:
    """An object of one of the project's classes is a tool call if its `tool_name` is read, or its class is named so."""
    if owner.hint is not None and says(ir.last_name(owner.hint[0]), "type_of_a_call") and name in group("call_fields"):
        return field(m, Opaque("tool_call", owner.origin, owner.taint), name)
    return field(m, owner, name) if says(name, "tool_name") or _holds_arguments(m, owner, name) else None


def _arguments() -> Opaque:
    return Opaque("arguments", Origin.INPUT, HEAD | FIRST_INPUT)


def _is_called(m: Machine, owner: Opaque) -> bool:
    """`x.function.name` is a call's, and not a definition's, where the same function reads `function.arguments`."""
    frame = m.run.stack[-1] if m.run.stack and owner.last == "function" else None
    if frame is None or frame.function is None:
        return False
    text = frame.module.source.text
    return byte_pattern("arguments_of_a_call").search(text, frame.function.start, frame.function.end) is not None


def _holds_arguments(m: Machine, owner: Opaque, name: str) -> bool:
    if says(owner.name, "tool_call") and says(name, "arguments"):
        return True
    if not owner.name or not says(name, "takes_arguments"):
        return False
    request = owner.name.rpartition(".")[0]  # whose address has the name, and whose body has the arguments
    return owner.name in m.run.calls or (owner.last == "body" and f"{request}.params" in m.run.calls)


def narrow(test: ir.Node, scope: Scope) -> None:
    """Where `x.type == "tool_call"` or `isinstance(x, ToolCall)` holds, x is the model's call."""
    if type(test) is not ir.Op or not test.operands:
        return
    for part in test.operands if test.op == "and" else ():
        narrow(part, scope)
    subject, kind = test.operands[0], test.operands[-1]
    if test.op == "in" and type(kind) is ir.Arr and kind.items:
        narrow(ir.Op(test.start, test.end, "==", [subject, kind.items[0]]), scope)
    spelled = ir.last_name(kind)
    word = str(kind.value) if type(kind) is ir.Lit else spelled.lower() if spelled.isupper() else ""
    if test.op == "==" and says(word, "kind_of_call"):
        subject, key = _read_field(subject, scope)
        name = word if key in group("kind_fields") else ""
    else:
        name = spelled if test.op == "isinstance" else ""
    held = scope.variables.get(subject.id) if type(subject) is ir.Name and says(name, "kind_of_call") else None
    if type(subject) is not ir.Name or type(held) is not Opaque:
        return
    if name == _COMPUTER_CALL:
        scope.variables[subject.id] = Opaque(name, Origin.UNKNOWN)
    elif not held.taint and not says(held.name, "tool_call"):
        scope.variables[subject.id] = Opaque("tool_call", Origin.UNKNOWN)


def _read_field(node: ir.Node, scope: Scope) -> tuple[ir.Node, str]:
    """The object and the key of a read, also where a variable was set to that."""
    bound = scope.module.bindings(scope.function).bound.get(node.id, ()) if type(node) is ir.Name else ()
    if len(bound) == 1 and type(bound[0]) is ir.Assign and type(bound[0].target) is ir.Name:
        node = bound[0].value or node
    return ir.read_of(node)


def unpacked(m: Machine, value: Value, count: int) -> Value:
    """`name, arguments = parse_tool_call(text)`."""
    if not m.run.dispatching or type(value) is not Opaque or count != 2 or not says(value.last, "gives_tool_calls"):
        return value
    return Seq([m.member(value, "name"), m.member(value, "arguments")], m.run.epoch)


def loops_over_calls(node: ir.Node) -> bool:
    """Also through a helper that is given nothing else, such as one that makes the list asynchronous."""
    if type(node) is not ir.Loop or node.target is None:
        return False
    given = node.source.args if type(node.source) is ir.Call and type(node.target) is ir.Name else []
    return any(says(ir.last_name(source), "calls_to_run") for source in (node.source, *given[: len(given) == 1]))


def each_call(m: Machine, loop: ir.Loop) -> Value:
    """An item of such a loop: the call, or its name and arguments where the loop unpacks a pair."""
    call = Opaque("tool_call", Origin.UNKNOWN)
    if type(loop.target) is ir.Arr and len(loop.target.items) == 2:
        return Seq([m.member(call, "name"), m.member(call, "arguments")], m.run.epoch)
    return call


def whole_call(m: Machine) -> Opaque:
    """A parameter that was taken for the tool's name has members, so it is the call or the tool itself."""
    m.run.name_given = False
    return Opaque(WHOLE_CALL, Origin.INPUT, HEAD | FIRST_INPUT)
