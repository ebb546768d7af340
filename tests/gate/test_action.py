"""The composite action, the workflows in the docs, and the pre-commit hooks."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.gate.app import APP, ASKS_NOBODY, NEW
from tests.gate.runner import ACTION, Job
from tests.gate.support import PROJECT, Repo, clean_environment, program

PULL_REQUEST = {"GITHUB_EVENT_NAME": "pull_request", "GITHUB_BASE_REF": "main", "GITHUB_REF": "refs/pull/1/merge"}


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """The interpreter that the action's own install step sets up. It needs a package index."""
    program("zizmor")  # the mark of a full test environment
    folder = tmp_path_factory.mktemp("install")
    shadows = {f"{name}.py": "raise SystemExit('the workspace ran')\n" for name in ("venv", "pip", "auditor", "typer")}
    workspace = Repo(folder / "workspace", shadows).root
    job = Job(workspace, folder, {}, {}, GITHUB_EVENT_NAME="schedule")
    assert job.outputs["status"] == "PASS", job.log
    return job.context["steps.install.outputs.python"]


@pytest.fixture
def origin(tmp_path):
    repo = Repo(tmp_path / "origin", APP)
    repo.git("switch", "-qc", "topic")
    return repo


@pytest.fixture
def job(origin, python, tmp_path_factory):
    def run(inputs=None, event=None, clone=(), variables=PULL_REQUEST, **options):
        temp = tmp_path_factory.mktemp("runner temp")
        workspace = origin.clone(temp / "workspace", *clone).root
        event = {"repository.default_branch": "main", **(event or {})}
        return Job(workspace, temp, inputs or {}, event, python=python, **options, **variables)

    return run


def test_a_bad_pull_request_is_annotated_uploaded_and_then_failed(origin, job):
    origin.commit(NEW)
    done = job()
    assert (done.failed_step, done.exit_code, done.outputs["status"]) == ("verdict", 1, "FAIL")
    assert re.findall(r"^::error file=([^,]+)", done.log, re.MULTILINE) == ["app/files.py"]
    assert done.uploads == [{"sarif_file": done.outputs["sarif"], "category": "ax-audit"}]
    results = json.loads(Path(done.outputs["sarif"]).read_bytes())["runs"][0]["results"]
    assert [each["baselineState"] for each in results] == ["new", "unchanged"]
    assert "`wipe_folder`" in done.summary.read_text(encoding="utf-8")
    assert "wipe_folder" in Path(done.outputs["html"]).read_text(encoding="utf-8")
    assert Repo(done.workspace).git("status", "--short") == ""


def test_a_good_pull_request_passes_even_without_code_scanning(origin, job):
    origin.commit({"README.md": "Better.\n"})
    done = job(upload_fails=True)
    assert (done.exit_code, done.outputs["status"]) == (0, "PASS")
    assert "::warning title=ax-audit::The upload to code scanning failed." in done.log
    assert job({"upload-sarif": "false"}).uploads == []


def test_a_shallow_checkout_says_what_to_do(origin, job):
    origin.commit(NEW)
    done = job(clone=["--depth=1"])
    assert (done.exit_code, done.outputs["status"], done.uploads) == (2, "ERROR", [])
    assert "fetch-depth: 0" in done.log


@pytest.mark.parametrize(
    ("name", "ref", "field", "status"),
    [
        ("push", "main", "before", "PASS"),
        ("push", "topic", None, "PASS"),
        ("merge_group", "gh-readonly-queue/main/pr-1", "merge_group.base_sha", "PASS"),
        ("push", "main", None, "FAIL"),  # the first push
        ("schedule", "main", None, "FAIL"),
    ],
)
def test_what_each_event_is_compared_with(origin, job, name, ref, field, status):
    event = {"before": "0" * 40} | ({field: origin.git("rev-parse", "HEAD")} if field else {})
    origin.commit({"README.md": "Better.\n"})
    done = job(event=event, variables={"GITHUB_EVENT_NAME": name, "GITHUB_REF": f"refs/heads/{ref}"})
    assert done.outputs["status"] == status


