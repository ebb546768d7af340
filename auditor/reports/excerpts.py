"""Lines of source for reports to show. Trace lines hold parameters, so they are never given out."""

from pathlib import Path

from auditor.model import Location
from auditor.reports.report import Report


class Excerpts:
    """Reads each file once. The text is as untrusted as the file."""

    def __init__(self, report: Report) -> None:
        self._root = Path(report.root)
        self._has_code = report.kind == "scan"
        self._traces = {trace.path for trace in report.traces}
        self._files: dict[str, list[str]] = {}

    def is_trace(self, path: str) -> bool:
        return path in self._traces or not self._has_code

    def line(self, path: str, number: int) -> str | None:
        lines = self._lines(path)
        return lines[number - 1] if 0 < number <= len(lines) else None

    def around(self, location: Location, context: int = 2) -> list[tuple[int, str]]:
        """The numbered lines from a little before the location's first line to a little after it."""
        lines = self._lines(location.path)
        numbers = range(max(location.line - context, 1), min(location.line + context, len(lines)) + 1)
        return [(number, lines[number - 1]) for number in numbers]

    def _lines(self, path: str) -> list[str]:
        if self.is_trace(path):
            return []
        if path not in self._files:
            from auditor.code.source import read_lines
            from auditor.code.tree import SourceTree

            self._files[path] = read_lines(SourceTree(self._root), path)
        return self._files[path]
