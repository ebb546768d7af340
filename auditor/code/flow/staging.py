"""Follows code that the model wrote into a temporary file, which a program then runs."""

from __future__ import annotations

import posixpath
from typing import TYPE_CHECKING

from auditor.code.flow.values import HEAD, Args, Opaque, Value, label_of, text_of
from auditor.code.knowledge.catalog import effects
from auditor.code.knowledge.words import group, says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def place_words(value: Value, depth: int = 4) -> str:
    """What a path, or the file that was opened at it, is made of."""
    inner = [value.owner] if isinstance(value, Opaque) and value.owner and depth else []
    return " ".join([label_of(value), *(place_words(owner, depth - 1) for owner in inner)])


def _is_temporary(value: Value) -> bool:
    return says(place_words(value), "temporary_place")


def note_write(m: Machine, callee: Opaque, args: Args) -> None:
    if callee.last in group("writing_methods") and any(value.taint & HEAD for value in args.positional[:2]):
        places = [callee, *(value for value in args.positional[:1] if not value.taint & HEAD)]
        m.run.staged |= args.taint if any(map(_is_temporary, places)) else 0


def runs_it(m: Machine, parts: list[Value]) -> bool:
    """A temporary file is the program, or an interpreter's script. A checker such as `python -m py_compile` is not."""
    if not m.run.staged:
        return False
    words = [part for part in parts if text_of(part) not in group("script_runners")]
    program = words[0] if words else parts[0]
    own = isinstance(program, Opaque) and program.name in group("own_interpreters")
    if own or posixpath.basename(text_of(program)) in effects().interpreters:
        return len(words) > 1 and _is_temporary(words[1])
    return " " not in text_of(program) and _is_temporary(program)
