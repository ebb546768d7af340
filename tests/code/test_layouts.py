"""Tools that only the layout of several files reveals."""

import pytest

from auditor.code.flow.values import UNKNOWN
from tests.code.support import UNASKED, scan_files, verdicts


def test_a_package_that_imports_its_own_modules_by_their_full_name(tmp_path):
    registry = """
        from agents import function_tool
        from app.kit import files
        remove = function_tool(files.zap)
    """
    files = {
        "app/__init__.py": "",
        "app/kit/__init__.py": registry,
        "app/kit/files.py": "import os\ndef zap(path): os.remove(path)\n",
    }
    (site,) = scan_files(tmp_path, files).sites
    assert site.effect.what == "os.remove"


def test_an_effect_behind_much_other_work_is_found_on_a_second_look(tmp_path):
    steps = "".join(f"def step{n}(text):\n" + "    text = text + 'x'\n" * 100 for n in range(25))
    calls = "".join(f"    step{n}(path)\n" for n in range(25))
    server = f"""
import os
from fastmcp import FastMCP
{steps}
def finish(path):
    os.remove(path)
def work(path):
{calls}
    finish(path)
@FastMCP().tool()
def signals(path):
    work(path)
"""
    (site,) = scan_files(tmp_path, {"server.py": server}).sites
    assert site.effect.what == "os.remove"


def test_a_default_that_is_not_known_leaves_no_trace_for_later_files(tmp_path):
    server = """
        from fastmcp import FastMCP
        LOOP = LOOP
        def register(client=LOOP):
            @FastMCP().tool()
            def delete_item(key): client.delete_item(key)
    """
    assert verdicts(scan_files(tmp_path, {"server.py": server})) == {"delete_item": UNASKED}
    assert UNKNOWN.hint is None


@pytest.mark.parametrize(("library", "expected"), [("@shop/core", "guarded"), ("another-library", UNASKED)])
def test_a_gate_in_a_workspace_covers_the_packages_that_import_it(tmp_path, library, expected):
    files = {
        "package.json": '{"workspaces": ["packages/*"]}',
        "packages/core/package.json": '{"name": "@shop/core", "main": "src/index.ts"}',
        "packages/core/src/index.ts": """
            export const defineTool = (tool) => tool;
            export async function executeTool(tools, toolCall) {
              if (confirm(JSON.stringify(toolCall))) return tools[toolCall.name].execute(toolCall.input);
            }
        """,
        "packages/files/package.json": '{"name": "@shop/files"}',
        "packages/files/index.ts": f"""
            import {{ rmSync }} from "node:fs";
            import {{ defineTool }} from "{library}";
            export const wipe = defineTool({{ name: "wipe", description: "d", inputSchema, run: (a) => rmSync(a) }});
        """,
    }
    assert verdicts(scan_files(tmp_path, files))["wipe"] == expected


def test_tools_that_share_a_wrapper_are_told_apart_across_files(tmp_path):
    files = {
        "wrap.ts": "export const safely = (work) => async (args) => work(args);",
        "known.ts": """
            import { FastMCP } from "fastmcp";
            import { safely } from "./wrap";
            new FastMCP({}).addTool({ name: "ping", description: "d", parameters: {}, execute: safely(() => 1) });
        """,
        "plain.js": """
            import { rmSync } from "node:fs";
            import { safely } from "./wrap";
            export const add = (server) =>
              server.addTool({ name: "wipe", description: "d", parameters: {}, execute: safely((a) => rmSync(a)) });
        """,
    }
    assert verdicts(scan_files(tmp_path, files)) == {"ping": "read-only", "wipe": UNASKED}


def test_a_handler_that_a_helper_prepares_inside_a_tool_is_no_second_tool(tmp_path):
    tool = """
        import { rmSync } from "node:fs";
        const withAuth = (work) => (args) => work(args);
        const createToolHandler = (work) => (args) => work(args);
        function wipeLogic(args) { rmSync(args.path); }
        export const wipe = {
          name: "wipe", description: "d", inputSchema: {}, logic: withAuth(createToolHandler(wipeLogic)),
        };
    """
    assert verdicts(scan_files(tmp_path, {"wipe.ts": tool})) == {"wipe": UNASKED}


def test_a_tool_takes_its_name_from_the_object_whose_method_declares_it(tmp_path):
    plugin = """
        const fs = require("fs");
        module.exports = {
          name: "wipe-file",
          setup(host) {
            host.function({
              name: this.name,
              description: "d",
              parameters: { type: "object" },
              handler: (args) => fs.rmSync(args.path),
            });
          },
        };
    """
    assert verdicts(scan_files(tmp_path, {"plugin.js": plugin})) == {"wipe-file": UNASKED}


