"""`ax-audit check`."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli import output
from auditor.cli.console import new_app, progress_bar
from auditor.config import load_config
from auditor.files import project_root
from auditor.pipeline import check_report
from auditor.reports import Format

app = new_app()

TracesArgument = Annotated[
    list[Path], typer.Argument(metavar="TRACE", help="Traces, agents' logs or folders of them; - is stdin.")
]


@app.command()
def check(
    traces: TracesArgument,
    policy: output.PolicyOption = None,
    stdout: output.FormatOption = Format.TEXT,
    sarif: output.SarifOption = None,
    json: output.JsonOption = None,
    config_file: output.ConfigOption = None,
    verbose: output.VerboseOption = False,
) -> None:
    """Check that the approvals in traces held: rules ACK001 to ACK009.

    Exits 0 on PASS, 1 on FAIL, 2 on bad input or output, and 3 on INCOMPLETE.
    """
    root = project_root()
    config = load_config(root, config_file, policy)
    files = {"sarif": sarif, "json": json}
    inputs = [*traces, *config.sources]
    output.refuse_overwrite(files.values(), inputs)
    with progress_bar("Checking") as progress:
        actions = output.shows_actions(stdout, files)
        report = check_report(traces, root=root, config=config, progress=progress, actions=actions)
    output.finish(report, stdout, files, inputs=inputs, verbose=verbose)
