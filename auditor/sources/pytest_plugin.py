"""`pytest --ax-trace DIR`. Pytest loads this on every start, so it imports nothing and hooks nothing until asked."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("ax-audit")
    group.addoption("--ax-trace", metavar="DIR", help="Record the agent runs of each test as a trace in DIR.")
    group.addoption("--ax-raw-values", action="store_true", help="Store parameter values, not keyed digests of them.")


def pytest_configure(config: pytest.Config) -> None:
    config.addinivalue_line("markers", "no_ax_trace: leave this test out of the traces that --ax-trace records")
    if config.getoption("ax_trace") is not None:
        from auditor.sources.pytest_recorder import SuiteRecorder

        config.pluginmanager.register(SuiteRecorder(config))
