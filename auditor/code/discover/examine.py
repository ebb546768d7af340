"""Judges one handler: what it can do, and whether a person's yes comes first and a no stops it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from auditor.code.facts import Gate, Outcome
from auditor.code.flow.answers import REFUSALS
from auditor.code.flow.asking import AS_AN_OBJECT, CANCELLABLE, GUESSED, PENDING
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Ask, Hit, Run, Strength, Supposing, World
from auditor.code.flow.values import CHANGED, FIRST_INPUT, Place, label_of
from auditor.code.knowledge.catalog import effects as known_effects
from auditor.code.knowledge.catalog import kind_by_name
from auditor.code.knowledge.words import says, verb
from auditor.code.syntax import ir
from auditor.model import Basis, Effect, EffectKind, Location

Start = Callable[[Run], object]
Counts = Callable[[Hit], bool]
_BASES, _KINDS = list(Basis), list(EffectKind)
RISKY_COMMANDS = "it asks only about commands that it rates as risky"
ONLY_LISTED = "it asks only about arguments that match a list, and no such list is complete"
FILES = (EffectKind.FILE_WRITE, EffectKind.FILE_DELETE)


@dataclass(slots=True)
class Examination:
    run: Run
    hit: Hit | None
    gate: Gate


def observe(m: Machine, start: Start, world: World = World.OPEN, refusal: str = REFUSALS[0]) -> Run:
    with m.walk(world) as run:
        run.refusal = refusal
        start(run)
    m.followed.update(run.entered)
    return run


def strongest(hits: list[Hit]) -> Hit | None:
    """Of calls about which nothing is known, the last is the likeliest to do the work."""

    def weight(hit: Hit) -> tuple[int, ...]:
        return -hit.strength, not hit.irreversible, _BASES.index(hit.basis), _KINDS.index(hit.kind), not hit.taint

    guesses = all(hit.strength is Strength.UNSEEN for hit in hits)
    return min(reversed(hits) if guesses else hits, key=weight, default=None)


def examine(m: Machine, start: Start, counts: Counts, run: Run | None = None) -> Examination:
    run = run or observe(m, start)
    effects = [hit for hit in run.hits if counts(hit)]
    best = strongest([hit for hit in effects if not _follows_a_no(hit)] or effects)
    if best is None:
        return Examination(run, None, Gate(Outcome.NO_EFFECT))
    if not run.asks:
        if run.rubber_stamp is not None:
            return Examination(
                run, best, Gate(Outcome.RUBBER_STAMP, "its gate can only say yes", line(run.rubber_stamp))
            )
        return Examination(run, best, Gate(Outcome.UNASKED))
    if _asks_about_something_else(run, counts):
        return Examination(run, best, Gate(Outcome.UNASKED))
    floor = best.strength
    grave = [hit for hit in run.hits if hit.strength >= floor and counts(hit)]
    # A helper that was followed to such an effect may not be followed in another world.
    leading = {place for hit in grave for place in hit.trail}
    takes_input = any(hit.taint for hit in grave)
    acts_later = any(hit.asked and hit.taint for hit in run.hits)
    jobs = {hit.trail[-1] for hit in run.hits if hit.asked and not hit.in_passing and hit.strength >= Strength.LIKELY}

    def matters(hit: Hit) -> bool:
        chosen = hit.strength >= Strength.LIKELY and hit.taint >= FIRST_INPUT and hit.basis is not Basis.SINK
        if floor > Strength.UNSEEN and hit.cut and hit.taint and not hit.asked and hit.trail[-1] in leading:
            return not hit.excused
        if hit.what != best.what and _follows_a_no(hit):
            return False
        if hit.in_passing and hit.kind in FILES and jobs and hit.trail[-1] not in jobs:
            return False  # such as a backup before the question
        if hit.kind is EffectKind.PROCESS and not (hit.taint or hit.asked) and acts_later and _opens_a_shell(hit):
            return False
        if hit.fixed and hit.kind is EffectKind.FILE_WRITE and takes_input:
            return False  # a record of the call
        if not hit.taint and hit.basis is Basis.CLIENT_VERB and (takes_input or hit.strength < Strength.LIKELY):
            return False  # the tool's own book-keeping, such as a rate limit
        same = hit.trail == best.trail and all(ask.form == PENDING for ask in run.asks)
        return counts(hit) and not hit.excused and (hit.strength >= floor > Strength.UNSEEN or chosen or same)

    fault = _fault(m, start, run, best, matters)
    hit, gate = fault if fault and not _holds_at_last(m, start, run, best, matters) else _flaw(run, best, matters)
    return Examination(run, hit, gate)


def _opens_a_shell(hit: Hit) -> bool:
    """A session is started, to which the command goes later."""
    return hit.program in known_effects().interpreters


def _follows_a_no(hit: Hit) -> bool:
    """A call that is named for noting a refusal, or for taking back a preview."""
    return hit.asked is not None and hit.basis is Basis.CLIENT_VERB and says(hit.what, "records_a_no")


def _is_answered_later(run: Run) -> bool:
    return any(ask.form in (PENDING, "later") for ask in run.asks)


def _asks_about_something_else(run: Run, counts: Counts) -> bool:
    """In a dispatcher, the questions come before another branch's effect and never before this one."""
    if not run.dispatching or run.lenient or _is_answered_later(run):
        return False
    asked = [hit for hit in run.hits if hit.asked]
    return any(hit.strength is Strength.CERTAIN for hit in asked) and not any(map(counts, asked))


