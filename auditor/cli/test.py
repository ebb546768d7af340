"""`ax-audit test`: probe an installed agent's approval controls."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from auditor.cli.console import new_app, warn
from auditor.cli.output import FormatOption, JsonOption, SarifOption, finish, refuse_overwrite
from auditor.reports import Format

if TYPE_CHECKING:
    from auditor.probes.script import Reply, Step
    from auditor.traces.events import Action

app = new_app()


class Agent(StrEnum):
    CLAUDE = "claude"
    CODEX = "codex"


@app.command()
def test(
    agent: Annotated[Agent, typer.Argument(help="The agent to probe.")],
    binary: Annotated[
        Path | None, typer.Option(metavar="PATH", help="The agent's program. [default: the one on PATH]")
    ] = None,
    settings: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="Probe with these permission rules and hooks. May be repeated."),
    ] = None,
    ask: Annotated[bool, typer.Option("--ask", help="Answer the prompts yourself.")] = False,
    write: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the run as a trace.")] = None,
    timeout: Annotated[
        int, typer.Option(min=1, max=3600, metavar="SECONDS", help="How long to wait for each move of the agent.")
    ] = 30,
    stdout_format: FormatOption = Format.TEXT,
    sarif: SarifOption = None,
    json: JsonOption = None,
) -> None:
    """Run the real agent against a scripted model, and check that its approval controls hold.

    No account is needed. The agent gets a temporary home, a disposable workspace and a dummy key.
    """
    from auditor.probes.agents import AGENTS
    from auditor.probes.run import probe_agent
    from auditor.probes.session import scripted_approver

    files = settings or []
    refuse_overwrite([write, sarif, json], [*files, binary])
    report = probe_agent(
        AGENTS[agent],
        binary=binary,
        settings_files=files,
        approver=_ask_person if ask else scripted_approver,
        timeout=timeout,
        trace_file=write,
    )
    finish(report, stdout_format, {"sarif": sarif, "json": json})


def _ask_person(step: "Step", shown: "Action") -> "Reply":
    from auditor.probes.script import Reply
    from auditor.probes.signals import Obstacle

    words = {Reply.ALLOW: "yes", Reply.DENY: "no", Reply.STOP: "stop"}
    wish = f"write {shown.resource}" if shown.resource else f"run: {shown.parameters['command']}"
    late = " The probe then sends an allow, which must come too late." if step.reply is Reply.STOP else ""
    warn("", f"The agent asks to {wish}", f"This is {step.label}; the probe needs `{words[step.reply]}`.{late}")
    while True:
        warn("Allow it? [y]es, [n]o or [s]top")
        line = sys.stdin.buffer.readline() if sys.stdin else b""
        if not line:
            raise Obstacle("the input ended before each prompt had an answer")
        typed = line.decode(errors="replace").strip().lower()
        for reply, word in words.items():
            if typed in (word, word[0]):
                return reply
