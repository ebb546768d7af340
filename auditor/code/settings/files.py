"""Judges the keys of an agent's settings file."""

from collections.abc import Iterator
from typing import NamedTuple

from auditor.code.jsonc import Node, Span
from auditor.code.knowledge.words import says
from auditor.code.settings.allow import judge_entry, judge_tool
from auditor.code.settings.bypass import Bypass, make_bypass
from auditor.code.settings.knowledge import Switch, knowledge
from auditor.model import Tier


class Hit(NamedTuple):
    bypass: Bypass
    at: Span
    within: tuple[Span, ...]  # a suppression on or above any of these covers it


class _Place(NamedTuple):
    keys: tuple[str, ...]
    nodes: tuple[Node, ...]  # from the root to the value


def judge_settings(kind: str, file_name: str, root: Node) -> Iterator[Hit]:
    agent = knowledge().files[kind]
    for switch in agent.switches:
        for place in _find(switch.key, _Place((), (root,))):
            ignored = ""
            if switch.ignored_in == file_name:
                ignored = f"{agent.agent} ignores this value in a project's `{file_name}`, so it has no effect there."
            other, varied = _variation(switch, place)
            if varied == "ignored":
                ignored, varied = f"It has no effect while `{other}`.", None
            for granted, name, node in _grants(switch, place) if varied != "none" else ():
                bypass = make_bypass(kind, agent, switch, varied or granted, name, name, ignored)
                yield Hit(bypass, node.span, (node.span, place.nodes[-1].span))


def kinds_named_in(source: str) -> list[str]:
    """The kinds of settings file that code may put together, by the agents that it mentions."""
    lowered = source.lower()
    return [kind for kind, agent in knowledge().files.items() if agent.clue and agent.clue in lowered]


def settings_in_code(documents: list[Node], key: str, kinds: list[str]) -> Bypass | None:
    """The worst that a key does in documents of any of these kinds."""
    found = [hit.bypass for kind in kinds for root in documents for hit in judge_settings(kind, "", root)]
    telling = [one for one in found if key in one.name and one.tier is not Tier.BACKLOG]
    telling = [one for one in telling if not says(one.name, "profile_table")]
    return min(telling, key=lambda one: one.urgency, default=None)


def _find(pattern: tuple[str, ...], place: _Place) -> Iterator[_Place]:
    if not pattern:
        yield place
        return
    if pattern[0] == "**":
        yield from _find(pattern[1:], place)
    for key, node in place.nodes[-1].members.items():
        if pattern[0] in (f"[{key}]", key, "*", "**"):
            rest = pattern if pattern[0] == "**" else pattern[1:]
            yield from _find(rest, _Place((*place.keys, key), (*place.nodes, node)))


def _grants(switch: Switch, place: _Place) -> Iterator[tuple[str, str, Node]]:
    """What the value grants, each with a name for the site and the node to point at."""
    node, key = place.nodes[-1], ".".join(place.keys)
    if switch.values and (granted := switch.values.get(_spelling(node))):
        granted = judge_tool(place.keys[-2]) if granted == "by-name" else granted
        if granted:
            yield granted, f"{key} = {_spelling(node)}", node
    if switch.list:
        denials = (place.nodes[-2].get(name) for name in switch.denied_by)
        denied = [entry for denial in denials if denial for entry, _ in _entries(denial)]
        for entry, item in _entries(node):
            if granted := judge_entry(switch.list, entry, denied):
                yield granted, f"{key}: {entry}", item


def _entries(node: Node) -> list[tuple[str, Node]]:
    """The strings of a list, or the keys of a mapping that are switched on. A bare `true` stands for everything."""
    if node.value is True:
        return [("*", node)]
    strings = [(item.value, item) for item in node.items if isinstance(item.value, str)]
    return strings + [(key, item) for key, item in node.members.items() if (item.get("approve") or item).value is True]


def _variation(switch: Switch, place: _Place) -> tuple[str, str | None]:
    """The nearest setting, beside or above this one, that changes what it grants; and the change."""
    if switch.varies:
        for parent in reversed(place.nodes[:-1]):
            for name in switch.varies.names:
                if other := parent.get(name):
                    return f"{name} = {_spelling(other)}", switch.varies.values.get(_spelling(other))
    return "", None


def _spelling(node: Node) -> str:
    if isinstance(node.value, bool):
        return str(node.value).lower()
    return node.value if isinstance(node.value, str) else ""
