import re
from textwrap import indent
from zlib import crc32

import pytest

from tests.code.rewrites import REWRITES, rewritten
from tests.code.support import REPOSITORY, scan_files


def idioms():
    for file in sorted((REPOSITORY / "corpus" / "idioms").glob("*.txt")):
        frame, *parts = re.split(r"(?m)^== (todo )?(\w+): (.+)\n", file.read_text(encoding="utf-8"))
        for todo, expected, title, code in zip(*[iter(parts)] * 4, strict=True):
            before, _, case = f"\n{code}".rpartition("\n--\n")
            start, _, end = frame.replace("<before>", before).partition("<case>")
            margin = start.rpartition("\n")[2]
            program = start.removesuffix(margin) + indent(case, margin) + end
            marks = [pytest.mark.xfail(strict=True, reason="a known gap")] if todo else []
            yield pytest.param(file.stem, program, expected, id=f"{file.stem}: {title}", marks=marks)


@pytest.mark.parametrize(("name", "program", "expected"), list(idioms()))
def test_an_idiom_gets_its_verdict(tmp_path, name, program, expected):
    result = scan_files(tmp_path, {name: program, "package.json": '{"name": "an-agent"}', "pyproject.toml": ""})
    found = {site.verdict.value for site in result.sites}
    assert not any(site.effect for site in result.sites if site.name.startswith("list"))
    assert all(re.search("approval gate|use of a reply", warning.reason) for warning in result.warnings)
    assert ("reported" if "unguarded" in found else "guarded" if "guarded" in found else "clean") == expected


def rewritten_idioms():
    """A fixed twentieth of the pairs."""
    for idiom in (idiom for idiom in idioms() if idiom.values[0].endswith(".py") and not idiom.marks):
        for rewrite in REWRITES:
            if crc32(f"{idiom.id} {rewrite}".encode()) % 20 == 0:
                yield pytest.param(*idiom.values, rewrite, id=f"{idiom.id}, {rewrite}")


@pytest.mark.parametrize(("name", "program", "expected", "rewrite"), list(rewritten_idioms()))
def test_a_rewrite_that_keeps_the_behaviour_keeps_the_verdict(tmp_path, name, program, expected, rewrite):
    test_an_idiom_gets_its_verdict(tmp_path, name, rewritten(program, rewrite), expected)
