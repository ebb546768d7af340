"""Applies the one-line edits that findings carry, and keeps every other byte of each file."""

import difflib
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from auditor.errors import InputError
from auditor.files import write_atomically
from auditor.gate.change import read_now
from auditor.model import Edit, Finding, Notice
from auditor.text import decode_text, detect_encoding

_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r|\n)|[^\r\n]+")
_PATCH_LINE = re.compile(r"[^\n]*\n|[^\n]+")  # git breaks lines at LF alone


class FileFix(Struct, frozen=True):
    path: str
    before: bytes
    after: bytes
    findings: tuple[Finding, ...]


class Plan(Struct, frozen=True):
    files: tuple[FileFix, ...]
    refused: tuple[Notice, ...]

    @property
    def findings(self) -> list[Finding]:
        return [finding for file in self.files for finding in file.findings]


class _MisfitError(Exception):
    """The edits do not fit the file as it is now."""


def plan_fixes(findings: Iterable[Finding], root: Path) -> Plan:
    """The new content of each file that has an edit. Nothing is written."""
    by_path: defaultdict[str, list[Finding]] = defaultdict(list)
    for finding in findings:
        if finding.edit:
            by_path[finding.edit.at.path].append(finding)
    files, refused = [], []
    for path, own in sorted(by_path.items()):
        target = (root / path).resolve()
        before = read_now(target) if target.is_relative_to(root) else None
        try:
            if before is None:
                raise _MisfitError("it is not a readable file inside the project")
            files.append(FileFix(path, before, _edited(before, {f.edit for f in own if f.edit}), tuple(own)))
        except _MisfitError as misfit:
            refused.append(Notice(path, f"--fix left this file alone: {misfit}", remedy="Make the change by hand."))
    return Plan(tuple(files), tuple(refused))


def apply_fixes(plan: Plan, root: Path) -> None:
    """Replace each file atomically. If one cannot be written, those before it get their old content back."""
    for number, file in enumerate(plan.files):
        try:
            write_atomically(root / file.path, file.after)
        except InputError as error:
            for done in plan.files[:number]:
                write_atomically(root / done.path, done.before)
            remedy = "Make the file and its folder writable. No file was changed."
            raise InputError(f"--fix {error.problem}", path=file.path, remedy=remedy) from error


def patch_lines(plan: Plan) -> Iterator[str]:
    """A unified diff, each line with its own ending. It holds untrusted text, and applies to files in UTF-8."""
    for file in plan.files:
        old, new = (_PATCH_LINE.findall(_patch_text(data)) for data in (file.before, file.after))
        yield from (f"{sign} {_quoted(f'{side}/{file.path}')}\n" for sign, side in (("---", "a"), ("+++", "b")))
        for line in list(difflib.unified_diff(old, new))[2:]:
            yield from (line,) if line.endswith("\n") else (f"{line}\n", "\\ No newline at end of file\n")


def _patch_text(data: bytes) -> str:
    try:
        text = data.decode()
    except UnicodeDecodeError:
        return decode_text(data)
    return text if "\n" in text and "\0" not in text else decode_text(data)


def _quoted(path: str) -> str:
    """A path as git writes it in a patch."""
    if path.isprintable() and '"' not in path and "\\" not in path:
        return f"{path}\t" if " " in path else path
    return '"' + "".join(chr(b) if 32 <= b < 127 and b not in b'"\\' else f"\\{b:03o}" for b in path.encode()) + '"'


def _edited(data: bytes, edits: Iterable[Edit]) -> bytes:
    codec, mark = detect_encoding(data)
    errors = "surrogateescape" if codec == "utf-8" else "surrogatepass"
    try:
        text = data[len(mark) :].decode(codec, errors)
    except UnicodeDecodeError:
        raise _MisfitError(f"it is not valid {codec.upper()}") from None
    lines = _LINE.findall(text)
    starts = [0]
    for line in lines:
        starts.append(starts[-1] + len(line))
    if not lines or _ending(lines[-1]):
        lines.append("")

    def offset(number: int, column: int) -> int:
        """Column 0 is the end of the line."""
        if not 0 < number <= len(lines) or column > (width := len(lines[number - 1].rstrip("\r\n"))) + 1:
            raise _MisfitError("it changed during the scan")
        return starts[number - 1] + (column - 1 if column else width)

    pieces, done = [], 0
    for edit in sorted(edits, key=lambda edit: (edit.at, edit.text)):
        start = offset(edit.at.line, edit.at.column)
        if start < done:
            raise _MisfitError("two edits overlap")
        pieces += [text[done:start], edit.text.replace("\n", _newline(lines, edit.at.line))]
        done = offset(edit.at.last_line, edit.at.end_column) if edit.replace else start
    return mark + "".join([*pieces, text[done:]]).encode(codec, errors)


def _newline(lines: Sequence[str], number: int) -> str:
    """The ending of that line, or of the one before it, since a file may mix them."""
    return _ending(lines[number - 1]) or _ending(lines[max(number - 2, 0)]) or "\n"


def _ending(line: str) -> str:
    return line[len(line.rstrip("\r\n")) :]
