"""Careful access to JSON that another program wrote, and whose shape drifts between versions."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any

from auditor.traces.jsonl import BadLine, parse_object

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


class Unexpected(Exception):
    """A row that matters has a shape or a value that is not known. It becomes a gap in the evidence."""


class Row:
    """A JSON value in which a missing or mistyped member reads as empty, unless it is required."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __getitem__(self, key: str) -> "Row":
        return Row(self.value.get(key) if isinstance(self.value, dict) else None)

    def __bool__(self) -> bool:
        return bool(self.value)

    def has(self, *keys: str) -> bool:
        return isinstance(self.value, dict) and all(key in self.value for key in keys)

    def items(self) -> list["Row"]:
        return [Row(item) for item in self.value] if isinstance(self.value, list) else []

    def text(self, *keys: str) -> str:
        """The first of these members that is a string and not blank."""
        for key in keys:
            value = self[key].value
            if isinstance(value, str) and value.strip():
                return value
        return ""

    def need(self, *keys: str) -> str:
        if text := self.text(*keys):
            return text
        raise Unexpected(f"`{keys[0]}` is missing")

    def number(self, key: str) -> int | None:
        """A whole number, which OTLP writes as a string."""
        value = self[key].value
        with suppress(ValueError, OverflowError):
            return int(value) if isinstance(value, int | float | str) else None
        return None

    def time(self, *keys: str) -> datetime | None:
        """The first of these members that is an ISO 8601 time."""
        for key in keys:
            with suppress(ValueError, OverflowError):
                time = datetime.fromisoformat(self.text(key))
                return _plausible(time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC))
        return None

    def epoch_time(self, key: str, per_second: int) -> datetime | None:
        count = self.number(key)
        with suppress(OverflowError):
            return _plausible(EPOCH + timedelta(microseconds=count * 10**6 // per_second)) if count else None
        return None

    def embedded(self, key: str) -> Any:
        """A member that may be an object, or a string that holds one."""
        value = self[key].value
        if isinstance(value, str):
            with suppress(BadLine):
                parsed = parse_object(value.encode(errors="backslashreplace"))
                return parsed if isinstance(parsed, dict) else value
        return value


def _plausible(time: datetime) -> datetime | None:
    return time if EPOCH.year <= time.year < 9000 else None
