"""How a person's no behaves when code inspects it."""

from msgspec.structs import replace

from auditor.code import gist
from auditor.code.flow.values import FALSE, NONE, TRUE, Answer, Const, Opaque, Record, Value, data, label_of, string
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

REFUSALS = ("decline", "cancel", "accept")  # the last is a form that was sent with its box unticked
NO_REASON = data("answer")  # what a person may add to a no, and need not
BOOLEAN, LOWER, UPPER, LINE = "boolean", "lower", "upper", "line"  # the traits of an answer
_PLAIN_TYPES = {"text": "str", "form": "dict"}


def is_refusal(text: str) -> bool:
    return says(text, "refusal") or text.strip().lower() in group("foreign_refusals")


def member(answer: Answer, name: str) -> Value:
    if answer.form == "unput":
        return Answer(answer.action) if name in group("putting_methods") else answer
    if answer.form == "keyed":
        return Answer("elicitation", answer.action)
    if answer.form == "elicitation":
        if name == "action":
            return Const(answer.action.partition(":")[0])
        if name in ("data", "content"):
            return content(answer)
    if answer.form == "text":
        return Answer(answer.form, answer.action)
    if says(name, "explanation"):
        return NO_REASON
    return TRUE if is_refusal(name) else Answer("yes-no")


def tidied(answer: Answer, method: str) -> Answer:
    """After a call such as `lower` or `strip`."""
    traits = answer.traits - {BOOLEAN}
    if case := next((case for case in (LOWER, UPPER) if method in group(f"{case}_casing_methods")), None):
        return replace(answer, traits=traits - {LOWER, UPPER} | {case})
    return replace(answer, traits=traits - {LINE})


def _cannot_be(answer: Answer, text: str) -> bool:
    misspelled = {
        BOOLEAN: text.lower() not in ("true", "false"),  # as which it may be printed
        LOWER: text != text.lower(),
        UPPER: text != text.upper(),
        LINE: text.isalpha(),
    }
    return any(misspelled[trait] for trait in answer.traits)


def content(answer: Answer) -> Value:
    if not answer.action.startswith("accept"):
        return NONE
    return Answer("yes-no" if answer.action.endswith(":bool") else "form")


def equals(answer: Answer, other: Value) -> Const | None:
    """The person gives whichever no the code knows."""
    if answer.form in ("dismissal", "unput") or ((text := string(other)) and _cannot_be(answer, text)):
        return FALSE
    if type(other) is Const and not isinstance(other.value, str):
        if other.value is None:
            return None if answer.form == "yes-no" else FALSE
        return Const(not other.value and answer.form == "yes-no")
    if type(other) is Const or isinstance(other, Opaque):
        return Const(is_refusal(other.last if isinstance(other, Opaque) else label_of(other)))
    return FALSE


def parsed(answer: Answer, parser: str) -> Value:
    """A no is still one after it was parsed or validated."""
    result = Answer("yes-no") if answer.form == "text" else answer
    return Record({"success": TRUE, "data": result}, 0) if "safe" in parser else result


def matches(pattern: Value) -> Const:
    """Whether a regular expression accepts a no."""
    return Const(is_refusal(label_of(pattern)))


def type_of(answer: Answer) -> Const:
    """As JavaScript's `typeof` names it."""
    return Const({"dismissal": "symbol", "yes-no": "boolean", "text": "string"}.get(answer.form, "object"))


def of_all(verdicts: list[Value]) -> Value | None:
    """`all` or `any` of some answers, each of which is a no."""
    refused = all(type(verdict) is Answer and verdict.form == "yes-no" for verdict in verdicts)
    return verdicts[0] if verdicts and refused else None


def is_instance(answer: Answer, names: list[str]) -> Value:
    if answer.form == "elicitation":
        action = answer.action[:6]
        told = [name for name in names if any(refusal[:6] in name.lower() for refusal in REFUSALS)]
        return Const(any(action in name.lower() for name in told)) if told else data("answer")
    if (plain := _PLAIN_TYPES.get(answer.form)) and all(name in ("bool", *_PLAIN_TYPES.values()) for name in names):
        return Const(plain in names)
    if any(map(is_refusal, names)):
        return TRUE
    return FALSE if any(says(name, "consent") for name in names) else data("answer")


def defaults_to_yes(gate: ir.Function) -> bool:
    """It ends by reading a reply without a verdict, such as one that reports an error, as a yes."""
    match gist.result(gate):
        case ir.Call(func=ir.Attr(name="get"), args=[ir.Lit(value=str(field)), ir.Lit(value=True)]):
            return says(field, "holds_a_verdict")
        case ir.Op(op="??" | "or", operands=[ir.Attr(name=field), ir.Lit(value=True)]):
            return says(field, "holds_a_verdict")
    return False
