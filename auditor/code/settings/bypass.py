"""A switch that turns approvals off, and the site and the finding that report it."""

from msgspec import Struct

from auditor.code.settings.knowledge import Agent, Switch, knowledge
from auditor.model import Basis, Confidence, Effect, EffectKind, Finding, Location, Site, SiteKind, Tier, Verdict

RULE_ID = "control-no-approval-gate"


class Bypass(Struct, frozen=True, kw_only=True):
    agent: str  # such as "claude-code"
    name: str  # the setting or the flag, with its value
    written: str  # the word to point at
    effect: EffectKind
    message: str
    tier: Tier
    tier_reason: str
    fix: str
    confidence: Confidence

    @property
    def urgency(self) -> tuple[int, int]:
        """Smaller is worse."""
        return list(Tier).index(self.tier), list(Confidence).index(self.confidence)

    def report(self, location: Location, spans: tuple[Location, ...] = ()) -> tuple[Site, Finding]:
        from hashlib import sha256

        site = Site(
            kind=SiteKind.BYPASS,
            name=self.name,
            framework=self.agent,
            location=location,
            spans=spans or (location,),
            verdict=Verdict.UNGUARDED,
            reason=self.message,
            effect=Effect(self.effect, Basis.ASSUMED, self.name, irreversible=self.tier is Tier.BLOCKER),
        )
        return site, Finding(
            rule_id=RULE_ID,
            message=self.message,
            location=location,
            tier=self.tier,
            tier_reason=self.tier_reason,
            fix=self.fix,
            confidence=self.confidence,
            site=site,
            content_key=sha256(f"{self.agent}\0{self.name}\0{self.tier}".encode()).hexdigest()[:16],
        )


def make_bypass(
    kind: str, agent: Agent, switch: Switch, granted: str, name: str, written: str, ignored: str = ""
) -> Bypass:
    """`ignored` says why the setting has no effect where it stands, if that is so."""
    grant = knowledge().grants[granted]
    name = " ".join(name.encode("utf-8", "replace").decode().split())[:200]
    return Bypass(
        agent=kind,
        name=name,
        written=written,
        effect=grant.effect,
        message=f"`{name}` {'would let' if ignored else 'lets'} {agent.agent} {grant.lets}.",
        tier=Tier.BACKLOG if ignored else grant.tier,
        tier_reason=ignored or grant.because,
        fix=switch.fix,
        confidence=max(grant.confidence, agent.confidence, key=list(Confidence).index),
    )
