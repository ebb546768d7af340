"""When two actions are the same: canonical names, the SHA-256 identity, and the fields in which they differ."""

import hashlib
import json
import re
from functools import lru_cache
from itertools import islice
from typing import Any

import msgspec
from msgspec import Struct

from auditor.traces.events import Action

DIGEST_PREFIX = "hmac:"
"""Starts a keyed digest, `hmac:<key id>:<digest>`, that stands for a parameter's value."""

MAX_NAMED_FIELDS = 8

_LONG_TEXT = 1024
_HAS_FLOAT = re.compile(rb"\d[.e]").search
_DIGEST = re.compile(rf'"{DIGEST_PREFIX}([0-9a-f]{{8}}):[0-9a-f]{{32}}"'.encode()).fullmatch

_TOOLS = {
    alias: tool
    for tool, aliases in {
        "shell": "bash sh terminal command execute-command powershell pwsh cmd",
        "filesystem": "file fs",
        "network": "http https web",
        "mcp": "model-context-protocol mcp-tool",
    }.items()
    for alias in aliases.split()
}
_OPERATIONS = {
    (tool, alias): operation
    for tool, operation, aliases in (
        ("shell", "run", "exec execute command invoke"),
        ("filesystem", "delete", "remove rm unlink"),
        ("filesystem", "write", "write-file"),
        ("filesystem", "read", "read-file"),
        ("network", "request", "fetch http-request"),
        ("mcp", "call", "invoke execute"),
    )
    for alias in aliases.split()
}

_encode_sorted = msgspec.json.Encoder(order="sorted").encode
_encode_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode


@lru_cache(maxsize=4096)
def canonical_names(tool: str, operation: str) -> tuple[str, str]:
    """The one spelling of a tool and its operation: `("Bash", "exec")` is `("shell", "run")`."""
    tool, operation = ("-".join(name.lower().replace("_", "-").split()) for name in (tool, operation))
    tool = _TOOLS.get(tool, tool)
    return tool, _OPERATIONS.get((tool, operation), operation)


def identity(action: Action) -> str:
    """The SHA-256 of the action's canonical JSON, as AgentAck computes it."""
    tool, operation = canonical_names(action.tool, action.operation)
    text = _encode_canonical(Action(tool, operation, action.resource, action.parameters).to_dict())
    return hashlib.sha256(text.encode()).hexdigest()


def comparable(value: Any) -> bytes:
    """A JSON value as bytes that are equal for equal values: key order and `900` against `900.0` do not matter."""
    return _encode_sorted(_whole_numbers(value))


class Call(Struct, frozen=True, gc=False):
    """An action as the checker keeps it: canonical, hashable and small."""

    tool: str
    operation: str
    resource: str | None
    parameters: bytes  # JSON with sorted keys; long strings are replaced by their hashes
    known_sha256: str = ""  # set if `parameters` no longer holds enough to compute it

    @classmethod
    def of(cls, action: Action) -> "Call":
        tool, operation = canonical_names(action.tool, action.operation)
        parameters = _encode_sorted(action.parameters)
        if len(parameters) <= _LONG_TEXT:
            return cls(tool, operation, action.resource, parameters)
        plain = Action(tool, operation, action.resource, msgspec.json.decode(parameters))
        return cls(tool, operation, action.resource, _encode_sorted(_shorten(plain.parameters)), identity(plain))

    @property
    def name(self) -> str:
        return f"{self.tool}:{self.operation}"

    @property
    def sha256(self) -> str:
        """The action's identity."""
        return self.known_sha256 or identity(Action(self.tool, self.operation, self.resource, self._values()))

    def likeness(self) -> tuple[str, str, str | None, bytes]:
        """A key that is equal for calls in which no field differs."""
        parameters = comparable(self._values()) if _HAS_FLOAT(self.parameters) else self.parameters
        return self.tool, self.operation, self.resource, parameters

    def changes(self, other: "Call") -> tuple[list[str], list[str]]:
        """The names of the fields that differ, and of those that cannot be compared for want of a common digest key."""
        changed = [name for name in ("tool", "operation", "resource") if getattr(self, name) != getattr(other, name)]
        unknown: list[str] = []
        fewer, more = sorted((_fields(self.parameters), _fields(other.parameters)), key=len)
        names = [name for name, value in fewer.items() if more.get(name) != value]
        names += islice((name for name in more if name not in fewer), MAX_NAMED_FIELDS + 1)
        for name in sorted(names):
            same_key = name not in fewer or name not in more or _digest_key(fewer[name]) == _digest_key(more[name])
            (changed if same_key else unknown).append(f"parameters.{name}")
        return changed, unknown

    def _values(self) -> dict[str, Any]:
        values: dict[str, Any] = msgspec.json.decode(self.parameters)
        return values


@lru_cache(maxsize=4)
def _fields(parameters: bytes) -> dict[str, bytes]:
    """Top-level parameters only: deeper keys, such as those of a record, are the user's data.

    Cached, so that comparing many runs with one large approval stays linear.
    """
    return {name: comparable(value) for name, value in msgspec.json.decode(parameters).items()}


def _digest_key(value: bytes) -> bytes | None:
    found = _DIGEST(value)
    return found[1] if found else None


def _whole_numbers(value: Any) -> Any:
    if isinstance(value, float):
        return int(value) if value.is_integer() else value
    if isinstance(value, dict):
        return {key: _whole_numbers(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_whole_numbers(item) for item in value]
    return value


def _shorten(value: Any) -> Any:
    if isinstance(value, str) and len(value) > _LONG_TEXT:
        return "sha256:" + hashlib.sha256(value.encode()).hexdigest()
    if isinstance(value, dict):
        return {key: _shorten(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_shorten(item) for item in value]
    return value
