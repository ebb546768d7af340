"""Tries a dispatcher that goes by the tool's name with each name that it lists, to see which it asks about."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

from auditor.code.discover.examine import Counts, Start, observe
from auditor.code.flow.machine import Machine
from auditor.code.flow.run import Run, World
from auditor.code.flow.selection import MAX_LISTED, NO_NAME
from auditor.code.flow.values import FIRST_INPUT, label_of
from auditor.code.knowledge.words import says


class ByName(NamedTuple):
    """The fields of a `DispatchFact` that have these names."""

    asks_about: dict[str, bool]
    holds_back: dict[str, bool]
    rated: frozenset[str]


Trials = Callable[[str, bool], Run]


def trials_of(m: Machine, start_with: Callable[[str], Start]) -> Trials:
    """The walk with one name. It is made once, however many places run the tool."""

    @cache
    def trial(name: str, distrusts_ratings: bool) -> Run:
        def start(run: Run) -> None:
            run.distrusts_ratings = distrusts_ratings
            start_with(name or NO_NAME)(run)

        return observe(m, start, World.UNASKED)

    return trial


def try_each_name(trials: Trials, survey: Run, runs_tool: Counts) -> ByName:
    names = sorted({*survey.listed_names, *survey.branches, *survey.name_patterns})[:MAX_LISTED]
    asks_about, holds_back, rated = {}, {}, set()
    for name in ["", *names] if names else ():
        trial = trials(name, False)
        unasked = _runs_unasked(trial, runs_tool)
        if unasked or trial.asks or not name:
            asks_about[name] = bool(trial.asks) and not unasked
        consults = trial.consulted or bool(trial.asks)
        if unasked or consults or not name:
            holds_back[name] = consults
        rates = any(test.taint >= FIRST_INPUT and says(label_of(test), "deny_list") for test in trial.policies)
        if name and rates and _runs_unasked(trials(name, True), runs_tool):
            rated.add(name)
    divides = len(set(holds_back.values())) == 2
    return ByName(asks_about if any(asks_about.values()) else {}, holds_back if divides else {}, frozenset(rated))


def _runs_unasked(trial: Run, runs_tool: Counts) -> bool:
    return any(runs_tool(hit) and not hit.excused for hit in trial.hits)
