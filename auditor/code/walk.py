"""Lists the source and settings files under the given paths, and says what it leaves out and why."""

import os
from collections import deque
from collections.abc import Container, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from auditor.code.filetypes import file_types, language_of, script_language
from auditor.code.ignore import PatternList
from auditor.code.tree import Entry, SourceTree, Unreadable
from auditor.errors import InputError
from auditor.model import Notice
from auditor.text import decode_text

_MAX_IGNORE_BYTES = 100_000
_LEAVES_TREE = "a link that leads out of the project"
_SPECIAL = "not a regular file"


class Listing(Struct, frozen=True):
    """Sorted paths, relative to the root. A skipped folder is one notice."""

    sources: tuple[str, ...]
    settings: tuple[str, ...]
    skipped: tuple[Notice, ...]
    failures: tuple[Notice, ...]
    named: frozenset[str] = frozenset()  # files that were given by name


class _Scope(NamedTuple):
    """The patterns in force in a folder."""

    exclude: PatternList
    ignores: tuple[PatternList, ...]  # innermost first
    ignored: bool = False  # git ignores the folder, but tracks some files in it


def walk(tree: SourceTree, paths: Sequence[Path], exclude: Sequence[str] = ()) -> Listing:
    """Skip patterns apply below `paths`, so a path that is given by name is always listed."""
    walker = _Walker(tree, PatternList.parse(exclude))
    for path in paths:
        try:
            walker.add_named(path)
        except OSError as error:
            problem = f"cannot be opened: {error.strerror}"
            raise InputError(problem, path=str(path), remedy="Check the path and its permissions.") from None
    return walker.finish()


