"""Pairs old findings with today's, one to one, so that an old finding never hides a new twin."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Sequence

from msgspec import Struct

from auditor.code.result import CodeScan
from auditor.model import EffectKind, Finding, SiteKind, Tier

Place = tuple[str, str]  # a path and a site's name
_URGENCY = {tier: -position for position, tier in enumerate(Tier)}


class Identity(Struct, frozen=True, order=True, forbid_unknown_fields=True):
    """What is remembered of a finding. It is also an entry of a baseline file."""

    path: str
    site: str
    rule: str
    effect: str
    tier: Tier
    key: str

    @property
    def place(self) -> Place:
        return self.path, self.site


def identify(finding: Finding) -> Identity:
    site = finding.site
    if site and site.kind is SiteKind.BYPASS:
        effect = SiteKind.BYPASS.value
    else:
        effect = (site.effect.kind if site and site.effect else EffectKind.ANY).value
    name = site.name if site else ""
    return Identity(finding.location.path, name, finding.rule_id, effect, finding.tier, finding.content_key)


def clean_places(scan: CodeScan) -> set[Place]:
    """The sites that have no finding."""
    faulty = {finding.site.location for finding in scan.findings if finding.site}
    return {(site.location.path, site.name) for site in scan.sites if site.location not in faulty}


def _same_code(old: Identity, new: Identity) -> bool:
    return _URGENCY[new.tier] <= _URGENCY[old.tier]


def _edited(old: Identity, new: Identity) -> bool:
    """An edited tool is no worse if it does the same kind of thing. An edited switch may approve anything."""
    if new.effect == SiteKind.BYPASS:
        return False
    return _URGENCY[new.tier] < _URGENCY[old.tier] or (new.tier, new.effect) == (old.tier, old.effect)


class _Pass(Struct, frozen=True):
    shares: Callable[[Identity], Hashable]
    no_worse: Callable[[Identity, Identity], bool]


_PASSES = (  # the surest first
    _Pass(lambda i: i, _same_code),  # untouched or reformatted
    _Pass(lambda i: (i.rule, i.path, i.site, i.key), _same_code),  # only its tier has dropped
    _Pass(lambda i: (i.rule, i.path, i.site), _edited),
    _Pass(lambda i: (i.rule, i.site, i.key), _same_code),  # moved
    _Pass(lambda i: (i.rule, i.path, i.key), _same_code),  # renamed
    _Pass(lambda i: (i.rule, i.site), _edited),  # moved and edited
    _Pass(lambda i: (i.rule, i.key), _same_code),  # moved and renamed
)
_IN_PLACE = 3  # how many of the passes keep the path and the name


def match(
    old: Sequence[Identity],
    new: Sequence[Identity],
    *,
    clean_before: Collection[Place] = (),
    clean_now: Collection[Place] = (),
) -> dict[int, int]:
    """For each index of `new` that is not new after all, the index of its counterpart in `old`.

    An old finding whose site is clean now was fixed, and a finding on a site that was clean is a regression. Neither
    can be half of a move or a rename, however much they look alike.
    """
    pairs: dict[int, int] = {}
    for number, step in enumerate(_PASSES):
        moves, used = number >= _IN_PLACE, set(pairs.values())
        waiting = defaultdict(list)
        for index in reversed(range(len(old))):
            if index not in used and not (moves and old[index].place in clean_now):
                waiting[step.shares(old[index])].append(index)
        for index, identity in enumerate(new):
            if index in pairs or (moves and identity.place in clean_before):
                continue
            candidates = waiting.get(step.shares(identity), [])
            for position in reversed(range(len(candidates))):
                if step.no_worse(old[candidates[position]], identity):
                    pairs[index] = candidates.pop(position)
                    break
    return pairs
