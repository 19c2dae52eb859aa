"""What comes out of the printer: the formula sheet, a whole lecture and an ordinary page."""

import re
from collections import Counter
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

LECTURES = sorted(path.name for path in (Path(__file__).parents[3] / "docs/lectures").iterdir())
# A4 less the margins, in pixels.
ONE_COLUMN = {"width": 642, "height": 994}
TWO_COLUMNS = {"width": 702, "height": 1028}
TOO_WIDE = """() => [...document.querySelectorAll("article :is(.formula, table, .figure)")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || box.getBoundingClientRect().right > innerWidth + 1)
    .map((box) => box.textContent.slice(0, 60))"""
SPLITTABLE = """() => [...document.querySelectorAll("article :is(.formula, table, .figure)")]
    .filter((box) => getComputedStyle(box).breakInside !== "avoid"
        || box.offsetHeight > innerHeight)
    .map((box) => box.textContent.slice(0, 60))"""


def on_paper(page, address, viewport=TWO_COLUMNS, **options):
    page.set_viewport_size(viewport)
    page.emulate_media(media="print", **options)
    page.goto(address)
    page.evaluate("document.body.offsetWidth, document.fonts.ready")


def sheets(page, paper="A4"):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format=paper)))


def test_formula_sheet_takes_two_legible_pages_a_lecture(page):
    on_paper(page, "formulas/")
    lectures = page.locator(".bn-formula-sheet")
    assert page.evaluate(TOO_WIDE) == []
    sizes = lectures.locator("p, li, td").evaluate_all(
        "(all) => all.map((text) => parseFloat(getComputedStyle(text).fontSize))"
    )
    assert min(sizes) >= 12  # 9 pt
    for needed in ("#recipe-diagram", "#thm-backward-formulas", "#thm-two-class-rule"):
        expect(page.locator(needed)).to_be_visible()
    for shown in range(lectures.count()):
        lectures.evaluate_all("(all, at) => all.forEach((it, i) => (it.hidden = i !== at))", shown)
        assert 1 <= sheets(page, "A4") <= 2
        assert 1 <= sheets(page, "Letter") <= 2


def test_another_lecture_starts_a_new_sheet(page):
    on_paper(page, "formulas/")
    page.locator("article").evaluate(
        """(article) => (article.innerHTML = '<div class="bn-formula-sheet">x</div>'.repeat(2))"""
    )
    assert sheets(page) == 2


@pytest.mark.parametrize("lecture", LECTURES)
def test_lecture_has_unique_ids_and_working_links(site, lecture):
    text = (site / "print" / lecture / "index.html").read_text("utf-8")
    article = text.partition("<article")[2].partition("</article>")[0]
    ids = Counter(re.findall(r' id="([^"]*)', text))
    assert [name for name, count in ids.items() if count > 1] == []
    inside = set(re.findall(r'(?:href="|url\()#([^")]*)', article))
    assert inside
    assert inside <= set(ids)
    for link in re.findall(r'href="(\.[^"]*)', article):
        assert (site / urlsplit(urljoin(f"print/{lecture}/", link)).path).exists(), link


@pytest.mark.parametrize("lecture", LECTURES)
def test_lecture_prints_whole_and_light_in_dark_mode(page, site, lecture):
    on_paper(page, f"print/{lecture}/", color_scheme="dark")
    expect(page.locator("body")).to_have_attribute("data-md-color-scheme", "slate")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    expect(page.locator("article")).to_have_css("color", "rgb(37, 33, 29)")
    pages = (site / "lectures" / lecture).rglob("index.html")
    pages = [path for path in pages if b"<article" in path.read_bytes()]  # no redirects
    expect(page.locator(".bn-chapter")).to_have_count(len(pages))
    figures = sum(path.read_text("utf-8").count("<figure") for path in pages)
    expect(page.locator("figure")).to_have_count(figures)
    assert page.evaluate(TOO_WIDE) == []
    assert page.evaluate(SPLITTABLE) == []
    expect(page.locator(":is(button, input, summary, pre):visible")).to_have_count(0)


def test_without_solutions_the_questions_stay_and_every_answer_goes(page):
    page.goto("lectures/decision-theory/")
    page.get_by_role("link", name="print everything").click()
    page.wait_for_url("**/print/decision-theory/")
    page.evaluate("() => { window.print = () => (window.printed = true); }")

    def printed():
        page.emulate_media(media="print")
        text = page.locator("article").inner_text()
        answers = page.locator(".card > :nth-child(2):visible").count()
        page.emulate_media(media="screen")
        return text, answers

    solved, answers = printed()
    assert answers == page.locator(".card").count() > 0
    page.get_by_label("With solutions").uncheck()
    page.get_by_role("button", name="Print").click()
    assert page.evaluate("window.printed")
    blank, answers = printed()
    assert answers == 0
    for giveaway in ("Solution to (a)", "Right.", "Not this one."):
        assert giveaway in solved
        assert giveaway not in blank
    for kept in ("Two triangles", "Proof for the exponential loss"):
        assert kept in blank
    places = page.locator(".bn-lettered").evaluate_all(
        "(all) => all.map((ol) => [...ol.children].findIndex((it) => it.querySelector('.right')))"
    )
    assert max(Counter(places).values()) < len(places) / 2, "one letter is usually right"


def test_ordinary_page_prints_its_solutions_without_code_or_controls(page):
    on_paper(page, "lectures/decision-theory/triangles/", ONE_COLUMN)
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("#exam-triangles-a .formula").first).to_be_visible()
    assert "with sliders" in page.locator("article").text_content()
    assert "with sliders" not in page.locator("article").inner_text()
    assert page.evaluate(TOO_WIDE) == []
    expect(page.locator(":is(button, input, pre, nav, footer):visible")).to_have_count(0)


@pytest.mark.parametrize(
    ("address", "kept"),
    [
        ("explore/decision/", "Cost of a miss"),
        ("explore/surrogates/", "hinge"),
        ("practice/#triangles", "(a)"),
        ("review/", "to review"),
        ("solve/", "Problem file"),
    ],
)
def test_tool_prints_without_form_fields_or_shut_folds(page, address, kept):
    on_paper(page, address, ONE_COLUMN)
    page.wait_for_selector("article .bn-input", state="attached")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.locator("article")).to_contain_text(kept, use_inner_text=True)
    controls = "button, select, .bn-chip, [type=checkbox], [type=range], details:not([open])"
    expect(page.locator(f"article :is({controls}):visible")).to_have_count(0)
    for field in page.locator("article :is(input, textarea):visible").all():
        assert field.input_value()
        expect(field).to_have_css("border-top-width", "0px")
