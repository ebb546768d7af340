"""What all importers share: a log that collects events, and sessions that follow each call to its outcome."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta
from typing import Any, ClassVar

from msgspec import Struct

from auditor.errors import InputError
from auditor.sources.importers.rows import EPOCH, Row, Unexpected
from auditor.traces.events import (
    Action,
    ActionBlocked,
    ActionExecuted,
    ActionProposed,
    Answer,
    ApprovalDecision,
    ApprovalRequested,
    Aspect,
    BlockCause,
    CallSite,
    Decider,
    Event,
    EvidenceGap,
    Grant,
    Interrupt,
    SessionEnd,
    SessionStart,
    TurnStart,
)
from auditor.traces.jsonl import quoted
from auditor.traces.result import Cut, Entry

_TICK = timedelta(microseconds=1)


class Agent(Struct, frozen=True):
    name: str
    major_versions: tuple[int, ...]  # those whose logs are understood


CLAUDE_CODE = Agent("Claude Code", (1, 2))
CODEX = Agent("Codex", (0,))


class ToolCall(Struct):
    id: str
    action: Action  # as proposed, or as the approver edited it
    start: datetime  # the earliest that it can have begun
    approval_id: str | None = None
    asked: bool = False
    answer: Answer | None = None
    withdrawn: bool = False  # an interrupt came while its question was open
    unseen: str | None = None  # why the log cannot show its approval
    edited: bool = False  # the approver sent the input back
    settled: bool = False

    @property
    def waiting(self) -> bool:
        return self.asked and self.answer is None


class Importer:
    """Reads one log. A subclass tells its format by a row, and turns each row into calls of a `Session`."""

    format: ClassVar[str]
    cannot_see: ClassVar[dict[Aspect, str]] = {}

    def __init__(self, path: str) -> None:
        self.path = path
        self.line = 1
        self.version: str | None = None
        self.sessions: dict[str, Session] = {}
        self._current: Session | None = None
        self._clock = EPOCH
        self._entries: list[Entry] = []

    @classmethod
    def recognises(cls, row: Row) -> bool:
        raise NotImplementedError

    def feed(self, row: Row) -> None:
        raise NotImplementedError

    def read(self, rows: Iterable[tuple[int, Row | Cut]]) -> Iterator[Entry]:
        for self.line, row in rows:
            if isinstance(row, Cut):
                self._entries.append((self.line, row))
                continue
            try:
                self.feed(row)
            except Unexpected as error:
                self.session().gap(f"the row is not in a form that ax-audit knows ({error})")
            yield from self._entries
            self._entries.clear()
        if not self.sessions:
            self.session().gap("the log holds no session and no tool call")
        for session in self.sessions.values():
            self.close(session)
        yield from self._entries

    def close(self, session: "Session") -> None:
        """The log has ended. If the session's last turn was over, nothing is missing from its end."""
        if session.idle:
            session.end()

    def session(self, session_id: str = "") -> "Session":
        """The session with this id, or else the one that the last row was about."""
        if not session_id and self._current:
            return self._current
        session_id = session_id or self.format
        if session_id not in self.sessions:
            self.sessions[session_id] = Session(self, session_id)
        self._current = self.sessions[session_id]
        return self._current

    def set_time(self, time: datetime | None) -> None:
        if time and time > self._clock:
            self._clock = time

    def emit(self, kind: type[Event], **fields: Any) -> datetime:
        """Many rows have no time, so the clock ticks with each event to keep times in the order of the log."""
        time, self._clock = self._clock, self._clock + _TICK
        self._entries.append((self.line, kind(timestamp=time, **fields)))
        return time

    def check_version(self, agent: Agent, version: str) -> None:
        found = re.match(r"v?(\d{1,9})\.", version)
        if found and int(found[1]) not in agent.major_versions:
            known = " and ".join(f"{major}.x" for major in agent.major_versions)
            raise self.unknown_version(f"{agent.name} {quoted(version)}; ax-audit reads those of {known}")
        self.version = version or self.version

    def unknown_version(self, writer: str) -> InputError:
        return InputError(
            f"unknown log version: this log was written by {writer}",
            remedy="Upgrade ax-audit, or record the agent with `ax-audit record hook` instead.",
            path=self.path,
            line=self.line,
        )


