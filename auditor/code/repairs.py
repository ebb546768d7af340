"""Rewrites valid code that a grammar rejects into code that it accepts, keeping every byte offset.

The analysis reads names from the original text, so a repair may respell one freely. Repairs run only on files with
syntax errors, and `parse` keeps a repair only if it leaves less damage.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Sequence
from functools import cache

Errors = Sequence[tuple[int, int]]
Repair = Callable[[bytes, Errors], bytes]

_PYTHON_STRING = (
    rb'"""(?:[^"\\]++|\\.|"(?!""))*+"""|"(?:[^"\\\n]++|\\.)*+"'
    rb"|'''(?:[^'\\]++|\\.|'(?!''))*+'''|'(?:[^'\\\n]++|\\.)*+'"
)
_PYTHON_TOKEN = rb"(?s)%b|#[^\n]*+|\\\n|[][(){}\n]" % _PYTHON_STRING
_BRACKETS = rb"\[(?:[^][]++|\[(?:[^][]++|\[(?:[^][]++|\[[^][]*+\])*+\])*+\])*+\]"
_IMPORT_TYPE = rb"""import\(\s*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+\)"""


def _near_errors(pattern: bytes, fill: bytes = b" ") -> Repair:
    """A repair that overwrites the pattern's group with `fill`, wherever it matches within two lines of an error."""

    def repair(text: bytes, errors: Errors) -> bytes:
        starts, ends = _surroundings(text, errors)
        copy = bytearray(text)
        for match in re.finditer(pattern, text, re.MULTILINE):
            error = bisect_left(ends, match.start())
            if error < len(ends) and starts[error] <= match.end():
                start, end = match.span(match.lastindex or 0)
                copy[start:end] = fill * (end - start)
        return bytes(copy)

    return repair


def _surroundings(text: bytes, errors: Errors) -> tuple[list[int], list[int]]:
    starts, ends = [], []
    for start, end in errors:
        for _ in range(3):
            start = max(text.rfind(b"\n", max(start - 500, 0), start), start - 500, 0)
            end = found if (found := text.find(b"\n", end + 1, end + 500)) >= 0 else end + 500
        starts.append(start)
        ends.append(end)
    return starts, ends


def _join_bracketed_lines(text: bytes, errors: Errors) -> bytes:
    """Blanks line breaks and comments inside brackets, where the grammar takes a small indent for a block's end."""
    copy = bytearray(text)
    depth = 0
    inside: list[tuple[int, int]] = []
    for token in re.finditer(_PYTHON_TOKEN, text):
        first = token[0][:1]
        if first in b"([{":
            depth += 1
        elif first in b")]}":
            depth = max(depth - 1, 0)
            while not depth and inside:
                start, end = inside.pop()
                copy[start:end] = b" " * (end - start)
        elif depth and first in b"#\\\n":
            inside.append(token.span())
    return bytes(copy)


def _python_repairs() -> list[Repair]:
    return [
        # A comment at a smaller indent, between a decorator and its definition.
        _near_errors(rb"^[ \t]*+(#[^\n]*+)(?=(?:\n[ \t]*+(?:#[^\n]*+)?){1,50}+(?:@|def |async |class ))"),
        # Type parameter defaults: def f[T = str]()
        _near_errors(rb"\b(?:def|class|type)[ \t]++\w++[ \t]*+(?=\[[^=]{0,500}=)(%b)" % _BRACKETS),
        _near_errors(rb"^[ \t]*+lazy([ \t]++)(?=import\b|from\b)", b";"),
        # A format that fills with "=": f"{a:=^10}"
        _near_errors(rb"\{[^{}\n]{1,200}?:(=)[^{}\n]{0,50}\}", b"_"),
        # Unpacking in a tuple with no brackets: x = *[1], 2
        _near_errors(rb"(?:[=,]|\breturn|\byield|\bin)[ \t]*+(\*)(?=[ \t]*+[\w\[({\"'])"),
        # An expression that starts like a generic type: -> T[bool] or None
        _near_errors(rb"(?:->|:)[ \t]*+[\w.]++(%b)[ \t]*+(?=(?:or|and|if)\b|[-+*/&(\[])" % _BRACKETS),
        _join_bracketed_lines,
    ]


def _typescript_repairs() -> list[Repair]:
    return [
        _near_errors(rb"\0", b"_"),
        _near_errors(rb"\bexport\s++(type)\s*+\*"),
        _near_errors(rb"\bimport\s++(defer)\s*+\*"),
        _near_errors(rb"""\bfrom\s*+["'][^"'\n]*+["'][ \t]*+((?:with|assert)\s*+\{[^{}]*+\})"""),
        # import("m") as a type. The call of the same spelling is left alone.
        _near_errors(
            rb"\b(?:typeof|keyof)\s++(%b)|(?<!await )\b(%b)(?=\.(?!then\b|catch\b|finally\b))" % ((_IMPORT_TYPE,) * 2),
            b"_",
        ),
        # Variance: <in out T>
        _near_errors(rb"[<,]\s*+((?:in\s++out|in|out)\s++)(?=\w++\s*+(?:[,>=]|extends\b))"),
        # `using r: T = ...` and `for (using r of xs)`
        _declare_using_as_const,
        _near_errors(rb"\b(?:static|override|abstract|declare)\s++(accessor)\s++(?=[\w#\[])"),
        _near_errors(rb"\babstract\s++(override)\b|\b(override)\s++abstract\b"),
        # Members with no semicolon between them, if the next is a generic call signature or starts with "in".
        _separate_members,
        # Contextual keywords that are used as names.
        _near_errors(
            rb"(?<![\w$])(?:usin(g)|accesso(r)|abstrac(t)|assert(s))\b(?![ \t]++(?!(?:as|in|of)\b)[\w#])", b"_"
        ),
        _near_errors(rb"\buniqu(e)\b(?!\s++symbol\b)", b"_"),
        _near_errors(rb"[\[(,]\s*+(?:symbo(l)|an(y)|strin(g)|numbe(r)|objec(t)|boolea(n))\s*+\??:", b"_"),
        _near_errors(rb"\ban(y)\b", b"_"),
        _near_errors(rb"^[ \t]*+(global)\s*+\{"),
        # A bare ampersand in JSX text or in an attribute.
        _near_errors(rb"""(?:=["'][^"'\n&]*+|>[^<>{}&]*+)(&)(?![&=])""", b"_"),
    ]


def _declare_using_as_const(text: bytes, errors: Errors) -> bytes:
    marked = _near_errors(rb"\b((?:await\s++)?using)(?=[ \t]++[\w$]++\s*+(?::|of\b))", b"\xff")(text, errors)
    return re.sub(rb"\xff+", lambda run: b"const".ljust(len(run[0])), marked)


def _separate_members(text: bytes, errors: Errors) -> bytes:
    return _near_errors(rb"^[ \t]*([ \t])(?=<[^\n]*(?:>\(|[<,]$)|<$|in(?:stanceof)?[_$\d]\w*\??[:(])", b";")(
        text, errors
    )


@cache
def repairs_for(language: str) -> list[Repair]:
    return _python_repairs() if language == "python" else _typescript_repairs()
