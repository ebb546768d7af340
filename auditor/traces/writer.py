"""Appends events to a trace file so that none is lost, torn or mixed with another writer's."""

import json
import os
import re
import stat
from contextlib import suppress
from pathlib import Path
from typing import Any, Self

import msgspec

from auditor.traces.events import Event

CUT_MARK = b" \t \t"
"""Closes a line that an earlier writer left unfinished. It is only white space if that line is whole after all."""

_encode = msgspec.json.Encoder().encode
_SURROGATE = re.compile(rb"\xed[\xa0-\xbf][\x80-\xbf]")


def encode_event(event: Event) -> bytes:
    """The event as one line. Raises TypeError if a parameter has no JSON form."""
    try:
        return _encode(event) + b"\n"
    except UnicodeEncodeError:
        return _encode(without_surrogates(msgspec.to_builtins(event))) + b"\n"


def without_surrogates(value: Any) -> Any:
    """A JSON value with lone surrogates, which UTF-8 cannot hold, spelled out as text such as `\\udc80`."""
    text = json.dumps(value, ensure_ascii=False).encode(errors="surrogatepass")
    return json.loads(_SURROGATE.sub(lambda found: b"\\\\u%04x" % ord(found[0].decode(errors="surrogatepass")), text))


class TraceWriter:
    """Hands each event to the system in one appending write, so threads and processes can share a file.

    A new or emptied file is readable by its owner only.
    """

    def __init__(self, path: str | os.PathLike[str], *, append: bool = True) -> None:
        self.path = Path(path)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = open(self.path, "ab", buffering=0, opener=_open_private)  # noqa: SIM115
        self._torn = False
        status = os.fstat(self._file.fileno())
        if not stat.S_ISREG(status.st_mode):
            return
        if not append:
            self._file.truncate(0)
            with suppress(OSError):  # the file may belong to somebody else
                self.path.chmod(0o600)
        elif status.st_size:
            with self.path.open("rb") as earlier:
                earlier.seek(status.st_size - 1)
                self._torn = earlier.read(1) not in b"\r\n"

    def write(self, *events: Event) -> None:
        """Write the events as adjacent lines. Raises OSError if the disk is full."""
        data = b"".join(map(encode_event, events))
        if self._torn:
            self._torn = False
            data = CUT_MARK + b"\n" + data
        try:
            while data:
                data = data[self._file.write(data) :]
        except OSError:
            self._torn = True
            raise

    def close(self) -> None:
        self._file.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()


def _open_private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
