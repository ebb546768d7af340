"""The report as a review comment or a job summary. The most important parts come first, and the rest is cut to fit."""

from collections.abc import Iterable, Iterator

from auditor import catalog
from auditor.model import Finding, Location, Notice
from auditor.reports import summary
from auditor.reports.excerpts import Excerpts
from auditor.reports.markup import code, fence, prose, shortened
from auditor.reports.plain import count, inert, place, printable, sentence
from auditor.reports.report import Report

COMMENT_BYTES = 60_000  # GitHub takes 65,536 characters in a comment
IN_FULL = 20  # later findings get one line each
_STEPS = 8
_LIST_SHARE = 10  # a list of notices takes at most this fraction of the space
_CODE_WIDTH = 160


def render(report: Report, limit: int = COMMENT_BYTES) -> str:
    """At most `limit` bytes."""
    room, comparison = limit // _LIST_SHARE, report.comparison
    head = [f"## ax-audit: {report.status}", f"**Result:** {prose(summary.outcome(report))}."]
    if comparison:
        head += _section("Review what this change silences", map(_notice, comparison.silenced), room)
    head += _section("Could not be analysed", map(_notice, report.gaps), room)
    probes = (f"**{each.status}** {code(each.probe_id)}: {prose(each.detail)}" for each in report.probes)
    head += _section("Probes", probes, room)

    fixed = comparison.fixed if comparison else ()
    tail = _section("Fixed", (f"{code(f.name)} in {code(f.path)} ({code(f.rule_id)})" for f in fixed), room)
    unasked = (f"{code(each.name)}: {count(each.runs, 'run')}" for each in report.uncovered)
    tail += _section("Ran unasked, outside the policy", unasked, room)
    tail += _section("Warnings", map(_notice, report.warnings), room)
    tail += _section("Notes", (f"Note: {prose(note)}" for note in report.notes), room)
    tail.append(f"<sub>{prose(f'{summary.scope(report)} {summary.coverage(report)}')}</sub>")

    body = _fitting(_findings(report), limit - sum(map(_size, head + tail)) - 200)
    if left_out := len(report.findings) - len(body):
        body.append(f"**{count(left_out, 'more finding')} of lower rank did not fit.** The JSON report has them all.")
    return inert("\n\n".join(head + body + tail) + "\n")


def _findings(report: Report) -> Iterator[str]:
    excerpts = Excerpts(report)
    for number, finding in enumerate(report.findings, 1):
        if number <= IN_FULL:
            yield _in_full(finding, excerpts, evidence=report.kind == "scan" and bool(report.traces))
        else:
            heading = "### More findings\n\n" if number == IN_FULL + 1 else ""
            yield f"{heading}- **{finding.tier}** {code(place(finding.location))}: {prose(finding.message)}"


def _in_full(finding: Finding, excerpts: Excerpts, *, evidence: bool) -> str:
    facts = [f"**{finding.tier}**", code(finding.rule_id), code(place(finding.location))]
    facts += [str(finding.evidence)] if evidence else []
    facts += [f"{finding.count:,} times"] if finding.count > 1 else []
    blocks = [f"### {catalog.rule(finding.rule_id).title}", f"{' · '.join(facts)}<br>{prose(finding.message)}"]
    if lines := excerpts.around(finding.location):
        width = len(str(lines[-1][0]))
        shown = "\n".join(
            f"{number:{width}} {'>' if number == finding.location.line else '|'} "
            + shortened(printable(text.expandtabs(4)), _CODE_WIDTH)
            for number, text in lines
        )
        blocks.append(f"{fence(shown, 3)}text\n{shown}\n{fence(shown, 3)}")
    steps = list({(step.path, step.line): step for step in (*finding.related, *finding.flow)}.values())
    order = {step: position for position, step in enumerate(finding.flow)}
    steps.sort(key=lambda step: order.get(step, len(order)))
    points = [_step(step) for step in steps[:_STEPS]]
    points += [f"and {count(len(steps) - _STEPS, 'more step')}"] if len(steps) > _STEPS else []
    points += [f"**Why this tier:** {prose(finding.tier_reason)}", f"**Fix:** {prose(finding.fix)}"]
    return "\n\n".join([*blocks, "\n".join(f"- {point}" for point in points)])


def _step(step: Location) -> str:
    return f"{code(place(step))} {prose(step.label)}".rstrip()


def _notice(notice: Notice) -> str:
    return f"{code(place(notice))}: {prose(f'{sentence(notice.reason)} {notice.remedy}')}"


def _section(title: str, entries: Iterable[str], room: int) -> list[str]:
    lines = [f"- {entry}" for entry in entries]
    shown = _fitting(lines, room)
    more = [f"- **and {len(lines) - len(shown):,} more**"] if len(shown) < len(lines) else []
    return [f"### {title}", "\n".join(shown + more)] if lines else []


def _fitting(blocks: Iterable[str], room: int) -> list[str]:
    kept = []
    for block in blocks:
        room -= _size(block)
        if room < 0:
            break
        kept.append(block)
    return kept


def _size(block: str) -> int:
    return len(inert(block).encode()) + 2
