"""Tells from its name what a file or folder is: source, settings, or something to skip. See `rules/files.toml`."""

import re
from collections.abc import Container
from functools import cache, cached_property

from auditor.code.ignore import PatternList
from auditor.code.tree import SourceTree, Unreadable
from auditor.data import data_path
from auditor.text import decode_text

# JavaScript is read with the TSX grammar. Vue and Svelte files say for themselves which grammar they need.
_LANGUAGES = {
    **dict.fromkeys(("py", "pyw", "ipynb"), "python"),
    **dict.fromkeys(("ts", "mts", "cts"), "typescript"),
    **dict.fromkeys(("tsx", "js", "jsx", "mjs", "cjs", "vue", "svelte"), "tsx"),
}
_SKIP_KEYS = ("names", "at_top", "if_holding")
_INTERPRETERS = {
    "python": rb"python[\d.]*|uv",
    "typescript": rb"tsx|ts-node|deno|bun",
    "tsx": rb"node",
    "shell": rb"(?:ba|z|da|k)?sh",
}


def language_of(rel: str) -> str | None:
    """The grammar for a source file's suffix."""
    _, dot, suffix = rel.rpartition(".")
    return _LANGUAGES.get(suffix.lower()) if dot else None


def script_language(tree: SourceTree, rel: str) -> str | None:
    """The grammar that a `#!` line asks for, or "shell"."""
    try:
        line = tree.require(rel, first=200).partition(b"\n")[0]
    except Unreadable:
        return None
    if not line.startswith(b"#!"):
        return None
    return next((name for name, program in _INTERPRETERS.items() if re.search(rb"\b(?:%b)\b" % program, line)), None)


class FileTypes:
    def __init__(self) -> None:
        import tomllib

        data = tomllib.loads(data_path("rules", "files.toml").read_text("utf-8"))
        self.unlisted = frozenset(data["unlisted"]["names"])
        self._markers: list[str] = data["environment_markers"]
        self._manifests: list[str] = data["manifests"]
        self._settings: dict[str, list[str]] = data["settings"]
        self._skips = data["skip"]
        lines = [line for skip in self._skips for key in _SKIP_KEYS for line in skip.get(key, ())]
        self._any_skipped_file = PatternList.parse(line for line in lines if not line.endswith("/"))
        self._any_skipped_folder = PatternList.parse(line for line in lines if line.endswith("/"))

    @cached_property
    def _any_settings(self) -> PatternList:
        return PatternList.parse(line for lines in self._settings.values() for line in lines)

    def settings_kind(self, rel: str, tree: SourceTree | None = None) -> str | None:
        if tree:  # Its root may itself be `.claude` or `.github/workflows`.
            rel = "/".join((*tree.root.parts[1:][-2:], rel))
        name = rel.rpartition("/")[2]
        if not self._any_settings.verdict(rel, name, False):
            return None
        return next(kind for kind, lines in self._settings.items() if _matches(tuple(lines), rel, False))

    def skip_reason(self, tree: SourceTree, rel: str, name: str, is_folder: bool, beside: Container[str]) -> str | None:
        """Why the entry is left out, if it is. `beside` has the names in the same folder."""
        if not (self._any_skipped_folder if is_folder else self._any_skipped_file).verdict(name, name, is_folder):
            return None
        for skip in self._skips:
            names, at_top, if_holding = (tuple(skip.get(key, ())) for key in _SKIP_KEYS)
            if (
                _matches(names, name, is_folder)
                or (_matches(at_top, name, is_folder) and self._is_top_level_output(tree, rel, beside))
                or (_matches(if_holding, name, is_folder) and _holds(tree, rel, skip["holding"]))
            ):
                return str(skip["reason"])
        return None

    def is_named_as_output(self, folder: str) -> bool:
        builds = (skip.get("at_top", ()) for skip in self._skips if skip["reason"] == "build output")
        return any(f"{folder}/" in names for names in builds)

    def is_environment(self, names: Container[str]) -> bool:
        return any(marker in names for marker in self._markers)

    def _is_top_level_output(self, tree: SourceTree, rel: str, beside: Container[str]) -> bool:
        return any(manifest in beside for manifest in self._manifests) and not tree.is_file(f"{rel}/__init__.py")


@cache
def file_types() -> FileTypes:
    return FileTypes()


@cache
def _patterns(lines: tuple[str, ...]) -> PatternList:
    return PatternList.parse(lines)


def _matches(lines: tuple[str, ...], rel: str, is_folder: bool) -> bool:
    return bool(_patterns(lines).verdict(rel, rel.rpartition("/")[2], is_folder))


def _holds(tree: SourceTree, rel: str, expression: str) -> bool:
    return re.search(expression, decode_text(tree.read(rel) or b"")) is not None


def is_python(rel: str) -> bool:
    return language_of(rel) == "python"
