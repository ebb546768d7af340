"""Searches of a package's text. Each is plain data, so that it can be put again to a file that has changed."""

import re

from msgspec import Struct

from auditor.code.filetypes import is_python

Span = tuple[int, int]


class Search(Struct, frozen=True):
    """For a word in one language's files below a folder."""

    word: str
    folder: str
    python: bool
    pattern: bytes = b""  # what the file must hold as well; its first group, if it has one, is the place
    as_a_call: bool = False

    def covers(self, path: str) -> bool:
        return path.startswith(self.folder) and is_python(path) == self.python

    def spans(self, text: bytes) -> list[Span]:
        word = self.word.encode()
        start = text.find(word)
        if start < 0:
            return []
        if self.as_a_call:
            return _possible_calls(text, word)
        if not self.pattern:
            return [(start, start + len(word))]
        return [found.span(min(1, found.re.groups)) for found in re.finditer(self.pattern, text)]


def _may_be_call(found: re.Match[bytes]) -> bool:
    """A whole word outside a comment. At the end of a line, only a decorator is."""
    before = found.string[max(0, found.start() - 200) : found.start()].rpartition(b"\n")[2].lstrip()
    if found.string.startswith(b"\n", found.end()) and not before.startswith(b"@"):
        return False
    return not (before[-1:].isalnum() or before.endswith(b"_") or before.startswith((b"* ", b"//", b"# ")))


def _possible_calls(text: bytes, name: bytes) -> list[Span]:
    """The spans of a name, and of its aliases, where a call may follow."""
    escaped = re.escape(name)
    renamed = escaped + rb"(?<!\w" + escaped + rb") as (\w+)(?=[ \t\r]*[,})#;\n])"
    aliases = re.findall(renamed, text) if name + b" as " in text else []
    mention = re.compile(rb"(?:%b)(?=\)?\s*[(<]|\n)" % b"|".join([escaped, *aliases]))
    return [found.span() for found in mention.finditer(text) if _may_be_call(found)]
