"""Picks the command, loads only its module, and turns every failure into a message and an exit code."""

import os
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from auditor import __version__
from auditor.cli.console import EXIT_ERROR, EXIT_INTERRUPTED, new_app, say, warn
from auditor.errors import InputError

# name: (module with a Typer `app`, its line in the help)
COMMANDS = {
    "scan": ("scan", "Audit code, and cross-reference it with traces."),
    "check": ("check", "Audit traces alone."),
    "sites": ("sites", "List every tool, dispatcher and approval switch."),
    "rules": ("rules", "List the rules."),
    "explain": ("explain", "Explain one rule, with examples."),
    "init": ("init", "Write a starter configuration or a recorder."),
    "demo": ("demo", "Run a bundled agent and audit it."),
    "import": ("import_", "Convert an agent's log to a trace."),
    "record": ("record", "Record a trace from an MCP server or from hooks."),
    "test": ("test", "Probe an installed agent's approval controls."),
    "doctor": ("doctor", "Show which agents and recorders are ready."),
    "coverage": ("coverage", "Show which rules each adapter can test."),
}


def run(arguments: Sequence[str]) -> int:
    """The exit code of one command line."""
    try:
        return _dispatch(list(arguments))
    except InputError as error:
        warn(f"error: {error}", f"  help: {error.remedy}")
    except SystemExit as stop:
        if isinstance(stop.__context__, BrokenPipeError):  # Typer's way out when the reader of its help has gone
            return 0
        raise
    except Exception as error:
        if isinstance(error, typer.Abort) and isinstance(error.__cause__, KeyboardInterrupt):
            return EXIT_INTERRUPTED
        _report_failure(error)
    return EXIT_ERROR


def _dispatch(arguments: list[str]) -> int:
    name = "ax-audit"
    if arguments and arguments[0] in COMMANDS:
        command = arguments.pop(0)
        name += f" {command}"
        app = import_module(f"auditor.cli.{COMMANDS[command][0]}").app
    else:
        app = _overview()
        arguments = arguments or ["--help"]
    code = typer.main.get_command(app).main(arguments, prog_name=name, standalone_mode=False)
    return code if isinstance(code, int) else 0


def _overview() -> typer.Typer:
    """An app that knows the commands by name only, for the help and for a misspelt command."""
    app = new_app()

    def show_version(wanted: bool) -> None:
        if wanted:
            say(f"ax-audit {__version__}\n")
            raise typer.Exit

    option = typer.Option("--version", "-V", callback=show_version, is_eager=True, help="Show the version and exit.")

    @app.callback(epilog="Exit codes: 0 PASS, 1 FAIL, 2 bad input or output, 3 INCOMPLETE. Try: ax-audit demo")
    def overview(version: Annotated[bool, option] = False) -> None:
        """Find where an AI agent can act without a person's yes, in its code and in its traces."""

    def misplaced() -> None:
        raise InputError("the command must come first", remedy="Run: ax-audit COMMAND [OPTIONS]")

    for name, (_, summary) in COMMANDS.items():
        app.command(name, help=summary)(misplaced)
    return app


def _report_failure(error: Exception) -> None:
    if os.environ.get("AX_AUDIT_DEBUG"):
        import traceback

        warn(*"".join(traceback.format_exception(error)).splitlines())
    if describe := getattr(error, "format_message", None):  # a usage error, whose class differs by Typer version
        context = getattr(error, "ctx", None)
        command = context.command_path if context else "ax-audit"
        first, *rest = describe().splitlines() or [""]
        warn(f"error: {first}", *rest, f"  help: Run `{command} --help` for the usage.")
    elif isinstance(error, OSError):
        place = f"{error.filename}: " if error.filename else ""
        warn(f"error: {place}{error.strerror or error}", "  help: Check the path, its permissions and the free space.")
    else:
        cause = error.__cause__ if isinstance(error, typer.Abort) and error.__cause__ else error
        warn(
            f"error: internal error: {type(cause).__name__}: {cause}",
            "  help: This is a fault in ax-audit. Run again with AX_AUDIT_DEBUG=1 and report the traceback.",
        )
