"""Operators and comparisons."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec.structs import replace

from auditor.code.flow import (
    answers,
    asking,
    batches,
    classes,
    command_line,
    containers,
    empty_lists,
    getters,
    indirect,
    members,
    name_patterns,
    orderings,
    ordinary,
    reply_text,
    selection,
    tool_calls,
)
from auditor.code.flow.branches import UNSET, as_condition, fork
from auditor.code.flow.defaults import at_start, is_unset_variable, unless_changed
from auditor.code.flow.run import World
from auditor.code.flow.texts import cannot_be, concatenate, leading
from auditor.code.flow.values import (
    FALSE,
    HEAD,
    HOLE,
    NONE,
    TRUE,
    Answer,
    Args,
    Cls,
    Const,
    Func,
    Instance,
    Opaque,
    Origin,
    Place,
    Record,
    Selector,
    Seq,
    Text,
    Union,
    Value,
    data,
    elements,
    fields_of,
    is_handed_in,
    is_none,
    join,
    label_of,
    options,
    present,
    soften,
    softness,
    string,
    taint_of,
    text_of,
    truth,
)
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine
    from auditor.code.flow.scope import Scope

MAX_CONDITIONS = 24


def operate(m: Machine, node: ir.Op, scope: Scope) -> Value:
    op, operands = node.op, node.operands
    if op in ("and", "or", "??") and len(operands) <= MAX_CONDITIONS:
        return _short_circuit(m, op, operands, scope)
    if op == "?":
        test = asking.as_tested(m, operands[0], scope)
        return _choose(m, scope, at_start(m, test), operands[1], operands[2])
    if op == "filter" and not m.run.setup and (m.run.asks or ir.has_call(operands[0])) and ir.has_call(operands[1]):
        test = asking.as_tested(m, operands[0], scope)
        return join(present(fork(m, scope, test, lambda: m.evaluate(operands[1], scope), lambda: NONE)) or [NONE])
    if op == "filter" and m.run.dispatching:
        tool_calls.narrow(operands[0], scope)
    if op == "del":
        return _delete(m, operands[0], scope)
    if (op == "==" or op in ir.ORDERINGS) and (searched := orderings.search(m, node, scope)):
        return _by_position(m, *searched)
    values = [asking.as_tested(m, part, scope) if op == "not" else m.evaluate(part, scope) for part in operands]
    if op == "not":
        if m.run.world is World.UNASKED and is_unset_variable(values[0]):
            return TRUE if asking.in_approval(m) else Const(True, values[0].soft)  # the gate has not been set up
        values = [as_condition(m, at_start(m, values[0]))]
        verdict = truth(values[0])
        if verdict is None and _is_a_flag(values[0]):
            return values[0]  # just as unknown, and still that flag
        return undecided(values) if verdict is None else Const(not verdict, softness(values[0]))
    if m.run.word and (chosen := reply_text.compare(m, op, values)):
        return chosen
    if op == "==" and _is_a_flag(values[0]) and type(values[1]) is Const and type(values[1].value) is bool:
        return values[0]
    if op == "==" and operands[0] in m.run.premises.subjects:
        values[0] = tool_calls.ACTION
    if op == "in" and m.run.ordinary and (matched := ordinary.contains(m, values[1], values[0], scope)):
        return matched
    if op == "==":
        known = selection.compare(m, node, values, scope) or _unset(m, values) or asking.stored_answer(m, values)
        return known or asking.carried_answer(m, values, Place(scope.module, node)) or _pairwise(values[0], values[1])
    if op == "in":
        known = command_line.holds(values[1], values[0]) or batches.holds(m, values[1], values[0], node)
        return known or contains(m, values[1], values[0], operands[1], scope)
    if op in ir.ORDERINGS:
        return orderings.by_rank(m, op, *values) or undecided(values)
    if op == "&" and (refusal := answers.of_all(values[1:]) or answers.of_all(values[:1])):
        return refusal
    if op == "isinstance":
        return _is_instance(m, values[0], values[1])
    if op == "+" or (op == "|" and all(type(value) is Seq for value in values)):
        return _add(m, values, Place(scope.module, node))
    if op == "%" and type(values[1]) is Selector and string(values[0]):
        return values[1]  # with a prefix
    if op in ("/", "%") and (op == "/" or string(values[0]) is not None):
        return Opaque("pathlib.Path" if op == "/" else "", Origin.DATA, leading(values), args=Args(values))
    if op == "|" and all(type(value) is Record for value in values):
        fields = {key: item for value in values if type(value) is Record for key, item in value.fields.items()}
        return Record(fields, m.run.epoch, taint=taint_of(values))
    if op == "|" and scope.module.python and (chain := indirect.piped(m, values)):
        return chain
    if op == "yield":
        scope.yields.append(values[0])
        if says(kind := _kind_of_event(values[0]), "about_approval") and not m.run.setup:
            m.run.here = Place(scope.module, node)
            return asking.ask(m, f"yield {kind}", asking.GUESSED, Args(values))
    elif op == "enter":
        return join(values[0].items) if type(values[0]) is Seq else members.entered(m, values[0])
    elif op == "typeof" and type(values[0]) is Answer and asking.has_a_known_type(m):
        return answers.type_of(values[0])
    elif op == "filter":
        return NONE if truth(values[0]) is False and not softness(values[0]) else values[1]
    elif op == ",":
        return values[-1]
    elif op == ir.TOO_DEEP:
        m.run.here, m.run.cut_short = Place(scope.module, node), True
        m.run.lose_track("expressions are nested too deeply to follow")
    elif op == "regex":
        return Opaque("RegExp", Origin.DATA, args=Args(values))
    return undecided(values)


def _is_a_flag(value: Value) -> bool:
    return isinstance(value, Opaque) and says(value.last, "approval_flag")


def _delete(m: Machine, item: ir.Node, scope: Scope) -> Value:
    if type(item) is ir.Index and not m.run.setup:
        owner, key = m.evaluate(item.owner, scope), m.evaluate(item.key, scope)
        if type(owner) is Instance and classes.declaration(m, owner.cls, "__delitem__"):
            m.run.here = Place(scope.module, item)
            m.call(m.member(owner, "__delitem__"), Args([key]))
    return NONE


def _by_position(m: Machine, holder: Value, item: Value, present: bool) -> Value:
    found = contains(m, holder, item, None, None)
    return Const(bool(found.value) is present, found.soft) if type(found) is Const else found


def _kind_of_event(event: Value) -> str:
    return event.cls.node.name if type(event) is Instance else _said_by(fields_of(event))


def _said_by(fields: dict[str, Value]) -> str:
    """An event's type, with any field that asks its receiver for approval."""
    return " ".join([string(fields.get("type")) or "", *(key for key in fields if says(key, "approval_flag"))]).strip()


