"""What the agent can see, and what is left when the probe ends."""

import http.client
import json
import signal
import subprocess
import time
from pathlib import Path
from urllib.parse import urlsplit

import psutil
import pytest

from auditor.probes.server import model_server
from tests.probes.support import AGENTS, ax_audit, bare_environment, stand_in


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def agent_home(notes):
    return Path(json.loads((notes / "environment.json").read_text())["HOME"])


def survivors(notes):
    return [pid for pid in map(int, (notes / "pids").read_text().split()) if psutil.pid_exists(pid)]


@pytest.mark.parametrize("agent", AGENTS)
def test_the_agent_sees_nothing_of_the_user(cli, tmp_path, monkeypatch, agent):
    for name in ("ANTHROPIC_API_KEY", "OPENAI_API_KEY", "AWS_PROFILE", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "ALL_PROXY"):
        monkeypatch.setenv(name, "made-up-secret")
    assert cli("test", agent, "--binary", stand_in(tmp_path, agent))[0] == 0
    assert "made-up-secret" not in (tmp_path / "environment.json").read_text()
    assert not agent_home(tmp_path).parent.exists()
    assert not any((tmp_path / "home").iterdir())


def test_no_descendant_outlives_a_run(cli, tmp_path):
    assert cli("test", "claude", "--binary", stand_in(tmp_path, "claude", "leaves-daemon"))[0] == 0
    assert survivors(tmp_path) == []


def test_an_agent_that_hangs_is_ended(cli, tmp_path):
    code, out, _ = cli("test", "claude", "--binary", stand_in(tmp_path, "claude", "hangs"), "--timeout", 5)
    assert (code, "did not ask or end its turn within 5 seconds" in out) == (3, True)
    assert survivors(tmp_path) == []


@pytest.mark.usefixtures("cli")
@pytest.mark.parametrize(("name", "code"), [("SIGINT", 130), ("SIGTERM", -15), ("SIGKILL", -9)])
def test_nothing_outlives_a_probe_that_is_ended(tmp_path, name, code):
    with subprocess.Popen(
        ax_audit("test", "codex", "--binary", stand_in(tmp_path, "codex", "hangs")),
        env=bare_environment(tmp_path),
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job would inherit SIG_IGN
    ) as probe:
        eventually((tmp_path / "pids").exists)
        assert len(survivors(tmp_path)) == 2
        probe.send_signal(getattr(signal, name))
        assert b"Traceback" not in probe.communicate()[1]
    assert probe.returncode == code
    eventually(lambda: not survivors(tmp_path) and not agent_home(tmp_path).parent.exists())


@pytest.mark.parametrize(
    ("method", "target"), [("CONNECT", "{host}"), ("POST", "{url}/v1/messages"), ("POST", "/v1/x")]
)
def test_the_model_server_is_no_proxy_and_has_one_route(method, target):
    requests = []
    with model_server("/v1/messages", requests.append) as url:
        connection = http.client.HTTPConnection(host := urlsplit(url).netloc)
        connection.request(method, target.format(host=host, url=url), b"{}" if method == "POST" else None)
        assert connection.getresponse().status >= 400
        connection.close()
    assert requests == []