class _Walker:
    def __init__(self, tree: SourceTree, exclude: PatternList) -> None:
        self.tree = tree
        self.exclude = exclude
        self.sources: set[str] = set()
        self.settings: set[str] = set()
        self.named: set[str] = set()
        self.skipped: dict[str, str] = {}
        self.failures: set[Notice] = set()
        self.starts: set[str] = set()
        self.visited: set[str] = set()
        self.links: deque[str] = deque()

    def add_named(self, path: Path) -> None:
        rel = self._relative(path)
        real = self.tree.resolve(rel)
        if real is None:
            self.skipped[rel] = _LEAVES_TREE
        elif self.tree.is_dir(real):
            self.starts.add(real)
        elif self.tree.is_file(real):
            if listed := self._add_file(rel, real):
                self.named.add(listed)
            else:
                self.skipped[rel] = "not a supported kind of file"
        elif real not in self.tree.overlay:
            _require(path)
            self.failures.add(Notice(rel, f"is {_SPECIAL}", remedy="Save its content to a file, and scan that."))

    def finish(self) -> Listing:
        for start in sorted(self.starts):
            self._descend(start)
        while self.links:
            self._follow(self.links.popleft())
        listed = self.sources | self.settings
        for rel in listed:
            if not rel.isascii() and _printable(rel) != rel:
                self.sources.discard(rel)
                self.settings.discard(rel)
                self.failures.add(Notice(_printable(rel), "has a name that is not UTF-8", remedy="Rename it."))
        scanned = listed | self.visited
        skipped = (Notice(_printable(rel), reason) for rel, reason in self.skipped.items() if rel not in scanned)
        return Listing(
            tuple(sorted(self.sources)),
            tuple(sorted(self.settings)),
            tuple(sorted(skipped)),
            tuple(sorted(self.failures)),
            frozenset(self.named),
        )

    def _relative(self, path: Path) -> str:
        """The path from the root. Its last name is kept even if it is a link, because the name says what it is."""
        for full in (Path(os.path.realpath(path.parent), path.name), Path(os.path.realpath(path))):
            if full.name != ".." and full.is_relative_to(self.tree.root):
                return "/".join(full.relative_to(self.tree.root).parts)
        _require(path)
        problem = f"lies outside the project root, {self.tree.root}"
        raise InputError(problem, path=str(path), remedy="Scan each project in a run of its own.")

    def _descend(self, start: str) -> None:
        pending = [(start, self._scope_at(start))]
        while pending:
            folder, scope = pending.pop()
            if folder in self.visited:
                continue
            try:
                entries = self.tree.entries(folder)
            except Unreadable as error:
                self.failures.add(error.notice(_printable(folder) or "."))
                continue
            if folder != start and file_types().is_environment(entries):
                self.skipped[folder] = "virtual environment"
                continue
            self.visited.add(folder)
            if folder != start and ".gitignore" in entries:
                scope = scope._replace(ignores=(self._ignore_file(folder), *scope.ignores))
            pending += self._visit(folder, entries, scope)

    def _visit(self, folder: str, entries: dict[str, Entry], scope: _Scope) -> list[tuple[str, _Scope]]:
        """Lists the files of one folder, and returns the folders to enter."""
        prefix = f"{folder}/" if folder else ""
        unlisted = file_types().unlisted
        regular = Entry.FILE
        below = []
        for name, entry in sorted(entries.items()):
            rel = prefix + name
            is_file = entry is regular
            is_folder = not is_file and (entry is Entry.FOLDER or _leads_to_folder(self.tree.root / rel))
            bucket = None if is_folder else self._bucket(rel)
            if name in unlisted or (bucket is None and not is_folder):
                continue
            ignored = scope.ignored or _is_ignored(scope.ignores, rel, name, is_folder)
            if reason := self._skip_reason(rel, name, is_folder, entries, scope):
                self.skipped[rel] = reason
            elif ignored and rel not in self._tracked:
                self.skipped[rel] = "ignored by git"
            elif is_file and bucket is not None:
                bucket.add(rel)
            elif entry is Entry.LINK:
                self.links.append(rel)
            elif entry is Entry.SPECIAL:
                self.skipped[rel] = _SPECIAL
            else:
                below.append((rel, _Scope(scope.exclude, scope.ignores, ignored)))
        return below

    def _skip_reason(self, rel: str, name: str, is_folder: bool, beside: Container[str], scope: _Scope) -> str | None:
        excluded = scope.exclude.verdict(rel, name, is_folder) if scope.exclude.patterns else None
        if excluded is None:
            return file_types().skip_reason(self.tree, rel, name, is_folder, beside)
        return "excluded by the configuration" if excluded else None

    def _bucket(self, rel: str) -> set[str] | None:
        """The list that a file belongs in."""
        if language_of(rel):
            return self.sources
        if file_types().settings_kind(rel, self.tree):
            return self.settings
        language = None if "." in rel.rpartition("/")[2] else script_language(self.tree, rel)
        if language is None:
            return None
        return self.settings if language == "shell" else self.sources

    def _add_file(self, rel: str, real: str) -> str | None:
        """Lists a file under its real path, unless only the link's name says what it is."""
        bucket = self._bucket(rel)
        if bucket is None:
            return None
        if rel != real and self._bucket(real) is bucket:
            rel = real
        bucket.add(rel)
        return rel

    def _follow(self, link: str) -> None:
        real = self.tree.resolve(link)
        if real is None:
            self.skipped[link] = _LEAVES_TREE
        elif self.tree.is_file(real):
            self._add_file(link, real)
        elif not self.tree.is_dir(real):
            self.skipped[link] = "a link that leads to no regular file"
        elif not real or link.startswith(f"{real}/"):
            self.skipped[link] = "a link to a folder above itself"
        else:
            self._descend(real)
            if real in self.visited:
                # In `.claude -> config/claude`, only the link's name makes `settings.json` an agent's settings.
                for name in self.tree.entries(real):
                    if file_types().settings_kind(f"{link}/{name}") and not self._bucket(f"{real}/{name}"):
                        self.settings.add(f"{link}/{name}")

    def _scope_at(self, start: str) -> _Scope:
        """The patterns of a folder and those above it, without any that would hide the whole of it."""
        names = start.split("/") if start else []
        ignores = [self._ignore_file("/".join(names[:depth])) for depth in range(len(names), -1, -1)]
        ignores.append(self._ignore_file("", ".git/info/exclude"))
        if not start:
            return _Scope(self.exclude, tuple(found for found in ignores if found.patterns))
        return _Scope(self.exclude.sparing(start), tuple(found.sparing(start) for found in ignores if found.patterns))

    def _ignore_file(self, folder: str, name: str = ".gitignore") -> PatternList:
        data = self.tree.read(f"{folder}/{name}" if folder else name) or b""
        # Nothing times the walk, so an enormous file is not applied. That can only add files to the scan.
        return PatternList.parse(decode_text(data).split("\n") if len(data) <= _MAX_IGNORE_BYTES else (), folder)

    @cached_property
    def _tracked(self) -> set[str]:
        """The files that git tracks, with their folders. Ignore patterns do not apply to them."""
        tracked: set[str] = set()
        changed = [rel for rel, content in self.tree.overlay.items() if content is not None]
        for rel in changed + _git_files(self.tree.root):
            while rel and rel not in tracked:
                tracked.add(rel)
                rel = rel.rpartition("/")[0]
        return tracked


def _require(path: Path) -> None:
    if not path.exists():
        raise InputError("no such file or folder", path=str(path), remedy="Check the path and try again.")


def _leads_to_folder(link: Path) -> bool:
    try:
        return link.is_dir()
    except OSError:
        return False


def _is_ignored(ignores: Sequence[PatternList], rel: str, name: str, is_folder: bool) -> bool:
    for patterns in ignores:
        if (verdict := patterns.verdict(rel, name, is_folder)) is not None:
            return verdict
    return False


def _git_files(root: Path) -> list[str]:
    if not (root / ".git").exists():
        return []
    import subprocess

    command = ["git", "-c", "core.fsmonitor=false", "ls-files", "-z"]
    try:
        done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True)
    except (OSError, subprocess.SubprocessError):
        return []
    return os.fsdecode(done.stdout).split("\0")


def _printable(rel: str) -> str:
    return os.fsencode(rel).decode("utf-8", "backslashreplace")