def test_inputs_reach_the_scan_as_they_are_written(origin, job):
    odd = "--my $(touch x) *"
    origin.write({f"app/{odd}/files.py": NEW["app/files.py"], "app/strict.toml": 'fail_on = "backlog"\n'})
    origin.audit("scan", "app/legacy.py", "--write-baseline", "app/base line.json")
    origin.audit("demo", "secure", "--write", "app/a trace.jsonl")
    origin.commit()
    inputs = {"working-directory": "app", "paths": f"legacy.py\n{odd}\n", "diff": "none", "traces": "a trace.jsonl"}
    done = job(inputs | {"baseline": "base line.json", "config": "strict.toml", "fail-on": "never"})
    assert done.exit_code == 0, done.log
    assert f"::error file=app/{odd}/files.py," in done.log
    assert "1 in the baseline" in done.log
    assert "and 1 trace" in done.log


@pytest.fixture
def workflows(tmp_path):
    """Every workflow that the project has or shows, with the placeholder pointing at a copy of the action."""
    texts = [path.read_text(encoding="utf-8") for path in PROJECT.glob(".github/workflows/*.yml")]
    texts.append((PROJECT / "docs/examples/github-workflow.yml").read_text(encoding="utf-8"))
    for page in (PROJECT / "README.md", *PROJECT.glob("docs/*.md")):
        blocks = re.findall(r"```yaml\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)
        texts += [block for block in blocks if "OWNER/ax-audit@" in block and "jobs:" in block]

    def with_action(uses):
        files = {
            f".github/workflows/{n}.yml": text.replace("OWNER/ax-audit@COMMIT", uses) for n, text in enumerate(texts)
        }
        return Repo(tmp_path, files | {"action.yml": (PROJECT / "action.yml").read_bytes()}).root

    return with_action


def lint(*command, cwd=None, stdin=None):
    done = subprocess.run([program(command[0]), *command[1:]], cwd=cwd, input=stdin, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr if done.returncode else ""


def test_actionlint_accepts_the_workflows_and_their_use_of_the_action(workflows):
    assert lint("actionlint", cwd=workflows("./")) == (0, "")


def test_zizmor_accepts_the_workflows_and_the_action(workflows):
    assert lint("zizmor", "--offline", "--strict-collection", ".", cwd=workflows(f"owner/ax-audit@{'a' * 40}")) == (
        0,
        "",
    )


@pytest.mark.parametrize(
    "step", [step for step in ACTION["runs"]["steps"] if "run" in step], ids=lambda step: step["id"]
)
def test_shellcheck_accepts_the_scripts(step):
    assert lint("shellcheck", "--shell=bash", "-", stdin=step["run"]) == (0, "")
    assert "${{" not in step["run"]


def test_real_pre_commit_installs_the_hook_and_stops_only_a_bad_commit(tmp_path):
    pre_commit = program("pre-commit")
    hooks = Repo(tmp_path / "hooks")
    for name in ("auditor", "rules", "queries", "corpus/demo"):
        shutil.copytree(PROJECT / name, hooks.root / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml"):
        shutil.copy(PROJECT / name, hooks.root)
    listed = [{"id": "ax-audit"}, {"id": "ax-audit-all", "stages": ["manual"]}]
    config = {"repos": [{"repo": str(hooks.root), "rev": hooks.commit(), "hooks": listed}]}
    repo = Repo(tmp_path / "app", APP | {".pre-commit-config.yaml": json.dumps(config)})
    environment = clean_environment(PRE_COMMIT_HOME=str(tmp_path / "cache"), PYTHONPATH="", PIP_COMPILE="0")

    def call(*command):
        done = subprocess.run(command, cwd=repo.root, env=environment, capture_output=True, encoding="utf-8")
        return done.returncode, done.stdout + done.stderr

    assert call(pre_commit, "install")[0] == 0
    repo.write({"README.md": "Better.\n"})
    code, text = call("git", "commit", "-am", "Reword")
    assert code == 0, text
    repo.write({"app/approval.py": ASKS_NOBODY})
    code, text = call("git", "commit", "-am", "Stop asking")
    assert (code, "app/shop.py" in text, "app/legacy.py" in text) == (1, True, False), text
    code, text = call(pre_commit, "run", "ax-audit-all", "--all-files", "--hook-stage", "manual")
    assert (code, "app/legacy.py" in text) == (1, True), text
