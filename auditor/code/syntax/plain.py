"""Gives one form to statements that may be spelled in several ways, so that the analysis need know only that one."""

import re
from itertools import pairwise

from tree_sitter import Node as Syntax

from auditor.code.syntax import ir

_TESTS = ("and", "or", "not", "==", "in", "isinstance")
_COPIES = ("list", "tuple")
_FUNCTIONS = (
    "function_definition",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
)


def loop(node: ir.Loop) -> ir.Loop:
    """`for call in calls`, whether the list is counted, copied or given an empty fallback."""
    written, counter = node.source, list[ir.Node]()
    while True:
        match node.source, node.target:
            case ir.Call(func=ir.Name(id="enumerate"), args=[items, *_]), ir.Arr(items=[ir.Name() as number, item]):
                counter.append(ir.Assign(number.start, number.end, number, ir.Op(number.start, number.end, "", [])))
                node.source, node.target = items, item
            case ir.Call(func=ir.Name(id=name), args=[items], keywords=[]), _ if name in _COPIES:
                node.source = items
            case ir.Op(op="or" | "??", operands=[items, ir.Arr(items=[])]), _:
                node.source = items
            case _:
                break
        if type(node.source) is ir.Spread:
            node.source = written
            break
    node.body, node.written = counter + node.body, None if node.source is written else written
    return node


def block(body: list[ir.Node], written: Syntax, text: bytes) -> list[ir.Node]:
    """A test that is kept in a variable only for the `if` after it is put into that `if`."""
    dropped = [step for step, after in pairwise(body) if type(after) is ir.If and _moved(step, after, written, text)]
    return [step for step in body if step not in dropped] if dropped else body


def _moved(step: ir.Node, branch: ir.If, written: Syntax | None, text: bytes) -> bool:
    if type(step) is not ir.Assign or type(step.target) is not ir.Name or type(step.value) is not ir.Op:
        return False
    negation = branch.test if type(branch.test) is ir.Op and branch.test.op == "not" else None
    use, name = negation.operands[0] if negation else branch.test, step.target.id
    if step.value.op not in _TESTS or type(use) is not ir.Name or use.id != name:
        return False
    uses = re.compile(rb"(?<![\w$.])%b(?![\w$])" % re.escape(name.encode()))
    while written is not None and written.type not in _FUNCTIONS:
        written = written.parent
    if written is None or len(uses.findall(text, *written.byte_range)) != 2:
        return False
    branch.start, branch.test = step.start, step.value
    if negation:
        branch.test = ir.Op(step.value.start, step.value.end, "not", [step.value])
    return True
