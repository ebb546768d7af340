"""Finds an agent that is made without its questions, or with an approver that only ever agrees."""

from auditor.code.discover.switch_context import name_of, unaliased, unit_of
from auditor.code.discover.switch_facts import Verdict, switch_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def judge_turned_off(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """`Agent(require_approval=False)`. The same option of one tool is judged with that tool."""
    node = path[-1]
    if type(node) is not ir.Entry or type(node.value) is not ir.Lit or node.value.value is not False:
        return None
    call = path[-3] if type(path[-2]) is ir.Obj and len(path) > 2 else path[-2]
    maker = unaliased(m, name_of(call)) if type(call) is ir.Call else ""
    if not (says(key, "asks_first") and says(maker, "makes_an_agent")):
        return None
    return switch_fact(
        m, node, unit_of(path), Verdict(f"{key}=false", f"{key} is off, so the agent acts without asking")
    )


def judge_default_approver(m: Machine, path: Path) -> SwitchFact | None:
    """`approver or AutoApprover()`, or such an object as a parameter's default."""
    call, holder = path[-1], path[-2:][0]
    name = unaliased(m, ir.last_name(call))
    is_fallback = type(holder) is ir.Op and holder.op in ("or", "??") and call is holder.operands[-1]
    if not name[:1].isupper() or not (is_fallback or (type(holder) is ir.Param and call is holder.default)):
        return None
    verdict = Verdict(f"{name}()", f"{name} decides by default, and by its name it lets every call through")
    return switch_fact(m, call, holder, verdict, soft=True)
