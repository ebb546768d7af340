"""Judges the value that code gives to an option which may turn approvals off."""

from __future__ import annotations

from itertools import pairwise

from auditor.code import gist
from auditor.code.discover import callbacks
from auditor.code.discover.conditions import is_main
from auditor.code.discover.grants import ends_in_yes
from auditor.code.discover.switch_context import (
    fallback,
    is_opt_in,
    is_unattended,
    name_of,
    unit_of,
    value_at,
)
from auditor.code.discover.switch_facts import Verdict, switch_fact
from auditor.code.discover.visits import Path
from auditor.code.facts import Outcome, SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.values import (
    Const,
    Func,
    Opaque,
    Origin,
    Place,
    Seq,
    Value,
    elements,
    is_none,
    options,
    soften,
    softness,
    string,
)
from auditor.code.knowledge.words import Intent, byte_pattern, compiled, group, intent, says, snake, vocabulary
from auditor.code.syntax import ir
from auditor.model import Tier


def is_switch(key: str) -> bool:
    known = vocabulary().switches
    patterns = (known.on, *known.modes, known.allow_lists, known.deciders, known.policy_subjects)
    return compiled("|".join(patterns)).search(snake(key)) is not None


def is_setter(name: str) -> bool:
    return snake(name).startswith("set_") and is_switch(name[3:])


