"""The site notices what was read, and says what to do next."""

from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.study.storage import stored, stored_text

SETUP = "lectures/decision-theory/setup/"


def test_a_glance_or_one_open_section_is_not_reading_but_going_through_the_page_is(page):
    def scroll_through(seconds):
        for top in range(0, page.evaluate("document.body.scrollHeight"), 500):
            page.evaluate("top => scrollTo(0, top)", top)
            page.clock.run_for(seconds * 1000)

    page.clock.install()
    page.goto(f"{SETUP}#bayes-risk", wait_until="networkidle")
    page.clock.run_for(300_000)
    scroll_through(1)
    assert stored_text(page) is None
    scroll_through(15)
    assert list(stored(page)["read"]) == [SETUP]


def test_an_answer_reads_the_page_and_home_and_the_route_go_on_from_there(page):
    step = page.get_by_role("group", name="Your next step")
    page.goto("./", wait_until="networkidle")
    expect(step).to_have_count(0)

    page.goto(SETUP, wait_until="networkidle")
    page.locator(".option summary").last.click()
    page.wait_for_load_state("networkidle")
    assert list(stored(page)["read"]) == [SETUP]
    expect(page.get_by_role("link", name="Next:")).to_be_visible()

    page.goto("./")
    expect(step.get_by_role("link")).to_have_attribute(
        "href", page.url + SETUP.replace("setup", "zero-one-loss")
    )
    button(page, "I have read it").click()
    expect(step).to_contain_text("Try a task")
    step.get_by_role("link").click()
    expect(page.locator(".bn-task")).to_be_visible()

    page.goto("exam-guide/")
    expect(page.locator("a.bn-ticked")).to_have_text(["loss and risk", "the 0-1 loss"])
    expect(page.locator("li.bn-ticked")).to_have_count(0)
