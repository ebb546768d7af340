"""Finds the code site of an action in a trace, without guessing."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path

from msgspec import Struct

from auditor.files import relative
from auditor.model import EffectKind, Finding, Location, Site, SiteKind, Verdict
from auditor.traces.events import CallSite
from auditor.traces.identity import canonical_names
from auditor.traces.result import Need, Subject

# What the trace format's own vocabulary says an action does.
_EFFECTS = {
    "shell": EffectKind.SHELL,
    "filesystem:write": EffectKind.FILE_WRITE,
    "filesystem:delete": EffectKind.FILE_DELETE,
    "network": EffectKind.HTTP_WRITE,
    "deploy": EffectKind.DEPLOY,
    "process": EffectKind.PROCESS,
}
_RENAMING_TOOLS = ("filesystem", "network")  # traces rename their operations: `write_file` is read as `write`
_PLACEHOLDER = "call"  # the operation that recorders give every tool
_VAGUE = frozenset({"run", "execute", "invoke"})  # also the names of many tools' methods
_MCP_NAME = re.compile(r"mcp[-_]{2}.+?[-_]{2}(.+)", re.IGNORECASE)


class Join(Struct, frozen=True):
    site: Site | None = None
    by: str = ""  # "map", "call-site", "name" or "effect"
    via: Site | None = None  # the dispatcher that ran the site
    candidates: tuple[Site, ...] = ()  # when there is no site: those that fit equally well


def action_effect(subject: Subject) -> EffectKind | None:
    return _EFFECTS.get(subject.name) or _EFFECTS.get(subject.tool)


class Joiner:
    """Joins by the team's map, the recorded call site, the name and the effect: the first that gives one site."""

    def __init__(
        self, sites: Sequence[Site], findings: Iterable[Finding], names: Mapping[str, str], root: Path
    ) -> None:
        self._root = root
        self._sites = sites
        self._by_file: defaultdict[str, list[Site]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Site]] = defaultdict(list)
        self._by_alias: defaultdict[str, list[Site]] = defaultdict(list)
        for site in sites:
            for path in {span.path for span in site.spans}:
                self._by_file[path].append(site)
            for key in _spellings(site.name):
                self._by_name[key].append(site)
            for key in {key for alias in site.aliases for key in _spellings(alias)}:
                self._by_alias[key].append(site)
        self._map = {pattern: self._targets(target) for pattern, target in names.items()}
        self._shared_fixes = {each.site: each.shared_fix for each in findings if each.site and each.shared_fix}
        self._joins: dict[tuple[object, ...], Join] = {}
        self._files: dict[str, list[str]] = {}

    @property
    def idle_map_keys(self) -> list[str]:
        """Entries of the map whose site is not among those scanned."""
        return [pattern for pattern, targets in self._map.items() if not targets]

    def join(self, subject: Subject) -> Join:
        mapped = self._mapped(subject)
        resource = subject.resource if subject.tool == "mcp" else None  # any other may differ in every action
        key = (subject.name, resource, subject.call_site, mapped)
        if key not in self._joins:
            self._joins[key] = self._find(subject, self._map[mapped] if mapped else [])
        return self._joins[key]

    def need(self, subject: Subject) -> Need:
        """How the code refines the policy for this action."""
        site = self.join(subject).site
        if site is None:
            return Need.POLICY
        if site.verdict is Verdict.READ_ONLY:
            return Need.EXCUSED
        if site.kind is SiteKind.DISPATCH and site.verdict is Verdict.GUARDED:
            return Need.POLICY  # it may rightly let reads through, and nothing says which kind this was
        return Need.REQUIRED if site.effect else Need.POLICY

    def _find(self, subject: Subject, mapped: list[Site]) -> Join:
        called = self._called(subject.call_site) if subject.call_site else []
        # A dispatcher's call site is the same for all of its tools, so the tool is still looked for.
        dispatchers = [site for site in called if site.kind is SiteKind.DISPATCH]
        dispatcher = called[0] if len(called) == len(dispatchers) == 1 else None
        called = [site for site in called if site not in dispatchers]
        candidates: list[Site] = []
        for by, found in (("map", mapped), ("call-site", called), ("name", self._named(subject))):
            narrowed = [site for site in found if site in candidates]
            if len(narrowed or found) == 1:
                return self._joined((narrowed or found)[0], by, dispatcher)
            candidates = narrowed or candidates or found
        alike = self._with_effect(subject, candidates or self._sites)
        if len(alike) == 1:
            return self._joined(alike[0], "effect", dispatcher)
        if dispatcher:
            return Join(dispatcher, "call-site", candidates=tuple(alike or candidates))
        return Join(candidates=tuple(alike or candidates or dispatchers))

    def _joined(self, site: Site, by: str, dispatcher: Site | None) -> Join:
        """Without a recorded dispatcher, it is the one that holds the site's gate or the place of its fix."""
        if dispatcher is None and (place := self._shared_fixes.get(site) or site.gate):
            around = self._innermost(place.path, place.line)
            dispatcher = around[0] if len(around) == 1 and around[0].kind is SiteKind.DISPATCH else None
        return Join(site, by, via=None if dispatcher == site else dispatcher)

    def _targets(self, target: str) -> list[Site]:
        path, _, name = target.rpartition("::")
        named = _unique([*self._by_name.get(_fold(name), ()), *self._by_alias.get(_fold(name), ())])
        named = [site for site in named if not path or site.location.path == path.removeprefix("./")]
        return [site for site in named if site.name == name] or named

    def _mapped(self, subject: Subject) -> str | None:
        """The key of the map that fits: one that spells the action out, else the first pattern."""
        if not self._map:
            return None
        names = [_fold(subject.name), *_own_names(subject)]
        if subject.resource:
            names.append(_fold(f"{subject.name}:{subject.resource}"))
        fitting = [key for key in self._map if any(fnmatchcase(name, _canonical(key)) for name in names)]
        return min(fitting, key=lambda key: ("*" in key, -key.count(":")), default=None)

    def _called(self, call: CallSite) -> list[Site]:
        if call.path not in self._files:
            self._files[call.path] = self._files_for(call.path)
        files = self._files[call.path]
        at_line = _unique(site for path in files for site in self._innermost(path, call.line))
        function = _fold((call.function or "").rpartition(".")[2])
        named = [
            site for path in files for site in self._by_file[path] if function in map(_fold, (site.name, *site.aliases))
        ]
        # The function's name outlives edits that move lines, so it wins where the two disagree.
        return [site for site in at_line if site in named] or (named if len(named) == 1 else at_line)

    def _files_for(self, recorded: str) -> list[str]:
        """The scanned files that a recorded path may mean. It can come from another checkout or machine."""
        path = recorded.removeprefix("file://").replace("\\", "/").replace("\0", "")
        here = relative(self._root / path, self._root)
        if here in self._by_file:
            return [here]
        if not here.startswith("../") and "site-packages" not in here and os.path.lexists(self._root / here):
            return []
        parts = [part for part in path.split("/") if part != "."]
        shared = {name: _shared_tail(parts, name.split("/")) for name in self._by_file}
        longest = max(shared.values(), default=0)
        return [name for name, length in shared.items() if length and length == longest]

    def _innermost(self, path: str, line: int) -> list[Site]:
        around = [
            (_height(span), site)
            for site in self._by_file.get(path, ())
            for span in site.spans
            if span.holds(path, line)
        ]
        least = min((height for height, _ in around), default=0)
        tied = _unique(site for height, site in around if height == least)
        return [site for site in tied if site.location.holds(path, line)] or tied

    def _named(self, subject: Subject) -> list[Site]:
        operation = _fold(subject.operation)
        keys = [*_own_names(subject), _fold(subject.name)]
        if operation != _PLACEHOLDER and operation not in _VAGUE:
            keys.append(operation)
        for index in (self._by_name, self._by_alias):
            if found := _unique(site for key in keys for site in index.get(key, ())):
                return _prefer_tools(found)
        vague = operation in _VAGUE and not action_effect(subject)
        return _prefer_tools(self._by_name.get(operation, [])) if vague else []

    def _with_effect(self, subject: Subject, sites: Sequence[Site]) -> list[Site]:
        kind = action_effect(subject)
        return _prefer_tools([site for site in sites if site.effect and site.effect.kind is kind]) if kind else []


