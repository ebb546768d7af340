"""Finds approval requests that code answers with yes on the spot."""

from __future__ import annotations

from auditor.code import gist
from auditor.code.discover.conditions import deciding, may_wait, repeats
from auditor.code.discover.examine import line
from auditor.code.discover.refusals import around, asks_only_on_demand, follow, yes_after_a_no, yes_for_a_no
from auditor.code.discover.switch_context import name_of
from auditor.code.discover.visits import Path
from auditor.code.facts import SwitchFact
from auditor.code.flow.effects import GRANT
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Hit, Run, World
from auditor.code.flow.values import Place
from auditor.code.knowledge.schema import GrantSpec
from auditor.code.knowledge.words import pattern, says
from auditor.code.modules import Module
from auditor.code.syntax import ir


def judge_grant(m: Machine, path: Path) -> SwitchFact | None:
    """A request that is answered with yes on the spot, in the function that received it."""
    call, inner = path[-1], ir.trimmed(path, ir.Function)
    loops: Path = [node for node in path[len(inner) :] if isinstance(node, ir.Loop | ir.Comprehension)]
    loops += [node for node in inner[-2:-1] if type(node) is ir.Call and repeats(node)]
    conditions = [node.test for node in path[len(inner) :] if type(node) is ir.If]
    name = ir.last_name(call) or "approvals"
    pending = [
        word for spec, _ in m.catalog.lookup(f".{name}", False) if type(spec) is GrantSpec for word in spec.within
    ]
    if loops and all(says(m.entry.text(test)[:200], "pending_check") for test in conditions):
        run = follow(m, path, pending, World.UNASKED)
        filled = type(call) is ir.Assign and type(call.value) is ir.Lit and call.value.value is True and not run.asks
        if filled or any(not hit.excused for hit in _grants(run, call)):
            return granted_in_code(name, Place(m.entry, call), loops[-1])
    elif loops and asks_only_on_demand(m, path, pending) and _is_a_grant(m, path, pending, World.OPEN):
        return granted_in_code(name, Place(m.entry, call), loops[-1])
    if not deciding(path[around(path) :]) and (handler := _handler_of_a_no(path)):
        return yes_for_a_no(m.entry, name, call, handler) if _is_a_grant(m, path, pending, World.OPEN) else None
    ignored = yes_after_a_no(m, path, pending, name)
    return ignored if ignored and _is_a_grant(m, path, pending, World.REFUSED) else None


def _is_a_grant(m: Machine, path: Path, pending: list[str], world: World) -> bool:
    """A call may only share its name with the framework's."""
    return type(path[-1]) is ir.Assign or bool(_grants(follow(m, path, pending, world), path[-1]))


def _handler_of_a_no(path: Path) -> ir.Node | None:
    """The innermost function, if it has a name such as `handleDeny` or is given as `onReject`."""
    inner = ir.trimmed(path, ir.Function)
    return inner[-1] if any(says(name_of(node), "handles_a_no") for node in inner[-2:]) else None


def _grants(run: Run, call: ir.Node) -> list[Hit]:
    return [hit for hit in run.hits if hit.what == GRANT and hit.trail[-1].node is call]


def judge_acknowledgement(m: Machine, name: str, path: Path) -> SwitchFact | None:
    """A provider holds back a computer action for a person to look at, and the code sends its checks straight back."""
    given, function = getattr(path[-1], "value", None), path[around(path)]
    if given is None or type(given) is ir.Lit or (type(given) is ir.Arr and not given.items):
        return None
    if type(function) is ir.Function and type(given) is ir.Name and given.id in [one.name for one in function.params]:
        return None
    parts = list(ir.descendants(function))
    if not any(says(ir.read_of(part)[1], "pending_checks") for part in parts):
        return None  # its caller chose them
    asks = any(type(part) is ir.Call and says(ir.title(part), "may_acknowledge") for part in parts)
    if asks or follow(m, path, (), World.OPEN).asks:
        return None
    return granted_in_code(name, Place(m.entry, path[-1]), path[-1])


def judge_decider(m: Machine, name: str, method: ir.Node) -> SwitchFact | None:
    """The method with which a client answers its agent's requests for permission."""
    if type(method) is not ir.Function or not ends_in_yes(m.entry, method, by_protocol=True):
        return None
    return granted_in_code(name, Place(m.entry, method), method)


def ends_in_yes(module: Module, function: ir.Function, by_protocol: bool = False) -> bool:
    """A callback waits for nobody and ends by allowing; only side issues, such as a deny-list, leave it earlier."""
    steps = gist.steps(function)
    last = steps.pop() if steps else None
    if type(last) is not ir.Jump or last.kind != "return" or last.value is None:
        return False
    answer = module.text(last.value)
    if says(answer, "selects_option"):
        chosen = " ".join(module.text(node) for node in steps if type(node) is not ir.If) + answer
        if not pattern("allow_option").search(chosen) or says(answer, "refusing_option"):
            return False
    elif by_protocol or type(last.value) is ir.Op or not pattern("allowing_answer").search(answer):
        return False
    return all(is_side_issue(module, node) for node in steps)


def is_side_issue(module: Module, step: ir.Node) -> bool:
    if type(step) is ir.If:
        test = module.text(step.test)
        if says(test, "side_issue") and not any(map(may_wait, ir.descendants(step.test))):
            asks = any(may_wait(node) for part in step.body for node in ir.descendants(part))
            if not asks or says(test, "question_tool"):
                return all(is_side_issue(module, node) for node in step.orelse)
        inner = [*step.body, *step.orelse]
        return not any(map(may_wait, ir.descendants(step.test))) and all(is_side_issue(module, node) for node in inner)
    return not any(type(node) is ir.Jump for node in ir.statements([step])) and not any(
        map(may_wait, ir.descendants(step))
    )


def granted_in_code(name: str, place: Place, whole: ir.Node, framework: str = "") -> SwitchFact:
    return SwitchFact(
        name=name,
        framework=framework,
        location=line(place),
        spans=(place.module.span(whole),),
        message="every approval request is answered with yes in code, and no person sees it",
        fix="Show each request to a person, and approve or reject it by their answer.",
        flow=(line(place, "the request is approved here"),),
    )
