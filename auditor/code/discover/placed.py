"""Functions that only their place suggests to be tools: some code offers them by reflection, or in an unknown way."""

from auditor.code import gist
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import docstring
from auditor.code.facts import Rank
from auditor.code.flow.scope import function_at
from auditor.code.knowledge.words import Intent, group, intent, is_offered, opens_with_a_change, pattern, says, verb
from auditor.code.modules import Module
from auditor.code.syntax import ir

_CHORES = ("local_work", "housekeeping", "assembles")


def find_placed(d: Discovery) -> None:
    """The documented writers of a module of tools that declares none, and those that a factory of tools defines."""
    m, module = d.m, d.m.entry
    in_place, text = pattern("tool_module").search(module.path), module.source.text
    by_signature = module.python and (b"ToolContext" in text or b"def tool_" in text)
    if d.tools or d.declarations or b"__main__" in text or not (in_place or by_signature):
        return
    if any(type(node) is ir.Class and says(node.name, "tool_word") for node in module.body):
        return
    functions = [node for node in module.body if type(node) is ir.Function]
    functions = functions if in_place else [node for node in functions if _is_written_as_a_tool(module, node)]
    paths: list[list[ir.Node]] = [[node] for node in functions if _is_a_writer(node)]
    vague = [node for node in functions if [node] not in paths and _tells_little(module, node)]
    for factory in (node for node in functions if says(node.name, "lists_tools")):
        paths += [[factory, node] for node in gist.steps(factory) if type(node) is ir.Function and _is_a_writer(node)]
    if not (paths or vague) or not m.project.is_for_models(module.path):
        return
    for path in (*paths, *(list[ir.Node]([node]) for node in vague)):
        function, doubtful = function_at(m, module, path), path[-1] in vague
        if docstring(function) and not (doubtful and _is_called(d, function.node)):
            tool = Tool(function.node.name, function.place, function, Rank.PLACED, doubtful=doubtful)
            may_stand_alone = len(path) == 1 and _takes_json(module, function.node)  # a factory's is the app's own
            tool.stands_alone = may_stand_alone and (doubtful or not _is_called(d, function.node))
            tool.takes_a_context = _takes_only_a_context(module, function.node)
            d.add(tool)


def _takes_json(module: Module, function: ir.Function) -> bool:
    """Each parameter has a type that a model can fill in, or that of a framework's context. It has no key to give."""
    if any(says(param.name, "a_secret") and param.default is None for param in function.params):
        return False
    types = [module.text(param.annotation) if param.annotation else "" for param in function.params]
    return bool(types) and all(map(pattern("type_for_a_model").fullmatch, types))


def _is_written_as_a_tool(module: Module, function: ir.Function) -> bool:
    """Such a function is one wherever it is."""
    marked = says(function.name, "marked_as_a_tool") and _takes_json(module, function)
    return marked or _takes_only_a_context(module, function)


def _takes_only_a_context(module: Module, function: ir.Function) -> bool:
    """Beside what a model can give."""
    types = [module.unaliased(ir.last_name(ir.root(param.annotation))) for param in function.params if param.annotation]
    return any(says(name, "tool_context") for name in types) and _takes_json(module, function)


def _may_be_offered(function: ir.Function, chores: tuple[str, ...] = _CHORES) -> bool:
    name = function.name
    is_plain = not gist.decorators(function)
    return is_plain and is_offered(name.removeprefix("tool_")) and not any(says(name, chore) for chore in chores)


def _tells_little(module: Module, function: ir.Function) -> bool:
    """It takes arguments and is not named as a reader, so it may be a tool if nothing in the package calls it."""
    harmless = intent(function.name) in (Intent.READ, Intent.SCRATCH)
    chores = ("assembles",) if _takes_json(module, function) else _CHORES
    return bool(function.params) and _may_be_offered(function, chores) and not harmless


def _is_called(d: Discovery, function: ir.Function) -> bool:
    calls = d.m.project.callers(function.name, d.m.entry.path)
    return any(type(call := path[-1]) is ir.Call and _may_reach(call, d.m.entry.path) for _, path in calls)


def _may_reach(call: ir.Call, file: str) -> bool:
    """`run(...)` or `shell.run(...)` may be the `run` of `shell.py`, and `subprocess.run(...)` is not."""
    return type(call.func) is ir.Name or ir.owner_name(call) in file


def _is_a_writer(function: ir.Function) -> bool:
    name = function.name
    if not _may_be_offered(function):
        return False
    if intent(name) is Intent.WRITE:
        return ("_" in name or verb(name) not in group("vague_verbs")) and bool(function.params)
    if intent(name) is not Intent.NEUTRAL or not function.params:
        return False
    opening = function.body[len(function.params) :][:1]
    described = any(type(node) is ir.Lit and opens_with_a_change(str(node.value)) for node in opening)
    return described or ("_" in name and says(name, "runs_a_job"))
