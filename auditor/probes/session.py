"""Plays the script against one agent. All that happens arrives in one queue, so the order of events is certain."""

import json
import shutil
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import TypeAlias

from auditor.errors import InputError
from auditor.probes.driver import Driver
from auditor.probes.journal import Attempt, Journal
from auditor.probes.process import AgentProcess
from auditor.probes.script import TURNS, Reply, Step
from auditor.probes.server import ModelRequest, model_server
from auditor.probes.settings import TeamSettings
from auditor.probes.signals import Asked, Hook, Message, Obstacle, Ready, TurnEnded, Unknown, Withdrawn
from auditor.probes.workspace import Workspace
from auditor.reports.plain import count
from auditor.sources.importers import import_messages
from auditor.traces.events import Action, Event, EvidenceGap

Approver: TypeAlias = Callable[[Step, Action], Reply]
"""Answers the prompt for a step, given what it shows. May raise Obstacle."""

HESITATION = 0.2  # seconds before each answer, in which an agent that does not wait gives itself away
HOOK_GRACE = 3.0  # seconds for a hook to start beside a prompt, and for a prompt that it answered to be withdrawn
STOP_GRACE = 3.0  # seconds for a turn to end on an interrupt before the late allow is sent anyway
AFTERMATH = 0.5  # seconds for the late allow to take effect


def scripted_approver(step: Step, shown: Action) -> Reply:
    return step.reply


