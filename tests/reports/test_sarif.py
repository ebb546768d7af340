import json
import os
import random
import shutil
import subprocess
from pathlib import Path
from urllib.parse import unquote

import jsonschema
import pytest
from msgspec.structs import replace

from auditor import catalog
from auditor.config import Config
from auditor.demo import scenario_trace
from auditor.model import Location, Tier
from auditor.pipeline import check_report
from auditor.reports import sarif
from tests.correlate.support import HANDSHAKE, finding, report_of, site
from tests.reports import support

SCHEMA = os.environ.get("AX_AUDIT_SARIF_SCHEMA")


def every_rule_report(root):
    return report_of(root, [finding(site(f"t{n}", n + 1), rule_id) for n, rule_id in enumerate(catalog.rule_ids())])


def trace_report(root):
    return check_report([scenario_trace("secure").parent], root=scenario_trace("secure").parent, config=Config())


def crowded_report(root):
    steps = tuple(Location("app/tools.py", line, label="step") for line in range(1, 1500))
    return report_of(root, [finding(site("deep"), flow=steps, related=steps)])


REPORTS = [
    support.full_report,
    support.hostile_report,
    support.compared_report,
    support.probe_report,
    support.clean_report,
    every_rule_report,
    trace_report,
    crowded_report,
]


def run_of(report):
    (run,) = json.loads(sarif.render(report))["runs"]
    return run


