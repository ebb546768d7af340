"""Short ways to spell events and to check them."""

import json
from datetime import UTC, datetime, timedelta
from pathlib import Path

from auditor.sources.importers import open_traces
from auditor.traces import events as ev
from auditor.traces.checker import check_events, check_traces
from auditor.traces.policy import Policy

CORPUS = Path(__file__).parents[2] / "corpus" / "traces"
MAKE = ev.Action("shell", "run", parameters={"command": "make"})
CLEAN = ev.Action("shell", "run", parameters={"command": "make clean"})


def at(seconds):
    return datetime(2026, 3, 1, tzinfo=UTC) + timedelta(seconds=seconds)


def event(kind, time=0, session="s", **fields):
    return kind(session_id=session, timestamp=at(time), **fields)


def proposed(n=1, action=MAKE, **fields):
    return event(ev.ActionProposed, action_id=f"a{n}", action=action, **fields)


def asked(n=1, action=MAKE, **fields):
    return event(ev.ApprovalRequested, action_id=f"a{n}", approval_id=f"p{n}", action=action, **fields)


def decided(decision, n=1, **fields):
    return event(ev.ApprovalDecision, action_id=f"a{n}", approval_id=f"p{n}", decision=decision, **fields)


def ran(n=1, action=MAKE, cites=None, **fields):
    return event(ev.ActionExecuted, action_id=f"a{n}", action=action, approval_id=cites and f"p{cites}", **fields)


def blocked(n=1, cites=None, **fields):
    return event(ev.ActionBlocked, action_id=f"a{n}", approval_id=cites and f"p{cites}", **fields)


def allowed(n=1, action=MAKE, **fields):
    return [proposed(n, action), asked(n, action), decided("allow", n, **fields)]


def refused(n=1, action=MAKE):
    return [proposed(n, action), asked(n, action), decided("deny", n), blocked(n, cites=n)]


def blind(**aspects):
    return event(ev.SessionStart, source="test", cannot_see=aspects)


END = event(ev.SessionEnd)


def check(*events, refine=None, **policy):
    return check_events([*events, END], Policy(**policy), refine=refine, actions=True)


def check_files(*paths, **policy):
    return check_traces(open_traces(paths, Path(paths[0]).parent), Policy(**policy), actions=True)


def found(result):
    return [(item.finding.rule_id, item.finding.location.line) for item in result.findings]


def rules(result):
    return [rule for rule, _ in found(result)]


def messages(result):
    return " ".join(item.finding.message for item in result.findings)


def write_rows(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path