def undecided(values: list[Value]) -> Value:
    """A result that is not known, named after what it depends on."""
    origin, bits = Origin.DATA, 0
    for value in values:
        bits |= value.taint
        if isinstance(value, Opaque) and value.origin is Origin.INPUT:
            origin = value.origin
    label = " ".join([label_of(value, 1) for value in values[:3]])[-160:].replace(".", " ")
    return Opaque(label, origin, bits & ~HEAD)


def _choose(m: Machine, scope: Scope, test: Value, yes: ir.Node, no: ir.Node) -> Value:
    verdict, setting = truth(test), softness(test)
    if verdict is not None and setting and m.run.setup:
        chosen, other = m.evaluate(yes if verdict else no, scope), m.evaluate(no if verdict else yes, scope)
        if type(chosen) is Const and type(other) is Const:
            return soften(chosen, setting)
        return replace(both, default=chosen) if type(both := join([chosen, other])) is Union else both
    result = fork(m, scope, test, lambda: m.evaluate(yes, scope), lambda: m.evaluate(no, scope))
    return containers.as_picked(result, test.taint)


def _short_circuit(m: Machine, op: str, operands: list[ir.Node], scope: Scope) -> Value:
    if len(operands) == 1:
        return m.evaluate(operands[0], scope)
    left = m.evaluate(operands[0], scope) if op == "??" else asking.as_tested(m, operands[0], scope)
    rest: list[Value] = []

    def right() -> Value:
        if op == "and" and m.run.dispatching:
            tool_calls.narrow(operands[0], scope)
        rest.append(_short_circuit(m, op, operands[1:], scope))
        return rest[-1]

    if op != "and" and type(left) is Selector:
        return left  # a call that names no tool runs none
    if op != "and" and left is answers.NO_REASON:
        return right()
    if op != "and" and type(left) is Const and left.soft and (left.value is None or (op == "or" and not left.value)):
        return _fallback(right(), left)
    if op == "??":
        given = [option for option in options(left) if not is_none(option)]
        if not given:
            return right()
        vague = len(given) < len(options(left)) or any(isinstance(option, Opaque) for option in given)
        return _or_default(join(given), right()) if vague else left
    stops = op == "or"
    decided = truth(left) is not None

    def short() -> Value:
        if decided:
            return left
        kept = [option for option in options(left) if truth(option) is not (not stops)]
        return join(kept) if stops else Opaque(label_of(left, 1)[-120:], _origin(left), left.taint & ~HEAD)

    result = fork(m, scope, left, short, right) if stops else fork(m, scope, left, right, short)
    if not decided and not rest and any(type(part) is ir.Op and part.op in ("not", "==") for part in operands):
        return Const(stops)  # the other side did not come back, so the first one settled the condition
    if not stops and rest and type(rest[0]) is Selector:
        return rest[0]  # `call && call.name`
    if decided or type(result) is Const:
        return join([left]) if decided and softness(left) and truth(left) is stops and m.run.setup else result
    if rest and type(rest[0]) is Answer and not stops and truth(rest[0]) is False:
        return rest[0]
    if rest and type(rest[0]) is Const and truth(rest[0]) is stops and (not stops or rest[0].value is True):
        return rest[0]  # `x and False`, `x or True`
    outcomes = [option for option in options(result) if type(option) is Const]
    if stops and len(outcomes) == 1 and len(options(result)) == 2 and not decided:
        return _or_default(short(), outcomes[0])
    return result


