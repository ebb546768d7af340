import pytest

pytest.register_assert_rewrite("tests.recorders.support")

from tests.recorders.support import Project  # noqa: E402


@pytest.fixture
def project(tmp_path, monkeypatch):
    monkeypatch.setenv("AX_AUDIT_DIGEST_KEY", "a key for tests")
    monkeypatch.chdir(tmp_path)
    return Project(tmp_path)


@pytest.fixture
def files(project):
    """Two files for tools to delete. Calling it gives the names of those that are left."""
    for name in ("a.txt", "b.txt"):
        (project.root / name).write_text("content")
    return lambda: " ".join(sorted(path.name for path in project.root.glob("*.txt")))


@pytest.fixture
def person(monkeypatch):
    """Calling it sets what the person types at each prompt."""
    return lambda answer: monkeypatch.setattr("builtins.input", lambda prompt: answer)
