"""Wording and escaping that the formats share."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.model import Location, Notice

# Control characters, line separators, lone surrogates, and the marks that reorder or hide text.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
# A CI runner obeys `::name::` at the start of a line, and `##[name]` or `##vso[name]` anywhere in it.
_LEADING_COMMAND = re.compile(r"^([^\S\n]*):(?=:)", re.MULTILINE)
_INLINE_COMMAND = re.compile(r"##(?=(?:vso|teamcity)?\[)", re.IGNORECASE)


def printable(text: str) -> str:
    """Untrusted text as one line, with anything that could steer a terminal spelled out as an escape."""
    return text if text.isprintable() else _UNPRINTABLE.sub(_spell, text)


def inert(text: str) -> str:
    """Finished output in which no line can be taken for a command by a CI runner."""
    if "::" in text:
        text = _LEADING_COMMAND.sub(r"\1\\x3a", text)
    return _INLINE_COMMAND.sub(r"#\\x23", text) if "##" in text else text


def count(number: int, noun: str, plural: str = "") -> str:
    """Such as `1 file` and `1,200 files`."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def sentence(text: str) -> str:
    """A clause with a capital and a full stop. A first word that looks like a name in code is left as it is."""
    first = text.partition(" ")[0]
    text = text[0].upper() + text[1:] if first.isalpha() and first.islower() else text
    return text if not text or text.endswith((".", "?", "!")) else f"{text}."


def place(where: "Location | Notice") -> str:
    """Such as `src/tools.py:12`."""
    return f"{where.path}:{where.line}" if where.line else where.path


def labelled(where: "Location") -> str:
    return f"{place(where)}: {where.label}" if where.label else place(where)


def _spell(match: re.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()
