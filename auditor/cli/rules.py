"""`ax-audit rules`."""

from auditor import catalog
from auditor.cli.console import new_app, say, wants_colour
from auditor.cli.output import ListFormatOption
from auditor.reports import ListFormat
from auditor.reports.rule_text import rule_json, rule_list

app = new_app()


@app.command()
def rules(stdout: ListFormatOption = ListFormat.TEXT) -> None:
    """List the rules for code and for traces, each with its default tier."""
    if stdout is ListFormat.JSON:
        from auditor.reports.envelope import dump

        say(dump([rule_json(rule) for rule in catalog.all_rules()]), utf8=True)
    else:
        say(rule_list(colour=wants_colour()))
