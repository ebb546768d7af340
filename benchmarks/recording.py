"""The cost of recording, per event, beside a bare `json.dumps` and write of the same events.

    python benchmarks/recording.py

Exits 1 if a Python recorder takes both over 100 microseconds an event and over 5 times the bare write.
"""

import argparse
import json
import os
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from auditor.recording import gate, record, tool
from auditor.sources.live.journal import Journal
from auditor.sources.live.session import Session
from auditor.sources.mcp_calls import McpCalls

MOST_MICROSECONDS = 100
MOST_TIMES_BARE = 5
ARGUMENTS = {"order": "A-1042", "amount": 129.5, "note": "The parcel arrived damaged; photos are in the ticket."}


@gate
def ask(name: str, arguments: dict[str, object]) -> bool:
    return True


@tool
def refund(order: str, amount: float, note: str) -> str:
    return "Refunded"


def decorated(path: Path, calls: int, *, raw_values: bool = False) -> None:
    with record(path, raw_values=raw_values):
        for _ in range(calls):
            if ask("refund", ARGUMENTS):
                refund(**ARGUMENTS)


def proxied(path: Path, calls: int) -> None:
    """What the MCP proxy does with the four messages of a call with an elicitation, less the copying."""
    request, question, answer, result = (
        json.dumps({"jsonrpc": "2.0", "id": 1, **message}).encode()
        for message in (
            {"method": "tools/call", "params": {"name": "refund", "arguments": ARGUMENTS}},
            {"method": "elicitation/create", "params": {"message": "Refund 129.5 for A-1042?"}},
            {"result": {"action": "accept", "content": {"confirm": True}}},
            {"result": {"content": [{"type": "text", "text": "Refunded"}]}},
        )
    )
    reader = McpCalls(Session(Journal(path, "benchmark", source="mcp-proxy"), path.parent))
    for _ in range(calls):
        reader.from_client(request)
        reader.from_server(question)
        reader.from_client(answer)
        reader.from_server(result)
    reader.close()


def bare(path: Path, events: list[object]) -> None:
    with path.open("ab", buffering=0) as file:
        for event in events:
            file.write(json.dumps(event).encode() + b"\n")


def seconds(work: Callable[..., None], path: Path, load: object) -> float:
    """Processor time, user and system, so that a busy machine does not count."""
    path.unlink(missing_ok=True)
    start = time.process_time()
    work(path, load)
    return time.process_time() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--calls", type=int, default=5_000, help="approved calls a round, of four events each")
    parser.add_argument("--rounds", type=int, default=5, help="the fastest round counts")
    options = parser.parse_args()
    os.environ["AX_AUDIT_DIGEST_KEY"] = "benchmark"
    recorders: dict[str, Callable[[Path, int], None]] = {
        "decorators, digests": decorated,
        "decorators, raw values": lambda path, calls: decorated(path, calls, raw_values=True),
        "MCP proxy, digests": proxied,
    }
    print(f"{'recorder':24}{'us/event':>10}{'bare':>8}{'ratio':>8}")
    within = True
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "trace.jsonl")
        for name, recorder in recorders.items():
            ours, theirs = [], []
            for _ in range(options.rounds):
                ours.append(seconds(recorder, path, options.calls))
                events = [json.loads(line) for line in path.read_bytes().splitlines()]
                if len(events) != 4 * options.calls + 2:
                    sys.exit(f"{name} wrote {len(events)} events")
                theirs.append(seconds(bare, path, events))
            cost, floor = (min(times) / len(events) * 1e6 for times in (ours, theirs))
            print(f"{name:24}{cost:10.1f}{floor:8.1f}{cost / floor:8.1f}")
            within &= cost < MOST_MICROSECONDS or cost < MOST_TIMES_BARE * floor
    return 0 if within else 1


if __name__ == "__main__":
    sys.exit(main())
