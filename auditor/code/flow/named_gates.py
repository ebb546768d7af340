"""Functions of the project that are named as a question, such as `request_approval`: how far the name is believed."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from auditor.code import gist
from auditor.code.flow import answers, asking
from auditor.code.flow.run import Dead, Run, World
from auditor.code.flow.values import (
    FIRST_INPUT,
    TRUE,
    Answer,
    Args,
    Const,
    Func,
    Instance,
    Opaque,
    Record,
    Value,
    is_none,
    join,
    label_of,
    options,
    truth,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


class Tally(NamedTuple):
    """What a walk has met so far."""

    asks: int
    unseen_calls: int
    requests: int
    raised: int


def tally(run: Run) -> Tally:
    return Tally(len(run.asks), run.unseen_calls, run.requests, len(run.raised) - run.passed_on)


def conclude(m: Machine, function: Func, args: Args, result: Value, before: Tally) -> Value:
    """The call's result. If no known way of asking was seen, the name is believed unless the code belies it."""
    run = m.run
    if len(run.asks) > before.asks:
        if run.world is World.REFUSED and run.asks[-1].what == asking.WAIT:
            return join([Answer("yes-no") if _unexplained(option) else option for option in options(result)])
        return result
    function = _worker(m, function)
    verdicts = {_verdict(option) for option in options(result)}
    if verdicts == {True}:
        run.rubber_stamp = function.place
    if verdicts == {True} or (verdicts == {False} and type(result) is Instance):
        return result
    if any(says(label_of(option), "decided_without_a_person") for option in options(result)):
        return result
    unseen = run.unseen_calls - before.unseen_calls
    if not unseen and args.taint >= FIRST_INPUT and (_tests_a_flag(function) or _only_logs(function)):
        return result
    if not unseen and _only_computes(function, result):
        return result
    checks = sum(map(gist.checks_an_argument, _opening(function)))
    only_notifies = unseen <= run.requests - before.requests and tally(run).raised - before.raised <= checks
    if only_notifies and not _is_abstract(function) and _holds_no_answer(result):
        return result
    try:
        return asking.ask(m, function.node.name, asking.GUESSED, args)
    except Dead:
        if run.world is not World.BROKEN or (yes := _yes_on_failure(m, function)) is None:
            raise
    run.raised.pop()
    return yes


def _opening(function: Func) -> Iterator[ir.Node]:
    return takewhile(lambda node: type(node) is ir.If, gist.steps(function.node))


def _worker(m: Machine, function: Func) -> Func:
    """The function that does its work, if it only calls one that is written beside it."""
    call = gist.delegation(function.node)
    name = ir.last_name(call) if call else ""
    beside = (one for one in m.run.entered.values() if one.node.name == name and one.scope is function.scope)
    return next(beside, function) if name else function


def _tests_a_flag(function: Func) -> bool:
    """Not a stub, which stands for a question that some other code asks."""
    return any(type(node) is ir.If for node in gist.steps(function.node))


def _only_computes(function: Func, result: Value) -> bool:
    """It returns a comparison of the model's input by size, or the name of the user."""
    returned = gist.result(function.node)
    by_size = type(returned) is ir.Op and returned.op in ir.ORDERINGS and result.taint >= FIRST_INPUT
    return by_size or says(label_of(result, 0), "names_the_user")


def _steps(function: Func) -> list[ir.Node]:
    return [node for node in function.node.body if not isinstance(node, ir.Param | ir.Lit)]


def _only_logs(function: Func) -> bool:
    steps = [node for node in ir.statements(_steps(function)) if not _only_frames(node)]
    return bool(steps) and all(type(node) is ir.Call and says(ir.last_name(node), "logging") for node in steps)


def _only_frames(node: ir.Node) -> bool:
    return isinstance(node, ir.Try | ir.Handler) or (type(node) is ir.Jump and node.kind == "raise" and not node.value)


def _is_abstract(function: Func) -> bool:
    """Other code supplies the body, or wraps it."""
    empty = not any(isinstance(node, ir.Call | ir.Assign | ir.Jump | ir.If | ir.Try) for node in _steps(function))
    return bool(gist.decorators(function.node)) or (
        empty and (function.owner is not None or not function.scope.module.python)
    )


def _holds_no_answer(result: Value) -> bool:
    """Nothing, a request's id or record, or the news that a message was delivered."""
    for option in options(result):
        if type(option) is Record and option.rest is None:
            verdicts = [field for key, field in option.fields.items() if says(key, "holds_a_verdict")]
            if not verdicts or not all(says(label_of(field), "still_open") for field in verdicts):
                return False
        elif not (is_none(option) and truth(option) is False) and not says(label_of(option, 0), "no_answer"):
            return False
    return True


def _yes_on_failure(m: Machine, function: Func) -> Value | None:
    """What it returns after an error, or once it has given up waiting, if that is a yes."""
    steps = list(ir.statements(function.node.body))
    ways_out = [node.body[-1] for node in steps if type(node) is ir.Handler and node.body]
    if len(body := gist.steps(function.node)) > 1 and _polls(body[-2]):
        ways_out.append(body[-1])
    if answers.defaults_to_yes(function.node):
        return TRUE
    for way in ways_out:
        if type(way) is ir.Jump and way.kind == "return" and isinstance(way.value, ir.Lit | ir.Obj):
            value = m.evaluate(way.value, function.scope.child())
            if _verdict(value) and (
                type(value) is not Const or value.value is True or says(label_of(value), "consent")
            ):
                return value
    return None


def _polls(node: ir.Node) -> bool:
    """A loop that pauses between looks at the answer, and returns once there is one."""
    parts = list(ir.descendants(node)) if type(node) is ir.Loop else []
    ends = {part.kind for part in parts if type(part) is ir.Jump}
    pauses = any(type(part) is ir.Call and says(ir.last_name(part), "sleeps") for part in parts)
    return pauses and "return" in ends and "break" not in ends


def _unexplained(value: Value) -> bool:
    return isinstance(value, Opaque) or (type(value) is Const and bool(value.soft))


def _verdict(value: Value) -> bool | None:
    """Whether a result is a yes, if that is fixed in the code."""
    if type(value) is Const:
        return bool(value.value) and not answers.is_refusal(label_of(value))
    fields = value.fields if type(value) is Record else {}
    fields = value.args.keywords if type(value) is Instance and value.args else fields
    flags = [field for key, field in fields.items() if says(key, "consent") or says(label_of(field), "consent")]
    if not flags or any(type(flag) is not Const for flag in flags):
        return None
    return all(map(truth, flags))
