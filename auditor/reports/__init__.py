"""Report formats. Each is a module with `render(report) -> str`, loaded only when it is asked for."""

from enum import StrEnum
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from auditor.reports.report import Report


class Format(StrEnum):
    """What `--format` accepts."""

    TEXT = "text"
    JSON = "json"
    SARIF = "sarif"
    GITHUB = "github"
    MARKDOWN = "markdown"
    GITLAB = "gitlab"


class ListFormat(StrEnum):
    """What `--format` accepts where there are no findings to report."""

    TEXT = "text"
    JSON = "json"


_MODULES = {
    "text": "terminal",
    "json": "envelope",
    "sarif": "sarif",
    "github": "github",
    "markdown": "markdown",
    "gitlab": "gitlab",
    "html": "html",
}


def render(report: "Report", name: str) -> str:
    """The report in one of the formats of `Format`, or as `html`."""
    text: str = import_module(f"{__name__}.{_MODULES[name]}").render(report)
    return text
