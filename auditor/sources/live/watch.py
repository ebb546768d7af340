"""Watches functions from outside. A watcher can neither change a call nor make it fail."""

import atexit
import inspect
import os
import sys
from asyncio import CancelledError
from collections.abc import Callable, Generator, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass
from functools import wraps
from types import CodeType, FrameType
from typing import Any, NamedTuple, TypeAlias, TypeVar

from auditor.sources.live import effects
from auditor.sources.live.call import Call
from auditor.sources.live.session import Session
from auditor.sources.live.values import site_of
from auditor.traces.events import Action

T = TypeVar("T")


class Outcome(NamedTuple):
    result: Any = None
    error: BaseException | None = None


Watch: TypeAlias = Generator[None, Outcome, None]
Watcher: TypeAlias = Callable[..., Watch | None]
"""Gets the session and the function's arguments. If it yields, the function runs then, and it is sent the outcome."""


@dataclass
class Run:
    """One run of an agent, which a person may stop."""

    outer: "Run | None" = None
    stopped: bool = False

    def is_stopped(self) -> bool:
        return self.stopped or (self.outer is not None and self.outer.is_stopped())


open_sessions: list[Session] = []
scoped_sessions: list[Session] = []  # those that belong to a `with` block
own_session: ContextVar[Session | None] = ContextVar("ax_audit_session", default=None)
under_rule: ContextVar[bool] = ContextVar("ax_audit_rule", default=False)  # the next tool's gate asks only sometimes
current_run: ContextVar[Run | None] = ContextVar("ax_audit_run", default=None)


def current_session() -> Session | None:
    """That of the `with` block around the caller, else the newest one for the whole process, else the newest."""
    own = own_session.get()
    if own is not None and not own.journal.closed:
        return own
    newest_first = open_sessions[::-1]
    return next((session for session in newest_first if session not in scoped_sessions), next(iter(newest_first), None))


def end(session: Session) -> None:
    for sessions in (open_sessions, scoped_sessions):
        with suppress(ValueError):
            sessions.remove(session)
    session.close()


@atexit.register
def _end_all() -> None:
    for session in open_sessions[:]:
        end(session)


def _after_fork() -> None:
    for session in open_sessions:
        session.journal.fork()
        session.forget()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)


class _Watching:
    """Drives a watcher around one call."""

    def __init__(self, watcher: Watcher, args: tuple[Any, ...], kwargs: dict[str, Any]) -> None:
        self.result: Any = None
        self._steps: Watch | None = None
        self._session = session = current_session()
        if session is not None and not session.journal.failure:
            with session.journal, suppress(StopIteration):
                if steps := watcher(session, *args, **kwargs):
                    next(steps)
                    self._steps = steps

    def __enter__(self) -> "_Watching":
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if self._session is not None and self._steps is not None:
            with self._session.journal, suppress(StopIteration):
                self._steps.send(Outcome(self.result, error))


def watched(function: Any, watcher: Watcher) -> Any:
    """The function, with the watcher run around it while a session is open."""

    def plain(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        if not open_sessions:
            return function(*args, **kwargs)
        with _Watching(watcher, args, kwargs) as watching:
            watching.result = function(*args, **kwargs)
        return watching.result

    async def waiting(*args: Any, **kwargs: Any) -> Any:
        __tracebackhide__ = True
        if not open_sessions:
            return await function(*args, **kwargs)
        with _Watching(watcher, args, kwargs) as watching:
            watching.result = await function(*args, **kwargs)
        return watching.result

    return wraps(function)(waiting if inspect.iscoroutinefunction(function) else plain)


def watch_method(owner: type, name: str, watcher: Watcher) -> None:
    method = inspect.getattr_static(owner, name)
    if isinstance(method, classmethod):
        setattr(owner, name, classmethod(watched(method.__func__, watcher)))
    else:
        setattr(owner, name, watched(method, watcher))


def watch_function(function: Any, watcher: Watcher, *, package: str = "") -> None:
    """Watch a function under every name that the modules of `package`, or all modules, have imported it as."""
    replacement = watched(function, watcher)
    for name, module in list(sys.modules.items()):
        if name.startswith(package):
            with suppress(AttributeError):
                names = object.__getattribute__(module, "__dict__")  # leaves a lazy module asleep
                names.update({key: replacement for key, value in list(names.items()) if value is function})


@contextmanager
def holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        with suppress(ValueError):  # a coroutine that was dropped is closed in another context
            variable.reset(token)


def run_tool(
    session: Session,
    call: Call,
    action: Action,
    code: CodeType | None,
    *,
    pauses: tuple[type[BaseException], ...] = (),
    unwrap: Callable[[Outcome], Outcome | None] = lambda outcome: outcome,
) -> Watch:
    """Watch a tool's body. `unwrap` takes the result out of the framework's envelope, or says None for a pause."""
    run = current_run.get()
    if under_rule.get():
        call.waived_by = "rule"
    call.start(action, site_of(code, session.root), stopped=lambda: session.halted or bool(run and run.is_stopped()))
    if code is not None and not effects.marked_names.isdisjoint(code.co_names + code.co_freevars):
        call.acted = False
    with holding(effects.current_call, call), holding(under_rule, False):
        outcome = yield
    found = None if isinstance(outcome.error, pauses) else unwrap(outcome)
    if found is None:
        call.pause()
    else:
        call.finish(found.result, failed=found.error is not None)


def watch_run(*also_stops: type[BaseException]) -> Watcher:
    """A watcher for the function that runs an agent: if it is cancelled, no tool of that run may start any more."""

    def watcher(session: Session, /, *args: Any, **kwargs: Any) -> Watch:
        run = Run(current_run.get())
        with holding(current_run, run), holding(effects.current_call, None):
            outcome = yield
        if isinstance(outcome.error, (CancelledError, KeyboardInterrupt, *also_stops)):
            stop(session, run)

    return watcher


def stop(session: Session, run: Run) -> None:
    run.stopped = True
    session.journal.set_stopped(True, "the run was cancelled")


def called_by_test(session: Session, *passing: str) -> bool:
    """Whether the test function itself made this call, at most by way of the packages named in `passing`."""
    frame: FrameType | None = sys._getframe(1) if session.test else None
    while frame and frame.f_globals.get("__name__", "").startswith(("auditor.", *passing)):
        frame = frame.f_back
    return frame is not None and frame.f_code is session.test
