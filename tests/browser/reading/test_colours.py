"""Text and figures are legible in light and in dark mode."""

import re
from itertools import product

import pytest
from playwright.sync_api import expect

INKS = ["ink", "muted", "accent", "warning", "right", "wrong"]
GROUNDS = ["paper", "sheet", "wash", "accent-wash", "warning-wash", "right-wash", "wrong-wash"]
CLASSES = [f"class-{index}" for index in range(6)]
RESOLVE = """(names) => Object.fromEntries(names.map((name) => {
    const probe = document.body.appendChild(document.createElement("i"));
    probe.style.color = `var(--bn-${name})`;
    return [name, getComputedStyle(probe).color];
}))"""


def luminance(colour):
    """WCAG 2's relative luminance of a computed `rgb(r, g, b)`."""
    channels = [int(part) / 255 for part in re.findall(r"\d+", colour)[:3]]
    red, green, blue = (
        value / 12.92 if value <= 0.04045 else ((value + 0.055) / 1.055) ** 2.4
        for value in channels
    )
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue


def contrast(*colours):
    darker, lighter = sorted(map(luminance, colours))
    return (lighter + 0.05) / (darker + 0.05)


def is_dark(page):
    return luminance(page.evaluate("getComputedStyle(document.body).backgroundColor")) < 0.5


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_text_and_figures_follow_the_system_with_enough_contrast(new_page, scheme):
    page = new_page(color_scheme=scheme)
    page.goto("lectures/decision-theory/triangles/")
    assert is_dark(page) == (scheme == "dark")

    colours = page.evaluate(RESOLVE, INKS + GROUNDS + CLASSES)
    for ink, ground in [*product(INKS, GROUNDS), *product(CLASSES, ["paper", "sheet"])]:
        assert contrast(colours[ink], colours[ground]) >= 4.5, (ink, ground)

    def painted(selector, paint):
        script = f"(parts) => parts.map((part) => getComputedStyle(part).{paint})"
        return set(page.locator(selector).evaluate_all(script))

    assert {colours["class-0"], colours["class-1"]} <= painted(".figure path", "stroke")
    labels = painted(".figure text", "fill")
    assert labels
    assert all(contrast(label, colours["paper"]) >= 4.5 for label in labels), labels


def test_the_system_chooses_light_or_dark_until_the_reader_does(new_page):
    page = new_page(color_scheme="dark")
    page.goto("references/")
    body = page.locator("body")
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    page.emulate_media(color_scheme="light")
    page.get_by_role("button", name="Switch to dark mode").click()
    page.reload()
    expect(body).to_have_attribute("data-md-color-scheme", "slate")
    assert is_dark(page)
    page.emulate_media(color_scheme="dark")
    page.get_by_role("button", name="Switch to light mode").click()
    expect(body).to_have_attribute("data-md-color-scheme", "default")
    assert not is_dark(page)


def test_without_javascript_the_system_chooses_but_paper_stays_light(new_page):
    page = new_page(color_scheme="dark", java_script_enabled=False)
    page.goto("references/")
    assert is_dark(page)
    page.emulate_media(media="print")
    assert luminance(page.evaluate(RESOLVE, ["ink"])["ink"]) < 0.5
    page.emulate_media(media="screen", color_scheme="light")
    assert not is_dark(page)
