"""The options of a program's own command line, which count at their defaults."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from auditor.code.flow.getters import names_a_switch
from auditor.code.flow.values import Const, Opaque, Value, string
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_DECLARED = rb"""add_argument\(\s*+(?:["']-\w["'],\s*+)?["']--(%b)["']"""
_OPTION = rb"""\.option\(\s*+["'`](?:-\w,?[ ])?--(?:no-)?(%b)["'`]"""
_DEFAULTS = {"store_true": False, "store_false": True}


def flag(m: Machine, parsed: Opaque, name: str) -> Const | None:
    """`parse_args().review` or `opts().review`, if each declaration of `--review` makes it the same switch."""
    if parsed.args is None or parsed.last not in group("parses_the_command_line"):
        return None
    if m.entry.python:
        declared, default_of, written = _DECLARED, _default, name.replace("_", "-")
    else:
        declared, default_of, written = _OPTION, _default_of_option, re.sub("(?=[A-Z])", "-", name).lower()
    found = {default_of(path) for _, path in m.project.places(declared, written, m.entry.path)}
    return Const(found.pop(), name) if len(found) == 1 and None not in found else None


def holds(arguments: Value, word: Value) -> Const | None:
    """`"--confirm" in sys.argv`, which by default it is not."""
    written = string(word) or ""
    if not written.startswith("--") or type(arguments) is not Opaque or not says(arguments.name, "own_arguments"):
        return None
    return Const(False, written[2:]) if names_a_switch(written[2:]) else None


def _default(path: list[ir.Node]) -> bool | None:
    options = ir.entries(path[-2]) if len(path) > 1 else {}
    action = options.get("action")
    if type(action) is not ir.Lit or "dest" in options:
        return None
    match options.get("default"):
        case None:
            return _DEFAULTS.get(str(action.value))
        case ir.Lit(value=bool(default)):
            return default
    return None


def _default_of_option(path: list[ir.Node]) -> bool | None:
    """In Commander, `--no-review` makes it on, and a third argument gives the default."""
    match path[-2:]:
        case [ir.Call(args=[_, _, ir.Lit(value=bool(default))]), _]:
            return default
        case [ir.Call(args=[ir.Lit(value=str(flags)), *rest]), _] if len(rest) < 2:
            return "--no-" in flags
    return None
