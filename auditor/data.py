"""Finds and reads the data that ships with the package: `rules/`, `queries/` and the demo."""

from pathlib import Path
from typing import Any

_PACKAGE = Path(__file__).parent


def data_path(*parts: str) -> Path:
    """A data file or folder, inside the wheel or at the top of a checkout."""
    packaged = _PACKAGE / "_data"
    return (packaged if packaged.is_dir() else _PACKAGE.parent).joinpath(*parts)


def load_yaml(path: Path) -> Any:
    """The content of one of the package's own YAML files."""
    from ruamel.yaml import YAML

    return YAML(typ="safe").load(path.read_bytes())
