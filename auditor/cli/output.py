"""The options and the last step that all reporting commands share: write the files, print, and exit."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from auditor.cli.console import EXIT_CODES, say, wants_colour, warn
from auditor.errors import InputError
from auditor.files import write_atomically
from auditor.reports import Format, ListFormat, render
from auditor.reports.report import Report

PathsArgument = Annotated[
    list[Path] | None, typer.Argument(metavar="PATH", help="Files and folders. [default: .]", show_default=False)
]
FormatOption = Annotated[Format, typer.Option("--format", help="What to print on stdout.")]
ListFormatOption = Annotated[ListFormat, typer.Option("--format", help="What to print on stdout.")]
SarifOption = Annotated[Path | None, typer.Option("--sarif", metavar="FILE", help="Also write a SARIF report.")]
JsonOption = Annotated[Path | None, typer.Option("--json", metavar="FILE", help="Also write a JSON report.")]
HtmlOption = Annotated[Path | None, typer.Option("--html", metavar="FILE", help="Also write a page for reviewers.")]
VerboseOption = Annotated[bool, typer.Option("--verbose", "-v", help="List what is otherwise only counted.")]
ConfigOption = Annotated[
    Path | None,
    typer.Option("--config", metavar="FILE", help="Use this configuration instead of the project's own."),
]
PolicyOption = Annotated[
    Path | None, typer.Option("--policy", metavar="FILE", help="Take the [approval] table from this TOML file.")
]
JobsOption = Annotated[
    int | None, typer.Option("--jobs", "-j", min=1, metavar="N", help="Worker processes. [default: one per core]")
]


def shows_actions(stdout: Format, files: Mapping[str, Path | None]) -> bool:
    """Whether any output lists each action of the traces, which takes time and memory to gather."""
    return stdout is Format.JSON or bool(files.get("json") or files.get("html"))


def finish(
    report: Report,
    stdout: Format | None = Format.TEXT,
    files: Mapping[str, Path | None] | None = None,
    *,
    inputs: Iterable[Path | None] = (),
    verbose: bool = False,
) -> NoReturn:
    """`emit` the report, then exit with the code of its status."""
    emit(report, stdout, files, inputs=inputs, verbose=verbose)
    raise typer.Exit(EXIT_CODES[report.status])


def emit(
    report: Report,
    stdout: Format | None,
    files: Mapping[str, Path | None] | None,
    *,
    inputs: Iterable[Path | None] = (),
    verbose: bool = False,
) -> None:
    """Write `files` (format name to path) and print the report, never over a file that it read or one of `inputs`."""
    targets = {name: path for name, path in (files or {}).items() if path}
    guard_targets(report, targets.values(), inputs)
    texts = {name: _render(report, name) for name in targets}
    for name, path in targets.items():
        write_atomically(path, texts[name].encode(errors="backslashreplace"))
    if stdout is Format.TEXT:
        from auditor.reports import terminal

        say(terminal.render(report, colour=wants_colour(), verbose=verbose))
    elif stdout:
        say(texts.get(stdout) or _render(report, stdout), utf8=True)
    if stdout is Format.GITHUB:
        from auditor.cli.job_summary import append_job_summary

        append_job_summary(report)


def guard_targets(report: Report, targets: Collection[Path], inputs: Iterable[Path | None]) -> None:
    """Raise if writing a report to one of these would destroy something else."""
    refuse_overwrite(targets, chain(inputs, files_read(report)))
    root = Path(report.root).resolve()
    for path in targets:
        real = Path(os.path.realpath(path))
        if str(path) == "-":
            raise InputError("a report file cannot be `-`", remedy="Use --format to choose what goes to stdout.")
        # A pull request can put a link where CI is known to write its report.
        planted = path.is_symlink() and path.parent.resolve().is_relative_to(root)
        if planted and (not real.is_relative_to(root) or ".git" in real.parts):
            remedy = "Remove the link, or name the file that it leads to."
            raise InputError("this output is a link that leaves the work tree", path=str(path), remedy=remedy)
        if _holds_evidence(real):  # as after `--json traces/*`, where the first trace is taken for the report's name
            remedy = "Name another output file, or delete this one first."
            raise InputError("this output is an existing source file or trace", path=str(path), remedy=remedy)


def _holds_evidence(path: Path) -> bool:
    from auditor.code.filetypes import language_of

    if not (language_of(path.name) or path.name.endswith((".jsonl", ".ndjson"))) or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(2) not in (b"", b"{\n")  # how an earlier report starts


def files_read(report: Report) -> Iterator[Path]:
    names = chain(report.files, (each.path for each in report.traces), (each.path for each in report.gaps))
    return (Path(report.root, name) for name in names)


def _render(report: Report, name: str) -> str:
    if name != Format.SARIF:
        return render(report, name)
    from auditor.reports.sarif import render_within_limits

    text, dropped = render_within_limits(report)
    if dropped:
        warn(f"warning: {dropped}")
    return text


def refuse_overwrite(outputs: Iterable[Path | None], inputs: Iterable[Path | None]) -> None:
    """Raise if an output is an input or another output, under any name."""
    seen: dict[object, Path] = {}
    for path in filter(None, outputs):
        if path.exists() and not path.is_file():
            continue
        if (identity := _identity(path)) in seen:
            raise InputError("two outputs name this file", path=str(path), remedy="Give each output its own file.")
        seen[identity] = path
    if any(path.exists() for path in seen.values()):
        for path in filter(None, inputs):
            if clash := seen.get(_identity(path)):
                raise InputError("this output is also an input", path=str(clash), remedy="Name another output file.")


def _identity(path: Path) -> object:
    try:
        status = path.stat()
    except (OSError, ValueError):
        return os.path.realpath(path)
    return status.st_dev, status.st_ino
