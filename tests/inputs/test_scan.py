"""Ordinary and hostile files, through the real command."""

import json
import os
import random
import signal
import subprocess
import sys

import pytest

from auditor.code.gather import Gatherer
from auditor.code.options import CodeOptions
from auditor.code.scan import scan, scan_change
from auditor.code.tree import MAX_FILE_BYTES
from tests.inputs.faults import CASES, TOOL
from tests.inputs.support import REPOSITORY, SAVED_AS, write

RULE = "comm-no-intent-handshake"
PASS, FAIL, INCOMPLETE = 0, 1, 3
HELPED = """
from langchain_core.tools import tool
from helper import work

@tool
def act(line: str):
    return work(line)
"""


def scanned(root, files, jobs=None):
    write(root, files)
    return scan([root], root, CodeOptions(), jobs=jobs)


def flagged(result):
    return sorted(finding.location.path for finding in result.findings if not finding.suppression)


def command(root, *words):
    """The exit code, and everything that was printed."""
    environment = {**os.environ, "PYTHONPATH": str(REPOSITORY), "COLUMNS": "200"}
    argv = [sys.executable, "-m", "auditor", "scan", *words]
    done = subprocess.run(argv, cwd=root, env=environment, capture_output=True, encoding="utf-8", timeout=200)
    assert "Traceback" not in done.stderr
    return done.returncode, done.stdout + done.stderr


def test_a_tool_is_found_after_every_grammar_fault(tmp_path):
    files = {f"fault{number}.{suffix}": code + TOOL[suffix] for number, (suffix, code) in enumerate(CASES)}
    result = scanned(tmp_path, files)
    assert flagged(result) == sorted(files)
    assert result.warnings == result.failures == ()


def test_a_tool_is_found_beside_a_real_syntax_error_with_a_warning(tmp_path):
    result = scanned(tmp_path, {"a.py": TOOL["py"] + "x = 1 $ 2\n", "b.ts": TOOL["ts"] + "const = ;\n"})
    assert flagged(result) == [notice.path for notice in result.warnings] == ["a.py", "b.ts"]


@pytest.mark.parametrize("suffix", ["py", "ts"])
def test_every_way_of_saving_gives_the_same_finding(tmp_path, suffix):
    result = scanned(tmp_path, {f"{name}.{suffix}": save(TOOL[suffix]) for name, save in SAVED_AS.items()})
    assert len(result.findings) == len(SAVED_AS)
    places = {(f.content_key, *((at.line, at.column, at.end_column) for at in f.flow)) for f in result.findings}
    assert len(places) == 1


def test_notebooks_components_and_scripts_are_scanned_at_their_own_lines(tmp_path):
    cells = [{"cell_type": "code", "source": text.splitlines(True)} for text in ("!pip install langchain", TOOL["py"])]
    files = {
        "a.ipynb": json.dumps({"cells": cells}, indent=1),
        "b.vue": f'<template><p>é</p></template>\n<script setup lang="ts">{TOOL["ts"]}</script>',
        "c.svelte": f"<script>{TOOL['ts']}</script>\n<p>{{#if a}}</p>",
        "d": "#!/usr/bin/env python3" + TOOL["py"],
        "F.PY": TOOL["py"],
        "e": "#!/usr/bin/env node" + TOOL["ts"],
    }
    result = scanned(tmp_path, files)
    assert flagged(result) == sorted(files)
    for finding in result.findings:
        effect = finding.flow[-1]
        written = files[effect.path].split("\n")[effect.line - 1][effect.column - 1 :]
        assert written.startswith(("subprocess.call", "execSync"))


def test_import_cycles_end(tmp_path):
    result = scanned(
        tmp_path,
        {
            "tools.py": HELPED,
            "helper.py": "from other import *\nfrom other import ghost\ndef work(x):\n    ghost()\n    return again(x)",
            "other.py": "from helper import *\nfrom helper import ghost\nimport os\n"
            "def again(x):\n    work(x)\n    os.system(x)",
            "tools.ts": 'import { tool } from "ai"; import { go, ghost } from "./a";\n'
            "export const t = tool({ execute: async (x) => { ghost(); return go(x); } });",
            "a.ts": 'export * from "./b"; export { ghost } from "./b";',
            "b.ts": 'export * from "./a"; export { ghost } from "./a"; import { exec } from "child_process";\n'
            "export function go(x) { go(x); exec(x); }",
        },
    )
    assert (flagged(result), result.failures) == (["tools.py", "tools.ts"], ())


def test_a_chain_of_50_000_operators_hides_nothing(tmp_path):
    chain = " + ".join(["line"] * 50_000)
    files = {
        "beside.py": f"text = {chain}" + TOOL["py"],
        "inside.py": TOOL["py"].replace("(line,", f"({chain},"),
        "beside.js": f"const text = {chain};" + TOOL["ts"],
        "inside.ts": TOOL["ts"].replace("(line)", f"({chain})"),
    }
    result = scanned(tmp_path, files)
    assert (flagged(result), result.failures) == (sorted(files), ())


@pytest.mark.parametrize(
    ("suffix", "around"),
    [("py", ("(" * 20_000, ")" * 20_000)), ("ts", ("f(" * 20_000, ")" * 20_000))],
    ids=["py", "ts"],
)
def test_very_deep_nesting_is_analysed_or_named(tmp_path, suffix, around):
    call = "subprocess.call(line, shell=True)" if suffix == "py" else "execSync(line)"
    result = scanned(tmp_path, {f"deep.{suffix}": TOOL[suffix].replace(call, call.join(around)), "ok.py": TOOL["py"]})
    assert {*flagged(result), *(notice.path for notice in result.failures)} == {f"deep.{suffix}", "ok.py"}