class Session:
    """Writes the events of one session. Each call gets one proposal and at most one outcome."""

    def __init__(self, log: Importer, session_id: str) -> None:
        self.id = session_id
        self.calls: dict[str, ToolCall] = {}
        self.open_calls: dict[str, ToolCall] = {}
        self.grants: dict[str, str] = {}  # the approval_id of each standing grant, by a key of the importer's choice
        self.interrupted: datetime | None = None
        self.idle = False  # the last turn is over, so the session is complete if the log ends here
        self.cannot_see = log.cannot_see
        self._log = log
        self._approvals = 0
        self._emit(SessionStart, source=log.format, source_version=log.version, cannot_see=log.cannot_see)

    def _emit(self, kind: type[Event], **fields: Any) -> datetime:
        return self._log.emit(kind, session_id=self.id, **fields)

    def propose(self, call_id: str, action: Action, call_site: CallSite | None = None) -> ToolCall:
        """A call that is already known stays as it is, since logs repeat rows."""
        if call_id not in self.calls:
            time = self._emit(ActionProposed, action_id=call_id, action=action, call_site=call_site)
            self.calls[call_id] = self.open_calls[call_id] = ToolCall(call_id, action, time)
            self.idle = False
        return self.calls[call_id]

    def call(self, call_id: str) -> ToolCall:
        if call_id not in self.calls:
            raise Unexpected(f"it is about call {quoted(call_id)}, whose start is not in the log")
        return self.calls[call_id]

    def ask(self, call: ToolCall, shown: Action) -> None:
        call.approval_id, call.asked, call.answer, call.action = self._new_approval(), True, None, shown
        self._emit(ApprovalRequested, action_id=call.id, approval_id=call.approval_id, action=shown)

    def decide(
        self,
        call: ToolCall,
        answer: Answer,
        by: Decider = "person",
        *,
        grant: Grant | None = None,
        edited: Action | None = None,
        late: bool = False,
    ) -> None:
        """`late` is for an answer that the log reveals only after the run."""
        approval_id = call.approval_id if call.waiting else self._new_approval()
        call.approval_id, call.answer, call.action = approval_id, answer, edited or call.action
        fields = {"decision": answer, "decided_by": by, "grant": grant, "action": edited}
        time = self._emit(ApprovalDecision, action_id=call.id, approval_id=approval_id, **fields)
        if not late:
            call.start = time

    def _new_approval(self) -> str:
        self._approvals += 1
        return f"approval-{self._approvals}"

    def remember_grant(self, call: ToolCall, *keys: str) -> None:
        if call.approval_id:
            self.grants.update(dict.fromkeys(keys, call.approval_id))

    def use_grant(self, call: ToolCall, key: str) -> bool:
        """Let a call that nobody was asked about cite the standing grant under `key`, if there is one."""
        if key in self.grants:
            call.approval_id, call.answer = self.grants[key], "allow"
        return key in self.grants

    def ran(self, call: ToolCall, unseen: str | None = None) -> None:
        if call.waiting:
            unseen = "the log holds the question but no answer, so it may have only the agent's side"
        if self._settle(call):
            unseen = None if call.answer else unseen or call.unseen
            fields = {"approval_id": call.approval_id, "started_at": call.start, "approval_unseen": unseen}
            self._emit(ActionExecuted, action_id=call.id, action=call.action, **fields)

    def blocked(self, call: ToolCall, cause: BlockCause = "error") -> None:
        """`cause` counts only if no denial explains the block."""
        if self._settle(call):
            stopped_by = None if call.answer == "deny" else "interrupt" if call.withdrawn else cause
            self._emit(ActionBlocked, action_id=call.id, approval_id=call.approval_id, cause=stopped_by)

    def outcome_unknown(self, call: ToolCall, reason: str) -> None:
        if self._settle(call):
            self._emit(EvidenceGap, action_id=call.id, reason=reason)

    def _settle(self, call: ToolCall) -> bool:
        call.settled = True
        return self.open_calls.pop(call.id, None) is not None

    def interrupt(self) -> None:
        if not self.interrupted:
            self.interrupted = self._emit(Interrupt)
            for call in self.open_calls.values():
                call.withdrawn = call.withdrawn or call.waiting

    def interrupt_heard(self) -> None:
        """The agent confirms an interrupt. A call that it began unasked in the meantime crossed it on the wire."""
        for call in self.open_calls.values():
            if self.interrupted and not call.asked:
                call.start = min(call.start, self.interrupted)

    def new_turn(self) -> None:
        self.idle = False
        if self.interrupted:
            self.interrupted = None
            self._emit(TurnStart)

    def gap(self, reason: str) -> None:
        self._emit(EvidenceGap, reason=reason)

    def end(self) -> None:
        for call in [call for call in self.open_calls.values() if call.withdrawn]:
            self.blocked(call)
        self._emit(SessionEnd)
