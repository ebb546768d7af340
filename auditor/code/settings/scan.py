"""Scans one settings file, workflow or script."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.filetypes import file_types
from auditor.code.jsonc import Span, read_json
from auditor.code.lines import LineIndex
from auditor.code.settings.documents import read_toml
from auditor.code.settings.files import Hit, judge_settings
from auditor.code.settings.flags import agent_flags
from auditor.code.settings.knowledge import knowledge
from auditor.code.suppress import may_hold_suppressions, read_comments
from auditor.code.tree import SourceTree
from auditor.model import Finding, Site, Suppression
from auditor.text import decode_text

if TYPE_CHECKING:
    from auditor.code.settings.snippets import Snippet


def scan_settings(tree: SourceTree, rel: str) -> tuple[list[Site], list[Finding], list[Suppression]]:
    """Raises Unreadable for a malformed file. A script or a workflow that names no agent is not even parsed."""
    text = decode_text(tree.require(rel))
    kind = file_types().settings_kind(rel, tree) or "shell"
    if kind in knowledge().files:
        root, comments = read_toml(text) if rel.endswith(".toml") else read_json(text)
        hits = list(judge_settings(kind, rel.rpartition("/")[2], root))
    elif _may_matter(text):
        hits, comments = _scan_commands(kind, text)
    else:
        return [], [], []
    lines = LineIndex(rel, text)
    sites, findings = [], []
    for hit in sorted(dict.fromkeys(hits), key=lambda hit: hit.at):
        location = lines.location(*hit.at)
        if location.last_line > location.line:
            location = replace(location, end_line=0, end_column=0)
        site, finding = hit.bypass.report(location, tuple(lines.location(*span) for span in dict.fromkeys(hit.within)))
        sites.append(site)
        findings.append(finding)
    return sites, findings, read_comments(rel, text, comments)


def _may_matter(text: str) -> bool:
    return knowledge().mentions_agent(text) or may_hold_suppressions(text.encode("utf-8", "replace"))


def _scan_commands(kind: str, text: str) -> tuple[list[Hit], list[Span]]:
    from auditor.code.settings import snippets
    from auditor.code.settings.shell import expand, read_script

    extractors = {
        "shell": snippets.from_shell,
        "package": snippets.from_package,
        "make": snippets.from_make,
        "docker": snippets.from_docker,
        "workflow": snippets.from_workflow,
    }
    pieces, comments = extractors[kind](text)
    hits = []
    for piece in pieces:
        if kind != "shell" and not _may_matter(piece.script + expand(piece.script, piece.variables)):
            continue
        script = read_script(piece.script, piece.variables)
        marked = (
            span
            for span in script.comments
            if may_hold_suppressions(piece.script[slice(*span)].encode("utf-8", "replace"))
        )
        comments += filter(None, (_in_file(text, piece, span) for span in marked))
        for command in script.commands:
            if bypass := agent_flags(command.words):
                places = [
                    _in_file(text, piece, span) for span in _landmarks(piece.script, command.span, bypass.written)
                ]
                known = [place for place in places if place] or [piece.span]
                whole = min(start for start, _ in known), max(end for _, end in known)
                hits.append(Hit(bypass, known[0], (whole, piece.within or whole)))
    return hits, comments


def _landmarks(script: str, command: Span, flag: str) -> Iterator[Span]:
    """The flag, unless it comes from a variable; then the first and the last word of the command."""
    start, end = command
    words = script[start:end].split()
    for word, at in (
        (flag, _find_word(script, flag, start, end)),
        (words[0], start),
        (words[-1], script.rfind(words[-1], start, end)),
    ):
        if at >= 0:
            yield at, at + len(word)


def _find_word(script: str, word: str, start: int, end: int) -> int:
    """Prefers a whole word, so that `-y` is not found in `--yes`."""
    whole = re.compile(rf"(?<![\w-]){re.escape(word)}(?![\w-]|'?\()").search(script, start, end)
    return whole.start() if whole else script.find(word, start, end)


def _in_file(text: str, piece: "Snippet", span: Span) -> Span | None:
    """Where a part of a snippet is written. Quoting moves text, but keeps the order of its repeats."""
    if piece.script is text:
        return span
    needle = piece.script[span[0] : span[1]]
    at = piece.span[0] - len(needle)
    for _ in range(piece.script.count(needle, 0, span[0]) + 1):
        at = text.find(needle, at + len(needle), piece.span[1])
        if at < 0:
            return None
    return at, at + len(needle)
