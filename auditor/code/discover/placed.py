"""Functions that only their place suggests to be tools: some code offers them by reflection, or in an unknown way."""

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import docstring
from auditor.code.facts import Rank
from auditor.code.flow.scope import function_at
from auditor.code.knowledge.words import Intent, group, intent, is_offered, opens_with_a_change, pattern, says, verb
from auditor.code.syntax import ir

_CHORES = ("local_work", "housekeeping", "assembles")


def find_placed(d: Discovery) -> None:
    """The documented writers of a module of tools that declares none, and those that a factory of tools defines."""
    m, module = d.m, d.m.entry
    if d.tools or d.declarations or not pattern("tool_module").search(module.path) or b"__main__" in module.source.text:
        return
    if any(type(node) is ir.Class and says(node.name, "tool_word") for node in module.body):
        return
    functions = [node for node in module.body if type(node) is ir.Function]
    paths: list[list[ir.Node]] = [[node] for node in functions if _is_a_writer(node)]
    for factory in (node for node in functions if says(node.name, "lists_tools")):
        paths += [[factory, node] for node in factory.body if type(node) is ir.Function and _is_a_writer(node)]
    for path in paths if paths and m.project.is_for_models(module.path) else ():
        if docstring(function := function_at(m, module, path)):
            d.add(Tool(function.node.name, function.place, function, Rank.PLACED))


def _is_a_writer(function: ir.Function) -> bool:
    name = function.name
    if function.decorators or not is_offered(name) or any(says(name, chore) for chore in _CHORES):
        return False
    if intent(name) is Intent.WRITE:
        return ("_" in name or verb(name) not in group("vague_verbs")) and bool(function.params)
    if intent(name) is not Intent.NEUTRAL or not function.params:
        return False
    opening = function.body[len(function.params) :][:1]
    described = any(type(node) is ir.Lit and opens_with_a_change(str(node.value)) for node in opening)
    return described or ("_" in name and says(name, "runs_a_job"))
