import gzip
import hashlib
import io
import json
import os
import sys
import tracemalloc
from pathlib import Path

import pytest

from auditor.errors import InputError
from auditor.traces import files
from auditor.traces.files import MAX_LINE_BYTES, find_traces
from auditor.traces.jsonl import MAX_DEPTH
from tests.traces.support import CORPUS, check_files, found, messages, rules

SAMPLE = (CORPUS / "versions" / "schema-2.jsonl").read_text().replace("make", "tâche")
HEAD = '{"schema_version": 2, "timestamp": "2026-03-01T09:00:00Z", "session_id": "s", '
END = HEAD + '"type": "session_end"}'


def proposal(parameters):
    action = '{"tool": "t", "operation": "o", "parameters": ' + parameters + "}"
    return HEAD + '"type": "action_proposed", "action_id": "a", "action": ' + action + "}"


@pytest.fixture
def read(tmp_path):
    def read(content):
        path = tmp_path / "my tracé.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return check_files(path)

    return read


SAVED = {
    "bom": SAMPLE.encode("utf-8-sig"),
    "utf-16": SAMPLE.encode("utf-16"),
    "utf-16-be without a bom": SAMPLE.encode("utf-16-be"),
    "utf-32": SAMPLE.encode("utf-32"),
    "latin-1": SAMPLE.encode("latin-1"),
    "crlf": SAMPLE.replace("\n", "\r\n").encode(),
    "cr": SAMPLE.replace("\n", "\r").encode(),
    "no last line end": SAMPLE.rstrip().encode(),
    "blank lines at the end": (SAMPLE + "\n  \n\t").encode(),
    "joined files with boms": SAMPLE.replace("\n", "\n\ufeff").encode(),
    "gzip": gzip.compress(SAMPLE.encode()),
    "gzip of utf-16 with crlf": gzip.compress(SAMPLE.replace("\n", "\r\n").encode("utf-16")),
    "offsets": SAMPLE.replace("T00:", "T02:").replace('Z"', '+02:00"').encode(),
    "compact iso times": SAMPLE.replace("2026-03-01T", "20260301T").encode(),
    "version with a point": SAMPLE.replace('"schema_version":2', '"schema_version":2.0').encode(),
    "escapes": SAMPLE.replace("â", "\\u00e2").encode(),
    "nulls": SAMPLE.replace('"action_id":"a2"', '"action_id":"a2","intent_id":null').encode(),
}


@pytest.mark.parametrize("block", [7, 2**16])
@pytest.mark.parametrize("content", SAVED.values(), ids=SAVED)
def test_however_it_was_saved(read, content, block, monkeypatch):
    clean = read(SAMPLE)
    monkeypatch.setattr(files, "_BLOCK", block)
    result = read(content)
    assert (result.findings, result.actions) == (clean.findings, clean.actions)
    assert result.inputs[0].sha256 == hashlib.sha256(content).hexdigest()


def test_blank_lines_keep_their_numbers(read):
    assert found(read("\n" + SAMPLE.replace("\n", "\n\n"))) == [("ACK001", 16), ("ACK002", 16)]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(gzip.compress(SAMPLE.encode()))))
    result = check_files("-")
    assert (result.inputs[0].path, found(result)) == ("<stdin>", [("ACK001", 8), ("ACK002", 8)])


BAD = {
    "not json": ("{oops}", "not valid JSON"),
    "cut, but ended": (END[:30], "not valid JSON"),
    "two on a line": (END + END, "not valid JSON"),
    "a list": ("[1]", "not a JSON object"),
    "repeated key": (END[:-1] + ', "session_id": "t"}', "'session_id' appears twice"),
    "repeated parameter": (proposal('{"a": {"b": 1, "b": 1}}'), "'b' appears twice"),
    "repeated by escape": (proposal('{"a": 1, "\\u0061": 2}'), "'a' appears twice"),
    "repeat hidden by quotes": (proposal('{"a": 1, "a": "\\u0022\\u0022"}'), "'a' appears twice"),
    "repeat hidden by a colon": (proposal('{"a": 1, "a": "\\u003a"}'), "'a' appears twice"),
    "nan": (proposal('{"a": NaN}'), "NaN is not"),
    "overflow": (proposal('{"a": 1e999}'), "Infinity is not"),
    "endless number": (proposal('{"a": ' + "9" * 5000 + "}"), "too many digits"),
    "deep": (proposal('{"a": ' + "[" * 100_000 + "]" * 100_000 + "}"), f"more than {MAX_DEPTH} deep"),
    "wide": (proposal('{"a": [' + "[]," * 2_000_000 + "1]}"), "more than 2,000,000 arrays and objects"),
    "no zone": (END.replace(":00Z", ":00"), "`timestamp` is not an ISO 8601 time with a zone"),
    "no time": (END.replace('"timestamp": "2026-03-01T09:00:00Z", ', ""), "`timestamp` is missing"),
    "no version": (END.replace('"schema_version": 2, ', ""), "no schema_version"),
    "newer version": (END.replace(": 2", ': "ax/2"'), "unknown schema_version 'ax/2'"),
    "unknown field": (END[:-1] + ', "colour": 1}', "unknown field `colour`"),
    "unknown type": (END.replace("session_end", "nap"), "`type`: invalid value 'nap'"),
    "list as type": (END.replace('"session_end"', "[]"), "`type`: expected `str`"),
    "missing field": (END.replace("session_end", "action_blocked"), "missing required field `action_id`"),
    "empty id": (END.replace('"s"', '""'), "`session_id` is empty"),
    "ax/1 type in schema 2": (END.replace("session_end", "turn_start"), "`turn_start` is not part of schema 2"),
    "ax/1 field in schema 2": (proposal("{}")[:-1] + ', "call_site": null}', "`call_site` is not part of schema 2"),
}


