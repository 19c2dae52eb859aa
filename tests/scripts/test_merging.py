"""Random histories on two devices, merged by the site's code."""

import random

import pytest

from tests.browser.modules import run

ACTIONS = 4 * ["field"] + 2 * ["proof", "sit", "import"]
ACTIONS += ["blank", "hint", "question", "date", "paper", "discard", "read"]


def history(seed):
    """Times often coincide, and a device may write records as the first release does."""
    lot = random.Random(seed)
    events = [
        {
            "device": lot.randrange(2),
            "action": lot.choice(ACTIONS),
            "number": number,
            "at": number // 3,
            "id": lot.choice("xy"),
            "field": lot.choice("abc"),
            "entry": lot.choice(["", "1", "2", "3"]),
            "check": lot.random() < 0.6,
            "marks": lot.choices([0, 1, 1, None], k=lot.choice([0, 1, 2, 3, 3])),
            "right": lot.random() < 0.5,
            "day": lot.choice([None, "2027-02-15", "2027-03-01"]),
            "choice": lot.choice([None, "a", "b"]),
            "handIn": lot.random() < 0.3,
        }
        for number in range(lot.randrange(50))
    ]
    return {"released": [lot.random() < 0.3, lot.random() < 0.3], "events": events}


@pytest.fixture(scope="module")
def play(tabs):
    page = tabs[1].new_page()
    return lambda each: run(page, "../tests/two-devices.js", "({play}, it) => it.map(play)", each)


@pytest.fixture(scope="module")
def outcomes(play):
    return play([history(seed) for seed in range(500)])


def facts(progress):
    """Every answer and mark, by where it stands."""
    found = {("question", name): it["right"] for name, it in progress["questions"].items()}
    found |= {("read", page): it["at"] for page, it in progress.get("read", {}).items()}
    for name, task in progress["tasks"].items():
        for field, entry in task.get("entries", {}).items():
            found["answer", name, field] = entry
            found["marked", name, field] = entry if field in task["checked"] else None
    for name, proof in progress["proofs"].items():
        found["total", name] = proof.get("points")
        found |= {("step", name, step): mark for step, mark in enumerate(proof["marks"])}
    for paper in filter(None, [progress["exam"], *progress.get("papers", [])]):
        name = paper["questions"][0]["id"]
        found["paper", name] = paper["started"]
        found["handed in", name] = paper["handedIn"]
        found["choice", name] = paper["questions"][0]["choice"]
        found |= {("entry", name, f): it for f, it in paper["tasks"][0]["entries"].items()}
        found |= {("mark", name, s): it for s, it in enumerate(paper["proofs"][0]["marks"])}
    return {place: value for place, value in found.items() if value not in (None, "")}


def test_the_order_of_merging_does_not_matter(outcomes):
    for seed, outcome in enumerate(outcomes):
        assert outcome["merged"] == outcome["reversed"], seed


def test_merging_again_changes_nothing(outcomes):
    for seed, outcome in enumerate(outcomes):
        for again in outcome["again"]:
            assert again == outcome["merged"], seed


def test_nothing_is_made_up_and_only_a_discarded_paper_is_lost(outcomes):
    one_sided, lost = set(), 0
    for seed, outcome in enumerate(outcomes):
        a, b, merged = map(facts, [*outcome["devices"], outcome["merged"]])
        for place, value in merged.items():
            assert value in (a.get(place), b.get(place)), (seed, place)
        for kind, name, *_ in (a.keys() | b.keys()) - merged.keys():
            assert any(name in paper for paper in outcome["merged"]["discarded"]), (seed, kind)
            lost += 1
        one_sided |= {place[0] for place in a.keys() ^ b.keys()}
    assert len(one_sided) == 11, "the histories reach every kind of fact"
    assert lost > 20


def merged_after(play, *events):
    timed = [{**event, "at": at, "number": at} for at, event in enumerate(events)]
    return play([{"released": [False, False], "events": timed}])[0]["merged"]


@pytest.mark.parametrize(("meanwhile", "kept"), [([], []), ([False], ["b"]), ([True], ["b"])])
def test_a_discarded_paper_stays_only_if_it_went_on_elsewhere(play, meanwhile, kept):
    sit = {"device": 1, "action": "sit", "field": "a", "entry": "1", "choice": "b"}
    merged = merged_after(
        play,
        {"device": 0, "action": "paper"},
        {"device": 1, "action": "import"},
        *({**sit, "handIn": handed_in} for handed_in in meanwhile),
        {"device": 0, "action": "discard"},
    )
    assert merged["exam"]["questions"][0]["choice"] is None
    assert [paper["questions"][0]["choice"] for paper in merged.get("papers", [])] == kept


def test_answers_from_elsewhere_keep_a_paper_that_was_discarded_later(play):
    sit = {"action": "sit", "entry": "1", "handIn": False}
    merged = merged_after(
        play,
        {"device": 0, "action": "paper"},
        {"device": 1, "action": "import"},
        {**sit, "device": 1, "field": "a"},
        {**sit, "device": 0, "field": "b"},
        {"device": 0, "action": "discard"},
    )
    assert [paper["tasks"][0]["entries"] for paper in merged["papers"]] == [{"a": "1"}]


def test_the_earliest_try_and_the_earliest_help_are_kept(outcomes):
    def times(progress):
        tasks = progress["tasks"].items()
        tries = {(n, f): it["at"] for n, task in tasks for f, it in task.get("first", {}).items()}
        return tries | {
            (n, p, "help"): at for n, t in tasks for p, at in t.get("helped", {}).items()
        }

    disputed = 0
    for seed, outcome in enumerate(outcomes):
        a, b, merged = map(times, [*outcome["devices"], outcome["merged"]])
        assert merged == {key: min(it[key] for it in (a, b) if key in it) for key in a | b}, seed
        disputed += any(a[key] != b[key] for key in a.keys() & b.keys())
    assert disputed > 20


def test_the_later_answer_total_and_date_win_even_if_the_other_record_was_touched_last(play):
    field = {"action": "field", "id": "x", "check": True}
    proof = {"action": "proof", "id": "x"}
    events = [
        {"device": 0, **field, "field": "a", "entry": "early"},
        {"device": 0, **proof, "marks": [1, 1, 1]},
        {"device": 0, "action": "date", "day": "2027-03-01"},
        {"device": 1, **field, "field": "a", "entry": "late"},
        {"device": 1, **proof, "marks": [1, 0, 0]},
        {"device": 1, "action": "date", "day": "2027-02-15"},
        {"device": 0, **field, "field": "b", "entry": "last"},
        {"device": 0, **proof, "marks": [None]},
    ]
    merged = merged_after(play, *events)
    assert merged["tasks"]["x"]["entries"] == {"a": "late", "b": "last"}
    assert (merged["proofs"]["x"]["marks"], merged["proofs"]["x"]["points"]) == ([1, 0, 0], 1)
    assert merged["examDate"] == "2027-02-15"
