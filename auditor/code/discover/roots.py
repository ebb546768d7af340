"""Picks the functions of a file that may be dispatchers or checkpoints."""

import re
from functools import partial
from itertools import pairwise

from auditor.code.discover.candidates import Marks
from auditor.code.discover.checkpoints import checkpoint
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.entry import Root
from auditor.code.discover.prompted import prompted_loops
from auditor.code.discover.triggers import Triggers
from auditor.code.discover.visits import Path, as_function
from auditor.code.facts import Rank
from auditor.code.flow.run import Premises
from auditor.code.flow.scope import value_in
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

_RUNNERS = ("dispatcher", "runs_tool", "may_dispatch")
_CLUES = (
    ("member", "dispatch_clue"),
    ("member", "kind_of_call"),
    ("member", "field_of_a_step"),
    ("member", "calls_to_run"),
    ("parameter", "dispatch_clue"),
    ("parameter", "type_of_a_call"),
    ("callee", "gives_tool_calls"),
    ("member", "gives_tool_calls"),
)


def find_dispatchers(d: Discovery, marks: Marks, triggers: Triggers) -> None:
    m, module = d.m, d.m.entry
    _find_in_slots(d)
    found: dict[ir.Node, tuple[Path, bool]] = {}
    selectors: dict[ir.Node, str] = {}
    handlers = {tool.core.node for tool in d.tools.values() if tool.core}
    for text, start, end in marks.where("function", lambda text: any(says(text, kind) for kind in _RUNNERS)):
        path = module.path_to(start, end)
        holder = path[-2] if len(path) > 1 and type(path[-1]) is ir.Name else path[-1] if path else None
        value = holder.value if isinstance(holder, ir.Assign | ir.Entry) else holder
        owner = next((node.name for node in reversed(path) if type(node) is ir.Class), "")
        if type(value) is ir.Function and (
            (says(text, "dispatcher") and (not says(text, "calls_any_function") or _speaks_of_models(module)))
            or (says(text, "runs_tool") and (says(owner, "registry") or (owner and _runs_by_name(value))))
            or (says(text, "may_dispatch") and _takes_a_call(module, path, value, value in handlers))
        ):
            found[value] = (module.path_to(value.start, value.end), True)
            selectors[value] = "" if says(text, "dispatcher") else _later_name(value)
    for role, clue in _CLUES:
        for _, start, end in marks.where(role, partial(says, pattern_name=clue)):
            if triggers.is_near(start, "dispatch_syntax") and (path := _unit(module, start, end)):
                found.setdefault(path[-1], (path, False))
    listeners = set()
    for _, start, end in marks.where("member", partial(says, pattern_name="kind_of_call")):
        if triggers.is_near(start, "dispatch_syntax") and (path := _listener(module.path_to(start, end))):
            found.setdefault(path[-1], (path, False))
            listeners.add(path[-1])
    tables = set()
    for _, start, end in marks.where("table", lambda text: says(text, "tool_table")):
        if triggers.is_near(start, "dispatch_syntax") and (path := _unit(module, start, end)):
            found.setdefault(path[-1], (path, False))
            tables.add(path[-1])
    after_a_model: dict[ir.Node, str] = {}
    for text, start, end in marks.where("table", lambda text: says(text, "may_hold_tools")):
        near = triggers.is_near(start, "talks_to_a_model") or triggers.is_near(start, "spreads_parameters")
        path = _unit(module, start, end) if near else []
        if _asks_a_model_first(module, path, start) or _is_an_agents(module, path):
            found.setdefault(path[-1], (path, False))
            tables.add(path[-1])
            after_a_model[path[-1]] = text
    for path in _checkpoints(d, marks, [path for path, _ in found.values()]):
        found.setdefault(path[-1], (path, False))
    for path, field in prompted_loops(d, marks):
        if path[-1] not in d.roots:
            function = as_function(m, m.entry, path)
            d.roots[function.node] = Root(function, function, named=False, premises=Premises(action_field=field))
    for node, (path, named) in found.items():
        if node not in d.roots and not _runs_no_tool(module, node, named):
            function = as_function(m, m.entry, path[: path.index(node) + 1])
            root = Root(function, function, named=named, selector=selectors.get(node, ""), has_table=node in tables)
            root.listens, root.premises.table = node in listeners, after_a_model.get(node, "")
            d.roots.setdefault(function.node, root)


def _runs_no_tool(module: Module, node: ir.Node, named: bool) -> bool:
    """A call to a smart contract has a function's name and arguments too."""
    if type(node) is ir.Function and says(node.name, "runs_nothing"):
        return True
    text = b"" if named else module.source.text[node.start : node.end].lower()
    return bool(byte_pattern("calls_a_contract").search(text)) and b"tool" not in text


def _speaks_of_models(module: Module) -> bool:
    """Interpreters have a `call_function` too."""
    return byte_pattern("about_a_model").search(module.path.encode() + b" " + module.source.text) is not None


