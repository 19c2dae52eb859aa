"""Lasting storage, the offer of a backup, and the way into the installed app."""

import io
import json
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from matplotlib.image import imread
from playwright.sync_api import expect

from tests.browser.audit import findings
from tests.browser.gestures import button
from tests.browser.study.reviewing import MONDAY, item

CLIPBOARD = ["clipboard-read", "clipboard-write"]
STORAGE = """
    window.asked = 0;
    navigator.storage.persist = async () => (window.asked++, %(grants)s);
    navigator.storage.persisted = async () => %(grants)s;"""
SHARE_SHEET = """navigator.share = async ({files: [file]}) => {
    if (window.refusal) throw new DOMException("", window.refusal);
    window.sharedText = await file.text();
}"""


def module(page, path):
    """A handle to the page's own instance of a module."""
    own = """path => {
        const main = document.querySelector("script[src*='js/main.js']").src;
        return import(main.replace("main.js", path));
    }"""
    return page.evaluate_handle(own, path)


def answer(page, count, start=0):
    record = """(store, [start, count]) => store.updateProgress(({questions}) => {
        for (let n = start; n < start + count; n++)
            questions[`mc-${n}`] = {right: n % 2 == 0, at: Date.now()};
    })"""
    module(page, "progress/store.js").evaluate(record, [start, count])


def answers(page):
    return module(page, "progress/store.js").evaluate("store => store.readProgress().questions")


def card(page):
    return page.get_by_role("complementary", name="Keep your progress")


def is_offered(page):
    """Whether the card is there after a pause in the work."""
    module(page, "backup/offer.js")
    page.clock.run_for(5000)
    return card(page).is_visible()


def student(page, address="credits/", grants=False):
    page.add_init_script(STORAGE % {"grants": json.dumps(grants)})
    page.clock.install(time=MONDAY)
    page.goto(address)
    return page


def installed(page):
    page.add_init_script("navigator.standalone = true")  # as iOS does
    return page


def test_lasting_storage_is_asked_for_with_the_first_progress_and_spares_the_offer(page):
    student(page, grants=True)
    assert page.evaluate("asked") == 0
    answer(page, 1)
    page.wait_for_function("asked")
    answer(page, 20)
    assert (is_offered(page), page.evaluate("asked")) == (False, 1)


def test_backup_is_offered_after_real_work_moves_nothing_and_can_be_imported(page, new_page):
    answer(student(page), 9)
    assert not is_offered(page)
    layout = "[...document.querySelectorAll('h1, footer')].map(e => e.getBoundingClientRect().y)"
    before = page.evaluate(layout)
    answer(page, 10)
    assert is_offered(page)
    assert (page.evaluate(layout), page.evaluate("document.activeElement.tagName")) == (
        before,
        "BODY",
    )
    assert findings(page) == []
    with page.expect_download() as download:
        button(page, "Back up").click()
    expect(card(page)).to_contain_text(download.value.suggested_filename)

    other = new_page()
    other.goto("review/")
    other.locator("input[type=file]").set_input_files(download.value.path())
    expect(other.locator("[data-component=progress] .bn-notice--right")).to_be_visible()
    assert answers(other) == answers(page)


def test_not_now_holds_until_there_are_both_days_and_new_work(page):
    answer(student(page), 10)
    assert is_offered(page)
    button(page, "Not now").click()
    page.clock.set_system_time(MONDAY + timedelta(days=4))
    answer(page, 1, start=10)
    assert not is_offered(page)
    answer(page, 9, start=11)
    assert is_offered(page)
    page.reload()
    assert not is_offered(page), "a student who only reads is left alone"
    answer(page, 1, start=20)
    assert is_offered(page)
    button(page, "Not now").click()
    page.clock.set_system_time(MONDAY + timedelta(days=6))
    answer(page, 30, start=21)
    assert not is_offered(page)


def test_offer_waits_for_the_end_of_a_round(page):
    deck = [item(f"card-{n}", "First", "Loss") for n in range(2)]
    page.route("**/deck.json", lambda route: route.fulfill(json=deck))
    student(page, "review/")
    button(page, "Start review").click()
    answer(page, 10)
    assert not is_offered(page)
    button(page, "Stop").click()
    assert is_offered(page)


