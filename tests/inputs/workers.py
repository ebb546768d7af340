"""Work for the pool's tests, in a module that a spawned process can import."""

import os
import re
import signal
import time
from pathlib import Path

from auditor.code.tree import Unreadable


def depth(levels):
    """Recurses through C, which uses the thread's own stack."""
    return levels and 1 + max(map(depth, [levels - 1]))


class Worker:
    def __init__(self):
        self.done = 0
        self.kept = []

    def __call__(self, item):
        self.done += 1
        match item.split(":"):
            case ["raise"]:
                raise KeyError("lost")
            case ["refuse"]:
                raise Unreadable("is odd", "Mend it.", 3)
            case ["segfault"]:
                signal.raise_signal(signal.SIGSEGV)
            case ["exit"]:
                os._exit(0)
            case ["hang"]:
                re.match("(a+)+$", "a" * 80 + "b")  # holds the interpreter
            case ["grow"]:
                while True:
                    self.kept.append(b"x" * 10_000_000)
            case ["only-when-fresh"] if self.done > 1:
                os.abort()
            case ["unpicklable"]:
                return lambda: None
            case ["recurse", levels]:
                return depth(int(levels))
            case ["who", _]:
                return os.getpid(), self.done
            case ["slow", _]:
                time.sleep(0.06)
                return os.getpid(), self.done
            case ["wait", folder]:
                Path(folder, str(os.getpid())).touch()
                time.sleep(600)
        return item.upper()
