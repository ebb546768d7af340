"""A tool as it is declared, and the fact that examining it gives."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from enum import IntEnum

from auditor.code.discover.examine import Counts, Examination, effect_of, examine, key_of, line, lost_in, observe
from auditor.code.discover.inputs import core_of, invoke
from auditor.code.facts import Gate, Outcome, ToolFact
from auditor.code.flow.configured import IRREVERSIBLE, matching
from auditor.code.flow.effects import ANY_SQL
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run, Strength
from auditor.code.flow.values import (
    HEAD,
    NONE,
    Args,
    Const,
    Func,
    Opaque,
    Place,
    Record,
    Value,
    options,
    text_of,
)
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import Intent, described_intent, group, intent, says, snake, verb
from auditor.code.syntax import ir
from auditor.model import Basis, Edit, Effect, EffectKind, Location, Notice

_NEAR = 2  # calls
_FILES = (EffectKind.FILE_WRITE, EffectKind.FILE_DELETE)


class Rank(IntEnum):
    """How a tool came to light. The better view of one tool replaces the other."""

    FRAMEWORK = 0
    BRANCH = 1
    SHAPE = 2
    LISTED = 3


@dataclass(slots=True, eq=False)
class Tool:
    name: str
    anchor: Place
    handler: Value | None
    rank: Rank
    framework: str = HOME_MADE
    declaration: Place | None = None
    core: Func | None = None
    description: str = ""
    flags: dict[str, bool] = field(default_factory=dict)
    approval: Gate | None = None
    builtin: EffectKind | None = None
    edit: Edit | None = None
    handles: set[str] = field(default_factory=set)
    aliases: list[str] = field(default_factory=list)
    generic: bool = False  # it depends on who calls the function that declares it
    remote: bool = False  # it stands for the tools of a server that is not in the code
    direct: bool = False  # the declaration is a statement of its own, for this tool alone
    complete: bool = False  # only its approval does

    def __post_init__(self) -> None:
        self.core = self.core or (core_of(self.handler) if self.handler else None)

    @property
    def key(self) -> str:
        return f"{key_of(self.anchor)}:{self.name}"

    @property
    def handler_key(self) -> str:
        return key_of(self.core.place) if self.core else self.key

    @property
    def claims_read_only(self) -> bool:
        return any(value for flag, value in self.flags.items() if says(flag, "read_only_flag"))

    def describe(self, source: Value | Args, depth: int = 3) -> None:
        """Take the description and what the tool says about its own risk from its options."""
        if isinstance(source, Opaque):
            source = source.args or Args([])
        fields = source.keywords if isinstance(source, Args) else source.fields if type(source) is Record else {}
        for key, value in fields.items():
            self.take(key, value, depth)
        for value in source.positional if isinstance(source, Args) and depth else ():
            if type(value) is Const and " " in (text := text_of(value)):
                self.description = self.description or text
            else:
                self.describe(value, depth - 1)

    def take(self, key: str, value: Value, depth: int = 2) -> None:
        if key == "description":
            self.description = self.description or text_of(value).strip("\0")
        elif type(value) is Const and type(value.value) is bool and says(key, "risk_flag"):
            self.flags.setdefault(snake(key), value.value)
        elif depth and says(key, "metadata"):
            for option in options(value)[:2]:
                self.describe(option, depth - 1)

    @property
    def needs(self) -> Strength:
        """The more a tool says that it only reads, the stronger the evidence of an effect must be."""
        meanings = (intent(name) for name in (self.name, *self.aliases[: type(self.anchor.node) is ir.Class]))
        meaning = next((found for found in meanings if found is not Intent.NEUTRAL), Intent.NEUTRAL)
        if verb(self.name) in group("verbs_or_nouns") and described_intent(self.description[:40]) is Intent.READ:
            return Strength.CERTAIN  # as in `reddit_post`, which gets one
        if meaning is Intent.WRITE:
            return Strength.LIKELY if self.claims_read_only else Strength.UNSEEN
        if meaning is not Intent.NEUTRAL or self.claims_read_only:
            return Strength.CERTAIN
        if self.flags.get("destructive_hint") or self.flags.get("read_only_hint") is False:
            return Strength.WEAK
        if says(self.name, "runs_something") and described_intent(self.description) is not Intent.READ:
            return Strength.WEAK
        described = described_intent(self.description)
        return {Intent.WRITE: Strength.WEAK, Intent.READ: Strength.CERTAIN}.get(described, Strength.LIKELY)


def docstring(function: Func | None) -> str:
    if function is None or not function.scope.module.python:
        return ""
    first = function.node.body[len(function.node.params) :][:1]
    return str(first[0].value) if first and type(first[0]) is ir.Lit else ""


def tell_apart(m: Machine, tools: list[Tool]) -> None:
    """Tools that one loop registers through one wrapper are each moved to the first function that only they reach."""
    groups: dict[Place, list[Tool]] = defaultdict(list)
    for tool in tools:
        if tool.handler is not None and tool.core is not None:
            groups[tool.anchor].append(tool)
    for sharing in (found for found in groups.values() if len(found) > 1):
        reached = {tool: _functions_reached(m, tool) for tool in sharing}
        uses = Counter(node for functions in reached.values() for node in functions)
        for tool, functions in reached.items():
            own = next((function for node, function in functions.items() if uses[node] == 1), None)
            if own is not None:
                tool.handles.add(tool.key)
                tool.anchor, tool.core = own.place, own


def _functions_reached(m: Machine, tool: Tool) -> dict[ir.Function, Func]:
    def start(run: Run) -> None:
        run.settled = True
        invoke(m, tool.handler or NONE)

    return observe(m, start).entered


def examine_tool(m: Machine, tool: Tool) -> ToolFact:
    if tool.handler is None:
        return fact_of(m, tool, Examination(Run(), None, Gate(Outcome.NO_EFFECT)))
    tool.description = tool.description or docstring(tool.core)
    handler = tool.handler

    def start(run: Run) -> None:
        run.reading = tool.needs is Strength.CERTAIN
        invoke(m, handler)

    run = observe(m, start)
    if tool.core is not None and tool.core.node not in run.entered and not run.asks:
        handler = tool.core  # a wrapper that could not be seen through
        run = observe(m, start)
    examination = examine(m, start, effective(tool), run)
    if examination.hit is None and tool.needs is Strength.UNSEEN and not run.asks and run.pruned:
        examination = _second_look(m, tool, handler) or examination
    if run.cut_short and examination.hit is None:
        at, remedy = line(tool.anchor), "Split its code, or declare its effect in the configuration."
        m.project.failures.append(
            Notice(at.path, f"the tool {tool.name} could not be followed to its end", at.line, remedy)
        )
    return fact_of(m, tool, examination)


def _second_look(m: Machine, tool: Tool, handler: Value) -> Examination | None:
    """A tool that is named as a writer and seems to do nothing: follow the branches that were thought impossible."""

    def start(run: Run) -> None:
        run.unpruned = True
        invoke(m, handler)

    counts = effective(tool)
    examination = examine(m, start, lambda hit: counts(hit) and hit.strength >= Strength.LIKELY)
    return examination if examination.hit else None


def effective(tool: Tool) -> Counts:
    """Which of the things that a tool does count as effects."""
    needed = tool.needs
    only_selects = tool.claims_read_only or says(f"{tool.name} {tool.description[:300]}", "read_only_text")
    own_state = intent(tool.name) is Intent.SCRATCH
    computes = says(tool.name, "computes") and needed is not Strength.UNSEEN
    unsure = intent(tool.name) is Intent.NEUTRAL and not tool.claims_read_only
    own_files = own_state or says(tool.name, "own_records")

    def counts(hit: Hit) -> bool:
        if (hit.what == ANY_SQL and only_selects) or (own_state and hit.basis is Basis.CLIENT_VERB):
            return False
        if computes and hit.basis is not Basis.SINK and hit.strength < Strength.CERTAIN:
            return False  # a request for an image or a transcript changes nothing
        if needed is Strength.CERTAIN and hit.kind in _FILES and len(hit.trail) > _NEAR and not hit.taint & HEAD:
            return False  # far from a reading tool, a file that the model does not choose is the program's own
        if tool.claims_read_only and hit.basis is Basis.SINK and hit.strength is Strength.LIKELY and hit.kind in _FILES:
            return True
        if unsure and hit.basis is Basis.SINK and hit.strength is Strength.LIKELY and hit.taint and not hit.fixed:
            return True  # a description alone does not outweigh a known call with the model's input
        return hit.strength >= needed and hit.picked is None and not (own_files and hit.fixed)

    return counts


def fact_of(m: Machine, tool: Tool, examination: Examination, spans: list[Location] | None = None) -> ToolFact:
    location, gate = line(tool.anchor), examination.gate
    origin = line(tool.anchor, f"the model calls {tool.name}")
    effect = effect_of(examination.hit, tool.name, origin) if examination.hit else None
    declared = m.project.options.effects.get(matching(tool.name, m.project.options.effects) or "", tool.builtin)
    if declared == "none":
        effect, gate = None, Gate(Outcome.NO_EFFECT, "the configuration says that it has no effect")
    elif declared is not None:
        kind = EffectKind(declared)
        what = "a built-in tool" if tool.builtin else "declared in the configuration"
        effect = Effect(kind, Basis.SINK, what, effect.flow if effect else (origin,), kind in IRREVERSIBLE)
        unseen = Outcome.GUARDED if examination.run.asks else Outcome.UNASKED
        gate = Gate(unseen, "it asks first" * bool(examination.run.asks)) if gate.outcome is Outcome.NO_EFFECT else gate
    registered = [tool.declaration] if tool.declaration and tool.core and tool.anchor == tool.core.place else []
    places = [tool.anchor, *(registered if tool.direct else []), *([tool.core.place] if tool.core else [])]
    names = [
        *tool.aliases,
        *([tool.core.node.name] if tool.core and not says(tool.core.node.name, "runs_tool") else []),
    ]
    return ToolFact(
        key=tool.key,
        handler=tool.handler_key,
        handles=frozenset({tool.key, tool.handler_key, key_of(tool.anchor), *tool.handles}),
        rank=tool.rank,
        name=tool.name,
        aliases=tuple(name for name in dict.fromkeys(names) if name and name != tool.name),
        framework=tool.framework,
        location=location,
        spans=tuple(dict.fromkeys(spans or [place.module.span(place.node) for place in places])),
        effect=effect,
        gate=gate,
        lost=lost_in(examination.run)
        or ((line(tool.anchor, "the limit on work was reached"),) * examination.run.cut_short),
        shape=shape_of(places[-1].node) if effect else "",
        approval=tool.approval,
        flags=tool.flags,
        claims_read_only=tool.claims_read_only,
        declares_destructive=bool(tool.flags.get("destructive_hint")),
        edit=tool.edit,
        remote=tool.remote,
    )


def shape_of(node: ir.Node) -> str:
    """A digest of the members and keywords that code uses. Layout, prose and the names of variables do not count."""
    parts = []
    for part in ir.descendants(node) if not isinstance(node, ir.Definition) else _in_body(node):
        if type(part) is ir.Attr:
            parts.append(part.name)
        elif type(part) is ir.Entry and isinstance(part.key, str):
            parts.append(part.key)
        elif type(part) is ir.Call or type(part) is ir.Param:
            parts.append(type(part).__name__)
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()[:16]


def _in_body(node: ir.Definition) -> list[ir.Node]:
    return [part for statement in node.body for part in ir.descendants(statement)]
