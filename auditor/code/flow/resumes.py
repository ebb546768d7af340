"""What a pause gives back, going by the values with which the project resumes its runs."""

from __future__ import annotations

from itertools import islice
from typing import TYPE_CHECKING

from auditor.code.flow.scope import value_in
from auditor.code.flow.values import Const, Opaque, Record, Value, first_of, options, string
from auditor.code.knowledge.schema import AskSpec
from auditor.code.knowledge.words import says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

MAX_RESUMES = 30
_A_YES = "a yes"  # which says nothing about how a no is sent


def form_of(m: Machine, spec: AskSpec) -> str:
    """A word or an object, if each call that resumes sends one; either is true even if it says no."""
    if (spec, "form") not in m.remembered:
        forms: dict[bool, set[str]] = {True: set(), False: set()}
        for module, path in islice(m.project.callers(spec.resumed_by, m.entry.path), MAX_RESUMES):
            made = value_in(m, module, path, path[-1]) if type(path[-1]) is ir.Call else None
            if made is not None and (sent := first_of(made, spec.resumed_with)) is not None:
                forms[module is m.entry].update(map(_form, options(sent)))
        found = (forms[True] or forms[False]) - {_A_YES}
        m.remembered[spec, "form"] = Const(found.pop() if len(found) == 1 else "")
    return string(m.remembered[spec, "form"]) or ""


def _form(sent: Value) -> str:
    if type(sent) is Record and sent.rest is None and any(says(key, "holds_a_verdict") for key in sent.fields):
        return "form"
    typed = type(sent) is Opaque and sent.args is not None and says(sent.name.partition(".")[0], "reads_an_answer")
    if word := string(sent):
        return "text" if says(word, "refusal") else _A_YES
    return "text" if typed else ""
