"""Judges the flags on the command line of an agent that the code starts."""

from __future__ import annotations

from auditor.code.discover.examine import line
from auditor.code.discover.switch_context import TURN_IT_OFF, name_of, unit_of
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import Place
from auditor.code.knowledge.words import ordered, says
from auditor.code.syntax import ir
from auditor.model import Confidence


def judge_flag(m: Machine, path: Path) -> SwitchFact | None:
    from auditor.code.settings import agent_flags, command_flags

    literal, holder = path[-1], path[-2] if len(path) > 1 else None
    assert type(literal) is ir.Lit
    words = holder.items if type(holder) is ir.Arr else holder.args if type(holder) is ir.Call else []
    if type(holder) is ir.Call and not says(ir.last_name(holder), "builds_command"):
        return None
    if type(holder) is ir.Arr and len(path) > 2 and (type(path[-3]) is ir.Op or says(name_of(path[-3]), "flag_list")):
        return None
    text = m.entry.source.text.lower()
    programs = [name for name in ordered("agent_programs") if name.encode() in text]
    argv = [str(word.value) if type(word) is ir.Lit else None for word in words]
    stored = type(holder) is ir.Entry and says(name_of(holder), "holds_command")
    words = [literal] if stored else words
    found = (command_flags(str(literal.value)) if type(holder) is ir.Call or stored else None) or next(
        (bypass for program in programs if words and (bypass := agent_flags([program, *argv]))), None
    )
    place = Place(m.entry, literal)
    if found is None:
        flag = str(literal.value)
        if not (words and flag.startswith("--") and says(flag, "plain_bypass_flag")):
            return None
        return SwitchFact(
            name=flag,
            location=line(place),
            spans=(m.entry.span(unit_of(path)),),
            message=f"`{flag}` tells the program that is started here not to ask",
            fix=TURN_IT_OFF,
            flow=(line(place, "approvals are turned off"),),
            confidence=Confidence.MEDIUM,
        )
    return SwitchFact(
        name=found.name,
        framework=found.agent,
        location=line(place),
        spans=(m.entry.span(unit_of(path)),),
        message=found.message,
        fix=found.fix,
        flow=(line(place, "approvals are turned off"),),
        tier=found.tier,
        tier_reason=found.tier_reason,
        confidence=found.confidence,
    )
