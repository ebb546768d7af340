"""Finds a loop that has no tool calls: its prompt asks the model for JSON that names an action or a function."""

from collections.abc import Iterator
from itertools import islice

from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.visits import Path
from auditor.code.knowledge.words import byte_pattern, group
from auditor.code.modules import Module
from auditor.code.syntax import ir

MIN_PROMPT = 200  # bytes
MAX_PLACES = 20
_ASKED_FOR = rb"""(?<![\w.])\\?"(%b)\\?"\s*:"""


def prompted_loops(d: Discovery, marks: Marks) -> Iterator[tuple[Path, str]]:
    """The functions that parse such a reply, each with the field that names the action."""
    module = d.m.entry
    if not byte_pattern("parses_json").search(module.source.text):
        return
    for path, field in _readers(module, marks, "action_fields"):
        names = {str(node.value) for node in _compared(path[-1])}
        if any(sum(name in prompt for name in names) > 1 for prompt in _prompts(d, field)):
            yield path, field
    for path, field in _readers(module, marks, "argument_fields"):
        key = next(filter(group("naming_fields").__contains__, _keys_of_tables(path[-1])), None)
        if key and (byte_pattern("tag_of_a_call").search(module.source.text) or any(_prompts(d, field))):
            yield path, key


def _readers(module: Module, marks: Marks, fields: str) -> Iterator[tuple[Path, str]]:
    """The functions that parse JSON and then read one of a group of fields, each with that field."""
    for field, start, end in marks.where("member", lambda text: text in group(fields)):
        path = ir.trimmed(module.path_to(start, end), ir.Function)
        if path and byte_pattern("parses_json").search(module.source.text, path[-1].start, start):
            yield path, field


def _keys_of_tables(function: ir.Node) -> Iterator[str]:
    """`name` for `functions[call["name"]](...)`."""
    for node in ir.descendants(function):
        if type(node) is ir.Call and type(node.func) is ir.Index:
            yield ir.read_of(node.func.key)[1] or ir.last_name(node.func.key)


def _compared(function: ir.Node) -> Iterator[ir.Lit]:
    for node in ir.descendants(function):
        if type(node) is ir.Op and node.op in ("==", "in"):
            sides = (item for side in node.operands for item in (side.items if type(side) is ir.Arr else [side]))
            yield from (side for side in sides if type(side) is ir.Lit and len(str(side.value)) > 2)


def _prompts(d: Discovery, field: str) -> Iterator[str]:
    """The long strings of the package that show the field in JSON. A docstring, which stands alone, is none."""
    for module, path in islice(d.m.project.places(_ASKED_FOR, field, d.m.entry.path), MAX_PLACES):
        text = path[-1]
        kept = len(path) > 1 and not isinstance(path[-2], ir.Definition)
        if kept and isinstance(text, ir.Lit | ir.Template) and text.end - text.start > MIN_PROMPT:
            yield module.text(text)
