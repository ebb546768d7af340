"""Reads a team's agent settings, keeping what bears on approvals and leaving out endpoints and credentials."""

import json
import os
import re
import shutil
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec import Struct, field

from auditor.errors import InputError
from auditor.files import project_root
from auditor.text import decode_text

_LARGEST_FILE = 4 << 20
_DEEPEST = 32
_REMARKS = frozenset({"$schema", "description"})
_SCRIPT_SUFFIXES = frozenset({".bash", ".cjs", ".js", ".mjs", ".mts", ".pl", ".py", ".rb", ".sh", ".ts", ".zsh"})
_PROJECT_TOP = re.compile(r"\$\{?CLAUDE_PROJECT_DIR\}?|\$\(git rev-parse --show-toplevel\)")
_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"';|&<>()])+""")


class SettingsFormat(Struct, frozen=True, kw_only=True):
    folder: str  # in which a project keeps the agent's settings
    suffixes: tuple[str, ...]  # a file with another is read as the first
    keys: frozenset[str]  # the top-level keys that bear on approvals


class TeamSettings(Struct, kw_only=True):
    values: dict[str, Any] = field(default_factory=dict)
    rules: list[str] = field(default_factory=list)  # the texts of Codex's `.rules` files
    left_out: set[str] = field(default_factory=set)
    hook_files: dict[Path, Path] = field(default_factory=dict)  # path in the project: where it is now

    def copy_hook_files(self, project: Path) -> None:
        for name, source in self.hook_files.items():
            if not (target := project / name).exists():
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(source, target)


def load_settings(paths: Sequence[Path], form: SettingsFormat) -> TeamSettings:
    """The files merged in order. Raises InputError if one cannot be read."""
    settings = TeamSettings()
    for path in paths:
        suffix = path.suffix.lower() if path.suffix.lower() in form.suffixes else form.suffixes[0]
        text = _read(path)
        if suffix == ".rules":
            settings.rules.append(text)
            continue
        values = _kept(_parse(text, suffix, path), form.keys, settings.left_out)
        if form.suffixes[0] == ".toml":
            values = _without_nulls(values)
        settings.values = merged(settings.values, values)
        settings.hook_files |= _hook_files(values.get("hooks"), path, form.folder)
    return settings


def merged(earlier: Any, later: Any) -> Any:
    """Tables merge, lists are joined, and otherwise the later value wins."""
    if isinstance(earlier, dict) and isinstance(later, dict):
        return earlier | {key: merged(earlier.get(key), value) for key, value in later.items()}
    return earlier + later if isinstance(earlier, list) and isinstance(later, list) else later


def _read(path: Path) -> str:
    remedy = "Give --settings the path of the agent's settings file."
    try:
        with path.open("rb") as file:
            data = file.read(_LARGEST_FILE + 1)
    except OSError as error:
        raise InputError(f"cannot read: {error.strerror}", path=str(path), remedy=remedy) from error
    if len(data) > _LARGEST_FILE:
        raise InputError("too large for a settings file", path=str(path), remedy=remedy)
    return decode_text(data)


def _parse(text: str, suffix: str, path: Path) -> dict[str, Any]:
    language = suffix[1:].upper()
    remedy = f"Write the settings as {language}, as the agent reads them."
    try:
        values = tomllib.loads(text) if suffix == ".toml" else json.loads(text)
    except (ValueError, RecursionError) as error:
        line = int(found[1]) if (found := re.search(r"line (\d+)", str(error))) else None
        raise InputError(f"not valid {language}: {error}", path=str(path), line=line, remedy=remedy) from error
    if not isinstance(values, dict):
        raise InputError("the settings are not an object", path=str(path), remedy=remedy)
    level: list[Any] = [values]
    for _ in range(_DEEPEST):
        level = [child for value in level for child in _children(value)]
    if level:
        raise InputError(f"the settings are nested more than {_DEEPEST} deep", path=str(path), remedy=remedy)
    return values


def _children(value: Any) -> Iterable[Any]:
    return value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()


def _kept(values: Mapping[str, Any], keys: frozenset[str], left_out: set[str]) -> dict[str, Any]:
    left_out.update(values.keys() - keys - _REMARKS)
    kept = {key: value for key, value in values.items() if key in keys}
    if isinstance(profiles := kept.get("profiles"), dict):  # each is a set of settings in its own right
        tables = {name: table for name, table in profiles.items() if isinstance(table, dict)}
        kept["profiles"] = {name: _kept(table, keys, left_out) for name, table in tables.items()}
    return kept


def _without_nulls(value: Any) -> Any:
    """TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_nulls(each) for key, each in value.items() if each is not None}
    return [_without_nulls(each) for each in value if each is not None] if isinstance(value, list) else value


def _hook_files(hooks: Any, settings_file: Path, folder: str) -> dict[Path, Path]:
    """The agent's `hooks` folder and the scripts that hook commands name. Nothing from outside the project."""
    if not hooks:
        return {}
    parent = settings_file.absolute().parent
    root = (parent.parent if parent.name == folder else project_root([settings_file])).resolve()
    named = [Path(os.path.normpath(root / word)) for word in _command_words(hooks)]
    scripts = [path for path in named if path.suffix in _SCRIPT_SUFFIXES or os.access(path, os.X_OK)]
    beside = [path for path in (root / folder / "hooks").rglob("*") if not path.name.startswith(".")]
    return {
        path.relative_to(root): path
        for path in (*scripts, *beside)
        if os.path.isfile(path) and path.is_relative_to(root) and path.resolve().is_relative_to(root)  # noqa: PTH113
    }


def _command_words(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        for word in _WORD.findall(_PROJECT_TOP.sub(".", value.replace("\0", ""))):
            yield word.replace('"', "").replace("'", "")
    for child in _children(value):
        yield from _command_words(child)
