"""Gives each test a session and a trace file of its own, so that parallel workers share nothing."""

import hashlib
import os
import re
from collections.abc import Generator
from contextlib import suppress
from typing import Any

import pytest

from auditor.files import project_root
from auditor.reports.plain import count
from auditor.sources import frameworks
from auditor.sources.live import watch
from auditor.sources.live.journal import Journal
from auditor.sources.live.session import Session
from auditor.sources.live.values import code_of

_LONGEST_NAME = 120


class SuiteRecorder:
    def __init__(self, config: pytest.Config) -> None:
        self._config = config
        self._folder = config.invocation_params.dir / config.getoption("ax_trace")
        self._root = project_root([config.rootpath])
        self._tally = {"recorded": 0, "failed": 0}
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise pytest.UsageError(f"--ax-trace: cannot use {self._folder} as a folder: {error.strerror}") from error

    @pytest.hookimpl(hookwrapper=True)
    def pytest_runtest_protocol(self, item: pytest.Item) -> Generator[None, Any, None]:
        path = self._folder / _file_name(item.nodeid)
        with suppress(OSError):
            path.unlink()  # what this test did last time is no evidence now
        if item.get_closest_marker("no_ax_trace"):
            yield
            return
        journal = Journal(path, item.nodeid, source="pytest", raw_values=self._config.getoption("ax_raw_values"))
        session = Session(journal, self._root)
        session.test = code_of(getattr(item, "function", None))
        frameworks.start(session)
        yield
        watch.end(session)
        self._tally["recorded"] += journal.started
        self._tally["failed"] += journal.failure is not None

    def pytest_sessionfinish(self) -> None:
        getattr(self._config, "workeroutput", {})["ax_audit"] = self._tally

    @pytest.hookimpl(optionalhook=True)
    def pytest_testnodedown(self, node: Any) -> None:
        for name, number in getattr(node, "workeroutput", {}).get("ax_audit", {}).items():
            self._tally[name] += number

    def pytest_terminal_summary(self, terminalreporter: Any) -> None:
        shown = self._config.getoption("ax_trace")
        terminalreporter.write_line(f"ax-audit: recorded {count(self._tally['recorded'], 'test')} in {shown}")
        if failed := self._tally["failed"]:
            terminalreporter.write_line(f"ax-audit: the recorder failed in {count(failed, 'test')}", yellow=True)


def _file_name(test_id: str) -> str:
    readable = re.sub(r"[^A-Za-z0-9_]+", "-", test_id)[-_LONGEST_NAME:].strip("-")
    return f"{readable}-{hashlib.sha256(os.fsencode(test_id)).hexdigest()[:8]}.jsonl"
