"""Reads JSON, with comments and trailing commas, into nodes that know where they stand."""

import json
import re
from collections.abc import Container
from typing import NamedTuple

from auditor.code.tree import Unreadable

MAX_DEPTH = 200

_SPACE_OR_COMMENT = re.compile(r"\s++|(//[^\n]*+|/\*.*?\*/)", re.DOTALL)
_DECODER = json.JSONDecoder(strict=False)

Span = tuple[int, int]  # offsets in code points


class Node(NamedTuple):
    """A value of a document. A mapping is a dict of nodes, and a sequence a list of them."""

    value: object
    start: int
    end: int
    key_start: int | None = None

    def get(self, key: str) -> "Node | None":
        return self.value.get(key) if isinstance(self.value, dict) else None

    @property
    def members(self) -> "dict[str, Node]":
        return self.value if isinstance(self.value, dict) else {}

    @property
    def items(self) -> "list[Node]":
        return self.value if isinstance(self.value, list) else []

    @property
    def plain(self) -> object:
        """The value as `json.loads` would give it, without positions."""
        if isinstance(self.value, dict):
            return {key: node.plain for key, node in self.members.items()}
        return [node.plain for node in self.items] if isinstance(self.value, list) else self.value

    @property
    def span(self) -> Span:
        """From the key, if there is one, to the end of the value."""
        return self.start if self.key_start is None else self.key_start, self.end


class Document(NamedTuple):
    root: Node
    comments: list[Span]


def read_json(text: str, *, opaque: Container[str] = ()) -> Document:
    """Raises Unreadable. The values of `opaque` keys must be plain JSON; they are passed over quickly."""
    reader = _Reader(text, opaque)
    try:
        root = reader.value(0) if reader.peek() else Node(None, 0, 0)
        if reader.peek():
            raise json.JSONDecodeError("Extra data", text, reader.at)
    except (ValueError, RecursionError) as error:
        problem = error.msg if isinstance(error, json.JSONDecodeError) else "A value is too large"
        line = text.count("\n", 0, getattr(error, "pos", reader.at)) + 1
        raise Unreadable(f"is not valid JSON: {problem}", "Correct the file, or exclude it.", line) from None
    return Document(root, reader.comments)


def string_offset(text: str, quote: int, index: int) -> int:
    """Where character `index` of the JSON string that opens at `quote` is written."""
    at = quote + 1
    while (escape := text.find("\\", at, at + index)) >= 0:
        index -= escape - at + 1
        if text[escape + 1] != "u":
            at = escape + 2
        else:
            at = escape + (12 if re.match(r"(?i)\\ud[89ab]..\\ud[c-f]", text[escape : escape + 10]) else 6)
    return at + index


class _Reader:
    def __init__(self, text: str, opaque: Container[str]) -> None:
        self.text = text
        self.opaque = opaque
        self.at = 0
        self.comments: list[Span] = []

    def peek(self) -> str:
        """The next character that counts, or "" at the end."""
        while match := _SPACE_OR_COMMENT.match(self.text, self.at):
            self.at = match.end()
            if match[1]:
                self.comments.append(match.span())
        return self.text[self.at : self.at + 1]

    def value(self, depth: int, key_start: int | None = None) -> Node:
        opener = self.peek()
        start = self.at
        if depth > MAX_DEPTH:
            raise json.JSONDecodeError(f"More than {MAX_DEPTH} levels of nesting", self.text, start)
        if opener not in ("{", "["):
            return Node(self._plain(), start, self.at, key_start)
        self.at += 1
        closer = "}" if opener == "{" else "]"
        members: dict[str, Node] = {}
        items = []
        while self.peek() != closer:
            if opener == "[":
                items.append(self.value(depth + 1))
            else:
                self._member(members, depth + 1)
            if self.peek() != closer:
                self._expect(",")
        self.at += 1
        return Node(members if opener == "{" else items, start, self.at, key_start)

    def _member(self, members: dict[str, Node], depth: int) -> None:
        start = self.at
        if self.peek() != '"':
            raise json.JSONDecodeError("Expecting a key in double quotes", self.text, start)
        key = str(self._plain())
        self._expect(":")
        if key in self.opaque:
            self.peek()
            self._plain()
        else:
            members[key] = self.value(depth, start)

    def _plain(self) -> object:
        value, self.at = _DECODER.raw_decode(self.text, self.at)
        return value

    def _expect(self, mark: str) -> None:
        if self.peek() != mark:
            raise json.JSONDecodeError(f"Expecting '{mark}'", self.text, self.at)
        self.at += 1
