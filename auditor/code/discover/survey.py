"""The first walk through what may be a dispatcher, repeated on bolder assumptions while it selects no tool."""

from auditor.code.discover.entry import Root, start_of
from auditor.code.discover.examine import function_around, observe
from auditor.code.discover.pipes import steps_before
from auditor.code.discover.relays import relays_in
from auditor.code.discover.replies import before_the_model, before_the_reply, between_turns
from auditor.code.flow.forwarding import CALL_METHOD
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run
from auditor.code.flow.selection import tested_keys
from auditor.code.flow.streams import joins_pieces
from auditor.code.flow.tool_calls import loops_over_calls
from auditor.code.knowledge.catalog import HOME_MADE
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir
from auditor.model import Basis


def survey(m: Machine, root: Root) -> Run:
    """The root keeps the assumptions under which this walk was made."""
    root.prelude = before_the_reply(root.core)
    root.premises.streamed, root.earlier = joins_pieces(root.core), steps_before(m, root.core)
    root.premises.keys = tested_keys(root.core.node) if root.has_table else frozenset()
    run = observe(m, start_of(m, root))
    if root.core.node not in run.entered:
        root.handler = root.core
        run = observe(m, start_of(m, root))
    if CALL_METHOD in run.branches and run.name_given:  # its parameter names a method of the protocol, and no tool
        root.named, root.has_table, root.selector = False, False, ""
        run = observe(m, start_of(m, root))
    run = _with_guesses(m, root, run)
    trails = [hit.trail for hit in run.hits if runs_tool(root, run, hit)]
    opening, pauses = before_the_model(root.core.place, run.asks, trails), between_turns(root.core.place, trails)
    if opening or pauses:
        root.prelude = (*(opening or root.prelude), *pauses)
        run = observe(m, start_of(m, root))
    return run


def _with_guesses(m: Machine, root: Root, run: Run) -> Run:
    gave_arguments = run.gave_arguments  # before the guess by the loop's name, so that no other is built on it
    if _selects_nothing(root, run) and any(map(loops_over_calls, ir.descendants(root.core.node))):
        root.premises.by_loop_name = True
        run = observe(m, start_of(m, root))
    if gave_arguments and _selects_nothing(root, run) and (root.named or root.has_table):
        root.premises.any_method = True
        run = observe(m, start_of(m, root))
    if _selects_nothing(root, run) and _may_hand_on(root, run):
        root.premises.runs_within = root.core.place
        run = observe(m, start_of(m, root))
    if _selects_nothing(root, run) and (relays := relays_in(root.core)):
        root.premises.relays = relays
        run = observe(m, start_of(m, root))
    return run


def _may_hand_on(root: Root, run: Run) -> bool:
    """It is plainly there to run tool calls, and is seen neither to ask nor to do the work itself."""
    name = root.core.node.name
    plainly = root.premises.by_loop_name or (root.named and (not says(name, "dispatcher") or says(name, "runs_a_call")))
    works = any(hit.taint and hit.basis in (Basis.SINK, Basis.PROTOCOL) and hit.strength for hit in run.hits)
    return (plainly or root.framework != HOME_MADE) and not (run.asks or run.listed_names or works)


def _selects_nothing(root: Root, run: Run) -> bool:
    return not run.branches and not any(runs_tool(root, run, hit) for hit in run.hits)


def runs_tool(root: Root, run: Run, hit: Hit) -> bool:
    """Where nothing else says that a function dispatches, the entry must be given the model's arguments."""
    if hit.forwards and hit.trail and says(getattr(function_around(hit.trail[-1]).node, "name", ""), "question"):
        return False  # it hands the call to whoever answers
    if hit.forwards and run.name_given and len(hit.trail) == 1 and root.framework == HOME_MADE and not run.asks:
        return not says(hit.what, "remote_tools")  # a client's own method, which any code may call
    return bool((hit.picked or hit.forwards) and hit.trail and (root.named or hit.taint or hit.asked))
