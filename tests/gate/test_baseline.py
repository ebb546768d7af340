from pathlib import Path

import pytest

from auditor.code.result import CodeScan
from auditor.errors import InputError
from auditor.gate.baseline import parse_baseline, read_baseline, write_baseline
from auditor.gate.compare import against_baseline
from auditor.gate.match import identify
from auditor.model import EffectKind, Notice, Tier
from auditor.reports.report import Fixed
from tests.gate.support import finding, site

SAMPLE = Path(__file__).parent / "fixtures/baseline-v1.json"
TEXT = SAMPLE.read_text(encoding="utf-8")
WIPE = finding()
SEND = finding(site("send", "app/café.py", effect=EffectKind.MESSAGE), tier=Tier.SPRINT, content_key="k2")


def test_version_1_is_read_and_written_sorted_with_one_line_an_entry(tmp_path):
    assert read_baseline(SAMPLE) == [identify(SEND), identify(WIPE)]
    write_baseline(tmp_path / "b.json", [identify(WIPE), identify(SEND)])
    assert (tmp_path / "b.json").read_text(encoding="utf-8") == TEXT


def test_an_empty_baseline(tmp_path):
    write_baseline(tmp_path / "b.json", [])
    assert read_baseline(tmp_path / "b.json") == []


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_however_it_was_saved(codec, newline):
    assert parse_baseline(TEXT.replace("\n", newline).encode(codec), "b.json") == read_baseline(SAMPLE)


@pytest.mark.parametrize(
    ("text", "problem", "line"),
    [
        ("", "not JSON", 1),
        (TEXT.replace('    {"path": "app/tools', '<<<<<<< HEAD\n    {"path": "app/tools'), "merge conflict", 5),
        (TEXT.replace("release-blocker", "urgent"), "entry 2", 5),
        (TEXT.replace('"site": "send", ', ""), "entry 1", 4),
        (TEXT.replace(": 1,", ": 2,"), "version 2", None),
        ('{"runs": []}', "not an ax-audit baseline", None),
        ("[" * 100_000, "not an ax-audit baseline", None),
    ],
    ids=range(7),
)
def test_a_broken_baseline_names_the_line_and_a_remedy(text, problem, line):
    with pytest.raises(InputError, match=problem) as caught:
        parse_baseline(text.encode(), "b.json")
    assert (caught.value.path, caught.value.line) == ("b.json", line)
    assert caught.value.remedy


def test_an_entry_is_fixed_only_if_its_file_was_analysed_or_is_gone(tmp_path):
    entries, wiped = [identify(WIPE)], [Fixed("app/tools.py", WIPE.rule_id, "wipe")]
    assert against_baseline(entries, CodeScan(), tmp_path).fixed == wiped
    (tmp_path / "app").mkdir()
    (tmp_path / "app/tools.py").touch()
    assert against_baseline(entries, CodeScan(), tmp_path).fixed == []
    assert against_baseline(entries, CodeScan(files=("app/tools.py",)), tmp_path).fixed == wiped
    failed = CodeScan(files=("app/tools.py",), failures=(Notice("app/tools.py", "crashed the parser"),))
    assert against_baseline(entries, failed, tmp_path).fixed == []
