"""Finds a function that branches on the names of an agent's usual actions, wherever it gets them from."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.entry import Root
from auditor.code.discover.listings import MIN_ACTIONS
from auditor.code.discover.visits import as_function
from auditor.code.flow.run import Premises
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_PLACES = 20


def find_action_branches(d: Discovery) -> None:
    """Run it once the other dispatchers have been followed: a function that they or a tool reach is theirs."""
    m, module = d.m, d.m.entry
    handlers = [tool.core.place for tool in d.tools.values() if tool.core]
    for path in _functions(module):
        function = as_function(m, module, path)
        taken = function.node in m.followed and bool(d.facts.tools or d.facts.dispatches)
        if taken or any(handler.holds(function.place) for handler in handlers) or _has_another_job(path):
            continue
        if (subjects := _subjects(module, function.node)) and m.project.is_for_models(module.path):
            d.roots[function.node] = Root(function, function, named=False, premises=Premises(subjects=subjects))


def _functions(module: Module) -> Iterator[list[ir.Node]]:
    places = islice(byte_pattern("tests_for_an_action").finditer(module.source.text), MAX_PLACES)
    paths = (ir.trimmed(module.path_to(*found.span()), ir.Function) for found in places)
    return iter({path[-1]: path for path in paths if path}.values())


def _has_another_job(path: list[ir.Node]) -> bool:
    return any(isinstance(node, ir.Definition) and says(node.name, "runs_no_actions") for node in path)


def _subjects(module: Module, function: ir.Function) -> frozenset[ir.Node]:
    """Each use of the expression that is compared with the most such names."""
    tests: dict[str, list[tuple[ir.Node, str]]] = defaultdict(list)
    for node in ir.descendants(function):
        if type(node) is ir.Op and node.op == "==" and len(node.operands) == 2:
            subject, name = node.operands
            written = str(name.value) if type(name) is ir.Lit else ir.field_name(name)
            tests[module.text(subject)].append((subject, written))

    def actions(found: list[tuple[ir.Node, str]]) -> int:
        names = {name for _, name in found if says(name, "usual_action")}
        return 0 if all(says(name, "event_of_a_page") for name in names) else len(names)

    best = max(tests.values(), key=actions, default=[])
    return frozenset(subject for subject, _ in best) if actions(best) >= MIN_ACTIONS else frozenset()
