import gzip
import json

import pytest

from auditor.data import data_path, load_yaml
from auditor.traces.checker import RULES
from auditor.traces.identity import identity
from auditor.traces.reader import parse_event
from tests.traces.support import CORPUS, check_files, found, rules, write_rows

REPORTED = [
    pytest.param(path.parent / case["trace"], case, id=f"{path.parent.name}/{case['trace']}")
    for path in sorted(CORPUS.glob("reported/*/expected.json"))
    for case in json.loads(path.read_text())["traces"]
]


def test_all_conformance_cases_hold(tmp_path):
    with gzip.open(CORPUS / "conformance.jsonl.gz") as lines:
        cases = [json.loads(line) for line in lines]
    assert len(cases) == 1000
    for case in cases:
        result = check_files(write_rows(tmp_path / "trace.jsonl", case["events"]), **case["policy"])
        assert (result.status, set(found(result))) == (case["status"], set(map(tuple, case["findings"]))), case["name"]
        for line, expected in case["identities"].items():
            assert identity(parse_event(json.dumps(case["events"][int(line) - 1]).encode()).action) == expected
        assert {record.executed.sha256 for record in result.actions if record.ran} <= set(case["identities"].values())


@pytest.mark.parametrize(("path", "case"), REPORTED)
def test_reported_case(path, case):
    result = check_files(path)
    assert (result.status, sorted(set(rules(result)))) == (case["status"], case["rules"])
    if "uncovered" in case:
        assert case["uncovered"] in result.uncovered


@pytest.mark.parametrize("rule_id", RULES)
def test_documented_examples(rule_id, tmp_path):
    examples = load_yaml(data_path("rules", "ack", f"{rule_id}.yaml"))["examples"]
    for name, expected in (("failing", {rule_id}), ("passing", set())):
        (tmp_path / name).write_text(examples[name])
        assert set(rules(check_files(tmp_path / name))) == expected


@pytest.mark.parametrize(
    ("name", "version", "expected"),
    [("schema-2", 2, [("ACK001", 8), ("ACK002", 8)]), ("ax-1", "ax/1", [("ACK009", 16)])],
)
def test_each_stored_version_stays_readable(name, version, expected):
    result = check_files(CORPUS / "versions" / f"{name}.jsonl")
    assert (result.inputs[0].schema_versions, found(result)) == ((version,), expected)
