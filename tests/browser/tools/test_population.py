"""The primer's picture of a population, held to the Python example."""

from fractions import Fraction

import pytest
from playwright.sync_api import expect

from bayesnotes.examples import population
from tests.browser.gestures import swipe

PRIMER = "lectures/primer/"
SHOWN = """(figure) => ({
    counts: [...figure.querySelectorAll("td, span")].map((it) => it.textContent),
    widths: [...figure.querySelectorAll("[data-width]")].map((it) => it.getBBox().width / 500),
    height: figure.offsetHeight,
})"""


def check(page, prior):
    """Compares the picture with the Python, and gives its height."""
    crowd, shown = population(prior=prior), page.locator(".bn-population").evaluate(SHOWN)
    *table, posterior, ill, positives, base_rate = shown["counts"]
    assert list(map(int, table)) == [
        crowd.true_positives,
        crowd.false_negatives,
        crowd.false_positives,
        crowd.true_negatives,
    ]
    assert (int(ill), int(positives)) == (crowd.true_positives, crowd.positives)
    assert base_rate == f"{100 * prior}%"
    error = abs(int(posterior.strip("≈ %")) - 100 * crowd.posterior)
    assert error <= 0.5
    assert ("≈" in posterior) == (error > 0)
    assert shown["widths"] == pytest.approx([prior] * 3 + [crowd.posterior], abs=1e-4)
    return shown["height"]


def ready_slider(page):
    page.goto(PRIMER)
    slider = page.get_by_role("slider", name="Base rate")
    expect(slider).to_be_enabled()
    slider.evaluate("(it) => it.scrollIntoView({block: 'center', behavior: 'instant'})")
    return slider


def test_every_base_rate_agrees_with_the_python_and_moves_nothing(page, new_page):
    static = new_page(java_script_enabled=False)
    static.goto(PRIMER)
    expect(static.get_by_role("slider")).to_have_count(0)
    height = check(static, population().prior)
    slider = ready_slider(page)
    # 0.8 · 40 ill and 0.1 · 960 healthy people test positive: 32 of 128.
    expect(slider).to_have_attribute("aria-valuetext", "4%, posterior 25%")
    slider.press("Home")
    for step in range(51):
        assert check(page, Fraction(step, 50)) == height
        page.keyboard.press("ArrowRight")


def test_a_finger_drags_the_base_rate_but_a_scroll_leaves_it(new_page):
    page = new_page(has_touch=True, is_mobile=True)
    slider = ready_slider(page)
    slider.tap(trial=True)
    swipe(slider, 0.06, across=335)
    expect(slider).to_have_value("1")
    top = page.evaluate("scrollY")
    swipe(slider, 0.5, across=-20, down=-120)
    page.wait_for_function(f"scrollY > {top}")
    expect(slider).to_have_value("1")
    check(page, 1)


def test_the_page_for_printing_has_the_picture_without_its_slider(page):
    page.goto("print/primer/")
    check(page, population().prior)
    expect(page.get_by_role("slider")).to_have_count(0)
    fills = [it.get_attribute("fill") for it in page.locator(".bn-population [fill^=url]").all()]
    assert [page.locator(f"pattern{fill[4:-1]}").count() for fill in fills] == [1] * 4
