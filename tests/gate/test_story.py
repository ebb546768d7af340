"""The gate from the command line, on real repositories with the real scanner."""

import json

import pytest

from auditor import Action, Recorder
from auditor.cli.main import run
from tests.gate.app import APP, ASKS, ASKS_NOBODY, DELETE, NEW, OLD, SHELL, UNLIST, module, tool
from tests.gate.support import Repo

RULE = "comm-no-intent-handshake"
DIFF, BASELINE, WRITE = ("--diff", "main"), ("--baseline", "baseline.json"), ("--write-baseline", "baseline.json")
either_way = pytest.mark.parametrize("flags", [DIFF, BASELINE], ids=["diff", "baseline"])


@pytest.fixture
def repo(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    repo = Repo(tmp_path, APP)
    repo.git("switch", "-qc", "topic")
    return repo


@pytest.fixture
def scan(repo, capfd):
    """Runs a scan, and gives the result of the JSON report with its exit code and the names of the new findings."""

    def result(*arguments):
        capfd.readouterr()
        code = run(["scan", *arguments, "--format", "json"])
        printed = capfd.readouterr()
        if code == 2:
            return {"exit": code, "error": printed.err}
        found = json.loads(printed.out)["result"]
        comparison = found["comparison"] or {"fixed": [], "silenced": []}
        return found | {
            "exit": code,
            "new": sorted(finding["site"]["name"] for finding in found["findings"]),
            "fixed": [each["name"] for each in comparison["fixed"]],
            "silenced": [f"{each['path']}:{each['line']} {each['reason']}" for each in comparison["silenced"]],
        }

    return result


@pytest.fixture
def adopted(repo, scan):
    """The repository with a baseline on main."""
    assert scan(*WRITE)["exit"] == 0
    merge(repo)
    return repo


def merge(repo, files=None):
    repo.git("branch", "-f", "main", repo.commit(files))


def unasked_run(folder, name):
    with Recorder(folder / "trace.jsonl", "session") as recorder:
        action = Action(tool=name, operation="call")
        recorder.propose("a1", action)
        recorder.execute("a1", action)
    return "--trace", "trace.jsonl"


@pytest.mark.parametrize("flags", [BASELINE, DIFF + BASELINE], ids=["baseline", "both"])
def test_the_whole_story(repo, flags):
    def gate(*more):
        done = repo.audit("scan", "app", *flags, *more)
        return done.returncode, done.stdout

    # The team adopts the gate with a baseline.
    assert repo.audit("scan", "app").returncode == 1
    assert repo.audit("scan", "app", *WRITE).returncode == 0
    merge(repo)

    # An unrelated change passes.
    repo.commit({"README.md": "A better agent.\n", "app/legacy.py": f'"""Old tools."""\n\n{OLD}'})
    assert gate()[0] == 0

    # A new ungated tool fails, and is all that is reported.
    repo.commit(NEW)
    code, text = gate()
    assert (code, "wipe_folder" in text, "run_command" in text) == (1, True, False)
    repo.commit({"app/files.py": None})

    # Removing the shared gate fails, at the tool in another file.
    repo.commit({"app/approval.py": ASKS_NOBODY})
    code, text = gate()
    assert (code, "app/shop.py" in text, "run_command" in text) == (1, True, False)
    repo.commit({"app/approval.py": ASKS})

    # A moved file passes.
    repo.commit({"app/legacy.py": None, "app/old/commands.py": OLD})
    assert gate()[0] == 0

    # --fix makes the new tool pass, and leaves the old one alone.
    repo.commit(NEW)
    code, patch = gate("--fix", "--dry-run")
    assert (code, repo.git("status", "--short")) == (1, "")
    assert "-@function_tool\n+@function_tool(needs_approval=True)\n" in patch
    code, text = gate("--fix")
    assert (code, "Still to do" in text, repo.git("status", "--short")) == (0, True, "M app/files.py")
    assert repo.read("app/files.py") == NEW["app/files.py"].replace(
        "@function_tool", "@function_tool(needs_approval=True)"
    )
    assert gate()[0] == 0


@either_way
@pytest.mark.parametrize(
    "files",
    [
        {"app/legacy.py": OLD.replace("run_command", "execute")},
        {"app/legacy.py": OLD.replace("target", "line").replace("(line, ", "(\n        line,  # why\n        ")},
        {"app/legacy.py": OLD.replace("\n", "\r\n").encode("utf-16")},
        {"app/legacy.py": OLD.replace(SHELL, "print(target)\n    subprocess.check_output(target.strip(), shell=True)")},
        {"app/legacy.py": module(), "app/shop.py": APP["app/shop.py"] + tool("run_command", SHELL)},
        {"app/legacy.py": None, "app/é x/new.py": OLD.replace("run_command", "execute")},
    ],
    ids=["renamed", "reformatted", "saved-on-windows", "edited", "moved-function", "moved-and-renamed"],
)
def test_an_old_finding_stays_quiet(adopted, scan, flags, files):
    adopted.write(files)
    result = scan(*flags)
    assert (result["exit"], result["new"], result["fixed"], result["silenced"]) == (0, [], [], [])


@either_way
def test_an_old_finding_hides_no_twin(adopted, scan, flags):
    adopted.write({"app/a_copy.py": OLD})
    assert [each["path"] for each in scan(*flags)["findings"]] == ["app/a_copy.py"]
    assert scan("app/a_copy.py", *flags)["new"] == ["run_command"]
    adopted.write({"app/a_copy.py": None, "app/legacy.py": module(tool("twin", SHELL), tool("run_command", SHELL))})
    assert scan(*flags)["new"] == ["twin"]
    adopted.write({"app/legacy.py": module(tool("twin", SHELL), tool("run_command", SHELL, gate="confirm"))})
    result = scan(*flags)
    assert (result["new"], result["fixed"]) == (["twin"], ["run_command"])


@either_way
def test_an_old_tool_that_can_now_do_worse_is_new(repo, scan, flags):
    repo.write({"app/legacy.py": module(tool("clean_up", UNLIST))})
    scan(*WRITE)
    merge(repo)
    repo.write({"app/legacy.py": module(tool("clean_up", f"{UNLIST}\n    {SHELL}"))})
    result = scan(*flags)
    assert (result["new"], result["fixed"]) == (["clean_up"], [])


@either_way
def test_a_wider_allow_list_is_new(repo, scan, flags):
    def settings(*tools):
        return {".mcp.json": json.dumps({"mcpServers": {"files": {"command": "x", "alwaysAllow": tools}}})}

    repo.write(settings("delete_file"))
    scan(*WRITE)
    merge(repo)
    assert scan(*flags)["new"] == []
    repo.write(settings("delete_file", "delete_folder"))
    assert len(scan(*flags)["new"]) == 1


@either_way
def test_a_runtime_violation_is_never_held_back(adopted, scan, flags):
    result = scan(*flags, *unasked_run(adopted.root, "run_command"))
    assert (result["exit"], result["new"], result["fixed"]) == (1, ["run_command"], [])


def test_a_runtime_violation_is_not_written_to_a_baseline(repo, scan):
    assert scan(*WRITE, *unasked_run(repo.root, "run_command"))["exit"] == 1
    assert json.loads(repo.read("baseline.json"))["findings"] == []


@either_way
def test_paths_are_from_the_root_in_any_working_directory(adopted, flags):
    adopted.write(NEW)
    flags = [flag.replace("baseline.json", "../baseline.json") for flag in flags]
    done = adopted.audit("scan", *flags, "--format=github", cwd="app")
    assert [line.split(",")[0] for line in done.stdout.splitlines() if "::" in line] == ["::error file=app/files.py"]


def test_a_named_file_is_judged_with_the_gates_of_the_project(repo, scan):
    assert scan("app/shop.py")["exit"] == 0
    repo.write({"app/approval.py": ASKS_NOBODY})
    assert scan("app/shop.py", *DIFF)["new"] == ["unlist_item"]


def test_a_move_into_the_scanned_paths_is_quiet_unless_it_comes_from_the_tests(repo, scan):
    merge(repo, {"tests/helpers.py": NEW["app/files.py"]})
    repo.write({"app/legacy.py": None, "lib/commands.py": OLD})
    assert scan("lib/commands.py", *DIFF)["exit"] == 0
    repo.write({"tests/helpers.py": None, "lib/files.py": NEW["app/files.py"]})
    assert scan("lib", *DIFF)["new"] == ["wipe_folder"]


def test_an_ignored_file_that_is_named_is_new(repo, scan):
    merge(repo, {".gitignore": "files.py\n"})
    repo.write(NEW)
    assert scan("app/files.py", *DIFF)["new"] == ["wipe_folder"]


def test_diff_touches_nothing(repo, scan):
    repo.write(NEW | {"app/legacy.py": None})
    snapshot = repo.snapshot()
    assert scan(*DIFF)["fixed"] == ["run_command"]
    assert repo.snapshot() == snapshot


def test_alerts_keep_their_identity_and_known_ones_stay_in_the_sarif(repo, scan):
    def alerts(*flags):
        scan(*flags, "--sarif", "out.sarif")
        results = json.loads(repo.read("out.sarif"))["runs"][0]["results"]
        return {each["partialFingerprints"]["primaryLocationLineHash"]: each.get("baselineState") for each in results}

    [old] = alerts()
    repo.write(NEW | {"app/legacy.py": f"# A header.\n\n{OLD}"})
    states = alerts(*DIFF)
    assert (states.pop(old), [*states.values()]) == ("unchanged", ["new"])


def test_an_added_suppression_passes_and_is_listed(repo, scan):
    comment = f"# ax-audit-ignore-site:{RULE}, trust me\n@function_tool"
    repo.write({"app/files.py": NEW["app/files.py"].replace("@function_tool", comment)})
    result = scan(*DIFF)
    assert result["exit"] == 0
    assert result["silenced"] == [
        f"app/files.py:10 adds a suppression of `{RULE}`, which hides `wipe_folder` (reason: trust me)"
    ]
    merge(repo)
    repo.git("mv", "app/files.py", "app/folders.py")
    assert scan(*DIFF)["silenced"] == []


def test_a_new_tool_under_an_old_suppression_is_listed(repo, scan):
    merge(repo, {"app/legacy.py": f"# ax-audit-ignore:{RULE}\n{OLD}"})
    repo.write({"app/legacy.py": repo.read("app/legacy.py") + tool("wipe_folder", DELETE)})
    [notice] = scan(*DIFF)["silenced"]
    assert notice.endswith("for the whole file now hides `wipe_folder` (no reason given)")


def test_added_baseline_entries_are_listed(repo, scan):
    repo.write(NEW)
    assert scan(*WRITE, *DIFF)["exit"] == 0
    expected = [
        "baseline.json:None adds 1 baseline entry for what the merge base already has",
        f"baseline.json:4 adds a baseline entry for `wipe_folder` in `app/files.py` (`{RULE}`)",
    ]
    for flags, code in ((DIFF + BASELINE, 0), (DIFF, 1)):
        result = scan(*flags)
        assert (result["exit"], result["silenced"]) == (code, expected)


def test_a_stale_entry_is_reported_and_does_not_let_the_finding_back(adopted, scan):
    merge(adopted, {"app/legacy.py": module(tool("run_command", SHELL, gate="confirm"))})
    result = scan(*BASELINE)
    assert (result["exit"], result["fixed"]) == (0, ["run_command"])
    adopted.write({"app/legacy.py": OLD})
    assert scan(*DIFF, *BASELINE)["new"] == ["run_command"]


def test_changed_configuration_is_listed(repo, scan):
    merge(repo, {"pyproject.toml": '[project]\nversion = "1"\n[tool.ax-audit.code]\nexclude = ["old/"]\n'})
    repo.write({"pyproject.toml": repo.read("pyproject.toml").replace('"1"', '"2"')})
    assert scan(*DIFF)["silenced"] == []
    table = '[tool.ax-audit]\nfail_on = "never"\n[tool.ax-audit.code]\nexclude = ["old/", "files.py"]\n'
    repo.write(NEW | {"pyproject.toml": table})
    assert scan(*DIFF)["silenced"] == [
        'pyproject.toml:2 sets `fail_on` to `"never"` (it was `"fix-this-sprint"`)',
        "pyproject.toml:4 adds `files.py` to `code.exclude`",
    ]
    repo.write({"ax-audit.toml": ""})
    assert "ax-audit.toml:None adds the configuration in this file" in scan(*DIFF)["silenced"]


def test_a_file_moved_out_of_sight_is_listed_and_not_called_fixed(repo, scan):
    repo.write({"app/legacy.py": None, "app/fixtures/legacy.py": OLD})
    result = scan(*DIFF)
    assert result["silenced"] == ["app/fixtures/legacy.py:None takes this file and its 1 site out of the scan"]
    assert result["fixed"] == []


def test_rewriting_a_baseline_keeps_the_entries_of_other_paths(adopted, scan):
    adopted.write(NEW)
    scan("app/files.py", *WRITE)
    sites = [entry["site"] for entry in json.loads(adopted.read("baseline.json"))["findings"]]
    assert sites == ["wipe_folder", "run_command"]


def test_a_baseline_is_not_written_through_a_link_out_of_the_repository(repo, scan, tmp_path_factory):
    outside = tmp_path_factory.mktemp("outside") / "file"
    (repo.root / "baseline.json").symlink_to(outside)
    assert (scan(*WRITE)["exit"], outside.exists()) == (2, False)


def test_fix_edits_only_what_has_a_switch(repo, scan):
    script = (
        'import { tool } from "ai";\r\nimport { execSync } from "node:child_process";\r\n// café\r\n'
        'export const shell = tool({\r\n  description: "Run",\r\n  execute: async ({ line }) => execSync(line),\r\n});'
    ).encode("latin-1")
    server = OLD.replace("from agents import function_tool", "from fastmcp import FastMCP\nmcp = FastMCP()")
    server = server.replace("@function_tool", "@mcp.tool")
    repo.write({"web/tools.ts": script, "app/legacy.py": server})
    result = scan("--fix")
    assert (result["exit"], result["new"], repo.read("app/legacy.py")) == (1, ["run_command"], server)
    edited = (repo.root / "web/tools.ts").read_bytes()
    assert edited != script
    assert edited.replace(b"  needsApproval: true,\r\n", b"") == script
    scan("--fix")
    assert (repo.root / "web/tools.ts").read_bytes() == edited


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--diff", "nope"], "unknown ref 'nope'"),
        (["--diff", ""], "unknown ref"),
        (BASELINE, "--write-baseline"),
        (["--write-baseline", "README.md"], "not JSON"),
        (["--write-baseline", "x.json", "--json", "x.json"], "two outputs"),
        (["--baseline", "README.md", "--html", "README.md"], "also an input"),
        ([*BASELINE, "--write-baseline", "other.json"], "different files"),
        (["--fix", "--html", "app/legacy.py"], "also an input"),
        (["--dry-run"], "needs --fix"),
        (["--fix", "--dry-run"], "no --format"),
        (["--fix", "--trace", "-"], "stdin"),
    ],
)
def test_bad_input_exits_2_and_changes_nothing(repo, scan, flags, words):
    result = scan(*flags)
    assert (result["exit"], repo.git("status", "--short")) == (2, "")
    assert words in result["error"]