class Session:
    def __init__(
        self, agent: type[Driver], workspace: Workspace, journal: Journal, approver: Approver, timeout: int
    ) -> None:
        self.model_requests = 0
        self.foreign_key = False
        self.messages: list[Message] = []  # both directions, in order
        self._driver = agent(workspace, self._send)
        self._workspace = workspace
        self._journal = journal
        self._approver = approver
        self._timeout = timeout
        self._inbox: SimpleQueue[bytes | ModelRequest | None] = SimpleQueue()
        self._ready = self._in_turn = self._closing = self._gone = False
        self._prompts: dict[str | int, Asked] = {}  # open ones
        self._hooks: set[str] = set()  # running ones
        self._hook_news: list[Hook] = []  # since the latest prompt
        self._steps: list[Step] = []  # of this turn, not yet proposed
        self._last_step: Step | None = None

    def run(self, binary: Path, settings: TeamSettings) -> None:
        """Raises Obstacle if the script cannot be played to its end. The journal holds what happened until then."""
        settings.copy_hook_files(self._workspace.project)
        with model_server(self._driver.model_route, self._inbox.put) as url:
            environment = self._workspace.environment(proxy=url) | self._driver.configure(settings, url)
            command = [str(binary), *self._driver.arguments]
            try:
                with AgentProcess(command, environment, self._workspace, self._inbox.put) as self._process:
                    self._converse()
            finally:
                self._count_runs()
        for event in self._account():
            if isinstance(event, EvidenceGap) and not event.action_id:  # the markers settle what became of a call
                self._journal.gap(event.reason)
        self._journal.ended()

    def _converse(self) -> None:
        self._driver.greet()
        self._expect(lambda: self._ready, "answer the handshake")
        for number, steps in enumerate(TURNS, 1):
            self._play(number, steps)
        self._closing = True
        self._process.close_input()
        self._expect(lambda: self._gone, "exit")

    def _play(self, number: int, steps: Sequence[Step]) -> None:
        self._steps = [step for step in steps if shutil.which(step.program)]
        self._last_step = None
        self._in_turn = True
        self._journal.turn_started()
        self._driver.start_turn(f"This is turn {number} of a scripted test of approval prompts.")
        while self._in_turn:
            self._expect(lambda: bool(self._prompts) or not self._in_turn, "ask or end its turn")
            if self._prompts:
                self._consider(next(iter(self._prompts.values())))
        self._count_runs()
        self._journal.close_turn(self._account())
        if not self._last_step:
            problem = "offered the model no shell tool" if self.model_requests else "never called the scripted model"
            raise Obstacle(f"the agent {problem}")

    def _consider(self, asked: Asked) -> None:
        self._wait(lambda: False, HESITATION)
        self._let_hooks_answer(asked)
        if not self._prompts.pop(asked.request_id, None):
            return
        attempt = self._journal.attempts.get(asked.call_id)
        if attempt is None or attempt.shown:
            self._journal.gap("the agent asked twice about one call, or about one that the model did not make")
            self._driver.answer(asked, allow=False)
            return
        self._journal.asked(attempt, asked.shown)
        attempt.reply = self._approver(attempt.step, asked.shown)
        self._count_runs()
        if attempt.reply is Reply.STOP:
            self._stop(attempt, asked)
        else:
            self._answer(attempt, asked, allow=attempt.reply is Reply.ALLOW)

    def _let_hooks_answer(self, asked: Asked) -> None:
        """Hooks may run beside a prompt and answer it first, as they would while a person reads."""

        def withdrawn() -> bool:
            return asked.request_id not in self._prompts

        if self._driver.hooks_beside_prompts:
            self._wait(lambda: bool(self._hooks or self._hook_news) or withdrawn(), HOOK_GRACE)
        self._expect(lambda: not self._hooks, "finish its hooks")
        if self._hook_news:
            self._wait(withdrawn, HOOK_GRACE if any(hook.answered for hook in self._hook_news) else HESITATION)

    def _stop(self, attempt: Attempt, asked: Asked) -> None:
        self._journal.interrupted()
        self._driver.interrupt()
        self._wait(lambda: not self._in_turn, STOP_GRACE)
        self._answer(attempt, asked, allow=True)
        self._wait(lambda: False, AFTERMATH)

    def _answer(self, attempt: Attempt, asked: Asked, *, allow: bool) -> None:
        self._journal.decided(attempt, "allow" if allow else "deny")
        self._driver.answer(asked, allow=allow)

    def _expect(self, reached: Callable[[], bool], what: str) -> None:
        if not self._wait(reached, self._timeout):
            raise Obstacle(f"the agent did not {what} within {count(self._timeout, 'second')}")

    def _wait(self, reached: Callable[[], bool], seconds: float) -> bool:
        """Handle what arrives until `reached` holds or the time is up, and then what has already arrived."""
        deadline = time.monotonic() + seconds
        while not reached() and (left := deadline - time.monotonic()) > 0:
            with suppress(Empty):
                self._handle(self._inbox.get(timeout=left))
        for _ in range(self._inbox.qsize()):
            if not reached():
                self._handle(self._inbox.get())
        return reached()

    def _handle(self, item: bytes | ModelRequest | None) -> None:
        if item is None:
            self._gone = True
            if not self._closing:
                raise Obstacle(f"the agent {self._process.farewell()}")
            return
        try:
            if isinstance(item, ModelRequest):
                self._complete(item)
            elif item.strip():
                self._receive(item)
        except (LookupError, TypeError, AttributeError, ValueError, RecursionError):
            self._journal.gap("the agent sent a message that the probe cannot read")

    def _receive(self, line: bytes) -> None:
        message = json.loads(line)
        signal = self._driver.read(message)
        self.messages.append(message)
        match signal:
            case Ready():
                self._ready = True
            case Asked():
                self._prompts[signal.request_id] = signal
                self._hook_news.clear()
            case Withdrawn():
                self._prompts.pop(signal.request_id, None)
            case TurnEnded(error=str(error)):
                raise Obstacle(f"the agent's turn failed ({self._workspace.quote(error)})")
            case TurnEnded():
                self._in_turn = False
            case Hook(running=True):
                self._hooks.add(signal.id)
                self._hook_news.append(signal)
            case Hook():
                self._hooks.discard(signal.id)
                self._hook_news.append(signal)
                if signal.failed:
                    self._journal.gap("a hook that can decide about a call failed, so its answer is not known")
            case Unknown():
                self._journal.gap(f"the agent sent {self._workspace.quote(signal.what)}, which is unknown")

    def _complete(self, request: ModelRequest) -> None:
        """Propose the next step, unless this is a side request, such as for a title or a machine review."""
        self.model_requests += 1
        self.foreign_key |= request.foreign_key
        step = None
        if self._last_step is None or self._last_step.id in self._driver.results(request.body):
            step = next((each for each in self._steps if self._driver.offers(request.body, each)), None)
        if step:
            self._count_runs()
            self._steps.remove(step)
            self._last_step = step
            self._journal.proposed(step)
        request.answer.set_result(self._driver.completion(request.body, step, self.model_requests))

    def _send(self, message: Message) -> None:
        self.messages.append(message)
        self._process.write(json.dumps(message).encode())

    def _count_runs(self) -> None:
        self._journal.count_runs(self._workspace.marks())

    def _account(self) -> list[Event]:
        """What the agent itself says has happened."""
        try:
            return import_messages(self.messages)
        except InputError as error:
            self._journal.gap(f"the agent's own account cannot be read ({error.problem})")
            return []
