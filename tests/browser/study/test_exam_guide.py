"""The exam guide leads to practice."""

from playwright.sync_api import expect


def test_every_thing_asked_has_something_to_learn_an_example_and_practice(page):
    page.goto("exam-guide/")
    lists = page.locator("h3[id^=guide-] + p + ul")
    assert lists.count() == page.locator("h3[id^=guide-]").count() > 0
    for links in lists.all():
        expect(links.locator("li:has(a) > strong")).to_contain_text([":", "Worked:", "Practise:"])
    expect(page.locator("article .next-step a")).to_have_count(1)


def test_practice_link_opens_a_task_of_that_kind(page):
    page.goto("exam-guide/#last-hour")
    page.locator("#last-hour + ol").get_by_role("link", name="triangles").click()
    page.wait_for_url("**/practice/#triangles-*")
    expect(page.locator("article .task")).to_be_visible()
