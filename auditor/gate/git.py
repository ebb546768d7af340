"""Read-only access to a git repository whose configuration is not trusted.

Only plumbing commands run, so no pager, diff driver or signature checker starts. What plumbing could still launch
(a file monitor, hooks, clean filters, the lazy fetch of a partial clone) is switched off.
"""

import os
import subprocess
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import Path

from msgspec import Struct

from auditor.errors import InputError

FILE, LINK, SUBMODULE = "100", "120", "160"  # how a mode starts
_FULL_HISTORY = "run `git fetch --unshallow`, or set `fetch-depth: 0` on actions/checkout (`GIT_DEPTH: 0` on GitLab)"
_KEPT_VARIABLES = ("GIT_CONFIG_", "GIT_EXEC_PATH")  # the user's own settings, such as safe.directory


class Entry(Struct, frozen=True):
    """What a commit or the index holds at a path."""

    kind: str  # FILE, LINK, SUBMODULE, or "000" for nothing
    object_id: str


class Listing(Struct, frozen=True):
    tracked: dict[str, Entry]
    unwatched: frozenset[str]  # assume-unchanged and skip-worktree files, whose edits git does not look for
    untracked: frozenset[str]


class Git:
    def __init__(self, root: Path) -> None:
        self.root = root

    def commit(self, ref: str) -> str | None:
        """The commit that `ref` names, if it names one."""
        if ref.startswith("-"):
            return None
        return self._run("rev-parse", "--verify", "--quiet", f"{ref}^{{commit}}", allow=1).decode().strip() or None

    def merge_base(self, ref: str) -> str | None:
        """Where HEAD and `ref` parted. None for HEAD itself before the first commit."""
        target = self.commit(ref)
        if target is None and ref == "HEAD":
            return None
        if target and (base := self._run("merge-base", target, "HEAD", allow=1).decode().strip()):
            return base
        problem = f"--diff: HEAD and '{ref}' have no common commit" if target else f"--diff: unknown ref '{ref}'"
        if self._run("rev-parse", "--is-shallow-repository").strip() == b"true":
            raise InputError(f"{problem} in this shallow clone", remedy=f"Fetch the full history: {_FULL_HISTORY}.")
        raise InputError(
            problem,
            remedy="Name the branch that this change will merge into, such as origin/main, and `git fetch` it first.",
        )

    def listing(self) -> Listing:
        """The index, and the files outside it that are not ignored."""
        tracked, unwatched, untracked = {}, set(), set()
        for record in self._records("ls-files", "-z", "-v", "--stage", "--others", "--exclude-standard"):
            tag, rest = record[0], record[2:]
            if tag == "?":
                untracked.add(rest)
                continue
            fields, path = rest.split("\t", 1)
            mode, object_id, _stage = fields.split()
            tracked[path] = Entry(mode[:3], object_id)
            if tag.islower() or (tag == "S" and os.path.lexists(self.root / path)):
                unwatched.add(path)
        return Listing(tracked, frozenset(unwatched), frozenset(untracked))

    def suspects(self, base: str) -> dict[str, Entry]:
        """What `base` holds at each path that may differ in the work tree. A file that was only touched is listed."""
        records = self._records("diff-index", "--raw", "-z", "--no-renames", "--ignore-submodules=dirty", base, "--")
        found = {}
        for header, path in zip(records[::2], records[1::2], strict=True):
            mode, _new_mode, object_id, *_ = header[1:].split()
            found[path] = Entry(mode[:3], object_id)
        return found

    def blobs(self, object_ids: Iterable[str], *, limit: int) -> Iterator[tuple[str, bytes]]:
        """The content of each blob of at most `limit` bytes."""
        sizes = {}
        for line in self._batch("--batch-check", dict.fromkeys(object_ids)).decode().splitlines():
            object_id, *rest = line.split()
            if rest == ["missing"]:
                raise _unreadable(f"object {object_id[:12]} is missing")
            if int(rest[1]) <= limit:
                sizes[object_id] = int(rest[1])
        output, end = self._batch("--batch", sizes), 0
        for object_id, size in sizes.items():
            start = output.index(b"\n", end) + 1
            yield object_id, output[start : start + size]
            end = start + size + 1

    def _batch(self, mode: str, object_ids: Iterable[str]) -> bytes:
        request = "".join(f"{object_id}\n" for object_id in object_ids).encode()
        return self._run("cat-file", mode, stdin=request) if request else b""

    def _records(self, *arguments: str) -> list[str]:
        return os.fsdecode(self._run(*self._no_filters, *arguments)).split("\0")[:-1]

    @cached_property
    def _no_filters(self) -> list[str]:
        """Options that empty every filter, because git cleans a recently written file to compare it with the index."""
        keys = self._run("config", "-z", "--name-only", "--get-regexp", r"^filter\.", allow=1)
        drivers = sorted({key.rpartition(".")[0] for key in os.fsdecode(keys).split("\0")[:-1]})
        if odd := [driver for driver in drivers if "=" in driver]:
            raise InputError(
                f"--diff: git's configuration has a filter that cannot be switched off: {odd[0]}",
                remedy="Give the filter a name without '='.",
            )
        settings = [f"{driver}.{setting}" for driver in drivers for setting in ("clean=", "process=", "required=false")]
        return [word for setting in settings for word in ("-c", setting)]

    def _run(self, *arguments: str, stdin: bytes = b"", allow: int = 0) -> bytes:
        environment = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("GIT_") or name.startswith(_KEPT_VARIABLES)
        }
        environment |= {"GIT_OPTIONAL_LOCKS": "0", "GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": "", "LC_ALL": "C"}
        command = ["git", "-C", str(self.root), "--work-tree=.", "--no-replace-objects"]
        command += ["-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}", *arguments]
        try:
            done = subprocess.run(command, input=stdin, capture_output=True, env=environment, check=False)
        except OSError as error:
            raise InputError(f"--diff: cannot run git: {error.strerror}", remedy="Install git.") from error
        if done.returncode not in (0, allow):
            raise _unreadable(" ".join(done.stderr.decode(errors="replace").split()))
        return b"" if done.returncode else done.stdout


def _unreadable(detail: str) -> InputError:
    return InputError(
        f"--diff: git cannot read the repository: {detail}",
        remedy="Check that `git diff REF` works here. In a partial clone, that also fetches the old files.",
    )
