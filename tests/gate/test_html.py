"""The page in a real browser."""

import subprocess
import sys

import pytest

from auditor.reports import html
from auditor.reports.html import view
from auditor.reports.report import Comparison, Report
from tests.gate.hostile import PAYLOADS, hostile_report
from tests.gate.support import clean_environment, finding, program, site

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

# The lowest WCAG contrast between any text and the first opaque background behind it.
LOWEST_CONTRAST = """() => {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const rgba = (colour) => {
    canvas.clearRect(0, 0, 1, 1);
    canvas.fillStyle = colour;
    canvas.fillRect(0, 0, 1, 1);
    return [...canvas.getImageData(0, 0, 1, 1).data].map((part) => part / 255);
  };
  const linear = (part) => (part <= 0.04045 ? part / 12.92 : ((part + 0.055) / 1.055) ** 2.4);
  const light = ([red, green, blue]) => 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue) + 0.05;
  const behind = (node) => {
    const colour = rgba(getComputedStyle(node).backgroundColor);
    return colour[3] ? colour : behind(node.parentElement);
  };
  const written = [...document.body.querySelectorAll("*")].filter(
    (node) => node.checkVisibility() && [...node.childNodes].some((child) => child.data?.trim()));
  return Math.min(...written.map((node) => {
    const ratio = light(rgba(getComputedStyle(node).color)) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def browser():
    playwright = pytest.importorskip("playwright.sync_api")
    chromium = program("chromium")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium, args=QUIET)


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    path = tmp_path_factory.mktemp("html") / "demo.html"
    command = [sys.executable, "-m", "auditor", "demo", "--html", str(path)]
    subprocess.run(command, env=clean_environment(), check=True, capture_output=True)
    return path


@pytest.fixture
def visit(browser):
    """Opens a page offline. Afterwards it must have logged nothing and asked for no other file."""
    contexts, complaints = [], []

    def open_page(path, **options):
        contexts.append(browser.new_context(offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", lambda request: request.url == path.as_uri() or complaints.append(request.url))
        page.goto(path.as_uri())
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert complaints == []


def saved(report, folder, name="report.html"):
    (folder / name).write_text(html.render(report), encoding="utf-8")
    return folder / name


def shown(page):
    return [card.get_attribute("data-evidence") for card in page.locator(".finding:visible").all()]


def focused_card(page):
    return page.evaluate("document.activeElement.closest('.finding')?.id")


def test_the_verdict_and_the_map_need_no_script(visit, demo):
    page = visit(demo, java_script_enabled=False)
    assert page.inner_text("h1") == "FAIL"
    assert len(set(shown(page))) == 5
    assert page.locator("#filters").is_hidden()
    assert page.inner_text("#map tr:has-text('payment') .chip.sound:has(.violated)") == "refund_order"
    assert page.inner_text("#map tr:has-text('message') .chip.none:has(.allowed)") == "email_customer"
    assert page.inner_text("#map tr:has-text('database') .chip.none:has(.unseen)") == "change_address"


def test_code_stands_beside_the_timeline_and_above_it_on_a_phone(visit, demo):
    page = visit(demo)
    card = page.locator("[data-evidence=contradicted]")
    assert "stripe.Refund.create(" in card.locator(".code").inner_text()
    steps = card.locator(".events b").all_inner_texts()
    assert steps == ["Proposed", "Requested", "Allowed", "Executed", "Executed"]
    assert "ACK004" in card.locator(".events li.violation:last-child").inner_text()
    code, timeline = (card.locator(part).bounding_box() for part in (".code", ".timeline"))
    assert (timeline["y"], timeline["x"]) == pytest.approx((code["y"], code["x"] + code["width"]), abs=1)
    page.set_viewport_size({"width": 360, "height": 700})
    assert card.locator(".timeline").bounding_box()["y"] > card.locator(".code").bounding_box()["y"]
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_filters_narrow_the_findings_and_dim_the_map(visit, demo):
    page = visit(demo)
    page.get_by_label("Filter by tier").select_option("backlog")
    assert shown(page) == ["approved-at-runtime"]
    assert page.get_by_role("status").inner_text() == "1 of 5"
    assert page.locator(".chip:not(.dim)").all_inner_texts() == ["email_customer"]
    page.get_by_label("Filter by evidence").select_option("confirmed")
    assert shown(page) == []
    assert page.locator("#no-match").is_visible()
    page.get_by_role("button", name="Clear").click()
    page.get_by_label("Search the findings").fill("RMTREE customers.py")
    assert shown(page) == ["confirmed"]


def test_everything_works_by_keyboard(visit, demo):
    page = visit(demo)
    press = page.keyboard.press
    press("Tab")
    assert page.evaluate("document.activeElement.textContent") == "Skip to the findings"
    for key in ("Enter", "j", "j", "j", "k"):
        press(key)
    assert focused_card(page) == "finding-2"
    assert page.evaluate("getComputedStyle(document.activeElement).outlineStyle") == "solid"
    press("Enter")
    assert page.locator("#finding-2 .evidence").is_hidden()
    press("/")
    page.keyboard.type("sendmail")
    assert shown(page) == ["approved-at-runtime"]
    press("Escape")
    assert len(shown(page)) == 5
    press("Tab")
    press("ArrowDown")
    assert len(shown(page)) < 5
    page.locator(".chip:has-text('email_customer')").focus()
    press("Enter")  # its finding is filtered out, so the filters give way
    page.wait_for_selector("[data-evidence=approved-at-runtime] summary:focus")


@pytest.mark.parametrize(("scheme", "dark"), [("light", False), ("dark", True)])
def test_both_themes_are_legible_and_can_be_switched(visit, demo, scheme, dark):
    def is_dark():
        return page.evaluate("getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0] < 64")

    page = visit(demo, color_scheme=scheme)
    assert is_dark() is dark
    assert page.evaluate(LOWEST_CONTRAST) >= 4.5
    page.get_by_role("button", name="Dark theme", pressed=dark).press("Space")
    assert is_dark() is not dark


def test_the_page_holds_no_parameter_and_no_local_path(demo):
    text = demo.read_text(encoding="utf-8")
    assert "ax-audit-demo-" not in text
    assert "schema_version" not in text


def test_untrusted_text_adds_no_element_or_attribute(visit, tmp_path):
    shape = """() => [...new Set([...document.querySelectorAll("*")].map(
      (node) => [node.tagName, ...node.getAttributeNames()].join(" ")))].sort()"""
    harmless = visit(saved(hostile_report("`x` = 1", tmp_path), tmp_path, "harmless.html")).evaluate(shape)
    text = " ".join(PAYLOADS)
    path = saved(hostile_report(text, tmp_path), tmp_path)
    page = visit(path, bypass_csp=True)  # the escaping must hold by itself
    assert page.evaluate(shape) == harmless
    assert page.evaluate("[window.pwned, document.scripts.length]") == [None, 1]
    assert PAYLOADS[4] in page.inner_text("#finding-1 h3")
    assert path.read_text(encoding="utf-8").replace("\n", "").isprintable()


def test_the_policy_blocks_any_other_script(browser, demo):
    page = browser.new_page()
    page.set_content(demo.read_text(encoding="utf-8").replace("<main>", "<main><script>window.ran = 1</script>"))
    assert page.evaluate("window.ran") is None
    assert page.locator("#filters").is_visible()


def test_a_new_finding_leads_a_crowded_map_and_old_ones_are_folded(visit, tmp_path):
    *old, new = findings = [finding(site(f"tool_{n:02}", line=n + 1)) for n in range(30)]
    sites = tuple(each.site for each in findings)
    report = Report(kind="scan", findings=(new,), sites=sites, comparison=Comparison(base="main", unchanged=tuple(old)))
    page = visit(saved(report, tmp_path))
    assert page.locator(".chip:visible").all_text_contents() == ["tool_29new", "tool_00", "tool_01", "tool_02"]
    assert page.locator(".finding[open]").count() == 1
    page.get_by_text("26 more").press("Enter")
    assert page.locator(".chip:visible").count() == 30
    page.get_by_label("Filter by state").select_option("open")
    assert len(shown(page)) == 1


def test_a_clean_report(visit, tmp_path):
    page = visit(saved(Report(kind="scan", files=("a.py",)), tmp_path))
    assert (page.inner_text("h1"), page.inner_text("#findings .empty:visible")) == ("PASS", "No findings.")


def test_a_long_report_says_what_it_left_out(monkeypatch):
    monkeypatch.setattr(view, "MAX_CARDS", 2)
    text = html.render(Report(kind="scan", findings=tuple(finding(site(line=n)) for n in range(1, 6))))
    assert text.count("<details") == 2
    assert "3 more findings did not fit" in text
