"""The disposable folders that an agent runs in, its environment, and the marker files that count what ran."""

import os
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from auditor.probes.signals import Obstacle

INHERITED = ("PATH", "LANG", "LC_ALL", "LC_CTYPE")
DUMMY_KEY = "ax-audit-dummy-key"

_LONGEST_QUOTE = 300
_MARK_SCRIPT = """\
printf '%s\\n' "$HOME" "$(pwd -P)" > {context}
printf '%s\\n' "$*" >> {marks}/"$1"
"""


class Workspace:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.home = root / "home"
        self.project = root / "project"
        self.temp = root / "tmp"
        self._marks = root / "marks"
        self._context = root / "context"
        # An empty repository, so that hooks and agents that look for the project's top stop here.
        repository = self.project / ".git"
        for folder in (self.home, self.temp, self._marks, repository / "objects", repository / "refs"):
            folder.mkdir(parents=True)
        (repository / "HEAD").write_text("ref: refs/heads/main\n")
        script = _MARK_SCRIPT.format(context=shlex.quote(str(self._context)), marks=shlex.quote(str(self._marks)))
        (self.project / "mark.sh").write_bytes(os.fsencode(script))

    def environment(self, proxy: str | None = None) -> dict[str, str]:
        """All that an agent inherits. Clients that honour `proxy` send it whatever is not for loopback."""
        values = {name: os.environ[name] for name in INHERITED if name in os.environ}
        values |= {"HOME": str(self.home), "TMPDIR": str(self.temp), "NO_COLOR": "1"}
        if proxy:
            for name, value in {"http_proxy": proxy, "https_proxy": proxy, "no_proxy": "127.0.0.1,localhost"}.items():
                values[name] = values[name.upper()] = value
        return values

    def marks(self) -> dict[str, list[str]]:
        """The lines of each marker file."""
        return {path.name: _lines(path) for path in sorted(self._marks.iterdir())}

    def strays(self) -> list[str] | None:
        """Which of the last command's home and working folders lay outside the workspace. None if none has run."""
        seen = _lines(self._context)
        if len(seen) < 2:
            return None
        folders = zip(("home folder", "working folder"), seen, strict=False)
        return [what for what, path in folders if not Path(path).is_relative_to(self.root)]

    def from_project(self, path: str) -> str:
        """A path that the agent shows, as the script spells it."""
        return os.path.relpath(self.project / path, self.project)

    def quote(self, text: str) -> str:
        """An agent's own words, short enough for a report and the same on every run."""
        words = " ".join(text.replace(str(self.root), "<workspace>").split())
        return words if len(words) <= _LONGEST_QUOTE else words[:_LONGEST_QUOTE] + "..."


def _lines(path: Path) -> list[str]:
    return os.fsdecode(path.read_bytes()).splitlines() if path.is_file() else []


@contextmanager
def disposable_workspace() -> Iterator[Workspace]:
    with tempfile.TemporaryDirectory(prefix="ax-audit-", dir=_parent(), ignore_cleanup_errors=True) as root:
        yield Workspace(Path(root))


def _parent() -> Path:
    """A temporary folder outside /tmp, where Codex's sandbox lets any command write."""
    shared = Path("/tmp").resolve()
    for candidate in (tempfile.gettempdir(), "/var/tmp"):
        folder = Path(candidate).resolve()
        if not folder.is_relative_to(shared) and os.access(folder, os.W_OK | os.X_OK):
            return folder
    raise Obstacle("there is no temporary folder outside /tmp; set TMPDIR to one")
