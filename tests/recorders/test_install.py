import pytest

from auditor.errors import InputError
from auditor.sources.install import hook_settings, recorder_status, typescript_recorder, write_typescript_recorder


def status(root, name):
    return next(it for it in recorder_status(root) if it.name == name)


def test_the_typescript_file_is_written_once_and_an_edited_one_is_kept(tmp_path):
    assert not status(tmp_path, "typescript").ready
    path = write_typescript_recorder(tmp_path / "src" / "lib")
    assert (path.read_text(), status(tmp_path, "typescript").ready) == (typescript_recorder(), True)
    path.write_bytes(typescript_recorder().replace("\n", "\r\n").encode("utf-8-sig"))
    assert write_typescript_recorder(path) == path
    path.write_text("mine")
    with pytest.raises(InputError, match="already there"):
        write_typescript_recorder(path)
    assert (path.read_text(), "differs" in status(tmp_path, "typescript").detail) == ("mine", True)
    assert write_typescript_recorder(path, force=True).read_text() == typescript_recorder()


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_hooks_are_ready_when_all_are_set_and_the_command_is_found(tmp_path, monkeypatch, agent):
    settings, name = hook_settings(agent), f"{agent}-hooks"
    assert not status(tmp_path, name).present
    (tmp_path / settings.file).parent.mkdir()
    (tmp_path / settings.file).write_text(settings.text.replace("SessionEnd", "Stop"))
    assert status(tmp_path, name).detail == "The settings have no hook for SessionEnd."
    (tmp_path / settings.file).write_text(settings.text, encoding="utf-16")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert "not on PATH" in status(tmp_path, name).detail
    (tmp_path / "ax-audit").touch(0o755)
    assert status(tmp_path, name).ready
