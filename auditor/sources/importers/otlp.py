"""Unpacks OpenTelemetry exports into single records with plain attributes."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

from auditor.sources.importers.base import Importer
from auditor.sources.importers.rows import EPOCH, Row
from auditor.traces.files import MAX_LINE_BYTES, LineFile
from auditor.traces.jsonl import BadLine, parse_object
from auditor.traces.result import Cut, Entry
from auditor.traces.writer import CUT_MARK

_NANO = 10**9
_LANDMARK = re.compile(rb'"(?:spanId|timeUnixNano|observedTimeUnixNano)": *"?([^",\s]+)').search


class Document(Row):
    """An export that is printed over many lines, with the line on which each span id and time stands."""

    __slots__ = ("lines",)

    def __init__(self, value: Any, lines: dict[str, int]) -> None:
        super().__init__(value)
        self.lines = lines


def read_documents(file: LineFile) -> Iterator[tuple[int, Row | Cut]]:
    """Indented JSON objects, one after another. Each ends at a brace in the first column."""
    start, size, parts, landmarks = 0, 0, list[bytes](), dict[str, int]()
    try:
        for number, line in file:
            if not parts and not line.strip():
                continue
            start, size = start or number, size + len(line)
            if size > MAX_LINE_BYTES:
                raise BadLine("the indented export is too large", "Write one export to a line, without indentation.")
            parts.append(line.removesuffix(CUT_MARK))
            if found := _LANDMARK(line):
                landmarks.setdefault(found[1].decode("latin-1"), number)
            if line.startswith(b"}"):
                yield start, Document(parse_object(b" ".join(parts)), landmarks)
                start, size, parts, landmarks = 0, 0, [], {}
        if parts:
            last = parse_object(b" ".join(parts) + CUT_MARK)
            yield (number, last) if isinstance(last, Cut) else (start, Document(last, landmarks))
    except BadLine as fault:
        raise fault.at(file.label, start) from None


class OtlpImporter(Importer):
    """Batches can repeat and arrive in any order, so records are gathered, made unique and sorted before they are fed.

    A record is a row of `attributes`, `resource` attributes, and `raw`, the span or log record itself.
    """

    def records(self, export: Row) -> Iterator[tuple[tuple[str, ...], Row]]:
        """The records of an export that matter, each with a key that its repeats share."""
        raise NotImplementedError

    def read(self, rows: Iterable[tuple[int, Row | Cut]]) -> Iterator[Entry]:
        unique: dict[tuple[str, ...], tuple[int, Row]] = {}
        cuts: list[tuple[int, Row | Cut]] = []
        for line, export in rows:
            if isinstance(export, Cut):
                cuts.append((line, export))
                continue
            for key, record in self.records(export):
                unique.setdefault(key, (_line_of(record["raw"], export) or line, record))
        ordered = sorted(unique.values(), key=lambda pair: _position(pair[1]))
        return super().read([*ordered, *cuts])


def _line_of(raw: Row, export: Row) -> int | None:
    if not isinstance(export, Document):
        return None
    keys = ("spanId",) if raw.has("startTimeUnixNano") else ("timeUnixNano", "observedTimeUnixNano")
    return next((export.lines.get(str(raw[key].value)) for key in keys if raw[key].value not in (None, 0, "0")), None)


def _position(record: Row) -> tuple[datetime, int]:
    return record_time(record) or EPOCH, record["attributes"].number("event.sequence") or 0


def record_time(record: Row) -> datetime | None:
    raw = record["raw"]
    times = (raw.epoch_time(key, _NANO) for key in ("startTimeUnixNano", "timeUnixNano", "observedTimeUnixNano"))
    return record["attributes"].time("event.timestamp") or raw.time("start_time") or next(filter(None, times), None)


def unpack(export: Row, signal: str, leaf: str) -> Iterator[Row]:
    """The records under `resource<signal>[].scope<signal>[].<leaf>[]`."""
    for resource in export[f"resource{signal}"].items():
        about = _attributes(resource["resource"]["attributes"])
        for scope in resource[f"scope{signal}"].items():
            for raw in scope[leaf].items():
                yield Row({"attributes": _attributes(raw["attributes"]), "resource": about, "raw": raw.value})


def _attributes(pairs: Row) -> dict[str, Any]:
    return {pair.text("key"): _plain(pair["value"]) for pair in pairs.items()}


def _plain(value: Row) -> Any:
    if value.has("kvlistValue"):
        return _attributes(value["kvlistValue"]["values"])
    if value.has("arrayValue"):
        return [_plain(item) for item in value["arrayValue"]["values"].items()]
    if value.has("intValue"):
        return value.number("intValue")
    kinds = ("stringValue", "boolValue", "doubleValue", "bytesValue")
    return next((value[kind].value for kind in kinds if value.has(kind)), None)
