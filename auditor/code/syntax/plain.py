"""Gives one form to statements that may be spelled in several ways, so that the analysis need know only that one."""

import re
from itertools import pairwise

from tree_sitter import Node as Syntax

from auditor.code.syntax import ir

_TESTS = ("and", "or", "not", "==", "in", "isinstance")
_COUNTERS = ("i", "j", "idx", "index")  # the entries of a map are pairs too
_FUNCTIONS = (
    "function_definition",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
)


def loop(node: ir.Loop) -> ir.Loop:
    """`for call in calls`, whether the list is counted, copied or given an empty fallback."""
    written = node.source
    match node.target:
        case ir.Arr(items=[ir.Name() as number, item]) if items := _numbered(node.source, number.id):
            node.source, node.target, node.body = items, item, [_counted(number), *node.body]
    node.source = _bare(node.source)
    node.written = None if node.source is written else written
    return node


def _numbered(source: ir.Node, counter: str) -> ir.Node | None:
    match source:
        case ir.Call(func=ir.Name(id="enumerate"), args=[items, *_]):
            return items
        case ir.Call(func=ir.Attr(owner=items, name="entries"), args=[]) if counter in _COUNTERS:
            return items
    return None


def _bare(source: ir.Node) -> ir.Node:
    match source:
        case ir.Arr(items=[ir.Spread(value=items)]) | ir.Op(op="or" | "??", operands=[items, ir.Arr(items=[])]):
            return _bare(items)
        case ir.Call(func=ir.Name(id="list" | "tuple"), args=[items], keywords=[]):
            return _bare(items)
    return source


def counting_loop(node: ir.Loop, text: bytes) -> ir.Loop:
    """`for (call of calls)`, for a loop up to a list's length that begins by taking the item."""
    match node.source, node.body:
        case (
            ir.Op(op="<", operands=[ir.Name() as number, ir.Attr(owner=items, name="length")]) as test,
            [ir.Assign(target=item, value=ir.Index(owner=again, key=ir.Name(id=key)) as taken), *rest],
        ) if key == number.id and text[items.start : items.end] == text[again.start : again.end]:
            written = ir.Op(test.start, taken.end, "", [test, taken])
            return ir.Loop(node.start, node.end, item, items, [_counted(number), *rest], [], written)
    return node


def _counted(number: ir.Name) -> ir.Node:
    return ir.Assign(number.start, number.end, number, ir.Op(number.start, number.end, "", []))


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
