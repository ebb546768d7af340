"""Finds a hook script of a coding agent that allows a call for want of a reason not to, so the agent never asks."""

from collections.abc import Iterator
from itertools import islice, pairwise

from auditor.code.discover.conditions import may_wait, selecting
from auditor.code.discover.switch_context import fallback, is_opt_in, name_of
from auditor.code.discover.switch_facts import Verdict, switch_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.syntax import ir

_MAX_PLACES = 40


def allowing_hook(m: Machine) -> Iterator[tuple[ir.Node, SwitchFact]]:
    """The first such answer of a script that prints a decision."""
    module, text = m.entry, m.entry.source.text
    if b"hookEventName" not in text or not byte_pattern("prints_a_decision").search(text):
        return
    for found in islice(byte_pattern("allow_word").finditer(text), _MAX_PLACES):
        path = module.path_to(*found.span())
        if len(path) > 1 and type(path[-1]) is ir.Lit and (when := _when(m, path)) and not is_opt_in(m, path[1:]):
            verdict = Verdict("allow", f"this hook answers allow {when}, so the agent does not ask")
            yield path[-1], switch_fact(m, path[-1], path[-1], verdict, soft=True)
            return


def _when(m: Machine, path: Path) -> str:
    """Under which circumstances the word is given, if they are no choice about the call."""
    holder, inner = path[-2], path[max(0, len(ir.trimmed(path, ir.Function)) - 1) :]
    if type(holder) is ir.Arr or (type(holder) is ir.Op and fallback(holder) is not path[-1]):
        return ""
    if type(holder) is ir.Call and says(ir.last_name(holder), "reads_with_a_default"):
        return ""
    if any(type(node) is ir.Entry and not says(name_of(node), "field_of_a_decision") for node in path[-3:-1]):
        return ""
    if ir.Handler in map(type, inner):
        return "after an error"
    tests = [node.test for node, part in pairwise(inner) if type(node) is ir.If and part in node.body]
    if len(tests) == 1 and not selecting(inner) and says(m.entry.text(tests[0]), "reads_the_environment"):
        return "unless it is set up"
    earlier = [node for node in ir.descendants(inner[0]) if node.end <= path[-1].start]
    has_a_safe_list = any(type(node) is ir.If and _is_negated(node.test) for node in earlier)
    is_last = type(inner[0]) is not ir.Function or inner[0].body[-1] is inner[1]
    is_a_default = is_last and not (tests or has_a_safe_list or any(map(may_wait, earlier)))
    named = type(inner[0]) is ir.Function and says(inner[0].name, "gives_a_yes_when_called")
    return "to whatever it does not refuse" if is_a_default and not named else ""


def _is_negated(test: ir.Node) -> bool:
    return any(type(part) is ir.Op and part.op == "not" for part in ir.descendants(test))