def _fold(name: str) -> str:
    return "".join(name.lower().replace("-", "").replace("_", "").split())


def _spellings(name: str) -> set[str]:
    """The keys under which a trace can show a tool of this name, once the reader has made it canonical."""
    renamed = ((tool, canonical_names(tool, name)[1]) for tool in _RENAMING_TOOLS)
    return {
        _fold(name),
        _fold(canonical_names(name, "")[0]),
        *(_fold(f"{tool}:{operation}") for tool, operation in renamed if _fold(operation) != _fold(name)),
    } - {""}


@cache
def _canonical(key: str) -> str:
    tool, *rest = key.split(":", 2)
    return _fold(":".join([*canonical_names(tool, rest[0] if rest else "")[: len(rest) + 1], *rest[1:]]))


def _own_names(subject: Subject) -> list[str]:
    """What the called tool may be named, leaving aside the operation."""
    names = [subject.tool]
    if subject.tool == "mcp":
        resource = subject.resource or ""
        names = [resource, re.split("[/:]", resource)[-1]]
    tails = (_MCP_NAME.fullmatch(name) for name in (*names, subject.operation))
    return [_fold(name) for name in (*names, *(tail[1] for tail in tails if tail)) if name]


def _shared_tail(recorded: list[str], scanned: list[str]) -> int:
    """How many trailing segments two paths share. A bare file name counts only if it is all of one of them."""
    shortest = min(len(recorded), len(scanned))
    length = next((n for n in range(shortest) if recorded[-1 - n] != scanned[-1 - n]), shortest)
    installed = not {"site-packages", "node_modules"}.isdisjoint(recorded)
    return length if length > 1 or (length == shortest and not installed) else 0


def _height(span: Location) -> int:
    return span.last_line - span.line


def _prefer_tools(sites: list[Site]) -> list[Site]:
    """A dispatcher or a switch shares the effects of the tools under it, and is not a second candidate."""
    return [site for site in sites if site.kind is SiteKind.TOOL] or sites


def _unique(sites: Iterable[Site]) -> list[Site]:
    return list(dict.fromkeys(sites))