def _origin(value: Value) -> Origin:
    by_model = any(isinstance(option, Opaque) and option.origin is Origin.INPUT for option in options(value))
    return Origin.INPUT if by_model else Origin.DATA


def _fallback(value: Value, unset: Const) -> Value:
    """`setting or fallback`, where the setting is unset by default."""
    if type(value) is Const:
        return Const(
            value.value, value.soft or unset.soft, value.at, value.other or (None if value.value else unset.other)
        )
    return unless_changed(value, unset.other) if unset.other is not None and type(value) in (Record, Seq) else value


def _or_default(given: Value, fallback: Value) -> Value:
    """`options.mode ?? "ask"`, where nothing is known of the options: the fallback is the default."""
    if type(fallback) is Selector:
        return fallback  # `aliases[name] ?? name`
    is_a_setting = (is_handed_in(given) and not given.taint) or getters.is_a_switch(given, or_enabling=True)
    if isinstance(given, Opaque) and is_a_setting and type(fallback) is Const and fallback.value is not None:
        return soften(fallback, given.last)
    return join([given, fallback])


def _unset(m: Machine, values: list[Value]) -> Value | None:
    """`option is None` in a helper that works out a default."""
    if m.run.setup and m.run.stack and all(map(is_none, values)) and softness(values[0]):
        return Const(True, UNSET)
    return None


def _pairwise(left: Value, right: Value) -> Value:
    if type(left) is not Union and type(right) is not Union:
        return equal(left, right) or undecided([left, right])
    results = [equal(a, b) for a in options(left)[:12] for b in options(right)[:12]]
    if all(result is not None and result.value is results[0].value for result in results if results[0] is not None):
        return results[0] or undecided([left, right])
    return undecided([left, right])


def equal(left: Value, right: Value) -> Const | None:
    if type(right) is Answer or (type(left) is Const and type(right) is not Const):
        left, right = right, left
    if type(left) is Answer:
        return answers.equals(left, right)
    if type(right) is not Const:
        return None
    if type(left) is Const:
        if left.other is not None or right.other is not None:
            flag = right if left.other is not None else left
            return Const(False, left.soft or right.soft) if flag.value is not None and flag.other is None else None
        same = left.value == right.value or orderings.is_numbered(left, right) or orderings.is_numbered(right, left)
        return Const(same, left.soft or right.soft)
    if type(left) is Instance and left.args is not None:
        return FALSE if right.value is None or not classes.may_equal_a_constant(left.cls) else None
    if type(left) in (Func, Cls, Record, Seq):
        return FALSE if right.other is None else None  # a field that starts empty may have been given it
    return FALSE if type(left) is Text and (right.value is None or cannot_be(left, right)) else None


