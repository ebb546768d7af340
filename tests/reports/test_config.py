import re
import subprocess
import sys
from pathlib import Path

import pytest
from msgspec.structs import replace

from auditor.cli.init import STARTER
from auditor.code.options import CodeOptions
from auditor.config import Config, load_config, parse_config
from auditor.errors import InputError
from auditor.model import EffectKind, Tier
from auditor.reports.report import FailOn
from auditor.traces.policy import DEFAULT_REQUIRE_FOR, Policy

TEXT = """\
# réglages
fail_on = "backlog"
[code]
gates = [
  "app.ask",
]
[tiers]
comm-no-intent-handshake = "release-blocker"
[approval]
max_age_seconds = 60
"""


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_however_it_was_saved(encoding, newline):
    config = parse_config(TEXT.replace("\n", newline).encode(encoding), "ax-audit.toml")
    assert (config.fail_on, config.code.gates, config.policy.max_age_seconds) == (FailOn.BACKLOG, ("app.ask",), 60)
    assert config.tiers == {"comm-no-intent-handshake": Tier.BLOCKER}


@pytest.mark.parametrize(
    ("text", "line", "problem", "remedy"),
    [
        ("# single_uze\n[approval]\n\nsingle_uze = true", 4, "unknown key `single_uze` in [approval]", "`single_use`?"),
        ('fail-on = "never"', 1, "unknown key `fail-on`", "`fail_on`?"),
        ("[aproval]\nsingle_use = true", 1, "unknown key `aproval`", "`approval`?"),
        ('[map]\ngates = "x"\n[approval]\ngates = [\n"a",\n]', 4, "unknown key `gates`", "require_for"),
        ('[tiers]\ncomm-no-handshake = "backlog"', 2, "unknown rule", "`comm-no-intent-handshake`?"),
        ('[tiers]\nACK002 = "backlog"', 2, "cannot be changed", "[approval]"),
        ('[tiers]\ncontrol-denial-ignored = "error"', 2, "wrong value", '"release-blocker" or'),
        ('[code.effects]\n"a.b" = "shell"\n"a.c" = "paiment"', 3, "unknown effect kind `paiment`", "`payment`?"),
        ('[code.effects]\napp.pay = "payment"', 2, "wrong value for `code.effects.app`", "dots in quotes"),
        ("[approval]\nmax_age_seconds = 0", 2, "approval.max_age_seconds", "from 1 to 86400"),
        ("[approval]\nmax_age_seconds = true", 2, "wrong value", "whole number"),
        ('[approval]\nsingle_use = "no"', 2, "wrong value", "true or false"),
        ('[approval]\nrequire_for = "shell:*"', 2, "wrong value", "a list"),
        ("version = 2", 1, "wrong value for `version`", "must be 1"),
        ("approval = 3", 1, "wrong value", "a table"),
        ("version = 1\nfail_on = never\n", 2, "not valid TOML", "quotes"),
        ("a = [\n1,\n", 2, "not valid TOML", "syntax"),
        ("a = " + "[" * 5000, 1, "not valid TOML", "syntax"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_errors_give_file_line_and_remedy(text, line, problem, remedy):
    with pytest.raises(InputError) as caught:
        parse_config(text.encode(), "conf/ax-audit.toml")
    assert (caught.value.path, caught.value.line) == ("conf/ax-audit.toml", line)
    assert problem in caught.value.problem
    assert remedy in caught.value.remedy


def test_pyproject():
    other = '[project]\nname = "x"\ndependencies = ["ax-audit"]\n'
    assert parse_config(other.encode(), "pyproject.toml") == parse_config(b"broken [", "pyproject.toml") == Config()
    assert parse_config(f'{other}[tool.ax-audit]\nfail_on = "never"'.encode(), "pyproject.toml").fail_on is FailOn.NEVER
    with pytest.raises(InputError, match=r"pyproject.toml:5: unknown key `gate` in \[tool.ax-audit.code\]"):
        parse_config(f"{other}[tool.ax-audit.code]\ngate = []".encode(), "pyproject.toml")
    with pytest.raises(InputError, match="ax_audit"):
        parse_config(b"[tool.ax_audit]", "pyproject.toml")


def test_the_nearest_configuration_applies(tmp_path, monkeypatch):
    (tmp_path / "service/src").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "service/src")
    assert load_config(tmp_path) == Config()
    for name, text in [
        ("pyproject.toml", "[tool.ax-audit]"),
        ("ax-audit.toml", ""),
        ("service/pyproject.toml", "[tool.ax-audit]"),
    ]:
        (tmp_path / name).write_text(text)
        assert load_config(tmp_path).source == name


def test_agentacks_own_starter_works_as_a_policy(tmp_path):
    subprocess.run([sys.executable, "-m", "agentack", "init"], cwd=tmp_path, check=True, capture_output=True)
    (tmp_path / "ax-audit.toml").write_text(TEXT)
    config = load_config(tmp_path, policy=tmp_path / "agentack.toml")
    assert (config.policy.require_for, config.policy.max_age_seconds) == (DEFAULT_REQUIRE_FOR, 300)
    assert (config.fail_on, config.policy_source) == (FailOn.BACKLOG, "agentack.toml")


def test_a_file_of_version_1_keeps_its_meaning():
    config = parse_config((Path(__file__).with_name("fixtures") / "config-1.toml").read_bytes(), "a.toml")
    assert (config.fail_on, config.policy) == (FailOn.BLOCKER, Policy(max_age_seconds=120))
    assert config.code.effects == {"app.ledger.post": "payment", "save_draft": "none"}
    assert config.map == {"billing:refund": "app/tools.py::refund_order"}


def test_the_example_in_the_docs():
    page = (Path(__file__).parents[2] / "docs/configuration.md").read_text(encoding="utf-8")
    assert parse_config(re.search(r"```toml\n(.*?)```", page, re.DOTALL)[1].encode(), "a.toml").map
    names = (*CodeOptions.__struct_fields__, *Policy.__struct_fields__, *EffectKind, *DEFAULT_REQUIRE_FOR)
    assert [name for name in names if f"`{name}`" not in page] == []


def test_the_starter_holds_the_defaults_and_valid_suggestions():
    assert replace(parse_config(STARTER.read_bytes(), "a.toml"), source=None) == Config()
    uncommented = re.sub(r"(?m)^# (\S+ = )", r"\1", STARTER.read_text())
    config = parse_config(uncommented.encode(), "a.toml")
    assert all([config.code.tools, config.code.effects, config.tiers, config.map, config.policy.require_for])
