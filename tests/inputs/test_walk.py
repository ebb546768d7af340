import os
import random
import subprocess
from pathlib import Path

import pytest

from auditor.code.tree import SourceTree
from auditor.code.walk import walk
from auditor.errors import InputError
from tests.inputs.support import write


def listing(root, files, paths=(".",), exclude=()):
    tree = write(root, files if isinstance(files, dict) else dict.fromkeys(files, ""))
    return walk(tree, [root / path for path in paths], exclude)


def skips(found):
    return {notice.path: notice.reason for notice in found.skipped}


def git(root, *words):
    environment = {"PATH": os.environ["PATH"], "HOME": str(root), "GIT_CONFIG_NOSYSTEM": "1"}
    return subprocess.run(["git", *words], cwd=root, env=environment, check=True, capture_output=True, text=True).stdout


def test_sources_and_settings_are_listed_in_order(tmp_path):
    files = dict.fromkeys(["z.tsx", "a b/é.py", "n.ipynb", "c.vue", "README.md", "Makefile", ".git/hooks/x.py"], "")
    files |= {"bin/py": "#!/usr/bin/env python3\n", "bin/sh": "#!/bin/bash -e\n", "LICENSE": "MIT"}
    found = listing(tmp_path, files)
    assert found.sources == ("a b/é.py", "bin/py", "c.vue", "n.ipynb", "z.tsx")
    assert found.settings == ("Makefile", "bin/sh")
    assert found.skipped == found.failures == ()


def test_each_skip_has_its_reason(tmp_path):
    names = ["tests/a.py", "a.test.ts", "a.stories.tsx", "fixtures/a.py", "node_modules/x/a.js", "dist/a.js", "a.d.ts"]
    files = dict.fromkeys([*names, "a.min.js", "py311/pyvenv.cfg", "py311/a.py", "package.json"], "")
    found = listing(tmp_path, files | {"test_a.py": "def test_it(): ..."})
    assert found.sources == ()
    assert skips(found) == {
        "tests": "tests",
        "a.test.ts": "tests",
        "test_a.py": "tests",
        "a.stories.tsx": "Storybook",
        "fixtures": "fixtures",
        "node_modules": "dependencies",
        "dist": "build output",
        "a.d.ts": "type declarations",
        "a.min.js": "minified",
        "py311": "virtual environment",
    }


def test_source_that_only_has_a_skipped_name_is_kept(tmp_path):
    kept = ["build/__init__.py", "env/tool.py", "src/vendor/pay.ts", "tools/build/run.ts", "tools/test_runner.py"]
    files = dict.fromkeys([*kept, "pyproject.toml"], "run(['pytest'])")
    assert listing(tmp_path, files).sources == tuple(kept)


def test_patterns_apply_only_below_the_given_paths(tmp_path):
    files = dict.fromkeys(
        ["package.json", "dist/a.js", "dist/a.test.js", "dist/b.gen.js", "tests/t.py", "out/o.js"], ""
    )
    files |= {".gitignore": "dist/\ntests\n*.gen.js\nout/*\n", "dist/.gitignore": "*"}
    found = listing(tmp_path, files, [".", "dist", "tests/t.py", "out"], exclude=["dist/**", "t.py"])
    assert found.sources == ("dist/a.js", "out/o.js", "tests/t.py")
    assert found.named == {"tests/t.py"}
    assert skips(found) == {"dist/a.test.js": "tests", "dist/b.gen.js": "ignored by git", "tests": "tests"}


def test_exclude_is_relative_to_the_root_and_can_undo_a_built_in_skip(tmp_path):
    files = ["src/old/a.py", "src/new/old/a.py", "src/e2e/a.py"]
    found = listing(tmp_path, files, ["src"], ["src/old", "!e2e/"])
    assert found.sources == ("src/e2e/a.py", "src/new/old/a.py")
    assert skips(found) == {"src/old": "excluded by the configuration"}


def test_a_tracked_file_cannot_hide_behind_gitignore(tmp_path):
    write(tmp_path, {".gitignore": "lib/\n", "lib/tracked.py": "", "lib/local.py": ""})
    git(tmp_path, "init")
    git(tmp_path, "add", "-f", "lib/tracked.py")
    found = listing(tmp_path, [])
    assert (found.sources, skips(found)) == (("lib/tracked.py",), {"lib/local.py": "ignored by git"})


