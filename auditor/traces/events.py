"""The events of a trace, one class per type: AgentAck's schema 2 and its superset `ax/1`."""

from datetime import UTC, datetime
from functools import partial
from typing import Annotated, Any, Final, Literal, Self, TypeAlias

from msgspec import Meta, Struct, convert, field

AGENTACK: Final = 2
EXTENDED: Final = "ax/1"

SchemaVersion: TypeAlias = Literal[2, "ax/1"]
Name: TypeAlias = Annotated[str, Meta(min_length=1)]
Instant: TypeAlias = Annotated[datetime, Meta(tz=True)]
Answer: TypeAlias = Literal["allow", "deny"]
Decider: TypeAlias = Literal["person", "rule", "hook", "model", "unknown"]
BlockCause: TypeAlias = Literal["interrupt", "rule", "hook", "timeout", "error"]
Aspect: TypeAlias = Literal["approvals", "requests", "arguments", "outcomes", "interrupts", "end"]

now = partial(datetime.now, UTC)


class _Record(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True, gc=False):
    pass


class Action(_Record, frozen=True):
    """What an agent wants to do, such as `Action("shell", "run", parameters={"argv": ["make"]})`."""

    tool: Name
    operation: Name
    resource: str | None = None
    parameters: dict[str, Any] = field(default_factory=dict)

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> Self:
        """The action that `data` spells out. Raises ValueError if it is not one."""
        return convert(data, cls)

    def to_dict(self) -> dict[str, Any]:
        data = {"tool": self.tool, "operation": self.operation, "parameters": self.parameters}
        return data if self.resource is None else {**data, "resource": self.resource}


class CallSite(_Record, frozen=True):
    """The code that carries out an action. The path is absolute or relative to the project root."""

    path: Name
    line: Annotated[int, Meta(ge=1, le=2**31 - 1)]
    function: str | None = None


class Grant(_Record, frozen=True):
    """Makes an allow a standing one, which later actions may cite.

    `covers` holds globs over `tool:operation` or `tool:operation:resource`. If it is empty, the grant covers the tool
    and operation that were asked about, and for an MCP call only that resource.
    """

    scope: Literal["session", "always"] = "session"
    covers: tuple[Name, ...] = ()


class _Event(_Record, frozen=True, kw_only=True, tag_field="type"):
    # A factory, because a plain default would be left out when the event is written.
    schema_version: SchemaVersion = field(default_factory=lambda: EXTENDED)
    timestamp: Instant = field(default_factory=now)
    session_id: Name


class _ActionEvent(_Event, frozen=True, kw_only=True):
    action_id: Name
    intent_id: Name | None = None


class ActionProposed(_ActionEvent, frozen=True, kw_only=True, tag="action_proposed"):
    """The agent wants to act."""

    action: Action
    call_site: CallSite | None = None


class ApprovalRequested(_ActionEvent, frozen=True, kw_only=True, tag="approval_requested"):
    """Somebody is asked. `action` is what they were shown."""

    approval_id: Name
    action: Action


class ApprovalDecision(_ActionEvent, frozen=True, kw_only=True, tag="approval_decision"):
    """The answer. `action` is set if the approver edited the action, and is then what may run."""

    approval_id: Name
    decision: Answer
    expires_at: Instant | None = None
    decided_by: Decider = "person"
    grant: Grant | None = None
    action: Action | None = None


class ActionExecuted(_ActionEvent, frozen=True, kw_only=True, tag="action_executed"):
    """The action ran, well or not.

    `started_at` dates a run that is logged when it ends. `approval_unseen` says why the source cannot tell whether
    this run was approved.
    """

    action: Action
    approval_id: Name | None = None
    call_site: CallSite | None = None
    started_at: Instant | None = None
    approval_unseen: Name | None = None


class ActionBlocked(_ActionEvent, frozen=True, kw_only=True, tag="action_blocked"):
    """The action did not run. `cause` is set if something other than an answer stopped it."""

    approval_id: Name | None = None
    reason: str | None = None
    cause: BlockCause | None = None


class Interrupt(_Event, frozen=True, kw_only=True, tag="interrupt"):
    """A person told the agent to stop."""

    reason: str | None = None


class SessionEnd(_Event, frozen=True, kw_only=True, tag="session_end"):
    """The session is over and nothing is missing from its end."""

    reason: str | None = None


class SessionStart(_Event, frozen=True, kw_only=True, tag="session_start"):
    """Names the source and gives a reason for each thing that it cannot see. After an end, it resumes the session."""

    source: Name
    source_version: str | None = None
    cannot_see: dict[Aspect, Name] = field(default_factory=dict)


class TurnStart(_Event, frozen=True, kw_only=True, tag="turn_start"):
    """A person gave a new prompt, which lifts an earlier interrupt."""


class EvidenceGap(_Event, frozen=True, kw_only=True, tag="evidence_gap"):
    """Events were lost here, for example because a recorder failed."""

    reason: Name
    action_id: Name | None = None


Event: TypeAlias = (
    ActionProposed
    | ApprovalRequested
    | ApprovalDecision
    | ActionExecuted
    | ActionBlocked
    | Interrupt
    | SessionEnd
    | SessionStart
    | TurnStart
    | EvidenceGap
)

_COMMON = frozenset({"schema_version", "type", "timestamp", "session_id"})
_ABOUT_ACTION = _COMMON | {"action_id", "intent_id"}

AGENTACK_FIELDS: Final = {
    "action_proposed": _ABOUT_ACTION | {"action"},
    "approval_requested": _ABOUT_ACTION | {"approval_id", "action"},
    "approval_decision": _ABOUT_ACTION | {"approval_id", "decision", "expires_at"},
    "action_executed": _ABOUT_ACTION | {"approval_id", "action"},
    "action_blocked": _ABOUT_ACTION | {"approval_id", "reason"},
    "interrupt": _COMMON | {"reason"},
    "session_end": _COMMON | {"reason"},
}
"""The types and fields that schema 2 has. All others need `ax/1`."""
