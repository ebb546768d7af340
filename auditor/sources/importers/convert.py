"""Turns logs into one `ax/1` trace that can be kept or shared in their place."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from auditor.errors import InputError
from auditor.traces.digests import Digester
from auditor.traces.events import Action, Event, EvidenceGap
from auditor.traces.result import NATIVE_FORMAT, Cut, Trace


def convert(logs: Iterable[Trace], digester: Digester | None) -> Iterator[Event]:
    """The logs' events. A session that an earlier log also had gets a number, so that the two stay apart."""
    logs_with_id = Counter[str]()
    for log in logs:
        names: dict[str, str] = {}
        session_id = log.format
        for _, event in log.entries:
            if log.format == NATIVE_FORMAT:
                raise InputError("this is a trace already", remedy="Check it with `ax-audit check`.", path=log.path)
            if isinstance(event, Cut):
                yield EvidenceGap(session_id=session_id, reason="a line of the log is cut short")
                continue
            if event.session_id not in names:
                logs_with_id[event.session_id] += 1
                number = logs_with_id[event.session_id]
                names[event.session_id] = event.session_id if number == 1 else f"{event.session_id}#{number}"
            session_id = names[event.session_id]
            action = getattr(event, "action", None)
            if digester and isinstance(action, Action):
                event = replace(event, action=digester.action(action))
            yield replace(event, session_id=session_id)
