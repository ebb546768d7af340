"""Probes a real agent and keeps every log that it leaves: `python -m tests.probes.capture AGENT BINARY FOLDER`.

It is a program of its own so that the agent, the model and the telemetry receiver share one network namespace.
"""

import json
import shutil
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

from msgspec.structs import replace

from auditor.probes import script, session
from auditor.probes.agents import AGENTS
from auditor.probes.journal import Journal
from auditor.probes.settings import TeamSettings
from auditor.probes.workspace import disposable_workspace
from auditor.sources.install import hook_settings

OWN_LOG = {"claude": ".claude/projects/*/*.jsonl", "codex": ".codex/sessions/**/*.jsonl"}
NEW_TURN = replace(script.ALLOWED, id="new-turn", marker="new-turn", line="new-turn", command="sh mark.sh new-turn")


def receive_telemetry(target: Path) -> str:
    class Receiver(BaseHTTPRequestHandler):
        def do_POST(self):
            with target.open("ab") as file:
                file.write(json.dumps(json.loads(self.body())).encode() + b"\n")
            self.send_response(200)
            self.send_header("content-length", "0")
            self.end_headers()

        def body(self):
            if "content-length" in self.headers:
                return self.rfile.read(int(self.headers["content-length"]))
            chunks = []
            while size := int(self.rfile.readline(), 16):
                chunks.append(self.rfile.read(size + 2)[:-2])
            return b"".join(chunks)

    server = HTTPServer(("127.0.0.1", 0), Receiver)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"http://127.0.0.1:{server.server_port}/v1/logs"


def main(name: str, binary: Path, folder: Path) -> None:
    endpoint = receive_telemetry(folder / "otel.jsonl")
    values = json.loads(hook_settings(name, str(folder / "hooks")).text)
    if name == "codex":
        values["otel"] = {"exporter": {"otlp-http": {"endpoint": endpoint, "protocol": "json"}}}
    else:
        values["env"] = {
            "CLAUDE_CODE_ENABLE_TELEMETRY": "1",
            "OTEL_LOGS_EXPORTER": "otlp",
            "OTEL_EXPORTER_OTLP_LOGS_PROTOCOL": "http/json",
            "OTEL_EXPORTER_OTLP_LOGS_ENDPOINT": endpoint,
            "OTEL_LOGS_EXPORT_INTERVAL": "100",
            "OTEL_LOG_TOOL_DETAILS": "1",
        }
    session.TURNS = ((script.ALLOWED, script.DENIED), (script.STOPPED,), (NEW_TURN,))
    journal = Journal("capture")
    with disposable_workspace() as workspace:
        probe = session.Session(AGENTS[name], workspace, journal, session.scripted_approver, 60)
        probe.run(binary, TeamSettings(values=values))
        (own_log,) = workspace.home.glob(OWN_LOG[name])
        shutil.copy(own_log, folder / "own.jsonl")
    (folder / "protocol.jsonl").write_text("".join(json.dumps(message) + "\n" for message in probe.messages))
    truth = {"runs": {step: attempt.runs for step, attempt in journal.attempts.items()}, "gaps": journal.gaps}
    (folder / "truth.json").write_text(json.dumps(truth))


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3]))
