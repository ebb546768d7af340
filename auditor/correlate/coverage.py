"""Adds up what the traces show of each site."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from msgspec import Struct, field
from msgspec.structs import replace

from auditor.correlate.join import Joiner
from auditor.model import Location, Site
from auditor.reports.report import INCOMPLETE_RULE, SiteCoverage, Uncovered
from auditor.traces.result import ActionRecord, Subject, TraceCheck, TraceFinding, Usage

TIMELINE_ACTIONS = 5


class Seen(Struct):
    """Everything in the traces that was joined to one site."""

    usage: list[Usage] = field(default_factory=list)
    violations: list[TraceFinding] = field(default_factory=list)
    actions: list[ActionRecord] = field(default_factory=list)
    joined_by: str = ""
    doubtful_runs: int = 0  # not validly allowed, and of this site or of another that fits as well

    @property
    def runs(self) -> int:
        return sum(use.runs for use in self.usage)

    @property
    def allowed(self) -> int:
        return sum(use.allowed_runs for use in self.usage)

    @property
    def denials(self) -> int:
        return sum(use.denials for use in self.usage)

    @property
    def first_run(self) -> Location | None:
        return _first((use.first_run for use in self.usage), "ran")

    @property
    def first_denial(self) -> Location | None:
        return _first((use.first_denial for use in self.usage), "denied")

    def coverage(self, site: Site) -> SiteCoverage:
        timeline = [
            Location(action.path, moment.line, label=moment.what)
            for action in self.actions[:TIMELINE_ACTIONS]
            for moment in action.timeline
        ]
        return SiteCoverage(
            site=site,
            runs=self.runs,
            allowed=self.allowed,
            denials=self.denials,
            violations=len(self.violations),
            joined_by=self.joined_by,
            timeline=tuple(timeline or sorted(filter(None, (self.first_run, self.first_denial)))),
            actions=tuple(self.actions),
        )


def gather(check: TraceCheck, joiner: Joiner) -> defaultdict[Site, Seen]:
    """What was seen of each site. A dispatcher shares in the actions of its tools, reads aside."""
    seen: defaultdict[Site, Seen] = defaultdict(Seen)

    def records(subject: Subject | None, *, matters: bool = False) -> Iterator[Seen]:
        if subject and (join := joiner.join(subject)).site:
            shared = join.via if matters or join.site.effect else None
            for site in filter(None, (join.site, shared)):
                record = seen[site]
                record.joined_by = record.joined_by or join.by
                yield record

    for use in check.usage:
        for record in records(use.subject):
            record.usage.append(use)
        for site in joiner.join(use.subject).candidates:
            seen[site].doubtful_runs += use.runs - use.allowed_runs
    for found in check.findings:
        if found.finding.rule_id != INCOMPLETE_RULE:
            for record in records(found.subject, matters=True):
                record.violations.append(found)
    for action in check.actions:
        for record in records(action.subject):
            record.actions.append(action)
    return seen


def uncovered(usage: Iterable[Usage]) -> tuple[Uncovered, ...]:
    """Each `tool:operation` that ran unasked and that the policy does not cover."""
    by_name: defaultdict[str, list[Usage]] = defaultdict(list)
    for use in usage:
        if use.unasked_runs and not use.covered:
            by_name[use.subject.name].append(use)
    return tuple(_uncovered(name, by_name[name]) for name in sorted(by_name))


def _uncovered(name: str, usage: Sequence[Usage]) -> Uncovered:
    first = min(use.first_run for use in usage if use.first_run)
    return Uncovered(name, sum(use.unasked_runs for use in usage), first)


def _first(places: Iterable[Location | None], label: str) -> Location | None:
    first = min(filter(None, places), default=None)
    return replace(first, label=label) if first else None
