"""Real git repositories and hand-built findings for the gate's tests."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.model import Basis, Effect, EffectKind, Finding, Location, Site, SiteKind, Tier, Verdict

PROJECT = Path(__file__).parents[2]


def clean_environment(**extra):
    """No CI variables and no personal git settings, and this checkout first on the import path."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith(("GIT_", "GITHUB_"))}
    identity = {
        f"GIT_{role}_{part}": value
        for role in ("AUTHOR", "COMMITTER")
        for part, value in (("NAME", "Test"), ("EMAIL", "test@example.invalid"))
    }
    settings = {"GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1", "PYTHONPATH": str(PROJECT)}
    return kept | identity | settings | extra


def program(name):
    """The path of a program that the test needs, or a skip."""
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return shutil.which(name, path=path) or pytest.skip(f"{name} is not installed")


class Repo:
    def __init__(self, root, files=None):
        self.root = root
        if not (root / ".git").exists():
            root.mkdir(parents=True, exist_ok=True)
            self.git("init", "-q", "-b", "main")
        if files:
            self.commit(files)

    def git(self, *arguments):
        done = subprocess.run(["git", *arguments], cwd=self.root, env=clean_environment(), capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
        return done.stdout.decode().strip()

    def write(self, files):
        """Write text or bytes to each path; None deletes it."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
            else:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_bytes(content if isinstance(content, bytes) else content.encode())

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def commit(self, files=None):
        self.write(files or {})
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", "Change")
        return self.git("rev-parse", "HEAD")

    def clone(self, target, *options):
        self.git("clone", "-q", *options, self.root.as_uri(), str(target))
        return Repo(target)

    def snapshot(self):
        """Every file, those of .git too, with its time."""
        return {path: (path.read_bytes(), path.stat().st_mtime_ns) for path in self.root.rglob("*") if path.is_file()}

    def audit(self, *arguments, cwd=".", **environment):
        return subprocess.run(
            [sys.executable, "-m", "auditor", *arguments],
            cwd=self.root / cwd,
            env=clean_environment(**environment),
            capture_output=True,
            encoding="utf-8",
        )


def site(name="wipe", path="app/tools.py", line=3, *, effect=EffectKind.SHELL, verdict=Verdict.UNGUARDED, **fields):
    location = Location(path, line, 1, line, 9)
    defaults = {"kind": SiteKind.TOOL, "framework": "openai-agents", "reason": "Nobody is asked first."}
    return Site(
        name=name,
        location=location,
        spans=(location,),
        verdict=verdict,
        effect=effect and Effect(effect, Basis.SINK, "subprocess.run"),
        **defaults | fields,
    )


def finding(at=None, **fields):
    at = at or site()
    defaults = {
        "rule_id": "comm-no-intent-handshake",
        "message": f"Tool `{at.name}` runs a shell command without asking.",
        "location": at.location,
        "tier": Tier.BLOCKER,
        "tier_reason": "The effect cannot be undone.",
        "fix": "Add `needs_approval=True`.",
        "content_key": "k1",
        "fingerprint": f"{at.location.path}:{at.location.line}",
    }
    return Finding(site=at, **defaults | fields)
