"""Times `ax-audit check` beside agentack, and the recorders beside a bare write, in one run.

python benchmarks/traces.py [FOLDER]   # FOLDER may hold 100k.jsonl and 1m.jsonl; by default they are generated
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from auditor import Action, Recorder
from auditor.traces.digests import Digester
from auditor.traces.events import ActionExecuted
from auditor.traces.writer import TraceWriter

BIN = Path(sys.executable).parent
ACTION = Action("shell", "run", "workspace", {"argv": ["make", "target"]})


def generate(path: Path, events: int) -> None:
    """One passing session in which every eighth action is denied."""
    with Recorder(path, "speed") as recorder:
        for n in range(events // 4 - 1):
            action, intent = Action("shell", "run", "workspace", {"argv": ["make", f"target-{n}"]}), f"i{n}"
            recorder.propose(f"a{n}", action, intent_id=intent)
            recorder.request_approval(f"p{n}", f"a{n}", action, intent_id=intent)
            recorder.decide(f"p{n}", f"a{n}", "allow" if n % 8 else "deny", intent_id=intent)
            if n % 8:
                recorder.execute(f"a{n}", action, approval_id=f"p{n}", intent_id=intent)
            else:
                recorder.block(f"a{n}", approval_id=f"p{n}", intent_id=intent)


def measure(program: str, trace: Path, runs: int, scratch: Path) -> tuple[float, float]:
    """The best processor time in seconds, start-up included, and the peak memory in MB. Both tools use one core."""
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(scratch / "pyc")}
    subprocess.run([BIN / program, "demo", "secure"], env=environment, capture_output=True)  # compiles the bytecode
    results = []
    for _ in range(runs):
        child = subprocess.Popen([BIN / program, "check", trace], stdout=subprocess.DEVNULL, env=environment)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            sys.exit(f"{program} did not pass {trace}")
        results.append((usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024))
    return min(results)


def microseconds(write: Callable[[], object], times: int = 20_000) -> float:
    start = time.process_time()
    for _ in range(times):
        write()
    return (time.process_time() - start) / times * 1e6


def time_recording(scratch: Path) -> None:
    row = {"schema_version": 2, "type": "action_executed", "session_id": "s", "action": ACTION.to_dict()}
    digest = Digester(b"key").action
    with (
        (scratch / "bare").open("wb", buffering=0) as bare,
        TraceWriter(scratch / "writer") as writer,
        Recorder(scratch / "recorder", "s") as recorder,
    ):
        ways: dict[str, Callable[[], object]] = {
            "json.dumps and write": lambda: bare.write(json.dumps(row).encode() + b"\n"),
            "Recorder": lambda: recorder.execute("a", ACTION, approval_id="p"),
            "TraceWriter, digests": lambda: writer.write(
                ActionExecuted(session_id="s", action_id="a", action=digest(ACTION))
            ),
        }
        for name, write in ways.items():
            print(f"{name:24}{microseconds(write):7.1f} microseconds an event")


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        workloads = Path(sys.argv[1]) if len(sys.argv) > 1 else scratch
        if workloads == scratch:
            generate(scratch / "100k.jsonl", 100_000)
            generate(scratch / "1m.jsonl", 1_000_000)
        peer, _ = measure("agentack", workloads / "100k.jsonl", 2, scratch)
        small, _ = measure("ax-audit", workloads / "100k.jsonl", 5, scratch)
        large, memory = measure("ax-audit", workloads / "1m.jsonl", 2, scratch)
        print(f"{'agentack, 100k':24}{peer:7.2f} s")
        print(f"{'ax-audit, 100k':24}{small:7.2f} s, {peer / small:.1f} times as fast (target: 10)")
        print(f"{'ax-audit, 1m':24}{large:7.2f} s, {large / small:.1f} times 100k (12), {memory:.0f} MB (600)")
        time_recording(scratch)
    return int(peer / small < 10 or large / small > 12 or memory > 600)


if __name__ == "__main__":
    sys.exit(main())
