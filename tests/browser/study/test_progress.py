"""Progress is kept, carried and deleted as the student asks, and never lost otherwise."""

import json
from pathlib import Path
from urllib.parse import urljoin, urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.gestures import button
from tests.browser.study.reviewing import grade, headline, open_review
from tests.browser.study.storage import FORMAT, KEY, stored, stored_text

VERSION_1 = (Path(__file__).parent / "progress-version-1.json").read_text("utf-8")
NEWER = VERSION_1.replace('"version": 1', '"version": 3')
CONVERTED = {**json.loads(VERSION_1), "version": 2}


@pytest.fixture
def review(new_page):
    return open_review(new_page())


def import_file(page, text):
    with page.expect_file_chooser() as chooser:
        button(page, "Import").click()
    chooser.value.set_files(
        {"name": "<b>mine.json", "mimeType": "application/json", "buffer": text.encode()}
    )
    return page.locator("[data-component=progress] [role=status]")


def export(page):
    with page.expect_download() as download:
        button(page, "Export").click()
    return Path(download.value.path()).read_text("utf-8")


def learn_a_card(page):
    button(page, "Start review").click()
    grade(page, "3")
    button(page, "Stop").click()


def reset(page):
    button(page, "Reset").click()
    button(page, "Delete everything").click()


def test_version_1_opens_and_is_exported_whole_with_ids_that_the_site_does_not_know(review):
    from_windows = "\ufeff" + VERSION_1.replace("\n", "\r\n")
    expect(import_file(review, from_windows)).to_have_text(
        "Imported: 4 cards, 1 question, 5 tasks, 3 proofs and 1 mock exam added or updated."
        " The exam date is now 2027-02-15."
    )
    expect(import_file(review, VERSION_1)).to_contain_text("adds no answers")
    expect(review.get_by_label("Exam date")).to_have_value("2027-02-15")
    expect(review.get_by_text("1 due again, then 1 new card")).to_be_visible()
    review.reload()
    assert json.loads(export(review)) == CONVERTED


def test_version_2_opens_and_is_exported_whole(review):
    text = (Path(__file__).parent / "progress-version-2.json").read_text("utf-8")
    expect(import_file(review, text)).to_contain_text("2 mock exams")
    assert json.loads(export(review)) == json.loads(text)


def test_an_answer_of_version_1_keeps_the_meaning_that_it_had(review):
    typed = {"a": "3,333", "b": {"boundaries": ["1:4", "0,333"], "actions": ["0", "1"]}, "c": 1}
    meant = {"a": "3.333", "b": {"boundaries": ["1/4", "0,333"], "actions": ["0", "1"]}, "c": 1}
    file = json.loads(VERSION_1)
    file["tasks"]["old"] = {"at": 1, "entries": typed}
    file["exam"]["tasks"][0]["entries"] = typed
    expect(import_file(review, json.dumps(file))).to_contain_text("Imported")
    now = json.loads(export(review))
    assert now["tasks"]["old"]["entries"] == now["exam"]["tasks"][0]["entries"] == meant
    now["tasks"]["new"] = {"at": 1, "entries": typed}
    expect(import_file(review, json.dumps(now))).to_contain_text("1 task")
    assert json.loads(export(review))["tasks"]["new"]["entries"] == typed


def test_version_1_resumes_its_proof_and_its_paper(review):
    expect(import_file(review, VERSION_1)).to_contain_text("Imported")
    review.goto("practice/proofs/")
    expect(review.get_by_text("So far: 1 of 4 points. Step 2 is not marked yet.")).to_be_visible()
    review.goto("practice/mock-exam/")  # after its deadline
    expect(review.get_by_text("Time was up")).to_be_visible()
    review.reload()
    expect(review.get_by_text("4 items of this paper have since been changed")).to_be_visible()


def test_import_keeps_the_later_of_two_records_and_unknown_fields(review):
    learn_a_card(review)
    own = stored(review)["cards"]["card-one"]
    file = {**json.loads(VERSION_1), "addedLater": [1]}
    expect(import_file(review, json.dumps(file))).to_contain_text("Imported: 3 cards,")
    assert stored(review) == {**file, "version": 2, "cards": {**file["cards"], "card-one": own}}

    file["cards"]["card-one"]["at"] = own["at"] + 86_400_000  # a device whose clock is ahead
    expect(import_file(review, json.dumps(file))).to_contain_text("Imported: 1 card added")
    button(review, "All cards now").click()
    grade(review, "33")
    assert stored(review)["cards"]["card-one"]["reps"] == 3


def test_a_bad_file_is_refused_with_its_cause_and_changes_nothing(review):
    learn_a_card(review)
    before = stored_text(review)
    for text, cause in [
        (VERSION_1[:200], "<b>mine.json is damaged"),
        ("null", "not in this site’s progress format"),
        (NEWER, "newer version"),
        (VERSION_1.replace("53.2", '"long"'), "cards.card-one.stability"),
        (VERSION_1.replace("02-15", "02-30"), "examDate"),
        (VERSION_1 + " " * 5_000_000, "larger than 5 MB"),
    ]:
        expect(import_file(review, text)).to_contain_text(cause)
        assert stored_text(review) == before


