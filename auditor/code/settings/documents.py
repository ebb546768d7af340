"""Reads TOML and YAML into the same nodes as JSON, so that each value knows where it stands."""

import re
from collections.abc import Iterator
from typing import Any

from auditor.code.jsonc import Document, Node, Span
from auditor.code.tree import Unreadable

_CORRECT_IT = "Correct the file, or exclude it."
_TOML_TOKEN = (
    r'(?s)"""(?:[^\\]|\\.)*?"{3,5}|"(?:[^"\\]|\\.)*+"'
    r"|'''.*?'{3,5}|'[^']*+'|#[^\n]*+|[][{}\n]|[^][{}\s#\"']++"
)

_Path = tuple[str, ...]


def read_toml(text: str) -> Document:
    """A value stands where the statement that sets it does."""
    import tomllib

    try:
        data = tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        line = re.search(r"at line (\d+)", str(error))
        problem = str(error).partition(" (at ")[0]
        raise Unreadable(f"is not valid TOML: {problem}", _CORRECT_IT, int(line[1]) if line else 0) from None
    comments: list[Span] = []
    spans: dict[_Path, Span] = {}
    table: _Path = ()
    for start, end in _toml_statements(text, comments):
        is_header = text[start] == "["
        path, value = () if is_header else table, tomllib.loads(text[start:end])
        while isinstance(value, dict) and len(value) == 1:
            [(key, value)] = value.items()
            path = (*path, key)
        spans.setdefault(path, (start, end))
        if is_header:
            table = path
    return Document(_toml_node(data, (), spans, (0, 0)), comments)


def _toml_statements(text: str, comments: list[Span]) -> Iterator[Span]:
    depth, start, end = 0, None, 0
    for token in re.finditer(_TOML_TOKEN, text + "\n"):
        if token[0].startswith("#"):
            comments.append(token.span())
        elif token[0] != "\n":
            depth += (token[0] in "[{") - (token[0] in "]}")
            start, end = token.start() if start is None else start, token.end()
        elif start is not None and not depth:
            yield start, end
            start = None


def _toml_node(value: object, path: _Path, spans: dict[_Path, Span], around: Span) -> Node:
    span = spans.get(path, around)
    if isinstance(value, dict):
        value = {key: _toml_node(member, (*path, key), spans, span) for key, member in value.items()}
    elif isinstance(value, list):
        value = [_toml_node(item, path, spans, span) for item in value]
    return Node(value, *span)


def read_yaml(text: str) -> Document:
    """The root lists the documents of the file. Scalars stay strings, and an alias shares its anchor's value."""
    from ruamel.yaml import YAML
    from ruamel.yaml.error import YAMLError

    reader = _YamlReader(text)
    try:
        # The pure parser raises on deep nesting, where the C one overflows its stack.
        roots = [reader.node(root) for root in YAML(typ="base", pure=True).compose_all(text)]
    except (YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        problem = getattr(error, "problem", None) or str(error).partition("\n")[0]
        raise Unreadable(f"is not valid YAML: {problem}", _CORRECT_IT, mark.line + 1 if mark else 0) from None
    comments: list[Span] = []
    done = 0
    for start, end in [*sorted(reader.scalars), (len(text), len(text))]:
        comments += (match.span() for match in re.compile("#.*").finditer(text, done, start))
        done = max(done, end)
    return Document(Node(roots, 0, len(text)), comments)


class _YamlReader:
    def __init__(self, text: str) -> None:
        self.text = text
        self.scalars: list[Span] = []
        self._seen: dict[Any, Node] = {}

    def node(self, raw: Any) -> Node:
        if raw in self._seen:
            return self._seen[raw]
        start = raw.start_mark.index
        self._seen[raw] = Node(None, start, start)  # what an alias inside its own anchor gets
        value: object
        if raw.id == "scalar":
            value = raw.value
            end = start + len(self.text[start : raw.end_mark.index].rstrip())
            body = self.text.find("\n", start, end) if raw.style in ("|", ">") else start
            self.scalars.append((max(body, start), end))
        else:
            if raw.id == "sequence":
                value = children = [self.node(item) for item in raw.value]
            else:
                value = {
                    key.value: self.node(member)._replace(key_start=key.start_mark.index)
                    for key, member in raw.value
                    if key.id == "scalar"
                }
                children = list(value.values())
            end = max([start, *(child.end for child in children)])
        self._seen[raw] = Node(value, start, end)
        return self._seen[raw]
