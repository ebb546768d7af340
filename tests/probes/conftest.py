import os
import subprocess
import sys
from pathlib import Path

import pytest

from auditor.cli.main import run
from auditor.probes import session
from tests.probes.support import bare_environment, offline


@pytest.fixture
def cli(tmp_path, monkeypatch, capfd):
    """Runs a command line in this process, with a PATH and a home of its own, and returns (code, stdout, stderr)."""
    if os.name != "posix":
        pytest.skip("probes need a POSIX system")
    for name, value in bare_environment(tmp_path).items():
        monkeypatch.setenv(name, value)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(session, "HESITATION", 0.001)
    monkeypatch.setattr(session, "STOP_GRACE", 0.2)
    monkeypatch.setattr(session, "AFTERMATH", 0.001)  # it reads the late allow before it sees its input end

    def invoke(*arguments):
        capfd.readouterr()
        return run([str(argument) for argument in arguments]), *capfd.readouterr()

    return invoke


@pytest.fixture(scope="session")
def real_agents():
    """The folder with the agents that .ci/setup.d/30-agents.sh installs. Those on PATH are never used."""
    folder = os.environ.get("AX_AUDIT_TEST_AGENTS")
    if not folder:
        pytest.skip("set AX_AUDIT_TEST_AGENTS as .ci/setup.d/30-agents.sh does")
    if sys.platform != "linux" or subprocess.run(offline([sys.executable, "-V"]), capture_output=True).returncode:
        pytest.skip("real agents run only in a network namespace, and none can be made here")
    return Path(folder)
