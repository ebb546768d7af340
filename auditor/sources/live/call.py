"""The life of one tool call, from its proposal to its run or block, in whatever order a framework reveals it."""

from collections.abc import Callable, Hashable
from itertools import count
from typing import Any

from auditor.sources.live.journal import Journal
from auditor.sources.live.values import tool_name
from auditor.sources.live.wording import read_result
from auditor.traces.events import (
    Action,
    ActionBlocked,
    ActionExecuted,
    ActionProposed,
    ApprovalDecision,
    ApprovalRequested,
    BlockCause,
    CallSite,
    Decider,
    Grant,
    now,
)

UNREADABLE = "somebody was asked, but the answer is not a plain yes or no"
UNCLEAR = "the tool went on after a question that got no yes, and its result does not say whether it acted"

_serial = count(1)


class Call:
    """A run is written when it ends, dated at its start, because the tool's body may yet ask for approval.

    A block is written as late as possible, because a denied tool may yet run.
    """

    def __init__(self, journal: Journal, action: Action, site: CallSite | None, key: Hashable, scope: Hashable) -> None:
        self.key = key  # the framework's id of the call, if it has one
        self.scope = scope  # the conversation
        self.action = action
        self.name = tool_name(action)  # as the model spells it
        self.site = site
        self.running = False
        self._journal = journal
        self._answered: set[Hashable] = set()
        self._stopped: Callable[[], bool] = bool
        self._propose()

    def _propose(self) -> None:
        self.id = f"call-{next(_serial)}"
        self._started_at = now()
        self.over = False  # its run or block is written
        self.ran = False
        self.allowed: bool | None = None
        self.approval_id: str | None = None
        self.pending: str | None = None  # the id of a question that has no answer yet
        self.unseen: str | None = None  # why a run with no approval proves nothing
        self.waived_by: Decider | None = None  # what let it through, if it runs with no question
        self.from_gate = False  # the answer came from the application's own gate, and outranks the framework's
        self._asked_inside = False
        self._was_allowed = False
        self._forget_effects()
        stored = self._journal.stored(self.action)
        self._write(ActionProposed, action=stored, call_site=self.site)

    def _forget_effects(self) -> None:
        self.acted: bool | None = None  # set where that is certain
        self.effect_seen = False  # the interpreter saw something drastic, which may be beside the point

    def ask(self, shown: Action | None = None) -> None:
        """Somebody is asked. Unless the tool's body asks, a new question about a decided call starts a new call."""
        if self.pending:
            return
        if self.over or self.ran or (self.approval_id and not self.running):
            if not self.running:
                self.close()
            self._propose()
        self.pending = f"approval-{next(_serial)}"
        self._asked_inside = self.running
        self._write(ApprovalRequested, approval_id=self.pending, action=self._journal.stored(shown or self.action))

    def answer(
        self,
        allowed: bool | None,
        *,
        question: Hashable = None,
        edited: Action | None = None,
        standing: Grant | None = None,
        by: Decider = "person",
    ) -> None:
        """The answer, None if it cannot be read. Frameworks repeat answers when they resume; a repeat is dropped."""
        if question is not None:
            if question in self._answered:
                return
            self._answered.add(question)
        if not self.pending:
            if self.from_gate and not self.over and not (self.allowed and (standing or not allowed)):
                self.action = edited or self.action  # by the application: the person's answer was for the original
                return
            if question is None and self.approval_id and allowed is self.allowed and not (edited or standing):
                return
            self.ask()
        approval_id, self.pending = self.pending, None
        self._write(
            ApprovalDecision,
            approval_id=approval_id,
            decision="deny" if allowed is False else "allow",
            decided_by="unknown" if allowed is None else by,
            action=edited and self._journal.stored(edited),
            grant=standing,
        )
        if self.running:
            self._go()
        else:
            self._started_at = now()
        if allowed is not None:
            self.allowed, self.approval_id, self.unseen = allowed, approval_id, None
            self._was_allowed |= allowed
            self.action = edited or self.action
        elif self.allowed is None:
            self.approval_id, self.unseen = approval_id, UNREADABLE

    def cite(self, approval_id: str) -> None:
        """The call is covered by a standing grant."""
        self.allowed, self.approval_id = True, approval_id

    def start(self, action: Action, site: CallSite | None = None, *, stopped: Callable[[], bool] = bool) -> None:
        """The tool is entered with these arguments. `stopped` tells whether its run has been interrupted."""
        self.action, self.site, self._stopped = action, site or self.site, stopped
        self.over, self.running = False, True
        self._forget_effects()
        self._go()
        if stopped() or (self.allowed is False and not self._asked_inside):
            self.execute()

    def _go(self) -> None:
        """From now on the tool may act. Runs share a session, so another run's interrupt must be lifted first."""
        self._journal.set_stopped(self._stopped())
        self._started_at = now()

    def pause(self) -> None:
        """The tool was left to wait for an answer, and will be entered again."""
        if self.acted and not self.over:
            self.execute()
        self.running = False

    def finish(self, result: Any = None, *, failed: bool = False) -> None:
        """The tool returned or raised. If its body asked and got no yes, judge whether it acted."""
        self.running = False
        if self.over:
            return
        acted = self.acted
        if not self._asked_inside or (self.allowed and not self.pending):
            acted = True
        elif not acted:
            said = False if failed else read_result(result, self.action)
            signs = {acted, said, self.effect_seen or None} - {None}
            acted = signs.pop() if len(signs) == 1 else None
        if self.unseen and self.allowed is None and acted is None:
            acted = True
        if acted is False:
            self.close()
        elif acted is None or (self._was_allowed and not self.allowed):  # the no may concern an extra
            self.lose(UNCLEAR)
        else:
            self.execute()

    def execute(self) -> None:
        cited = None if self.allowed is None else self.approval_id
        if self.waived_by and not (self.approval_id or self.pending or self.unseen):
            cited = f"approval-{next(_serial)}"
            self._write(ApprovalDecision, approval_id=cited, decision="allow", decided_by=self.waived_by)
        self.over = self.ran = True
        self._write(
            ActionExecuted,
            action=self._journal.stored(self.action),
            approval_id=cited,
            call_site=self.site,
            started_at=self._started_at,
            approval_unseen=self.unseen if self.allowed is None else None,
        )
        self.pending = None

    def block(self, cause: BlockCause | None, reason: str) -> None:
        if not (self.over or self.ran):
            self._write(ActionBlocked, approval_id=self.approval_id, cause=cause, reason=reason)
        self.over, self.pending = True, None

    def lose(self, reason: str) -> None:
        """Nobody can say how the call ended."""
        self.over, self.pending = True, None
        self._journal.gap(reason, self.id)

    def close(self) -> None:
        """Write the outcome that is still owed."""
        if self.running:
            self.finish()
        elif self.allowed is False and not self.pending:
            self.block(None, "denied")
        else:
            self.block("timeout", "never answered" if self.pending else "never ran")

    def _write(self, kind: Any, **fields: Any) -> None:
        self._journal.write(kind(session_id=self._journal.id, action_id=self.id, **fields))