def _asks_a_model_first(module: Module, unit: Path, position: int) -> bool:
    before = module.source.text[unit[-1].start : position].lower() if unit else b""
    return byte_pattern("talks_to_a_model").search(before) is not None


def _is_an_agents(module: Module, unit: Path) -> bool:
    """A method of an agent that calls something with the parameters of a step."""
    if not any(type(node) is ir.Class and says(node.name, "agent_class") for node in unit):
        return False
    return byte_pattern("spreads_parameters").search(module.source.text, unit[-1].start, unit[-1].end) is not None


def _find_in_slots(d: Discovery) -> None:
    """`server.request_handlers[CallToolRequest] = handler`."""
    module = d.m.entry
    for framework, bound in d.m.catalog.bindings:
        slot = re.escape(bound.handler_slot.encode()) + rb"\] *=(?!=)"
        for found in re.finditer(slot, module.source.text) if bound.handler_slot else ():
            path = module.path_to(*found.span())
            if path and type(node := path[-1]) is ir.Assign and node.value is not None:
                d.add_root(value_in(d.m, module, path, node.value), framework)


def _listener(event: Path) -> Path:
    """The function in `socket.on("tool_call", function)`, from the path to the event's name."""
    call = event[-2] if len(event) > 1 else None
    if type(call) is not ir.Call or not says(ir.last_name(call), "adds_a_listener"):
        return []
    return [*event[:-1], *call.args[1:2]] if type(call.args[-1]) is ir.Function else []


def _runs_by_name(method: ir.Function) -> bool:
    """`api.run(method, arguments)`, which looks among its tools."""
    params = [param.name for param in method.params if param.name != "self"]
    if len(params) < 2 or not says(params[0], "selects_a_tool"):
        return False
    return any(says(ir.last_name(node), "tool_table") for node in ir.descendants(method))


def _own(function: ir.Function) -> list[ir.Param]:
    return [param for param in function.params if param.name not in ("self", "cls")]


def _later_name(function: ir.Function) -> str:
    """The parameter before the arguments in `dispatch(context, name, arguments)`."""
    params = _own(function)
    if any(says(param.name, "takes_a_tool") for param in params[:1]):
        return ""
    for param, following in pairwise(params[1:]):
        is_text = not param.annotation or ir.last_name(param.annotation) in ("str", "string")
        if is_text and says(param.name, "takes_a_tool") and says(following.name, "takes_arguments"):
            return param.name
    return ""


def _takes_a_call(module: Module, path: Path, function: ir.Function, of_a_tool: bool) -> bool:
    """`execute(name, arguments)` or `execute(call)`, in code that speaks of tools. A tool gets its own call too."""
    params = _own(function)
    by_name = len(params) > 1 and says(params[0].name, "takes_a_tool")
    by_name = by_name and any(param.rest or says(param.name, "takes_arguments") for param in params[1:])
    if not (by_name or _later_name(function) or (not of_a_tool and any(map(_is_a_call, params)))):
        return False
    home = next((node for node in path if isinstance(node, ir.Definition)), function)
    if says(home.name, "for_people"):
        return False
    return says(module.path, "tool_word") or "tool" in module.text(home).lower()


def _is_a_call(param: ir.Param) -> bool:
    written = param.annotation
    kind = str(written.value) if type(written) is ir.Lit else ir.last_name(written) if written else ""
    return says(param.name, "takes_one_call") or says(kind, "type_of_a_call")


def _checkpoints(d: Discovery, marks: Marks, known: list[Path]) -> list[Path]:
    """Notes the checkpoints among some functions and those that run a tool, and returns their paths."""
    module = d.m.entry
    if not byte_pattern("approval_bytes").search(module.source.text):
        return []
    paths = {path[-1]: path for path in known}
    for role in ("member", "callee"):
        for _, start, end in marks.where(role, lambda text: says(text, "runs_a_call") or says(text, "approval_check")):
            if path := _unit(module, start, end):
                paths.setdefault(path[-1], path)
    handlers = {tool.core.node for tool in d.tools.values() if tool.core and tool.rank is not Rank.LISTED}
    held = []
    for node, path in paths.items():
        if node not in handlers and (found := checkpoint(d.m, module, path)):
            d.facts.checkpoints.append(found)
            held.append(path)
    return held


def _keeps_for_later(holder: ir.Node) -> bool:
    """It adds a listener, or puts a function into a field."""
    in_a_field = type(holder) is ir.Assign and type(holder.target) is ir.Attr
    return in_a_field or says(ir.last_name(holder), "adds_a_listener")


def _unit(module: Module, start: int, end: int) -> Path:
    """The innermost named function or listener around a place; or else the outermost function or statement."""
    path = module.path_to(start, end)
    functions = [node for node in path if type(node) is ir.Function]
    listeners = [node for holder, node in pairwise(path) if _keeps_for_later(holder)]
    units = (node for node in reversed(functions) if node.name or node in listeners)
    unit = next(units, functions[0] if functions else None)
    return path[: path.index(unit) + 1] if unit else [node for node in path[:1] if not isinstance(node, ir.Definition)]
