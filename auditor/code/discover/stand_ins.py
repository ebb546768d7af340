"""Finds an agent that is made without its questions, or with an approver that only ever agrees."""

from auditor.code.discover.options import why_lax
from auditor.code.discover.switch_context import name_of, unit_of, value_at
from auditor.code.discover.switch_facts import Verdict, switch_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def judge_option(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """`Agent(require_approval=False)` or `Agent(confirm=always)`. The same option of one tool is judged with it."""
    node = path[-1]
    if not isinstance(node, ir.Entry | ir.Assign) or node.value is None:
        return None
    written, given = node.value, says(_receiver(m, path), "makes_an_agent")
    if says(key, "asks_first") and given and type(written) is ir.Lit and written.value is False:
        verdict = Verdict(f"{key}=false", f"{key} is off, so the agent acts without asking")
        return switch_fact(m, node, unit_of(path), verdict)
    falls_back = type(written) is ir.Op and written.op in ("or", "??")
    within = falls_back and any(says(name_of(holder), "makes_an_agent") for holder in path[:-1])
    if not says(key, "short_decider") or not (given or within):
        return None
    callback = written.operands[-1] if type(written) is ir.Op and falls_back else written
    if not (reason := why_lax(m, value_at(m, path, callback), node)):
        return None
    return switch_fact(
        m, node, unit_of(path), Verdict(key, f"{key} lets every call through: {reason}"), soft=falls_back
    )


def _receiver(m: Machine, path: Path) -> str:
    """What is given the option: the callee, or the object whose field is set without any condition."""
    if type(node := path[-1]) is ir.Assign:
        is_a_choice = any(type(holder) is ir.If or says(name_of(holder), "user_event") for holder in path[:-1])
        return ir.last_name(node.target.owner) if type(node.target) is ir.Attr and not is_a_choice else ""
    call = path[-3] if type(path[-2]) is ir.Obj and len(path) > 2 else path[-2]
    return m.entry.unaliased(name_of(call)) if type(call) is ir.Call else ""


def judge_default_approver(m: Machine, path: Path) -> SwitchFact | None:
    """`approver or AutoApprover()`, or such an object as a parameter's default."""
    call, holder = path[-1], path[-2:][0]
    name = m.entry.unaliased(ir.last_name(call))
    is_fallback = type(holder) is ir.Op and holder.op in ("or", "??") and call is holder.operands[-1]
    if not name[:1].isupper() or not (is_fallback or (type(holder) is ir.Param and call is holder.default)):
        return None
    verdict = Verdict(f"{name}()", f"{name} decides by default, and by its name it lets every call through")
    return switch_fact(m, call, holder, verdict, soft=True)
