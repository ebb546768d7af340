"""SARIF 2.1.0, in the shape and within the limits that GitHub code scanning asks for."""

import os
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import attr
import sarif_om as om

from auditor import __version__, catalog
from auditor.model import Finding, Location, Notice, ProbeResult, ProbeStatus, Tier
from auditor.reports import envelope, summary
from auditor.reports.excerpts import Excerpts
from auditor.reports.plain import count, printable
from auditor.reports.report import INCOMPLETE_RULE, Report
from auditor.reports.rule_text import rule_markdown, rule_plain

SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
MAX_RESULTS = 5_000  # GitHub keeps no more, and would not choose them by rank
MAX_GZIPPED_BYTES = 9_500_000  # GitHub refuses over 10 MB
MAX_LOCATIONS = 100  # related locations, and steps of a flow
MAX_NOTIFICATIONS = 200

LEVELS = {Tier.BLOCKER: "error", Tier.SPRINT: "warning", Tier.BACKLOG: "note"}
_SECURITY_SEVERITY = {"critical": "9.5", "high": "8.0", "medium": "5.5", "low": "3.0"}
_PROBE_RULE = "probe-failed"  # for a probe that no ACK rule stands behind


def render(report: Report) -> str:
    return render_within_limits(report)[0]


def render_within_limits(report: Report) -> tuple[str, str]:
    """The log, and a sentence about the results that were dropped to keep within GitHub's limits, if any were."""
    findings = _findings(report)
    kept = min(len(findings), MAX_RESULTS)
    while True:
        dropped = len(findings) - kept
        remark = f"{count(dropped, 'result')} of the lowest ranks left out of the SARIF to keep within GitHub's limits."
        remark = f"{remark} The JSON report has them all." if dropped else ""
        text = envelope.dump(_plain(_log(report, findings[:kept], dropped, remark)))
        if not kept or len(text) < MAX_GZIPPED_BYTES or len(zlib.compress(text.encode(), 1)) < MAX_GZIPPED_BYTES:
            return text, remark
        kept = kept * 2 // 3


def _findings(report: Report) -> list[tuple[Finding, str | None]]:
    """Findings with their baseline state. Known ones stay, since GitHub closes the alerts that an upload lacks."""
    if report.comparison is None:
        return [(finding, None) for finding in report.findings]
    known = (*report.comparison.baselined, *report.comparison.unchanged)
    states: list[tuple[Finding, str | None]] = [(finding, "new") for finding in report.findings]
    return states + [(finding, "unchanged") for finding in sorted(known, key=lambda finding: -finding.rank)]


def _log(report: Report, findings: Sequence[tuple[Finding, str | None]], dropped: int, remark: str) -> Any:
    excerpts = Excerpts(report)
    results = [_result(finding, state, excerpts) for finding, state in findings]
    results += [_probe_result(probe, report, excerpts) for probe in report.probes if _is_reported(probe)]
    rule_ids = list(dict.fromkeys(result.rule_id for result in results))
    for result in results:
        result.rule_index = rule_ids.index(result.rule_id)
    driver = om.ToolComponent(
        name="ax-audit",
        version=__version__,
        semantic_version=__version__,
        rules=[_probe_rule() if rule_id == _PROBE_RULE else _rule(catalog.rule(rule_id)) for rule_id in rule_ids],
    )
    notifications = [_notification("warning", remark)] if remark else []
    notifications += list(_notifications(report, excerpts))[:MAX_NOTIFICATIONS]
    properties = {
        "status": report.status,
        "summary": f"{summary.outcome(report)}. {summary.scope(report)}",
        "suppressed": len(report.suppressed),
        "dropped": dropped,
        "coverage": envelope.coverage(report) if report.kind == "scan" else None,
        "uncovered": [each.name for each in report.uncovered],
        **(_adapter(report) | {"probes": [envelope.probe(probe) for probe in report.probes]} if report.adapter else {}),
    }
    run = om.Run(
        tool=om.Tool(driver=driver),
        invocations=[om.Invocation(execution_successful=True, tool_execution_notifications=notifications or None)],
        column_kind="unicodeCodePoints",
        results=results,
        properties={name: value for name, value in properties.items() if value is not None},
    )
    return om.SarifLog(schema_uri=SCHEMA, version="2.1.0", runs=[run])


