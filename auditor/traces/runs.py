"""Weighs each execution against the approval that it cites, once, for all the rules."""

from bisect import bisect
from collections.abc import Sequence
from datetime import timedelta
from fnmatch import fnmatchcase

from msgspec import Struct

from auditor.traces.events import Grant
from auditor.traces.identity import Call
from auditor.traces.index import Denials, Index
from auditor.traces.result import Subject
from auditor.traces.steps import Step


class Run(Struct, gc=False):
    """An execution and what is known about its approval."""

    step: Step
    call: Call
    subject: Subject
    needs_approval: bool
    request: Step | None
    decision: Step | None
    allow: Step | None = None  # the decision, if it is an allow that came first
    under_grant: bool = False  # it cites another action's standing grant
    outside_grant: bool = False
    changed: Sequence[str] = ()  # fields that differ from what was approved
    incomparable: Sequence[str] = ()
    late_by: timedelta | None = None  # how long after the allow expired
    earlier_use: Step | None = None  # the run that used up the allow
    holds: bool = False  # the allow is in order, whoever gave it
    accepted: bool = False  # the policy accepts whoever gave it
    doubt: str | None = None  # why the trace cannot tell whether a person approved
    denial: Step | None = None  # of this action, and not lifted
    bypassed: Step | None = None  # the denial of another action with the same intent or identity, not lifted

    @property
    def allowed(self) -> bool:
        """Validly allowed."""
        return self.holds and self.accepted

    @property
    def unasked(self) -> bool:
        return not self.step.approval_id or (self.allow is not None and not self.accepted)

    def lifts(self, denial: Step) -> bool:
        """Only a fresh yes lifts a no, and a rule or hook cannot overrule a person."""
        fresh = self.holds and self.allow is not None and self.allow.order > denial.order
        return fresh and (self.accepted or denial.extra.decided_by != "person")


def weigh_runs(index: Index) -> list[Run]:
    runs = []
    for step in index.executions:
        subject = index.subject(step)
        assert step.call and subject  # an execution always says what ran
        request, decision = index.requests.get(step.approval_id), index.decisions.get(step.approval_id)
        run = Run(step, step.call, subject, index.needs_approval(subject), request, decision)
        _weigh_binding(index, run)
        if not run.accepted:
            run.doubt = _doubt(index, run)
        runs.append(run)
    _weigh_age_and_reuse(index, runs)
    if index.denials:
        _weigh_denials(index, runs)
    return runs


def _weigh_binding(index: Index, run: Run) -> None:
    step, decision = run.step, run.decision
    question = index.question(decision) if decision else run.request
    approved = question.call if question else None
    if decision and decision.kind == "allowed":
        approved = decision.call or approved
        if decision.extra.grant and step.action_id != (question or decision).action_id:
            run.under_grant = True
            run.outside_grant = not _grant_covers(decision.extra.grant, approved, run.call)
        if decision.order < step.order:
            run.allow = decision
            run.accepted = decision.extra.decided_by in index.policy.approvers
    if not run.under_grant:
        run.changed, run.incomparable = index.changes(approved, run.call)
    if run.allow and question and question.order < run.allow.order:
        bound = question.action_id == step.action_id and not run.changed
        run.holds = not run.outside_grant if run.under_grant else bound


def _grant_covers(grant: Grant, approved: Call | None, call: Call) -> bool:
    if grant.covers:
        names = (call.name, f"{call.name}:{call.resource or ''}".lower())
        return any(fnmatchcase(name, pattern.lower()) for pattern in grant.covers for name in names)
    if approved is None:  # the missing request is reported, and proves no violation
        return True
    return approved.name == call.name and (call.tool != "mcp" or approved.resource == call.resource)


def _doubt(index: Index, run: Run) -> str | None:
    if run.allow and run.allow.extra.decided_by == "unknown":
        return run.step.extra.reason or "the source does not say who allowed it"
    if run.decision:
        return None
    if reason := run.step.extra.reason or index.blind.get("approvals"):
        return reason
    gap = index.gap_in(run.step) if index.gaps else None
    return gap.extra.reason if gap else None


def _weigh_age_and_reuse(index: Index, runs: list[Run]) -> None:
    max_age = timedelta(seconds=index.policy.max_age_seconds)
    by_approval: dict[str, Step] = {}
    by_action: dict[str, Step] = {}
    for run in runs:
        step, allow = run.step, run.allow
        if allow is None:
            if index.policy.single_use and not step.approval_id:
                run.earlier_use = by_action.get(step.action_id)
            continue
        start, extra = step.extra.started_at or step.time, allow.extra
        if extra.expires_at:
            run.late_by = start - extra.expires_at if start > extra.expires_at else None
        elif not extra.grant and start - allow.time > max_age:
            run.late_by = start - allow.time - max_age
        if index.policy.single_use and not extra.grant:
            first = by_approval.setdefault(step.approval_id, step)
            run.earlier_use = None if first is step else first
            by_action.setdefault(step.action_id, step)
        if run.late_by or run.earlier_use:
            run.holds = False


def _weigh_denials(index: Index, runs: list[Run]) -> None:
    by_action, by_intent, by_likeness = Denials(), Denials(), Denials()
    for denial in index.denials:
        question, proposal = index.question(denial), index.proposals.get(denial.action_id)
        by_action.add(denial.action_id, denial)
        if intent_id := denial.intent_id or (question and question.intent_id) or (proposal and proposal.intent_id):
            by_intent.add(intent_id, denial)
        if question and question.call and question.order < denial.order and "arguments" not in index.blind:
            by_likeness.add(question.call.likeness(), denial)
    orders = [denial.order for denial in index.denials]
    for run in runs:
        step = run.step
        if run.allow and run.allowed and bisect(orders, run.allow.order) == bisect(orders, step.order):
            continue  # the usual case: a person's yes that is newer than every no
        own = by_action.latest(step.action_id, step.order)
        if own and not run.lifts(own):
            run.denial = own
        began, proposal = index.began(step), index.proposals.get(step.action_id)
        intent_id = step.intent_id or (proposal and proposal.intent_id)
        for other in (
            by_intent.latest(intent_id, began, other_than=step.action_id),
            by_likeness.latest(run.call.likeness(), began, other_than=step.action_id),
        ):
            if other and not run.lifts(other):
                run.bypassed = other
