import json
import re
from pathlib import Path

import pytest

from bayesnotes.publish.site import concepts, deck
from bayesnotes.publish.site.page import parse

DOCS = Path(__file__).parents[3] / "docs"
TREES = "lectures/trees/"
LECTURE = """<h1 id="trees">Trees</h1><p><a href="../../concepts/pruning/">In passing</a></p>
<h2 id="cost">Cost</h2><p><a href="../../concepts/pruning/#def">Pruning</a> saves.</p>
<h2 id="pruning">Cutting back<a class="headerlink" href="#pruning">¶</a></h2>
<div class="admonition task" id="inside"><p class="admonition-title">Inside</p></div>
<h3 id="early">Early</h3>
<h2 id="depth">Depth</h2>
<h2 id="leaves">Leaves</h2>
<div class="admonition task" id="linking"><p class="admonition-title">Linking</p>
<div><p>First.</p></div><a href="../../concepts/pruning/">Prune</a></div>
<div class="admonition task" id="slipping"><p class="admonition-title">Slipping</p></div>
<div class="admonition task" id="other"><p class="admonition-title">Other</p></div>"""
CONCEPT = """<h1 id="pruning">Pruning</h1><p>It <a href="../cuts/">cuts</a> a tree.</p>
<p class="next-step"><a href="../../lectures/trees/#depth">Next</a></p>"""


def card(section):
    html = f"<details><summary>On {section}?</summary><p>The answer.</p></details>"
    topic = deck.Topic("", f"{TREES}#{section}")
    return deck.Item(section, "card", None, topic, f"{TREES}#card-{section}", parse(html)[0])


def slips(**counts):
    return [{"link": f"{TREES}#{name}"} for name, count in counts.items() for _ in range(count)]


@pytest.fixture
def completed(finished):
    """Gives the HTML of the concept page and of the index."""
    files = {
        "index": [
            {"id": name, "title": name, "optional": False}
            for name in ("often", "rarely", "pruning")
        ],
        "lecture": [{"id": "slipping", "parts": slips(cost=1)}],
        "often": slips(early=1, leaves=3),
        "rarely": slips(pruning=1, leaves=30),
        "pruning": [],
    }
    data = {f"data/tasks/{name}.json": json.dumps(it).encode() for name, it in files.items()}

    def complete(**meta):
        concept = finished("concepts/pruning/", CONCEPT, **meta)
        index = finished("concepts/", '<ul><li><a href="pruning/">Pruning</a></li></ul>')
        cards = [card(section) for section in ("early", "leaves", "depth")]
        concepts.complete([finished(TREES, LECTURE), concept, index], cards, data)
        return concept.body.inner_html, index.body.inner_html

    return complete


def listed(after, html):
    return re.findall(r'href="([^"]*)">([^<]*)', html.partition(after)[2].partition("</ul>")[0])


def test_sections_are_found_by_name_and_by_links_either_way(completed):
    assert listed("Read", completed()[0]) == [
        ("../../lectures/trees/#pruning", "Cutting back"),
        ("../../lectures/trees/#cost", "Cost"),
        ("../../lectures/trees/#depth", "Depth"),
    ]


def test_tasks_are_found_by_place_link_and_slips(completed):
    html, _ = completed()
    assert [name for _, name in listed("Worked tasks", html)] == ["Inside", "Linking", "Slipping"]
    assert listed("Practise", html) == [
        ("../../practice/#often", "often"),
        ("../../practice/#pruning", "pruning"),
    ]


def test_cards_are_listed_without_their_answers(completed):
    html, _ = completed()
    assert [name for _, name in listed("Cards and questions (2)", html)] == [
        "On early?",
        "On depth?",
    ]
    assert "The answer" not in html


def test_names_are_shown_as_text_and_keywords_are_not(completed):
    html, _ = completed(other_names=["a < b", 3], german=["Stutzen"], keywords=["secateurs"])
    assert "a &lt; b, 3" in html
    assert html.index('<dd lang="de">Stutzen') < html.index("next-step")
    assert "secateurs" not in html


def test_the_index_repeats_the_first_sentence(completed):
    assert '<a href="pruning/">Pruning</a> It cuts a tree.</li>' in completed()[1]


@pytest.mark.parametrize("path", sorted((DOCS / "concepts").glob("*.md")), ids=lambda it: it.stem)
def test_a_page_outside_the_navigation_has_a_way_in_and_a_way_on(path):
    if path.stem != "index":
        assert f"]({path.name})\n" in (path.parent / "index.md").read_text("utf-8")
        assert "{.next-step}" in path.read_text("utf-8")
