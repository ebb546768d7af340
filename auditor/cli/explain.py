"""`ax-audit explain`."""

from typing import Annotated

import typer

from auditor.catalog import find_rule
from auditor.cli.console import new_app, say, wants_colour
from auditor.reports.rule_text import explanation

app = new_app()


@app.command()
def explain(
    rule: Annotated[str, typer.Argument(metavar="RULE", help="Such as ACK002 or control-denial-ignored.")],
) -> None:
    """Explain one rule: why it matters, the fix, a failing and a passing example, and the standards that it maps to."""
    say(explanation(find_rule(rule), colour=wants_colour()))
