"""The list of sites: what each can do, where it is gated, and why it got its verdict."""

from collections import Counter
from itertools import groupby

from auditor.model import Finding, Site, Verdict
from auditor.reports import envelope
from auditor.reports.page import Page, toned
from auditor.reports.plain import count, labelled, place
from auditor.reports.report import Report
from auditor.reports.terminal import file_notices

SHOWN_LOST = 3
_BASES = {
    "sink": "a known call",
    "protocol": "the HTTP verb or SQL statement",
    "client-verb": "the verb of a client's method",
    "name": "the tool's name or hints",
    "assumed": "an assumption",
}


def render_text(report: Report, *, colour: bool = False, verbose: bool = False) -> str:
    page = Page(colour=colour)
    findings = _by_site(report)
    for path, sites in groupby(_sorted(report), key=lambda site: site.location.path):
        page.gap()
        page.line((path, "bold"))
        for site in sites:
            _site(page, site, findings.get(site, []), verbose)
    file_notices(page, report, verbose)
    verdicts = Counter(site.verdict for site in report.sites)
    shares = ", ".join(f"{verdicts[verdict]:,} {verdict}" for verdict in Verdict if verdicts[verdict])
    total = f"{count(len(report.sites), 'site')} in {count(len(report.files), 'file')}"
    page.gap()
    page.line((f"{total}: {shares}" if shares else total, "bold"))
    return page.text()


def render_json(report: Report) -> str:
    findings = _by_site(report)
    sites = [
        {
            **envelope.site_summary(site),
            "reason": site.reason,
            "aliases": site.aliases,
            "gate": site.gate and envelope.span(site.gate),
            "flow": [envelope.span(step) for step in (site.effect.flow if site.effect else ())],
            "lost": [envelope.span(step) for step in site.lost],
            "findings": [
                {"rule_id": each.rule_id, "tier": each.tier, "suppressed": each.suppression is not None}
                for each in findings.get(site, [])
            ],
        }
        for site in _sorted(report)
    ]
    result = {"site_count": len(sites), "sites": sites, **envelope.notices(report)}
    return envelope.dump({**envelope.head(report, envelope.inputs(report)), "result": result})


def _site(page: Page, site: Site, findings: list[Finding], verbose: bool) -> None:
    def detail(label: str, text: str) -> None:
        page.paragraph(" " * 7, (f"{label:7}", "dim"), text=text)

    kind = " ".join(filter(None, (site.framework, site.kind)))
    page.line(f"{site.location.line:>5}  ", (site.name, "bold"), "  ", toned(site.verdict), (f"  {kind}", "dim"))
    detail("why", site.reason)
    if effect := site.effect:
        where = f" at {place(effect.flow[-1])}" if effect.flow else ""
        lasting = ", irreversible" if effect.irreversible else ""
        detail("effect", f"{effect.kind}{lasting}: {effect.what}{where}, from {_BASES[effect.basis]}")
    if site.gate:
        detail("gate", labelled(site.gate))
    shown = site.lost if verbose else site.lost[:SHOWN_LOST]
    for step in shown:
        detail("lost", labelled(step))
    if len(shown) < len(site.lost):
        detail("lost", f"{len(site.lost) - len(shown)} more; --verbose lists them")
    for finding in findings:
        detail("rule", f"{finding.rule_id} ({'suppressed' if finding.suppression else finding.tier})")


def _sorted(report: Report) -> list[Site]:
    return sorted(report.sites, key=lambda site: (site.location, site.name))


def _by_site(report: Report) -> dict[Site, list[Finding]]:
    findings: dict[Site, list[Finding]] = {}
    for finding in (*report.findings, *report.suppressed):
        if finding.site:
            findings.setdefault(finding.site, []).append(finding)
    return findings
