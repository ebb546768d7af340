"""The README and the manual say what is true of this checkout."""

import re
from itertools import pairwise
from urllib.parse import unquote

import pytest
from markdown_it import MarkdownIt

from tests.cli.support import CHECKOUT, ax_audit

README = CHECKOUT / "README.md"
MANUAL = sorted(CHECKOUT.glob("docs/*.md"))
PAGES = [*sorted(CHECKOUT.glob("*.md")), *MANUAL, CHECKOUT / "corpus/code/README.md"]


def tokens(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page):
    return [child for token in tokens(page) for child in token.children or ()]


def local_links(page):
    targets = (child.attrGet("href") or child.attrGet("src") for child in inline(page))
    return [unquote(target) for target in targets if target and not re.match(r"\w+:", target)]


def anchors(page):
    """As GitHub makes them from the headings."""
    titles = [title.content for opening, title in pairwise(tokens(page)) if opening.type == "heading_open"]
    return {re.sub(r"[^\w\- ]", "", title.lower()).replace(" ", "-") for title in titles}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_links_resolve(page):
    assert [link for link in local_links(page) if not resolves(page, link)] == []


def test_the_readme_links_to_every_page_of_the_manual():
    assert {f"docs/{page.name}" for page in MANUAL} <= set(local_links(README))


def test_the_readme_shows_real_output_of_its_first_command(tmp_path):
    commands, shown = [token.content for token in tokens(README) if token.type == "fence"][:2]
    script, *arguments = commands.splitlines()[0].partition("#")[0].split()
    assert script == "scripts/run"
    done = ax_audit(*arguments, cwd=tmp_path)
    assert done.returncode == 0
    rest = done.stdout
    for excerpt in filter(None, re.split(r"(?m)^\.\.\.\n", shown)):
        assert excerpt in rest
        rest = rest.partition(excerpt)[2]
    assert rest == ""


def test_the_architecture_names_modules_that_exist_and_every_package():
    spans = {child.content for child in inline(CHECKOUT / "docs/architecture.md") if child.type == "code_inline"}
    folders = [CHECKOUT, CHECKOUT / "auditor/code"]
    modules = [span for span in spans if span.endswith(".py")]
    assert [module for module in modules if not any((folder / module).exists() for folder in folders)] == []
    assert {f"auditor/{path.parent.name}/" for path in CHECKOUT.glob("auditor/*/__init__.py")} <= spans
