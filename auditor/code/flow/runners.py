"""The last resort for a dispatcher in which no lookup is seen: it hands the call to something named for running it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import forwarding
from auditor.code.flow.values import (
    FIRST_INPUT,
    Args,
    Instance,
    Opaque,
    Origin,
    Picked,
    Place,
    Selector,
    Seq,
    Value,
    unpacked,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def note(m: Machine, at: Place, args: Args, found: int) -> None:
    """Takes a call for the one that runs the tool, unless a hit after the first `found` shows a better one."""
    run, within = m.run, m.run.premises.runs_within
    may_run = within is not None and within.holds(at) and not run.tests and _is_a_runner(at.node)
    runs = at.node in run.premises.relays or (may_run and _is_the_call(args))
    if runs and not any(hit.picked or hit.forwards for hit in run.hits[found:]):
        run.here = at
        callee = Opaque(ir.last_name(at.node), Origin.UNKNOWN)
        forwarding.forward(m, callee, Args([Opaque("", Origin.INPUT, args.taint | FIRST_INPUT)]))


def _is_a_runner(call: ir.Node) -> bool:
    name = ir.last_name(call)
    if type(call) is not ir.Call or name[:1].isupper() or says(name, "only_follows_a_call"):
        return False
    on_an_executor = says(ir.title(call), "runs_a_batch")
    return (on_an_executor or says(name, "may_run_a_call")) and not says(ir.owner_name(call), "runs_no_tools")


def _is_the_call(args: Args) -> bool:
    """The whole of it, or the tool or its name with something more."""
    given = unpacked(args.values)
    names_it = any(isinstance(value, Selector | Picked) for value in given) and len(given) > 1
    requests = (item for value in given for item in (value.items if type(value) is Seq else [value]))
    return names_it or any(_is_whole(item) or _is_made_for_it(item) for item in requests)


def _is_made_for_it(value: Value) -> bool:
    """An object such as `ToolInvocation(tool=name, ...)`."""
    made = value.args if isinstance(value, Opaque | Instance) else None
    is_an_object = type(value) is Instance or (type(value) is Opaque and value.last[:1].isupper())
    return is_an_object and made is not None and Selector in map(type, made.values)


def _is_whole(value: Value) -> bool:
    return type(value) is Opaque and says(value.last, "one_call")
