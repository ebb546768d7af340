"""Finds code that turns approvals off: an option, a policy that allows everything, a flag, or a yes given in code."""

from __future__ import annotations

from auditor.code.discover import callbacks
from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import line
from auditor.code.discover.flags import judge_flag
from auditor.code.discover.grants import judge_grant, judge_request_branch
from auditor.code.discover.switch_context import TURN_IT_OFF, is_opt_in, unit_of, value_at
from auditor.code.discover.visits import Path, trimmed
from auditor.code.facts import Outcome, SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    Const,
    Func,
    Opaque,
    Origin,
    Place,
    Seq,
    elements,
    soften,
    softness,
    string,
)
from auditor.code.knowledge.words import compiled, pattern, says, snake, vocabulary
from auditor.code.syntax import ir
from auditor.model import Confidence, Tier


def find_switches(d: Discovery, marks: Marks) -> None:
    m, module = d.m, d.m.entry
    about_agents = pattern("about_agents").search(f"{module.path} {module.source.text.decode()}".lower()) is not None
    found: dict[ir.Node, SwitchFact] = {}
    for text, start, end in marks.where("key", lambda text: about_agents and _is_switch(text)):
        if path := _setting_at(module.path_to(start, end)):
            fact = _given(m, text, path)
            unit = unit_of(path)
            if fact is not None and not is_opt_in(m, path) and (unit not in found or fact.tier is Tier.BLOCKER):
                found[unit] = fact
    for _, start, end in marks.where("flag", lambda text: "--" in text and says(text, "switch_flag")):
        if path := trimmed(module.path_to(start, end), ir.Lit):
            fact = judge_flag(m, path)
            if fact is not None and not is_opt_in(m, path):
                found.setdefault(unit_of(path), fact)
    for text, start, end in marks.where("flag", lambda text: about_agents and _is_switch(_option_name(text))):
        if path := trimmed(module.path_to(start, end), ir.Lit):
            fact = _read_with_default(m, _option_name(text), path)
            reported = any(f.spans[0].holds(module.path, module.line(path[-1]).line) for f in found.values())
            if fact is not None and not reported and not is_opt_in(m, [n for n in path if type(n) is not ir.Function]):
                found[path[-2]] = fact
    for _, start, end in marks.where("flag", lambda text: "/" in text and says(text, "approval_request")):
        if (path := trimmed(module.path_to(start, end), ir.If)) and (fact := judge_request_branch(m, path, start)):
            found.setdefault(path[-1], fact)
    for name, start, end in marks.where("function", lambda text: about_agents and says(text, "gives_mode")):
        if (path := trimmed(module.path_to(start, end), ir.Function)) and (fact := _last_resort(m, name, path)):
            found.setdefault(path[-1], fact)
    for text, start, end in marks.where("callee", lambda text: text in m.catalog.granting or _is_setter(text)):
        if path := trimmed(module.path_to(start, end), ir.Call) or trimmed(module.path_to(start, end), ir.Assign):
            fact = _given(m, text[3:].lstrip("_"), path) if _is_setter(text) else judge_grant(m, path)
            if fact is not None and not is_opt_in(m, path):
                found.setdefault(path[-1], fact)
    d.facts.switches += found.values()


def _is_switch(key: str) -> bool:
    known = vocabulary().switches
    patterns = (known.on, *known.modes, known.allow_lists, known.deciders, known.policy_subjects)
    return compiled("|".join(patterns)).search(snake(key)) is not None


def _option_name(text: str) -> str:
    """`auto-approve` for `-y, --auto-approve <mode>`, and nothing for prose."""
    name = text.rpartition("--")[2].partition(" <")[0]
    return "" if " " in name else name


def _is_setter(name: str) -> bool:
    return snake(name).startswith("set_") and _is_switch(name[3:])


def _setting_at(path: Path) -> Path:
    for index in range(len(path) - 1, max(-1, len(path) - 4), -1):
        if isinstance(path[index], ir.Entry | ir.Assign | ir.Param):
            return path[: index + 1]
    return []


