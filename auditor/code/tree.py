"""Safe access to the files under the project root, as they are or as they were before a change."""

import os
import posixpath
import stat
from collections.abc import Mapping
from enum import Enum, auto
from pathlib import Path

from auditor.model import Notice

MAX_FILE_BYTES = 100_000_000
EXCLUDE_IT = "Add the file to `exclude` in the configuration if it holds no agent code."

_OPEN_FLAGS = os.O_RDONLY | getattr(os, "O_NONBLOCK", 0) | getattr(os, "O_BINARY", 0)


class Skipped(Exception):
    """A file that is left out on purpose."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def notice(self, path: str) -> Notice:
        return Notice(path, self.reason)


class Unreadable(Exception):
    """A file that should be analysed and cannot be, which makes the run INCOMPLETE."""

    def __init__(self, reason: str, remedy: str, line: int = 0) -> None:
        super().__init__(reason, remedy, line)
        self.reason = reason
        self.remedy = remedy
        self.line = line

    def __str__(self) -> str:
        return self.reason

    def notice(self, path: str) -> Notice:
        return Notice(path, self.reason, self.line, self.remedy)


class Entry(Enum):
    FILE = auto()
    FOLDER = auto()
    LINK = auto()
    SPECIAL = auto()  # a pipe, a socket or a device


class SourceTree:
    """The files under `root`, named by relative paths with forward slashes; "" is the root itself.

    The overlay replaces or adds files, and removes those that it maps to None. Links are followed only within the root.
    """

    def __init__(self, root: Path, overlay: Mapping[str, bytes | None] | None = None) -> None:
        self.root = root.resolve()
        self.overlay = dict(overlay or {})
        self._prefix = str(self.root).rstrip(os.sep) + os.sep
        self._real_folders: dict[str, str | None] = {"": ""}
        self._added: dict[str, dict[str, Entry]] = {}
        for rel, content in self.overlay.items():
            entry = Entry.FILE
            while rel and content is not None:
                rel, _, name = rel.rpartition("/")
                self._added.setdefault(rel, {})[name] = entry
                entry = Entry.FOLDER

    def read(self, rel: str) -> bytes | None:
        """The content of a regular file, or None if there is none, it is too big or it cannot be read."""
        try:
            return self.require(rel)
        except Unreadable:
            return None

    def require(self, rel: str, *, first: int | None = None) -> bytes:
        """The content of a regular file, or only its `first` bytes. Raises Unreadable with the cause."""
        real, status = self._find(rel)
        if real is not None and (content := self.overlay.get(real)) is not None:
            _check_size(first or len(content))
            return content[:first]
        if status is None or not stat.S_ISREG(status.st_mode):
            raise Unreadable("is not a regular file inside the project", "Restore the file, or exclude it.")
        size = min(first or status.st_size, status.st_size)
        _check_size(size)
        try:
            file = os.open(f"{self._prefix}{real}", _OPEN_FLAGS)
            try:
                data = os.read(file, size)
                while len(data) < size and (more := os.read(file, size - len(data))):
                    data += more
                return data
            finally:
                os.close(file)
        except OSError as error:
            raise _refused(error) from None

    def is_file(self, rel: str) -> bool:
        real, status = self._find(rel)
        if real is not None and self.overlay.get(real) is not None:
            return True
        return status is not None and stat.S_ISREG(status.st_mode)

    def is_dir(self, rel: str) -> bool:
        real, status = self._find(rel)
        return real in self._added or (status is not None and stat.S_ISDIR(status.st_mode))

    def entries(self, rel: str) -> dict[str, Entry]:
        """What a folder holds, by name; nothing if it does not exist. Raises Unreadable if it cannot be listed."""
        real = self._real_folder(rel)
        if real is None:
            return {}
        try:
            with os.scandir(self._prefix + real) as listing:
                found = {item.name: _entry(item) for item in listing}
        except (FileNotFoundError, NotADirectoryError):
            found = {}
        except OSError as error:
            raise _refused(error) from None
        prefix = f"{real}/" if real else ""
        if self.overlay:
            found = {n: e for n, e in found.items() if e is Entry.FOLDER or prefix + n not in self.overlay}
            found.update(self._added.get(real, {}))
        folder = Entry.FOLDER
        self._real_folders.update({prefix + name: prefix + name for name in found if found[name] is folder})
        return found

    def resolve(self, rel: str) -> str | None:
        """The path with all links followed, or None if that leads out of the root."""
        try:
            real = os.path.realpath(self._prefix + rel)
        except (OSError, ValueError, RecursionError):
            return None
        if not (real + os.sep).startswith(self._prefix):
            return None
        return real[len(self._prefix) :].replace(os.sep, "/")

    def _real_folder(self, rel: str) -> str | None:
        if rel not in self._real_folders:
            self._real_folders[rel] = rel if rel in self._added else self.resolve(rel)
        return self._real_folders[rel]

    def _find(self, rel: str) -> tuple[str | None, os.stat_result | None]:
        """The real path, and its status on disk unless the overlay speaks for it."""
        folder, _, name = posixpath.normpath(rel).rpartition("/")
        parent = self._real_folder(folder)
        if parent is None or name == ".." or rel.startswith("/") or os.sep in name:
            return None, None
        real = f"{parent}/{name}" if parent else name
        status = self._status(real)
        if status is None or not stat.S_ISLNK(status.st_mode):
            return real, status
        target = self.resolve(real)
        return target, None if target is None else self._status(target)

    def _status(self, real: str) -> os.stat_result | None:
        try:
            return None if real in self.overlay else os.lstat(self._prefix + real)
        except (OSError, ValueError):
            return None


def _entry(item: os.DirEntry[str]) -> Entry:
    if item.is_file(follow_symlinks=False):
        return Entry.FILE
    if item.is_symlink():
        return Entry.LINK
    return Entry.FOLDER if item.is_dir() else Entry.SPECIAL


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"is larger than the limit of {MAX_FILE_BYTES // 10**6} MB", EXCLUDE_IT)


def _refused(error: OSError) -> Unreadable:
    return Unreadable(f"cannot be read: {error.strerror}", "Check its permissions, or exclude it.")
