"""Arranges a report into what the page shows: cards for findings, and a map and a table of sites."""

from collections import Counter, defaultdict

from msgspec import Struct

from auditor.model import EffectKind, Evidence, Finding, Site, SiteKind, Tier, Verdict
from auditor.reports.excerpts import Excerpts
from auditor.reports.html.code import Excerpt, excerpts_of
from auditor.reports.html.timeline import Timeline, Timelines
from auditor.reports.report import Report, SiteCoverage

MAX_CARDS = 1000
GATES = {"none": "Nobody is asked", "faulty": "The gate has a fault", "sound": "A person is asked"}
RUNTIME = {
    "violated": "a trace shows a violation",
    "allowed": "each run had a valid yes",
    "ran": "ran in a trace",
    "denied": "only denied",
    "unseen": "in no trace",
}
_SWITCH, _UNKNOWN, _NO_EFFECT = "approvals off", "effect unknown", "read-only"


class Card(Struct, frozen=True):
    anchor: str
    finding: Finding
    state: str  # "open", "baselined", "unchanged" or "suppressed"
    excerpts: list[Excerpt]
    timeline: Timeline


class Tool(Struct, frozen=True):
    anchor: str
    site: Site
    card: str  # the anchor of its most urgent finding, if it has one
    new: bool  # whether --diff or --baseline calls that finding new
    effect: str
    gate: str  # a key of GATES, or empty where none is needed
    runtime: str  # a key of RUNTIME, or empty without traces
    coverage: SiteCoverage | None


class View(Struct, frozen=True):
    cards: list[Card]
    left_out: int
    tiers: dict[Tier, int]
    tools: list[Tool]
    rows: dict[str, dict[str, list[Tool]]]  # by effect, then by gate
    filters: dict[str, list[str]]  # the values that occur, by the name of the filter
    gates: dict[str, str]
    runtime: dict[str, str]


def build(report: Report) -> View:
    states = {"open": report.findings}
    if report.comparison:
        states |= {"baselined": report.comparison.baselined, "unchanged": report.comparison.unchanged}
    states["suppressed"] = report.suppressed
    listed = [(state, finding) for state, findings in states.items() for finding in findings]
    source = Excerpts(report)
    timelines = Timelines(report, (finding for _, finding in listed[:MAX_CARDS]), source)
    cards = [
        Card(f"finding-{number}", finding, state, excerpts_of(finding, source), timelines.of(finding))
        for number, (state, finding) in enumerate(listed[:MAX_CARDS], 1)
    ]
    tools = _tools(report, cards, faulty={f.site for _, f in listed if f.site and f.evidence != Evidence.CONTRADICTED})
    rows: dict[str, dict[str, list[Tool]]] = {}
    for tool in tools:
        rows.setdefault(tool.effect, defaultdict(list))[tool.gate].append(tool)
    tiers = Counter(finding.tier for finding in report.findings)
    filters = {
        "tier": [tier.value for tier in Tier if any(card.finding.tier is tier for card in cards)],
        "evidence": [kind.value for kind in Evidence if any(card.finding.evidence is kind for card in cards)],
        "rule": sorted({card.finding.rule_id for card in cards}),
        "state": list(dict.fromkeys(card.state for card in cards)),
    }
    return View(cards, len(listed) - len(cards), {t: tiers[t] for t in Tier}, tools, rows, filters, GATES, RUNTIME)


def _tools(report: Report, cards: list[Card], faulty: set[Site]) -> list[Tool]:
    """By effect, and within an effect in the order of their findings."""
    first_card = {card.finding.site: card.anchor for card in reversed(cards)}
    position = {site: number for number, site in enumerate(dict.fromkeys(card.finding.site for card in cards))}
    new = {finding.site for finding in report.findings if report.comparison and not finding.ack}
    coverage = {each.site: each for each in report.coverage}
    order = [_SWITCH, *EffectKind, _UNKNOWN, _NO_EFFECT]
    sites = sorted(report.sites, key=lambda s: (order.index(_effect(s)), position.get(s, len(cards)), s.name))
    return [
        Tool(
            f"site-{number}",
            site,
            first_card.get(site, ""),
            site in new,
            _effect(site),
            _gate(site, site in faulty),
            _runtime(coverage.get(site)),
            coverage.get(site),
        )
        for number, site in enumerate(sites, 1)
    ]


def _effect(site: Site) -> str:
    if site.kind is SiteKind.BYPASS:
        return _SWITCH
    if site.effect:
        return site.effect.kind.value
    return _NO_EFFECT if site.verdict is Verdict.READ_ONLY else _UNKNOWN


def _gate(site: Site, has_finding: bool) -> str:
    if _effect(site) in (_NO_EFFECT, _UNKNOWN):
        return ""
    if site.verdict is Verdict.GUARDED:
        return "faulty" if has_finding else "sound"
    return "faulty" if site.gate else "none"


def _runtime(coverage: SiteCoverage | None) -> str:
    if coverage is None or coverage.site.kind is SiteKind.BYPASS:
        return ""
    if coverage.violations:
        return "violated"
    if coverage.runs:
        return "allowed" if coverage.allowed == coverage.runs else "ran"
    return "denied" if coverage.denials else "unseen"
