"""Finds code that turns approvals off: an option, a policy that allows everything, a flag, or a yes given in code."""

from __future__ import annotations

from auditor.code.discover import options, stand_ins
from auditor.code.discover.auto_answers import automatic_answers
from auditor.code.discover.candidates import Marks
from auditor.code.discover.discovery import Discovery
from auditor.code.discover.flags import flag_places, judge_flag
from auditor.code.discover.grants import judge_acknowledgement, judge_decider, judge_grant
from auditor.code.discover.hook_scripts import allowing_hook
from auditor.code.discover.refusals import around
from auditor.code.discover.switch_context import is_opt_in, unit_of
from auditor.code.discover.visits import Path
from auditor.code.discover.written_settings import written_settings
from auditor.code.facts import SwitchFact
from auditor.code.flow.machine import Machine
from auditor.code.knowledge.words import pattern, says
from auditor.code.syntax import ir
from auditor.model import Tier

Found = dict[ir.Node, SwitchFact]


def find_switches(d: Discovery, marks: Marks) -> None:
    m, module = d.m, d.m.entry
    about_agents = pattern("about_agents").search(f"{module.path} {module.source.text.decode()}".lower()) is not None
    found: Found = {}
    if about_agents:
        _find_options(m, marks, found)
    for path in flag_places(module):
        if unit_of(path) not in found and (fact := judge_flag(m, path)) and not is_opt_in(m, path):
            found[unit_of(path)] = fact
    if about_agents:
        _find_named_in_strings(m, marks, found)
        _find_functions(m, marks, found)
        _find_stand_ins(m, marks, found)
    _find_calls(m, marks, found)
    _find_acknowledgements(m, marks, found)
    for handler, fact in automatic_answers(m):
        if not any(fact.spans[0].holds(module.path, other.location.line) for other in found.values()):
            found[handler] = fact
    found.update(() if found else allowing_hook(m))
    for path, fact in written_settings(module):
        if not _is_reported(m, path[-1], found) and not is_opt_in(m, path):
            found.setdefault(path[-1], fact)
    d.facts.switches += found.values()


def _find_options(m: Machine, marks: Marks, found: Found) -> None:
    def wanted(text: str) -> bool:
        return options.is_switch(text) or any(says(text, kind) for kind in ("vague_key", "asks_first", "short_decider"))

    for text, start, end in marks.where("key", wanted):
        if path := _setting_at(m.entry.path_to(start, end)):
            fact = stand_ins.judge_option(m, text, path) or options.judge_given(m, text, path)
            unit = unit_of(path)
            if fact is not None and not is_opt_in(m, path) and (unit not in found or fact.tier is Tier.BLOCKER):
                found[unit] = fact


def _find_acknowledgements(m: Machine, marks: Marks, found: Found) -> None:
    for text, start, end in marks.where("key", lambda text: says(text, "acknowledged_checks")):
        path = _setting_at(m.entry.path_to(start, end))
        if path and (fact := judge_acknowledgement(m, text, path)) and not is_opt_in(m, path):
            found.setdefault(path[around(path)], fact)


def _find_named_in_strings(m: Machine, marks: Marks, found: Found) -> None:
    def wanted(text: str) -> bool:
        return options.is_switch(_option_name(text)) or says(text, "everything_key")

    for text, start, end in marks.where("flag", wanted):
        path = ir.trimmed(m.entry.path_to(start, end), ir.Lit)
        if not path or _is_reported(m, path[-1], found):
            continue
        read = options.judge_read(m, _option_name(text), path)
        fact = read or options.judge_stored(m, _option_name(text), path)
        # A getter or a variable is named after the setting that it reads, which is no sign of a choice.
        holder = [node for node in path if isinstance(node, ir.Entry | ir.Assign)][-1:]
        around = [node for node in path if type(node) is not ir.Function and node not in holder] if read else path[:-1]
        if fact is not None and not is_opt_in(m, around):
            found[path[-2]] = fact


def _find_functions(m: Machine, marks: Marks, found: Found) -> None:
    for name, start, end in marks.where("function", lambda text: says(text, "gives_mode")):
        path = ir.trimmed(m.entry.path_to(start, end), ir.Function)
        if path and (fact := options.judge_last_resort(m, name, path)):
            found.setdefault(path[-1], fact)
    for name, start, end in marks.where("function", lambda text: says(text, "answers_requests")):
        path = ir.trimmed(m.entry.path_to(start, end), ir.Function)
        if len(path) > 1 and type(path[-2]) is ir.Class and not says(path[-2].name, "test_double"):
            fact = judge_decider(m, name, path[-1])
            if fact is not None and not is_opt_in(m, path[:-1]):
                found.setdefault(path[-1], fact)


def _find_stand_ins(m: Machine, marks: Marks, found: Found) -> None:
    for _, start, end in marks.where("callee", lambda text: says(m.entry.unaliased(text), "yes_man_class")):
        path = ir.trimmed(m.entry.path_to(start, end), ir.Call)
        if path and (fact := stand_ins.judge_default_approver(m, path)) and not is_opt_in(m, path):
            found.setdefault(path[-1], fact)


def _find_calls(m: Machine, marks: Marks, found: Found) -> None:
    def wanted(text: str) -> bool:
        return text in m.catalog.granting or options.is_setter(text) or says(m.entry.unaliased(text), "approves_all")

    for text, start, end in marks.where("callee", wanted):
        around = m.entry.path_to(start, end)
        if path := ir.trimmed(around, ir.Call) or ir.trimmed(around, ir.Assign):
            call, name = path[-1], m.entry.unaliased(text)
            if says(name, "approves_all") and type(call) is ir.Call and not call.args and not call.keywords:
                fact = None if _is_reported(m, call, found) else options.judge_approving_call(m, name, path)
            elif options.is_setter(text):
                fact = options.judge_given(m, text[3:].lstrip("_"), path)
            else:
                fact = judge_grant(m, path) if text in m.catalog.granting else None
            if fact is not None and (fact.ignores_a_no or not is_opt_in(m, path)):
                found.setdefault(call, fact)


def _is_reported(m: Machine, node: ir.Node, found: Found) -> bool:
    return any(fact.spans[0].holds(m.entry.path, m.entry.line(node).line) for fact in found.values())


def _option_name(text: str) -> str:
    """`auto-approve` for `-y, --auto-approve <mode>`, `yolo` for `--yolo/--no-yolo`, and nothing for prose."""
    name = text.partition("/--")[0].rpartition("--")[2].partition(" <")[0]
    if name.isupper() and not options.is_switch(name):  # a variable, after the name of its program
        endings = (name.split("_", cut)[-1] for cut in (1, 2))
        return next((ending for ending in endings if says(ending, "lax_variable")), name)
    return "" if " " in name else name


def _setting_at(path: Path) -> Path:
    for index in range(len(path) - 1, max(-1, len(path) - 4), -1):
        if isinstance(path[index], ir.Entry | ir.Assign | ir.Param):
            return path[: index + 1]
    return []
