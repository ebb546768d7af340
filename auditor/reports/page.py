"""Lays out text for a terminal. All text passes through here, so none of it can steer the terminal or a CI runner."""

import textwrap

from auditor.reports.plain import inert, printable

WIDTH = 110
STYLES = {
    "bold": "1",
    "dim": "2",
    "frame": "1;34",
    "red": "1;31",
    "green": "1;32",
    "yellow": "1;33",
    "cyan": "1;36",
}
TONES = {
    "release-blocker": "red",
    "fix-this-sprint": "yellow",
    "backlog": "cyan",
    "PASS": "green",
    "FAIL": "red",
    "INCOMPLETE": "yellow",
    "SKIP": "dim",
    "unguarded": "red",
    "guarded": "green",
    "read-only": "dim",
    "unknown": "yellow",
}

Part = str | tuple[str, str]  # text, or text and its style


def toned(word: str, width: int = 0) -> Part:
    """A tier, a status or a verdict in its own colour."""
    return f"{word:{width or ''}}", TONES[word]


class Page:
    def __init__(self, *, colour: bool = False) -> None:
        self._colour = colour
        self._lines: list[str] = []

    def line(self, *parts: Part) -> None:
        self._lines.append("".join(map(self._paint, parts)).rstrip())

    def paragraph(self, *lead: Part, text: str, indent: int | None = None, style: str = "") -> None:
        """`lead`, then `text` wrapped so that its later lines start at `indent`, by default under its first."""
        start = sum(len(part if isinstance(part, str) else part[0]) for part in lead)
        margin = start if indent is None else indent
        text = printable(text)
        lines = [text]
        if start + len(text) > WIDTH:
            lines = textwrap.wrap(
                text,
                max(WIDTH, start + 40),
                initial_indent=" " * start,
                subsequent_indent=" " * margin,
                break_long_words=False,
                break_on_hyphens=False,
            ) or [""]
        self.line(*lead, (lines[0].lstrip(" "), style))
        for more in lines[1:]:
            self.line((more, style))

    def gap(self) -> None:
        """One empty line, unless the page is empty or already ends in one."""
        if self._lines and self._lines[-1]:
            self._lines.append("")

    def text(self) -> str:
        return inert("\n".join(self._lines).rstrip("\n") + "\n")

    def _paint(self, part: Part) -> str:
        text, style = (part, "") if isinstance(part, str) else part
        text = printable(text)
        return f"\x1b[{STYLES[style]}m{text}\x1b[0m" if self._colour and style and text else text
