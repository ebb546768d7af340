"""Finds tools from the other end: they are described here, and code elsewhere goes by their names."""

from collections.abc import Iterable, Iterator
from functools import partial

from auditor.code.discover.candidates import Marks
from auditor.code.discover.claims import says_it_acts
from auditor.code.discover.descriptions import told_by
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.entry import Root
from auditor.code.discover.inputs import core_of
from auditor.code.discover.positional import described_by_position
from auditor.code.discover.refusals import around
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow.scope import function_at, value_in
from auditor.code.flow.values import Opaque, Origin, Place, Record, Value, callables, softness, string
from auditor.code.knowledge.schema import ToolSpec
from auditor.code.knowledge.words import (
    Intent,
    described_intent,
    group,
    intent,
    ordered,
    says,
    words,
)
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_SEARCHES = 3
MAX_NAMES = 100
_TESTED = rb"""(?:case|==)\s*["'](%b)["']"""
_KEY = rb"""["'\s](%b)["']?:[ ]*+(?!["'\[{\d])"""
_PASSED = rb"[(,]\s*(%b)(?:\s*[,)]|\sas\s)"
_DEFINED = rb"(?:def|function|async)[ ](_?(?:(?:tool|t|handle|do|exec)_)?%b(?:_tool)?)\("
_DEFINED_AS_A_TOOL = rb"(?:def|function|async)[ ](_?tool_%b)\("


