"""Keyed digests of parameter values: they show that a field changed, but not what it held."""

import hmac
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from auditor.traces.events import Action
from auditor.traces.identity import DIGEST_PREFIX, comparable
from auditor.traces.writer import without_surrogates

KEY_VARIABLE = "AX_AUDIT_DIGEST_KEY"
_KEY_BYTES = 32
_PROCESS_KEY = os.urandom(_KEY_BYTES)


class Digester:
    """Replaces each top-level parameter value by `hmac:<key id>:<digest>`."""

    def __init__(self, key: bytes | None = None) -> None:
        """With no key, use `$AX_AUDIT_DIGEST_KEY`, else the user's own, so that separate processes agree."""
        self._key = key or os.fsencode(os.environ.get(KEY_VARIABLE, "")) or _user_key()
        self._prefix = f"{DIGEST_PREFIX}{self._sign(b'key id')[:8]}:"

    def action(self, action: Action) -> Action:
        parameters = {name: self.value(value) for name, value in action.parameters.items()}
        return Action(action.tool, action.operation, action.resource, parameters)

    def value(self, value: Any) -> str:
        """Raises TypeError if the value has no JSON form."""
        try:
            plain = msgspec.json.decode(msgspec.json.encode(value))
        except UnicodeEncodeError:
            plain = without_surrogates(msgspec.to_builtins(value))
        return self._prefix + self._sign(comparable(plain))[:32]

    def _sign(self, data: bytes) -> str:
        return hmac.digest(self._key, data, "sha256").hex()


def _user_key() -> bytes:
    """A random key, made on first use and kept away from the traces. Failing that, one for this process."""
    try:
        state = Path(os.environ.get("XDG_STATE_HOME") or Path.home() / ".local" / "state")
        path = state / "ax-audit" / "digest.key"
        if not path.exists():
            _create_once(path, _PROCESS_KEY)
        key = path.read_bytes()
    except (OSError, RuntimeError):
        return _PROCESS_KEY
    return key if len(key) >= _KEY_BYTES else _PROCESS_KEY


def _create_once(path: Path, content: bytes) -> None:
    """Link a finished file into place, so that of several processes one wins and none reads half a key."""
    import tempfile

    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.NamedTemporaryFile(dir=path.parent) as draft, suppress(FileExistsError):
        draft.write(content)
        draft.flush()
        os.link(draft.name, path)
