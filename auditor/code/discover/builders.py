"""A tool that is built by a chain of calls: `createTool("name").input(schema).handler(run)`."""

from auditor.code.discover.declarations import handler_in
from auditor.code.discover.discovery import Discovery
from auditor.code.flow.expressions import arguments
from auditor.code.flow.scope import scope_at
from auditor.code.flow.values import Place
from auditor.code.knowledge.words import group
from auditor.code.syntax import ir


def chain_around(path: list[ir.Node]) -> list[ir.Node]:
    """The path of the call further along a chain that supplies a handler, if there is one."""
    while len(path) > 2 and type(path[-2]) is ir.Attr and type(call := path[-3]) is ir.Call and call.func is path[-2]:
        path = path[:-2]
        if len(call.args) == 1 and ir.last_name(call) in group("chain_ends") and type(call.args[0]) is not ir.Obj:
            return path
    return []


def visit_chain(d: Discovery, path: list[ir.Node]) -> None:
    """Each link is read as an option of the first call."""
    m, links, node = d.m, [], path[-1]
    while type(node) is ir.Call:
        links.append(node)
        node = node.func.owner if type(node.func) is ir.Attr else node.func
    with m.isolated(m.entry):
        scope = scope_at(m, m.entry, path)
        args = arguments(m, links.pop(), scope)
        args.keywords.update({ir.last_name(link): m.evaluate(link.args[0], scope) for link in links if link.args})
        m.run.here = Place(m.entry, path[-1])
        if (handler := handler_in(args, (ir.last_name(path[-1]),))) is not None:
            d.home_made(handler, args)
