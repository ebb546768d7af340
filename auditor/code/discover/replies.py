"""Finds where a chat loop gets the model's reply. A question before that is the person's turn, and approves no call."""

from itertools import pairwise

from auditor.code.discover.examine import function_around
from auditor.code.flow.run import Ask, Trail
from auditor.code.flow.values import FIRST_INPUT, Func, Place
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

MAX_ALIASES = 8


def before_the_reply(function: Func) -> tuple[Place, ...]:
    """The part of a function that ends with the call in whose result it first looks for tool calls."""
    module = function.scope.module
    holders = [holder for node in ir.descendants(function.node) if (holder := looks_for_calls(node))]
    source: ir.Node | None = min(holders, key=lambda node: node.start, default=None)
    for _ in range(MAX_ALIASES):
        source = ir.root(source) if source is not None else None
        if type(source) is ir.Call:
            return (Place(module, ir.Node(function.node.start, source.start)),)
        bound = module.bindings(function.node).bound.get(source.id) if type(source) is ir.Name else None
        source = _given_before(source, bound) if source and bound else None
    return ()


def _given_before(use: ir.Node, bindings: list[ir.Node]) -> ir.Node | None:
    """The value that a variable was last given, other than a placeholder or one that is made from itself."""
    given = [
        node.value if type(node) is ir.Assign else node.source if type(node) is ir.Loop else None for node in bindings
    ]
    earlier = [value for value in given if value and value.end <= use.start and type(value) is not ir.Lit]
    return next((value for value in reversed(earlier) if not ir.mentions(value, ir.last_name(use))), given[0])


def before_the_model(function: Place, asks: list[Ask], trails: list[Trail]) -> tuple[Place, ...]:
    """The part of a function in which it asks, and then calls the model. `trails` lead from it to the tools."""
    first = min((ask.trail[0].node.start for ask in asks if ask.trail), default=None)
    later = [trail for trail in trails if first is not None and trail[0].node.start > first]
    if first is None or not later:
        return ()
    end = min(trail[0].node.start for trail in later)
    if not all(any(_takes_a_turn(function_around(step)) for step in trail[1:]) for trail in later):
        calls = (node for node in ir.descendants(function.node) if first < node.start < node.end <= end)
        end = max((node.start for node in calls if _calls_the_model(function, node)), default=first)
        about_a_call = any(ask.shown >= FIRST_INPUT and ask.trail[0].node.start < end for ask in asks if ask.trail)
        if end == first or about_a_call:
            return ()
    return (Place(function.module, ir.Node(function.node.start, end)),)


def between_turns(function: Place, trails: list[Trail]) -> list[Place]:
    """In a function that runs tools in several places, the parts between one and the model's next reply."""
    found = []
    for ran, runs in pairwise(sorted({trail[0].node.start for trail in trails})):
        parts = [node for node in ir.descendants(function.node) if ran < node.start < node.end <= runs]
        read = max((node.end for node in parts if looks_for_calls(node)), default=ran)
        if replies := [node.start for node in parts if node.start < read and _calls_the_model(function, node)]:
            found.append(Place(function.module, ir.Node(ran, max(replies))))
    return found


def _takes_a_turn(function: Place) -> bool:
    """It calls the model itself, and looks for tool calls in the reply."""
    parts = list(ir.descendants(function.node))
    return any(map(looks_for_calls, parts)) and any(_calls_the_model(function, part) for part in parts)


def _calls_the_model(function: Place, node: ir.Node) -> bool:
    """A provider's own method, or one with a name such as `complete` that is given the conversation."""
    if type(node) is not ir.Call:
        return False
    if says(function.module.text(node.func)[-80:], "asks_a_model"):
        return True
    given = [*ir.entries(node), *map(ir.last_name, node.args)]
    return says(ir.last_name(node), "may_ask_a_model") and any(says(name, "chat_so_far") for name in given)


def looks_for_calls(node: ir.Node) -> ir.Node | None:
    """`x`, for `x.tool_calls`, `x["tool_calls"]`, `x.get("tool_calls")`, its `getattr`, or `x == "tool_use"`."""
    match node:
        case ir.Op(op="==", operands=[owner, ir.Lit(value=str(key))]):
            pass
        case _:
            owner, key = ir.read_of(node)
    return owner if key and says(key, "field_of_calls") else None
