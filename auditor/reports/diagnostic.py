"""Draws one finding as a compiler would: the code with labelled spans, the trace lines, the tier and the fix."""

from collections.abc import Sequence
from unicodedata import combining, east_asian_width

from msgspec.structs import replace

from auditor.model import Confidence, Finding, Location
from auditor.reports.excerpts import Excerpts
from auditor.reports.page import TONES, Page, Part
from auditor.reports.plain import labelled, place, printable

MAX_STEPS = 5  # of a longer path, the middle is left out
MAX_SOURCE_WIDTH = 120


def draw(page: Page, finding: Finding, excerpts: Excerpts, *, evidence: bool, verbose: bool) -> None:
    """`evidence` names the evidence class, which says something only when code and traces were both given."""
    tone = TONES[finding.tier]
    heading: list[Part] = [(f"{finding.tier}[{finding.rule_id}]", tone)]
    if evidence and finding.evidence:
        heading.append((f" {finding.evidence}", "bold"))
    page.paragraph(*heading, ": ", text=finding.message, indent=2, style="bold")

    code = _code_steps(finding, excerpts)
    left_out = 0 if verbose else max(len(code) - MAX_STEPS, 0)
    del code[2 : 2 + left_out]
    margin = " " * max((len(str(step.line)) for step in code), default=1)
    if code:
        _frame(page, code, excerpts, margin, tone)
    else:
        page.line(margin, ("--> ", "frame"), place(finding.location))

    def note(label: str, text: str) -> None:
        page.paragraph(margin, (" = ", "frame"), (f"{label}: ", "bold"), text=text)

    if left_out:
        note("path", f"{left_out} more in the middle; --verbose shows every step")
    flowing = {(step.path, step.line) for step in finding.flow}
    others = [step for step in finding.related if (step.path, step.line) not in flowing]
    traced = [step for step in (*finding.flow, *others) if excerpts.is_trace(step.path)]
    _timeline(page, traced, margin)
    for step in others:
        if not excerpts.is_trace(step.path):
            note("see", labelled(step))
    if finding.count > 1 and finding.site is None:  # at a site, the tier's reason has the count
        note("count", f"{finding.count:,} times in the traces")
    doubt = "" if finding.confidence is Confidence.HIGH else f" Confidence: {finding.confidence}."
    note("tier", finding.tier_reason + doubt)
    note("fix", finding.fix)


def _code_steps(finding: Finding, excerpts: Excerpts) -> list[Location]:
    """The finding's own place, then the path to the effect."""
    here = finding.location
    if excerpts.is_trace(here.path):
        return []
    steps = [step for step in finding.flow if not excerpts.is_trace(step.path)]
    if same := next((step for step in steps if (step.path, step.line) == (here.path, here.line)), None):
        steps.remove(same)
        here = replace(here, label=same.label or here.label)
    return [here, *steps]


def _frame(page: Page, steps: Sequence[Location], excerpts: Excerpts, margin: str, tone: str) -> None:
    bar: Part = (f"{margin} |", "frame")
    previous: Location | None = None
    for step in steps:
        if previous is None or previous.path != step.path:
            page.line(margin, ("--> ", "frame"), f"{step.path}:{step.line}:{step.column}")
            if previous is None:
                page.line(bar)
        elif step.line not in (previous.line, previous.line + 1):
            page.line(("...", "frame"))
        mark, style = ("-", "frame") if previous else ("^", tone)
        source = excerpts.line(step.path, step.line)
        number: Part = (f"{step.line:>{len(margin)}} | ", "frame")
        if source is None:
            page.line(number, (step.label, style))
        else:
            before, span, after = _cut(source, step)
            page.line(number, before + span + after)
            page.line(bar, " " * (1 + _cells(before)), (f"{mark * max(_cells(span), 1)} {step.label}", style))
        previous = step
    page.line(bar)


def _cut(source: str, span: Location) -> tuple[str, str, str]:
    """The line before, in and after the span. A long line is cut to a window that starts near the span."""
    start = max(span.column - 1, len(source) - len(source.lstrip()))
    end = span.end_column - 1 if span.end_column and span.last_line == span.line else len(source.rstrip())
    end = max(start, end)
    left = 0 if len(source) <= MAX_SOURCE_WIDTH or start <= 40 else start - 20
    right = left + MAX_SOURCE_WIDTH
    before = ("..." if left else "") + source[left:start]
    after = source[end:right] + ("..." if len(source) > right else "")
    return _shown(before), _shown(source[start : min(end, right)]), _shown(after)


def _shown(source: str) -> str:
    return printable(source.replace("\t", "    "))


def _cells(text: str) -> int:
    """How many terminal cells the text fills."""
    if text.isascii():
        return len(text)
    return sum(0 if combining(char) else 2 if east_asian_width(char) in "WF" else 1 for char in text)


def _timeline(page: Page, steps: Sequence[Location], margin: str) -> None:
    places = [place(step) for step in steps]
    width = max(map(len, places), default=0)
    for index, (where, step) in enumerate(zip(places, steps, strict=True)):
        lead: tuple[Part, ...] = (" " * 10,) if index else ((" = ", "frame"), ("trace: ", "bold"))
        page.paragraph(margin, *lead, f"{where:{width}}  ", text=step.label, indent=len(margin) + 12 + min(width, 40))
