"""Work that a tool leaves in a queue. It is followed as if the code that empties the queue ran there and then."""

from __future__ import annotations

import re
from contextlib import suppress
from typing import TYPE_CHECKING

from auditor.code.flow import asking
from auditor.code.flow.run import Dead
from auditor.code.flow.scope import function_at
from auditor.code.flow.values import HEAD, UNKNOWN, Args, Func, Opaque, Origin, Value, unpacked
from auditor.code.knowledge.words import group, says
from auditor.code.syntax import ir

if TYPE_CHECKING:
    from auditor.code.flow.machine import Machine

_TAKEN = rb"\b%b\.get(?:_nowait)?\((?:\)|timeout|block|True)"


def run_jobs(m: Machine, added: list[Value]) -> None:
    """The functions that go into a list which outlives the call, alone or in a record."""
    for job in unpacked(added) if _may_follow(m) else ():
        if type(job) is Func and job.scope.epoch == m.run.epoch:
            _aside(m, job, Args([], rest=UNKNOWN))


def run_kept(m: Machine, helper: Func, args: Args) -> None:
    """The functions that a tool makes and hands to a helper, which keeps them for code that was not followed."""
    if not _may_follow(m) or m.run.dispatching or says(helper.node.name, "keeps_for_later"):
        return
    jobs = [*args.positional, *(value for key, value in args.keywords.items() if key in group("job_keys"))]
    for job in jobs:
        if type(job) is Func and job.scope.epoch == m.run.epoch and job.node not in m.run.entered:
            _aside(m, job, Args([], rest=Opaque("", Origin.UNKNOWN, args.taint & ~HEAD)))


def hand_to_worker(m: Machine, item: Value) -> None:
    """Follows the first function of the file that takes from the queue which the current call fills."""
    run, at = m.run, m.run.here
    call = at.node if at and item.taint & ~HEAD and run.queued is None and _may_follow(m) else None
    if at is None or type(call) is not ir.Call or type(call.func) is not ir.Attr:
        return
    name = ir.last_name(call.func.owner)
    taken = re.search(_TAKEN % re.escape(name.encode()), at.module.source.text) if name else None
    path = ir.trimmed(at.module.path_to(*taken.span()), ir.Function) if taken else []
    if path and path[-1] not in run.entered:
        run.queued = item
        _aside(m, function_at(m, at.module, path), Args([], rest=UNKNOWN))
        run.queued = None


def _may_follow(m: Machine) -> bool:
    """A gate's queue holds the requests that wait for an answer."""
    return not (m.run.setup or m.run.reading or m.run.scouting or asking.in_approval(m))


def _aside(m: Machine, function: Func, args: Args) -> None:
    """What stops the job does not stop the code that queued it."""
    run = m.run
    here, asked, raised = run.here, run.asked, len(run.raised)
    with suppress(Dead):
        m.call(function, args)
    del run.raised[raised:]
    run.here, run.asked = here, asked
