"""A remembered scan gives what a fresh one would, whatever happened to the tree or to the cache in between."""

import pytest

from auditor.code import cache
from auditor.code.options import CodeOptions
from auditor.code.scan import scan

TOOL = "from agents import function_tool\nfrom {} import tidy\n\n@function_tool\ndef handle(path):\n    tidy(path)\n"
HARMLESS = "def tidy(path):\n    return path\n"
ERASING = "import os\n\ndef tidy(path):\n    os.remove(path)\n"


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "MIN_FILES", 1)
    monkeypatch.delenv("AX_AUDIT_NO_CACHE", raising=False)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    root = tmp_path / "project"
    root.mkdir()
    (root / "tool.py").write_text(TOOL.format("helper"))
    (root / "helper.py").write_text(HARMLESS)
    return root


def run(root):
    """The result, and how many files had to be analysed for it."""
    totals = [0]
    result = scan([root], root, CodeOptions(), jobs=1, progress=lambda done, total: totals.append(total))
    assert result == scan([root], root, CodeOptions(), jobs=0, exhaustive=True)
    return result, totals[-1]


def stored(root):
    return list((root.parent / "cache").rglob("scans/*"))


def test_an_unchanged_tree_is_not_analysed_again(project):
    assert run(project)[1] == 2
    assert run(project)[1] == 0
    assert sorted(path.name for path in project.iterdir()) == ["helper.py", "tool.py"]


def test_a_changed_helper_changes_the_tool_that_uses_it(project):
    (project / "other.py").write_text("x = 1\n")
    assert not run(project)[0].findings
    (project / "helper.py").write_text(ERASING)
    result, analysed = run(project)
    assert [finding.site.name for finding in result.findings] == ["handle"]
    assert analysed == 2


def test_a_new_file_that_an_import_now_finds_is_seen(project):
    (project / "tool.py").write_text(TOOL.format("later"))
    assert not run(project)[0].findings
    (project / "later.py").write_text(ERASING)
    assert run(project)[0].findings


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:-9], lambda b: b.replace(b"handle", b"mangle")])
def test_a_damaged_cache_is_only_a_miss(project, damage):
    run(project)
    (file,) = stored(project)
    file.write_bytes(damage(file.read_bytes()))
    assert run(project)[1] == 2


def test_a_cache_folder_inside_the_tree_is_not_used(project, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(project / "cache"))
    run(project)
    assert run(project)[1] == 2
    assert not (project / "cache").exists()


def test_the_cache_can_be_turned_off(project, monkeypatch):
    monkeypatch.setenv("AX_AUDIT_NO_CACHE", "1")
    run(project)
    assert not stored(project)


FACTORY = """from agents import function_tool

def offer(action):
    return function_tool(action)
"""
USES_IT = "import os\nfrom tool import offer\n\ndef erase(path):\n    os.remove(path)\n\noffer(erase)\n"


def test_a_search_is_repeated_only_if_the_change_holds_what_it_looked_for(project):
    (project / "tool.py").write_text(FACTORY)
    assert not run(project)[0].findings
    (project / "helper.py").write_text("best_offer = offer_of_the_day = 1\n")
    assert run(project)[1] == 1
    (project / "helper.py").write_text(USES_IT)
    assert [finding.site.name for finding in run(project)[0].findings] == ["erase"]
