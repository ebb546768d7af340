"""Tries a callback that asks a person under suppositions in which it may let a call through unasked."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from auditor.code.discover.examine import ONLY_LISTED
from auditor.code.flow.run import Run, Supposing
from auditor.code.flow.selection import NO_NAME

# Walks the callback, perhaps for one tool. Gives the walk if the call may go ahead and no question came up.
Unasked = Callable[[Supposing, str], Run | None]
BY_DEFAULT = "by default it does not ask"
_REASONS = {
    Supposing.DEFAULTS: BY_DEFAULT,
    Supposing.NO_TERMINAL: "it lets the call through if there is no terminal to ask at",
    Supposing.CLAIMED_YES: "the model itself can say that it was confirmed",
}


def find(unasked: Unasked, only_about: Iterable[str]) -> str:
    """How a call gets past the question, if it does. `only_about` are the tools that it names, if it goes by names."""
    reason = next((reason for supposing, reason in _REASONS.items() if unasked(supposing, "")), "")
    if not reason and all(passes_ordinary_calls(unasked, name) for name in only_about or [NO_NAME]):
        return ONLY_LISTED
    return reason


def passes_ordinary_calls(unasked: Unasked, name: str) -> bool:
    trial = unasked(Supposing.ORDINARY_CALL, name)
    return trial is not None and trial.unmatched
