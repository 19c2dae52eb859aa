"""An optional chapter stays out of a student's exam preparation until they opt in."""

import json
import sqlite3
import zipfile
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.modules import run
from tests.browser.study.storage import FORMAT, store

CHAPTER = "lectures/beyond/"
SWITCH = "in my exam preparation"
MISSED = {"right": False, "at": 1}


def begin(page, **progress):
    store(page, {"format": FORMAT, "version": 2, **progress})


def test_all_of_the_chapter_is_optional_and_nothing_else(data):
    for name, address in (
        ("deck", "url"),
        ("pages", "url"),
        ("skills", "url"),
        ("tasks/index", "link"),
    ):
        for each in data(name):
            assert each["optional"] == each[address].startswith(CHAPTER), each[address]
    for skill in data("skills"):
        assert all(it["url"].startswith(CHAPTER) == skill["optional"] for it in skill["items"])


def test_the_switch_brings_in_skills_due_cards_and_formulas(page):
    begin(page, questions={"mc-reject-never": MISSED})
    for included in (False, True, False):
        page.goto("review/")
        page.get_by_label(SWITCH).set_checked(included)
        expect(page.locator("[data-skill=guide-error]")).to_be_visible()
        expect(page.locator("[data-skill=skill-reject]")).to_have_count(int(included))
        expect(page.get_by_role("button", name="Retry my mistakes")).to_have_count(int(included))
        expect(page.locator("#review-lecture [value=beyond]")).to_have_count(int(included))
        page.goto("formulas/", wait_until="networkidle")
        expect(page.locator("#thm-reject-rule")).to_be_visible(visible=included)


@pytest.mark.parametrize("included", [False, True])
def test_papers_and_the_next_step_follow_the_switch(page, data, included):
    pages, deck = (data(name) for name in ("pages", "deck"))
    # Only the chapter is left to do, so it would be the first choice.
    begin(
        page,
        read={it["url"]: {"at": 1} for it in pages if not it["optional"]},
        questions={it["id"]: {"right": True, "at": 9} for it in deck if not it["optional"]},
        optional={"included": included, "at": 1},
    )
    paper = run(page, "exam/paper.js", "(m) => m.drawPaper({minutes: 60, skills: []})")
    drawn = {it["id"] for it in paper["questions"]}
    assert bool(drawn & {it["id"] for it in deck if it["optional"]}) == included
    step = """async ({loadCourse}, progress) => {
        const {nextStep} = await import("../assets/bayesnotes/js/coach/next.js");
        return nextStep({...await loadCourse(), deck: [], families: []}, progress, 9);
    }"""
    progress = run(page, "progress/store.js", "(m) => m.readProgress()")
    assert (run(page, "coach/next-view.js", step, progress)["url"] == CHAPTER) == included


def test_an_optional_family_is_neither_listed_nor_mixed_in_but_opens_by_link(page, data):
    families = [it | {"optional": it["id"] != "boxes"} for it in data("tasks/index")]
    page.route("**/tasks/index.json", lambda route: route.fulfill(json=families))
    page.goto("practice/")
    expect(page.locator("[data-family]")).to_have_count(1)
    for link, family in (("mix", "boxes"), ("mix", "boxes"), ("triangles", "triangles")):
        page.evaluate("(link) => { location.hash = link }", link)
        page.wait_for_url(f"**/#{family}-*")
    begin(page, optional={"included": True, "at": 1})
    page.goto("practice/")
    expect(page.locator("[data-family]")).to_have_count(len(families))


def test_neither_links_nor_print_lead_from_the_lecture_into_the_chapter(page):
    for address in ("lectures/decision-theory/summary/", "practice/", "print/decision-theory/"):
        page.goto(address)
        expect(page.locator(":is(article, footer) a[href*='beyond/']")).to_have_count(0)
    page.goto(CHAPTER)
    expect(page.locator(".md-footer__link--next")).to_contain_text("Declining to decide")


def test_anki_gets_the_chapter_in_another_file_under_another_parent(site):
    def decks(name):
        archive = zipfile.ZipFile(site / f"assets/bayesnotes/{name}.apkg")
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(archive.read("collection.anki2"))
            (listed,) = database.execute("SELECT decks FROM col").fetchone()
        return {deck["name"] for deck in json.loads(listed).values()} - {"Default"}

    assert decks("bayesnotes") == {"bayesnotes::Primer", "bayesnotes::Lecture 1.1"}
    assert decks("bayesnotes-optional") == {"bayesnotes (optional)::Beyond the lecture"}


def test_a_merge_keeps_the_later_choice(page):
    merge = """({emptyProgress, mergeProgress}, sides) =>
        mergeProgress(...sides.map((side) => ({...emptyProgress(), ...side}))).optional"""
    on, off = ({"optional": {"included": at == 1, "at": at}} for at in (1, 2))
    for earlier, later in ((on, off), ({}, on)):
        for sides in ([earlier, later], [later, earlier]):
            assert run(page, "progress/format.js", merge, sides) == later["optional"]


def test_no_task_of_the_chapter_counts_for_a_required_skill_or_fits_a_paper(data):
    optional = [it for it in data("tasks/index") if it["optional"]]
    assert not any(it["exam_shaped"] for it in optional)
    practised = {True: set(), False: set()}
    for skill in data("skills"):
        practised[skill["optional"]] |= {*skill["tasks"]}
    names = {it["id"] for it in optional}
    assert names and names <= practised[True] - practised[False]


def test_a_concept_of_the_lecture_offers_no_optional_family(page, data):
    optional = [it["id"] for it in data("tasks/index") if it["optional"]]
    links = ", ".join(f"article a[href$='practice/#{name}']" for name in optional)
    for concept, count in (("prior", 0), ("bayes-risk", 0), ("reject-option", 1)):
        page.goto(f"concepts/{concept}/")
        expect(page.locator(links)).to_have_count(count)


def test_only_the_chapters_own_concepts_link_to_it(site):
    texts = {it.parent.name: it.read_text("utf-8") for it in site.glob("concepts/*/index.html")}
    articles = {
        name: text.split("<article")[1].split("</article")[0] for name, text in texts.items()
    }
    leading = {name for name, text in articles.items() if CHAPTER in text}
    assert leading == {name for name, text in articles.items() if "beyond Lecture 1.1" in text}
    assert "reject-option" in leading and "likelihood-ratio" not in leading
