"""`ax-audit scan`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from auditor.cli import output
from auditor.cli.console import new_app, progress_bar
from auditor.config import load_config
from auditor.files import project_root
from auditor.pipeline import audit
from auditor.reports import Format
from auditor.reports.report import FailOn

app = new_app()

TraceOption = Annotated[
    list[Path] | None,
    typer.Option("--trace", metavar="PATH", help="A trace, an agent's log or a folder of them. May be repeated."),
]
FailOnOption = Annotated[
    FailOn | None, typer.Option("--fail-on", help="The least urgent tier that fails. [default: fix-this-sprint]")
]


@app.command()
def scan(
    paths: output.PathsArgument = None,
    traces: TraceOption = None,
    fail_on: FailOnOption = None,
    stdout: output.FormatOption = Format.TEXT,
    sarif: output.SarifOption = None,
    json: output.JsonOption = None,
    config_file: output.ConfigOption = None,
    policy: output.PolicyOption = None,
    jobs: output.JobsOption = None,
    verbose: output.VerboseOption = False,
) -> None:
    """Audit code for actions that run without a person's yes, and cross-reference it with traces.

    Exits 0 on PASS, 1 on FAIL, 2 on bad input or output, and 3 on INCOMPLETE.
    """
    paths, traces = paths or [Path()], traces or []
    root = project_root(paths)
    config = load_config(root, config_file, policy)
    config = replace(config, fail_on=fail_on or config.fail_on)
    files = {"sarif": sarif, "json": json}
    inputs = [*paths, *traces, *config.sources]
    output.refuse_overwrite(files.values(), inputs)
    with progress_bar("Scanning") as progress:
        actions = output.shows_actions(stdout, files)
        report = audit(paths, traces, root=root, config=config, jobs=jobs, progress=progress, actions=actions)
    output.finish(report, stdout, files, inputs=inputs, verbose=verbose)