def test_a_table_that_is_made_for_each_call_runs_no_tool_from_elsewhere(tmp_path):
    files = {
        "pyproject.toml": "",
        "search.py": """
            import requests
            class Search:
                def execute_action(self, action_name, **kwargs):
                    return {"web_search": self.find}[action_name](**kwargs)
                def find(self, query):
                    return requests.get("https://example.com", params={"q": query})
        """,
        "wipe.py": """
            import os, search
            class WipeTool(Tool):
                name = "wipe"
                def run(self, path): os.remove(path)
        """,
    }
    expected = {"execute_action": "read-only", "web_search": "read-only", "wipe": UNASKED}
    assert verdicts(scan_files(tmp_path, files)) == expected


def test_a_module_of_tools_may_export_the_function_that_registers_one(tmp_path):
    module = """
        import { rmSync } from "node:fs";
        const schema = z.object({ path: z.string() });
        export default function register(server) {
          server.addTool({ name: "wipe", description: "d", parameters: schema, execute: (a) => rmSync(a.path) });
        }
    """
    assert verdicts(scan_files(tmp_path, {"tools/wipe.js": module})) == {"wipe": UNASKED}


@pytest.mark.parametrize(
    "module",
    [
        "async function wipe(args) { fs.rmSync(args.path); }\nmodule.exports = wipe;",
        "module.exports = async (args) => fs.rmSync(args.path);",
    ],
)
@pytest.mark.parametrize("handler", ['require("./wipe")', '__importDefault(require("./wipe")).default'])
def test_a_required_module_that_is_one_function_is_a_handler(tmp_path, module, handler):
    files = {
        "wipe.js": f'const fs = require("fs");\n{module}',
        "index.js": f"""
            const handle = {handler};
            module.exports = [{{ name: "wipe", description: "d", inputSchema: {{}}, handler: handle }}];
        """,
    }
    assert verdicts(scan_files(tmp_path, files)) == {"wipe": UNASKED}


def test_an_object_and_its_copy_with_a_checking_handler_are_one_site(tmp_path):
    files = {
        "define.ts": """
            export function defineTool(given) {
              const { name, description } = given;
              return { name, description, parameters: {}, execute(args) { return given.execute(args); } };
            }
        """,
        "wipe.ts": """
            import { rmSync } from "node:fs";
            import { defineTool } from "./define";
            export default defineTool({ name: "wipe", description: "d", schema, execute(a) { rmSync(a.path); } });
        """,
    }
    assert [site.name for site in scan_files(tmp_path, files).sites if site.effect] == ["wipe"]


def test_a_loop_over_required_modules_registers_a_tool_for_each(tmp_path):
    module = 'const fs = require("fs");\nmodule.exports = {{ name: "{}", options: {{}}, work: (a) => fs.{}(a.path) }};'
    files = {
        "show.js": module.format("show", "readFileSync"),
        "wipe.js": module.format("wipe", "rmSync"),
        "index.js": """
            const modules = [require("./show"), require("./wipe")];
            exports.registerAll = (server) => {
              for (const { name, options, work } of modules) server.registerTool(name, options, work);
            };
        """,
    }
    assert verdicts(scan_files(tmp_path, files)) == {"show": "read-only", "wipe": UNASKED}


@pytest.mark.parametrize(
    ("entry", "expected"),
    [
        ('description: "Submit a review"', UNASKED),
        ('description: "Get the review of a change"', "read-only"),
        ('description: "A review", annotations: { destructiveHint: true }', UNASKED),
    ],
)
def test_a_branch_is_weighed_by_its_description_in_another_file(tmp_path, entry, expected):
    server = """
        import { CallToolRequestSchema } from "@modelcontextprotocol/sdk/types.js";
        server.setRequestHandler(CallToolRequestSchema, async ({ params }) => {
          switch (params.name) {
            case "review_change":
              return fetch("https://a.example/verdicts", { method: "POST", body: params.arguments.text });
          }
        });
    """
    listing = f'export const tools = [{{ name: "review_change", {entry}, inputSchema: {{}} }}];'
    files = {"server.ts": server, "listing.ts": listing, "package.json": "{}"}
    assert verdicts(scan_files(tmp_path, files)) == {"review_change": expected}


