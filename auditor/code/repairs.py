"""Rewrites valid code that a grammar rejects into code that it accepts, keeping every byte offset.

The analysis reads names from the original text, so a repair may respell one freely. Repairs run only on files with
syntax errors, and `parse` keeps a repair only if it leaves less damage. The commonest faults come first.
"""

import re
from collections.abc import Callable, Iterator, Sequence

Errors = Sequence[tuple[int, int]]
Repair = Callable[[bytes, Errors], bytes]

_NEAR_LINES = 3
_NEAR_BYTES = 500  # how much of a long line counts as near

_PYTHON_STRING = (
    rb'"""(?:[^"\\]++|\\.|")*?"""|"(?:[^"\\\n]++|\\.)*+"'
    rb"|'''(?:[^'\\]++|\\.|')*?'''|'(?:[^'\\\n]++|\\.)*+'"
)
_PYTHON_TOKEN = rb"(?s)%b|#[^\n]*+|\\\n|[][(){}\n]" % _PYTHON_STRING
_SQUARE_BRACKETS = rb"\[(?:[^][]++|\[(?:[^][]++|\[(?:[^][]++|\[[^][]*+\])*+\])*+\])*+\]"
_ANGLE_BRACKETS = rb"<(?:[^<>`]++|<(?:[^<>`]++|<[^<>`]*+>)*+>)*+>"
_IMPORT_TYPE = rb"""import\(\s*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+\)"""


def _overwrite(pattern: bytes, fill: bytes = b" ", start_with: bytes = b"") -> Repair:
    """A repair that overwrites whichever group of the pattern matches, within a few lines of an error."""

    def repair(text: bytes, errors: Errors) -> bytes:
        copy = bytearray(text)
        for window in _surroundings(text, errors):
            for match in re.compile(pattern, re.MULTILINE).finditer(text, *window):
                start, end = match.span(match.lastindex or 0)
                copy[start:end] = start_with.ljust(end - start, fill)
        return bytes(copy)

    return repair


def _surroundings(text: bytes, errors: Errors) -> Iterator[tuple[int, int]]:
    """The lines around the errors, merged where they overlap."""
    first, last = 0, 0
    for start, end in errors:
        for _ in range(_NEAR_LINES):
            limit = max(start - _NEAR_BYTES, 0)
            start = max(text.rfind(b"\n", limit, start), limit)
            found = text.find(b"\n", end + 1, end + _NEAR_BYTES)
            end = found if found >= 0 else end + _NEAR_BYTES
        if start > last:
            yield first, last
            first = start
        last = max(last, end)
    yield first, last


def _join_bracketed_lines(text: bytes, _: Errors) -> bytes:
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


def _drop_comments_above_definitions(text: bytes, _: Errors) -> bytes:
    """A comment at a smaller indent detaches a method from the decorator above it."""

    def blank(match: re.Match[bytes]) -> bytes:
        return re.sub(rb".", b" ", match[0]) if match[1] is not None else match[0]

    comment = rb"[ \t]*+#(?!.*(?:\"\"\"|''')).*+\n\s*?"
    return re.sub(rb"(?m)^%b(?:%b)*+((?=\s*+(?:@|def |async |class )))?" % (comment, comment), blank, text)


def _drop_ampersands(text: bytes, errors: Errors) -> bytes:
    """A bare `&` in JSX text or in an attribute. Only one at an error is touched, because others are operators."""
    copy = bytearray(text)
    for start, end in errors:
        for run in re.compile(rb"&[^<>{}\"'\n]*+").finditer(text, max(start - 1, 0), end + _NEAR_BYTES):
            if run.start() <= end:
                copy[run.start() : run.end()] = run[0].replace(b"&", b"_")
    return bytes(copy)


def _separate_members(text: bytes, _: Errors) -> bytes:
    """Puts a semicolon before a member of a type that the grammar would take for more of the line above.

    Those are generic call signatures and names that start with `in`. The error may show many lines later.
    """
    copy = bytearray(text)
    for match in re.finditer(rb"\n[ \t]*+(?=<[\w\n]|in(?:stanceof)?(?:[_$\d][\w$]*+)?\??[:(])", text):
        end = _end_of_code(text, match.start())
        if re.search(rb"""(?:[\w)\]}"'`]|(?<!=)>)\Z""", text[max(end - 2, 0) : end]):
            copy[match.end() - 1] = ord(";")
    return bytes(copy)


