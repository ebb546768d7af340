"""Tells whether a call runs the tool that the model selected, or hands it on to code that cannot be seen."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import asking
from auditor.code.flow.run import Hit, Strength, Trail
from auditor.code.flow.selection import pick, selects
from auditor.code.flow.values import (
    FIRST_INPUT,
    HEAD,
    NONE,
    Args,
    Func,
    Opaque,
    Origin,
    Picked,
    Place,
    Record,
    Selector,
    Value,
    data,
    fields_of,
    label_of,
    options,
    string,
    taint_of,
    unpacked,
)
from auditor.code.knowledge.words import group, has, ordered, says, verb, words
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

CALL_METHOD = "tools/call"  # of MCP
_REQUEST_DEPTH = 3


def call(m: Machine, callee: Opaque, args: Args) -> Value | None:
    """A call that runs the selected tool, looks it up, or hands the selection on to code that cannot be seen."""
    last = callee.last
    if type(callee) is Picked:
        return _call_entry(m, callee, args)
    holds_the_tool = type(callee) is Selector and last == "tool" and args.taint >= FIRST_INPUT
    runs_itself = says(callee.name[-60:], "runs_itself") and not says(callee.before_last, "tells_of_a_call")
    if holds_the_tool or runs_itself:
        return _run(m, pick(None), FIRST_INPUT)
    if type(args.at(0)) is Selector and (last in group("checking_methods") or says(last, "respells")):
        return args.at(0)
    if type(args.at(0)) is Selector and last == "get" and type(args.at(1)) is Selector:
        return args.at(0)  # `aliases.get(name, name)`
    if last in group("checking_methods") and says(label_of(options(args.at(0))[0], 0), "tool_call"):
        return args.at(0)
    if last in group("acting_methods") and args.values and _is_any_tool(callee) and not _is_its_own(m, callee):
        callee = Picked(callee.name, Origin.UNKNOWN, path=(last,))  # any tool, by its type or its field
        return call(m, callee, args)
    given = unpacked(args.values)
    named = any(type(value) is Selector for value in given)
    if _finds(last) and (selects(args.at(0), NONE) or (named and says(last, "finds_a_handler"))):
        return pick(callee.owner)
    picked = next((value for value in args.values if type(value) is Picked and _is_runnable(value)), None)
    whole = any(type(value) is Opaque and says(value.name, "tool_call") for value in given)
    if answer := decision(m, callee, args):
        return answer
    if says(last, "asker") and asking.in_a_gate(m):
        return None
    if last[:1].isupper() or says(last, "tells_of_a_call") or callee.name.startswith(ordered("built_in_objects")):
        return None
    runs_sql = says(callee.name, "database") and says(last, "runs_sql")
    if (runs_sql or says(callee.before_last, "runs_hooks")) and type(args.at(0)) is not Selector:
        return None  # the name is only a parameter of a statement or of a hook
    named = named or _has_lost_its_name(m, last, args)
    runs = (says(last, "runs_tool") or says(last, "handles_any_tool")) and not _only_sets_this(m, callee, args)
    relays = last in group("relaying_calls") and says(label_of(args.at(1), 0), "result_of_a_call") and not m.run.tests
    named = named or (relays and _names_the_tool(args.at(0), _REQUEST_DEPTH))
    if (named and runs and len(given) > 1) or ((named or whole) and (relays or says(last, "dispatcher"))):
        return forward(m, callee, args)
    if whole and last in group("taking_a_whole_call") and callee.origin is Origin.UNKNOWN and _is_one_call(args.at(0)):
        return forward(m, callee, Args([data("", FIRST_INPUT)]))
    if _leaves_it_to_another(m, callee, args):
        return forward(m, callee, args)
    address = args.at(0)
    if type(address) is Picked and says(address.last, "tool_address") and last in group("posting_calls") and args.taint:
        return _run(m, address, args.taint)
    method = next((value for value in given if type(value) is Picked and _is_its_method(value)), None)
    if method is not None and args.taint and has(last, "request_words"):
        result = _run(m, method, args.taint)  # each entry is an operation of an API
        m.run.hits[-1].trail = _before_the_helpers(m)
        return result
    if picked is not None and args.taint >= FIRST_INPUT and says(last, "runs_entry"):
        return call(m, picked, args)
    return None


def _is_one_call(value: Value) -> bool:
    return type(value) is Opaque and says(value.last, "field_of_calls")


def _names_the_tool(request: Value, depth: int) -> bool:
    """The name is somewhere inside the objects that a request is built from."""
    parts = request.args.values if type(request) is Opaque and request.args else list(fields_of(request).values())
    return type(request) is Selector or (depth > 0 and any(_names_the_tool(part, depth - 1) for part in parts))


def _only_sets_this(m: Machine, callee: Opaque, args: Args) -> bool:
    """`hook.call(agent, id, name)` is a call of the hook."""
    if m.entry.python or callee.last not in ("call", "apply") or says(callee.before_last, "runs_tool"):
        return False
    return type(args.at(0)) is not Selector and type(args.at(0)) is not Record


def _is_its_method(member: Picked) -> bool:
    return bool(member.path) and says(member.path[-1], "http_method")


def _before_the_helpers(m: Machine) -> Trail:
    """The way to the current call, as far as the last function that is named as a dispatcher, or else the first."""
    named = [n for n, frame in enumerate(m.run.stack) if frame.function and says(frame.function.name, "dispatcher")]
    return m.run.trail()[: max(named, default=0) + 1]


def _call_entry(m: Machine, callee: Picked, args: Args) -> Value:
    """A call of the selected entry or of a member: it runs the tool, or gives something that is run next."""
    names = [value.name for value in args.values if type(value) is Opaque and value.name]
    given = args.taint | FIRST_INPUT * any(not m.run.calls.isdisjoint((name, f"{name}.function")) for name in names)
    given |= FIRST_INPUT * _passes_the_arguments(m)
    if not callee.path and not args.values and args.rest is None:
        if not _holds_closures(m, callee.table):
            return Picked(callee.name, Origin.UNKNOWN, table=callee.table, path=("()",))  # a class, or a factory
        given = FIRST_INPUT
    if _runs_it(m, callee, given):
        parsed = args.rest is not None or Opaque in map(type, args.values)  # not arguments that the code spells out
        return _run(m, callee, given | (callee.taint if parsed or "()" in callee.path else 0))
    return Picked(callee.name, Origin.UNKNOWN, args.taint & ~HEAD, table=callee.table, path=(*callee.path, "()"))


def _passes_the_arguments(m: Machine) -> bool:
    """The name came out of a tool call, and this call is given a variable that is named for the arguments."""
    call = m.run.here.node if m.run.here and m.run.calls else None
    if type(call) is not ir.Call:
        return False
    given = (*call.args, *(entry.value for entry in call.keywords))
    written = (node.value if type(node) is ir.Spread else node for node in given)
    return any(type(node) is ir.Name and says(node.id, "parsed_arguments") for node in written)


def _runs_it(m: Machine, callee: Picked, given: int) -> bool:
    if not callee.path:
        return not says(callee.name, "display") and not _is_validating(m)
    if says(callee.path[-1], "runs_tool") or callee.path[-1].isdigit():
        return True
    if given < FIRST_INPUT or "()" in callee.path or says(callee.path[-1], "only_inspects"):
        return False
    m.run.gave_arguments = True
    return m.run.premises.any_method or says(callee.path[-1], "may_run_it")


def evaluated(m: Machine) -> Value:
    """`eval(name)` gives the model's tool, or runs it if the arguments are part of the text."""
    return _run(m, pick(None), FIRST_INPUT)


