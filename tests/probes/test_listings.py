"""`ax-audit doctor` and `ax-audit coverage`."""

import json

from auditor.probes import agents, verdicts
from tests.probes.support import REPOSITORY, stand_in, write_program


def doctor(cli):
    code, out, _ = cli("doctor", "--format", "json")
    assert code == 0
    return {entry["name"]: entry for entries in json.loads(out).values() for entry in entries}


def coverage(cli, adapter):
    return {row["rule_id"]: row["adapters"][adapter] for row in json.loads(cli("coverage", "--format", "json")[1])}


def test_doctor_says_how_to_install_an_absent_agent(cli):
    found = doctor(cli)
    assert (found["codex"]["present"], found["codex"]["ready"]) == (False, False)
    assert "npm install -g @openai/codex" in found["codex"]["detail"]
    assert found["mcp-proxy"]["ready"]


def test_doctor_tells_a_working_agent_from_a_broken_one(cli, tmp_path):
    stand_in(tmp_path, "claude").rename(tmp_path / "bin" / "claude")
    write_program(tmp_path / "bin" / "codex", r"echo > $HOME/x; printf 'no \033]0;x\007 runtime' >&2; exit 1")
    found = doctor(cli)
    assert (found["claude"]["ready"], found["claude"]["version"]) == (True, "2.0.1")
    assert (found["codex"]["present"], found["codex"]["ready"]) == (True, False)
    text = cli("doctor")[1]
    assert "ready      Claude Code 2.0.1" in text
    assert "not ready  Codex" in text
    assert "\x1b" not in text
    assert not any((tmp_path / "home").iterdir())


def test_coverage_of_each_agent(cli):
    tested = dict.fromkeys(["ACK001", "ACK002", "ACK003", "ACK004", "ACK007", "ACK008"], "TESTED")
    wanted = tested | {"ACK005": "SKIP", "ACK006": "GUARDED", "ACK009": "GUARDED"}
    assert coverage(cli, "claude") == coverage(cli, "codex") == wanted
    assert coverage(cli, "traces") == dict.fromkeys(wanted, "TRACE")
    assert ["TESTED", "TESTED", "TRACE", "replay"] in [line.split()[-4:] for line in cli("coverage")[1].splitlines()]


def test_coverage_follows_the_probes_that_exist(cli, monkeypatch):
    monkeypatch.setattr(verdicts, "PROBES", [probe for probe in verdicts.PROBES if probe.id != "stop"])
    assert coverage(cli, "claude")["ACK008"] == "TRACE"


def test_nothing_is_claimed_on_a_system_where_probes_cannot_run(cli, monkeypatch):
    monkeypatch.setattr(agents, "CAN_PROBE", False)
    assert set(coverage(cli, "codex").values()) == {"TRACE"}
    code, out, _ = cli("test", "codex")
    assert (code, "WSL" in out) == (3, True)


def test_the_manual_lists_each_probe_and_each_key_that_is_passed_on():
    page = (REPOSITORY / "docs/probes.md").read_text()
    names = [probe.id for probe in verdicts.PROBES]
    for agent in agents.AGENTS.values():
        names += agent.settings_format.keys
        assert f"{agent.display_name} {agent.verified_version}" in page
    assert [name for name in names if f"`{name}`" not in page] == []
