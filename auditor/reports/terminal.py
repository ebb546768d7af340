"""The report for a terminal or a CI log: findings, then notices and coverage, then the verdict."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from auditor.model import Evidence, Finding, Location, Notice, Verdict
from auditor.reports import summary
from auditor.reports.diagnostic import draw
from auditor.reports.excerpts import Excerpts
from auditor.reports.page import TONES, Page, toned
from auditor.reports.plain import count, place, sentence
from auditor.reports.report import Comparison, Report

FULL_PER_RULE = 20  # `check` gives one line to each further finding of a rule
LISTED = 10  # entries of a list that are shown without --verbose


def render(report: Report, *, colour: bool = False, verbose: bool = False) -> str:
    page = Page(colour=colour)
    _probes(page, report)
    _findings(page, report, verbose)
    if verbose:
        section(page, "Suppressed", map(_suppressed, report.suppressed), verbose)
    if report.comparison:
        _comparison(page, report.comparison, verbose)
    file_notices(page, report, verbose)
    _coverage(page, report, verbose)
    page.gap()
    for note in report.notes:
        page.paragraph(("note: ", "bold"), text=note)
    page.gap()
    page.paragraph(toned(report.status), ": ", text=summary.outcome(report), indent=2, style="bold")
    page.paragraph(text=summary.scope(report))
    return page.text()


def file_notices(page: Page, report: Report, verbose: bool) -> None:
    """Skips, warnings, and what could not be analysed."""
    if verbose:
        section(page, "Skipped on purpose", map(_notice, report.skipped), verbose)
    for label, tone, notices in (("warning", "yellow", report.warnings), ("incomplete", "red", report.gaps)):
        page.gap()
        shown = notices if verbose or label == "incomplete" else notices[:LISTED]
        for notice in shown:
            page.paragraph((label, tone), ": ", text=_notice(notice), indent=2)
            if notice.remedy:
                page.paragraph("  ", ("help: ", "bold"), text=notice.remedy)
        if len(shown) < len(notices):
            page.line((label, tone), f": {len(notices) - len(shown):,} more; --verbose lists them")


def section(page: Page, title: str, entries: Iterable[str], verbose: bool, tone: str = "bold") -> None:
    """A titled list, or nothing if it is empty."""
    lines = list(entries)
    if not lines:
        return
    page.gap()
    page.line((f"{title}:", tone))
    _entries(page, lines, verbose)


def _entries(page: Page, lines: Sequence[str], verbose: bool, indent: str = "  ") -> None:
    shown = lines if verbose or len(lines) <= LISTED + 1 else lines[:LISTED]
    for line in shown:
        page.line(indent, line)
    if len(shown) < len(lines):
        page.line(indent, (f"and {len(lines) - len(shown):,} more; --verbose lists them", "dim"))


def _probes(page: Page, report: Report) -> None:
    width = max((len(probe.status) for probe in report.probes), default=0)
    for probe in report.probes:
        ids = ", ".join(filter(None, (probe.probe_id, probe.rule_id)))
        page.line(toned(probe.status, width), "  ", (probe.title, "bold"), (f" [{ids}]", "dim"))
        page.paragraph(" " * (width + 2), text=probe.detail)


def _findings(page: Page, report: Report, verbose: bool) -> None:
    """A finding that an earlier one's fix also cures is listed under that one, unless a trace has more to say."""
    excerpts = Excerpts(report)
    groups: defaultdict[Location, list[Finding]] = defaultdict(list)
    for finding in report.findings:
        if finding.shared_fix:
            groups[finding.shared_fix].append(finding)
    drawn: Counter[str] = Counter()
    brief = []
    for finding in report.findings:
        group = groups[finding.shared_fix] if finding.shared_fix else [finding]
        if finding is not group[0] and finding.evidence is Evidence.STATIC_ONLY and not verbose:
            continue
        drawn[finding.rule_id] += 1
        if report.kind == "trace" and drawn[finding.rule_id] > FULL_PER_RULE and not verbose:
            brief.append(finding)
            continue
        page.gap()
        draw(page, finding, excerpts, evidence=report.kind == "scan" and bool(report.traces), verbose=verbose)
        if finding is group[0] and finding.shared_fix and len(group) > 1:
            _shared_fix(page, finding.shared_fix, group[1:])
    if brief:
        page.gap()
        page.line((f"{count(len(brief), 'more finding')}; --verbose shows each in full:", "bold"))
        for finding in brief:
            page.line("  ", place(finding.location), " ", (finding.rule_id, TONES[finding.tier]), " ", finding.message)


def _shared_fix(page: Page, where: Location, others: Sequence[Finding]) -> None:
    page.line(("  One change", "green"), f" at {place(where)} also fixes {count(len(others), 'other finding')}:")
    for other in others:
        effect = other.site.effect if other.site else None
        what = f"{effect.kind}: {effect.what}" if effect else other.rule_id
        page.line("    ", toned(other.tier), " ", _named(other), (f" ({what})", "dim"))


def _comparison(page: Page, comparison: Comparison, verbose: bool) -> None:
    if verbose:
        section(page, "In the baseline", map(_brief, comparison.baselined), verbose)
        section(page, f"Already in {comparison.base}", map(_brief, comparison.unchanged), verbose)
    fixed = (f"{each.path} {each.name} [{each.rule_id}]" for each in comparison.fixed)
    section(page, "Fixed", fixed, verbose, "green")
    section(page, "Review what this change silences", map(_notice, comparison.silenced), True, "yellow")


def _coverage(page: Page, report: Report, verbose: bool) -> None:
    unasked = (f"{each.name}: {count(each.runs, 'run')}, first at {place(each.first)}" for each in report.uncovered)
    section(page, "Ran unasked, outside the policy (list them in `require_for` if they matter)", unasked, True)
    if unknown := sum(site.verdict is Verdict.UNKNOWN for site in report.sites):
        page.gap()
        text = f"No effect was found at {count(unknown, 'site')} where the analysis lost track. See `ax-audit sites`."
        page.paragraph(("note: ", "bold"), text=text)
    if not (reach := summary.coverage(report)):
        return
    page.gap()
    page.paragraph(("Coverage: ", "bold"), text=reach)
    ran_undenied = [each.site for each in report.watched if each.runs and not each.denials]
    for title, sites in (("never exercised", report.never_exercised), ("ran, but never denied", ran_undenied)):
        if sites:
            page.line(f"  {title}:")
            _entries(page, [f"{place(site.location)} {site.name}" for site in sites], verbose, "    ")


def _notice(notice: Notice) -> str:
    return sentence(notice.reason) if notice.path in ("", ".") else f"{place(notice)}: {notice.reason}"


def _named(finding: Finding) -> str:
    return f"{place(finding.location)} {finding.site.name}" if finding.site else place(finding.location)


def _brief(finding: Finding) -> str:
    return f"{_named(finding)} [{finding.rule_id}]"


def _suppressed(finding: Finding) -> str:
    reason = finding.suppression.reason if finding.suppression else ""
    return f"{_brief(finding)}: {reason or 'no reason given'}"
