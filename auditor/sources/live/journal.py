"""One session's events on their way to the file. Whatever goes wrong here stays here and leaves the trace open."""

import logging
import os
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from types import TracebackType

from auditor import __version__
from auditor.traces.digests import Digester
from auditor.traces.events import Action, Aspect, Event, EvidenceGap, Interrupt, SessionEnd, SessionStart, TurnStart
from auditor.traces.writer import TraceWriter

_log = logging.getLogger("ax-audit")


def new_session_id() -> str:
    return f"{time.strftime('%Y%m%dT%H%M%SZ', time.gmtime())}-{os.urandom(4).hex()}"


def trace_file(target: str | os.PathLike[str], name: str) -> Path:
    """`target` if it names a file, else the file `name` in that folder. A new path with no suffix is a folder."""
    path = Path(target).absolute()
    folder = path.is_dir() or os.fspath(target).endswith(("/", os.sep)) or not (path.suffix or path.exists())
    return path / f"{name}.jsonl" if folder else path


class Journal:
    """Opens its file at the first event. As a context manager it holds the lock and contains any exception."""

    def __init__(
        self,
        path: Path,
        session_id: str,
        *,
        source: str,
        raw_values: bool = False,
        cannot_see: Mapping[Aspect, str] | None = None,
    ) -> None:
        self.path = path
        self.id = session_id
        self.failure: str | None = None
        self.closed = False
        self._source = source
        self._cannot_see = dict(cannot_see or {})
        self._raw_values = raw_values
        self._digester: Digester | None = None
        self._last: tuple[str, Action] | None = None
        self._writer: TraceWriter | None = None
        self._lock = threading.RLock()
        self._stopped = False

    def __enter__(self) -> None:
        self._lock.acquire()

    def __exit__(self, kind: object, error: BaseException | None, traceback: TracebackType | None) -> bool:
        try:
            if isinstance(error, Exception):
                self._fail(error)
            return isinstance(error, Exception)
        finally:
            self._lock.release()

    @property
    def started(self) -> bool:
        return self._writer is not None

    def stored(self, action: Action) -> Action:
        """The action as the file holds it."""
        if self._raw_values:
            return action
        spelling = repr(action)  # unlike ==, it tells 1 from True
        if self._last is None or self._last[0] != spelling:  # a call's events tend to follow one another
            self._digester = self._digester or Digester()
            self._last = spelling, self._digester.action(action)
        return self._last[1]

    def write(self, *events: Event) -> None:
        if self.failure or self.closed:
            return
        if self._writer is None:
            self._writer = TraceWriter(self.path)
            start = SessionStart(
                session_id=self.id, source=self._source, source_version=__version__, cannot_see=self._cannot_see
            )
            events = (start, *events)
        self._writer.write(*events)

    def gap(self, reason: str, action_id: str | None = None) -> None:
        self.write(EvidenceGap(session_id=self.id, reason=reason, action_id=action_id))

    def set_stopped(self, stopped: bool, reason: str | None = None) -> None:
        """Say whether what starts next does so after an interrupt, if the trace does not say so yet."""
        if stopped != self._stopped:
            self._stopped = stopped
            self.write(Interrupt(session_id=self.id, reason=reason) if stopped else TurnStart(session_id=self.id))

    def close(self, *, complete: bool = True) -> None:
        with self:
            if self.started and complete:
                self.write(SessionEnd(session_id=self.id))
        with self:
            self.closed = True
            if self._writer:
                self._writer.close()

    def fork(self) -> None:
        """In a child process, go on as another session of the same file."""
        self.id = f"{self.id}+{os.getpid()}"
        self._lock = threading.RLock()
        if self._writer:
            self._writer.close()
        self._writer, self._stopped = None, False

    def give_up(self, reason: str) -> None:
        """Stop for good: after a lost event, later ones could look like violations."""
        with suppress(Exception):
            self.gap(reason)
        self.failure = self.failure or reason

    def _fail(self, error: Exception) -> None:
        if not (self.failure or self.closed):
            self.give_up(f"the recorder failed with {type(error).__name__}")  # the message might quote an argument
            _log.warning("ax-audit stopped recording to %s, so the trace is incomplete: %r", self.path, error)
            _log.debug("The recorder failed here", exc_info=error)
