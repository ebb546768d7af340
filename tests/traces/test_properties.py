import json
import runpy

import agentack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from auditor.errors import InputError
from auditor.traces.events import Action
from auditor.traces.identity import Call
from auditor.traces.jsonl import BadLine
from auditor.traces.reader import parse_event
from auditor.traces.writer import encode_event
from tests.traces.strategies import mutated, seeded, values, words
from tests.traces.support import CORPUS, check, check_files, proposed

ROOT = CORPUS.parents[1]
SCHEMA = json.loads((ROOT / "docs" / "ax-1.schema.json").read_text())
SAMPLES = [path.read_bytes() for path in sorted(CORPUS.glob("versions/*.jsonl"))]
ROWS = [json.loads(line) for sample in SAMPLES for line in sample.splitlines()]

parameters = st.dictionaries(words, values, max_size=3)


def accepted(row):
    try:
        return parse_event(json.dumps(row).encode()) is not None
    except BadLine:
        return False


def test_the_published_schema_is_current():
    Draft202012Validator.check_schema(SCHEMA)
    generated = runpy.run_path(str(ROOT / "scripts" / "trace_schema.py"))["schema"]()
    assert json.loads(json.dumps(generated)) == SCHEMA


@pytest.mark.parametrize("version", [2, "ax/1"])
def test_the_schema_and_the_reader_agree_on_every_sample(version):
    for row in ({**row, "schema_version": version} for row in ROWS):
        assert Draft202012Validator(SCHEMA).is_valid(row) == accepted(row), row


@settings(seeded, max_examples=500)
@given(st.sampled_from(ROWS).flatmap(lambda row: mutated(row, values | st.sampled_from([None, 2, "ax/1", "deny"]))))
def test_the_schema_and_the_reader_agree_on_changed_events(row):
    assert Draft202012Validator(SCHEMA).is_valid(row) == accepted(row)


@seeded
@given(words.filter(bool), words.filter(bool), st.none() | words, parameters)
def test_an_action_survives_the_file_with_agentacks_identity(tool, operation, resource, parameters):
    read = parse_event(encode_event(proposed(action=Action(tool, operation, resource, parameters))).rstrip())
    assert Call.of(read.action).sha256 == agentack.action_hash(agentack.Action(tool, operation, resource, parameters))


@settings(seeded, max_examples=200)
@given(st.lists(st.tuples(words, values), max_size=4), st.booleans())
def test_a_line_is_refused_exactly_if_a_key_repeats(pairs, escape):
    def spell(value):
        text = json.dumps(value, ensure_ascii=False)
        return (
            text if not escape or not isinstance(value, str) else '"' + "".join(f"\\u{ord(c):04x}" for c in value) + '"'
        )

    members = ",".join(f"{spell(key)}:{spell(value)}" for key, value in pairs)
    line = encode_event(proposed()).rstrip().replace(b'"command":"make"', members.encode())
    if len(dict(pairs)) < len(pairs):
        with pytest.raises(BadLine, match="appears twice"):
            parse_event(line)
    else:
        assert parse_event(line).action.parameters == dict(pairs)


@settings(seeded, max_examples=200)
@given(st.sampled_from(SAMPLES), st.integers(0, 4000), st.integers(0, 40), st.binary(max_size=8))
def test_damaged_bytes_give_a_verdict_or_a_clear_error(tmp_path, sample, start, size, junk):
    path = tmp_path / "trace.jsonl"
    path.write_bytes(sample[:start] + junk + sample[start + size :])
    try:
        assert check_files(path).inputs
    except InputError as error:
        assert error.path and error.remedy


@settings(seeded, max_examples=200)
@given(st.lists(st.sampled_from(ROWS), max_size=25))
def test_events_in_any_order_give_findings_in_order_and_on_their_lines(rows):
    result = check(*(parse_event(json.dumps(row).encode()) for row in rows))
    lines = [item.finding.location.line for item in result.findings]
    assert lines == sorted(lines)
    assert all(1 <= step.line <= len(rows) + 1 for item in result.findings for step in item.finding.flow)
    assert "make" not in " ".join(item.finding.message for item in result.findings)
