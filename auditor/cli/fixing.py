"""What `scan --fix` does and says."""

from collections import defaultdict
from pathlib import Path

from msgspec.structs import replace

from auditor.cli.console import say, warn
from auditor.gate.fix import Plan, patch_lines, plan_fixes
from auditor.model import Evidence
from auditor.reports import summary
from auditor.reports.plain import count, inert, printable, sentence
from auditor.reports.report import Report

_NAMED = 10


def plan_for(report: Report) -> Plan:
    """Where a trace shows that something else already asks, a second switch would ask twice."""
    wanted = (finding for finding in report.findings if finding.evidence is not Evidence.APPROVED_AT_RUNTIME)
    return plan_fixes(wanted, Path(report.root))


def with_account(report: Report, plan: Plan) -> Report:
    """The report of the fixed code, with what was changed and what the app must still do."""
    notes = _account(plan, "added")
    if plan.files and report.traces:
        notes.append("The traces were recorded before this edit, so their violations stand until you record again.")
    return replace(report, notes=(*report.notes, *notes), warnings=(*report.warnings, *plan.refused))


def show_patch(report: Report, plan: Plan) -> None:
    """Only the patch goes to stdout, so that it can be piped to `git apply`."""
    patch = "".join(patch_lines(plan))
    shown = inert("\n".join(map(_safe_line, patch.split("\n"))))
    say(shown, utf8=True)
    if shown != patch:
        warn("warning: control characters and CI commands in the patch are escaped, so it will not apply as shown")
    warn(*(f"warning: {notice.path}: {notice.reason}" for notice in plan.refused))
    warn(*_account(plan, "would add"), f"{report.status}: {summary.outcome(report)}. Nothing was changed.")


def _safe_line(line: str) -> str:
    """Tabs, a final CR and a leading byte order mark are harmless, and the patch needs them."""
    lead = line[:2] if line[1:2] == "\ufeff" else ""
    body = line[len(lead) :].removesuffix("\r")
    return lead + "\t".join(map(printable, body.split("\t"))) + line[len(lead) + len(body) :]


def _account(plan: Plan, verb: str) -> list[str]:
    by_follow_up = defaultdict(list)
    for finding in plan.findings:
        if finding.edit:
            name = finding.site.name if finding.site else finding.rule_id
            by_follow_up[finding.edit.follow_up].append(f"`{name}` ({finding.edit.at.path})")
    notes = []
    for follow_up, names in by_follow_up.items():
        more = f" and {count(len(names) - _NAMED, 'more site')}" if len(names) > _NAMED else ""
        sites = ", ".join(names[:_NAMED]) + more
        notes.append(f"--fix {verb} an approval switch to {sites}. Still to do: {sentence(follow_up)}")
    return notes or ["--fix found nothing that a one-line switch would fix."]
