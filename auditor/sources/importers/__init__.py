"""Reads other programs' logs as traces. `open_traces` is the one way in for traces and logs alike."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from auditor.traces.events import Event
from auditor.traces.files import LineFile, find_traces
from auditor.traces.reader import is_trace, read_trace
from auditor.traces.result import Cut, Trace


def open_traces(paths: Sequence[str | Path], root: Path | None = None) -> Iterator[Trace]:
    """Each trace or log that `paths` name or hold, told apart by content. Raises InputError."""
    for path in find_traces(paths):
        file = LineFile(path, root)
        if is_trace(file):
            yield read_trace(file)
        else:
            from auditor.sources.importers.formats import read_log

            yield read_log(file) or read_trace(file)


def import_messages(messages: Iterable[dict[str, Any]]) -> list[Event]:
    """The events in a log's messages, which are already parsed and in their order on the wire. Raises InputError."""
    from auditor.sources.importers.formats import read_messages

    return [event for _, event in read_messages(list(messages)) if not isinstance(event, Cut)]
