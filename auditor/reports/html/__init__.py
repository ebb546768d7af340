"""One self-contained page for a reviewer. Its content security policy allows its own style and script, and no more."""

from base64 import b64encode
from hashlib import sha256
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from auditor import __version__, catalog
from auditor.reports import summary
from auditor.reports.html import view
from auditor.reports.plain import count, place, printable, sentence
from auditor.reports.report import Report

_FOLDER = Path(__file__).parent


def render(report: Report) -> str:
    style, script = ((_FOLDER / name).read_text(encoding="utf-8") for name in ("page.css", "page.js"))
    environment = Environment(
        loader=FileSystemLoader(_FOLDER),
        autoescape=True,
        finalize=_visible,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {"prose": _prose, "place": place, "sentence": sentence, "counted": count}
    return environment.get_template("page.html.jinja").render(
        report=report,
        view=view.build(report),
        summary=summary,
        rule=catalog.rule,
        version=__version__,
        style=Markup(style),
        script=Markup(script),
        policy=f"default-src 'none'; base-uri 'none'; style-src {_source(style)}; script-src {_source(script)}",
    )


def _visible(value: object) -> object:
    return printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _prose(text: str) -> Markup:
    """Text in which pairs of backticks mark code."""
    parts = printable(text).split("`")
    if len(parts) % 2 == 0:
        parts[-2:] = ["`".join(parts[-2:])]
    return Markup().join(Markup("<code>{}</code>").format(part) if n % 2 else part for n, part in enumerate(parts))


def _source(content: str) -> str:
    return f"'sha256-{b64encode(sha256(content.encode()).digest()).decode()}'"
