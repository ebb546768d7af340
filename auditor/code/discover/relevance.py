"""Weighs what a tool does against what it says about itself."""

from __future__ import annotations

from auditor.code.discover.claims import needed_strength, says_it_acts
from auditor.code.discover.examine import FILES, Counts, line, strongest
from auditor.code.discover.sql_checks import is_held_to_reading
from auditor.code.discover.tool import Tool
from auditor.code.flow.clients import ANY_TOOL, NAMED_BY_MODEL
from auditor.code.flow.protocols import ANY_METHOD, ANY_SQL, POST
from auditor.code.flow.run import Hit, Strength
from auditor.code.flow.values import DESTINATION, HEAD
from auditor.code.knowledge.catalog import frameworks
from auditor.code.knowledge.words import (
    Intent,
    group,
    has,
    intent,
    is_named_after,
    says,
    verb,
    words,
)
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

_NEAR = 2  # calls
_STORES = (*FILES, EffectKind.DATABASE)
_PROGRAMS = (EffectKind.PROCESS, EffectKind.CODE)


def effective(tool: Tool) -> Counts:
    """Which of the things that a tool does count as effects: those that nothing excuses, if the evidence is enough."""
    needed = needed_strength(tool)

    def counts(hit: Hit) -> bool:
        if hit.picked is not None or (hit.basis is Basis.CLIENT_VERB and says(tool.name, "runs_one_call")):
            return False  # a function of that name may just as well show the call
        if _is_ordered(tool, hit):
            return True
        return not _is_incidental(tool, needed, hit) and hit.strength >= _bar(tool, needed, hit)

    return counts


def why_no_effect(tool: Tool, hits: list[Hit]) -> str:
    """For a tool that is found to have none: what became of the call that came nearest to being one, if any did."""
    near = [hit for hit in hits if hit.trail and not (hit.picked or hit.forwards or hit.cut) and _is_notable(tool, hit)]
    if (hit := strongest(near)) is None:
        return ""
    at, needed = line(hit.trail[-1]), needed_strength(tool)
    call = f"its call at {at.path}:{at.line} ({hit.what[-60:].strip('. ')})"
    if _is_incidental(tool, needed, hit):
        return f"{call} is not counted, as it seems to be upkeep, the agent's own state, or limited to reading"
    if needed is Strength.CERTAIN or hit.strength >= Strength.LIKELY:
        return f"{call} could change something, and is taken for a read because of the tool's name or description"
    return f"{call} is not known to change anything, and the tool does not say that it does"


def _is_notable(tool: Tool, hit: Hit) -> bool:
    telling = hit.basis is Basis.SINK or _has_its_verb(tool, hit)
    return hit.strength >= (Strength.WEAK if telling and hit.taint else Strength.LIKELY)


def _has_its_verb(tool: Tool, hit: Hit) -> bool:
    """`memories.delete` in `delete_memory`."""
    return verb(tool.name) in words(hit.what)[-1:]


