"""Records an option that turns approvals off as a fact."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from auditor.code.discover.examine import line
from auditor.code.discover.switch_context import TURN_IT_OFF
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Place
from auditor.code.modules import Module
from auditor.code.syntax import ir
from auditor.model import Confidence, Tier

if TYPE_CHECKING:
    from auditor.code.settings import Bypass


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


def bypass_fact(module: Module, node: ir.Node, unit: ir.Node, found: Bypass) -> SwitchFact:
    """A flag or a setting of a known agent."""
    place = Place(module, node)
    return SwitchFact(
        name=found.name,
        framework=found.agent,
        location=line(place),
        spans=(module.span(unit),),
        message=found.message,
        fix=found.fix,
        flow=(line(place, "approvals are turned off"),),
        tier=found.tier,
        tier_reason=found.tier_reason,
        confidence=found.confidence,
    )
