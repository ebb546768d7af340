"""Follows calls into the project's own functions, and applies decorators."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code import gist
from auditor.code.flow import asking, attached, configured, effects, getters, named_gates, namesakes, outside, queues
from auditor.code.flow.bindings import with_default
from auditor.code.flow.branches import excuse_early_exits, surviving
from auditor.code.flow.classes import declaration, is_enum, is_generic, lineage
from auditor.code.flow.construction import made, may_ask
from auditor.code.flow.defaults import unless_changed, with_its_default
from auditor.code.flow.effort import (
    NOT_SEEN,
    RECURSIVE,
    is_on_the_way,
    purpose_of,
    takes_over,
    title_of,
    why_not_followed,
)
from auditor.code.flow.run import Dead, Strength, Supposing, World
from auditor.code.flow.scope import Exit, Scope, unknown_argument
from auditor.code.flow.values import (
    HEAD,
    MAX_OPTIONS,
    NONE,
    UNKNOWN,
    Args,
    Cls,
    Const,
    Declared,
    Func,
    Instance,
    Namespace,
    Native,
    Opaque,
    Origin,
    Place,
    Record,
    Selector,
    Seq,
    Text,
    Union,
    Value,
    callables,
    data,
    is_handed_in,
    is_none,
    join,
    options,
    present,
    string,
    taint_of,
    text_of,
)
from auditor.code.knowledge.schema import ToolSpec
from auditor.code.knowledge.words import says, snake, words
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_TARGETS = 24


def define(m: Machine, node: ir.Definition, scope: Scope) -> Value:
    """The value of a definition's name: for a function, what its decorators make of it."""
    if isinstance(node, ir.Class):
        return m.class_of(node, scope)
    assert isinstance(node, ir.Function)
    if scope.looping:  # each pass makes a closure of its own
        scope = replace(scope, parent=scope, variables=dict(scope.variables), looping=())
    original = Func(node, scope, scope.this if scope.in_class and not scope.module.python else None, scope.cls)
    if node.decorators and is_generic(node):
        return join([original, *(replace(original, node=other) for other in _registered_with(node, scope))])
    return decorate(m, original, node.decorators, scope)


def _registered_with(generic: ir.Function, scope: Scope) -> list[ir.Function]:
    """The functions beside it that have `@name.register`."""
    holder = scope.function or (scope.cls.node if scope.cls else None)
    beside = [node for nodes in scope.module.bindings(holder).bound.values() for node in nodes]
    mark = f"{generic.name}.register"
    return [
        node
        for node in beside
        if type(node) is ir.Function and any(scope.module.text(part).startswith(mark) for part in node.decorators)
    ]


def decorate(m: Machine, original: Func, decorators: list[ir.Node], scope: Scope) -> Value:
    value: Value = original
    for decorator in reversed(decorators):
        outer, m.run.decorating = m.run.decorating, original
        try:
            value = _decorate(m, decorator, scope, value, original)
        finally:
            m.run.decorating = outer
    return value


def _decorate(m: Machine, decorator: ir.Node, scope: Scope, function: Value, original: Func) -> Value:
    def apply() -> Value:
        callee = m.evaluate(decorator, scope)
        m.run.here = Place(scope.module, decorator)
        if gate := configured.gate_decorator(m, callee, function):
            return gate
        unseen = all(type(option) is Opaque for option in options(callee))
        if unseen and not (type(callee) is Opaque and m.catalog.lookup(callee.name, callee.origin is Origin.IMPORTED)):
            return function
        result = m.call(callee, Args([function])) if scope.module.python else _decorated_method(m, callee, function)
        if (
            type(result) is Instance
            and may_ask(result.cls.scope.module, result.cls.node)
            and declaration(m, result.cls, "__call__")
        ):
            result = Native(partial(m.call, result), function)
        wrappers = [option for option in options(result) if isinstance(option, Func | Native | Declared)]
        wrappers = [
            replace(item, wraps=original, renamed=False)
            if type(item) is Func and not _is_same(item, function)
            else item
            for item in wrappers
        ]
        wrapper = next((wrapper for wrapper in wrappers if wrapper is not function), function)
        on_demand = type(result) is Union and result.default is function and original.owner is None
        if on_demand and type(wrapper) is Func and may_ask(wrapper.scope.module, wrapper.node):
            return unless_changed(function, wrapper)
        return wrapper

    return m.observer.on_decorated(decorator, scope, apply, function) if m.run.setup else apply()


def _is_same(result: Func, function: Value) -> bool:
    """The decorator gave the function back, at most under another name."""
    return type(function) is Func and result.node is function.node and result.scope is function.scope


