"""Decides which files are reported on, and which others are consulted for the gates and tools that they add."""

import posixpath
from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from auditor.code.filetypes import file_types
from auditor.code.imports import folders_above
from auditor.code.options import CodeOptions
from auditor.code.tree import SourceTree
from auditor.code.walk import Listing, walk

MAX_STEMS = 200
MAX_LOOSE_ENTRIES = 60
_MARKERS = ("pyproject.toml", "setup.py", "package.json", ".git")


class Extent(Struct, frozen=True):
    listing: Listing
    wanted: frozenset[str]  # the files under the paths given
    known: frozenset[str]  # every source file of the projects that they are in
    stems: tuple[bytes, ...]  # the names by which other files would import the wanted ones

    @property
    def items(self) -> list[str]:
        return sorted(self.known | self.wanted)


def extent_of(tree: SourceTree, paths: Sequence[Path], options: CodeOptions) -> Extent:
    listing = walk(tree, paths, options.exclude)
    given = {_relative(tree, path) for path in paths}
    projects = {path: _project_around(tree, path) for path in given}
    outputs = filter(None, (_output_around(path, project) for path, project in projects.items()))
    around = {*projects.values(), *outputs} - given
    others = walk(tree, [tree.root / folder for folder in sorted(around)], options.exclude).sources if around else ()
    stems = sorted({_stem(path) for path in listing.sources})[:MAX_STEMS]
    wanted = frozenset([*listing.sources, *listing.settings])
    return Extent(listing, wanted, frozenset([*listing.sources, *others]), tuple(stem.encode() for stem in stems))


def _relative(tree: SourceTree, path: Path) -> str:
    real = path.resolve()
    return "/".join(real.relative_to(tree.root).parts) if real.is_relative_to(tree.root) else ""


def _project_around(tree: SourceTree, path: str) -> str:
    """The nearest folder with a manifest. Loose files have only their package, or their folder if it is small."""
    folders = list(folders_above(path + "/" if tree.is_dir(path) else path))
    for folder in folders:
        if any(tree.is_file(marker) or tree.is_dir(marker) for marker in (posixpath.join(folder, m) for m in _MARKERS)):
            return folder
    packages = [folder for folder in folders if tree.is_file(posixpath.join(folder, "__init__.py"))]
    if packages or tree.is_dir(path):
        return packages[-1] if packages else path
    return folders[0] if len(tree.entries(folders[0])) <= MAX_LOOSE_ENTRIES else path


def _output_around(path: str, project: str) -> str:
    """The folder of build output that a path lies in. A walk of the project would skip the files beside that path."""
    top, inside, _ = path.removeprefix(project).lstrip("/").partition("/")
    return posixpath.join(project, top) if inside and file_types().is_named_as_output(top) else ""


def _stem(path: str) -> str:
    folder, name = posixpath.split(path)
    stem = name.partition(".")[0]
    return posixpath.basename(folder) or stem if stem in ("index", "__init__") else stem
