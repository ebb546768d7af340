"""Follows statements."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from auditor.code import gist
from auditor.code.flow import (
    asking,
    batches,
    construction,
    containers,
    defaults,
    reply_text,
    selection,
    streams,
    tool_calls,
)
from auditor.code.flow.branches import excuse_early_exits, fork, resume
from auditor.code.flow.run import Dead, World
from auditor.code.flow.scope import Exit, Scope
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    HEAD,
    NONE,
    Const,
    Instance,
    Opaque,
    Origin,
    Place,
    Record,
    Seq,
    Union,
    Value,
    data,
    is_none,
    join,
    options,
    softness,
    string,
    truth,
)
from auditor.code.knowledge.words import Intent, intent, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_CAUGHT = "the exception"  # no variable has this name; a bare `raise` reads it
_CATCH_ALL = ("Exception", "BaseException")


def execute(m: Machine, body: list[ir.Node], scope: Scope) -> Value:
    """Raises `Dead` if the end of the block is not reached."""
    run = m.run
    run.spend(len(body))
    for node in body:
        rule = _RULES.get(type(node))
        if rule is not None:
            rule(m, node, scope)
        elif type(node) is ir.Call:
            if says(ir.last_name(node), "log_level") and _only_formats(node, scope):
                continue
            _call(m, node, scope)
        elif type(node) is ir.Op and node.op == "yield":  # nothing comes back, so it asks nothing
            scope.yields.append(m.evaluate(node.operands[0], scope))
        else:
            m.evaluate(node, scope)
    return NONE


def _call(m: Machine, node: ir.Call, scope: Scope) -> None:
    """A call whose result is dropped. If that is a promise, a no which it raises stops nothing."""
    run, asks = m.run, len(m.run.asks)
    if node in m.left_running:
        raised = len(run.raised)
        with suppress(Dead):
            m.evaluate(node, scope)
        del run.raised[raised:]
        return
    if type(result := m.evaluate(node, scope)) is Instance and result.epoch == run.epoch and not run.setup:
        construction.for_its_effects(m, result, node)
    if len(run.asks) > asks:
        if run.promised and not node.awaited and run.asks[-1].form != asking.GUESSED:
            m.left_running.add(node)
        asking.answer_dropped(m, node)


def _only_formats(node: ir.Call, scope: Scope) -> bool:
    """No other call stands in its arguments."""
    return scope.module.source.text.count(b"(", node.start, node.end) == 1


def _skip(m: Machine, node: ir.Node, scope: Scope) -> None:
    pass


def _definition(m: Machine, node: ir.Definition, scope: Scope) -> None:
    scope.variables[node.name] = m.define(node, scope)


def _if(m: Machine, node: ir.If, scope: Scope) -> None:
    def side(body: list[ir.Node], holds: bool) -> Value:
        _narrow(m, node.test, holds, scope)
        found = len(m.run.hits)
        try:
            return execute(m, body, scope)
        finally:
            if holds and len(m.run.hits) > found and _is_an_order(node.test, test):
                for hit in m.run.hits[found:]:
                    hit.ordered = True
            if holds and m.run.replied and reply_text.picks_a_branch(m, node.test, test):
                for hit in m.run.hits[found:]:
                    hit.case = hit.case or Place(scope.module, node.test)

    test = asking.as_tested(m, node.test, scope)
    if m.run.world is World.UNASKED and defaults.is_unset_variable(test) and (node.orelse or asking.in_approval(m)):
        test = FALSE if asking.in_approval(m) else Const(False, test.soft)  # the gate has not been set up
    tool = scope.function if m.run.world is World.OPEN and _is_the_tools_own(m, scope) else None
    if tool is not None and truth(test) is not None and _may_have_changed(node.test, tool, scope):
        test = data("", test.taint)
    fork(m, scope, test, lambda: side(node.body, True), lambda: side(node.orelse, False))


def _is_the_tools_own(m: Machine, scope: Scope) -> bool:
    """Its handler, or a function with no name that a wrapper or the handler runs."""
    if m.run.core is None or scope.function is None:
        return False
    return scope.function is m.run.core or (not scope.function.name and len(m.run.stack) == 2)


def _may_have_changed(test: ir.Node, function: ir.Function, scope: Scope) -> bool:
    """It rests on a variable that is set again, or on a new object that was used before. Not every change is seen."""
    for name in (part.id for part in ir.descendants(test) if type(part) is ir.Name and part.id in scope.variables):
        value = scope.variables[name]
        if type(value) is Const and (_is_set_again(name, function, scope) or _keeps_such(name, test, function, scope)):
            return True
        if isinstance(value, Record | Seq | Instance) and value.epoch == scope.epoch:
            earlier = (part for part in ir.descendants(function) if part.end <= test.start)
            if sum(type(part) is ir.Name and part.id == name for part in earlier) > 1:
                return True
    return False


def _keeps_such(name: str, test: ir.Node, function: ir.Function, scope: Scope) -> bool:
    """The variable is set once, before the test, to something that may have changed."""
    match scope.module.bindings(function).bound.get(name):
        case [ir.Assign(value=ir.Attr() | ir.Index() | ir.Call() | ir.Op() as kept)] if kept.end <= test.start:
            return _may_have_changed(kept, function, scope)
    return False


def _is_set_again(name: str, function: ir.Function, scope: Scope) -> bool:
    """In the function itself, or in a callback that it writes."""
    if len(scope.module.bindings(function).bound.get(name, ())) > 1:
        return True
    targets = (part.target for part in ir.descendants(function) if type(part) is ir.Assign)
    return sum(type(target) is ir.Name and target.id == name for target in targets) > 1


def _is_an_order(written: ir.Node, test: Value) -> bool:
    """An argument from the model is compared with a word for a change, or is a flag that is named for one."""
    if type(test) is Opaque and test.origin is Origin.INPUT and isinstance(written, ir.Name | ir.Attr):
        return bool(test.taint & HEAD) and says(ir.last_name(written), "ordering_flag")
    if type(written) is ir.Op and written.op == "and" and test.taint >= FIRST_INPUT:
        return any(type(part) is ir.Name and says(part.id, "ordering_flag") for part in written.operands)
    if type(written) is not ir.Op or written.op not in ("==", "in", "or") or test.taint < FIRST_INPUT:
        return False
    named = [node.value for node in ir.descendants(written) if type(node) is ir.Lit and isinstance(node.value, str)]
    by_model = any(type(option) is Opaque and option.origin is Origin.INPUT for option in options(test))
    return by_model and any(intent(name) is Intent.WRITE and " " not in name for name in named)


def _narrow(m: Machine, test: ir.Node, holds: bool, scope: Scope) -> None:
    """Inside `if x`, x is none of its false options."""
    if type(test) is ir.Op and test.op == "not":
        _narrow(m, test.operands[0], not holds, scope)
    elif type(test) is ir.Op:
        _narrow_verdict(m, test, holds, scope)
        if holds and m.run.dispatching:
            tool_calls.narrow(test, scope)
    elif type(test) is ir.Name and type(value := scope.variables.get(test.id)) is Union:
        scope.variables[test.id] = join(
            [option for option in value.options if truth(option) in (holds, None)] or [value]
        )


def _narrow_verdict(m: Machine, test: ir.Op, holds: bool, scope: Scope) -> None:
    """Where `verdict == ASK` does not hold, a variable with one of several words has another."""
    match test:
        case ir.Op(op="==", operands=[ir.Name(id=name), ir.Lit() | ir.Attr() | ir.Name() as word]) if not holds:
            value = scope.variables.get(name)
            if type(value) is Union and all(map(string, value.options)) and (text := string(m.evaluate(word, scope))):
                others = [option for option in value.options if string(option) != text]
                scope.variables[name] = replace(value, options=others) if len(others) > 1 else join(others or [value])


def _state(m: Machine, scope: Scope) -> Exit:
    return Exit(NONE, dict(scope.variables), m.run.asked)


def _jump(m: Machine, node: ir.Jump, scope: Scope) -> None:
    value = m.evaluate(node.value, scope) if node.value else NONE
    if node.kind == "raise":
        value = value if node.value else scope.variables.get(_CAUGHT, NONE)
        m.run.here = Place(scope.module, node)
        asking.raised(m, value)
        raise m.run.throw(value)
    if node.kind == "return":
        asking.returned(m, value, Place(scope.module, node))
        scope.returns.append(Exit(value, scope.variables, m.run.asked))
    else:
        (scope.breaks if node.kind == "break" else scope.continues).append(_state(m, scope))
    raise Dead


def _switch(m: Machine, node: ir.Switch, scope: Scope) -> None:
    outer, scope.breaks = scope.breaks, []
    with suppress(Dead):
        execute(m, node.body, scope)
        scope.breaks.append(_state(m, scope))
    ends, scope.breaks = scope.breaks, outer
    resume(m, scope, ends)


def _loop(m: Machine, node: ir.Loop, scope: Scope) -> None:
    """The body is followed once, or once for each item of a known table during set-up."""
    _widen(node, scope)
    if streams.is_joining(m):
        streams.carry_over(node, scope)
    source, asks = m.evaluate(node.source, scope), len(m.run.asks)
    endless = node.target is None and truth(source) is True and type(node.source) is ir.Lit
    steps = containers.steps_of_a_chain(m, node.source, source) if node.target else []
    outer, ends = (scope.breaks, scope.continues), [] if endless or steps else [_state(m, scope)]
    scope.breaks, looping, early = [], scope.looping, len(scope.early)
    items = steps or (containers.iterate(m, source, node) if node.target else [NONE])
    if m.run.premises.by_loop_name and tool_calls.loops_over_calls(node):
        items = [tool_calls.each_call(m, node)]
    elif m.run.has_table and (entry := selection.searched_by(m, node, source)):
        items = [entry]
    if node.target and len(items) > 1:
        scope.looping += tuple(ir.bound_names(node.target))
    for item in _passes(m, items):
        scope.continues = []
        with suppress(Dead):
            if node.target:
                m.assign(node.target, item, scope)
            execute(m, node.body, scope)
            scope.continues.append(_state(m, scope))
        if scope.continues:
            resume(m, scope, scope.continues)
            if steps and item is not steps[-1]:
                continue
            if m.run.world is World.OPEN or not (endless or _asks_again(m, node, scope, asks)):
                ends.append(_state(m, scope))
        elif steps:
            break
    may_be_empty = m.run.world is World.UNASKED and len(m.run.asks) > asks and not steps
    if may_be_empty and not m.run.lenient:
        ends = ends[1:]  # a loop that asks about each item is not passed by having no items
    elif may_be_empty and node.target:
        ends[0].variables.update(batches.emptied(m, node.source, scope))  # and then a later loop has none either
    excuse_early_exits(m, scope, early)
    breaks = scope.breaks
    (scope.breaks, scope.continues), scope.looping = outer, looping
    if node.orelse and ends:
        resume(m, scope, ends)
        ends = _attempt(m, node.orelse, scope)
    resume(m, scope, ends + breaks)


def _passes(m: Machine, items: list[Value]) -> Iterator[Value]:
    """A loop that gets a new reply from the model, and asks nothing, may act on that in one more pass."""
    unapproved, asks = m.run.unapproved, len(m.run.asks)
    yield from items
    if m.run.unapproved != unapproved and len(m.run.asks) == asks:
        yield from items[-1:]


def _asks_again(m: Machine, node: ir.Loop, scope: Scope, asks: int) -> bool:
    """`while not allowed: allowed = ask()` is not left by a no."""
    if node.target or len(m.run.asks) == asks or ir.has_call(node.source):
        return False
    condition = m.evaluate(node.source, scope)
    return truth(condition) is True and not softness(condition)


def _widen(node: ir.Loop, scope: Scope) -> None:
    """A counter or flag that the loop sets may hold anything when the body runs again."""
    tests: list[ir.Node] = []
    for statement in ir.statements(node.body):
        if type(statement) is ir.If:
            tests.append(statement.test)
        elif type(statement) is ir.Assign and type(statement.target) is ir.Name:
            old = scope.variables.get(statement.target.id)
            if type(old) is Const and not old.soft and (type(statement.value) is ir.Op or type(old.value) is int):
                scope.variables[statement.target.id] = data()
            elif type(old) is Const and type(statement.value) is ir.Lit and old.value != statement.value.value:
                scope.variables[statement.target.id] = Const(old.value, "loop")
            elif old and is_none(old) and not softness(old) and _is_tested(statement.target.id, tests):
                scope.variables[statement.target.id] = Const(None, "loop", other=data())


def _is_tested(name: str, tests: list[ir.Node]) -> bool:
    return any(ir.mentions(test, name) for test in tests)


def _try(m: Machine, node: ir.Try, scope: Scope) -> None:
    if all(map(gist.passes_it_on, node.handlers)) and all(map(gist.only_logs, node.final)):
        execute(m, node.body + node.orelse, scope)
        return
    run = m.run
    before, outer, asks = _state(m, scope), run.raised, len(run.asks)
    ends: list[Exit] = []
    run.raised, returns = [], len(scope.returns)
    try:
        with suppress(Dead):
            execute(m, node.body, scope)
            ends.append(_state(m, scope))
    finally:
        raised, run.raised = run.raised, outer
    during = scope.variables
    if ends and node.orelse:
        ends = _attempt(m, node.orelse, scope)
    # Any call may fail. Where the body asks, failures are left to the world in which asking fails.
    may_fail = run.world is World.OPEN or len(run.asks) == asks
    for handler in node.handlers:
        caught = [item for item in raised if _catches(handler, item[0]) is not False]
        raised = [item for item in raised if _catches(handler, item[0]) is not True]
        if caught or may_fail:
            entries = [Exit(NONE, {**during, **before.variables}, asked) for _, asked in caught] or [before]
            resume(m, scope, [Exit(NONE, dict(entry.variables), entry.asked) for entry in entries[-2:]])
            if may_fail:
                scope.variables |= _flags_set(handler.body, scope.variables, during)
            error = caught[-1][0] if caught and not may_fail else data("error")
            scope.variables[handler.name or _CAUGHT] = scope.variables[_CAUGHT] = error
            earlier = len(run.raised)
            ends += _attempt(m, handler.body, scope)
            run.passed_on += 0 if caught else len(run.raised) - earlier
    run.raised += raised
    if not ends and node.final:
        _attempt(m, node.final, scope)
    elif node.final:
        _after_returns(m, node.final, scope, scope.returns[returns:], ends[0].variables)
    resume(m, scope, ends)
    execute(m, node.final, scope)


def _flags_set(block: list[ir.Node], old: dict[str, Value], new: dict[str, Value]) -> dict[str, Value]:
    """The flags that a block tests, and that another way through the code before it has changed."""
    changed = [
        name
        for name, value in old.items()
        if type(value) is Const and type(value.value) is bool and truth(new.get(name, value)) is not value.value
    ]
    tests = [statement.test for statement in ir.statements(block) if type(statement) is ir.If] if changed else []
    return {name: join((old[name], new[name])) for name in changed if _is_tested(name, tests)}


def _after_returns(m: Machine, final: list[ir.Node], scope: Scope, exits: list[Exit], usual: dict[str, Value]) -> None:
    """A final block also runs on the way out of a `return`, where its flags may be different."""
    for state in (state for state in exits if _flags_set(final, usual, state.variables)):
        scope.variables, m.run.asked = dict(state.variables), state.asked
        _attempt(m, final, scope)


def _attempt(m: Machine, body: list[ir.Node], scope: Scope) -> list[Exit]:
    with suppress(Dead):
        execute(m, body, scope)
        return [_state(m, scope)]
    return []


def _catches(handler: ir.Handler, exception: Value) -> bool | None:
    names = [ir.last_name(kind) for kind in handler.types]
    if not names or any(name in _CATCH_ALL for name in names):
        return True
    if type(exception) is Instance:
        return exception.cls.node.name in names
    if isinstance(exception, Opaque) and exception.origin is Origin.IMPORTED:
        return any(name in exception.name.split(".") for name in names)
    return None


_RULES: dict[type[ir.Node], Callable[[Machine, Any, Scope], None]] = {
    ir.Param: _skip,
    ir.Lit: _skip,
    ir.Function: _definition,
    ir.Class: _definition,
    ir.If: _if,
    ir.Jump: _jump,
    ir.Switch: _switch,
    ir.Loop: _loop,
    ir.Try: _try,
}
