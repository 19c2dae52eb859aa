"""A small deck of its own for the review page, so that these tests depend on no lecture."""

from datetime import UTC, datetime, timedelta

from playwright.sync_api import expect

from tests.browser.gestures import button

MONDAY = datetime(2027, 1, 4, 9, tzinfo=UTC)


def item(name, lecture, topic):
    if name.startswith("card"):
        kind = "card"
        html = (
            f'<details class="card" id="{name}"><summary>Ask</summary>'
            '<p>Answer <a href="credits/">link</a></p></details>'
        )
    else:
        kind = "question"
        options = "".join(
            f'<details class="option {mark}"><summary>{mark}</summary><p>Why {mark}</p></details>'
            for mark in ("wrong", "right")
        )
        html = f'<div class="question" id="{name}"><div class="options">{options}</div></div>'
    return {
        "id": name,
        "kind": kind,
        "lecture": {"id": lecture.lower(), "title": lecture},
        "topic": {"title": topic, "url": f"lectures/{topic.lower()}/"},
        "url": f"lectures/{topic.lower()}/#{name}",
        "html": html,
    }


DECK = [
    item("card-one", "First", "Loss"),
    item("card-two", "Second", "Risk"),
    item("mc-one", "First", "Priors"),
]


def open_review(page, deck=DECK, **later):
    """Opens the page on Monday morning, or so many `days` and `hours` later."""
    page.clock.set_fixed_time(MONDAY + timedelta(**later))
    page.route("**/deck.json", lambda route: route.fulfill(json=deck))
    page.goto("review/")
    expect(headline(page)).to_be_visible()
    expect(button(page, "Export")).to_be_visible()
    return page


def wait(page, **later):
    """Comes back to the open tab, so long after Monday morning."""
    page.clock.set_fixed_time(MONDAY + timedelta(**later))
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")


def headline(page):
    return page.locator(".review-headline")


def grade(page, keys):
    for key in keys:
        page.keyboard.press("Space")
        page.keyboard.press(key)
