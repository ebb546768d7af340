"""The conditions and loops that lead to a place in a function."""

from __future__ import annotations

from itertools import pairwise

from auditor.code import gist
from auditor.code.knowledge.words import says
from auditor.code.modules import Module
from auditor.code.syntax import ir


def repeats(node: ir.Node) -> bool:
    """A loop, or a call that runs its callback without a person's doing."""
    return isinstance(node, ir.Loop | ir.Comprehension) or (
        type(node) is ir.Call and says(ir.last_name(node), "runs_by_itself")
    )


def selecting(path: list[ir.Node]) -> list[ir.Node]:
    """The conditions that are true where a path ends."""
    found: list[ir.Node] = []
    for holder, node in pairwise(path):
        if type(holder) is ir.If and node in holder.body:
            found += parts(holder.test)
    return [test for test in found if not (type(test) is ir.Op and test.op == "not")]


def deciding(path: list[ir.Node]) -> list[ir.Node]:
    """The conditions that decide whether the end of a path is reached: those around it, and earlier ways out."""
    found: list[ir.Node] = []
    for holder, node in pairwise(path):
        if type(holder) is ir.If:
            found.append(holder.test)
        elif type(holder) is ir.Op and holder.op in ("?", "and", "or"):
            found.append(holder.operands[0])
        earlier = [other for other in ir.children(holder) if type(other) is ir.If and other.end <= node.start]
        earlier = [other for other in earlier if not gist.checks_an_argument(other)]
        found += [other.test for other in earlier if any(type(part) is ir.Jump for part in ir.statements([other]))]
    return [part for test in found for part in parts(test) if not is_main(part)]


def is_main(test: ir.Node) -> bool:
    """`__name__ == "__main__"`, which is nobody's choice."""
    return type(test) is ir.Op and test.op == "==" and ir.last_name(test.operands[0]) == "__name__"


def parts(test: ir.Node, joined_by: tuple[str, ...] = ("and", "or")) -> list[ir.Node]:
    if type(test) is ir.Op and test.op in joined_by:
        return [part for operand in test.operands for part in parts(operand, joined_by)]
    return [test]


def text_of(module: Module, node: ir.Node) -> str:
    """The test of a `case` is not written in one piece."""
    if type(node) is ir.Op and node.op == "==":
        return " ".join(module.text(operand) for operand in node.operands)
    return module.text(node)


def compared(test: ir.Node) -> list[str]:
    """The strings that a condition compares something with."""
    if type(test) is ir.Lit:
        return [test.value] if isinstance(test.value, str) else []
    inner = test.operands if type(test) is ir.Op else test.items if type(test) is ir.Arr else []
    return [text for node in inner for text in compared(node)]


def offers_a_menu(tests: list[ir.Node]) -> bool:
    """An answer is compared with something other than a yes or a no."""
    choices = [text for test in tests for text in compared(test)]
    return not all(text == "y" or says(text, "consent") or says(text, "refusal") for text in choices)


def may_wait(node: ir.Node) -> bool:
    if type(node) is not ir.Call or says(ir.last_name(node), "logging"):
        return False
    return not says(ir.last_name(node), "permission_result") and (node.awaited or says(ir.last_name(node), "may_ask"))
