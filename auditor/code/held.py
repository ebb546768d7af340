"""Credits checkpoints to the dispatchers and tools behind them, where following the code gave no verdict."""

from msgspec.structs import replace

from auditor.code.facts import DispatchFact, FileFacts, Gate, Outcome, ToolFact
from auditor.code.knowledge.catalog import frameworks
from auditor.code.knowledge.words import says
from auditor.code.programs import Programs


class Held:
    def __init__(self, files: list[FileFacts], programs: Programs) -> None:
        views = [view for facts in files for view in facts.dispatches if view.gate.outcome is not Outcome.UNASKED]
        judged = {key for view in views for key in (view.root, *view.via)}
        self._checkpoints = [point for facts in files for point in facts.checkpoints if point.key not in judged]
        self._programs = programs

    def view(self, view: DispatchFact) -> DispatchFact:
        """A walk that passed a checkpoint and saw no question, or began at a call that a checkpoint makes."""
        for point in self._checkpoints if view.gate.outcome is Outcome.UNASKED else ():
            called = view.caller in point.onward and not view.fed_by_model
            called = called and self._programs.run_together(point.path, view.location.path)
            if point.key in (view.root, *view.via):
                return replace(view, gate=point.gate, asks_about=view.holds_back)
            if called or view.root in point.behind:
                return replace(view, gate=point.gate)
        return view

    def gate(self, tool: ToolFact, hosts: list[DispatchFact]) -> Gate | None:
        """For a tool that nothing else gates, and that no dispatcher is known to run in another way."""
        if frameworks()[tool.framework].remote_host or _opts_out(tool):
            return None
        listing = [host for host in hosts if not host.table.isdisjoint(tool.handles)]
        for point in self._checkpoints:
            if listing and not any(host.gate.by_shape or host.names & point.onward for host in listing):
                continue
            if not point.by_flag and self._programs.run_together(point.path, tool.location.path):
                return point.gate
        return None


def _opts_out(tool: ToolFact) -> bool:
    return any(
        on if says(flag, "harmless_flag") else says(flag, "approval_flag") and not on for flag, on in tool.flags.items()
    )
