import os
import pickle

import pytest

from auditor.code.tree import MAX_FILE_BYTES, Entry, SourceTree, Unreadable
from tests.inputs.support import write


def test_links_are_followed_only_within_the_root(tmp_path):
    write(tmp_path, {"repo/pkg/a.py": "inside", "repo-2/secret.py": "outside"})
    root = tmp_path / "repo"
    for link, target in {
        "in.py": "pkg/a.py",
        "lib": "pkg",
        "out.py": "../repo-2/secret.py",
        "far": "../repo-2",
    }.items():
        (root / link).symlink_to(target)
    (root / "loop").symlink_to("loop")
    tree = SourceTree(root)
    assert tree.read("in.py") == tree.read("lib/a.py") == tree.read("pkg/../pkg/a.py") == b"inside"
    for rel in ("out.py", "far", "far/secret.py", "../repo-2/secret.py", "..", "/pkg/a.py", "loop", "loop/a", "a\0b"):
        assert (tree.read(rel), tree.is_file(rel), tree.is_dir(rel)) == (None, False, False), rel
    assert tree.is_dir("") and tree.is_dir(".") and tree.is_dir("lib")


def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "pipe.py")
    assert SourceTree(tmp_path).read("pipe.py") is None


def test_a_huge_file_is_refused_unread(tmp_path):
    tree = write(tmp_path, {"big.py": ""})
    os.truncate(tmp_path / "big.py", MAX_FILE_BYTES + 1)
    assert tree.read("big.py") is None
    with pytest.raises(Unreadable, match="100 MB"):
        tree.require("big.py")


def test_the_overlay_replaces_adds_and_removes_and_survives_pickling(tmp_path):
    write(tmp_path, {"a.py": "new", "b.py": "added later", "was_folder": "now a file"})
    (tmp_path / "link.py").symlink_to("a.py")
    overlay = {"a.py": b"old", "b.py": None, "gone/deep/c.py": b"", "was_folder": None, "was_folder/d.py": b"d"}
    tree = pickle.loads(pickle.dumps(SourceTree(tmp_path, overlay)))
    paths = ("a.py", "link.py", "b.py", "gone/deep/c.py", "was_folder/d.py")
    assert [tree.read(rel) for rel in paths] == [b"old", b"old", None, b"", b"d"]
    assert tree.is_dir("gone/deep") and tree.is_file("gone/deep/c.py") and not tree.is_file("b.py")
    folder = Entry.FOLDER
    assert tree.entries("") == {"a.py": Entry.FILE, "link.py": Entry.LINK, "gone": folder, "was_folder": folder}
