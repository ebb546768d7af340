"""Compares a scan with what came before it: the merge base, or a baseline."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path

from msgspec import Struct
from msgspec.structs import replace

from auditor.code.result import CodeScan
from auditor.gate.change import Change
from auditor.gate.match import Identity, clean_places, identify, match
from auditor.model import Finding
from auditor.reports.report import Fixed


class AgainstBase(Struct, frozen=True):
    known: dict[int, Finding]  # the index of a finding of today, and what it was at the merge base
    fixed: list[Fixed]


class AgainstBaseline(Struct, frozen=True):
    known: dict[int, Identity]  # the index of a finding of today, and its entry
    fixed: list[Fixed]


def against_base(base: CodeScan, head: CodeScan, change: Change, arrivals: Sequence[Finding] = ()) -> AgainstBase:
    """`arrivals` are findings that have left files outside the scanned paths, and so may have moved into them."""
    own = [finding for finding in base.findings if change.existed(finding.location.path)]
    findings = [*own, *arrivals]
    old, new = [_renamed(identify(f), change.renames) for f in findings], [identify(f) for f in head.findings]
    clean_before = {(change.renames.get(path, path), name) for path, name in clean_places(base)}
    pairs = match(old, new, clean_before=clean_before, clean_now=clean_places(head))
    analysed = _analysed(head)
    judged = [
        index
        for index, finding in enumerate(own)
        if not finding.suppression and (old[index].path in analysed or old[index].path in change.deleted)
    ]
    return AgainstBase({index: findings[was] for index, was in pairs.items()}, _fixed(old, new, pairs, judged))


def departures(base: CodeScan, head: CodeScan, change: Change, *, beyond: CodeScan) -> list[Finding]:
    """The findings of the changed files that `beyond` does not cover, unless they are still in such a file."""
    covered = set(beyond.files)
    old = [f for f in base.findings if change.before.get(f.location.path) and f.location.path not in covered]
    new = [f for f in head.findings if f.location.path in change.before and f.location.path not in covered]
    stayed = set(match([*map(identify, old)], [*map(identify, new)]).values())
    clean = clean_places(head)
    return [f for index, f in enumerate(old) if index not in stayed and identify(f).place not in clean]


def against_baseline(entries: Sequence[Identity], head: CodeScan, root: Path) -> AgainstBaseline:
    old, _ = split_by_scope(entries, head, root)
    new = [identify(finding) for finding in head.findings]
    pairs = match(old, new, clean_now=clean_places(head))
    return AgainstBaseline({index: old[was] for index, was in pairs.items()}, _fixed(old, new, pairs, range(len(old))))


def split_by_scope(entries: Sequence[Identity], head: CodeScan, root: Path) -> tuple[list[Identity], list[Identity]]:
    """The entries that this scan can speak for, and those of files that exist and that it did not analyse."""
    analysed = _analysed(head)
    unseen = {path for path in {entry.path for entry in entries} - analysed if os.path.lexists(root / path)}
    return [entry for entry in entries if entry.path not in unseen], [
        entry for entry in entries if entry.path in unseen
    ]


def _analysed(scan: CodeScan) -> set[str]:
    return set(scan.files) - {failure.path for failure in scan.failures}


def _renamed(identity: Identity, renames: Mapping[str, str]) -> Identity:
    return replace(identity, path=renames.get(identity.path, identity.path))


def _fixed(
    old: Sequence[Identity], new: Sequence[Identity], pairs: Mapping[int, int], judged: Sequence[int]
) -> list[Fixed]:
    """A finding that only gave way to another on the same site is not fixed."""
    kept = set(pairs.values())
    still_faulty = {identity.place for index, identity in enumerate(new) if index not in pairs}
    gone = (old[index] for index in judged if index not in kept and old[index].place not in still_faulty)
    return [Fixed(identity.path, identity.rule, identity.site) for identity in gone]
