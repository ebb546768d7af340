"""Helps to set recorders up: the TypeScript file, the hook settings, and a report on what is ready."""

import json
import os
import shlex
import shutil
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from auditor.errors import InputError
from auditor.files import write_atomically

TYPESCRIPT_FILE = "ax-audit-recorder.ts"
TYPESCRIPT_USAGE = """\
  const recorder = record("traces/");
  await generateText(recorder.ai({ model, tools, messages }));   // Vercel AI SDK
  const server = recorder.mcp(new McpServer(info));              // MCP
"""

_SHARED_EVENTS = ("UserPromptSubmit", "PreToolUse", "PermissionRequest", "PostToolUse", "Interrupt", "SessionEnd")
_HOOK_EVENTS = {
    "claude": (*_SHARED_EVENTS, "PostToolUseFailure", "PermissionDenied", "PostToolBatch"),
    "codex": _SHARED_EVENTS,
}
_HOOK_FILES = {
    "claude": (".claude/settings.json", ".claude/settings.local.json"),
    "codex": (".codex/hooks.json", ".codex/config.toml"),
}

# name: (title, distribution)
_FRAMEWORKS = {
    "langchain": ("LangChain and LangGraph", "langchain-core"),
    "openai-agents": ("OpenAI Agents", "openai-agents"),
    "pydantic-ai": ("Pydantic AI", "pydantic-ai-slim"),
    "claude-agent-sdk": ("Claude Agent SDK", "claude-agent-sdk"),
}
_SEARCH_DEPTH = 4
_NOT_SEARCHED = frozenset({"node_modules", "dist", "build", "venv", "__pycache__"})


class HookSettings(Struct, frozen=True):
    file: str
    text: str
    note: str


class RecorderStatus(Struct, frozen=True):
    name: str
    title: str
    present: bool  # what it records was found
    ready: bool
    version: str | None
    detail: str


def typescript_recorder() -> str:
    return Path(__file__).with_name(TYPESCRIPT_FILE).read_text(encoding="utf-8")


def write_typescript_recorder(target: Path, *, force: bool = False) -> Path:
    """Write the recorder to a `.ts` file or into a folder, and return its path."""
    path = target if target.suffix in (".ts", ".mts", ".cts") and not target.is_dir() else target / TYPESCRIPT_FILE
    if not path.exists() or force:
        write_atomically(path, typescript_recorder().encode())
    elif not _is_current(path):
        raise InputError("a different file is already there", path=str(path), remedy="Pass --force to replace it.")
    return path


def _is_current(path: Path) -> bool:
    return _text(path) == typescript_recorder()


def hook_settings(agent: str, out: str = "traces") -> HookSettings:
    """The settings that make an agent call `ax-audit record hook`."""
    folder = shlex.quote(out.rstrip("/") + "/")
    if agent == "claude" and not Path(out).is_absolute():
        folder = f'"$CLAUDE_PROJECT_DIR"/{folder}'  # the agent's working directory moves
    hook = {"type": "command", "command": f"ax-audit record hook --agent {agent} --out {folder}"}
    text = json.dumps({"hooks": {event: [{"hooks": [hook]}] for event in _HOOK_EVENTS[agent]}}, indent=2) + "\n"
    note = "Merge these hooks with any that the file has. ax-audit must be on the agent's PATH."
    if agent == "codex":
        note += " Codex runs them only after you have trusted them with /hooks."
    return HookSettings(_HOOK_FILES[agent][0], text, note)


def recorder_status(root: Path) -> list[RecorderStatus]:
    """Each recorder, judged from this Python's packages and from the files under `root`."""
    frameworks = [_framework(name, title, distribution) for name, (title, distribution) in _FRAMEWORKS.items()]
    proxy = RecorderStatus(
        "mcp-proxy", "MCP proxy", True, True, None, "Run `ax-audit record mcp --out FILE -- COMMAND`."
    )
    hooks = [_hooks("claude", "Claude Code hooks", root), _hooks("codex", "Codex hooks", root)]
    return [*frameworks, _pytest(), _typescript(root), proxy, *hooks]


def _version(distribution: str) -> str | None:
    from importlib.metadata import PackageNotFoundError, version

    try:
        return version(distribution)
    except PackageNotFoundError:
        return None


def _framework(name: str, title: str, distribution: str) -> RecorderStatus:
    version = _version(distribution)
    detail = 'Call `auditor.recording.record("traces/")` before the agent runs.'
    missing = f"{distribution} is not installed beside ax-audit."
    return RecorderStatus(name, title, bool(version), bool(version), version, detail if version else missing)


def _pytest() -> RecorderStatus:
    from importlib.metadata import entry_points

    version = _version("pytest")
    ready = bool(version and entry_points(group="pytest11", name="ax-audit"))
    detail = "Run `pytest --ax-trace traces/`." if ready else "Install pytest and ax-audit in the same environment."
    return RecorderStatus("pytest", "pytest plugin", bool(version), ready, version, detail)


def _typescript(root: Path) -> RecorderStatus:
    path = next(_find(root, TYPESCRIPT_FILE), None)
    if path is None:
        detail = "Run `ax-audit init --recorder typescript`."
    elif _is_current(path):
        detail = f"Import `record` from {path.relative_to(root).as_posix()}."
    else:
        detail = f"{path.relative_to(root).as_posix()} differs from this version's; `ax-audit init` can replace it."
    present = path is not None or (root / "package.json").is_file()
    return RecorderStatus("typescript", "TypeScript recorder", present, path is not None, None, detail)


def _find(root: Path, name: str) -> Iterator[Path]:
    for folder, children, files in os.walk(root):
        if name in files:
            yield Path(folder, name)
        deep = len(Path(folder).relative_to(root).parts) >= _SEARCH_DEPTH
        children[:] = sorted(it for it in children if not (deep or it.startswith(".") or it in _NOT_SEARCHED))


def _hooks(agent: str, title: str, root: Path) -> RecorderStatus:
    settings = "".join(text for name in _HOOK_FILES[agent] if "record hook" in (text := _text(root / name)))
    missing = [event for event in _HOOK_EVENTS[agent] if event not in settings]
    if not settings:
        problem = f"Add the settings that `ax-audit init --recorder {agent}` prints."
    elif missing:
        problem = f"The settings have no hook for {', '.join(missing)}."
    elif not shutil.which("ax-audit"):
        problem = "The hooks are set, but ax-audit is not on PATH."
    else:
        problem = ""
    present = (root / _HOOK_FILES[agent][0]).parent.is_dir()
    return RecorderStatus(f"{agent}-hooks", title, present, not problem, None, problem or "The hooks are set.")


def _text(path: Path) -> str:
    """A file's text with plain line ends, or nothing if it cannot be read."""
    try:
        data = path.read_bytes() if path.is_file() else b""
    except OSError:
        return ""
    return data.decode(json.detect_encoding(data), "replace").replace("\r\n", "\n")
