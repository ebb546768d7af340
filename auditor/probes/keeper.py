"""Runs an agent and ends all its descendants when it exits or when the probe goes away, however that happens.

Started as `keeper.py LIFELINE WORKSPACE ENVIRONMENT COMMAND...`. The probe holds the other end of the pipe LIFELINE
and writes to it when it is done; if the pipe just closes, the probe was killed and the keeper removes WORKSPACE too.
Agents start commands in sessions of their own, so a signal to a process group would miss them.
"""

import ctypes
import json
import os
import select
import shutil
import subprocess
import sys
from collections.abc import Sequence

import psutil

_PR_SET_CHILD_SUBREAPER = 36
_POLL_SECONDS = 0.03
_CANNOT_START = 127


def keep(lifeline: int, environment: dict[str, str], command: Sequence[str]) -> int:
    """The agent's exit status, once nothing that it started is left."""
    adopts_orphans = sys.platform == "linux" and ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0) == 0
    try:
        agent = subprocess.Popen(command, env=environment, start_new_session=True)
    except OSError as error:
        os.write(2, f"cannot start it: {error.strerror}\n".encode())
        return _CANNOT_START
    seen: set[psutil.Process] = set()
    while agent.poll() is None and not select.select([lifeline], [], [], _POLL_SECONDS)[0]:
        if not adopts_orphans:
            seen.update(psutil.Process().children(recursive=True))
    _end_descendants(agent, seen)
    status = agent.wait()
    return status if status >= 0 else 128 - status


def _end_descendants(agent: subprocess.Popen[bytes], seen: set[psutil.Process]) -> None:
    """Repeats, because a process may start another before it dies."""
    untouchable: set[psutil.Process] = set()  # they run as another user, as after sudo
    while alive := seen.union(psutil.Process().children(recursive=True)) - untouchable:
        seen.clear()
        for process in alive:
            try:
                process.kill()
            except psutil.Error:
                untouchable.add(process)
        agent.wait()
        psutil.wait_procs(alive - untouchable, timeout=1)


def main(pipe: str, workspace: str, environment: str, *command: str) -> int:
    lifeline = int(pipe)
    status = keep(lifeline, json.loads(environment), command)
    if select.select([lifeline], [], [], 0)[0] and not os.read(lifeline, 1):
        shutil.rmtree(workspace, ignore_errors=True)
    return status


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
