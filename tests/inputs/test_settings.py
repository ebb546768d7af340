import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.code.settings import agent_flags, command_flags, scan_settings
from auditor.code.settings.knowledge import knowledge
from auditor.code.source import read_lines
from auditor.code.suppress import apply_suppressions
from auditor.code.tree import SourceTree, Unreadable
from auditor.code.walk import walk
from auditor.model import Tier
from tests.inputs.support import SAVED_AS, SETTINGS_CORPUS, in_memory

TREE = SourceTree(SETTINGS_CORPUS)
FIXTURES = sorted(
    path.relative_to(SETTINGS_CORPUS).as_posix() for path in SETTINGS_CORPUS.glob("*/**/*") if path.is_file()
)


def findings_of(rel, content):
    return scan_settings(in_memory(rel, content), rel)[1]


def test_the_walk_finds_every_fixture():
    assert list(walk(TREE, [SETTINGS_CORPUS]).settings) == FIXTURES


@pytest.mark.parametrize("rel", FIXTURES)
def test_findings_are_those_that_the_fixture_marks(rel):
    expected = [
        (number + bool(mark[1]), mark[2])
        for number, line in enumerate(read_lines(TREE, rel), 1)
        if (mark := re.search(r"expect(-next)?: ([\w-]+)", line))
    ]
    sites, findings, comments = scan_settings(TREE, rel)
    findings, warnings = apply_suppressions(findings, comments, sites, {"control-no-approval-gate"})
    assert [(f.location.line, "suppressed" if f.suppression else f.tier) for f in findings] == expected
    assert warnings == []
    assert [f.site for f in findings] == sites
    assert all(f.fix and f.tier_reason and f.content_key for f in findings)


@pytest.mark.parametrize("saved", SAVED_AS)
def test_any_way_of_saving_gives_the_same_result(saved):
    for rel in FIXTURES:
        data = SAVED_AS[saved](TREE.require(rel).decode())
        assert scan_settings(in_memory(rel, data), rel) == scan_settings(TREE, rel), rel


def test_every_grant_that_a_switch_names_exists():
    known = knowledge()
    for agent in (*known.files.values(), *known.programs.values()):
        for switch in agent.switches:
            named = {
                switch.grant,
                *(switch.values or {}).values(),
                *(switch.varies.values.values() if switch.varies else ()),
            }
            assert named <= {*known.grants, None, "none", "ignored", "by-name"}


def test_a_finding_points_at_the_flag():
    line = 'echo "é --yolo" && gemini --yes -y'
    [finding] = findings_of("run.sh", line)
    assert line[finding.location.column - 1 :] == "-y"
    assert finding.message == "`-y` lets Gemini CLI use every tool without asking."


def test_an_ignored_setting_says_why():
    [finding] = findings_of(".claude/settings.json", '{"permissions": {"defaultMode": "acceptEdits"}}')
    assert finding.tier is Tier.BACKLOG
    assert "ignores this value" in finding.tier_reason


def test_the_content_key_ignores_layout_but_not_a_wider_grant():
    def key(text):
        return findings_of(".codex/config.toml", text)[0].content_key

    plain = 'approval_policy = "never"'
    assert key(plain) == key("model = 'x'\n\napproval_policy='never'")
    assert key(plain) != key(f'sandbox_mode = "danger-full-access"\n{plain}')


@pytest.mark.parametrize(
    ("rel", "content", "problem", "line"),
    [
        (".claude/settings.json", '{\n"a": 1\n"b": 2}', "JSON", 3),
        (".mcp.json", "[" * 100_000, "nesting", 1),
        (".codex/config.toml", "a = 1\nb = \n", "TOML", 2),
        (".codex/config.toml", "a = " + "[" * 100_000, "TOML", 0),
        ("action.yml", "run: claude\n  b: [\n", "YAML", 2),
    ],
    ids=["json", "deep-json", "toml", "deep-toml", "yaml"],
)
def test_a_malformed_file_is_unreadable(rel, content, problem, line):
    with pytest.raises(Unreadable, match=problem) as caught:
        findings_of(rel, content)
    assert caught.value.line == line


@pytest.mark.parametrize("content", ["", "null", "[]", '{"permissions": {"allow": [1, null, {}], "defaultMode": []}}'])
def test_unexpected_shapes_are_no_findings(content):
    assert findings_of(".claude/settings.json", content) == []


def test_aliases_and_variables_that_multiply_are_cheap():
    levels = "".join(f"a{n + 1}: &a{n + 1} [{', '.join([f'*a{n}'] * 9)}]\n" for n in range(30))
    assert len(findings_of("action.yml", "a0: &a0 {run: codex --yolo}\nloop: &loop [*loop]\n" + levels)) == 1
    assert len(findings_of("a.sh", "A=xx\n" + "A=$A$A$A\n" * 20 + "codex --yolo $A")) == 1


@pytest.mark.parametrize(
    ("words", "name"),
    [
        (["claude", "-p", None, "--dangerously-skip-permissions"], "--dangerously-skip-permissions"),
        ([None, "--permission-mode", "bypassPermissions"], "--permission-mode bypassPermissions"),
        (["claude", "--allowedTools", "Edit", "--allowedTools", "Bash(*)"], "--allowedTools Bash(*)"),
        (["C:\\bin\\codex.exe", "--yolo"], "--yolo"),
        (["sudo", "-u", "claude", "gemini", "-y"], "-y"),
        (["bash", "-lc", "cd app; cursor-agent -f"], "-f"),
        (["claude", "--permission-mode", None], None),
        (["claude", "--permission-mode", "auto", "--permission-mode", "plan"], None),
        (["gemini", "--yolo=false"], None),
        ([None, "--force", "-y", "--yolo"], None),
        (["echo", "claude", "--dangerously-skip-permissions"], None),
        ([], None),
    ],
)
def test_agent_flags(words, name):
    bypass = agent_flags(words)
    assert (bypass and bypass.name) == name


def test_command_flags_gives_the_worst_switch():
    assert command_flags("codex --full-auto; claude --dangerously-skip-permissions").tier is Tier.BLOCKER
    assert command_flags("echo 'codex --yolo'") is None


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.sampled_from(FIXTURES),
    st.integers(0, 1500),
    st.integers(0, 30),
    st.text("\"'\\\n\t {}[]()$#:,=*&<|é\0", max_size=6),
)
def test_a_damaged_file_gives_findings_inside_it_or_is_unreadable(rel, at, cut, insert):
    text = TREE.require(rel).decode()
    at %= len(text)
    text = text[:at] + insert + text[at + cut :]
    with suppress(Unreadable):
        assert all(1 <= finding.location.line <= text.count("\n") + 1 for finding in findings_of(rel, text))


def test_a_finding_points_at_the_broad_rule_and_not_at_a_narrow_one_before_it():
    line = "claude_args: --allowedTools Bash(git diff:*),Bash"
    [finding] = findings_of("action.yml", line)
    assert line[finding.location.column - 1 :] == "Bash"


def test_an_agents_own_folder_can_be_the_root():
    tree = SourceTree(SETTINGS_CORPUS / "fail" / ".codex")
    assert walk(tree, [tree.root]).settings == ("config.toml",)
    assert len(scan_settings(tree, "config.toml")[1]) == 5
