"""Turns offsets into lines and columns."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from auditor.model import Location


class LineIndex:
    """Offsets count bytes if `text` is UTF-8, and code points if it is a string."""

    def __init__(self, path: str, text: str | bytes) -> None:
        self._path = path
        self._text = text

    def location(self, start: int, end: int, label: str = "") -> Location:
        """A span that ends with a line break ends on the line of that break."""
        if end > start and self._text[end - 1 : end] in ("\n", b"\n"):
            end -= 1
        return Location(self._path, *self._position(start), *self._position(end), label)

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._starts, offset)
        start = self._starts[line - 1]
        if self._multibyte is None:
            return line, offset - start + 1
        return line, len(self._multibyte[start:offset].decode("utf-8", "ignore")) + 1

    @cached_property
    def _starts(self) -> list[int]:
        lines = self._text.split("\n") if isinstance(self._text, str) else self._text.split(b"\n")
        return list(accumulate((len(line) + 1 for line in lines[:-1]), initial=0))

    @cached_property
    def _multibyte(self) -> bytes | None:
        return self._text if isinstance(self._text, bytes) and not self._text.isascii() else None
