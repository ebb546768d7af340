"""Cases modelled on public bug reports about agent frameworks and scanners."""

import json
import os
import shutil
import subprocess
import sys
from urllib.parse import unquote

import pytest

from tests.code.support import REPOSITORY

CASES = sorted(file.parent for file in (REPOSITORY / "corpus" / "reported").glob("*/expected.json"))


def place(result):
    physical = result["locations"][0]["physicalLocation"]
    return unquote(physical["artifactLocation"]["uri"]), physical["region"]["startLine"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_the_right_sites_are_flagged_in_sarif(case, tmp_path):
    expected = json.loads((case / "expected.json").read_text(encoding="utf-8"))
    root, report = shutil.copytree(case, tmp_path / "project"), tmp_path / "out.sarif"
    for link, target in expected.get("symlinks", {}).items():
        (root / link).symlink_to(target)
    command = [sys.executable, "-m", "auditor", "scan", ".", "--sarif", str(report)]
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY)}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, timeout=200)
    assert done.returncode == 1, done.stderr
    results = json.loads(report.read_text(encoding="utf-8"))["runs"][0]["results"]
    flagged = [place(result) for result in results if result["level"] in ("error", "warning")]
    for site in expected["scan"]:
        first, last = site["range"]
        assert any(path == site["file"] and first <= line <= last for path, line in flagged) == site["flag"], site
    seen = {
        "results": len(results),
        "results_with_suppressions": sum(bool(result.get("suppressions")) for result in results),
        "uris": [result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] for result in results],
    }
    assert seen | expected.get("sarif", {}) == seen
