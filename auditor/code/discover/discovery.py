"""Collects what a program's set-up declares, as the interpreter reports it."""

from __future__ import annotations

from collections.abc import Callable

from msgspec.structs import replace

from auditor.code.discover import agents, declarations, graphs, hooks, records
from auditor.code.discover.callbacks import requires_approval
from auditor.code.discover.descriptions import listed_elsewhere
from auditor.code.discover.entry import Root
from auditor.code.discover.examine import line
from auditor.code.discover.given import Given, given
from auditor.code.discover.inputs import as_wrapper, core_of
from auditor.code.discover.ready_made import members_of
from auditor.code.discover.tool import Tool
from auditor.code.facts import FileFacts, Gate, Outcome, Rank, Wiring
from auditor.code.flow.configured import matching, qualified
from auditor.code.flow.expressions import arguments
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import Scope, scope_at
from auditor.code.flow.values import (
    NONE,
    Args,
    Const,
    Declared,
    Func,
    Native,
    Opaque,
    Origin,
    Place,
    Record,
    Seq,
    Union,
    Value,
    callables,
    dig,
    elements,
    first_of,
    join,
    label_of,
    options,
    string,
    truth,
)
from auditor.code.knowledge.catalog import HOME_MADE, Known
from auditor.code.knowledge.schema import AgentSpec, DispatcherSpec, Framework, GraphSpec, HookSpec, ToolSpec
from auditor.code.knowledge.words import group, ordered, says
from auditor.code.modules import Module
from auditor.code.project import Project
from auditor.code.syntax import ir


