"""`ax-audit scan`."""

from pathlib import Path
from typing import Annotated

import typer
from msgspec.structs import replace

from auditor.cli import output
from auditor.cli.console import new_app, progress_bar
from auditor.config import load_config
from auditor.errors import InputError
from auditor.files import project_root
from auditor.pipeline import audit
from auditor.reports import Format
from auditor.reports.report import FailOn, Report

app = new_app()

TraceOption = Annotated[
    list[Path] | None,
    typer.Option("--trace", metavar="PATH", help="A trace, an agent's log or a folder of them. May be repeated."),
]
FailOnOption = Annotated[
    FailOn | None, typer.Option("--fail-on", help="The least urgent tier that fails. [default: fix-this-sprint]")
]
DiffOption = Annotated[
    str | None, typer.Option("--diff", metavar="REF", help="Count only what is new since the merge base with REF.")
]
BaselineOption = Annotated[
    Path | None, typer.Option("--baseline", metavar="FILE", help="Count only what is not in this baseline.")
]
WriteBaselineOption = Annotated[
    Path | None, typer.Option("--write-baseline", metavar="FILE", help="Accept today's findings into this baseline.")
]
FixOption = Annotated[bool, typer.Option("--fix", help="Add the framework's approval switch where one line does it.")]
DryRunOption = Annotated[bool, typer.Option("--dry-run", help="With --fix: print the patch and change nothing.")]


@app.command()
def scan(
    paths: output.PathsArgument = None,
    traces: TraceOption = None,
    fail_on: FailOnOption = None,
    diff: DiffOption = None,
    baseline: BaselineOption = None,
    write_baseline: WriteBaselineOption = None,
    fix: FixOption = False,
    dry_run: DryRunOption = False,
    stdout: output.FormatOption = Format.TEXT,
    sarif: output.SarifOption = None,
    json: output.JsonOption = None,
    html: output.HtmlOption = None,
    config_file: output.ConfigOption = None,
    policy: output.PolicyOption = None,
    jobs: output.JobsOption = None,
    verbose: output.VerboseOption = False,
) -> None:
    """Audit code for actions that run without a person's yes, and cross-reference it with traces.

    Exits 0 on PASS, 1 on FAIL, 2 on bad input or output, and 3 on INCOMPLETE.
    """
    paths, traces = paths or [Path()], traces or []
    _check_flags(traces, baseline, write_baseline, stdout, fix=fix, dry_run=dry_run)
    root = project_root(paths)
    config = load_config(root, config_file, policy)
    config = replace(config, fail_on=fail_on or config.fail_on)
    files = {"sarif": sarif, "json": json, "html": html}
    inputs = [*paths, *traces, *config.sources]
    output.refuse_overwrite([*files.values(), write_baseline], inputs)
    if write_baseline:
        output.guard_targets(Report(kind="scan", root=str(root)), [write_baseline], inputs)
    output.refuse_overwrite(files.values(), [baseline])
    actions = output.shows_actions(stdout, files)

    def run(rewrite: Path | None) -> Report:
        with progress_bar("Scanning") as progress:
            if diff is None and not (baseline or rewrite):
                return audit(paths, traces, root=root, config=config, jobs=jobs, progress=progress, actions=actions)
            from auditor.gate.run import Gate, run_gate

            gate = Gate(paths, traces, root, config, jobs, actions, diff, rewrite or baseline, bool(rewrite))
            return run_gate(gate, progress)

    if not fix:
        output.finish(run(write_baseline), stdout, files, inputs=inputs, verbose=verbose)

    from auditor.cli import fixing
    from auditor.gate.fix import apply_fixes

    report = run(None)
    output.guard_targets(report, [path for path in files.values() if path], inputs)  # before any edit
    plan = fixing.plan_for(report)
    if dry_run:
        fixing.show_patch(report, plan)
        output.finish(report, None, files, inputs=inputs)
    apply_fixes(plan, root)
    report = run(write_baseline) if plan.files or write_baseline else report
    output.finish(fixing.with_account(report, plan), stdout, files, inputs=inputs, verbose=verbose)


def _check_flags(
    traces: list[Path], baseline: Path | None, write_baseline: Path | None, stdout: Format, *, fix: bool, dry_run: bool
) -> None:
    if dry_run and not fix:
        raise InputError("--dry-run needs --fix", remedy="Use `--fix --dry-run` to see the patch.")
    if dry_run and stdout is not Format.TEXT:
        raise InputError("--dry-run prints a patch, so it takes no --format", remedy="Use --json FILE or --sarif FILE.")
    if dry_run and write_baseline:
        raise InputError("--dry-run changes nothing, so it cannot --write-baseline", remedy="Drop one of them.")
    if baseline and write_baseline and baseline.resolve() != write_baseline.resolve():
        raise InputError("--baseline and --write-baseline name different files", remedy="Drop --baseline.")
    if fix and not dry_run and Path("-") in traces:
        raise InputError("--fix scans twice, and stdin can be read once", remedy="Save the trace to a file.")
