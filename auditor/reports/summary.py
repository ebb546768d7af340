"""The sentences that close a report, in any format that people read."""

from collections import Counter

from auditor.model import ProbeStatus, Status, Tier
from auditor.reports.plain import count
from auditor.reports.report import INCOMPLETE_RULE, FailOn, Report


def outcome(report: Report) -> str:
    """What follows the status, such as `3 findings (1 release-blocker, 2 backlog); 1 suppressed`."""
    if report.kind == "adapter":
        statuses = Counter(probe.status for probe in report.probes)
        shares = ", ".join(f"{statuses[status]} {status}" for status in ProbeStatus if statuses[status])
        return count(len(report.probes), "probe") + (f" ({shares})" if shares else "")
    comparison = report.comparison
    noun = "new finding" if comparison else "finding"
    if report.kind == "trace":
        kinds = dict(sorted(Counter(finding.rule_id for finding in report.findings).items()))
    else:
        tiers = Counter(finding.tier for finding in report.findings)
        kinds = {tier: tiers[tier] for tier in Tier if tiers[tier]}
    shares = ", ".join(f"{number:,} {kind}" for kind, number in kinds.items())
    parts = [f"{count(len(report.findings), noun)} ({shares})" if kinds else f"no {noun}s"]
    if report.findings and report.kind == "scan" and not report.blocking:
        never = report.fail_on is FailOn.NEVER
        parts.append("--fail-on is never" if never else f"none fails at --fail-on {report.fail_on}")
    tallies = {"suppressed": len(report.suppressed)}
    if comparison:
        tallies |= {
            "in the baseline": len(comparison.baselined),
            f"already in {comparison.base}": len(comparison.unchanged),
            "fixed": len(comparison.fixed),
        }
    parts += [f"{number:,} {what}" for what, number in tallies.items() if number]
    if report.gaps:
        parts.append(f"{count(len(report.gaps), 'gap')} in the scan")
    if any(finding.rule_id == INCOMPLETE_RULE for finding in report.findings):
        parts.append("the traces lack evidence")
    return "; ".join(parts)


def scope(report: Report) -> str:
    """What was looked at."""
    if report.adapter:
        return f"Probed {report.adapter.display_name} {report.adapter.version or '(version unknown)'}."
    sessions = sum(len(trace.session_ids) for trace in report.traces)
    events = f"{count(report.event_count, 'event')} in {count(sessions, 'session')}"
    traces = f"{count(len(report.traces), 'trace')} ({events})"
    if report.kind == "trace":
        looked_at = f"Checked {traces}"
    else:
        looked_at = f"Scanned {count(len(report.files), 'file')} ({count(len(report.sites), 'site')})"
        looked_at += f" and {traces}" if report.traces else ""
    if report.skipped:
        looked_at += f"; skipped {count(len(report.skipped), 'path')} on purpose"
    return f"{looked_at}. A PASS speaks only for these." if report.status is Status.PASS else f"{looked_at}."


def coverage(report: Report) -> str:
    """How much of the code the traces reached. Empty unless there are traces and sites with effects."""
    total = len(report.watched)
    if not total:
        return ""
    exercised, denied = total - len(report.never_exercised), total - len(report.never_denied)
    denials = f"a denial at {denied:,}" if denied else "no denial"
    return f"Of {count(total, 'site')} with effects, the traces exercised {exercised:,} and show {denials}."
