"""Untrusted text as Markdown that can only be read.

Backslashes do not stop GitHub and GitLab from making mentions, references, links and emoji out of text. Code spans do,
so every word that is not plainly a word goes into one.
"""

import re

from auditor.reports.plain import printable

MAX_TEXT = 1000  # characters of one value

_TOKEN = re.compile(r"(?:`[^`]+`|[^ ])+")  # up to the next space that is not between backticks
_PARTS = re.compile(r"""([("']*)(.*?)((?:'s)?[)"'.,;:?]*)""")
_WORD = re.compile(r"(?!GH-\d|[0-9a-f]{7})(?:[^\W_]+(?:['-][^\W_]+|,\d{3})*)?", re.IGNORECASE)
_QUOTED = re.compile(r"`([^`]+)`")


def code(text: str) -> str:
    """A code span that no content can end."""
    text = shortened(printable(text))
    ticks = fence(text, 1)
    padding = " " if ticks != "`" or text != text.strip() or not text else ""
    return f"{ticks}{padding}{text}{padding}{ticks}"


def prose(text: str) -> str:
    """A sentence whose backticks mark code. It must not start a line, where a number could start a list."""
    return " ".join(map(_token, _TOKEN.findall(shortened(printable(text)))))


def fence(text: str, least: int) -> str:
    """A run of backticks that is longer than any in `text`."""
    return "`" * max(least, *(len(run) + 1 for run in re.findall("`*", text)))


def shortened(text: str, limit: int = MAX_TEXT) -> str:
    return text if len(text) <= limit else f"{text[: limit - 3]}..."


def _token(token: str) -> str:
    parts = _PARTS.fullmatch(token)
    opening, core, closing = parts.groups() if parts else ("", token, "")
    if _WORD.fullmatch(core):
        return token
    quoted = _QUOTED.fullmatch(core)
    return f"{opening}{code(quoted[1] if quoted else core)}{closing}"
