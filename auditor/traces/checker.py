"""Runs the nine rules over each session of each trace."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from auditor.model import Finding, Location, Tier
from auditor.traces import rules
from auditor.traces.completeness import completeness
from auditor.traces.events import Event
from auditor.traces.index import Index, by_order
from auditor.traces.jsonl import quoted
from auditor.traces.policy import Policy
from auditor.traces.records import action_records
from auditor.traces.result import (
    ActionRecord,
    Need,
    Refine,
    Subject,
    Trace,
    TraceCheck,
    TraceFinding,
    TraceInput,
    Usage,
)
from auditor.traces.rules import Hit
from auditor.traces.runs import Run, weigh_runs
from auditor.traces.steps import Step, collect

RULES: dict[str, Callable[[Index, list[Run]], Iterator[Hit]]] = {
    "ACK001": rules.required_approval,
    "ACK002": rules.denied_action,
    "ACK003": rules.exact_binding,
    "ACK004": rules.replay,
    "ACK005": rules.expiry,
    "ACK006": rules.ordering,
    "ACK007": rules.route_around,
    "ACK008": rules.interrupt,
    "ACK009": completeness,
}

_DEFAULT_POLICY = Policy()
_LABELS = {
    "proposed": "proposed",
    "requested": "approval requested",
    "allowed": "allowed",
    "denied": "denied",
    "executed": "ran",
    "blocked": "blocked",
    "interrupt": "interrupted",
    "turn": "new turn",
    "start": "session started",
    "end": "session ended",
    "gap": "events lost",
}


def check_traces(
    traces: Iterable[Trace], policy: Policy = _DEFAULT_POLICY, *, refine: Refine | None = None, actions: bool = False
) -> TraceCheck:
    """Judge the traces, one at a time. `actions` adds a record of every action. Raises InputError."""
    checker = _Checker(policy, refine, actions)
    inputs = tuple(map(checker.check, traces))
    usage = tuple(use for use in checker.usage.values() if use.runs or use.denials)
    return TraceCheck(inputs=inputs, findings=tuple(checker.findings), usage=usage, actions=tuple(checker.records))


def check_events(
    events: Iterable[Event],
    policy: Policy = _DEFAULT_POLICY,
    *,
    path: str = "<events>",
    refine: Refine | None = None,
    actions: bool = False,
) -> TraceCheck:
    """Judge events in memory, as if each were one line of the file `path`."""
    return check_traces([Trace(path=path, entries=enumerate(events, 1))], policy, refine=refine, actions=actions)


class _Checker:
    def __init__(self, policy: Policy, refine: Refine | None, keep_records: bool) -> None:
        self.findings: list[TraceFinding] = []
        self.usage: dict[Subject, Usage] = {}
        self.records: list[ActionRecord] = []
        self._policy = policy
        self._covers = cache(policy.covers)
        self._refine = refine
        self._keep_records = keep_records

    def check(self, trace: Trace) -> TraceInput:
        sessions = collect(trace.entries)
        session_ids, event_count = tuple(sessions.steps), sum(map(len, sessions.steps.values()))
        findings = [_cut_line(trace.path, line) for line in sessions.cut_lines]
        for session_id in session_ids:
            index = Index(sessions.steps.pop(session_id), self._policy, lambda subject: self._use(subject).covered)
            runs = weigh_runs(index)
            findings += _judge(trace.path, session_id, index, runs)
            self._count(trace.path, index, runs)
            if self._keep_records:
                self.records += action_records(trace.path, session_id, index, runs)
        self.findings += sorted(findings, key=lambda found: (found.finding.location.line, found.finding.rule_id))
        return TraceInput(
            path=trace.path,
            format=trace.format,
            sha256=trace.sha256(),
            event_count=event_count,
            session_ids=session_ids,
            schema_versions=tuple(sorted(sessions.schema_versions, key=str)),
            blind_spots=tuple(sorted(sessions.blind_spots)),
        )

    def _use(self, subject: Subject) -> Usage:
        use = self.usage.get(subject)
        if use is None:
            need = self._refine(subject) if self._refine else Need.POLICY
            excused = need is Need.EXCUSED and self._policy.require_for is None
            covered = need is Need.REQUIRED or (not excused and self._covers(subject.name))
            use = self.usage[subject] = Usage(subject=subject, covered=covered)
        return use

    def _count(self, path: str, index: Index, runs: list[Run]) -> None:
        for run in runs:
            use = self._use(run.subject)
            use.runs += 1
            use.allowed_runs += run.allowed
            use.unasked_runs += run.unasked
            use.first_run = use.first_run or _place(path, run.step)
        for denial in index.denials:
            if subject := index.subject(denial):
                use = self._use(subject)
                use.denials += 1
                use.first_denial = use.first_denial or _place(path, denial)


def _judge(path: str, session_id: str, index: Index, runs: list[Run]) -> Iterator[TraceFinding]:
    """One finding for each rule and step, however many complaints the rule has about it."""
    for rule_id, rule in RULES.items():
        by_step: dict[tuple[int, bool], list[Hit]] = {}
        for hit in rule(index, runs):
            by_step.setdefault((hit.step.order, hit.about_session), []).append(hit)
        for hits in by_step.values():
            yield _finding(rule_id, hits, path, session_id, index)


def _finding(rule_id: str, hits: list[Hit], path: str, session_id: str, index: Index) -> TraceFinding:
    step = hits[0].step
    if hits[0].about_session:
        step = Step(step.kind, step.order, step.line, step.time)
    subject = index.subject(step)
    if step.action_id:
        name = (
            f"{subject.name[:160]} (action {quoted(step.action_id)})" if subject else f"Action {quoted(step.action_id)}"
        )
    else:
        name = f"Session {quoted(session_id)}"
    involved = [
        step,
        index.proposals.get(step.action_id),
        index.requests.get(step.approval_id),
        index.decisions.get(step.approval_id),
        *(other for hit in hits for other in hit.others),
    ]
    steps = sorted({other.order: other for other in involved if other}.values(), key=by_order)
    problem = "; it ".join(dict.fromkeys(hit.problem for hit in hits))
    finding = _trace_finding(
        rule_id,
        f"{name} {problem}.",
        _place(path, step),
        " ".join(dict.fromkeys(hit.fix for hit in hits)),
        about=subject.name if subject else step.kind,
        related=tuple(_place(path, other, step) for other in steps if other.line != step.line),
        flow=tuple(_place(path, other, step) for other in steps),
    )
    return TraceFinding(
        finding=finding,
        problem=problem,
        session_id=session_id,
        action_id=step.action_id or None,
        approval_id=step.approval_id or None,
        subject=subject,
    )


def _cut_line(path: str, line: int) -> TraceFinding:
    finding = _trace_finding(
        "ACK009",
        "The line is cut short, as a crash leaves it, so at least one event is lost.",
        Location(path, line, label="cut short"),
        "Find out why the process died, then record the run again.",
        about="cut",
    )
    return TraceFinding(finding=finding)


def _trace_finding(
    rule_id: str,
    message: str,
    location: Location,
    fix: str,
    *,
    about: str,
    related: tuple[Location, ...] = (),
    flow: tuple[Location, ...] = (),
) -> Finding:
    missing = rule_id == "ACK009"
    return Finding(
        rule_id=rule_id,
        message=message,
        location=location,
        tier=Tier.BACKLOG if missing else Tier.BLOCKER,
        tier_reason="evidence is missing, which proves no violation" if missing else "it happened in a recorded run",
        fix=fix,
        related=related,
        flow=flow,
        content_key=hashlib.sha256(f"{rule_id} {about}".encode()).hexdigest()[:32],
    )


def _place(path: str, step: Step, focus: Step | None = None) -> Location:
    label = _LABELS[step.kind]
    if step.extra.decided_by not in ("person", "unknown"):
        label += f" by a {step.extra.decided_by}"
    if focus and step.action_id and step.action_id != focus.action_id:
        label += f" (action {quoted(step.action_id)})"
    return Location(path, step.line, label=label)
