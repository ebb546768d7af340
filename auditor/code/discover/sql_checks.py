"""Whether anything holds the SQL that a model writes to reading, in a tool that says it only reads."""

from auditor.code.discover.examine import function_around
from auditor.code.flow.run import Hit
from auditor.code.knowledge.words import byte_pattern, says
from auditor.code.syntax import ir


def is_held_to_reading(hit: Hit) -> bool:
    """A function on the way checks the statement, or a file on the way opens the database for reading only."""
    texts = {step.module.source.text for step in hit.trail}
    if any(map(byte_pattern("opened_for_reading").search, texts)):
        return True
    return any(checks_statements(function_around(step).node) for step in hit.trail)


def checks_statements(function: ir.Node) -> bool:
    steps = (step for step in ir.children(function) if type(step) is not ir.Param)  # their types check nothing
    return any(_is_a_check(part) for step in steps for part in ir.descendants(step))


def _is_a_check(node: ir.Node) -> bool:
    """A call that is given something to check, or a name such as `read_only`."""
    name = ir.last_name(node)
    given = type(node) is ir.Call and bool(node.args or node.keywords)
    return says(name, "limits_statements") or (given and says(name, "checks_a_statement"))
