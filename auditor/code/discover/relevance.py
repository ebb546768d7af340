"""Weighs what a tool does against what it says about itself."""

from __future__ import annotations

from auditor.code.discover.examine import Counts
from auditor.code.discover.tool import Tool
from auditor.code.flow.effects import ANY_SQL
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.values import (
    HEAD,
)
from auditor.code.knowledge.words import Intent, described_intent, group, intent, says, verb
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

_NEAR = 2  # calls
_FILES = (EffectKind.FILE_WRITE, EffectKind.FILE_DELETE)


def needed_strength(tool: Tool) -> Strength:
    """The more a tool says that it only reads, the stronger the evidence of an effect must be."""
    meanings = (intent(name) for name in (tool.name, *tool.aliases[: type(tool.anchor.node) is ir.Class]))
    meaning = next((found for found in meanings if found is not Intent.NEUTRAL), Intent.NEUTRAL)
    if verb(tool.name) in group("verbs_or_nouns") and described_intent(tool.description[:40]) is Intent.READ:
        return Strength.CERTAIN  # as in `reddit_post`, which gets one
    if meaning is Intent.WRITE:
        return Strength.LIKELY if tool.claims_read_only else Strength.UNSEEN
    if meaning is not Intent.NEUTRAL or tool.claims_read_only:
        return Strength.CERTAIN
    if tool.flags.get("destructive_hint"):
        return Strength.UNSEEN
    if tool.flags.get("read_only_hint") is False:
        return Strength.WEAK
    if says(tool.name, "runs_something") and described_intent(tool.description) is not Intent.READ:
        return Strength.WEAK
    if "destructive_hint" in tool.flags and "read_only_hint" not in tool.flags:
        return Strength.LIKELY  # the hint is for tools that change something
    described = described_intent(tool.description)
    return {Intent.WRITE: Strength.WEAK, Intent.READ: Strength.CERTAIN}.get(described, Strength.LIKELY)


def effective(tool: Tool) -> Counts:
    """Which of the things that a tool does count as effects."""
    needed = needed_strength(tool)
    only_selects = tool.claims_read_only or says(f"{tool.name} {tool.description[:300]}", "read_only_text")
    own_state = intent(tool.name) is Intent.SCRATCH
    computes = says(tool.name, "computes") and needed is not Strength.UNSEEN
    unsure = intent(tool.name) is Intent.NEUTRAL and not tool.claims_read_only
    own_files = own_state or says(tool.name, "own_records")

    def counts(hit: Hit) -> bool:
        elsewhere = hit.on_library and says(tool.name, "to_do_name")
        if (hit.what == ANY_SQL and only_selects) or (own_state and hit.basis is Basis.CLIENT_VERB and not elsewhere):
            return False
        if (
            own_state
            and hit.kind not in _FILES
            and hit.strength is Strength.LIKELY
            and verb(tool.name) in group("write_verbs")
        ):
            return True  # a to-do list in another program or service is not the agent's own
        if computes and hit.basis is not Basis.SINK and hit.strength < Strength.CERTAIN:
            return False  # a request for an image or a transcript changes nothing
        if needed is Strength.CERTAIN and hit.kind in _FILES and len(hit.trail) > _NEAR and not hit.taint & HEAD:
            return False  # far from a reading tool, a file that the model does not choose is the program's own
        if hit.strength < Strength.LIKELY and not hit.taint and len(hit.trail) > 2 * _NEAR:
            return False  # such as the upkeep of a settings file
        if tool.claims_read_only and hit.basis is Basis.SINK and hit.strength is Strength.LIKELY and hit.kind in _FILES:
            return True
        if unsure and hit.basis is Basis.SINK and hit.strength is Strength.LIKELY and hit.taint and not hit.fixed:
            return True  # a description alone does not outweigh a known call with the model's input
        return hit.strength >= needed and hit.picked is None and not (own_files and hit.fixed)

    return counts
