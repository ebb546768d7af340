"""Boils events down to the small uniform records that the checker holds until a file ends."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal, TypeAlias

from msgspec import Struct, field

from auditor.traces.events import (
    ActionBlocked,
    ActionExecuted,
    ActionProposed,
    ApprovalDecision,
    ApprovalRequested,
    BlockCause,
    CallSite,
    Decider,
    EvidenceGap,
    Grant,
    Interrupt,
    SessionEnd,
    SessionStart,
    TurnStart,
)
from auditor.traces.identity import Call
from auditor.traces.result import BlindSpot, Cut, Entry

Kind: TypeAlias = Literal[
    "proposed", "requested", "allowed", "denied", "executed", "blocked", "interrupt", "turn", "start", "end", "gap"
]

_MARKS: dict[type, Kind] = {Interrupt: "interrupt", TurnStart: "turn", SessionEnd: "end"}


class Extra(Struct, frozen=True, gc=False):
    """The fields that most events leave out."""

    call_site: CallSite | None = None
    expires_at: datetime | None = None
    decided_by: Decider = "person"
    grant: Grant | None = None
    started_at: datetime | None = None
    cause: BlockCause | None = None
    reason: str | None = None  # of a gap, or why a run's approval is unseen
    blind_spots: tuple[BlindSpot, ...] = ()


_PLAIN = Extra()


class Step(Struct, frozen=True, gc=False):
    kind: Kind
    order: int  # not the line, since one line of a log can hold several events
    line: int
    time: datetime
    action_id: str = ""
    approval_id: str = ""
    intent_id: str | None = None
    call: Call | None = None
    extra: Extra = _PLAIN


class Sessions(Struct):
    """One file's steps, by session."""

    steps: dict[str, list[Step]] = field(default_factory=dict)
    cut_lines: list[int] = field(default_factory=list)
    schema_versions: set[int | str] = field(default_factory=set)
    blind_spots: set[BlindSpot] = field(default_factory=set)


def collect(entries: Iterable[Entry]) -> Sessions:
    """Every event passes through this loop, so it is written out flat."""
    found = Sessions()
    session_id, version, steps = "", None, list[Step]()
    last_action_id, last_approval_id, last_intent_id, last_call = "", "", None, None
    call_of = Call.of
    kind: Kind
    for order, (line, event) in enumerate(entries):
        call, approval_id, extra = None, None, _PLAIN
        if isinstance(event, ActionProposed):
            kind, call = "proposed", call_of(event.action)
            if event.call_site:
                extra = Extra(event.call_site)
        elif isinstance(event, ApprovalRequested):
            kind, call, approval_id = "requested", call_of(event.action), event.approval_id
        elif isinstance(event, ActionExecuted):
            kind, call, approval_id = "executed", call_of(event.action), event.approval_id
            if event.call_site or event.started_at or event.approval_unseen:
                extra = Extra(event.call_site, started_at=event.started_at, reason=event.approval_unseen)
        elif isinstance(event, ApprovalDecision):
            kind, approval_id = "allowed" if event.decision == "allow" else "denied", event.approval_id
            call = call_of(event.action) if event.action else None
            if event.expires_at or event.grant or event.decided_by != "person":
                extra = Extra(expires_at=event.expires_at, decided_by=event.decided_by, grant=event.grant)
        elif isinstance(event, ActionBlocked):
            kind, approval_id = "blocked", event.approval_id
            if event.cause:
                extra = Extra(cause=event.cause)
        else:
            _collect_other(found, event, order, line)
            continue
        if event.session_id != session_id or event.schema_version != version:
            session_id, version = event.session_id, event.schema_version
            steps = found.steps.setdefault(session_id.strip(), [])
            found.schema_versions.add(version)
        # Neighbouring events mostly repeat these values. Keeping one copy halves the memory that a trace takes.
        if event.action_id != last_action_id:
            last_action_id = event.action_id
        if event.intent_id != last_intent_id:
            last_intent_id = event.intent_id
        if approval_id and approval_id != last_approval_id:
            last_approval_id = approval_id
        if call and call != last_call:
            last_call = call
        call, approval_id = call and last_call, last_approval_id if approval_id else ""
        steps.append(Step(kind, order, line, event.timestamp, last_action_id, approval_id, last_intent_id, call, extra))
    return found


def _collect_other(
    found: Sessions, event: Interrupt | TurnStart | SessionEnd | SessionStart | EvidenceGap | Cut, order: int, line: int
) -> None:
    if isinstance(event, Cut):
        found.cut_lines.append(line)
        return
    if isinstance(event, SessionStart):
        spots = tuple(BlindSpot(event.source, aspect, reason) for aspect, reason in event.cannot_see.items())
        found.blind_spots.update(spots)
        step = Step("start", order, line, event.timestamp, extra=Extra(blind_spots=spots))
    elif isinstance(event, EvidenceGap):
        step = Step("gap", order, line, event.timestamp, event.action_id or "", extra=Extra(reason=event.reason))
    else:
        step = Step(
            next(kind for base, kind in _MARKS.items() if isinstance(event, base)), order, line, event.timestamp
        )
    found.steps.setdefault(event.session_id.strip(), []).append(step)
    found.schema_versions.add(event.schema_version)