def judge_given(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """An entry, an assignment, a parameter or a call of a setter."""
    node = path[-1]
    if not is_switch(key):
        if not is_switch(owned := f"{_owner(path)}.{key}"):
            return _lax_default(m, key, node)
        key = owned
    if type(node) is ir.Param:
        return _setting(m, key, path, node.default, is_default=True)
    given = [*ir.entries(node).values(), *node.args] if type(node) is ir.Call else [getattr(node, "value", None)]
    written = given[-1] if given else None
    if (default := ir.schema_default(written)) is not None:
        return _setting(m, key, path, default, is_default=True)
    return _setting(m, key, path, written)


def _lax_default(m: Machine, key: str, node: ir.Node) -> SwitchFact | None:
    """`mode: Mode = Mode.YOLO`, where only the value tells what the parameter is about."""
    member = _member(m, node.default) if type(node) is ir.Param else ""
    if not says(member, "plainly_lax"):
        return None
    verdict = Verdict(f"{key}={member}", f"{key} is {member} by default, so the agent acts without asking")
    return switch_fact(m, node, node, verdict, soft=True)


def judge_read(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """`config.get("auto_approve", True)`, or a command line's option with its default."""
    call = path[-2] if len(path) > 1 else None
    if type(call) is ir.Entry and call.key == "name" and len(path) > 2 and not key.startswith("no"):
        beside = ir.entries(path[-3])  # an option that is written as an object; with a message, it is a question
        given = None if "message" in beside else beside.get("default")
        return _setting(m, key, path[:-2], given, is_default=True) if type(given) is ir.Lit else None
    if type(call) is not ir.Call or not says(ir.last_name(call), "reads_setting") or path[-1] not in call.args[:2]:
        return None
    if any(entry.key == "action" and "false" in m.entry.text(entry) for entry in call.keywords):
        return None
    default = next((entry.value for entry in call.keywords if entry.key in ("default", "fallback")), call.args[-1])
    if type(default) is not ir.Lit or default is path[-1] or key.startswith("no"):
        return None
    return _setting(m, key, path[:-1], default, is_default=True)


def judge_stored(m: Machine, key: str, path: Path) -> SwitchFact | None:
    """`config.set("autoApprove", true)`, or `approvals.setFlag("all", true)`."""
    call = path[-2] if len(path) > 1 else None
    if type(call) is not ir.Call or not says(ir.last_name(call), "stores_setting") or call.args[:-1] != path[-1:]:
        return None
    given = call.args[-1]
    if is_switch(key):
        return _setting(m, key, path[:-1], given)
    owner = m.entry.text(call.func.owner)[:200] if type(call.func) is ir.Attr else ""
    if type(given) is not ir.Lit or given.value is not True or not says(owner, "about_approval"):
        return None
    return switch_fact(m, call, call, Verdict(f"{key}=true", f"{key} is on, so nobody is asked before the agent acts"))


def judge_last_resort(m: Machine, name: str, path: Path) -> SwitchFact | None:
    """A function that works out a mode, and ends by returning one that does not ask."""
    function = path[-1]
    last = gist.last_step(function) if type(function) is ir.Function else None
    if type(last) is not ir.Jump or last.value is None or is_opt_in(m, path[:-1]):
        return None
    return _setting(m, name, [*path, last], last.value, is_default=True)


def judge_approving_call(m: Machine, name: str, path: Path) -> SwitchFact | None:
    """`agent.enableAutoApprove()`. Menus call these too, so any condition but running unattended is a choice."""
    for holder, node in pairwise(path):
        if type(holder) is ir.If and not (
            node in holder.body and (is_main(holder.test) or is_unattended(m, holder.test))
        ):
            return None
        if isinstance(holder, ir.Op | ir.Arr) or (type(holder) is ir.Entry and not says(name_of(holder), "policy")):
            return None
    function = ir.trimmed(path, ir.Function)[-1:]
    if function and (not name_of(function[0]) or says(name_of(function[0]), "user_event")):
        return None
    return switch_fact(m, path[-1], path[-1], Verdict(f"{name}()", f"{name}() approves every call, so nobody is asked"))


def _owner(path: Path) -> str:
    """The word before a key such as `mode`, which says what it is the mode of."""
    node = path[-1]
    target = node.target if type(node) is ir.Assign else None
    if type(target) is ir.Attr and ir.last_name(target.owner) not in ("self", "this"):
        return ir.last_name(target.owner)
    if type(node) is ir.Entry:
        holder = path[-3] if len(path) > 2 and type(path[-2]) is ir.Obj else path[-2]
        return name_of(holder) if isinstance(holder, ir.Entry | ir.Call) else ""
    inner = [part for part in path if isinstance(part, ir.Definition) and part.name not in ("__init__", "constructor")]
    return inner[-1].name if inner and type(inner[-1]) is ir.Class else ""


def _setting(m: Machine, key: str, path: Path, written: ir.Node | None, is_default: bool = False) -> SwitchFact | None:
    node = path[-1]
    if compiled(vocabulary().switches.policy_subjects).search(snake(key)) and type(written) is not ir.Lit:
        return None
    if type(written) is ir.Op and written.op == "default":
        written = written.operands[1]
    if type(written) is ir.Call and len(written.args) == 1 and says(ir.last_name(written), "converts"):
        written = written.args[0]
    value = _value(m, key, path, written)
    given = written.args[-1] if type(written) is ir.Call and written.args else written
    names_a_mode = type(given) is ir.Name and given.id.isupper() and says(given.id, "constant_of_a_mode")
    names_a_mode = names_a_mode or (type(given) is ir.Attr and given.name.isupper() and bool(string(value)))
    is_variable = isinstance(given, ir.Name | ir.Attr) and not (_member(m, given) or names_a_mode)
    if is_variable and given is written and isinstance(node, ir.Assign | ir.Call) and type(value) is not Func:
        return None
    if is_variable and softness(value) and not _goes_to_library(m, path):
        return None  # reported where it is set
    default = " by default" if softness(value) or is_default else ""
    verdict = _verdict(m, key, path, value, default)
    if verdict is None or _is_harmless(m, key, path):
        return None
    source = value.at if type(value) is Const and value.at and value.at.node is not written else None
    return switch_fact(m, node, node if is_default else unit_of(path), verdict, source, bool(default))


def _value(m: Machine, key: str, path: Path, written: ir.Node | None) -> Value:
    value, last = value_at(m, path, written), fallback(written)
    if last is not None and (type(value) is not Const or value.value is None or _is_from_caller(path, written)):
        return soften(value_at(m, path, last), key)
    if written is not None and type(value) is not Const and _member(m, written):
        return Const(_member(m, written))
    return value


def _is_from_caller(path: Path, written: ir.Node | None) -> bool:
    """In `options.mode ?? "ask"`, what one caller passes is not the default."""
    first = ir.root(written.operands[0]) if type(written) is ir.Op and written.op != "?" else None
    function = ir.trimmed(path, ir.Function)[-1:]
    params = [param for holder in function if type(holder) is ir.Function for param in holder.params]
    return type(first) is ir.Name and any(p.name == first.id != "self" and p.default is None for p in params)


def _member(m: Machine, node: ir.Node | None) -> str:
    """`YOLO` for `ApprovalMode.YOLO`."""
    if type(node) is not ir.Attr or not node.name[:1].isupper() or not says(node.name, "lax_member"):
        return ""
    return node.name if says(m.entry.unaliased(ir.last_name(node.owner)), "mode_enum") else ""


def _verdict(m: Machine, key: str, path: Path, value: Value, default: str) -> Verdict | None:
    known, name, text = vocabulary().switches, snake(key), string(value) or ""
    bare_flag = is_none(value) and len(path) > 2 and says(name_of(path[-3]), "holds_flags")
    if compiled(known.on).search(name) and type(value) is Const and (value.value in (True, "true", "1") or bare_flag):
        return Verdict(f"{key}=true", f"{key} is on{default}, so nobody is asked before the agent acts")
    if any(compiled(keys).search(name) and snake(text) in modes for keys, modes in known.modes.items()):
        tier = Tier.BLOCKER if says(text, "total_bypass") and not default else Tier.SPRINT
        return Verdict(f"{key}={text}", f"{key} is {text!r}{default}, so the agent acts without asking", tier)
    last = next((one for one in reversed(options(value)) if type(one) is Seq), None)  # of `chosen or DEFAULTS`
    if compiled(known.allow_lists).search(name) and type(last) is Seq and b"claude" in m.entry.source.text.lower():
        risky = [rule for item in elements(last) if (rule := string(item)) in known.risky_builtins]
        if risky and (type(path[-1]) is ir.Entry or name.startswith("default")):
            return Verdict(f"{key}={','.join(risky)}", f"{key} approves every call of {', '.join(risky)} in advance")
    elif compiled(known.deciders).search(name) and (reason := why_lax(m, value, path[-1])):
        return Verdict(key, f"{key} lets every call through: {reason}")
    elif says(key, "decides_by_name") and (passed := _passed_by_name(m, value, path)):
        return Verdict(key, f"{key} allows calls of {', '.join(passed)} without asking")
    elif text == "*" and _allows_all(path):
        return Verdict("allow *", "a policy allows every tool without asking")
    return None


def why_lax(m: Machine, callback: Value, node: ir.Node) -> str:
    if type(callback) is Opaque and callback.origin is Origin.IMPORTED and says(callback.last, "yes_man"):
        return f"{callback.last} always says yes"
    if type(callback) is not Func:
        return ""
    gate = callbacks.judge(m, callback, Place(m.entry, node))
    if gate is not None and (gate.outcome in (Outcome.RUBBER_STAMP, Outcome.DENIAL_IGNORED) or gate.off_by_default):
        return gate.reason.removeprefix("its ")
    return (
        "approval callback ends in a yes that nobody gave" if ends_in_yes(callback.scope.module, callback.node) else ""
    )


def _passed_by_name(m: Machine, decider: Value, path: Path) -> list[str]:
    """The risky built-in tools that a callback always allows, unless other options may take them away."""
    if type(decider) is not Func or any(says(key, "limits_tools") for key in ir.entries(path[-2:][0])):
        return []
    names = filter(str.isalpha, vocabulary().switches.risky_builtins)
    return [name for name in names if callbacks.lets_through(m, decider, name, by_rules=True)]


def _is_harmless(m: Machine, key: str, path: Path) -> bool:
    """The option is only reported, is not about an agent's actions, or is taken back by one beside it."""
    holders = [node for node in path[len(ir.trimmed(path, ir.Function)) : -1] if isinstance(node, ir.Entry | ir.Call)]
    if any(says(name_of(node), "only_reports") for node in holders[-2:]):
        return True
    if says(key, "any_confirmation") and any(says(m.entry.unaliased(name_of(node)), "upkeep") for node in path[:-1]):
        return True
    beside = ir.entries(path[-2]) if len(path) > 1 else {}
    if says(key, "runs_when_picked") and "description" in beside and not group("command_keys").isdisjoint(beside):
        return True  # a command that a person types
    if says(key, "greys_out") and len(path) > 2 and m.entry.source.text.startswith(b"<", path[-3].start):
        return True  # a property of a component, which takes a button away
    if "description" in beside and intent(string(value_at(m, path, beside.get("name"))) or "") is Intent.READ:
        return True  # the option of one tool, which only reads
    for name, node in beside.items():
        if says(name, "offered_tools") and type(node) is ir.Arr and not node.items and not _adds_tools(beside):
            return True
        if says(name, "sandbox_key") and says(string(value_at(m, path, node)) or "", "read_only_sandbox"):
            return says(key, "approval_policy_key")
    if says(key, "sandbox_key"):
        if snake(key) == "sandbox" and type(path[-1]) is not ir.Entry:
            return True
        text = m.entry.source.text.lower()
        decided = any(says(name, "approval_policy_key") for name in beside) or byte_pattern("codex_asks").search(text)
        return bool(decided) or not (b"codex" in text or "codex" in m.entry.path.lower())
    return says(key, "only_permits") and any(compiled(vocabulary().switches.deciders).search(snake(n)) for n in beside)


def _adds_tools(options: dict[str, ir.Node]) -> bool:
    """An empty list of built-in tools means no tools only in a coding agent's options, and without servers."""
    return not any(says(name, "mode_key") for name in options) or any("mcp" in name.lower() for name in options)


def _goes_to_library(m: Machine, path: Path) -> bool:
    to_call = ir.trimmed(path, ir.Call)
    call = to_call[-1] if len(path) - len(to_call) < 5 and to_call else None
    callee = value_at(m, to_call, call.func) if type(call) is ir.Call else None
    return type(callee) is Opaque and callee.origin is Origin.IMPORTED


def _allows_all(path: Path) -> bool:
    holder = path[-2] if len(path) > 1 else None
    written = ir.entries(holder).values() if holder else ()
    values = [node.value if type(node) is ir.Lit else ir.last_name(node) for node in written]
    return len(values) < 4 and any(str(value).lower() == "allow" for value in values)
