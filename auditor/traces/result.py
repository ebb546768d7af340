"""What goes into a check of traces, and what comes out."""

from collections.abc import Callable, Iterable
from datetime import datetime
from enum import Enum
from typing import TypeAlias

from msgspec import Struct

from auditor.model import Finding, Location, Status
from auditor.traces.events import Answer, Aspect, CallSite, Event
from auditor.traces.identity import Call

NATIVE_FORMAT = "trace"


class Cut(Struct, frozen=True):
    """Stands for a line that was cut short, as a crash leaves it."""


Entry: TypeAlias = tuple[int, Event | Cut]
"""An event and the line that it came from."""


class Trace(Struct, frozen=True, kw_only=True):
    """One file's events in the order in which they happened. It can be read once."""

    path: str  # as findings show it
    entries: Iterable[Entry]
    format: str = NATIVE_FORMAT  # or the name of the importer
    sha256: Callable[[], str] = str  # of the file's bytes; known once the entries have been read


class Subject(Struct, frozen=True, gc=False):
    """What an action is joined to the code by. The names are canonical. `resource` is user data: never report it."""

    tool: str
    operation: str
    resource: str | None = None
    call_site: CallSite | None = None

    @property
    def name(self) -> str:
        return f"{self.tool}:{self.operation}"


class Need(Enum):
    """What the code knows about an action."""

    POLICY = "policy"  # nothing: the policy decides
    REQUIRED = "required"  # it has an effect, so it needs an approval whatever the policy lists
    EXCUSED = "excused"  # it only reads, so the default list does not apply; a team's own list still does


Refine: TypeAlias = Callable[[Subject], Need]


class TraceFinding(Struct, frozen=True, kw_only=True):
    """A finding, and the action that it is about if there is one."""

    finding: Finding
    problem: str = ""  # the message without its subject, such as "ran after it was denied"
    session_id: str | None = None
    action_id: str | None = None
    approval_id: str | None = None
    subject: Subject | None = None


class Usage(Struct, kw_only=True):
    """What became of all the actions with one subject."""

    subject: Subject
    covered: bool  # needs an approval
    runs: int = 0
    allowed_runs: int = 0  # validly allowed
    unasked_runs: int = 0  # cited no approval, or one whose decider the policy does not accept
    denials: int = 0
    first_run: Location | None = None
    first_denial: Location | None = None


class Moment(Struct, frozen=True, gc=False):
    """One event in the life of an action."""

    line: int
    what: str  # "proposed", "requested", "allowed", "denied", "executed" or "blocked"
    timestamp: datetime


class ActionRecord(Struct, frozen=True, kw_only=True):
    """The life of one `action_id`. Each `Call` has `sha256`, `tool` and `operation`; never report its other fields."""

    path: str
    session_id: str
    action_id: str
    intent_id: str | None
    approval_id: str | None
    subject: Subject | None  # None if no event says what the action was
    decision: Answer | None  # the last one
    proposed: Call | None
    presented: Call | None
    executed: Call | None  # the last run
    ran: bool
    allowed: bool  # it ran, and every run was validly allowed
    denied: bool
    blocked: bool
    timeline: tuple[Moment, ...]


class BlindSpot(Struct, frozen=True, order=True):
    source: str
    aspect: Aspect
    reason: str


class TraceInput(Struct, frozen=True, kw_only=True):
    path: str
    format: str
    sha256: str
    event_count: int
    session_ids: tuple[str, ...]
    schema_versions: tuple[int | str, ...]
    blind_spots: tuple[BlindSpot, ...] = ()


class TraceCheck(Struct, frozen=True, kw_only=True):
    inputs: tuple[TraceInput, ...] = ()
    findings: tuple[TraceFinding, ...] = ()  # by input, line and rule
    usage: tuple[Usage, ...] = ()
    actions: tuple[ActionRecord, ...] = ()  # only if they were asked for

    @property
    def status(self) -> Status:
        if any(found.finding.rule_id != "ACK009" for found in self.findings):
            return Status.FAIL
        return Status.INCOMPLETE if self.findings else Status.PASS

    @property
    def event_count(self) -> int:
        return sum(source.event_count for source in self.inputs)

    @property
    def uncovered(self) -> tuple[str, ...]:
        """Each `tool:operation` that ran unasked and that the policy does not cover."""
        return tuple(sorted({use.subject.name for use in self.usage if use.unasked_runs and not use.covered}))
