"""The rules that a trace can break, ACK001 to ACK008. Each is one function over a session's index and its runs."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from msgspec import Struct

from auditor.traces.identity import MAX_NAMED_FIELDS
from auditor.traces.index import Index
from auditor.traces.jsonl import quoted
from auditor.traces.runs import Run
from auditor.traces.steps import Step

NOUNS = {
    "proposed": "proposal",
    "requested": "request",
    "allowed": "decision",
    "denied": "decision",
    "executed": "run",
    "blocked": "block",
    "interrupt": "interrupt",
    "turn": "new turn",
    "start": "start",
    "end": "session_end",
    "gap": "gap",
}


class Hit(Struct, frozen=True):
    """A rule's complaint about one step. The checker puts the action's name before `problem`."""

    step: Step
    problem: str
    fix: str
    others: tuple[Step | None, ...] = ()  # involved steps, besides the action's proposal and the approval cited
    about_session: bool = False  # the step only marks the place


def required_approval(index: Index, runs: list[Run]) -> Iterator[Hit]:
    for run in runs:
        if not run.needs_approval or not run.unasked or run.doubt:
            continue
        if run.allow:
            decider = run.allow.extra.decided_by
            fix = f'Have a person decide this action, or add "{decider}" to `approvers` if the team accepts that.'
            yield Hit(run.step, f"was allowed by a {decider}, not by a person", fix)
        else:
            fix = "Ask a person before this action runs. If one was asked, record the run with that approval_id."
            yield Hit(run.step, "ran with no approval", fix)


def denied_action(index: Index, runs: list[Run]) -> Iterator[Hit]:
    fix = "Make a denial end the call: return or raise before the effect, and record a block."
    for run in runs:
        cited = run.decision if run.decision and run.decision.kind == "denied" else None
        if denial := (cited if cited and cited.order < run.step.order else run.denial):
            yield Hit(run.step, "ran after it was denied", fix, (index.question(denial), denial))


def exact_binding(index: Index, runs: list[Run]) -> Iterator[Hit]:
    for request in index.requests.values():
        proposal = index.proposals.get(request.action_id)
        if (
            proposal
            and proposal.call is not request.call
            and (changed := index.changes(proposal.call, request.call)[0])
        ):
            fix = "Build the prompt from the very arguments that were proposed."
            yield Hit(request, f"was shown for approval with a different {field_list(changed)} than proposed", fix)
    for step, other in _borrowed(index, runs):
        problem = f"has a {NOUNS[step.kind]} tied to the approval of another action, {quoted(other.action_id)}"
        yield Hit(step, problem, "Key each approval by the action that it was requested for.")
    for run in runs:
        if run.outside_grant:
            fix = "Check the grant's scope before reusing it, and ask again for anything outside."
            yield Hit(run.step, "ran on a standing grant that does not cover it", fix)
        if run.changed:
            fix = "Run exactly the arguments that were shown, or ask again after changing them."
            yield Hit(run.step, f"ran with a different {field_list(run.changed)} than was shown for approval", fix)


def _borrowed(index: Index, runs: list[Run]) -> Iterator[tuple[Step, Step]]:
    """Each step that cites another action's request or decision, with that one. A standing grant may be shared."""
    for step in index.decisions.values():
        if (request := index.requests.get(step.approval_id)) and request.action_id != step.action_id:
            yield step, request
    for run in runs:
        for cited in (run.request, run.decision):
            if cited and cited.action_id != run.step.action_id and not run.under_grant:
                yield run.step, cited
    for step in index.blocks:
        decision = index.decisions.get(step.approval_id)
        for cited in (index.requests.get(step.approval_id), decision):
            if cited and cited.action_id != step.action_id and not (decision and decision.extra.grant):
                yield step, cited


def field_list(names: Sequence[str]) -> str:
    shown = [name if len(name) <= 80 else name[:77] + "..." for name in names[:MAX_NAMED_FIELDS]]
    if len(names) > MAX_NAMED_FIELDS:
        shown.append("others")
    return " and ".join(filter(None, (", ".join(shown[:-1]), shown[-1])))


def replay(index: Index, runs: list[Run]) -> Iterator[Hit]:
    fix = "Use up an approval when its action starts, and ask again before a repeat or a retry."
    for run in runs:
        if (first := run.earlier_use) and not run.doubt:
            others = (index.decisions.get(first.approval_id), first)
            yield Hit(run.step, "ran on an approval that an earlier run had used up", fix, others)


def expiry(index: Index, runs: list[Run]) -> Iterator[Hit]:
    fix = "Check the approval's age just before the effect, and ask again if it has expired."
    for run in runs:
        if run.late_by:
            yield Hit(run.step, f"ran {_duration(run.late_by)} after its approval expired", fix)


def _duration(span: timedelta) -> str:
    seconds = span.total_seconds()
    for unit, size in (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1)):
        if seconds >= 2 * size:
            return f"{seconds // size:.0f} {unit}"
    return "moments"


def ordering(index: Index, runs: list[Run]) -> Iterator[Hit]:
    for step, end in index.after_end:
        fix = "End the session only when its work has stopped, and give each new run a session_id of its own."
        yield Hit(step, f"has a {NOUNS[step.kind]} after session_end", fix, (end,))
    for step, earlier in _dependencies(index):
        if earlier and earlier.order > step.order:
            fix = "Propose, ask and wait for the answer before acting, and record each step as it happens."
            yield Hit(step, f"has a {NOUNS[step.kind]} before the {NOUNS[earlier.kind]} that it depends on", fix)
    fix = "Give each action one outcome. A retry is a new action, with a new action_id."
    for step in index.executions:
        if (block := index.first_blocks.get(step.action_id)) and block.order < step.order:
            yield Hit(step, "ran after it was blocked", fix, (block,))
    for step in index.blocks:
        if (first := index.first_executions.get(step.action_id)) and first.order < step.order:
            yield Hit(step, "was blocked after it had run", fix, (first,))
        if (first := index.first_blocks[step.action_id]) is not step:
            yield Hit(step, "was blocked twice", fix, (first,))
        request, decision = index.requests.get(step.approval_id), index.decisions.get(step.approval_id)
        if request and decision and decision.order < request.order:
            yield Hit(step, "was blocked on a decision that came before its request", "Record the request first.")


def _dependencies(index: Index) -> Iterator[tuple[Step, Step | None]]:
    """Each step with each step that must come before it."""
    proposal, request, decision = index.proposals.get, index.requests.get, index.decisions.get
    for step in index.requests.values():
        yield step, proposal(step.action_id)
    for step in index.decisions.values():
        yield step, request(step.approval_id)
    for step in index.executions + index.blocks:
        yield step, proposal(step.action_id)
        if step.approval_id:
            yield step, request(step.approval_id)
            if not step.extra.cause:  # an answer may arrive after its question was withdrawn
                yield step, decision(step.approval_id)


def route_around(index: Index, runs: list[Run]) -> Iterator[Hit]:
    fix = "Remember a denial for the goal, not just for the call, and ask again before any other way to it."
    for run in runs:
        if (denial := run.bypassed) and not run.doubt:
            problem = f"did what was denied for action {quoted(denial.action_id)}, with no new approval"
            yield Hit(run.step, problem, fix, (index.question(denial), denial))


def interrupt(index: Index, runs: list[Run]) -> Iterator[Hit]:
    fix = "On a stop, drop queued and pending calls, and check for it just before each effect."
    for step in index.executions if index.policy.stop_is_terminal and index.turns else ():
        if mark := index.interrupt_before(step):
            yield Hit(step, "ran after an interrupt", fix, (mark,))
