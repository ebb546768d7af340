"""Tests of a part of the tool's name, such as a prefix. Each stands for the names that match a wildcard."""

from __future__ import annotations

import re
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING

from auditor.code.flow.values import Const, Seq, Value, options, string

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_AROUND = {"startswith": "{}*", "endswith": "*{}", "includes": "*{}*"}
_WORD = re.compile(r"[\w.-]+")
_CHOICE = re.compile(r"(\^?)([\w-]*)(?:\((?:\?:)?([\w|-]+)\))?([\w-]*)(\$?)")


def by_method(m: Machine, method: str, given: Value) -> Const | None:
    """`name.startswith(given)` and its kin."""
    if method.lower() not in _AROUND or not all(map(_WORD.fullmatch, parts := _texts(given))):
        return None
    return _test(m, [_AROUND[method.lower()].format(part) for part in parts])


def by_wildcard(m: Machine, given: Value) -> Const | None:
    wildcards = _texts(given)
    return _test(m, wildcards) if all(wildcards) else None


def _texts(given: Value) -> list[str]:
    """Of a value or a list of them. One that is not known is empty."""
    lists = [option.items if type(option) is Seq and option.items else [option] for option in options(given)]
    return [string(item) or "" for items in lists for item in items]


def by_expression(m: Machine, expression: str, anchored: bool) -> Const | None:
    """Only choices between words are understood, as in `^(delete|write)_`."""
    if expression.startswith("/"):
        expression = expression[1:].rpartition("/")[0]
    wildcards = []
    for choice in [expression] if "(" in expression else expression.split("|"):
        if not choice or (found := _CHOICE.fullmatch(choice)) is None:
            return None
        start, end = "" if found[1] or anchored else "*", "" if found[5] else "*"
        wildcards += [start + found[2] + word + found[4] + end for word in (found[3] or "").split("|")]
    return _test(m, wildcards)


def _test(m: Machine, wildcards: list[str]) -> Const | None:
    run = m.run
    run.name_patterns.update(wildcards)
    if not run.by_patterns or run.tool_name is None:
        return None
    return Const(any(fnmatchcase(run.tool_name.lower(), wildcard.lower()) for wildcard in wildcards))