def _fault(m: Machine, start: Start, run: Run, best: Hit, matters: Counts) -> tuple[Hit, Gate] | None:
    """A way to the effect without a yes."""
    question = next((ask for ask in run.asks if ask.form != PENDING), run.asks[0])
    dismissible = any(ask.form in ("elicitation", "content", CANCELLABLE) for ask in run.asks)
    refusals = REFUSALS if dismissible else REFUSALS[:1]
    trials = [(World.REFUSED, refusal, _IGNORED[refusal]) for refusal in refusals]
    for world, refusal, reason in [
        *trials,
        (World.BROKEN, REFUSALS[0], "an error or timeout while asking counts as yes"),
    ]:
        hit = _after_the_question(observe(m, start, world, refusal), matters)
        if hit is not None and hit.asked is not None:
            unknown_shape = world is World.REFUSED and hit.asked.form == GUESSED and not dismissible
            if unknown_shape and not _after_the_question(observe(m, start, world, AS_AN_OBJECT), matters):
                continue
            return hit, Gate(Outcome.DENIAL_IGNORED, reason, asked_at(hit.asked))
    unasked = observe(m, start, World.UNASKED)
    run.policies, run.untried = unasked.policies, not unasked.asks
    if hit := strongest([hit for hit in unasked.hits if matters(hit)]):
        if question.form == PENDING:
            return hit, Gate(Outcome.UNASKED, "the model itself can say that it was confirmed", asked_at(question))
        reason = "some path reaches the effect without the question" if unasked.asks else "by default it does not ask"
        return hit, Gate(Outcome.WAY_ROUND, reason, asked_at(question), off_by_default=not unasked.asks)
    rated = any(test.taint >= FIRST_INPUT and says(label_of(test), "rating") for test in unasked.policies)
    if rated and best.kind is EffectKind.SHELL and not run.lenient:
        return best, Gate(Outcome.WAY_ROUND, RISKY_COMMANDS, asked_at(question))
    if unasked.policies and _passes_ordinary_calls(m, start, matters):
        return best, Gate(Outcome.WAY_ROUND, ONLY_LISTED, asked_at(question))
    return None


def _passes_ordinary_calls(m: Machine, start: Start, matters: Counts) -> bool:
    """With arguments that match none of its patterns, it comes to the effect, and to no question."""

    def ordinarily(run: Run) -> None:
        run.supposing = Supposing.ORDINARY_CALL
        start(run)

    trial = observe(m, ordinarily, World.UNASKED)
    return trial.unmatched and not (trial.asks or trial.cut_short) and any(map(matters, trial.hits))


def _after_the_question(run: Run, matters: Counts) -> Hit | None:
    return strongest([hit for hit in run.hits if hit.asked and matters(hit)])


def _holds_at_last(m: Machine, start: Start, run: Run, best: Hit, matters: Counts) -> bool:
    """A tool loop's last question is a gate by itself, so an earlier one is about something else, such as a limit."""
    steps = [
        ask.trail[0] for ask in run.asks if ask.trail and best.trail and ask.trail[0].node.end < best.trail[0].node.end
    ]
    if not run.lenient or len(set(steps)) < 2:
        return False
    earlier = Place(steps[-1].module, ir.Node(0, steps[-1].node.start))

    def without_the_others(trial: Run) -> None:
        trial.prelude = (earlier,)
        start(trial)

    last = observe(m, without_the_others)
    return bool(last.asks) and _fault(m, without_the_others, last, best, matters) is None


