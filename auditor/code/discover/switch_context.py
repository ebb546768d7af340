"""What the code around a switch says: its value, its extent, and whether a person must choose it."""

from __future__ import annotations

from itertools import pairwise

from auditor.code.discover.conditions import parts
from auditor.code.discover.visits import Path
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import UNKNOWN, Value, truth
from auditor.code.knowledge.words import pattern, says, snake
from auditor.code.syntax import ir

_ON_BY_DEFAULT = rb"""["'](%b)(?:/--[\w-]+)?["'],[^()]{0,80}?default=True"""
TURN_IT_OFF = "Remove it, or make it a choice that a person has to turn on, and let the agent ask before it acts."


def unit_of(path: Path) -> ir.Node:
    """Several switches in one call or object are one site."""
    return path[-2] if len(path) > 1 and isinstance(path[-2], ir.Call | ir.Obj | ir.Arr) else path[-1]


def value_at(m: Machine, path: Path, node: ir.Node | None) -> Value:
    return UNKNOWN if node is None else value_in(m, m.entry, path, node)


def fallback(written: ir.Node | None) -> ir.Node | None:
    """What `chosen ?? "auto"` or `mode == "plan" ? "plan" : "auto"` gives unless something else is chosen."""
    last = written
    while type(last) is ir.Op and last.op in ("?", "or", "??"):
        test = last.operands[0]
        if last.op == "?" and type(test) is ir.Op and test.op == "not" and not _tests_for_none(test.operands[0]):
            return None
        last = last.operands[-1]
    if type(last) is ir.Call and len(last.args) > 1 and says(ir.last_name(last), "reads_with_a_default"):
        last = last.args[-1] if ir.last_name(last) != "getattr" or len(last.args) > 2 else last
    return last if last is not written and type(last) is ir.Lit and isinstance(last.value, str) else None


def _tests_for_none(test: ir.Node) -> bool:
    sides = test.operands if type(test) is ir.Op and test.op == "==" else []
    return any(type(side) is ir.Lit and side.value is None for side in sides)


def name_of(node: ir.Node) -> str:
    if isinstance(node, ir.Definition):
        return node.name
    if type(node) is ir.Entry:
        return str(node.key) if isinstance(node.key, str) else ir.last_name(node.key) if node.key else ""
    return ir.last_name(node.target) if type(node) is ir.Assign else ir.last_name(node) if type(node) is ir.Call else ""


def is_opt_in(m: Machine, path: Path) -> bool:
    """The switch is thrown only when someone chooses it: under a condition, or in a preset or setter of that name."""
    named = False
    for index, (holder, node) in enumerate(pairwise(path)):
        named = named or _is_named_as_choice(m, holder, node)
        if isinstance(holder, ir.Function | ir.If) and _leaves_unless_chosen(m, holder, node):
            return True
        test = holder.test if type(holder) is ir.If else None
        if type(holder) is ir.Op and holder.op in ("?", "and"):
            test = holder.operands[0]
        if test is None or test is node:
            continue
        taken = node in holder.body if type(holder) is ir.If else type(holder) is ir.Op and node is holder.operands[1]
        written, value = m.entry.text(test)[:300], value_at(m, path[: index + 1], test)
        if type(path[-1]) is ir.Lit and str(path[-1].value) in written and "==" not in written:
            continue  # only makes sure that the flag is not added twice
        if taken and is_unattended(m, test):
            named = False
            continue
        if says(written, "unattended") and not says(written, "opt_in_test"):
            continue
        if taken and pattern("opt_out_test").search(written):
            continue  # it is on unless someone turns it off
        verdict = truth(value)
        if verdict is None and _is_on_by_its_option(m, test):
            verdict = True
        if verdict is None and not taken and pattern("without_bypass").search(written):
            return True
        if verdict is not None and verdict is not taken and (says(written, "opt_in_test") or "==" not in written):
            return True
        if verdict is None and taken and says(written, "opt_in_test"):
            return True
    return named


def _is_on_by_its_option(m: Machine, test: ir.Node) -> bool:
    """The condition is named after a command-line option that is on by default."""
    name = snake(ir.last_name(test)) if isinstance(test, ir.Name | ir.Attr) else ""
    if not says(name, "chooses_no_approval"):
        return False
    return any(m.project.places(_ON_BY_DEFAULT, "--" + name.replace("_", "-"), m.entry.path))


def is_unattended(m: Machine, test: ir.Node) -> bool:
    """Running without a person is enough to meet a condition."""
    for way in parts(test, ("or",)):
        clauses = [m.entry.text(clause)[:300] for clause in parts(way, ("and",))]
        if not any(says(text, "chooses_no_approval") for text in clauses) and any(
            says(text, "attended" if pattern("negation").search(text) else "unattended") for text in clauses
        ):
            return True
    return False


def _leaves_unless_chosen(m: Machine, holder: ir.Function | ir.If, node: ir.Node) -> bool:
    """`if not options.yolo: return` comes first."""
    earlier = holder.body[: holder.body.index(node)] if node in holder.body else []
    exits = [step for step in earlier if type(step) is ir.If]
    return any(
        step.body and type(step.body[-1]) is ir.Jump and pattern("without_bypass").search(m.entry.text(step.test)[:300])
        for step in exits
    )


def _is_named_as_choice(m: Machine, holder: ir.Node, node: ir.Node) -> bool:
    """`yolo_agent = Agent(...)` is in use, while `YOLO = Profile(...)` waits to be picked."""
    if (
        type(holder) is ir.Assign
        and type(node) is ir.Call
        and not says(m.entry.unaliased(name_of(node)), "makes_preset")
    ):
        return False
    name = name_of(holder)  # a class that is a schema has the defaults themselves
    return says(name.removesuffix("Schema") if type(holder) is ir.Class else name, "opt_in_name")
