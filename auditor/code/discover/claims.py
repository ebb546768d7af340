"""Reads what a tool says about itself, in its name, description and hints."""

from auditor.code.discover.tool import Tool
from auditor.code.flow.run import Strength
from auditor.code.knowledge.words import (
    Intent,
    described_intent,
    group,
    has,
    intent,
    offers_a_change,
    opens_with_a_change,
    says,
    says_the_verb_first,
    verb,
)
from auditor.code.syntax import ir


def says_it_acts(tool: Tool) -> bool:
    """Whatever its name says, its description opens with a verb of change, or a flag declares one."""
    flagged = tool.declares_a_change and described_intent(tool.description[:40]) is not Intent.READ
    return not tool.claims_read_only and (flagged or opens_with_a_change(tool.description))


def _says_it_operates(tool: Tool) -> bool:
    """Its description opens with an act whose verb alone tells nothing: "Run a job", "Tick a checkbox"."""
    has_a_hint = tool.claims_read_only or tool.flags.get("destructive_hint")
    return not has_a_hint and says(tool.description[:300], "operates")


def needed_strength(tool: Tool) -> Strength:
    """The more a tool says that it only reads, the stronger the evidence of an effect must be."""
    by_class = type(tool.anchor.node) is ir.Class and described_intent(tool.description[:40]) is not Intent.READ
    meanings = (intent(name) for name in (tool.name, *tool.aliases[:by_class]))
    meaning = next((found for found in meanings if found is not Intent.NEUTRAL), Intent.NEUTRAL)
    if meaning is Intent.READ and tool.adapter and says(tool.name, "tool_word"):
        return Strength.LIKELY  # the name is that of the code that makes it
    if meaning is not Intent.SCRATCH and not tool.claims_read_only and says(tool.description[:60], "says_it_runs_code"):
        return Strength.UNSEEN
    if meaning in (Intent.READ, Intent.NEUTRAL) and _says_it_operates(tool):
        return Strength.WEAK
    changes = opens_with_a_change(tool.description) or says(tool.description[:60], "generates_a_file")
    changes = changes or says(tool.description[:40], "warns_of_a_change")
    opens_as_a_reader = not changes and described_intent(tool.description[:40]) is Intent.READ
    is_a_noun = verb(tool.name) in group("verbs_or_nouns")
    plainly_writes = tool.declares_a_change or says(tool.name, "writing_name")
    if meaning is Intent.READ and is_a_noun and offers_a_change(tool.description) and not tool.claims_read_only:
        return Strength.WEAK  # as in `work_log`, whose actions are to list, create and delete
    if is_a_noun and opens_as_a_reader and not plainly_writes:
        commands = meaning is Intent.WRITE and not tool.claims_read_only and says_the_verb_first(tool.name)
        return Strength.LIKELY if commands else Strength.CERTAIN  # as in `reddit_post`, which gets one
    if meaning is Intent.WRITE:
        only_looks = opens_as_a_reader and not plainly_writes and says(tool.description[:20], "opens_with_a_look")
        return Strength.LIKELY if tool.claims_read_only or only_looks else Strength.UNSEEN
    if meaning is Intent.SCRATCH and tool.stores_for_a_host:
        return Strength.WEAK
    if meaning is Intent.READ and (changes or tool.declares_a_change) and not tool.claims_read_only:
        return Strength.LIKELY
    if meaning is not Intent.NEUTRAL or tool.claims_read_only:
        return Strength.CERTAIN
    if tool.flags.get("destructive_hint"):
        return Strength.UNSEEN
    if tool.declares_a_change:
        return Strength.WEAK
    any_query = says(tool.description[:80], "runs_any_query") and not says(tool.description[:300], "read_only_text")
    if says(tool.name, "runs_a_job") and (any_query or described_intent(tool.description) is not Intent.READ):
        return Strength.WEAK
    if has(tool.name, "acting_verbs") and described_intent(tool.description) is not Intent.READ:
        return Strength.WEAK
    if "destructive_hint" in tool.flags and "read_only_hint" not in tool.flags:
        return Strength.LIKELY  # the hint is for tools that change something
    if changes or offers_a_change(tool.description):
        return Strength.WEAK
    described = described_intent(tool.description)
    return {Intent.WRITE: Strength.WEAK, Intent.READ: Strength.CERTAIN}.get(described, Strength.LIKELY)