def test_two_tabs_add_to_each_other_and_reset_asks_first(review):
    other = open_review(review.context.new_page())
    button(review, "Start review").click()
    other.get_by_label("Lecture", exact=True).select_option("second")
    button(other, "Start review").click()
    grade(other, "3")
    review.wait_for_function("key => localStorage.getItem(key)", arg=KEY)
    grade(review, "3")
    other.get_by_label("Lecture", exact=True).select_option("")
    expect(headline(other)).to_have_text("Done for now")

    button(review, "Stop").click()
    button(other, "Reset").click()
    button(other, "Keep it").click()
    assert set(stored(other)["cards"]) == {"card-one", "card-two"}
    reset(other)
    expect(headline(review)).to_have_text("2 to review")


@pytest.mark.parametrize(
    ("text", "cause"), [(VERSION_1[:200], "damaged"), (NEWER, "newer")], ids=["damaged", "newer"]
)
def test_an_unreadable_stored_value_stays_until_it_is_reset(review, text, cause):
    review.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, text])
    review.reload()
    expect(review.get_by_role("alert")).to_contain_text(cause)
    button(review, "Close").click()
    learn_a_card(review)
    expect(import_file(review, VERSION_1)).to_contain_text("Nothing was changed")
    assert stored_text(review) == export(review) == text
    reset(review)
    learn_a_card(review)
    assert list(stored(review)["cards"]) == ["card-one"]


def test_full_storage_keeps_the_old_and_saves_the_new_once_there_is_room(review):
    learn_a_card(review)
    before = stored_text(review)
    review.evaluate("""() => {
        for (let size = 2 ** 23; size >= 1; size /= 2) {
            try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); } catch {}
        }
    }""")
    button(review, "Start review").click()
    grade(review, "3")
    expect(review.get_by_role("alert")).to_contain_text("full")
    assert stored_text(review) == before
    review.evaluate("localStorage.removeItem('filler')")
    review.get_by_label("Exam date").fill("2027-03-01")
    expect(review.get_by_role("alert")).to_have_count(0)
    assert set(stored(review)["cards"]) == {"card-one", "card-two"}


def test_with_storage_blocked_review_works_and_can_be_exported(page):
    page.add_init_script("""Object.defineProperty(window, "localStorage", {
        get() { throw new DOMException("denied", "SecurityError"); },
    })""")
    open_review(page)
    expect(page.get_by_role("alert")).to_contain_text("blocks storage")
    button(page, "Close").click()
    learn_a_card(page)
    assert list(json.loads(export(page))["cards"]) == ["card-one"]


def test_parts_answered_on_two_devices_add_up(review, data):
    tasks = data("tasks/lecture")
    task = next(task for task in tasks if task["id"] == "exam-triangles")
    numbers = [f for part in task["parts"] for f in part["fields"] if f["kind"] == "NumberField"]
    for at, field in enumerate([numbers[-1], numbers[0]]):
        record = {"entries": {field["id"]: str(field["answer"])}, "checked": [field["id"]]}
        record |= {"points": field["points"], "possible": 4, "at": at}
        file = {"format": FORMAT, "version": 1, "tasks": {task["id"]: record}}
        review.reload()
        expect(import_file(review, json.dumps(file))).to_contain_text("1 task added or updated")
    merged = stored(review)["tasks"][task["id"]]
    assert set(merged["checked"]) == {numbers[0]["id"], numbers[-1]["id"]}
    assert merged["points"] == numbers[0]["points"] + numbers[-1]["points"]


def write_as_the_first_release(page, progress):
    page.evaluate("text => localStorage.setItem('bayesnotes-progress', text)", json.dumps(progress))
    page.reload()
    expect(button(page, "Start review")).to_be_visible()


def test_two_copies_on_a_host_both_inherit_the_shared_progress_and_then_part(
    review, site, site_url
):
    def copy(route):
        path = urlsplit(route.request.url).path.removeprefix("/other/")
        route.fulfill(path=site / (path + "index.html" if path.endswith("/") else path))

    write_as_the_first_release(review, json.loads(VERSION_1))
    assert json.loads(export(review)) == CONVERTED
    reset(review)
    review.reload()
    learn_a_card(review)

    other = review.context.new_page()
    other.route("**/other/**", copy)
    other.goto(urljoin(site_url, "/other/review/"))
    assert json.loads(export(other)) == CONVERTED
    reset(other)
    assert list(json.loads(export(review))["cards"]) == ["card-one"]


def test_only_the_new_work_of_a_tab_with_the_first_release_is_taken_after_a_reset(review):
    old = json.loads(VERSION_1)
    write_as_the_first_release(review, old)
    reset(review)
    old["questions"]["mc-two"] = {"right": True, "at": 1798000500000}
    old["tasks"]["exam-triangles"]["entries"]["a-boundary"] = "3"
    write_as_the_first_release(review, old)
    progress = stored(review)
    assert list(progress["questions"]) == ["mc-two"]
    assert [task["entries"] for task in progress["tasks"].values()] == [{"a-boundary": "3"}]
    assert (progress["cards"], progress["exam"], progress["examDate"]) == ({}, None, None)
