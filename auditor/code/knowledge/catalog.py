"""Finds what is known about a name."""

import re
from collections import defaultdict
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeVar

import msgspec

from auditor.code.knowledge.schema import (
    AgentSpec,
    Binding,
    CallSpec,
    DispatcherSpec,
    Effects,
    Framework,
    GraphSpec,
    HookSpec,
    Spec,
    ToolSpec,
)
from auditor.code.knowledge.words import group, words
from auditor.data import data_path, load_yaml
from auditor.model import EffectKind

S = TypeVar("S", bound=Spec)

HOME_MADE = "hand-written"
_SECTIONS = ("tools", "classes", "dispatchers", "agents", "hooks", "graphs", "asks", "replies", "grants")


class Known(NamedTuple):
    spec: CallSpec
    framework: Framework


@cache
def frameworks() -> dict[str, Framework]:
    files = sorted(data_path("rules", "frameworks").glob("*.yaml"))
    return {item.name: item for item in (_load(Framework, "frameworks", file.name) for file in files)}


@cache
def effects() -> Effects:
    return _load(Effects, "effects.yaml")


@lru_cache(maxsize=20_000)
def kind_by_name(name: str) -> EffectKind:
    present = set(words(name))
    for kind, hints in effects().kinds.items():
        if not hints.isdisjoint(present):
            erases = kind is EffectKind.FILE_WRITE and not group("erasing_verbs").isdisjoint(present)
            return EffectKind.FILE_DELETE if erases else kind
    return EffectKind.HTTP_WRITE


def _load(kind: type[S], *parts: str) -> S:
    return msgspec.convert(load_yaml(data_path("rules", *parts)), kind)


def binding(framework: Framework, python: bool) -> Binding:
    return (framework.python if python else framework.typescript) or Binding()


class Catalog:
    """The patterns of one language, indexed by their last name."""

    def __init__(self, python: bool) -> None:
        self.bindings = [(framework, binding(framework, python)) for framework in frameworks().values()]
        self._by_last: dict[str, list[tuple[str, str, Known]]] = defaultdict(list)
        self._found: dict[tuple[str, bool], tuple[Known, ...]] = {}
        for framework, bound in self.bindings:
            for section in _SECTIONS:
                for spec in getattr(bound, section):
                    self._add(Known(spec, framework))
        for spec in (*effects().sinks, *effects().writers, *effects().builtins):
            self._add(Known(spec, frameworks()[HOME_MADE]))
        for entries in self._by_last.values():
            entries.sort(key=lambda entry: (entry[0] in ("*", "?"), type(entry[2].spec) is not HookSpec))

    def _add(self, known: Known) -> None:
        for text in known.spec.calls:
            packages, _, tails = text.rpartition(":")
            for tail in tails.split("|"):
                self._by_last[tail.rpartition(".")[2]] += [(package, tail, known) for package in packages.split("|")]

    def lookup(self, name: str, imported: bool) -> tuple[Known, ...]:
        """Everything that matches a name, most specific first. `imported` says that its start is known for sure."""
        found = self._found.get((name, imported))
        if found is None:
            entries = self._by_last.get(name.rpartition(".")[2], ())
            found = tuple(known for package, tail, known in entries if _matches(name, imported, package, tail))
            self._found[name, imported] = found
        return found

    def lists(self, kind: type[CallSpec], name: str, imported: bool) -> bool:
        return any(type(known.spec) is kind for known in self.lookup(name, imported))

    def last_names(self, *sections: str) -> frozenset[str]:
        """The last names of the patterns in some sections of the framework files."""
        specs = [spec for _, bound in self.bindings for section in sections for spec in getattr(bound, section)]
        tails = [tail for spec in specs for text in spec.calls for tail in text.rpartition(":")[2].split("|")]
        return frozenset(tail.rpartition(".")[2] for tail in tails)

    def named_in(self, text: bytes) -> frozenset[str]:
        """The last names of the frameworks' declaring calls that a file may hold.

        A common name such as `Agent` or `compile` counts only beside its package or its option.
        """
        return frozenset(name for clue, names in self._declaring.items() if not clue or clue in text for name in names)

    @cached_property
    def _declaring(self) -> dict[bytes, set[str]]:
        found: dict[bytes, set[str]] = defaultdict(set)
        for name, entries in self._by_last.items():
            for package, tail, (spec, _) in entries:
                if spec.clue:
                    found[spec.clue.encode()].add(name)
                elif isinstance(spec, HookSpec) and package == "*" and not spec.option[0].isdigit():
                    found[spec.option[0].rpartition(".")[2].encode()].add(name)
                elif isinstance(spec, ToolSpec | AgentSpec | DispatcherSpec | HookSpec | GraphSpec):
                    telling = package in "*?" or "tool" in name.lower() or "." in tail or len(name) > 14
                    found[b"" if telling else package.partition("*")[0].encode()].add(name)
        return found

    @cached_property
    def telling(self) -> frozenset[str]:
        """Names that are reason enough to parse a file."""
        return frozenset(name for _, bound in self.bindings for name in bound.triggers)

    @cached_property
    def resolvers(self) -> frozenset[str]:
        return frozenset(bound.resolver for _, bound in self.bindings if bound.resolver)

    @cached_property
    def granting(self) -> frozenset[str]:
        return self.last_names("grants")

    @cached_property
    def replying(self) -> frozenset[str]:
        return self.last_names("replies")


def _matches(name: str, imported: bool, package: str, tail: str) -> bool:
    """A package of "" is the global scope, "*" any receiver, and "?" a receiver that could not be resolved."""
    if not package:
        return imported and name == tail
    if not (name.endswith(("." + tail, "._" + tail) if "." in tail else "." + tail) or (name == tail and "." in tail)):
        return False
    if package in "*?":
        return package == "*" or not imported
    return imported and _package(package).match(name) is not None


@cache
def _package(text: str) -> re.Pattern[str]:
    return re.compile(re.escape(text).replace(r"\*", r"[\w-]*") + "[./]")


@cache
def catalog(python: bool) -> Catalog:
    return Catalog(python)