@pytest.mark.parametrize(("line", "problem"), BAD.values(), ids=BAD)
def test_a_bad_line_is_named(read, line, problem):
    with pytest.raises(InputError) as caught:
        read(f"{END}\n{line}\n{END}\n")
    assert (caught.value.path, caught.value.line) == ("my tracé.jsonl", 2)
    assert problem in caught.value.problem
    assert caught.value.remedy


@pytest.mark.parametrize(
    ("content", "problem"),
    [
        (b"", "no events"),
        (b"\n \n", "no events"),
        (f"[\n{END}\n]", "JSON array"),
        pytest.param(gzip.compress(b"\n" * 6_000_000), "more than 5,000,000 lines", id="gzip bomb"),
        (b"hello", "not valid JSON"),
        (b"\x1f\x8b" + b"x" * 50, "gzip"),
        (json.dumps(json.loads(END), indent=2), "indented JSON"),
    ],
)
def test_a_bad_file_is_named(read, content, problem):
    with pytest.raises(InputError, match=problem):
        read(content)


@pytest.mark.parametrize(
    "parameters",
    ['{"a": "' + "[" * 1000 + '"}', '{"a": [' + "[]," * 1000 + "1]}", '{"a": "\\ud83d"}', '{"a": "\u2028\x85"}'],
    ids=["brackets in a string", "wide", "half an emoji", "unicode line breaks"],
)
def test_odd_but_harmless_values(read, parameters):
    assert read(f"{proposal(parameters)}\n{END}\n").actions[0].proposed.sha256


def test_a_line_cut_anywhere_is_missing_evidence_and_earlier_findings_stand(read):
    start = "".join(SAMPLE.splitlines(keepends=True)[:8]).encode()
    last = proposal('{"a": [true, false, null, -1.5e+3, "é\\u00e9\\n\\ud83d\\ude00"]}').encode()
    for size in range(1, len(last)):
        assert found(read(start + last[:size])) == [("ACK001", 8), ("ACK002", 8), ("ACK009", 8), ("ACK009", 9)], size


@pytest.mark.parametrize(
    "content",
    [END[:20].encode(), f"{END}\n{END[:20]}\0\0\0".encode(), gzip.compress(f"{END}\n".encode())[:-4]],
    ids=["the only line", "padded with zeros", "gzip"],
)
def test_other_cuts(read, content):
    result = read(content)
    assert rules(result) == ["ACK009"]
    assert "cut short" in messages(result)


def test_a_huge_line_is_refused_before_it_is_in_memory(tmp_path):
    path = tmp_path / "huge.jsonl"
    with path.open("wb") as file:
        file.write(END.encode() + b"\n")
        file.truncate(2**30)
    tracemalloc.start()
    with pytest.raises(InputError, match=r"huge\.jsonl:2: the line is longer than 32 MiB"):
        check_files(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 2 * MAX_LINE_BYTES


def test_folders(tmp_path):
    (tmp_path / "deep").mkdir()
    for name in ("b.jsonl", "deep/a.ndjson", "notes.txt", "trace.json"):
        (tmp_path / name).write_text(SAMPLE)
    (tmp_path / "report.json").write_text('{"report_schema_version": 1}')
    (tmp_path / "loop").symlink_to(tmp_path)
    (tmp_path / "same.jsonl").symlink_to(tmp_path / "b.jsonl")
    os.mkfifo(tmp_path / "pipe.jsonl")
    names = [path.relative_to(tmp_path).as_posix() for path in find_traces([tmp_path, tmp_path / "b.jsonl"])]
    assert names == ["b.jsonl", "deep/a.ndjson", "trace.json"]
    assert rules(check_files(tmp_path)).count("ACK002") == 3  # one session_id in three files is three sessions


@pytest.mark.parametrize(("name", "problem"), [("absent.jsonl", "no such file"), ("", "holds no trace")])
def test_nothing_to_read(tmp_path, name, problem):
    with pytest.raises(InputError, match=problem):
        check_files(Path(tmp_path, name))
