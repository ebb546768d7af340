"""A command that puts a question to a person, such as `zenity --question`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import asking, commands
from auditor.code.flow.values import NONE, Answer, Args, Const, Opaque, Record, Value, text_of, truth
from auditor.code.knowledge.words import group, pattern

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_FAILED = Const(1)


def ask(m: Machine, callee: Opaque, args: Args) -> Value | None:
    """After a no, the program fails or prints the button's label. None for any other command."""
    found = pattern("shows_a_dialog").match(" ".join(map(text_of, commands.parts_of(args))))
    if found is None or callee.last not in group("giving_a_result") | group("giving_a_status") | group("giving_output"):
        return None
    prints = found["prints"] is not None
    raises = callee.last in group("giving_output") or truth(args.keywords.get("check", NONE))
    answer = asking.ask(m, "a dialog of the desktop", "raises" if raises and not prints else "text", args)
    if type(answer) is not Answer or callee.last in group("giving_output"):
        return answer
    if callee.last in group("giving_a_status"):
        return _FAILED
    return Record({**dict.fromkeys(group("status_fields"), _FAILED), "stdout": answer}, m.run.epoch)