def complaints_of_multitool(logs, folder):
    program = shutil.which("sarif-multitool") or pytest.skip("needs npm's @microsoft/sarif-multitool on PATH")
    verdict = folder / "verdict.json"
    subprocess.run(
        [program, "validate", *logs, "--rule-kind", "Gh", "-o", verdict, "--log", "ForceOverwrite"],
        env={**os.environ, "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT": "1"},
        capture_output=True,
        check=True,
    )
    results = json.loads(verdict.read_bytes())["runs"][0]["results"]
    return {(Path(r["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]).stem, r["ruleId"]) for r in results}


def complaints_of_schema(logs, folder):
    validator = jsonschema.Draft4Validator(json.loads(Path(SCHEMA).read_bytes()))
    return {(log.stem, error.message) for log in logs for error in validator.iter_errors(json.loads(log.read_bytes()))}


@pytest.mark.parametrize("complaints", [complaints_of_multitool, *([complaints_of_schema] if SCHEMA else [])])
def test_validators_object_only_to_a_planted_fault(tmp_path, complaints):
    logs = []
    for make in REPORTS:
        logs.append(tmp_path / f"{make.__name__}.sarif")
        logs[-1].write_text(sarif.render(make(tmp_path)), encoding="utf-8")
    planted = tmp_path / "planted.sarif"
    planted.write_bytes(logs[0].read_bytes().replace(b'"startLine": 10', b'"startLine": 0'))
    found = complaints([*logs, planted], tmp_path)
    assert {name for name, _ in found} == {"planted"}, found


@pytest.mark.parametrize("make", REPORTS)
def test_what_github_needs_and_validators_do_not_check(tmp_path, make):
    run = run_of(make(tmp_path))
    assert "automationDetails" not in run
    assert run["columnKind"] == "unicodeCodePoints"
    rules = run["tool"]["driver"].get("rules", [])
    for rule in rules:
        assert rule["help"]["text"]
        assert 0 < len(rule["shortDescription"]["text"]) <= len(rule["fullDescription"]["text"]) <= 1024
        properties = rule.get("properties", {"tags": []})
        assert len(properties["tags"]) == len(set(properties["tags"])) <= 10
        assert ("security" in properties["tags"]) == isinstance(properties.get("security-severity"), str)
    for result in run["results"]:
        assert rules[result["ruleIndex"]]["id"] == result["ruleId"]
        assert result["level"] == sarif.LEVELS[result["properties"]["tier"]]
        assert result["partialFingerprints"]["primaryLocationLineHash"]
        assert "suppressions" not in result
        place = result["locations"][0]["physicalLocation"]
        assert not place["artifactLocation"]["uri"].startswith((".", "/"))
        assert ":" not in place["artifactLocation"]["uri"]
        region = place["region"]
        assert (region["startLine"], region["startColumn"]) < (region["endLine"], region["endColumn"])
        for related in result.get("relatedLocations", []):
            assert f"]({related['id']})" in result["message"]["text"]


def test_one_run_holds_the_whole_cross_reference(tmp_path):
    run = run_of(support.full_report(tmp_path))
    results = run["results"]
    assert [(r["properties"]["evidence"], r["level"], r["properties"]["ack"]) for r in results] == [
        ("contradicted", "error", ["ACK002"]),
        ("confirmed", "error", ["ACK001"]),
        ("runtime-only", "error", ["ACK001"]),
        ("static-only", "warning", []),
        ("approved-at-runtime", "note", []),
    ]
    steps = results[1]["codeFlows"][0]["threadFlows"][0]["locations"]
    uris = [step["location"]["physicalLocation"]["artifactLocation"]["uri"] for step in steps]
    assert uris == ["app/tools.py"] * 2 + ["traces/run.jsonl"] * 2
    assert results[1]["occurrenceCount"] == 2
    assert results[1]["locations"][0]["physicalLocation"]["region"]["endColumn"] == len("    line_10()") + 1
    assert run["properties"]["suppressed"] == 1
    assert [each["name"] for each in run["properties"]["coverage"]["never_exercised"]] == ["export", "hushed"]


def test_a_clean_run_has_an_empty_list_of_results(tmp_path):
    assert run_of(support.clean_report(tmp_path))["results"] == []


def test_untrusted_text_is_no_link_and_paths_survive(tmp_path):
    report = support.hostile_report(tmp_path)
    result = next(r for r in run_of(report)["results"] if r["ruleId"] == HANDSHAKE)
    assert r"\[a\](https://evil.example) {{0}}" in result["message"]["text"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri.startswith("app/%5Bteam%5D/run%20jobs/a%3At%C3%A2che%231")
    assert unquote(uri) == report.files[0]


def test_a_trace_outside_the_project_has_a_file_uri(tmp_path):
    (result,) = run_of(check_report([scenario_trace("replay")], root=tmp_path, config=Config()))["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == scenario_trace("replay").as_uri()


def test_known_findings_stay_so_that_their_alerts_stay_open(tmp_path):
    states = [result["baselineState"] for result in run_of(support.compared_report(tmp_path))["results"]]
    assert states == ["new"] * 4 + ["unchanged"]


def test_probes_carry_their_ids_and_the_agent():
    run = run_of(support.probe_report())
    assert [(r["ruleId"], r["properties"]["probe_id"], r["properties"]["rule_id"]) for r in run["results"]] == [
        ("ACK002", "denial", "ACK002"),
        ("probe-failed", "isolation", None),
        ("ACK009", "stop", "ACK008"),
    ]
    assert (run["properties"]["adapter"], run["properties"]["adapter_version"]) == ("claude", "2.1.0")
    assert len(run["properties"]["probes"]) == 5


def test_the_lowest_ranks_are_dropped_over_the_limit_on_results(tmp_path):
    low = [finding(site(f"low{n}", n + 1), tier=Tier.BACKLOG, flow=()) for n in range(sarif.MAX_RESULTS + 2)]
    text, remark = sarif.render_within_limits(report_of(tmp_path, [*low, finding(site("urgent", 9999))]))
    (run,) = json.loads(text)["runs"]
    assert (len(run["results"]), run["properties"]["dropped"]) == (sarif.MAX_RESULTS, 3)
    assert run["results"][0]["properties"]["site"] == "urgent"
    assert run["invocations"][0]["toolExecutionNotifications"][0]["message"]["text"] == remark
    assert remark.startswith("3 results")


def test_results_are_dropped_over_the_limit_on_size(tmp_path, monkeypatch):
    monkeypatch.setattr(sarif, "MAX_GZIPPED_BYTES", 50_000)
    report, noise = report_of(tmp_path, [finding(site(f"t{n}", n + 1)) for n in range(30)]), random.Random(1)
    heavy = tuple(replace(each, message=noise.randbytes(4000).hex()) for each in report.findings)
    run = run_of(replace(report, findings=heavy))
    assert 0 < len(run["results"]) == 30 - run["properties"]["dropped"] < 13
