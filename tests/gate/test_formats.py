import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from auditor.cli.job_summary import append_job_summary
from auditor.errors import InputError
from auditor.model import Location, Notice, Tier
from auditor.reports import github, gitlab, markdown
from auditor.reports.markup import code, prose
from auditor.reports.report import Comparison, Report
from tests.gate.hostile import PAYLOADS, hostile_report
from tests.gate.support import finding, site

PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
each_payload = pytest.mark.parametrize("text", PAYLOADS, ids=range(len(PAYLOADS)))


def report_of(*findings, **fields):
    return Report(kind="scan", findings=findings, files=("app/tools.py",), **fields)


def many(number, **fields):
    return [finding(site(f"tool_{n}", line=n + 1), **fields) for n in range(number)]


def commands(output):
    """The workflow commands that the Actions runner would find: name, property names and data."""
    assert "##[" not in output
    assert "##vso[" not in output
    found = []
    for line in output.splitlines():
        assert line.isprintable()
        if match := re.match(r"\s*::(\S+?)(?: (.*?))?::(.*)", line):
            found.append((match[1], [pair.partition("=")[0] for pair in (match[2] or "").split(",")], match[3]))
    return found


def structure(text):
    """The kinds of node that Markdown makes of the text, and the text that is not code."""
    tokens = [each for token in PARSER.parse(text) for each in (token, *(token.children or ()))]
    kinds = [token.content if token.type.startswith("html") else token.type for token in tokens]
    plain = " ".join(token.content for token in tokens if token.type == "text")
    return [kind for kind in kinds if kind not in ("text", "code_inline")], plain


def test_an_annotation_has_the_place_the_path_and_the_fix():
    at = site(path="a,b:c/100%.py")
    lines = github.render(report_of(finding(at, flow=(Location("lib.py", 9, label="runs it"),)))).splitlines()
    assert lines[:2] == [
        "::error file=a%2Cb%3Ac/100%25.py,line=3,endLine=3,col=1,endColumn=9,"
        "title=comm-no-intent-handshake (release-blocker)::Tool `wipe` runs a shell command without asking."
        "%0Alib.py:9: runs it%0AThe effect cannot be undone.%0AFix: Add `needs_approval=True`.",
        "FAIL: 1 finding (1 release-blocker)",
    ]


def test_annotations_keep_to_ten_a_level_and_the_rest_is_logged():
    silenced = Comparison(base="main", silenced=(Notice("a.py", "adds a suppression", 2),))
    output = github.render(report_of(*many(12), *many(12, tier=Tier.SPRINT), comparison=silenced))
    found = commands(output)
    assert [name for name, _, _ in found] == ["warning"] + ["error"] * 10 + ["warning"] * 9
    assert found[0][2] == "Adds a suppression."
    assert "tool_9" in found[10][2]
    assert "app/tools.py:12: Tool `tool_11`" in output
    assert "5 results got a log line only" in output


def test_the_job_summary_is_appended(tmp_path, monkeypatch):
    (tmp_path / "summary").write_text("earlier")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary"))
    append_job_summary(report_of(finding()))
    assert (tmp_path / "summary").read_text().startswith("earlier\n## ax-audit: FAIL\n")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path))
    with pytest.raises(InputError, match="job summary"):
        append_job_summary(report_of())


def test_markdown_shows_the_code_and_the_fix(tmp_path):
    (tmp_path / "t.py").write_text("import os\n@tool\ndef wipe(): ...\n")
    text = markdown.render(report_of(finding(site(path="t.py")), root=str(tmp_path)))
    assert "`t.py:3`<br>Tool `wipe` runs a shell command without asking." in text
    assert "```text\n1 | import os\n2 | @tool\n3 > def wipe(): ...\n" in text
    assert "- **Fix:** Add `needs_approval=True`." in text


@pytest.mark.parametrize(("render", "limit"), [(markdown.render, 65_536), (github.job_summary, 2**20)])
def test_markdown_drops_the_lowest_ranks_to_fit_and_says_so(render, limit):
    notices = tuple(Notice(f"{n}.py", "é" * 900) for n in range(200))
    report = report_of(*many(1500, message="é" * 900), gaps=notices, comparison=Comparison(silenced=notices))
    text = render(report)
    shown = len(re.findall(r"`app/tools\.py:\d+`", text))
    assert limit * 0.8 < len(text.encode()) <= limit
    assert f"`app/tools.py:{shown}`" in text
    assert f"**{1500 - shown:,} more findings of lower rank did not fit.**" in text
    assert "### Review what this change silences" in text


def test_gitlab_has_every_required_field_and_keeps_known_findings():
    new, known = many(2)
    report = report_of(new, comparison=Comparison(unchanged=(known,)), gaps=(Notice("b.py", "crashed the parser"),))
    entries = json.loads(gitlab.render(report))
    assert entries[0] == {
        "description": "Tool `tool_0` runs a shell command without asking. Add `needs_approval=True`.",
        "check_name": "comm-no-intent-handshake",
        "fingerprint": new.fingerprint,
        "severity": "blocker",
        "location": {"path": "app/tools.py", "lines": {"begin": 1}},
    }
    assert [entry["check_name"] for entry in entries[1:]] == [known.rule_id, "ax-audit-incomplete"]
    assert json.loads(gitlab.render(report_of())) == []


@each_payload
def test_untrusted_text_adds_no_workflow_command(text, tmp_path):
    found, harmless = (commands(github.render(hostile_report(each, tmp_path))) for each in (text, "x"))
    assert [command[:2] for command in found] == [command[:2] for command in harmless]
    assert [data.count("%0A") for *_, data in found] == [data.count("%0A") for *_, data in harmless]


@each_payload
def test_untrusted_text_adds_no_markup_or_mention(text, tmp_path):
    output = markdown.render(hostile_report(text, tmp_path))
    kinds, plain = structure(output)
    assert kinds == structure(markdown.render(hostile_report("x", tmp_path)))[0]
    assert not re.search(r"[@#$~<&/\\_*]|:\w|\w\.\w", plain)
    assert not re.search("^/", output, re.MULTILINE), "GitLab would take this line for a quick action"
    assert commands(output) == []


@each_payload
def test_untrusted_text_stays_text_in_gitlab(text, tmp_path):
    output = gitlab.render(hostile_report(text, tmp_path))
    assert commands(output) == []
    for entry in json.loads(output):
        assert structure(f"x {entry['description']}")[0] == structure("x")[0]


@settings(derandomize=True, max_examples=500, deadline=None)
@given(st.text("`\\ a1@*_[]()<>!&#|~:.'\"-\n\xa0", max_size=14))
def test_any_text_is_read_as_words_and_code(text):
    kinds, plain = structure(f"x {prose(text)} y {code(text)} z")
    assert kinds == structure("x")[0]
    assert not re.search(r"[`@#\\*_\[<&~|]|:\w", plain)
    assert plain.endswith("z")
