import json
import random

import pytest

from auditor.code.parse import parse
from auditor.code.source import MAX_SOURCE_BYTES, Skipped, Unreadable, load, read_lines
from auditor.model import Location
from tests.inputs.support import SAVED_AS, in_memory, source_of

CODE = "# crème\nprice = '€'; run(price)\n"
PACKED = "function a(b){var c=b+1;if(c)return c;return function(){return b}};" * 100


def written_at(rel, content, needle):
    """The text of the file at the location that the source gives for `needle`."""
    source = source_of(rel, content)
    start = source.text.index(needle.encode())
    place = source.location(start, start + len(needle.encode()))
    assert place.line == place.end_line
    return read_lines(in_memory(rel, content), rel)[place.line - 1][place.column - 1 : place.end_column - 1]


@pytest.mark.parametrize("saved", SAVED_AS)
def test_text_and_columns_do_not_depend_on_how_the_file_was_saved(saved):
    source = source_of("a.py", SAVED_AS[saved](CODE))
    assert source.text == CODE.encode()
    assert source.location(source.text.index(b"run"), len(source.text), "x") == Location("a.py", 2, 14, 2, 24, "x")


@pytest.mark.parametrize(("codec", "word"), [("koi8-r", "привет"), ("shift_jis", "表示"), ("latin-1", "é")])
def test_a_python_coding_line_is_honoured(codec, word):
    text = f"#!/usr/bin/python\n# -*- coding: {codec} -*-\nx = '{word}'\n"
    assert source_of("a.py", text.encode(codec)).text == text.encode()
    assert written_at("a.py", text.encode(codec), word) == word


@pytest.mark.parametrize("codec", ["nonsense", "ascii", "hex", "utf-16"])
def test_a_wrong_coding_line_is_passed_over(codec):
    for padding in ("", " "):
        text = f"# coding: {codec}\nx = 'é'{padding}\n"
        assert source_of("a.py", text).text == text.encode()


@pytest.mark.parametrize(("rel", "language"), [("a.mts", "typescript"), ("a.cjs", "tsx"), ("bin/a", "python")])
def test_language(rel, language):
    assert source_of(rel, "#!/usr/bin/env python3\n").language == language


def test_binary_files_are_skipped_but_source_with_nuls_is_not():
    for data in (b"G@\x00\x10" + random.Random(1).randbytes(5000), b"\0" * 5000):
        with pytest.raises(Skipped, match="binary"):
            source_of("video.ts", data)
    assert source_of("a.ts", "/*" + "\0" * 500 + "*/ run();").text.endswith(b"run();")


def test_minified_code_is_skipped_unless_it_was_named():
    with pytest.raises(Skipped, match="minified"):
        source_of("a.js", "/* licence */\n" + PACKED)
    assert load(in_memory("a.js", PACKED), "a.js", named=True).text == PACKED.encode()


def test_minified_code_is_known_by_its_top_when_quotes_hide_the_rest():
    hidden = f'a=/"/;{PACKED}\n'
    with pytest.raises(Skipped, match="minified"):
        source_of("a.js", f"{hidden}{PACKED}\n{hidden * 60}")


@pytest.mark.parametrize(
    "text",
    [PACKED.replace(";", ";\n") * 100, f"const script = {json.dumps(PACKED)};\nrun();", f"const a = {[1] * 9000};"],
    ids=["bundle", "long-string", "table"],
)
def test_long_or_large_is_not_minified(text):
    assert source_of("a.js", text).text == text.encode()


def test_too_much_code_is_unreadable():
    with pytest.raises(Unreadable, match="20 MB"):
        source_of("a.py", b"x = 1\n" * (MAX_SOURCE_BYTES // 6 + 1))


def notebook(*cells, language="python", as_lines=True, **layout):
    def cell(text):
        kind = "markdown" if text.startswith("Prose") else "code"
        return {"cell_type": kind, "outputs": [{"source": "("}], "source": text.splitlines(True) if as_lines else text}

    return json.dumps({"cells": [*map(cell, cells)], "metadata": {"kernelspec": {"language": language}}}, **layout)


@pytest.mark.parametrize("layout", [{"indent": 1, "ensure_ascii": False}, {"indent": 1, "as_lines": False}, {}])
def test_a_notebook_gives_its_code_cells_and_maps_back_to_its_own_text(layout):
    text = notebook(
        "Prose (",
        "%pip install a \\\n  b\nimport os\nos.path?",
        "%%bash\nrm -r (",
        "",
        '%%time\nif ok:\n    !ls -l\nfiles = !ls\nprint("é😀\\t", os.system(line))\nx = (a\n  != b\n  % c)',
        **layout,
    )
    source = source_of("a.ipynb", text)
    assert parse(source).damaged == ()
    assert b"Prose" not in source.text and b"rm -r" not in source.text and b"!= b\n  % c" in source.text
    assert written_at("a.ipynb", text, "os.system(line)") == "os.system(line)"
    assert not source.editable


def test_notebooks_that_are_not_scanned_say_so():
    with pytest.raises(Skipped, match="another language"):
        source_of("a.ipynb", notebook("x <- 1", language="R"))
    with pytest.raises(Unreadable, match="not valid JSON"):
        source_of("a.ipynb", notebook("x = 1")[:-9])
    with pytest.raises(Unreadable, match="format 4"):
        source_of("a.ipynb", '{"worksheets": []}')


@pytest.mark.parametrize("rel", ["a.vue", "a.svelte"])
def test_a_component_gives_its_script_blocks_in_place(rel):
    text = """<!-- <script>old()</script> -->
<script src="a.js" />
<script type="application/ld+json">{"a": 1, "b": 2}</script>
<p>é</p><script setup lang="ts" generic="T extends Map<string, U>">const a = <T>run(b)</script><script>c()
</script>
<style>p { color: red }</style>
"""
    source = source_of(rel, text)
    assert (source.language, source.text.split()) == ("typescript", b"const a = <T>run(b); c()".split())
    assert written_at(rel, text, "run(b)") == "run(b)"


def test_read_lines_splits_only_at_line_ends():
    assert read_lines(in_memory("a.md", "a\fb\u2028c\r\nd\n"), "a.md") == ["a\fb\u2028c", "d"]
    assert read_lines(in_memory("a.md", ""), "missing.md") == []