def _decorated_method(m: Machine, decorator: Value, method: Value) -> Value:
    """A TypeScript decorator is applied only if it may ask. The older kind changes the method's descriptor."""
    if type(decorator) is not Func or not may_ask(decorator.scope.module, decorator.node):
        return method
    descriptor = Record({"value": method}, m.run.epoch)
    if len(decorator.node.params) < 3:
        return m.call(decorator, Args([method, UNKNOWN]))
    m.call(decorator, Args([UNKNOWN, data(), descriptor]))
    return descriptor.fields["value"]


def call(m: Machine, callee: Value, args: Args) -> Value:
    """Raises `Dead` if the call does not come back."""
    if type(callee) is Func:
        return (callee.attached and attached.constructed(m, callee, args)) or _call_function(m, callee, args)
    if isinstance(callee, Opaque):
        return outside.call(m, callee, args)
    if type(callee) is Cls:
        if is_enum(callee) and (type(args.at(0)) is Selector or _is_a_member(callee, args.at(0))):
            return args.at(0)
        if says(callee.node.name, "promise_class") and callables(args.positional[:1]) and not m.run.setup:
            return outside.call(m, Opaque("Promise", Origin.IMPORTED), args)
        if "TypedDict" in map(ir.last_name, callee.node.bases) and not args.positional:
            return Record(dict(args.keywords), m.run.epoch, args.rest, taint=args.taint & ~HEAD)
        if m.run.setup and (client := _known_client(m, callee)):
            return outside.call(m, client, args)
        return made(m, callee, args)
    if type(callee) is Native:
        return callee.run(args)
    if type(callee) is Declared:
        return callee if m.run.setup else call(m, callee.handler, args)
    if type(callee) is Instance:
        return call(m, m.member(callee, "__call__"), args)
    if type(callee) is Namespace:
        default = m.member(callee, "default")
        return UNKNOWN if default is callee else call(m, default, args)
    if type(callee) is Union or (type(callee) is Const and callee.other is not None):
        return _call_any(m, present(callee), args)
    if is_none(callee) and args.rest is not None and args.rest.taint and not m.run.setup:
        return outside.call(m, UNKNOWN, args)  # working code calls no nothing, so it is set in a way that was not seen
    return data("", args.taint & ~HEAD)


def _known_client(m: Machine, cls: Cls) -> Opaque | None:
    """The library's class for a server's tools, if this one derives from it and adds nothing that could ask."""
    for base in lineage(m, cls)[1:2] if cls.node.bases else ():
        known = m.catalog.lookup(base.name, True) if type(base) is Opaque and base.origin is Origin.IMPORTED else ()
        if type(base) is Opaque and any(type(spec) is ToolSpec and spec.remote for spec, _ in known):
            return None if may_ask(cls.scope.module, cls.node) else base
    return None


def _call_any(m: Machine, targets: list[Value], args: Args) -> Value:
    run, asked, here = m.run, m.run.asked, m.run.here
    ends = []
    for target in targets[: MAX_OPTIONS if run.setup else MAX_TARGETS]:
        run.asked, run.here = asked, here
        with suppress(Dead):
            ends.append(Exit(call(m, target, args), {}, run.asked))
    return join([end.value for end in surviving(m, ends)]) if targets else NONE


def _is_a_member(cls: Cls, value: Value) -> bool:
    text = string(value)
    members = (node.value for node in cls.node.body if type(node) is ir.Assign) if text else ()
    return any(type(member) is ir.Lit and member.value == text for member in members)


