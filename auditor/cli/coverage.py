"""`ax-audit coverage`: which ACK rule each adapter can test."""

import msgspec

from auditor.cli.console import new_app, say, wants_colour
from auditor.cli.output import ListFormatOption
from auditor.probes.coverage import MEANINGS, Reach, rule_coverage
from auditor.reports import ListFormat
from auditor.reports.envelope import dump
from auditor.reports.page import Page

_TONES = {Reach.TESTED: "green", Reach.GUARDED: "cyan", Reach.TRACE: "", Reach.SKIP: "dim"}
_COLUMN = 9

app = new_app()


@app.command()
def coverage(stdout: ListFormatOption = ListFormat.TEXT) -> None:
    """Show how far each runtime rule is covered for each agent. It runs nothing: `ax-audit test` does."""
    rows = rule_coverage()
    if stdout is ListFormat.JSON:
        say(dump(msgspec.to_builtins(rows)), utf8=True)
        return
    page = Page(colour=wants_colour())
    width = max(len(row.title) for row in rows) + 2
    page.line((f"{'rule':{8 + width}}" + "".join(f"{name:{_COLUMN}}" for name in rows[0].adapters) + "probe", "bold"))
    for row in rows:
        cells = [(f"{reach:{_COLUMN}}", _TONES[reach]) for reach in row.adapters.values()]
        page.line(f"{row.rule_id:8}{row.title:{width}}", *cells, row.probe_id or "")
    page.gap()
    for reach, meaning in MEANINGS.items():
        page.line((f"{reach:{_COLUMN}}", _TONES[reach]), meaning)
    say(page.text())
