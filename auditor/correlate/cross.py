"""Crosses the findings in code with the findings in traces."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from auditor.correlate import evidence
from auditor.correlate.coverage import Seen
from auditor.correlate.join import Join, Joiner, action_effect
from auditor.correlate.rank import ranked
from auditor.model import Finding, Site, SiteKind
from auditor.reports.report import INCOMPLETE_RULE
from auditor.traces.result import TraceCheck, TraceFinding


def cross(code: Sequence[Finding], check: TraceCheck, joiner: Joiner, seen: Mapping[Site, Seen]) -> Iterator[Finding]:
    """Every result of a scan with traces, ranked. Suppressed findings are passed through."""
    active: defaultdict[Site, list[Finding]] = defaultdict(list)
    hidden: dict[Site, Finding] = {}
    for finding in code:
        if finding.site and finding.suppression:
            hidden[finding.site] = finding
        elif finding.site:
            active[finding.site].append(finding)

    confirming: defaultdict[Finding, list[TraceFinding]] = defaultdict(list)
    contradicting: defaultdict[Site, list[TraceFinding]] = defaultdict(list)
    loose = []
    for found in check.findings:
        join = _join(found, joiner)
        if join.site is None:
            loose.append(found)
            continue
        nearby = [finding for site in (join.site, join.via) if site for finding in active.get(site, ())]
        explaining = [finding for finding in nearby if evidence.explains(finding, found)]
        for finding in explaining:
            confirming[finding].append(found)
        if not explaining:
            contradicting[join.site].append(found)

    for finding in code:
        if finding.site and finding in confirming:
            yield ranked(evidence.confirmed(finding, finding.site, confirming[finding], seen[finding.site]))
        else:
            record = seen.get(finding.site) if finding.site else None
            yield ranked(evidence.unviolated(finding, record or Seen()))
    for site, violations in contradicting.items():
        yield from map(ranked, evidence.contradicted(site, violations, seen[site], hidden.get(site)))

    switches = [site for site in active if site.kind is SiteKind.BYPASS]
    for repeats in evidence.grouped(loose, lambda found: (_kind(found), _join(found, joiner))).values():
        subject = repeats[0].subject
        finding = evidence.unjoined(repeats, _join(repeats[0], joiner).candidates, switches)
        yield ranked(finding, action_effect(subject) if subject else None)


def _join(found: TraceFinding, joiner: Joiner) -> Join:
    """Missing evidence says nothing about the code, so it stays in the trace."""
    if found.subject is None or found.finding.rule_id == INCOMPLETE_RULE:
        return Join()
    return joiner.join(found.subject)


def _kind(found: TraceFinding) -> tuple[object, ...]:
    """What repeats have in common when there is no site: the rule, the tool and the sort of fault."""
    mcp_tool = found.subject.resource if found.subject and found.subject.tool == "mcp" else None
    return found.finding.rule_id, found.finding.content_key, found.finding.fix, mcp_tool
