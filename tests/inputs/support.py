from pathlib import Path

from auditor.code.source import Source, load
from auditor.code.tree import SourceTree

REPOSITORY = Path(__file__).parents[2]
SETTINGS_CORPUS = REPOSITORY / "corpus" / "settings"


def write(root: Path, files: dict[str, str | bytes]) -> SourceTree:
    for rel, content in files.items():
        path = root / rel
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return SourceTree(root)


def in_memory(rel: str, content: str | bytes) -> SourceTree:
    return SourceTree(Path(__file__).parent, {rel: content.encode() if isinstance(content, str) else content})


def source_of(rel: str, content: str | bytes) -> Source:
    return load(in_memory(rel, content), rel)


# Ways in which editors save the same text.
SAVED_AS = {
    "plain": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "windows-1252": lambda text: text.encode("cp1252"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-le": lambda text: text.encode("utf-16-le"),
    "utf-16-be": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
}
