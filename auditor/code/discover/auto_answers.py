"""Finds code that gets another agent's request for approval, and answers it with a yes and nothing else."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import islice

from auditor.code.discover import callbacks
from auditor.code.discover.conditions import may_wait, parts, text_of
from auditor.code.discover.grants import granted_in_code, is_side_issue
from auditor.code.discover.switch_context import is_opt_in, name_of, value_at
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Place
from auditor.code.knowledge.words import byte_pattern, pattern, says
from auditor.code.syntax import ir

_MAX_PLACES = 60


def automatic_answers(m: Machine) -> Iterator[tuple[ir.Node, SwitchFact]]:
    """Each comes with the branch, listener or handler that is there for such requests."""
    for found in islice(byte_pattern("request_bytes").finditer(m.entry.source.text), _MAX_PLACES):
        path = _handler(m, m.entry.path_to(*found.span()), found.start())
        if path and isinstance(handler := path[-1], ir.If | ir.Function):
            answer = _sent_yes(m, handler) if not _is_chosen(m, path) else None
            if answer := answer or (_returned_yes(m, path) if b"/" in found[0] else None):
                yield handler, granted_in_code("approvals", Place(m.entry, answer), handler)


def _handler(m: Machine, path: Path, at: int) -> Path:
    """From the place that names the request: a test for it, the event of a listener, or a function's own name."""
    if path and type(function := path[-1]) is ir.Function:
        return path if says(function.name, "handles_a_request") and at < function.head + 80 else []
    call = path[-2] if len(path) > 1 else None
    if type(call) is ir.Call and says(ir.last_name(call), "adds_a_listener") and path[-1] in call.args[:1]:
        return [*path[:-1], call.args[-1]]
    path = ir.trimmed(path, ir.If)
    if not path or type(branch := path[-1]) is not ir.If or not branch.test.start <= at < branch.test.end:
        return []
    clause = next((part for part in parts(branch.test) if part.start <= at < part.end), branch.test)
    return [] if type(clause) is ir.Op and clause.op == "not" else path


def _is_chosen(m: Machine, path: Path) -> bool:
    """Only a setting leads here. That a test or a name speaks of the request itself says nothing of one."""
    tests = [part for node in path[-1:] if type(node) is ir.If for part in parts(node.test, ("and",))]
    texts = [text_of(m.entry, test) for test in tests]
    if any(says(text, "opt_in_test") and not pattern("request_bytes").search(text) for text in texts):
        return True
    if any(says(name_of(node), "test_double") for node in path):
        return True
    return is_opt_in(m, [node for node in path[:-1] if not says(name_of(node), "handles_a_request")] + path[-1:])


def _returned_yes(m: Machine, path: Path) -> ir.Node | None:
    """The branch for a protocol's method does nothing but return one."""
    match path[-1]:
        case ir.If(body=[ir.Jump() as answer]) if callbacks.allows(value_at(m, path, answer.value), False):
            return answer
    return None


def _sent_yes(m: Machine, handler: ir.If | ir.Function) -> ir.Node | None:
    """The step that sends one, if nothing before it can wait for a person or take another way."""
    has_the_option = False
    for step in _steps(handler.body):
        calls, text = [node for node in ir.descendants(step) if type(node) is ir.Call], m.entry.text(step)
        has_the_option = has_the_option or pattern("allow_option").search(text) is not None
        selects = has_the_option and says(text, "selects_option") and not says(text, "refusing_option")
        if type(step) in (ir.Call, ir.Jump) and (selects or any(map(_sends_a_yes, calls))):
            return None if sum(map(may_wait, calls)) > 1 or any(map(_is_a_choice, ir.descendants(step))) else step
        if not is_side_issue(m.entry, step):
            break
    return None


def _steps(body: list[ir.Node]) -> Iterator[ir.Node]:
    for step in body:
        yield from _steps(step.body) if type(step) is ir.Try else [step]


def _sends_a_yes(call: ir.Call) -> bool:
    name = ir.last_name(call)
    if says(name, "gives_a_yes"):
        return type(call.func) is ir.Attr
    return says(name, "sends_an_answer") and any(map(_is_a_yes, (*call.args, *call.keywords)))


def _is_a_yes(node: ir.Node) -> bool:
    if type(node) is ir.Entry:
        agrees = type(node.value) is ir.Lit and node.value.value is True and says(name_of(node), "stored_yes")
        nested = isinstance(node.value, ir.Obj | ir.Call)
        return agrees or ((nested or says(name_of(node), "field_of_an_answer")) and _is_a_yes(node.value))
    if type(node) is ir.Obj or type(node) is ir.Call:
        return any(map(_is_a_yes, node.entries if type(node) is ir.Obj else ir.children(node)))
    return says(str(node.value) if type(node) is ir.Lit else ir.field_name(node), "yes_to_a_request")


def _is_a_choice(node: ir.Node) -> bool:
    """What is sent may be a menu, or depend on something."""
    if type(node) is ir.Lit:
        return isinstance(node.value, str) and " " not in node.value and says(node.value, "refusal")
    return type(node) is ir.Function or (type(node) is ir.Op and node.op in ("?", "and"))
