"""The model's arguments are still the model's after a schema has checked them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.values import (
    HEAD,
    Args,
    Cls,
    Instance,
    Native,
    Opaque,
    Origin,
    Record,
    Value,
    data,
    options,
)
from auditor.code.knowledge.words import group, says

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def checked(m: Machine, callee: Opaque, args: Args) -> Value | None:
    """What `schema.parse(arguments)`, `safeParse` and `parse(schema, arguments)` give."""
    if callee.last in group("validating_methods") and _is_input(args.at(0)):
        return args.at(0)  # of a model whose class is not known
    if not args.positional or not args.taint or not says(callee.last, "checks_by_a_schema"):
        return None
    owner, given = callee.name.rpartition(".")[0], args.positional[-1]
    if not (says(owner, "schema_library") or says(owner[-40:], "a_schema")) or not any(map(_is_input, options(given))):
        return None
    wrapped = says(callee.last, "checks_safely")
    return (
        Record({"data": given, "output": given}, m.run.epoch, data(), taint=given.taint & ~HEAD) if wrapped else given
    )


def _is_input(value: Value) -> bool:
    return bool(value.taint) and (type(value) is Record or (type(value) is Opaque and value.origin is Origin.INPUT))


def validator(m: Machine, model: Cls, method: Opaque) -> Value:
    """A method of a library's base class. One such as `Model.model_validate` makes an object of its input."""

    def validate(args: Args) -> Value:
        given = args.at(0)
        if type(given) is not Record and not given.taint and says(model.node.name, "settings"):
            return m.any_instance(model)
        if m.run.setup or (type(given) is not Record and not given.taint & HEAD):
            return m.call(method, args)
        fields, rest = (given.fields, given.rest) if type(given) is Record else ({}, given)
        return Instance(model, Args([], dict(fields), rest), m.run.epoch, args.taint & ~HEAD)

    return Native(validate) if method.last in group("validating_methods") else method
