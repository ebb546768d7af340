"""The one immutable value that every format is written from."""

from collections.abc import Iterable
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from auditor.model import Finding, Location, Notice, ProbeResult, ProbeStatus, Site, SiteKind, Status, Tier
from auditor.traces.result import ActionRecord, TraceInput

INCOMPLETE_RULE = "ACK009"  # missing evidence: never a pass, and never a violation


class FailOn(StrEnum):
    """The least urgent tier that fails a run."""

    BLOCKER = "release-blocker"
    SPRINT = "fix-this-sprint"
    BACKLOG = "backlog"
    NEVER = "never"

    @property
    def tiers(self) -> tuple[Tier, ...]:
        order = tuple(Tier)
        return () if self is FailOn.NEVER else order[: order.index(Tier(self.value)) + 1]


class PolicyInput(Struct, frozen=True):
    source: str  # a path, or "default"
    sha256: str


class Adapter(Struct, frozen=True):
    """The installed agent that probes ran against."""

    name: str
    display_name: str
    version: str | None = None


class SiteCoverage(Struct, frozen=True, kw_only=True):
    """What the traces show of one site."""

    site: Site
    runs: int = 0
    allowed: int = 0  # runs that were validly allowed
    denials: int = 0
    violations: int = 0
    joined_by: str = ""  # "map", "call-site", "name" or "effect"; empty if no action was joined
    timeline: tuple[Location, ...] = ()  # labelled trace lines of its first few actions
    actions: tuple[ActionRecord, ...] = ()  # those of `Report.actions` that were joined to it


class Uncovered(Struct, frozen=True, order=True):
    """A `tool:operation` that ran unasked, and that the policy does not cover."""

    name: str
    runs: int
    first: Location


class Fixed(Struct, frozen=True, order=True):
    """A finding that the baseline or the merge base has, and that is gone."""

    path: str
    rule_id: str
    name: str = ""
    fingerprint: str = ""


class Comparison(Struct, frozen=True, kw_only=True):
    """What `--baseline` and `--diff` took out of the findings, and what they found on the way."""

    baseline: str | None = None  # the baseline's path
    base: str | None = None  # the ref of `--diff`
    baselined: tuple[Finding, ...] = ()  # in the baseline
    unchanged: tuple[Finding, ...] = ()  # already there at the merge base
    fixed: tuple[Fixed, ...] = ()
    silenced: tuple[Notice, ...] = ()  # suppressions, baseline entries and configuration that the change adds


class Report(Struct, frozen=True, kw_only=True):
    """The outcome of a run. `status` is derived, so a copy with other findings has the right one."""

    kind: Literal["scan", "trace", "adapter"]
    root: str = "."  # the folder that paths are relative to; read for excerpts and never written out
    fail_on: FailOn = FailOn.SPRINT
    findings: tuple[Finding, ...] = ()  # most urgent first
    suppressed: tuple[Finding, ...] = ()
    comparison: Comparison | None = None

    sites: tuple[Site, ...] = ()
    files: tuple[str, ...] = ()
    skipped: tuple[Notice, ...] = ()
    warnings: tuple[Notice, ...] = ()
    gaps: tuple[Notice, ...] = ()  # what could not be analysed; any of these makes the run INCOMPLETE

    traces: tuple[TraceInput, ...] = ()
    policy: PolicyInput | None = None
    actions: tuple[ActionRecord, ...] = ()  # gathered only when a format shows them
    coverage: tuple[SiteCoverage, ...] = ()  # one for each site, when code and traces were both given
    uncovered: tuple[Uncovered, ...] = ()

    adapter: Adapter | None = None
    probes: tuple[ProbeResult, ...] = ()
    notes: tuple[str, ...] = ()

    @property
    def blocking(self) -> tuple[Finding, ...]:
        """The findings that fail the run."""
        tiers = self.fail_on.tiers
        return tuple(each for each in self.findings if each.tier in tiers and each.rule_id != INCOMPLETE_RULE)

    @property
    def status(self) -> Status:
        """With probes, they alone decide: their traces hold denials and stops that were provoked on purpose."""
        if self.kind == "adapter":
            return _probe_status(probe.status for probe in self.probes)
        if self.blocking:
            return Status.FAIL
        if self.gaps or any(each.rule_id == INCOMPLETE_RULE for each in self.findings):
            return Status.INCOMPLETE
        return Status.PASS

    @property
    def watched(self) -> list[SiteCoverage]:
        """The coverage of the sites that a trace could exercise and that have an effect."""
        return [each for each in self.coverage if each.site.effect and each.site.kind is not SiteKind.BYPASS]

    @property
    def never_exercised(self) -> list[Site]:
        return [each.site for each in self.watched if not each.runs and not each.denials]

    @property
    def never_denied(self) -> list[Site]:
        return [each.site for each in self.watched if not each.denials]

    @property
    def event_count(self) -> int:
        return sum(trace.event_count for trace in self.traces)


def _probe_status(outcomes: Iterable[ProbeStatus]) -> Status:
    seen = set(outcomes) - {ProbeStatus.SKIP}
    if ProbeStatus.FAIL in seen:
        return Status.FAIL
    return Status.PASS if seen == {ProbeStatus.PASS} else Status.INCOMPLETE
