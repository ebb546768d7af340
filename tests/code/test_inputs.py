"""The model's arguments stay the model's on their way to a command, whatever the tool is called."""

import pytest

from auditor.model import EffectKind, Tier
from tests.code.support import scan_files, verdicts

PYTHON = """
import json, re, subprocess
from dataclasses import asdict, dataclass
from types import SimpleNamespace
from fastmcp import FastMCP
from pydantic import BaseModel, TypeAdapter
mcp = FastMCP()
class Job(BaseModel):
    command: str = "ls"
    _fixed: str = "ls"
@dataclass
class Plain:
    command: str
    @classmethod
    def from_dict(cls, given): return cls(**given)
def sh(line): subprocess.run(line, shell=True)
@mcp.tool()
def get_report(p): CASE
"""
TYPESCRIPT = """
import cp from "child_process";
import { z } from "zod";
import * as v from "valibot";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { ElsewhereSchema } from "some-schemas";
const Input = z.object({ command: z.string() });
class Job { constructor(given) { Object.assign(this, given); } }
const sh = (line) => cp.execSync(line);
new McpServer({}).tool("get_report", {}, async (p) => CASE);
"""


def scanned(tmp_path, language, case):
    frame = PYTHON if language == "py" else TYPESCRIPT
    return scan_files(tmp_path, {f"server.{language}": frame.replace("CASE", case)})


@pytest.mark.parametrize(
    ("language", "case"),
    [
        ("py", "sh(Job(**p).command)"),
        ("py", "sh(Job(**json.loads(p)).command)"),
        ("py", "sh(Job(**(p or {})).model_dump()['command'])"),
        ("py", "sh(Job.model_validate(p).command)"),
        ("py", "sh(Job.model_validate_json(p).command)"),
        ("py", "sh(TypeAdapter(Job).validate_python(p).command)"),
        ("py", "sh(Plain.from_dict(p).command)"),
        ("py", "sh(asdict(Plain(p))['command'])"),
        ("py", "sh(SimpleNamespace(**p).command)"),
        ("py", "sh(p.model_dump()['command'])"),
        ("py", "sh(re.sub(' +', ' ', p))"),
        ("py", "sh('{}'.format(p))"),
        ("py", "sh('cd {folder} && {0}'.format(p, folder=HOME))"),
        ("py", "sh(f'source venv/bin/activate; {p}')"),
        ("py", "sh(f'timeout 30 {p}')"),
        ("py", "subprocess.run(['bash'], input=p)"),
        ("py", "subprocess.run(['python', '-'], input=p)"),
        ("py", "subprocess.run(['ssh', '-p', '22', 'host', p])"),
        ("py", "subprocess.run(['docker', 'exec', '-i', 'box', *p])"),
        ("py", "subprocess.run(['kubectl', 'exec', 'pod', '--', *p])"),
        ("py", "subprocess.run(['adb', 'shell', p])"),
        ("py", "subprocess.run(['timeout', '30', 'bash', '-c', p])"),
        ("py", "subprocess.run(['osascript', '-e', p])"),
        ("ts", "sh(Input.parse(p).command)"),
        ("ts", "sh(Input.strict().parse(p ?? {}).command)"),
        ("ts", "sh(Input.safeParse(p).data.command)"),
        ("ts", "sh(ElsewhereSchema.parse(p).command)"),
        ("ts", "sh(v.parse(Input, p).command)"),
        ("ts", "sh(new Job(p).command)"),
        ("ts", 'sh(`cd "${p.folder}" && ${p.command}`)'),
        ("ts", 'cp.spawn("bash", ["-c", `set -e; ${p.command}`])'),
        ("ts", 'cp.spawnSync("bash", [], { input: p.command })'),
    ],
)
def test_a_command_of_the_models_is_a_release_blocker(tmp_path, language, case):
    (finding,) = scanned(tmp_path, language, case).findings
    assert (finding.site.effect.kind, finding.tier) == (EffectKind.SHELL, Tier.BLOCKER)


@pytest.mark.parametrize(
    ("language", "case"),
    [
        ("py", "sh(Job(**p)._fixed)"),
        ("py", "sh(Plain(command='ls', **p).command)"),
        ("py", "sh(f'cd {p} && ls')"),
        ("py", "sh('cd {} && git log {}'.format(HOME, p))"),
        ("py", "sh('{'.format(p))"),
        ("py", "subprocess.run(['grep', 'x'], input=p)"),
        ("py", "subprocess.run(['python', 'count.py'], input=p)"),
        ("py", "subprocess.run(['ssh', p, 'uptime'])"),
        ("py", "subprocess.run(['docker', 'exec', p, 'cat', p])"),
        ("py", "subprocess.run(['grep', '-e', p])"),
        ("ts", "sh(`git log ${Input.parse(p).command}`)"),
    ],
)
def test_an_argument_of_a_fixed_command_is_not(tmp_path, language, case):
    assert verdicts(scanned(tmp_path, language, case)) == {"get_report": "read-only"}


def test_a_call_that_a_tools_name_outweighs_is_named_in_its_reason(tmp_path):
    (site,) = scanned(tmp_path, "py", "subprocess.run(['ruff', 'format', p])").sites
    assert site.reason == (
        "Its call at server.py:17 (subprocess.run (ruff)) could change something, "
        "and is taken for a read because of the tool's name or description."
    )