def _rule(rule: catalog.Rule) -> Any:
    tags = [*(f"external/owasp/{risk.lower()}" for risk in rule.owasp), *(f"eu-ai-act/art-{n}" for n in rule.articles)]
    properties = {"tags": ["agent-approval", *tags], "precision": "very-high" if rule.reads == "traces" else "high"}
    if rule.id != INCOMPLETE_RULE:  # missing evidence is no vulnerability
        properties |= {
            "tags": ["security", *properties["tags"]],
            "security-severity": _SECURITY_SEVERITY[rule.severity],
        }
    return om.ReportingDescriptor(
        id=rule.id,
        name="".join(word.capitalize() for word in re.findall(r"\w+", rule.title)),
        short_description=om.MultiformatMessageString(text=rule.title),
        full_description=om.MultiformatMessageString(text=rule.summary),
        help=om.MultiformatMessageString(text=rule_plain(rule), markdown=rule_markdown(rule)),
        default_configuration=om.ReportingConfiguration(level=LEVELS[rule.tier]),
        properties=properties,
    )


def _result(finding: Finding, baseline_state: str | None, excerpts: Excerpts) -> Any:
    related = list(dict.fromkeys(finding.related))[:MAX_LOCATIONS]
    flow = finding.flow
    if len(flow) > MAX_LOCATIONS:
        flow = flow[: MAX_LOCATIONS // 2] + flow[-MAX_LOCATIONS // 2 :]
    # GitHub shows a related location only if the message links to it.
    links = "; ".join(f"[{_escape(step.label or step.path).rstrip('.')}]({n})" for n, step in enumerate(related, 1))
    lines = [finding.message, f"{finding.tier}, {finding.evidence}: {finding.tier_reason}", f"Fix: {finding.fix}"]
    steps = [om.ThreadFlowLocation(location=_location(step, excerpts, step.label)) for step in flow]
    site = finding.site
    return om.Result(
        rule_id=finding.rule_id,
        level=LEVELS[finding.tier],
        message=om.Message(text="\n".join([*map(_escape, lines), *([f"See: {links}."] if links else [])])),
        locations=[_location(finding.location, excerpts)],
        related_locations=[_location(step, excerpts, step.label, n) for n, step in enumerate(related, 1)] or None,
        code_flows=[om.CodeFlow(thread_flows=[om.ThreadFlow(locations=steps)])] if steps else None,
        partial_fingerprints={"primaryLocationLineHash": finding.fingerprint},
        baseline_state=baseline_state,
        occurrence_count=finding.count if finding.count > 1 else None,
        rank=finding.rank,
        properties={
            "evidence": finding.evidence,
            "tier": finding.tier,
            "ack": finding.ack,
            "count": finding.count,
            "confidence": finding.confidence,
            **({"site": site.name, "framework": site.framework} if site else {}),
            **({"effect": site.effect.kind, "basis": site.effect.basis} if site and site.effect else {}),
        },
    )


def _is_reported(probe: ProbeResult) -> bool:
    return probe.status in (ProbeStatus.FAIL, ProbeStatus.INCOMPLETE)


def _probe_result(probe: ProbeResult, report: Report, excerpts: Excerpts) -> Any:
    """Placed in the settings file that was probed, else in the trace, else under the agent's name."""
    failed = probe.status is ProbeStatus.FAIL
    rule_id = (probe.rule_id or _PROBE_RULE) if failed else INCOMPLETE_RULE
    agent = report.adapter.name if report.adapter else "agent"
    path = next(iter([*report.files, *(trace.path for trace in report.traces)]), agent)
    tier = Tier.BLOCKER if failed else Tier.BACKLOG
    return om.Result(
        rule_id=rule_id,
        level=LEVELS[tier],
        message=om.Message(text=_escape(f"{probe.title}: {probe.status}. {probe.detail}")),
        locations=[_location(Location(path, 1), excerpts)],
        partial_fingerprints={"primaryLocationLineHash": f"{agent}/{probe.probe_id}:1"},
        rank=100.0 if failed else 1.0,
        properties={
            "evidence": "runtime-only",
            "tier": tier,
            "ack": [rule_id] if catalog.is_trace_rule(rule_id) else [],
            "probe_id": probe.probe_id,
            "rule_id": probe.rule_id,
            **_adapter(report),
        },
    )


def _adapter(report: Report) -> dict[str, Any]:
    return {"adapter": report.adapter.name, "adapter_version": report.adapter.version} if report.adapter else {}


def _probe_rule() -> Any:
    text = om.MultiformatMessageString(text="A live probe of an installed agent failed.")
    return om.ReportingDescriptor(
        id=_PROBE_RULE, name="ProbeFailed", short_description=text, full_description=text, help=text
    )


def _notifications(report: Report, excerpts: Excerpts) -> Iterator[Any]:
    silenced = report.comparison.silenced if report.comparison else ()
    groups: Iterable[tuple[str, Sequence[Notice]]] = (("error", report.gaps), ("warning", silenced + report.warnings))
    for level, notices in groups:
        for notice in notices[:MAX_NOTIFICATIONS]:
            places = [] if notice.path in ("", ".") else [_location(Location(notice.path, notice.line or 1), excerpts)]
            yield _notification(level, " ".join(filter(None, (f"{notice.reason}.", notice.remedy))), places)
    for note in report.notes:
        yield _notification("note", note)


def _notification(level: str, text: str, locations: Sequence[Any] = ()) -> Any:
    return om.Notification(level=level, message=om.Message(text=_escape(text)), locations=locations or None)


def _location(where: Location, excerpts: Excerpts, label: str = "", number: int = -1) -> Any:
    end = where.end_column or len(excerpts.line(where.path, where.last_line) or "") + 1
    return om.Location(
        id=number,
        physical_location=om.PhysicalLocation(
            artifact_location=om.ArtifactLocation(uri=_uri(where.path)),
            region=om.Region(
                start_line=where.line,
                start_column=where.column,
                end_line=where.last_line,
                end_column=max(end, where.column + 1) if where.last_line == where.line else end,
            ),
        ),
        message=om.Message(text=_escape(label)) if label else None,
    )


@cache
def _uri(path: str) -> str:
    """Only a trace from outside the project has an absolute path."""
    return Path(path).as_uri() if Path(path).is_absolute() else quote(os.fsencode(path))


def _escape(text: str) -> str:
    """Untrusted text that can be neither a link nor a placeholder in a SARIF message."""
    return re.sub(r"[\\\[\]]", r"\\\g<0>", printable(text)).replace("{", "{{").replace("}", "}}")


def _plain(value: Any) -> Any:
    """sarif-om has no serializer: this gives each field its name in the schema and leaves out the unset ones."""
    if isinstance(value, list):
        return [_plain(item) for item in value]
    kind: Any = type(value)
    if not hasattr(kind, "__attrs_attrs__"):
        return value
    fields = ((key, getattr(value, name), default) for name, key, default in _fields(kind))
    return {key: _plain(item) for key, item, default in fields if item is not None and item != default}


@cache
def _fields(kind: Any) -> list[tuple[str, str, object]]:
    """Each attribute, its key and its default. A level is always written, or the rule's would apply."""
    fields = []
    for field in attr.fields(kind):
        default = field.default.factory() if hasattr(field.default, "factory") else field.default
        fields.append((field.name, field.metadata["schema_property_name"], None if field.name == "level" else default))
    return sorted(fields, key=lambda each: each[1] not in ("$schema", "version", "tool", "id", "ruleId"))
