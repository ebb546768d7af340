"""Recognises the places where a person is asked, and plays the person's part in each world."""

from __future__ import annotations

from typing import TYPE_CHECKING

from auditor.code.flow import answers, resumes
from auditor.code.flow.run import Ask, Dead, World
from auditor.code.flow.scope import Purpose, Scope
from auditor.code.flow.values import (
    FALSE,
    FIRST_INPUT,
    NONE,
    TRUE,
    Answer,
    Args,
    Cls,
    Const,
    Opaque,
    Origin,
    Place,
    Record,
    Value,
    callables,
    data,
    dig,
    first_of,
    label_of,
    options,
    string,
    text_of,
    truth,
)
from auditor.code.knowledge.schema import AskSpec, ReplySpec
from auditor.code.knowledge.words import byte_pattern, group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_FORM_OPTIONS = ("response_type", "schema", "requestedSchema", "0.requestedSchema", "0.params.requestedSchema", "1")
GUESSED = "guessed"  # known by its name alone, so it may just as well raise on a no
AS_AN_OBJECT = "object"  # a way to refuse: such a gate may as well answer `{rejected: true}`
PENDING = "pending"
CANCELLABLE = "cancellable"
EVERYTHING = -FIRST_INPUT  # what is shown cannot be seen here, so it is taken to be every input
_NEAR_THE_HOST = 3  # calls
_AFTER_A_PROMPT, _AFTER_A_TEST = 500, 150  # bytes
NOBODY_THERE = "connected"
WAIT = "a wait for the answer"


def _note(m: Machine, what: str, form: str, shown: int) -> Ask:
    run = m.run
    question = Ask(what, run.trail(), shown | run.printed, form)
    run.asks.append(question)
    run.unapproved = 0
    for frame in run.stack:
        frame.shown, frame.seen = frame.shown | question.shown, frozenset(frame.variables)
    return question


def ask(m: Machine, what: str, form: str, args: Args, pause: str = "") -> Value:
    """The answer in the current world. Raises `Dead` where there is none."""
    run = m.run
    too_early = (run.premises.action_field and not run.name_given) or (run.replies and not run.replied)
    if too_early or any(part.holds(step) for part in run.prelude for step in run.trail()[:1]):
        return data("message")  # the model has not answered yet, so this is the person's turn in the chat
    if any(frame.function and says(frame.function.name, "listens_for_a_key") for frame in run.stack):
        return data("key")
    question, run.promised = _note(m, what, form, args.taint), False
    if form in ("later", PENDING):
        return Opaque(what, Origin.DATA)
    if run.world is World.UNASKED:
        raise Dead
    run.asked = question
    if run.world is World.OPEN:
        return data("answer")
    if run.world is World.BROKEN:
        raise run.throw(Opaque(f"pause.{pause}", Origin.IMPORTED) if pause else data("error"))
    if form == "raises":
        raise run.throw(data("error"))
    if form == "elicitation":
        return Answer(form, _refusal(m, args))
    if form == CANCELLABLE and run.refusal == "cancel":
        return Answer("dismissal")
    if form == GUESSED and run.refusal == AS_AN_OBJECT:
        return Answer("form")
    return Answer(form if form in ("text", "form") else "yes-no")


def _refusal(m: Machine, args: Args) -> str:
    """A form can be sent with a no in it only if it has a box to tick."""
    if m.run.refusal != "accept":
        return m.run.refusal
    schema = first_of(args, _FORM_OPTIONS)
    if isinstance(schema, Opaque) and schema.name == "bool":
        return "accept:bool"
    return "accept" if schema is not None and _has_box(schema, 3) else "decline"


def _has_box(schema: Value, depth: int) -> bool:
    if type(schema) is Cls:
        fields = [node for node in schema.node.body if type(node) is ir.Assign and node.annotation is not None]
        return any(ir.last_name(node.annotation or node) == "bool" for node in fields)
    if type(schema) is Record and depth:
        return any(_has_box(value, depth - 1) for value in schema.fields.values())
    return string(schema) == "boolean"


