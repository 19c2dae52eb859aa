"""A student reviews cards and questions over several days."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button, double_tap
from tests.browser.study.reviewing import DECK, grade, headline, open_review, wait
from tests.browser.study.storage import KEY, stored


@pytest.fixture
def review(new_page):
    return open_review(new_page(timezone_id="Europe/Berlin", has_touch=True))


def test_by_keyboard_a_failed_card_returns_in_the_round_and_then_on_the_day_shown(review):
    button(review, "Start review").press("Enter")
    review.keyboard.press("3")  # no grade before the answer is seen
    expect(review.locator("#card-one p")).to_be_hidden()
    grade(review, "14")
    expect(review.locator("#card-one")).to_be_focused()
    review.keyboard.press("Space")
    expect(button(review, "Again")).to_contain_text("this round")
    expect(button(review, "Good")).to_contain_text("tomorrow")
    review.keyboard.press("3")
    expect(review.locator(".review-today")).to_contain_text("Your next review is tomorrow")
    expect(review.get_by_role("group", name="Your next step")).to_be_visible()

    # FSRS starts an easy card with a stability of 8.3 days.
    for days, due in [(0, "Done for now"), (1, "1 to review"), (7, "1 to"), (8, "2 to review")]:
        wait(review, days=days)
        expect(headline(review)).to_contain_text(due)


def test_by_thumb_the_buttons_are_low_and_large_and_a_slip_can_be_undone(review, site_url):
    expect(review.locator(".review-today")).to_contain_text("Stop where your reading ends")
    button(review, "Start review").tap()
    read_first = review.get_by_role("link", name="Read the section first")
    expect(read_first).to_have_attribute("href", f"{site_url}lectures/loss/")
    button(review, "Show answer").tap()
    expect(read_first).to_have_count(0)
    expect(review.locator("#card-one a")).to_have_attribute("href", f"{site_url}credits/")
    expect(review.locator("#card-one a")).to_have_attribute("target", "_blank")
    for name in ("Again", "Hard", "Good", "Easy"):
        box = button(review, name).bounding_box()
        assert min(box["width"], box["height"]) >= 44
        assert 600 < box["y"] <= 740 - box["height"]
    button(review, "Easy").tap()
    assert stored(review)["cards"]["card-one"]["grade"] == 4
    button(review, "Undo").tap()
    expect(review.locator("#card-one")).to_be_visible()
    assert stored(review)["cards"] == {}


def test_every_card_returns_before_the_exam_even_if_graded_before_the_date_was_set(review):
    button(review, "Start review").click()
    grade(review, "4")
    button(review, "Stop").click()
    review.get_by_label("Exam date").fill("2027-01-08")  # Friday
    button(review, "Start review").click()
    review.keyboard.press("Space")
    expect(button(review, "Easy")).to_contain_text("in 3 days")
    review.keyboard.press("4")
    wait(review, days=2)
    expect(headline(review)).to_have_text("Done for now")
    wait(review, days=3)
    expect(headline(review)).to_have_text("2 to review")

    review.get_by_label("Exam date").fill("")
    expect(headline(review)).to_have_text("Done for now")

    review.get_by_label("Exam date").fill("2027-01-08")
    button(review, "Start review").click()
    grade(review, "44")
    expect(review.locator(".review-today")).to_contain_text("next review is in 4 hours")
    wait(review, days=5)
    expect(review.get_by_text("That day has passed")).to_be_visible()
    expect(headline(review)).to_have_text("Done for now")


def test_a_card_graded_late_on_the_eve_returns_on_the_morning_of_the_exam(review):
    review.get_by_label("Exam date").fill("2027-01-05")
    wait(review, hours=12)  # 22:00 in Berlin
    button(review, "Start review").click()
    grade(review, "44")
    expect(headline(review)).to_have_text("Done for now")
    wait(review, hours=21)
    button(review, "Start review").click()
    expect(review.locator(".review-left")).to_have_text("2 left")
    grade(review, "44")
    wait(review, hours=30)
    expect(headline(review)).to_have_text("Done for now")


def test_mistakes_are_retried(review):
    expect(button(review, "Multiple choice")).to_be_visible()
    expect(button(review, "Retry my mistakes")).to_have_count(0)
    button(review, "Multiple choice").click()
    review.locator(".wrong summary").click()
    expect(review.get_by_text("Why right")).to_be_visible()
    review.keyboard.press("Space")
    button(review, "Start review").click()
    grade(review, "23")
    button(review, "Stop").click()

    button(review, "Retry my mistakes 1").click()
    place = review.locator(".option summary").all_inner_texts().index("right") + 1
    review.keyboard.press(str(place))
    button(review, "Next").click()
    expect(button(review, "Multiple choice")).to_be_visible()
    expect(button(review, "Retry my mistakes")).to_have_count(0)


def test_lecture_filter_limits_the_round_and_survives_a_reload(review):
    review.get_by_label("Lecture", exact=True).select_option(label="Second")
    review.reload()
    expect(review.get_by_label("Lecture", exact=True)).to_have_value("second")
    expect(headline(review)).to_have_text("1 to review")
    expect(button(review, "All cards now")).to_have_count(0)  # it would start the same round
    button(review, "Start review").click()
    grade(review, "3")
    expect(headline(review)).to_have_text("Done for now")
    assert list(stored(review)["cards"]) == ["card-two"]


def test_schedule_follows_a_card_that_is_reworded_and_moved(review):
    button(review, "Start review").click()
    grade(review, "4")
    edited = json.loads(json.dumps(DECK[::-1]).replace("Ask", "Reworded").replace("Loss", "Costs"))
    open_review(review, edited)
    button(review, "Start review").click()
    expect(review.locator(".review-left")).to_have_text("1 left")
    expect(review.locator("#card-two")).to_contain_text("Reworded")


def test_every_published_card_can_be_reviewed_on_a_phone(page, data):
    deck = data("deck")
    cards = [item["id"] for item in deck if item["kind"] == "card"]
    shown = "id => document.getElementById(id).open && document.body.scrollWidth <= 360"
    page.goto("review/")
    page.get_by_label("in my exam preparation").check()
    button(page, "Start review").click()
    for card in cards:
        page.keyboard.press("Space")
        assert page.evaluate(shown, card), card
        page.keyboard.press("3")
    expect(headline(page)).to_have_text("Done for now")
    assert list(stored(page)["cards"]) == cards


def test_a_double_tap_neither_grades_a_card_unseen_nor_shows_the_next_answer(review):
    button(review, "Start review").click()
    double_tap(button(review, "Show answer"), across=0.1)
    expect(review.locator("#card-one p")).to_be_visible()
    assert review.evaluate("key => localStorage.getItem(key)", KEY) is None
    double_tap(button(review, "Easy"))
    expect(review.locator("#card-two summary")).to_be_visible()
    expect(review.locator("#card-two p")).to_be_hidden()
