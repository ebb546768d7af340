"""What a team declares in its configuration."""

import pytest

from auditor.model import EffectKind, Tier
from tests.code.support import UNASKED, python_tool, scan_files, verdicts

OWN_TOOLS = {
    "decorator": ("a.py", "import os\nfrom house.kit import expose\n@expose\ndef act(path):\n    os.remove(path)\n"),
    "alias": ("a.py", "import os\nfrom house.kit import expose as e\n@e()\ndef act(path):\n    os.remove(path)\n"),
    "function": ("a.py", "import os\nfrom house import kit\ndef act(path):\n    os.remove(path)\nkit.expose(act)\n"),
    "base": ("a.py", "import os\nfrom house.kit import Verb\nclass A(Verb):\n  def run(self, p):\n    os.remove(p)\n"),
    "typescript": (
        "a.ts",
        'import fs from "fs";\nimport { expose } from "house";\nexpose("act", (p) => fs.rmSync(p));',
    ),
}
MCP = 'from mcp.server.fastmcp import FastMCP\nmcp = FastMCP("files")'


@pytest.mark.parametrize("form", OWN_TOOLS)
def test_declared_tools_become_sites(tmp_path, form):
    files = dict([OWN_TOOLS[form]])
    assert scan_files(tmp_path, files).sites == ()
    assert list(verdicts(scan_files(tmp_path, files, tools=("expose", "house.*.Verb"))).values()) == [UNASKED]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        ("if nod(path):\n    os.remove(path)", "guarded"),
        ("if not nod(path):\n    return\nos.remove(path)", "guarded"),
        ("nod(path)\nos.remove(path)", "control-denial-ignored"),
        ("if not nod(path):\n    os.remove(path)", "control-denial-ignored"),
    ],
    ids=["if", "early-return", "dropped", "inverted"],
)
def test_a_declared_gate_counts_when_its_answer_holds(tmp_path, body, verdict):
    files = {"a.py": python_tool(body, "from house.desk import nod")}
    assert verdicts(scan_files(tmp_path, files, gates=("other.nod",))) == {"act": UNASKED}
    assert verdicts(scan_files(tmp_path, files, gates=("desk.nod",))) == {"act": verdict}


def test_a_declared_gate_in_the_project_is_taken_at_its_word(tmp_path):
    files = {
        "a.py": python_tool("if nod(path):\n    os.remove(path)", "from app.desk import nod"),
        "app/desk.py": "from house import board\ndef nod(text):\n    return board.get(text)\n",
    }
    assert verdicts(scan_files(tmp_path, files, gates=("app.desk.nod",))) == {"act": "guarded"}


@pytest.mark.parametrize(
    ("body", "decorator", "verdict"),
    [
        ("nod(path)\nos.remove(path)", "", "guarded"),
        ("os.remove(path)", "\n@nod", "guarded"),
        ("try:\n    nod(path)\nexcept Exception:\n    pass\nos.remove(path)", "", "control-denial-ignored"),
    ],
    ids=["call", "decorator", "swallowed"],
)
def test_a_raising_gate_counts_unless_it_is_caught(tmp_path, body, decorator, verdict):
    files = {"a.py": python_tool(body, "from house.desk import nod", "@function_tool" + decorator)}
    assert verdicts(scan_files(tmp_path, files)) == {"act": UNASKED}
    assert verdicts(scan_files(tmp_path, files, raising_gates=("house.desk.*",))) == {"act": verdict}


@pytest.mark.parametrize("name", ["house.ledger.tally", "act"])
def test_an_effect_can_be_declared_for_a_function_or_a_tool(tmp_path, name):
    files = {"a.py": python_tool("ledger.tally(path)", "from house import ledger")}
    assert scan_files(tmp_path, files).findings == ()
    (finding,) = scan_files(tmp_path, files, effects={name: "payment"}).findings
    assert (finding.site.effect.kind, finding.tier) == (EffectKind.PAYMENT, Tier.BLOCKER)


@pytest.mark.parametrize("name", ["scratch.tidy", "act"])
def test_an_effect_can_be_declared_harmless(tmp_path, name):
    files = {
        "a.py": python_tool("tidy(path)", "from scratch import tidy"),
        "scratch.py": "import os\ndef tidy(path):\n    os.remove(path)\n",
    }
    assert verdicts(scan_files(tmp_path, files)) == {"act": UNASKED}
    assert verdicts(scan_files(tmp_path, files, effects={name: "none"})) == {"act": "read-only"}


@pytest.mark.parametrize(
    ("decorator", "verdict"),
    [
        ("@mcp.tool()", "guarded"),
        ('@mcp.tool(annotations={"readOnlyHint": True})', "control-false-read-only"),
        ("@function_tool", UNASKED),
    ],
)
def test_a_host_that_asks_covers_honest_mcp_tools_only(tmp_path, decorator, verdict):
    files = {"a.py": python_tool("os.remove(path)", MCP, decorator)}
    assert verdicts(scan_files(tmp_path, files, host_asks=True)) == {"act": verdict}