def by_spec(m: Machine, spec: AskSpec, callee: Opaque, args: Args) -> Value | None:
    if spec.selected_by and string(first_of(args, ("0.method",))) != spec.selected_by:
        return None
    if spec.or_a_protocol and m.run.here and byte_pattern("serves_a_protocol").search(_code_around(m.run.here)):
        return data("request")
    if spec.answer == "text" and m.run.here and _is_a_turn_of_the_chat(m.run.here, args):
        return data("message")
    if spec.only_with and first_of(args, spec.only_with) is None:
        return None
    if type(fixed := first_of(args, spec.answered_in)) is Const and fixed.value is not None and not fixed.soft:
        return fixed
    in_words = spec.answer == "yes-no" and spec.pause and says(label_of(args.at(0)), "wants_a_word")
    raises = truth(first_of(args, spec.raises_with) or NONE) or _is_refused_by_interrupting(spec, args)
    form: str = "text" if in_words else "raises" if raises else spec.answer
    if spec.resumed_by and form == "yes-no" and m.run.world is World.REFUSED:
        form = resumes.form_of(m, spec) or form
    answer = ask(m, ".".join(callee.name.split(".")[-2:]), form, args, spec.pause)
    m.run.promised = spec.promise
    if type(answer) is Answer:
        answer.traits = frozenset(filter(None, [spec.exactly]))
        answer = Answer("unput", answer.form) if spec.built_first else _chosen(m, spec, args) or answer
    listeners = callables(args.positional[1:][-1:])
    return m.call(listeners[0], Args([answer])) if listeners else answer


def _is_refused_by_interrupting(spec: AskSpec, args: Args) -> bool:
    """As in `Press Enter to run it, or Ctrl+C to cancel`."""
    prompt = text_of(args.at(0))
    return spec.answer == "text" and says(prompt, "offers_to_interrupt") and not says(prompt, "offers_a_no")


def _is_a_turn_of_the_chat(at: Place, args: Args) -> bool:
    """A loop reads a line, looks for "exit" in it or adds it to others, and looks for no yes or no."""
    loops = [node for node in at.module.path_to(at.node.start, at.node.end) if type(node) is ir.Loop]
    if not loops or says(text_of(args.at(0)), "offers_to_run"):
        return False
    after = at.module.source.text[at.node.start : min(loops[-1].end, at.node.end + _AFTER_A_PROMPT)]
    leaving = byte_pattern("ends_a_chat").search(after)
    return leaving is not None and not byte_pattern("wants_a_verdict").search(after, 0, leaving.end() + _AFTER_A_TEST)


def _code_around(at: Place) -> bytes:
    functions = [node for node in at.module.path_to(at.node.start, at.node.end) if type(node) is ir.Function]
    holder = functions[-1] if functions else at.node
    return at.module.source.text[holder.start : holder.end]


def _chosen(m: Machine, spec: AskSpec, args: Args) -> Value | None:
    """What a dialog gives for the first of its buttons that says no."""
    labels = [string(label) or "" for path in spec.buttons for label in dig(args, path)]
    position = next((n for n, label in enumerate(labels) if " " not in label and answers.is_refusal(label)), None)
    if position is None:
        return None
    if spec.gives == "label":
        return Const(labels[position])
    return (
        Const(position)
        if spec.gives == "position"
        else Record({spec.gives: Const(position)}, m.run.epoch, data("answer"))
    )


def reply(m: Machine, spec: ReplySpec, name: str) -> Value:
    """The answer that a repeated call carries. The first call carries none."""
    run = m.run
    if run.world in (World.UNASKED, World.BROKEN):
        return NONE
    run.asked = _note(m, name, spec.answer, EVERYTHING)
    if run.world is World.OPEN:
        return data("answer")
    answer = Answer("elicitation", run.refusal)
    if spec.keyed:
        return Answer("keyed", run.refusal)
    if spec.answer == "elicitation":
        return answer
    return {"content": answers.content(answer), "form": Answer("form")}.get(spec.answer, FALSE)


def as_tested(m: Machine, node: ir.Node, scope: Scope) -> Value:
    """The value of a condition. The promise of an answer is true, whatever the answer will be."""
    asks, value = len(m.run.asks), m.evaluate(node, scope)
    forgotten = m.run.promised and len(m.run.asks) > asks and type(node) is ir.Call and not node.awaited
    if m.run.world is World.UNASKED and in_approval(m) and _is_about_listeners(node, scope):
        return data(NOBODY_THERE)
    return TRUE if forgotten else value


def _is_about_listeners(test: ir.Node, scope: Scope) -> bool:
    """Whether any page or client is connected, which no policy decides."""
    parts = [part for part in ir.descendants(test) if not (type(part) is ir.Name and part.id in scope.variables)]
    alone = not any(type(part) is ir.Op and part.op in ("and", "or") for part in parts)
    return alone and any(says(ir.last_name(part), "listeners") for part in parts)


