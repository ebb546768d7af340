"""The facts of one state of a tree, and which of them still hold in another state."""

import hashlib
import posixpath
import re
from collections.abc import Iterable

from msgspec import Struct

from auditor.code.gather import FileResult
from auditor.code.imports import folders_above
from auditor.code.searches import Search
from auditor.code.tree import SourceTree, Unreadable

_STEERS_IMPORTS = re.compile(r"[jt]sconfig.*\.json|package\.json|pyproject\.toml|setup\.py|__init__\.py|\.git")


class Snapshot(Struct, frozen=True):
    digests: dict[str, bytes] = {}  # of every file that a result rests on
    names: frozenset[str] = frozenset()  # everything in the folders of those files, since it decides what imports mean
    results: dict[str, FileResult] = {}


class State:
    """A tree as it is now. Each file is read once."""

    def __init__(self, tree: SourceTree, items: list[str]) -> None:
        self._tree = tree
        self._items = items
        self._digests: dict[str, bytes] = {}
        folders = {folder for parent in set(map(posixpath.dirname, items)) for folder in folders_above(parent + "/")}
        self._names = frozenset(f"{folder}/{name}".lstrip("/") for folder in folders for name in self._entries(folder))
        self._configs = [name for name in self._names if name.endswith(".json") and _steers(name)]
        self._digest_all(items)  # before the analysis, so that an edit made meanwhile shows as a change next time

    def _entries(self, folder: str) -> Iterable[str]:
        try:
            return self._tree.entries(folder)
        except Unreadable:
            return ()

    def _digest_all(self, paths: Iterable[str]) -> dict[str, bytes]:
        for path in paths:
            if path not in self._digests:
                content = self._tree.read(path)
                self._digests[path] = b"" if content is None else hashlib.sha256(content).digest()[:16]
        return self._digests

    def reusable(self, old: Snapshot) -> dict[str, FileResult]:
        """The results that an analysis of this state would give again."""
        if not old.results:
            return {}
        now = self._digest_all([*old.digests, *self._configs])
        changed = {path for path, digest in now.items() if old.digests.get(path) != digest}
        changed |= old.results.keys() ^ self._items
        moved = old.names ^ self._names
        if any(map(_steers, moved)) or not changed.isdisjoint(self._configs):
            return {}
        texts = {path: text for path in changed if (text := self._tree.read(path))}
        stems = {stem.encode() for path in moved for stem in _stems(path)}
        if stems:
            read = {path for result in old.results.values() for path in result.facts.read}
            changed |= {path for path in read if _mentions(self._tree.read(path) or b"", stems)}
        return {
            path: result
            for path in self._items
            if (result := old.results.get(path)) is not None
            and path not in changed
            and result.facts.read.isdisjoint(changed)
            and not any(_would_be_found(search, texts) for search in result.facts.searched)
        }

    def snapshot(self, results: dict[str, FileResult]) -> Snapshot:
        read = [path for result in results.values() for path in result.facts.read]
        return Snapshot(dict(self._digest_all([*read, *self._configs])), self._names, results)


def _would_be_found(search: Search, texts: dict[str, bytes]) -> bool:
    return any(search.covers(path) and search.spans(text) for path, text in texts.items())


def _steers(path: str) -> bool:
    return _STEERS_IMPORTS.fullmatch(posixpath.basename(path)) is not None


def _stems(path: str) -> list[str]:
    """The words by which an import may name a file."""
    folder, name = posixpath.split(path)
    stem = name.partition(".")[0]
    return [posixpath.basename(folder), "."] if stem == "index" else [stem] if stem and stem != "__pycache__" else []


def _mentions(text: bytes, words: set[bytes]) -> bool:
    return any(word in text for word in words)
