"""Turns the lines of a trace into events, or says exactly what is wrong with one."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from datetime import datetime
from functools import cache, reduce
from itertools import chain
from operator import or_
from typing import Annotated, Any, Literal, get_args

import msgspec
from msgspec.structs import fields as struct_fields

from auditor.errors import InputError
from auditor.traces.events import AGENTACK, AGENTACK_FIELDS, EXTENDED, Event, Instant, SchemaVersion
from auditor.traces.files import LineFile
from auditor.traces.jsonl import MAX_DEPTH, BadLine, check_size, parse_object, quoted
from auditor.traces.result import Cut, Entry, Trace

_encode = msgspec.json.Encoder().encode
_NOTHING = Annotated[str, msgspec.Meta(pattern="(?!)")]  # a type that no value has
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
    return Trace(path=file.label, entries=chain.from_iterable(_batches(file)), sha256=file.sha256)


def _batches(file: LineFile) -> Iterator[Iterable[Entry]]:
    first, empty = 1, True
    for lines in file.batches():
        if events := _parse_plain(lines):
            empty = False
            yield enumerate(events, first)
        else:
            for entry in _parse_each(lines, first, file.label):
                empty = False
                yield (entry,)
        first += len(lines)
    if empty:
        remedy = "Record the run again, or remove the file."
        raise InputError("the trace holds no events", remedy=remedy, path=file.label)


def _parse_plain(lines: list[bytes]) -> list[Event] | None:
    """The quick way, for lines that are all faultless events of one version."""
    text = b"".join(lines)
    try:
        if max(map(len, lines), default=0) > 2 * MAX_DEPTH:
            for line in lines:
                check_size(line)
        events = list(map(_decoder(EXTENDED if b'"ax/1"' in text else AGENTACK), lines))
        # A repeated key is dropped in decoding, and its quotes with it. So is a default, which costs a second look.
        if _encode(events).count(b'"') != text.count(b'"') or b"\\u0022" in text:
            for line, event in zip(lines, events, strict=True):
                if _encode(event).count(b'"') != line.count(b'"') or b"\\u0022" in line:
                    parse_object(line)
    except (ValueError, msgspec.DecodeError, RecursionError, BadLine):
        return None
    return events


@cache
def _decoder(version: SchemaVersion) -> Callable[[bytes], Event]:
    """Decodes to subclasses of the events that need a whole envelope and have room only for the version's fields."""
    kinds = []
    for kind in get_args(Event):
        tag = kind.__struct_config__.tag
        allowed = AGENTACK_FIELDS.get(tag) if version == AGENTACK else kind.__struct_fields__
        if allowed:
            fields: list[Any] = [("schema_version", Literal[version]), ("timestamp", Instant)]
            fields += [(f.name, _NOTHING, f.default) for f in struct_fields(kind) if f.name not in allowed]
            kinds.append(msgspec.defstruct(kind.__name__, fields, bases=(kind,), tag=tag, kw_only=True, frozen=True))
    union: Any = reduce(or_, kinds)
    return msgspec.json.Decoder(union).decode


def _parse_each(lines: list[bytes], first: int, path: str) -> Iterator[Entry]:
    for number, line in enumerate(lines, first):
        try:
            event = parse_event(line) if line else None
        except BadLine as fault:
            raise fault.at(path, number) from None
        if event is not None:
            yield number, event


def parse_event(line: bytes) -> Event | Cut | None:
    """The line's event, or None if the line is blank. Raises BadLine."""
    if events := _parse_plain([line]):
        return events[0]
    row = parse_object(line)
    return _convert(row) if isinstance(row, dict) else row


def _convert(row: dict[str, Any]) -> Event:
    """The slow way, which explains a fault. It also takes rarer ISO 8601 spellings, and null for any optional field."""
    _check_envelope(row)
    fields = _without_nulls(row, "decided_by", "cannot_see")
    if fields["schema_version"] == AGENTACK:
        fields["schema_version"] = AGENTACK  # it may be spelled 2.0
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
    if event.schema_version == AGENTACK and not row.keys() <= AGENTACK_FIELDS.get(row["type"], frozenset()):
        _refuse_extension(row)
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
    if "length >= 1" in problem:
        return BadLine(f"`{field}` is empty", _SEE_FORMAT)
    problem = re.sub(r"^Object (contains )?| enum", "", problem)
    problem = problem[0].lower() + problem[1:200]
    return BadLine(f"`{field}`: {problem}" if field else problem, _SEE_FORMAT)
