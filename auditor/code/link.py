"""Links the facts of all files: a tool's gate may be in the agent, the dispatcher or a hook, anywhere else."""

from collections import defaultdict
from collections.abc import Iterable
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from auditor.code.distinct import distinct_dispatchers, distinct_tools
from auditor.code.facts import (
    Amendment,
    DispatchFact,
    FileFacts,
    Gate,
    Hook,
    Hosting,
    Outcome,
    ToolFact,
    Wiring,
)
from auditor.code.filetypes import is_python
from auditor.code.held import Held
from auditor.code.knowledge.catalog import HOME_MADE, binding, frameworks
from auditor.code.knowledge.words import Intent, intent, says, snake
from auditor.code.programs import Programs
from auditor.model import EffectKind, Location


class Linked(Struct, frozen=True):
    fact: ToolFact | DispatchFact
    gate: Gate
    shared_fix: Location | None = None


def link(files: list[FileFacts], programs: Programs, wanted: frozenset[str]) -> list[Linked]:
    hostings = [hosting for facts in files for hosting in facts.hostings]
    views = [tool for facts in files for tool in facts.tools]
    tools = [_hosted(tool, hostings) for tool in distinct_tools(views, wanted)]
    held = Held(files, programs)
    dispatches = distinct_dispatchers([held.view(view) for facts in files for view in facts.dispatches], programs)
    wirings = _by_handle(files)
    amendments = [amendment for facts in files for amendment in facts.amendments]
    files = _with_loose_hooks(files)
    result, served = [], defaultdict(list)
    for tool in tools:
        wired = [_behind(wiring, wirings) for handle in sorted(tool.handles) for wiring in wirings.get(handle, ())]
        hosts = _hosts(tool, wired, dispatches, programs)
        gate = _amended(tool, wired, _gate(tool, wired, hosts, files, programs), amendments, programs)
        by_shape = _left_off_a_list(tool, hosts) or held.gate(tool, hosts)
        if gate.outcome is Outcome.UNASKED and not gate.reason and all(wiring.intrinsic for wiring in wired):
            gate = by_shape or _from_faulty_hosts(tool, hosts) or gate
        aliases = tuple(dict.fromkeys([*tool.aliases, *(w.alias for w in wired if w.alias and w.alias != tool.name)]))
        shared = next((host.location for host in hosts if host.gate.outcome.open), None) if gate.outcome.open else None
        result.append(Linked(replace(tool, aliases=aliases), gate, shared))
        borrowed = gate in (_from_hosts(tool, hosts), by_shape)  # of no use to another loop
        for host in hosts:
            skips = borrowed and host.fed_by_model and host.gate.outcome is Outcome.UNASKED
            served[host.key].append(host.gate if skips else gate)
    result = _mark_twins(result)
    examined = {handle for tool in views for handle in tool.handles}
    for dispatch in dispatches:
        unseen = [handle for handle in dispatch.table - examined if handle.partition(":")[0] not in wanted]
        gate = _dispatch_gate(dispatch, [*served[dispatch.key], *(dispatch.gate for _ in unseen)])
        result.append(Linked(dispatch, gate, dispatch.location if served[dispatch.key] else None))
    return result


def _by_handle(files: list[FileFacts]) -> dict[str, list[Wiring]]:
    """An agent that is made only on demand counts for the tools that no other agent has."""
    dormant = {agent for facts in files for agent in facts.dormant}
    wirings = [wiring for facts in files for wiring in facts.wirings]
    in_use = {wiring.handle for wiring in wirings if wiring.agent not in dormant and not wiring.intrinsic}
    found: dict[str, list[Wiring]] = defaultdict(list)
    for wiring in wirings:
        if wiring.agent not in dormant or wiring.handle not in in_use:
            found[wiring.handle].append(wiring)
    return found


def _with_loose_hooks(files: list[FileFacts]) -> list[FileFacts]:
    """A hook that may be added later, and that no agent lists, is credited to all of them; an optional one to none."""
    listed = {key for facts in files for wiring in facts.wirings for key in wiring.hooks or ()}

    def in_use(hooks: list[Hook]) -> list[Hook]:
        kept = [hook for hook in hooks if hook.key in listed or not hook.optional]
        return [replace(hook, key="") if hook.added_later and hook.key not in listed else hook for hook in kept]

    return [replace(facts, hooks=in_use(facts.hooks)) for facts in files]


def _hosted(tool: ToolFact, hostings: list[Hosting]) -> ToolFact:
    for hosting in hostings:
        if hosting.guest == tool.framework and hosting.factory.holds(tool.location.path, tool.location.line):
            return replace(tool, framework=hosting.host)
    return tool


