"""The files of a project as the analysis sees them, and a record of which ones a result rests on."""

import posixpath
import re
from collections import OrderedDict
from collections.abc import Iterable, Iterator
from itertools import islice

from auditor.code.filetypes import is_python
from auditor.code.imports import Imports, folders_above
from auditor.code.knowledge.words import ordered, says
from auditor.code.modules import Module, Modules
from auditor.code.options import CodeOptions
from auditor.code.searches import Search, Span
from auditor.code.source import Skipped, Source, Unreadable, load
from auditor.code.syntax import ir
from auditor.code.tree import SourceTree
from auditor.model import Notice

MAX_MENTIONS = 200
# One pattern for each keyword: a search for a fixed beginning is several times as fast as one for alternatives.
_IMPORTED_SCRIPT = [
    re.compile(word + rb"""\s*+\(?\s*+["']([^"'\n]{1,200})["']""") for word in (b"from", b"import", b"require")
]
_IMPORTED_PYTHON = re.compile(rb"^[ \t]*(?:from[ \t]+([\w.]+)[ \t]+)?import[ \t]+(\([^)]{0,2000}|[^\n]*)", re.MULTILINE)


def _is_called(name: ir.Node, holder: ir.Node) -> bool:
    return type(holder) is ir.Call and holder.func is name and not ir.calls_base(holder)


class Project:
    def __init__(self, tree: SourceTree, sources: frozenset[str], options: CodeOptions, may_fold: bool = True) -> None:
        self.tree = tree
        self.sources = sources
        self.options = options
        self.imports = Imports(tree, sources)
        self._modules = Modules(tree, may_fold)
        self._packages: OrderedDict[str, dict[str, bytes]] = OrderedDict()
        self._mentions: dict[tuple[str, str], list[str]] = {}
        self._found: dict[Search, dict[str, list[Span]]] = {}
        self.read: set[str] = set()  # the files that were looked into since `begin`
        self.failures: list[Notice] = []  # helpers that could not be read since `begin`
        self.searched: set[Search] = set()  # since `begin`

    def begin(self, source: Source) -> Module:
        """Start on one file. Raises `Unreadable`."""
        self._modules.trim()
        self.read, self.searched, self.failures = {source.path}, set(), []
        return self._modules.load(source.path, source)

    def module(self, path: str) -> Module | None:
        self.read.add(path)
        try:
            return self._modules.load(path)
        except Unreadable as error:
            self.failures.append(error.notice(path))
        except Skipped:
            pass
        return None

    def text(self, path: str) -> bytes:
        for texts in self._packages.values():
            if path in texts:
                return texts[path]
        try:
            return load(self.tree, path).text
        except (Skipped, Unreadable):
            return b""

    def package_of(self, path: str) -> str:
        """The nearest folder with a manifest; failing that, the top Python package or the root."""
        folders = list(folders_above(path))
        manifests = ("pyproject.toml", "setup.py") if is_python(path) else ("package.json",)
        for folder in folders:
            if any(self.tree.is_file(posixpath.join(folder, manifest)) for manifest in manifests):
                return folder
        packages = [folder for folder in folders if posixpath.join(folder, "__init__.py") in self.sources]
        return packages[-1] if packages and not self.tree.is_dir(".git") else ""

    def files_of(self, package: str) -> list[str]:
        prefix = package + "/" if package else ""
        return sorted(path for path in self.sources if path.startswith(prefix))

    def _search(
        self, word: str, near: str, pattern: bytes = b"", as_a_call: bool = False
    ) -> Iterator[tuple[str, list[Span]]]:
        """The files of the same package and language in which something is found, with the places."""
        package = self.package_of(near)
        search = Search(word, package + "/" if package else "", is_python(near), pattern, as_a_call)
        self.searched.add(search)
        if package not in self._packages:
            if len(self._packages) > 2:
                self._packages.popitem(last=False)
            self._packages[package] = {path: self.text(path) for path in self.files_of(package)}
        if (package, word) not in self._mentions:
            needle = word.encode()
            self._mentions[package, word] = [path for path, text in self._packages[package].items() if needle in text]
        found = self._found.setdefault(search, {})
        for path in islice(filter(search.covers, self._mentions[package, word]), MAX_MENTIONS):
            if path not in found:
                found[path] = search.spans(self.text(path))
            if found[path]:
                yield path, found[path]

    def places(self, pattern: bytes, name: str, near: str) -> Iterator[tuple[Module, list[ir.Node]]]:
        """The nodes around each match in the package of a pattern, whose one group holds `%b` for the name."""
        for file, spans in self._search(name, near, pattern % re.escape(name.encode())):
            module = self.module(file)
            for span in spans:
                if module and (path := module.path_to(*span)):
                    yield module, path

    def is_for_models(self, near: str) -> bool:
        """The package's manifest speaks of models, or one of its files names a model's SDK or an agent framework."""
        manifest = self.imports.json(posixpath.join(self.package_of(near), "package.json"))
        about = f"{manifest.get('name')} {manifest.get('description')} {manifest.get('keywords')}"
        return says(about, "about_models") or self.holds_any(ordered("model_libraries"), near)

    def holds_any(self, words: Iterable[str], near: str, shown_by: bytes = b"") -> bool:
        """Whether some file of the package has one of the words, and a match of the pattern if that is given."""
        searched = set(self.searched)
        witness = next((path for word in words for path, _ in self._search(word, near, shown_by)), None)
        if witness is not None:  # the answer now rests on that file alone
            self.read.add(witness)
            self.searched = searched
        return witness is not None

    def callers(self, name: str, near: str, max_size: int = 0) -> Iterator[tuple[Module, list[ir.Node]]]:
        """The calls of a name or its alias in its package, and what it decorates, each with the nodes above it."""
        for file, spans in self._search(name, near, as_a_call=True):
            text = self.text(file)
            if 0 < max_size < len(text) and file != near:
                continue
            module = self.module(file)
            for start, end in spans if module else ():
                assert module is not None
                path = module.path_to(start, end)
                if not path or ir.last_name(path[-1]) != text[start:end].decode():
                    continue
                if decorated := ir.decorated(path):
                    yield module, decorated
                elif len(path) > 1 and _is_called(path[-1], path[-2]):
                    yield module, path[:-1]

    def imported_by(self, path: str) -> set[str]:
        """The files that one imports, read from its text without parsing it."""
        python, text = is_python(path), self.text(path)
        if python:
            names = []
            for source, listed in _IMPORTED_PYTHON.findall(text):
                prefix = source.decode() + ("." if source.strip(b".") else "")
                names += [source.decode(), *(prefix + word.decode() for word in re.findall(rb"[\w.]+", listed))]
        else:
            names = [name.decode(errors="replace") for written in _IMPORTED_SCRIPT for name in written.findall(text)]
        found = (self.imports.resolve(path, name, python) for name in set(names) if name)
        return {target for target in found if target in self.sources and target is not None}
