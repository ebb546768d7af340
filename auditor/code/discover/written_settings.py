"""Judges an agent's settings file that the code puts together, as text or as an object."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from auditor.code.discover.flags import is_for_reading, receiver_of
from auditor.code.discover.switch_context import name_of, unit_of
from auditor.code.discover.switch_facts import bypass_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.jsonc import Node, read_json
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir
from auditor.code.tree import Unreadable

_MAX_PLACES = 60
_MAX_TEXT = 8_000  # bytes
_MAX_DEPTH = 6
_HOLE = "_"


def written_settings(module: Module) -> Iterator[tuple[Path, SwitchFact]]:
    if not (candidates := list(_candidates(module))):
        return
    from auditor.code.settings import kinds_named_in, settings_in_code

    kinds = kinds_named_in(f"{module.path} {module.source.text.decode(errors='replace')}")
    for path, key, documents in candidates:
        if bypass := settings_in_code(documents, key.id, kinds):
            yield path, bypass_fact(module, key, unit_of(path), bypass)


def _candidates(module: Module) -> Iterator[tuple[Path, ir.Name, list[Node]]]:
    """Each place that has a setting's key, with the documents that it may be a part of."""
    for found in islice(byte_pattern("setting_bytes").finditer(module.source.text), _MAX_PLACES):
        path, key = module.path_to(*found.span("key")), found["key"].decode()
        if _is_text(path):
            documents = _from_text(path) if _is_kept(path) and not _is_in_a_profile(module, path, found.start()) else []
        else:
            path = _setting_at(path, key)
            documents = _from_object(path) if path else []
        if documents:
            yield path, ir.Name(*found.span("key"), key), documents


def _is_text(path: Path) -> bool:
    """A string that holds more than a key."""
    node = path[-1] if len(path) > 1 else None
    return type(node) is ir.Template or (type(node) is ir.Lit and re.search("[:=]", str(node.value)) is not None)


def _is_kept(path: Path) -> bool:
    """It is stored or written, and is not looked for, shown, or left as a docstring."""
    receiver = receiver_of(path)
    if is_for_reading(path) or path[-1].end - path[-1].start > _MAX_TEXT:
        return False
    if type(receiver) is ir.Arr:
        return _is_kept(path[: path.index(receiver) + 1])
    if type(receiver) is ir.Call:
        return says(name_of(receiver), "keeps_settings")
    return isinstance(receiver, ir.Assign | ir.Entry | ir.Jump)


def _is_in_a_profile(module: Module, path: Path, at: int) -> bool:
    """The last heading before it, perhaps in an earlier string, is that of a preset which waits to be picked."""
    start = (ir.trimmed(path, ir.Function) or path[:1])[-1].start
    headings = byte_pattern("table_heading").findall(module.source.text, max(start, at - _MAX_TEXT), at)
    return bool(headings) and says(headings[-1].decode(), "profile_table")


def _from_text(path: Path) -> list[Node]:
    """A list of strings is read as the lines of one file."""
    from auditor.code.settings.documents import read_toml

    holder = path[-2]
    texts = [_spelled(node) for node in (holder.items if type(holder) is ir.Arr else path[-1:])]
    text = re.sub(r"""\\(["'n])""", lambda escape: escape[1].replace("n", "\n"), "\n".join(filter(None, texts)))
    with suppress(Unreadable):
        if text.lstrip().startswith("{"):
            return [read_json(text).root]
        return [read_toml(re.sub(rf"(?m)^.*(^|=)[ \t]*{_HOLE}[ \t]*$", "", text)).root]
    return []


def _spelled(node: ir.Node) -> str:
    if type(node) is ir.Template:
        return "".join(part if isinstance(part, str) else _HOLE for part in node.parts)
    return str(node.value) if type(node) is ir.Lit else ""


def _setting_at(path: Path, key: str) -> Path:
    """The entry or assignment that gives this key its value. Other keys are judged as options."""
    path = ir.trimmed(path, ir.Entry, ir.Assign)
    return path if path and _key_of(path[-1]) == key and says(key, "only_in_settings") else []


def _key_of(node: ir.Node) -> str:
    return ir.field_name(node.target) if type(node) is ir.Assign else name_of(node)


def _from_object(path: Path) -> list[Node]:
    """Where the file begins is not known, so there is one document for each key that leads to the setting."""
    if is_for_reading(path):
        return []
    path = path[:-1] if type(path[-2:][0]) is ir.Obj else path
    keys = [key for node in path[len(ir.trimmed(path, ir.Function)) :] for key in _keys(node)]
    last = path[-1]
    values = [_plain(last.value if isinstance(last, ir.Assign | ir.Entry) else last, _MAX_DEPTH)]
    for key in reversed(keys[-_MAX_DEPTH:]):
        values.append({key: values[-1]})
    return [read_json(json.dumps(value)).root for value in values]


def _keys(node: ir.Node) -> list[str]:
    if type(node) is ir.Entry:
        return [node.key if isinstance(node.key, str) else _HOLE]
    keys, target = list[str](), node.target if type(node) is ir.Assign else None
    while isinstance(target, ir.Attr | ir.Index):
        keys, target = [ir.field_name(target) or _HOLE, *keys], target.owner
    return [target.id, *keys] if type(target) is ir.Name else keys


def _plain(node: ir.Node | None, depth: int) -> object:
    """What is spelled out, with None for all else."""
    if type(node) is ir.Obj and depth:
        return {key: _plain(value, depth - 1) for key, value in ir.entries(node).items()}
    if type(node) is ir.Arr and depth:
        return [_plain(item, depth - 1) for item in node.items]
    return node.value if type(node) is ir.Lit and isinstance(node.value, str | bool) else None
