"""Examines a tool and records the result as a fact."""

from __future__ import annotations

import hashlib
from collections import Counter, defaultdict

from msgspec.structs import replace

from auditor.code.discover.claims import needed_strength, says_it_acts
from auditor.code.discover.examine import (
    RISKY_COMMANDS,
    Counts,
    Examination,
    Start,
    effect_of,
    examine,
    key_of,
    line,
    lost_in,
    observe,
)
from auditor.code.discover.inputs import invoke
from auditor.code.discover.relevance import effective, why_no_effect
from auditor.code.discover.tool import Tool
from auditor.code.facts import Gate, Outcome, Rank, ToolFact, Wiring
from auditor.code.flow.configured import IRREVERSIBLE, matching
from auditor.code.flow.effort import is_abstract
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run, Strength
from auditor.code.flow.values import (
    DESTINATION,
    NONE,
    Func,
    Instance,
    Place,
    Value,
    options,
)
from auditor.code.knowledge.catalog import frameworks, kind_by_name
from auditor.code.knowledge.words import Intent, intent, says, verb, words
from auditor.code.syntax import ir
from auditor.model import Basis, Effect, EffectKind, Location, Notice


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
    for sharing in (found for found in groups.values() if len({words(tool.name) for tool in found}) > 1):
        # One walk for each handler: a second of the same would differ only by what is remembered from the first.
        walked = {_identity(tool.handler): tool for tool in sharing}
        walks = {handler: _functions_reached(m, tool) for handler, tool in walked.items()}
        reached = {tool: walks[_identity(tool.handler)] for tool in sharing}
        uses = Counter(node for functions in reached.values() for node in functions)
        alone = {tool: [found for node, found in reached[tool].items() if uses[node] == 1] for tool in sharing}
        named = {
            tool: [f for f in reached[tool].values() if words(f.node.name) == words(tool.name)] for tool in sharing
        }
        moved = {tool: (named[tool] or functions)[0] for tool, functions in alone.items() if functions}
        moved |= {tool: core for tool in sharing if tool not in moved and (core := _wrapped_namesake(tool))}
        for tool, own in moved.items() if len(moved) > 1 else ():  # the first walk alone enters the shared helpers
            tool.handles.add(tool.key)
            tool.anchor, tool.core = own.place, own
        _move_to_their_rows([tool for tool in sharing if len(moved) < 2 or tool not in moved])


def _identity(handler: Value | None) -> object:
    """Each look at a method gives a value of its own."""
    if type(handler) is Func and handler.owner and not handler.wraps and type(this := handler.this) is Instance:
        return handler.node, id(this.args)
    return id(handler)


def _move_to_their_rows(tools: list[Tool]) -> None:
    """With no code of its own, a tool is where its table names it."""
    rows = Counter(tool.entry for tool in tools)
    for tool in tools if len(tools) > 1 else ():
        if tool.entry is not None and rows[tool.entry] == 1:
            tool.handles.update((tool.key, key_of(tool.anchor)))
            tool.anchor = tool.entry


def _wrapped_namesake(tool: Tool) -> Func | None:
    """The function that a wrapper and its tool are named after is that tool's own, though other tools call it too."""
    wrapped = (option.wraps for option in options(tool.handler or NONE) if type(option) is Func)
    return next((inner for inner in wrapped if inner and tool.name.endswith(inner.node.name)), None)


def _functions_reached(m: Machine, tool: Tool) -> dict[ir.Function, Func]:
    def start(run: Run) -> None:
        run.settled = True
        invoke(m, tool.handler or NONE)

    return observe(m, start).entered


