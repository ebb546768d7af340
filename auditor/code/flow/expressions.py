"""Evaluates expressions."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from auditor.code.flow import (
    approvers,
    asking,
    attached,
    batches,
    bindings,
    containers,
    forwarding,
    members,
    methods,
    namespaces,
    operators,
    ordinary,
    promises,
    reply_text,
    runners,
    selection,
    streams,
    texts,
)
from auditor.code.flow.run import World
from auditor.code.flow.scope import Scope, lookup
from auditor.code.flow.values import (
    HEAD,
    NONE,
    TRUE,
    UNKNOWN,
    Answer,
    Args,
    Const,
    Func,
    Namespace,
    Opaque,
    Origin,
    Place,
    Record,
    Selector,
    Seq,
    Value,
    data,
    elements,
    is_handed_in,
    is_none,
    join,
    options,
    present,
    string,
    taint_of,
)
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine


def evaluate(m: Machine, node: ir.Node, scope: Scope) -> Value:
    if type(node) is ir.Name:
        return scope.variables.get(node.id) or _outer_name(m, node.id, scope)
    return _RULES.get(type(node), _unknown)(m, node, scope)


def _unknown(m: Machine, node: ir.Node, scope: Scope) -> Value:
    return UNKNOWN


def _literal(m: Machine, node: ir.Lit, scope: Scope) -> Value:
    return Const(node.value, "", Place(scope.module, node) if type(node.value) is str else None)


def _outer_name(m: Machine, name: str, scope: Scope) -> Value:
    if name in ("this", "super"):
        return scope.this or Opaque("", Origin.UNKNOWN)
    found = lookup(m, scope, name) or namespaces.starred(m, scope.module, name, set())
    if m.run.world is World.UNASKED and approvers.is_never_installed(m, scope.module, name):
        return NONE
    return found or Opaque(name.removeprefix(ir.EXPORT), Origin.IMPORTED)


def _attribute(m: Machine, node: ir.Attr, scope: Scope) -> Value:
    if type(node.owner) is ir.Name and node.owner.id == "super":
        return members.inherited(m, scope, node.name)
    if node in m.run.replies:
        return reply_text.reply(m)
    owner = evaluate(m, node.owner, scope)
    if node.name in m.catalog.replying:
        m.run.here = Place(scope.module, node)
    if type(owner) is Answer and owner.form == "text" and says(node.name, "tidies_text"):
        return Answer("unput")  # the method itself, which is true and equals no word
    found = m.member(owner, node.name)
    if not m.run.setup and type(owner) is not Namespace:
        found = attached.kept_elsewhere(m, node, scope, found)
    return streams.member(m, owner, node.name, found) if m.run.premises.streamed else found


def _index(m: Machine, node: ir.Index, scope: Scope) -> Value:
    if node in m.run.replies:
        return reply_text.reply(m)
    owner = evaluate(m, node.owner, scope)
    if type(owner) is Selector and scope.module.text(node).endswith(":]"):
        return owner  # the tool's name without a prefix
    key = evaluate(m, node.key, scope)
    if type(owner) is Opaque and owner.name in group("module_tables") and ir.last_name(node.key) == "__name__":
        return Namespace(scope.module)
    if attached.is_the_global_object(m, owner) and type(key) is Opaque and key.name.startswith("Symbol"):
        return UNKNOWN  # some module's own state, not a library
    found = selection.from_table(m, node.owner, owner, key) or containers.item(m, owner, key)
    if not m.run.setup and type(owner) is Record:
        found = attached.kept_elsewhere(m, node, scope, found)
    return streams.member(m, owner, string(key), found) if m.run.premises.streamed else found


def _call(m: Machine, node: ir.Call, scope: Scope) -> Value:
    func = node.func
    receiver: Value | None = None
    if type(func) is ir.Name and func.id == "super":
        callee = members.inherited(m, scope, "constructor")
    elif type(func) is ir.Attr and not (type(func.owner) is ir.Name and func.owner.id == "super"):
        if m.run.world is not World.OPEN and (settled := promises.settle(m, node, func, scope)) is not None:
            return settled
        callee = receiver = evaluate(m, func.owner, scope)
    else:
        callee = evaluate(m, func, scope)
    args = arguments(m, node, scope)
    run = m.run
    run.here = here = Place(scope.module, node)
    found, compared, matched, run.promised = len(run.hits), run.comparisons, run.matches, False
    if node is run.watched:
        run.reached.append(run.asked)
    if node in run.replies:
        return reply_text.reply(m)
    if run.ordinary and (verdict := ordinary.call(m, ir.last_name(func), callee, args)):
        return verdict
    if receiver is None or type(func) is not ir.Attr:
        result = m.call(_as_shell(scope, node, callee) or _as_code(m, callee, args), args)
    elif func.name == "get" and (entry := selection.from_table(m, func.owner, receiver, args.at(0))):
        return entry
    elif is_none(receiver) and not present(receiver) and args.taint and _may_be_a_client(func.owner):
        # Working code calls no method of nothing, so the client is set in a way that was not seen.
        result = methods.call_method(m, Opaque(ir.last_name(func.owner), Origin.UNKNOWN), func.name, args)
    else:
        result = methods.call_method(m, receiver, func.name, args)
    if run.asks and ir.last_name(node) in group("promising_calls"):
        run.promised = True
    if run.by_patterns and not run.consulted:
        run.consulted = asking.may_hold_a_call(node, result)
    if run.dispatching:
        forwarding.handed_over(m, here, args, found)
        if run.comparisons == compared:
            forwarding.sent_away(m, here, args, found)
            runners.note(m, here, args, found)
        elif run.matches == matched and all(type(option) is Func for option in present(result)):
            return result  # of a function that spells out its branches
        return forwarding.looked_up(node, args, streams.parsed(result) if streams.is_joining(m) else result)
    return result


def _may_be_a_client(receiver: ir.Node) -> bool:
    """By its name, or as an entry of a map."""
    return says(ir.last_name(receiver), "client") or (type(receiver) is ir.Call and ir.last_name(receiver) == "get")


def _as_shell(scope: Scope, node: ir.Call, callee: Value) -> Value | None:
    """A `$` that is handed in, as to a plugin, is a shell if it stands before a template."""
    if type(node.func) is not ir.Name or node.func.id != "$" or not is_handed_in(callee):
        return None
    return Opaque("bun.$", Origin.IMPORTED) if scope.module.source.text.startswith(b"`", node.func.end) else None


def _as_code(m: Machine, callee: Value, args: Args) -> Value:
    """Working code calls no plain data. So what is given all the model's arguments is a function that is not known."""
    plain = type(callee) is Opaque and callee.origin is Origin.DATA and not callee.owner
    return UNKNOWN if plain and args.rest is not None and args.rest.taint and not m.run.setup else callee


