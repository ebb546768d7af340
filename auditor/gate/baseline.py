"""The baseline file: versioned JSON with one sorted line for each accepted finding."""

import json
from collections.abc import Iterable
from pathlib import Path

import msgspec

from auditor.errors import InputError
from auditor.files import write_atomically
from auditor.gate.match import Identity
from auditor.text import decode_text

MARKER = "ax_audit_baseline"  # its value is the format's version
VERSION = 1
MAX_BYTES = 64 * 2**20
_REWRITE = "Restore the file, or delete it and run `ax-audit scan --write-baseline FILE`."


def read_baseline(path: Path) -> list[Identity]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        remedy = "Check the path, or create the file with `ax-audit scan --write-baseline FILE`."
        raise InputError(f"cannot read the baseline: {error.strerror}", path=str(path), remedy=remedy) from error
    if len(data) > MAX_BYTES:
        raise InputError("too large for a baseline", path=str(path), remedy="Check that this is the right file.")
    return parse_baseline(data, str(path))


def parse_baseline(data: bytes, name: str) -> list[Identity]:
    text = decode_text(data)
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        conflict = text.startswith(("<<<<<<<", "=======", "|||||||"), error.pos)
        problem = "the baseline has a merge conflict" if conflict else f"the baseline is not JSON: {error.msg}"
        raise InputError(problem, path=name, line=error.lineno, remedy=_REWRITE) from error
    except (RecursionError, ValueError):
        document = None
    if not isinstance(document, dict) or MARKER not in document or not isinstance(document.get("findings"), list):
        raise InputError("not an ax-audit baseline", path=name, remedy="Name a file that --write-baseline wrote.")
    if document[MARKER] != VERSION:
        problem = f"the baseline has version {document[MARKER]!r}, and this ax-audit reads version {VERSION}"
        raise InputError(problem, path=name, remedy="Upgrade ax-audit.")
    entries = []
    for number, entry in enumerate(document["findings"], 1):
        try:
            entries.append(msgspec.convert(entry, Identity))
        except (msgspec.ValidationError, UnicodeError) as error:
            problem = f"entry {number} of the baseline is wrong: {error}"
            raise InputError(problem, path=name, line=_entry_line(text, number), remedy=_REWRITE) from error
    return entries


def write_baseline(path: Path, entries: Iterable[Identity]) -> None:
    lines = ",".join(f"\n    {json.dumps(msgspec.to_builtins(e), ensure_ascii=False)}" for e in sorted(entries))
    text = f'{{\n  "{MARKER}": {VERSION},\n  "findings": [{lines}\n  ]\n}}\n'
    write_atomically(path, text.encode(errors="backslashreplace"))


def _entry_line(text: str, number: int) -> int | None:
    """Where an entry starts, if each opens a line of its own."""
    starts = [at for at, line in enumerate(text.split("\n"), 1) if line.lstrip().startswith("{")]
    return starts[number] if number < len(starts) else None