_IGNORED = {
    "decline": "the effect still happens after a no",
    "cancel": "the effect still happens when the person dismisses the question",
    "accept": "a form that is sent back with a no in it counts as yes",
}


def _flaw(run: Run, best: Hit, matters: Counts) -> tuple[Hit, Gate]:
    """What is wrong with a gate that holds, if anything."""
    changed = strongest([hit for hit in run.hits if hit.taint & CHANGED and hit.asked and matters(hit)])
    if changed is not None and run.changed is not None:
        return changed, Gate(Outcome.CHANGED, "an argument is changed after the person saw it", line(run.changed))
    question = best.asked or run.asks[0]
    if run.lenient and _asks_on_another_path(run):
        return best, Gate(Outcome.UNASKED)
    if best.taint >= FIRST_INPUT and all(ask.shown & -FIRST_INPUT == 0 for ask in run.asks) and not run.lenient:
        if run.dispatching and any(not says(label_of(test), "policy") for test in run.policies):
            return best, Gate(Outcome.UNASKED)  # a question that the loop puts now and then, such as at a limit
        return best, Gate(Outcome.THIN, "the question shows none of the arguments", asked_at(question))
    reason = f"a person is asked first ({question.what.strip('. ')}), and a no stops it"
    return best, Gate(Outcome.GUARDED, reason, asked_at(question), untried=run.untried)


def _asks_on_another_path(run: Run) -> bool:
    """Nothing happens after a question, and it is no policy that sends a call past it."""
    if any(hit.asked for hit in run.hits) or _is_answered_later(run):
        return False
    return bool(run.policies) and not any(says(label_of(test), "policy") for test in run.policies)


def line(place: Place, label: str = "") -> Location:
    return place.module.line(place.node, label)


def key_of(place: Place) -> str:
    return f"{place.module.path}:{place.node.start}"


def asked_at(ask: Ask) -> Location | None:
    return line(ask.trail[-1]) if ask.trail else None


def effect_of(hit: Hit, name: str, origin: Location, own: Place | None = None) -> Effect:
    """The effect with its code flow. A call that could do anything is judged by the tool's name."""
    by_name = hit.strength is Strength.UNSEEN and hit.basis is not Basis.ASSUMED
    what = " ".join(hit.what.split())[-80:].strip(". ") or "a call that cannot be followed"
    inside = (n for n, place in enumerate(hit.trail) if own and own.holds(place))  # wrappers before it say nothing
    calls = hit.trail[next(inside, 0) : -1]
    steps = [line(place, f"calls {ir.last_name(place.node) or 'this'}") for place in calls] + [
        line(place, what) for place in hit.trail[-1:]
    ]
    kind = kind_by_name(name) if by_name and hit.basis is not Basis.SINK else hit.kind
    basis = Basis.NAME if by_name else hit.basis
    return Effect(kind, basis, what, (origin, *dict.fromkeys(steps)), hit.irreversible and not by_name)


def lost_in(run: Run) -> tuple[Location, ...]:
    places = [(place, why) for place, why in run.lost]
    unseen = [hit for hit in run.hits if hit.basis is Basis.CLIENT_VERB and hit.taint]
    unseen = [hit for hit in unseen if _could_do_anything(hit) or (_says_nothing(hit) and not run.reading)]
    places += [
        (hit.trail[-1], f"nothing is known about {hit.what[-60:].strip('. ') or 'this call'}")
        for hit in unseen
        if hit.trail
    ]
    return tuple(line(place, why) for place, why in list(dict.fromkeys(places))[:5])


def _could_do_anything(hit: Hit) -> bool:
    return hit.strength is Strength.UNSEEN or says(hit.what.rpartition(".")[2], "runs_anything")


def _says_nothing(hit: Hit) -> bool:
    """A client's method that has no verb."""
    return hit.strength is Strength.WEAK and not verb(hit.what.rpartition(".")[2])


def function_around(place: Place) -> Place:
    functions = [node for node in place.module.path_to(place.node.start, place.node.end) if type(node) is ir.Function]
    named = [node for node in functions if node.name not in ("", ir.STATIC_BLOCK)]
    return Place(place.module, (named or functions)[-1] if functions else place.node)
