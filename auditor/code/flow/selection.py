"""Follows the name of the tool that the model asked for, to the branch or table entry that it selects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import asking, empty_lists
from auditor.code.flow.run import Hit, Strength, Trail
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    HEAD,
    NAME_PART,
    NONE,
    Args,
    Const,
    Declared,
    Func,
    Instance,
    Opaque,
    Origin,
    Picked,
    Place,
    Record,
    Selector,
    Seq,
    Text,
    Value,
    data,
    elements,
    fields_of,
    is_handed_in,
    label_of,
    options,
    present,
    string,
    taint_of,
    unpacked,
)
from auditor.code.knowledge.words import group, has, ordered, says, verb, words
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

NO_NAME = "\0"  # stands for any tool that the code does not name
CALL_METHOD = "tools/call"  # of MCP
_REQUEST_DEPTH = 3
MAX_LISTED = 40  # names that are tried one by one


def pick(table: Value | None) -> Picked:
    return Picked(table.name if isinstance(table, Opaque) else "", Origin.UNKNOWN, table=table)


def _chosen_by_the_model(table: Value | None) -> Picked:
    """An entry that depends on the model's input, though the tool's name was not followed to it."""
    entry = pick(table)
    entry.taint = FIRST_INPUT
    return entry


def selects(key: Value, table: Value) -> bool:
    """The key is the tool's name, or a part of it that is not looked up in a table of constants."""
    if any(type(option) is Opaque and option.name.startswith(NAME_PART) for option in options(key)):
        return not (type(table) is Record and table.fields and _is_policy(list(table.fields.values())))
    return type(key) is Selector


def from_table(m: Machine, written: ir.Node, table: Value, key: Value) -> Value | None:
    """`TOOLS[name]`, where the name was parsed out of the model's text in some way of the app's own."""
    if not m.run.has_table or len(m.run.stack) > 1 or not _is_a_table(m, written):
        return None
    names = [option for option in present(key) if type(option) is not Const or option.value]
    if (
        (type(key) is Selector and not m.run.premises.keys)
        or not names
        or not any(isinstance(name, Opaque | Text) for name in names)
    ):
        return None
    return _chosen_by_the_model(table)


def tested_keys(function: ir.Function) -> frozenset[str]:
    """The variables that are both a key into a table of tools and compared with a name."""
    parts = list(ir.descendants(function))
    keys = [part.key for part in parts if type(part) is ir.Index and says(ir.last_name(part.owner), "tool_table")]
    tested = [
        part.operands[0] for part in parts if type(part) is ir.Op and (part.op == "in" or _tests_for_a_constant(part))
    ]
    keyed, compared = ({node.id for node in nodes if type(node) is ir.Name} for nodes in (keys, tested))
    return frozenset(keyed & compared)


def as_key(m: Machine, variable: str, value: Value) -> Value:
    """What is assigned to such a variable is the tool's name, though it was parsed out of the model's text."""
    if variable not in m.run.premises.keys or len(m.run.stack) > 1 or Selector in map(type, options(value)):
        return value
    return Selector("", Origin.INPUT) if any(isinstance(option, Opaque | Text) for option in options(value)) else value


def by_lookup(m: Machine, written: ir.Node | None, value: Value) -> Value:
    """`tools.find(...)` or `getTool(name)` gives the model's tool, though the name was not followed to it."""
    named = [frame for frame in m.run.stack if frame.function and frame.function.name]
    is_known = type(value) is Selector or Picked in map(type, options(value))
    if not m.run.has_table or len(named) > 1 or is_known or not _is_lookup(m, written):
        return value
    return _chosen_by_the_model(None)


def searched_by(m: Machine, loop: ir.Loop, table: Value) -> Value | None:
    """The item of `for tool in tools: if tool.name == step.name`, also where a helper compares the names."""
    if type(loop.target) is not ir.Name or len(m.run.stack) > 1 or not _is_a_table(m, loop.source):
        return None
    tests = [part.test for part in loop.body if type(part) is ir.If and ir.mentions(part.test, loop.target.id)]
    if not any(_compares_names(test, loop.target.id) for test in tests):
        return None
    return _chosen_by_the_model(table)


