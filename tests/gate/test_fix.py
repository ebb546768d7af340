import codecs
import stat

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from auditor.cli.fixing import show_patch
from auditor.errors import InputError
from auditor.gate import fix
from auditor.gate.fix import apply_fixes, plan_fixes
from auditor.model import Edit, Location
from auditor.reports.report import Report
from auditor.text import decode_text
from tests.gate.support import Repo, finding, site

BEFORE = 'import x\n\n\t"café"; tool({\n  execute,\n})'
AFTER = 'import x\n\n\t"café"; tool({\n  needsApproval: true,\n  execute,\n})'


def edit(path="a.ts", line=3, column=16, text="\n  needsApproval: true,", replace=False, **span):
    return finding(site(path=path), edit=Edit(Location(path, line, column, **span), text, "Answer it.", replace))


def fixed(folder, data, *findings):
    (folder / "a.ts").write_bytes(data)
    plan = plan_fixes(findings, folder)
    assert (folder / "a.ts").read_bytes() == data
    apply_fixes(plan, folder)
    return (folder / "a.ts").read_bytes()


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "utf-8"),
        (b"", "latin-1"),
        (b"", "utf-16-le"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
        (codecs.BOM_UTF32_LE, "utf-32-le"),
    ],
)
def test_the_file_keeps_its_encoding_and_line_endings(tmp_path, mark, codec, newline):
    before, after = (mark + text.replace("\n", newline).encode(codec) for text in (BEFORE, AFTER))
    assert fixed(tmp_path, before, edit()) == after


def test_only_line_feeds_and_returns_end_a_line(tmp_path):
    data = "a\x0c\u2028b\r\n😀()\nc\r".encode()
    assert fixed(tmp_path, data, edit(line=2, column=3, text="\nx")) == "a\x0c\u2028b\r\n😀(\nx)\nc\r".encode()


def test_replacements_several_edits_on_a_line_and_a_shared_edit(tmp_path):
    switch = edit(line=1, column=5, end_column=10, text="True", replace=True)
    added = edit(line=1, column=15, text="on=True")
    assert fixed(tmp_path, b"a(x=False); b()\n", added, switch, added, finding()) == b"a(x=True); b(on=True)\n"


@settings(derandomize=True, deadline=None)
@given(st.binary(max_size=30).map(lambda data: b"#" + data.replace(b"\0", b"")), st.data())
def test_any_bytes_survive_and_the_edit_lands_where_the_scanner_counts(tmp_path_factory, data, draw):
    lines = decode_text(data).split("\n")
    line = draw.draw(st.integers(1, len(lines)))
    column = draw.draw(st.integers(1, len(lines[line - 1]) + 1))
    result = fixed(tmp_path_factory.mktemp("fix"), data, edit(line=line, column=column, text="<INSERTED>"))
    assert result.replace(b"<INSERTED>", b"") == data
    assert decode_text(result).split("\n")[line - 1].index("<INSERTED>") == column - 1


@pytest.mark.parametrize(
    "findings",
    [
        [edit(line=9)],
        [edit(line=1, column=40)],
        [edit(line=1, column=1, end_column=5, replace=True), edit(line=1, column=3)],
        [edit(path="../outside.ts", line=1, column=1)],
        [edit(path="link.ts", line=1, column=1)],
    ],
)
def test_an_edit_that_does_not_fit_is_refused(tmp_path, findings):
    root = tmp_path / "root"
    root.mkdir()
    (tmp_path / "outside.ts").write_text(BEFORE)
    (root / "a.ts").write_text(BEFORE)
    (root / "link.ts").symlink_to(tmp_path / "outside.ts")
    plan = plan_fixes(findings, root)
    assert (len(plan.files), len(plan.refused)) == (0, 1)


def test_the_mode_is_kept_and_no_draft_is_left(tmp_path):
    (tmp_path / "a.ts").touch(0o750)
    assert fixed(tmp_path, BEFORE.encode(), edit()) == AFTER.encode()
    assert [(path.name, stat.S_IMODE(path.stat().st_mode)) for path in tmp_path.iterdir()] == [("a.ts", 0o750)]


def test_a_file_that_cannot_be_written_undoes_the_others(tmp_path, monkeypatch):
    def full_disk(path, data, write=fix.write_atomically):
        if path.name == "b.ts":
            raise InputError("cannot write: No space left on device", remedy="")
        write(path, data)

    for name in ("a.ts", "b.ts"):
        (tmp_path / name).write_text(BEFORE)
    monkeypatch.setattr(fix, "write_atomically", full_disk)
    with pytest.raises(InputError, match=r"b\.ts: --fix cannot write"):
        apply_fixes(plan_fixes([edit(), edit("b.ts")], tmp_path), tmp_path)
    assert (tmp_path / "a.ts").read_text() == BEFORE


@pytest.mark.parametrize("name", ["a.ts", "dir with spaces/é.ts", 'odd"\x1b\n.ts'])
@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_git_applies_the_printed_patch(tmp_path, capfdbinary, name, mark, newline):
    before, after = (mark + text.replace("\n", newline) for text in (BEFORE, AFTER))
    repo = Repo(tmp_path, {name: before})
    show_patch(Report(kind="scan"), plan_fixes([edit(name)], tmp_path))
    printed = capfdbinary.readouterr()
    assert b"Still to do: Answer it." in printed.err
    repo.write({"fix.patch": printed.out})
    repo.git("apply", "fix.patch")
    assert (tmp_path / name).read_bytes() == after.encode()


def test_the_patch_starts_no_escape_and_no_workflow_command(tmp_path, capfd):
    (tmp_path / "a.ts").write_text("::error::x\n\x1b[2J ##[error]y\rz\ntool({\n")
    show_patch(Report(kind="scan"), plan_fixes([edit(line=4, column=7)], tmp_path))
    printed = capfd.readouterr()
    assert not any(danger in printed.out for danger in ("\x1b", "\r", "##[", "::error"))
    assert "will not apply" in printed.err
