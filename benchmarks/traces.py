"""Times `ax-audit check` beside agentack, and the recorders beside a bare write, in one run.

python benchmarks/traces.py [FOLDER]   # FOLDER may hold 100k.jsonl and 1m.jsonl; by default they are generated
"""

import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

from measure import AGENTACK, AX_AUDIT, Bench, Command, Row, report

from auditor import Action, Recorder
from auditor.traces.digests import Digester
from auditor.traces.events import ActionExecuted
from auditor.traces.writer import TraceWriter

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


def check_rows(bench: Bench, workloads: Path) -> Iterator[Row]:
    """A trace that the folder lacks is generated."""
    traces = []
    for name, events in (("100k.jsonl", 100_000), ("1m.jsonl", 1_000_000)):
        if not (trace := workloads / name).exists():
            generate(trace := bench.scratch / name, events)
        traces.append(trace)
    for program in (AX_AUDIT, AGENTACK):
        bench.output(Command([program, "demo", "secure"]))
    small, peer, large = bench.compare(
        Command([AX_AUDIT, "check", traces[0]]),
        Command([AGENTACK, "check", traces[0]]),
        Command([AX_AUDIT, "check", traces[1]]),
    )
    yield Row("`check`, 100,000 events", small, "`agentack check`", peer, 0.1)
    yield Row("`check`, 1,000,000 events", large, "100,000 events", small, 12, 600)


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
        status = report(check_rows(Bench(scratch, runs=3), Path(sys.argv[1]) if len(sys.argv) > 1 else scratch))
        print()
        time_recording(scratch)
    return status


if __name__ == "__main__":
    sys.exit(main())
