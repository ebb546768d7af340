"""What a tool says about itself in a list of tools, apart from the code that runs it."""

from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Record
from auditor.code.knowledge.words import group, says
from auditor.code.modules import Module
from auditor.code.syntax import ir

_NAMED = rb"""name["']?[ ]?[:=]\s*["'`](%b)["'`]"""


def listed_elsewhere(m: Machine, name: str) -> Record | None:
    """The description and hints of the package's entry with this name and a schema."""
    for module, path in m.project.places(_NAMED, name, m.entry.path) if len(name) > 2 else ():
        entries = ir.entries(path[-3]) if len(path) > 2 else {}
        if "description" in entries and not group("telling_schema_keys").isdisjoint(entries):
            return told_by(m, module, path[:-2])
    return None


def told_by(m: Machine, module: Module, path: list[ir.Node]) -> Record:
    """The description and hints of the entry at the end of a path."""
    entries = ir.entries(path[-1])
    told = [key for key in entries if key == "description" or says(key, "metadata") or says(key, "risk_flag")]
    return Record({key: value_in(m, module, path, entries[key]) for key in told}, 0)
