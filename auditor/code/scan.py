"""Scans code: lists the files, gathers facts from each in parallel, links them, and judges the sites."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from auditor.code.cache import Cache
from auditor.code.gather import FileResult, Gatherer, preload
from auditor.code.link import link
from auditor.code.options import CodeOptions
from auditor.code.pool import run_jobs
from auditor.code.programs import Programs
from auditor.code.project import Project
from auditor.code.result import CodeScan
from auditor.code.snapshot import Snapshot, State
from auditor.code.suppress import apply_suppressions
from auditor.code.surroundings import Extent, extent_of
from auditor.code.tree import SourceTree
from auditor.code.verdicts import RULES, SWITCHED_OFF, blind_spots, judge, judge_switch, unproven
from auditor.model import Notice

Progress = Callable[[int, int], None]


def scan(
    paths: Sequence[Path],
    root: Path,
    options: CodeOptions,
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
    exhaustive: bool = False,
) -> CodeScan:
    """`exhaustive` parses every file, where a scan normally passes over those whose bytes show no site."""
    return _scan(SourceTree(root), paths, options, None, jobs, progress, exhaustive, reused=False)[0]


def scan_change(
    paths: Sequence[Path],
    root: Path,
    options: CodeOptions,
    before: Mapping[str, bytes | None],
    *,
    jobs: int | None = None,
    progress: Progress | None = None,
) -> tuple[CodeScan, CodeScan]:
    """The scans before and after a change. Files whose facts do not rest on a changed file are analysed once."""
    new, old = SourceTree(root), SourceTree(root, before)
    head, snapshot = _scan(new, _present(new, paths, before), options, None, jobs, progress)
    return _scan(old, _present(old, paths, before), options, snapshot, jobs, None)[0], head


def _present(tree: SourceTree, paths: Sequence[Path], before: Mapping[str, bytes | None]) -> list[Path]:
    """Leaves out a path that exists only on the other side of the change."""
    changed = {tree.root / path: path for path in before}
    return [path for path in paths if (name := changed.get(path.resolve())) is None or tree.is_file(name)]


def _scan(
    tree: SourceTree,
    paths: Sequence[Path],
    options: CodeOptions,
    earlier: Snapshot | None,
    jobs: int | None,
    progress: Progress | None,
    exhaustive: bool = False,
    reused: bool = True,
) -> tuple[CodeScan, Snapshot]:
    """Without an `earlier` snapshot, the cache supplies one and keeps the new one. None is made if none is used."""
    extent = extent_of(tree, paths, options)
    items = extent.items
    cache = Cache(tree.root, paths, options, 0 if earlier or exhaustive else len(items))
    state = State(tree, items) if reused or cache.usable else None
    known = state.reusable(earlier or cache.load()) if state else {}
    pending = [path for path in items if path not in known]
    preload(pending)
    fresh, failures = run_jobs(
        partial(Gatherer, tree, extent, options, exhaustive), pending, jobs=jobs, progress=progress
    )
    results = {path: result for path in items if (result := known.get(path) or fresh.get(path)) is not None}
    snapshot = state.snapshot(results) if state else Snapshot()
    if fresh:
        cache.save(snapshot)
    return _conclude(tree, extent, options, results, failures), snapshot


def _conclude(
    tree: SourceTree, extent: Extent, options: CodeOptions, results: dict[str, FileResult], failures: list[Notice]
) -> CodeScan:
    wanted, listing = extent.wanted, extent.listing
    files = [result.facts for result in results.values() if result.facts.read or result.facts.skipped or result.sites]
    programs = Programs(Project(tree, extent.known, options))
    everything = link(files, programs, wanted)
    linked = [site for site in everything if site.fact.location.path in wanted]
    judged = [judge(site, options) for site in linked]
    reported = [span for site, finding in judged if finding and finding.rule_id == SWITCHED_OFF for span in site.spans]
    switches = dict.fromkeys(fact for facts in files for fact in facts.switches if fact.location.path in wanted)
    judged += [
        judge_switch(f) for f in switches if not any(span.holds(f.location.path, f.location.line) for span in reported)
    ]
    sites = [site for site, _ in judged] + [site for result in results.values() for site in result.sites]
    findings = [found for _, found in judged if found] + [
        found for result in results.values() for found in result.findings
    ]
    suppressions = [comment for result in results.values() for comment in result.facts.suppressions]
    findings.sort(key=lambda finding: (finding.location, finding.rule_id, finding.message))
    findings, stale = apply_suppressions(findings, suppressions, sites, RULES)
    skipped = [notice for facts in files for notice in facts.skipped]
    failures = [notice for notice in failures if notice.path in wanted] + [n for facts in files for n in facts.failures]
    doubts = [*unproven(linked), *blind_spots(files, everything, programs, wanted)]
    return CodeScan(
        sites=tuple(sorted(sites, key=lambda site: (site.location, site.name))),
        findings=tuple(findings),
        files=tuple(sorted(wanted - {notice.path for notice in skipped})),
        skipped=tuple(sorted([*listing.skipped, *skipped])),
        failures=tuple(sorted({*listing.failures, *failures})),
        warnings=tuple(sorted([*stale, *doubts, *(notice for facts in files for notice in facts.warnings)])),
        suppressions=tuple(suppressions),
    )
