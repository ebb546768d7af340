import os
import time

import pytest

from auditor.errors import InputError
from auditor.gate import change as change_module
from auditor.gate.change import read_change
from tests.gate.support import Repo

BODY = "".join(f"line {number}\n" for number in range(10))


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo", {"a.py": "a = 1\n", "b.py": BODY, ".gitignore": "ignored.py\n"})


def test_committed_staged_unstaged_and_untracked_changes_are_all_seen(repo):
    repo.commit({"staged.py": "old\n", "gone.py": "gone\n"})
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": "a = 2\n"})
    repo.write({"staged.py": "new\n"})
    repo.git("add", "staged.py")
    repo.write({"b.py": "b\n", "new dir/né\tw\n.py": "n\n", "gone.py": None, "ignored.py": "i\n"})
    change = read_change(repo.root, "main")
    assert change.before == {
        "a.py": b"a = 1\n",
        "b.py": BODY.encode(),
        "staged.py": b"old\n",
        "gone.py": b"gone\n",
        "new dir/né\tw\n.py": None,
    }
    assert change.existed(".gitignore")
    assert change.existed("gone.py")
    assert not change.existed("ignored.py")


def test_later_work_on_the_target_branch_is_not_part_of_the_change(repo):
    fork = repo.git("rev-parse", "HEAD")
    repo.commit({"a.py": "a = 3\n"})
    repo.git("switch", "-qc", "topic", fork)
    change = read_change(repo.root, "main")
    assert (change.base, change.before) == (fork, {})


def test_a_touched_file_is_unchanged_and_nothing_is_written(repo):
    (repo.root / "link.py").symlink_to("a.py")
    repo.commit()
    os.utime(repo.root / "a.py", (1, 1))
    os.utime(repo.root / "link.py", (1, 1), follow_symlinks=False)
    snapshot = repo.snapshot()
    assert read_change(repo.root, "main").before == {}
    assert repo.snapshot() == snapshot


@pytest.mark.parametrize("flag", ["--assume-unchanged", "--skip-worktree"])
def test_an_edit_that_git_was_told_to_overlook_is_seen(repo, flag):
    repo.git("update-index", flag, "a.py")
    repo.write({"a.py": "a = 2\n"})
    assert read_change(repo.root, "main").before == {"a.py": b"a = 1\n"}


def test_a_file_taken_out_of_the_index_still_existed(repo):
    repo.git("rm", "-q", "--cached", "a.py")
    change = read_change(repo.root, "main")
    assert change.before == {}
    assert change.existed("a.py")


def test_a_move_is_found_without_git_add_even_with_edits(repo):
    repo.write({"b.py": None, "pkg/moved.py": BODY + "more\n", "a.py": None, "other.py": "unrelated\n"})
    assert read_change(repo.root, "main").renames == {"b.py": "pkg/moved.py"}


def test_a_huge_changed_file_counts_as_added(repo, monkeypatch):
    monkeypatch.setattr(change_module, "MAX_FILE_BYTES", 20)
    repo.write({"b.py": "short\n"})
    assert read_change(repo.root, "main").before == {"b.py": None}


def test_a_pipe_in_place_of_a_file_is_not_read(repo):
    repo.write({"a.py": None})
    os.mkfifo(repo.root / "a.py")
    assert read_change(repo.root, "main").before == {"a.py": b"a = 1\n"}


def test_before_the_first_commit_everything_is_added(tmp_path):
    repo = Repo(tmp_path)
    repo.write({"a.py": "a\n", "b.py": "b\n"})
    repo.git("add", "a.py")
    assert read_change(repo.root, "HEAD").before == {"a.py": None, "b.py": None}


