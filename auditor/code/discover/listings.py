"""Plain functions that a library lists as its tools, for its users to hand to an agent."""

from auditor.code import gist
from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow.classes import declaration
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import NONE, Cls, Func, Instance, Record, Value, elements, first_of
from auditor.code.knowledge.words import byte_pattern, ordered, says, words
from auditor.code.syntax import ir

MIN_ACTIONS = 2


def find_listings(d: Discovery, marks: Marks) -> None:
    """`FILE_TOOLS = [read, write]`, a map of them by name, or a function such as `get_tools` that returns the like.

    A map of actions or handlers counts if it has the names of an agent's usual actions.
    """
    m, module = d.m, d.m.entry
    for text, start, end in marks.where("table", lambda text: says(text, "lists_tools") or says(text, "action_table")):
        if not module.python and words(text)[-1] == "tool":
            continue  # an object that is one tool
        path = module.path_to(start, end)
        holder = next((node for node in reversed(path[-2:]) if isinstance(node, ir.Assign | ir.Function)), None)
        if type(holder) is ir.Function:
            statements = [node for node in gist.steps(holder) if type(node) is ir.Jump]
            path = [*path[: path.index(holder) + 1], *statements[:1]]
        elif not path or type(path[-1]) is not ir.Entry:
            path = path[:-1]
        written = getattr(path[-1], "value", None) if path else None
        spelled_out = isinstance(written, ir.Arr | ir.Obj) or (type(holder) is ir.Function and _collects(holder))
        listed = value_in(m, module, path, written) if written and spelled_out else NONE
        items = listed.fields.items() if type(listed) is Record else [("", item) for item in elements(listed)]
        if not says(text, "lists_tools") and sum(says(name, "usual_action") for name, _ in items) < MIN_ACTIONS:
            continue
        found = ((name, _function_of(item) if says(text, "lists_tools") else _runner(m, item)) for name, item in items)
        functions = [(name, function) for name, function in found if type(function) is Func]
        for name, function in functions if functions and m.project.is_for_models(module.path) else ():
            core = function.wraps or function
            d.add(Tool(name or core.node.name or "a function", core.place, function, Rank.PRESUMED))


def find_appended(d: Discovery) -> None:
    """`agent.tools.append(function)`."""
    module = d.m.entry
    for found in byte_pattern("appends_a_tool").finditer(module.source.text):
        path = module.path_to(*found.span())
        if path and type(call := path[-1]) is ir.Call and call.args and type(call.args[0]) is ir.Name:
            function = value_in(d.m, module, path, call.args[0])
            if type(function) is Func and d.m.project.is_for_models(module.path):
                d.add(Tool(function.node.name, (function.wraps or function).place, function, Rank.PRESUMED))


def _function_of(item: Value) -> Value | None:
    """An item may be `{"func": function}`, with no name to make a tool of it elsewhere."""
    return first_of(item, ordered("run_methods")) if type(item) is Record and "name" not in item.fields else item


def _runner(m: Machine, action: Value) -> Value | None:
    """The action itself, or the method that runs it."""
    made = m.any_instance(action) if type(action) is Cls else action
    if type(made) is not Instance:
        return action
    return next((m.member(made, name) for name in ordered("run_methods") if declaration(m, made.cls, name)), None)


def _collects(factory: ir.Function) -> bool:
    """It gathers things that it names. Following one that makes its items would declare them here."""
    steps = list(ir.statements(gist.steps(factory)))
    items = [step.args[0] for step in steps if type(step) is ir.Call and step.args and ir.last_name(step) == "append"]
    items += [
        item for step in steps if type(step) is ir.Assign and type(step.value) is ir.Arr for item in step.value.items
    ]
    return bool(items) and all(isinstance(item, ir.Name | ir.Attr) for item in items)