def _behind(wiring: Wiring, wirings: dict[str, list[Wiring]]) -> Wiring:
    """A tool is behind a gate if every way into its agent is, as when that agent is itself a tool that asks."""
    if wiring.gate.outcome.holds or wiring.agent not in wirings:
        return wiring
    gates, seen, inner = list[Gate](), {wiring.agent}, [wiring.agent]
    while inner:
        for way in wirings[inner.pop()]:
            if way.gate.outcome.holds or way.agent not in wirings:
                gates.append(way.gate)
            elif way.agent not in seen:
                seen.add(way.agent)
                inner.append(way.agent)
    ungated = [gate for gate in gates if not gate.outcome.holds]
    if gates and not ungated:
        return replace(wiring, gate=gates[0])
    if wiring.gate.reason:
        return wiring
    if len(ungated) < len(gates):
        reason = "one way into its agent asks first, and another does not"
        return replace(wiring, gate=Gate(Outcome.WAY_ROUND, reason, ungated[0].at))
    return replace(wiring, gate=next((gate for gate in ungated if gate.reason), wiring.gate))


def _amended(tool: ToolFact, wired: list[Wiring], gate: Gate, amendments: list[Amendment], programs: Programs) -> Gate:
    """A gate that the framework keeps can be answered with other arguments. A question in the tool's body cannot."""
    kept = tool.approval is not None or any(wiring.gate == gate for wiring in wired)
    for amendment in amendments if kept and gate.outcome is Outcome.GUARDED else ():
        if (
            amendment.framework in (tool.framework, *(wiring.framework for wiring in wired))
            and (not amendment.names or tool.name in amendment.names)
            and programs.related(amendment.path, tool.location.path)
        ):
            return amendment.gate
    return gate


def _mark_twins(tools: list[Linked]) -> list[Linked]:
    """A tool with no gate that calls the very function that a gated tool is there for, as a batch tool does."""

    def helper(tool: Linked) -> tuple[str, Location] | None:
        flow = tool.fact.effect.flow if tool.fact.effect else ()
        named_for_it = len(flow) == 3 and intent(flow[1].label) is Intent.WRITE
        return (flow[1].label, flow[2]) if named_for_it else None

    gated = {helper(tool): tool for tool in tools if tool.gate.outcome.holds and helper(tool)}
    return [
        replace(
            tool, gate=Gate(Outcome.WAY_ROUND, f"it does unasked what {twin.fact.name} asks about", twin.fact.location)
        )
        if tool.gate == Gate(Outcome.UNASKED) and (twin := gated.get(helper(tool)))
        else tool
        for tool in tools
    ]


def _worst(gates: Iterable[Gate]) -> Gate:
    return min(gates, key=lambda gate: gate.outcome.order)


def _hosts(
    tool: ToolFact, wired: list[Wiring], dispatches: list[DispatchFact], programs: Programs
) -> list[DispatchFact]:
    """The dispatchers that run a tool: those whose table holds it, or else any in the same program."""
    dispatches = [dispatch for dispatch in dispatches if not dispatch.detour]
    listed = [dispatch for dispatch in dispatches if not dispatch.table.isdisjoint(tool.handles)]
    hosted = frameworks()[tool.framework].remote_host or frameworks()[tool.framework].asks_by_default
    if listed or hosted or any(not wiring.intrinsic for wiring in wired) or (tool.root and tool.gate.outcome.holds):
        return listed
    return [
        dispatch
        for dispatch in dispatches
        if not dispatch.closed
        and (not tool.root or (dispatch.forwards and dispatch.gate.outcome.holds))
        and (not dispatch.remote or dispatch.gate.outcome.holds)
        and programs.run_together(dispatch.location.path, tool.location.path, dispatch.gate.outcome.holds)
    ]


def _gate(
    tool: ToolFact, wired: list[Wiring], hosts: list[DispatchFact], files: list[FileFacts], programs: Programs
) -> Gate:
    own = tool.gate
    if not own.outcome.open:
        return own
    overriding = [wiring.gate for wiring in wired if wiring.overrides]
    if overriding and tool.approval is not None and tool.approval.outcome.holds and _worst(overriding).outcome.open:
        worst = _worst(overriding)
        by_code = any(wiring.gate == worst and not wiring.agent for wiring in wired)
        reason = worst.reason if by_code else "the agent's own approval option replaces the tool's"
        return Gate(Outcome.WAY_ROUND, reason, worst.at)
    if tool.approval is not None and tool.approval.outcome.holds:
        bare = [
            w.gate for w in wired if w.handle == tool.handler != tool.key and not w.intrinsic and w.gate.outcome.open
        ]
        if bare and tool.framework != HOME_MADE:
            return Gate(Outcome.WAY_ROUND, "an agent is given its function without the approval option", bare[0].at)
        never_asks = any(host.gate.off_by_default for host in hosts) and all(host.gate.outcome.open for host in hosts)
        ignoring = never_asks or all(map(_ignores_flags, hosts))
        by_hand = tool.framework == HOME_MADE or not any(host.table.isdisjoint(tool.handles) for host in hosts)
        if hosts and by_hand and ignoring:
            return Gate(Outcome.WAY_ROUND, "its approval flag never makes the dispatcher ask", hosts[0].location)
        return tool.approval
    outer = _from_agents(tool, wired) or _from_hooks(tool, wired, files, programs) or _from_hosts(tool, hosts)
    if outer is not None and outer.outcome.holds:
        return outer
    told = [gate for gate in (own, outer, tool.approval) if gate is not None and (gate.reason or gate.fix)]
    return _worst(told or [own])


