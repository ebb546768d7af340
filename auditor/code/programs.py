"""Tells whether two files belong to one program, so that a gate in one agent is not credited to another's tools."""

from collections import defaultdict

from auditor.code.filetypes import is_python
from auditor.code.imports import folders_above
from auditor.code.project import Project


class Programs:
    """Files are one program when imports connect them, in either direction, within their package."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._tops: dict[str, str] = {}
        self._used: dict[str, frozenset[str]] = {}
        self._packages: dict[str, str] = {}
        self._leaders: dict[str, dict[str, str]] = {}

    def related(self, one: str, other: str, across_packages: bool = True) -> bool:
        """One Python package is one program. Imports between packages are read only if `across_packages` is set."""
        if one == other:
            return True
        tops = self._top(one), self._top(other)
        if all(tops) and (tops[0] == tops[1] or not across_packages):
            return tops[0] == tops[1]
        package = self._package(one)
        if package != self._package(other):
            if not (is_python(one) or is_python(other)):
                return across_packages and (self._imports_from(one, other) or self._imports_from(other, one))
            return all(tops) and (tops[1] in self._tops_used(one) or tops[0] in self._tops_used(other))
        if package not in self._leaders:
            self._leaders[package] = self._components(package)
        leaders = self._leaders[package]
        return leaders.get(one, one) == leaders.get(other, other)

    def run_together(self, one: str, other: str, across_packages: bool = True) -> bool:
        """Related, and in one language, so that one can call the other."""
        return is_python(one) == is_python(other) and self.related(one, other, across_packages)

    def _imports_from(self, path: str, other: str) -> bool:
        """A file of a workspace imports from the package that holds another."""
        if path not in self._used:
            self._used[path] = frozenset(map(self._package, self._project.imported_by(path)))
        return self._package(other) in self._used[path]

    def _tops_used(self, path: str) -> frozenset[str]:
        """The Python packages that a file imports. One wheel may hold several, with no manifest above them."""
        if path not in self._used:
            self._used[path] = frozenset(map(self._top, self._project.imported_by(path)))
        return self._used[path]

    def _top(self, path: str) -> str:
        """The outermost Python package that holds a file, if any."""
        if path not in self._tops:
            folders = folders_above(path) if is_python(path) else ()
            packages = [
                folder for folder in folders if folder and self._project.imports.is_file(f"{folder}/__init__.py")
            ]
            self._tops[path] = packages[-1] if packages else ""
        return self._tops[path]

    def _package(self, path: str) -> str:
        folder = path.rpartition("/")[0] + "/" + path.rpartition(".")[2]
        if folder not in self._packages:
            self._packages[folder] = self._project.package_of(path)
        return self._packages[folder]

    def _components(self, package: str) -> dict[str, str]:
        neighbours: dict[str, set[str]] = defaultdict(set)
        for path in self._project.files_of(package):
            for target in self._project.imported_by(path):
                neighbours[path].add(target)
                neighbours[target].add(path)
        leaders: dict[str, str] = {}
        for start in neighbours:
            pending = [start]
            while pending:
                if (path := pending.pop()) not in leaders:
                    leaders[path] = start
                    pending += neighbours[path]
        return leaders
