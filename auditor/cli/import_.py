"""`ax-audit import`: convert agent logs and OpenTelemetry exports to a trace."""

import os
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.console import new_app, say, warn
from auditor.cli.output import refuse_overwrite
from auditor.files import write_atomically
from auditor.reports.plain import count

app = new_app()


@app.command()
def import_(
    logs: Annotated[list[Path], typer.Argument(metavar="LOG...", help="Log files or folders; - for standard input.")],
    out: Annotated[
        Path | None, typer.Option("--out", "-o", metavar="FILE", help="Write the trace here, not to standard output.")
    ] = None,
    keep_values: Annotated[
        bool, typer.Option("--keep-values", help="Keep parameter values, which may be secret, in place of digests.")
    ] = False,
) -> None:
    """Convert Claude Code, Codex and OpenTelemetry logs to an ax/1 trace.

    The trace holds no prompts and no output. `check` and `scan --trace` also read these logs as they are.
    """
    from auditor.sources.importers import open_traces
    from auditor.sources.importers.convert import convert
    from auditor.traces.digests import Digester
    from auditor.traces.files import find_traces
    from auditor.traces.writer import encode_event

    files = find_traces(logs)
    refuse_overwrite([out], files)
    lines = list(map(encode_event, convert(open_traces(files), None if keep_values else Digester())))
    if out is None or str(out) == "-":
        say(b"".join(lines).decode(), utf8=True)
        return
    mask = os.umask(0o077)
    try:
        write_atomically(out, b"".join(lines))
    finally:
        os.umask(mask)
    warn(f"Wrote {count(len(lines), 'event')} from {count(len(files), 'log')} to {out}")
