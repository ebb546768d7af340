"""Matches paths against patterns in the format of `.gitignore`.

A walk asks about one entry at a time and prunes the folders that match, so a pattern is only ever compared with the
entry itself. One combined expression over the last name rules out nearly every entry, and no pattern can backtrack
exponentially: a pull request chooses these patterns.
"""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase, translate
from typing import NamedTuple

_MAX_PATTERN_LENGTH = 300
_ESCAPE_OR_CLASS = re.compile(r"\\(.)|\[[!^]?+\]?+(?:\[:\w+:\]|[^\]])*+\]")
_TRAILING_SPACES = re.compile(r"(?<![\\ ]) ++$")
_NAMED_CLASSES = {"alpha": "a-zA-Z", "digit": "0-9", "alnum": "a-zA-Z0-9", "lower": "a-z", "upper": "A-Z", "space": " "}


class Pattern(NamedTuple):
    parts: tuple[str, ...]  # one glob for each name of the path; "**" stands for any number of names
    negated: bool
    folders_only: bool

    def matches(self, names: list[str], is_folder: bool) -> bool:
        if (self.folders_only and not is_folder) or not fnmatchcase(names[-1], self.parts[-1]):
            return False
        reached = {0}
        for part in self.parts:
            if part == "**":
                reached = set(range(min(reached), len(names)))
            else:
                reached = {at + 1 for at in reached if at < len(names) and fnmatchcase(names[at], part)}
            if not reached:
                return False
        return len(names) in reached


class PatternList:
    """The patterns of one file, which apply below `folder`."""

    def __init__(self, patterns: Iterable[Pattern], folder: str = "") -> None:
        self.patterns = list(patterns)
        self._folder = folder
        self._start = len(folder) + 1 if folder else 0
        lasts = {pattern.parts[-1] for pattern in self.patterns}
        globs = {last for last in lasts if "*" in last or "?" in last or "[" in last}
        self._names = lasts - globs
        self._globs = re.compile("|".join(map(translate, globs)) or "(?!)").match

    @classmethod
    def parse(cls, lines: Iterable[str], folder: str = "") -> "PatternList":
        return cls(filter(None, map(_parse_line, lines)), folder)

    def verdict(self, rel: str, name: str, is_folder: bool) -> bool | None:
        """True if the last pattern that matches is a plain one, False if it is negated, None if none matches."""
        if name in self._names or self._globs(name):
            names = rel[self._start :].split("/")
            for pattern in reversed(self.patterns):
                if pattern.matches(names, is_folder):
                    return not pattern.negated
        return None

    def sparing(self, rel: str) -> "PatternList":
        """The same list without the patterns that would hide everything in the folder `rel`."""
        anything = [*filter(None, rel[self._start :].split("/")), "\0"]
        return PatternList((p for p in self.patterns if p.negated or not p.matches(anything, True)), self._folder)


def _parse_line(line: str) -> Pattern | None:
    if len(line) > _MAX_PATTERN_LENGTH:
        return None
    line = _TRAILING_SPACES.sub("", line)
    negated = line.startswith("!")
    body = line.removeprefix("!")
    if line.startswith("#") or not body.strip("/"):
        return None
    parts = [_ESCAPE_OR_CLASS.sub(_as_glob, part) for part in body.strip("/").split("/")]
    if "/" not in body.rstrip("/"):
        parts.insert(0, "**")
    if parts[-1] == "**":
        parts.append("*")
    return Pattern(tuple(parts), negated, body.endswith("/"))


def _as_glob(match: re.Match[str]) -> str:
    """Git's escapes and character classes, as `fnmatch` spells them."""
    if escaped := match[1]:
        return f"[{escaped}]" if escaped in "*?[" else escaped
    members = re.sub(r"\[:(\w+):\]", lambda named: _NAMED_CLASSES.get(named[1], ""), match[0])
    return "[!" + members[2:] if members.startswith("[^") else members
