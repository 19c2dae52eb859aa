import io
import sqlite3
import time
import zipfile
from contextlib import closing

import markdown
import pytest

from bayesnotes.publish.markdown.formula_sources import FormulaSources
from bayesnotes.publish.site import anki
from bayesnotes.publish.site.deck import Item, Topic
from bayesnotes.publish.site.page import Lecture, parse

CARD = r"""??? card "Is $a < \val{sample.quarter}$?" {#card-less}
    See [the page](lectures/trees/).

    $$
    x_1 > 0
    $$

    ![A line](figure:sample.figure)
"""


@pytest.fixture
def package(with_sample):
    def make(text=CARD, site_url=None, at=1_800_000_000):
        sources = FormulaSources()
        extensions = ["pymdownx.details", "bayesnotes.publish.extension", sources]
        html = parse(markdown.markdown(text, extensions=extensions)).select_one("details")
        lecture, topic = Lecture("trees", "Lecture 2"), Topic("Trees", "lectures/trees/")
        card = Item("card-less", "card", lecture, topic, "lectures/trees/#card-less", html)
        return anki.package([card], sources.tex, site_url, {"card-less": at})

    return make


def select(apkg, query):
    with zipfile.ZipFile(io.BytesIO(apkg)) as archive, closing(sqlite3.connect(":memory:")) as db:
        db.deserialize(archive.read("collection.anki2"))
        return db.execute(query).fetchall()


def fields(apkg):
    ((joined,),) = select(apkg, "SELECT flds FROM notes")
    return joined.split("\x1f")


def test_formulas_are_tex_for_mathjax_and_figures_are_included(package):
    question, answer, source = fields(package())
    assert question == r"Is \(a &lt; \frac{1}{4}\)?"
    assert r"\[x_1 &gt; 0\]" in answer
    assert '<svg role="img" aria-label="A line"' in answer
    assert source == "Lecture 2: Trees"


def test_links_are_absolute_or_else_plain_text(package):
    assert "See the page." in fields(package())[1]
    linked = fields(package(site_url="https://example.org/notes/"))[1]
    assert '<a href="https://example.org/notes/lectures/trees/">the page</a>' in linked


def test_an_edited_card_keeps_the_ids_that_students_have_and_gets_a_later_stamp(package):
    edited = package(CARD.replace("See", "Read"), at=1_800_000_060)
    query = "SELECT guid, mid, did, notes.mod FROM notes JOIN cards ON nid = notes.id"
    released = ("pG]wY0zn9}", 1763412907, 1117618291)  # these must never change
    assert select(package(), query) == [(*released, 1_800_000_000)]
    assert select(edited, query) == [(*released, 1_800_000_060)]


def test_two_builds_agree_byte_for_byte(package, monkeypatch):
    first = package()
    monkeypatch.setattr(time, "time", lambda: 2_000_000_000)
    assert package() == first


def test_the_published_deck_has_every_card_and_no_mathml(site, data):
    deck = data("deck")
    notes = [
        text for (text,) in select((site / anki.ADDRESS).read_bytes(), "SELECT flds FROM notes")
    ]
    assert len(notes) == sum(item["kind"] == "card" and not item["optional"] for item in deck)
    assert any(r"\(" in text for text in notes)
    assert not any("<math" in text or r"\val" in text for text in notes)