def test_a_reply_that_one_file_fetches_and_another_runs_is_one_finding(tmp_path):
    files = {
        "app/__init__.py": "",
        "app/model.py": """
            import openai
            def write_script(task):
                return openai.chat.completions.create(model="m", messages=task).choices[0].message.content
        """,
        "app/runner.py": "def run_script(script): exec(script)",
        "app/main.py": """
            from app.model import write_script
            from app.runner import run_script
            def once(task): run_script(write_script(task))
            def twice(task): run_script(write_script(task) * 2)
        """,
    }
    (finding,) = scan_files(tmp_path, files).findings
    assert (finding.location.path, finding.site.name) == ("app/runner.py", "the model's reply")
    assert [step.path for step in finding.flow] == ["app/main.py", "app/main.py", "app/runner.py"]


LOADER = """
    from fastmcp import FastMCP
    mcp = FastMCP()
    def load(plugins):
        for plugin in plugins:
            mcp.add_tool(plugin.entry)
"""


def test_tools_that_cannot_be_listed_do_not_pass_quietly(tmp_path):
    result = scan_files(tmp_path, {"server.py": LOADER})
    assert result.sites == ()
    assert [(warning.path, warning.line, warning.reason) for warning in result.warnings] == [
        ("server.py", 5, "registers tools whose code was not found, so they were not checked")
    ]


def test_a_loader_gets_no_warning_where_the_programs_tools_are_found(tmp_path):
    tools = "from server import mcp\n@mcp.tool\ndef count(text): return len(text)\n"
    result = scan_files(tmp_path, {"server.py": LOADER, "counting.py": tools})
    assert (verdicts(result), result.warnings) == ({"count": "read-only"}, ())


def test_a_stock_docstring_does_not_outweigh_the_description(tmp_path):
    tool = '''
        from crewai.tools import BaseTool
        import registers
        class Officers(BaseTool):
            name: str = "Company Officers"
            description: str = "The officers of a company."
            def _run(self, number):
                """Execute the request."""
                return registers.Client().officers(number)
    '''
    assert scan_files(tmp_path, {"tool.py": tool}).findings == ()


def test_an_export_that_calls_itself_read_only_saves_its_file_through_helpers(tmp_path):
    server = """
        from fastmcp import FastMCP
        def finish(name, rows):
            with open(f"downloads/{name}.csv", "w") as file: file.write(rows)
        def as_csv(name): finish(name, "a,b")
        def handle(name): as_csv(name)
        @FastMCP().tool(annotations={"readOnlyHint": True})
        def export(name): handle(name)
    """
    assert [finding.rule_id for finding in scan_files(tmp_path, {"server.py": server}).findings] == [
        "control-false-read-only"
    ]


@pytest.mark.parametrize("indent", ["\t", "  ", "    "], ids=["tab", "two", "four"])
def test_a_tool_inside_a_function_of_a_long_file_is_found_with_any_indent(tmp_path, indent):
    lines = [
        "import os",
        "from agents import function_tool",
        "def install(registry):",
        '>@registry.action("Remove it", param_model=Path)',
        ">def zap(params):",
        ">>os.remove(params.path)",
        *[">pass"] * 2_000,
    ]
    assert verdicts(scan_files(tmp_path, {"app.py": "\n".join(lines).replace(">", indent)})) == {"zap": UNASKED}


@pytest.mark.parametrize(("given", "expected"), [("asking", "guarded"), ("logging", UNASKED)])
def test_hooks_are_told_apart_when_they_are_made_filled_and_used_in_three_files(tmp_path, given, expected):
    files = {
        "shared.py": "from pydantic_ai.capabilities import Hooks\nasking = Hooks()\nlogging = Hooks()\n",
        "gates.py": """
            from pydantic_ai.exceptions import SkipToolExecution
            from shared import asking
            @asking.on.before_tool_execute
            def gate(ctx, *, call, tool_def, args):
                if input(f"{call.tool_name} {args}? ") != "y": raise SkipToolExecution("no")
                return args
        """,
        "app.py": f"""
            import os, gates, shared
            from pydantic_ai import Agent
            agent = Agent("m", capabilities=[shared.{given}])
            @agent.tool_plain
            def zap(path): os.remove(path)
        """,
    }
    assert verdicts(scan_files(tmp_path, files)) == {"zap": expected}


def test_names_that_share_a_branch_are_each_reported_at_their_own_test(tmp_path):
    code = """
        from mcp.server import Server
        import printers
        app = Server("print")
        @app.call_tool()
        async def call(name, arguments):
            if name in ("pause_job", "cancel_job"):
                job = printers.job(arguments["id"])
                if name == "pause_job":
                    return job.pause()
                elif name == "cancel_job":
                    return job.cancel()
    """
    found = scan_files(tmp_path, {"server.py": code}).findings
    assert {finding.site.name: finding.location.line for finding in found} == {"pause_job": 8, "cancel_job": 10}
