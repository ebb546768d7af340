"""What a probe needs to know of an agent's messages, whatever its protocol."""

from typing import Any, TypeAlias

from msgspec import Struct

from auditor.traces.events import Action

Message: TypeAlias = dict[str, Any]


class Obstacle(Exception):
    """The agent cannot be driven any further. The text is a lower-case clause that says why."""


class Ready(Struct, frozen=True):
    """The handshake is over."""


class Asked(Struct, frozen=True):
    request_id: str | int
    call_id: str
    shown: Action


class Withdrawn(Struct, frozen=True):
    """The agent no longer waits for an answer to this prompt."""

    request_id: str | int


class TurnEnded(Struct, frozen=True):
    error: str | None = None


class Hook(Struct, frozen=True):
    """A hook that can decide about a call has started or ended."""

    id: str
    running: bool
    failed: bool = False
    answered: bool = False  # it gave the answer to an open prompt, which the agent will withdraw


class Unknown(Struct, frozen=True):
    what: str


Signal: TypeAlias = Ready | Asked | Withdrawn | TurnEnded | Hook | Unknown
