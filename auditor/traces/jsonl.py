"""Strict JSON, one value to a line: evidence that can be read two ways is no evidence."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, NoReturn

import msgspec

from auditor.errors import InputError
from auditor.traces.files import LineFile
from auditor.traces.result import Cut
from auditor.traces.writer import CUT_MARK, without_surrogates

MAX_DEPTH = 200
MAX_CONTAINERS = 2_000_000

_decode = msgspec.json.Decoder().decode
_encode = msgspec.json.Encoder().encode
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))
_STEP = dict(zip(b"[]{}", (1, -1, 1, -1), strict=True))
_UNFINISHED_TOKEN = re.compile(r"-|\.|[eE][-+]?|t(ru?)?|f(a(ls?)?)?|n(ul?)?|\\?u[0-9a-fA-F]{0,4}|").fullmatch
_REPAIR = "Repair or remove the line. Each line must be one whole JSON object."


class BadLine(Exception):
    """What is wrong with a line, without its place. It never quotes a value."""

    def __init__(self, problem: str, remedy: str = _REPAIR) -> None:
        super().__init__(problem)
        self.remedy = remedy

    def at(self, path: str, line: int) -> InputError:
        return InputError(str(self), remedy=self.remedy, path=path, line=line)


def read_objects(file: LineFile) -> Iterator[tuple[int, dict[str, Any] | Cut]]:
    """The object on each line that is not blank."""
    for number, line in file:
        try:
            row = parse_object(line)
        except BadLine as fault:
            raise fault.at(file.label, number) from None
        if row is not None:
            yield number, row


def parse_object(line: bytes) -> dict[str, Any] | Cut | None:
    """The line's object, or None if the line is blank. Raises BadLine."""
    check_size(line)
    try:
        row = _decode(line)
    except (ValueError, msgspec.DecodeError):
        return _parse_slowly(line)
    # A repeated key is dropped in decoding, and takes a colon with it. Only an escape could bring one back.
    if type(row) is dict and _encode(row).count(b":") == line.count(b":") and b"\\u003" not in line:
        return row
    return _parse_slowly(line)


def quoted(name: object) -> str:
    """A name from the input, short enough for a message."""
    text = str(name)
    return repr(text if len(text) <= 80 else text[:77] + "...")


def check_size(line: bytes) -> None:
    """Raises BadLine, before any parser has seen the line."""
    if line.count(b"{") + line.count(b"[") <= MAX_DEPTH:
        return
    outside_strings = b"".join(line.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"')[::2])
    brackets = outside_strings.translate(None, _NOT_BRACKETS)
    if len(brackets) > 2 * MAX_CONTAINERS:
        raise BadLine(f"the line has more than {MAX_CONTAINERS:,} arrays and objects", "Record a digest of the value.")
    if MAX_DEPTH + 1 in accumulate(map(_STEP.__getitem__, brackets)):
        raise BadLine(f"the JSON is nested more than {MAX_DEPTH} deep", "Record a flatter value, or a digest of it.")


def _parse_slowly(line: bytes) -> dict[str, Any] | Cut | None:
    """Find out what is odd about a line: some oddities are harmless, and the rest need a precise message."""
    unfinished = line.endswith(CUT_MARK)
    line = line.removesuffix(CUT_MARK)
    try:
        text = line.decode()
    except UnicodeDecodeError:
        text = line.decode("latin-1")
    text = text.removeprefix("\ufeff")  # files that were joined keep their byte order marks
    if not text.strip():
        return None
    try:
        row = json.loads(text, object_pairs_hook=_unique, parse_constant=_not_finite, parse_float=_finite)
    except json.JSONDecodeError as error:
        if unfinished and text.lstrip().startswith("{") and _breaks_off(error):
            return Cut()
        if text.strip() == "[":
            raise BadLine("this is a JSON array, not JSON Lines", "Convert it with: jq -c '.[]'") from None
        raise BadLine(f"the line is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}") from None
    except ValueError:
        raise BadLine("a number has too many digits", "Record it as a string.") from None
    if not isinstance(row, dict):
        raise BadLine("the line is not a JSON object")
    clean: dict[str, Any] = without_surrogates(row)
    return clean


def _breaks_off(error: json.JSONDecodeError) -> bool:
    return error.msg.startswith("Unterminated string") or bool(_UNFINISHED_TOKEN(error.doc[error.pos :]))


def _unique(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise BadLine(f"the key {quoted(key)} appears twice in one object", "Keep the one that is true.")
    return members


def _finite(text: str) -> float:
    number = float(text)
    return number if number - number == 0 else _not_finite("Infinity")


def _not_finite(name: str) -> NoReturn:
    raise BadLine(f"{name} is not a JSON number", "Record it as a string or as null.")
