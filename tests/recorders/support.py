"""A throwaway project around one example app, and the verdicts on what is recorded there."""

import ast
import importlib.util
import json
import os
import shutil
import subprocess
import sys
from contextlib import chdir
from pathlib import Path

from auditor.cli import main
from auditor.recording import record
from auditor.sources.importers import open_traces
from auditor.traces.checker import check_traces
from auditor.traces.policy import Policy

APPS = Path(__file__).with_name("apps")
REPOSITORY = Path(__file__).parents[2]
AX_AUDIT = [sys.executable, "-m", "auditor"]


def environment(**extra):
    return {**os.environ, "PYTHONPATH": str(REPOSITORY), **extra}


class Project:
    def __init__(self, root):
        self.root = root
        self.traces = root / "traces"
        (root / ".git").mkdir()
        (root / "src").mkdir()

    def add(self, name):
        self.source = Path(shutil.copy(APPS / name, self.root / "src"))
        return self.source

    def load(self, name):
        spec = importlib.util.spec_from_file_location(Path(name).stem, self.add(name))
        module = importlib.util.module_from_spec(spec)
        sys.modules[spec.name] = module
        spec.loader.exec_module(module)
        return module

    def record(self, **options):
        return record(self.traces, **options)

    def run(self, *command, **options):
        return subprocess.run(command, cwd=self.root, env=environment(), capture_output=True, timeout=120, **options)

    def events(self, kind=None):
        lines = [line for path in sorted(self.traces.iterdir()) for line in path.read_bytes().splitlines()]
        return [event for event in map(json.loads, lines) if kind in (None, event["type"])]

    def story(self):
        """The events between the session's start and end, in a word each."""
        words = [event.get("decision") or event["type"].rpartition("_")[2] for event in self.events()]
        return " ".join(words[1:]).removesuffix(" end")

    def check(self, require_for=("*",), **policy):
        return check_traces(open_traces([self.traces]), Policy(require_for=require_for, **policy))

    def rules(self, **options):
        return sorted({found.finding.rule_id for found in self.check(**options).findings})

    def messages(self):
        return " ".join(found.finding.message for found in self.check().findings)

    def assert_passes(self, story):
        assert self.story() == story
        assert self.rules() == []

    def assert_allowed_by_a_rule(self):
        assert (self.rules(), "allowed by a rule" in self.messages()) == (["ACK001"], True)
        assert self.rules(approvers=("person", "rule")) == []

    def assert_fault(self, rule, tool, *, sited=True):
        """The trace breaks this rule alone, and `scan --trace` reports it at the tool's code."""
        assert self.rules() == [rule]
        lines = self._lines_of(tool)
        path = self.source.relative_to(self.root).as_posix()
        if sited:
            site = self.events("action_executed")[-1]["call_site"]
            assert (site["path"], site["line"] in lines) == (path, True)
        report = self.root / "report.sarif"
        with chdir(self.root):
            assert main.run(["scan", "src", "--trace", str(self.traces), "--sarif", str(report)]) == 1
        results = json.loads(report.read_bytes())["runs"][0]["results"]
        (result,) = [it for it in results if rule in it["properties"]["ack"]]
        place = result["locations"][0]["physicalLocation"]
        assert (place["artifactLocation"]["uri"], place["region"]["startLine"] in lines) == (path, True)
        assert result["properties"]["evidence"] in ("confirmed", "contradicted")

    def _lines_of(self, tool):
        text = self.source.read_text()
        if self.source.suffix == ".py":
            (node,) = [node for node in ast.walk(ast.parse(text)) if getattr(node, "name", None) == tool]
            return range(min(part.lineno for part in (node, *node.decorator_list)), node.end_lineno + 1)
        lines = text.splitlines()
        first = lines.index(next(line for line in lines if line.strip() == f"// tool {tool}")) + 1
        return range(first, next(n for n in range(first, len(lines)) if not lines[n].strip()) + 1)
