"""Gathers the cards, questions and exercises of all pages, for review, the mock exam and Anki."""

import copy
import json
from collections.abc import Iterable
from dataclasses import dataclass

from turbohtml import Element

from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown.blocks import STUDIED
from bayesnotes.publish.site.page import (
    HEADINGS,
    Lecture,
    Page,
    addresses,
    blocks,
    kind,
    prefix_ids,
    wording,
)

UNCHANGED = 1_798_282_836
"""The time of the first release's deck. A card has it until the history shows a change."""

ADDRESS = f"{FOLDER}/data/deck.json"

_GUIDES = "contributing/"  # their cards only show the syntax


@dataclass(frozen=True)
class Topic:
    """The section to reread."""

    title: str
    url: str


@dataclass(frozen=True)
class Item:
    """A card, question or exercise. Addresses, also in `html`, are relative to the site's root."""

    id: str
    kind: str
    lecture: Lecture
    topic: Topic
    url: str
    html: Element
    skill: str = ""


def gather(pages: Iterable[Page]) -> list[Item]:
    """Every block once, in the order of the pages. One that several show belongs to its lecture."""
    by_url = {page.url: page for page in pages if not page.url.startswith(_GUIDES)}
    items: dict[str, Item] = {}
    for page in sorted(by_url.values(), key=lambda page: not page.is_lecture):
        for block in page.body.select(f"{blocks(*STUDIED)}[id]"):
            item = _item(copy.deepcopy(block), page, by_url)
            first = items.setdefault(item.id, item)
            # The checks compare the Markdown files, but a notebook can hold a card too.
            if first.html.text.split() != item.html.text.split():
                raise ContentError(
                    f"{page.source}: the id {item.id} is taken by {first.url}; "
                    "give the new block an id of its own"
                )
    return list(items.values())


def as_json(items: Iterable[Item]) -> bytes:
    """The file that the browser loads."""
    data = [vars(item) | {"html": item.html.html} for item in items]
    return json.dumps(data, default=vars, ensure_ascii=False, separators=(",", ":")).encode()


def _item(block: Element, page: Page, by_url: dict[str, Page]) -> Item:
    name = block.attr("id") or ""
    links = (url.partition("#") for url in page.links(block))
    read = ((by_url[url], at) for url, _, at in links if url in by_url and by_url[url].is_lecture)
    taught, anchor = next(read, (page, ""))
    for element, attribute, address in addresses(block):
        element.attrs[attribute] = page.from_root(address)
    for drawing in block.select("svg"):  # those of different pages will meet on one
        prefix_ids(drawing, f"{name}-")
    lecture = (page if page.is_lecture else taught).lecture
    return Item(
        name, kind(block) or "", lecture, _topic(taught, anchor), f"{page.url}#{name}", block
    )


def _topic(page: Page, anchor: str) -> Topic:
    headings = page.body.select(HEADINGS)
    named = [heading for heading in headings if heading.attr("id") == anchor] or headings
    title = " ".join(wording(named[0]).text.split()) if named else page.title
    return Topic(title, f"{page.url}#{anchor}" if anchor else page.url)
