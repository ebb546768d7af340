"""Gives findings their rank, their order and their lasting identity."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from hashlib import sha256

from msgspec.structs import replace

from auditor.model import Confidence, EffectKind, Evidence, Finding, Tier


def ranked(finding: Finding, effect: EffectKind | None = None) -> Finding:
    """The finding with its rank. `effect` stands in where there is no site to have one."""
    if finding.site and finding.site.effect:
        effect = finding.site.effect.kind
    return replace(finding, rank=_rank(finding.tier, finding.evidence, effect or EffectKind.ANY, finding.confidence))


@cache
def _rank(tier: Tier, evidence: Evidence | None, effect: EffectKind, confidence: Confidence) -> float:
    """From 100 down, by tier, evidence, effect and confidence. It does not depend on what else was found."""
    place, places = 0, 1
    for value in (tier, evidence or Evidence.STATIC_ONLY, effect, confidence):
        scale = list(type(value))
        place = place * len(scale) + scale.index(value)
        places *= len(scale)
    return round(100 * (1 - place / places), 1)


def in_order(findings: Iterable[Finding]) -> tuple[Finding, ...]:
    """Most urgent first, then by place."""
    return tuple(sorted(findings, key=lambda each: (-each.rank, *_place(each))))


def fingerprinted(findings: Iterable[Finding]) -> list[Finding]:
    """The findings with a digest of rule, path, content and occurrence. No line number goes into it."""
    seen: Counter[str] = Counter()
    result = []
    for finding in sorted(findings, key=_place):
        key = f"{finding.rule_id}\0{finding.location.path}\0{finding.content_key}"
        seen[key] += 1
        digest = sha256(key.encode(errors="backslashreplace")).hexdigest()
        result.append(replace(finding, fingerprint=f"{digest[:32]}:{seen[key]}"))
    return result


def _place(finding: Finding) -> tuple[str, int, int, str, str]:
    where = finding.location
    return where.path, where.line, where.column, finding.rule_id, finding.message