def contains(m: Machine, holder: Value, item: Value, written: ir.Node | None, scope: Scope | None) -> Value:
    if type(item) is Selector:
        return selection.among(m, holder, written, scope)
    if m.run.title and string(item) == m.run.title and (absent := empty_lists.lacks(m, holder, written)):
        return absent
    if type(holder) is Selector and (tested := name_patterns.by_method(m, "includes", item)):
        return tested
    if type(holder) is Const and (verdict := _is_in_text(holder, item)):
        return verdict
    if type(holder) is Answer:
        return answers.equals(answers.tidied(holder, "strip"), item) or undecided([item])
    if m.run.asked and type(holder) is Record and holder.at and holder.epoch == m.run.epoch and holder.rest is None:
        if holder.fields and (key := string(item)):
            return Const(key in holder.fields)
    elif type(holder) is Seq and holder.items and (holder.exact or type(item) is Answer):
        results = [equal(option, candidate) for option in options(item) for candidate in holder.items]
        if type(item) in (Const, Answer) and (hit := next((r for r in results if r and r.value), None)):
            return hit
        if all(result is not None and not result.value for result in results) and holder.epoch in (0, m.run.epoch):
            return Const(False, softness(item) or _added_to(m, holder, written, scope))
    elif type(item) is Answer:
        return Const(answers.is_refusal(label_of(holder)))
    name = ir.last_name(written) if written and not holder.taint else ""
    if says(name, "earlier_consent") and not any(map(string, elements(holder))):
        return data(name, item.taint & ~HEAD)  # the model picks the item, and the person fills the list
    return undecided([item, holder])


def _is_in_text(holder: Const, item: Value) -> Const | None:
    """Where the text is fixed, and so is each word that may be looked for in it."""
    text, parts = string(holder), [string(option) for option in options(item)]
    verdicts = {part in text for part in parts if part} if text and all(parts) else set()
    return Const(verdicts.pop(), holder.soft or softness(item)) if len(verdicts) == 1 else None


def _added_to(m: Machine, holder: Seq, written: ir.Node | None, scope: Scope | None) -> str:
    """The name of a list or set that outlives the call, if a function of the file adds to it or replaces it."""
    at = scope or m.run.here
    name = ir.last_name(written) if written and holder.epoch != m.run.epoch else ""
    if not name or at is None:
        return ""
    replaced = type(written) is ir.Name and at.module.assignments(name)
    return name if replaced or at.module.is_added_to(name) else ""


def _is_instance(m: Machine, value: Value, kinds: Value) -> Value:
    wanted = [kind for option in options(kinds) for kind in (option.items if type(option) is Seq else [option])]
    names = [kind.node.name if type(kind) is Cls else kind.last if isinstance(kind, Opaque) else "" for kind in wanted]
    if type(value) is Answer:
        return answers.is_instance(value, names)
    if type(value) is Opaque and value.name.startswith("pause."):
        return Const(any(name in value.name.split(".") or name.endswith(("Error", "Exception")) for name in names))
    if m.run.asked and type(value) is Opaque and value.args is not None and value.name in names:
        return TRUE  # as when a helper gives an error for a no
    if type(value) is Const and value.other is None and all(name in _PLAIN_TYPES for name in names):
        return Const(type(value.value).__name__ in names, value.soft)
    if type(value) is Instance and value.args is not None and all(type(kind) is Cls for kind in wanted):
        return Const(any(kind in classes.lineage(m, value.cls) for kind in wanted))
    return undecided([value, kinds])


_PLAIN_TYPES = ("str", "bool", "dict", "list")


def _add(m: Machine, values: list[Value], at: Place) -> Value:
    if any(type(option) is Seq for value in values for option in options(value)):
        items = [item for value in values for item in elements(value)]
        return Seq(items, m.run.epoch, all(type(value) is Seq and value.exact for value in values), leading(values))
    if all(type(value) is Selector for value in values):
        return values[0]  # the pieces of a name
    if any(text_of(value) != HOLE for value in values):
        return concatenate(values, at)
    return data("", leading(values))