def _is_incidental(tool: Tool, needed: Strength, hit: Hit) -> bool:
    """The call is no part of what the tool is for, or touches only what is the agent's own."""
    inside = next((n for n, place in enumerate(hit.trail) if tool.core and tool.core.place.holds(place)), 0)
    distance = sum(not _passes_through(place.node) for place in hit.trail[inside:])  # wrappers do not count
    own_state, far = intent(tool.name) is Intent.SCRATCH and not tool.stores_for_a_host, distance > _NEAR
    if hit.taint & DESTINATION and hit.kind in FILES and not hit.fixed:
        return False
    if hit.what == ANY_SQL:
        said = tool.claims_read_only or says(f"{tool.name} {tool.description[:300]}", "read_only_text")
        return said and is_held_to_reading(hit)
    if hit.basis is Basis.CLIENT_VERB and (own_state or says(hit.what, "to_do_name")) and not tool.stores_for_a_host:
        elsewhere = hit.on_library or says(hit.what, "remote_client") or says(hit.what, "keeps_for_others")
        erases = verb(tool.name) in group("erasing_verbs")
        hosted = frameworks()[tool.framework].remote_host and verb(tool.name) in group("write_verbs")
        if tool.flags.get("destructive_hint") and hosted and _has_its_verb(tool, hit):
            return False  # a server has no scratch space of the agent's to warn about
        return not (elsewhere and (erases or hosted or says(f"{tool.name} {hit.what}", "may_be_remote")))
    if hit.basis is Basis.CLIENT_VERB and needed is Strength.CERTAIN and says(hit.what[-40:], "writes_a_record"):
        return True
    if hit.kind in FILES and hit.fixed and (own_state or _keeps_its_own_records(tool)):
        return True
    its_output = hit.taint & HEAD or (hit.taint and not hit.fixed and says(tool.name, "exports_a_file"))
    if hit.kind in FILES and far and needed is Strength.CERTAIN and (hit.in_passing or not its_output):
        return True  # far from a reading tool, such a file is the program's own
    upkeep = (far and needed is Strength.CERTAIN) or (not hit.taint and needed >= Strength.LIKELY)
    if hit.kind is EffectKind.DATABASE and hit.in_passing and upkeep:
        return True  # and so is such a table
    beside_the_point = needed is Strength.CERTAIN or (needed is not Strength.UNSEEN and not hit.taint)
    if beside_the_point and tool.core and not any(map(tool.core.place.holds, hit.trail)):
        return True  # a wrapper's own records of the call
    # Upkeep, as of an index or a settings file, is far from the tool and takes nothing from the model.
    is_the_job = verb(tool.name) in words(hit.what)[-2:] and verb(tool.name) not in group("verbs_or_nouns")
    if hit.taint or not far or (is_the_job and needed is Strength.UNSEEN):
        return False
    doubtful = hit.strength < Strength.LIKELY and hit.kind not in _PROGRAMS and distance > 2 * _NEAR
    tidying = needed is not Strength.UNSEEN and hit.kind in _STORES and distance > 4 * _NEAR
    return doubtful or tidying or needed is Strength.CERTAIN


def _passes_through(call: ir.Node) -> bool:
    """`function(*args, **kwargs)`."""
    return type(call) is ir.Call and type(call.func) is ir.Name and [*map(type, call.args)] == [ir.Spread]


def _keeps_its_own_records(tool: Tool) -> bool:
    """A server that says it changes such records keeps them for people."""
    return says(tool.name, "own_records") and not (frameworks()[tool.framework].remote_host and says_it_acts(tool))


def _is_ordered(tool: Tool, hit: Hit) -> bool:
    """The model picks a plain change by a word or a flag. Of the agent's own state, only what is hosted counts."""
    its_own_file = hit.fixed and hit.kind in FILES
    if not hit.ordered or hit.strength < Strength.LIKELY or hit.in_passing or its_own_file or tool.claims_read_only:
        return False
    hosted = hit.on_library and hit.basis is not Basis.SINK and hit.kind is not EffectKind.DATABASE
    hosted = hosted and not says(hit.what, "agents_own_store")
    return hosted if intent(tool.name) is Intent.SCRATCH else hit.basis is not Basis.CLIENT_VERB or hit.on_library


def _runs_an_action(hit: Hit) -> bool:
    """Not the handler of another tool of the project, which is a site of its own."""
    owner, _, method = hit.what.rpartition(".")
    return says(method, "runs_something") and (hit.on_library or not says(owner.rpartition(".")[2], "tool_word"))


