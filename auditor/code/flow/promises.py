"""What still runs when a question raises inside a promise, or beside other work that is started with it."""

from __future__ import annotations

from contextlib import suppress
from typing import TYPE_CHECKING

from auditor.code.flow.run import Dead, World
from auditor.code.flow.values import Args, Seq, Value, data, join, taint_of
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope


def settle(m: Machine, call: ir.Call, method: ir.Attr, scope: Scope) -> Value | None:
    """The result in a world about the answer. None for a call that needs no care there."""
    match ir.last_name(method.owner), method.name, call.args:
        case ("Promise", "all" | "allSettled", [ir.Arr(items=[_, *_] as parts)]) | (
            "asyncio",
            "gather",
            [_, *_] as parts,
        ):
            keeps_errors = method.name == "allSettled" or getattr(
                ir.entries(call).get("return_exceptions"), "value", False
            )
            return _together(m, parts, scope, keeps_errors is True) if ir.Spread not in map(type, parts) else None
        case ("Promise", "race", [ir.Arr(items=parts)]) if m.run.world is World.BROKEN:
            return _raced(m, parts, scope)
        case (_, "catch", [handler]) if m.run.world is World.BROKEN:
            return _caught(m, method.owner, None, handler, scope)
        case (_, "then", [on_success, handler]) if m.run.world is World.BROKEN:
            return _caught(m, method.owner, on_success, handler, scope)
        case (_, "finally", [handler]) if m.run.world is not World.UNASKED:
            return _at_last(m, method.owner, handler, scope)
    return None


def _together(m: Machine, parts: list[ir.Node], scope: Scope, keeps_errors: bool) -> Value:
    """Each part is started, whatever becomes of the others."""
    run, results = m.run, list[Value]()
    raised = len(run.raised)
    for part in parts:
        with suppress(Dead):
            results.append(m.evaluate(part, scope))
    if len(results) == len(parts):
        run.promised = False
        return Seq(results, run.epoch, True, taint_of(results))
    if not keeps_errors or len(run.raised) == raised:
        raise Dead
    run.catch(raised)
    return data("results")


def _raced(m: Machine, parts: list[ir.Node], scope: Scope) -> Value | None:
    """While the person says nothing, a timer that resolves wins."""
    timer = next((part for part in parts if _is_a_timer(part)), None)
    if timer is None:
        return None
    run, raised = m.run, len(m.run.raised)
    try:
        return join([m.evaluate(part, scope) for part in parts])
    except Dead:
        if len(run.raised) == raised:
            raise
    run.catch(raised)
    return m.evaluate(timer, scope)


def _is_a_timer(node: ir.Node) -> bool:
    """`new Promise((resolve) => setTimeout(resolve, n))`, or a call such as `sleep(n)`, perhaps with `.then`."""
    match node:
        case ir.Call(func=ir.Attr(name="then", owner=owner)):
            return _is_a_timer(owner)
        case ir.Call(func=ir.Name(id="Promise"), args=[ir.Function(params=[_]) as executor]):
            return any(ir.last_name(part) == "setTimeout" for part in ir.descendants(executor))
    return type(node) is ir.Call and says(ir.last_name(node), "sleeps")


def _caught(m: Machine, promise: ir.Node, on_success: ir.Node | None, handler: ir.Node, scope: Scope) -> Value:
    run, raised = m.run, len(m.run.raised)
    try:
        result = m.evaluate(promise, scope)
    except Dead:
        if len(run.raised) == raised:
            raise
    else:
        return m.call(m.evaluate(on_success, scope), Args([result])) if on_success else result
    error = run.catch(raised)
    return m.call(m.evaluate(handler, scope), Args([error]))


def _at_last(m: Machine, promise: ir.Node, handler: ir.Node, scope: Scope) -> Value:
    result = None
    with suppress(Dead):
        result = m.evaluate(promise, scope)
    with suppress(Dead):
        m.call(m.evaluate(handler, scope), Args([]))
    if result is None:
        raise Dead
    m.run.promised = True
    return result
