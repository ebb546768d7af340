"""Ties the parts of the interpreter together and holds what they share while one file is analysed."""

from __future__ import annotations

from collections.abc import Callable
from types import TracebackType
from typing import Protocol

from auditor.code.flow import bindings, calls, expressions, members, statements
from auditor.code.flow.run import Dead, Exhausted, Run, World
from auditor.code.flow.scope import Scope
from auditor.code.flow.values import Args, Cls, Func, Instance, Opaque, Record, Value
from auditor.code.knowledge.catalog import Known, catalog
from auditor.code.modules import Module
from auditor.code.project import Project
from auditor.code.syntax import ir

MAX_NESTED_LOOKUPS = 40
MAX_STEPS_ASIDE = 100_000  # in all the look-ups of one walk


class Observer(Protocol):
    """Is told what the program's set-up declares."""

    def on_call(self, known: Known, callee: Opaque, args: Args) -> Value | None: ...

    def on_registration(self, args: Args) -> None:
        """A helper hands a function to a method such as `tool`, of a library that is not known."""

    def on_record(self, record: Record) -> None: ...

    def on_decorated(self, decorator: ir.Node, scope: Scope, apply: Callable[[], Value], function: Value) -> Value: ...


class Machine:
    """Nothing but parsed modules outlives a machine, so a file's result does not depend on the files before it."""

    evaluate = expressions.evaluate
    execute = statements.execute
    assign = bindings.assign
    declared_value = bindings.declared_value
    define = calls.define
    call = calls.call
    member = members.member

    def __init__(self, project: Project, entry: Module, observer: Observer) -> None:
        self.project = project
        self.entry = entry
        self.observer = observer
        self.catalog = catalog(entry.python)
        self.run = Run()
        self.static_scopes: dict[tuple[ir.Node, Scope], Scope] = {}
        self.remembered: dict[object, Value] = {}
        self.left_running: set[ir.Call] = set()  # calls that ask, and that their callers do not wait for
        self.after_questions: set[ir.Node] = set()  # uses of a list that is filled after a question
        self.followed: dict[ir.Function, Func] = {}  # by any walk that was observed
        self.suspended: list[Run] = []
        self.modules: dict[Module, Scope] = {}
        self._classes: dict[tuple[ir.Class, Scope], Cls] = {}
        self.setup_steps = 0  # spent on the side since the outermost walk began
        self.overflowed = False  # some set-up code was too long or too deeply nested to follow
        self._epochs = 0

    def module_scope(self, module: Module) -> Scope:
        scope = self.modules.get(module)
        if scope is None:
            scope = self.modules[module] = Scope(module, static=True)
        return scope

    def class_of(self, node: ir.Class, scope: Scope) -> Cls:
        cls = self._classes.get((node, scope))
        if cls is None:
            cls = self._classes[node, scope] = Cls(node, scope)
        return cls

    def any_instance(self, cls: Cls) -> Instance:
        if cls.generic is None:
            cls.generic = Instance(cls, None, 0)
        return cls.generic

    def isolated(self, module: Module) -> Walk:
        """Evaluate set-up code on the side: nothing in it counts for the walk under way."""
        if len(self.suspended) > MAX_NESTED_LOOKUPS or (self.suspended and self.setup_steps > MAX_STEPS_ASIDE):
            raise Exhausted
        return Walk(self, Run(foreign=module is not self.entry))

    def walk(self, world: World = World.OPEN) -> Walk:
        self._epochs += 1
        return Walk(self, Run(world, self._epochs))

    def result_of(self, function: Func, args: Args) -> Value | None:
        """What a function returns during set-up, or None if it never does."""
        with self.isolated(function.scope.module):
            return self.call(function, args)
        return None


class Walk:
    """Makes a run current. A dead end or a spent budget ends the `with` block quietly."""

    def __init__(self, machine: Machine, run: Run) -> None:
        self._machine = machine
        self._run = run

    def __enter__(self) -> Run:
        if not self._machine.suspended:
            self._machine.setup_steps = 0
        self._machine.suspended.append(self._machine.run)
        self._machine.run = self._run
        return self._run

    def __exit__(self, kind: type[BaseException] | None, error: object, traceback: TracebackType | None) -> bool:
        self._machine.run = self._machine.suspended.pop()
        self._machine.setup_steps += self._run.steps
        if self._run.setup and (kind is RecursionError or (kind is Exhausted and not self._machine.suspended)):
            self._machine.overflowed = True  # a look-up that is cut short for another walk only gives an unknown value
        if kind in (Exhausted, RecursionError):
            self._run.cut_short = True
            self._run.lose_track("the limit on work for one site was reached here")
        return kind in (Dead, Exhausted, RecursionError)
