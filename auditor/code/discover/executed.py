"""Finds an agent that has no tools: it asks a model for a command, a program, SQL or files, and acts on the reply."""

from __future__ import annotations

from functools import cache, partial
from itertools import islice

from msgspec.structs import replace

from auditor.code.discover.discovery import Discovery
from auditor.code.discover.entry import via
from auditor.code.discover.examine import (
    FILES,
    Counts,
    Examination,
    Start,
    asked_at,
    examine,
    key_of,
    line,
    observe,
    strongest,
)
from auditor.code.discover.graph_state import readers_of_the_state
from auditor.code.discover.hearers import Hearer, callers_of, first_hearers, hands_back
from auditor.code.discover.inputs import own_params
from auditor.code.discover.replies import looks_for_calls
from auditor.code.discover.sql_checks import checks_statements, is_held_to_reading
from auditor.code.discover.tool import Tool
from auditor.code.discover.tool_facts import fact_of
from auditor.code.facts import Gate, Outcome, Rank
from auditor.code.flow.machine import Machine
from auditor.code.flow.protocols import ANY_SQL
from auditor.code.flow.reply_text import word_tested
from auditor.code.flow.run import Hit, Run, Strength, World
from auditor.code.flow.scope import unknown_argument
from auditor.code.flow.values import Args, Place
from auditor.code.knowledge.words import byte_pattern, group, ordered, says
from auditor.code.syntax import ir
from auditor.model import Basis, EffectKind

MAX_CALLS_UP = 4
MAX_ACTIONS = 12
_NAME = "the model's reply"
_REVIEWED = "its graph asks a person in another node; that this comes first could not be followed"
_ASKED_ONCE = "it asks about one reply, and then runs a later one without asking again"
_RUNS = (EffectKind.SHELL, EffectKind.CODE)


def find_executed_replies(d: Discovery) -> None:
    """Starts from the functions of the file that call a model, and goes on to those that they hand the reply to."""
    m, seen = d.m, {tool.core.node for tool in d.tools.values() if tool.core}
    if not any(word.encode() in m.entry.source.text for word in ordered("reply_words")):
        return
    hearers = first_hearers(m)
    if not hearers:
        return
    dispatches = cache(_dispatches)
    if any(dispatches(hearer.function.node) for hearer in hearers) or _can_run_any_text(m):
        first = min(hearers[0].replies, key=lambda call: call.start)
        d.facts.model_calls.append(m.entry.line(first))
    for level in range(MAX_CALLS_UP + 1):
        fresh = [one for one in hearers if one.function.node not in seen and not dispatches(one.function.node)]
        seen.update(hearer.function.node for hearer in hearers)
        speakers = []
        for hearer in fresh:
            uses = hearer.uses()
            if any(map(_may_act, uses - hearer.replies)) and _examine(d, hearer):
                continue
            if any(map(hands_back, uses)):
                speakers.append(hearer.function)
            _examine_nodes(d, readers_of_the_state(m, hearer))
        hearers = callers_of(m, speakers) if level < MAX_CALLS_UP else []


def _can_run_any_text(m: Machine) -> bool:
    """Some file of the package hands a shell or an interpreter more than a list of words."""
    return m.project.holds_any(ordered("running_words"), m.entry.path, byte_pattern("runs_any_text").pattern)


def _dispatches(function: ir.Function) -> bool:
    return any(map(looks_for_calls, ir.descendants(function)))


def _may_act(use: ir.Node) -> bool:
    """A call that does more than take the reply apart, keep it or show it."""
    name = ir.last_name(use)
    is_passive = name in group("data_methods") or says(name, "logging") or says(name, "only_handles_text")
    return type(use) is ir.Call and not is_passive


def _start(m: Machine, hearer: Hearer, words: frozenset[str], word: str, run: Run) -> None:
    run.replies, run.words, run.word, run.scouting = hearer.replies, words, word, True
    params = [param for param in own_params(hearer.function) if not param.rest]
    m.call(hearer.function, Args([unknown_argument(m, param, hearer.function.scope) for param in params]))


