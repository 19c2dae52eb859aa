"""Cards and multiple choice, with and without JavaScript."""

import pytest
from playwright.sync_api import expect

MARK = """(option) => {
    const mark = getComputedStyle(option.querySelector("summary"), "::before");
    const box = getComputedStyle(option);
    return { shape: mark.maskImage, colours: [box.color, box.background, box.border] };
}"""


@pytest.fixture(params=[True, False], ids=["javascript", "no-javascript"])
def lecture(request, new_page):
    page = new_page(java_script_enabled=request.param)
    page.goto("lectures/decision-theory/zero-one-loss/")
    return page


def test_card_hides_its_answer_until_it_is_opened_by_tap_or_key(lecture):
    card = lecture.locator("details.card").first
    answer = card.locator("> :not(summary)").first
    expect(answer).to_be_hidden()
    card.locator("summary").click()
    expect(answer).to_be_visible()
    card.locator("summary").press("Enter")
    expect(answer).to_be_hidden()


def test_choice_is_marked_at_once_in_words_and_shape(lecture):
    question = lecture.locator(".question").first
    right, wrong = question.locator(".right").first, question.locator(".wrong").first
    assert right.evaluate(MARK) == wrong.evaluate(MARK), "the key shows before a choice is made"

    wrong.locator("summary").click()
    expect(wrong.get_by_text("Not this one.")).to_be_visible()
    expect(right.locator(".verdict")).to_be_hidden()

    right.locator("summary").click()
    expect(right.get_by_text("Right.", exact=True)).to_be_visible()
    assert len({right.evaluate(MARK)["shape"], wrong.evaluate(MARK)["shape"], "none"}) == 3


def test_solution_unfolds_and_formulas_are_set_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("lectures/decision-theory/triangles/")
    solution = page.locator("details.solution").first
    formula = solution.locator(".formula math").first
    expect(formula).to_be_hidden()
    solution.locator("> summary").click()
    expect(formula).to_be_visible()
    expect(page.locator(".option > summary mfrac").first).to_have_css("math-style", "normal")