def find_described(d: Discovery, marks: Marks) -> list[str]:
    """A name may be a branch of a dispatcher or a key of a table of handlers. Returns the names that had no tool."""
    module, handled = d.m.entry, _handled(d)
    described = {name: node for name, node in _described(d, marks) if name not in handled}
    for name, call in described_by_position(d):
        if name not in handled and not _add_given(d, name, call):
            described.setdefault(name, call)
    for name, node in list(described.items()):
        if _add_registered(d, name, node) or _add_paired(d, name, node) or _add_beside(d, name, node):
            del described[name]
    names = list(described)
    roots, places = len(d.roots), partial(d.m.project.places, near=module.path)
    for name in names[:: len(names) // MAX_SEARCHES + 1]:
        for holder, path in places(_TESTED, name):
            _add_root(d, holder, path, len(words(name)) > 1)
        for holder, path in places(_KEY, name) if len(words(name)) > 1 and len(d.roots) == roots else ():
            _add_table(d, holder, path, names)
    for name, node in described.items():
        claimed = _as_described(d, name, node)
        if _says_it_writes(claimed) and _is_meant_to_run(d, claimed):
            d.add(Tool(name, Place(module, node), None, Rank.DESCRIBED))
    return names


def find_namesakes(d: Discovery, names: list[str]) -> None:
    """Where no branch and no table explains any of the described tools, the functions that have their names."""
    if not _handled(d).isdisjoint(names):
        return
    openings = {name.partition("_")[0] + "_" for name in names}
    shared = openings.pop() if len(openings) == 1 < len(names) else ""
    for name in names[:MAX_NAMES]:
        for own in dict.fromkeys([name, name.removeprefix(shared)]):
            beside = type(d.m.entry.bindings(None).bound.get(own, [None])[-1]) is ir.Function
            defined = _DEFINED if beside or len(words(own)) > 1 else _DEFINED_AS_A_TOOL
            for holder, path in d.m.project.places(defined, own, d.m.entry.path):
                function, is_near = path[-1], holder is d.m.entry or not beside
                stem = function.name.removesuffix("_tool") if type(function) is ir.Function else ""
                if is_near and stem.endswith(own.removesuffix("_tool")):
                    _presume(d, name, function_at(d.m, holder, path))


def _handled(d: Discovery) -> set[str]:
    found = {tool.name for tool in d.tools.values() if tool.rank is not Rank.DESCRIBED}
    return found | {fact.name for fact in d.facts.tools}


def _described(d: Discovery, marks: Marks) -> Iterator[tuple[str, ir.Node]]:
    """The objects that have a name, a description and a schema."""
    module = d.m.entry
    for _, start, end in marks.where(
        "key", lambda text: text in group("telling_schema_keys") or text in ("schema", "method", "params")
    ):
        nodes = reversed(module.path_to(start, end)[-3:])
        holder = next((node for node in nodes if isinstance(node, ir.Obj | ir.Call)), None)
        entries = ir.entries(holder) if holder else {}
        if holder and "description" in entries and _is_offered(module, holder):
            written = (_text_of(d, entries[key]) for key in ("alias", *ordered("name_keys")) if key in entries)
            if len(name := next((text for text in written if text and " " not in text), "")) > 3:
                yield name, holder


def _text_of(d: Discovery, node: ir.Node) -> str | None:
    """A literal or a constant, also as the argument of a helper that adds a prefix."""
    node = node.args[0] if type(node) is ir.Call and len(node.args) == 1 else node
    if type(node) is ir.Lit:
        return str(node.value)
    if not isinstance(node, ir.Name | ir.Attr):
        return None
    value = value_in(d.m, d.m.entry, d.m.entry.path_to(node.start, node.end), node)
    return None if softness(value) else string(value)


def _is_offered(module: Module, node: ir.Node) -> bool:
    """With a schema; or as a route of an HTTP API, in a table of tools."""
    keys = ir.entries(node).keys()
    if type(node) is ir.Call and says(ir.last_name(node), "holds_a_result"):
        return False
    if not keys.isdisjoint(group("telling_schema_keys")) or "schema" in keys:
        return True
    if "params" in keys and says(ir.last_name(node), "tool_class"):
        return True
    holders = [part for part in module.path_to(node.start, node.end) if type(part) is ir.Assign]
    return not keys.isdisjoint(group("route_keys")) and any(says(ir.last_name(h.target), "tool_word") for h in holders)


def _as_described(d: Discovery, name: str, node: ir.Node) -> Tool:
    module = d.m.entry
    tool = Tool(name, Place(module, node), None, Rank.DESCRIBED)
    if intent(name) in (Intent.WRITE, Intent.NEUTRAL):
        tool.describe(d.specifications.get(name) or told_by(d.m, module, module.path_to(node.start, node.end)))
    return tool


def _is_meant_to_run(d: Discovery, tool: Tool) -> bool:
    """Commands, routes and the forms of answers have `parameters` too, so with that key more must speak for it."""
    module, name, node = d.m.entry, tool.name, tool.anchor.node
    keys = ir.entries(node).keys()
    if _is_forced(module, name, node) or _is_left_to_the_app(d, node):
        return False
    maker = ir.last_name(module.path_to(node.start, node.end)[-2:][0])
    if intent(name) is not Intent.WRITE and says(maker, "not_a_tool") and not says(maker, "tool_word"):
        return False  # a workflow or a step is described in the same way
    is_plain = not group("offering_keys").isdisjoint(keys) or any(says(key, "http_method") for key in keys)
    if is_plain or not group("not_tool_keys").isdisjoint(keys):
        return is_plain
    reads = described_intent(tool.description) is Intent.READ
    return not reads and says(name, "plainly_changes") and d.m.project.is_for_models(module.path)


def _is_forced(module: Module, name: str, node: ir.Node) -> bool:
    """A request that makes the model call this very tool uses it as the form of the answer."""
    path, keys = module.path_to(node.start, node.end), group("forcing_keys")
    choices = [ir.entries(part).get(key) for part in path for key in keys]
    steps = ir.descendants(path[around(path)]) if any(type(part) is ir.Function for part in path) else ()
    choices += [step.value for step in steps if type(step) is ir.Assign and ir.read_of(step.target)[1] in keys]
    return any(choice is not None and name in module.text(choice) for choice in choices)


def _is_left_to_the_app(d: Discovery, node: ir.Node) -> bool:
    """A framework's tool that is given no handler pauses the run, as one does that asks a person."""
    call = d.m.entry.path_to(node.start, node.end)[-2:][0]
    callee = value_in(d.m, d.m.entry, [call], call.func) if type(call) is ir.Call else None
    known = d.m.catalog.lookup(callee.name, True) if type(callee) is Opaque and callee.origin is Origin.IMPORTED else ()
    return any(type(spec) is ToolSpec and not framework.remote_host for spec, framework in known)


def _says_it_writes(tool: Tool) -> bool:
    """An entry for a model or an HTTP API, and nothing but a description of it: its name is all there is to go by."""
    name, entries = tool.name, ir.entries(tool.anchor.node)
    verb = next((str(v.value) for k, v in entries.items() if type(v) is ir.Lit and says(k, "http_method")), "")
    offering = group("telling_schema_keys") | group("offering_keys")
    is_offered = verb.upper() in ("POST", "PUT", "PATCH", "DELETE") or entries.keys() & offering
    if not is_offered or not group("run_methods").isdisjoint(entries):
        return False
    acts = bool(verb) or (len(words(name)) > 1 and says_it_acts(tool))
    return intent(name) is Intent.WRITE or (intent(name) is Intent.NEUTRAL and acts and not says(name, "computes"))


def _add_root(d: Discovery, module: Module, path: list[ir.Node], telling: bool) -> None:
    """A name of one word, such as "edit", tells nothing unless the parameter is named for a tool."""
    test = path[-2] if len(path) > 1 else None
    subject = test.operands[0] if type(test) is ir.Op and test.op == "==" else None
    around = [index for index, node in enumerate(path) if type(node) is ir.Function]
    if subject is not None and around:
        function = function_at(d.m, module, path[: around[-1] + 1])
        selector = _parameter_behind(module, function.node, subject)
        if selector and (telling or not says(selector, "names_no_tool")):
            d.roots.setdefault(function.node, Root(function, function, named=False, selector=selector))


def _parameter_behind(module: Module, function: ir.Function, subject: ir.Node) -> str:
    """The parameter that is tested, or whose `name` is."""
    bound = module.bindings(function).bound.get(subject.id, ()) if type(subject) is ir.Name else ()
    if len(bound) == 1 and type(bound[0]) is ir.Assign and bound[0].value is not None:
        subject = bound[0].value
    if type(subject) is ir.Attr and subject.name in group("name_fields"):
        subject = subject.owner
    given = {param.name for param in function.params} - {"self", "cls"}
    return subject.id if type(subject) is ir.Name and subject.id in given else ""


def _add_registered(d: Discovery, name: str, node: ir.Node) -> bool:
    """`register(name, function, entry)` or `register(entry, function)`: one call is given description and code."""
    path = d.m.entry.path_to(node.start, node.end)
    call = next((part for part in reversed(path[-4:-1]) if type(part) is ir.Call), None)
    if call is None:
        return False
    paired = node in call.args and says(ir.last_name(call), "pairs_a_tool")
    if not paired and not any(type(arg) is ir.Lit and arg.value == name for arg in call.args):
        return False
    code = [arg for arg in call.args if type(arg) is ir.Name or (paired and type(arg) is ir.Function)]
    return _add_first_function(d, name, path[: path.index(call) + 1], code)


def _add_given(d: Discovery, name: str, call: ir.Call) -> bool:
    """The call that describes it is given its code too."""
    path = d.m.entry.path_to(call.start, call.end)
    code = [
        node for node in (*call.args, *ir.entries(call).values()) if isinstance(node, ir.Name | ir.Attr | ir.Function)
    ]
    return _add_first_function(d, name, path, code)


def _add_first_function(d: Discovery, name: str, path: list[ir.Node], code: Iterable[ir.Node]) -> bool:
    if handlers := callables([value_in(d.m, d.m.entry, path, node) for node in code]):
        _presume(d, name, handlers[0], Rank.LISTED)
    return bool(handlers)


def _add_paired(d: Discovery, name: str, node: ir.Node) -> bool:
    """`new Action(function, entry)`, where a variable holds the description."""
    holder = d.m.entry.path_to(node.start, node.end)[-2:][0]
    variable = ir.last_name(holder.target).removeprefix(ir.EXPORT) if type(holder) is ir.Assign else ""
    if len(words(variable)) < 2 or not group("run_methods").isdisjoint(ir.entries(node)):
        return False
    for module, path in d.m.project.places(_PASSED, variable, d.m.entry.path):
        call = path[-2] if len(path) > 1 else None
        if type(call) is ir.Call and path[-1] in call.args and says(ir.last_name(call), "pairs_a_tool"):
            given = [value_in(d.m, module, path[:-1], arg) for arg in call.args if arg is not path[-1]]
            if handlers := callables(given):
                _presume(d, name, handlers[0], Rank.LISTED)
                return True
    return False


def _add_beside(d: Discovery, name: str, node: ir.Node) -> bool:
    """`(entry, function)`, as an item of a list of tools."""
    path = d.m.entry.path_to(node.start, node.end)
    match path[-2:]:
        case [ir.Arr(items=[first, code]), _] if first is node and not ir.entries(code):
            for handler in callables([value_in(d.m, d.m.entry, path[:-1], code)])[:1]:
                _presume(d, name, handler, Rank.LISTED)
                return True
    return False


def _add_table(d: Discovery, module: Module, path: list[ir.Node], names: list[str]) -> None:
    if len(path) < 2 or type(path[-2]) is not ir.Obj:
        return
    holder = path[-3] if len(path) > 2 else None
    if type(holder) is ir.Assign and says(ir.last_name(holder.target), "display"):
        return
    table = value_in(d.m, module, path[:-1], path[-2])
    for name, handler in table.fields.items() if type(table) is Record else ():
        if name in names:
            _presume(d, name, handler, Rank.LISTED if module is d.m.entry else Rank.PRESUMED)


def _presume(d: Discovery, name: str, handler: Value, rank: Rank = Rank.PRESUMED) -> None:
    if (core := core_of(handler)) is not None:
        tool = Tool(name, core.place, handler, rank)
        if (spec := d.specifications.get(name)) is not None:
            tool.describe(spec)
        d.add(tool)
