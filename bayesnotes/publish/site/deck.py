"""Gathers the cards, questions and exercises of all pages, for review, the mock exam and Anki."""

import copy
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from turbohtml import Element

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.markdown.blocks import STUDIED
from bayesnotes.publish.markdown.variants import ID_MARK
from bayesnotes.publish.site.page import (
    HEADINGS,
    Lecture,
    Page,
    addresses,
    blocks,
    kind,
    plain_title,
    prefix_ids,
)

ADDRESS = f"{FOLDER}/data/deck.json"
VARIANTS_ADDRESS = f"{FOLDER}/data/variants.json"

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
    optional: bool = False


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


def files(items: Iterable[Item], variants: Mapping[str, Mapping[str, str]]) -> dict[str, bytes]:
    """What the browser loads, by address. The deck only names the variants, and so stays small."""
    deck = [
        vars(item) | {"html": item.html.html, "variants": list(variants.get(item.id, ()))}
        for item in items
    ]
    return {ADDRESS: compact.as_json(deck), VARIANTS_ADDRESS: compact.as_json(variants)}


def take_variants(pages: Iterable[Page]) -> dict[str, dict[str, str]]:
    """Takes the questions' variants off the pages. Gives their HTML by id and name."""
    taken: dict[str, dict[str, str]] = {}
    for page in sorted(pages, key=lambda page: not page.is_lecture):
        for block in page.body.select(f'[id*="{ID_MARK}"]'):
            block.attrs["id"], _, name = (block.attr("id") or "").partition(ID_MARK)
            _make_portable(block, page)
            taken.setdefault(block.attr("id") or "", {}).setdefault(name, block.html)
            block.extract()
    return taken


def _make_portable(block: Element, page: Page) -> None:
    for element, attribute, address in addresses(block):
        element.attrs[attribute] = page.from_root(address)
    for drawing in block.select("svg"):  # those of different pages will meet on one
        prefix_ids(drawing, f"{block.attr('id')}-")


def _item(block: Element, page: Page, by_url: dict[str, Page]) -> Item:
    name = block.attr("id") or ""
    links = (url.partition("#") for url in page.links(block))
    read = ((by_url[url], at) for url, _, at in links if url in by_url and by_url[url].is_lecture)
    taught, anchor = next(read, (page, ""))
    _make_portable(block, page)
    home = page if page.is_lecture else taught
    topic, url = _topic(taught, anchor), f"{page.url}#{name}"
    return Item(name, kind(block) or "", home.lecture, topic, url, block, optional=home.is_optional)


def _topic(page: Page, anchor: str) -> Topic:
    headings = page.body.select(HEADINGS)
    named = [heading for heading in headings if heading.attr("id") == anchor] or headings
    title = plain_title(named[0]) if named else page.title
    return Topic(title, f"{page.url}#{anchor}" if anchor else page.url)
