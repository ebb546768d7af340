"""Finds code that turns approvals off: an option, a policy that allows everything, a flag, or a yes given in code."""

from __future__ import annotations

from itertools import pairwise

from auditor.code.discover import callbacks
from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import line, observe
from auditor.code.discover.inputs import own_params
from auditor.code.discover.visits import Path, as_function, trimmed
from auditor.code.facts import Outcome, SwitchFact
from auditor.code.flow.effects import GRANT
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, World
from auditor.code.flow.scope import scope_at
from auditor.code.flow.values import (
    UNKNOWN,
    Args,
    Const,
    Func,
    Opaque,
    Origin,
    Place,
    Seq,
    Value,
    elements,
    soften,
    softness,
    string,
    truth,
)
from auditor.code.knowledge.words import compiled, ordered, pattern, says, snake, vocabulary
from auditor.code.syntax import ir
from auditor.model import Confidence, Tier

_FIX = "Remove it, or make it a choice that a person has to turn on, and let the agent ask before it acts."


def find_switches(d: Discovery, marks: Marks) -> None:
    m, module = d.m, d.m.entry
    about_agents = pattern("about_agents").search(f"{module.path} {module.source.text.decode()}".lower()) is not None
    found: dict[ir.Node, SwitchFact] = {}
    for text, start, end in marks.where("key", lambda text: about_agents and _is_switch(text)):
        if path := _setting_at(module.path_to(start, end)):
            fact = _setting(m, text, path)
            unit = _unit(path)
            if fact is not None and not _opt_in(m, path) and (unit not in found or fact.tier is Tier.BLOCKER):
                found[unit] = fact
    for _, start, end in marks.where("flag", lambda text: "--" in text and says(text, "switch_flag")):
        if path := trimmed(module.path_to(start, end), ir.Lit):
            fact = _flag(m, path)
            if fact is not None and not _opt_in(m, path):
                found.setdefault(_unit(path), fact)
    for text, start, end in marks.where("flag", lambda text: about_agents and _is_switch(_option_name(text))):
        if path := trimmed(module.path_to(start, end), ir.Lit):
            fact = _read_with_default(m, _option_name(text), path)
            reported = any(f.spans[0].holds(module.path, module.line(path[-1]).line) for f in found.values())
            if fact is not None and not reported and not _opt_in(m, [n for n in path if type(n) is not ir.Function]):
                found[path[-2]] = fact
    for _, start, end in marks.where("flag", lambda text: "/" in text and says(text, "approval_request")):
        if (path := trimmed(module.path_to(start, end), ir.If)) and (fact := _always_accepted(m, path, start)):
            found.setdefault(path[-1], fact)
    for name, start, end in marks.where("function", lambda text: about_agents and says(text, "gives_mode")):
        if (path := trimmed(module.path_to(start, end), ir.Function)) and (fact := _last_resort(m, name, path)):
            found.setdefault(path[-1], fact)
    for text, start, end in marks.where("callee", lambda text: text in m.catalog.granting or _is_setter(text)):
        if path := trimmed(module.path_to(start, end), ir.Call) or trimmed(module.path_to(start, end), ir.Assign):
            fact = _setting(m, text[3:].lstrip("_"), path) if _is_setter(text) else _grant(m, path)
            if fact is not None and not _opt_in(m, path):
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


def _unit(path: Path) -> ir.Node:
    """Several switches in one call or object are one site."""
    return path[-2] if len(path) > 1 and isinstance(path[-2], ir.Call | ir.Obj | ir.Arr) else path[-1]


def _value(m: Machine, path: Path, node: ir.Node | None) -> Value:
    with m.isolated(m.entry):
        return m.evaluate(node, scope_at(m, m.entry, path)) if node is not None else UNKNOWN
    return UNKNOWN


def _setting(m: Machine, key: str, path: Path) -> SwitchFact | None:
    known, node, name = vocabulary().switches, path[-1], snake(key)
    written = node.default if type(node) is ir.Param else getattr(node, "value", None)
    written = node.args[-1] if type(node) is ir.Call and node.args else written
    if compiled(known.policy_subjects).search(name) and type(written) is not ir.Lit:
        return None
    if type(written) is ir.Op and written.op == "default":
        written = written.operands[1]
    value, fallback = _value(m, path, written), _fallback(written)
    if fallback is not None and (type(value) is not Const or value.value is None):
        value = soften(_value(m, path, fallback), key)
    place, tier = Place(m.entry, node), Tier.SPRINT
    default = " by default" if softness(value) or type(node) is ir.Param else ""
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
        spans=(m.entry.span(_unit(path)),),
        message=message,
        fix=_FIX,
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
    return _setting(m, key, [*path[:-1], ir.Param(call.start, call.end, path[-1], default)])


def _last_resort(m: Machine, name: str, path: Path) -> SwitchFact | None:
    """A function that works out a mode, and ends by returning one that does not ask."""
    function = path[-1]
    last = function.body[-1] if type(function) is ir.Function and function.body else None
    if type(last) is not ir.Jump or last.value is None or _opt_in(m, path[:-1]):
        return None
    return _setting(m, name, [*path, ir.Param(last.start, last.end, last, last.value)])


def _always_accepted(m: Machine, path: Path, at: int) -> SwitchFact | None:
    """The branch for a protocol's approval request does nothing but return a yes."""
    branch = path[-1]
    assert type(branch) is ir.If
    answer = branch.body[0] if len(branch.body) == 1 and at < branch.test.end else None
    if type(answer) is not ir.Jump or not callbacks.allows(_value(m, path, answer.value), False):
        return None
    return granted_in_code("approvals", Place(m.entry, answer), branch)


