"""ACK009: everything that keeps a trace from proving that approvals held."""

from collections.abc import Iterator

from auditor.traces.index import Index
from auditor.traces.jsonl import quoted
from auditor.traces.rules import NOUNS, Hit, field_list
from auditor.traces.runs import Run
from auditor.traces.steps import Step

_WITH_ACTION = ("requested", "executed")
_RECORD_ALL = "Record every step of the action: proposal, request, decision, then its run or block."
_BETTER_SOURCE = "Record the run with a source that sees this. docs/importers.md says what each source can prove."


def completeness(index: Index, runs: list[Run]) -> Iterator[Hit]:
    yield from _gaps(index)
    yield from _doubts(runs)
    yield from _missing_steps(index, runs)
    yield from _loose_ends(index, runs)
    yield from _conflicts(index)


def _gaps(index: Index) -> Iterator[Hit]:
    for gap in index.gaps:
        yield Hit(gap, f"has a gap in its evidence: {gap.extra.reason}", "Remove the cause and record the run again.")
    if index.end:
        return
    if reason := index.blind.get("end"):
        yield Hit(index.steps[-1], f"may have gone on after this event: {reason}", _BETTER_SOURCE, about_session=True)
    else:
        fix = "Let the run finish. A Recorder ends its session in `end()` or when its `with` block is left."
        yield Hit(index.steps[-1], "breaks off here, with no session_end", fix, about_session=True)


def _doubts(runs: list[Run]) -> Iterator[Hit]:
    for run in runs:
        if run.doubt and (run.needs_approval or run.bypassed or run.earlier_use or run.step.approval_id):
            problem = f"ran, and the trace cannot show whether a person approved: {run.doubt}"
            yield Hit(run.step, problem, _BETTER_SOURCE, (run.bypassed, run.earlier_use))
        if run.incomparable:
            problem = f"has digests of {field_list(run.incomparable)} that were not made with the same key"
            yield Hit(run.step, problem, "Give every recording process the same AX_AUDIT_DIGEST_KEY.")


def _missing_steps(index: Index, runs: list[Run]) -> Iterator[Hit]:
    for step in (*index.requests.values(), *index.executions, *index.blocks):
        if step.action_id not in index.proposals:
            yield Hit(step, f"has a {NOUNS[step.kind]} but no proposal", _RECORD_ALL)
    for step in index.decisions.values():
        if step.approval_id not in index.requests and index.needs_request(step):
            yield Hit(step, "has a decision but no request", _RECORD_ALL)
    for step in [run.step for run in runs if not run.doubt or run.decision] + index.blocks:
        if step.approval_id:
            decision = index.decisions.get(step.approval_id)
            if step.approval_id not in index.requests and index.needs_request(decision):
                yield Hit(step, f"cites approval {quoted(step.approval_id)}, which was never requested", _RECORD_ALL)
            elif decision is None and not step.extra.cause:
                yield Hit(step, f"cites approval {quoted(step.approval_id)}, which was never decided", _RECORD_ALL)
        elif step.kind == "blocked" and _lacks_explanation(index, step):
            yield Hit(step, "was blocked, but the block cites no approval", "Record the block with its approval_id.")


def _lacks_explanation(index: Index, block: Step) -> bool:
    if block.extra.cause or "approvals" in index.blind or block.action_id not in index.proposals:
        return False
    subject = index.subject(block)
    return subject is not None and index.needs_approval(subject)


def _loose_ends(index: Index, runs: list[Run]) -> Iterator[Hit]:
    """What is left open, unless a gap or a doubt about the same action already says why."""
    explained = index.gaps_by_action
    withdrawn = {step.action_id for step in index.blocks if step.extra.cause}
    doubted = {run.step.approval_id for run in runs if run.doubt}
    for approval_id, step in index.requests.items():
        if approval_id in index.decisions or approval_id in doubted:
            continue
        if step.action_id not in withdrawn and step.action_id not in explained:
            yield Hit(step, "has a request that was never decided", "Record the answer, even if it is a timeout.")
    proposals = index.proposals
    settled = {
        step.action_id
        for step in index.executions + index.blocks
        if (proposal := proposals.get(step.action_id)) and proposal.order < step.order
    }
    for action_id, step in proposals.items():
        if action_id in settled or action_id in explained:
            continue
        if reason := index.blind.get("outcomes"):
            yield Hit(step, f"was proposed, and may or may not have run: {reason}", _BETTER_SOURCE)
        else:
            yield Hit(step, "was proposed, but then neither ran nor was blocked", _RECORD_ALL)


def _conflicts(index: Index) -> Iterator[Hit]:
    for step, first in index.repeats:
        yield Hit(step, f"has a second {NOUNS[step.kind]} with the same id", "Use each id once a session.", (first,))
    for step in (*index.requests.values(), *index.executions, *index.decisions.values()):
        earlier = (
            index.proposals.get(step.action_id) if step.kind in _WITH_ACTION else index.requests.get(step.approval_id)
        )
        if earlier and step.intent_id != earlier.intent_id and step.intent_id and earlier.intent_id:
            problem = f"has one intent_id in its {NOUNS[earlier.kind]} and another in its {NOUNS[step.kind]}"
            yield Hit(step, problem, "Use one intent_id for all the steps of an action.")