def test_nothing_is_asked_or_offered_on_any_page_while_an_exam_runs(page):
    student(page, "practice/mock-exam/")
    button(page, "Start a mock exam").click()
    expect(page.get_by_role("timer")).to_be_visible()
    assert (is_offered(page), page.evaluate("asked")) == (False, 0)
    page.goto("credits/")
    answer(page, 10)
    assert (is_offered(page), page.evaluate("asked")) == (False, 0)
    page.clock.set_system_time(MONDAY + timedelta(days=1))
    answer(page, 10)
    assert is_offered(page)


def test_share_sheet_gets_the_file_and_closing_it_is_no_backup(page):
    page.add_init_script(SHARE_SHEET)
    answer(student(page), 10)
    assert is_offered(page)
    page.evaluate("window.refusal = 'AbortError'")
    button(page, "Back up").click()
    page.evaluate("window.refusal = null")
    button(page, "Back up").click()
    expect(card(page)).to_contain_text("Your backup is")
    assert json.loads(page.evaluate("sharedText"))["questions"] == answers(page)


def test_share_sheet_that_takes_no_json_gives_a_download(page):
    page.add_init_script(f"{SHARE_SHEET}; window.refusal = 'NotAllowedError'")
    answer(student(page), 10)
    assert is_offered(page)
    with page.expect_download() as download:
        button(page, "Back up").click()
    assert len(json.loads(download.value.path().read_bytes())["questions"]) == 10


def test_progress_goes_into_the_empty_app_by_copy_and_paste_and_never_to_the_host(new_page):
    safari, app = new_page(permissions=CLIPBOARD), installed(new_page(permissions=CLIPBOARD))
    requests = []
    for page in (safari, app):
        page.on("request", lambda request: requests.append(f"{request.url} {request.post_data}"))
    safari.goto("offline/")
    button(safari, "Copy progress").click()
    expect(safari.get_by_text("no progress here")).to_be_visible()
    answer(safari, 3)
    button(safari, "Copy progress").click()
    expect(safari.get_by_text("Copied.")).to_be_visible()
    app.goto("./")
    button(app, "Paste progress").click()
    expect(card(app)).to_contain_text("Imported: ")
    assert len(answers(app)) == 3 and answers(app) == answers(safari)
    assert not [request for request in requests if "mc-" in request]
    assert safari.context.cookies() == app.context.cookies() == []


@pytest.mark.parametrize(
    ("text", "message"), [("milk, eggs", "First tap"), ('{"format": "bayesn', "damaged")]
)
def test_pasting_something_else_changes_nothing(new_page, text, message):
    app = installed(new_page(permissions=CLIPBOARD))
    app.goto("offline/")
    answer(app, 2)
    app.evaluate("text => navigator.clipboard.writeText(text)", text)
    button(app, "Paste progress").click()
    expect(app.locator("[data-component=hand-over]")).to_contain_text(message)
    assert len(answers(app)) == 2


def test_app_is_the_site_in_its_subfolder_with_opaque_icons_that_are_saved_offline(page, site_url):
    page.goto("lectures/decision-theory/triangles/")
    found = page.context.new_cdp_session(page).send("Page.getAppManifest")
    manifest = json.loads(found["data"])
    assert found["errors"] == []
    assert {urljoin(found["url"], manifest[key]) for key in ("start_url", "scope")} == {site_url}
    icons = {urljoin(found["url"], icon["src"]): icon["sizes"] for icon in manifest["icons"]}
    assert page.locator("[rel=apple-touch-icon]").evaluate("link => link.href") in icons
    for address, size in icons.items():
        height, width, colours = imread(io.BytesIO(page.request.get(address).body())).shape
        assert (f"{width}x{height}", colours) == (size, 3)
    saved = page.request.get("release.json").json()["files"]
    assert {address.removeprefix(site_url) for address in (found["url"], *icons)} <= set(saved)
