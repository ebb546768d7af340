"""How a walk enters a function that may be a dispatcher: what each of its parameters is taken to hold."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from auditor.code.discover.examine import Start, function_around, key_of
from auditor.code.discover.inputs import hosts_own, is_called, is_context, model_input, own_params, type_name
from auditor.code.flow.approvers import is_never_given
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Premises, Run, Trail
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.tool_calls import whole_call
from auditor.code.flow.values import (
    NONE,
    Args,
    Func,
    Opaque,
    Origin,
    Place,
    Selector,
    Value,
)
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


@dataclass(slots=True, eq=False)
class Root:
    handler: Value
    core: Func
    framework: str = HOME_MADE
    named: bool = True  # it is declared or named as a dispatcher, so its parameters are the tool call
    selector: str = ""  # the parameter that is known to hold the tool's name
    has_table: bool = False  # it looks into something that is named as a table of tools
    listens: bool = False  # to an event that is a tool call
    prelude: tuple[Place, ...] = ()
    premises: Premises = field(default_factory=Premises)
    earlier: Sequence[Value] = ()  # the steps of a chain that come before it


def start_of(
    m: Machine, root: Root, tool_name: str | None = None, lenient: bool = True, by_patterns: bool = False
) -> Start:
    def start(run: Run) -> None:
        run.premises, run.prelude = root.premises, run.prelude or root.prelude
        run.by_patterns, run.serves = by_patterns, root.framework != HOME_MADE
        run.dispatching, run.lenient, run.tool_name = True, lenient, tool_name
        run.scouting = lenient or root.premises.scouts_first
        run.has_table = (root.has_table or root.named) and not says(root.core.node.name, "sets_up")
        for step in root.earlier:
            m.call(step, Args([Opaque("message", Origin.UNKNOWN)]))
        made = m.call(root.handler, _arguments(m, root, root.core))
        dispatched = run.branches or run.tests or any(hit.picked or hit.forwards for hit in run.hits)
        if type(made) is Func and not (run.hits and dispatched) and _is_its_product(root.core, made):
            m.call(made, _arguments(m, root, made))

    return start


def _is_its_product(factory: Func, made: Func) -> bool:
    """A function that a factory, or a component's hook, returns. One that only decides about calls runs none."""
    return not made.node.name and factory.place.holds(made.place) and not says(factory.node.name, "decides_about_calls")


def _arguments(m: Machine, root: Root, function: Func) -> Args:
    args = Args([])
    for position, param in enumerate(own_params(function)):
        if param.rest:
            args.rest = model_input(position) if root.named and m.run.name_given else None
        else:
            value = _argument(m, root, param, position)
            args.keywords.update({param.name: value}) if m.entry.python else args.positional.append(value)
    return args


def _argument(m: Machine, root: Root, param: ir.Param, position: int) -> Value:
    annotation = type_name(param, root.core)
    runs = position > 0 and says(param.name, "runs_tool") and is_called(root.core, param.name)
    if runs or is_context(param, root.core) or (param.name != "tool" and says(param.name, "tool_table")):
        return hosts_own(param, root.core)
    if type(param.default) is ir.Lit and param.default.value is None and is_never_given(m, param.name):
        return NONE
    if root.premises.subjects:
        return model_input(position)
    if root.listens and position == 0 and not says(param.name, "tool_name") and param.name != "name":
        return Opaque("tool_call", Origin.UNKNOWN)
    if root.selector and param.name == root.selector:
        m.run.name_given = True
        return Selector("", Origin.INPUT)
    if root.selector:
        by_model = m.run.name_given or says(param.name, "takes_arguments")  # others before the name are the app's own
        return model_input(position) if by_model else unknown_argument(m, param, root.core.scope)
    names = [other.name for other in own_params(root.core)]
    spelled_out = any(name == "name" or says(name, "tool_name") for name in names)
    first_text = position == 0 and len(names) > 1 and annotation in ("str", "string", "") and not spelled_out
    first_text = first_text and not says(param.name, "text_to_run")
    is_call = says(param.name, "tool_call") or says(annotation, "tool_call")
    is_an_object = annotation.lstrip("_'\"")[:1].isupper() and not (is_call or says(annotation, "type_of_data"))
    if is_an_object and spelled_out and not m.run.name_given and not _may_be_the_name(param):
        return unknown_argument(m, param, root.core.scope)  # what comes before the tool's name is the app's own
    comes_first = any(says(name, "type_of_a_call") for name in names[position + 1 :])
    if comes_first and not (is_call or _may_be_the_name(param) or says(param.name, "tool_calls")):
        return unknown_argument(m, param, root.core.scope)  # and so is what comes before the call
    if root.named and position == 0 and param.name == "actions":
        return whole_call(m)
    if root.named and position == 0 and not spelled_out and param.name in ("action", "tool", "tool_def"):
        first_text, is_call = True, False  # its use tells whether it is a name or an object
    if not m.run.name_given and (
        says(param.name, "tool_name")
        or (param.name == "name" and (root.named or root.has_table))
        or (root.named and param.name and first_text and not is_call)
    ):
        m.run.name_given = True
        return Selector("", Origin.INPUT)
    if (
        (root.named or (root.has_table and m.run.name_given))
        and param.default is None
        and (is_call or position < 2 or m.run.name_given)
    ):
        value = model_input(position)
        value.name = "arguments" if m.run.name_given else "tool_call" * is_call
        return value
    if says(f"{param.name} {annotation}", "tool_calls"):
        return Opaque("tool_call", Origin.UNKNOWN, model_input(position).taint)
    return model_input(position) if says(param.name, "arguments") else unknown_argument(m, param, root.core.scope)


def _may_be_the_name(param: ir.Param) -> bool:
    return says(param.name, "takes_a_tool") or says(param.name, "tool_name") or says(param.name, "takes_arguments")


def via(start: Func, trail: Trail) -> frozenset[str]:
    return frozenset(key_of(function_around(place)) for place in trail) - {key_of(start.place)}
