"""Names the tool calls of coding agents, so that every source of evidence agrees and the default policy applies."""

import shlex
from typing import Any

from auditor.traces.events import Action

_SHELL = ("shell", "run")
_WRITE = ("filesystem", "write")
_READ = ("filesystem", "read")

_CLAUDE_TOOLS = {
    **dict.fromkeys(("Bash", "PowerShell"), _SHELL),
    **dict.fromkeys(("Write", "Edit", "MultiEdit", "NotebookEdit"), _WRITE),
    **dict.fromkeys(("Read", "Glob", "Grep", "LS", "NotebookRead"), _READ),
    **dict.fromkeys(("WebFetch", "WebSearch"), ("network", "request")),
}
_CODEX_TOOLS = {
    **dict.fromkeys(("exec_command", "shell_command", "shell", "local_shell", "container.exec", "Bash"), _SHELL),
    "apply_patch": _WRITE,
    **dict.fromkeys(("view_image", "read_file", "list_dir", "grep_files"), _READ),
}
_SHELLS = {"sh", "bash", "zsh", "dash"}


def claude_action(tool_name: str, tool_input: Any) -> Action:
    """A call of one of Claude Code's tools."""
    return _action(_CLAUDE_TOOLS, tool_name, tool_input)


def codex_action(tool_name: str, tool_input: Any) -> Action:
    """A call of one of Codex's tools, by the name that the model or a hook uses."""
    return _action(_CODEX_TOOLS, tool_name, tool_input)


def tool_action(tool_name: str, tool_input: Any) -> Action:
    """A call of any agent's tool, known only by its name."""
    return _action({}, tool_name, tool_input)


def _action(known: dict[str, tuple[str, str]], name: str, tool_input: Any) -> Action:
    parameters = tool_input if isinstance(tool_input, dict) else {} if tool_input is None else {"input": tool_input}
    if name.startswith("mcp__"):
        return Action("mcp", "call", name, parameters)
    names = known.get(name, (name, "call"))
    command = parameters.get("command", parameters.get("cmd"))
    if names == _SHELL and command is not None:
        # Only what runs counts. With its description or time limit, a retry of a denied command would look new.
        kept = {key: parameters[key] for key in ("workdir", "dangerouslyDisableSandbox") if parameters.get(key)}
        parameters = {"command": _bare_command(command), **kept}
    return Action(*names, None, parameters)


def _bare_command(command: Any) -> Any:
    """The script inside Codex's wrapper, `/bin/bash -lc SCRIPT`, which it logs as words or as one string."""
    words = command
    if isinstance(command, str) and command.startswith("/") and len(command) < 100_000:
        try:
            words = shlex.split(command)
        except ValueError:
            return command
    match words:
        case [str(shell), "-lc" | "-c", str(script)] if shell.rpartition("/")[2] in _SHELLS:
            return script
    return command
