"""The only way to stdout and stderr, and the exit codes."""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TextIO

import typer

from auditor.errors import InputError
from auditor.reports.plain import inert, printable

EXIT_CODES = {"PASS": 0, "FAIL": 1, "INCOMPLETE": 3}
EXIT_ERROR = 2
EXIT_INTERRUPTED = 130
PROGRESS_DELAY = 1.0  # seconds; a shorter run shows no bar


def new_app() -> typer.Typer:
    """A Typer app with plain help, which needs no slow import."""
    return typer.Typer(
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def say(text: str, *, utf8: bool = False) -> None:
    """Write to stdout as it is. A reader that went away is no error, so the exit code still tells the verdict."""
    try:
        _write(sys.stdout, text, "utf-8" if utf8 else None)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise InputError(
            f"cannot write to standard output: {error.strerror}", remedy="Free some space, or send it elsewhere."
        ) from error


def warn(*lines: str) -> None:
    """Write lines, which may hold untrusted text, to stderr."""
    with suppress(OSError):
        _write(sys.stderr, inert("".join(f"{printable(line)}\n" for line in lines)), None)


def _write(stream: TextIO | None, text: str, encoding: str | None) -> None:
    if stream is None:  # closed before the program started
        return
    try:
        stream.flush()
        stream.buffer.write(text.encode(encoding or stream.encoding, "backslashreplace"))
        stream.buffer.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())  # or the flush at exit would fail again
        raise


def wants_colour() -> bool:
    """Whether stdout is a terminal whose user has not turned colour off."""
    return _is_terminal(sys.stdout) and not os.environ.get("NO_COLOR")


def _is_terminal(stream: TextIO | None) -> bool:
    return stream is not None and stream.isatty() and os.environ.get("TERM") != "dumb"


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[int, int], None] | None]:
    """A `(done, total)` callback that draws a bar on stderr once a run has taken a while. None off a terminal."""
    if not _is_terminal(sys.stderr):
        yield None
        return
    due = time.monotonic() + PROGRESS_DELAY
    draw: Callable[[int, int], None] | None = None
    with ExitStack() as stack:

        def advance(done: int, total: int) -> None:
            nonlocal due, draw
            if time.monotonic() >= due:
                draw = draw or stack.enter_context(_bar(label))
                draw(done, total)
                due = time.monotonic() + 0.1

        yield advance


@contextmanager
def _bar(label: str) -> Iterator[Callable[[int, int], None]]:
    from rich.console import Console
    from rich.progress import Progress

    # No refresh thread: workers may be forked while the bar is up.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False, redirect_stdout=False) as bar:
        task = bar.add_task(label, total=None)
        yield lambda done, total: bar.update(task, completed=done if total else 0, total=total or None, refresh=True)
