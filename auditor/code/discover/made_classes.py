"""A framework's tool class that Python code makes with `type(name, bases, members)`."""

import re

from auditor.code.discover.declarations import declare, handler_in, name_in
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.passes import contexts
from auditor.code.facts import Rank
from auditor.code.flow.expressions import arguments
from auditor.code.flow.values import Args, Func, Opaque, Origin, Place, Record, elements
from auditor.code.knowledge.schema import ClassSpec
from auditor.code.syntax import ir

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
                tool.framework = framework.name
                tool.describe(members)
                d.add(tool)
