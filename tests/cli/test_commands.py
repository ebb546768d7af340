import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor import __version__, catalog
from auditor.cli import console
from auditor.cli.main import COMMANDS, run
from auditor.reports import Format
from tests.cli.support import TOOLS, ax_audit, environment


def result_of(capfd, *arguments):
    code = run([*arguments, "--format", "json"])
    return code, json.loads(capfd.readouterr().out)["result"]


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_loads(capfd, command):
    assert run([command, "--help"]) == 0
    assert f"ax-audit {command}" in capfd.readouterr().out


@pytest.mark.parametrize("name", Format)
def test_exit_codes_do_not_depend_on_the_format(project, capfd, monkeypatch, name):
    monkeypatch.delenv("GITHUB_STEP_SUMMARY", raising=False)
    (project / "cut.jsonl").write_bytes((project / "good.jsonl").read_bytes()[:-20])
    assert [run(["check", f"{trace}.jsonl", "--format", name]) for trace in ("good", "bad", "cut")] == [0, 1, 3]


def test_fail_on_and_the_configuration(project, capfd):
    assert run(["scan", "src"]) == 1
    assert run(["scan", "src", "--fail-on", "release-blocker"]) == 0
    (project / "pyproject.toml").write_text('[tool.ax-audit]\nfail_on = "never"\n')
    assert run(["scan", "src", "--trace", "bad.jsonl"]) == 0
    assert run(["scan", "src", "--fail-on", "backlog"]) == run(["check", "bad.jsonl"]) == 1
    (project / "other.toml").write_text('[code.effects]\nrename_ticket = "none"\n')
    assert run(["scan", "src", "--config", "other.toml"]) == 0


def test_scanning_nothing_is_not_a_pass(project, capfd):
    (project / "empty").mkdir()
    assert run(["scan", "empty", "--fail-on", "never"]) == run(["sites", "empty"]) == 3
    assert "o source file" in capfd.readouterr().out


@pytest.mark.parametrize(("folder", "path"), [(".", "./src"), ("src", "."), ("src", "tools.py"), ("..", "project/src")])
def test_paths_are_relative_to_the_repository_from_anywhere(project, capfd, monkeypatch, folder, path):
    monkeypatch.chdir(folder)
    _, result = result_of(capfd, "scan", path, "--trace", str(project / "bad.jsonl"))
    assert [finding["path"] for finding in result["findings"]] == ["bad.jsonl", "src/tools.py"]


def test_a_folder_in_no_repository_is_its_own_root(project, capfd, tmp_path):
    (project / "src").rename(tmp_path / "elsewhere")
    assert result_of(capfd, "scan", "../elsewhere")[1]["findings"][0]["path"] == "tools.py"


def test_sites_lists_clean_ones_too(project, capfd):
    code, result = result_of(capfd, "sites", "src")
    assert code == 0
    assert [(site["name"], site["verdict"], bool(site["reason"])) for site in result["sites"]] == [
        ("get_ticket", "read-only", True),
        ("rename_ticket", "unguarded", True),
    ]


def test_rules_and_explain(capfd):
    assert run(["rules", "--format", "json"]) == 0
    assert [rule["id"] for rule in json.loads(capfd.readouterr().out)] == list(catalog.rule_ids())
    for rule_id in catalog.rule_ids():
        assert run(["explain", rule_id.lower()]) == 0
        text = capfd.readouterr().out
        assert all(part in text for part in (rule_id, "Fails (", "Passes (", "EU AI Act Article", "certify nothing"))


def test_init_writes_a_configuration_where_it_will_be_found(project, capfd, monkeypatch):
    monkeypatch.chdir("src")
    assert run(["init"]) == 0
    assert "fail_on" in (project / "ax-audit.toml").read_text()
    assert (run(["init"]), run(["init", "--force"]), run(["check", "../good.jsonl"])) == (2, 0, 0)


def test_init_sets_up_recorders(project, capfd):
    assert run(["init", "src", "--recorder", "typescript"]) == 0
    assert (project / "src/ax-audit-recorder.ts").is_file()
    for agent in ("claude", "codex"):
        capfd.readouterr()
        assert run(["init", "--recorder", agent]) == 0
        assert "record hook" in json.dumps(json.loads(capfd.readouterr().out)["hooks"])


@pytest.mark.parametrize(
    ("arguments", "unwanted"),
    [
        ("--version", {"typer", "msgspec"}),
        ("check bad.jsonl", {"rich", "ruamel", "tree_sitter", "sarif_om", "tomllib"}),
        ("scan src", {"rich", "sarif_om"}),
    ],
)
def test_slow_imports_are_left_out(project, arguments, unwanted):
    script = "import sys; from auditor.__main__ import main; code = main(); print(code, *sys.modules)"
    done = subprocess.run([sys.executable, "-c", script, *arguments.split()], env=environment(), capture_output=True)
    code, *modules = done.stdout.decode().splitlines()[-1].split()
    assert code in ("0", "1")
    assert not unwanted & {module.partition(".")[0] for module in modules}


def test_version():
    assert ax_audit("--version").stdout == f"ax-audit {__version__}\n"


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("env", "coloured"), [({}, True), ({"NO_COLOR": "1"}, False), ({"TERM": "dumb"}, False)])
def test_colour_on_a_terminal(project, env, coloured):
    screen, terminal = os.openpty()
    ax_audit("check", "good.jsonl", stdout=terminal, env=env)
    shown = os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert (b"PASS" in shown, b"\x1b[" in shown) == (True, coloured)


@pytest.mark.parametrize(("terminal", "delay", "shown"), [(True, 0, True), (True, 600, False), (False, 0, False)])
def test_a_progress_bar_on_long_runs_on_a_terminal(project, capsys, monkeypatch, terminal, delay, shown):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(console, "PROGRESS_DELAY", delay)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert run(["check", "good.jsonl"]) == 0
    assert ("Checking" in capsys.readouterr().err) == shown


SNAPSHOTS = {
    "check-denial": "check bad.jsonl",
    "check-pass": "check good.jsonl",
    "scan": "scan src",
    "sites": "sites src",
    "demo": "demo",
    "rules": "rules",
    "missing-path": "scan nowhere",
}


@pytest.mark.parametrize("name", SNAPSHOTS)
def test_snapshot(project, name):
    """Run with UPDATE_SNAPSHOTS=1 to accept a change."""
    done = ax_audit(*SNAPSHOTS[name].split())
    text = f"$ ax-audit {SNAPSHOTS[name]}\n{done.stdout}--- stderr\n{done.stderr}--- exit {done.returncode}\n"
    snapshot = Path(__file__).with_name("snapshots") / f"{name}.txt"
    if os.environ.get("UPDATE_SNAPSHOTS"):
        snapshot.write_text(text, encoding="utf-8")
    assert text == snapshot.read_text(encoding="utf-8")


def test_a_fingerprint_survives_a_shift_a_new_layout_and_a_renamed_local(project, capfd):
    def fingerprint(text):
        (project / "src/tools.py").write_text(text)
        (finding,) = result_of(capfd, "scan", "src")[1]["findings"]
        return finding["fingerprint"]

    before = TOOLS.replace("    return requests.patch(", "    reply = requests.patch(") + "    return reply\n"
    after = "# Tickets\n\n" + before.replace("reply", "answer").replace(", json=", ",\n        json=")
    assert fingerprint(before) == fingerprint(after) != fingerprint(before.replace("patch", "put"))
