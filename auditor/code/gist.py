"""What a function's body comes to, for the rules that go by its form and not by following it."""

from collections.abc import Iterator

from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir


def steps(function: ir.Definition) -> list[ir.Node]:
    """Without logging and timing. The usual way through a `try` stands for it, and `x = y; return x` is one step."""
    found = [node for node in _usual(function.body) if not (isinstance(node, ir.Param | ir.Lit) or _is_aside(node))]
    match found[-2:]:
        case [ir.Assign(target=ir.Name(id=name)) as last, ir.Jump(kind="return", value=ir.Name(id=given))]:
            if name == given and last.value is not None:
                found[-2:] = [ir.Jump(last.start, last.end, "return", last.value)]
    return found


def last_step(function: ir.Definition) -> ir.Node | None:
    found = steps(function)
    return found[-1] if found else None


def result(function: ir.Definition) -> ir.Node | None:
    """The expression that it ends by returning."""
    last = last_step(function)
    return last.value if type(last) is ir.Jump and last.kind == "return" else None


def delegation(function: ir.Definition) -> ir.Call | None:
    """The one call that it leaves all its work to."""
    match steps(function):
        case [ir.Jump(kind="return", value=ir.Call() as call) | (ir.Call() as call)]:
            return call
    return None


def only_logs(node: ir.Node) -> bool:
    """A line of the log, or the opening of a span. Its arguments call nothing that acts."""
    if type(node) is not ir.Call or not says(ir.last_name(node), "writes_to_the_log"):
        return False
    inner = (part for given in (*node.args, *node.keywords) for part in ir.descendants(given) if type(part) is ir.Call)
    return all(ir.last_name(call) in group("wording_calls") for call in inner)


def checks_an_argument(node: ir.Node) -> bool:
    """`if path is None: raise ...`. A variable that may hold a verdict is no such argument."""
    match node:
        case ir.If(
            test=ir.Op(op="==" | "not", operands=[ir.Name(id=name), *rest]), body=[ir.Jump(kind="raise")], orelse=[]
        ):
            is_a_verdict = any(
                says(name, kind) for kind in ("consent", "refusal", "about_approval", "may_be_a_verdict")
            )
            return not is_a_verdict and all(type(part) is ir.Lit and part.value is None for part in rest)
    return False


def decorators(function: ir.Function) -> list[ir.Node]:
    """Without those that only trace, time or log it."""
    return [node for node in function.decorators if not says(ir.last_name(node), "only_observes")]


def _is_aside(node: ir.Node) -> bool:
    reads_a_clock = (
        type(node) is ir.Assign and type(node.value) is ir.Call and ir.last_name(node.value) in group("clocks")
    )
    return reads_a_clock or only_logs(node)


def passes_it_on(handler: ir.Handler) -> bool:
    """It logs the error and raises it again, so it is as good as absent."""
    match handler.body:
        case [*before, ir.Jump(kind="raise", value=None | ir.Name() as error)]:
            return (error is None or error.id == handler.name) and all(map(only_logs, before))
    return False


def _usual(body: list[ir.Node]) -> Iterator[ir.Node]:
    for node in body:
        if type(node) is ir.Try:
            yield from _usual([*node.body, *node.orelse, *node.final])
        else:
            yield node
