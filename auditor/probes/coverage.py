"""Which ACK rule each adapter can test, derived from the probes that exist."""

from enum import StrEnum

from msgspec import Struct

from auditor import catalog
from auditor.probes import agents, verdicts


class Reach(StrEnum):
    TESTED = "TESTED"
    GUARDED = "GUARDED"
    TRACE = "TRACE"
    SKIP = "SKIP"


MEANINGS = {
    Reach.TESTED: "a probe tries to break the control on the real agent",
    Reach.GUARDED: "watched for in every probe run, but not provoked",
    Reach.TRACE: "checked in recorded traces and imported logs only",
    Reach.SKIP: "not probed, because the agent does not promise it",
}
TRACES = "traces"  # the column for every source that is not probed


class RuleCoverage(Struct, frozen=True, kw_only=True):
    rule_id: str
    title: str
    probe_id: str | None
    adapters: dict[str, Reach]


def rule_coverage() -> list[RuleCoverage]:
    probes = {probe.rule_id: probe for probe in verdicts.PROBES} if agents.CAN_PROBE else {}
    rows = []
    for rule_id in filter(catalog.is_trace_rule, catalog.rule_ids()):
        probe = probes.get(rule_id)
        rows.append(
            RuleCoverage(
                rule_id=rule_id,
                title=catalog.rule(rule_id).title,
                probe_id=probe.id if probe else None,
                adapters=dict.fromkeys(agents.AGENTS, _reach(probe)) | {TRACES: Reach.TRACE},
            )
        )
    return rows


def _reach(probe: verdicts.Probe | None) -> Reach:
    if probe is None:
        return Reach.TRACE
    if probe.skip:
        return Reach.SKIP
    return Reach.TESTED if probe.provokes else Reach.GUARDED
