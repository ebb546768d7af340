"""Tells which program wrote a log, by its content."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import Any

from auditor.errors import InputError
from auditor.sources.importers.base import Importer
from auditor.sources.importers.claude import ClaudeTranscript
from auditor.sources.importers.claude_stream import ClaudeStream
from auditor.sources.importers.codex import CodexRollout
from auditor.sources.importers.codex_server import CodexServer
from auditor.sources.importers.otel_logs import AgentLogs
from auditor.sources.importers.otel_spans import ToolSpans
from auditor.sources.importers.otlp import read_documents
from auditor.sources.importers.rows import Row
from auditor.traces.files import LineFile
from auditor.traces.jsonl import BadLine, parse_object, read_objects
from auditor.traces.result import Cut, Entry, Trace

IMPORTERS: tuple[type[Importer], ...] = (
    ClaudeTranscript,
    ClaudeStream,
    CodexRollout,
    CodexServer,
    AgentLogs,
    ToolSpans,
)

_SAMPLE = 200
_SEE_LIST = "docs/importers.md lists the logs that ax-audit reads, and how to get each."


def read_log(file: LineFile) -> Trace | None:
    """The log as a trace whose lines are the log's own, or None if no importer knows it."""
    lines = list(islice(filter(bytes.strip, file.head()), _SAMPLE))
    rows: Iterable[tuple[int, Row | Cut]]
    if lines and lines[0].strip() == b"{":
        documents = read_documents(file)
        first = list(islice(documents, 1))
        importer, rows = _recognise(row for _, row in first if isinstance(row, Row)), chain(first, documents)
        if importer is None:
            problem = "the file is indented JSON, but not a whole OpenTelemetry export"
            raise InputError(problem, remedy=f"Write a trace one event to a line. {_SEE_LIST}", path=file.label)
    else:
        importer = _recognise(_sample(lines))
        rows = ((line, row if isinstance(row, Cut) else _unwrap(row)) for line, row in read_objects(file))
    if importer is None:
        return None
    return Trace(path=file.label, entries=importer(file.label).read(rows), format=importer.format, sha256=file.sha256)


def read_messages(messages: list[dict[str, Any]]) -> Iterator[Entry]:
    rows, label = list(map(_unwrap, messages)), "<messages>"
    importer = _recognise(rows)
    if importer is None:
        raise InputError("the messages are in no known format", remedy=_SEE_LIST, path=label)
    return importer(label).read(enumerate(rows, 1))


def _recognise(rows: Iterable[Row]) -> type[Importer] | None:
    return next((importer for row in rows for importer in IMPORTERS if importer.recognises(row)), None)


def _sample(lines: list[bytes]) -> Iterator[Row]:
    for line in lines:
        with suppress(BadLine):
            if isinstance(row := parse_object(line), dict):
                yield _unwrap(row)


def _unwrap(row: dict[str, Any]) -> Row:
    """A host that logs both directions may wrap each message with its direction and time."""
    if "direction" in row and isinstance(row.get("message"), dict):
        return Row({"timestamp": row.get("timestamp"), **row["message"]})
    return Row(row)
