"""The source around the steps of a finding, split into coloured tokens."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby
from pathlib import PurePosixPath

from msgspec import Struct
from pygments.lexer import Lexer
from pygments.lexers import get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, String

from auditor.code.filetypes import language_of
from auditor.model import Finding, Location
from auditor.reports.excerpts import Excerpts
from auditor.reports.markup import shortened

_CONTEXT = 2
_STEPS = 10  # of a longer path, the middle is left out
_WIDTH = 240
_KINDS = ((Comment, "c"), (String, "s"), (Keyword, "k"), (Number, "n"), (Name.Decorator, "f"), (Name.Function, "f"))
_OTHER_LEXERS = {".json": "json", ".toml": "toml", ".yml": "yaml", ".yaml": "yaml", ".sh": "bash"}

Tokens = list[tuple[str, str]]  # a style class, which may be empty, and text


class Line(Struct, frozen=True):
    number: int
    tokens: Tokens
    labels: list[str]
    mark: str  # "site", "step" or empty
    after_gap: bool


class Excerpt(Struct, frozen=True):
    path: str
    lines: list[Line]


def excerpts_of(finding: Finding, source: Excerpts) -> list[Excerpt]:
    """One excerpt for each file on the way from the site to the effect, and for each related place."""
    steps = [step for step in (finding.location, *finding.flow, *finding.related) if not source.is_trace(step.path)]
    if len(steps) > _STEPS:
        steps = steps[: _STEPS // 2] + steps[-_STEPS // 2 :]
    return [
        Excerpt(path, list(_lines([step for step in steps if step.path == path], finding.location, source)))
        for path in dict.fromkeys(step.path for step in steps)
    ]


def _lines(steps: Sequence[Location], site: Location, source: Excerpts) -> Iterator[Line]:
    texts = {step.line: "" for step in steps}  # a step keeps its label if the file cannot be read
    for step in steps:
        texts |= {number: text.expandtabs(4) for number, text in source.around(step, _CONTEXT)}
    margin = min((len(text) - len(text.lstrip(" ")) for text in texts.values() if text.strip()), default=0)
    marked = {step.line for step in steps}
    runs = groupby(enumerate(sorted(texts)), key=lambda pair: pair[1] - pair[0])
    for position, (_, run) in enumerate(runs):
        numbers = [number for _, number in run]
        shown = [number for number in numbers if texts[number].strip() or number in marked]
        numbers = list(range(shown[0], shown[-1] + 1))
        coloured = _colour(steps[0].path, [shortened(texts[number][margin:], _WIDTH) for number in numbers])
        for number, tokens in zip(numbers, coloured, strict=True):
            labels = list(dict.fromkeys(step.label for step in steps if step.line == number and step.label))
            mark = "site" if (steps[0].path, number) == (site.path, site.line) else "step" if number in marked else ""
            yield Line(number, tokens, labels, mark, after_gap=position > 0 and number == numbers[0])


def _colour(path: str, texts: Sequence[str]) -> list[Tokens]:
    """Each line by itself, so that an excerpt that starts inside a string spoils no other line."""
    language = language_of(path)
    name = {"tsx": "typescript"}.get(language, language) if language else _OTHER_LEXERS.get(PurePosixPath(path).suffix)
    lexer = _lexer(name or "text")
    return [
        [
            (next((style for family, style in _KINDS if kind[: len(family)] == family), ""), value.rstrip("\n"))
            for _, kind, value in lexer.get_tokens_unprocessed(f"{text}\n")
        ]
        for text in texts
    ]


@cache
def _lexer(name: str) -> Lexer:
    return get_lexer_by_name(name)
