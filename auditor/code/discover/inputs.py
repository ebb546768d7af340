"""Calls a handler the way a framework would: with the model's arguments and with its own context objects."""

from __future__ import annotations

from collections.abc import Iterator

from msgspec.structs import replace

from auditor.code.flow import answers, effects
from auditor.code.flow.asking import PENDING
from auditor.code.flow.classes import declaration
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Dead, World
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.values import (
    DESTINATION,
    FIRST_INPUT,
    HEAD,
    Answer,
    Args,
    Cls,
    Declared,
    Func,
    Instance,
    Native,
    Opaque,
    Origin,
    Record,
    Seq,
    Value,
    label_of,
    options,
    usual,
)
from auditor.code.knowledge.words import group, ordered, says
from auditor.code.syntax import ir

MAX_INPUTS = 40
MAX_WRAPPERS = 4


def core_of(handler: Value) -> Func | None:
    """The function that its author wrote, without wrappers."""
    for option in options(handler):
        if type(option) is Func:
            return option.wraps or option
        inner = option.handler if type(option) is Declared else option.inner if type(option) is Native else None
        if inner is not None:
            return core_of(inner)
    return None


def wrapped_functions(wrapper: Func, depth: int = MAX_WRAPPERS) -> list[Func]:
    """The functions that a closure's factory was given, and in turn those that they wrap."""
    factory = wrapper.scope.function if depth and not wrapper.scope.static else None
    given = [wrapper.scope.variables.get(param.name) for param in factory.params] if factory else []
    return [found for inner in given if type(inner) is Func for found in (inner, *wrapped_functions(inner, depth - 1))]


def as_wrapper(handler: Value) -> Value:
    """`(...args) => inner(...args)` says nothing of its parameters, so the function inside counts as its core."""
    if type(handler) is not Func or handler.wraps or not handler.node.params:
        return handler
    inner = wrapped_functions(handler) if all(param.rest for param in handler.node.params) else []
    return replace(handler, wraps=inner[0], renamed=True) if len(inner) == 1 else handler


def model_input(position: int = 0, name: str = "") -> Opaque:
    """`name` is that of a parameter in the tool's schema."""
    bits = HEAD | FIRST_INPUT << position % MAX_INPUTS
    return Opaque("", Origin.INPUT, bits | DESTINATION * says(name, "destination"))


def own_params(function: Func) -> list[ir.Param]:
    """The parameters that a caller supplies."""
    return function.node.params[function.scope.module.python and function.this is not None :]


def invoke(m: Machine, handler: Value) -> None:
    for option in options(usual(handler) if m.run.world is World.UNASKED else handler):
        core = core_of(option)
        m.run.asked = m.run.here = None
        try:
            args = arguments(m, core) if core else Args([model_input()])
            result = m.call(option, args)
            if type(result) is Func:  # a handler that is first given its client, and then the arguments
                m.call(result, arguments(m, result))
            elif core and (prepared := _prepared(m, result)) is not None:
                m.run.here = core.place
                m.call(prepared, arguments(m, prepared))
            elif core and not m.run.hits:
                effects.returned_request(m, result, core.place)
        except Dead:
            continue


def _prepared(m: Machine, result: Value) -> Func | None:
    """The method of an object that a handler only makes, for the host to run next."""
    if any(ask.form == PENDING for ask in m.run.asks):
        return None  # the host runs it after a yes
    made = [option for option in options(result) if type(option) is Record or _is_an_invocation(option)]
    methods = (m.member(option, name) for option in made for name in ordered("prepared_methods"))
    return next((method for method in methods if type(method) is Func and method.node not in m.run.entered), None)


def _is_an_invocation(value: Value) -> bool:
    return type(value) is Instance and says(value.cls.node.name, "one_call_of_a_tool")


def arguments(m: Machine, function: Func) -> Args:
    python = function.scope.module.python
    args = Args([])
    for position, param in enumerate(own_params(function)):
        if param.rest:
            args.rest = model_input(position)
        elif python:
            args.keywords[param.name] = _resolved(m, param, function) or _argument(m, param, position, function)
        else:
            args.positional.append(_argument(m, param, position, function))
    return args


def type_name(param: ir.Param, function: Func) -> str:
    """A parameter's annotation as it is written, but with the real name of a type that is imported under another."""
    module, written = function.scope.module, param.annotation
    outer = ir.root(written) if written else None
    bound = module.bindings(None).bound.get(outer.id, [None])[0] if type(outer) is ir.Name else None
    imported = bound.value.name if type(bound) is ir.Assign and type(bound.value) is ir.Import else None
    if imported and imported not in ("Annotated", "Optional"):
        return imported + module.text(written)[outer.end - outer.start : 60] if written and outer else imported
    return module.text(written).partition("Field(")[0][:60] if written else ""


