"""The inside of a worker process, and the messages that it exchanges with the pool."""

import faulthandler
import gc
import os
import pickle
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from types import FunctionType
from typing import Any, NamedTuple, NoReturn

from auditor.code.tree import Unreadable
from auditor.errors import InputError
from auditor.model import Notice

RECURSION_LIMIT = 6000
OUT_OF_MEMORY = 86  # the exit status of a worker that passed its memory limit
NO_ITEM = -1
REPORT_IT = "Please report this with the file. Until then, add it to `exclude` in the configuration."

_STACK_BYTES = 128 * 2**20
_FRAME_SLOTS = 2**17  # just over 1 MB, so the block has 2 MB
_REPLY_SECONDS = 0.05
_WATCH_SECONDS = 0.1


class Job(NamedTuple):
    make_worker: Callable[[], Callable[[str], Any]]
    items: Sequence[str]
    seconds: float
    memory: int
    parent: int


class Reply(NamedTuple):
    """Pickled results for the first items of a run. A failure concerns the item after them, and ends the worker."""

    results: list[bytes]
    failure: Notice | None = None


def send(channel: socket.socket, message: object) -> None:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    channel.sendall(len(data).to_bytes(8) + data)


def receive(channel: socket.socket) -> Any:
    """Raises EOFError if the other side has gone."""
    return pickle.loads(_read(channel, int.from_bytes(_read(channel, 8))))


def serve(job: Job, channel: socket.socket, shared: Any) -> NoReturn:
    """Works on runs of items until the pool hangs up. The index of the item in hand is kept in `shared` memory."""
    try:
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        faulthandler.disable()
        gc.freeze()
        sys.setrecursionlimit(RECURSION_LIMIT)
        threading.stack_size(_STACK_BYTES)
        thread = threading.Thread(target=_with_room(_work), args=(job, channel, as_slot(shared)), daemon=True)
        if sys.platform == "win32":
            from multiprocessing import parent_process

            thread.start()
            if parent := parent_process():
                parent.join()
        else:
            _guard(job, thread)
    finally:
        os._exit(1)


def as_slot(shared: Any) -> memoryview:
    return memoryview(shared).cast("B").cast("q")


def _with_room(function: Callable[..., Any]) -> Callable[..., Any]:
    """The function with a frame so large that CPython puts it in a block with room for the frames below it.

    Otherwise a recursion maps and unmaps a small block each time it crosses the edge of one.
    """
    return FunctionType(function.__code__.replace(co_stacksize=_FRAME_SLOTS), function.__globals__)


def _guard(job: Job, thread: threading.Thread) -> None:
    """Runs the thread, and returns when the parent has died."""
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    at_start = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError, OSError):  # a lower limit is in force
        # The loop below cannot run while one call holds the interpreter, so the kernel backs up both of its checks.
        resource.setrlimit(resource.RLIMIT_DATA, (2 * (at_start + job.memory) + 2**30,) * 2)
    signal.signal(signal.SIGPROF, signal.SIG_DFL)
    signal.setitimer(signal.ITIMER_PROF, job.seconds + 5)
    thread.start()
    while os.getppid() == job.parent:
        time.sleep(_WATCH_SECONDS)
        signal.setitimer(signal.ITIMER_PROF, job.seconds + 5)
        if resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit - at_start > job.memory:
            os._exit(OUT_OF_MEMORY)


def _work(job: Job, channel: socket.socket, slot: memoryview) -> NoReturn:
    try:
        try:
            work = job.make_worker()
        except Exception as error:
            send(channel, error if isinstance(error, InputError) else RuntimeError(_describe(error)))
            raise
        while True:
            send(channel, _run(job, work, receive(channel), slot))
    except MemoryError:
        os._exit(OUT_OF_MEMORY)
    finally:
        os._exit(1)


def _run(job: Job, work: Callable[[str], Any], run: range, slot: memoryview) -> Reply:
    """Replies early when items are slow, so that the pool can share out the rest."""
    results: list[bytes] = []
    deadline = time.monotonic() + _REPLY_SECONDS
    for index in run:
        slot[0] = index
        item = job.items[index]
        try:
            results.append(pickle.dumps(work(item), pickle.HIGHEST_PROTOCOL))
        except MemoryError:
            raise
        except Unreadable as error:
            return Reply(results, error.notice(item))
        except RecursionError:
            return Reply(results, Notice(item, "is nested too deeply to analyse", remedy=REPORT_IT))
        except Exception as error:
            return Reply(results, Notice(item, f"could not be analysed: {_describe(error)}", remedy=REPORT_IT))
        if time.monotonic() > deadline:
            break
    return Reply(results)


def _describe(error: Exception) -> str:
    """The error and the line that raised it."""
    place = ""
    step = error.__traceback__
    while step:
        place = f"{step.tb_frame.f_globals.get('__name__')}, line {step.tb_lineno}"
        step = step.tb_next
    return f"{type(error).__name__}: {str(error)[:200]} ({place})"


def _read(channel: socket.socket, size: int) -> bytearray:
    data = bytearray()
    while len(data) < size:
        chunk = channel.recv(min(size - len(data), 2**20))
        if not chunk:
            raise EOFError
        data += chunk
    return data
