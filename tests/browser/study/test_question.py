"""Multiple choice on a lecture page: shuffled, announced and recorded."""

from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.study.storage import stored

LECTURE = "lectures/decision-theory/zero-one-loss/"


def test_only_the_first_choice_is_recorded_and_review_brings_it_back(page):
    page.goto(LECTURE)
    question = page.locator(".question:has(.shuffled)").first
    question.locator(".wrong summary").first.press("Enter")
    expect(question.get_by_role("status")).to_contain_text("Not this one.")
    question.locator(".right summary").click()
    expect(question.get_by_role("status")).to_contain_text("Right.")
    name = question.get_attribute("id")
    answer = stored(page)["questions"][name]
    assert answer["right"] is False

    page.clock.set_fixed_time(answer["at"] / 1000 + 2 * 86_400)
    page.goto("review/")
    expect(button(page, "Retry my mistakes 1")).to_be_enabled()
    button(page, "Start review").click()
    expect(page.locator(f"#{name}")).to_be_visible()


def test_options_are_unseen_until_shuffled_and_keep_their_room(page):
    held = []
    page.route("**/components/question.js*", lambda route: held.append(route))
    page.add_init_script("Math.random = () => 0.999")  # always the last option left
    with page.expect_request("**/components/question.js*"):
        page.goto(LECTURE, wait_until="domcontentloaded")
    group = page.locator(".options").first
    measure = """async (group) => {
        group.offsetHeight, await document.fonts.ready;
        const texts = [...group.children].map((option) => option.textContent);
        return [getComputedStyle(group).visibility, group.offsetHeight, texts];
    }"""
    group.evaluate("(group) => (group.style.animationDuration = '1000s')")  # for a slow machine
    visibility, height, written = group.evaluate(measure)
    assert visibility == "hidden"
    held[0].continue_()
    expect(group).to_have_class("options shuffled")
    assert group.evaluate(measure) == ["visible", height, written[::-1]]
