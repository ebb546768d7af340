"""Turns one hook call of Claude Code or Codex into events.

Each call is a process of its own, so the trace is the only memory: lock it, read its end, append.
"""

import hashlib
import json
import os
import re
import sys
from contextlib import suppress
from typing import Any, BinaryIO

import msgspec

from auditor import __version__
from auditor.errors import InputError
from auditor.sources.importers.actions import claude_action, codex_action
from auditor.sources.live.journal import new_session_id, trace_file
from auditor.sources.live.values import parameters
from auditor.traces import events as ev
from auditor.traces.digests import Digester
from auditor.traces.writer import TraceWriter

_TAIL = 4 << 20  # bytes of the trace that are read back
_NO_ANSWER = "hooks show that the agent wanted approval, but not who answered or how"
_NO_PROMPT = "no prompt was seen, and hooks do not say whether a rule or a person's standing grant allowed it"
_BLIND_SPOTS: dict[ev.Aspect, str] = {
    "outcomes": "no hook reports a call that was interrupted, nor, in Codex, one that was refused",
    "end": "the agent is still running, or it was killed before its SessionEnd hook",
}


def record_hook(payload: bytes, out: str, *, agent: str | None = None, raw_values: bool = False) -> None:
    """Append what the payload says. If it cannot be read, append a gap and raise InputError."""
    session = None
    try:
        hook = json.loads(payload)
        session = hook["session_id"].strip() or None
        if session is None:
            raise KeyError("session_id")
        agent = agent or ("codex" if "turn_id" in hook or "rollout-" in str(hook.get("transcript_path")) else "claude")
        with TraceWriter(trace_file(out, _file_name(session))) as writer, writer.path.open("rb") as trace:
            _lock(trace)
            writer.write(*_Step(hook, session, agent, _recent(trace, session), raw_values).events())
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        name = _file_name(session) if session else "unreadable-hooks"
        with TraceWriter(trace_file(out, name)) as writer:
            writer.write(
                ev.EvidenceGap(session_id=session or new_session_id(), reason="a hook's input could not be read")
            )
        problem = f"it has no {error}" if isinstance(error, KeyError) else "it is not a hook's JSON object"
        raise InputError(
            f"cannot read the hook's input: {problem}",
            remedy="Run this as a hook; see `ax-audit init --recorder claude`.",
        ) from error


def _file_name(session: str) -> str:
    if re.fullmatch(r"\w[\w-]{0,99}", session, re.ASCII):
        return session
    return hashlib.sha256(session.encode(errors="replace")).hexdigest()[:32]


def _lock(trace: BinaryIO) -> None:
    if sys.platform != "win32":
        import fcntl

        with suppress(OSError):  # some file systems have no locks; single appends are whole even there
            fcntl.flock(trace, fcntl.LOCK_EX)


def _recent(trace: BinaryIO, session: str) -> list[ev.Event]:
    trace.seek(max(0, trace.seek(0, os.SEEK_END) - _TAIL))
    decode, found = msgspec.json.Decoder(ev.Event).decode, []
    for line in trace:
        with suppress(ValueError, RecursionError):
            found.append(decode(line))
    return [event for event in found if event.session_id == session]


