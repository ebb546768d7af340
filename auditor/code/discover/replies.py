"""Finds where a chat loop gets the model's reply. A question before that is the person's turn, and approves no call."""

from auditor.code.flow.values import Func, Place
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

MAX_ALIASES = 8


def before_the_reply(function: Func) -> Place | None:
    """The part of a function that ends with the call in whose result it first looks for tool calls."""
    module = function.scope.module
    holders = [holder for node in ir.descendants(function.node) if (holder := looks_for_calls(node))]
    source: ir.Node | None = min(holders, key=lambda node: node.start, default=None)
    for _ in range(MAX_ALIASES):
        source = ir.root(source) if source is not None else None
        if type(source) is ir.Call:
            return Place(module, ir.Node(function.node.start, source.start))
        bound = module.bindings(function.node).bound.get(source.id) if type(source) is ir.Name else None
        first = bound[0] if bound else None
        source = first.value if type(first) is ir.Assign else first.source if type(first) is ir.Loop else None
    return None


def looks_for_calls(node: ir.Node) -> ir.Node | None:
    """`x`, for `x.tool_calls`, `x["tool_calls"]` or `x == "tool_use"`."""
    if type(node) is ir.Attr:
        return node.owner if says(node.name, "field_of_calls") else None
    if type(node) is ir.Index:
        return node.owner if _names_calls(node.key) else None
    if type(node) is ir.Op and node.op == "==" and _names_calls(node.operands[-1]):
        return node.operands[0]
    return None


def _names_calls(node: ir.Node) -> bool:
    return type(node) is ir.Lit and isinstance(node.value, str) and says(node.value, "field_of_calls")
