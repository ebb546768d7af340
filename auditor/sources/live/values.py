"""Turns an agent's arguments and functions into what a trace can hold, without running the agent's code."""

import inspect
import json
import linecache
import os
import re
from collections.abc import Mapping
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path
from types import CodeType
from typing import Any

import msgspec

from auditor.traces.events import Action, CallSite

_DEFINITION = re.compile(r"\s*(async\s+)?def\s").match
_SCALARS = (str, int, float, bool, type(None))


def plain(value: Any) -> Any:
    """A copy of the value in JSON types. An object that has no JSON form is known by its type alone."""
    if type(value) in _SCALARS:
        return value
    try:
        return msgspec.to_builtins(value, enc_hook=_stand_in, str_keys=True)
    except Exception:  # a cycle, an odd key, a serializer that raises
        return f"<{type(value).__name__}>"


def _stand_in(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(type(value), "model_dump"):
        return value.model_dump()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, str):
        return str.__str__(value)
    return f"<{type(value).__name__}>"


def field(holder: Any, *names: str) -> Any:
    """The first of these keys or attributes that is set."""
    for name in names:
        value = holder.get(name) if isinstance(holder, Mapping) else getattr(holder, name, None)
        if value is not None:
            return value
    return None


def parameters(arguments: Any) -> dict[str, Any]:
    """Arguments by name, from a mapping, from its JSON text or from a lone value."""
    if arguments is None or (isinstance(arguments, str) and not arguments):
        return {}
    if isinstance(arguments, str) and arguments.lstrip().startswith("{"):
        with suppress(ValueError, RecursionError):
            arguments = json.loads(arguments)
    if not isinstance(arguments, Mapping):
        arguments = plain(arguments)
    if not isinstance(arguments, Mapping):
        return {"input": arguments}
    return {str(name): plain(value) for name, value in arguments.items()}


def tool_action(name: str, arguments: Any) -> Action:
    """A call of the application's own tool."""
    return Action(name.strip() or "unnamed", "call", None, parameters(arguments))


def tool_name(action: Action) -> str:
    """The name under which the model knows the action's tool."""
    if action.tool == "mcp" and action.resource:
        return action.resource.rpartition("__")[2]
    return action.tool


def code_of(function: Any) -> CodeType | None:
    """The code behind decorators, partials, bound methods and callable objects."""
    while isinstance(function, partial):
        function = function.func
    if not callable(function):
        return None
    function = inspect.unwrap(function)
    code = getattr(function, "__code__", None) or getattr(type(function).__call__, "__code__", None)
    return code if isinstance(code, CodeType) else None


def site_of(code: CodeType | None, root: Path) -> CallSite | None:
    """The line of the `def`. Installed packages have none, so their tools are joined to the code by name."""
    return None if code is None else _site(code.co_filename, code.co_firstlineno, code.co_qualname, root)


@lru_cache(maxsize=4096)
def _site(filename: str, first_line: int, name: str, root: Path) -> CallSite | None:
    path = Path(os.path.realpath(filename))
    if filename.startswith("<") or "site-packages" in path.parts:
        return None
    lines = linecache.getlines(filename)[first_line - 1 :]
    decorated = lines and lines[0].lstrip().startswith("@")
    skipped = next((count for count, line in enumerate(lines) if _DEFINITION(line)), 0) if decorated else 0
    shown = path.relative_to(root) if path.is_relative_to(root) else path
    return CallSite(shown.as_posix(), first_line + skipped, name)
