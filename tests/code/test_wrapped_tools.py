"""Tools that a loop wraps and registers, each with its own row of a table of hints."""

import pytest

from tests.code.support import UNASKED, scan_files, verdicts

SERVER = """
import functools, os
from fastmcp import FastMCP
from mcp.types import ToolAnnotations
import catalogue
mcp = FastMCP("files")
def show(path): return open(path).read()
def wipe(path): os.remove(path)
HINTS = dict(show=ToolAnnotations(readOnlyHint=True), wipe=ToolAnnotations(readOnlyHint={claim}))
def counted(function):
    @functools.wraps(function)
    def inner(*args, **keywords): return function(*args, **keywords)
    return inner
ready = []
for function in [show, wipe]:
    ready.append({wrapped})
for tool in ready:
    mcp.add_tool(tool, annotations=HINTS.get({key}))
"""


def scanned(folder, wrapped="function", key="tool.__name__", claim=False):
    return verdicts(scan_files(folder, {"server.py": SERVER.format(wrapped=wrapped, key=key, claim=claim)}))


@pytest.mark.parametrize("wrapped", ["function", "counted(function)", "counted(counted(function))"])
@pytest.mark.parametrize(("claim", "rule"), [(False, UNASKED), (True, "control-false-read-only")])
def test_a_wrapped_tool_keeps_its_name_and_its_hints(tmp_path, wrapped, claim, rule):
    assert scanned(tmp_path, wrapped, claim=claim) == {"show": "read-only", "wipe": rule}


@pytest.mark.parametrize("key", ["catalogue.key_of(tool)", '"show" if catalogue.is_safe(tool) else "wipe"'])
def test_a_tool_does_not_borrow_the_claim_of_another_row(tmp_path, key):
    assert scanned(tmp_path, key=key)["wipe"] == UNASKED


def test_a_tool_that_a_loop_names_after_its_function_is_reported_once_at_that_function(tmp_path):
    agent = """
        import functools, os
        from pydantic_ai import Tool
        def execute_script(code): os.system(code)
        def wipe(path): execute_script(f"rm {path}")
        def drop(path): os.remove(path)
        def build(function):
            @functools.wraps(function)
            def inner(*args): return function(*args)
            return Tool(function=inner, name=f"box_{function.__name__}")
        tools = [build(function) for function in [execute_script, wipe, drop]]
    """
    findings = scan_files(tmp_path, {"agent.py": agent}).findings
    assert sorted(finding.location.line for finding in findings) == [3, 4, 5]


def test_an_adapter_for_any_action_is_one_site_where_it_declares_the_tool(tmp_path):
    code = """
        from langchain_core.tools import StructuredTool
        def adapt(action, execute_tool):
            def function(**given):
                return execute_tool(action.slug, given)
            return StructuredTool.from_function(name=action.slug, func=function)
        def adapt_all(actions, execute_tool):
            return [adapt(action, execute_tool) for action in actions]
    """
    assert [finding.location.line for finding in scan_files(tmp_path, {"app.py": code}).findings] == [5]
