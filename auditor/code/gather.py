"""What a worker does with one file: look at its bytes, and analyse it only if they show a reason to."""

import gc
from collections.abc import Sequence

from msgspec import Struct

from auditor.code.analysis import analyse
from auditor.code.discover.triggers import Holds, Triggers, holds_by_name
from auditor.code.facts import FileFacts
from auditor.code.knowledge.words import ordered
from auditor.code.options import CodeOptions
from auditor.code.project import Project
from auditor.code.source import Skipped, language_of, load
from auditor.code.suppress import find_suppressions, may_hold_suppressions
from auditor.code.surroundings import Extent
from auditor.code.tree import SourceTree
from auditor.model import Finding, Site


class FileResult(Struct, frozen=True):
    facts: FileFacts
    sites: Sequence[Site] = ()  # of a settings file, which needs no linking
    findings: Sequence[Finding] = ()


_NOTHING = FileResult(FileFacts())


def preload(paths: Sequence[str]) -> None:
    """Load the knowledge once, before the workers are forked."""
    for language in {language_of(path) for path in paths} - {None}:
        Triggers(b"", language == "python", CodeOptions())


def _clean_up() -> None:
    """Free the values of an analysis, which form cycles. What is left has none, so it is not looked at again."""
    gc.collect(2 if gc.get_count()[2] else 1)  # the oldest generation is slow to collect, and nearly always empty
    gc.freeze()


class Gatherer:
    def __init__(self, tree: SourceTree, extent: Extent, options: CodeOptions, exhaustive: bool) -> None:
        self._extent = extent
        self._settings = frozenset(extent.listing.settings)
        self._project = Project(tree, extent.known, options, may_fold=not exhaustive)
        self._exhaustive = exhaustive

    def __call__(self, path: str) -> FileResult:
        if path in self._settings:
            from auditor.code.settings import scan_settings

            sites, findings, suppressions = scan_settings(self._project.tree, path)
            return FileResult(FileFacts(suppressions=list(suppressions)), sites, findings)
        try:
            return self._source(path)
        except Skipped as skip:
            return FileResult(FileFacts(skipped=[skip.notice(path)])) if path in self._extent.wanted else _NOTHING

    def _source(self, path: str) -> FileResult:
        project, extent = self._project, self._extent
        source, wanted = load(project.tree, path, path in extent.listing.named), path in extent.wanted
        if not wanted and not self._may_matter(source.text):
            return _NOTHING
        triggers = Triggers(source.text, source.language == "python", project.options)
        kinds = Holds.ANYTHING if self._exhaustive else triggers.holds() | holds_by_name(path)
        has_comments = wanted and may_hold_suppressions(source.text)
        if not kinds and not has_comments:
            return _NOTHING
        module = project.begin(source)
        facts = analyse(project, module, triggers, kinds, extent.wanted)
        facts.read, facts.searched = frozenset(project.read), frozenset(project.searched)
        if has_comments:
            facts.suppressions = find_suppressions(source, module.outline.whole)
        if wanted and kinds:
            facts.failures += project.failures
        _clean_up()
        return FileResult(facts)

    def _may_matter(self, text: bytes) -> bool:
        """A file outside the paths given counts if it may hold a gate, or use a file inside them."""
        if any(stem in text for stem in self._extent.stems):
            return True
        return any(word.encode() in text for word in ordered("gate_bytes"))
