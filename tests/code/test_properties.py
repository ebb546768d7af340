"""How a program is spelled or laid out changes no verdict."""

import ast
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.code.support import CORPUS, UNASKED, case_id, cases, scan_files, scan_folder, verdicts

# A verdict, and a tool body that earns it in Python and in TypeScript.
BODIES = [
    (UNASKED, "{erase}({arg})", "{erase}({arg});"),
    ("read-only", "{var} = len({arg})\n    return {var}", "const {var} = {arg}.length; return {var};"),
    (
        "guarded",
        "{var} = {ask}({arg})\n    if {var}:\n        {erase}({arg})",
        "const {var} = {ask}({arg}); if ({var}) {erase}({arg});",
    ),
    (
        "control-denial-ignored",
        "{var} = {ask}({arg})\n    {erase}({arg})",
        "const {var} = {ask}({arg}); {erase}({arg});",
    ),
]
LOCALS = ["x", "approved", "confirm", "dry_run", "result", "command", "client", "name", "answer", "données"]


def python_program(body, arg, var, aliased, moved):
    imports = "from os import remove as r" if aliased else "import os"
    helpers = f"""{imports}
def first({var}):
    {"r" if aliased else "os.remove"}({var})
def second({var}):
    return input(f"Delete {{{var}}}? ") == "y"
"""
    erase, ask, declare = ("e", "a", "d") if aliased else ("first", "second", "function_tool")
    local = f"{helpers}{erase} = first\n{ask} = second" if aliased else helpers
    tool = f"""from agents import function_tool as {declare}
{f"from helpers import first as {erase}, second as {ask}" if moved else local}
@{declare}
def act({arg}):
    {body.format(erase=erase, ask=ask, arg=arg, var=var)}
"""
    return {"tool.py": tool, "helpers.py": helpers if moved else ""}


def typescript_program(body, arg, var, aliased, moved):
    imports = 'import { rmSync as r } from "node:fs";' if aliased else 'import fs from "fs";'
    helpers = f"""{imports}
export function first({var}) {{ {"r" if aliased else "fs.rmSync"}({var}); }}
export const second = ({var}) => window.confirm("Delete " + {var});
"""
    erase, ask, declare = ("e", "a", "d") if aliased else ("first", "second", "tool")
    local = f"{helpers}const {erase} = first, {ask} = second;" if aliased else helpers
    tool = f"""import {{ tool as {declare} }} from "ai";
{f'import {{ first as {erase}, second as {ask} }} from "./helpers";' if moved else local}
export const act = {declare}({{ execute: ({{ path: {arg} }}) => {{
{body.format(erase=erase, ask=ask, arg=arg, var=var)} }} }});
"""
    return {"tool.ts": tool, "helpers.ts": helpers if moved else ""}


each_program = settings(derandomize=True, max_examples=60, deadline=None, database=None)
spellings = {
    "case": st.sampled_from(BODIES),
    "names": st.lists(st.sampled_from(LOCALS), min_size=2, max_size=2, unique=True),
    "aliased": st.booleans(),
    "moved": st.booleans(),
}


def judged(files):
    with TemporaryDirectory() as folder:
        return verdicts(scan_files(Path(folder).resolve(), files))


@each_program
@given(**spellings)
def test_python_names_aliases_and_files_change_no_verdict(case, names, aliased, moved):
    assert judged(python_program(case[1], *names, aliased, moved)) == {"act": case[0]}


@each_program
@given(**spellings, gap=st.sampled_from(["", " ", "\n", "\n\t\t", " /* note */ ", " // note\n"]))
def test_typescript_names_aliases_files_and_layout_change_no_verdict(case, names, aliased, moved, gap):
    files = typescript_program(case[2], *names, aliased, moved)
    spread = {path: text.replace("(", "(" + gap).replace("{", "{" + gap) for path, text in files.items()}
    assert judged(spread) == {"act": case[0]}


def rename_locals(module):
    """Renames what each top-level function assigns. Parameters stay: a model sees their names."""
    for function in module.body:
        if isinstance(function, ast.FunctionDef | ast.AsyncFunctionDef):
            nodes = [node for statement in function.body for node in ast.walk(statement)]
            assigned = {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
            assigned -= {node.arg for node in ast.walk(function) if isinstance(node, ast.arg)}
            rename(nodes, {name: f"v{number}" for number, name in enumerate(sorted(assigned))})


def alias_imports(module):
    fresh = {}
    for node in module.body:
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if alias.name.isidentifier() and not alias.asname:
                alias.asname = fresh[alias.name] = f"i{len(fresh)}"
    rename(ast.walk(module), fresh)


def rename(nodes, fresh):
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = fresh.get(node.id, node.id)


def outcome(result):
    rules = {finding.site: finding.rule_id for finding in result.findings}
    return [(site.location.path, site.verdict, rules.get(site)) for site in result.sites]


@pytest.mark.parametrize("rewrite", [None, rename_locals, alias_imports], ids=["reformat", "rename", "alias"])
@pytest.mark.parametrize("case", [case for case in cases() if any(case.rglob("*.py"))], ids=case_id)
def test_rewriting_the_python_corpus_changes_no_verdict(tmp_path, case, rewrite):
    root = shutil.copytree(case, tmp_path / case.relative_to(CORPUS))
    for file in root.rglob("*.py"):
        module = ast.parse(file.read_bytes())
        if rewrite and file.name != "__init__.py":
            rewrite(module)
        file.write_text(ast.unparse(module), encoding="utf-8")
    assert outcome(scan_folder(root)) == outcome(scan_folder(case))


@pytest.mark.parametrize("kind", ["A", "O[A]", "U[Client, None]"])
def test_an_alias_of_a_type_changes_no_verdict(kind):
    text = f"""
        from typing import Any as A, Optional as O, Union as U
        from agents import function_tool
        from house import Client
        def make(client: {kind}):
            @function_tool
            def delete_item(key): client.delete_item(key)
    """
    assert judged({"app.py": text}) == {"delete_item": UNASKED}


def test_an_alias_of_a_home_made_registration_changes_no_verdict():
    text = """
        import os
        from house import register_tool_for_dispatch as offer
        def zap(path): os.remove(path)
        offer(zap, name="zap", description="d")
    """
    assert judged({"app.py": text}) == {"zap": UNASKED}
