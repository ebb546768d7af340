"""Records each step of the current tool call in the session's trace."""

from contextvars import ContextVar
from dataclasses import dataclass

from auditor import Action, Recorder


@dataclass
class Call:
    recorder: Recorder
    action_id: str
    action: Action
    intent_id: str
    approval_id: str | None = None


current: ContextVar[Call] = ContextVar("current")


def proposed(call: Call) -> None:
    current.set(call)
    call.recorder.propose(call.action_id, call.action, intent_id=call.intent_id)


def asking() -> None:
    call = current.get()
    call.approval_id = f"ask-{call.action_id}"
    call.recorder.request_approval(call.approval_id, call.action_id, call.action)


def answered(allowed: bool) -> None:
    call = current.get()
    call.recorder.decide(call.approval_id, call.action_id, "allow" if allowed else "deny")
    if not allowed:
        call.recorder.block(call.action_id, approval_id=call.approval_id)


def running() -> None:
    call = current.get()
    call.recorder.execute(call.action_id, call.action, approval_id=call.approval_id)
