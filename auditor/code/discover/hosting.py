"""Finds a server that is run inside an agent, so that the agent's gate stands before its tools."""

import re
from itertools import islice

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.visits import Path
from auditor.code.facts import Hosting
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Func
from auditor.code.syntax import ir


def find_hostings(d: Discovery) -> None:
    module = d.m.entry
    for framework, bound in d.m.catalog.bindings:
        for spec in bound.hosts:
            for found in re.finditer(rb"""["']%b["']""" % spec.type.encode(), module.source.text):
                path = module.path_to(*found.span())[:-2]
                server = ir.entries(path[-1]).get(spec.option) if path else None
                if server is not None and (factory := _factory(d, path, server)):
                    span = factory.scope.module.span(factory.node)
                    d.facts.hostings.append(Hosting(spec.framework, framework.name, span))


def _factory(d: Discovery, path: Path, server: ir.Node) -> Func | None:
    """The function that makes the server, unless other code calls it too and may serve it in another way."""
    module = d.m.entry
    if type(server) is ir.Name:
        holders = [node for node in reversed(path) if type(node) is ir.Function]
        bound = (module.bindings(holder).bound.get(server.id) for holder in (*holders, None))
        server = getattr(next(filter(None, bound), [server])[-1], "value", None) or server
    factory = value_in(d.m, module, path, server.func) if type(server) is ir.Call else None
    if type(factory) is not Func or not factory.node.name:
        return None
    return factory if len(list(islice(d.m.project.callers(factory.node.name, module.path), 2))) == 1 else None
