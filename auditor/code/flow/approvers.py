"""An approver that is optional and that nothing in the package supplies, so that by default nobody is asked."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from auditor.code.flow import givings
from auditor.code.flow.run import World
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_TESTED = rb"(?:self|this)\.%b(?:\?\.|\s(?:is|and|or|else|&&|\|\||[!=]==?|\?)\s|[:)])"
_DEFINED = rb"(?:(?:def|function|import)\b[^\n(=]*\b|(?<![.\w])(?=\w+\([^()]*\)[^\n;=]*\{))(%b)\b"


def is_absent(m: Machine, field: str) -> bool:
    """The current function tests for the field, and the package only starts it empty or hands it on."""
    frame = m.run.stack[-1] if m.run.stack and m.run.world is World.UNASKED else None
    if frame is None or frame.function is None or not says(field, "holds_an_approver"):
        return False
    text = frame.module.source.text[frame.function.start : frame.function.end]
    if not re.search(_TESTED % re.escape(field.encode()), text):
        return False
    names = {field, field.lstrip("_#")}
    return all(_is_never_supplied(m, name, names) for name in sorted(names))


def _is_never_supplied(m: Machine, name: str, names: set[str]) -> bool:
    paths = givings.by_name(m, name)
    if paths is None or any(m.project.places(_DEFINED, name, m.entry.path)):
        return False
    return all(_is_nothing(givings.value_at(path, name), names) or _is_in_an_unused_setter(m, path) for path in paths)


def _is_nothing(value: ir.Node | None, names: set[str]) -> bool:
    """No value, or only that of another option of the same name."""
    match value:
        case None | ir.Lit(value=None):
            return True
        case ir.Op(op="or" | "??", operands=operands):
            return all(_is_nothing(operand, names) for operand in operands)
        case ir.Call(func=ir.Attr(name=method), args=[ir.Lit(value=str(key)), *defaults]) if key in names:
            return method in group("taking_an_option") and all(_is_nothing(default, names) for default in defaults)
    return isinstance(value, ir.Name | ir.Attr) and ir.last_name(value) in (*names, "undefined")


def _is_in_an_unused_setter(m: Machine, path: list[ir.Node]) -> bool:
    """A method such as `set_approver` or `enable_approvals`, which is left for the package's users to call."""
    function = next((node for node in reversed(path) if type(node) is ir.Function), None)
    if function is None or not says(function.name, "stores_an_option"):
        return False
    return not any(m.project.callers(function.name, m.entry.path))
