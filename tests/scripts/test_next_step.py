"""Simulated students follow the next step through a small course."""

from collections import Counter

import pytest

from tests.browser.modules import run

PAGES = [f"lectures/one/{name}/" for name in ("history", "rule", "areas", "mean", "summary")]
HISTORY, RULE, AREAS, MEAN, SUMMARY = PAGES
FAMILIES = [{"id": name, "title": name} for name in ("boxes", "bells", "tables")]
TAUGHT = {"words": SUMMARY, "rule": RULE, "areas": AREAS, "mean": MEAN}
SET_IN = {"rule": ["tables"], "areas": ["boxes", "bells"]}


def item(name, kind, skill, page):
    return {
        "id": name,
        "kind": kind,
        "skill": skill,
        "url": f"{page}#{name}",
        "topic": {"url": page},
    }


DECK = [
    *(item(f"{skill}{n}", "card", skill, page) for skill, page in TAUGHT.items() for n in range(4)),
    item("dates", "card", "words", HISTORY),
    *(item(f"proof{n}", "exercise", "mean", "practice/proofs/") for n in range(2)),
]
SKILLS = [
    {
        "id": skill,
        "title": skill,
        "read": [page],
        "tasks": {it: {f"{it}-{n}": ["a-x"] for n in range(40)} for it in SET_IN.get(skill, [])},
        "items": [it for it in DECK if it["skill"] == skill],
    }
    for skill, page in TAUGHT.items()
]
COURSE = {
    "pages": [{"url": url, "title": url, "lecture": "one"} for url in PAGES],
    "deck": DECK,
    "families": FAMILIES,
    "skills": SKILLS,
}
EMPTY = {"cards": {}, "questions": {}, "tasks": {}, "proofs": {}, "exam": None, "examDate": None}


@pytest.fixture(scope="module")
def call(tabs):
    page = tabs[1].new_page()
    return lambda module, name, *given: run(page, module, f"(m, it) => m.{name}(...it)", given)


@pytest.fixture
def follow(call):
    return lambda **student: call("../tests/follower.js", "follow", {"course": COURSE, **student})


def steps(student, kind):
    return [step["url"] for day in student["diary"] for step in day if step["kind"] == kind]


@pytest.mark.parametrize("stamina", [4, 200])
@pytest.mark.parametrize("fails", [[], ["areas"], ["words"], ["mean"], list(TAUGHT)], ids=str)
def test_a_follower_gets_through_everything_and_never_loops(follow, fails, stamina):
    student = follow(fails=fails, days=14, stamina=stamina)
    assert steps(student, "read") == PAGES
    progress = student["progress"]
    assert {*progress["cards"], *progress["proofs"]} == {it["id"] for it in DECK}
    assert steps(student, "paper")
    assert student["states"] == {it: "shaky" if it in fails else "secure" for it in TAUGHT}
    for day in student["diary"]:
        assert len(day) < 200
        assert max(Counter(it["url"] for it in day if it["url"] != "review/").values() or [0]) <= 3
    if stamina == 200:
        assert day[-1]["title"] == ("Take a break" if fails else "Every skill is secure")


def test_the_nearer_the_exam_the_less_is_read(follow):
    soon, eve, today = (follow(days=1, examDate=f"2027-01-0{day}") for day in (7, 5, 4))
    assert steps(soon, "read") == [RULE, AREAS, MEAN, SUMMARY]
    assert soon["diary"][0][0]["reason"].startswith("Your exam is in 3 days.")
    assert steps(eve, "task") and steps(eve, "paper") and not steps(eve, "read")
    assert [step["url"] for step in today["diary"][0]] == ["exam-guide/#last-hour"]
    assert follow(days=1, examDate="2027-01-03")["diary"] == follow(days=1)["diary"]


def test_the_end_of_a_page_leaves_a_reader_in_order_alone(call):
    def after(page, came_from, read):
        progress = EMPTY | {"read": {url: {"at": 1} for url in read}}
        visit = {"page": page, "from": came_from}
        return call("coach/next.js", "stepAfterPage", COURSE, progress, 2, visit)

    assert after(RULE, "", [HISTORY, RULE]) is None
    assert after(RULE, HISTORY, PAGES) is None
    assert after(RULE, "", PAGES)["kind"] == "task"
    assert after(SUMMARY, MEAN, PAGES[:-1])["kind"] == "task"


def test_new_cards_come_from_pages_read_and_older_progress_keeps_them_all(call):
    def new(**progress):
        return [
            it["id"] for it in call("review/piles.js", "piles", DECK, EMPTY | progress, 9)["unseen"]
        ]

    assert new(read={HISTORY: {"at": 1}}) == ["dates"]
    assert len(new()) == 17
    begun = {"rule0": {"at": 1, "state": 1, "grade": 1}}
    assert new(read={HISTORY: {"at": 1}}, cards=begun) == ["rule1", "rule2", "rule3", "dates"]


def test_a_mix_leans_towards_a_weak_skill_and_leaves_out_nothing(call):
    def drawn(*skills):
        lots = ((n + 0.5) / 30 for n in range(30))
        return Counter(
            call("coach/mix.js", "drawFamily", FAMILIES, skills, it)["id"] for it in lots
        )

    assert drawn() == {"boxes": 10, "bells": 10, "tables": 10}
    leaning = drawn({"state": "shaky", "need": 0.9, "families": ["bells", "boxes"]})
    assert leaning["bells"] > 15 > leaning["boxes"] > leaning["tables"] > 0


@pytest.mark.parametrize(("points", "done"), [([4], False), ([4, 3, 4], False), ([4, 4, 0], True)])
def test_the_route_asks_for_two_right_in_a_row(call, points, done):
    tasks = {f"tables-{n}": {"at": n, "points": it, "possible": 4} for n, it in enumerate(points)}
    progress = EMPTY | {"tasks": tasks}
    assert call("coach/route.js", "isDone", "practice/#tables", COURSE, progress, 9) is done


def test_failed_tasks_lead_to_their_page_and_then_back_to_them(call):
    missed = {f"bells-{n}": {"at": n, "first": {"a-x": {"right": False, "at": n}}} for n in (1, 2)}
    progress = EMPTY | {"tasks": missed}
    step = call("coach/next.js", "nextStep", COURSE, progress, 9)
    assert (step["url"], step["reason"]) == (AREAS, "2 recent mistakes in “areas”.")
    step = call("coach/next.js", "nextStep", COURSE, progress | {"read": {AREAS: {"at": 5}}}, 9)
    assert step["url"] == "practice/?skill=areas#bells"
