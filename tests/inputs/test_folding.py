"""A folded file must convert to the same neutral form as one that is parsed whole."""

import inspect
import json.decoder
import textwrap
from pathlib import Path

import pytest

from auditor.code import folding
from auditor.code.modules import Module
from auditor.code.source import Source, language_of
from auditor.code.syntax import ir
from tests.code.marks import CORPUS

AWKWARD_PYTHON = {
    "a definition in a string": 'def f():\n    s = """\ndef g():\n    LONG\n"""\n    run(s)\ndef h():\n    run(2)\n',
    "quotes in quotes": 'def f():\n    a = \'"""\'\n    b = "LONG\\""\ndef g():\n    c = \'"""\'\n    LONG\n',
    "a comment at the margin": "class A:\n    def f(self):\n        LONG\n# it's here\n        run(1)\n    y = 2\n",
    "a line in brackets at the margin": "def f():\n    a = (LONG +\n2)\n    run(a)\n",
    "a continued line": "def f():\n    a = LONG + \\\n2\n    run(a)\n",
    "a closing bracket at the margin": "async def f(\n    LONG,\n) -> Client:\n    run(1)\n",
    "tabs and spaces": "class A:\n    def f(self):\n        LONG\n\trun(1)\n",
    "newer syntax": "def f():\n    LONG\n    def g[T = str](a):\n        run(a)\n",
    "a last byte that is not ASCII": "def f():\n    LONG\n    return é\nrun(1)\n",
}
AWKWARD_TYPESCRIPT = {
    "a function in a template": "const a = `\nfunction f() {\n  LONG\n}\n`;\nrun(a);\n",
    "a template at the margin": "function f() {\n  run(LONG, `\n}\n`);\n}\nrun(2);\n",
    "an object after a keyword": "export default {\n  a: LONG,\n};\n",
    "a type and a body": "export const f: {\n  a: LONG\n} = wrap(() => {\n  run(1);\n});\n",
    "two bodies": "class A {\n  m() { run(LONG); }\n}\nconst g = async () => {\n  run(LONG);\n};\n",
}


@pytest.fixture(autouse=True)
def fold_short_files(monkeypatch):
    monkeypatch.setattr(folding, "MIN_FILE_BYTES", dict.fromkeys(folding.MIN_FILE_BYTES, 0))


def form(source, may_fold):
    nodes = [part for node in Module(source, may_fold).body for part in ir.descendants(node)]
    return [(type(node).__name__, node.start, ir.last_name(node), getattr(node, "name", "")) for node in nodes]


@pytest.mark.parametrize(
    ("language", "text"),
    [("python", text) for text in AWKWARD_PYTHON.values()] + [("typescript", t) for t in AWKWARD_TYPESCRIPT.values()],
    ids=[*AWKWARD_PYTHON, *AWKWARD_TYPESCRIPT],
)
def test_awkward_layout_is_read_the_same_folded_or_not(language, text):
    source = Source("a", language, ("\n" + text.replace("LONG", "x" * 130)).encode())
    assert form(source, True) == form(source, False)


def test_the_corpus_and_some_of_the_standard_library_are_read_the_same_folded_or_not():
    files = [path for path in CORPUS.rglob("*") if path.suffix in (".py", ".ts", ".tsx", ".js")]
    files += [Path(inspect.getfile(module)) for module in (inspect, textwrap, json.decoder)]
    with_folds = set()
    for path in files:
        source = Source(path.name, language_of(path.name), path.read_bytes())
        assert form(source, True) == form(source, False), path
        if Module(source, True).outline.folds:
            with_folds.add(source.language)
    assert with_folds >= {"python", "typescript"}


def test_a_file_of_very_many_functions_is_read_the_same_folded_or_not():
    source = Source("a.py", "python", b"def f():\n    return %b\n" % (b"x" * 130) * 300)
    assert len(Module(source, True).outline.folds) == 300
    assert form(source, True) == form(source, False)


def test_a_syntax_error_in_a_folded_function_is_found_when_it_is_looked_into():
    source = Source("a.py", "python", b"def f():\n    %b\n    a = = 1\n" % (b"x" * 130))
    outline = Module(source, True).outline
    assert outline.damage([]) == ()
    assert [source.location(*error).line for error in outline.damage(outline.folds)] == [3]
