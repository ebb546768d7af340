"""Finds a yes that an app sends to a paused run although the person has said no."""

from __future__ import annotations

from collections.abc import Iterable

from auditor.code.discover.conditions import deciding, offers_a_menu, text_of
from auditor.code.discover.examine import asked_at, line, observe
from auditor.code.discover.inputs import own_params
from auditor.code.discover.visits import Path, as_function
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, Supposing, World
from auditor.code.flow.values import UNKNOWN, Args, Place
from auditor.code.modules import Module
from auditor.code.syntax import ir
from auditor.model import Location


def around(path: Path) -> int:
    """The position in a path of the innermost named function, or else of the top-level statement."""
    return max((n for n, node in enumerate(path) if type(node) is ir.Function and node.name), default=0)


def follow(
    m: Machine, path: Path, pending: Iterable[str], world: World, supposing: Supposing = Supposing.NOTHING
) -> Run:
    """Walks the function around a path's last node. A question before it turns to the requests is the chat's own."""
    function, text = as_function(m, m.entry, path[: around(path) + 1]), m.entry.source.text
    found = [text.find(word.encode(), function.node.start, path[-1].start) for word in pending]
    first = min((offset for offset in found if offset >= 0), default=None)
    # The statement that first names the requests may be the one that asks about them.
    steps = [node for node in ir.statements(function.node.body) if first is not None and node.end <= first]

    def start(run: Run) -> None:
        run.watched, run.supposing = path[-1], supposing
        if steps:
            run.prelude = (Place(m.entry, ir.Node(function.node.start, max(node.end for node in steps))),)
        m.call(function, Args([UNKNOWN for _ in own_params(function)]))

    return observe(m, start, world)


def asks_only_on_demand(m: Machine, path: Path, pending: Iterable[str]) -> bool:
    """The function has a question. At the default settings it comes to none, and gives the yes at the path's end."""
    usual = follow(m, path, pending, World.OPEN, Supposing.DEFAULTS)
    return (
        bool(usual.reached) and not (usual.asks or usual.cut_short) and bool(follow(m, path, pending, World.OPEN).asks)
    )


def yes_after_a_no(m: Machine, path: Path, pending: Iterable[str], name: str, framework: str = "") -> SwitchFact | None:
    """Only if nothing decides the way there but the answer, and that there are requests."""
    pending, module, inner = tuple(pending), m.entry, path[around(path) :]
    question = next(filter(None, follow(m, path, pending, World.REFUSED).reached), None)
    if question is None:
        return None
    for test in deciding(inner):
        if _reads_the_answer(module, inner[0], test, question.trail[0].node):
            if offers_a_menu([test]):
                return None
        elif not any(word in text_of(module, test) for word in pending):
            return None
    return _ignored(Place(module, path[-1]), name, asked_at(question), framework)


def yes_for_a_no(module: Module, name: str, grant: ir.Node, handler: ir.Node) -> SwitchFact:
    return _ignored(Place(module, grant), name, module.line(handler, "this runs when the person says no"))


def _ignored(place: Place, name: str, asked: Location | None, framework: str = "") -> SwitchFact:
    return SwitchFact(
        name=name,
        framework=framework,
        location=line(place),
        spans=(place.module.span(place.node),),
        message="a person is asked, and the request is approved even if they say no",
        fix="Approve only after an explicit yes, and reject the request after any other answer.",
        flow=(*([asked] if asked else []), line(place, "the request is approved here")),
        ignores_a_no=True,
    )


def _reads_the_answer(module: Module, unit: ir.Node, test: ir.Node, question: ir.Node) -> bool:
    def holds_it(node: ir.Node) -> bool:
        return Place(module, node).holds(Place(module, question))

    kept = {ir.last_name(node.target) for node in ir.descendants(unit) if type(node) is ir.Assign and holds_it(node)}
    return holds_it(test) or any(type(node) is ir.Name and node.id in kept for node in ir.descendants(test))
