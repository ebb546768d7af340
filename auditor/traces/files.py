"""Finds trace files and streams their lines, however they were saved."""

import codecs
import gzip
import hashlib
import io
import json
import os
import re
import sys
import zlib
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from itertools import chain
from pathlib import Path
from typing import IO, Any, NoReturn

from auditor.errors import InputError
from auditor.traces.writer import CUT_MARK

STDIN = Path("-")
MAX_LINE_BYTES = 32 * 2**20
MAX_LINES = 5_000_000  # bounds the memory and time that a small gzip file can ask for

_BLOCK = 2**16
_HEAD_BYTES = 2**18
_GZIP = b"\x1f\x8b"
_LINE_SUFFIXES = (".jsonl", ".ndjson", ".jsonl.gz", ".ndjson.gz")
_DOCUMENT_SUFFIXES = (".json", ".json.gz")
_LOOKS_LIKE_EVIDENCE = re.compile(rb'"resource(Spans|Logs)"|"type":\s*"(action_proposed|session_start)"').search


def find_traces(paths: Sequence[str | Path]) -> list[Path]:
    """The files that `paths` name or hold, each once, in a stable order."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        for file in _in_folder(path) if path != STDIN and os.path.isdir(path) else [path]:  # noqa: PTH112
            found.setdefault("-" if file == STDIN else os.path.realpath(file), file)
    return list(found.values())


def _in_folder(folder: Path) -> list[Path]:
    """Links to folders are not followed, and pipes and devices are left out."""
    files = []
    for parent, folders, names in os.walk(folder, onerror=lambda error: _unreadable(error, error.filename)):
        folders[:] = [name for name in folders if name not in (".git", "node_modules")]
        files += [path for name in names if _is_evidence(path := Path(parent, name))]
    if not files:
        raise InputError(
            "the folder holds no trace",
            remedy="Record a trace into it first, or name the file. Folders are searched for .jsonl and .ndjson files.",
            path=str(folder),
        )
    return sorted(files)


def _is_evidence(path: Path) -> bool:
    """A `.json` file counts only by its content, because reports and settings share that ending."""
    name = path.name.lower()
    if not name.endswith(_LINE_SUFFIXES + _DOCUMENT_SUFFIXES) or not os.path.isfile(path):  # noqa: PTH113
        return False
    try:
        return name.endswith(_LINE_SUFFIXES) or any(map(_LOOKS_LIKE_EVIDENCE, LineFile(path).head()))
    except InputError:
        return False


def _unreadable(error: OSError, path: str) -> NoReturn:
    problem = "no such file or folder" if isinstance(error, FileNotFoundError) else f"cannot be read: {error.strerror}"
    raise InputError(problem, remedy="Check the path and its permissions.", path=path) from None


class LineFile:
    """The lines of a file or of standard input as UTF-8, unzipped and without their ends. It can be read once.

    A last line with no line end is given with `CUT_MARK` after it, just as a later writer would have closed it.
    """

    def __init__(self, path: Path, root: Path | None = None) -> None:
        self.path = path
        self.label = _label(path, root)
        self._hash = hashlib.sha256()
        self._batches = self._read_batches()
        self._head: list[bytes] = []
        self._head_bytes = 0
        self._broke_off = False

    def head(self) -> list[bytes]:
        """The first lines, to tell the format by. They are not used up."""
        while self._head_bytes < _HEAD_BYTES and (batch := next(self._batches, None)) is not None:
            self._head += batch
            self._head_bytes += sum(map(len, batch)) + len(batch)
        return self._head

    def __iter__(self) -> Iterator[tuple[int, bytes]]:
        """Each line with its number, blank ones too."""
        return enumerate(chain.from_iterable(self.batches()), 1)

    def batches(self) -> Iterator[list[bytes]]:
        """All the lines, a block's worth at a time."""
        return chain([self._head], self._batches)

    def sha256(self) -> str:
        """The hash of the bytes read so far, as they are stored."""
        return self._hash.hexdigest()

    def _read_batches(self) -> Iterator[list[bytes]]:
        count, open_line, open_size, after_cr = 0, list[bytes](), 0, False
        for block in self._read_text():
            if after_cr:
                block = block.removeprefix(b"\n")
            after_cr = block.endswith(b"\r")
            lines = block.splitlines()
            rest = lines.pop() if lines and not block.endswith((b"\n", b"\r")) else b""
            if open_size + len(lines[0] if lines else rest) > MAX_LINE_BYTES:
                raise InputError(
                    f"the line is longer than {MAX_LINE_BYTES // 2**20} MiB",
                    remedy="Write one event to a line, and record a digest in place of a large parameter.",
                    path=self.label,
                    line=count + 1,
                )
            if lines:
                lines[0] = b"".join([*open_line, lines[0]])
                count, open_line, open_size = count + len(lines), [], 0
                if count > MAX_LINES:
                    remedy = "Split it into several files, keeping each session in one."
                    raise InputError(f"the file has more than {MAX_LINES:,} lines", remedy=remedy, path=self.label)
                yield lines
            open_line.append(rest)
            open_size += len(rest)
        if open_size:
            yield [b"".join(open_line).rstrip(b"\0") + CUT_MARK]  # a power cut can leave zeros
        if self._broke_off and not open_size:
            yield [b"{" + CUT_MARK]

    def _read_text(self) -> Iterator[bytes]:
        blocks = self._read_blocks()
        first = next(blocks, b"")
        encoding = json.detect_encoding(first[:4])
        if encoding.startswith("utf-8"):
            yield first.removeprefix(codecs.BOM_UTF8)
            yield from blocks
            return
        decoder = codecs.getincrementaldecoder(encoding)(errors="backslashreplace")
        for block in chain([first], blocks):
            if text := decoder.decode(block):
                yield text.encode()

    def _read_blocks(self) -> Iterator[bytes]:
        try:
            with self._open() as raw:
                stream = io.BufferedReader(_Hashing(raw, self._hash), _BLOCK)
                unzipped = gzip.GzipFile(fileobj=stream) if stream.peek(2).startswith(_GZIP) else stream
                while block := unzipped.read1(_BLOCK):
                    yield block
        except EOFError:  # of a gzip stream; it counts as a cut line even if the break fell between two lines
            self._broke_off = True
        except (gzip.BadGzipFile, zlib.error):
            raise InputError("the gzip data is damaged", remedy="Copy or compress it again.", path=self.label) from None
        except OSError as error:
            _unreadable(error, self.label)

    def _open(self) -> AbstractContextManager[IO[bytes]]:
        if self.path != STDIN:
            return self.path.open("rb")
        return nullcontext(sys.stdin.buffer if sys.stdin else io.BytesIO())


class _Hashing(io.RawIOBase):
    """Passes a stream through and hashes it on the way, so that a pipe need be read only once."""

    def __init__(self, stream: IO[bytes], digest: "hashlib._Hash") -> None:
        self._stream = stream
        self._digest = digest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._stream.read(len(buffer))
        self._digest.update(data)
        buffer[: len(data)] = data
        return len(data)


def _label(path: Path, root: Path | None) -> str:
    """Relative to the root for a file inside it, else as the user gave it."""
    if path == STDIN:
        return "<stdin>"
    for absolute in (os.path.abspath, os.path.realpath):
        file, base = Path(absolute(path)), Path(absolute(root or "."))
        if file.is_relative_to(base):
            return file.relative_to(base).as_posix()
    return path.as_posix()