def _run(m: Machine, entry: Picked, taint: int) -> Value:
    m.run.record(Hit(EffectKind.ANY, Basis.ASSUMED, Strength.CERTAIN, "the tool", taint=taint, picked=entry))
    return data("result")


def forward(m: Machine, callee: Opaque, args: Args) -> Value:
    hit = Hit(EffectKind.ANY, Basis.ASSUMED, Strength.CERTAIN, callee.name, taint=args.taint, forwards=callee.last)
    hit.on_library = callee.origin is Origin.IMPORTED
    m.run.record(hit)
    return data("result")


def sent_away(m: Machine, at: Place, args: Args, found: int) -> None:
    """The call goes into a request, or is given to `execute_tool`, and nothing is seen to go by its name."""
    run = m.run
    if args.taint < FIRST_INPUT or run.tests:
        return
    name = ir.last_name(at.node)
    owner = ir.owner_name(at.node) if type(at.node) is ir.Call else ""
    on_tools = says(name, "runs_tool") and says(owner, "holds_tools") and not says(owner, "runs_hooks")
    hands_on = (run.serves or bool(run.calls)) and (on_tools or says(name, "runs_any_tool")) and not run.asks
    if not hands_on and string(args.at(0)) != CALL_METHOD:
        return
    if Selector in map(type, unpacked(args.values)) and not any(hit.picked or hit.forwards for hit in run.hits[found:]):
        run.here = at
        forward(m, Opaque(name, Origin.UNKNOWN), args)


