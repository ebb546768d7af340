"""`ax-audit init`."""

import os
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.console import new_app, say, warn
from auditor.config import CONFIG_FILE, PYPROJECT
from auditor.errors import InputError
from auditor.files import project_root, relative, write_atomically
from auditor.reports.plain import printable

app = new_app()

STARTER = Path(__file__).with_name("starter.toml")


class Recorder(StrEnum):
    TYPESCRIPT = "typescript"
    CLAUDE = "claude"
    CODEX = "codex"


FileArgument = Annotated[
    Path | None,
    typer.Argument(metavar="FILE", help=f"Where to write. [default: {CONFIG_FILE} in the project's root]"),
]
RecorderOption = Annotated[
    Recorder | None,
    typer.Option("--recorder", help="Instead, write the TypeScript recorder, or print an agent's hook settings."),
]
ForceOption = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


@app.command()
def init(file: FileArgument = None, recorder: RecorderOption = None, force: ForceOption = False) -> None:
    """Write a starter configuration, or set up a recorder."""
    if recorder is None:
        _write_starter(file or Path(relative(project_root() / CONFIG_FILE, Path.cwd())), force)
        return
    from auditor.sources import install

    if recorder is Recorder.TYPESCRIPT:
        written = install.write_typescript_recorder(file or Path(), force=force)
        say(f"Wrote {printable(str(written))}\n\n{install.TYPESCRIPT_USAGE.rstrip()}\n")
    elif file:
        raise InputError("hook settings are printed, not written", path=str(file), remedy="Leave out the file name.")
    else:
        settings = install.hook_settings(recorder)
        warn(f"Merge this into {settings.file}. {settings.note}")
        say(f"{settings.text.rstrip()}\n")


def _write_starter(file: Path, force: bool) -> None:
    file = file / CONFIG_FILE if file.is_dir() else file
    if file.name == PYPROJECT:
        remedy = f"Run `ax-audit init`, then move the settings that you need from {CONFIG_FILE} under [tool.ax-audit]."
        raise InputError("init does not edit this file", path=str(file), remedy=remedy)
    if os.path.lexists(file) and not force:
        raise InputError("this file already exists", path=str(file), remedy="Edit it, or pass --force to replace it.")
    write_atomically(file, STARTER.read_bytes())
    say(
        f"Wrote {printable(str(file))}\n\n"
        "Next:\n"
        "  ax-audit scan .                        audit the code\n"
        "  ax-audit init --recorder claude        print the hook settings that record Claude Code (or codex)\n"
        "  ax-audit init --recorder typescript    add a recorder to a TypeScript agent\n"
        "  pytest --ax-trace traces/              record the agent runs of a Python test suite\n"
        "  ax-audit scan . --trace traces/        cross-reference the code with the traces\n"
    )