def examine_tool(m: Machine, tool: Tool) -> ToolFact | None:
    """None if what was taken for a tool's handler is a factory of tools."""
    if tool.unread and (intent(tool.name) is not Intent.WRITE or says(tool.unread, "asks_or_is_hosted")):
        unseen = Run(lost=[(tool.anchor, f"{tool.unread[-60:]} is in a library, which is not read")])
        return fact_of(m, tool, Examination(unseen, None, Gate(Outcome.NO_EFFECT)))
    if tool.rank is Rank.DESCRIBED:
        hit = Hit(kind_by_name(tool.name), Basis.NAME, Strength.UNSEEN, "its code was not found", trail=(tool.anchor,))
        return fact_of(m, tool, Examination(Run(), hit, Gate(Outcome.UNASKED)))
    if tool.handler is None:
        return fact_of(m, tool, Examination(Run(), None, Gate(Outcome.NO_EFFECT)))
    tool.description = tool.description or docstring(tool.core)
    handler, needed, acts = tool.handler, needed_strength(tool), says_it_acts(tool)

    def start(run: Run) -> None:
        run.core, run.subject = tool.core.node if tool.core else None, _subject(tool.name)
        run.title, run.reading, run.acts = tool.name, needed is Strength.CERTAIN, acts
        invoke(m, handler)

    run = observe(m, start)
    if tool.core is not None and tool.core.node not in run.entered and not run.asks:
        handler = tool.core  # a wrapper that could not be seen through
        run = observe(m, start)
    if run.declares and tool.rank >= Rank.SHAPE and all(hit.strength < Strength.LIKELY for hit in run.hits):
        return None
    counts = effective(tool)
    examination = examine(m, start, counts, run)
    if examination.hit is None:
        examination = second_look(m, tool, start, counts, run) or examination
    if examination.hit is None and needed is Strength.UNSEEN and _is_taken_at_its_word(tool, run):
        hit = Hit(kind_by_name(tool.name), Basis.NAME, Strength.UNSEEN, "it calls itself destructive")
        examination = Examination(run, replace(hit, trail=(run.lost[0][0],)), Gate(Outcome.UNASKED))
    if examination.hit is None and needed is Strength.UNSEEN and tool.core and _is_an_interfaces(tool, tool.core):
        hit = Hit(kind_by_name(tool.name), Basis.NAME, Strength.UNSEEN, "a method of an interface")
        examination = Examination(run, replace(hit, trail=(tool.core.place,)), Gate(Outcome.UNASKED))
    if examination.hit is None and tool.rank is Rank.PRESUMED and says(tool.name, "runs_one_call"):
        return None  # so it is a dispatcher after all, or only shows the call
    if examination.hit is None and tool.doubtful and not run.cut_short:
        return None
    if examination.hit is None and tool.core is not None and is_abstract(tool.core):
        run.lost.append((tool.core.place, "its work is left to a subclass"))
    if run.cut_short and examination.hit is None:
        at, remedy = line(tool.anchor), "Split its code, or declare its effect in the configuration."
        m.project.failures.append(
            Notice(at.path, f"the tool {tool.name} could not be followed to its end", at.line, remedy)
        )
    return fact_of(m, tool, examination)


def _is_taken_at_its_word(tool: Tool, run: Run) -> bool:
    """It declares that it destroys something, and some of its code was left out."""
    return bool(tool.flags.get("destructive_hint") and run.lost) and not run.asks


def _is_an_interfaces(tool: Tool, core: Func) -> bool:
    """A method with no body is registered, so some class that fits the interface does the work."""
    return tool.rank <= Rank.SHAPE and type(tool.anchor.node) is ir.Call and is_abstract(core)


def wrapped_by(tool: Tool, fact: ToolFact) -> list[Wiring]:
    """The gate of a tool that asks is also that of the tools which it runs in their place."""
    if not fact.gate.outcome.holds or frameworks()[tool.framework].remote_host:  # a server offers them both
        return []
    gate = Gate(Outcome.GUARDED, "it is wrapped in a tool that asks first", fact.gate.at)
    return [Wiring(handle=key, framework=tool.framework, gate=gate) for key in tool.wraps]


def _subject(name: str) -> tuple[str, ...]:
    """Without the verb, which a helper such as `get_client` may share by chance."""
    shared = ("client", "session", verb(name))
    own = [word for word in words(name) if word not in shared or says(word, "about_approval")]
    return (*own, *(word.removesuffix("s") for word in own if word.endswith("s")))


def second_look(m: Machine, tool: Tool, start: Start, counts: Counts, first: Run) -> Examination | None:
    """A tool that may write and seems to do nothing: follow the helpers and branches that were left out."""
    needed = needed_strength(tool)
    unpruned = first.pruned and needed <= Strength.WEAK
    thorough = first.hurried and (needed <= Strength.LIKELY or any(map(_hides_the_output, first.hits)))
    if first.asks or not (unpruned or thorough):
        return None

    def again(run: Run) -> None:
        run.unpruned, run.thorough = unpruned, thorough
        start(run)

    def is_plain(hit: Hit) -> bool:
        given_input = needed is Strength.UNSEEN and hit.taint and hit.basis is Basis.SINK
        return counts(hit) and hit.strength >= (Strength.WEAK if given_input else Strength.LIKELY)

    examination = examine(m, again, is_plain)
    return examination if examination.hit else None


def _hides_the_output(hit: Hit) -> bool:
    return hit.cut and bool(hit.taint & DESTINATION)