def _call_function(m: Machine, function: Func, args: Args) -> Value:
    run, node = m.run, function.node
    if (known := configured.call(m, function, args) or getters.read(m, node.name, args)) is not None:
        return known
    passes_code = bool(callables(args.values))
    if run.stack and not passes_code and says(node.name, "logging") and words(node.name) != words(run.title):
        run.printed |= 0 if run.asks else args.taint
        return data("", args.taint & ~HEAD)
    if run.dispatching and run.stack and says(node.name, "gives_tool_calls"):
        return Opaque(node.name, Origin.UNKNOWN)
    if run.scouting and run.stack and not passes_code and not is_on_the_way(m, function, args):
        run.unseen_calls += 1
        run.passed_over.add(run.trail())
        return Opaque(node.name, Origin.UNKNOWN, args.taint & ~HEAD, hint=_result_hint(function))
    if why := why_not_followed(m, function, args, passes_code):
        if why == RECURSIVE:
            return Opaque(node.name, Origin.UNKNOWN, args.taint & ~HEAD)  # the outer call finds all that this one would
        if why != NOT_SEEN:
            run.lose_track(f"{node.name or 'a function'} was not followed: {why}")
        owner = f"{function.cls.node.name}." if function.cls else ""
        found = len(run.hits)
        result = outside.call(m, Opaque(owner + node.name, Origin.UNKNOWN), args)
        for hit in run.hits[found:] if why != NOT_SEEN and not passes_code else ():
            hit.strength = min(hit.strength, Strength.WEAK)  # a helper's name is less to go by than a client's
            hit.cut = True
        if why == NOT_SEEN and outside.is_worth_a_search(m, node.name, args) and not _is_the_hosts(node.name):
            run.hurried = True  # so that a tool in which no effect is found gets a second look
            if run.thorough:
                _call_any(m, [*namesakes.overrides(m, function)], args)
        return replace(result, hint=_result_hint(function)) if type(result) is Opaque else result
    key = _memo_key(m, function, args)
    if key is not None and (remembered := run.results.get(key) or m.remembered.get(key)) is not None:
        return remembered
    here, observed = run.here, (len(run.asks), len(run.hits), len(run.lost), run.printed)
    before = named_gates.tally(run) if not run.setup and _is_named_as_a_question(function) else None
    result = _enter_afresh(m, function, args, passes_code) if run.asked else _enter(m, function, args, passes_code)
    if _relays_a_tool(m, node, args, observed[1]):
        run.here = here
        effects.unknown_call(m, Opaque(title_of(function), Origin.UNKNOWN), args)
    hands_on_a_promise = run.promised and len(run.asks) > observed[0] and _returns_a_call(node)
    run.here, run.promised = here, node.is_async or hands_on_a_promise
    if passes_code and run.stack and len(run.asks) == observed[0] and not callables([result]):
        queues.run_kept(m, function, args)
    if before is not None and (here is not None or len(run.asks) > before.asks):
        result = named_gates.conclude(m, function, args, result, before)
    if key is not None and len(run.asks) == observed[0] and not asking.in_approval(m):
        quiet = observed == (len(run.asks), len(run.hits), len(run.lost), run.printed) and not run.dispatching
        (m.remembered if quiet and type(result) not in (Record, Seq) else run.results)[key] = result
    return result


def _relays_a_tool(m: Machine, function: ir.Function, args: Args, found: int) -> bool:
    """A tool calls `call_tool` with a name that is not fixed, and nothing shows what becomes of that."""
    run = m.run
    if run.setup or run.dispatching or not run.stack or run.asks or not says(function.name, "runs_any_tool"):
        return False
    return (
        bool(args.taint) and not string(args.at(0)) and all(hit.strength < Strength.LIKELY for hit in run.hits[found:])
    )


def _is_the_hosts(method: str) -> bool:
    """An abstract method that runs a tool or asks a person. Which subclass supplies it is up to the program."""
    return says(method, "runs_tool") or says(method, "may_ask")


def _is_named_as_a_question(function: Func) -> bool:
    named = says(function.node.name, "question") or says(title_of(function), "question")
    return named and function.node.kind != "getter"


def _returns_a_call(function: ir.Function) -> bool:
    last = gist.last_step(function)
    return type(last) is ir.Jump and type(last.value) is ir.Call and not last.value.awaited


def _result_hint(function: Func) -> tuple[ir.Node, Scope] | None:
    return (function.node, function.scope) if function.node.returns else None


def _memo_key(m: Machine, function: Func, args: Args) -> object | None:
    """Equal for calls that can only find the same again. None where a gate is being judged."""
    run = m.run
    if (
        run.world is not World.OPEN
        or run.setup
        or run.unpruned
        or run.thorough
        or run.supposing is not Supposing.NOTHING
        or not run.stack
        or not function.node.name
    ):
        return None
    given = [_signature(value, 2) for value in (*args.values, args.rest or NONE)]
    return (
        function.node,
        function.scope,
        function.this,
        run.asked,
        run.stack[-1].purpose_of_calls,
        purpose_of(m, function, False),
        *args.keywords,
        *given,
    )


def _signature(value: Value, depth: int) -> object:
    if type(value) is Const:
        return (value.value, value.soft)
    if type(value) is Opaque:
        return (value.name, value.taint, value.origin, text_of(value, 1))
    if type(value) is Text:
        return (value.text, value.taint, value.chained)
    if type(value) is Record and depth and value.fields:
        return (value.taint, *((key, _signature(field, depth - 1)) for key, field in value.fields.items()))
    if type(value) is Union and depth:
        return tuple(_signature(option, depth - 1) for option in value.options)
    return value


def _enter_afresh(m: Machine, function: Func, args: Args, passes_code: bool) -> Value:
    """A gate that is passed again, as in a retry, decides anew. The earlier no does not hold for its other paths."""
    run, earlier, asks = m.run, m.run.asked, len(m.run.asks)
    again = run.world is not World.OPEN and says(title_of(function), "about_approval")
    if again and earlier is not None and any(map(function.place.holds, earlier.trail)):
        run.asked = None
    result = _enter(m, function, args, passes_code)
    run.asked = run.asked or (earlier if len(run.asks) == asks else None)
    return result


