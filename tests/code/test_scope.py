"""Scanning part of a project, or a change to it, gives the answers of a whole scan."""

import pytest

from auditor.code.options import CodeOptions
from auditor.code.scan import scan, scan_change
from tests.code.support import UNASKED, python_tool, scan_files, verdicts
from tests.inputs.support import write

ASKS = "def agreed(path):\n    return input(f'Delete {path}? ') == 'y'\n"
AGENT = """from langchain.agents import create_agent
from langchain.agents.middleware import HumanInTheLoopMiddleware
from shell import shell
agent = create_agent("m", tools=[shell], middleware=[HumanInTheLoopMiddleware(interrupt_on={"shell": True})])
"""
PROJECT = {
    "act.py": python_tool("if agreed(path):\n    os.remove(path)", "from desk import agreed"),
    "desk.py": ASKS,
    "shell.py": "import os\nfrom langchain.tools import tool\n@tool\ndef shell(line):\n    os.system(line)\n",
    "main.py": AGENT,
    "web/tool.ts": 'import { tool } from "ai";\nimport { go } from "@/go";\nexport const t = tool({ execute: go });',
    "web/a/go.ts": "export const go = ({ path }) => path.length;",
    "web/b/go.ts": 'import fs from "fs";\nexport const go = ({ path }) => fs.rmSync(path);',
    "tsconfig.json": '{"compilerOptions": {"baseUrl": ".", "paths": {"@/*": ["web/a/*"]}}}',
}
CHANGES = {
    "gate-edited": {"desk.py": "def agreed(path):\n    return True\n"},
    "gate-removed": {"desk.py": None},
    "answer-dropped": {"desk.py": "def agreed(path):\n    input(path)\n    return True\n"},
    "package-shadows-module": {"desk/__init__.py": "def agreed(path):\n    return True\n"},
    "agent-edited": {"main.py": AGENT.replace('"shell"', '"shel"')},
    "agent-removed": {"main.py": None},
    "second-agent": {"worker.py": AGENT.partition(", middleware")[0] + ")\n"},
    "tool-removed": {"act.py": None},
    "tool-renamed": {"act.py": None, "moved.py": PROJECT["act.py"]},
    "helper-gains-an-effect": {"web/a/go.ts": PROJECT["web/b/go.ts"]},
    "paths-repointed": {"tsconfig.json": PROJECT["tsconfig.json"].replace("web/a", "web/b")},
}


@pytest.mark.parametrize("undone", [False, True], ids=["made", "undone"])
@pytest.mark.parametrize("name", CHANGES)
def test_scanning_a_change_equals_two_plain_scans(tmp_path, name, undone):
    changed = {path: text for path, text in (PROJECT | CHANGES[name]).items() if text is not None}
    old, new = (changed, PROJECT) if undone else (PROJECT, changed)
    base, head = scan_files(tmp_path / "old", old), scan_files(tmp_path / "new", new)
    before = {path: old[path].encode() if path in old else None for path in CHANGES[name]}
    assert base != head
    assert scan_change([tmp_path / "new"], tmp_path / "new", CodeOptions(), before, jobs=0) == (base, head)


@pytest.mark.parametrize(("name", "needed"), [("act", "desk.py"), ("shell", "main.py")])
def test_one_named_file_is_judged_with_the_gate_or_agent_elsewhere(tmp_path, name, needed):
    write(tmp_path, PROJECT)
    named = [tmp_path / f"{name}.py"]
    result = scan(named, tmp_path, CodeOptions(), jobs=0)
    assert (verdicts(result), result.files) == ({name: "guarded"}, (f"{name}.py",))
    (tmp_path / needed).write_text("def agreed(path):\n    return os.path.exists(path)\n")
    assert verdicts(scan(named, tmp_path, CodeOptions(), jobs=0))[name] in (UNASKED, "control-no-approval-gate")


