from types import SimpleNamespace

import pytest

from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.site.search_index import add_fold_ids, gather, page_entries, terms

PAGE = """<h1>Tea</h1><p>Warm.</p>
<h2 id="brewing">Brewing</h2><p class="slides">Slides 3–5</p><p>Wait.</p>
<details class="proof"><summary>Why</summary><p>Leaves swell.</p></details>
<details class="code"><summary>In Python</summary><p>brew()</p></details>
<h3 id="timing">Timing</h3><p>Minutes.</p>
<div class="admonition definition" id="def-steep"><p class="admonition-title">Steeping</p>
<p>To <strong>steep</strong> is to soak.</p></div>
<table><tbody><tr id="row-green"><td>Green</td><td>Two</td></tr></tbody></table>
<h2 id="test">Test</h2>
<details class="card" id="card-milk"><summary>Milk first?</summary><p>Never.</p></details>
<div class="admonition question" id="q-cup"><p class="admonition-title">Cups</p><p>Which cup?</p>
<div class="options"><details class="option right"><summary>China</summary></details></div></div>
<h2 id="private" data-search-exclude>Private</h2><p>Hidden.</p>"""


@pytest.fixture
def entries(finished):
    def by_anchor(meta=None):
        page = finished("lectures/tea/", PAGE, **meta or {})
        add_fold_ids(page)
        found = page_entries(page)
        return {entry.url.partition("#")[2]: entry for entry in found}

    return by_anchor


def test_previews_hold_no_answer_option_or_code(entries):
    assert {anchor: entry.text for anchor, entry in entries().items()} == {
        "": "Warm.",
        "brewing": "Wait.",
        "folded-1": "Leaves swell.",
        "timing": "Minutes. To steep is to soak.",
        "def-steep": "To steep is to soak.",
        "row-green": "Two",
        "card-milk": "",
        "q-cup": "Which cup?",
    }


def test_answers_and_every_slide_number_are_searched_unseen(entries):
    assert entries()["card-milk"].unseen == "Never."
    assert entries()["brewing"].unseen.strip() == "slide 3 slide 4 slide 5 Why."


def test_a_block_or_row_knows_where_it_stands_and_what_it_defines(entries):
    found = entries()
    assert found["def-steep"].names == ["steep"]
    assert found["row-green"].holder == found["def-steep"].holder == "lectures/tea/#timing"
    assert found["row-green"].context == "Tea Brewing Timing"


def test_a_card_lends_its_question_to_the_section_that_it_tests(finished):
    topic = SimpleNamespace(url="lectures/tea/#brewing")
    card = SimpleNamespace(url="lectures/tea/#card-milk", topic=topic)
    found = gather([finished("lectures/tea/", PAGE)], [card])
    assert {one.url: one.asked for one in found if one.asked} == {topic.url: " Milk first?"}


def test_a_link_lends_its_words_and_a_concept_page_claims_what_it_links_to(finished):
    link = '<h1>Time</h1><p>See <a href="../../lectures/tea/#timing">how long</a>.</p>'
    found = gather([finished("lectures/tea/", PAGE), finished("concepts/time/", link)], [])
    by_anchor = {one.url.partition("#")[2]: one for one in found}
    assert (by_anchor["timing"].asked, by_anchor["timing"].links) == (" how long.", 1)
    assert by_anchor["def-steep"].concepts == ["concepts/time/"]
    assert by_anchor["brewing"].concepts == []


def test_terms_come_from_the_glossary_and_the_concept_pages(finished):
    concept = page_entries(finished("concepts/black-tea/", "<h1>Tea</h1>", german=["Tee"]))
    assert terms("no: nein; 0", concept) == {"no": ["nein", "0"], "Tea": ["Tee", "black tea"]}


@pytest.mark.parametrize("glossary", ["cup: [mug]", "cup", "cup: a: b"])
def test_a_bad_glossary_is_named(glossary):
    with pytest.raises(ContentError, match=r"glossary\.yml"):
        terms(glossary, [])


def test_front_matter_names_boosts_and_excludes(entries):
    meta = {"other_names": ["chai"], "german": "Tee", "keywords": [1610], "search": {"boost": 0.5}}
    assert entries(meta)[""].names == ["chai", "Tee"]
    assert entries(meta)[""].keywords == ["1610"]
    assert entries(meta)["timing"].weight == 0.5
    assert entries({"search": {"exclude": True}}) == {}


@pytest.mark.parametrize(
    ("meta", "repair"),
    [
        ({"search": "no"}, "exclude: true"),
        ({"search": {"boost": "low"}}, "boost: 0.5"),
        ({"keywords": [{"tea": "green"}]}, "quotation marks"),
    ],
)
def test_bad_front_matter_names_the_repair(entries, meta, repair):
    with pytest.raises(ContentError, match=repair):
        entries(meta)
