"""Turns what code and traces say about one site into findings of the five evidence classes."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

from msgspec.structs import replace

from auditor import catalog
from auditor.correlate.coverage import Seen
from auditor.model import Confidence, Evidence, Finding, Location, Site, SiteKind, Tier, Verdict
from auditor.reports.plain import sentence
from auditor.reports.report import INCOMPLETE_RULE
from auditor.traces.result import TraceFinding

SHOWN_REPEATS = 3  # trace lines kept of one violation at one site
SHOWN_CANDIDATES = 10
THIN_PROMPT = "control-thin-approval-payload"
DENIAL_IGNORED = "control-denial-ignored"

_JOINED_BY = {
    "map": "by the configuration's map",
    "call-site": "by the recorded call site",
    "name": "by name",
    "effect": "by its effect, which no other site has",
}
_Key = TypeVar("_Key", bound=Hashable)


def explains(finding: Finding, violation: TraceFinding) -> bool:
    """Whether a code finding accounts for a violation. A vague prompt is still a gate, so it accounts for few."""
    return finding.rule_id != THIN_PROMPT or violation.finding.rule_id in catalog.rule(THIN_PROMPT).twins


def runtime_only(repeats: Sequence[TraceFinding], candidates: Iterable[Location] = ()) -> Finding:
    """One result for repeats of a trace finding, at the trace line of the first."""
    first = repeats[0]
    rule_id = first.finding.rule_id
    return replace(
        first.finding,
        evidence=Evidence.RUNTIME_ONLY,
        tier_reason=sentence(first.finding.tier_reason),
        ack=(rule_id,),
        count=len(repeats),
        related=(*first.finding.related, *map(_verdict, repeats[1:SHOWN_REPEATS]), *candidates),
        session_id=first.session_id,
        action_id=first.action_id,
        approval_id=first.approval_id,
    )


def unjoined(repeats: Sequence[TraceFinding], candidates: Sequence[Site], switches: Sequence[Site]) -> Finding:
    """A trace finding that stays at its trace line although code was scanned, with what the code has to offer."""
    rule_id = repeats[0].finding.rule_id
    if rule_id == INCOMPLETE_RULE:
        return runtime_only(repeats)
    places = [replace(site.location, label=f"may be `{site.name}`") for site in candidates[:SHOWN_CANDIDATES]]
    if rule_id == "ACK001":
        places += [replace(site.location, label="approvals are off here") for site in switches[:SHOWN_CANDIDATES]]
    if candidates:
        reason = f"{len(candidates)} sites fit the action equally; name the right one under [map] in the configuration."
    else:
        reason = "No scanned site fits the action: it is built in, or its code was not scanned."
    return replace(runtime_only(repeats, places), tier_reason=f"A trace shows the violation. {reason}")


def contradicted(site: Site, violations: Sequence[TraceFinding], seen: Seen, hidden: Finding | None) -> list[Finding]:
    """One result for each ACK rule that was broken at a site that looks fine. `hidden` is its suppressed finding."""
    if hidden and hidden.suppression:
        look = f"`{site.name}` has its finding suppressed"
        clue = replace(hidden.suppression.location, label=f"`{hidden.rule_id}` is suppressed here")
    elif site.gate:
        look, clue = f"`{site.name}` looks gated", replace(site.gate, label="the gate that the code shows")
    else:
        looks = {Verdict.GUARDED: "looks gated", Verdict.READ_ONLY: "looks read-only"}
        look, clue = f"`{site.name}` {looks.get(site.verdict, 'has no finding in the code')}", None
    results = []
    for rule_id, repeats in grouped(violations, _rule_id).items():
        finding = runtime_only(repeats)
        results.append(
            replace(
                finding,
                evidence=Evidence.CONTRADICTED,
                location=site.location,
                site=site,
                tier=Tier.BLOCKER,
                message=f"{look}, but it {repeats[0].problem}.",
                tier_reason=_shown(repeats, seen),
                confidence=Confidence.MEDIUM if seen.joined_by == "effect" else Confidence.HIGH,
                flow=(*_code_flow(site), *_trace_flow(repeats[0])),
                related=(*filter(None, [clue]), *_trace_lines(repeats)),
                content_key=f"{rule_id}:{site.kind}:{site.name}",
            )
        )
    return results


def confirmed(finding: Finding, site: Site, violations: Sequence[TraceFinding], seen: Seen) -> Finding:
    """The code finding as a blocker, with the ACK verdicts folded in."""
    by_rule = grouped(violations, _rule_id)
    twins = catalog.rule(finding.rule_id).twins
    # The flow tells one story: that of the worst violation.
    lead = min(by_rule.values(), key=lambda repeats: catalog.rule(_rule_id(repeats[0])).severity != "critical")[0]
    other_fixes = [f"For {rule_id}: {each[0].finding.fix}" for rule_id, each in by_rule.items() if rule_id not in twins]
    return replace(
        finding,
        evidence=Evidence.CONFIRMED,
        tier=Tier.BLOCKER,
        message=f"{finding.message} In a trace, {'it' if site.kind is SiteKind.TOOL else 'an action'} {lead.problem}.",
        tier_reason=_shown(violations, seen),
        fix=" ".join([finding.fix, *other_fixes]),
        confidence=finding.confidence if seen.joined_by == "effect" else Confidence.HIGH,
        ack=tuple(sorted(by_rule)),
        count=len(violations),
        flow=(*(finding.flow or _code_flow(site)), *_trace_flow(lead)),
        related=(*finding.related, *(line for repeats in by_rule.values() for line in _trace_lines(repeats))),
        session_id=lead.session_id,
        action_id=lead.action_id,
        approval_id=lead.approval_id,
    )


def unviolated(finding: Finding, seen: Seen) -> Finding:
    """A code finding that no violation bears out: approved at runtime, or else static only."""
    runs, times = seen.runs, "once" if seen.runs == 1 else f"{seen.runs:,} times"
    if seen.doubtful_runs:
        return _static(finding, "An action that may be this one ran without a valid yes.")
    if not runs:
        return _static(finding, "No trace shows it running.")
    if seen.allowed < runs:
        return _static(finding, f"It ran {times}, and the traces do not show a valid yes for each.")
    run = tuple(replace(line, label="ran after a valid yes") for line in filter(None, [seen.first_run]))
    finding = replace(
        finding, evidence=Evidence.APPROVED_AT_RUNTIME, related=(*finding.related, *run), flow=(*finding.flow, *run)
    )
    allowed = f"It ran {times}, {'each time ' if runs > 1 else ''}after a valid yes"
    if finding.rule_id == DENIAL_IGNORED and not seen.denials:
        return replace(finding, tier_reason=f"{finding.tier_reason} {allowed}, but no trace shows that a no stops it.")
    asker = "" if finding.site and finding.site.gate else ", so something outside this code asked"
    return replace(finding, tier=Tier.BACKLOG, tier_reason=f"{allowed}{asker}.")


def grouped(findings: Iterable[TraceFinding], key: Callable[[TraceFinding], _Key]) -> dict[_Key, list[TraceFinding]]:
    groups = defaultdict(list)
    for found in findings:
        groups[key(found)].append(found)
    return groups


def _static(finding: Finding, remark: str) -> Finding:
    return replace(finding, evidence=Evidence.STATIC_ONLY, tier_reason=f"{finding.tier_reason} {remark}".lstrip())


def _rule_id(found: TraceFinding) -> str:
    return found.finding.rule_id


def _shown(violations: Sequence[TraceFinding], seen: Seen) -> str:
    """Why a result at a code site is a blocker, and why it is at that site."""
    by_rule = sorted(grouped(violations, _rule_id).items())
    tally = " and ".join(f"{rule_id} {len(each):,} times" if len(each) > 1 else rule_id for rule_id, each in by_rule)
    action = violations[0].subject.name[:160] if violations[0].subject else "The action"
    return f"A trace shows {tally}. `{action}` was joined to this site {_JOINED_BY[seen.joined_by]}."


def _code_flow(site: Site) -> tuple[Location, ...]:
    steps = site.effect.flow if site.effect else ()
    return steps or (replace(site.location, label=f"the model can call `{site.name}`"),)


def _trace_flow(found: TraceFinding) -> tuple[Location, ...]:
    """The events of one violation in order, with the verdict on the one that breaks the rule."""
    verdict = _verdict(found)
    steps = found.finding.flow or (*found.finding.related, verdict)
    return tuple(verdict if step.holds(verdict.path, verdict.line) else step for step in steps)


def _trace_lines(repeats: Sequence[TraceFinding]) -> list[Location]:
    """All the lines of the first violation, and one line each of the next few."""
    return [*repeats[0].finding.related, *map(_verdict, repeats[:SHOWN_REPEATS])]


def _verdict(found: TraceFinding) -> Location:
    return replace(found.finding.location, label=f"{found.finding.rule_id}: {found.problem or found.finding.message}")
