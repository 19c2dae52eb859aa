"""Every page, read on a small phone."""

import gzip
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from bayesnotes.publish.site.page import parse
from tests.browser.audit import FLATTEN, STICKING_OUT, UNFOLD, findings
from tests.browser.modules import run

DOCS = Path(__file__).parents[3] / "docs"
ADDRESSES = [
    f"{path.relative_to(DOCS).with_suffix('').as_posix()}/".removesuffix("index/") or "./"
    for path in sorted([*DOCS.rglob("*.md"), *DOCS.glob("notebooks/*.py")])
]
PRINT_PAGES = [f"print/{path.parent.name}/" for path in sorted(DOCS.glob("lectures/*/index.md"))]
FIRST_VISIT_BYTES = 250_000

NEEDS_WHOLE_FONT = """[...document.fonts]
    .some((font) => font.family === "STIX2Whole" && font.status !== "unloaded")"""
CUT_WORDS = r"""[...document.querySelectorAll("td code")]
    .filter((code) => /^\w+$/.test(code.textContent) && code.getClientRects().length > 1)
    .map((code) => code.textContent)"""
SCROLL_BOXES_ARE_TAB_STOPS = """() => [...document.querySelectorAll(".formula, table, pre > code")]
    .every((box) => box.scrollWidth <= box.clientWidth + 1 || box.getAttribute("tabindex") === "0")
"""


@pytest.mark.parametrize("address", [*ADDRESSES, *PRINT_PAGES])
def test_page_fits_a_phone_and_is_accessible_with_everything_unfolded(shared, address):
    page = shared("about:blank")  # one tab for all pages, whose caches save time
    assert page.goto(address).ok
    if address in PRINT_PAGES:  # these set only the part that is in view
        page.add_style_tag(content="* { content-visibility: visible !important }")
    page.evaluate(UNFOLD)
    page.evaluate("document.body.offsetWidth, document.fonts.ready")
    assert page.evaluate(STICKING_OUT) == []
    assert page.evaluate("document.body.scrollWidth") <= page.viewport_size["width"]
    assert page.evaluate(CUT_WORDS) == []
    page.wait_for_function(SCROLL_BOXES_ARE_TAB_STOPS)
    assert not page.evaluate(NEEDS_WHOLE_FONT), "a symbol is missing in publish/math_font.py"
    page.evaluate(FLATTEN)
    assert findings(page) == []


def test_page_for_a_wrong_address_is_accessible_too(page, site):
    # Built without SITE_URL, it expects its files at the host's root.
    page.route(
        lambda url: urlsplit(url).path.startswith("/assets/"),
        lambda route: route.fulfill(path=site / urlsplit(route.request.url).path[1:]),
    )
    page.goto("404.html")
    assert page.evaluate(STICKING_OUT) == []
    assert findings(page) == []


def test_wide_formula_scrolls_by_keyboard_and_is_no_tab_stop_once_it_fits(page):
    page.goto("lectures/decision-theory/setup/")
    box = page.locator(".formula:visible").first
    box.locator("math").evaluate("(math) => (math.style.width = '600px')")
    expect(box).to_have_attribute("tabindex", "0")
    box.press("ArrowRight")
    page.wait_for_function("document.activeElement.scrollLeft > 0")
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(box).not_to_have_attribute("tabindex", "0")


def test_first_visit_to_the_heaviest_lecture_page_is_light(new_page, site, site_url):
    def size(path):
        return len(gzip.compress(path.read_bytes(), compresslevel=6))

    heaviest = max((site / "lectures").rglob("index.html"), key=size)
    page, asked = new_page(), set()
    page.context.on("request", lambda request: asked.add(request.url))
    page.goto(heaviest.relative_to(site).as_posix(), wait_until="networkidle")
    files = {url.removeprefix(site_url).split("?")[0] for url in asked if url.startswith(site_url)}
    sizes = {file: size(site / file) for file in files}
    assert "assets/bayesnotes/math.woff2" in sizes
    assert sum(sizes.values()) < FIRST_VISIT_BYTES, sizes


def test_text_waits_for_the_formulas_font_but_not_for_ever(page):
    page.clock.install(time=0)
    page.clock.pause_at(1)
    page.route("**/math.woff2", lambda route: None)  # never answered
    page.goto("concepts/map/", wait_until="domcontentloaded")
    expect(page.locator(".md-main")).to_have_css("opacity", "0")
    page.clock.run_for(1000)
    expect(page.locator(".md-main")).to_have_css("opacity", "1")


@pytest.mark.parametrize("name", ["triangles", "discrete-task", "gaussians", "three-classes"])
def test_contents_of_an_exam_task_lead_to_the_task(site, name):
    page = parse((site / f"lectures/decision-theory/{name}/index.html").read_text("utf-8"))
    assert any("task" in link.text for link in page.select(".md-sidebar--secondary a"))


def test_problem_file_is_seen_whole_with_the_copy_button_clear_of_it(shared):
    listing = shared("solver/forms/").locator(".language-yaml").first
    code, copy = listing.locator("code"), listing.get_by_role("button").bounding_box()
    assert code.evaluate("(it) => it.scrollWidth <= it.clientWidth")
    assert copy["y"] + copy["height"] <= code.locator("span").first.bounding_box()["y"]


def test_zero_one_stays_on_one_line_in_pages_tasks_menus_and_search(page):
    task = run(page, "rich-text.js", "(m) => m.richText('The 0-1 loss, 0-1.').firstChild.outerHTML")
    page.set_viewport_size({"width": 1280, "height": 800})
    page.goto("lectures/decision-theory/zero-one-loss/?q=0-1 loss")
    page.locator("article").evaluate("(it, task) => it.insertAdjacentHTML('beforeend', task)", task)
    for selector in "article h1", "article > p", ".md-nav .md-ellipsis", ".bn-search-title":
        place = page.locator(f"{selector}:visible", has_text="0-1 loss").last
        place.evaluate("(it) => Object.assign(it.style, { width: 0, overflowWrap: 'normal' })")
        lines = "(spans) => spans.map((span) => span.getClientRects().length)"
        spans = page.locator(f"{selector}[style*=overflow-wrap] span", has_text="0-1")
        assert set(spans.evaluate_all(lines)) == {1}, selector