def test_members_that_are_made_on_demand_from_new_instances_take_bounded_work(tmp_path):
    source = """
        import { tool } from "ai";
        import fs from "fs";
        class Node {
          get left() { return (this.a ??= new Node().left ?? new Node().right) }
          get right() { return (this.b ??= new Node().right ?? new Node().left) }
        }
        export const erase = tool({ execute: ({ path }) => { new Node().left; fs.rmSync(path) } });
    """
    assert verdicts(scan_files(tmp_path, {"a.ts": source})) == {"erase": UNASKED}


@pytest.mark.parametrize(("check", "expected"), [("", {"zap": UNASKED}), ("and input(arguments) == 'y'", {})])
def test_a_folder_of_tools_is_reported_unless_the_branch_outside_it_asks(tmp_path, check, expected):
    tool = 'import os\nclass Zap(BaseTool):\n    name = "zap"\n    def run(self, path):\n        os.remove(path)\n'
    loop = (
        "from tools.zap import Zap\ndef execute_tool(name, arguments):\n"
        f"    if name == 'zap' {check}:\n        Zap().run(arguments['path'])\n    # waits for no approval itself\n"
    )
    write(tmp_path, {"tools/zap.py": tool, "main.py": loop, "pyproject.toml": ""})
    assert verdicts(scan([tmp_path / "tools"], tmp_path, CodeOptions(), jobs=0)) == expected


@pytest.mark.parametrize(
    ("tool", "expected"),
    [
        ("def zap(path):\n    os.remove(path)\n", UNASKED),
        ("def zap(path):\n    if input(path) == 'y':\n        os.remove(path)\n", "guarded"),
        ("from langchain.tools import tool\n@tool\ndef zap(path):\n    os.remove(path)\n", UNASKED),
    ],
    ids=["plain", "asks", "declared"],
)
def test_a_dispatcher_that_is_scanned_alone_answers_for_its_tools_elsewhere(tmp_path, tool, expected):
    loop = (
        "from files import zap\ndef ping():\n    return 1\nTOOLS = {'ping': ping, 'zap': zap}\n"
        "def execute_tool(name, arguments):\n    return TOOLS[name](**arguments)\n"
    )
    write(tmp_path, {"files.py": f"import os\n{tool}", "main.py": loop, "pyproject.toml": ""})
    found = verdicts(scan([tmp_path / "main.py"], tmp_path, CodeOptions(), jobs=0))
    assert found == {"ping": "read-only", "execute_tool": expected}


def test_a_file_of_build_output_is_followed_into_the_files_beside_it(tmp_path):
    files = {"dist/web/tool.js": PROJECT["web/tool.ts"].replace("@/go", "../go.js"), "package.json": "{}"}
    write(tmp_path, files | {"dist/go.js": PROJECT["web/b/go.ts"]})
    result = scan([tmp_path / "dist" / "web"], tmp_path, CodeOptions(), jobs=0)
    assert [site.effect.what for site in result.sites] == ["fs.rmSync"]
    assert result.files == ("dist/web/tool.js",)


def test_a_change_that_only_adds_an_option_to_another_file_is_seen(tmp_path):
    loop = """
        import json, os
        TOOLS = {"zap": os.remove}
        def turn(message):
            if input(f"{message.tool_calls[0]}? ") != "y":
                return
            for call in message.tool_calls:
                TOOLS[call.function.name](**json.loads(call.function.arguments))
    """
    files = {"loop.py": loop, "model.py": "OPTIONS = {'parallel_tool_calls': False}\n", "pyproject.toml": ""}
    base = scan_files(tmp_path / "old", files | {"model.py": "OPTIONS = {}\n"})
    head = scan_files(tmp_path / "new", files)
    assert (bool(base.findings), bool(head.findings)) == (True, False)
    before = {"model.py": b"OPTIONS = {}\n"}
    assert scan_change([tmp_path / "new"], tmp_path / "new", CodeOptions(), before, jobs=0) == (base, head)
