"""What a tool says about itself, where the list of tools is in another file than the code that runs them."""

from auditor.code.flow.machine import Machine
from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Record
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

_NAMED = rb"""name["']?[ ]?[:=]\s*["'`](%b)["'`]"""


def listed_elsewhere(m: Machine, name: str) -> Record | None:
    """The description and hints of the package's entry with this name and a schema."""
    for module, path in m.project.places(_NAMED, name, m.entry.path) if len(name) > 2 else ():
        entries = ir.entries(path[-3]) if len(path) > 2 else {}
        if "description" in entries and not group("telling_schema_keys").isdisjoint(entries):
            told = [key for key in entries if key == "description" or says(key, "metadata") or says(key, "risk_flag")]
            return Record({key: value_in(m, module, path[:-2], entries[key]) for key in told}, 0)
    return None