def test_ignore_patterns_agree_with_git(tmp_path):
    folders = ["", "a/", "a/b/", "a/b/a/", "b/", "b/c d/"]
    write(tmp_path, {folder + name: "" for folder in folders for name in ("a.py", "b1.py", "[x].py", "#.py", "!.py")})
    git(tmp_path, "init")
    names = ["a", "b", "*", "**", "*.py", "a.py", "?1.py", "[ab]*", "[!a]*", "[^a].py", "b[[:digit:]].py", "c\\ d"]
    names += ["\\[x].py", "\\#.py", "\\!.py", "#.py", "a.py  ", "a*"]
    chance = random.Random(1)

    def pattern():
        body = "/".join(chance.choices(names, k=chance.choice([1, 1, 2, 3])))
        return chance.choice(["", "", "!"]) + chance.choice(["", "", "/"]) + body + chance.choice(["", "", "/"])

    for _ in range(200):
        ignores = {f"{folder}.gitignore": "\n".join(pattern() for _ in range(4)) for folder in ("", "a/")}
        tree = write(tmp_path, ignores)
        visible = git(tmp_path, "ls-files", "-oz", "--exclude-standard").split("\0")
        assert set(walk(tree, [tmp_path]).sources) == {rel for rel in visible if rel.endswith(".py")}, ignores


def test_a_pattern_cannot_stall_the_walk(tmp_path):
    deep = "a/" * 40 + "a" * 200 + ".py"
    patterns = "*a" * 40 + "b\n" + "**/a/" * 20 + "b/*\n[z-a]\n[\n\\\n"
    assert listing(tmp_path, {".gitignore": patterns, deep: ""}).sources == (deep,)


def test_links(tmp_path):
    write(tmp_path, {"outside/secret.py": "", "repo/pkg/a.py": "", "repo/shared/b.py": "", "repo/other.py": ""})
    root = tmp_path / "repo"
    links = {"again": ".", "up": "..", "alias.py": "a.py", "lib": "../shared", "lib2": "lib", "dangling.py": "no.py"}
    for link, target in (links | {"out": "../../outside", "out.py": "out/secret.py", "self.py": "self.py"}).items():
        (root / "pkg" / link).symlink_to(target)
    found = listing(root, [], ["pkg"])
    assert found.sources == ("pkg/a.py", "shared/b.py")
    assert set(skips(found)) == {f"pkg/{n}" for n in ("again", "up", "dangling.py", "out", "out.py", "self.py")}
    assert "out of the project" in skips(found)["pkg/out"]


def test_a_link_whose_name_says_what_the_file_is(tmp_path):
    write(tmp_path, {"config/settings.json": "", "config/tool.txt": ""})
    (tmp_path / ".claude").symlink_to("config")
    (tmp_path / "tool.py").symlink_to("config/tool.txt")
    found = listing(tmp_path, [])
    assert (found.sources, found.settings) == (("tool.py",), (".claude/settings.json",))


def test_a_pipe_is_skipped_when_met_and_a_failure_when_named(tmp_path):
    os.mkfifo(tmp_path / "pipe.py")
    assert skips(listing(tmp_path, [])) == {"pipe.py": "not a regular file"}
    assert [notice.path for notice in listing(tmp_path, [], ["pipe.py"]).failures] == ["pipe.py"]


def test_a_name_that_is_not_utf8_is_a_failure(tmp_path):
    found = listing(tmp_path, [os.fsdecode(b"caf\xe9.py")])
    assert (found.sources, [notice.path for notice in found.failures]) == ((), ["caf\\xe9.py"])


def test_relative_paths_start_at_the_working_directory(tmp_path, monkeypatch):
    tree = write(tmp_path, {"app/a.py": "", "lib/b.py": ""})
    monkeypatch.chdir(tmp_path / "app")
    assert walk(tree, [Path()]).sources == ("app/a.py",)
    assert walk(tree, [Path("../lib/"), Path("./a.py"), Path("..")]).sources == ("app/a.py", "lib/b.py")


@pytest.mark.parametrize(
    ("path", "problem"), [("nope", "no such"), ("..", "outside"), ("x" * 5000, "cannot be|no such")]
)
def test_a_bad_path_is_an_input_error(tmp_path, path, problem):
    with pytest.raises(InputError, match=problem):
        listing(tmp_path, [], [path])


def test_the_overlay_gives_the_listing_of_the_base(tmp_path):
    write(tmp_path, {"kept.py": "", "new/a.py": "", ".gitignore": "kept.py"})
    tree = SourceTree(tmp_path, {"new/a.py": None, "gone/b.py": b"", "gone/tests/c.py": b"", ".gitignore": None})
    assert walk(tree, [tmp_path, tmp_path / "new/a.py"]).sources == ("gone/b.py", "kept.py")
