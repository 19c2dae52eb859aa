"""What search finds. The files of queries are model-written and model-labelled."""

import csv
import json
import re
from functools import cache
from pathlib import Path

import pytest

from bayesnotes.publish.site.search_index import ADDRESS
from tests.browser.modules import run
from tests.browser.search import scores


@pytest.fixture(scope="module")
def entries(site):
    return json.loads((site / ADDRESS).read_text("utf-8"))["entries"]


@pytest.mark.parametrize(
    ("file", "allowed"), [("questions.tsv", 0.15), ("plain-questions.tsv", 0.28)]
)
def test_the_first_result_answers_the_question(page, file, allowed):
    listed = scores.read(Path(__file__).with_name(file))
    questions = [one for one in listed if one.half == "tuning"]
    found = scores.search(page, [question.query for question in questions])
    missed = [one.query for one, its in zip(questions, found, strict=True) if not one.is_met(its)]
    assert len(missed) < allowed * len(questions), missed


def test_the_right_topic_comes_first(page, site, entries):
    holders = {entry["url"]: entry["holder"] for entry in entries}

    @cache
    def passages(topic):
        html = (site / "concepts" / topic / "index.html").read_text("utf-8")
        linked = re.findall(r'href="../../(lectures/[^"]*#[^"]*)"', html.partition("<article")[2])
        return {f"concepts/{topic}/", *linked}

    def is_on(topic, url):
        return url and (url in passages(topic) or is_on(topic, holders.get(url)))

    with Path(__file__).with_name("topics.tsv").open(encoding="utf-8") as file:
        cases = list(csv.DictReader(file, delimiter="\t"))
    results = scores.search(page, [case["query"] for case in cases])
    for places, allowed in ((1, 21), (3, 8)):
        missed = [
            case["query"]
            for case, found in zip(cases, results, strict=True)
            if not any(
                is_on(topic, url)
                for topic in case["topic"].split()
                for url in found["urls"][:places]
            )
        ]
        assert len(missed) <= allowed, missed


def test_a_name_works_wherever_its_term_is_and_an_unknown_word_is_told(page):
    search = """({ Engine }, queries) => {
        const engine = new Engine({ "green tea": ["Grüntee"] });
        const blank = { kind: "section", weight: 1, context: "", unseen: "", asked: "", names: [] };
        engine.add({ ...blank, url: "heat", title: "Water", text: "Green tea needs 80 degrees." });
        engine.add({ ...blank, url: "time", title: "Minutes", text: "Green tea steeps for two." });
        engine.add({ ...blank, url: "cup", title: "Cups", text: "Tea suits a green cup." });
        return queries.map((query) => {
            const { results, unknown, answered } = engine.search(query);
            return [results.map(({ entry }) => entry.url), unknown, answered];
        });
    }"""
    named, unknown = run(page, "search/engine.js", search, ["Gruentee Minutes", "Espresso cups"])
    assert named[0][0] == "time"
    assert "cup" not in named[0]
    assert named[1:] == [[], True]
    assert unknown == [["cup"], ["Espresso"], False]


def test_two_names_of_a_term_find_each_other(page):
    search = """({ Engine }) => {
        const engine = new Engine({ increase: ["grow", "rise"] });
        const blank = { kind: "section", weight: 1, context: "", unseen: "", asked: "", names: [] };
        engine.add({ ...blank, url: "cools", title: "Tea", text: "The heat falls." });
        engine.add({ ...blank, url: "warms", title: "Tea", text: "The heat rises." });
        return engine.search("heat grows").results[0].entry.url;
    }"""
    assert run(page, "search/engine.js", search, None) == "warms"


def test_every_way_to_type_a_word_is_one_word(page):
    spellings = [
        ["η", "eta", r"\eta", "𝜂", "ETA"],
        ["R*", "R^*", "R^{*}", r"R^\ast", "R star", "rstar"],
        ["l01", "ℓ₀₁", r"\ell_{01}", "l_01"],
        ["l10", "ℓ⸤10⸥"],
        ["pi_1", "π₁", "pi1", r"\pi_{1}"],
        ["P(Y=1|x)", r"\mathbb{P}(Y = 1 \mid x)"],
        ["minimise", "minimize", "minimizing", "minimised"],
        ["neighbour", "neighbors"],
        ["Rückwärts", "Rueckwaerts", "ruckwarts"],
        ["Gauß", "gauss"],
        ["margin", "margins"],
        ["marginal"],
        ["move", "moves", "moving"],
        ["rats"],
        ["rate", "rates"],
        ["1/(1+a)", "1 / (1 + a)"],
        ["η ≥ 1/2", r"\eta \ge 1/2", "eta >= 1/2"],
    ]
    read = "({ words }, all) => all.map((same) => same.map((text) => words(text).join(' ')))"
    forms = [set(same) for same in run(page, "search/words.js", read, spellings)]
    assert [len(same) for same in forms] == [1] * len(spellings), forms
    assert len(set.union(*forms)) == len(spellings)


def test_typos_beginnings_and_compounds_are_read(page):
    read = """({ Vocabulary }, typed) => {
        const vocabulary = new Vocabulary();
        vocabulary.learn([], ["boundary", "bias", "verlust", "matrix", "entscheidung"]);
        const known = ({ readings }) => [...readings.keys()];
        return typed.map((word) => vocabulary.read([word]).flatMap(known));
    }"""
    expected = {
        "boundry": ["boundary"],
        "bais": ["bias"],
        "bou": ["boundary"],
        "verlustmatrix": ["verlust", "matrix"],
        "entscheidungsmatrix": ["entscheidung", "matrix"],
        "xyzzy": [],
    }
    assert run(page, "search/vocabulary.js", read, list(expected)) == list(expected.values())


def test_previews_hold_no_tex_code_or_answers(entries):
    for entry in entries:
        if entry["url"].startswith(("lectures/", "concepts/")):
            shown = f"{entry['title']} {entry['text']}"
            assert not re.search(r"\\[a-z]|[_^]\{|\$|assert |Not this one", shown), entry["url"]
    answers = [entry for entry in entries if entry["place"].startswith(("Card ·", "Solution ·"))]
    assert answers
    assert not any(entry["text"] for entry in answers)


def test_every_result_leads_somewhere(site, entries):
    for entry in entries:
        path, _, anchor = entry["url"].partition("#")
        html = (site / path / "index.html").read_text("utf-8")
        assert not anchor or f'id="{anchor}"' in html, entry["url"]
