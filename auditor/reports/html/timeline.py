"""What the traces show of a finding: the events of its violation, and other actions at its site."""

from collections.abc import Iterable, Sequence

from msgspec import Struct

from auditor.model import Finding, Location
from auditor.reports.excerpts import Excerpts
from auditor.reports.report import Report
from auditor.traces.result import ActionRecord, Moment

_ACTIONS = 4
_PLAIN_LABELS = ("approval requested", "ran")  # these say no more than the kind of event does


class Event(Struct, frozen=True):
    where: Location
    what: str  # as in `Moment`; empty for an event that belongs to no action, such as an interrupt
    time: str
    action: str  # its id, if the timeline has several
    text: str
    violates: bool


class Timeline(Struct, frozen=True):
    events: list[Event]
    others: list[ActionRecord]
    more: int  # actions at the site that are not shown


class Timelines:
    def __init__(self, report: Report, findings: Iterable[Finding], source: Excerpts) -> None:
        self._source = source
        self._coverage = {each.site: each for each in report.coverage}
        wanted = {(step.path, step.line) for finding in findings for step in self._steps(finding)}
        self._moments: dict[tuple[str, int], tuple[ActionRecord, Moment]] = {
            (action.path, moment.line): (action, moment)
            for action in report.actions
            for moment in action.timeline
            if (action.path, moment.line) in wanted
        }

    def of(self, finding: Finding) -> Timeline:
        """The whole life of each action that the finding cites, with the finding's words on the events it names."""
        steps = {(step.path, step.line): step for step in self._steps(finding)}
        cited = {id(action): action for action, _ in (self._moments[key] for key in steps if key in self._moments)}
        moments = {(each.path, moment.line): (each, moment) for each in cited.values() for moment in each.timeline}
        events = [
            _event(finding, steps.get(key) or Location(*key), moments.get(key), several=len(cited) > 1)
            for key in sorted({*steps, *moments})
        ]
        coverage = self._coverage.get(finding.site) if finding.site else None
        others = [action for action in (coverage.actions if coverage else ()) if id(action) not in cited]
        return Timeline(events, others[:_ACTIONS], max(len(others) - _ACTIONS, 0))

    def _steps(self, finding: Finding) -> Sequence[Location]:
        steps = [step for step in (*finding.related, *finding.flow) if self._source.is_trace(step.path)]
        here = finding.location
        if self._source.is_trace(here.path):
            steps.append(Location(here.path, here.line, label=f"{finding.rule_id}: {finding.message}"))
        return steps


def _event(finding: Finding, step: Location, known: tuple[ActionRecord, Moment] | None, *, several: bool) -> Event:
    violates = step.label.startswith(tuple(f"{rule_id}: " for rule_id in finding.ack))
    if known is None:
        return Event(step, "", "", "", step.label, violates)
    action, moment = known
    text = "" if step.label.partition(" (action")[0] in (moment.what, *_PLAIN_LABELS) else step.label
    return Event(step, moment.what, f"{moment.timestamp:%H:%M:%S}", action.action_id if several else "", text, violates)
