"""A tool by which the model can turn the app's own approvals off."""

from __future__ import annotations

from collections.abc import Iterator

from auditor.code import gist
from auditor.code.discover.examine import line
from auditor.code.discover.inputs import is_context, own_params
from auditor.code.discover.tool import Tool
from auditor.code.facts import SwitchFact
from auditor.code.flow.values import Place
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def switches_in(tool: Tool) -> Iterator[SwitchFact]:
    """It stores one of its arguments as an approval setting of the agent's state."""
    if (core := tool.core) is None:
        return
    module = core.scope.module
    params = [param for param in own_params(core) if not is_context(param, core)]
    inputs = {name for param in params for name in ir.bound_names(param.target)}
    for node in gist.steps(core.node):
        if type(node) is not ir.Assign or type(node.value) is not ir.Name or node.value.id not in inputs:
            continue
        if name := _setting(node.target):
            at = Place(module, node)
            yield SwitchFact(
                name=name,
                framework=tool.framework,
                location=line(at),
                spans=(module.span(node),),
                message=f"the tool {tool.name} lets the model set {name}, so it can turn approvals off by itself",
                fix="Take this tool away from the model, and let only a person change the setting.",
                flow=(line(tool.anchor, f"the model calls {tool.name}"), line(at, f"its argument becomes {name}")),
            )


def _setting(target: ir.Node) -> str:
    if not isinstance(target, ir.Attr | ir.Index) or not says(ir.last_name(target.owner), "own_state"):
        return ""
    name = ir.field_name(target)
    return name if says(name, "own_switch") else ""