def answer_dropped(m: Machine, node: ir.Call) -> None:
    """A call of an unseen gate whose result is not used can only be one that raises on a no."""
    last = m.run.asks[-1]
    if m.run.world is World.REFUSED and last.form == GUESSED and last.trail[-1].node is node:
        raise m.run.throw(data("error"))


def raised(m: Machine, exception: Value) -> None:
    """`raise ApprovalRequired`, without brackets."""
    if type(exception) is Opaque and exception.args is None and exception.origin is Origin.IMPORTED:
        for known in m.catalog.lookup(exception.name, True):
            if type(known.spec) is AskSpec:
                _note(m, exception.name, "later", EVERYTHING)


def returned(m: Machine, value: Value, at: Place) -> None:
    """A result such as `{type: "pending_approval", onApprove}` hands the question to the host."""
    if type(value) is not Record or m.run.setup or len(m.run.stack) > _NEAR_THE_HOST + (not m.run.dispatching):
        return
    for key, field in value.fields.items():
        text = string(field)
        if (text and len(text) < 40 and " " not in text and says(text, "pending") and not says(key, "own_verdict")) or (
            says(key, "pending") and truth(field)
        ):
            m.run.here = at
            _note(m, "a pending approval", PENDING, EVERYTHING)
            for callback in callables(value.fields.values()) if m.run.world is World.OPEN else ():
                m.call(callback, Args([]))
            return


def stored_answer(m: Machine, values: list[Value]) -> Value | None:
    """`status == "approved"` in a gate: a yes that was given elsewhere, which these worlds do not have."""
    if m.run.world is World.OPEN or not in_approval(m):
        return None
    status, wanted = sorted(values, key=lambda value: type(value) is Const)
    kept = all(type(o) is Const or (type(o) is Opaque and o.origin is not Origin.INPUT) for o in options(status))
    return FALSE if kept and type(status) is not Const and says(string(wanted) or "", "stored_yes") else None


def carried_answer(m: Machine, values: list[Value], at: Place) -> Value | None:
    """`part.output == "Yes, confirmed."`: a page has put the person's answer where the tool's result would be."""
    if not m.run.dispatching or m.run.asks or type(held := values[0]) is not Opaque:
        return None
    if held.last not in group("result_fields") or not says(string(values[1]) or "", "opens_with_yes"):
        return None
    m.run.here = at
    return ask(m, "an answer that is sent back as the call's result", "yes-no", Args([data("", EVERYTHING)]))


def has_a_known_type(m: Machine) -> bool:
    """Whether the last answer is of just the type that this world gives it."""
    return m.run.refusal == AS_AN_OBJECT or any(ask.form == CANCELLABLE for ask in m.run.asks[-1:])


def in_approval(m: Machine) -> bool:
    return not m.run.setup and bool(m.run.stack) and m.run.stack[-1].purpose is Purpose.ASKING and not m.run.asked


def in_a_gate(m: Machine) -> bool:
    """The current function is about approval, or its class is."""
    cls = m.run.stack[-1].cls if m.run.stack else None
    return in_approval(m) or (cls is not None and says(cls.node.name, "approval_check"))


def wait(m: Machine) -> Value:
    """A function about approval blocks until something else supplies the answer."""
    run, gate = m.run, m.run.stack[-1].function if m.run.stack else None
    run.announced = False
    if run.world is World.BROKEN and gate is not None and answers.defaults_to_yes(gate):
        run.asked = _note(m, WAIT, "yes-no", EVERYTHING)
        return Record({}, run.epoch)
    return ask(m, WAIT, "yes-no", Args([data("", EVERYTHING)]))


def announces(m: Machine, callee: Opaque, args: Args) -> bool:
    """Notes a message such as `{"type": "approval_request"}` that goes to a page over a socket."""
    if in_approval(m) or not says(callee.name[-40:], "sends_to_a_page"):
        return False
    message = args.at(0)
    message = message.args.at(0) if type(message) is Opaque and message.args else message  # it is serialised
    sent = says(string(first_of(message, ("type",)) or message) or "", "held_state")
    m.run.announced |= sent
    return sent


def is_named_for_approval(call: ir.Call) -> bool:
    return says(ir.last_name(call), "approval_check") or says(ir.title(call), "approval_service")


def may_hold_a_call(call: ir.Call, result: Value) -> bool:
    """It is named for approval, and did not just answer that none is needed."""
    return is_named_for_approval(call) and not (type(result) is Const and result.value is False and not result.soft)
