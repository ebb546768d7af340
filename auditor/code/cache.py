"""Keeps the snapshot of a large project between runs, as plain data outside the scanned tree."""

import hashlib
import os
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from auditor import __version__
from auditor.code.options import CodeOptions
from auditor.code.snapshot import Snapshot
from auditor.data import data_path

MIN_FILES = 200  # a smaller project is scanned faster than it is worth remembering
MAX_ENTRIES = 20
_CHECKSUM = 32


class Cache:
    """One file for one root, set of paths and configuration. Anything wrong with it is only a miss."""

    def __init__(self, root: Path, paths: Sequence[Path], options: CodeOptions, files: int) -> None:
        folder = _folder()
        self.usable = usable = files >= MIN_FILES and folder is not None and not folder.is_relative_to(root)
        scope = repr((str(root), sorted(str(path.resolve()) for path in paths), options)).encode(errors="replace")
        self._file = folder / hashlib.sha256(scope).hexdigest()[:32] if folder and usable else None
        self._build = _build() if usable else b""

    def load(self) -> Snapshot:
        with suppress(OSError, msgspec.DecodeError):
            stored = self._file.read_bytes() if self._file else b""
            if stored[:_CHECKSUM] == self._checksum(stored[_CHECKSUM:]):
                return msgspec.msgpack.decode(stored[_CHECKSUM:], type=Snapshot)
        return Snapshot()

    def save(self, snapshot: Snapshot) -> None:
        if self._file is None:
            return
        with suppress(OSError, UnicodeError):
            content = msgspec.msgpack.encode(snapshot)
            self._file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=self._file.parent) as scratch:
                draft = Path(scratch, "draft")
                draft.write_bytes(self._checksum(content) + content)
                draft.replace(self._file)
            for old in sorted(self._file.parent.glob("?" * 32), key=lambda file: file.stat().st_mtime)[:-MAX_ENTRIES]:
                old.unlink()

    def _checksum(self, content: bytes) -> bytes:
        return hashlib.sha256(self._build + content).digest()


def _folder() -> Path | None:
    if os.environ.get("AX_AUDIT_NO_CACHE"):
        return None
    try:
        return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache").resolve() / "ax-audit" / "scans"
    except (OSError, RuntimeError):
        return None


def _build() -> bytes:
    """Differs whenever the analysis or its data does, also in a checkout whose version stays the same."""
    folders = ((Path(__file__).parent, "*.py"), (data_path("rules"), "*.*"), (data_path("queries"), "*.scm"))
    stamps = sorted((file.name, file.stat().st_mtime_ns) for folder, names in folders for file in folder.rglob(names))
    return repr((__version__, stamps)).encode()
