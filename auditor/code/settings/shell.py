"""Reads the commands of a shell script as lists of words, with the variables that the script sets filled in."""

import re
import shlex
from collections import ChainMap
from collections.abc import Mapping
from functools import cache
from typing import NamedTuple

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from auditor.code.jsonc import Span

_MAX_VALUE = 20_000  # characters; variables that are built from each other can grow exponentially
_VARIABLE = re.compile(r"\$(\w+)|\$\{(\w+)(?:\[[@*]\])?(?::?[-=]([^{}]*))?\}")


class Command(NamedTuple):
    words: list[str]  # what cannot be expanded stays as it is written
    span: Span


class Script(NamedTuple):
    commands: list[Command]
    comments: list[Span]


def read_script(text: str, variables: Mapping[str, str] | None = None) -> Script:
    """Offsets count code points. `variables` are those that are set before the script starts."""
    # One byte for each code point makes the parser's offsets fit the text.
    root = Parser(_bash()).parse(re.sub(r"[^\x01-\x7f]", "_", text).encode()).root_node
    # A function may use a variable that is set further down, so a first reading collects the final values.
    first = _Reader(text, dict(variables or {}), {})
    _read(root, first)
    return _read(root, _Reader(text, dict(variables or {}), first.variables))


def _read(root: Node, reader: "_Reader") -> Script:
    script = Script([], [])
    pending = [(node, True) for node in reversed(root.named_children)]
    while pending:
        node, certain = pending.pop()
        if node.type == "comment":
            script.comments.append((node.start_byte, node.end_byte))
        elif node.type == "variable_assignment":
            reader.assign(node, certain)
        elif node.type == "command":
            script.commands.append(Command(reader.command(node), (node.start_byte, node.end_byte)))
        pending += ((child, certain and node.type == "declaration_command") for child in reversed(node.named_children))
    return script


def expand(text: str, variables: Mapping[str, str]) -> str:
    def value(match: re.Match[str]) -> str:
        return variables.get(match[1] or match[2], match[0] if match[3] is None else match[3])

    return _VARIABLE.sub(value, text[:_MAX_VALUE])[:_MAX_VALUE]


@cache
def _bash() -> Language:
    return Language(tree_sitter_bash.language())


class _Reader:
    def __init__(self, text: str, variables: dict[str, str], later: dict[str, str]) -> None:
        self.text = text
        self.later = later
        self.variables = variables

    def command(self, node: Node) -> list[str]:
        parts = [*node.children_by_field_name("name"), *node.children_by_field_name("argument")]
        if node.parent and node.parent.type == "redirected_statement":
            # The grammar gives the words after `> file` to the redirection.
            for redirect in node.parent.children_by_field_name("redirect"):
                parts += redirect.children_by_field_name("destination")[1:]
        return [word for part in parts for word in self._words(part)]

    def assign(self, node: Node, certain: bool) -> None:
        """An assignment that may not run adds to the value, so that a flag on any path is seen."""
        name, value = node.child_by_field_name("name"), node.child_by_field_name("value")
        if name is None:
            return
        if value is None:
            text = ""
        elif value.type == "array":
            items = (item for item in value.named_children if item.type != "comment")
            text = shlex.join(word for item in items for word in self._words(item))
        else:
            text = " ".join(self._words(value))
        key = self._text(name)
        if not certain or self.text.startswith("+=", name.end_byte):
            text = f"{self.variables.get(key, '')} {text}".strip()
        self.variables[key] = text[:_MAX_VALUE]

    def _words(self, node: Node) -> list[str]:
        written = self._without_substitutions(node).replace("\\\n", "")
        if re.fullmatch(r'"\$\{\w+\[@\]\}"', written):
            written = written[1:-1]
        if not written.startswith("'"):
            written = expand(written, ChainMap(self.variables, self.later))
        try:
            return shlex.split(written[:_MAX_VALUE])
        except ValueError:
            return [written]

    def _without_substitutions(self, node: Node) -> str:
        """The commands inside `$(...)` are read on their own. What they print is not known."""
        pieces, done, pending = [], node.start_byte, [node]
        while pending:
            part = pending.pop()
            if part.type in ("command_substitution", "process_substitution"):
                pieces += [self.text[done : part.start_byte], "${_}"]
                done = part.end_byte
            else:
                pending += reversed(part.named_children)
        return "".join(pieces) + self.text[done : node.end_byte]

    def _text(self, node: Node) -> str:
        return self.text[node.start_byte : node.end_byte]