def _given(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """An entry, an assignment, a parameter or a call of a setter."""
    node = path[-1]
    if type(node) is ir.Param:
        return _setting(m, key, path, node.default, is_default=True)
    written = node.args[-1] if type(node) is ir.Call and node.args else getattr(node, "value", None)
    return _setting(m, key, path, written)


def _setting(m: Machine, key: str, path: Path, written: ir.Node | None, is_default: bool = False) -> SwitchFact | None:
    known, node, name = vocabulary().switches, path[-1], snake(key)
    if compiled(known.policy_subjects).search(name) and type(written) is not ir.Lit:
        return None
    if type(written) is ir.Op and written.op == "default":
        written = written.operands[1]
    value, fallback = value_at(m, path, written), _fallback(written)
    if fallback is not None and (type(value) is not Const or value.value is None):
        value = soften(value_at(m, path, fallback), key)
    place, tier = Place(m.entry, node), Tier.SPRINT
    default = " by default" if softness(value) or is_default else ""
    given = written.args[-1] if type(written) is ir.Call and written.args else written
    passed_on = bool(softness(value)) and isinstance(given, ir.Name | ir.Attr)  # reported where it is set
    if isinstance(written, ir.Name | ir.Attr) and isinstance(node, ir.Assign | ir.Call):
        return None
    if passed_on and not _goes_to_library(m, path):
        return None
    if compiled(known.on).search(name) and type(value) is Const and value.value in (True, "true", "1"):
        shown, message = f"{key}=true", f"{key} is on{default}, so nobody is asked before the agent acts"
    elif mode := next(
        (v for keys, modes in known.modes.items() if compiled(keys).search(name) for v in modes if v == string(value)),
        None,
    ):
        shown, message = f"{key}={mode}", f"{key} is {mode!r}{default}, so the agent acts without asking"
        tier = Tier.BLOCKER if says(mode, "total_bypass") and not default else tier
    elif compiled(known.allow_lists).search(name) and type(value) is Seq and b"claude" in m.entry.source.text.lower():
        risky = [text for item in elements(value) if (text := string(item)) in known.risky_builtins]
        if not risky or not (type(node) is ir.Entry or name.startswith("default")):
            return None
        shown, message = f"{key}={','.join(risky)}", f"{key} approves every call of {', '.join(risky)} in advance"
    elif compiled(known.deciders).search(name) and type(value) is Func:
        gate = callbacks.judge(m, value, place)
        if gate is None or gate.outcome not in (Outcome.RUBBER_STAMP, Outcome.DENIAL_IGNORED):
            return None
        shown, message = key, f"{key} lets every call through: {gate.reason.removeprefix('its ')}"
    elif string(value) == "*" and _allows_all(path):
        shown, message = "allow *", "a policy allows every tool without asking"
    else:
        return None
    source = value.at if type(value) is Const and value.at and value.at.node is not written else None
    return SwitchFact(
        name=shown,
        location=line(place),
        spans=(m.entry.span(node if is_default else unit_of(path)),),
        message=message,
        fix=TURN_IT_OFF,
        flow=(
            *([line(source, "the value comes from here")] if source else []),
            line(place, "approvals are turned off"),
        ),
        tier=tier,
        tier_reason="every tool, the shell included, runs unasked" if tier is Tier.BLOCKER else "",
        confidence=Confidence.MEDIUM if default else Confidence.HIGH,
    )


def _fallback(written: ir.Node | None) -> ir.Node | None:
    """What `chosen ?? "auto"` or `mode == "plan" ? "plan" : "auto"` gives unless something else is chosen."""
    last = written
    while type(last) is ir.Op and last.op in ("?", "or", "??"):
        test = last.operands[0]
        if last.op == "?" and type(test) is ir.Op and test.op == "not":
            return None
        last = last.operands[-1]
    return last if last is not written and type(last) is ir.Lit and isinstance(last.value, str) else None


def _read_with_default(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """`config.get("auto_approve", True)`, or a command line's option with its default."""
    call = path[-2] if len(path) > 1 else None
    if type(call) is not ir.Call or not says(ir.last_name(call), "reads_setting") or path[-1] not in call.args[:2]:
        return None
    if any(entry.key == "action" and "false" in m.entry.text(entry) for entry in call.keywords):
        return None
    default = next((entry.value for entry in call.keywords if entry.key in ("default", "fallback")), call.args[-1])
    if type(default) is not ir.Lit or default is path[-1] or key.startswith("no"):
        return None
    return _setting(m, key, path[:-1], default, is_default=True)


def _last_resort(m: Machine, name: str, path: Path) -> SwitchFact | None:
    """A function that works out a mode, and ends by returning one that does not ask."""
    function = path[-1]
    last = function.body[-1] if type(function) is ir.Function and function.body else None
    if type(last) is not ir.Jump or last.value is None or is_opt_in(m, path[:-1]):
        return None
    return _setting(m, name, [*path, last], last.value, is_default=True)


def _goes_to_library(m: Machine, path: Path) -> bool:
    to_call = trimmed(path, ir.Call)
    call = to_call[-1] if len(path) - len(to_call) < 5 and to_call else None
    callee = value_at(m, to_call, call.func) if type(call) is ir.Call else None
    return type(callee) is Opaque and callee.origin is Origin.IMPORTED


def _allows_all(path: Path) -> bool:
    holder = path[-2] if len(path) > 1 else None
    written = ir.entries(holder).values() if holder else ()
    values = [node.value if type(node) is ir.Lit else ir.last_name(node) for node in written]
    return len(values) < 4 and any(str(value).lower() == "allow" for value in values)
