"""Workflow commands that make GitHub Actions annotate the code, and the job summary."""

from collections import Counter

from msgspec import Struct

from auditor.model import Finding, Location, Notice, ProbeResult, ProbeStatus, Tier
from auditor.reports import markdown, summary
from auditor.reports.markup import shortened
from auditor.reports.plain import count, inert, labelled, place, printable, sentence
from auditor.reports.report import Report

PER_LEVEL = 10  # GitHub shows this many annotations of each level for one step
SUMMARY_BYTES = 1_000_000  # and drops a summary of more than 1 MiB
_NOTICES_FIRST = 3  # so that a flood of findings cannot push every notice out
_STEPS = 6
_LEVELS = {Tier.BLOCKER: "error", Tier.SPRINT: "warning", Tier.BACKLOG: "notice"}
_PROBE_LEVELS = {ProbeStatus.FAIL: "error", ProbeStatus.INCOMPLETE: "warning"}


class _Annotation(Struct, frozen=True):
    level: str
    title: str
    lines: list[str]
    where: Location | None = None


def render(report: Report) -> str:
    """The highest ranks as annotations, then the others and the verdict as plain log lines."""
    silenced = report.comparison.silenced if report.comparison else ()
    gaps = [_notice("error", "Could not be analysed", notice) for notice in report.gaps]
    hushed = [_notice("warning", "Silenced by this change", notice) for notice in silenced]
    annotations = [
        *gaps[:_NOTICES_FIRST],
        *hushed[:_NOTICES_FIRST],
        *(_probe(probe) for probe in report.probes if probe.status in _PROBE_LEVELS),
        *map(_finding, report.findings),
        *gaps[_NOTICES_FIRST:],
        *hushed[_NOTICES_FIRST:],
        *(_notice("notice", "Warning", notice) for notice in report.warnings),
    ]
    used: Counter[str] = Counter()
    commands, log = [], []
    for each in annotations:
        used[each.level] += 1
        if used[each.level] <= PER_LEVEL:
            commands.append(_command(each))
        else:
            log.append(f"{each.title}: {place(each.where) + ': ' if each.where else ''}{each.lines[0]}")
    if log:
        log.append(f"GitHub shows {PER_LEVEL} annotations a level, so {count(len(log), 'result')} got a log line only.")
    log += [f"note: {note}" for note in report.notes]
    log += [f"{report.status}: {summary.outcome(report)}", summary.scope(report)]
    return "".join(f"{line}\n" for line in (*commands, *(inert(printable(line)) for line in log)))


def job_summary(report: Report, used: int = 0) -> str:
    """Markdown for a summary file that already holds `used` bytes."""
    return markdown.render(report, max(SUMMARY_BYTES - used, markdown.COMMENT_BYTES))


def _finding(finding: Finding) -> _Annotation:
    lines = [finding.message, *map(labelled, finding.flow[-_STEPS:]), finding.tier_reason, f"Fix: {finding.fix}"]
    return _Annotation(_LEVELS[finding.tier], f"{finding.rule_id} ({finding.tier})", lines, finding.location)


def _notice(level: str, title: str, notice: Notice) -> _Annotation:
    where = None if notice.path in ("", ".") else Location(notice.path, notice.line or 1)
    return _Annotation(level, title, [sentence(notice.reason), notice.remedy], where)


def _probe(probe: ProbeResult) -> _Annotation:
    return _Annotation(_PROBE_LEVELS[probe.status], f"{probe.probe_id} ({probe.status})", [probe.detail, probe.title])


def _command(annotation: _Annotation) -> str:
    properties: dict[str, object] = {}
    if where := annotation.where:
        properties = {"file": where.path, "line": where.line, "endLine": where.last_line}
        if where.end_column and where.last_line == where.line:  # columns are refused on a span of several lines
            properties |= {"col": where.column, "endColumn": where.end_column}
    properties["title"] = annotation.title
    head = ",".join(
        f"{key}={_data(str(value)).replace(':', '%3A').replace(',', '%2C')}" for key, value in properties.items()
    )
    return f"::{annotation.level} {head}::{'%0A'.join(_data(line) for line in annotation.lines if line)}"


def _data(text: str) -> str:
    return inert(shortened(printable(text))).replace("%", "%25")
