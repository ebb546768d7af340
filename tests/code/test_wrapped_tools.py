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


def test_tools_that_share_all_their_code_are_each_reported_at_their_row(tmp_path):
    source = """
        const ROWS = [
          { name: "delete_node", method: "node.delete" },
          { name: "delete_scene", method: "scene.delete" },
        ];
        export function start(server, bridge) {
          for (const row of ROWS) add(server, row.name, (input) => bridge.call(row.method, input));
        }
        function add(server, name, handler) {
          const logged = async (input) => handler(input);
          server.registerTool(name, {}, logged);
        }
    """
    found = scan_files(tmp_path, {"server.ts": source}).findings
    assert [(finding.site.name, finding.location.line) for finding in found] == [
        ("delete_node", 2),
        ("delete_scene", 3),
    ]


def test_a_dispatcher_keeps_the_tools_that_one_factory_made(tmp_path):
    source = """
        import fs from "fs";
        import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
        function erase(args) { fs.rmSync(args.path); }
        function save(args) { fs.writeFileSync(args.path, args.text); }
        const routed = (actions) => {
          return async (args) => actions[args.action](args);
        };
        const TOOLS = {
          files: routed({ erase: (args) => erase(args) }),
          notes: routed({ save: (args) => save(args) }),
          clock: async (args) => Date.now(),
        };
        async function handleToolCall(name, args) { return TOOLS[name](args); }
        server.setRequestHandler(CallToolRequestSchema, ({ params }) => handleToolCall(params.name, params.arguments));
    """
    assert verdicts(scan_files(tmp_path, {"tools.ts": source}))["handleToolCall"] == UNASKED


def test_a_tool_that_hands_its_input_to_an_unseen_runner_is_not_said_to_only_read(tmp_path):
    source = """
        export function register(server, callEditor) {
          server.tool("trace", {}, async (args) => callEditor("route_trace", args));
        }
    """
    assert verdicts(scan_files(tmp_path, {"server.ts": source})) == {"trace": "unknown"}


def test_tools_that_share_one_method_are_not_moved_to_its_helpers(tmp_path):
    """Work is limited, and what is remembered from one walk lets the next go further."""
    filler = "".join(f"    v{n} = {n}\n" for n in range(150))
    helpers = "".join(f"def step_{n}():\n{filler}" for n in range(60))
    steps = "".join(f"    step_{n}()\n" for n in range(60))
    source = f"""import os
{helpers}
def account():
{steps}
class Agent:
    def change(self, action):
        os.remove(action["path"])
        account()
    def execute_tool(self, name, arguments):
        handlers = {{"delete_file": self.change, "delete_range": self.change, "delete_snippet": self.change}}
        return handlers[name](arguments)
"""
    found = verdicts(scan_files(tmp_path, {"agent.py": source}))
    assert "read-only" not in found.values()
    assert UNASKED in (found.get("delete_file"), found.get("delete_range"), found.get("delete_snippet"))
