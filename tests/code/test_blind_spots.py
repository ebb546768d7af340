"""Where the analysis may have missed a site, the scan says so."""

from auditor.code.options import CodeOptions
from auditor.code.scan import scan
from tests.code.support import scan_files, verdicts
from tests.inputs.support import write

PLANNER = """
    from openai import OpenAI
    def plan(state):
        state.line = OpenAI().responses.create(model="m", input=state.goal).output_text
"""
RUNNER = """
    import subprocess
    def carry_out(state):
        subprocess.run({command})
"""


def scanned(folder, command, **more):
    return scan_files(folder, {"planner.py": PLANNER, "runner.py": RUNNER.format(command=command), **more})


def test_a_model_is_called_in_a_program_that_runs_any_command_and_shows_no_site(tmp_path):
    result = scanned(tmp_path, "state.line, shell=True")
    (warning,) = result.warnings
    assert (result.sites, warning.path, warning.line) == ((), "planner.py", 3)
    assert "calls a model" in warning.reason


def test_a_program_with_only_fixed_commands_gets_no_such_warning(tmp_path):
    assert scanned(tmp_path, '["git", "status"]').warnings == ()


def test_nor_does_one_whose_tools_are_found(tmp_path):
    tools = "from agents import function_tool\n@function_tool\ndef count(text): return len(text)\n"
    result = scanned(tmp_path, "state.line, shell=True", **{"counting.py": tools})
    assert (verdicts(result), result.warnings) == ({"count": "read-only"}, ())


def test_set_up_code_that_cannot_be_followed_to_its_end_is_a_failure(tmp_path):
    rows = "[" + "{'a': 1}, " * 300 + "]"
    text = f"[noted(row) for row in {rows} for other in {rows}]"
    write(tmp_path, {"server.py": f"from fastmcp import FastMCP\nFastMCP().add_tool(wipe, description={text})\n"})
    (failure,) = scan([tmp_path], tmp_path, CodeOptions(), jobs=0).failures
    assert (failure.path, "may hide a tool" in failure.reason) == ("server.py", True)
