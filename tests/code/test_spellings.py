"""A site is found however its parts are spelled. Each program is a seeded draw of one spelling for every part."""

import random
import re

import pytest

from tests.code.support import scan_files

PYTHON_RUNS = [
    "return HANDLERS[name](**args)",
    "handler = HANDLERS.get(name) or unknown\nreturn handler(args)",
    "_, handler = HANDLERS.get(str(name))\nreturn await asyncio.to_thread(handler, **args)",
    "return next(one for one in HANDLERS if one.name == name).func(**args)",
    'if name == "erase":\n    os.remove(args["path"])\nelif name == "look":\n    return 1',
]
PYTHON_HEAD = """import asyncio, json, os
from .table import HANDLERS, unknown
def as_map(value):
    return value if isinstance(value, dict) else {}
def text(value):
    return value.strip() if isinstance(value, str) else ""
"""
PYTHON_SERVER = (
    "app.py",
    PYTHON_HEAD + "async def handle(msg):\n    <test>\n        <params>\n        <name>\n        <args>\n        <run>",
    {
        "test": ['if msg.get("method") == "tools/call":', 'if msg["method"] in ("tools/call", "tool/call"):'],
        "params": [
            'params = msg["params"]',
            'params = msg.get("params") or {}',
            'params = as_map(msg.get("params"))',
            'params = msg.get("params")\nif params is None:\n    params = {}',
        ],
        "name": ['name = params["name"]', 'name = text(params.get("name"))', 'name = params.pop("name") or ""'],
        "args": ['args = params["arguments"]', 'args = params.get("arguments") or {}'],
        "run": PYTHON_RUNS,
    },
)
PYTHON_LOOP = (
    "app.py",
    PYTHON_HEAD + "async def step(reply):\n    <loop>\n        <name>\n        <args>\n        <run>",
    {
        "loop": ["for call in reply.tool_calls or []:", "for call in [one.model_dump() for one in reply.tool_calls]:"],
        "name": [
            "name = call.function.name",
            'name = (call.get("function") or {}).get("name") or ""',
            "name = text(call.function.name)",
        ],
        "args": [
            'args = json.loads(call.function.arguments or "{}")',
            "try:\n    args = json.loads(call.function.arguments)\nexcept ValueError:\n    args = {}",
        ],
        "run": PYTHON_RUNS,
    },
)
PYTHON_REGISTRY = (
    "app.py",
    """from .types import Tool, ToolCall
class <holder>:
    def __init__(self):
        self.<table>: dict[str, Tool] = {}
    async def <method>(self, <given>):
        tool = self.<table>.get(call.name)
        <run>""",
    {
        "holder": ["ToolRegistry", "Runtime", "Harness"],
        "table": ["_tools", "_entries", "by_name"],
        "method": ["execute", "dispatch", "_run_one", "handle_call"],
        "given": ["call", "call: ToolCall", "ctx, call: ToolCall"],
        "run": ["return tool.handler(**call.arguments)", "return await tool.run(call.arguments)"],
    },
)
PYTHON_DEFINITION = (
    "app.py",
    """import os
from pydantic import BaseModel
class Given(BaseModel):
    path: str
def work(path):
    os.remove(path)
ALL = [<maker>(
    name="widget",
    description="One widget.",
    <schema>,
    <key>=work,
)]""",
    {
        "maker": ["ToolSpec", "Capability", "kit.Entry", "dict"],
        "schema": ["input_schema={}", "input_model=Given", "params=Given", "json_schema=Given.model_json_schema()"],
        "key": ["handler", "fn", "runner", "body"],
    },
)
SCRIPT_SERVER = (
    "app.ts",
    """import fs from "fs";
import { HANDLERS } from "./table";
const asRecord = (value) => (typeof value === "object" ? value : {});
export async function handle(msg) {
  if (msg.method === "tools/call") {
    const params = <params>;
    const name = <name>;
    const args = <args>;
    <run>
  }
}""",
    {
        "params": ["msg.params", "msg.params ?? {}", "msg.params || {}", "asRecord(msg.params)"],
        "name": ["params.name", "params && params.name", 'typeof params.name === "string" ? params.name : ""'],
        "args": ["params.arguments", "params.arguments ?? {}", "asRecord(params.arguments)"],
        "run": [
            "return HANDLERS[name](args);",
            "return HANDLERS.find((one) => one.name === name)?.run(args);",
            'switch (name) { case "erase": fs.rmSync(args.path); break; case "look": return 1; }',
        ],
    },
)
SCRIPT_DEFINITION = (
    "app.ts",
    """import fs from "fs";
import { z } from "zod";
const Given = z.object({ path: z.string() });
<holder>{
  <name>: "widget",
  description: "One widget.",
  <schema>: Given,
  <key>: (args) => fs.rmSync(args.path),
};""",
    {
        "holder": ["export default ", "export const widget = ", "module.exports = "],
        "name": ["name", "id"],
        "schema": ["inputSchema", "schema", "input", "params", "zodSchema"],
        "key": ["execute", "handler", "resolver", "toolHandler"],
    },
)


def spelled(frame, choices):
    def place(found):
        return found[1] + found[2] + choices[found[3]].replace("\n", "\n" + found[1])

    while (filled := re.sub(r"(?m)^( *)(.*?)<(\w+)>", place, frame)) != frame:
        frame = filled
    return frame + "\n"


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize(
    "kind", [PYTHON_SERVER, PYTHON_LOOP, PYTHON_REGISTRY, PYTHON_DEFINITION, SCRIPT_SERVER, SCRIPT_DEFINITION]
)
def test_any_mix_of_spellings_is_reported(tmp_path, kind, seed):
    name, frame, parts = kind
    draw = random.Random(seed)
    program = spelled(frame, {part: draw.choice(spellings) for part, spellings in parts.items()})
    assert scan_files(tmp_path, {name: program, "package.json": '{"name": "an-agent"}'}).findings, program
