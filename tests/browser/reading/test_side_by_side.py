"""Two slides that a page compares stand side by side, row for row, and legible on a phone."""

import pytest

TITLES = """(svg) => [...svg.querySelectorAll("text")]
    .filter((text) => /^\\d\\. /.test(text.textContent))
    .map((text) => text.getBoundingClientRect().toJSON())"""


@pytest.mark.parametrize("width", [390, 1280])
def test_slides_97_and_100_are_in_line(new_page, width):
    page = new_page(viewport={"width": width, "height": 800})
    page.goto("lectures/decision-theory/thresholds/")
    left, right = (svg.evaluate(TITLES) for svg in page.locator(".bn-compare svg").all())
    assert len(left) == 5
    for one, other in zip(left, right, strict=True):
        assert one["top"] == pytest.approx(other["top"], abs=1)
        assert one["right"] < other["left"] < other["right"] <= width
        assert one["height"] >= 11
