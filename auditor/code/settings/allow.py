"""Judges one entry of an allow list. Each function returns the name of a grant, or None for a harmless entry."""

import re
from collections.abc import Iterable

from auditor.code.settings.knowledge import knowledge

_RULE = re.compile(r"\s*+([^()\s]++)\s*+(?:\((.*)\))?\s*", re.DOTALL)
_WHOLE_PROJECT = re.compile(r"[./~]*+\*[*/]*+|")


def judge_entry(style: str, entry: str, denied: Iterable[str] = ()) -> str | None:
    if style == "rules":
        return None if any(_covers(denial, entry) for denial in denied) else _judge_rule(entry)
    if style == "commands":
        return _judge_command(_regex_as_glob(entry), open_ended=True)
    return judge_tool(entry.rpartition(":")[2] if style == "server-tools" else entry)


def judge_tool(name: str, *, grave_only: bool = False) -> str | None:
    """Goes by the first verb in the name of an MCP tool."""
    if name == "*":
        return "server"
    lists = knowledge().allow_lists
    for word in map(str.lower, re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", name)):
        if word in lists.grave_verbs:
            return "tool"
        if word in lists.write_verbs:
            return None if grave_only else "tool"
        if word in lists.read_verbs:
            return None
    return None if grave_only or not name else "unknown-tool"


def split_rules(text: str) -> list[str]:
    """Rules on a command line are separated by commas or spaces, except inside their brackets."""
    return re.findall(r"[^\s,()]++(?:\([^)]*+\))?", text)


def _parse_rule(rule: str) -> tuple[str, str]:
    """The tool, and its pattern, which is empty if the rule covers the whole tool."""
    match = _RULE.fullmatch(rule)
    if not match:
        return "", ""
    pattern = (match[2] or "").strip().replace(":*", " *")
    return match[1].removesuffix("__*"), pattern if pattern.strip(" *") else ""


def _covers(denial: str, rule: str) -> bool:
    (denied_tool, denied_pattern), (tool, pattern) = _parse_rule(denial), _parse_rule(rule)
    if denied_tool != tool:
        return denied_tool == "*" or tool.startswith(f"{denied_tool}__")
    return denied_pattern in ("", pattern) or (denied_pattern.endswith("*") and pattern.startswith(denied_pattern[:-1]))


def _judge_rule(rule: str) -> str | None:
    lists = knowledge().allow_lists
    tool, pattern = _parse_rule(rule)
    if tool == "*":
        return "everything"
    if tool in lists.exact_shell_tools or tool in lists.prefix_shell_tools:
        return _judge_command(pattern or "*", open_ended=tool in lists.prefix_shell_tools)
    if tool in lists.edit_tools:
        return "edits" if _WHOLE_PROJECT.fullmatch(pattern) else None
    if tool == "Mcp":
        return judge_tool(pattern.replace(" ", ":").rpartition(":")[2] or "*", grave_only=True)
    if tool == "mcp" or tool.startswith("mcp__"):
        return judge_tool(tool.removeprefix("mcp__").partition("__")[2] or "*", grave_only=True)
    return None


def _judge_command(pattern: str, *, open_ended: bool) -> str | None:
    """`open_ended` says that the pattern allows any arguments even without a `*`."""
    start, star, rest = pattern.partition("*")
    if not pattern or rest.strip(" *") or not (star or open_ended):
        return None
    lists = knowledge().allow_lists
    words = start.replace(":", " ").split()
    start = " ".join([words[0].rpartition("/")[2], *words[1:]]) if words else ""
    if not words or start in lists.interpreters:
        return "shell"
    return "command" if any(f"{risky} ".startswith(f"{start} ") for risky in lists.risky_commands) else None


def _regex_as_glob(entry: str) -> str:
    """VS Code also takes `/expression/`. Simple ones are understood, and one that fixes the end is narrow."""
    match = re.fullmatch(r"/\^?(.*)/[a-z]*", entry)
    if not match:
        return entry
    body = re.sub(r"(?:\.|\[\\s\\S\])[*+]\$?|^\.$", "*", match[1])
    return re.sub(r"\\b|\\s[*+]?", " ", body) or "*"
