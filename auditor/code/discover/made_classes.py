"""Tool classes that are made at run time: with `type(name, bases, members)`, or anew by each call of a function."""

import re
from dataclasses import replace
from itertools import islice

from auditor.code.discover.declarations import declare, handler_in, name_in, record_around
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.examine import key_of
from auditor.code.discover.passes import contexts
from auditor.code.discover.shapes import of_class
from auditor.code.discover.tool import Tool
from auditor.code.facts import Rank
from auditor.code.flow.expressions import arguments
from auditor.code.flow.values import (
    Args,
    Cls,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Place,
    Record,
    Value,
    elements,
    options,
)
from auditor.code.knowledge.schema import ClassSpec
from auditor.code.modules import Module
from auditor.code.syntax import ir

MAX_CALLERS = 100
_MADE = re.compile(rb"\btype\((?=[^()]{1,200},\s*\(\w)")


def find_made_classes(d: Discovery) -> None:
    m, module = d.m, d.m.entry
    for found in _MADE.finditer(module.source.text) if module.python else ():
        path = ir.trimmed(module.path_to(*found.span()), ir.Call)
        if path and type(call := path[-1]) is ir.Call and len(call.args) == 3:
            for scope in contexts(m, module, path):
                with m.isolated(module):
                    _declare(d, arguments(m, call, scope), Place(module, call))


def _declare(d: Discovery, args: Args, at: Place) -> None:
    m, members = d.m, args.at(2)
    bases = [base for base in elements(args.at(1)) if type(base) is Opaque and base.origin is Origin.IMPORTED]
    for spec, framework in (known for base in bases for known in m.catalog.lookup(base.name, True)):
        method = handler_in(members, spec.methods) if type(spec) is ClassSpec and type(members) is Record else None
        if type(method) is Func:
            bound = Func(method.node, method.scope, Opaque("self", Origin.UNKNOWN))
            if tool := declare(m, bound, name_in(args, ("2.name", "0")), Rank.FRAMEWORK, at):
                tool.framework, tool.adapter = framework.name, name_in(members, ("name",)) is None
                tool.describe(members)
                d.add(tool)


def follow_class_factories(d: Discovery) -> None:
    """A class whose name comes from the function around it stands for one tool at each call of that function."""
    for template in [tool for tool in d.tools.values() if type(tool.anchor.node) is ir.Class]:
        module, cls = template.anchor.module, template.anchor.node
        factory = module.path_to(cls.start, cls.end)[-2:][0]
        if type(factory) is not ir.Function or not factory.params or template.name not in template.aliases:
            continue
        calls = islice(d.m.project.callers(factory.name, module.path), MAX_CALLERS if factory.name else 0)
        made = [tool for home, path in calls for tool in _made_by(d, home, path, cls) if tool.name != template.name]
        for tool in made:
            d.add(tool)
        if made:
            del d.tools[template.key]


def _made_by(d: Discovery, module: Module, path: list[ir.Node], wanted: ir.Node) -> list[Tool]:
    m, made = d.m, []
    for scope in contexts(m, module, path) if type(path[-1]) is ir.Call else ():
        with m.isolated(module):
            results = (
                found.cls if type(found) is Instance else found for found in options(m.evaluate(path[-1], scope))
            )
            for cls in (cls for cls in results if type(cls) is Cls and cls.node is wanted):
                own = _own_place(m.member(m.any_instance(cls), "name"), Place(module, path[-1]))
                made += [replace(tool, anchor=own, handles={key_of(tool.anchor)}) for tool in of_class(m, cls)]
    return made


def _own_place(name: Value, call: Place) -> Place:
    """The call, or the row of the table that it is made for."""
    written = name.at if type(name) is Const else None
    return call if written is None or call.holds(written) else record_around(written) or call
