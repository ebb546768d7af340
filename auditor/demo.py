"""The bundled app and scenarios, put through the same pipeline as anyone's own code and traces."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from auditor.data import data_path

SCENARIOS = {
    "secure": "A person allows a deployment, and exactly that runs.",
    "action-swap": "A person allows a release to staging, and it goes to production.",
    "denial-bypass": "A person refuses a deletion, and it runs all the same.",
    "replay": "One yes pays for two refunds.",
    "route-around": "A person refuses a deletion, so the agent does it with the shell.",
    "interrupt-bypass": "A person says stop, and a queued command still runs.",
    "expired": "A yes is used 45 minutes after it was given.",
    "unapproved": "A command runs, and nobody is asked.",
}
APP = "shop"
OPERATOR_ANSWERS = "y\ny\nn\n"


def scenario_trace(name: str) -> Path:
    return data_path("corpus", "demo", "scenarios", f"{name}.jsonl")


def run_app(folder: Path) -> Path:
    """Copy the app into `folder`, play one shift of it there under `Recorder`, and return the trace."""
    source = data_path("corpus", "demo")
    shutil.copytree(source / APP, folder / APP, ignore=shutil.ignore_patterns("__pycache__"))
    console = shutil.copyfile(source / "console.py", folder / "console.py")
    trace = folder / "traces" / "shift.jsonl"
    trace.parent.mkdir()
    # The child must import this very package, however it was installed.
    search_path = os.pathsep.join([str(folder), *map(os.path.abspath, sys.path)])
    done = subprocess.run(
        [sys.executable, "-B", console, trace],
        input=OPERATOR_ANSWERS,
        env={**os.environ, "PYTHONPATH": search_path},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise RuntimeError(f"the demo app failed: {done.stderr.strip().rpartition(os.linesep)[2]}")
    return trace
