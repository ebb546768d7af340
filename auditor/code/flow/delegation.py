"""Recognises a call that only hands a task to one of the project's own agents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import (
    Args,
    Declared,
    Func,
    Instance,
    Opaque,
    Origin,
    Record,
    Value,
    dig,
    elements,
    present,
)
from auditor.code.knowledge.schema import AgentSpec
from auditor.code.knowledge.words import says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def runs_an_agent(m: Machine, callee: Opaque, args: Args) -> bool:
    """Whatever that agent can do is then a site of its own."""
    if callee.origin is not Origin.IMPORTED:
        return False
    if callee.args is not None:
        return _is_in_sight(m, callee)
    return says(callee.last, "runs_an_agent") and any(_is_in_sight(m, agent) for agent in (callee.owner, args.at(0)))


def _is_in_sight(m: Machine, agent: Value | None) -> bool:
    """A framework's agent, all of whose tools can be told apart."""
    if type(agent) is not Opaque or agent.args is None or agent.args.rest is not None:
        return False
    if type(options := agent.args.at(0)) is Record and options.rest is not None:
        return False
    for spec, framework in m.catalog.lookup(agent.name, agent.origin is Origin.IMPORTED):
        if type(spec) is AgentSpec and not spec.toolsets and not framework.asks_by_default:
            lists = [option for path in spec.tools for value in dig(agent, path) for option in present(value)]
            return all(_is_known(tool) for tools in lists for tool in _items(tools))
    return False


def _is_known(tool: Value) -> bool:
    """The project's own, or one that a library makes."""
    made = type(tool) is Opaque and tool.origin is Origin.IMPORTED and tool.args is not None
    return made or isinstance(tool, Declared | Func | Instance)


def _items(tools: Value) -> list[Value]:
    return [*tools.fields.values(), *filter(None, [tools.rest])] if type(tools) is Record else elements(tools)
