"""The tools that are branches of a dispatcher."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.discover.claims import needed_strength
from auditor.code.discover.entry import Root, start_of, via
from auditor.code.discover.examine import examine, function_around, key_of, line, observe
from auditor.code.discover.relevance import effective
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import fact_of, second_look
from auditor.code.facts import Rank, ToolFact
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run, Strength, Trail
from auditor.code.flow.selection import NO_NAME
from auditor.code.flow.values import (
    FIRST_INPUT,
    Place,
)
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import pattern, says, verb, words
from auditor.code.syntax import ir
from auditor.model import Basis, Location

if TYPE_CHECKING:
    from auditor.code.discover.discovery import Discovery

MAX_BRANCHES = 600
_THE_REST = "any other tool"


def branch_tools(d: Discovery, root: Root, survey: Run, dispatches: bool) -> tuple[list[ToolFact], Run]:
    """The tools that a dispatcher spells out, and its walk for a name that is none of theirs."""
    m, hosted = d.m, root.framework != HOME_MADE
    if not (hosted or dispatches) and says(root.core.node.name, "hook_of_an_agent"):
        survey.branches.clear()  # the agent that calls it runs the tools
    if hosted and not dispatches:
        survey.branches |= _grouped(root, survey)
    unnamed = observe(m, start_of(m, root, NO_NAME)) if survey.branches else survey
    found, common = [], {hit.trail for hit in unnamed.hits}
    for name in list(survey.branches)[:MAX_BRANCHES]:
        run = _walk_for(m, root, name, survey.branches[name][0])
        common &= {hit.trail for hit in run.hits}
        if (fact := _branch(d, root, name, run, survey, unnamed)) is not None:
            found.append(fact)
    acts = hosted or any(fact.effect for fact in found)
    if found and acts and (hosted or root.named):
        found += _the_rest(d, root, unnamed, common)
    elif found and survey.calls and not (acts or dispatches):
        return [
            fact for fact in _the_rest(d, root, unnamed, common) if fact.effect and fact.effect.irreversible
        ], unnamed
    return found if acts else [], unnamed


def _walk_for(m: Machine, root: Root, name: str, test: Place) -> Run:
    """A helper that the survey passed over, such as one that calls the model, may hide which value is the name."""
    run = observe(m, start_of(m, root, name, lenient=False))
    if run.tests or type(test.node) is not ir.Op or root.premises.scouts_first:
        return run
    root.premises.scouts_first = True
    again = observe(m, start_of(m, root, name, lenient=False))
    root.premises.scouts_first = bool(again.tests)
    return again if again.tests else run


def _grouped(root: Root, survey: Run) -> dict[str, tuple[Place, None]]:
    """The names that it only looks for in a list or a map, as in `if name in WRITERS`."""
    if not (survey.branches or survey.listed_names):
        return {}
    tests = dict.fromkeys(sorted(survey.listed_names), root.core.place) | survey.groups
    return {name: (test, None) for name, test in tests.items() if name not in survey.branches}


def _the_rest(d: Discovery, root: Root, unnamed: Run, common: set[Trail]) -> list[ToolFact]:
    """What it does for the names that it does not spell out: in an `else`, or behind a test that cannot be decided."""
    tool = Tool(_THE_REST, root.core.place, None, Rank.BRANCH, root.framework)
    counts = effective(tool)

    def own(hit: Hit) -> bool:
        plain = hit.taint >= FIRST_INPUT and not (hit.in_passing or hit.fixed or hit.forwards)
        known = hit.basis is not Basis.CLIENT_VERB or hit.on_library
        return plain and known and hit.trail not in common and counts(hit)

    if not any(map(own, unnamed.hits)):
        return []
    examination = examine(d.m, start_of(d.m, root, NO_NAME, lenient=False), own)
    if examination.hit is None:
        return []
    trail = examination.hit.trail
    tool.anchor = next(filter(root.core.place.holds, trail), root.core.place)
    fact = fact_of(d.m, tool, examination)
    return [replace(fact, root=key_of(root.core.place), via=via(root.core, trail))]


def _branch(d: Discovery, root: Root, name: str, run: Run, survey: Run, unnamed: Run) -> ToolFact | None:
    """A branch is judged by what happens for its name and not for any other."""
    (place, written), shared = survey.branches[name], {hit.trail for hit in unnamed.hits}
    m, start = d.m, start_of(d.m, root, name, lenient=False)
    lookups = [hit for hit in run.hits if (hit.picked or hit.forwards) and hit.trail in shared]
    lookups = [hit for hit in lookups if not (hit.picked and says(hit.picked.last, "tool_address"))]  # for other tools
    past = all(any(_comes_before(step, test) for step in hit.trail for test in run.tests) for hit in lookups)
    if not past and not _returns(place):
        return None  # only a special case on the way to the table
    tables = {hit.trail for hit in unnamed.hits if hit.picked}
    if tables and not run.tests and function_around(place).node not in run.entered:
        return None  # this walk went another way, and never came to the branch
    tool = Tool(name, place, None, Rank.BRANCH, root.framework)
    if (spec := d.specification(name, written)) is not None:
        tool.describe(spec)
    counts, writes = effective(tool), needed_strength(tool) is Strength.UNSEEN
    sure = root.framework != HOME_MADE or (
        (root.named or bool(root.premises.action_field)) and len(survey.branches) > 1
    )
    takes_input = root.named or any(hit.taint and hit.trail not in shared for hit in run.hits)
    by_table = any(hit.picked for hit in run.hits)
    only_shows = not sure and _watches_a_run(place)
    # The calls behind which any name may lead: those that were not followed, and a table if this name goes to one.
    for_any_name = unnamed.passed_over | tables if by_table else unnamed.passed_over

    def own(hit: Hit) -> bool:
        common = hit.trail in shared or any(hit.trail[:end] in for_any_name for end in range(1, len(hit.trail)))
        only_draws = hit.basis is Basis.CLIENT_VERB and not (takes_input or verb(name) in words(hit.what))
        is_its_namesake = hit.taint and words(hit.what)[-2:] == words(name)[-2:]
        plain = sure or (hit.strength >= Strength.LIKELY and not only_draws) or is_its_namesake
        watches = root.framework == HOME_MADE and _only_watches(name, hit)
        watches = watches or (only_shows and hit.basis is Basis.CLIENT_VERB and not is_its_namesake)
        return counts(hit) and not common and not hit.forwards and bool(plain) and not watches

    def sent_for_it(hit: Hit) -> bool:
        """The branch only builds a request, which code that all branches share then sends."""
        return hit.basis is Basis.PROTOCOL and hit.strength >= Strength.LIKELY and bool(hit.taint) and counts(hit)

    examination = examine(m, start, own, run)
    if examination.hit is None and (root.framework != HOME_MADE or (sure and writes)):
        examination = second_look(m, tool, start, own, run) or examination
    if examination.hit is None and root.framework != HOME_MADE and writes:
        examination = examine(m, start, sent_for_it, run)
    if examination.hit is None and by_table:
        return None  # the table's entry does the work, and this branch only words its result or the like
    steps = examination.hit.trail if examination.hit else ()
    # A check of the arguments may branch on the name too. The tool is the branch that does the work.
    working = [test for test in run.tests if any(_holds(_branch_span(test), step) for step in steps)]
    if working and place not in working:
        tool.anchor = place = working[0]
    if type(place.node) is ir.Arr:  # a list of names, inside whose branch this one may have its own
        tool.anchor = next((test for test in run.tests if _holds(_branch_span(place), test)), place)
    fact = fact_of(m, tool, examination, [_branch_span(place)])
    trail = (*examination.hit.trail, place) if examination.hit else (place,)
    fact = replace(fact, root=key_of(root.core.place), via=via(root.core, trail))
    return _presumed(fact, root) if root.premises.subjects else fact


def _holds(span: Location, place: Place) -> bool:
    return span.holds(place.module.path, line(place).line)


def _presumed(fact: ToolFact, root: Root) -> ToolFact:
    """Such a branch may as well be one action of a tool that is declared elsewhere."""
    return replace(fact, rank=Rank.PLACED, presumed_in=root.core.place.module.span(root.core.node), by_place=True)


def _only_watches(name: str, hit: Hit) -> bool:
    """Hooks and viewers branch on another agent's tools too. Code that has such a tool itself plainly does its job."""
    if not pattern("tool_of_a_host").fullmatch(name):
        return False
    plainly = hit.strength is Strength.CERTAIN and hit.basis is Basis.SINK and not hit.fixed
    through_a_client = hit.basis is not Basis.SINK and says(hit.what[-30:], "job_of_a_host")
    return not (hit.taint and (plainly or through_a_client))


def _watches_a_run(test: Place) -> bool:
    """The branch is in a reader of a framework's events, which tell of tools that the framework runs itself."""
    return pattern("watches_a_run").search(test.module.text(function_around(test).node)) is not None


def _comes_before(one: Place, other: Place) -> bool:
    return one.node.end <= other.node.start and function_around(one) == function_around(other)


def _branch_at(place: Place) -> ir.If | None:
    path = place.module.path_to(place.node.start, place.node.end)
    return next((node for node in reversed(path) if type(node) is ir.If), None)


def _returns(test: Place) -> bool:
    """The branch for this name alone ends with the result of a call."""
    match _branch_at(test):
        case ir.If(test=alone, body=[*_, ir.Jump(kind="return", value=ir.Call())]):
            return alone is test.node
    return False


def _branch_span(place: Place) -> Location:
    branch = _branch_at(place)
    if branch is None:
        return place.module.span(place.node)
    return place.module.source.location(branch.start, max(node.end for node in (place.node, *branch.body)))
