"""Calls an app's callback as its framework would."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from auditor.code.discover.examine import observe
from auditor.code.discover.inputs import arguments, core_of, model_input, own_params
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, Supposing, World
from auditor.code.flow.values import (
    Args,
    Func,
    Opaque,
    Origin,
    Record,
    Selector,
    Value,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir


def call_back(
    m: Machine,
    callback: Value,
    world: World,
    tool_name: str = "",
    first: Value | None = None,
    supposing: Supposing = Supposing.NOTHING,
) -> tuple[Value | None, Run]:
    core, returned = core_of(callback), list[Value]()

    def special(param: ir.Param) -> Value | None:
        if first is not None and core and param is own_params(core)[0]:
            return first
        return _in_a_chain(param) or _as_supposed(param, supposing)

    def start(run: Run) -> None:
        run.lenient, run.dispatching, run.tool_name = True, bool(tool_name), tool_name
        run.supposing, run.by_patterns = supposing, supposing is Supposing.ORDINARY_CALL
        if core is not None:
            returned.append(m.call(callback, callback_arguments(m, core, special)))

    run = observe(m, start, world)
    return (returned[0] if returned else None), run


def callback_arguments(m: Machine, core: Func, special: Callable[[ir.Param], Value | None]) -> Args:
    """A callback's arguments, of which some are known for what they are."""
    args = arguments(m, core)
    for unpacked in (value.fields for value in args.positional if type(value) is Record):
        unpacked |= {
            k: replace(v, name=k) for k, v in unpacked.items() if type(v) is Opaque and says(k, "models_own_yes")
        }
    for position, param in enumerate(own_params(core)):
        if (value := None if param.rest else special(param)) is None:
            continue
        if core.scope.module.python:
            args.keywords[param.name] = value
        else:
            args.positional[position : position + 1] = [value]
    return args


def _in_a_chain(param: ir.Param) -> Value | None:
    if says(param.name, "rest_of_chain"):
        return Opaque("next", Origin.UNKNOWN)
    return Opaque(param.name, Origin.UNKNOWN) if says(param.name, "context_type") and not param.annotation else None


def of_the_call(param: ir.Param) -> Value | None:
    """The tool's name, also as a field of the tool."""
    if says(param.name, "tool_name"):
        return Selector("", Origin.INPUT)
    return Opaque("tool_call", Origin.UNKNOWN) if param.name == "tool" else None


def _as_supposed(param: ir.Param, supposing: Supposing) -> Value | None:
    """The tool's name and its arguments must be told apart from the rest of what a callback is given."""
    if supposing is Supposing.CLAIMED_YES and says(param.name, "arguments"):
        return replace(model_input(), name="arguments")
    return of_the_call(param) if supposing is Supposing.ORDINARY_CALL else None
