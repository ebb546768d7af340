"""Records an option that turns approvals off as a fact."""

from typing import NamedTuple

from auditor.code.discover.examine import line
from auditor.code.discover.switch_context import TURN_IT_OFF
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Place
from auditor.code.syntax import ir
from auditor.model import Confidence, Tier


class Verdict(NamedTuple):
    name: str
    message: str
    tier: Tier = Tier.SPRINT


def switch_fact(
    m: Machine, node: ir.Node, unit: ir.Node, verdict: Verdict, source: Place | None = None, soft: bool = False
) -> SwitchFact:
    place = Place(m.entry, node)
    return SwitchFact(
        name=verdict.name,
        location=line(place),
        spans=(m.entry.span(unit),),
        message=verdict.message,
        fix=TURN_IT_OFF,
        flow=(
            *([line(source, "the value comes from here")] if source else []),
            line(place, "approvals are turned off"),
        ),
        tier=verdict.tier,
        tier_reason="every tool, the shell included, runs unasked" if verdict.tier is Tier.BLOCKER else "",
        confidence=Confidence.MEDIUM if soft else Confidence.HIGH,
    )
