"""Finds where a proxy that looks at MCP's tool calls passes the message on to the real server."""

from auditor.code.flow.forwarding import CALL_METHOD
from auditor.code.flow.values import Func
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def relays_in(function: Func) -> frozenset[ir.Node]:
    """The calls that send the whole message, or the line that it was parsed from, after the test of its method."""
    module, node = function.scope.module, function.node
    if module.source.text.find(CALL_METHOD.encode(), node.start, node.end) < 0:
        return frozenset()
    parts = list(ir.descendants(node))
    tests = [part for part in parts if type(part) is ir.Op and part.op == "==" and _is_the_method(part.operands[-1])]
    names = {name for test in tests for name in _variables(test.operands[0])}
    for _ in range(2):  # the method, the message, the line
        bound = [found for name in names for found in module.bindings(node).bound.get(name, ())]
        names |= {name for one in bound if type(one) is ir.Assign and one.value for name in _variables(one.value)}
    first = min((test.start for test in tests), default=node.end)
    calls = (part for part in parts if type(part) is ir.Call and part.start > first)
    sending = (call for call in calls if says(module.text(call.func)[-60:], "sends_upstream"))
    return frozenset(call for call in sending if any(_holds_whole(arg, names) for arg in _given(call)))


def _is_the_method(node: ir.Node) -> bool:
    return type(node) is ir.Lit and node.value == CALL_METHOD


def _variables(node: ir.Node) -> set[str]:
    return {part.id for part in ir.descendants(node) if type(part) is ir.Name} - {"self", "this", "json", "JSON"}


def _given(call: ir.Call) -> list[ir.Node]:
    return [*call.args, *ir.entries(call).values()]


def _holds_whole(node: ir.Node, names: set[str]) -> bool:
    """One of the variables, also serialised, encoded or with a line end."""
    match node:
        case ir.Name(id=name):
            return name in names
        case ir.Call(func=ir.Attr(owner=text, name="encode")):
            return _holds_whole(text, names)
        case ir.Call(args=[first, *_]):
            return says(ir.last_name(node), "serialises") and _holds_whole(first, names)
    inner = ir.children(node) if isinstance(node, ir.Op | ir.Template) else ()
    return any(_holds_whole(part, names) for part in inner)