def arguments(m: Machine, node: ir.Call, scope: Scope) -> Args:
    args = Args([])
    for arg in node.args:
        if type(arg) is not ir.Spread:
            args.positional.append(evaluate(m, arg, scope))
        elif type(spread := _longest(evaluate(m, arg.value, scope))) is Seq and (
            spread.exact or len(spread.items) > 1 or not spread.taint
        ):
            args.positional += spread.items
        else:
            args.rest = join(elements(spread))
    if node.keywords:
        record = _record(m, node.keywords, scope)
        args.keywords, args.rest = record.fields, args.rest or record.rest
    return args


def _longest(spread: Value) -> Value:
    """Of several command lines, the one with the most words."""
    lists = [option for option in options(spread) if type(option) is Seq and option.items and string(option.items[0])]
    return max(lists, key=lambda words: len(words.items)) if len(lists) == len(options(spread)) else spread


def _record(m: Machine, entries: list[ir.Entry], scope: Scope, overrides: bool = False) -> Record:
    record = Record({}, m.run.epoch)
    for entry in entries:
        value, key = evaluate(m, entry.value, scope), entry.key
        record.taint |= value.taint & ~HEAD
        if key is None:
            containers.spread_into(record, value)
            if overrides:
                containers.override_flags(record, value)
        elif (name := key if isinstance(key, str) else _key(m, key, scope)) is not None:
            record.fields[name] = value
        else:
            containers.store_anywhere(record, value)
    return record


def _key(m: Machine, node: ir.Node, scope: Scope) -> str | None:
    """A text, or the digits of a number that has a name, such as `Risk.HIGH`."""
    key = evaluate(m, node, scope)
    return containers.as_key(key) if type(node) is ir.Attr else string(key)


def _object(m: Machine, node: ir.Obj, scope: Scope) -> Value:
    record = _record(m, node.entries, scope, overrides=True)
    record.at = Place(scope.module, node)
    if node is m.run.watched:
        m.run.reached.append(m.run.asked)
    for value in record.fields.values():
        if type(value) is Func and value.this is None and not scope.module.python and value.node.kind != "arrow":
            value.this = record if node.start <= value.node.start < node.end else None
    if m.run.setup and len(record.fields) + (record.rest is not None) > 1:
        m.observer.on_record(record)
    return record


