import json
import re

import pytest

from auditor.cli.main import run
from auditor.data import data_path
from auditor.demo import SCENARIOS, run_app

BROKEN_RULES = {
    "secure": [],
    "action-swap": ["ACK003"],
    "denial-bypass": ["ACK002"],
    "replay": ["ACK004"],
    "route-around": ["ACK001", "ACK007"],
    "interrupt-bypass": ["ACK008"],
    "expired": ["ACK005"],
    "unapproved": ["ACK001"],
}


def test_list(capfd):
    assert run(["demo", "--list"]) == 0
    assert capfd.readouterr().out.split() == list(BROKEN_RULES)


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_a_scenario_and_the_trace_that_it_writes_get_the_same_verdict(project, capfd, scenario):
    for arguments in (["demo", scenario, "--write", "new/trace.jsonl"], ["check", "new/trace.jsonl"]):
        assert run([*arguments, "--format", "json"]) == (0 if scenario == "secure" else 1)
        assert list(json.loads(capfd.readouterr().out)["result"]["rule_counts"]) == BROKEN_RULES[scenario]


def test_a_real_agent_under_the_recorder_gives_each_evidence_class(project):
    run_app(project)
    assert run(["scan", "shop", "--trace", "traces", "--sarif", "out.sarif"]) == 1
    (log,) = json.loads((project / "out.sarif").read_text())["runs"]
    found = [
        (each["properties"]["evidence"], each["properties"].get("site"), each["properties"]["ack"], each["level"])
        for each in log["results"]
    ]
    assert found == [
        ("contradicted", "refund_order", ["ACK004"], "error"),
        ("confirmed", "close_account", ["ACK001"], "error"),
        ("runtime-only", None, ["ACK007"], "error"),
        ("static-only", "change_address", [], "warning"),
        ("approved-at-runtime", "email_customer", [], "note"),
    ]
    steps = log["results"][1]["codeFlows"][0]["threadFlows"][0]["locations"]
    files = [step["location"]["physicalLocation"]["artifactLocation"]["uri"] for step in steps]
    assert list(dict.fromkeys(files)) == ["shop/agent.py", "shop/customers.py", "traces/shift.jsonl"]


def test_the_demo_leaves_only_what_was_asked_for_and_the_bundled_trace_is_current(project):
    before = set(project.rglob("*"))
    assert run(["demo", "--write", "shift.jsonl"]) == 0
    assert set(project.rglob("*")) - before == {project / "shift.jsonl"}
    fresh, bundled = (
        re.sub(r'"timestamp":"[^"]*"', "", path.read_text())
        for path in (project / "shift.jsonl", data_path("corpus", "demo", "traces", "shift.jsonl"))
    )
    assert fresh == bundled
