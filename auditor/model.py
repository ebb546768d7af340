"""The immutable values that every stage of the pipeline shares."""

from enum import StrEnum

from msgspec import Struct


class Status(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INCOMPLETE = "INCOMPLETE"


class Tier(StrEnum):
    """Most urgent first."""

    BLOCKER = "release-blocker"
    SPRINT = "fix-this-sprint"
    BACKLOG = "backlog"


class Confidence(StrEnum):
    """Most certain first."""

    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Evidence(StrEnum):
    """What code and traces say together, in report order."""

    CONTRADICTED = "contradicted"
    CONFIRMED = "confirmed"
    RUNTIME_ONLY = "runtime-only"
    STATIC_ONLY = "static-only"
    APPROVED_AT_RUNTIME = "approved-at-runtime"


class EffectKind(StrEnum):
    """What a site can do, worst first."""

    SHELL = "shell"
    CODE = "code"
    PAYMENT = "payment"
    DEPLOY = "deploy"
    FILE_DELETE = "file-delete"
    ANY = "any"
    DATABASE = "database"
    PROCESS = "process"
    MESSAGE = "message"
    HTTP_WRITE = "http-write"
    FILE_WRITE = "file-write"
    BROWSER = "browser"


class Basis(StrEnum):
    """How an effect is known, strongest first."""

    SINK = "sink"
    PROTOCOL = "protocol"  # the HTTP verb or the SQL statement
    CLIENT_VERB = "client-verb"
    NAME = "name"
    ASSUMED = "assumed"  # a dispatcher whose tools are unknown, or a setting that covers any tool


class SiteKind(StrEnum):
    TOOL = "tool"
    DISPATCH = "dispatch"
    BYPASS = "bypass"


class Verdict(StrEnum):
    UNGUARDED = "unguarded"
    GUARDED = "guarded"
    READ_ONLY = "read-only"
    UNKNOWN = "unknown"  # no effect was found, but the analysis lost track on the way


class Location(Struct, frozen=True, order=True):
    """A span of a file. Lines and columns start at 1; columns count code points and the end column is exclusive."""

    path: str  # relative to the project root, with forward slashes
    line: int
    column: int = 1
    end_line: int = 0  # 0: the same as `line`
    end_column: int = 0  # 0: to the end of the line
    label: str = ""

    @property
    def last_line(self) -> int:
        return self.end_line or self.line

    def holds(self, path: str, line: int) -> bool:
        return path == self.path and self.line <= line <= self.last_line


class Effect(Struct, frozen=True):
    kind: EffectKind
    basis: Basis
    what: str  # such as "subprocess.run" or "HTTP DELETE"
    flow: tuple[Location, ...] = ()  # labelled steps from the site to the effect
    irreversible: bool = False


class Edit(Struct, frozen=True):
    """Text to insert at the start of `at`, in place of the whole span if `replace` is set."""

    at: Location
    text: str  # line breaks are "\n"
    follow_up: str  # what the app must still do to answer the request
    replace: bool = False


class Site(Struct, frozen=True, kw_only=True):
    """A tool that a model can call, a dispatcher that runs whichever tool it names, or a switch for approvals."""

    kind: SiteKind
    name: str
    framework: str
    location: Location  # one line of the declaration; findings are reported here
    spans: tuple[Location, ...]  # the whole declaration and the handler
    verdict: Verdict
    reason: str  # one sentence that explains the verdict
    aliases: tuple[str, ...] = ()  # other names that a trace may use, such as the function's or the class's
    effect: Effect | None = None
    gate: Location | None = None  # where a person is asked, soundly or not
    lost: tuple[Location, ...] = ()  # calls that could not be followed, with the reason as label


class Suppression(Struct, frozen=True):
    """An `ax-audit-ignore` or `ax-audit-ignore-site` comment."""

    rule_id: str
    location: Location
    whole_file: bool
    reason: str = ""
    reach: int = 0  # for a comment on a line of its own: the last line on which the site below it may start


class Finding(Struct, frozen=True, kw_only=True):
    """One result, from code, from a trace or from both."""

    rule_id: str
    message: str
    location: Location
    tier: Tier
    tier_reason: str
    fix: str  # the next step
    confidence: Confidence = Confidence.HIGH
    related: tuple[Location, ...] = ()
    flow: tuple[Location, ...] = ()
    site: Site | None = None
    content_key: str = ""  # digest of what the finding is about; free of path, line, layout and local names
    shared_fix: Location | None = None  # findings with the same one are all cured by one change there
    edit: Edit | None = None
    suppression: Suppression | None = None
    fingerprint: str = ""
    evidence: Evidence | None = None
    ack: tuple[str, ...] = ()
    rank: float = 0.0
    count: int = 1
    session_id: str | None = None  # these three name the first event of a finding that a trace shows
    action_id: str | None = None
    approval_id: str | None = None


class Notice(Struct, frozen=True, order=True):
    """Something to say about a file that is not a finding: a skip, a failure or a stale comment."""

    path: str
    reason: str
    line: int = 0  # 0: the whole file
    remedy: str = ""


class ProbeStatus(StrEnum):
    PASS = "PASS"
    FAIL = "FAIL"
    INCOMPLETE = "INCOMPLETE"
    SKIP = "SKIP"


class ProbeResult(Struct, frozen=True, kw_only=True):
    """The outcome of one live check of an installed agent."""

    probe_id: str
    title: str
    status: ProbeStatus
    detail: str
    rule_id: str | None = None
