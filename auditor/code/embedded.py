"""Takes the code out of files that hold other things too: notebooks, and Vue and Svelte components."""

import re
from bisect import bisect_right
from collections.abc import Callable

from auditor.code.jsonc import Node, read_json, string_offset
from auditor.code.lines import LineIndex
from auditor.code.tree import Skipped, Unreadable
from auditor.model import Location

_COMMENT_OR_SCRIPT = re.compile(
    r"""<!--.*?(?:-->|\Z)|<script(?=[\s>])((?:[^<>"']++|"[^"]*+"|'[^']*+')*+)(?:(?<=/)>|>(.*?)(?:</script\s*>|\Z))""",
    re.DOTALL,
)
_SCRIPT_LANGUAGE = re.compile(r"""\blang\s*=\s*["']?(\w+)""")
_DATA_SCRIPT = re.compile(r"""\btype\s*=\s*["']?[\w/+-]*(?:json|template|html|importmap)""")

_CELL_MAGIC = re.compile(r"\s*%%(\w+)(.*)")
_PYTHON_CELL_MAGICS = {"time", "timeit", "capture", "prun", "debug", "python", "python3"}
_LINE_MAGIC = re.compile(
    r"""
      \"\"\"(?:[^\\]|\\.)*?\"\"\" | '''(?:[^\\]|\\.)*?'''
    | ^[ \t]*+(?:[\w, ]++=[ ]*+)?(?P<magic>(?:%%?[A-Za-z]|!(?!=)|\?)(?:\\\n|[^\n])*+|[\w.]++\?\??$)
    """,
    re.MULTILINE | re.VERBOSE | re.DOTALL,
)

Embedded = tuple[str, bytes, Callable[[int, int, str], Location] | None]  # the language, the code, and its map


def read_component(path: str, text: str) -> Embedded:
    """The script blocks of a component. The rest is blanked, so lines and columns stay as they are."""
    language, pieces, done = "tsx", [], 0
    for block in _COMMENT_OR_SCRIPT.finditer(text):
        if block[2] is None or _DATA_SCRIPT.search(block[1]):
            continue
        declared = match[1] if (match := _SCRIPT_LANGUAGE.search(block[1])) else "js"
        if declared in ("ts", "typescript"):
            language = "typescript"
        elif declared not in ("js", "javascript", "jsx", "tsx"):
            raise Skipped(f"a script block in {declared}")
        gap = _blank(text[done : block.start(2)])
        pieces += [";" + gap[1:] if done else gap, block[2]]
        done = block.end(2)
    return language, "".join(pieces).encode(), None


def read_notebook(path: str, text: str) -> Embedded:
    """The code cells of a Python notebook, one after the other, with IPython's own syntax blanked."""
    root = read_json(text, opaque=("outputs", "attachments", "widgets")).root
    cells = root.get("cells")
    if cells is None and root.value is not None:
        raise Unreadable("is not a notebook of format 4", "Open and save it in a current Jupyter, or exclude it.")
    language = _string(root, "metadata", "kernelspec", "language") or _string(root, "metadata", "language_info", "name")
    if language and "python" not in language.lower():
        raise Skipped("a notebook in another language than Python")
    notebook = _Notebook(path, text)
    for cell in cells.items if cells else ():
        if _string(cell, "cell_type") == "code" and (source := cell.get("source")):
            notebook.add_cell([node for node in source.items or [source] if isinstance(node.value, str)])
    return "python", bytes(notebook.code), notebook.location


class _Notebook:
    """The code of a notebook, and the JSON string that each piece of it came from."""

    def __init__(self, path: str, text: str) -> None:
        self.code = bytearray()
        self._text = text
        self._lines = LineIndex(path, text)
        self._starts: list[int] = []
        self._strings: list[Node] = []

    def add_cell(self, strings: list[Node]) -> None:
        cell = "".join(str(node.value) for node in strings).replace("\r\n", " \n").replace("\r", "\n")
        if not cell or not _is_python(cell):
            return
        cell = _LINE_MAGIC.sub(_blank_magic, cell)
        done = 0
        for node in strings:
            self._starts.append(len(self.code))
            self._strings.append(node)
            start, done = done, done + len(str(node.value))
            self.code += cell[start:done].encode("utf-8", "replace")
        self.code += b"\n"

    def location(self, start: int, end: int, label: str) -> Location:
        if not self._starts:
            return self._lines.location(0, 0, label)
        return self._lines.location(self._offset(start, start), self._offset(end, max(start, end - 1)), label)

    def _offset(self, offset: int, within: int) -> int:
        piece = bisect_right(self._starts, within) - 1
        node = self._strings[piece]
        index = len(self.code[self._starts[piece] : offset].decode("utf-8", "ignore"))
        return string_offset(self._text, node.start, min(index, len(str(node.value))))


def _string(node: Node | None, *keys: str) -> str:
    for key in keys:
        node = node.get(key) if node else None
    return node.value if node and isinstance(node.value, str) else ""


def _is_python(cell: str) -> bool:
    magic = _CELL_MAGIC.match(cell)
    return not magic or magic[1] in _PYTHON_CELL_MAGICS or magic[2].rstrip().endswith(".py")


def _blank_magic(match: re.Match[str]) -> str:
    """A magic becomes `0`, because it may be the only statement of a block or the value of an assignment."""
    if match["magic"] is None:
        return match[0]
    return match[0].removesuffix(match["magic"]) + "0" + _blank(match["magic"][1:])


def _blank(text: str) -> str:
    return "\n".join(" " * len(line) for line in text.split("\n"))
