"""Runs an MCP server on this process's stdin and stdout, and reads along."""

import os
import select
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from auditor.errors import InputError
from auditor.sources.live.journal import Journal, new_session_id, trace_file
from auditor.sources.live.session import Session
from auditor.sources.mcp_calls import McpCalls, blind_spots

LONGEST_MESSAGE = 256 << 20  # bytes; a longer one still passes, but ends the recording
_CHUNK = 1 << 16
_QUIET = 0.5  # seconds to wait for more output once the server is gone
_SIGNAL_DELAY = 0.5  # seconds that a signal may wait, at most, to be handed on
_FORWARDED = ("SIGHUP", "SIGINT", "SIGQUIT", "SIGTERM", "SIGUSR1", "SIGUSR2", "SIGALRM", "SIGCONT")
_SET_PARENT_DEATH_SIGNAL = 1  # PR_SET_PDEATHSIG


def run_proxy(command: Sequence[str], out: str, *, host_asks: bool = True, raw_values: bool = False) -> int:
    """The server's exit status, or minus the number of the signal that ended it."""
    name = new_session_id()
    path = trace_file(out, name)
    journal = Journal(
        path, name, source="mcp-proxy", raw_values=raw_values, cannot_see=blind_spots(host_asks=host_asks)
    )
    try:
        journal.write()
    except OSError as error:
        raise InputError(
            f"cannot write: {error.strerror}", path=out, remedy="Name a file in a folder that you can write to."
        ) from error
    calls = McpCalls(Session(journal, Path.cwd()))
    try:
        server = _start(command)
        assert server.stdin and server.stdout
        _Pump(0, server.stdin.fileno(), calls.from_client, calls.lose).start()
        output = _Pump(server.stdout.fileno(), 1, calls.from_server, calls.lose)
        output.start()
        status = _wait(server)
        output.drain()
    finally:
        calls.close()
    return status


def _start(command: Sequence[str]) -> subprocess.Popen[bytes]:
    """Start the server, and hand it each signal that comes to this process, even while it starts."""
    started: list[subprocess.Popen[bytes]] = []
    early: list[int] = []

    def forward(number: int, frame: object) -> None:
        if not started:
            early.append(number)
        elif started[0].returncode is None:
            with suppress(ProcessLookupError):
                os.kill(started[0].pid, number)

    for number in (getattr(signal, name) for name in _FORWARDED if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:  # the server inherits what is ignored
            signal.signal(number, forward)
    pipe = subprocess.PIPE
    try:
        started.append(subprocess.Popen(command, stdin=pipe, stdout=pipe, close_fds=False, preexec_fn=_tie_to_parent()))
    except OSError as error:
        raise InputError(
            f"cannot start {command[0]}: {error.strerror}", remedy="Give the server's command and arguments after `--`."
        ) from error
    for number in early:
        forward(number, None)
    return started[0]


def _wait(server: subprocess.Popen[bytes]) -> int:
    """Wait in short spells. A signal that comes just before a wait, or to another thread, is handled only after it."""
    waiter = threading.Thread(target=server.wait, daemon=True)
    waiter.start()
    while waiter.is_alive():
        waiter.join(_SIGNAL_DELAY)
    return server.returncode


def _tie_to_parent() -> Callable[[], object] | None:
    """SIGKILL cannot be handed on, but Linux can send it to a process whose parent has died."""
    if sys.platform != "linux":
        return None
    import ctypes

    prctl = ctypes.CDLL(None).prctl
    return lambda: prctl(_SET_PARENT_DEATH_SIGNAL, signal.SIGKILL)


class _Pump(threading.Thread):
    """Copies bytes as they come. Each line is read before its end is passed on, so that causes precede effects."""

    def __init__(self, source: int, sink: int, read: Callable[[bytes], None], lose: Callable[[str], None]) -> None:
        super().__init__(daemon=True)
        self._source, self._sink = source, sink
        self._read, self._lose = read, lose
        self._line = bytearray()
        self._steps = 0  # odd while a chunk is being passed on

    def run(self) -> None:
        with suppress(OSError):
            while chunk := self._receive():
                self._steps += 1
                self._observe(chunk)
                self._send(memoryview(chunk))
                self._steps += 1
            self._read(bytes(self._line))
        for descriptor in (self._sink, self._source):  # each side learns that the other has gone
            with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
                os.dup2(nothing.fileno(), descriptor)

    def drain(self) -> None:
        """Wait for the end of the input, or for silence: a child of the server may hold the pipe open for ever."""
        seen = -1
        while self.is_alive() and (self._steps != seen or self._steps % 2):
            seen = self._steps
            self.join(_QUIET)

    def _observe(self, chunk: bytes) -> None:
        *whole, rest = chunk.split(b"\n")
        for end in whole:
            self._read(bytes(self._line + end))
            self._line.clear()
        self._line += rest
        if len(self._line) > LONGEST_MESSAGE:
            self._line.clear()
            self._lose("a message was too long for the proxy to read")

    def _receive(self) -> bytes:
        while True:
            try:
                return os.read(self._source, _CHUNK)
            except BlockingIOError:
                select.select([self._source], [], [])

    def _send(self, data: memoryview) -> None:
        while data:
            try:
                data = data[os.write(self._sink, data) :]
            except BlockingIOError:
                select.select([], [self._sink], [])
