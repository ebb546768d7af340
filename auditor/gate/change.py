"""What differs between the merge base and the work tree."""

import os
from collections import Counter, defaultdict
from pathlib import Path, PurePosixPath

from msgspec import Struct, field

from auditor.errors import InputError
from auditor.gate.git import FILE, LINK, SUBMODULE, Git

MAX_FILE_BYTES = 32 * 2**20  # a larger changed file counts as added, so all of its findings are new
_COMMON_LINE = 50  # a line in more deleted files than this says nothing about which one was renamed


class Change(Struct, kw_only=True):
    """Paths are relative to the repository root."""

    base: str | None  # None before the first commit
    before: dict[str, bytes | None] = field(default_factory=dict)  # old bytes of each changed path; None if added
    tracked: set[str] = field(default_factory=set)
    deleted: set[str] = field(default_factory=set)
    renames: dict[str, str] = field(default_factory=dict)  # old path to new path

    def existed(self, path: str) -> bool:
        """Whether the base has this file. It has none of the ignored files, though `before` does not list them."""
        return self.before[path] is not None if path in self.before else path in self.tracked


def read_change(root: Path, ref: str) -> Change:
    """Compare the work tree, untracked files included, with the merge base of HEAD and `ref`."""
    if not (root / ".git").exists():
        raise InputError(
            "--diff needs a git repository", path=str(root), remedy="Run it in a clone, or use --baseline instead."
        )
    git = Git(root)
    change = Change(base=git.merge_base(ref))
    _collect(git, change.base, "", change)
    change.deleted = {path for path in change.before if not os.path.lexists(root / path)}
    change.renames = _renames(root, change)
    return change


def _collect(git: Git, base: str | None, prefix: str, change: Change) -> None:
    """Add the files of one repository, and of its submodules, to `change`."""
    listing = git.listing()
    old = {path: listing.tracked[path] for path in listing.unwatched} | git.suspects(base) if base else {}
    blobs = dict(git.blobs((e.object_id for e in old.values() if e.kind in (FILE, LINK)), limit=MAX_FILE_BYTES))
    change.tracked.update(prefix + path for path in (*listing.tracked, *old))
    for path in sorted({*listing.untracked, *(old if base else listing.tracked)}):
        entry, file = old.get(path), git.root / path
        content = blobs.get(entry.object_id) if entry else None
        if entry and entry.kind == LINK:
            if not (file.is_symlink() and os.fsencode(file.readlink()) == content):
                change.before[prefix + path] = None
        elif content is None:
            if file.is_file():
                change.before[prefix + path] = None
        elif content != read_now(file):
            change.before[prefix + path] = content
    for path, entry in listing.tracked.items():
        folder = git.root / path
        if entry.kind == SUBMODULE and not folder.is_symlink() and (folder / ".git").exists():
            was, inner = old.get(path, entry), Git(folder)
            inner_base = inner.commit(was.object_id) if base and was.kind == SUBMODULE else None
            _collect(inner, inner_base, f"{prefix}{path}/", change)


def read_now(file: Path) -> bytes | None:
    """The bytes of a regular file of ordinary size."""
    try:
        if file.is_symlink() or not file.is_file() or file.stat().st_size > MAX_FILE_BYTES:
            return None
        return file.read_bytes()
    except OSError:
        return None


def _renames(root: Path, change: Change) -> dict[str, str]:
    """Pair deleted files with added ones that share at least half of their lines, the closest first.

    Git would miss a file that was moved without `git add`, since the new path is untracked.
    """
    deleted = {path: _lines(old) for path, old in change.before.items() if old and path in change.deleted}
    if not deleted:
        return {}
    holders = defaultdict(list)
    for path, lines in deleted.items():
        for line in lines:
            holders[line].append(path)
    pairs = []
    for added in (path for path, old in change.before.items() if old is None):
        lines = _lines(read_now(root / added) or b"")
        near = Counter(path for line in lines if len(paths := holders.get(line, ())) <= _COMMON_LINE for path in paths)
        for path, _ in near.most_common(_COMMON_LINE):
            likeness = len(lines & deleted[path]) / max(len(lines), len(deleted[path]))
            if likeness >= 0.5:
                pairs.append((-likeness, PurePosixPath(path).name != PurePosixPath(added).name, path, added))
    renames: dict[str, str] = {}
    taken = set()
    for *_, path, added in sorted(pairs):
        if path not in renames and added not in taken:
            renames[path] = added
            taken.add(added)
    return renames


def _lines(content: bytes) -> set[bytes]:
    return {line.strip() for line in content.splitlines()} - {b""}