def test_a_linked_work_tree_and_the_variables_of_a_hook(repo, tmp_path, monkeypatch):
    repo.git("worktree", "add", "-q", "-b", "topic", str(tmp_path / "linked"))
    (tmp_path / "linked/a.py").write_text("a = 2\n")
    monkeypatch.setenv("GIT_DIR", ".git/elsewhere")
    monkeypatch.setenv("GIT_INDEX_FILE", ".git/index.lock")
    assert read_change(tmp_path / "linked", "main").before == {"a.py": b"a = 1\n"}


def test_a_submodule_is_compared_with_the_commit_that_the_base_pins(repo, tmp_path):
    library = Repo(tmp_path / "library", {"tool.py": "old\n", "same.py": "same\n"})
    repo.git("-c", "protocol.file.allow=always", "submodule", "add", "-q", library.root.as_uri(), "lib")
    repo.commit()
    Repo(repo.root / "lib").commit({"tool.py": "new\n"})
    change = read_change(repo.root, "main")
    assert change.before == {"lib/tool.py": b"old\n"}
    assert change.existed("lib/same.py")


@pytest.mark.parametrize("ref", ["nope", "--output=x", "", "main..main", "main:a.py"])
def test_an_unknown_ref_says_what_to_do(repo, ref):
    with pytest.raises(InputError, match="unknown ref") as caught:
        read_change(repo.root, ref)
    assert "git fetch" in caught.value.remedy


@pytest.mark.parametrize("options", [(), ("--no-single-branch",)])
def test_a_shallow_clone_says_how_to_deepen_it(repo, tmp_path, options):
    repo.git("switch", "-qc", "topic")
    repo.commit({"a.py": "a = 2\n"})
    clone = repo.clone(tmp_path / "clone", "--depth=1", *options)
    with pytest.raises(InputError, match="shallow clone") as caught:
        read_change(clone.root, "origin/main")
    assert "fetch-depth: 0" in caught.value.remedy


def test_a_shallow_clone_that_holds_the_merge_base_is_enough(repo, tmp_path):
    repo.commit()
    repo.commit({"a.py": "a = 2\n"})
    assert read_change(repo.clone(tmp_path / "clone", "--depth=2").root, "HEAD^").before == {"a.py": b"a = 1\n"}


def test_unrelated_histories_and_no_repository_and_no_git(repo, tmp_path, monkeypatch):
    repo.git("switch", "-q", "--orphan", "other")
    repo.commit({"c.py": "c\n"})
    with pytest.raises(InputError, match="no common commit"):
        read_change(repo.root, "main")
    with pytest.raises(InputError, match="needs a git repository"):
        read_change(tmp_path, "main")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(InputError, match="cannot run git"):
        read_change(repo.root, "main")


@pytest.mark.parametrize(
    "key", ["core.fsmonitor", "filter.x.clean", "filter.x.process", "diff.external", "diff.x.textconv"]
)
def test_the_repository_configuration_runs_nothing(repo, tmp_path, key):
    marker = tmp_path / "ran"
    future = time.time() + 1000  # git reads a file that is newer than the index, through its filter
    os.utime(repo.root / "b.py", (future, future))
    repo.commit({".gitattributes": "*.py filter=x diff=x\n"})
    repo.git("config", key, f"touch '{marker}'; false")
    repo.write({"a.py": "a = 2\n"})
    assert read_change(repo.root, "main").before == {"a.py": b"a = 1\n"}
    assert not marker.exists()
    repo.git("-c", "alias.try=!git diff main || true", "try")
    assert marker.exists(), "plain git should have run the command"


def test_a_partial_clone_fetches_nothing(repo, tmp_path):
    marker = tmp_path / "ran"
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.commit({"a.py": "a = 2\n"})
    clone = repo.clone(tmp_path / "clone", "--filter=blob:none")
    clone.git("config", "remote.origin.uploadpack", f"touch '{marker}'; git-upload-pack")
    with pytest.raises(InputError) as caught:
        read_change(clone.root, "HEAD^")
    assert "partial clone" in caught.value.remedy
    assert not marker.exists()
