"""The one-line change that turns a framework's approval option on."""

from msgspec.structs import replace

from auditor.code.flow.values import Place
from auditor.code.knowledge.schema import ToolSpec
from auditor.code.syntax import ir
from auditor.model import Edit


def switch_edit(at: Place, spec: ToolSpec, follow_up: str) -> Edit | None:
    """None where the options are not spelled out, or where the option is already computed."""
    module, node = at.module, at.node
    if not module.source.editable:
        return None
    separator = "=" if module.python else ": "
    option, _, value = spec.switch.partition(separator)

    def insert(position: int, text: str) -> Edit:
        place = module.source.location(position, position)
        return Edit(replace(place, end_line=place.line, end_column=place.column), text, follow_up)

    if type(node) is not ir.Call:
        return insert(node.end, f"({spec.switch})") if module.python else None
    literal = next((arg for arg in node.args if type(arg) is ir.Obj), None)
    entries = node.keywords if module.python else literal.entries if literal else []
    if any(entry.key is None for entry in entries) or any(type(arg) is ir.Spread for arg in node.args):
        return None
    for entry in entries:
        if entry.key == option:
            return Edit(module.span(entry.value), value, follow_up, True) if type(entry.value) is ir.Lit else None
    text = module.source.text
    if module.python and (given := [*node.args, *node.keywords]):
        last = max(given, key=lambda part: part.end)
        if text[last.end : node.end].split(b"#")[0].count(b")") > 1:
            return None  # the last argument is in brackets of its own
        return insert(last.end, "," + _gap(text, last.start) + spec.switch)
    if module.python:
        return insert(node.end - 1, spec.switch)
    return insert(entries[0].start, spec.switch + "," + _gap(text, entries[0].start)) if entries else None


def _gap(text: bytes, position: int) -> str:
    """A new line at the same indentation if the neighbour has a line of its own, otherwise a space."""
    before = text[text.rfind(b"\n", 0, position) + 1 : position]
    return " " if before.strip() else "\n" + before.decode()
