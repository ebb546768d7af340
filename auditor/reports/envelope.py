"""The JSON report: AgentAck's envelope, extended. Every field is spelled out here, because each is a promise."""

import json
import os
import re
from collections import Counter
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import Any
from uuid import UUID

import msgspec

from auditor import __version__, catalog
from auditor.model import Finding, Location, Notice, ProbeResult, Site
from auditor.reports.report import Comparison, Report
from auditor.traces.identity import Call
from auditor.traces.result import ActionRecord, TraceInput

SCHEMA_VERSION = 1

Json = dict[str, Any]


def render(report: Report) -> str:
    return dump(document(report))


def dump(value: object) -> str:
    """Indented JSON in ASCII, in which no text can be taken for a terminal escape or a CI command."""
    try:
        text = msgspec.json.format(msgspec.json.encode(value), indent=2).decode()
    except UnicodeEncodeError:  # a file name that is not UTF-8
        text = json.dumps(value, indent=2)
    if not text.isascii() or "\x7f" in text:
        text = re.sub(r"[^\x00-\x7e]+", lambda run: json.dumps(run[0])[1:-1], text)
    return text.replace("##", "#\\u0023") + "\n"


def head(report: Report, inputs: Json) -> Json:
    """The fields that come before the results."""
    sessions = [session for trace in report.traces for session in trace.session_ids]
    digest = sha256(ascii((__version__, report.kind, inputs, report.probes)).encode()).digest()
    return {
        "report_schema_version": SCHEMA_VERSION,
        "producer": {"name": "ax-audit", "version": __version__},
        "run": {
            "kind": report.kind,
            "run_id": str(UUID(bytes=digest[:16], version=4)),
            "evaluated_at": _now(),
            "session_id": sessions[0] if len(sessions) == 1 else None,
        },
        "input": inputs,
    }


def document(report: Report) -> Json:
    result: Json = {
        "status": report.status,
        "event_count": report.event_count,
        "finding_count": len(report.findings),
        "rule_counts": dict(sorted(Counter(finding.rule_id for finding in report.findings).items())),
        "findings": [_finding(finding) for finding in report.findings],
        "uncovered": [{"name": each.name, "runs": each.runs, "first": span(each.first)} for each in report.uncovered],
        "notes": report.notes,
    }
    if report.kind == "scan":
        result |= {
            "fail_on": report.fail_on,
            "site_count": len(report.sites),
            "suppressed_count": len(report.suppressed),
            "suppressed": [_finding(finding) for finding in report.suppressed],
            "coverage": coverage(report),
            "comparison": _comparison(report.comparison) if report.comparison else None,
            **notices(report),
        }
    if report.kind == "adapter":
        result["checks"] = [probe(each) for each in report.probes]
    return {
        **head(report, inputs(report)),
        "adapter": msgspec.to_builtins(report.adapter),
        "actions": [_action(action) for action in report.actions],
        "result": result,
    }


def inputs(report: Report) -> Json:
    traces = [_trace(trace) for trace in report.traces]
    policy = report.policy
    return {
        "trace": traces[0] if len(traces) == 1 else None,
        "traces": traces,
        "policy": {"schema_version": 1, "source": policy.source, "sha256": policy.sha256} if policy else None,
        "code": {"file_count": len(report.files), "sha256": _code_digest(report)} if report.kind == "scan" else None,
        "evidence": None,
    }


def notices(report: Report) -> Json:
    groups = {"incomplete": report.gaps, "warnings": report.warnings, "skipped": report.skipped}
    return {name: [_notice(notice) for notice in group] for name, group in groups.items()}


def coverage(report: Report) -> Json | None:
    if not report.traces:
        return None
    return {
        "sites_with_effects": len(report.watched),
        "never_exercised": [_site_name(site) for site in report.never_exercised],
        "never_denied": [_site_name(site) for site in report.never_denied],
        "sites": [
            {
                **_site_name(each.site),
                "runs": each.runs,
                "allowed_runs": each.allowed,
                "denials": each.denials,
                "violations": each.violations,
                "joined_by": each.joined_by or None,
            }
            for each in report.coverage
            if each.joined_by
        ],
    }


def probe(result: ProbeResult) -> Json:
    return {
        "probe_id": result.probe_id,
        "rule_id": result.rule_id,
        "label": result.title,
        "status": result.status,
        "detail": result.detail,
    }


