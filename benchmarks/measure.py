"""Runs commands side by side, and prints how they compare."""

import os
import shlex
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

BIN = Path(sys.executable).parent
AX_AUDIT, AGENTACK = BIN / "ax-audit", BIN / "agentack"
MB = 2**20
SAMPLE_SECONDS = 0.25


@dataclass(frozen=True)
class Command:
    words: Sequence[str | Path]
    cwd: Path | None = None
    cached: bool = False  # whether ax-audit may use its cache of scans, which the benchmark keeps apart
    prepare: Callable[[], object] | None = None  # called before each run, and not timed


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float  # wall-clock, start-up included
    processor_seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s ({self.processor_seconds:.2f} s CPU), {self.megabytes:.0f} MB"


@dataclass(frozen=True)
class Row:
    work: str
    ours: Cost
    peer_name: str
    peer: Cost
    most_times: float | None = None
    most_megabytes: float | None = None

    @property
    def ratio(self) -> float:
        return self.ours.seconds / self.peer.seconds

    @property
    def met(self) -> bool:
        fast = self.most_times is None or self.ratio <= self.most_times
        return fast and (self.most_megabytes is None or self.ours.megabytes < self.most_megabytes)

    def __str__(self) -> str:
        targets = [f"at most {self.most_times:g}"] if self.most_times else []
        targets += [f"under {self.most_megabytes:g} MB"] if self.most_megabytes else []
        target = ", ".join(targets) + ("" if self.met else ": MISSED")
        return f"| {self.work} | {self.ours} | {self.peer_name}: {self.peer} | {self.ratio:.3g} | {target} |"


HEADER = "| work | ax-audit | compared with | ratio of times | target |\n|---|---|---|---|---|"


class Bench:
    """Measures commands with their bytecode cached, as it is after an installation."""

    def __init__(self, scratch: Path, runs: int) -> None:
        self.scratch = scratch
        self.runs = runs
        self._environment = {
            **os.environ,
            "PYTHONDONTWRITEBYTECODE": "",
            "PYTHONPYCACHEPREFIX": str(scratch / "pyc"),
            "XDG_CACHE_HOME": str(scratch / "cache"),
        }

    def output(self, command: Command) -> str:
        """An untimed run, which also fills the bytecode and file caches."""
        return self._run(command)[1]

    def compare(self, *commands: Command, runs: int | None = None) -> list[Cost]:
        """The fastest time and the highest memory of each. They take turns, so that load hits them alike."""
        rounds = [[self._run(command)[0] for command in commands] for _ in range(runs or self.runs)]
        return [
            Cost(min(costs).seconds, min(costs).processor_seconds, max(cost.megabytes for cost in costs))
            for costs in zip(*rounds, strict=True)
        ]

    def _run(self, command: Command) -> tuple[Cost, str]:
        if command.prepare:
            command.prepare()
        with tempfile.TemporaryFile() as out, tempfile.TemporaryFile() as errors:
            start = time.perf_counter()
            child = subprocess.Popen(
                command.words,
                cwd=command.cwd,
                env={**self._environment, "AX_AUDIT_NO_CACHE": "" if command.cached else "1"},
                stdin=subprocess.DEVNULL,
                stdout=out,
                stderr=errors,
            )
            ended, samples = threading.Event(), [0]
            threading.Thread(target=_sample_memory, args=(child.pid, ended, samples), daemon=True).start()
            _, status, usage = os.wait4(child.pid, 0)
            seconds = time.perf_counter() - start
            ended.set()
            child.returncode = os.waitstatus_to_exitcode(status)
            out.seek(0)
            errors.seek(0)
            printed, complaints = (file.read().decode(errors="replace") for file in (out, errors))
        if child.returncode:
            sys.exit(
                f"{shlex.join(map(str, command.words))} exited {child.returncode}:\n{(printed + complaints)[-800:]}"
            )
        largest_process = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
        return Cost(seconds, usage.ru_utime + usage.ru_stime, max(largest_process, *samples) / MB), printed


def _sample_memory(pid: int, ended: threading.Event, samples: list[int]) -> None:
    """The resident memory of a process and its workers together. Pages that they share count once for each."""
    while not ended.wait(SAMPLE_SECONDS):
        with suppress(psutil.Error):
            parent = psutil.Process(pid)
            samples.append(sum(each.memory_info().rss for each in (parent, *parent.children(recursive=True))))


def report(rows: Iterable[Row]) -> int:
    """Print each row as soon as it is measured. The exit code is 1 if a target was missed."""
    print(HEADER, flush=True)
    met = True
    for row in rows:
        print(row, flush=True)
        met &= row.met
    return 0 if met else 1
