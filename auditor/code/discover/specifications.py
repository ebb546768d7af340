"""Finds tools from the other end: they are described here, and code elsewhere goes by their names."""

from functools import partial

from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.dispatchers import Root
from auditor.code.discover.inputs import core_of
from auditor.code.discover.tool import Rank, Tool
from auditor.code.flow.scope import function_at, scope_at
from auditor.code.flow.values import Record, Value
from auditor.code.knowledge.words import group, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_SEARCHES = 3
_TESTED = rb"""(?:case|==)\s*["'](%b)["']"""
_KEY = rb"""["'\s](%b)["']?:[ ]*+(?!["'\[{\d])"""
_DEFINED = rb"(?:def|function)[ ](%b)\("


def find_described(d: Discovery, marks: Marks) -> None:
    """A name may be a branch of a dispatcher, a key of a table of handlers, or that of a function."""
    handled = {tool.name for tool in d.tools.values()} | {fact.name for fact in d.facts.tools}
    names = [name for name in _described(d.m.entry, marks) if name not in handled]
    roots, places = len(d.roots), partial(d.m.project.places, near=d.m.entry.path)
    for name in names[:: len(names) // MAX_SEARCHES + 1]:
        for module, path in places(_TESTED, name):
            _add_root(d, module, path)
        for module, path in places(_KEY, name):
            _add_table(d, module, path, names)
    handled = {tool.name for tool in d.tools.values()}
    for name in names if len(d.roots) == roots and handled.isdisjoint(names) else ():
        for module, path in places(_DEFINED, name) if "_" in name or not name.islower() else ():
            if type(path[-1]) is ir.Function and path[-1].name == name:
                _presume(d, name, function_at(d.m, module, path))


def _described(module: Module, marks: Marks) -> list[str]:
    """The names in objects that have a description and a schema."""
    names = []
    for _, start, end in marks.where("key", lambda text: text in group("telling_schema_keys")):
        holder = next(
            (node for node in reversed(module.path_to(start, end)[-3:]) if isinstance(node, ir.Obj | ir.Call)), None
        )
        entries = holder.entries if type(holder) is ir.Obj else holder.keywords if type(holder) is ir.Call else []
        if any(entry.key == "description" for entry in entries):
            written = [entry.value for entry in entries if entry.key in group("name_keys")]
            names += [str(node.value) for node in written if type(node) is ir.Lit and " " not in str(node.value)][:1]
    return [name for name in names if len(name) > 3]


def _add_root(d: Discovery, module: Module, path: list[ir.Node]) -> None:
    test = path[-2] if len(path) > 1 else None
    subject = test.operands[0] if type(test) is ir.Op and test.op == "==" else None
    around = [index for index, node in enumerate(path) if type(node) is ir.Function]
    if type(subject) is ir.Name and around:
        function = function_at(d.m, module, path[: around[-1] + 1])
        if any(param.name == subject.id for param in function.node.params):
            d.roots.setdefault(function.node, Root(function, function, named=False, selector=subject.id))


def _add_table(d: Discovery, module: Module, path: list[ir.Node], names: list[str]) -> None:
    if len(path) < 2 or type(path[-2]) is not ir.Obj:
        return
    holder = path[-3] if len(path) > 2 else None
    if type(holder) is ir.Assign and says(ir.last_name(holder.target), "display"):
        return
    table = None
    with d.m.isolated(module):
        table = d.m.evaluate(path[-2], scope_at(d.m, module, path[:-1]))
    for name, handler in table.fields.items() if type(table) is Record else ():
        if name in names:
            _presume(d, name, handler)


def _presume(d: Discovery, name: str, handler: Value) -> None:
    if (core := core_of(handler)) is not None:
        tool = Tool(name, core.place, handler, Rank.PRESUMED)
        if (spec := d.specifications.get(name)) is not None:
            tool.describe(spec)
        d.add(tool)
