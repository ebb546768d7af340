"""Follows the name of the tool that the model asked for, to the branch or table entry that it selects."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import empty_lists
from auditor.code.flow.run import World
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    NAME_PART,
    NONE,
    TRUE,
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
    is_handed_in,
    label_of,
    options,
    present,
    string,
)
from auditor.code.knowledge.words import says, words
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

NO_NAME = "\0"  # stands for any tool that the code does not name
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
    if run.world is World.UNASKED and run.tool_name is None and written and says(ir.last_name(written), "all_tools"):
        return TRUE  # a call that names no tool runs none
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


def position(m: Machine, names: Seq) -> Value:
    """`names.indexOf(name)`, which is false for the first of them and for no other name."""
    listed = [string(item) for item in names.items]
    found = among(m, names, None, None)
    if type(found) is not Const or found.soft or not names.exact:
        return found
    return Const(listed.index(m.run.tool_name) if found.value else -1)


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