def _array(m: Machine, node: ir.Arr, scope: Scope) -> Value:
    result = Seq([], m.run.epoch)
    for item in node.items:
        if type(item) is ir.Spread:
            spread = evaluate(m, item.value, scope)
            result.items += elements(spread)
            result.exact = result.exact and type(spread) is Seq and spread.exact
        else:
            result.items.append(evaluate(m, item, scope))
    if result.items:
        result.taint = taint_of(result.items) & ~HEAD | result.items[0].taint
    return result


def _template(m: Machine, node: ir.Template, scope: Scope) -> Value:
    parts = [Const(part) if isinstance(part, str) else evaluate(m, part, scope) for part in node.parts]
    return texts.concatenate(parts, Place(scope.module, node))


def _comprehension(m: Machine, node: ir.Comprehension, scope: Scope) -> Value:
    results: list[Value] = []
    dropped = 0
    table, source = Record({}, m.run.epoch), evaluate(m, node.source, scope)
    asks = len(m.run.asks)
    for item in containers.iterate(m, source, node):
        inner = scope.child()
        m.assign(node.target, item, inner)
        if type(node.element) is ir.Entry:
            entry = _record(m, [node.element], inner)
            if NONE in entry.fields.values():  # the condition leaves it out
                dropped += 1
            else:
                containers.spread_into(table, entry)
        else:
            value = evaluate(m, node.element, inner)
            results += elements(value) if type(node.element) is ir.Comprehension else present(value)
    if type(node.element) is ir.Entry:
        whole = type(source) is Seq and source.exact and len(table.fields) + dropped == len(source.items) > 0
        table.rest = table.rest or (None if whole else data("", table.taint))
        return table
    if not results and len(m.run.asks) > asks and m.run.world is not World.OPEN:
        return batches.NOTHING  # its condition asks
    return Seq(results, m.run.epoch, False, taint_of(results))


def _assignment(m: Machine, node: ir.Assign, scope: Scope) -> Value:
    asks, value = len(m.run.asks), m.declared_value(node, scope)
    if len(m.run.asks) > asks and m.run.promised and _is_never_awaited(node, scope):
        value = TRUE  # the promise of an answer, whatever that will be
    if len(m.run.asks) > asks:
        scope.seen = scope.seen.difference(ir.bound_names(node.target))  # it holds the answer now
    if m.run.dispatching and type(node.target) is ir.Name:
        value = selection.by_lookup(m, node.value, value)
    if m.run.replied:
        value = reply_text.gathered(m, value)
    if node is m.run.watched and type(value) is Const and value.value is True:
        m.run.reached.append(m.run.asked)
    m.assign(node.target, bindings.after_approval(m, node, value, scope), scope, declares=True)
    return value


def _is_never_awaited(node: ir.Assign, scope: Scope) -> bool:
    """The result of a call is kept in a variable whose only use is as a condition."""
    if type(node.value) is not ir.Call or node.value.awaited or type(node.target) is not ir.Name or not scope.function:
        return False
    parts, name = list(ir.descendants(scope.function)), node.target.id
    tests = [part.test for part in parts if type(part) is ir.If]
    tested = [test.operands[0] if type(test) is ir.Op and test.op == "not" else test for test in tests]
    uses = [part for part in parts if type(part) is ir.Name and part.id == name and part is not node.target]
    return bool(uses) and all(
        use in tested and b"await" not in scope.module.source.text[use.start - 8 : use.start] for use in uses
    )


def _definition(m: Machine, node: ir.Definition, scope: Scope) -> Value:
    return m.define(node, scope)


_RULES: dict[type[ir.Node], Callable[[Machine, Any, Scope], Value]] = {
    ir.Lit: _literal,
    ir.Attr: _attribute,
    ir.Index: _index,
    ir.Call: _call,
    ir.Obj: _object,
    ir.Arr: _array,
    ir.Template: _template,
    ir.Op: operators.operate,
    ir.Comprehension: _comprehension,
    ir.Assign: _assignment,
    ir.Function: _definition,
    ir.Class: _definition,
    ir.Import: lambda m, node, scope: namespaces.load(m, node, scope.module),
    ir.Spread: lambda m, node, scope: evaluate(m, node.value, scope),
}
