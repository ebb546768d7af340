"""Turns one file into facts. This is the work that runs in the worker processes."""

from collections import defaultdict

from auditor.code.damage import note_damage
from auditor.code.discover.action_branches import find_action_branches
from auditor.code.discover.assigned_flags import find_assigned_flags
from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.dispatchers import examine_root
from auditor.code.discover.entry import Root
from auditor.code.discover.examine import line
from auditor.code.discover.executed import find_executed_replies
from auditor.code.discover.hosting import find_hostings
from auditor.code.discover.responses import find_responses
from auditor.code.discover.roots import find_dispatchers
from auditor.code.discover.self_approval import switches_in
from auditor.code.discover.specifications import find_described, find_namesakes
from auditor.code.discover.switches import find_switches
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import examine_tool, tell_apart, wrapped_by
from auditor.code.discover.triggers import Holds, Triggers
from auditor.code.discover.visits import declaring_names, find_tools
from auditor.code.facts import FileFacts, Outcome, Rank, SwitchFact
from auditor.code.flow.values import Opaque, Origin, Place
from auditor.code.folding import Fold
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import says
from auditor.code.modules import Module
from auditor.code.project import Project
from auditor.code.syntax import ir
from auditor.model import Notice

_DECORATORS = (b"  @", b"\t@")
_OVERFLOWED = "has set-up code that is too long or too deeply nested to follow, which may hide a tool"
_SIMPLIFY = "Split that code, or add the file to `exclude` in the configuration if it declares no tools."


def analyse(project: Project, module: Module, triggers: Triggers, holds: Holds, wanted: frozenset[str]) -> FileFacts:
    """`wanted` are the files whose tools are to be examined, with those that their tables and agents list."""
    d = Discovery(project, module)
    names = declaring_names(d) if holds & (Holds.TOOLS | Holds.DISPATCHERS) else frozenset()
    telling = _telling_folds(module, triggers, holds, names)

    def marked(kind: Holds) -> Marks:
        return Marks(module, str(kind.name).lower(), [fold for fold, kinds in telling.items() if kind in kinds])

    if holds & (Holds.TOOLS | Holds.DISPATCHERS):
        marks = marked(Holds.TOOLS)
        find_tools(d, marks, names)
        find_assigned_flags(d)
        if Holds.DISPATCHERS in holds:
            find_dispatchers(d, marked(Holds.DISPATCHERS), triggers)
        examined = _examine_roots(d, set())
        described = find_described(d, marks)
        examined = _examine_roots(d, examined)
        if Holds.DISPATCHERS in holds:
            find_action_branches(d)
            _examine_roots(d, examined)
        find_namesakes(d, described)
        find_executed_replies(d)
        find_responses(d)
        find_hostings(d)
    if Holds.SWITCHES in holds and module.path in wanted:
        find_switches(d, marked(Holds.SWITCHES))
    tools = list(d.tools.values())
    tell_apart(d.m, tools)
    holders = {tool.core.cls.node for tool in tools if tool.core and tool.core.cls and tool.anchor == tool.core.place}
    idle: list[Tool] = []
    for tool in _best_views(tools):
        matters = tool.anchor.module.path in wanted or (module.path in wanted and tool.rank is Rank.LISTED)
        if matters and not _is_template(tool, holders) and (fact := examine_tool(d.m, tool)):
            d.facts.tools.append(fact)
            idle += [tool] * (fact.effect is None)
            d.facts.wirings += wrapped_by(tool, fact)
            d.facts.switches += switches_in(tool) if not fact.gate.outcome.holds else ()
    d.facts.unlisted = [
        line(tool.anchor) for tool in tools if tool.framework != HOME_MADE and _is_template(tool, holders)
    ]
    d.facts.switches = [switch for switch in d.facts.switches if not any(_is_its_own(switch, tool) for tool in tools)]
    d.facts.switches = [switch for switch in d.facts.switches if not any(_only_marks(switch, tool) for tool in idle)]
    if d.m.overflowed:
        project.failures.append(Notice(module.path, _OVERFLOWED, remedy=_SIMPLIFY))
    if holds and module.path in wanted:
        note_damage(d.m, d.facts, triggers, telling)
    return d.facts


def _telling_folds(module: Module, triggers: Triggers, wanted: Holds, names: frozenset[str]) -> dict[Fold, Holds]:
    """The folded functions whose bytes show that they may hold a site, and of which kinds."""
    if not wanted or not module.outline.folds:
        return {}
    folds = module.outline.folds
    calls = [name.encode() + b"(" for name in names if not name.lower().endswith("tool")]  # which is a trigger
    found = triggers.within([(fold.start, fold.end) for fold in folds], wanted, [*_DECORATORS, *calls])
    return {fold: kinds for fold, kinds in zip(folds, found, strict=True) if kinds}


def _examine_roots(d: Discovery, examined: set[Root]) -> set[Root]:
    handlers = {tool.core.node for tool in d.tools.values() if tool.core}
    for node, root in list(d.roots.items()):
        if root not in examined and (root.named or node not in handlers):  # a tool may take a function's name
            examine_root(d, root)
    return set(d.roots.values())


def _best_views(tools: list[Tool]) -> list[Tool]:
    """Without those whose code is that of a better known tool, or is wrapped inside another's declaration."""
    best: dict[tuple[str, ...], Rank] = {}
    around: dict[str, list[Place]] = defaultdict(list)
    for tool in tools:
        for code in ((tool.handler_key,), (tool.handler_key, *tool.wrapped_keys)):
            best[code] = min(tool.rank, best.get(code, tool.rank))
        for key in tool.wrapped_keys if tool.declaration else ():
            around[key].append(tool.anchor)
    return [
        tool
        for tool in tools
        if tool.rank == best[tool.handler_key, *tool.wrapped_keys]
        and not any(place != tool.anchor and place.holds(tool.anchor) for place in around[tool.handler_key])
    ]


def _is_its_own(switch: SwitchFact, tool: Tool) -> bool:
    """A tool's own approval option matters only if the tool has an effect, and is judged with it."""
    if tool.approval is None or tool.approval.outcome is not Outcome.SWITCHED_OFF or tool.declaration is None:
        return False
    span = tool.declaration.module.span(tool.declaration.node)
    return tool.core is not None and span.holds(switch.location.path, switch.location.line)


def _only_marks(switch: SwitchFact, tool: Tool) -> bool:
    """`skip_approval = True` among the fields of a tool's class, or the options of its decorator."""
    node, module = tool.anchor.node, tool.anchor.module
    if type(node) is ir.Function:
        return any(module.span(part).holds(switch.location.path, switch.location.line) for part in node.decorators)
    fields = [module.span(field) for field in node.body if type(field) is ir.Assign] if type(node) is ir.Class else []
    alone = (field for field in fields if field.line == field.last_line)
    return any(field.holds(switch.location.path, switch.location.line) for field in alone)


def _is_template(tool: Tool, holders: set[ir.Class]) -> bool:
    """A registration of whatever it is given, or a class that only holds tools and runs whichever is named."""
    if tool.anchor.node in holders and tool.rank is Rank.SHAPE:
        return True
    if tool.generic and (says(tool.name, "registers") or says(tool.name, "registers_any_tool")):
        return True
    return type(tool.handler) is Opaque and tool.handler.origin is not Origin.IMPORTED
