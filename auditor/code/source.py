"""Loads a source file as clean UTF-8 for the parser, and maps offsets back to the file's own lines and columns."""

import re
from collections.abc import Callable
from contextlib import suppress

from auditor.code.filetypes import language_of, script_language
from auditor.code.lines import LineIndex
from auditor.code.tree import EXCLUDE_IT, Skipped, SourceTree, Unreadable
from auditor.model import Location
from auditor.text import decode_text, detect_encoding, normalize_newlines

__all__ = ["Skipped", "Source", "Unreadable", "language_of", "load", "read_lines"]

MAX_SOURCE_BYTES = 20_000_000

_CODING = re.compile(rb"(?:[ \t\f]*+(?:#[^\r\n]*+)?(?:\r\n?|\n))??[ \t\f]*+#[^\r\n]*?coding[:=][ \t]*+([-\w.]+)")
_NOT_TEXT = "[\x00-\x08\x0e-\x1a\x1c-\x1f\x7f]"
_STRING = rb""""(?:[^"\\]++|\\.)*+"?|'(?:[^'\\]++|\\.)*+'?|`(?:[^`\\]++|\\.)*+`?|//# source.*"""
_PACKED_STATEMENT = rb"[;{}](?:return|var|let|const|if|for|function)\b|[=(,:]function\b|\)=>\S"


class Source:
    """The code of one file. `text` is valid UTF-8 with LF line ends and no byte order mark."""

    def __init__(
        self, path: str, language: str, text: bytes, locate: Callable[[int, int, str], Location] | None = None
    ) -> None:
        self.path = path
        self.language = language  # "python", "typescript" or "tsx"
        self.text = text
        self.editable = locate is None  # code can be inserted into the file as it is, with no escaping
        self._locate = locate or LineIndex(path, text).location

    def location(self, start_byte: int, end_byte: int, label: str = "") -> Location:
        """Where a span of `text` stands in the file."""
        return self._locate(start_byte, end_byte, label)


def load(tree: SourceTree, rel: str, named: bool = False) -> Source:
    """Raises Skipped or Unreadable. A file that the user `named` is loaded even if it is minified."""
    data = tree.require(rel)
    language = language_of(rel) or script_language(tree, rel)
    if language is None or language == "shell":
        raise Skipped("not a supported kind of file")
    if b"\0" in data[:4096] and _is_binary(data):
        raise Skipped("binary")
    suffix = rel.rpartition(".")[2].lower()
    if suffix in ("ipynb", "vue", "svelte"):
        from auditor.code import embedded

        read = embedded.read_notebook if suffix == "ipynb" else embedded.read_component
        source = Source(rel, *read(rel, decode_text(data)))
    else:
        source = Source(rel, language, _as_utf8(data, language))
    if not named and suffix in ("js", "mjs", "cjs") and _is_minified(source.text):
        raise Skipped("minified")
    if len(source.text) > MAX_SOURCE_BYTES:
        raise Unreadable(f"holds more than the limit of {MAX_SOURCE_BYTES // 10**6} MB of code", EXCLUDE_IT)
    return source


def read_lines(tree: SourceTree, rel: str) -> list[str]:
    """The lines of any file, numbered as locations number them; none if it cannot be read."""
    data = tree.read(rel)
    if not data:
        return []
    return _as_utf8(data, language_of(rel)).decode().removesuffix("\n").split("\n")


def _as_utf8(data: bytes, language: str | None) -> bytes:
    if language == "python" and (coding := _CODING.match(data)):
        # If the line is wrong about the file, the file is read like any other.
        with suppress(LookupError, ValueError):
            text = data.decode(coding[1].decode())
            if text.startswith(coding[0][:1].decode()):
                return normalize_newlines(text).encode()
    if b"\r" not in data and b"\0" not in data and (data.isascii() or _is_plain_utf8(data)):
        return data
    return decode_text(data).encode()


def _is_plain_utf8(data: bytes) -> bool:
    try:
        return not data.decode().startswith("\ufeff")
    except UnicodeDecodeError:
        return False


def _is_binary(data: bytes) -> bool:
    """Binary formats show control bytes from the start. Source may hold some too, in a string or a comment."""
    codec, mark = detect_encoding(data)
    sample = data[len(mark) : 4096].decode(codec, "replace")
    if sample.startswith(("//", "/*", "#")) or (sample[:12].isascii() and not re.search(_NOT_TEXT, sample[:12])):
        return False
    return len(re.findall(_NOT_TEXT, sample)) * 20 > len(sample)


def _is_minified(text: bytes) -> bool:
    """Most of the file is long lines of packed statements. Long strings and tables of data do not count."""
    if len(text) < 100 * (text.count(b"\n") + 1):
        return False
    long_lines = [line for line in text.split(b"\n") if len(line) > 400]
    if sum(map(len, long_lines)) < max(2000, len(text) // 2):
        return False
    step = len(long_lines) // 20 + 1
    # A quote in a regular expression makes code look like a string, so the top, before any, is also read alone.
    samples = ([line[:50_000] for line in long_lines[::step]], [line[:50_000] for line in long_lines[:3]])
    codes = (b"".join(re.sub(_STRING, b"", line) for line in lines) for lines in samples)
    return any(len(re.findall(_PACKED_STATEMENT, code)) > max(10, len(code) // 1000) for code in codes)
