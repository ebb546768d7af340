"""Finds the project's root, names paths relative to it, and writes files atomically."""

import os
import stat
from collections.abc import Iterable
from pathlib import Path

from auditor.errors import InputError


def project_root(paths: Iterable[Path] = ()) -> Path:
    """The repository around the working directory, else that directory. Paths outside it bring their own root."""
    here = Path.cwd().resolve()
    repository = _repository(here)
    resolved = [os.path.realpath(path) for path in paths]
    if not resolved:
        return repository or here
    shared = Path(os.path.commonpath(resolved))
    if repository and shared.is_relative_to(repository):
        return repository
    folder = shared if shared.is_dir() else shared.parent
    return _repository(folder) or (here if folder.is_relative_to(here) else folder)


def _repository(path: Path) -> Path | None:
    return next((folder for folder in (path, *path.parents) if os.path.lexists(folder / ".git")), None)


def relative(path: Path, root: Path) -> str:
    """`path` as reports name it: from `root`, with forward slashes and links resolved."""
    resolved = Path(os.path.realpath(path))
    try:
        return Path(os.path.relpath(resolved, root)).as_posix()
    except ValueError:  # on another drive
        return resolved.as_posix()


def write_atomically(path: Path, data: bytes) -> None:
    """Replace the file whole or not at all. Links are followed, and a device or pipe is written to directly."""
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)
        else:
            _replace(Path(os.path.realpath(path)), data)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise InputError(
            f"cannot write: {error.strerror}",
            path=str(path),
            remedy="Name a file in a folder that you can write to and that has free space.",
        ) from error


def _replace(target: Path, data: bytes) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".ax-audit-{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            file.write(data)
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
