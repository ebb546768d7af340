"""The calls of one session, and which of them a question, an answer or a run is about."""

from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from types import CodeType
from typing import Any

from auditor.sources.live.call import Call
from auditor.sources.live.journal import Journal
from auditor.sources.live.values import site_of, tool_name
from auditor.sources.live.wording import describes, names_tool
from auditor.traces.events import Action

MOST_REMEMBERED = 2_000  # of each kind, so that a server's memory stays bounded
MOST_DENIED = 50  # calls that are kept open in case they run after all; a later run is still ACK007
UNTIED = "somebody answered a question before this run, but the question does not name the call"


@dataclass
class _Answer:
    """An answer to a question that named no call that was known at the time."""

    prompt: str
    allowed: bool | None
    used_for: list[Action] = field(default_factory=list)


class Session:
    """Use it only while holding its journal."""

    def __init__(self, journal: Journal, root: Path) -> None:
        self.journal = journal
        self.root = root
        self.halted = False  # by the application, until it starts a new turn
        self.test: CodeType | None = None  # the test function, whose own calls of a tool are not an agent's
        self.forget()

    def forget(self) -> None:
        self.grants: dict[Hashable, str] = {}
        self._calls: dict[Call, None] = {}
        self._by_key: dict[Hashable, list[Call]] = {}
        self._answers: dict[Hashable, _Answer] = {}

    def propose(
        self, action: Action, key: Hashable = None, scope: Hashable = None, code: CodeType | None = None
    ) -> Call:
        call = Call(self.journal, action, site_of(code, self.root), key, scope)
        if key is not None:
            earlier = [other for other in self._by_key.pop((scope, key), ()) if not other.over]
            self._by_key[scope, key] = [call, *earlier]
            _bound(self._by_key)
        return self._track(call)

    def to_ask(self, action: Action, key: Hashable, scope: Hashable = None, code: CodeType | None = None) -> Call:
        """The call that a question is about. Scripted models reuse ids, so the arguments must match too."""
        same = next((call for call in self._by_key.get((scope, key), ()) if call.action == action), None)
        return self._track(same) if same else self.propose(action, key, scope, code)

    def to_answer(self, action: Action, key: Hashable, scope: Hashable = None) -> Call:
        """The call that an answer is about, even if its arguments have changed since the question."""
        known = self._by_key.get((scope, key), [])
        waiting = [call for call in known if call.pending or (call.from_gate and not call.over)]
        if waiting and all(call.action != action for call in known):
            return waiting[0]
        return self.to_ask(action, key, scope)

    def to_run(
        self, action: Action, key: Hashable = None, scope: Hashable = None, code: CodeType | None = None
    ) -> Call:
        """The call that is about to run: by its id, else one of that tool that has an answer, else a new one."""
        known = self._by_key.get((scope, key), [])
        call = _best([call for call in known if not (call.over or call.running)], action)
        if call is None or call.approval_id is None:
            unclaimed = [other for other in self.waiting(tool_name(action)) if _may_be(other, key, scope)]
            call = _best([other for other in unclaimed if other.approval_id], action) or call
        if call is None:  # the same call, entered again on the strength of the old answer
            call = next((old for old in known if old.ran and old.approval_id and old.action == action), None)
        call = self._track(call) if call else self.propose(action, key, scope, code)
        if call.approval_id is None and not call.pending:
            self._apply_untied(call)
        return call

    def waiting(self, name: str | None = None) -> list[Call]:
        """The calls, oldest first, that neither run nor are over."""
        self._calls = {call: None for call in self._calls if not call.over}
        return [call for call in self._calls if not call.running and name in (None, call.name)]

    def note_answer(self, prompt: str, allowed: bool | None, scope: Hashable = None) -> None:
        """Keep an answer for the calls that follow it."""
        self._answers[scope] = _Answer(prompt, allowed)
        _bound(self._answers)

    def _apply_untied(self, call: Call) -> None:
        answer = self._answers.get(call.scope) or self._answers.get(None)
        if answer is None or call.action in answer.used_for:
            return
        if describes(answer.prompt, call.action, fully=answer.allowed is False):
            answer.used_for.append(call.action)
            call.answer(answer.allowed)
        elif answer.allowed is not False and not answer.used_for:
            call.unseen = UNTIED

    def _track(self, call: Call) -> Call:
        if len(self._calls) > 2 * MOST_DENIED:
            waiting = [other for other in self.waiting() if other is not call]
            for old in [other for other in waiting if other.allowed is False][:-MOST_DENIED]:
                old.close()
            for old in waiting[:-MOST_REMEMBERED]:
                if not (old.pending or old.over):  # a late answer would start the call afresh; a late run would not
                    old.lose("too many calls were waiting at once")
                old.close()
        self._calls[call] = None
        return call

    def close(self, *, complete: bool = True) -> None:
        """End the session. If it was cut short, the calls that are still open stay so."""
        with self.journal:
            for call in self._calls:
                if not call.over and (complete or call.allowed is False):
                    call.close()
            self.forget()
        self.journal.close(complete=complete)


def meant_by(prompt: str, calls: list[tuple[Any, Action]]) -> list[Any]:
    """Of these things, each with its action, those that a question in free form is about."""
    if len(calls) == 1:
        return [calls[0][0]]
    described = [thing for thing, action in calls if describes(prompt, action)]
    named = [thing for thing, action in calls if names_tool(prompt, action)]
    return described or (named if len(named) == 1 else [])


def _may_be(call: Call, key: Hashable, scope: Hashable) -> bool:
    """Without an id on one side or the other, a call is known by its tool alone."""
    return call.key is None or (key is None and scope in (None, call.scope))


def _best(calls: Iterable[Call], action: Action) -> Call | None:
    """An allowed call with these arguments, else any with them, else an allowed one whose arguments were changed."""
    fitting = [call for call in calls if call.allowed or call.action == action or call.unseen]
    return min(fitting, key=lambda call: (call.action != action, not call.allowed), default=None)


def _bound(table: dict[Hashable, Any]) -> None:
    if len(table) > MOST_REMEMBERED:
        del table[next(iter(table))]
