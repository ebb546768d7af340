"""Gates that are read from the code's shape, for tool loops whose question and answer cannot be followed.

A checkpoint is a function that gets a tool call, consults an approval check that can reach a person, and only then
hands the call on. The answer may come back through an event, a status or a list.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice
from typing import TypeGuard

from auditor.code import gist
from auditor.code.discover import conditions
from auditor.code.discover.examine import key_of, line
from auditor.code.facts import Checkpoint, Gate, Outcome
from auditor.code.flow.asking import is_named_for_approval
from auditor.code.flow.empty_lists import is_left_to_the_user
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Place
from auditor.code.knowledge.words import byte_pattern, group, says
from auditor.code.modules import Module
from auditor.code.project import Project
from auditor.code.syntax import ir

HELPER_DEPTH = 2
MAX_NAMESAKES = 6
MAX_FUNCTION = 40_000  # bytes; a larger one is the wrapper of a bundle
_DEFINITION = rb"(?m)^[ \t]*+(?:(?:export|async|def|function|public|private|static)[ ])*+(%b)\("


class _Code:
    """A function with the helpers that its file and its class give it."""

    def __init__(self, module: Module, path: list[ir.Node]) -> None:
        owner = next((node for node in reversed(path) if type(node) is ir.Class), None)
        self.module = module
        self.function = path[-1]
        self.parts = sorted(ir.descendants(self.function), key=lambda part: part.start)
        self._nodes: dict[ir.Function, list[ir.Node]] = {}
        self._functions = module.bindings(None).bound
        self._methods = module.bindings(owner).bound if owner else {}
        around = [node for holder in path[:-1] if type(holder) is ir.Function for node in ir.statements(holder.body)]
        # The variables that keep a tool's own handler, where this function takes its place.
        self.wrapped = {ir.last_name(node.target) for node in around if type(node) is ir.Assign and _is_handler(node)}

    def helpers(self, parts: list[ir.Node], clue: str) -> Iterator[ir.Function]:
        """Those that some nodes lead to, if their bytes show the clue."""
        seen, shows = {self.function}, byte_pattern(clue).search
        for _ in range(HELPER_DEPTH):
            named = dict.fromkeys(helper for part in parts if (helper := self._helper(part)) and helper not in seen)
            seen.update(named)
            telling = [helper for helper in named if shows(self.module.source.text, helper.start, helper.end)]
            yield from telling
            parts = [part for helper in telling for part in self._inside(helper)]

    def reach(self, parts: list[ir.Node], clue: str) -> Iterator[ir.Node]:
        """Some nodes, and those of their helpers."""
        yield from parts
        for helper in self.helpers(parts, clue):
            yield from self._inside(helper)

    def is_always_false(self, call: ir.Call) -> bool:
        """A plain function that does nothing but return False. A method may be overridden."""
        steps = self._steps(call)
        result = steps[0].value if steps and type(steps[0]) is ir.Jump else None
        return type(result) is ir.Lit and result.value is False

    def only_tells(self, call: ir.Call) -> bool:
        """A plain function that only posts a message, in an `if` after which the code goes on either way."""
        steps = self._steps(call)
        if not steps or not all(ir.last_name(step) in group("posting_calls") for step in steps):
            return False
        return any(type(part) is ir.If and part.body[-1:] == [call] and not part.orelse for part in self.parts)

    def _steps(self, call: ir.Call) -> list[ir.Node]:
        helper = self._helper(call.func) if type(call.func) is ir.Name else None
        return gist.steps(helper) if helper else []

    def _inside(self, helper: ir.Function) -> list[ir.Node]:
        if helper not in self._nodes:
            self._nodes[helper] = list(ir.descendants(helper))
        return self._nodes[helper]

    def _helper(self, node: ir.Node) -> ir.Function | None:
        own = type(node) is ir.Attr and type(node.owner) is ir.Name and node.owner.id in ("self", "this")
        table = self._methods if own else self._functions if type(node) is ir.Name else {}
        bound = table.get(ir.last_name(node), [None])[-1]
        value = bound.value if type(bound) is ir.Assign else bound
        return value if _is_function(value) else None


def _is_function(node: ir.Node | None) -> TypeGuard[ir.Function]:
    return type(node) is ir.Function and node.end - node.start < MAX_FUNCTION


def _is_handler(assignment: ir.Assign) -> bool:
    value = assignment.value
    if type(value) is ir.Call and type(value.func) is ir.Attr and value.func.name == "bind":
        value = value.func.owner
    return type(value) is ir.Attr and value.name in group("wrapped_members")


def checkpoint(m: Machine, module: Module, path: list[ir.Node]) -> Checkpoint | None:
    """For the function at the end of a path."""
    function = path[-1]
    if not _is_function(function) or says(function.name, "sets_up"):
        return None
    code = _Code(module, path)
    first, checks = _checks(code)
    if first is None or not any(type(part) is ir.If and part.end > first.start for part in code.parts):
        return None
    lists = [list(_lists_before(code, check)) for check in checks]
    if all(any(is_left_to_the_user(m, name) for name in names) for names in lists):
        return None
    later = [part for part in code.parts if part.start >= first.end]
    onward = frozenset(ir.last_name(part) for part in code.reach(later, "running_bytes") if _hands_on(code, part))
    deciding = [code, *_definitions(m.project, module, checks)] if onward else []
    if not any(map(_asks, deciding)):
        return None
    holder = function.name or "the tool loop"
    reason = f"{holder} holds a call for approval before it runs the tool; what a no does could not be followed"
    gate = Gate(Outcome.GUARDED, reason, line(Place(module, first)), by_shape=True)
    by_flag = all(map(_is_the_tools_own, checks))
    by_flag |= all(any(says(name, "lists_servers") for name in names) for names in lists)
    by_flag |= all(any(map(_is_opt_in, _conditions(code, check))) for check in checks)
    by_flag |= any(_is_flag(part) for each in deciding for part in each.reach(each.parts, "approval_bytes"))
    behind = frozenset(key_of(Place(module, helper)) for helper in code.helpers(later, "running_bytes"))
    return Checkpoint(key_of(Place(module, function)), module.path, gate, onward, behind, by_flag)


def _checks(code: _Code) -> tuple[ir.Call | None, list[ir.Call]]:
    """The first call that is or holds an approval check, and all the checks."""
    first, checks = None, list[ir.Call]()
    for call in code.parts:
        if type(call) is ir.Call:
            inner = code.reach([call, call.func], "approval_bytes")
            found = [part for part in inner if type(part) is ir.Call and _is_check(code.module, part)]
            found = [part for part in found if not code.is_always_false(part) and not code.only_tells(part)]
            if found and not _hands_on(code, call) and _is_about_a_call(code.module, call):
                first, checks = first or call, checks + found
    return first, checks


def _conditions(code: _Code, check: ir.Call) -> list[ir.Node]:
    """What must be true for the check to be made."""
    branches = (part for part in code.parts if type(part) is ir.If and part.body)
    tests = [branch.test for branch in branches if branch.test.end <= check.start < branch.body[-1].end]
    return [part for test in tests for part in conditions.parts(test, ("and",))]


def _is_opt_in(test: ir.Node) -> bool:
    """`config.get("require_approval")`, which is off unless it is given."""
    match test:
        case ir.Call(func=ir.Attr(name="get"), args=[ir.Lit(value=str(key)), *defaults]):
            is_off = all(type(default) is ir.Lit and not default.value for default in defaults)
            return is_off and says(key, "approval_setting") and not says(key, "waives_approval")
    return False


def _lists_before(code: _Code, check: ir.Call) -> Iterator[str]:
    """The names of the lists that a call must be on for the check to be made."""
    for test in _conditions(code, check):
        match test:
            case ir.Op(op="in", operands=[_, listed]) | ir.Call(func=ir.Attr(name="includes" | "has", owner=listed)):
                yield ir.last_name(listed)


def _is_about_a_call(module: Module, call: ir.Call) -> bool:
    return says(module.text(call), "about_a_call")


def _is_check(module: Module, call: ir.Call) -> bool:
    name = ir.last_name(call)
    if name[:1].isupper():
        return says(name, "hands_over") or _awaits_an_answer(module, call)
    return not says(name, "keeps_records") and is_named_for_approval(call)


def _awaits_an_answer(module: Module, call: ir.Call) -> bool:
    """A promise that code about approval is left to resolve."""
    return ir.last_name(call) == "Promise" and says(module.text(call), "approval_check")


def _hands_on(code: _Code, node: ir.Node) -> bool:
    if type(node) is not ir.Call:
        return False
    name = ir.last_name(node)
    if name[:1].isupper():
        return False
    if type(node.func) is ir.Name and name in code.wrapped:
        return True
    runs = says(name, "runs_tool")
    entry = node.func.owner if runs and type(node.func) is ir.Attr else node.func
    if type(entry) is ir.Index and ir.last_name(entry.key) in group("name_fields"):
        return True
    return says(name, "runs_a_call") or (
        runs and says(ir.owner_name(node), "holds_tools") and _is_about_a_call(code.module, node)
    )


def _is_flag(node: ir.Node) -> bool:
    """`tool.needs_approval`, also by `getattr`, and not a method of the loop's own."""
    if type(node) is ir.Call and ir.last_name(node) == "getattr" and len(node.args) > 1:
        return type(name := node.args[1]) is ir.Lit and says(str(name.value), "opt_in_flag")
    return type(node) is ir.Attr and says(node.name, "opt_in_flag") and says(ir.last_name(node.owner), "a_tool")


