"""Tells the syntax errors that may hide a site or its effect, and leave a scan incomplete, from those that cannot."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from auditor.code.discover.triggers import Holds, Triggers
from auditor.code.facts import FileFacts
from auditor.code.flow.machine import Machine
from auditor.code.folding import Fold
from auditor.code.modules import Module
from auditor.code.parse import Span
from auditor.model import Location, Notice

_REASON = "was parsed only in part"
_CORRECT_IT = "Correct the syntax here; what follows it may not have been understood."
_OR_EXCLUDE = "Correct the syntax here, or add the file to `exclude` if it holds no agent code."
_IMPORT = re.compile(rb"\b(?:import|require)\b")
_MORE_OF_A_BODY = re.compile(rb"\s*\n[ \t]+\S")  # so the error may have cut short the function above it
_LINE_BYTES = 200  # how much of a long line belongs to an error, on either side
_NEAR_BYTES = 2_000
_MANY_ERRORS = 20


def note_damage(m: Machine, facts: FileFacts, triggers: Triggers, telling: Iterable[Fold]) -> None:
    """`telling` are the folded functions whose bytes show that they may hold a site."""
    module = m.entry
    sites = [span for fact in (*facts.tools, *facts.dispatches) for span in fact.spans]
    if errors := module.outline.damage(module.outline.folds if sites or facts.switches else telling):
        followed = [module.span(node) for node, function in m.followed.items() if function.scope.module is module]
        judged = sites and sites + followed
        hiding = (error for error in errors if len(errors) > _MANY_ERRORS or _may_hide(module, error, judged, triggers))
        if error := next(hiding, None):
            facts.failures.append(_failure(module, error))
        else:
            facts.warnings.append(Notice(module.path, _REASON, module.source.location(*errors[0]).line, _CORRECT_IT))
    facts.failures += _in_helpers(m) if sites else ()


def _may_hide(module: Module, error: Span, judged: list[Location], triggers: Triggers) -> bool:
    """It is in code that was judged, in an import, or on a sign of a site. With no site, near a sign is enough."""
    text = module.source.text
    start, end = _lines_of(text, error)
    in_a_body = text.startswith((b" ", b"\t"), start) or _MORE_OF_A_BODY.match(text, end)
    at = module.source.location(max(0, len(text[:start].rstrip()) - 1) if in_a_body else start, end)
    if any(code.path == at.path and code.line <= at.last_line and at.line <= code.last_line for code in judged):
        return True
    if _IMPORT.search(text, start, end):
        return True
    around = (start, end) if judged else (max(0, start - _NEAR_BYTES), end + _NEAR_BYTES)
    return bool(triggers.within([around], Holds.ANYTHING)[0])


def _lines_of(text: bytes, error: Span) -> Span:
    first, last = max(0, error[0] - _LINE_BYTES), error[1] + _LINE_BYTES
    end = text.find(b"\n", error[1], last)
    return max(first, text.rfind(b"\n", first, error[0]) + 1), last if end < 0 else end


def _in_helpers(m: Machine) -> Iterator[Notice]:
    """The errors of the other files that the sites lead to. A folded function counts only if it was followed."""
    followed: dict[Module, set[Fold]] = defaultdict(set)
    for node, function in m.followed.items():
        module = function.scope.module
        followed[module].update(module.outline.folds_at(node.start, node.end))
    for module in m.modules:
        if module is not m.entry and (errors := module.outline.damage(followed[module])):
            yield _failure(module, errors[0])


def _failure(module: Module, error: Span) -> Notice:
    reason = f"{_REASON}, which may hide a tool or its effect"
    return Notice(module.path, reason, module.source.location(*error).line, _OR_EXCLUDE)