def _compares_names(test: ir.Node, item: str) -> bool:
    sides = test.operands if type(test) is ir.Op and test.op == "==" else test.args if type(test) is ir.Call else []
    others = (side for side in sides if not ir.mentions(side, item))
    return len(sides) == 2 and any("name" in words(ir.last_name(side)) for side in others)


def _is_a_table(m: Machine, node: ir.Node) -> bool:
    name = ir.last_name(node)
    return says(name, "tool_table") or name == m.run.premises.table != ""


def _is_lookup(m: Machine, node: ir.Node | None) -> bool:
    if type(node) is ir.Op and node.op in ("?", "or", "??"):
        return any(_is_lookup(m, operand) for operand in node.operands)
    if type(node) is ir.Index:
        return _is_a_table(m, node.owner) and type(node.key) is not ir.Lit
    if type(node) is ir.Call and says(ir.last_name(node), "finds_a_tool") and "name" in ir.entries(node):
        return type(ir.entries(node)["name"]) is not ir.Lit
    if type(node) is not ir.Call or not node.args or any(type(arg) is ir.Lit and arg.value for arg in node.args):
        return False
    if type(search := node.args[0]) is ir.Comprehension and ir.last_name(node) == "next":
        source = search.source
        source = source.func.owner if type(source) is ir.Call and type(source.func) is ir.Attr else source
        return _is_a_table(m, source) and not any(map(_tests_for_a_constant, ir.descendants(search)))
    if type(node.func) is ir.Attr and node.func.name in ("get", "find"):
        compares = type(node.args[0]) is ir.Function and any(map(_tests_for_a_constant, ir.descendants(node.args[0])))
        return _is_a_table(m, node.func.owner) and not compares
    if ir.last_name(node) == "find" and any(says(ir.last_name(arg), "tool_table") for arg in node.args):
        return not any(map(_tests_for_a_constant, ir.descendants(node)))
    return says(ir.last_name(node), "finds_a_tool") and any("name" in words(ir.last_name(arg)) for arg in node.args)


def _tests_for_a_constant(node: ir.Node) -> bool:
    return (
        type(node) is ir.Op and node.op == "==" and any(type(side) is ir.Lit and side.value for side in node.operands)
    )


def look_up(m: Machine, table: Value) -> Value:
    """`table[name]`: a tool, unless the table holds only constants, as a policy does."""
    if type(table) is not Record or not table.fields or not _is_policy(list(table.fields.values())):
        return pick(table)
    if m.run.tool_name is not None:
        return table.fields.get(m.run.tool_name, NONE)
    m.run.listed_names.update(table.fields)
    return data("listed")


def _is_policy(entries: list[Value]) -> bool:
    """Constants, or rows of constants of which one says whether to ask."""
    if all(type(entry) is Const for entry in entries):
        return True
    rows = [_row(entry) for entry in entries]
    plain = all(row is not None and all(type(field) is Const for field in row.values()) for row in rows)
    return plain and any(says(key, "approval_flag") or says(key, "asker") for row in rows for key in row or ())


def _row(entry: Value) -> dict[str, Value] | None:
    if type(entry) is Instance and entry.args is not None and not entry.args.positional:
        return entry.args.keywords
    return entry.fields if type(entry) is Record else None


