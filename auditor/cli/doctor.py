"""`ax-audit doctor`: which agents and recorders are present and ready."""

from collections.abc import Sequence

import msgspec

from auditor.cli.console import new_app, say, wants_colour
from auditor.cli.output import ListFormatOption
from auditor.files import project_root
from auditor.probes.agents import AGENTS, AgentStatus, agent_status
from auditor.reports import ListFormat
from auditor.reports.envelope import dump
from auditor.reports.page import Page
from auditor.sources.install import RecorderStatus, recorder_status

VERSION_TIMEOUT = 15  # seconds

app = new_app()


@app.command()
def doctor(stdout: ListFormatOption = ListFormat.TEXT) -> None:
    """Show which agents can be probed and which recorders are ready.

    Each agent on PATH is asked for its version, with a temporary home. Exits 0 whatever it finds.
    """
    agents = [agent_status(agent, VERSION_TIMEOUT) for agent in AGENTS.values()]
    recorders = recorder_status(project_root())
    if stdout is ListFormat.JSON:
        say(dump(msgspec.to_builtins({"agents": agents, "recorders": recorders})), utf8=True)
        return
    page = Page(colour=wants_colour())
    _section(page, "Agents", agents)
    _section(page, "Recorders", recorders)
    say(page.text())


def _section(page: Page, title: str, entries: Sequence[AgentStatus | RecorderStatus]) -> None:
    page.gap()
    page.line((title, "bold"))
    for entry in entries:
        state, tone = (
            ("ready", "green") if entry.ready else ("not ready", "yellow") if entry.present else ("absent", "dim")
        )
        page.line("  ", (f"{state:11}", tone), (entry.title, "bold"), f" {entry.version or ''}")
        page.paragraph(" " * 13, text=entry.detail)