def _is_validating(m: Machine) -> bool:
    """What is looked up by the tool's name is a check of its arguments, by its own name or its caller's."""
    function, at = m.run.stack[-1].function if m.run.stack else None, m.run.here
    if at is not None and says(ir.last_name(at.node), "checks_a_call"):
        return True
    return function is not None and says(function.name, "validates")


def _holds_closures(m: Machine, table: Value | None) -> bool:
    """Functions that were made for this very call, and so have its arguments already."""
    entries = list(table.fields.values()) if type(table) is Record else []
    return bool(entries) and all(type(entry) is Func and entry.scope.epoch == m.run.epoch for entry in entries)


def _has_lost_its_name(m: Machine, method: str, args: Args) -> bool:
    """`call_tool(x, arguments)` runs the model's call, whatever was done to its name. A branch knows its own tool."""
    if not m.run.calls or m.run.tests or not says(method, "runs_any_tool"):
        return False
    return args.at(1).taint > 0 and string(args.at(0)) is None


def _leaves_it_to_another(m: Machine, callee: Opaque, args: Args) -> bool:
    """A dispatcher that never tests the name gives the arguments to an executor, or the action to its environment."""
    own = m.run.stack[-1].function if m.run.stack and not m.run.comparisons else None
    if own is None or not says(own.name, "dispatcher") or args.taint < FIRST_INPUT or string(args.at(0)):
        return False
    by_name = says(own.name, "runs_any_tool") and says(callee.last, "runs_tool") and args.at(1).taint >= FIRST_INPUT
    return (by_name and callee.owner is not None) or says(callee.name[-40:], "environment_acts")


def _is_its_own(m: Machine, method: Opaque) -> bool:
    """A tool's base class calls the method that its subclasses supply."""
    cls = m.run.stack[-1].cls if m.run.stack else None
    return cls is not None and method.name == f"{cls.node.name}.{method.last}" and method.owner is None


def _is_any_tool(method: Opaque) -> bool:
    """An import such as `webSearchTool` is one tool, not a type of them."""
    owner = method.before_last
    one = method.origin is Origin.IMPORTED and owner[:1].islower() and len(words(owner)) > 1
    return says(owner, "tool_class") and not one


def _finds(name: str) -> bool:
    return not group("finding_verbs").isdisjoint((verb(name), *words(name)[:1]))


def looked_up(at: ir.Call, args: Args, result: Value) -> Value:
    """`resolve_handler(name)` gives the model's tool, though how it does so could not be followed."""
    if type(args.at(0)) is not Selector or not _finds(name := ir.last_name(at)) or not says(name, "finds_a_handler"):
        return result
    return result if Picked in map(type, options(result)) else pick(None)


def handed_over(m: Machine, at: Place, args: Args, found: int) -> None:
    """`runner.execute(tool, arguments)` runs the tool, though no hit after the first `found` shows how."""
    entry = next((value for value in args.values if type(value) is Picked and not value.path), None)
    if entry is None or any(hit.picked or hit.forwards for hit in m.run.hits[found:]) or m.run.asks:
        return
    chained = type(at.node) is ir.Call and type(at.node.func) is ir.Call and at.node.awaited
    bits = taint_of(value for value in args.values if value is not entry)
    if bits >= FIRST_INPUT and (chained or says(ir.last_name(at.node), "runs_entry")):
        m.run.here = at
        _run(m, entry, bits)


def _is_runnable(entry: Picked) -> bool:
    return not entry.path or says(entry.path[-1], "runs_tool")


def decision(m: Machine, callee: Opaque, args: Args) -> Value | None:
    """The answer of a callback such as `onToolApproval`. One whose result is dropped is only being told."""
    at = m.run.here
    if at is None or not args.values or not (says(callee.last, "decider") or says(ir.last_name(at.node), "decider")):
        return None
    holder = at.module.path_to(at.node.start, at.node.end)[-2:][0]
    used = type(holder) in (ir.Assign, ir.Op, ir.Jump) or (type(holder) is ir.If and holder.test is at.node)
    return asking.ask(m, callee.name or "a callback", asking.GUESSED, args) if used else None
