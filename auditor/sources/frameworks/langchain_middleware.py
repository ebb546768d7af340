"""LangChain's human-in-the-loop middleware: a call that its `when` predicate lets through was allowed by a rule."""

from importlib import import_module
from typing import Any

from auditor.sources.live.session import Session
from auditor.sources.live.values import field
from auditor.sources.live.watch import Watch, holding, under_rule, watch_method


def install() -> None:
    middleware = import_module("langchain.agents.middleware.human_in_the_loop").HumanInTheLoopMiddleware
    for name in ("wrap_tool_call", "awrap_tool_call"):
        if name in vars(middleware):  # to add one would change how older versions run tools
            watch_method(middleware, name, _around_tool)


def _around_tool(session: Session, middleware: Any, /, request: Any, handler: Any) -> Watch:
    with holding(under_rule, field(middleware.interrupt_on.get(request.tool_call["name"]), "when") is not None):
        yield
