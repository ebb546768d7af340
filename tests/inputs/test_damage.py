"""A syntax error that may hide a finding leaves the scan incomplete, and any other does not stop a pass."""

import pytest

from tests.inputs.faults import TOOL
from tests.inputs.test_scan import HELPED, INCOMPLETE, command, flagged, scanned

FAULTS = {
    "a colour code": lambda line: line.replace(" ", " \x1b[31m", 1),
    "an open bracket": lambda line: f"{line} (",
    "a conflict marker": lambda line: f"<<<<<<< HEAD\n{line}",
}
READER = """
from langchain_core.tools import tool

@tool
def read_note(path: str):
    return open(path).read()
"""
PADDING = "".join(f"def step{n}(a):\n    return [{'a, ' * 50}]\n\n" for n in range(50))
WORK = f"def work(line):\n    sizes = [{'1, ' * 50}]\n    subprocess.call(line, shell=True\n\n"


def places(notices):
    return [(notice.path, notice.line) for notice in notices]


@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("suffix", ["py", "ts"])
def test_an_error_on_any_line_leaves_the_finding_or_an_incomplete_scan(tmp_path, suffix, fault):
    lines = TOOL[suffix].splitlines()
    files = {
        f"line{number}.{suffix}": "\n".join([*lines[:number], FAULTS[fault](line), *lines[number + 1 :], ""])
        for number, line in enumerate(lines)
    }
    result = scanned(tmp_path, files)
    assert {*flagged(result), *(notice.path for notice in result.failures)} == set(files)


def test_the_command_names_the_line_and_a_remedy(tmp_path):
    (tmp_path / "a.py").write_text(TOOL["py"].replace("from langchain_core", "from \x1b[1mlangchain_core"), "utf-8")
    code, output = command(tmp_path, ".")
    assert code == INCOMPLETE
    assert "a.py:3" in output
    assert "Correct the syntax" in output


@pytest.mark.parametrize("padding", ["", PADDING], ids=["short", "folded"])
def test_an_error_in_a_helper_of_another_file_is_named(tmp_path, padding):
    result = scanned(tmp_path, {"a.py": HELPED, "helper.py": f"import subprocess\n{WORK}{padding}"})
    assert [notice.path for notice in result.failures] == ["helper.py"]


def test_an_error_in_a_helper_of_the_same_file_is_named(tmp_path):
    helper = "def work(line):\n    return line $ 2\n"
    result = scanned(tmp_path, {"a.py": HELPED.replace("from helper import work\n", helper)})
    assert places(result.failures) == [("a.py", 4)]


def test_an_error_in_a_folded_function_that_no_site_leads_to_is_no_gap(tmp_path):
    helper = f"def work(line):\n    return len(line)\n\n{PADDING.replace('def step7(a):', 'def step7(a $):')}"
    assert scanned(tmp_path, {"a.py": HELPED, "helper.py": helper}).failures == ()


def test_an_error_apart_from_the_tools_is_only_a_warning(tmp_path):
    result = scanned(tmp_path, {"a.py": f"{READER}\nx = 1 $ 2\n", "no_agent.py": "def (:\n"})
    assert result.failures == ()
    assert places(result.warnings) == [("a.py", 8)]


def test_a_conflict_marker_after_a_blank_line_still_belongs_to_the_tool(tmp_path):
    text = TOOL["py"].replace("    return", "    print(line)\n\n<<<<<<< HEAD\n    return")
    assert [notice.path for notice in scanned(tmp_path, {"a.py": text}).failures] == ["a.py"]
