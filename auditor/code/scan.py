"""Scans code: lists the files, gathers facts from each in parallel, links them, and judges the sites."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path

from auditor.code.facts import FileFacts
from auditor.code.gather import FileResult, Gatherer, preload
from auditor.code.link import link
from auditor.code.options import CodeOptions
from auditor.code.pool import run_jobs
from auditor.code.programs import Programs
from auditor.code.project import Project
from auditor.code.result import CodeScan
from auditor.code.suppress import apply_suppressions
from auditor.code.surroundings import Extent, extent_of
from auditor.code.tree import SourceTree
from auditor.code.verdicts import RULES, SWITCHED_OFF, judge, judge_switch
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
    tree = SourceTree(root)
    extent = extent_of(tree, paths, options)
    results, failures = _gather(tree, extent, options, extent.items, jobs, progress, exhaustive)
    return _conclude(tree, extent, options, results, failures)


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
    new_tree, old_tree = SourceTree(root), SourceTree(root, before)
    new, old = (extent_of(tree, _present(tree, paths, before), options) for tree in (new_tree, old_tree))
    results, failures = _gather(new_tree, new, options, new.items, jobs, progress)
    stale = _staleness(new_tree, new, old, before)
    again = [path for path in old.items if path not in results or stale(path, results[path].facts)]
    redone, old_failures = _gather(old_tree, old, options, again, jobs, None)
    kept = {path: redone.get(path) or results[path] for path in old.items if path in redone or path not in again}
    return _conclude(old_tree, old, options, kept, old_failures), _conclude(new_tree, new, options, results, failures)


def _present(tree: SourceTree, paths: Sequence[Path], before: Mapping[str, bytes | None]) -> list[Path]:
    """Leaves out a path that exists only on the other side of the change."""
    changed = {tree.root / path: path for path in before}
    return [path for path in paths if (name := changed.get(path.resolve())) is None or tree.is_file(name)]


def _staleness(
    tree: SourceTree, new: Extent, old: Extent, before: Mapping[str, bytes | None]
) -> Callable[[str, FileFacts], bool]:
    texts = [text for path, old_text in before.items() for text in (old_text, tree.read(path)) if text]
    moved = {
        Path(path).parent.name if Path(path).stem in ("index", "__init__") else Path(path).stem
        for path in new.known ^ old.known
    }
    resolves_differently = any(path.endswith(".json") and ("config" in path or "package" in path) for path in before)

    def stale(path: str, facts: FileFacts) -> bool:
        if path in before or (facts.read and resolves_differently) or not facts.read.isdisjoint(before):
            return True
        if any(word.encode() in text for word in facts.searched for text in texts):
            return True
        return any(stem.encode() in (tree.read(file) or b"") for file in facts.read for stem in moved)

    return stale


def _gather(
    tree: SourceTree,
    extent: Extent,
    options: CodeOptions,
    items: Sequence[str],
    jobs: int | None,
    progress: Progress | None,
    exhaustive: bool = False,
) -> tuple[dict[str, FileResult], list[Notice]]:
    preload(items)
    return run_jobs(partial(Gatherer, tree, extent, options, exhaustive), items, jobs=jobs, progress=progress)


def _conclude(
    tree: SourceTree, extent: Extent, options: CodeOptions, results: dict[str, FileResult], failures: list[Notice]
) -> CodeScan:
    wanted, listing = extent.wanted, extent.listing
    files = [result.facts for result in results.values() if result.facts.read or result.facts.skipped or result.sites]
    programs = Programs(Project(tree, extent.known, options))
    judged = [judge(linked, options) for linked in link(files, programs.related) if linked.fact.location.path in wanted]
    reported = [span for site, finding in judged if finding and finding.rule_id == SWITCHED_OFF for span in site.spans]
    switches = [fact for facts in files for fact in facts.switches if fact.location.path in wanted]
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
    return CodeScan(
        sites=tuple(sorted(sites, key=lambda site: (site.location, site.name))),
        findings=tuple(findings),
        files=tuple(sorted(wanted - {notice.path for notice in skipped})),
        skipped=tuple(sorted([*listing.skipped, *skipped])),
        failures=tuple(sorted({*listing.failures, *failures})),
        warnings=tuple(sorted([*stale, *(notice for facts in files for notice in facts.warnings)])),
        suppressions=tuple(suppressions),
    )
