"""GitLab's Code Quality report."""

from hashlib import sha256

from auditor.model import Finding, Notice, Tier
from auditor.reports.envelope import dump
from auditor.reports.markup import prose
from auditor.reports.plain import sentence
from auditor.reports.report import Report

_SEVERITIES = {Tier.BLOCKER: "blocker", Tier.SPRINT: "major", Tier.BACKLOG: "info"}


def render(report: Report) -> str:
    """Known findings stay, because GitLab works out what is new and fixed by comparing two whole reports."""
    comparison = report.comparison
    known = (*comparison.baselined, *comparison.unchanged) if comparison else ()
    entries = [_finding(finding) for finding in (*report.findings, *known)]
    entries += [_notice(notice, "incomplete", "major") for notice in report.gaps]
    entries += [_notice(notice, "silenced", "info") for notice in (comparison.silenced if comparison else ())]
    return dump(entries)


def _finding(finding: Finding) -> dict[str, object]:
    where, text = finding.location, f"{finding.message} {finding.fix}"
    return _entry(finding.rule_id, _SEVERITIES[finding.tier], text, where.path, where.line, finding.fingerprint)


def _notice(notice: Notice, check: str, severity: str) -> dict[str, object]:
    digest = sha256(f"{check}\0{notice.path}\0{notice.reason}".encode(errors="backslashreplace")).hexdigest()
    text = f"{sentence(notice.reason)} {notice.remedy}"
    return _entry(f"ax-audit-{check}", severity, text, notice.path, notice.line or 1, digest[:32])


def _entry(check: str, severity: str, text: str, path: str, line: int, fingerprint: str) -> dict[str, object]:
    return {
        "description": prose(text),
        "check_name": check,
        "fingerprint": fingerprint,
        "severity": severity,
        "location": {"path": path, "lines": {"begin": line}},
    }
