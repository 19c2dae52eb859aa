"""A finished page as a tree. Everything in this folder reads and completes pages in this form.

The parser follows the HTML standard, so SVG keeps its letter case and MathML its structure.
"""

import copy
import html
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urljoin

from mkdocs.structure import StructureItem, pages
from mkdocs.utils import get_relative_url
from turbohtml import Element, parse_fragment

from bayesnotes.publish.faults import ContentError

LECTURES, CONCEPTS = "lectures/", "concepts/"
HEADINGS = "h1[id], h2[id], h3[id]"
"""Selects the headings that start a section."""


@dataclass(frozen=True)
class Lecture:
    """A folder of pages, under its name in the navigation."""

    id: str
    title: str


@dataclass(frozen=True, eq=False)
class Page:
    """`url` is relative to the site's root, and `source` to the folder `docs`."""

    url: str
    source: str
    title: str
    lecture: Lecture
    body: Element
    meta: Mapping[str, Any] = field(default_factory=dict)

    @property
    def is_lecture(self) -> bool:
        return self.url.startswith(LECTURES)

    @property
    def is_optional(self) -> bool:
        """Whether it counts towards a student's exam only once they opt in."""
        return bool(self.meta.get("optional"))

    @property
    def is_concept(self) -> bool:
        return self.url.startswith(CONCEPTS) and self.url != CONCEPTS

    def from_root(self, link: str) -> str:
        """A link on this page, as seen from the site's root."""
        return link if link.startswith("/") else urljoin(f"/{self.url}", link).removeprefix("/")

    def link_to(self, url: str) -> str:
        """An address from the site's root, as a link on this page."""
        path, mark, anchor = url.partition("#")
        return get_relative_url(path, self.url) + mark + anchor

    def links(self, part: Element) -> list[str]:
        """Where the links in a part of this page lead, as seen from the site's root."""
        return [self.from_root(link.attr("href") or "") for link in part.select("a[href]")]

    def names(self, key: str) -> list[str]:
        """The names that the front matter lists under this key."""
        given = self.meta.get(key) or []
        names = given if isinstance(given, list) else [given]
        for name in names:
            if not isinstance(name, str | int | float):
                repair = "put it in quotation marks"
                raise ContentError(f"{self.source}: {name} in `{key}` is not a name; {repair}")
        return list(map(str, names))


def read(page: pages.Page) -> Page:
    """The model of a page that MkDocs has rendered."""
    source, body = page.file.src_uri, parse(page.content or "")
    for block in body.select(blocks()):
        # It would take in the rest of the page, and bring that along into the review.
        if block.source_location and not block.source_location.end_tag:
            name = block.attr("id") or kind(block)
            raise ContentError(f"{source}: a <{block.tag}> in {name} is never closed; close it")
    return Page(page.url, source, str(page.title), _lecture(page), body, page.meta)


def parse(markup: str) -> Element:
    """An element that holds this HTML."""
    return parse_fragment(markup, source_locations=True)


def blocks(*kinds: str) -> str:
    """Selects the blocks of these kinds, or of any, be they folded or open."""
    return ":is(details, div.admonition)" + (f":is(.{', .'.join(kinds)})" if kinds else "")


def kind(element: Element) -> str | None:
    """Which kind of block the element is, if it is one."""
    if element.tag != "details" and not element.has_class("admonition"):
        return None
    classes = (element.attr("class") or "").split()
    return next((name for name in classes if name != "admonition"), "note")


def children(element: Element) -> list[Element]:
    """Those that are elements, without the text between them."""
    return [child for child in element if isinstance(child, Element)]


def wording(element: Element) -> Element:
    """A copy of a heading, title or paragraph without its links, to stand elsewhere."""
    return copy.deepcopy(element).remove(".headerlink").strip_tags("a")


def plain_title(heading: Element) -> str:
    """A heading as text on one line."""
    return " ".join(wording(heading).text.split())


def addresses(part: Element) -> Iterable[tuple[Element, str, str]]:
    """Each link and each embedded file in a part: the element, its attribute, and the address."""
    for name in ("href", "src"):
        for element in part.select(f"[{name}]:not(svg *)"):
            yield element, name, element.attr(name) or ""


def prefix_ids(part: Element, prefix: str) -> None:
    """Keeps the ids in a part apart from those of other pages. Drawings still find their own."""
    for element in part.select("[id]"):
        element.attrs["id"] = f"{prefix}{element.attr('id')}"
    for element in part.select("svg *"):
        for name, value in element.attrs.items():
            if isinstance(value, str) and ("url(#" in value or name.endswith("href")):
                element.attrs[name] = value.replace("#", f"#{prefix}")


def _folders(entry: StructureItem) -> set[str]:
    if isinstance(entry, pages.Page):
        return {entry.file.src_uri.removeprefix(LECTURES).partition("/")[0].removesuffix(".md")}
    return {name for child in getattr(entry, "children", None) or () for name in _folders(child)}


def _lecture(page: pages.Page) -> Lecture:
    """Named after the outermost part of the navigation that holds this folder's pages alone."""
    (folder,) = _folders(page)
    own = [entry for entry in page.ancestors if _folders(entry) == {folder}]
    return Lecture(folder, html.unescape(str((own[-1] if own else page).title)))
