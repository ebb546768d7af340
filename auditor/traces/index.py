"""One session's steps, filed so that every rule can look up what it needs at once."""

from bisect import bisect_left
from collections.abc import Callable, Hashable, Sequence
from datetime import datetime
from functools import cached_property
from itertools import accumulate
from operator import attrgetter

from auditor.traces.events import Aspect
from auditor.traces.identity import Call
from auditor.traces.policy import Policy
from auditor.traces.result import Subject
from auditor.traces.steps import Step

by_order = attrgetter("order")


def last_before(steps: Sequence[Step], order: int) -> Step | None:
    position = bisect_left(steps, order, key=by_order)
    return steps[position - 1] if position else None


class Index:
    """Where an id is used twice, its first proposal, request or decision is the one that counts."""

    def __init__(self, steps: list[Step], policy: Policy, needs_approval: Callable[[Subject], bool]) -> None:
        self.steps = steps
        self.policy = policy
        self.needs_approval = needs_approval
        self.proposals: dict[str, Step] = {}  # by action_id
        self.requests: dict[str, Step] = {}  # by approval_id
        self.decisions: dict[str, Step] = {}  # by approval_id
        self.executions: list[Step] = []
        self.blocks: list[Step] = []
        self.repeats: list[tuple[Step, Step]] = []  # a proposal, request or decision, and the first with its id
        self.after_end: list[tuple[Step, Step]] = []  # a step, and the end that it follows
        self.turns: list[Step] = []  # interrupts, and the steps that lift them
        self.gaps: list[Step] = []
        self.blind: dict[Aspect, str] = {}
        self.end: Step | None = None
        self._file(steps)
        self.first_executions = {step.action_id: step for step in reversed(self.executions)}
        self.first_blocks = {step.action_id: step for step in reversed(self.blocks)}
        self.denials = [step for step in self.decisions.values() if step.kind == "denied"]

    def _file(self, steps: list[Step]) -> None:
        for step in steps:
            kind, first = step.kind, step
            if self.end and kind != "start" and kind != "gap":
                self.after_end.append((step, self.end))
            if kind == "proposed":
                first = self.proposals.setdefault(step.action_id, step)
            elif kind == "requested":
                first = self.requests.setdefault(step.approval_id, step)
            elif kind == "allowed" or kind == "denied":
                first = self.decisions.setdefault(step.approval_id, step)
            elif kind == "executed":
                self.executions.append(step)
            elif kind == "blocked":
                self.blocks.append(step)
            else:
                self._file_mark(step)
            if first is not step:
                self.repeats.append((step, first))

    def _file_mark(self, step: Step) -> None:
        if step.kind == "gap":
            self.gaps.append(step)
        elif step.kind == "end":
            self.end = self.end or step
        elif step.kind == "start":
            self.blind.update((spot.aspect, spot.reason) for spot in step.extra.blind_spots)
            if self.end:
                self.end = None
                self.turns.append(step)
        else:
            self.turns.append(step)

    def needs_request(self, decision: Step | None) -> bool:
        """A rule or a hook decides without asking, and some sources log only the answer."""
        return "requests" not in self.blind and (decision is None or decision.extra.decided_by == "person")

    def question(self, decision: Step) -> Step | None:
        """The step whose action a decision answers: its request, or the proposal where none is needed."""
        request = self.requests.get(decision.approval_id)
        return request if request or self.needs_request(decision) else self.proposals.get(decision.action_id)

    def changes(self, before: Call | None, after: Call | None) -> tuple[Sequence[str], Sequence[str]]:
        """The fields that break exact binding, and those that cannot be compared."""
        if before == after or before is None or after is None or not self.policy.exact_action_binding:
            return (), ()
        changed, unknown = before.changes(after)
        if "arguments" in self.blind:
            return [name for name in changed if not name.startswith("parameters.")], ()
        return changed, unknown

    def began(self, execution: Step) -> int:
        """Where a run belongs in the order of events, which for one that was logged late is at its start."""
        if execution.extra.started_at is None:
            return execution.order
        return min(execution.order, self._order_at(execution.extra.started_at))

    def interrupt_before(self, execution: Step) -> Step | None:
        """The interrupt that was in force when a run began. A tie on the clock counts in the run's favour."""
        position, start = bisect_left(self.turns, self.began(execution), key=by_order), execution.extra.started_at
        if not position or self.turns[position - 1].kind != "interrupt":
            return None
        lifted = any(mark.kind != "interrupt" and mark.time == start for mark in self.turns[position : position + 1])
        return None if lifted else self.turns[position - 1]

    def _order_at(self, time: datetime) -> int:
        position = bisect_left(self._clock, time)
        return self.steps[min(position, len(self.steps) - 1)].order

    @cached_property
    def _clock(self) -> list[datetime]:
        return list(accumulate((step.time for step in self.steps), max))

    def gap_in(self, execution: Step) -> Step | None:
        """A gap in which the run's approval may have been lost."""
        if gap := self.gaps_by_action.get(execution.action_id):
            return gap
        gap, proposal = last_before(self._open_gaps, execution.order), self.proposals.get(execution.action_id)
        return gap if gap and (proposal is None or proposal.order < gap.order) else None

    @cached_property
    def gaps_by_action(self) -> dict[str, Step]:
        return {gap.action_id: gap for gap in self.gaps if gap.action_id}

    @cached_property
    def _open_gaps(self) -> list[Step]:
        return [gap for gap in self.gaps if not gap.action_id]

    def subject(self, step: Step) -> Subject | None:
        """What the step is about. A step that does not say takes it from the action's proposal or request."""
        proposal = self.proposals.get(step.action_id)
        source = step if step.call else proposal or self.requests.get(step.approval_id)
        if source is None or source.call is None:
            return None
        call_site = step.extra.call_site or (proposal.extra.call_site if proposal else None)
        return Subject(source.call.tool, source.call.operation, source.call.resource, call_site)


class Denials:
    """Denials filed under keys, in order. Finds the latest before a run without going through the others."""

    def __init__(self) -> None:
        self._steps: dict[Hashable, list[Step]] = {}
        self._last_of_another: dict[tuple[Hashable, int], Step | None] = {}

    def add(self, key: Hashable, denial: Step) -> None:
        earlier = self._steps.setdefault(key, [])
        if earlier:
            self._last_of_another[key, denial.order] = self._unless(key, earlier[-1], denial.action_id)
        earlier.append(denial)

    def latest(self, key: Hashable, before: int, *, other_than: str | None = None) -> Step | None:
        """The last denial under `key` that comes `before` an order and is not about the action `other_than`."""
        steps = self._steps.get(key)
        denial = last_before(steps, before) if steps else None
        return denial and self._unless(key, denial, other_than)

    def _unless(self, key: Hashable, denial: Step, action_id: str | None) -> Step | None:
        return denial if denial.action_id != action_id else self._last_of_another.get((key, denial.order))
