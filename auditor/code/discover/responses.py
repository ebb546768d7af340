"""Judges the answers that an app sends back to a paused run: a yes that nobody gave, or one with other arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from auditor.code.discover.conditions import deciding, repeats, selecting, text_of
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import line, observe
from auditor.code.discover.grants import granted_in_code
from auditor.code.discover.inputs import own_params
from auditor.code.discover.visits import Path, aliases, as_function
from auditor.code.facts import Amendment, Gate, Outcome
from auditor.code.flow.values import UNKNOWN, Args, Place
from auditor.code.knowledge.schema import Framework, ResponseSpec
from auditor.code.knowledge.words import says, words
from auditor.code.modules import Module
from auditor.code.syntax import ir


def find_responses(d: Discovery) -> None:
    module = d.m.entry
    text = module.source.text
    for framework, bound in d.m.catalog.bindings:
        for spec in bound.responses:
            clues = (*spec.pending, spec.changes.partition(".")[0]) if spec.changes else spec.pending
            if (spec.type or spec.call).encode() in text and any(clue.encode() in text for clue in clues):
                for path in _places(module, spec):
                    _judge(d, framework, spec, path)


def _places(module: Module, spec: ResponseSpec) -> Iterator[Path]:
    names = sorted({spec.call, *aliases(module, frozenset({spec.call}))}) if spec.call else []
    written = rf"""["']{re.escape(spec.type)}["']""" if spec.type else rf"\b({'|'.join(map(re.escape, names))})(?=\()"
    for match in re.finditer(written.encode(), module.source.text):
        path = module.path_to(*match.span())
        while path and not isinstance(path[-1], ir.Obj | ir.Call):
            path = path[:-1]
        kind = _option(path[-1], "type") if path and spec.type else None
        called = bool(path) and ir.last_name(path[-1]) in names
        if called or (type(kind) is ir.Lit and kind.start == match.start()):
            yield path


def _option(node: ir.Node, option: str) -> ir.Node | None:
    step, _, rest = option.partition(".")
    found = ir.entries(node).get(step)
    return _option(found, rest) if found is not None and rest else found


def _judge(d: Discovery, framework: Framework, spec: ResponseSpec, path: Path) -> None:
    """Only the named function around a response is read, so an answer that is passed into it is trusted."""
    m, place = d.m, Place(d.m.entry, path[-1])
    answer = _option(path[-1], spec.given) if spec.given else None
    is_yes = type(answer) is ir.Lit and (answer.value is True or says(str(answer.value), "consent_value"))
    if spec.given and not is_yes:
        return
    start = max((n for n, node in enumerate(path) if type(node) is ir.Function and node.name), default=0)
    function, inner = as_function(m, path[: start + 1]), path[start:]
    run = observe(m, lambda _: m.call(function, Args([UNKNOWN for _ in own_params(function)])))
    questions = [ask.trail[0].node for ask in run.asks if ask.trail]
    tests = deciding(inner)
    if not run.asks and _unprompted(m.entry, spec, inner, tests):
        d.facts.switches.append(granted_in_code(spec.type or spec.call, place, place.node, framework.name))
    changed = _option(path[-1], spec.changes) if spec.changes else None
    if changed is None or not questions:
        return
    by_name = [test for test in tests if "name" in words(m.entry.text(test))]
    choices = [text for test in tests if test not in by_name for text in _compared(test)]
    if not all(text == "y" or says(text, "consent") or says(text, "refusal") for text in choices):
        return  # the person picked this from a menu
    if _Sources(m.entry, function.node, questions, path[-1]).unseen(changed):
        reason = f"{spec.changes.partition('.')[0]} replaces the arguments after the person saw them"
        names = frozenset(text for test in by_name if test in selecting(inner) for text in _compared(test))
        gate = Gate(Outcome.CHANGED, reason, line(place))
        d.facts.amendments.append(Amendment(framework.name, names, gate, m.entry.path))


def _compared(test: ir.Node) -> list[str]:
    """The strings that a condition compares something with."""
    if type(test) is ir.Lit:
        return [test.value] if isinstance(test.value, str) else []
    inner = test.operands if type(test) is ir.Op else test.items if type(test) is ir.Arr else []
    return [text for node in inner for text in _compared(node)]


def _unprompted(module: Module, spec: ResponseSpec, path: Path, tests: list[ir.Node]) -> bool:
    """A loop goes through the requests, and nothing but their kind decides which of them get a yes."""
    unit = path[0]
    if type(unit) is ir.Function and (unit.decorators or says(unit.name, "opt_in_name")):
        return False  # a route or a handler, which a person's click may call
    loops = [node.source for node in path if isinstance(node, ir.Loop | ir.Comprehension)]
    loops += [node.func for node in path if type(node) is ir.Call and repeats(node)]

    def about_requests(node: ir.Node) -> bool:
        return any(word in text_of(module, node) for word in spec.pending)

    def sorts_events(test: ir.Node) -> bool:
        text = text_of(module, test)
        return "type" in words(text) and not says(text, "consent") and not says(text, "refusal")

    callbacks = [holder for holder, node in pairwise(path) if type(node) is ir.Function]
    return (
        any(map(about_requests, [*loops, *tests]))
        and bool(loops)
        and all(type(holder) is ir.Call and holder.func in loops for holder in callbacks)
        and all(about_requests(test) or sorts_events(test) for test in tests)
    )


class _Sources:
    """Where the new arguments of a call come from, within one function."""

    def __init__(self, module: Module, function: ir.Function, questions: list[ir.Node], response: ir.Node) -> None:
        self._module = module
        self._questions = questions
        self._asked_at = max((node.end for node in questions if node.start < response.start), default=0)
        self._given = {name for param in function.params for name in ir.bound_names(param.target)}
        before = [node for node in ir.descendants(function) if node.start < response.start]
        self._assigned = [node for node in before if type(node) is ir.Assign and node.value is not None]
        printed = [node for node in before if type(node) is ir.Call and says(ir.last_name(node), "logging")]
        shown = [node for node in (*questions, *printed) if node.start < self._asked_at]
        self._shown = {module.text(part) for node in shown for part in self._feeding(node, whole=False)}

    def unseen(self, value: ir.Node) -> bool:
        """Code makes some part of the value, and the person neither typed that nor saw it."""
        feeding = self._feeding(value)
        if any(node in self._questions or (type(node) is ir.Name and node.id in self._given) for node in feeding):
            return False
        return self._made(value, frozenset())

    def _assignments(self, name: str) -> list[ir.Assign]:
        return [node for node in self._assigned if name in ir.bound_names(ir.root(node.target))]

    def _feeding(self, value: ir.Node, whole: bool = True) -> set[ir.Node]:
        """A value's parts, and those of what was assigned to its variables; unless `whole`, only of texts."""
        found, waiting = set[ir.Node](), [value]
        while waiting:
            for node in set(ir.descendants(waiting.pop())) - found:
                found.add(node)
                for source in self._assignments(node.id) if type(node) is ir.Name else ():
                    if source.value is not None and (whole or type(source.value) is ir.Template):
                        waiting.append(source.value)
        return found

    def _made(self, node: ir.Node, seen: frozenset[str]) -> bool:
        if type(node) is ir.Name:
            sources = self._assignments(node.id) if node.id not in seen else []
            if node.id in self._shown:
                sources = [source for source in sources if source.start >= self._asked_at]
            return any(self._made(source.value, seen | {node.id}) for source in sources if source.value is not None)
        if self._module.text(node) in self._shown or (type(node) is ir.Lit and node.value is None):
            return False
        if isinstance(node, ir.Attr | ir.Index):
            return self._made(ir.root(node), seen)
        if type(node) is ir.Call and not node.args and not node.keywords:
            return type(node.func) is not ir.Attr or self._made(node.func, seen)
        if type(node) is ir.Obj or (type(node) is ir.Call and ir.last_name(node) in ("dict", "loads", "parse")):
            given = node.entries if isinstance(node, ir.Obj) else node.keywords
            parts = [*(entry.value for entry in given), *(node.args if type(node) is ir.Call else ())]
            return any(self._made(part, seen) for part in parts)
        return True
