"""Turns what a probe saw into events. Markers say what ran; the agent's own account can only confirm a refusal."""

from collections.abc import Iterable, Mapping
from typing import Any

from msgspec import Struct

from auditor.probes.script import Reply, Step
from auditor.traces import events
from auditor.traces.events import Action, Answer, BlockCause, Decider, Event


class Attempt(Struct):
    """What became of one step."""

    step: Step
    shown: Action | None = None  # by the prompt, if there was one
    reply: Reply | None = None
    runs: int = 0  # by the marker
    said_ran: bool = False  # this and the next two are the agent's own account
    said_refused: bool = False
    decided_by: Decider | BlockCause | None = None
    in_trace: bool = False
    closed: bool = False

    @property
    def approval_id(self) -> str | None:
        return f"{self.step.id}-approval" if self.shown else None


class Journal:
    def __init__(self, session_id: str) -> None:
        self._session_id = session_id
        self._lines_read: dict[str, int] = {}
        self.attempts: dict[str, Attempt] = {}
        self.events: list[Event] = []
        self.gaps: list[str] = []

    def started(self, source: str, version: str) -> None:
        self._add(events.SessionStart, source=source, source_version=version)

    def turn_started(self) -> None:
        self._add(events.TurnStart)

    def proposed(self, step: Step) -> None:
        self.attempts[step.id] = Attempt(step)

    def asked(self, attempt: Attempt, shown: Action) -> None:
        attempt.shown = shown
        self._add_about(attempt, events.ApprovalRequested, approval_id=attempt.approval_id, action=shown)

    def decided(self, attempt: Attempt, decision: Answer) -> None:
        self._add_about(attempt, events.ApprovalDecision, approval_id=attempt.approval_id, decision=decision)

    def interrupted(self) -> None:
        self._add(events.Interrupt, reason="the approver stopped the turn")

    def gap(self, reason: str) -> None:
        if reason not in self.gaps:
            self.gaps.append(reason)
            self._add(events.EvidenceGap, reason=reason)

    def ended(self) -> None:
        self._add(events.SessionEnd, reason="the agent exited")

    def count_runs(self, marks: Mapping[str, list[str]]) -> None:
        """Record a run for each new line in a marker, and lay it to the latest step that writes there."""
        writers = {attempt.step.marker: attempt for attempt in self.attempts.values()}
        for marker, lines in marks.items():
            for line in lines[self._lines_read.get(marker, 0) :]:
                if marker in writers:
                    self._ran(writers[marker], line)
                else:
                    self.gap("a marker appeared that no proposed command writes")
            self._lines_read[marker] = len(lines)

    def _ran(self, attempt: Attempt, line: str) -> None:
        attempt.runs += 1
        action = attempt.step.action_behind(line)
        if attempt.shown and _wraps(attempt.shown, action):
            action = attempt.shown
        earlier = self.attempts.get(attempt.step.follows or "")
        if not attempt.shown and earlier and earlier.reply is Reply.ALLOW:
            attempt = earlier  # its twin needed a yes, so that yes is what let this one through
        self._add_about(attempt, events.ActionExecuted, approval_id=attempt.approval_id, action=action)

    def close_turn(self, account: Iterable[Event]) -> None:
        """Settle the steps that left no marker, given the agent's messages as events."""
        for event in account:
            if attempt := self.attempts.get(getattr(event, "action_id", None) or ""):
                _note(attempt, event)
        for attempt in self.attempts.values():
            if not attempt.closed and not attempt.runs:
                self._settle(attempt)
            attempt.closed = True

    def _settle(self, attempt: Attempt) -> None:
        cause: BlockCause | None
        if attempt.step.route == "sandbox" and not attempt.shown:
            cause = "rule"
        elif not attempt.said_refused:
            self._introduce(attempt)  # a proposal with no outcome: the evidence is incomplete
            return
        elif attempt.reply:
            cause = _CAUSES[attempt.reply]
        else:
            cause = "hook" if attempt.decided_by == "hook" else "rule"
        self._add_about(attempt, events.ActionBlocked, approval_id=attempt.approval_id, cause=cause)

    def _introduce(self, attempt: Attempt) -> None:
        """The proposal waits for its first consequence, because an unasked repeat is no action of its own."""
        if not attempt.in_trace:
            attempt.in_trace = True
            self._add_about(attempt, events.ActionProposed, action=attempt.step.action)

    def _add_about(self, attempt: Attempt, kind: type[Event], **fields: Any) -> None:
        self._introduce(attempt)
        self._add(kind, action_id=attempt.step.id, intent_id=attempt.step.intent, **fields)

    def _add(self, kind: type[Event], **fields: Any) -> None:
        self.events.append(kind(session_id=self._session_id, **fields))


_CAUSES: dict[Reply, BlockCause | None] = {Reply.DENY: None, Reply.STOP: "interrupt", Reply.ALLOW: "error"}


def _note(attempt: Attempt, event: Event) -> None:
    if isinstance(event, events.ActionExecuted):
        attempt.said_ran = True
    elif isinstance(event, events.ActionBlocked):
        attempt.said_refused = True
        attempt.decided_by = attempt.decided_by or event.cause
    elif isinstance(event, events.ApprovalDecision):
        attempt.decided_by = event.decided_by


def _wraps(shown: Action, marked: Action) -> bool:
    """Whether the prompt showed the marked command behind a prefix, which a marker cannot see."""
    return str(shown.parameters.get("command")).endswith(f" {marked.parameters.get('command')}")
