"""`ax-audit record`: traces from an MCP server's stdio and from an agent's hooks."""

import os
import signal
import sys
from contextlib import suppress
from typing import Annotated

import typer

from auditor.cli.console import new_app, warn
from auditor.errors import InputError

app = new_app()

RawOption = Annotated[bool, typer.Option("--raw-values", help="Store parameter values, not keyed digests of them.")]
OutOption = Annotated[
    str, typer.Option("--out", metavar="PATH", help="A trace file to append to, or a folder for one file a session.")
]


@app.callback()
def record() -> None:
    """Record a trace from an MCP server or from an agent's hooks."""


@app.command(context_settings={"allow_interspersed_args": False})
def mcp(
    command: Annotated[list[str], typer.Argument(metavar="COMMAND", help="After `--`, the server and its arguments.")],
    out: OutOption = "traces/",
    host_never_asks: Annotated[
        bool,
        typer.Option("--host-never-asks", help="The client has no prompt of its own: an unasked call is unapproved."),
    ] = False,
    raw_values: RawOption = False,
) -> None:
    """Run a stdio MCP server and record its tool calls. Bytes, signals and the exit status pass through."""
    from auditor.sources.mcp_proxy import run_proxy

    status = run_proxy(command, out, host_asks=not host_never_asks, raw_values=raw_values)
    if status < 0:
        with suppress(OSError):  # SIGKILL has no handler
            signal.signal(-status, signal.SIG_DFL)
        os.kill(os.getpid(), -status)
    raise typer.Exit(status if status >= 0 else 128 - status)


# Agents take exit code 2 as a refusal and stdout as an instruction, so this command gives neither.
@app.command(context_settings={"ignore_unknown_options": True, "allow_extra_args": True})
def hook(
    context: typer.Context,
    out: OutOption = "traces/",
    agent: Annotated[str | None, typer.Option(metavar="claude|codex", help="By default, the input tells.")] = None,
    raw_values: RawOption = False,
) -> None:
    """Record the hook call of Claude Code or Codex on stdin. It prints nothing and exits 0, so it decides nothing."""
    if ignored := context.args + ([agent] if agent and agent not in ("claude", "codex") else []):
        warn(f"warning: ignored {' '.join(ignored)}")
    try:
        from auditor.sources.hooks import record_hook

        known = agent if agent in ("claude", "codex") else None
        record_hook(sys.stdin.buffer.read(), out, agent=known, raw_values=raw_values)
    except InputError as error:
        warn(f"warning: {error}", f"  help: {error.remedy}")
    except Exception as error:
        warn(f"warning: this hook call was not recorded: {error}", "  help: Check that --out can be written to.")
