"""Functions that only their place in a module of tools suggests to be tools."""

import pytest

from tests.code.support import UNASKED, scan_files, scan_folder, verdicts
from tests.inputs.support import write

WRITER = '''
    import os
    def delete_report(path):
        """Remove a report."""
        os.remove(path)
    def register_routes(app):
        """Add the pages."""
        app.client.create_route("/reports")
    def create_report(path):
        """Make a report."""
        open(path, "w")
    def list_reports(folder):
        """List the reports."""
        return os.listdir(folder)
'''
MANY_TOOLS = "from fastmcp import FastMCP\nmcp = FastMCP()\n" + "".join(
    f"@mcp.tool()\ndef ping{n}(): return {n}\n" for n in range(6)
)


def test_a_documented_writer_in_a_module_of_tools_is_presumed_to_be_one(tmp_path):
    files = {"app/__init__.py": "import mcp\n", "app/tools/reports.py": WRITER}
    assert verdicts(scan_files(tmp_path, files)) == {"delete_report": UNASKED, "create_report": UNASKED}


def test_a_module_of_tools_in_a_package_without_a_model_holds_none(tmp_path):
    assert verdicts(scan_files(tmp_path, {"app/__init__.py": "", "app/tools/reports.py": WRITER})) == {}


def test_a_script_among_a_projects_own_tools_holds_none(tmp_path):
    script = WRITER + '    if __name__ == "__main__":\n        delete_report("old")\n'
    assert verdicts(scan_files(tmp_path, {"app/__init__.py": "import mcp\n", "app/tools/clean.py": script})) == {}


def test_a_module_of_tools_that_a_declared_tool_uses_holds_only_helpers(tmp_path):
    server = """
        from fastmcp import FastMCP
        from app.tools.reports import delete_report
        @FastMCP().tool()
        def tidy(path): delete_report(path)
    """
    files = {"app/__init__.py": server, "app/tools/__init__.py": "", "app/tools/reports.py": WRITER}
    assert verdicts(scan_files(tmp_path, files)) == {"tidy": UNASKED}


def test_a_module_beside_declared_tools_holds_only_helpers(tmp_path):
    declared = "from fastmcp import FastMCP\n@FastMCP().tool()\ndef ping(): return 1\n"
    files = {"app/__init__.py": "", "app/tools/ping.py": declared, "app/tools/reports.py": WRITER}
    assert verdicts(scan_files(tmp_path, files)) == {"ping": "read-only"}


def test_a_module_of_tools_holds_only_helpers_where_many_tools_are_declared(tmp_path):
    files = {
        "app/__init__.py": MANY_TOOLS,
        "app/tools/reports.py": WRITER,
    }
    assert set(verdicts(scan_files(tmp_path, files)).values()) == {"read-only"}


@pytest.mark.parametrize(
    ("signature", "use", "expected"),
    [
        ("remove_report(path: str)", "", UNASKED),
        ("remove_report(path: str, tool_context: ToolContext, force: bool | None = None)", "", UNASKED),
        ("revoke_token_file(path: str)", "", UNASKED),
        ("remove_report(path: str)", "remove_report('old')", None),
        ("remove_report(path: Report)", "", None),
        ("remove_report(path: str, api_key: str)", "", None),
    ],
)
def test_beside_many_tools_a_function_is_one_if_only_a_model_could_call_it(tmp_path, signature, use, expected):
    files = {
        "app/__init__.py": MANY_TOOLS,
        "app/tools/reports.py": f'import os\ndef {signature}:\n    "Remove it."\n    os.remove(path)\n{use}\n',
    }
    assert verdicts(scan_files(tmp_path, files)).get(signature.partition("(")[0]) == expected


def test_beside_many_tools_the_function_of_a_factory_is_not_presumed_to_be_one(tmp_path):
    factory = """
        import os
        def make_file_tools():
            def remove_report(path: str):
                "Remove it."
                os.remove(path)
            return remove_report
    """
    files = {"app/__init__.py": MANY_TOOLS, "app/tools/a.py": factory}
    assert "remove_report" not in verdicts(scan_files(tmp_path, files))


