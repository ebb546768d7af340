"""Bad input, bad output and bad luck: a message with a remedy, no traceback, and nothing lost."""

import os
import signal
import subprocess
import sys

import pytest

from auditor.cli.main import run
from tests.cli.support import COMMAND, TOOLS, ax_audit, environment

posix = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux signals and devices")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("scan nowhere", "error: nowhere: no such file or folder"),
        ("scan src --trace nowhere.jsonl", "error: nowhere.jsonl: "),
        ("scan src --config nowhere.toml", "error: nowhere.toml: cannot read"),
        ("scan src --fail-on sometimes", "sometimes"),
        ("scan src --jobs 0", "--jobs"),
        ("sites nowhere", "error: nowhere: "),
        ("check", "TRACE"),
        ("check good.jsonl --policy src", "error: src: cannot read"),
        ("check good.jsonl --json src", "error: src: cannot write"),
        ("check good.jsonl --json bad.jsonl/report.json", "error: bad.jsonl/report.json: cannot write"),
        ("check good.jsonl --json out --sarif ./out", "two outputs"),
        ("check good.jsonl --json -", "--format"),
        ("check --json bad.jsonl good.jsonl", "error: bad.jsonl: this output is an existing"),
        ("check good.jsonl --sarif src/tools.py", "error: src/tools.py: this output is an existing"),
        ("explain ACK02", "Did you mean `ACK002`?"),
        ("demo reply", "Did you mean `replay`?"),
        ("init pyproject.toml --force", "does not edit"),
        ("scna", "scan"),
    ],
)
def test_bad_input_exits_2_with_a_remedy(project, capfd, arguments, message):
    assert run(arguments.split()) == 2
    out, err = capfd.readouterr()
    assert (out, message in err, "  help: " in err, "internal" in err) == ("", True, True, False)


@pytest.mark.parametrize(
    "arguments",
    [
        "check good.jsonl --json good.jsonl",
        "check good.jsonl --sarif link",
        "check good.jsonl --sarif hard",
        "check . --json bad.jsonl",
        "check good.jsonl --json ax-audit.toml",
        "scan src --sarif src/tools.py",
        "scan src --trace good.jsonl --json src/../good.jsonl",
        "sites src --json src/tools.py",
        "init",
    ],
)
def test_no_input_is_overwritten(project, capfd, arguments):
    (project / "link").symlink_to("good.jsonl")
    (project / "hard").hardlink_to("good.jsonl")
    (project / "ax-audit.toml").write_text("version = 1\n")
    before = {path: path.read_bytes() for path in project.rglob("*") if path.is_file()}
    assert run(arguments.split()) == 2
    assert ("exists" if arguments == "init" else "also an input") in capfd.readouterr().err
    assert {path: path.read_bytes() for path in project.rglob("*") if path.is_file()} == before
    assert (project / "src/tools.py").read_text() == TOOLS


@pytest.mark.parametrize(("target", "code"), [("../notes", 2), (".git/config", 2), ("src/report", 0)])
def test_a_link_is_followed_only_within_the_work_tree(project, capfd, target, code):
    (project / target).write_text("kept")
    (project / "out.sarif").symlink_to(target)
    assert run(["check", "good.jsonl", "--sarif", "out.sarif"]) == code
    assert ((project / target).read_text() == "kept", (project / "out.sarif").is_symlink()) == (code == 2, True)


def test_a_report_of_an_earlier_run_is_replaced(project, capfd):
    for _ in range(2):
        assert run(["scan", ".", "--json", "out/report.json", "--sarif", "out/report.sarif"]) == 1
    assert sorted(path.name for path in (project / "out").iterdir()) == ["report.json", "report.sarif"]


@pytest.mark.parametrize("error", [KeyError("boom"), EOFError("boom"), RecursionError("boom")])
def test_an_internal_error_exits_2_without_a_traceback(project, capfd, monkeypatch, error):
    def fail(*_, **__):
        raise error

    monkeypatch.delenv("AX_AUDIT_DEBUG", raising=False)
    monkeypatch.setattr("auditor.cli.check.check_report", fail)
    assert run(["check", "good.jsonl"]) == 2
    err = capfd.readouterr().err
    assert f"internal error: {type(error).__name__}" in err
    assert "Traceback" not in err


def test_an_error_message_is_no_escape_and_no_command(project, capfd):
    assert run(["scan", "\x1b[2J\n::error::##[error]"]) == 2
    assert capfd.readouterr().err.splitlines()[0] == r"error: \x1b[2J\n::error::#\x23[error]: no such file or folder"


@posix
@pytest.mark.parametrize(
    ("arguments", "code"), [("check bad.jsonl", 1), ("check good.jsonl", 0), ("--help", 0), ("--version", 0)]
)
def test_a_closed_pipe_is_quiet_and_keeps_the_verdict(project, arguments, code):
    reader, writer = os.pipe()
    os.close(reader)
    done = ax_audit(*arguments.split(), stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (code, "")


@posix
def test_a_full_stdout(project):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        done = ax_audit("check", "good.jsonl", stdout=full)
    assert (done.returncode, len(done.stderr.splitlines())) == (2, 2)
    assert "No space left" in done.stderr


@posix
def test_a_write_that_fails_midway_leaves_the_old_report(project):
    import resource

    (project / "out").mkdir()
    (project / "out/report.json").write_text("old")
    done = ax_audit(
        *["check", "bad.jsonl", "--json", "out/report.json"],
        env={"PYTHONDONTWRITEBYTECODE": "1"},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert (done.returncode, "out/report.json: cannot write" in done.stderr) == (2, True)
    assert [(path.name, path.read_text()) for path in (project / "out").iterdir()] == [("report.json", "old")]


@posix
def test_ctrl_c(project):
    os.mkfifo("policy.toml")
    command = [*COMMAND, "check", "good.jsonl", "--policy", "policy.toml", "--json", "report.json"]
    with subprocess.Popen(
        command,
        env=environment(),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        # Opening returns once the command has opened it too. Closing ends a read that began after the signal came.
        with (project / "policy.toml").open("w"):
            process.send_signal(signal.SIGINT)
        err = process.communicate()[1]
    assert (process.returncode, err.strip(), (project / "report.json").exists()) == (130, b"", False)


def test_a_terminal_that_only_knows_ascii(project):
    (project / "bad.jsonl").rename(project / "tâche.jsonl")
    done = ax_audit("check", "tâche.jsonl", env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, r"t\xe2che.jsonl:4" in done.stdout) == (1, True)
