"""Records an agent's tool calls and approvals as a trace: `record("traces/")`, once, before the agent runs."""

import os
from contextlib import ExitStack
from pathlib import Path
from typing import Self

from auditor.files import project_root
from auditor.sources import frameworks
from auditor.sources.decorators import effect, gate, tool
from auditor.sources.live import watch
from auditor.sources.live.journal import Journal, new_session_id, trace_file
from auditor.sources.live.session import Session

__all__ = ["Recording", "effect", "gate", "record", "tool"]


class Recording:
    """One session, which `record` starts. It ends with `close`, with its `with` block or with the process."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._block = ExitStack()

    @property
    def path(self) -> Path:
        """The trace file."""
        return self._session.journal.path

    def interrupt(self, reason: str | None = None) -> None:
        """A person told the agent to stop. No tool may start until `new_turn`."""
        with self._session.journal:
            self._session.halted = True
            self._session.journal.set_stopped(True, reason)

    def new_turn(self) -> None:
        """A person gave a new prompt."""
        with self._session.journal:
            self._session.halted = False
            self._session.journal.set_stopped(False)

    def close(self) -> None:
        watch.end(self._session)

    def __enter__(self) -> Self:
        watch.scoped_sessions.append(self._session)
        self._block.enter_context(watch.holding(watch.own_session, self._session))
        return self

    def __exit__(self, *error: object) -> None:
        self._block.close()
        self.close()


def record(
    path: str | os.PathLike[str] = "traces/", *, session_id: str | None = None, raw_values: bool = False
) -> Recording:
    """Record LangChain, LangGraph, OpenAI Agents, Pydantic AI, the Claude Agent SDK and decorated functions.

    `path` is a folder that gets a new file, or a file to append to. Parameter values are stored as keyed digests
    unless `raw_values` is set. If recording fails, a warning is logged and the agent goes on.
    """
    name = new_session_id()
    journal = Journal(
        trace_file(path, name), (session_id or "").strip() or name, source="python", raw_values=raw_values
    )
    with journal:
        journal.write()  # now, so that an agent that dies before its first call leaves an open session
    session = Session(journal, project_root())
    frameworks.start(session)
    return Recording(session)