def _end_of_code(text: bytes, at: int) -> int:
    """Goes back over white space and comments."""
    while at > 0:
        line = text.rfind(b"\n", 0, at) + 1
        code = text[line:at].rstrip()
        if code.endswith(b"*/"):
            at = text.rfind(b"/*", 0, line + len(code) - 2)
        elif code := re.split(rb"(?:^|\s)//", code, maxsplit=1)[0].rstrip():
            return line + len(code)
        else:
            at = line - 1
    return 0


PYTHON: tuple[Repair, ...] = (
    # Type parameter defaults: def f[T = str]()
    _overwrite(rb"\b(?:def|class|type)[ \t]++\w++[ \t]*+(?=\[[^=]{0,500}=)(%b)" % _SQUARE_BRACKETS),
    _drop_comments_above_definitions,
    _overwrite(rb"^[ \t]*+lazy([ \t])(?=[ \t]*+(?:import|from)\b)", b";"),
    # A format that fills with "=": f"{a:=^10}"
    _overwrite(rb"\{[^{}\n]{1,200}?:(=)[^\n]{0,50}?\}", b"_"),
    # Unpacking in a tuple with no brackets: x = *[1], 2
    _overwrite(rb"(?:[=,]|\breturn|\byield|\bin)[ \t]*+(\*)(?=[\[({\"'])"),
    # An expression that starts like a generic type: -> T[bool] or None
    _overwrite(rb"(?:->|:)[ \t]*+[\w.]++(%b)[ \t]*+(?=(?:or|and|if)\b|[-+*/&(\[])" % _SQUARE_BRACKETS),
    _join_bracketed_lines,
)

TYPESCRIPT: tuple[Repair, ...] = (
    _separate_members,
    # Variance: <in out T>
    _overwrite(rb"[<,]\s*+((?:in\s++out|in|out)\s++)(?=\w++\s*+(?:[,>=]|extends\b))"),
    # Type arguments on a tagged template: sql<Row[]>`...`
    _overwrite(rb"(?<=[\w$])(%b)(?=`)" % _ANGLE_BRACKETS),
    # import("m") as a type. The call of the same spelling is left alone.
    _overwrite(
        rb"\b(?:typeof|keyof)\s++(%b)|(?<!await )\b(%b)(?=\.(?!then\b|catch\b|finally\b))" % ((_IMPORT_TYPE,) * 2), b"_"
    ),
    _overwrite(rb"\bexport\s++(type)\s*+\*|\bimport\s++(defer)\s*+\*"),
    _overwrite(rb"""\bfrom\s*+["'][^"'\n]*+["'][ \t]*+((?:with|assert)\s*+\{[^{}]*+\})"""),
    # `using r: T = ...` and `for (using r of xs)`
    _overwrite(rb"\b((?:await\s++)?using)(?=[ \t]++[\w$]++\s*+(?::|of\b))", start_with=b"const"),
    _overwrite(rb"\b(?:static|override|readonly|abstract|declare)\s++(accessor)\s++(?=[\w#\[])"),
    _overwrite(rb"\babstract\s++(override)\b|\b(override)\s++abstract\b"),
    # Contextual keywords as names, which lose their last letter
    _overwrite(rb"\b(?:usin(g)|accesso(r)|abstrac(t)|assert(s))\b(?![ \t]++(?!(?:as|in|is|of)\b)[\w#$])", b"_"),
    _overwrite(rb"\buniqu(e)\b(?!\s++symbol\b)|\ban(y)\b|\b(?:let|var|const)\s++(?:a(s)|satisfie(s))\b", b"_"),
    _overwrite(rb"[\[(,]\s*+(?:symbo(l)|strin(g)|numbe(r)|objec(t)|boolea(n)|unknow(n)|neve(r))\s*+\??:", b"_"),
    _overwrite(rb"(?:^|[{;])[ \t]*+(global)\s*+\{"),
    _drop_ampersands,
    # A NUL in a template, and escapes in a template literal type
    _overwrite(rb"\0|\\[\\`$]", b"_"),
)