class Discovery:
    def __init__(self, project: Project, entry: Module) -> None:
        self.m = Machine(project, entry, self)
        self.facts = FileFacts()
        self.tools: dict[str, Tool] = {}
        self.roots: dict[ir.Function, Root] = {}
        self.bundles: dict[Value, list[Given]] = {}
        self.agents: dict[Value, agents.Agent] = {}
        self.graphs: dict[str | Value, graphs.Graph] = {}
        self.made_at: dict[Value, str] = {}
        self.holders: dict[Args, str] = {}  # the keys of objects that hold hooks, by the arguments that made them
        self.specifications: dict[str, Value] = {}
        self.declarations = 0
        self.assembled: dict[Place, None] = {}  # the calls in this file whose options may hold a gate
        self.settled: frozenset[str] = frozenset()  # the agents that were judged as their factories are called

    def assembles(self, at: Place) -> None:
        if at.module is self.m.entry and type(at.node) is ir.Call:
            self.assembled[at] = None

    def add(self, tool: Tool | None) -> None:
        """Set-up in another file is left to that file's own analysis."""
        if tool is None:
            return
        self.declarations += 1
        if not self.m.run.foreign or tool.rank >= Rank.LISTED:
            old = self.tools.get(tool.key)
            self.tools[tool.key] = _better(old, tool, bool(self.m.run.stack)) if old else tool

    def on_call(self, known: Known, callee: Opaque, args: Args) -> Value | None:
        spec, at = known.spec, self.m.run.here
        if at is None:
            return None
        if type(spec) is AgentSpec:
            return agents.wire(self, spec, known.framework, callee, args, at)
        if type(spec) is ToolSpec:
            return self._tool(spec, known.framework, callee, args, at)
        selecting = spec.selected_by if isinstance(spec, DispatcherSpec | HookSpec) else ()
        if selecting and not _selects(args, selecting):
            return None
        if type(spec) is DispatcherSpec:
            return self._with_handler(args, spec.handler, lambda handler: self.add_root(handler, known.framework))
        if type(spec) is GraphSpec:
            return graphs.note(self, spec, known.framework, callee, args, at)
        if type(spec) is HookSpec and not spec.method:
            spec = hooks.held_by_one(self, spec, callee, args, at) if spec.listed_as else spec
            is_given = any(dig(args, path) for path in spec.option) and not (selecting and "0" in spec.option)
            if spec.form == "callback" and not is_given and self.m.run.decorating:
                return Native(lambda more: self._hook(spec, known.framework, Args(more.positional, args.keywords), at))
            graph = graphs.graph_of(self, known.framework, callee).key if spec.between else ""
            self._hook(spec, known.framework, args, at, graph)
        return None

    def _hook(self, spec: HookSpec, framework: Framework, args: Args, at: Place, graph: str = "") -> Value:
        for value in (found for path in spec.option for found in dig(args, path)):
            matcher = string(first_of(value, (spec.narrowed_by,))) if spec.narrowed_by else None
            for callback in dig(value, spec.inner) if spec.inner else [value]:
                hooks.hook(self, spec, framework, callback, at, matcher, first_of(args, spec.only_in) or NONE, graph)
        return args.at(0)

    def _with_handler(self, args: Args, paths: tuple[str, ...], use: Callable[[Value], Value]) -> Value | None:
        """Without its handler, a call in Python makes a decorator."""
        handler = declarations.handler_in(args, paths)
        if handler is not None and not (type(handler) is Opaque and self.m.run.decorating):
            return use(handler)
        return (
            Native(lambda more: use(declarations.unwrapped(more.at(0))))
            if self.m.entry.python and "0" in paths
            else None
        )

    def add_root(self, handler: Value, framework: Framework) -> Value:
        for option in map(as_wrapper, options(handler)):
            if (core := core_of(option)) is not None and not self.m.run.foreign:
                self.roots[core.node] = Root(option, core, framework.name)
        self.declarations += 1
        return handler

    def _tool(self, spec: ToolSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value | None:
        if callee.owner is not None and callee.owner.args is not None:
            args = Args(args.positional, {**args.keywords, "self": callee.owner}, args.rest)
        if not declarations.applies(spec, args, at):
            return None
        if spec.members:
            return self._ready_made(spec, framework, callee, args, at)

        def register(handler: Value | None) -> Value:
            if type(handler) is Declared:
                if not spec.approval:
                    return handler
                handler = handler.handler
            tool = declarations.by_spec(self.m, spec, framework, args, handler, at)
            if tool is not None and callee.owner in self.made_at:
                tool.handles.add(self.made_at[callee.owner])
            self.add(tool)
            if tool is not None and spec.remote:
                return self._bundle(callee, args, [Given(tool.key, tool.name, remote=True)])
            return Declared(handler or NONE, tool.key, tool.complete, tool.asks) if tool else NONE

        if spec.effect is not None:
            self.listed(first_of(args, ("tools",)) or NONE)
            harmless = first_of(args, spec.unless)
            return register(None) if harmless is None or string(harmless) == "local" else None
        handlers = declarations.handler_in(args, spec.handler)
        if handlers is args.at(0) and spec.name == ("0",):
            return None  # a function stands where the name should, so this is some other `registerTool`
        if handlers is not None and len(options(handlers)) > 2:  # a loop whose items could not be told apart
            return join([register(handler) for handler in options(handlers) if core_of(handler)])
        return self._with_handler(args, spec.handler, register)

    def _bundle(self, callee: Opaque, args: Args, tools: list[Given]) -> Value:
        """The library's own object, which may be a list, a map or a toolset."""
        maker = replace(callee)  # of this call alone
        result = Opaque(callee.name, Origin.IMPORTED, 0, maker, args)
        self.bundles[result] = self.bundles[maker] = tools
        return result

    def _ready_made(self, spec: ToolSpec, framework: Framework, callee: Opaque, args: Args, at: Place) -> Value | None:
        tools = list(members_of(self.m, spec, framework, args, at)) if callee.args is None else []
        for tool in tools:
            self.add(tool)
        if tools and first_of(args, spec.approval) is not None:
            self.assembles(at)
        declared: list[Value] = [Declared(self.m.member(callee, "run"), tool.key) for tool in tools]
        listed = len(declared) > 1 or (declared and "self" in args.keywords)  # a toolkit's method gives a list
        return Seq(declared, 0, exact=False) if listed else next(iter(declared), None)

    def on_registration(self, args: Args) -> None:
        if string(args.at(0)):
            self.home_made(args.positional[-1], args)

    def on_record(self, record: Record) -> None:
        if (name := string(record.fields.get("name"))) and "description" in record.fields:
            self.specifications.setdefault(name, record)
        self.add(records.of_record(self.m, record))
        flags = [
            key for key, value in record.fields.items() if says(key, "approval_flag") and type(value) is not Opaque
        ]
        copied = record.rest if flags and type(record.fields[flags[0]]) is Const else None  # not by a shared predicate
        for value in (*record.fields.values(), copied) if flags and record.at and not self.m.run.foreign else ():
            if type(value) is Declared and requires_approval(self.m, record.fields[flags[0]]):
                self.gate(value.key, f"the entry that holds it sets {flags[0]}")
            elif type(value) is Opaque and value is copied and truth(record.fields[flags[0]]):
                for tool in (tool for tool in self.tools.values() if tool.remote):  # no other tools are unknown
                    self.gate(tool.key, f"a copy of each tool sets {flags[0]}")
            elif type(value) is Declared and value is copied and record.at:
                self.switch_off(value.key, f"a copy of it turns {flags[0]} off", record.at)

    def switch_off(self, handle: str, reason: str, at: Place) -> None:
        gate = Gate(Outcome.SWITCHED_OFF, reason, line(at))
        self.facts.wirings.append(Wiring(handle=handle, framework=HOME_MADE, gate=gate, overrides=True))

    def gate(self, handle: str, reason: str) -> None:
        gate = Gate(Outcome.GUARDED, reason)
        self.facts.wirings.append(Wiring(handle=handle, framework=HOME_MADE, gate=gate, intrinsic=True))

    def on_decorated(self, decorator: ir.Node, scope: Scope, apply: Callable[[], Value], function: Value) -> Value:
        """A home-made decorator declares a tool if it is configured or named so, whatever it does inside."""
        before, m = self.declarations, self.m
        result = apply()
        if self.declarations > before or type(result) is Declared:
            return result
        args = arguments(m, decorator, scope) if type(decorator) is ir.Call else Args([])
        for key in filter(args.keywords.__contains__, ordered("listing_keys")):
            self.listed(args.keywords[key])  # it makes the function a call of a model that has these tools
        callee = m.evaluate(decorator.func if type(decorator) is ir.Call else decorator, scope)
        if (
            says(qualified(callee).rpartition(".")[2] or ir.last_name(decorator), "gate_decorator")
            and type(result) is Func
        ):
            return result
        if isinstance(callee, Native | Union) or (type(callee) is Opaque and callee.origin is Origin.DATA):
            # A partial, an import with a fallback, or a list's `append`, has only the name that it is written with.
            callee = Opaque(scope.module.text(decorator).partition("(")[0], Origin.UNKNOWN)
        if says(ir.last_name(decorator), "takes_a_kind") and says(string(args.at(0)) or "", "kind_of_tool"):
            args = Args(args.positional[1:], args.keywords)  # `@register("tool")`
        elif not self.declares_tools(callee, args, scope.cls is not None and _holds_tools(scope.cls.node)):
            return result
        m.run.here = Place(scope.module, decorator)
        explains = says(ir.last_name(decorator), "declares_action") and "name" not in args.keywords
        tool = self.home_made(result, args, explains)
        return Declared(result, tool.key) if tool else result

    def declares_tools(self, callee: Value, args: Args, in_tool_class: bool = False) -> bool:
        name = qualified(callee)
        if matching(name, self.m.project.options.tools):
            return True
        owner, _, last = name.rpartition(".")
        if type(callee) is Func and callee.cls is None:
            owner = ""
        objects = [value for value in (args.at(0), *dig(args, "config")) if type(value) is Record]
        keys = {*args.keywords, *(key for record in objects for key in record.fields)}
        specified = "description" in keys and not keys.isdisjoint(group("schema_keys") | group("name_keys"))
        if type(first := args.at(0)) is Opaque and first.args and says(first.last, "tool_class"):
            return "description" in first.args.keywords  # it is given a library's description of a tool
        if says(last, "declares_tool") or (in_tool_class and "description" in keys):
            return True
        by_docstring = self.m.run.decorating is not None and self.m.entry.python and not args.values
        has_text = by_docstring or " " in (string(args.at(0)) or "") or "description" in keys
        explained = has_text and says(owner.rpartition(".")[2], "holds_actions")
        if (
            says(last, "registers")
            and "name" in keys
            and specified
            and any(says(key, "model_of_input") for key in keys)
        ):
            return b"tool" in self.m.entry.source.text or says(self.m.entry.path, "tool_word")
        if says(last, "declares_action") and (specified or in_tool_class or explained):
            return True
        if last.startswith("from_") and says(owner.rpartition(".")[2], "tool_class"):
            return True
        return says(last, "registers") and says(owner.rpartition(".")[2], "tool_word")

    def home_made(self, handler: Value, args: Args, explains: bool = False) -> Tool | None:
        """With `explains`, as for `@registry.action("Go back")`, a text of several words is no name."""
        name = declarations.name_in(args, (*ordered("name_keys"), "0", "0.name", "0.function.name", "1"))
        name = name or declarations.name_in(args, ("0.title",))
        written = string(name) or ""
        is_a_sentence = written.count(" ") >= (1 if explains or written.endswith(".") else 4)
        tool = declarations.declare(self.m, handler, None if is_a_sentence else name, Rank.SHAPE)
        if tool is not None:
            tool.describe(args)
            for key, value in (args.keywords or getattr(args.at(0), "fields", {})).items():
                records.note_approval(self.m, tool, key, value)
        self.add(tool)
        return tool

    def listed(self, tools: Value, asked_about: Value = NONE) -> None:
        """`tools=[...]` given to something unknown, perhaps with the names of those that need approval."""
        names = {string(name) for name in elements(asked_about)}
        for item in [tools] if type(tools) is Record and callables(tools.fields.values()) else elements(tools):
            if isinstance(item, Func | Native) or item is tools:
                for tool in given(self, item, HOME_MADE):
                    if tool.name in names:
                        self.gate(tool.handle, "it is on the list of tools that need approval")

    def specification(self, name: str, written: Place | None) -> Value | None:
        """The entry of the tool list that describes a branch."""
        if name not in self.specifications and written is not None:
            path = written.module.path_to(written.node.start, written.node.end)
            if len(path) > 2 and type(path[-3]) is ir.Obj:
                with self.m.isolated(written.module):
                    self.m.evaluate(path[-3], scope_at(self.m, written.module, path[:-2]))
        return self.specifications.get(name) or listed_elsewhere(self.m, name)


def _holds_tools(cls: ir.Class) -> bool:
    """Not the class of a web route, such as `CreateTool(Resource)`."""
    return says(cls.name, "tool_word") and not any(says(ir.last_name(base), "web_view") for base in cls.bases)


def _better(old: Tool, new: Tool, in_a_call: bool) -> Tool:
    """Which of two views of one tool is kept."""
    if new.rank != old.rank:
        return min(old, new, key=lambda tool: tool.rank)
    if old.generic and in_a_call:
        return new
    if new.rank is Rank.FRAMEWORK and new.declaration != old.declaration and new.asks != old.asks:
        bare, asking = (old, new) if new.asks else (new, old)
        at = asking.approval.at if asking.approval else None
        bare.approval = Gate(Outcome.WAY_ROUND, "it is declared twice, and only one declaration asks", at)
        return bare
    if new.wraps:  # one wrapper for several tools
        new.wraps += old.wraps
        return new
    return old


def _selects(args: Args, names: tuple[str, ...]) -> bool:
    """The first argument, or the method that it declares, holds one of the names."""
    said = (part for first in args.values[:1] for part in (first, *dig(first, "method"), *dig(first, "0.method")))
    return any(name in label_of(part) for part in said for name in names)