def _enter(m: Machine, function: Func, args: Args, passes_code: bool) -> Value:
    run, node, outer = m.run, function.node, function.scope
    this = function.this or outer.this
    frame = Scope(outer.module, outer, node, this=this, cls=function.cls or outer.cls, epoch=run.epoch)
    run.core = node if takes_over(m, function) else run.core
    frame.called_from, frame.purpose = run.here, purpose_of(m, function, passes_code)
    asked = run.asked
    run.entered.setdefault(node, function)
    run.stack.append(frame)
    try:
        bind(m, function, args, frame)
        m.execute(node.body, frame)
        frame.returns.append(Exit(NONE, frame.variables, run.asked))
    except Dead:
        pass
    finally:
        run.stack.pop()
    excuse_early_exits(m, frame)
    ends = [end for end in frame.returns if not end.excused]
    if not ends and run.world is World.OPEN:
        run.asked = asked
        return UNKNOWN
    if run.world in (World.REFUSED, World.BROKEN) and not asked and any(question for _, question in run.raised):
        ends = [end for end in ends if end.asked]  # the paths on which the person was asked all raised
    result = join([end.value for end in surviving(m, ends)])
    if ends and ends[0].variables is not frame.variables and type(result) not in (Const, Opaque, Text):
        frame.variables = ends[0].variables | frame.variables  # for its closures; a handler may have run last
    if type(result) is Union and not frame.yields and (chosen := with_its_default(result, frame)):
        return chosen
    return (
        Seq(frame.yields, run.epoch, False, taint_of(frame.yields)) if frame.yields else _named(result, function, args)
    )


def _named(result: Value, function: Func, args: Args) -> Value:
    """A verdict that the function reaches by its own branches depends on its arguments, and goes by its name."""
    if type(result) is Union and all(type(option) is Const for option in result.options):
        if all(type(option) is Const and type(option.value) is bool for option in result.options):
            owner = f"{function.cls.node.name} " if function.cls else ""
            return data(owner + function.node.name, args.taint & ~HEAD)
        return Union(result.options, args.taint & ~HEAD, rating=function.node.name * says(function.node.name, "rating"))
    if type(result) is Union and all(type(row) is Seq and any(map(string, row.items)) for row in result.options):
        return replace(result, taint=result.taint | args.taint & ~HEAD)  # a verdict, with its reason
    if says(function.node.name, "gives_an_asker") and all(map(is_handed_in, present(result))):
        return Opaque(snake(function.node.name).removeprefix("get_"), Origin.UNKNOWN)
    if type(result) is Union and UNKNOWN in result.options and function.node.name:
        return join([_named(option, function, args) if option is UNKNOWN else option for option in result.options])
    if type(result) is Opaque and function.node.name:
        if result.origin is Origin.UNKNOWN and result.hint is None:
            return replace(result, hint=_result_hint(function))
        if result.origin in (Origin.DATA, Origin.INPUT) and says(function.node.name, "policy"):
            return data(f"{function.node.name} {result.name}"[:160], result.taint)
    return result


def bind(m: Machine, function: Func, args: Args, frame: Scope) -> None:
    python = frame.module.python
    positional = [function.this, *args.positional] if python and function.this is not None else args.positional
    keywords = dict(args.keywords)
    position = 0
    for param in function.node.params:
        value: Value | None
        if param.rest == "*":
            extra = positional[position:] + ([args.rest] if args.rest else [])
            value, position = Seq(extra, m.run.epoch, args.rest is None, taint_of(extra)), len(positional)
        elif param.rest == "**":
            value = Record(
                keywords, m.run.epoch, args.rest, taint=taint_of(keywords.values()) | (args.rest or NONE).taint
            )
        elif position < len(positional):
            value, position = positional[position], position + 1
        else:
            value = keywords.pop(param.name, None)
        m.assign(param.target, _argument(m, param, value, args.rest, frame), frame)
    if python and function.is_unbound and positional:
        frame.this = positional[0] if type(positional[0]) is Instance else frame.this


def _argument(m: Machine, param: ir.Param, value: Value | None, rest: Value | None, frame: Scope) -> Value:
    if value is None:
        if rest is not None and rest.taint:
            return rest
        if rest is not None or (param.default is None and frame.module.python):
            return unknown_argument(m, param, frame)
        value = m.evaluate(param.default, frame) if param.default else NONE
    elif param.default is not None and not frame.module.python:
        value = with_default(m, value, param.default, param.name, frame)
    if param.annotation and type(value) is Opaque and value.origin is Origin.UNKNOWN and value.hint is None:
        return replace(value, hint=(param.annotation, frame.parent or frame))
    return value