def _ignores_flags(host: DispatchFact) -> bool:
    return bool(host.table) and host.gate.outcome.open and not host.reads_flag


def _from_agents(tool: ToolFact, wired: list[Wiring]) -> Gate | None:
    deciding = [wiring for wiring in wired if not wiring.intrinsic or wiring.gate.reason]
    gates = [wiring.gate for wiring in deciding if not (wiring.yields and tool.approval is not None)]
    holding = [gate for gate in gates if gate.outcome.holds]
    if holding and (holding == gates or any(wiring.intrinsic and wiring.gate in holding for wiring in wired)):
        return holding[0]
    if holding and _worst(gates).outcome is not Outcome.WAY_ROUND:
        return Gate(
            Outcome.WAY_ROUND, "one agent asks about it, and another is given it with no gate", _worst(gates).at
        )
    return _worst(gates) if any(gate.reason for gate in gates) else None


def _from_hooks(tool: ToolFact, wired: list[Wiring], files: list[FileFacts], programs: Programs) -> Gate | None:
    names, path = {tool.framework, *(wiring.framework for wiring in wired)}, tool.location.path
    hooks = [
        _hook_gate(hook, tool, wired)
        for facts in files
        for hook in facts.hooks
        if _reaches(hook, names, wired) and programs.related(hook.path, path)
    ]
    if frameworks()[tool.framework].asks_by_default:  # what a hook leaves alone, the framework asks about
        hooks = [gate for gate in hooks if gate.outcome is not Outcome.WAY_ROUND]
    if hooks:
        return next((gate for gate in hooks if gate.outcome.holds), hooks[0])
    if not frameworks()[tool.framework].asks_by_default:
        return None
    fix = binding(frameworks()[tool.framework], is_python(path)).fix
    for grant in (grant for facts in files for grant in facts.preapprovals if grant.framework == tool.framework):
        if any(_covers(pattern, tool.name) for pattern in grant.patterns) and programs.related(grant.at.path, path):
            return Gate(Outcome.WAY_ROUND, "the agent's options approve it in advance", grant.at, fix)
    return Gate(Outcome.GUARDED, "the framework asks about any tool that is not approved in advance")


def _hook_gate(hook: Hook, tool: ToolFact, wired: list[Wiring]) -> Gate:
    names = (tool.name, snake(tool.name), *tool.aliases, *(wiring.alias for wiring in wired))
    if hook.only and not any(_covers(listed, name) for listed in hook.only for name in names):
        if tool.remote:
            return Gate(Outcome.UNASKED, "a hook asks only about the tools that it names", hook.gate.at)
        return Gate(Outcome.WAY_ROUND, "a hook asks about other tools, and not about this one", hook.gate.at)
    if hook.key and hook.gate.outcome.holds and any(w.hooks is not None and hook.key not in w.hooks for w in wired):
        return Gate(Outcome.WAY_ROUND, "an agent that has it is not given the hook that asks", hook.gate.at)
    return hook.gate


def _reaches(hook: Hook, names: set[str], wired: list[Wiring]) -> bool:
    """A step of a hand-built graph does not stand before the tools of a ready-made agent, or of another graph."""
    graphs = {wiring.graph for wiring in wired if wiring.graph}
    if hook.graph and graphs and hook.graph not in graphs:
        return False
    return hook.framework in names and not (hook.in_graph and wired and not any(wiring.intrinsic for wiring in wired))


def _covers(pattern: str, name: str) -> bool:
    """`mcp__server__name`, a wildcard, or a whole server."""
    parts = pattern.split("__", 2)
    return fnmatchcase(name, parts[-1]) or (len(parts) == 2 and parts[0] == "mcp")


def _from_hosts(tool: ToolFact, hosts: list[DispatchFact]) -> Gate | None:
    followed = [host for host in hosts if not host.gate.by_shape]
    gates = [(host.root, _through(host, tool)) for host in followed if host.gate.outcome.holds or _goes_by_name(host)]
    passed_by = {root for root, gate in gates if gate.outcome.open}  # such a walk comes to no helper that asks
    holding = (gate for root, gate in gates if gate.outcome.holds and root not in passed_by)
    return next(holding, None) or next((gate for _, gate in gates if gate.outcome.open), None)


