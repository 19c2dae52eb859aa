"""A paper's link, and the choice of its items from a made-up stock."""

from collections import Counter

import pytest

from tests.browser.modules import run

BLANK = {
    "at": 0,
    "started": 0,
    "deadline": 28 * 60_000,
    "handedIn": None,
    "tasks": [{"id": "three-classes-99fcefba", "family": "three-classes", "entries": {}}],
    "proofs": [{"id": "proof-theorem-two", "marks": []}],
    "questions": [
        {"id": "mc-bayes-error", "options": list("2031"), "choice": None},
        {"id": "mc-box-prior", "variant": "00a1f3", "options": list("102"), "choice": None},
    ],
}
# People keep links, so this one must open for ever.
LINK = (
    "paper=1&minutes=28&task=three-classes-99fcefba&proof=proof-theorem-two"
    "&question=mc-bayes-error.2031&question=mc-box-prior.102.00a1f3&code=nw5f1g"
)
READ = """({readLink}, links) => links.map((link) => {
    try { return readLink(link) } catch (error) { return error.message }
})"""


@pytest.fixture(scope="module")
def tab(tabs):
    return tabs[1].new_page()


def sealed(text):
    code = sum(ord(c) * 131**power for power, c in enumerate(reversed(text))) % (36**6 - 1)
    digits = ("0123456789abcdefghijklmnopqrstuvwxyz"[code // 36**k % 36] for k in range(5, -1, -1))
    return f"{text}&code={''.join(digits)}"


def test_a_link_names_the_items_and_holds_no_answers_or_times(tab):
    sat = BLANK | {"at": 9, "started": 5, "deadline": BLANK["deadline"] + 5, "handedIn": 9}
    sat["tasks"] = [task | {"entries": {"a": "1/3"}} for task in BLANK["tasks"]]
    sat["proofs"] = [proof | {"marks": [1]} for proof in BLANK["proofs"]]
    sat["questions"] = [question | {"choice": "1"} for question in BLANK["questions"]]
    assert run(tab, "exam/link.js", "({linkOf}, it) => linkOf(it)", sat) == LINK
    assert run(tab, "exam/link.js", READ, [LINK, f"{LINK}).", "", "paper-proof"]) == [
        *[BLANK] * 2,
        *[None] * 2,
    ]


def test_every_cut_and_every_changed_letter_is_noticed(tab):
    places = range(len("paper"), len(LINK))
    links = [LINK[:end] for end in places] + [f"{LINK[:at]}Z{LINK[at + 1 :]}" for at in places]
    assert all("cut off or damaged" in it for it in run(tab, "exam/link.js", READ, links))


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("file=classes", "not the link of a paper"),
        (sealed("paper=2&minutes=30"), "newer version"),
        (sealed("paper=1&minutes=0&task=a-1"), "damaged"),
        (sealed("paper=1&minutes=30&task=a-1&task=a-1"), "damaged"),
        (sealed("paper=1&minutes=601&task=a-1"), "limit is 600 minutes"),
    ],
)
def test_a_foreign_link_is_refused_with_its_reason(tab, link, message):
    assert message in run(tab, "exam/link.js", READ, [link])[0]


TEACHES = {
    "p": "abc",
    "q": "d",
    "r": "ef",
    "s": "",
}  # a skill's families, of which a to d are shaped
DRAW = """({chooseItems}, {wish, stock, seen}) => {
    const tasksOf = async ({id}) => stock.tasks[id];
    const draw = () => chooseItems(wish, {...stock, tasksOf}, seen);
    let seed = 1;
    Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;
    return Promise.all(Array.from({length: 20}, draw));
}"""


def papers(tab, minutes=60, skills="", shaky="", seen=()):
    stock = {
        "skills": [
            {"id": name, "state": "shaky", "families": list(own)}
            | {"recent": [{"result": "wrong" if name in shaky else "right"}]}
            for name, own in TEACHES.items()
        ],
        "families": [{"id": name, "exam_shaped": name in "abcd"} for name in "abcdef"],
        "tasks": {
            name: [{"id": f"{name}-{n}", "parts": [{"skill": skill}]} for n in range(12)]
            for skill, own in TEACHES.items()
            for name in own
        },
        "deck": [{"id": f"{s}{n}", "kind": "question", "skill": s} for s in "prs" for n in range(9)]
        + [{"id": f"proof-{skill}", "kind": "exercise", "skill": skill} for skill in "pr"],
    }
    progress = {"tasks": {name: {"at": 1} for name in seen}, "proofs": {}, "questions": {}}
    wish = {"minutes": minutes, "skills": list(skills)}
    return run(tab, "exam/draw.js", DRAW, {"wish": wish, "stock": stock, "seen": progress})


@pytest.mark.parametrize(("minutes", "sizes"), [(30, [2, 0, 3]), (60, [3, 1, 6]), (90, [5, 1, 9])])
def test_a_paper_fills_its_time_with_different_families(tab, minutes, sizes):
    for paper in papers(tab, minutes):
        assert paper["minutes"] == minutes
        assert [len(paper[kind]) for kind in ("tasks", "proofs", "questions")] == sizes
        families = {task["id"][0] for task in paper["tasks"]}
        assert len(families) == sizes[0]
        assert len(families & set("abcd")) >= sizes[0] / 2


def test_a_shaky_skill_gets_its_weakest_family_though_that_was_done_most(tab):
    failed = {f"e-{n}" for n in range(4)}
    for paper in papers(tab, shaky="r", seen=failed):
        tasks = {task["id"] for task in paper["tasks"]}
        assert Counter(name[0] for name in tasks)["e"] == 1
        assert not tasks & failed
        assert Counter(question["skill"] for question in paper["questions"])["r"] >= 3


@pytest.mark.parametrize("minutes", [30, 60, 90])
@pytest.mark.parametrize("skills", ["p", "q", "s", "pq", "qs"])
def test_a_paper_has_all_of_the_chosen_skills_and_no_other(tab, minutes, skills):
    for paper in papers(tab, minutes, skills, shaky="r"):
        items = [*paper["tasks"], *paper["proofs"], *paper["questions"]]
        assert {item.get("parts", [item])[0]["skill"] for item in items} == set(skills)
        assert len({item["id"] for item in items}) == len(items)
        assert (
            paper["minutes"] == 18 if skills == "s" else minutes - 12 < paper["minutes"] <= minutes
        )