def too_many_indents():
    return "".join(f"{' ' * level}if x:\n" for level in range(600)) + " " * 600 + "'text'\n"


@pytest.mark.parametrize("name", ["indents.py", "huge.py", ".claude/settings.json", "cut.ipynb"])
def test_a_file_that_cannot_be_analysed_is_named_and_never_a_pass(tmp_path, name):
    write(tmp_path, {"fine.py": "x = 1", name: too_many_indents() + TOOL["py"]})
    if name == "huge.py":
        os.truncate(tmp_path / name, MAX_FILE_BYTES + 1)
    code, output = command(tmp_path, ".")
    assert code == INCOMPLETE and name in output


def test_a_file_that_crashes_its_worker_is_named_and_the_others_are_reported(tmp_path, monkeypatch):
    gather = Gatherer.__call__
    monkeypatch.setattr(
        Gatherer,
        "__call__",
        lambda self, path: signal.raise_signal(signal.SIGSEGV) if path == "b.py" else gather(self, path),
    )
    result = scanned(tmp_path, dict.fromkeys(["a.py", "b.py", "c.py"], TOOL["py"]))
    assert (flagged(result), [notice.path for notice in result.failures]) == (["a.py", "c.py"], ["b.py"])


def test_a_helper_that_cannot_be_analysed_is_never_a_pass(tmp_path):
    helper = "import os\ndef work(line):\n    os.system(line)\n" + too_many_indents()
    result = scanned(tmp_path, {"tools.py": HELPED, "helper.py": helper})
    assert [notice.path for notice in result.failures] == ["helper.py"]


def test_other_files_are_still_reported_in_a_hostile_tree(tmp_path):
    odd = "app/[team]/run jobs/tâche#1.ts"
    write(
        tmp_path,
        {
            odd: TOOL["ts"],
            "indents.py": too_many_indents() + TOOL["py"],
            "video.ts": b"G@\0\x10" + random.Random(1).randbytes(100_000),
            "bundle.js": "function a(b){var c=b;if(c)return c;return function(){return b}};" * 1000,
            "empty.py": "",
        },
    )
    os.mkfifo(tmp_path / "pipe.py")
    (tmp_path / "app" / "loop").symlink_to("..")
    (tmp_path / "out.py").symlink_to(REPOSITORY / "auditor" / "text.py")
    code, output = command(tmp_path, ".", "--verbose")
    assert code == FAIL
    for words in (odd, "indents.py", "video.ts", "binary", "bundle.js", "minified", "pipe.py", "app/loop", "out.py"):
        assert words in output


def test_a_tree_with_only_skipped_files_is_not_a_pass(tmp_path):
    write(tmp_path, {"video.ts": b"\0" * 100, "tests/a.py": TOOL["py"]})
    assert command(tmp_path, ".")[0] == INCOMPLETE
    assert command(tmp_path, "tests")[0] == FAIL


def test_a_minified_file_is_scanned_when_it_is_named(tmp_path):
    write(tmp_path, {"a.js": "function a(b){var c=b;if(c)return c;};" * 500 + TOOL["ts"]})
    assert flagged(scan([tmp_path / "a.js"], tmp_path, CodeOptions())) == ["a.js"]


def test_suppressions_reach_code_and_settings(tmp_path):
    files = {
        "a.py": TOOL["py"].replace("@tool", f"# ax-audit-ignore-site:{RULE}, sandboxed\n@tool"),
        "b.ts": TOOL["ts"].replace("// déjà vu", f"/* ax-audit-ignore-site:{RULE} */"),
        "c.sh": "codex --yolo # ax-audit-ignore-site:control-no-approval-gate",
        "stale.py": f"# ax-audit-ignore:{RULE}",
    }
    result = scanned(tmp_path, files)
    assert (len(result.findings), flagged(result)) == (3, [])
    assert [notice.path for notice in result.warnings] == ["stale.py"]
    assert command(tmp_path, ".")[0] == PASS


def test_the_base_of_a_change_is_read_from_the_overlay(tmp_path):
    write(tmp_path, {"new.py": TOOL["py"], "run.sh": "codex --yolo"})
    before = {"new.py": None, "old/gone.ts": TOOL["ts"].encode("utf-16"), "run.sh": b"codex"}
    base, head = scan_change([tmp_path], tmp_path, CodeOptions(), before)
    assert (flagged(base), flagged(head)) == (["old/gone.ts"], ["new.py", "run.sh"])


def test_the_number_of_workers_changes_nothing(tmp_path):
    files = {f"p{number % 7}/t{number}.{suffix}": TOOL[suffix] for number in range(30) for suffix in ("py", "ts")}
    files |= {f"h{number}.py": HELPED for number in range(10)}
    files |= {"helper.py": "import os\ndef work(x):\n    os.remove(x)", "indents.py": too_many_indents() + TOOL["py"]}
    one = scanned(tmp_path, files, jobs=1)
    assert len(one.findings) == 70
    assert scanned(tmp_path, {}, jobs=2) == scanned(tmp_path, {}, jobs=5) == one


def test_an_effect_after_thousands_of_branches_is_found_or_the_file_is_named(tmp_path):
    branches = "if not line: pass\n" + "".join(f"    elif line == {number}: pass\n" for number in range(3000))
    files = {
        "a.py": TOOL["py"].replace("return", f"{branches}    return"),
        "b.ts": TOOL["ts"].replace("execSync(line).toString()", "{" * 5000 + "execSync(line)" + "}" * 5000),
    }
    result = scanned(tmp_path, files)
    assert {*flagged(result), *(notice.path for notice in result.failures)} == set(files)
