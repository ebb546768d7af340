"""Finds a dispatcher from the other end: tools are described here, and some function branches on their names."""

import re

from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.dispatchers import Root
from auditor.code.flow.scope import function_at
from auditor.code.knowledge.words import group
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_SEARCHES = 3


def find_described_branches(d: Discovery, marks: Marks) -> None:
    m = d.m
    handled = {tool.name for tool in d.tools.values()} | {fact.name for fact in d.facts.tools}
    names = [name for name in _described(m.entry, marks) if name not in handled]
    for name in names[:: len(names) // MAX_SEARCHES + 1]:
        test = re.compile(rb"""(?:case|==)\s*["'](%b)["']""" % re.escape(name.encode()))
        for file in m.project.mentions(name, m.entry.path):
            module = m.project.module(file) if test.search(m.project.text(file)) else None
            for found in test.finditer(module.source.text) if module else ():
                assert module is not None
                _add_root(d, module, module.path_to(*found.span(1)))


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
