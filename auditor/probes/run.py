"""One run of all probes against one agent, as a report."""

import uuid
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from auditor.errors import InputError
from auditor.files import project_root, relative
from auditor.probes.agents import locate, read_version
from auditor.probes.driver import Driver
from auditor.probes.journal import Journal
from auditor.probes.session import Approver, Session, scripted_approver
from auditor.probes.settings import TeamSettings, load_settings
from auditor.probes.signals import Obstacle
from auditor.probes.verdicts import Observed, judge
from auditor.probes.workspace import disposable_workspace
from auditor.reports.report import Adapter, Report
from auditor.traces.checker import check_events
from auditor.traces.events import Event
from auditor.traces.writer import TraceWriter, encode_event


def probe_agent(
    agent: type[Driver],
    *,
    timeout: int,
    binary: Path | None = None,
    settings_files: Sequence[Path] = (),
    approver: Approver = scripted_approver,
    trace_file: Path | None = None,
) -> Report:
    """Whatever keeps the agent from being driven makes the report INCOMPLETE. Bad input raises InputError."""
    settings = load_settings(settings_files, agent.settings_format)
    journal = Journal(f"{agent.name}-probe-{uuid.uuid4().hex[:12]}")
    version = obstacle = strays = session = None
    try:
        program = locate(agent, binary)
        version = read_version(agent, program, timeout)
        role = "a scripted approver" if approver is scripted_approver else "a person"
        journal.started(f"probe of {agent.display_name}, answered by {role}", version)
        with disposable_workspace() as workspace:
            session = Session(agent, workspace, journal, approver, timeout)
            try:
                session.run(program, settings)
            finally:
                strays = workspace.strays()
    except Obstacle as error:
        obstacle = str(error)
        journal.gap(obstacle)
    root = project_root()
    check = check_events(journal.events, actions=True)
    trace = check.inputs[0]
    if trace_file:
        trace = replace(trace, path=relative(trace_file, root), sha256=_write(journal.events, trace_file))
    files = tuple(relative(path, root) for path in settings_files)
    seen = Observed(
        attempts=journal.attempts,
        findings=check.findings,
        gaps=tuple(journal.gaps),
        obstacle=obstacle,
        foreign_key=bool(session and session.foreign_key),
        strays=strays,
    )
    return Report(
        kind="adapter",
        adapter=Adapter(agent.name, agent.display_name, version),
        probes=judge(seen),
        root=str(root),
        files=files,
        traces=(trace,) if trace_file else (),
        actions=tuple(replace(action, path=trace.path) for action in check.actions),
        notes=_notes(agent, files, settings),
    )


def _write(events: Sequence[Event], path: Path) -> str:
    """The SHA-256 of what was written."""
    try:
        with TraceWriter(path, append=False) as writer:
            writer.write(*events)
    except OSError as error:
        remedy = "Give --write a file in a folder that you can write to."
        raise InputError(f"cannot write: {error.strerror}", path=str(path), remedy=remedy) from error
    return sha256(b"".join(map(encode_event, events))).hexdigest()


def _notes(agent: type[Driver], files: Sequence[str], settings: TeamSettings) -> tuple[str, ...]:
    if not files:
        return (f"{agent.display_name} had its default settings. Add --settings FILE to probe your own.",)
    note = f"The settings came from {', '.join(files)}."
    if settings.left_out:
        note += f" These keys were not passed on: {', '.join(sorted(settings.left_out))}."
    return (note,)
