"""A student plays with two Gaussians in the plane."""

from playwright.sync_api import expect

from tests.browser.audit import violations
from tests.browser.gestures import slide
from tests.browser.tools.exploring import enter, summary

PLANE = "explore/plane/"
CIRCLES = f"{PLANE}?class0=-2,0,1,1,0&class1=2,0,1,1,0"


def dots(page):
    """On the screen: the mean and the two ends of class 0, then those of class 1."""
    expect(page.locator(".bn-chart__dot")).to_have_count(6)
    boxes = [dot.bounding_box() for dot in page.locator(".bn-chart__dot").all()]
    return [complex(it["x"] + it["width"] / 2, it["y"] + it["height"] / 2) for it in boxes]


def test_presets_and_keys_give_each_shape(page):
    page.goto(CIRCLES)
    expect(summary(page)).to_have_text("The boundary is a line. Bayes error ≈ 0.0228.")  # Φ(−2)
    for fold in page.locator(".bn-explorer summary").all():
        fold.press("Enter")
    expect(page.get_by_text("Predict 1 iff")).to_have_text("Predict 1 iff 4x₁ ≥ 0.")
    page.get_by_role("slider", name="Second spread of class 1").press("ArrowLeft")
    expect(summary(page)).to_contain_text("a parabola")
    enter(page, "First spread of class 1", "0")
    expect(page.get_by_role("alert")).to_contain_text("must lie from 0.2 to 3")
    page.get_by_role("button", name="Same covariance").press("Enter")
    expect(page.locator("article").get_by_role("status")).to_contain_text("a line")
    enter(page, "Mean x₁ of class 1", "-2")
    expect(summary(page)).to_contain_text("tie everywhere")
    enter(page, "Prior", "1/4")
    expect(summary(page)).to_have_text("No boundary: predict 0 everywhere. Bayes error ≈ 0.2500.")
    presets = page.get_by_role("combobox", name="Preset")
    shapes = ["a line", "a line", "an ellipse", "a parabola", "a hyperbola", *["two lines"] * 2]
    for index, shape in enumerate(shapes):
        presets.select_option(index=index)
        expect(summary(page)).to_contain_text(f"The boundary is {shape}.")
    assert violations(page) == []


def test_a_finger_drags_the_dots_and_scrolls_elsewhere(new_page, site_url):
    page = new_page(has_touch=True)
    page.goto(CIRCLES)
    zero, _, _, one, end, _ = dots(page)
    unit = abs(one - zero) / 4
    slide(page, end, one + unit * (2 - 2j))  # to 2√2 from the mean, which is two spreads
    slide(page, zero + 5, zero + 5 - unit * 1j)
    expect(page).to_have_url(f"{site_url}{PLANE}?class0=-2,1,1,1,0&class1=2,0,1.4,1,45")
    assert page.evaluate("scrollY") == 0
    slide(page, zero + unit * 3j, zero - unit * 2j)
    page.wait_for_function("scrollY > 0")
    expect(page.get_by_role("link", name="Link to this")).to_have_attribute("href", page.url)


def test_a_bad_link_is_explained(page):
    page.goto(f"{PLANE}?class1=2,0,1")
    expect(page.get_by_role("alert")).to_contain_text("“class1” must be five numbers")
    expect(summary(page)).to_contain_text("a line")
