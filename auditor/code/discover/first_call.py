"""Gates that look at one call of a turn, although a model may make several and all of them then run."""

from __future__ import annotations

from collections.abc import Sequence

from auditor.code.discover.conditions import repeats
from auditor.code.facts import Gate, Outcome
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Func, Place
from auditor.code.knowledge.words import group, ordered, says
from auditor.code.modules import Module
from auditor.code.syntax import ir
from auditor.model import Location

_FIX = "Ask about every call of the turn, or turn the model's parallel tool calls off."


def about_one_call(
    m: Machine, function: Func, question: Location | None, runs: Place | None = None, asks: Sequence[Place] = ()
) -> Gate | None:
    """A function uses only one item of the calls, until the loop in which it `runs` them, if that is its job too."""
    module = function.scope.module
    uses = _uses_of_the_list(function.node)
    loop = _loop_over(module, uses, runs) if runs else None
    if runs is not None and (loop is None or any(map(Place(module, loop).holds, asks))):
        return None
    paths = [module.path_to(node.start, node.end) for node in uses]
    holders = [path[-2] for path in paths if loop is None or path[-1].end <= loop.start]
    single = [node for node in holders if _takes_one(module, node)]
    if not single or not all(node in single or _only_keeps_or_tests(node) for node in holders):
        return None
    carriers = {node.owner.id for node in uses if type(node) is ir.Attr and type(node.owner) is ir.Name}
    if _passes_on(module, function.node, carriers, loop):
        return None
    if m.project.holds_any(ordered("one_call_a_turn"), module.path):
        return None
    reason = "only one call of a turn is asked about, though all of them run"
    return Gate(Outcome.WAY_ROUND, reason, question or module.line(single[0]), _FIX)


def _uses_of_the_list(function: ir.Function) -> list[ir.Node]:
    """A field or parameter that is named for the calls, and a variable that keeps it or filters them out of a reply."""
    parts = list(ir.descendants(function))
    kept = {param.name for param in function.params if says(param.name, "list_of_calls")}
    kept |= {ir.last_name(part.target) for part in parts if type(part) is ir.Assign and _gives_the_list(part.value)}
    return [part for part in parts if _is_the_field(part) or (type(part) is ir.Name and part.id in kept)]


def _is_the_field(node: ir.Node) -> bool:
    return says(ir.field_name(node), "list_of_calls")


def _gives_the_list(value: ir.Node | None) -> bool:
    if type(value) is ir.Op and value.op in ("or", "??"):
        return _gives_the_list(value.operands[0])
    if type(value) is ir.Comprehension or (type(value) is ir.Call and ir.last_name(value) == "filter"):
        return any(type(part) is ir.Lit and says(str(part.value), "kind_of_call") for part in ir.descendants(value))
    return value is not None and _is_the_field(value)


def _takes_one(module: Module, node: ir.Node) -> bool:
    return type(node) is ir.Index and module.text(node.key) in ("0", "-1")


def _only_keeps_or_tests(node: ir.Node) -> bool:
    """Not a loop, a count, a call or a change of the list, any of which may deal with the other items."""
    if type(node) is ir.Assign:
        return type(node.target) is ir.Name
    return type(node) is ir.If or (type(node) is ir.Op and node.op in ("not", "and", "or"))


def _passes_on(module: Module, function: ir.Function, names: set[str], before: ir.Node | None) -> bool:
    """The whole message is given to a call that may show it, and not only kept in a list."""
    for node in ir.descendants(function):
        if type(node) is ir.Name and node.id in names and (before is None or node.end <= before.start):
            path = module.path_to(node.start, node.end)
            call = next((part for part in reversed(path) if type(part) is ir.Call), None)
            if call and type(path[-2]) is not ir.Attr and ir.last_name(call) not in group("shows_nothing"):
                return True
    return False


def _loop_over(module: Module, uses: list[ir.Node], runs: Place) -> ir.Node | None:
    for node in module.path_to(runs.node.start, runs.node.end):
        source = node.source if isinstance(node, ir.Loop | ir.Comprehension) else getattr(node, "func", None)
        source = source.owner if type(source) is ir.Attr and type(node) is ir.Call else source
        if repeats(node) and source in uses:
            return node
    return None
