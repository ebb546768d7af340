import re

import pytest
from msgspec.structs import replace

from auditor.config import Config
from auditor.model import Location
from auditor.pipeline import check_report
from auditor.reports import inventory, render, terminal
from tests.correlate.support import Script, finding, report_of, site
from tests.reports import support

VIEWS = {
    "text": lambda report: terminal.render(report, verbose=True),
    "json": lambda report: render(report, "json"),
    "sarif": lambda report: render(report, "sarif"),
    "sites": lambda report: inventory.render_text(report, verbose=True),
    "sites-json": inventory.render_json,
}


@pytest.mark.parametrize("view", VIEWS)
def test_untrusted_text_starts_no_escape_and_no_command(tmp_path, view):
    text = VIEWS[view](support.hostile_report(tmp_path))
    assert "pwned" in text
    assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", text)
    assert not re.search(r"^\s*::|##\[", text, re.MULTILINE)


@pytest.mark.parametrize("view", VIEWS)
def test_no_report_holds_a_parameter_or_a_resource(tmp_path, view):
    text = VIEWS[view](support.full_report(tmp_path))
    assert support.SECRET in (tmp_path / "traces/run.jsonl").read_text()
    assert support.SECRET not in text
    assert str(tmp_path) not in text


def test_colour_changes_nothing_but_colour(tmp_path):
    report = support.full_report(tmp_path)
    coloured = terminal.render(report, colour=True)
    assert "\x1b[1;31mFAIL\x1b[0m" in coloured
    assert re.sub(r"\x1b\[[\d;]+m", "", coloured) == terminal.render(report)


def excerpt(root, source, column, end_column):
    support.write_source(root, text=source + "\n")
    where = Location("app/tools.py", 1, column, 1, end_column)
    lines = terminal.render(report_of(root, [finding(site("t", 1), location=where, flow=())])).splitlines()
    return lines[3], lines[4]


def test_carets_sit_under_the_span_despite_tabs_and_wide_characters(tmp_path):
    assert excerpt(tmp_path, "\t名 = run(x)", 6, 9) == ("1 |     名 = run(x)", "  |          ^^^")


def test_a_long_line_is_cut_around_the_span(tmp_path):
    code, carets = excerpt(tmp_path, "a;" * 5000 + "run(x);" + "b;" * 5000, 10_001, 10_004)
    assert len(code) < 140
    assert code.index("run") == carets.index("^^^")


def test_findings_with_one_fix_are_grouped_unless_a_trace_has_more_to_say(tmp_path):
    items = [finding(site(name, n * 10), shared_fix=Location("app/loop.py", 7)) for n, name in enumerate("abc", 1)]
    text = terminal.render(report_of(tmp_path, items))
    assert text.count("= fix:") == 1
    assert "One change at app/loop.py:7 also fixes 2 other findings" in text
    assert "app/tools.py:30 c (database: sink)" in text
    assert terminal.render(report_of(tmp_path, items, Script().act("b").act("c"))).count("= fix:") == 2
    assert terminal.render(report_of(tmp_path, items), verbose=True).count("= fix:") == 3


def test_check_lists_every_finding_however_many(tmp_path):
    script = Script()
    for _ in range(50):
        script.act("shell:run")
    text = terminal.render(check_report([script.write(tmp_path / "t.jsonl")], root=tmp_path, config=Config()))
    assert text.count("ran with no approval") == 50
    assert text.count("= fix:") == terminal.FULL_PER_RULE


def test_what_is_only_counted_is_listed_when_verbose(tmp_path):
    report = support.compared_report(tmp_path)
    assert "1 suppressed; 1 in the baseline; 1 fixed" in " ".join(terminal.render(report).split())
    assert "reviewed" not in terminal.render(report)
    assert "hushed [comm-no-intent-handshake]: reviewed" in terminal.render(report, verbose=True)


def test_probes():
    text = terminal.render(support.probe_report())
    assert "FAIL        Denial [denial, ACK002]" in text
    assert text.endswith("FAIL: 5 probes (1 PASS, 2 FAIL, 1 INCOMPLETE, 1 SKIP)\nProbed Claude Code 2.1.0.\n")


@pytest.mark.parametrize(
    ("kept", "status"), [(slice(2, 5), "INCOMPLETE"), (slice(3, 5), "PASS"), (slice(3, 4), "INCOMPLETE")]
)
def test_a_pass_of_probes_needs_one_that_passed(kept, status):
    report = support.probe_report()
    assert replace(report, probes=report.probes[kept]).status == status


def test_sites_says_why_and_where_it_lost_track(tmp_path):
    lost = (Location("app/tools.py", 12, label="`plugin.go` is not in the project"),)
    report = report_of(tmp_path, [site("lookup", effect=None, reason="db.query only selects rows.", lost=lost)])
    text = inventory.render_text(report)
    assert "why    db.query only selects rows." in text
    assert "lost   app/tools.py:12: `plugin.go` is not in the project" in text
