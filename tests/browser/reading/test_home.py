"""The ways into the site: the home page, search, and the page for a wrong address."""

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.study.reviewing import grade, open_review, wait


@pytest.mark.parametrize(
    ("link", "destination"),
    [
        ("Start the lecture", "h1:has-text('Lecture 1.1')"),
        ("A fresh task", "[data-family]"),
        ("Review cards", "button:has-text('Start review')"),
    ],
)
def test_reading_and_practice_are_one_tap_from_the_first_screen(page, link, destination):
    page.goto("./")
    way_in = page.locator("article").get_by_role("link", name=link)
    expect(way_in).to_be_in_viewport()
    way_in.click()
    expect(page.locator(destination).first).to_be_visible()


@pytest.mark.parametrize("width", [360, 1280])
def test_a_returning_student_sees_what_is_due_and_a_new_one_loads_no_deck(page, width):
    page.set_viewport_size({"width": width, "height": 844})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto("./", wait_until="networkidle")
    link = page.get_by_role("link", name="Review cards")
    assert not [url for url in asked if "deck" in url or "fsrs" in url]
    before = link.bounding_box()

    button(open_review(page), "Start review").click()
    grade(page, "34")  # back in 2 days, and in 8
    page.goto("./")
    wait(page, days=3)
    expect(page.get_by_role("group", name="Your next step")).to_contain_text("Review 1 card")
    assert link.bounding_box() == before


def test_search_opens_from_the_home_page_and_finds_a_term(page):
    page.goto("./")
    way_in = page.locator("article").get_by_role("link", name="Search the notes")
    expect(way_in).to_be_in_viewport()
    way_in.click()
    search = page.get_by_role("dialog", name="Search")
    expect(search.get_by_role("textbox")).to_be_focused()
    page.keyboard.type("surrogate")
    expect(search.locator("a[href*='surrogate']").first).to_be_visible()


def test_page_for_a_wrong_address_offers_search_and_home(site):
    html = (site / "404.html").read_text(encoding="utf-8")
    assert '?q=">Search the notes</a>' in html
    assert "Go to the home page</a>" in html


def test_the_paths_are_one_tap_away_and_show_where_a_concept_belongs(page):
    page.goto("concepts/map/")
    tabs = page.get_by_role("navigation", name="Tabs")
    expect(tabs.get_by_role("link")).to_have_text(["Read", "Practise", "Look up", "More"])
    expect(tabs.locator(".md-tabs__item--active")).to_have_text("Look up")
    tabs.get_by_role("link", name="Practise").click()
    expect(page.locator("[data-family]").first).to_be_visible()