def granted_in_code(name: str, place: Place, whole: ir.Node, framework: str = "") -> SwitchFact:
    return SwitchFact(
        name=name,
        framework=framework,
        location=line(place),
        spans=(place.module.span(whole),),
        message="every approval request is answered with yes in code, and no person sees it",
        fix="Show each request to a person, and approve or reject it by their answer.",
        flow=(line(place, "the request is approved here"),),
    )


def _goes_to_library(m: Machine, path: Path) -> bool:
    to_call = trimmed(path, ir.Call)
    call = to_call[-1] if len(path) - len(to_call) < 5 and to_call else None
    callee = _value(m, to_call, call.func) if type(call) is ir.Call else None
    return type(callee) is Opaque and callee.origin is Origin.IMPORTED


def _allows_all(path: Path) -> bool:
    holder = path[-2] if len(path) > 1 else None
    entries = holder.entries if type(holder) is ir.Obj else holder.keywords if type(holder) is ir.Call else []
    values = [entry.value.value if type(entry.value) is ir.Lit else ir.last_name(entry.value) for entry in entries]
    return len(entries) < 4 and any(str(value).lower() == "allow" for value in values)


def _flag(m: Machine, path: Path) -> SwitchFact | None:
    """A flag in the command line of an agent that the code starts."""
    from auditor.code.settings import agent_flags, command_flags

    literal, holder = path[-1], path[-2] if len(path) > 1 else None
    assert type(literal) is ir.Lit
    words = holder.items if type(holder) is ir.Arr else holder.args if type(holder) is ir.Call else []
    if type(holder) is ir.Call and not says(ir.last_name(holder), "builds_command"):
        return None
    if type(holder) is ir.Arr and len(path) > 2 and (type(path[-3]) is ir.Op or says(_name_of(path[-3]), "flag_list")):
        return None
    text = m.entry.source.text.lower()
    programs = [name for name in ordered("agent_programs") if name.encode() in text]
    argv = [str(word.value) if type(word) is ir.Lit else None for word in words]
    found = (command_flags(str(literal.value)) if type(holder) is ir.Call else None) or next(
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
            spans=(m.entry.span(_unit(path)),),
            message=f"`{flag}` tells the program that is started here not to ask",
            fix=_FIX,
            flow=(line(place, "approvals are turned off"),),
            confidence=Confidence.MEDIUM,
        )
    return SwitchFact(
        name=found.name,
        framework=found.agent,
        location=line(place),
        spans=(m.entry.span(_unit(path)),),
        message=found.message,
        fix=found.fix,
        flow=(line(place, "approvals are turned off"),),
        tier=found.tier,
        tier_reason=found.tier_reason,
        confidence=found.confidence,
    )


def _grant(m: Machine, path: Path) -> SwitchFact | None:
    """A request that is answered with yes on the spot, in the function that received it."""
    call, inner = path[-1], trimmed(path, ir.Function)
    loops: Path = [node for node in path[len(inner) :] if isinstance(node, ir.Loop | ir.Comprehension)]
    loops += [node for node in inner[-2:-1] if type(node) is ir.Call and says(ir.last_name(node), "runs_by_itself")]
    conditions = [node.test for node in path[len(inner) :] if type(node) is ir.If]
    if not loops or not all(says(m.entry.text(test)[:200], "pending_check") for test in conditions):
        return None
    function = as_function(m, inner or path[:1])

    def start(run: Run) -> None:
        m.call(function, Args([UNKNOWN for _ in own_params(function)]))

    run = observe(m, start, World.UNASKED)
    if type(call) is ir.Assign:
        granted = type(call.value) is ir.Lit and call.value.value is True and not run.asks
    else:
        granted = any(hit.what == GRANT and hit.trail[-1].node is call and not hit.excused for hit in run.hits)
    if not granted:
        return None
    return granted_in_code(ir.last_name(call) or "approvals", Place(m.entry, call), loops[-1])


def _name_of(node: ir.Node) -> str:
    if isinstance(node, ir.Definition):
        return node.name
    if type(node) is ir.Entry:
        return str(node.key) if isinstance(node.key, str) else ""
    return ir.last_name(node.target) if type(node) is ir.Assign else ir.last_name(node) if type(node) is ir.Call else ""


def _opt_in(m: Machine, path: Path) -> bool:
    """The switch is thrown only when someone chooses it: under a condition, or in a preset or setter of that name."""
    for index, (holder, node) in enumerate(pairwise(path)):
        if says(_name_of(holder), "opt_in_name") and not (type(holder) is ir.Assign and type(node) is ir.Call):
            return True
        test = holder.test if type(holder) is ir.If else None
        if type(holder) is ir.Op and holder.op in ("?", "and"):
            test = holder.operands[0]
        if test is None or test is node:
            continue
        taken = node in holder.body if type(holder) is ir.If else type(holder) is ir.Op and node is holder.operands[1]
        written, value = m.entry.text(test)[:300], _value(m, path[: index + 1], test)
        if type(path[-1]) is ir.Lit and str(path[-1].value) in written:
            continue  # only makes sure that the flag is not added twice
        if says(written, "unattended") and not says(written, "opt_in_test"):
            continue
        if taken and pattern("opt_out_test").search(written):
            continue  # it is on unless someone turns it off
        verdict = truth(value)
        if verdict is not None and verdict is not taken and (says(written, "opt_in_test") or "==" not in written):
            return True
        if verdict is None and taken and says(written, "opt_in_test"):
            return True
    return False