def span(location: Location) -> Json:
    return {"path": location.path, "line": location.line, "column": location.column, "label": location.label}


def site_summary(site: Site) -> Json:
    effect = site.effect
    return {
        **_site_name(site),
        "kind": site.kind,
        "framework": site.framework,
        "verdict": site.verdict,
        "effect": effect
        and {"kind": effect.kind, "basis": effect.basis, "what": effect.what, "irreversible": effect.irreversible},
    }


def _site_name(site: Site) -> Json:
    return {"name": site.name, "path": site.location.path, "line": site.location.line}


def _finding(finding: Finding) -> Json:
    rule, where, suppression = catalog.rule(finding.rule_id), finding.location, finding.suppression
    return {
        "rule_id": finding.rule_id,
        "title": rule.title,
        "severity": rule.severity,
        "message": finding.message,
        "path": where.path,
        "line": where.line,
        "column": where.column,
        "tier": finding.tier,
        "tier_reason": finding.tier_reason,
        "evidence": finding.evidence,
        "ack": finding.ack,
        "count": finding.count,
        "rank": finding.rank,
        "confidence": finding.confidence,
        "fingerprint": finding.fingerprint,
        "why": rule.why,
        "remediation": finding.fix,
        "standards": rule.standards,
        "session_id": finding.session_id,
        "action_id": finding.action_id,
        "approval_id": finding.approval_id,
        "site": finding.site and site_summary(finding.site),
        "flow": [span(step) for step in finding.flow],
        "related": [span(step) for step in finding.related],
        "shared_fix": finding.shared_fix and span(finding.shared_fix),
        "suppression": suppression
        and {
            "path": suppression.location.path,
            "line": suppression.location.line,
            "whole_file": suppression.whole_file,
            "reason": suppression.reason,
        },
    }


def _comparison(comparison: Comparison) -> Json:
    return {
        "baseline": comparison.baseline,
        "base": comparison.base,
        "baselined": [_finding(finding) for finding in comparison.baselined],
        "unchanged": [_finding(finding) for finding in comparison.unchanged],
        "fixed": [{"path": each.path, "rule_id": each.rule_id, "name": each.name} for each in comparison.fixed],
        "silenced": [_notice(notice) for notice in comparison.silenced],
    }


def _notice(notice: Notice) -> Json:
    return {"path": notice.path, "line": notice.line or None, "reason": notice.reason, "remedy": notice.remedy or None}


def _trace(trace: TraceInput) -> Json:
    return {
        "source": trace.path,
        "format": trace.format,
        "schema_version": trace.schema_versions[-1] if trace.schema_versions else None,
        "sha256": trace.sha256,
        "event_count": trace.event_count,
        "session_count": len(trace.session_ids),
        "cannot_see": [{"source": s.source, "aspect": s.aspect, "reason": s.reason} for s in trace.blind_spots],
    }


def _action(action: ActionRecord) -> Json:
    return {
        "path": action.path,
        "session_id": action.session_id,
        "action_id": action.action_id,
        "approval_id": action.approval_id,
        "intent_id": action.intent_id,
        "decision": action.decision,
        "blocked": action.blocked,
        "expected": _identity(action.proposed),
        "presented": _identity(action.presented),
        "executed": _identity(action.executed),
    }


def _identity(call: Call | None) -> Json | None:
    return {"tool": call.tool, "operation": call.operation, "sha256": call.sha256} if call else None


def _code_digest(report: Report) -> str:
    """Of the names and the bytes of all files in scope."""
    from auditor.code.tree import SourceTree

    tree, digest = SourceTree(Path(report.root)), sha256()
    for name in sorted(report.files):
        digest.update(os.fsencode(name) + b"\0" + sha256(tree.read(name) or b"").digest())
    return digest.hexdigest()


def _now() -> str:
    """The time, or the one that SOURCE_DATE_EPOCH pins it to, so that equal input can give equal bytes."""
    try:
        moment = datetime.fromtimestamp(int(os.environ["SOURCE_DATE_EPOCH"]), UTC)
    except (KeyError, ValueError, OverflowError, OSError):
        moment = datetime.now(UTC)
    return moment.strftime("%Y-%m-%dT%H:%M:%SZ")
