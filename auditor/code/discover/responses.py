"""Judges the answers that an app sends back to a paused run: a yes that nobody gave, or one with other arguments."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice, pairwise

from auditor.code import gist
from auditor.code.discover.conditions import compared, deciding, may_wait, offers_a_menu, repeats, selecting, text_of
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import line
from auditor.code.discover.grants import granted_in_code
from auditor.code.discover.refusals import around, asks_only_on_demand, follow, yes_after_a_no
from auditor.code.discover.visits import MAX_CALLERS, Path, aliases
from auditor.code.facts import Amendment, Gate, Outcome
from auditor.code.flow.run import World
from auditor.code.flow.values import Place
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
            if any(clue.encode() in text for clue in clues):
                for path in _places(module, spec):
                    for giver in _givers(d, spec, path):
                        _judge(d, framework, spec, giver, spec.type or ir.last_name(path[-1]) or spec.pending[0])


def _places(module: Module, spec: ResponseSpec) -> Iterator[Path]:
    if spec.by_id:
        paths = (module.path_to(*match.span()) for match in re.finditer(rb"\bTrue(?=\s+for\b)", module.source.text))
        yield from (path for path in paths if len(path) > 1 and type(path[-2]) is ir.Entry)
        return
    names = sorted({*spec.calls, *aliases(module, frozenset(spec.calls))})
    written = rf"""["']{re.escape(spec.type)}["']""" if spec.type else rf"\b({'|'.join(map(re.escape, names))})(?=\()"
    for match in re.finditer(written.encode(), module.source.text):
        path = ir.trimmed(module.path_to(*match.span()), ir.Obj, ir.Call)
        kind = _option(path[-1], "type") if path and spec.type else None
        called = bool(path) and ir.last_name(path[-1]) in names
        if called or (type(kind) is ir.Lit and kind.start == match.start()):
            yield path


def _option(node: ir.Node, option: str) -> ir.Node | None:
    step, _, rest = option.partition(".")
    found = next(iter(node.args), None) if step == "0" and type(node) is ir.Call else ir.entries(node).get(step)
    return _option(found, rest) if found is not None and rest else found


def _is_yes(answer: ir.Node | None) -> bool:
    """It is written out, perhaps as the field of an object or as the items of a list."""
    if type(answer) is ir.Lit:
        return answer.value is True or says(str(answer.value), "consent_value")
    if type(answer) is ir.Arr:
        return bool(answer.items) and all(map(_is_yes, answer.items))
    fields = ir.entries(answer) if type(answer) is ir.Obj else {}
    return any(_is_yes(value) for key, value in fields.items() if says(key, "verdict_field"))


def _goes_on(d: Discovery, spec: ResponseSpec, path: Path) -> bool:
    """The run is let past its pause: by a yes, or by being called again with nothing and no change to its state."""
    module, answer = d.m.entry, _option(path[-1], spec.given) if spec.given else None
    if not spec.after_pause:
        return not spec.given or _is_yes(answer)
    if type(answer) is not ir.Lit or answer.value is not None or says(module.text(path[around(path)]), "edits_the_run"):
        return False
    return d.m.project.holds_any(spec.after_pause, module.path)


def _givers(d: Discovery, spec: ResponseSpec, path: Path) -> Iterator[Path]:
    """The places that give this response as a yes: itself, and the file's calls of the helper that makes it."""
    module, inner, is_yes = d.m.entry, path[around(path) :], _goes_on(d, spec, path)
    if is_yes:
        yield path
    helper, answer = inner[0], _option(path[-1], spec.given) if spec.given else None
    if type(helper) is not ir.Function or spec.changes or spec.after_pause or not _only_responds(module, inner):
        return
    for holder, call in islice(d.m.project.callers(helper.name, module.path), MAX_CALLERS):
        if holder is module and (is_yes or _is_yes(_argument(helper, answer, call[-1]))):
            yield call


def _only_responds(module: Module, inner: Path) -> bool:
    """A helper makes one response and waits for nobody first. It may leave earlier for the tools that it names."""
    earlier = (node for node in ir.descendants(inner[0]) if node.end <= inner[-1].start)
    if any(map(repeats, inner)) or selecting(inner) or any(map(may_wait, earlier)):
        return False
    return all(
        type(test) is ir.Op and test.op != "not" and "name" in words(text_of(module, test)) and compared(test)
        for test in deciding(inner)
    )


def _argument(helper: ir.Function, parameter: ir.Node | None, call: ir.Node) -> ir.Node | None:
    """What a call gives for a parameter."""
    names = [param.name for param in helper.params if param.name not in ("self", "cls")]
    if type(parameter) is not ir.Name or parameter.id not in names or type(call) is not ir.Call:
        return None
    return ir.entries(call).get(parameter.id) or next(iter(call.args[names.index(parameter.id) :]), None)


def _judge(d: Discovery, framework: Framework, spec: ResponseSpec, path: Path, name: str) -> None:
    """Only the named function around the place is read."""
    m, place, inner = d.m, Place(d.m.entry, path[-1]), path[around(path) :]
    run, tests = follow(m, path, spec.pending, World.OPEN), deciding(inner)
    questions = [ask.trail[0].node for ask in run.asks if ask.trail]
    sent = not spec.changes and any(type(node) is ir.Call for node in inner)  # and not only kept, as one of two choices
    on_demand = run.asks and sent and asks_only_on_demand(m, path, spec.pending)
    if (on_demand or not run.asks) and _unprompted(m.entry, spec, inner, [] if on_demand else tests):
        d.facts.switches.append(granted_in_code(name, place, place.node, framework.name))
    elif run.asks and sent and (ignored := yes_after_a_no(m, path, spec.pending, name, framework.name)):
        d.facts.switches.append(ignored)
    changed = _option(path[-1], spec.changes) if spec.changes else None
    if changed is None or not questions:
        return
    by_name = [test for test in tests if "name" in words(m.entry.text(test))]
    if offers_a_menu([test for test in tests if test not in by_name]):
        return  # the person picked this
    if _Sources(m.entry, inner[0], questions, path[-1]).unseen(changed):
        reason = f"{spec.changes.partition('.')[0]} replaces the arguments after the person saw them"
        names = frozenset(text for test in by_name if test in selecting(inner) for text in compared(test))
        gate = Gate(Outcome.CHANGED, reason, line(place))
        d.facts.amendments.append(Amendment(framework.name, names, gate, m.entry.path))


def _unprompted(module: Module, spec: ResponseSpec, path: Path, tests: list[ir.Node]) -> bool:
    """A loop goes through the requests, and nothing but their kind decides which of them get a yes."""
    unit = path[0]
    if type(unit) is ir.Function and (gist.decorators(unit) or says(unit.name, "opt_in_name")):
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

    def __init__(self, module: Module, function: ir.Node, questions: list[ir.Node], response: ir.Node) -> None:
        self._module = module
        self._questions = questions
        self._asked_at = max((node.end for node in questions if node.start < response.start), default=0)
        self._given = {name for param in getattr(function, "params", ()) for name in ir.bound_names(param.target)}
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
