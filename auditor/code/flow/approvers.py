"""An approver that is optional and that nothing in the package supplies, so that by default nobody is asked."""

from __future__ import annotations

import re
from itertools import pairwise
from typing import TYPE_CHECKING

from auditor.code.flow import asking, givings
from auditor.code.flow.construction import CONSTRUCTORS
from auditor.code.flow.run import World
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module

_TESTED = rb"\b%b(?:\?\.|\s(?:is|and|or|else|&&|\|\||[!=]==?|\?)\s|[:)])"
_DEFINED = rb"(?:(?:def|function|import)\b[^\n(=]*\b|(?<![.\w])(?=\w+\([^()]*\)[^\n;=]*\{))(%b)\b"


def is_absent(m: Machine, field: str) -> bool:
    """The current function tests for the field, and the package only leaves it empty or hands it on."""
    return m.run.world is World.UNASKED and says(field, "holds_an_approver") and _is_tested_in_vain(m, field)


def is_never_installed(m: Machine, module: Module, variable: str) -> bool:
    """The same for a variable of the file that starts empty. In a gate, one such as `handler` is an approver too."""
    if not says(variable, "holds_an_approver") and not (says(variable, "runs_tool") and asking.in_approval(m)):
        return False
    declared = module.bindings(None).bound.get(variable, ())
    starts_empty = len(declared) == 1 and type(declared[0]) is ir.Assign and _is_nothing(declared[0].value, set())
    return starts_empty and _is_tested_in_vain(m, variable)


def _is_tested_in_vain(m: Machine, name: str) -> bool:
    frame = m.run.stack[-1] if m.run.stack else None
    if frame is None or frame.function is None:
        return False
    text = frame.module.source.text[frame.function.start : frame.function.end]
    return re.search(_TESTED % re.escape(name.encode()), text) is not None and _is_never_supplied(m, name, True)


def is_never_given(m: Machine, parameter: str) -> bool:
    optional = m.run.world is World.UNASKED and says(parameter, "holds_an_approver")
    return optional and _is_never_supplied(m, parameter, False)


def _is_never_supplied(m: Machine, option: str, may_rest_on_another: bool) -> bool:
    names = {option, option.lstrip("_#")}
    for name in sorted(names):
        paths = givings.by_name(m, name)
        if paths is None or any(m.project.places(_DEFINED, name, m.entry.path)):
            return False
        for path in paths:
            value = givings.value_at(path, name)
            idle = _is_nothing(value, names) or _is_in_an_unused_setter(m, path)
            if not idle and not (may_rest_on_another and _is_made_on_demand(m, path, value)):
                return False
    return True


def _is_made_on_demand(m: Machine, path: list[ir.Node], value: ir.Node | None) -> bool:
    """A constructor makes it only if it is given an option that nothing in the package gives."""
    path = ir.trimmed(path, ir.Assign)
    maker = next((node for node in reversed(path) if type(node) is ir.Function), None)
    if maker is None or maker.name not in CONSTRUCTORS:
        return False
    tests = [holder.test for holder, node in pairwise(path) if type(holder) is ir.If and node in holder.body]
    if type(value) is ir.Op and value.op == "?" and _is_nothing(value.operands[-1], set()):
        tests.append(value.operands[0])
    given = {param.name for param in maker.params} - {"self"}
    return any(_is_never_supplied(m, name, False) for test in tests for name in _options_in(test, given))


def _options_in(test: ir.Node, parameters: set[str]) -> list[str]:
    """What must be given for it to hold: a parameter, or the first member of one, as in `config.review.enabled`."""
    match test:
        case ir.Op(op="not", operands=[ir.Op(op="==", operands=[option, ir.Lit(value=None)])]):
            return _options_in(option, parameters)
        case ir.Op(op="and", operands=operands):
            return [name for operand in operands for name in _options_in(operand, parameters)]
        case ir.Name(id=name):
            return [name] * (name in parameters)
        case ir.Attr(owner=ir.Name(id=holder), name=name):
            return [name] * (holder in parameters)
        case ir.Attr(owner=owner):
            return _options_in(owner, parameters)
    return []


def _is_nothing(value: ir.Node | None, names: set[str]) -> bool:
    """No value, or only that of another option of the same name."""
    match value:
        case None | ir.Lit(value=None | False):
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
