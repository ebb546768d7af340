import hashlib
import json
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.config import Config
from auditor.demo import SCENARIOS, scenario_trace
from auditor.pipeline import check_report
from auditor.reports import render
from tests.correlate.support import finding, report_of, site
from tests.reports import support


def shape(value, prefix=""):
    """Every key path of a JSON value."""
    if isinstance(value, list):
        return {path for item in value for path in shape(item, prefix)}
    if not isinstance(value, dict):
        return set()
    return {path for key, item in value.items() for path in (prefix + key, *shape(item, f"{prefix}{key}."))}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_reader_of_agentack_reports_can_read_ours(tmp_path, scenario):
    trace, target = scenario_trace(scenario), tmp_path / "peer.json"
    subprocess.run([sys.executable, "-m", "agentack", "check", trace, "--json", target], capture_output=True)
    theirs = json.loads(target.read_text())
    ours = json.loads(render(check_report([trace], root=trace.parent, config=Config(), actions=True), "json"))
    assert shape(theirs) <= shape(ours)
    assert ours["input"]["trace"] | theirs["input"]["trace"] == ours["input"]["trace"]
    assert [mine | peer for mine, peer in zip(ours["actions"], theirs["actions"], strict=True)] == ours["actions"]
    for key in ("status", "event_count", "finding_count", "rule_counts"):
        assert ours["result"][key] == theirs["result"][key]


def fields_written(root):
    reports = (support.compared_report(root), support.hostile_report(root), support.probe_report())
    return {
        path for report in reports for path in shape(json.loads(render(report, "json"))) if "rule_counts." not in path
    }


def test_no_field_of_version_1_is_ever_dropped(tmp_path):
    released = Path(__file__).with_name("fixtures") / "report-1-fields.txt"
    assert set(released.read_text().split()) <= fields_written(tmp_path)


def test_a_scan_keeps_suppressed_findings_coverage_and_hashes(tmp_path):
    document = json.loads(render(support.full_report(tmp_path), "json"))
    result = document["result"]
    assert (result["finding_count"], result["suppressed_count"]) == (5, 1)
    assert result["suppressed"][0]["suppression"]["reason"] == "reviewed"
    assert [each["name"] for each in result["coverage"]["never_denied"]] == ["wipe", "mail", "export", "hushed"]
    assert [each["name"] for each in result["uncovered"]] == ["crm:sync"]
    trace_bytes = (tmp_path / "traces/run.jsonl").read_bytes()
    assert document["input"]["trace"]["sha256"] == hashlib.sha256(trace_bytes).hexdigest()


def test_equal_input_gives_equal_bytes_and_other_code_another_run_id(tmp_path, monkeypatch):
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "86400")
    report = support.full_report(tmp_path)
    first = render(report, "json")
    assert render(support.full_report(tmp_path), "json") == first
    assert json.loads(first)["run"]["evaluated_at"] == "1970-01-02T00:00:00Z"
    support.write_source(tmp_path, text="changed\n")
    assert json.loads(render(report, "json"))["run"]["run_id"] != json.loads(first)["run"]["run_id"]


@pytest.mark.parametrize("name", [support.HOSTILE, "###[x]\x7f", "caf\udce9"])
def test_escaping_loses_nothing(tmp_path, name):
    text = render(report_of(tmp_path, [finding(site(name))]), "json")
    assert "##" not in text
    assert json.loads(text.encode())["result"]["findings"][0]["site"]["name"] == name


def test_probes():
    document = json.loads(render(support.probe_report(), "json"))
    assert document["adapter"] == {"name": "claude", "display_name": "Claude Code", "version": "2.1.0"}
    first = document["result"]["checks"][0]
    assert (first["probe_id"], first["rule_id"], first["status"]) == ("denial", "ACK002", "FAIL")
