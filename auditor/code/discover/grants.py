"""Finds approval requests that code answers with yes on the spot."""

from __future__ import annotations

from auditor.code.discover import callbacks
from auditor.code.discover.conditions import repeats
from auditor.code.discover.examine import line, observe
from auditor.code.discover.inputs import own_params
from auditor.code.discover.switch_context import value_at
from auditor.code.discover.visits import Path, as_function, trimmed
from auditor.code.facts import SwitchFact
from auditor.code.flow.effects import GRANT
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, World
from auditor.code.flow.values import UNKNOWN, Args, Place
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def judge_grant(m: Machine, path: Path) -> SwitchFact | None:
    """A request that is answered with yes on the spot, in the function that received it."""
    call, inner = path[-1], trimmed(path, ir.Function)
    loops: Path = [node for node in path[len(inner) :] if isinstance(node, ir.Loop | ir.Comprehension)]
    loops += [node for node in inner[-2:-1] if type(node) is ir.Call and repeats(node)]
    conditions = [node.test for node in path[len(inner) :] if type(node) is ir.If]
    if not loops or not all(says(m.entry.text(test)[:200], "pending_check") for test in conditions):
        return None
    function = as_function(m, inner or path[:1])

    def start(run: Run) -> None:
        m.call(function, Args([UNKNOWN for _ in own_params(function)]))

    run = observe(m, start, World.UNASKED)
    if type(call) is ir.Assign:
        granted = type(call.value) is ir.Lit and call.value.value is True and not run.asks
    else:
        granted = any(hit.what == GRANT and hit.trail[-1].node is call and not hit.excused for hit in run.hits)
    if not granted:
        return None
    return granted_in_code(ir.last_name(call) or "approvals", Place(m.entry, call), loops[-1])


def judge_request_branch(m: Machine, path: Path, at: int) -> SwitchFact | None:
    """The branch for a protocol's approval request does nothing but return a yes."""
    branch = path[-1]
    assert type(branch) is ir.If
    answer = branch.body[0] if len(branch.body) == 1 and at < branch.test.end else None
    if type(answer) is not ir.Jump or not callbacks.allows(value_at(m, path, answer.value), False):
        return None
    return granted_in_code("approvals", Place(m.entry, answer), branch)


def granted_in_code(name: str, place: Place, whole: ir.Node, framework: str = "") -> SwitchFact:
    return SwitchFact(
        name=name,
        framework=framework,
        location=line(place),
        spans=(place.module.span(whole),),
        message="every approval request is answered with yes in code, and no person sees it",
        fix="Show each request to a person, and approve or reject it by their answer.",
        flow=(line(place, "the request is approved here"),),
    )
