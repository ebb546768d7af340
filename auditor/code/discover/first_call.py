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
    uses = [node for node in ir.descendants(function.node) if says(_name(node), "list_of_calls")]
    paths = [module.path_to(node.start, node.end) for node in uses]
    loop = _loop_over_calls(module, runs) if runs else None
    if runs is not None and (loop is None or any(map(Place(module, loop).holds, asks))):
        return None
    holders = [path[-2] for path in paths if loop is None or path[-1].end <= loop.start]
    single = [node for node in holders if _takes_one(module, node)]
    if not single or not all(node in single or _only_keeps_or_tests(node) for node in holders):
        return None
    carriers = {node.owner.id for node in uses if type(node) is ir.Attr and type(node.owner) is ir.Name}
    if _passes_on(module, function.node, carriers, loop):
        return None
    if any(m.project.mentions(option, module.path) for option in ordered("one_call_a_turn")):
        return None
    reason = "only one call of a turn is asked about, and all of them run"
    return Gate(Outcome.WAY_ROUND, reason, question or module.line(single[0]), _FIX)


def _name(node: ir.Node) -> str:
    if type(node) is ir.Index and type(node.key) is ir.Lit:
        return str(node.key.value)
    return ir.last_name(node) if type(node) is not ir.Call else ""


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


def _loop_over_calls(module: Module, runs: Place) -> ir.Node | None:
    for node in module.path_to(runs.node.start, runs.node.end):
        source = node.source if isinstance(node, ir.Loop | ir.Comprehension) else getattr(node, "func", None)
        source = source.owner if type(source) is ir.Attr and type(node) is ir.Call else source
        if repeats(node) and source is not None and says(_name(source), "list_of_calls"):
            return node
    return None
