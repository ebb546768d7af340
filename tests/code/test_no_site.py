"""Code that looks like a declaration of a tool and is none, or whose tool cannot be judged."""

from tests.code.support import scan_files, verdicts


def test_a_getter_that_a_tool_is_made_with_is_no_second_tool(tmp_path):
    code = """
        class ClockTool:
            name = "clock"
            description = "Tell the time."
            def run(self, arguments):
                return 0
        def enable(app):
            app.clock = ClockTool(lambda: app.zone)
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {"clock": "read-only"}


def test_a_holder_of_descriptions_is_no_tool(tmp_path):
    code = """
        from google.genai import types
        from google.adk.agents import LlmAgent
        def make(declared):
            return LlmAgent(tools=[types.Tool(function_declarations=declared)])
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {}


def test_a_tool_whose_work_is_left_to_a_subclass_is_unknown(tmp_path):
    code = """
        from langchain_core.tools import StructuredTool
        class Action:
            def _run(self, **given):
                raise NotImplementedError
            def export(self):
                return StructuredTool(name="action", description=self.text, func=self._run)
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {"action": "unknown"}


def test_a_statement_is_no_name_of_a_tool(tmp_path):
    code = """
        class SqlToolkit:
            def execute(self, sql: str, params: dict):
                return self.connection.execute(sql, params)
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {}


def test_the_methods_of_the_protocol_are_no_tools(tmp_path):
    code = """
        import os
        def wipe(arguments):
            os.remove(arguments["path"])
        class Server:
            def __init__(self):
                self.tool_handlers = {"wipe": wipe}
            def _dispatch(self, method, params):
                if method == "initialize":
                    return {"capabilities": {"tools": {}}}
                if method == "tools/call":
                    return self.call_tool(params)
            def call_tool(self, params):
                return self.tool_handlers.get(params.get("name"))(params.get("arguments", {}))
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})).keys() == {"wipe", "call_tool"}


def test_a_conversion_of_a_record_is_no_tool(tmp_path):
    code = """
        import mcp
        class RemoteTools:
            def to_dict(self):
                return {"name": self.name}
    """
    assert verdicts(scan_files(tmp_path, {"app.py": code})) == {}
