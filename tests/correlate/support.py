"""Hand-built sites and traces, so that the cross-reference is tested apart from the code analysis."""

import json
from itertools import count

from auditor.code.result import CodeScan
from auditor.config import Config
from auditor.model import Basis, Effect, EffectKind, Finding, Location, Site, SiteKind, Tier, Verdict
from auditor.pipeline import build_report

HANDSHAKE = "comm-no-intent-handshake"


def site(name, line=10, *, effect=EffectKind.DATABASE, verdict=None, path="app/tools.py", height=5, **fields):
    flow = (Location(path, line, label="the model calls it"), Location(path, line + 2, 5, label="the effect"))
    return Site(
        **{"kind": SiteKind.TOOL, "framework": "test", "reason": "for a reason", **fields},
        name=name,
        location=Location(path, line),
        spans=(Location(path, line, end_line=line + height),),
        verdict=verdict or (Verdict.UNGUARDED if effect else Verdict.READ_ONLY),
        effect=Effect(effect, Basis.SINK, "sink", flow) if effect else None,
    )


def finding(at, rule_id=HANDSHAKE, **fields):
    defaults = {
        "message": f"`{at.name}` acts without asking.",
        "location": at.location,
        "tier": Tier.SPRINT,
        "tier_reason": "the rule's default",
        "fix": "Ask first.",
        "flow": at.effect.flow if at.effect else (),
        "content_key": at.name,
    }
    return Finding(rule_id=rule_id, site=at, **{**defaults, **fields})


def code_scan(*items, **fields):
    """A scan of these sites and findings. A finding brings its site."""
    findings = tuple(item for item in items if isinstance(item, Finding))
    sites = tuple(dict.fromkeys(item.site if isinstance(item, Finding) else item for item in items))
    files = tuple(dict.fromkeys(each.location.path for each in sites)) or ("app/tools.py",)
    return CodeScan(sites=sites, findings=findings, **{"files": files, **fields})


class Script:
    """Builds one session, a whole action at a time."""

    def __init__(self, *first_events):
        self.events = list(first_events)
        self._numbers = count(1)

    def act(self, name, *, answer=None, runs=1, resource=None, at=None, parameters=None):
        tool, _, operation = name.partition(":")
        number = next(self._numbers)
        action = {"tool": tool, "operation": operation or "call", "resource": resource}
        action["parameters"] = parameters or {"n": number}
        ids = {"action_id": f"a{number}"}
        where = {"call_site": dict(zip(("path", "line", "function"), at, strict=False))} if at else {}
        self.events.append({"type": "action_proposed", **ids, "action": action, **where})
        if answer:
            ids["approval_id"] = f"p{number}"
            self.events.append({"type": "approval_requested", **ids, "action": action})
            self.events.append({"type": "approval_decision", **ids, "decision": answer})
        self.events += [{"type": "action_executed", **ids, "action": action, **where}] * runs
        if not runs:
            self.events.append({"type": "action_blocked", **ids})
        return self

    def write(self, path, *, end=True):
        common = {"schema_version": "ax/1", "session_id": "s", "timestamp": "2026-01-01T00:00:00Z"}
        events = [*self.events, *([{"type": "session_end"}] if end else [])]
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(json.dumps({**common, **event}) + "\n" for event in events))
        return path


def report_of(root, items, script=None, *, end=True, **settings):
    traces = [script.write(root / "traces" / "run.jsonl", end=end)] if script else []
    return build_report(code_scan(*items), traces, root=root, config=Config(**settings), actions=True)
