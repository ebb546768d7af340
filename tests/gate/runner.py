"""Runs the steps of action.yml as the Actions runner would: real bash for `run`, and a record for `uses`."""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from auditor.data import load_yaml
from tests.gate.support import PROJECT, clean_environment

ACTION = load_yaml(PROJECT / "action.yml")


class Job:
    def __init__(self, workspace, temp, inputs, event, *, upload_fails=False, python=None, **variables):
        """With `python`, the install step is taken as done."""
        self.workspace, self.temp, self.upload_fails, self.python = workspace, temp, upload_fails, python
        self.context = {f"inputs.{name}": each["default"] for name, each in ACTION["inputs"].items()}
        self.context |= {f"inputs.{name}": value for name, value in inputs.items()}
        self.context |= {f"github.event.{name}": value for name, value in event.items()}
        self.context["runner.temp"] = str(temp)
        self.summary = temp / "summary.md"
        self.variables = {
            "RUNNER_TEMP": str(temp),
            "GITHUB_ACTION_PATH": str(PROJECT),
            "GITHUB_STEP_SUMMARY": str(self.summary),
            **variables,
        }
        self.log, self.uploads, self.exit_code, self.failed_step = "", [], 0, None
        for step in ACTION["runs"]["steps"]:
            if not self.failed_step and self._holds(step.get("if")):
                self._step(step)
        self.outputs = {name: self._expand(each["value"]) for name, each in ACTION["outputs"].items()}

    def _step(self, step):
        name, outputs, code = step["id"], {}, 0
        if name == "python":
            outputs = {"python-path": sys.executable}
        elif name == "upload":
            self.uploads.append({key: self._expand(value) for key, value in step["with"].items()})
            code = int(self.upload_fails)
        elif name == "install" and self.python:
            outputs = {"python": self.python}
        else:
            code, outputs = self._bash(step)
        self.context |= {f"steps.{name}.outputs.{key}": value for key, value in outputs.items()}
        self.context[f"steps.{name}.outcome"] = "failure" if code else "success"
        if code and not step.get("continue-on-error"):
            self.exit_code, self.failed_step = code, name

    def _bash(self, step):
        output = Path(tempfile.mkdtemp(dir=self.temp), "output")
        output.touch()
        variables = {name: self._expand(value) for name, value in step["env"].items()}
        done = subprocess.run(
            ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", self._expand(step["run"])],
            cwd=self.workspace / self._expand(step.get("working-directory", ".")),
            env=clean_environment(GITHUB_OUTPUT=str(output), **self.variables, **variables),
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        self.log += done.stdout
        return done.returncode, dict(line.split("=", 1) for line in output.read_text().splitlines())

    def _expand(self, text):
        return re.sub(r"\$\{\{ (\S+) \}\}", lambda match: self.context.get(match[1], ""), text)

    def _holds(self, condition):
        tests = [re.fullmatch(r"(\S+) ([=!]=) '(.*)'", part) for part in condition.split(" && ")] if condition else []
        return all((self.context.get(test[1], "") == test[3]) == (test[2] == "==") for test in tests)
