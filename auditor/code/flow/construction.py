"""Follows the constructors of an instance, as far as its fields need them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow.classes import declaration, lineage
from auditor.code.flow.run import Run
from auditor.code.flow.values import (
    HEAD,
    NONE,
    UNKNOWN,
    Args,
    Cls,
    Func,
    Instance,
    Record,
    Seq,
    Value,
)
from auditor.code.knowledge.words import byte_pattern, group, verb
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.modules import Module

CONSTRUCTORS = ("__init__", "constructor")
_AFTER_FILLING = ("__post_init__", "__attrs_post_init__", "model_post_init")  # of a generated constructor
_MANAGING = (("__enter__", "__exit__"), ("__aenter__", "__aexit__"))
SMALL_CONSTRUCTOR, LARGE_CONSTRUCTOR = 400, 3_000  # bytes
NEAR_THE_TOOL = 3  # calls


def _constructor_name(cls: Cls) -> str:
    return CONSTRUCTORS[not cls.scope.module.python]


def put_off(instance: Instance, constructor: Func, args: Args) -> Value:
    instance.put_off = constructor, args
    return NONE


def base_may_set(m: Machine, instance: Instance, name: str, declared: bool) -> bool:
    """The bases name the field, or nothing else gives it a value, or it is a table that their hooks may fill."""
    value = instance.fields.get(name)
    if type(value) in (Record, Seq) or (value is None and not declared):
        return True
    needle = (b"self." if instance.cls.scope.module.python else b"") + name.encode()
    bases = [base for base in lineage(m, instance.cls)[1:] if type(base) is Cls]
    return any(base.scope.module.source.text.find(needle, base.node.start, base.node.end) >= 0 for base in bases)


def build(m: Machine, instance: Instance) -> None:
    """Follow the constructors, for the fields that they set."""
    build_own(m, instance)
    if instance.put_off is not None:
        (constructor, args), instance.put_off = instance.put_off, None
        with m.isolated(instance.cls.scope.module) as run:
            _continue_epoch(run, instance)
            m.call(constructor, args)


def build_own(m: Machine, instance: Instance) -> None:
    if instance.built:
        return
    instance.built = True
    found = declaration(m, instance.cls, _constructor_name(instance.cls))
    if found is None:
        fill(m, instance, instance.args or Args([]))
        return
    if found[0].scope.module.code_size(found[1]) > LARGE_CONSTRUCTOR:
        instance.fields.update(instance.args.keywords if instance.args else {})
        return  # its fields are looked up one by one instead
    with m.isolated(instance.cls.scope.module) as run:
        _continue_epoch(run, instance)
        run.building = instance
        constructor = m.member(instance, _constructor_name(instance.cls))
        m.call(constructor, instance.args or Args([], rest=UNKNOWN))


def made(m: Machine, cls: Cls, args: Args) -> Instance:
    """A constructor that is given the model's input is part of the walk if it may ask, or if nothing else acts."""
    run, module = m.run, cls.scope.module
    instance = Instance(cls, args, run.epoch, args.taint & ~HEAD)
    bound = module.bindings(cls.node).bound if instance.taint or may_be_the_job(run) else {}
    own = next((bound[name] for name in (_constructor_name(cls), *_AFTER_FILLING) if name in bound), None)
    if own and not (run.setup or run.scouting or run.reading):
        if run.thorough or (module.code_size(own[-1]) < SMALL_CONSTRUCTOR and may_ask(module, own[-1])):
            _build_in_the_walk(m, instance)
        run.hurried = run.hurried or (not instance.built and len(run.stack) < NEAR_THE_TOOL)
    return instance


def may_be_the_job(run: Run) -> bool:
    """A tool such as `start_kernel` may only make an object, whose constructor does the work."""
    return len(run.stack) < NEAR_THE_TOOL and verb(run.job) in group("starting_verbs")


def _build_in_the_walk(m: Machine, instance: Instance) -> None:
    name = _constructor_name(instance.cls)
    if instance.args is not None and not instance.built and declaration(m, instance.cls, name):
        instance.built = True
        m.call(m.member(instance, name), instance.args)
    elif instance.args is not None and not instance.built:
        for hook in (hook for hook in _AFTER_FILLING if declaration(m, instance.cls, hook)):
            build_own(m, instance)
            m.call(m.member(instance, hook), Args([]))


def for_its_effects(m: Machine, instance: Instance, call: ir.Call) -> None:
    """An object is made only to be dropped, so its constructor does the work, or a `with` block enters it."""
    if ir.last_name(call) == instance.cls.node.name:
        _build_in_the_walk(m, instance)
    enter(m, instance)


def enter(m: Machine, manager: Instance) -> None:
    """Follows `__enter__` if it may ask. Both ends of a manager with the model's input count if nothing else acts."""
    run = m.run
    for entry, way_out in () if run.setup else _MANAGING:
        found = declaration(m, manager.cls, entry)
        if found is None:
            continue
        acts = bool(manager.taint) and len(run.stack) < NEAR_THE_TOOL and not (run.scouting or run.reading)
        if may_ask(found[0].scope.module, found[1]) or (acts and run.thorough):
            m.call(m.member(manager, entry), Args([]))
        if acts and run.thorough and declaration(m, manager.cls, way_out):
            m.call(m.member(manager, way_out), Args([NONE, NONE, NONE]))
        run.hurried = run.hurried or acts
        return


def may_ask(module: Module, node: ir.Node) -> bool:
    return byte_pattern("asking_bytes").search(module.source.text, node.start, node.end) is not None


def _continue_epoch(run: Run, instance: Instance) -> None:
    run.epoch = instance.epoch
    run.foreign = True  # a constructor that declares tools is looked at as a place of its own


def fill(m: Machine, instance: Instance, args: Args) -> None:
    """What a generated constructor does: that of a data class, a model or a library's base class."""
    classes = [cls for cls in reversed(lineage(m, instance.cls)) if type(cls) is Cls]
    if instance.cls.scope.module.python:
        names = [ir.last_name(node.target) for cls in classes for node in cls.node.body if type(node) is ir.Assign]
        if args.rest is not None and args.rest.taint & HEAD:
            instance.fields.update({name: m.member(args.rest, name) for name in names if not name.startswith("_")})
        instance.fields.update(zip(names, args.positional, strict=False))
    elif type(options := args.at(0)) is Record:
        instance.fields.update(options.fields)
    instance.fields.update(args.keywords)
