"""From paths to a `Report`: everything that `scan` and `check` do but print."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import sha256
from pathlib import Path

import msgspec
from msgspec.structs import replace

from auditor.code.result import CodeScan
from auditor.config import Config
from auditor.correlate.coverage import gather, uncovered
from auditor.correlate.cross import cross
from auditor.correlate.evidence import runtime_only
from auditor.correlate.join import Joiner
from auditor.correlate.rank import fingerprinted, in_order, ranked
from auditor.errors import InputError
from auditor.model import Evidence, Finding, Notice
from auditor.reports.plain import sentence
from auditor.reports.report import PolicyInput, Report
from auditor.traces.result import Entry, Need, Refine, Trace, TraceCheck

Progress = Callable[[int, int], None]  # done and total; the total is 0 if it is not known


def audit(
    paths: Sequence[Path],
    traces: Sequence[Path] = (),
    *,
    root: Path,
    config: Config,
    jobs: int | None = None,
    progress: Progress | None = None,
    actions: bool = False,
) -> Report:
    """Scan code and cross-reference it with any traces. `actions` also gathers each action's identities and steps."""
    require_paths(paths, traces)
    from auditor.code.scan import scan

    code = scan(paths, root, config.code, jobs=jobs, progress=progress)
    return build_report(code, traces, root=root, config=config, progress=progress, actions=actions)


def require_paths(paths: Sequence[Path], traces: Sequence[Path] = ()) -> None:
    """Refuse a missing input before any slow work starts."""
    wanted = [(path, "a source file") for path in paths] + [(path, "a trace") for path in traces if str(path) != "-"]
    for path, kind in wanted:
        if not os.path.exists(path):  # noqa: PTH110 (Path.exists raises on a name that is too long)
            problem = "the link leads nowhere" if os.path.lexists(path) else "no such file or folder"
            raise InputError(problem, path=str(path), remedy=f"Name {kind}, or a folder that holds some.")


def build_report(
    code: CodeScan,
    traces: Sequence[Path] = (),
    *,
    root: Path,
    config: Config,
    progress: Progress | None = None,
    actions: bool = False,
) -> Report:
    """The report of a finished code scan, cross-referenced with the trace files or folders given."""
    report = Report(
        kind="scan",
        root=str(root),
        fail_on=config.fail_on,
        sites=code.sites,
        files=code.files,
        skipped=code.skipped,
        warnings=code.warnings,
        gaps=code.failures or (() if code.files else (_NO_SOURCE,)),
    )
    findings = [_configured(finding, config) for finding in code.findings]
    if not traces:
        return _with_findings(report, map(ranked, findings))
    joiner = Joiner(code.sites, findings, config.map, root)
    check = _check(traces, root, config, joiner.need, progress, actions)
    seen = gather(check, joiner)
    idle = (
        Notice(config.source or "", f"[map] joins `{key}` to `{config.map[key]}`, which is no scanned site", 0, _RENAME)
        for key in joiner.idle_map_keys
    )
    report = replace(
        _with_traces(report, check, config),
        warnings=(*code.warnings, *idle),
        coverage=tuple(seen[site].coverage(site) for site in code.sites),
        uncovered=uncovered(use for use in check.usage if joiner.need(use.subject) is not Need.EXCUSED),
    )
    return _with_findings(report, cross(findings, check, joiner, seen))


def check_report(
    traces: Sequence[Path], *, root: Path, config: Config, progress: Progress | None = None, actions: bool = False
) -> Report:
    """The report of traces alone. Every finding is listed, and every violation fails the run."""
    check = _check(traces, root, config, None, progress, actions)
    report = _with_traces(Report(kind="trace", root=str(root), uncovered=uncovered(check.usage)), check, config)
    return _with_findings(report, (ranked(runtime_only([found])) for found in check.findings))


_NO_SOURCE = Notice(
    ".",
    "no source file was found",
    remedy="Name Python, TypeScript or JavaScript files, or a folder that has some. --verbose lists what was skipped.",
)
_RENAME = "Use a name that `ax-audit sites` lists, as `name` or `path::name`."


def _configured(finding: Finding, config: Config) -> Finding:
    finding = replace(finding, evidence=Evidence.STATIC_ONLY, tier_reason=sentence(finding.tier_reason))
    if tier := config.tiers.get(finding.rule_id):
        return replace(finding, tier=tier, tier_reason="The configuration sets this rule's tier.")
    return finding


def _check(
    paths: Sequence[Path], root: Path, config: Config, refine: Refine | None, progress: Progress | None, actions: bool
) -> TraceCheck:
    from auditor.sources.importers import open_traces
    from auditor.traces.checker import check_traces

    traces: Iterable[Trace] = open_traces(paths, root)
    if progress:
        traces = (replace(trace, entries=_watched(trace.entries, progress)) for trace in traces)
    return check_traces(traces, config.policy, refine=refine, actions=actions)


def _watched(entries: Iterable[Entry], progress: Progress) -> Iterator[Entry]:
    for number, entry in enumerate(entries):
        if not number % 4096:
            progress(number, 0)
        yield entry


def _with_traces(report: Report, check: TraceCheck, config: Config) -> Report:
    policy = replace(config.policy, require_for=config.policy.patterns)
    blind_spots = sorted({spot for trace in check.inputs for spot in trace.blind_spots})
    return replace(
        report,
        traces=check.inputs,
        actions=check.actions,
        policy=PolicyInput(config.policy_source or "default", sha256(msgspec.json.encode(policy)).hexdigest()),
        notes=tuple(f"The source `{spot.source}` cannot see {spot.aspect}: {spot.reason}." for spot in blind_spots),
    )


def _with_findings(report: Report, findings: Iterable[Finding]) -> Report:
    ordered = in_order(fingerprinted(findings))
    return replace(
        report,
        findings=tuple(finding for finding in ordered if not finding.suppression),
        suppressed=tuple(finding for finding in ordered if finding.suppression),
    )
