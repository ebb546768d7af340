"""The steps that a chain such as `model | review | run_tools` puts before a dispatcher."""

import re

from auditor.code.discover.callbacks import reads_tool_calls
from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Func, Value
from auditor.code.knowledge.words import byte_pattern, group
from auditor.code.syntax import ir

LEAD = 120  # bytes before a name in which to look for the pipe


def steps_before(m: Machine, dispatcher: Func) -> list[Value]:
    """Those that look at the tool calls, if every use of the dispatcher in its file has them."""
    module, own = dispatcher.scope.module, dispatcher.node
    text = module.source.text
    # A pattern that starts with the name is found far sooner in a large bundle than one that starts with the pipe.
    uses = list(re.finditer(rb"%b\b" % re.escape(own.name.encode()), text)) if own.name else []
    if not any(byte_pattern("piped_into").search(text, max(0, use.start() - LEAD), use.start()) for use in uses):
        return []
    chains = []
    for use in uses:
        path = module.path_to(*use.span())
        if path and type(last := path[-1]) is ir.Name and last.start == use.start() > own.start:
            values = [value_in(m, module, path, step) for step in _earlier(path)]
            chains.append({value.node: value for value in values if type(value) is Func and reads_tool_calls(value)})
    return [step for node, step in chains[0].items() if all(node in chain for chain in chains)] if chains else []


def _earlier(path: list[ir.Node]) -> list[ir.Node]:
    for holder in reversed(path[-3:-1]):
        if len(steps := _steps(holder)) > 1:
            return [step for step in steps if step.end <= path[-1].start]
    return []


def _steps(node: ir.Node) -> list[ir.Node]:
    match node:
        case ir.Op(op="|", operands=operands):
            return [step for operand in operands for step in _steps(operand)]
        case ir.Call(func=ir.Attr(owner=before, name=method), args=[step]) if method in group("piping_methods"):
            return [*_steps(before), step]
    return [node]
