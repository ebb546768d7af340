"""Turns the lines of a trace into events, or says exactly what is wrong with one."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from typing import Any

import msgspec

from auditor.errors import InputError
from auditor.traces.events import AGENTACK, AGENTACK_FIELDS, EXTENDED, Event
from auditor.traces.files import LineFile
from auditor.traces.jsonl import BadLine, parse_object, quoted
from auditor.traces.result import Cut, Entry, Trace

_decode_event = msgspec.json.Decoder(Event).decode
_TIME_FIELDS = ("timestamp", "expires_at", "started_at")
_SEE_FORMAT = "Correct the event. The format is described in docs/traces.md."


def is_trace(file: LineFile) -> bool:
    """Whether the file starts with a trace event, right or wrong, rather than with some other program's row."""
    with suppress(BadLine):
        row = parse_object(next((line for line in file.head() if line.strip()), b""))
        return isinstance(row, dict) and "schema_version" in row
    return False


def read_trace(file: LineFile) -> Trace:
    """A file in schema 2 or `ax/1`. Its entries are read as they are used, and may raise InputError."""
    return Trace(path=file.label, entries=_entries(file), sha256=file.sha256)


def _entries(file: LineFile) -> Iterator[Entry]:
    empty = True
    for number, line in file:
        try:
            event = parse_event(line)
        except BadLine as fault:
            raise fault.at(file.label, number) from None
        if event is not None:
            empty = False
            yield number, event
    if empty:
        raise InputError(
            "the trace holds no events", remedy="Record the run again, or remove the file.", path=file.label
        )


def parse_event(line: bytes) -> Event | Cut | None:
    """The line's event, or None if the line is blank. Raises BadLine."""
    row = parse_object(line)
    if not isinstance(row, dict):
        return row
    try:
        event: Event = _decode_event(line)
    except (ValueError, msgspec.DecodeError):
        event = _convert(row)
    if "schema_version" not in row or "timestamp" not in row:  # only an event made in memory may leave them out
        _check_envelope(row)
    if event.schema_version == AGENTACK and not row.keys() <= AGENTACK_FIELDS.get(row["type"], frozenset()):
        _refuse_extension(row)
    return event


def _convert(row: dict[str, Any]) -> Event:
    """The slow way, which also takes the rarer ISO 8601 spellings and a null for any optional field."""
    _check_envelope(row)
    fields = _without_nulls(row, "decided_by", "cannot_see")
    for name, optional in (("action", "parameters"), ("grant", "scope"), ("grant", "covers")):
        if isinstance(fields.get(name), dict):
            fields[name] = _without_nulls(fields[name], optional)
    for name in _TIME_FIELDS:
        if isinstance(fields.get(name), str):
            with suppress(ValueError):
                fields[name] = datetime.fromisoformat(fields[name].strip())
    try:
        event: Event = msgspec.convert(fields, Event)
    except msgspec.ValidationError as error:
        raise _explain(str(error)) from None
    return event


def _without_nulls(row: dict[str, Any], *names: str) -> dict[str, Any]:
    return {name: value for name, value in row.items() if value is not None or name not in names}


def _check_envelope(row: dict[str, Any]) -> None:
    if "schema_version" not in row:
        raise BadLine(
            "the line has no schema_version, so it is neither a trace event nor part of a log that ax-audit knows",
            f'Give each event "schema_version": {AGENTACK}. docs/importers.md lists the logs that can be read.',
        )
    if row["schema_version"] not in (AGENTACK, EXTENDED):
        raise BadLine(
            f"unknown schema_version {quoted(row['schema_version'])}",
            f'This version of ax-audit reads the number {AGENTACK} and "{EXTENDED}". Upgrade it for a newer trace.',
        )
    if "timestamp" not in row:
        raise BadLine("the field `timestamp` is missing", _SEE_FORMAT)


def _refuse_extension(row: dict[str, Any]) -> None:
    known = AGENTACK_FIELDS.get(row["type"])
    what = f"the field `{min(row.keys() - known)}`" if known else f"the type `{row['type']}`"
    raise BadLine(f"{what} is not part of schema {AGENTACK}", f'Remove it, or set "schema_version" to "{EXTENDED}".')


def _explain(message: str) -> BadLine:
    """Reword msgspec's `Problem - at `$.path``."""
    problem, _, path = message.rpartition(" - at `$.") if " - at `$." in message else (message, "", "")
    field = path.removesuffix("`")
    if field in _TIME_FIELDS:
        return BadLine(f"`{field}` is not an ISO 8601 time with a zone", "Write it like 2026-03-01T09:00:00Z.")
    if "matching regex" in problem:
        return BadLine(f"`{field}` is blank", _SEE_FORMAT)
    problem = re.sub(r"^Object (contains )?| enum", "", problem)
    problem = problem[0].lower() + problem[1:200]
    return BadLine(f"`{field}`: {problem}" if field else problem, _SEE_FORMAT)