RUNNER = """
    import subprocess
    def {name}(command):
        "Gives the output of a command."
        return subprocess.run(command, shell=True)
    def shout(text):
        "In capitals."
        return text.upper()
"""


@pytest.mark.parametrize("name", ["run", "terminal_output"])
def test_a_function_of_a_module_of_tools_that_nothing_calls_is_one_if_it_has_an_effect(tmp_path, name):
    files = {"app/__init__.py": "import mcp\n", "app/tools/system.py": RUNNER.format(name=name)}
    assert verdicts(scan_files(tmp_path, files)) == {name: UNASKED}


@pytest.mark.parametrize(
    "call", ["from app.tools.system import run\nrun('ls')", "from app.tools import system\nsystem.run('ls')"]
)
def test_a_vaguely_named_function_of_a_module_of_tools_that_the_package_calls_is_a_helper(tmp_path, call):
    files = {"app/__init__.py": f"import mcp\n{call}\n", "app/tools/system.py": RUNNER.format(name="run")}
    assert verdicts(scan_files(tmp_path, files)) == {}


def test_a_function_of_a_module_of_tools_that_is_described_as_a_writer_is_listed_without_an_effect(tmp_path):
    tools = 'def ticket(title):\n    "Create a ticket."\n    return title.upper()\n'
    files = {"app/__init__.py": "import mcp\n", "app/tools/desk.py": tools}
    assert verdicts(scan_files(tmp_path, files)) == {"ticket": "read-only"}


def test_a_vaguely_named_function_of_a_module_of_tools_that_cannot_be_followed_is_not_dropped(tmp_path):
    tools = f'def outline(text):\n    "Gives the output."\n    return {"f(" * 200}text{")" * 200}\n'
    write(tmp_path, {"app/__init__.py": "import mcp\n", "app/tools/desk.py": tools})
    (failure,) = scan_folder(tmp_path).failures
    assert "outline could not be followed" in failure.reason


@pytest.mark.parametrize(("context", "expected"), [(", tool_context: ToolContext", UNASKED), ("", None)])
def test_beside_many_tools_a_tool_context_is_enough_where_a_client_has_the_effect(tmp_path, context, expected):
    code = f'import house\ndef remove_report(key: str{context}):\n    "Remove it."\n    house.reports.delete(key)\n'
    files = {"app/__init__.py": MANY_TOOLS, "app/tools/reports.py": code}
    assert verdicts(scan_files(tmp_path, files)).get("remove_report") == expected


BY_POSITION = """
    import os, openai
    from entries import E
    def show(path): return open(path).read()
    def unlink_it(path): os.remove(path)
    TOOLS = [
        E("read_file", "Gives the text of a file.", {schema}, "low"{show}),
        E("drop_file", "Removes a file.", {schema}, "high"{drop}),
    ]
    def handlers(): return {table}
"""


@pytest.mark.parametrize(
    "parts",
    [
        {"show": ", show", "drop": ", unlink_it", "table": "{}"},
        {"show": "", "drop": "", "table": '{"read_file": show, "drop_file": unlink_it}'},
    ],
)
def test_a_helper_of_any_name_describes_tools_by_position(tmp_path, parts):
    code = BY_POSITION.format(schema='{"path": {"type": "string"}}', **parts)
    assert verdicts(scan_files(tmp_path, {"tools.py": code})) == {"read_file": "read-only", "drop_file": UNASKED}


def test_entries_with_no_schema_are_no_tools(tmp_path):
    code = BY_POSITION.format(schema='"path"', show=", show", drop=", unlink_it", table="{}")
    assert verdicts(scan_files(tmp_path, {"tools.py": code})) == {}


@pytest.mark.parametrize(("decorator", "expected"), [("log_call", {"delete_report": UNASKED}), ("app.post('/')", {})])
def test_a_decorator_that_only_observes_leaves_a_writer_a_tool(tmp_path, decorator, expected):
    source = f'import os\n@{decorator}\ndef delete_report(path):\n    """Remove a report."""\n    os.remove(path)\n'
    assert (
        verdicts(scan_files(tmp_path, {"app/__init__.py": "import mcp\n", "app/tools/reports.py": source})) == expected
    )
