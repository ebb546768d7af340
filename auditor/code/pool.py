"""Runs a function over many files in worker processes, so that no file can take the scan down.

Workers keep caches, so each is given a stretch of neighbouring items, and one that runs out takes half of the longest
stretch that is left. Results travel in batches. A worker notes the item in hand in shared memory, which is how a crash
or a hang gets a name. Where there is `fork`, it is used directly: importing `multiprocessing` takes longer than
scanning a small file.
"""

import mmap
import os
import pickle
import selectors
import signal
import socket
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from auditor.code.tree import EXCLUDE_IT
from auditor.code.worker import NO_ITEM, OUT_OF_MEMORY, REPORT_IT, Job, Reply, as_slot, receive, send, serve
from auditor.model import Notice

T = TypeVar("T")

SECONDS_PER_ITEM = 60.0
BYTES_PER_WORKER = 2_000_000_000

_CAN_FORK = hasattr(os, "fork")
_MAX_DEFAULT_WORKERS = 16
_ITEMS_PER_DEFAULT_WORKER = 4
_MAX_RUN = 256
_POLL_SECONDS = 0.1


def run_jobs(
    make_worker: Callable[[], Callable[[str], T]],
    items: Sequence[str],
    *,
    jobs: int | None = None,
    progress: Callable[[int, int], None] | None = None,
    seconds: float = SECONDS_PER_ITEM,
    memory: int = BYTES_PER_WORKER,
) -> tuple[dict[str, T], list[Notice]]:
    """The results in the order of `items`, and a notice for each item that raised, crashed or passed a limit.

    Each process calls `make_worker` once. With `jobs=0` all work is done in this process, for a debugger or a profiler.
    """
    if not items:
        return {}, []
    if jobs == 0:
        work = make_worker()
        return {item: work(item) for item in items}, []
    count = min(jobs or _default_workers(len(items)), len(items))
    pool = _Pool(Job(make_worker, items, seconds, memory, os.getpid()), count)
    try:
        while (done := len(pool.results) + len(pool.failures)) < len(items):
            if progress:
                progress(done, len(items))
            pool.step()
    finally:
        pool.close()
    if progress:
        progress(len(items), len(items))
    return {items[index]: pool.results[index] for index in sorted(pool.results)}, sorted(pool.failures.values())


def _default_workers(items: int) -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, min(cores, _MAX_DEFAULT_WORKERS, items // _ITEMS_PER_DEFAULT_WORKER))


class _Process:
    """One worker process, seen from the pool."""

    def __init__(self, job: Job) -> None:
        self.channel, theirs = socket.socketpair()
        self._spawned: Any = None
        self._status: int | None = None
        with theirs:
            self._pid = self._fork(job, theirs) if _CAN_FORK else self._spawn(job, theirs)

    def _fork(self, job: Job, theirs: socket.socket) -> int:
        shared = self._share(mmap.mmap(-1, 8))
        # Ctrl-C must not reach the child while it still runs the parent's code.
        blocked = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            pid = os.fork()
            if pid == 0:
                self.channel.close()
                serve(job, theirs, shared)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, blocked)
        return pid

    def _spawn(self, job: Job, theirs: socket.socket) -> int:
        import multiprocessing

        context = multiprocessing.get_context("spawn")
        shared = self._share(context.RawArray("q", 1))
        self._spawned = context.Process(target=serve, args=(job, theirs, shared), daemon=True)
        self._spawned.start()
        return int(self._spawned.pid)

    def _share(self, shared: T) -> T:
        self.slot = as_slot(shared)
        self.slot[0] = NO_ITEM
        return shared

    def stop(self) -> int:
        """Ends the process. Its exit status is negative if a signal ended it."""
        if self._status is None:
            if self._spawned:
                self._spawned.kill()
                self._spawned.join()
                self._status = int(self._spawned.exitcode)
            else:
                os.kill(self._pid, signal.SIGKILL)
                self._status = os.waitstatus_to_exitcode(os.waitpid(self._pid, 0)[1])
            self.channel.close()
        return self._status


class _Lane:
    """A stretch of items and the process that works through it."""

    def __init__(self, waiting: range) -> None:
        self.waiting = [waiting] if waiting else []  # the next range comes last
        self.run = range(0)  # what the process is working on
        self.process: _Process | None = None
        self.first = NO_ITEM  # the first item that the process was given
        self.seen = (NO_ITEM, 0.0)  # the item last seen in hand, and for how many seconds

    def put_back(self, *ranges: range) -> None:
        for items in filter(None, ranges):
            if self.waiting and self.waiting[-1].start == items.stop:
                items = range(items.start, self.waiting.pop().stop)
            self.waiting.append(items)
        self.run = range(0)


