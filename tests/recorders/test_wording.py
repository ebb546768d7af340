"""The TypeScript recorder is held to the same table."""

import json
from pathlib import Path

import pytest

from auditor.sources.live.values import tool_action
from auditor.sources.live.wording import read_answer, read_result

CASES = json.loads(Path(__file__).with_name("wording.json").read_text())


@pytest.mark.parametrize(("answer", "expected"), CASES["answers"])
def test_answers(answer, expected):
    assert read_answer(answer) is expected


@pytest.mark.parametrize(("name", "result", "expected"), CASES["results"])
def test_results(name, result, expected):
    assert read_result(result, tool_action(name, {"path": "no-cancel.txt"})) is expected


def test_long_output_is_no_message():
    assert read_result("error: line\n" * 100, tool_action("run", {})) is None
