"""A tool by which the model can turn the app's own approvals off."""

from __future__ import annotations

from collections.abc import Iterator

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
    for node in core.node.body:
        if (
            type(node) is not ir.Assign
            or not isinstance(node.target, ir.Attr | ir.Index)
            or type(node.value) is not ir.Name
        ):
            continue
        name = node.target.name if isinstance(node.target, ir.Attr) else str(getattr(node.target.key, "value", ""))
        inputs = {
            bound for param in own_params(core) if not is_context(param, core) for bound in ir.bound_names(param.target)
        }
        if node.value.id in inputs and says(name, "own_switch") and says(ir.last_name(node.target.owner), "own_state"):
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