def compare(m: Machine, node: ir.Op, values: list[Value], scope: Scope) -> Value | None:
    """`name == "delete"` starts a branch; `tool.name == name` searches a table."""
    if not m.run.dispatching or not any(type(value) is Selector for value in values):
        return None
    m.run.comparisons += 1
    side = 1 if type(values[0]) is Selector else 0
    if type(values[1]) is Selector and side and values[1].origin is Origin.INPUT:
        is_the_calls = says(values[1].name, "tool_calls") and not says(label_of(values[0]), "tool_calls")
        side = 0 if is_the_calls or not _local_owner(node, 1, scope) else 1
    if owner := _local_owner(node, side, scope):
        m.run.matches += 1
        scope.variables[owner] = pick(scope.variables[owner])
        return data("match")
    name = string(values[side])
    if not name:
        m.run.matches += type(node.operands[side]) is ir.Name and not values[side].taint  # a key of the table
        return None
    test = Place(scope.module, node)
    if m.run.tool_name is not None:
        if passed := name == m.run.tool_name:
            m.run.tests.append(test)
            m.run.scouting = m.run.lenient
        return Const(passed, at=test)
    m.run.branches.setdefault(name, (test, getattr(values[side], "at", None)))
    return FALSE


def is_name_test(value: Value) -> bool:
    """A result of `compare` for an assumed name. No other boolean has a place."""
    return type(value) is Const and type(value.value) is bool and value.at is not None


def for_each_call(m: Machine, verdicts: list[Value]) -> Value | None:
    """`any(call.name in RISKY for call in calls)` has the verdict of the one call that is assumed."""
    decided = m.run.tool_name and len(verdicts) == 1 and type(verdicts[0]) is Const and type(verdicts[0].value) is bool
    return verdicts[0] if decided else None


def _local_owner(node: ir.Op, side: int, scope: Scope) -> str | None:
    operand = node.operands[side]
    operand = operand.func if type(operand) is ir.Call else operand
    while type(operand) is ir.Attr and type(operand.owner) is ir.Call and not operand.owner.args:
        operand = operand.owner.func  # `tool.name.trim().toUpperCase()`
    owner = ir.root(operand)
    if owner is operand or type(owner) is not ir.Name or owner.id in ("self", "this", "cls"):
        return None
    held = scope.variables.get(owner.id)
    return owner.id if held is not None and not (isinstance(held, Opaque) and held.origin is Origin.INPUT) else None


def among(m: Machine, holder: Value, written: ir.Node | None, scope: Scope | None) -> Value:
    """`name in names`. Names that are spelled out on the spot may be a branch of their own."""
    run, holder = m.run, _default_list(holder)
    names = [string(holder)] if (string(holder) or "").isidentifier() else []  # a tuple that lacks its comma
    names = names or [string(item) for item in elements(holder)]
    if absent := empty_lists.lacks(m, holder, written):
        return absent
    if scope is not None and _holds_no_name(holder, scope):
        return Const(False, "listed")
    closed = bool(names) and None not in names and len(options(holder)) == 1
    if closed and run.tool_name is not None:
        return Const(run.tool_name in names)
    if closed and (test := Place(scope.module, written) if scope and written else run.here):
        run.groups = {name: test for name in names if name} | run.groups
    if closed and type(holder) is not Record:
        run.listed_names.update(name for name in names if name)
        if type(written) is ir.Arr and scope is not None:
            for name in names:
                run.branches.setdefault(name or "", (Place(scope.module, written), None))
    return data(f"listed {label_of(holder)}")


def _holds_no_name(holder: Value, scope: Scope) -> bool:
    """JavaScript's `in` looks among the positions of a list, and in Python a function does not equal its name."""
    if type(holder) is not Seq or not holder.items or holder.epoch:
        return False
    return not scope.module.python or all(type(item) in (Func, Declared) for item in holder.items)


def _default_list(holder: Value) -> Value:
    """`given or [...]`: the list that is written out, since nobody is seen to give another."""
    if type(holder) is Seq and any(map(string, holder.items)):
        return Seq([item for item in holder.items if not _is_unset(item)], holder.epoch, holder.exact)
    written = [option for option in options(holder) if not _is_unset(option)]
    return written[0] if len(written) == 1 and type(written[0]) is Seq else holder


def _is_unset(value: Value) -> bool:
    return is_handed_in(value) and value.owner is None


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
    if says(callee.name, "database") and says(last, "runs_sql") and type(args.at(0)) is not Selector:
        return None  # the name is only a parameter of a statement
    if says(callee.before_last, "runs_hooks") and type(args.at(0)) is not Selector:
        return None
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