class _Step:
    """One hook call, and what the trace knew before it."""

    def __init__(self, hook: dict[str, Any], session: str, agent: str, past: list[ev.Event], raw_values: bool) -> None:
        self._hook, self._session, self._agent, self._raw_values = hook, session, agent, raw_values
        self._turn = f"turn {hook.get('prompt_id') or hook.get('turn_id')}"
        self._new: list[ev.Event] = []
        self._live = False
        self._stopped: ev.Interrupt | None = None
        self._open: dict[str, ev.ActionProposed] = {}
        self._asked: set[str] = set()
        self._known: set[str] = set()
        for event in past:
            self._recall(event)

    def _recall(self, event: ev.Event) -> None:
        match event:
            case ev.SessionStart() | ev.SessionEnd():
                self._live, self._stopped = isinstance(event, ev.SessionStart), None
            case ev.Interrupt():
                self._stopped = event
            case ev.TurnStart():
                self._stopped = None
            case ev.ActionProposed():
                self._open[event.action_id] = event
                self._known.add(event.action_id)
            case ev.ApprovalRequested():
                self._asked.add(event.action_id)
            case ev.ActionExecuted() | ev.ActionBlocked():
                self._open.pop(event.action_id, None)

    def _add(self, kind: Any, **fields: Any) -> None:
        self._new.append(kind(session_id=self._session, **fields))
        self._recall(self._new[-1])

    def events(self) -> list[ev.Event]:
        hook, name = self._hook, self._hook["hook_event_name"]
        if not self._live and not self._stopped:
            self._add(
                ev.SessionStart, source=f"{self._agent}-hooks", source_version=__version__, cannot_see=_BLIND_SPOTS
            )
        match name:
            case "UserPromptSubmit":
                self._add(ev.TurnStart)
            case "PreToolUse":
                self._propose()
            case "PermissionRequest":
                self._request()
            case "PostToolUse" | "PostToolUseFailure":
                self._execute()
            case "PermissionDenied":
                self._block(self._propose())
            case "PostToolBatch":  # a call that has had no PostToolUse by now did not run
                for call in hook["tool_calls"]:
                    self._block(call["tool_use_id"])
            case "Interrupt" if hook.get("source", "user") == "user":
                self._add(ev.Interrupt, reason=self._turn)
            case "SessionEnd":
                self._add(ev.SessionEnd)
        return self._new

    def _action(self) -> ev.Action:
        name = self._hook["tool_name"]
        if not name.strip():
            raise KeyError("tool_name")
        action = (codex_action if self._agent == "codex" else claude_action)(
            name, parameters(self._hook.get("tool_input"))
        )
        return action if self._raw_values else Digester().action(action)

    def _propose(self) -> str:
        key: str = self._hook["tool_use_id"].strip()
        if not key:
            raise KeyError("tool_use_id")
        if key not in self._known:
            # An interrupt stops one turn of the main agent. Other turns start with no prompt, and subagents go on.
            if self._stopped and (self._stopped.reason != self._turn or self._hook.get("agent_id")):
                self._add(ev.TurnStart)
            self._add(ev.ActionProposed, action_id=key, action=self._action())
        return key

    def _request(self) -> None:
        """The payload has no id, so it belongs to the newest open call that it repeats. Codex adds a description."""
        shown = self._action()
        for key, proposal in reversed(self._open.items()):
            action = proposal.action
            same_tool = (action.tool, action.operation, action.resource) == (
                shown.tool,
                shown.operation,
                shown.resource,
            )
            repeated = all(shown.parameters.get(name) == value for name, value in action.parameters.items())
            if same_tool and repeated and key not in self._asked:
                self._add(ev.ApprovalRequested, action_id=key, approval_id=key, action=action)
                return
        self._add(ev.EvidenceGap, reason="a permission request matches no open call")

    def _execute(self) -> None:
        if self._hook["tool_use_id"] not in self._known and self._stopped:
            self._add(ev.TurnStart)  # its start was not seen, so it cannot be held against the agent
        key = self._propose()
        if key not in self._open:
            return  # the hook is installed twice
        unseen = None if self._hook.get("permission_mode") == "bypassPermissions" else _NO_PROMPT
        if key in self._asked:
            unseen = _NO_ANSWER
            self._add(ev.ApprovalDecision, action_id=key, approval_id=key, decision="allow", decided_by="unknown")
        started = self._open[key].timestamp
        self._add(ev.ActionExecuted, action_id=key, action=self._action(), started_at=started, approval_unseen=unseen)

    def _block(self, key: str) -> None:
        if key in self._open:
            self._add(ev.ActionBlocked, action_id=key, cause="rule", reason="refused; hooks do not say by whom")
