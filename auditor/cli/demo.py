"""`ax-audit demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

import typer

from auditor import catalog
from auditor.cli import output
from auditor.cli.console import new_app, say, warn
from auditor.config import Config, load_policy
from auditor.demo import APP, SCENARIOS, run_app, scenario_trace
from auditor.errors import InputError
from auditor.files import project_root, write_atomically
from auditor.pipeline import audit, check_report
from auditor.reports import Format

app = new_app()

ScenarioArgument = Annotated[str | None, typer.Argument(metavar="SCENARIO", help="A trace to check; see --list.")]
ListOption = Annotated[bool, typer.Option("--list", help="List the scenarios.")]
WriteOption = Annotated[Path | None, typer.Option("--write", metavar="FILE", help="Also write the trace.")]


@app.command()
def demo(
    scenario: ScenarioArgument = None,
    list_only: ListOption = False,
    write: WriteOption = None,
    policy: output.PolicyOption = None,
    stdout: output.FormatOption = Format.TEXT,
    sarif: output.SarifOption = None,
    json: output.JsonOption = None,
    html: output.HtmlOption = None,
    verbose: output.VerboseOption = False,
) -> None:
    """Run a shop's support agent in a temporary folder, then audit its code against the trace that it left.

    That exits 0 although the app fails its audit. With a SCENARIO, one short trace is checked instead, and the exit
    code is that of `check`.
    """
    if list_only:
        say("".join(f"{name}\n" for name in SCENARIOS))
        return
    if scenario and scenario not in SCENARIOS:
        remedy = f"{catalog.suggestion(scenario, SCENARIOS)} The scenarios are {', '.join(SCENARIOS)}.".lstrip()
        raise InputError(f"there is no scenario `{scenario}`", remedy=remedy)
    files = {"sarif": sarif, "json": json, "html": html}
    output.refuse_overwrite([write, *files.values()], [policy])
    config = load_policy(Config(), policy, project_root())
    if scenario:
        trace = scenario_trace(scenario)
        _keep(trace, write)
        warn(f"{scenario}: {SCENARIOS[scenario]}", "")
        report = check_report([trace], root=trace.parent.resolve(), config=config, actions=True)
        output.finish(report, stdout, files, verbose=verbose)
    with TemporaryDirectory(prefix="ax-audit-demo-") as name:
        folder = Path(name).resolve()
        trace = run_app(folder)
        _keep(trace, write)
        warn("A shop's support agent has just run one shift, with a scripted model and operator.")
        warn(f"$ ax-audit scan {APP}/ --trace {trace.parent.name}/", "")
        report = audit([folder / APP], [trace], root=folder, config=config, actions=True)
        output.emit(report, stdout, files, verbose=verbose)
    warn("", "Next, in your own project: ax-audit scan .")


def _keep(trace: Path, target: Path | None) -> None:
    if target:
        output.refuse_overwrite([target], [trace])
        write_atomically(target, trace.read_bytes())
