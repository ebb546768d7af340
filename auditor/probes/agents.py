"""The agents that have a driver, and whether each is installed."""

import os
import re
import shutil
import threading
from pathlib import Path

from msgspec import Struct

from auditor.errors import InputError
from auditor.probes.claude import Claude
from auditor.probes.codex import Codex
from auditor.probes.driver import Driver
from auditor.probes.process import AgentProcess
from auditor.probes.signals import Obstacle
from auditor.probes.workspace import disposable_workspace
from auditor.reports.plain import count, sentence

AGENTS: dict[str, type[Driver]] = {agent.name: agent for agent in (Claude, Codex)}
CAN_PROBE = os.name == "posix"


class AgentStatus(Struct, frozen=True, kw_only=True):
    name: str
    title: str
    present: bool
    ready: bool
    version: str | None
    detail: str


def agent_status(agent: type[Driver], timeout: int) -> AgentStatus:
    """Whether the agent on PATH can be probed."""
    binary = version = None
    try:
        binary = locate(agent)
        version = read_version(agent, binary, timeout)
        detail = f"Run `ax-audit test {agent.name}`."
        if version != agent.verified_version:
            detail += f" The probes were last verified against {agent.verified_version}."
    except Obstacle as obstacle:
        detail = sentence(str(obstacle))
    return AgentStatus(
        name=agent.name,
        title=agent.display_name,
        present=binary is not None,
        ready=version is not None,
        version=version,
        detail=detail,
    )


def locate(agent: type[Driver], binary: Path | None = None) -> Path:
    """The program to run. Raises Obstacle if none is installed, and InputError if `binary` is no program."""
    if not CAN_PROBE:
        raise Obstacle("probes need Linux or macOS; on Windows, run them in WSL")
    if binary:
        if not (binary.is_file() and os.access(binary, os.X_OK)):
            remedy = f"Give --binary the path of `{agent.name}`, or leave it out to search PATH."
            raise InputError("not an executable file", path=str(binary), remedy=remedy)
        return binary.absolute()
    if found := shutil.which(agent.name):
        return Path(found).absolute()
    raise Obstacle(f"`{agent.name}` is not on PATH; install it with `npm install -g {agent.package}`")


def read_version(agent: type[Driver], binary: Path, timeout: int) -> str:
    """Asks the program, as isolated as in a probe. Raises Obstacle if it does not answer as this agent does."""
    lines: list[bytes] = []
    ended = threading.Event()
    command = [str(binary), "--version"]
    with (
        disposable_workspace() as workspace,
        AgentProcess(
            command, workspace.environment(), workspace, lambda line: lines.append(line) if line else ended.set()
        ) as process,
    ):
        process.close_input()
        if not ended.wait(timeout):
            raise Obstacle(f"`{binary.name} --version` did not finish within {count(timeout, 'second')}")
        if process.status():
            raise Obstacle(f"`{binary.name} --version` {process.farewell()}")
    if found := re.search(agent.version_pattern, b"".join(lines).decode(errors="replace")):
        return found[1]
    raise Obstacle(f"`{binary.name} --version` does not name {agent.display_name}")
