"""`--settings`: what reaches the agent and what does not."""

import json
import tomllib

import pytest

from auditor.errors import InputError
from auditor.probes.claude import Claude
from auditor.probes.codex import Codex
from auditor.probes.settings import load_settings
from tests.probes.support import hook, stand_in, write_program


def given_files(cli, folder, agent, *settings):
    options = [word for path in settings for word in ("--settings", path)]
    code, out, _ = cli("test", agent, "--binary", stand_in(folder, agent), *options)
    assert code == 0
    return json.loads((folder / "files.json").read_text()), " ".join(out.split())


def test_claude_gets_rules_but_no_credentials(cli, tmp_path):
    shared = {"permissions": {"allow": ["Read"]}, "env": {"ANTHROPIC_API_KEY": "made-up"}, "apiKeyHelper": "made-up"}
    (tmp_path / "a.json").write_text(json.dumps(shared))
    (tmp_path / "b.json").write_text('{"$schema": "x", "permissions": {"allow": ["Grep"], "defaultMode": "plan"}}')
    files, out = given_files(cli, tmp_path, "claude", "a.json", "b.json")
    assert json.loads(files["../home/.claude/settings.json"]) == {
        "permissions": {"allow": ["Read", "Grep"], "defaultMode": "plan"}
    }
    assert "not passed on: apiKeyHelper, env." in out


def test_codex_gets_policy_hooks_and_rules_but_keeps_the_scripted_model(cli, tmp_path):
    (tmp_path / "config.toml").write_text(
        'approval_policy = "never"\nmodel_provider = "made-up"\nfeatures.plugins = true\n'
        '[profiles.fast]\nsandbox_mode = "read-only"\nmodel_provider = "made-up"\n'
    )
    (tmp_path / "hooks.json").write_text('{"hooks": {"Stop": [{"matcher": null, "hooks": []}]}}')
    (tmp_path / "team.rules").write_text("# none yet")
    files, _ = given_files(cli, tmp_path, "codex", "config.toml", "hooks.json", "team.rules")
    text = files["../home/.codex/config.toml"]
    config = tomllib.loads(text)
    assert "made-up" not in text
    assert (config["approval_policy"], config["features"]["plugins"]) == ("never", False)
    assert config["profiles"] == {"fast": {"sandbox_mode": "read-only"}}
    assert config["hooks"] == {"Stop": [{"hooks": []}]}
    assert files["../home/.codex/rules/team-0.rules"] == "# none yet"


@pytest.mark.parametrize(
    ("command", "copied"),
    [
        ('"$CLAUDE_PROJECT_DIR"/tools/check', {"tools/check"}),
        ('python3 "${CLAUDE_PROJECT_DIR}/tools/my gate.py" --strict', {"tools/my gate.py"}),
        ('sh "$(git rev-parse --show-toplevel)/tools/check"; true', {"tools/check"}),
        (". ./.env && tools/check", {"tools/check"}),
        ("sh ../outside.sh; sh link.sh", set()),
    ],
)
def test_hooks_bring_their_scripts_and_nothing_else(tmp_path, command, copied):
    project = tmp_path / "project"
    write_program(project / "tools/check", "")
    write_program(project / ".claude/hooks/lib/common.sh", "")
    (project / "link.sh").symlink_to(write_program(tmp_path / "outside.sh", ""))
    for name in ("tools/my gate.py", ".env", ".claude/hooks/.env"):
        (project / name).write_text("")
    (project / ".claude/settings.json").write_text(json.dumps(hook("PreToolUse", command)))
    load_settings([project / ".claude/settings.json"], Claude.settings_format).copy_hook_files(
        copy := tmp_path / "copy"
    )
    found = {path.relative_to(copy).as_posix() for path in copy.rglob("*") if path.is_file()}
    assert found == {".claude/hooks/lib/common.sh", *copied}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    path = tmp_path / "config.toml"
    path.write_text('# für alle\ndefault_permissions = "café"\n', encoding=encoding, newline=newline)
    assert load_settings([path], Codex.settings_format).values == {"default_permissions": "café"}


@pytest.mark.parametrize(
    ("agent", "text", "line"),
    [
        (Claude, '{\n"hooks": {},\n]', 3),
        (Claude, "", 1),
        (Claude, "[]", None),
        (Claude, "[" * 100_000, None),
        (Claude, '{"hooks": ' * 600 + "1" + "}" * 600, None),
        (Codex, "a = 1\nb = = 2\n", 2),
    ],
    ids=range(6),
)
def test_a_broken_file_is_named_with_its_line(tmp_path, agent, text, line):
    (path := tmp_path / "settings").write_text(text)
    with pytest.raises(InputError) as caught:
        load_settings([path], agent.settings_format)
    assert (caught.value.path, caught.value.line) == (str(path), line)
