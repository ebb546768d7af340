"""Hand instrumentation: a drop-in for AgentAck's `Action` and `Recorder`."""

import os
import sys
from datetime import timedelta
from threading import RLock
from typing import Any, Self

import msgspec

from auditor.traces.events import (
    AGENTACK,
    EXTENDED,
    Action,
    ActionBlocked,
    ActionExecuted,
    ActionProposed,
    ApprovalDecision,
    ApprovalRequested,
    CallSite,
    Decider,
    Event,
    Grant,
    Interrupt,
    SchemaVersion,
    SessionEnd,
    TurnStart,
    now,
)
from auditor.traces.writer import TraceWriter

__all__ = ["Action", "Recorder"]


class Recorder:
    """Writes one session's approval events to a trace file.

    Threads may share a recorder. Each event is with the operating system when its method returns, so it outlives the
    process. By default the file is one that AgentAck reads; `schema_version="ax/1"` adds the call site of each
    proposal and run, `new_turn`, and the `decided_by` and `standing` arguments of `decide`.
    """

    def __init__(
        self,
        path: str | os.PathLike[str],
        session_id: str,
        *,
        append: bool = False,
        schema_version: SchemaVersion = AGENTACK,
    ) -> None:
        if schema_version not in (AGENTACK, EXTENDED):
            raise ValueError(f"schema_version must be {AGENTACK} or {EXTENDED!r}, not {schema_version!r}")
        _require_names(session_id=session_id)
        self.session_id = session_id
        self._schema_version = schema_version
        self._lock = RLock()  # re-entrant, because a signal handler may call `interrupt`
        self._ended = False
        self._writer = TraceWriter(path, append=append)
        self.path = self._writer.path

    def propose(self, action_id: str, action: Action, *, intent_id: str | None = None) -> None:
        """The agent wants to act. Actions that serve one goal share an `intent_id`."""
        ids = {"action_id": action_id, "intent_id": intent_id}
        self._record(ActionProposed, ids, action=_checked(action), call_site=self._call_site())

    def request_approval(
        self, approval_id: str, action_id: str, presented_action: Action, *, intent_id: str | None = None
    ) -> None:
        """A person is shown `presented_action` and asked."""
        ids = {"approval_id": approval_id, "action_id": action_id, "intent_id": intent_id}
        self._record(ApprovalRequested, ids, action=_checked(presented_action))

    def decide(
        self,
        approval_id: str,
        action_id: str,
        decision: str,
        *,
        intent_id: str | None = None,
        ttl_seconds: float | None = None,
        decided_by: Decider = "person",
        standing: bool = False,
    ) -> None:
        """The answer, `"allow"` or `"deny"`. Later calls of the same tool may cite a `standing` allow."""
        if decision not in ("allow", "deny"):
            raise ValueError(f"decision must be 'allow' or 'deny', not {decision!r}")
        if standing or decided_by != "person":
            self._require_extended("decided_by and standing need")
        timestamp = now()
        self._record(
            ApprovalDecision,
            {"approval_id": approval_id, "action_id": action_id, "intent_id": intent_id},
            timestamp=timestamp,
            decision=decision,
            expires_at=None if ttl_seconds is None else timestamp + timedelta(seconds=ttl_seconds),
            decided_by=msgspec.convert(decided_by, Decider),
            grant=Grant() if standing else None,
        )

    def execute(
        self, action_id: str, action: Action, *, approval_id: str | None = None, intent_id: str | None = None
    ) -> None:
        """The action runs. Call this just before the effect, with the arguments that it really gets."""
        ids = {"action_id": action_id, "approval_id": approval_id, "intent_id": intent_id}
        self._record(ActionExecuted, ids, action=_checked(action), call_site=self._call_site())

    def block(
        self,
        action_id: str,
        *,
        approval_id: str | None = None,
        intent_id: str | None = None,
        reason: str | None = None,
    ) -> None:
        """The action will not run."""
        ids = {"action_id": action_id, "approval_id": approval_id, "intent_id": intent_id}
        self._record(ActionBlocked, ids, reason=_text(reason))

    def interrupt(self, *, reason: str | None = None) -> None:
        """A person told the agent to stop."""
        self._record(Interrupt, {}, reason=_text(reason))

    def new_turn(self) -> None:
        """A person gave a new prompt, so the agent may act again after an interrupt."""
        self._require_extended("new_turn needs")
        self._record(TurnStart, {})

    def end(self, *, reason: str | None = None) -> None:
        """Mark the session as complete. A second call does nothing."""
        with self._lock:
            if not self._ended:
                self._record(SessionEnd, {}, reason=_text(reason))
                self._ended = True

    def close(self) -> None:
        """Close the file without ending the session, which another recorder can continue with `append=True`."""
        with self._lock:
            self._writer.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error_type: type[BaseException] | None, *details: object) -> None:
        try:
            self.end(reason=None if error_type is None else f"ended by {error_type.__name__}")
        finally:
            self.close()

    def _record(self, kind: type[Event], ids: dict[str, str | None], **fields: Any) -> None:
        _require_names(**{name: value for name, value in ids.items() if value is not None or _is_required(kind, name)})
        fields.update(ids)
        with self._lock:
            if self._ended:
                raise RuntimeError("the session has ended, so no more events can be recorded")
            self._writer.write(kind(schema_version=self._schema_version, session_id=self.session_id, **fields))

    def _require_extended(self, subject: str) -> None:
        if self._schema_version != EXTENDED:
            raise ValueError(f"{subject} Recorder(..., schema_version={EXTENDED!r})")

    def _call_site(self) -> CallSite | None:
        if self._schema_version != EXTENDED:
            return None
        caller = sys._getframe(2)
        return CallSite(caller.f_code.co_filename, caller.f_lineno or 1, caller.f_code.co_name)


def _is_required(kind: type[Event], name: str) -> bool:
    return name == "action_id" or (name == "approval_id" and kind in (ApprovalRequested, ApprovalDecision))


def _require_names(**names: object) -> None:
    """Refuse at once what would otherwise make the whole trace unreadable."""
    for field, value in names.items():
        if not isinstance(value, str) or not value.strip():
            raise ValueError(f"{field} must be a string that is not blank, not {value!r}")


def _checked(action: Action) -> Action:
    """Any object with an action's four attributes will do, AgentAck's own among them."""
    _require_names(tool=action.tool, operation=action.operation)
    if not isinstance(action.parameters, dict):
        raise TypeError(f"parameters must be a dict, not {type(action.parameters).__name__}")
    return Action(action.tool, action.operation, _text(action.resource), action.parameters)


def _text(value: object) -> str | None:
    return None if value is None else str(value)
