"""The life of each action, for reports that list them all."""

from collections.abc import Iterator

from auditor.traces.events import Answer
from auditor.traces.index import Index
from auditor.traces.result import ActionRecord, Moment
from auditor.traces.runs import Run
from auditor.traces.steps import Step


def action_records(path: str, session_id: str, index: Index, runs: list[Run]) -> Iterator[ActionRecord]:
    lives: dict[str, list[Step]] = {}
    for step in index.steps:
        if step.action_id and step.kind != "gap":
            lives.setdefault(step.action_id, []).append(step)
    not_allowed = {run.step.action_id for run in runs if not run.allowed}
    for action_id, steps in lives.items():
        first, last = {step.kind: step for step in reversed(steps)}, {step.kind: step for step in steps}
        proposal, request, execution = first.get("proposed"), first.get("requested"), last.get("executed")
        decision: Answer | None = None
        intent_id = approval_id = None
        for step in steps:
            intent_id, approval_id = intent_id or step.intent_id, approval_id or step.approval_id
            if step.kind == "allowed" or step.kind == "denied":
                decision = "allow" if step.kind == "allowed" else "deny"
        yield ActionRecord(
            path=path,
            session_id=session_id,
            action_id=action_id,
            intent_id=intent_id,
            approval_id=approval_id or None,
            subject=index.subject(execution or proposal or steps[0]),
            decision=decision,
            proposed=proposal.call if proposal else None,
            presented=request.call if request else None,
            executed=execution.call if execution else None,
            ran=execution is not None,
            allowed=execution is not None and action_id not in not_allowed,
            denied="denied" in first,
            blocked="blocked" in first,
            timeline=tuple([Moment(step.line, step.kind, step.time) for step in steps]),
        )