def _bar(tool: Tool, needed: Strength, hit: Hit) -> Strength:
    """How strong the evidence of this one call must be."""
    meaning, known = intent(tool.name), hit.basis is Basis.SINK
    if tool.adapter and hit.taint and says(hit.what, "actions_handler"):
        return Strength.UNSEEN
    if tool.adapter and hit.taint and _runs_an_action(hit):
        return Strength.WEAK
    if meaning is Intent.SCRATCH and tool.stores_for_a_host:
        return Strength.UNSEEN if known and hit.kind in FILES else Strength.WEAK if hit.taint else Strength.LIKELY
    if meaning is Intent.SCRATCH and hit.kind in FILES and not hit.fixed and frameworks()[tool.framework].remote_host:
        return Strength.LIKELY if verb(tool.name) in group("write_verbs") else needed  # the model names the file
    if meaning is Intent.SCRATCH and hit.kind not in FILES and verb(tool.name) in group("write_verbs"):
        # A to-do list in another program or service is not the agent's own.
        plainly = tool.flags.get("destructive_hint") or says(hit.what, "keeps_for_others")
        hosted = hit.on_library or frameworks()[tool.framework].remote_host
        plainly = plainly or (hosted and _has_its_verb(tool, hit))
        if hit.on_library and hit.taint and verb(tool.name) in group("erasing_verbs") and has(hit.what, "forgetting"):
            return Strength.UNSEEN
        return Strength.WEAK if plainly and hit.taint else Strength.LIKELY
    if not tool.claims_read_only and (lower := _bar_for_the_job(tool, needed, hit)) is not None:
        return lower
    if hit.ordered and hit.taint and meaning is Intent.NEUTRAL and not tool.claims_read_only:
        return min(needed, Strength.WEAK)  # one of its actions writes, whatever its description opens with
    makes_something = needed is Strength.UNSEEN or (needed is Strength.WEAK and has(tool.name, "producing_verbs"))
    if says(tool.name, "computes") and not makes_something and not known:
        return Strength.CERTAIN  # a request for an image or a transcript changes nothing
    if known and hit.kind in FILES and (tool.claims_read_only or (meaning is Intent.READ and not hit.fixed)):
        return min(needed, Strength.LIKELY)
    if tool.claims_read_only:
        plainly_lies = verb(tool.name) in group("erasing_verbs") | group("changing_verbs")
        return Strength.CERTAIN if hit.basis is Basis.CLIENT_VERB and not plainly_lies else needed
    if meaning is not Intent.NEUTRAL or not hit.taint:
        return needed
    if needed is Strength.WEAK:
        return Strength.UNSEEN  # it says that it writes, and hands the model's input to something unknown
    outweighs_the_description = (known and not hit.fixed) or hit.what.endswith((ANY_METHOD, ANY_TOOL, NAMED_BY_MODEL))
    return min(needed, Strength.LIKELY) if outweighs_the_description else needed


def _bar_for_the_job(tool: Tool, needed: Strength, hit: Hit) -> Strength | None:
    """A call that does what the tool is named for needs less evidence, whatever the description says."""
    if _does_as_described(tool, hit):
        return Strength.UNSEEN
    if hit.basis is Basis.CLIENT_VERB and hit.on_library:
        action, method = verb(tool.name), hit.what.rpartition(".")[2]
        if action in group("money_verbs") and action in words(hit.what)[-4:]:
            return min(needed, Strength.LIKELY)  # `wallet.deposit` in `wallet_deposit`
        shared = verb(method) in group("write_verbs") and not set(words(method)).isdisjoint(words(tool.name))
        undecided = (
            intent(tool.name) is Intent.NEUTRAL and needed is Strength.LIKELY and not says(tool.name, "computes")
        )
        return Strength.WEAK if shared and undecided else None  # `start_playback` in `playback`
    chooses = verb(tool.name) in group("choosing_verbs") and hit.basis is Basis.CLIENT_VERB
    if (hit.basis is Basis.PROTOCOL or chooses) and hit.taint and not hit.in_passing and _may_go_either_way(tool):
        return min(needed, Strength.LIKELY)
    runs = hit.kind is EffectKind.PROCESS and says(tool.name, "runs_a_job")
    saves = hit.kind is EffectKind.FILE_WRITE and not hit.fixed and says(tool.name, "makes_a_file")
    return min(needed, Strength.LIKELY) if hit.basis is Basis.SINK and hit.taint and (runs or saves) else None


def _does_as_described(tool: Tool, hit: Hit) -> bool:
    """It says that it acts, and sends a POST or calls a client's method that has its name."""
    posts = hit.what == POST and bool(hit.taint or not hit.in_passing) and not says(tool.name, "only_probes")
    namesake = hit.basis is Basis.CLIENT_VERB and not hit.cut and is_named_after(hit.what, tool.name)
    only_reads = verb(tool.name) in group("read_verbs") - group("two_way_verbs") - group("judging_verbs")
    return (posts or (namesake and not only_reads)) and not says(tool.name, "makes_content") and says_it_acts(tool)


def _may_go_either_way(tool: Tool) -> bool:
    """Its name's verb does not settle what a request does, and its description opens with no plainer one."""
    opening = verb(tool.description[:40])
    if says(tool.name, "only_probes") or (opening in group("read_verbs") and opening not in group("two_way_verbs")):
        return False
    makes_a_record = has(tool.name, "producing_verbs") and not says(tool.name, "makes_content")
    return makes_a_record or verb(tool.name) in group("two_way_verbs")
