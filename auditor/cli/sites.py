"""`ax-audit sites`."""

from pathlib import Path

import typer

from auditor.cli import output
from auditor.cli.console import EXIT_CODES, new_app, progress_bar, say, wants_colour
from auditor.config import load_config
from auditor.files import project_root, write_atomically
from auditor.pipeline import audit
from auditor.reports import ListFormat, inventory

app = new_app()


@app.command()
def sites(
    paths: output.PathsArgument = None,
    stdout: output.ListFormatOption = ListFormat.TEXT,
    json: output.JsonOption = None,
    config_file: output.ConfigOption = None,
    jobs: output.JobsOption = None,
    verbose: output.VerboseOption = False,
) -> None:
    """List every tool, dispatcher and approval switch with its effect, its gate and the reason for its verdict.

    Exits 0 whatever the verdicts are, 2 on bad input or output, and 3 if the list may be incomplete.
    """
    paths = paths or [Path()]
    root = project_root(paths)
    config = load_config(root, config_file)
    with progress_bar("Scanning") as progress:
        report = audit(paths, root=root, config=config, jobs=jobs, progress=progress)
    if json:
        output.guard_targets(report, [json], [*paths, *config.sources])
        write_atomically(json, inventory.render_json(report).encode())
    if stdout is ListFormat.JSON:
        say(inventory.render_json(report), utf8=True)
    else:
        say(inventory.render_text(report, colour=wants_colour(), verbose=verbose))
    raise typer.Exit(EXIT_CODES["INCOMPLETE" if report.gaps else "PASS"])
