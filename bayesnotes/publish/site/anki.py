"""The cards as an Anki deck. Importing a later one updates the notes and doubles none."""

import copy
import hashlib
import io
import itertools
import re
import sqlite3
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import closing
from urllib.parse import urljoin, urlsplit

import genanki
from turbohtml import Element, Text

from bayesnotes.publish.assets.libraries import WEB
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.history.card_times import UNCHANGED
from bayesnotes.publish.site.deck import Item
from bayesnotes.publish.site.page import addresses, children

ADDRESS = f"{FOLDER}/bayesnotes.apkg"
OPTIONAL_ADDRESS = f"{FOLDER}/bayesnotes-optional.apkg"

# Anki knows notes by these ids and fields. To change one is to double every student's cards.
_NAME = "bayesnotes"
_MODEL_ID = 1_763_412_907
_FIELDS = ("Question", "Answer", "Source")

_STYLE = """
.card { max-width: 36em; margin: 1em auto; padding: 0 0.8em; font: 20px/1.45 Georgia, serif;
  text-align: left; background: var(--bn-paper); color: var(--bn-ink); }
a { color: var(--bn-accent); }
figure { margin: 1em 0; }
figure svg { width: 100%; max-width: 26em; height: auto; }
figcaption, .source { color: var(--bn-muted); font-size: 0.8em; }
.formula { overflow-x: auto; }
table { border-collapse: collapse; }
td, th { padding: 0.2em 0.6em; border-bottom: 1px solid var(--bn-grid); }
"""


def package(
    items: Iterable[Item], tex: Mapping[str, str], site_url: str | None, times: Mapping[str, int]
) -> bytes:
    """The .apkg file, with a subdeck for each lecture. Without `site_url`, links become text.

    `times` says when each card last changed.
    """
    model = _model()
    decks: dict[str, genanki.Deck] = {}
    stamps: dict[str, int] = {}
    cards = (item for item in items if item.kind == "card")
    for position, card in enumerate(cards):
        lecture = card.lecture
        if lecture.id not in decks:
            # Anki mixes the subdecks of a deck, so optional cards have another parent.
            parent = f"{_NAME} (optional)" if card.optional else _NAME
            decks[lecture.id] = genanki.Deck(_deck_id(lecture.id), f"{parent}::{lecture.title}")
        fields = [_for_anki(field, tex, site_url) for field in _fields(card)]
        guid = genanki.guid_for(_NAME, card.id)
        stamps[guid] = times.get(card.id, UNCHANGED)
        tags = [f"{_NAME}::{'-'.join(lecture.id.split())}"]
        decks[lecture.id].add_note(genanki.Note(model, fields, tags=tags, guid=guid, due=position))
    return _zipped(genanki.Package(list(decks.values())), stamps)


def _deck_id(lecture: str) -> int:
    return 2**30 + int(hashlib.sha256(lecture.encode()).hexdigest()[:7], 16)


def _model() -> genanki.Model:
    template = {
        "name": "Card",
        "qfmt": "{{Question}}",
        "afmt": '{{FrontSide}}<hr id="answer">{{Answer}}<p class="source">{{Source}}</p>',
    }
    fields = [{"name": name} for name in _FIELDS]
    return genanki.Model(_MODEL_ID, _NAME, fields, [template], css=_colours() + _STYLE)


def _colours() -> str:
    """The site's palette, which gives each colour first for the light theme, then for the dark."""
    files = "css/base/palette.css", "templates/partials/dark.html"
    palette = "".join((WEB / name).read_text("utf-8") for name in files)
    colours = re.findall(r"(--bn-[\w-]+): (#\w+);", palette)
    themes = {".card": dict(reversed(colours)), ".card.nightMode, .card.night_mode": dict(colours)}
    return "\n".join(
        f"{selector} {{ {' '.join(f'{name}: {value};' for name, value in theme.items())} }}"
        for selector, theme in themes.items()
    )


def _fields(card: Item) -> list[Element]:
    answer = copy.deepcopy(card.html)
    link = Element("a", {"href": card.url}, [Text(card.topic.title)])
    source = Element("p", None, [Text(f"{card.lecture.title}: "), link])
    return [children(answer)[0].extract(), answer, source]


def _for_anki(field: Element, tex: Mapping[str, str], site_url: str | None) -> str:
    for element, attribute, address in addresses(field):
        element.attrs[attribute] = url = urljoin(site_url or "", address)
        if element.tag == "a" and not urlsplit(url).scheme:
            element.unwrap()
    for math in field.select("math"):
        if source := tex.get(math.html):
            math.replace_with(Text(source))
    return field.inner_html.strip()


def _zipped(decks: genanki.Package, stamps: Mapping[str, int]) -> bytes:
    # genanki's own writer dates the archive's entries now, so that no two builds would agree.
    with closing(sqlite3.connect(":memory:")) as database:
        # The note type keeps its time too, since students edit its template.
        decks.write_to_db(database.cursor(), UNCHANGED, itertools.count(UNCHANGED * 1000))
        database.executemany("UPDATE notes SET mod = ?2 WHERE guid = ?1", stamps.items())
        database.commit()
        entries = {"collection.anki2": database.serialize(), "media": b"{}"}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in entries.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
