"""Reads `ax-audit-ignore` comments, and applies them to findings."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.source import Source
from auditor.model import Finding, Location, Notice, Site, Suppression

if TYPE_CHECKING:
    from auditor.code.parse import Parsed

_MARKER = b"ax-audit-ignore"

# The marker opens the comment, one of its lines, or a second comment after another tool's. Prose about it does not.
_DIRECTIVE = (
    r"(?m)(?:^|[#*]|//)[ \t]*+(?P<whole>ax-audit-ignore(?P<site>-site)?(?![\w-])"
    r"[ \t]*+:?[ \t]*+(?P<rule>[\w-]*+)[ \t,:-]*+(?P<reason>[^\n]*+))"
)
_COMMENT_LINE = (b"#", b"//", b"/*", b"{/*")


def may_hold_suppressions(text: bytes) -> bool:
    return _MARKER in text


def find_suppressions(source: Source, parsed: "Parsed") -> list[Suppression]:
    """The suppressions in the comment nodes of a source file. The same text in a string means nothing."""
    text, root = source.text, parsed.tree.root_node
    comments: dict[tuple[int, int], int] = {}
    for marker in re.finditer(_MARKER, text):
        node = root.descendant_for_byte_range(*marker.span())
        if node is None:
            continue
        if node.type == "comment":
            span = (node.start_byte, node.end_byte)
        elif source.language == "python" and node.child_count and not node.type.startswith("string"):
            # The marker is in no token, so it is in a comment that a repair blanked.
            line = text.rfind(b"\n", 0, marker.start()) + 1
            span = (max(text.rfind(b"#", line, marker.start()), line), _line_end(text, marker.end()))
        else:
            continue
        comments[span] = _code_below(text, *span)
    return [found for span, below in comments.items() for found in _read(source.location, text, *span, below)]


def read_comments(path: str, text: str, comments: Iterable[tuple[int, int]]) -> list[Suppression]:
    """The suppressions in a file that is not source code, given the spans of its comments in code points."""
    source = Source(path, "", text.encode())
    found: list[Suppression] = []
    for start, end in sorted(set(comments)):
        if _MARKER.decode() in text[start:end]:
            span = len(text[:start].encode()), len(text[:end].encode())
            found += _read(source.location, source.text, *span, _code_below(source.text, *span))
    return found


def _read(
    locate: Callable[[int, int], Location], text: bytes, start: int, end: int, below: int
) -> Iterator[Suppression]:
    comment = text[start:end].decode("utf-8", "ignore")
    if comment.startswith("/*"):
        comment = comment.removesuffix("*/")
    for match in re.finditer(_DIRECTIVE, comment):
        first = start + len(comment[: match.start("whole")].encode())
        location = locate(first, first + len(match["whole"].rstrip().encode()))
        reach = locate(below, below).line if below and match["site"] else 0
        yield Suppression(match["rule"], location, not match["site"], match["reason"].strip(), reach)


def _line_end(text: bytes, offset: int) -> int:
    end = text.find(b"\n", offset)
    return len(text) if end < 0 else end


def _code_below(text: bytes, start: int, end: int) -> int:
    """The offset of the line that a comment stands above, past comments and decorators; 0 if it shares its line."""
    at = _line_end(text, end)
    if text[text.rfind(b"\n", 0, start) + 1 : start].strip(b" \t{") or text[end:at].strip(b" \t}"):
        return 0
    last, depth = 0, 0
    while at < len(text):
        begin, at = at + 1, _line_end(text, at + 1)
        line = text[begin:at].strip()
        if not line and not depth:
            break
        last = begin
        if not depth and line.startswith(_COMMENT_LINE):
            if b"/*" in line[:3]:
                at = _line_end(text, max(text.find(b"*/", begin), begin))
        elif depth or line.startswith(b"@"):
            code = re.sub(rb"""'[^']*+'|"[^"]*+"|#.*|//.*""", b"", line)
            depth = max(0, depth + code.count(b"(") - code.count(b")"))
        elif not line.endswith(b"="):
            break
    return last


def apply_suppressions(
    findings: Sequence[Finding],
    suppressions: Sequence[Suppression],
    sites: Sequence[Site],
    known_rules: Collection[str],
) -> tuple[list[Finding], list[Notice]]:
    """The findings, each with the comment that covers it, and a warning for each comment that covers none."""
    spans: defaultdict[str, list[tuple[Location, Site]]] = defaultdict(list)
    for site in sites if suppressions else ():
        for span in site.spans or (site.location,):
            spans[span.path].append((span, site))
    targets: defaultdict[tuple[str, object], list[int]] = defaultdict(list)
    for index, finding in enumerate(findings):
        targets[finding.rule_id, finding.location.path].append(index)
        if finding.site:
            targets[finding.rule_id, _identity(finding.site)].append(index)

    result, warnings = list(findings), []
    # Site comments come last, so that theirs is the reason that a finding keeps.
    for comment in sorted(suppressions, key=lambda comment: (not comment.whole_file, comment.location)):
        path = comment.location.path
        keys: list[object] = [path] if comment.whole_file else [*map(_identity, _sites_at(comment, spans[path]))]
        covered = [index for key in keys for index in targets.get((comment.rule_id, key), ())]
        for index in covered:
            result[index] = replace(result[index], suppression=comment)
        if not covered:
            problem, remedy = _why_unused(comment, bool(keys), known_rules)
            warnings.append(Notice(path, problem, comment.location.line, remedy))
    return result, sorted(warnings)


def _identity(site: Site) -> tuple[Location, str]:
    return site.location, site.name


def _sites_at(comment: Suppression, spans: Sequence[tuple[Location, Site]]) -> list[Site]:
    """The smallest site that starts just below the comment, or else the smallest around it."""
    line = comment.location.line
    near = [(span, site) for span, site in spans if line < span.line <= comment.reach]
    near = near or [(span, site) for span, site in spans if span.line <= line <= span.last_line]
    smallest = min((span.last_line - span.line for span, _ in near), default=0)
    return [site for span, site in near if span.last_line - span.line == smallest]


def _why_unused(comment: Suppression, has_target: bool, known_rules: Collection[str]) -> tuple[str, str]:
    rule = comment.rule_id
    if not rule:
        return "the suppression names no rule", "Write it as `ax-audit-ignore-site:RULE, reason`."
    if re.fullmatch(r"ACK\d+", rule):
        return f"{rule} is a runtime violation, which no comment can suppress", "Remove the comment."
    if rule not in known_rules:
        from difflib import get_close_matches

        close = get_close_matches(rule, sorted(known_rules), n=1)
        remedy = f"Did you mean {close[0]}?" if close else "`ax-audit rules` lists the rules."
        return f"the suppression names an unknown rule, {rule}", remedy
    if not has_target:
        return f"stale suppression of {rule}: no site is here", "Move it onto or directly above a site, or remove it."
    return f"stale suppression of {rule}: there is no such finding here", "Remove the comment."
