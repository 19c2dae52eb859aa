"""Back, Forward, a reload and links to anchors, on a phone."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser import chromium
from tests.browser.contexts import watched

TRIANGLES = "lectures/decision-theory/triangles/"
BOX, RESULT = ".md-search__input", ".md-search-result__link"
OPEN_FOLDS = """() => [...document.querySelectorAll("details[open] > summary")]
    .map((summary) => summary.textContent).join()"""
FRAMES = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
IS_AT = """([selector, top]) =>
    Math.abs(document.querySelector(selector)?.getBoundingClientRect().top - top) < 2"""


@pytest.fixture(scope="module")
def caching_browser(browser):
    """A Chromium with the back/forward cache, which Playwright turns off."""
    running = browser.browser_type.launch(
        executable_path=chromium.installed(),
        args=[*chromium.FLAGS, "--enable-bfcache"],
        ignore_default_args=["--disable-back-forward-cache"],
    )
    with closing(running):
        yield running


@pytest.fixture(params=["browser", "caching_browser"])
def phone(request, site_url, complaints):
    with watched(request.getfixturevalue(request.param), site_url, complaints.append) as context:
        yield context.new_page()


def settle(page):
    page.wait_for_load_state("networkidle")
    page.evaluate(FRAMES)


def top_of(page, selector):
    return page.evaluate("(it) => document.querySelector(it).getBoundingClientRect().top", selector)


def travel(page, steps, to):
    """Playwright's own go_back waits for a load, and a page from the cache has none."""
    page.evaluate("(steps) => { setTimeout(() => history.go(steps)); }", steps)
    page.wait_for_function("(end) => location.href.endsWith(end)", arg=to)


def read_far_down(page):
    """Opens folds and scrolls. Gives the check that the page is like that again."""
    page.goto(TRIANGLES)
    for fold in ("#exam-triangles-a", ".bn-try[data-part=b]", "#exam-triangles-c"):
        page.click(f"{fold} > summary")
    page.wait_for_selector(".bn-try[data-part=b] input")
    page.evaluate(
        "scrollBy(0, 150 + document.querySelector('#exam-triangles-c').getBoundingClientRect().top)"
    )
    page.evaluate(FRAMES)
    folds = page.evaluate(OPEN_FOLDS)

    def is_back():
        page.wait_for_function("document.querySelector('.bn-try[data-part=b] input')")
        page.wait_for_function(IS_AT, arg=["#exam-triangles-c", -150])
        assert page.evaluate(OPEN_FOLDS) == folds
        assert not page.evaluate("document.querySelector('#__search:checked, #__drawer:checked')")

    is_back()
    return is_back


def tap(page, selector):
    """Without the scrolling that Playwright does before a click on the sticky header."""
    box = page.locator(selector).bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def search(page, query):
    tap(page, ".md-header__button[for=__search]")
    page.keyboard.type(query)
    expect(page.locator(RESULT).first).to_be_visible()


def test_back_from_a_result_restores_place_and_folds_and_forward_does_too(phone):
    is_back = read_far_down(phone)
    search(phone, "Bayes-Fehler")
    phone.click(RESULT)
    phone.wait_for_url("**/concepts/bayes-risk/")
    settle(phone)
    phone.evaluate("scrollTo(0, 200)")
    top = top_of(phone, "article.md-content__inner")
    travel(phone, -1, TRIANGLES)
    is_back()
    travel(phone, 1, "bayes-risk/")
    phone.wait_for_function(IS_AT, arg=["article.md-content__inner", top])


def test_back_from_the_menu_finds_it_shut_and_keeps_dark_mode(phone, request):
    is_back = read_far_down(phone)
    phone.evaluate("window.kept = true")
    tap(phone, ".bn-menu-button")
    phone.click(".md-nav--primary a[href$='gaussians/']")
    phone.wait_for_url("**/gaussians/")
    phone.click(".bn-scheme")
    travel(phone, -1, TRIANGLES)
    is_back()
    phone.wait_for_function("document.body.dataset.mdColorScheme === 'slate'")
    assert phone.evaluate("'kept' in window") == ("caching_browser" in request.node.name)


def test_back_closes_the_search_and_closing_it_leaves_no_entry(page):
    page.goto("credits/")
    is_back = read_far_down(page)
    search(page, "risk")
    page.go_back()
    expect(page.locator("#__search")).not_to_be_checked()
    is_back()
    page.go_forward()
    expect(page.locator(RESULT).first).to_be_visible()
    page.reload()
    expect(page.locator("#__search")).to_be_checked()
    settle(page)
    page.keyboard.press("Escape")
    page.wait_for_function("!history.state.overlay")
    is_back()
    travel(page, -1, "credits/")


def test_back_from_a_result_on_the_same_page(page):
    is_back = read_far_down(page)
    search(page, "two triangles solution b")
    page.click(f"{RESULT}[href$='#exam-triangles-b']")
    expect(page.locator("#exam-triangles-b")).to_have_attribute("open", "")
    expect(page.locator("#exam-triangles-b > summary")).to_be_in_viewport()
    page.go_back()
    is_back()


def test_reload_keeps_the_place_but_a_new_visit_starts_afresh(page):
    is_back = read_far_down(page)
    page.reload()
    is_back()
    page.goto("credits/")
    page.goto(TRIANGLES)
    assert page.evaluate("scrollY") == 0
    assert page.evaluate(OPEN_FOLDS) == ""
    travel(page, -2, TRIANGLES)
    is_back()


@pytest.mark.parametrize("anchor", ["#squared-loss-proofs", "#proof-proposition-three"])
def test_anchor_stays_in_view_when_components_mount_late(page, anchor):
    late = []
    page.route("**/components/exercise.js*", lambda route: late.append(route))
    page.goto(f"practice/proofs/{anchor}")
    page.add_style_tag(content="* { overflow-anchor: none }")  # as in Safari
    page.evaluate("document.fonts.ready")
    page.evaluate(FRAMES)
    top = top_of(page, anchor)
    assert 48 <= top < 100  # just below the header
    late[0].continue_()
    settle(page)
    expect(page.get_by_role("button", name="Show step 1").first).to_be_attached()
    page.wait_for_function(IS_AT, arg=[anchor, top])


def test_reader_who_has_scrolled_on_is_not_pulled_back_to_the_anchor(page):
    page.goto("practice/proofs/#squared-loss-proofs")
    settle(page)
    page.evaluate("scrollTo(0, 0)")
    page.evaluate(FRAMES)
    page.evaluate("document.querySelector('article').append('more '.repeat(99))")
    page.evaluate(FRAMES)
    assert page.evaluate("scrollY") == 0
