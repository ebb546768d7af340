"""Finds the file of the project that an import names."""

import posixpath
import re
import sys
from collections.abc import Iterator
from typing import Any

from auditor.code.jsonc import read_json
from auditor.code.tree import Entry, SourceTree, Unreadable
from auditor.text import decode_text

_SCRIPT_ENDINGS = (".ts", ".tsx", ".js", ".jsx", ".mts", ".mjs", ".cts", ".cjs")
_CONFIGS = ("tsconfig.json", "jsconfig.json")


def folders_above(path: str) -> Iterator[str]:
    """The folders that hold a path, nearest first. The root is ""."""
    while path:
        path = path.rpartition("/")[0]
        yield path


class Imports:
    def __init__(self, tree: SourceTree, sources: frozenset[str]) -> None:
        self._tree = tree
        self._sources = sources
        self._json: dict[str, dict[str, Any]] = {}
        self._resolved: dict[tuple[str, str, bool], str | None] = {}
        self._packages: dict[str, str] | None = None
        self._tops: dict[str, list[str]] | None = None
        self._entries: dict[str, dict[str, Entry]] = {}

    def resolve(self, importer: str, name: str, python: bool) -> str | None:
        """A file, or a folder for a Python package without `__init__.py`. None for anything outside the project."""
        key = (posixpath.dirname(importer), name, python)
        if key not in self._resolved:
            self._resolved[key] = self._python(importer, name) if python else self._script(importer, name)
        found = self._resolved[key]
        namesake = found == importer and not name.startswith(".") and not importer.endswith("/__init__.py")
        return None if namesake else found  # `openai.py` that imports `openai` means the library

    def python_module(self, stem: str) -> str | None:
        for path in (posixpath.join(stem, "__init__.py"), stem + ".py"):
            if self.is_file(path):
                return path
        return stem if self._entry(stem) is Entry.FOLDER else None

    def is_file(self, path: str) -> bool:
        """Imports may lead to files that are not scanned themselves, such as generated clients."""
        return self._entry(path) is Entry.FILE

    def _entry(self, path: str) -> Entry | None:
        folder, _, name = path.rpartition("/")
        if folder not in self._entries:
            if folder and self._entry(folder) is None:
                return None
            try:
                self._entries[folder] = self._tree.entries(folder) if not path.startswith(("..", "/")) else {}
            except Unreadable:
                self._entries[folder] = {}
        return self._entries[folder].get(name)

    def _python(self, importer: str, name: str) -> str | None:
        dotted = name.lstrip(".")
        relative, folders = dotted.replace(".", "/"), list(folders_above(importer))
        if dotted != name:
            level = len(name) - len(dotted) - 1
            base = folders[level] if level < len(folders) else None
            return None if base is None else self.python_module(posixpath.join(base, relative).rstrip("/"))
        top = dotted.partition(".")[0]
        if top in sys.stdlib_module_names:
            return None
        roots = [folder for folder in folders if not folder or not self.is_file(posixpath.join(folder, "__init__.py"))]
        for root in (*roots, *self._top_packages().get(top, ())):
            found = self.python_module(posixpath.join(root, relative))
            if found and (found.endswith(".py") or not root):
                return found
        if self.is_file("__init__.py") and self._tree.root.name == top:
            return self.python_module(relative.partition("/")[2])
        return None

    def _top_packages(self) -> dict[str, list[str]]:
        """For each top-level package anywhere in the project, the folders that it is imported from."""
        if self._tops is None:
            self._tops = {}
            packages = {posixpath.dirname(path) for path in self._sources if path.endswith("/__init__.py")}
            for folder in sorted(packages):
                parent, name = posixpath.split(folder)
                if parent not in packages and posixpath.basename(parent) in ("src", name, name.replace("_", "-")):
                    self._tops.setdefault(name, []).append(parent)
        return self._tops

    def _script(self, importer: str, name: str) -> str | None:
        if name.startswith("."):
            return self._script_file(posixpath.join(posixpath.dirname(importer), name))
        if name.startswith("node:"):
            return None
        for stem in self._aliased(importer, name):
            if found := self._script_file(stem):
                return found
        return None

    def _script_file(self, stem: str) -> str | None:
        stem = posixpath.normpath(stem)
        bare = stem.rpartition(".")[0] if stem.endswith(_SCRIPT_ENDINGS) else stem
        index = posixpath.normpath(bare + "/index")
        paths = [stem, *(start + ending for start in (bare, index) for ending in _SCRIPT_ENDINGS)]
        return next((path for path in paths if path.endswith(_SCRIPT_ENDINGS) and self.is_file(path)), None)

    def _aliased(self, importer: str, name: str) -> Iterator[str]:
        """Where `paths`, `baseUrl`, a conventional alias or a workspace package may put a bare name."""
        for folder in folders_above(importer):
            for config in _CONFIGS:
                yield from self._configured(posixpath.join(folder, config), name, 4)
        if name[:2] in ("@/", "~/", "#/") or name.startswith("src/"):
            for folder in folders_above(importer):
                yield posixpath.join(folder, "src", name.partition("/")[2])
                yield posixpath.join(folder, name.partition("/")[2])
        for package, folder in self._workspace().items():
            if name == package or name.startswith(package + "/"):
                yield from (posixpath.join(folder, inner) + name[len(package) :] for inner in ("src", "."))

    def _configured(self, config: str, name: str, depth: int) -> Iterator[str]:
        settings, folder = self.json(config), posixpath.dirname(config)
        compiler = _table(settings.get("compilerOptions"))
        base = posixpath.join(folder, str(compiler.get("baseUrl", ".")))
        for alias, targets in _table(compiler.get("paths")).items():
            prefix, star, suffix = alias.partition("*")
            if isinstance(targets, list) and (
                name.startswith(prefix) and name.endswith(suffix) if star else name == alias
            ):
                middle = name[len(prefix) : len(name) - len(suffix)]
                yield from (posixpath.join(base, str(target).replace("*", middle)) for target in targets)
        if "baseUrl" in compiler and "/" in name:
            yield posixpath.join(base, name)
        parents = settings.get("extends")
        for parent in parents if isinstance(parents, list) else [parents]:
            if depth and isinstance(parent, str) and parent.startswith("."):
                path = posixpath.normpath(posixpath.join(folder, parent.removesuffix(".json") + ".json"))
                yield from self._configured(path, name, depth - 1)

    def _workspace(self) -> dict[str, str]:
        if self._packages is None:
            folders = {
                folder
                for parent in set(map(posixpath.dirname, self._sources))
                for folder in folders_above(parent + "/")
            }
            shallow = sorted(folder for folder in folders if folder and folder.count("/") < 3)
            names = ((self.json(posixpath.join(folder, "package.json")).get("name"), folder) for folder in shallow)
            self._packages = {name: folder for name, folder in names if isinstance(name, str)}
        return self._packages

    def json(self, path: str) -> dict[str, Any]:
        """A JSON file with comments. One that is missing or malformed is empty."""
        if path not in self._json:
            raw = self._tree.read(path) if self.is_file(path) else None
            try:
                self._json[path] = _table(read_json(decode_text(raw)).root.plain) if raw else {}
            except Unreadable:
                self._json[path] = {}
        return self._json[path]

    def major_version(self, importer: str, package: str) -> int | None:
        """The major version of a dependency, from the nearest package.json that pins it."""
        for folder in folders_above(importer):
            wanted = _table(self.json(posixpath.join(folder, "package.json")).get("dependencies")).get(package)
            if found := re.fullmatch(r"[~^=]?(\d{1,4})(\.[\w.-]+)?", str(wanted)):
                return int(found[1])
        return None


def _table(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}