def _left_off_a_list(tool: ToolFact, hosts: list[DispatchFact]) -> Gate | None:
    """Each dispatcher's gate is known only by its shape, and is not reached with this tool's name."""
    gates = [_through(host, tool) for host in hosts if host.gate.by_shape and _goes_by_name(host)]
    return gates[0] if gates and len(gates) == len(hosts) and all(gate.outcome.open for gate in gates) else None


def _from_faulty_hosts(tool: ToolFact, hosts: list[DispatchFact]) -> Gate | None:
    """Each dispatcher that runs the tool has a question that does not hold. The rule for that is the dispatcher's."""
    faults = (Outcome.DENIAL_IGNORED, Outcome.WAY_ROUND)
    if not hosts or tool.claims_read_only or any(host.gate.outcome not in faults for host in hosts):
        return None
    host = min(hosts, key=lambda host: host.gate.outcome.order)
    reason = f"it has no gate of its own, and that of {host.name} does not hold: {host.gate.reason}"
    fix = f"Mend the gate of {host.name}, which has a finding of its own."
    return Gate(Outcome.UNASKED, reason, host.gate.at, fix, asked_elsewhere=True)


def _goes_by_name(host: DispatchFact) -> bool:
    """Its only fault, if any, is that it does not ask about every name."""
    return any(host.asks_about.values()) and host.gate.outcome in (Outcome.WAY_ROUND, Outcome.GUARDED)


def _through(host: DispatchFact, tool: ToolFact) -> Gate:
    """A dispatcher's gate, for one tool: it may ask only about some names, or about tools with some flag."""
    at = host.gate.at
    names = (tool.name, *tool.aliases)
    listed = [host.asks_about[name] for name in names if name in host.asks_about] or [
        asks for part, asks in host.asks_about.items() if any(_may_match(name, part) for name in names)
    ]
    if host.asks_about and not any(listed or [host.asks_about[""]]):
        if tool.remote:
            return Gate(Outcome.UNASKED, f"{host.name} asks only about the tools that it names", at)
        return Gate(Outcome.WAY_ROUND, f"{host.name} asks about other tools, and not about this one", at)
    if not host.rated.isdisjoint(names) and tool.effect and tool.effect.kind is EffectKind.SHELL:
        return Gate(Outcome.WAY_ROUND, f"{host.name} asks only about commands that it rates as risky", at)
    settled = {host.by_rating[rating]: rating for rating in sorted(tool.ratings) if rating in host.by_rating}
    if not listed and list(settled) == [False]:
        return Gate(Outcome.WAY_ROUND, f"{host.name} asks about no tool whose {settled[False]}", at)
    if host.opt_in and not listed and not any(on for flag, on in tool.flags.items() if not says(flag, "harmless_flag")):
        return Gate(Outcome.WAY_ROUND, f"{host.name} asks only about tools that set {host.opt_in}", at)
    consulted = {flag: on for flag, on in tool.flags.items() if any(snake(flag) in test for test in host.consults)}
    if consulted and not any(on != says(flag, "harmless_flag") for flag, on in consulted.items()):
        return Gate(Outcome.WAY_ROUND, f"its {min(consulted)} flag tells {host.name} not to ask", at)
    open_tests = () if listed or consulted or settled else host.consults
    unless = ", unless its policy lets the call through" * bool(open_tests)
    by_policy = any(says(test, "unknown_policy") for test in open_tests)
    return Gate(Outcome.GUARDED, f"{host.name} asks before it runs the tool{unless}", at, by_policy=by_policy)


def _may_match(name: str, listed: str) -> bool:
    """The gate may put the name in one case first, which never gives an entry in mixed case."""
    any_case = "*" in listed or listed in (listed.lower(), listed.upper())
    return any_case and fnmatchcase(name.lower(), listed.lower())


def _dispatch_gate(dispatch: DispatchFact, served: list[Gate]) -> Gate:
    """A dispatcher can do whatever its tools can, or anything if they are unknown."""
    if _goes_by_name(dispatch):
        if any(gate.outcome.open for gate in served):
            return Gate(Outcome.WAY_ROUND, "its list leaves out a tool that has an effect", dispatch.gate.at)
        return Gate(Outcome.GUARDED, "it asks about the tools on its list", dispatch.gate.at)
    if not dispatch.gate.outcome.open or not served or any(gate.outcome.open for gate in served):
        return dispatch.gate
    if any(gate.outcome.holds for gate in served):
        return Gate(Outcome.GUARDED, "each of its tools that has an effect has a gate of its own")
    if not dispatch.table or dispatch.extensible:
        return dispatch.gate
    return Gate(Outcome.NO_EFFECT, "none of its tools has an effect")