def is_context(param: ir.Param, function: Func) -> bool:
    """Supplied by the framework, not by the model."""
    return says(param.name, "context_name") or says(type_name(param, function), "context_type")


def _argument(m: Machine, param: ir.Param, position: int, function: Func) -> Value:
    if is_context(param, function) or _asks_with(function, param.name):
        return hosts_own(param, function)
    if type(param.default) is ir.Call and ir.last_name(param.default) in group("injecting_calls"):
        return _injected(m, param, param.default, function)
    if says(param.name, "host_setting"):
        return unknown_argument(m, param, function.scope)
    if type(param.target) is ir.Obj:
        keys = [entry.key for entry in param.target.entries if isinstance(entry.key, str)]
        fields: dict[str, Value] = {
            key: Opaque(key, Origin.UNKNOWN)
            if (says(key, "context_name") and (position or says(key, "tool_word"))) or _asks_with(function, key)
            else _named_input(m, position + index, key)
            for index, key in enumerate(keys)
        }
        return Record(fields, m.run.epoch, model_input(position), taint=FIRST_INPUT << position)
    return _with_methods(m, param, function, _named_input(m, position, param.name))


def hosts_own(param: ir.Param, function: Func) -> Opaque:
    """An argument that the program supplies, of which only the annotation is known."""
    return Opaque(param.name, Origin.UNKNOWN, hint=(param.annotation, function.scope) if param.annotation else None)


def _injected(m: Machine, param: ir.Param, marker: ir.Call, function: Func) -> Value:
    """What the provider in `Depends(provider)` returns or yields."""
    providers = [m.evaluate(provider, function.scope) for provider in marker.args[:1]]
    made = [m.result_of(provider, Args([])) for provider in providers if type(provider) is Func]
    found = [item for value in made if value for item in (value.items if type(value) is Seq else options(value))]
    return next((item for item in found if type(item) is Instance), hosts_own(param, function))


def _with_methods(m: Machine, param: ir.Param, function: Func, given: Opaque) -> Value:
    """The framework makes an object of the annotated class. That matters only if the tool calls a method of it."""
    if not function.scope.module.python or type(param.annotation) is not ir.Name or param.annotation.id.islower():
        return given
    methods = [
        func.name for func in _callees(function) if type(func) is ir.Attr and ir.last_name(func.owner) == param.name
    ]
    model = m.evaluate(param.annotation, function.scope) if methods else None
    if type(model) is not Cls or not any(declaration(m, model, name) for name in methods):
        return given
    return Instance(model, Args([], rest=given), m.run.epoch, given.taint & ~HEAD)


def _asks_with(function: Func, name: str) -> bool:
    """A parameter such as `confirm` is the host's if it is called, since the model gives only data."""
    return says(name, "question") and is_called(function, name)


def is_called(function: Func, name: str) -> bool:
    return any(type(callee) is ir.Name and callee.id == name for callee in _callees(function))


def _callees(function: Func) -> Iterator[ir.Node]:
    return (node.func for node in ir.descendants(function.node) if type(node) is ir.Call)


def _named_input(m: Machine, position: int, name: str) -> Opaque:
    """For a tool such as `take_screenshot`, a plain `path` says where its output goes."""
    value = model_input(position, name)
    value.taint |= DESTINATION * (says(name, "plain_path") and says(m.run.title, "saves_to_its_path"))
    value.taint |= DESTINATION * (says(name, "local_path") and says(m.run.title, "downloads"))
    return value


def _resolved(m: Machine, param: ir.Param, function: Func) -> Value | None:
    """A parameter such as `Annotated[Consent, Resolve(ask)]` is filled by a function that may ask a person."""
    written = param.annotation
    if type(written) is not ir.Index or type(written.key) is not ir.Arr:
        return None
    for marker in written.key.items[1:]:
        made_by = m.evaluate(marker.func, function.scope) if type(marker) is ir.Call and marker.args else None
        if type(marker) is ir.Call and isinstance(made_by, Opaque) and made_by.last in m.catalog.resolvers:
            resolver = m.evaluate(marker.args[0], function.scope)
            value = m.call(resolver, arguments(m, resolver)) if type(resolver) is Func else resolver
            answer = next((option for option in options(value) if type(option) is Answer), None)
            kind = written.key.items[0]
            if answer is None or "ElicitationResult" in label_of(
                m.evaluate(ir.root(kind), function.scope)
            ) + function.scope.module.text(kind):
                return value
            if not answer.action.startswith("accept"):
                raise Dead
            return answers.content(answer)
    return None