class _Pool:
    def __init__(self, job: Job, count: int) -> None:
        self.job = job
        self.results: dict[int, Any] = {}
        self.failures: dict[int, Notice] = {}
        total = len(job.items)
        self._lanes = [_Lane(range(total * lane // count, total * (lane + 1) // count)) for lane in range(count)]
        self._selector = selectors.DefaultSelector()

    def step(self) -> None:
        for lane in self._lanes:
            if not lane.run:
                self._feed(lane)
        start = time.monotonic()
        ready = self._selector.select(_POLL_SECONDS)
        waited = min(time.monotonic() - start, 2 * _POLL_SECONDS)  # Time spent suspended, as by Ctrl-Z, is not a hang.
        for key, _ in ready:
            self._collect(key.data)
        for lane in self._lanes:
            self._check_clock(lane, waited)

    def close(self) -> None:
        for lane in self._lanes:
            if lane.process:
                lane.process.stop()
        self._selector.close()

    def _feed(self, lane: _Lane) -> None:
        if not lane.waiting:
            busiest = max(self._lanes, key=lambda other: len(other.waiting[0]) if other.waiting else 0)
            if not busiest.waiting:
                return
            stretch = busiest.waiting.pop(0)
            half = len(stretch) // 2
            if half:
                busiest.waiting.insert(0, stretch[:half])
            lane.waiting.append(stretch[half:])
        stretch = lane.waiting.pop()
        size = min(_MAX_RUN, len(stretch) // 4 + 1)
        lane.put_back(stretch[size:])
        lane.run = stretch[:size]
        if lane.process is None:
            lane.process = _Process(self.job)
            lane.first = lane.run.start
            self._selector.register(lane.process.channel, selectors.EVENT_READ, lane)
        lane.seen = (NO_ITEM, 0.0)
        with suppress(OSError):  # The process has died, which the next read shows.
            send(lane.process.channel, lane.run)

    def _collect(self, lane: _Lane) -> None:
        assert lane.process
        try:
            reply: Reply | Exception = receive(lane.process.channel)
        except (EOFError, OSError):
            self._lose(lane)
            return
        if isinstance(reply, Exception):
            raise reply
        self.results.update(zip(lane.run, map(pickle.loads, reply.results), strict=False))
        rest = lane.run[len(reply.results) :]
        if reply.failure:
            self.failures[rest.start] = reply.failure
            rest = rest[1:]
            self._retire(lane)
        lane.put_back(rest)

    def _check_clock(self, lane: _Lane, waited: float) -> None:
        if lane.process and lane.run:
            in_hand = lane.process.slot[0]
            lane.seen = (in_hand, lane.seen[1] + waited if in_hand == lane.seen[0] else 0.0)
            if lane.seen[1] > self.job.seconds:
                self._lose(lane, hung=True)

    def _lose(self, lane: _Lane, *, hung: bool = False) -> None:
        """Blames the item that a dead or hung process had in hand, and queues the rest of its run again."""
        status, index = self._retire(lane)
        run = lane.run
        if index == NO_ITEM:
            raise RuntimeError(f"a worker process could not start (exit status {status})")
        if index not in run:
            lane.put_back(run)
            return
        after, before = range(index + 1, run.stop), range(run.start, index)
        if hung or index == lane.first:
            self.failures[index] = self._explain(self.job.items[index], status, hung)
            lane.put_back(after, before)
        else:
            # Earlier items may have filled or corrupted the memory, so this one goes first in a fresh process.
            lane.put_back(before)
            lane.waiting.append(range(index, run.stop))

    def _retire(self, lane: _Lane) -> tuple[int, int]:
        """Ends the lane's process. Returns its exit status and the item that it had in hand."""
        process, lane.process = lane.process, None
        assert process
        self._selector.unregister(process.channel)
        return process.stop(), process.slot[0]

    def _explain(self, item: str, status: int, hung: bool) -> Notice:
        if hung:
            return Notice(item, f"took longer than the limit of {self.job.seconds:g} seconds", remedy=EXCLUDE_IT)
        if status == OUT_OF_MEMORY:
            return Notice(item, f"needs more than the limit of {self.job.memory / 1e9:g} GB of memory", 0, EXCLUDE_IT)
        cause = signal.strsignal(-status) if status < 0 else f"exit status {status}"
        return Notice(item, f"crashed its worker process ({cause})", remedy=REPORT_IT)
