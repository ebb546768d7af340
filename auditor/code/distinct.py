"""One site is often seen from several files, or in several ways. This keeps the best view of each."""

from collections import defaultdict
from posixpath import dirname
from typing import TypeVar

from msgspec.structs import replace

from auditor.code.facts import DispatchFact, Fact, Gate, Outcome, Rank, ToolFact
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import snake, words
from auditor.code.programs import Programs

FEW_TOOLS = 5  # with more, the way in which this code declares tools is taken to be known
F = TypeVar("F", bound=Fact)


def _by_key(facts: list[F]) -> dict[str, list[F]]:
    groups: dict[str, list[F]] = defaultdict(list)
    for fact in facts:
        groups[fact.key].append(fact)
    return groups


def _outermost(views: list[F]) -> list[F]:
    """Of the walks that reach one place, those that did not start in the middle of another."""
    inner = {key for view in views for key in view.via}
    return [view for view in views if view.root not in inner] or views


def _identities(tool: ToolFact) -> tuple[str, ...]:
    path = tool.location.path
    return " ".join((tool.handler, *tool.wrapped)), f"{path}:{tool.name}", f"{path}:{tool.location.line}"


def distinct_tools(tools: list[ToolFact], wanted: frozenset[str]) -> list[ToolFact]:
    """`wanted` are the files that are reported on. A branch elsewhere hides a tool in them only by being its gate."""
    tools = _without_inner_branches(_without_lost_views(tools))
    best: dict[str, int] = {}
    for tool in tools:
        for identity in (tool.handler, *_identities(tool)):
            best[identity] = min(tool.rank, best.get(identity, tool.rank))
    standing = [tool for tool in tools if tool.root and all(best[found] == tool.rank for found in _identities(tool))]
    standing = [tool for tool in standing if tool.location.path in wanted or tool.gate.outcome.holds]
    branches: dict[tuple[str, str], set[int]] = defaultdict(set)
    for name, step in ((tool.name, step) for tool in standing if tool.effect for step in tool.effect.flow):
        branches[name, step.path].add(step.line)
    kept = []
    for views in _by_key(tools).values():
        lowest = min(view.rank for view in views)
        views = [view for view in views if view.rank == lowest]
        outer = _outermost([view for view in views if view.effect] or views)  # a longer walk may have lost its way
        tool = min(outer, key=lambda view: (view.gate.outcome.order, view.framework == HOME_MADE))
        behind_branch = not tool.root and _is_passed(tool, branches[tool.name, tool.location.path])
        if not behind_branch and all(best[identity] == tool.rank for identity in _identities(tool)):
            kept.append(tool)
    return _without_explained(_one_to_a_line(kept))


def _is_passed(tool: ToolFact, lines: set[int]) -> bool:
    """A branch of its name leads through these lines of its file. A framework runs its own tools without that."""
    inside = (span.holds(tool.location.path, line) for span in tool.spans for line in lines)
    return any(inside) if tool.rank is Rank.FRAMEWORK else bool(lines)


def _without_lost_views(tools: list[ToolFact]) -> list[ToolFact]:
    """A walk may give up in the app's wrappers, or take another function than the one that the dispatcher runs."""
    acting = {(tool.location.path, tool.name) for tool in tools if tool.effect and tool.rank == Rank.SHAPE}
    run = {(tool.location.path, tool.name): tool.handler for tool in tools if tool.effect and tool.rank == Rank.LISTED}

    def is_lost(tool: ToolFact) -> bool:
        identity = tool.location.path, tool.name
        took_another_function = tool.rank == Rank.SHAPE and run.get(identity, tool.handler) != tool.handler
        return took_another_function or (bool(tool.lost) and identity in acting)

    return [tool for tool in tools if tool.effect or tool.claims_read_only or not is_lost(tool)]


def _without_inner_branches(tools: list[ToolFact]) -> list[ToolFact]:
    """A helper may go by the name again, behind the branch that asked, and no other walk reaches it."""
    through: dict[tuple[str, str], list[bool]] = defaultdict(list)
    for tool in tools:
        for key in tool.via if tool.root and tool.effect else ():
            through[tool.name, key].append(tool.gate.outcome.holds)
    return [tool for tool in tools if not all(through.get((tool.name, tool.root), [False]))]


def _one_to_a_line(tools: list[ToolFact]) -> list[ToolFact]:
    """An object, and the copy that a helper makes of it on the spot, are one tool."""
    merged: dict[tuple[str, ...], ToolFact] = {}
    for tool in tools:
        code, *place = _identities(tool)
        identity = (*place, "" if tool.rank == Rank.SHAPE else code)  # a copy's handler may only call the object's
        first = merged.setdefault(identity, tool)
        if first is not tool:
            better = max(first, tool, key=lambda view: (view.effect is not None, view.gate.outcome.holds))
            approval = first.approval or tool.approval
            merged[identity] = replace(better, handles=first.handles | tool.handles, approval=approval)
    return list(merged.values())


