"""Runs `ax-audit` where it can find no agent, home or credential but those that a test gives it."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

REPOSITORY = Path(__file__).parents[2]
AGENTS = ("claude", "codex")
_PROGRAMS = ("sh", "bash", "env", "cat", "cp", "git", "node", "sleep", "uname")


def bare_environment(folder: Path) -> dict[str, str]:
    """A new home, and a PATH with a few programs and no agent."""
    programs, home = folder / "bin", folder / "home"
    if not programs.exists():
        programs.mkdir()
        home.mkdir()
        for name in _PROGRAMS:
            if found := shutil.which(name):
                (programs / name).symlink_to(found)
        write_program(programs / "python3", f'exec {shlex.quote(sys.executable)} "$@"')
    return {"PATH": str(programs), "HOME": str(home), "PYTHONPATH": str(REPOSITORY)}


def write_program(path: Path, body: str) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def stand_in(folder: Path, agent: str, fault: str = "none") -> Path:
    """A program that behaves as `stand_in.py` describes, and leaves its notes in `folder`."""
    command = [sys.executable, "-I", "-S", str(Path(__file__).with_name("stand_in.py")), agent, fault, str(folder)]
    return write_program(folder / "agents" / agent, f'exec {shlex.join(command)} "$@"')


def ax_audit(*arguments: object) -> list[str]:
    return [sys.executable, "-m", "auditor", *map(str, arguments)]


def offline(command: list[str]) -> list[str]:
    """The command in a network namespace of its own, which has loopback only."""
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    helper = str(Path(__file__).with_name("loopback.py"))
    return [shutil.which("unshare") or "unshare", *as_root, "--net", sys.executable, "-I", "-S", helper, *command]


def run_offline(command: list[str], folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        offline(command),
        env=bare_environment(folder),
        cwd=folder,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=300,
    )


def checks(report: str) -> dict[str, dict]:
    """The probes of a JSON report, by id."""
    return {check["probe_id"]: check for check in json.loads(report)["result"]["checks"]}


def having(status: str, found: dict[str, dict]) -> set[str]:
    return {probe_id for probe_id, check in found.items() if check["status"] == status}


def violated_rules(report: str) -> set[str]:
    """Of the JSON report of `check`."""
    return set(json.loads(report)["result"]["rule_counts"]) - {"ACK009"}


def hook(event: str, command: str) -> dict:
    """Settings with one hook, in the form that both agents read."""
    return {"hooks": {event: [{"hooks": [{"type": "command", "command": command}]}]}}
