"""What a code scan returns."""

from msgspec import Struct

from auditor.model import Finding, Notice, Site, Suppression


class CodeScan(Struct, frozen=True, kw_only=True):
    sites: tuple[Site, ...] = ()
    findings: tuple[Finding, ...] = ()  # suppressed ones too
    files: tuple[str, ...] = ()  # every source and settings file in scope
    skipped: tuple[Notice, ...] = ()  # left out on purpose
    failures: tuple[Notice, ...] = ()  # could not be analysed, which makes the run INCOMPLETE
    # Partial parses, gates not proven, tools not listed, and stale or unknown suppressions
    warnings: tuple[Notice, ...] = ()
    suppressions: tuple[Suppression, ...] = ()
