"""Notices what a tool does after a question in its body got no yes."""

import sys
from contextvars import ContextVar
from functools import cache
from types import FrameType

from auditor.sources.live.call import Call

_DRASTIC = frozenset(
    {"subprocess.Popen", "os.system", "os.posix_spawn", "os.remove", "os.rmdir", "shutil.rmtree", "smtplib.send"}
)
_HOUSEKEEPING = ("tempfile", "logging", "importlib", "_frozen_importlib")

current_call: ContextVar[Call | None] = ContextVar("ax_audit_call", default=None)
marked_names: set[str] = set()
"""The names of the functions marked with `@effect`. A tool that names one has acted only if it called one."""


@cache
def listen() -> None:
    """Start listening to the interpreter's audit events. That cannot be undone, so it waits until it is needed."""
    sys.addaudithook(_notice)


def _notice(event: str, arguments: object) -> None:
    if event in _DRASTIC and (call := current_call.get()) and call.approval_id and not (call.allowed or call.pending):
        frame: FrameType | None = sys._getframe(1)
        while frame and not str(frame.f_globals.get("__name__")).startswith(_HOUSEKEEPING):
            frame = frame.f_back
        call.effect_seen |= frame is None
