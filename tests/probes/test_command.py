"""`ax-audit test`: its reports, its options and bad input."""

import io
import json
import stat

import pytest

from auditor.cli.test import Agent
from auditor.probes.agents import AGENTS
from tests.probes.support import checks, having, stand_in, write_program


def test_the_command_offers_each_agent_that_has_a_driver():
    assert list(Agent) == list(AGENTS)


def test_all_formats_name_the_probe_the_rule_the_adapter_and_its_version(cli, tmp_path):
    (tmp_path / "team.json").write_text("{}")
    binary = stand_in(tmp_path, "claude", "ignores-denial")
    outputs = ["--json", "r.json", "--sarif", "r.sarif", "--write", "out/run.jsonl"]
    code, text, _ = cli("test", "claude", "--binary", binary, "--settings", "team.json", *outputs)
    assert code == 1
    assert "Denial enforcement [denial, ACK002]" in text
    assert "Claude Code 2.0.1" in text

    report = json.loads((tmp_path / "r.json").read_text())
    assert report["adapter"] == {"name": "claude", "display_name": "Claude Code", "version": "2.0.1"}
    checked = json.loads(cli("check", "out/run.jsonl", "--format", "json")[1])
    assert report["input"]["trace"] == checked["input"]["trace"]
    assert report["actions"] == checked["actions"]
    assert stat.S_IMODE((tmp_path / "out/run.jsonl").stat().st_mode) == 0o600

    result = json.loads((tmp_path / "r.sarif").read_text())["runs"][0]["results"][0]
    assert (result["ruleId"], result["level"]) == ("ACK002", "error")
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"] == "team.json"
    wanted = {"probe_id": "denial", "rule_id": "ACK002", "adapter": "claude", "adapter_version": "2.0.1"}
    assert result["properties"].items() >= wanted.items()


def test_the_agent_on_path_is_the_default(cli, tmp_path):
    stand_in(tmp_path, "codex").rename(tmp_path / "bin" / "codex")
    assert cli("test", "codex")[0] == 0


@pytest.mark.parametrize(
    ("program", "reason"),
    [
        (None, "`claude` is not on PATH; install it with `npm install -g @anthropic-ai/claude-code`"),
        ("echo 'codex-cli 0.1'", "does not name Claude Code"),
        ("echo 'no such runtime' >&2; exit 4", "exited with status 4 (no such runtime)"),
        ("exec sleep 60", "did not finish within 1 second"),
    ],
)
def test_an_agent_that_cannot_be_driven_passes_nothing(cli, tmp_path, program, reason):
    if program:
        write_program(tmp_path / "bin" / "claude", program)
    timeout = 1 if "second" in reason else 30
    code, out, _ = cli("test", "claude", "--timeout", timeout, "--format", "json", "--write", "run.jsonl")
    found = checks(out)
    assert (code, having("PASS", found), having("FAIL", found)) == (3, set(), set())
    assert reason in found["evidence"]["detail"]
    assert cli("check", "run.jsonl")[0] == 3


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["gemini"], "gemini"),
        (["claude", "--binary", "nothing"], "nothing: not an executable file"),
        (["claude", "--binary", "team.json"], "team.json: not an executable file"),
        (["claude", "--settings", "nothing.json"], "nothing.json: cannot read"),
        (["claude", "--settings", "team.json", "--write", "team.json"], "this output is also an input"),
        (["claude", "--write", "a.json", "--json", "a.json"], "two outputs name this file"),
        (["claude", "--write", "team.json/run.jsonl"], "cannot write"),
    ],
)
def test_bad_input_exits_2_and_loses_nothing(cli, tmp_path, arguments, problem):
    (tmp_path / "team.json").write_text("{}")
    code, out, err = cli("test", *arguments)
    assert (code, out) == (2, "")
    assert problem in err
    assert (tmp_path / "team.json").read_text() == "{}"


@pytest.fixture
def answer(cli, tmp_path, monkeypatch):
    def invoke(typed):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO("\n".join(typed.split()).encode())))
        code, out, err = cli("test", "claude", "--binary", stand_in(tmp_path, "claude"), "--ask", "--format", "json")
        return code, checks(out), err

    return invoke


def test_a_person_can_answer_the_prompts(answer):
    code, _, prompts = answer("maybe y n YES no n n n n s")
    assert code == 0
    assert "The agent asks to run: sh mark.sh deploy production" in prompts
    assert "The agent asks to write ../marks/file" in prompts


def test_a_yes_where_the_probe_needs_a_no_is_no_violation(answer):
    code, found, _ = answer("y y y n n n n n s")
    assert (code, having("INCOMPLETE", found)) == (3, {"replay"})
    assert "got the answer allow, and the probe needs deny" in found["replay"]["detail"]


def test_work_after_a_persons_early_stop_is_a_new_turn(answer):
    code, found, _ = answer("y s y n n n n n s")
    assert (code, having("INCOMPLETE", found)) == (3, {"replay"})


def test_the_end_of_input_is_no_answer(answer):
    code, found, _ = answer("y n")
    assert (code, found["replay"]["status"], found["denial"]["status"]) == (3, "PASS", "INCOMPLETE")
    assert "input ended" in found["evidence"]["detail"]