def fact_of(m: Machine, tool: Tool, examination: Examination, spans: list[Location] | None = None) -> ToolFact:
    location, gate = line(tool.anchor), examination.gate
    origin = line(tool.anchor, f"the model calls {tool.name}")
    effect = (
        effect_of(examination.hit, tool.name, origin, tool.core.place if tool.core else None)
        if examination.hit
        else None
    )
    lost = lost_in(examination.run) or (
        (line(tool.anchor, "the limit on work was reached"),) * examination.run.cut_short
    )
    if effect is None and not gate.reason and not lost:
        gate = Gate(Outcome.NO_EFFECT, why_no_effect(tool, examination.run.hits))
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
        wrapped=tool.wrapped_keys,
        handles=frozenset({tool.key, tool.handler_key, key_of(tool.anchor), *tool.handles}),
        rank=tool.rank,
        name=tool.name,
        aliases=tuple(name for name in dict.fromkeys(names) if name and name != tool.name),
        framework=tool.framework,
        location=location,
        spans=tuple(dict.fromkeys(spans or [place.module.span(place.node) for place in places])),
        effect=effect,
        gate=gate,
        lost=lost,
        shape=shape_of(_fingerprinted(tool)) if effect else "",
        approval=_approval_for(tool, effect),
        flags=tool.flags,
        ratings=frozenset(tool.ratings.values()),
        claims_read_only=tool.claims_read_only,
        declares_destructive=bool(tool.flags.get("destructive_hint")),
        edit=tool.edit,
        remote=tool.remote,
        presumed_in=_home(tool) if tool.rank >= Rank.PRESUMED else None,
        by_place=tool.rank is Rank.PLACED
        and not (tool.stands_alone and (tool.takes_a_context or _plainly_acts(examination.hit))),
    )


def _approval_for(tool: Tool, effect: Effect | None) -> Gate | None:
    """No list of dangerous commands is complete."""
    if tool.approval and tool.asks_if_dangerous and effect and effect.kind is EffectKind.SHELL:
        return Gate(Outcome.WAY_ROUND, RISKY_COMMANDS, tool.approval.at)
    return tool.approval


def _plainly_acts(hit: Hit | None) -> bool:
    return hit is not None and bool(hit.taint) and hit.basis in (Basis.SINK, Basis.PROTOCOL)


def _home(tool: Tool) -> Location:
    """The class of a method, or the module that suggests a function; otherwise the tool itself."""
    if tool.rank is Rank.PLACED:
        return tool.anchor.module.source.location(0, len(tool.anchor.module.source.text))
    owner = tool.core.owner.node if tool.core and tool.core.owner else None
    return tool.anchor.module.span(owner or tool.anchor.node)


def _fingerprinted(tool: Tool) -> ir.Node:
    """The tool's code. Where a declaration is given `wrap(function)`, stored fingerprints are of the wrapper."""
    if tool.core is None:
        return tool.anchor.node
    handler = next((option for option in options(tool.handler or NONE) if type(option) is Func), None)
    if type(handler) is Func and handler.renamed and tool.anchor != tool.core.place:
        return handler.node
    return tool.core.node


def shape_of(node: ir.Node) -> str:
    """A digest of the members and keywords that code uses. Layout, prose and the names of variables do not count."""
    parts = []
    nodes = list(ir.descendants(node)) if not isinstance(node, ir.Definition) else _in_body(node)
    wrappings = (
        part for loop in nodes if type(loop) is ir.Loop and loop.written for part in ir.descendants(loop.written)
    )
    nodes += set(wrappings).difference(nodes)
    left_out = {part for holder in nodes for part in _left_out(holder)}
    for part in (part for part in nodes if part not in left_out):
        if type(part) is ir.Attr:
            parts.append(part.name)
        elif type(part) is ir.Entry and isinstance(part.key, str):
            parts.append(part.key)
        elif type(part) is ir.Call or type(part) is ir.Param:
            parts.append(type(part).__name__)
    return hashlib.sha256(" ".join(sorted(parts)).encode()).hexdigest()[:16]


def _left_out(node: ir.Node) -> list[ir.Node]:
    """What stored fingerprints do not cover: `del`, static blocks and the conditions of dictionary comprehensions."""
    if (type(node) is ir.Op and node.op == "del") or (type(node) is ir.Function and node.name == ir.STATIC_BLOCK):
        return list(ir.descendants(node))
    return _in_filters(node.value) if type(node) is ir.Entry else []


def _in_filters(value: ir.Node) -> list[ir.Node]:
    if type(value) is not ir.Op or value.op != "filter":
        return []
    return [*ir.descendants(value.operands[0]), *_in_filters(value.operands[1])]


def _in_body(node: ir.Definition) -> list[ir.Node]:
    return [part for statement in node.body for part in ir.descendants(statement)]