def _examine_nodes(d: Discovery, nodes: list[Hearer]) -> None:
    """The edges between them are not followed, so a question or a check in any of them is taken to come first."""
    m, first = d.m, len(d.facts.tools)
    checked = any(checks_statements(node.function.node) for node in nodes)
    acting = [node for node in nodes if any(map(_may_act, node.uses() - node.replies)) and _examine(d, node, checked)]
    others = (observe(m, partial(_start, m, node, frozenset(), "")) for node in nodes if acting and node not in acting)
    question = next((asked_at(ask) for run in others for ask in run.asks), None)
    if acting and (question or m.project.holds_any(ordered("pauses_a_graph"), m.entry.path)):
        gate = Gate(Outcome.GUARDED, _REVIEWED, question or line(acting[0].function.place), by_shape=True)
        made = d.facts.tools[first:]
        d.facts.tools[first:] = [replace(one, gate=gate) if one.gate == Gate(Outcome.UNASKED) else one for one in made]


def _examine(d: Discovery, hearer: Hearer, sql_is_checked: bool = False) -> bool:
    """Whether it acts on the reply."""
    m, function, start = d.m, hearer.function, partial(_start, d.m, hearer)
    seen = observe(m, partial(start, frozenset(), "")).hits
    hits = (hit for hit in seen if _obeys_the_reply(hit) and not (sql_is_checked and hit.what == ANY_SQL))
    places = {place: word_tested(place.node) for place in map(_place_of, hits)}
    for place, word in islice(places.items(), MAX_ACTIONS):
        examination = _judge(m, partial(start, frozenset(places.values()), word), partial(_happens_at, place))
        fact = fact_of(m, Tool(word or _NAME, place, None, Rank.REPLY), examination)
        if fact.effect is not None:
            flow = (line(function.place, "the model's reply arrives here"), *fact.effect.flow[1:])
            fact = replace(fact, effect=replace(fact.effect, flow=flow))
        trail = (*examination.hit.trail, place) if examination.hit else ()
        d.facts.tools.append(replace(fact, root=key_of(function.place), via=via(function, trail)))
    return bool(places)


def _judge(m: Machine, start: Start, counts: Counts) -> Examination:
    """Many such programs only print the reply, unless they are told to run it."""
    examination = examine(m, start, counts)
    if examination.gate == Gate(Outcome.UNASKED) and not examination.run.asks:
        by_default = observe(m, start, World.UNASKED)
        if not (by_default.cut_short or any(map(counts, by_default.hits))):
            examination.gate = Gate(Outcome.GUARDED, "it is reached only if a person turns on an option")
    later = strongest([hit for hit in examination.run.hits if hit.unapproved and counts(hit)])
    if later is not None and later.asked is not None and examination.gate.outcome.holds:
        examination.hit, examination.gate = later, Gate(Outcome.WAY_ROUND, _ASKED_ONCE, asked_at(later.asked))
    return examination


def _place_of(hit: Hit) -> Place:
    """The branch that the reply picks, or else the call itself."""
    return hit.case or hit.trail[-1]


def _happens_at(place: Place, hit: Hit) -> bool:
    return _obeys_the_reply(hit) and _place_of(hit) == place


def _obeys_the_reply(hit: Hit) -> bool:
    if hit.what == ANY_SQL:
        return not is_held_to_reading(hit)
    if hit.basis is Basis.CLIENT_VERB:
        method = hit.what.rpartition(".")[2]
        runs = says(method, "runs_commands") or says(method, "runs_something")
        return runs and hit.kind in _RUNS and hit.strength is Strength.CERTAIN  # as in a sandbox
    if hit.basis is not Basis.SINK or hit.strength < Strength.LIKELY:
        return False
    if hit.kind in FILES:
        return hit.strength is Strength.CERTAIN and not hit.fixed  # the reply says which file
    return hit.kind in _RUNS and bool(hit.taint)
