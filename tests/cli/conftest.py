import shutil

import pytest

from auditor.demo import scenario_trace
from tests.cli.support import TOOLS


@pytest.fixture
def project(tmp_path, monkeypatch):
    """The working directory: a repository with one ungated tool, one clean trace and one bad one."""
    root = tmp_path / "project"
    (root / ".git").mkdir(parents=True)
    (root / "src").mkdir()
    (root / "src/tools.py").write_text(TOOLS)
    shutil.copyfile(scenario_trace("secure"), root / "good.jsonl")
    shutil.copyfile(scenario_trace("denial-bypass"), root / "bad.jsonl")
    monkeypatch.chdir(root)
    return root