def _without_explained(tools: list[ToolFact]) -> list[ToolFact]:
    """What is only presumed to be a tool is none if a better known one has its name or uses its class."""
    kept = [tool for tool in tools if tool.presumed_in is None]
    for rank in sorted({tool.rank for tool in tools if tool.presumed_in is not None}):
        # A branch that does nothing may only show or count the calls of such a tool.
        telling = [tool for tool in kept if tool.effect or not tool.root or tool.framework != HOME_MADE]
        names = {end for tool in telling for name in (tool.name, *tool.aliases) for end in _endings(name)}
        whole = {snake(tool.name) for tool in telling}
        folders, many = {dirname(tool.location.path) for tool in kept}, len(kept) > FEW_TOOLS
        lines: dict[str, set[int]] = defaultdict(set)
        for tool in kept:
            for step in (tool.location, *tool.spans, *(tool.effect.flow if tool.effect else ())):
                lines[step.path].add(step.line)
        kept += [
            tool
            for tool in tools
            if tool.rank == rank
            and (home := tool.presumed_in) is not None
            and snake(tool.name) not in names
            and not (tool.by_place and (many or dirname(home.path) in folders))
            and whole.isdisjoint(_endings(tool.name))
            and not (rank is Rank.REPLY and any(span.holds(home.path, home.line) for one in kept for span in one.spans))
            and not any(home.holds(home.path, line) for line in lines[home.path])
        ]
    return kept


def _endings(name: str) -> list[str]:
    """A name, and what it is without a prefix such as its server's."""
    parts = words(name)
    return ["_".join(parts[start:]) for start in range(max(1, len(parts) - 1))]


def distinct_dispatchers(dispatches: list[DispatchFact], programs: Programs) -> list[DispatchFact]:
    """One fact for each place that runs a tool. A caller that could not be followed into it counts as a way in."""
    groups = _by_key(_without_presumed(dispatches, programs))
    ways = {key: _outermost(views) for key, views in groups.items()}
    for key, views in list(ways.items()):
        caller = views[0]
        targets = [other for other in ways if other != key and _reaches(caller, groups[other], programs)]
        asking = [view for view in views if view.gate.outcome.holds]
        for target in targets:
            if asking and not any(view.gate.outcome.holds for view in ways[target]):
                ways[target] = [_entered_from(view, ways[target][0]) for view in views]
        # A client that asks nothing may be connected to any server, and not only to the one beside it.
        if targets and (asking or not (caller.remote and caller.to_a_library)):
            del ways[key]
    return [dispatch for key, views in ways.items() for dispatch in (_merged(views, groups[key]), *_ways_round(views))]


def _without_presumed(views: list[DispatchFact], programs: Programs) -> list[DispatchFact]:
    """Where a program has a dispatcher that was followed, a presumed one is likely just a way to it."""
    known = {view.location.path for view in views if not view.presumed}
    return [
        view
        for view in views
        if not (view.presumed and any(programs.related(view.location.path, path) for path in known))
    ]


def _reaches(caller: DispatchFact, views: list[DispatchFact], programs: Programs) -> bool:
    """The method that the caller hands the call to has the name of one on the way to this dispatcher."""
    return bool(caller.forwards) and any(
        caller.forwards in view.names and programs.related(caller.location.path, view.location.path) for view in views
    )


def _entered_from(caller: DispatchFact, dispatcher: DispatchFact) -> DispatchFact:
    return replace(
        caller,
        key=dispatcher.key,
        name=dispatcher.name,
        location=dispatcher.location,
        spans=dispatcher.spans,
        table=dispatcher.table,
        remote=dispatcher.remote,
    )


def _ways_round(views: list[DispatchFact]) -> list[DispatchFact]:
    """Loops, such as a sub-agent's, that use a dispatcher without the question that its other callers ask."""
    asking = next((view for view in views if view.gate.outcome.holds), None)
    silent = {view.entry: view for view in views if view.gate.outcome is Outcome.UNASKED and view.fed_by_model}
    if asking is None:
        return []
    gate = Gate(Outcome.WAY_ROUND, "this caller skips the question that another caller asks", asking.gate.at)
    return [
        replace(
            view,
            key=f"{view.key} {view.root}",
            name=view.caller,
            location=entry,
            spans=(entry,),
            gate=gate,
            detour=True,
        )
        for entry, view in silent.items()
        if entry != asking.entry
    ]


def _merged(views: list[DispatchFact], all_views: list[DispatchFact]) -> DispatchFact:
    gated = [view for view in views if view.gate.outcome is not Outcome.UNASKED]
    chosen = min(gated or views, key=lambda view: (not view.gate.outcome.holds, view.framework == HOME_MADE))
    inner = [view for view in all_views if view.root in chosen.via and view.gate.at == chosen.gate.at]
    innermost = min(inner, key=lambda view: len(view.via), default=chosen)
    chosen = innermost if _finds_a_way_round(innermost, chosen) else chosen
    table = frozenset(handle for view in views for handle in view.table)
    # A walk that starts further out also meets questions about other things, which hide what the gate lets through.
    same_gate = [view.by_rating for view in all_views if view.gate.at == chosen.gate.at]
    by_rating = {rating: asks for known in (*same_gate, chosen.by_rating) for rating, asks in known.items()}
    skipped = chosen.gate.outcome is Outcome.UNASKED and any(_has_a_question(view) for view in all_views)
    if skipped and any(view.gate.off_by_default for view in all_views):
        chosen = replace(chosen, gate=replace(chosen.gate, off_by_default=True))
    return replace(chosen, table=table, by_rating=by_rating, reads_flag=chosen.reads_flag and not skipped)


def _finds_a_way_round(inner: DispatchFact, outer: DispatchFact) -> bool:
    """A walk from further out knows less of the call, so it may miss a way past the very same question.

    It does know better whether a caller turns that question on, if it came that far.
    """
    if not outer.gate.outcome.holds or inner.gate.outcome is not Outcome.WAY_ROUND:
        return False
    return outer.gate.untried or not inner.gate.off_by_default


def _has_a_question(view: DispatchFact) -> bool:
    return view.gate.outcome is not Outcome.UNASKED and view.gate.at is not None and not view.gate.by_shape
