"""A scan whose verdict counts only what is new since the merge base or the baseline."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from auditor.code.result import CodeScan
from auditor.config import Config
from auditor.files import relative
from auditor.gate import silenced
from auditor.gate.baseline import read_baseline, write_baseline
from auditor.gate.change import Change, read_change
from auditor.gate.compare import AgainstBase, against_base, against_baseline, departures, split_by_scope
from auditor.gate.match import Identity, identify
from auditor.model import Finding, Location, Notice
from auditor.pipeline import Progress, build_report, require_paths
from auditor.reports.plain import count
from auditor.reports.report import Comparison, Fixed, Report


class Gate(Struct, frozen=True):
    """What to scan, and what to compare it with."""

    paths: Sequence[Path]
    traces: Sequence[Path]
    root: Path
    config: Config
    jobs: int | None
    actions: bool
    diff: str | None
    baseline: Path | None
    rewrite_baseline: bool


class _Diff(Struct, frozen=True):
    change: Change
    base: CodeScan
    head: CodeScan
    outcome: AgainstBase


def run_gate(gate: Gate, progress: Progress | None = None) -> Report:
    require_paths(gate.paths, gate.traces)
    entries = _read_entries(gate)
    if gate.diff is None:
        from auditor.code.scan import scan

        diff, head = None, scan(gate.paths, gate.root, gate.config.code, jobs=gate.jobs, progress=progress)
    else:
        diff = _scan_diff(gate, gate.diff, progress)
        head = diff.head
    report = build_report(
        head, gate.traces, root=gate.root, config=gate.config, progress=progress, actions=gate.actions
    )

    name = relative(gate.baseline, gate.root) if gate.baseline else None
    if gate.baseline and gate.rewrite_baseline and head.files:
        entries = [*split_by_scope(entries, head, gate.root)[1], *_acceptable(head, report)]
        write_baseline(gate.baseline, entries)
        report = replace(
            report, notes=(*report.notes, f"Wrote {count(len(entries), 'finding')} to the baseline {name}.")
        )
        if diff:
            diff = replace(diff, change=read_change(gate.root, gate.diff or ""))
    listed = against_baseline(entries, head, gate.root)
    if listed.fixed:
        stale = count(len(listed.fixed), "baseline entry is", "baseline entries are")
        report = replace(report, notes=(*report.notes, f"{stale} fixed. Run with --write-baseline {name} to prune."))

    comparison = Comparison(baseline=name, base=gate.diff, fixed=tuple(sorted(listed.fixed)))
    if diff is None:
        return _hold_back(report, comparison, head, baselined=[*listed.known], unchanged=[])
    fixed: Counter[Fixed] = Counter(listed.fixed) | Counter(diff.outcome.fixed)
    comparison = replace(comparison, fixed=tuple(sorted(fixed.elements())), silenced=_silenced(gate, diff, name))
    baselined = _still_accepted(listed.known, gate.root, diff, name)
    return _hold_back(report, comparison, head, baselined=baselined, unchanged=[*diff.outcome.known])


def _read_entries(gate: Gate) -> list[Identity]:
    """A file that is to be rewritten is read too, so that nothing but a baseline is ever overwritten."""
    path = gate.baseline
    if path is None or (gate.rewrite_baseline and not (path.is_file() and path.stat().st_size)):
        return []
    return read_baseline(path)


def _scan_diff(gate: Gate, ref: str, progress: Progress | None) -> _Diff:
    change = read_change(gate.root, ref)
    from auditor.code.filetypes import file_types, language_of
    from auditor.code.scan import scan_change

    def scan_both(paths: Sequence[Path]) -> tuple[CodeScan, CodeScan]:
        return scan_change(paths, gate.root, gate.config.code, change.before, jobs=gate.jobs, progress=progress)

    base, head = scan_both(gate.paths)
    outcome = against_base(base, head, change)
    # What looks new may have moved here from a changed file outside the paths. Only then is the whole project read.
    outside = {path for path, old in change.before.items() if old} - set(base.files)
    if (
        len(outcome.known) < len(head.findings)
        and any(language_of(path) or file_types().settings_kind(path) for path in outside)
        and all(path.resolve() != gate.root for path in gate.paths)
    ):
        covered = replace(base, files=(*base.files, *head.files))
        outcome = against_base(base, head, change, departures(*scan_both([gate.root]), change, beyond=covered))
    return _Diff(change, base, head, outcome)


def _silenced(gate: Gate, diff: _Diff, baseline: str | None) -> tuple[Notice, ...]:
    old = {identify(diff.head.findings[index]) for index in diff.outcome.known}
    notices = [
        *silenced.configuration(gate.root, diff.change, gate.config),
        *silenced.unscanned(diff.base, diff.head, diff.change),
        *silenced.suppressions(diff.base, diff.head, diff.change, diff.outcome.known),
        *silenced.baselines(gate.root, diff.change, baseline, old),
    ]
    return tuple(sorted(notices, key=lambda notice: (notice.path, notice.line)))


def _still_accepted(listed: Mapping[int, Identity], root: Path, diff: _Diff, baseline: str | None) -> list[int]:
    """An entry that outlived its finding would let it come back unseen, so a new finding needs a new entry."""
    change = diff.change
    if baseline is None or not (baseline in change.before or change.existed(baseline)):
        return [*listed]
    added = set(silenced.added_entries(root, change, baseline)) if baseline in change.before else set()
    return [index for index, entry in listed.items() if index in diff.outcome.known or entry in added]


def _acceptable(head: CodeScan, report: Report) -> list[Identity]:
    """The findings that belong in a baseline: none that is suppressed, or that a trace bears out."""
    static = {_handle(finding) for finding in report.findings if not finding.ack}
    return [identify(finding) for finding in head.findings if _handle(finding) in static]


def _hold_back(
    report: Report, comparison: Comparison, head: CodeScan, *, baselined: list[int], unchanged: list[int]
) -> Report:
    """Move known findings out of those that decide the verdict. A runtime violation is never known."""
    new: list[Finding] = []
    in_baseline: list[Finding] = []
    in_base: list[Finding] = []
    homes = {_handle(head.findings[index]): in_base for index in unchanged}
    homes |= {_handle(head.findings[index]): in_baseline for index in baselined}
    for finding in report.findings:
        (new if finding.ack else homes.get(_handle(finding), new)).append(finding)
    comparison = replace(comparison, baselined=tuple(in_baseline), unchanged=tuple(in_base))
    return replace(report, findings=tuple(new), comparison=comparison)


def _handle(finding: Finding) -> tuple[str, Location, str, str]:
    """What a finding of the code scan keeps on its way into the report."""
    return finding.rule_id, finding.location, finding.site.name if finding.site else "", finding.content_key
