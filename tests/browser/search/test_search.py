"""What search finds. The files of queries are model-written and model-labelled."""

import json
import re
from functools import cache

import pytest

from bayesnotes.publish.site.search_index import ADDRESS, Entry
from tests.browser.modules import run
from tests.browser.search import scores


@pytest.fixture(scope="module")
def entries(site):
    return json.loads((site / ADDRESS).read_text("utf-8"))["entries"]


@pytest.fixture
def missed(page):
    def among(questions, places=1):
        found = zip(questions, scores.search(page, questions), strict=True)
        return [one.query for one, its in found if not one.is_met(its, places)]

    return among


def test_the_first_result_answers_the_question(missed):
    questions = scores.read(scores.TUNING)[::4]
    assert len(wrong := missed(questions)) < 0.23 * len(questions), wrong


def test_the_right_topic_comes_first(missed, site):
    questions = scores.topics(site)
    assert len(wrong := missed(questions)) < 0.12 * len(questions), wrong


def test_what_a_query_names_or_asks_for_leads(page):
    lecture = "lectures/decision-theory"
    leading = {
        "prior": "concepts/prior/",
        "pi_1": "concepts/prior/",
        "0-1 loss": f"{lecture}/setup/#def-zero-one-loss",
        "xb": "notation/#symbols",
        "proof of theorem 2": f"{lecture}/zero-one-loss/#proof-bayes-classifier",
        "bayes error formula": f"{lecture}/zero-one-loss/#bayes-error",
        "Formelsammlung": "formulas/",
        "Klausur": "exam-guide/",
        "Zusammenfassung": f"{lecture}/summary/",
    }
    found = scores.search(page, [scores.Question(query) for query in leading])
    assert [its["urls"][0] for its in found] == list(leading.values())


def test_the_questions_name_passages_that_exist(site):
    questions = scores.read(scores.TUNING) + scores.read(scores.HELD_OUT)
    assert not _nowhere(site, {url for question in questions for url in question.answers})


def test_every_signal_has_a_weight(page):
    (found,) = scores.search(page, scores.read(scores.TUNING)[:1])
    weights = run(page, "search/weights.js", "({ WEIGHTS }) => WEIGHTS")
    assert weights.keys() == found["candidates"][0][1].keys()


@pytest.fixture
def search(page):
    """Searches sections that are given as {address: (title, text)}."""

    def found(terms, sections, query):
        entries = [
            vars(Entry(url, title, "section", "", 1, text=text))
            for url, (title, text) in sections.items()
        ]
        script = """({ Engine }, [terms, entries, query]) => {
            const engine = new Engine(terms);
            for (const entry of entries) engine.add(entry);
            const { results, unknown, answered } = engine.search(query);
            return [results.map(({ entry }) => entry.url), unknown, answered];
        }"""
        return run(page, "search/engine.js", script, [terms, entries, query])

    return found


def test_a_name_works_wherever_its_term_is_and_an_unknown_word_is_told(search):
    terms = {"green tea": ["Grüntee"]}
    sections = {
        "heat": ("Water", "Green tea needs 80 degrees."),
        "time": ("Minutes", "Green tea steeps for two."),
        "cup": ("Cups", "Tea suits a green cup."),
    }
    urls, unknown, answered = search(terms, sections, "Gruentee Minutes")
    assert (urls[0], unknown, answered) == ("time", [], True)
    assert "cup" not in urls
    assert search(terms, sections, "Espresso cups") == [["cup"], ["Espresso"], False]


def test_two_names_of_a_term_find_each_other(search):
    sections = {"cools": ("Tea", "The heat falls."), "warms": ("Tea", "The heat rises.")}
    assert search({"increase": ["grow", "rise"]}, sections, "heat grows")[0][0] == "warms"


def test_a_term_that_search_skips_spoils_no_query(search):
    sections = {"heat": ("Water", "Boil the water.")}
    assert search({"definition": ["Begriff"]}, sections, "water Begriff")[0] == ["heat"]


def test_a_neighbour_helps_to_read_a_typo(search):
    sections = {"mock": ("Mock exam", "Sit it."), "real": ("Exam", "The exam is an exam.")}
    assert search({}, sections, "mok exam")[:2] == [["mock", "real"], []]


def test_a_section_and_its_theorem_are_one_result(page):
    (found,) = scores.search(page, [scores.Question("excess risk theorem 2")])
    both = {
        f"lectures/decision-theory/zero-one-loss/#{at}"
        for at in ("theorem-2", "thm-bayes-classifier")
    }
    assert both <= {url for url, _ in found["candidates"]}
    assert len(both & set(found["urls"])) == 1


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
        ["η ≥ 1/2", r"\eta \ge 1/2", "eta >= 1/2", "eta >= 0.5"],
        ["ŷ", r"\hat y", r"\hat{y}", "y hat", "yhat"],
        ["η̂", r"\hat\eta", "eta hat"],
        ["f∘", r"f^\circ", "f°", "f circle"],
    ]
    read = "({ words }, all) => all.map((same) => same.map((text) => words(text).join(' ')))"
    forms = [set(same) for same in run(page, "search/words.js", read, spellings)]
    assert [len(same) for same in forms] == [1] * len(spellings), forms
    assert len(set.union(*forms)) == len(spellings)


def test_typos_beginnings_and_compounds_are_read(page):
    read = """({ Vocabulary }, typed) => {
        const vocabulary = new Vocabulary();
        vocabulary.learn([], [["boundary"], ["bias"], ["verlust"], ["matrix"], ["entscheidung"]]);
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
    assert not _nowhere(site, [entry["url"] for entry in entries])


def _nowhere(site, urls):
    @cache
    def ids(path):
        html = (site / path / "index.html").read_text("utf-8")
        return {"", *re.findall(r' id="([^"]+)"', html)}

    return [url for url in urls if url.partition("#")[2] not in ids(url.partition("#")[0])]
