"""The package works once installed, away from the checkout."""

import json
import os
import shutil
import site
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.cli.support import CHECKOUT

BUILD_INPUTS = ["auditor", "rules", "queries", "corpus/demo", "pyproject.toml", "README.md", "LICENSE", ".gitignore"]


def call(*command, **options):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH" and not name.startswith("GIT_")}
    return subprocess.run(command, env=env, capture_output=True, text=True, **options)


def must(*command, **options):
    done = call(*command, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def from_wheel(source):
    """Built from the source distribution, so that a file missing from either shows."""
    must(sys.executable, "-m", "build", "--no-isolation", "--outdir", source / "dist", source)
    (wheel,) = (source / "dist").glob("*.whl")
    return wheel


def from_git(source):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"]
    for arguments in (["init"], ["add", "."], [*identity, "commit", "-m", "Test"]):
        must("git", *arguments, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_the_installed_command_runs_the_main_job(tmp_path, project, package):
    source, home = tmp_path / "source", tmp_path / "venv"
    source.mkdir()
    for name in BUILD_INPUTS:
        (shutil.copytree if (CHECKOUT / name).is_dir() else shutil.copyfile)(CHECKOUT / name, source / name)

    # The dependencies are borrowed from this environment, after the new one's own packages, so no network is needed.
    venv.create(home)
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    with open(f"{paths['purelib']}/borrowed.pth", "w") as borrowed:  # noqa: PTH123
        borrowed.write("\n".join(site.getsitepackages()))
    python = shutil.which("python", path=paths["scripts"])
    options = ["--no-deps", "--no-index", "--no-build-isolation", "--ignore-installed"]
    must(python, "-m", "pip", "install", *options, package(source))
    shutil.rmtree(source)

    assert must(python, "-c", "from auditor.data import data_path; print(data_path())").startswith(str(home))
    command = shutil.which("ax-audit", path=paths["scripts"])
    done = call(command, "scan", "src", "--trace", "bad.jsonl", "--sarif", "out.sarif")
    assert (done.returncode, done.stderr) == (1, "")
    results = json.loads((project / "out.sarif").read_text())["runs"][0]["results"]
    assert [result["ruleId"] for result in results] == ["ACK002", "comm-no-intent-handshake"]
    assert "approved-at-runtime" in must(command, "demo")
    must(command, "init")
    must(command, "init", "--recorder", "typescript")