def _is_the_tools_own(check: ir.Call) -> bool:
    """`tool.confirm(...)`, which only some tools have."""
    return ir.last_name(check) in group("own_checks_of_a_tool") and says(ir.owner_name(check), "a_tool")


def _asks(code: _Code) -> bool:
    return any(_reaches_a_person(code.module, part) for part in code.reach(code.parts, "asking_bytes"))


def _reaches_a_person(module: Module, node: ir.Node) -> bool:
    if type(node) is ir.Call:
        name, title = ir.last_name(node), ir.title(node)
        asks = says(name, "question") or says(title, "question") or says(title, "reads_an_answer")
        return asks or says(name, "hands_over") or _awaits_an_answer(module, node)
    text = node.value if type(node) is ir.Lit else node.name if type(node) is ir.Attr else ""
    return isinstance(text, str) and len(text) < 40 and " " not in text and says(text, "held_state")


def _definitions(project: Project, module: Module, checks: list[ir.Call]) -> Iterator[_Code]:
    """The package's functions that have the name of a check. One such as `check` needs a home about approval."""
    for name in dict.fromkeys(map(ir.last_name, checks)):
        for home, path in islice(project.places(_DEFINITION, name, module.path), MAX_NAMESAKES):
            titles = [home.path, *(node.name for node in path if isinstance(node, ir.Definition))]
            if _is_function(path[-1]) and any(says(title, "approval_check") for title in titles):
                yield _Code(home, path)
