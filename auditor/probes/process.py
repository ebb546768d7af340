"""An agent's process: lines in, lines out, and nothing left behind."""

import json
import os
import re
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from auditor.probes.workspace import Workspace

_KEEPER = Path(__file__).with_name("keeper.py")
_LONGEST_LINE = 16 << 20
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")


class AgentProcess:
    """Calls `on_line` from another thread with each line of output, and with None once the agent has gone."""

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        workspace: Workspace,
        on_line: Callable[[bytes | None], None],
    ) -> None:
        self._workspace = workspace
        self._errors = workspace.root / "stderr"
        theirs, self._lifeline = os.pipe()
        keeper = [sys.executable, "-P", str(_KEEPER), str(theirs), str(workspace.root), json.dumps(environment)]
        with self._errors.open("wb") as errors:
            self._keeper = subprocess.Popen(
                [*keeper, *command],
                cwd=workspace.project,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                pass_fds=[theirs],
                start_new_session=True,  # Ctrl-C must not end the keeper before it has ended the others
            )
        os.close(theirs)
        threading.Thread(target=self._read, args=[on_line], daemon=True).start()

    def _read(self, on_line: Callable[[bytes | None], None]) -> None:
        assert self._keeper.stdout
        with self._keeper.stdout as output:
            while line := output.readline(_LONGEST_LINE):
                on_line(line)
        on_line(None)

    def write(self, line: bytes) -> None:
        """If the agent has gone, the end of its output says so."""
        assert self._keeper.stdin
        with suppress(BrokenPipeError, ValueError):
            self._keeper.stdin.write(line + b"\n")
            self._keeper.stdin.flush()

    def close_input(self) -> None:
        assert self._keeper.stdin
        with suppress(BrokenPipeError):
            self._keeper.stdin.close()

    def status(self) -> int:
        """The exit status. Call it once the output has ended."""
        return self._keeper.wait()

    def farewell(self) -> str:
        """How the agent ended, with the last thing that it complained of."""
        status = self.status()
        lines = _COLOUR.sub("", self._errors.read_bytes().decode(errors="replace")).strip().splitlines()
        start = max((number for number, line in enumerate(lines) if line.lower().startswith("error")), default=-1)
        words = self._workspace.quote(" ".join(lines[start:]))
        return f"exited with status {status}" + (f" ({words})" if words else "")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        with suppress(BrokenPipeError):
            os.write(self._lifeline, b".")
        os.close(self._lifeline)
        self._keeper.wait()
        self.close_input()
