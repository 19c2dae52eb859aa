"""The short answer that a search result shows, in the page's own words and formulas."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import takewhile
from pathlib import PurePosixPath

from markdown.extensions.toc import unique
from turbohtml import Element

from bayesnotes.publish.site.page import HEADINGS, Page, blocks, children, parse, wording
from bayesnotes.publish.site.page_text import is_unread, line

LONGEST = 360  # characters, which are about eight lines on a phone

_STATING = blocks("definition", "theorem", "lemma", "recipe", "idea", "trap", "exam", "card")
# A student wants to try these first.
_WITHHELD = blocks("task", "exercise", "question", "solution", "step")
_PROSE = "p:not([class]), ul, ol, .formula"
_REFERENCE = r"\s*See <a [^>]*>[^<]*</a>\."


def add_row_ids(page: Page) -> None:
    """Names each row of a table after its first cell, so that a result can open it."""
    taken = {element.attr("id") or "" for element in page.body.select("[id]")}
    for row in _open(page, "tbody > tr:not([id], .card *)"):
        cell = unicodedata.normalize("NFKC", re.sub("[*∗]", " star ", line(children(row)[0])))
        words = re.findall("[a-z0-9]+", re.sub(r"[^ -~]", _spelled, cell).lower())
        row.attrs["id"] = unique("-".join(["row", *words[:6]]), taken)


def short_answers(page: Page) -> dict[str, str]:
    """HTML for the address of each row, block, section and concept that has a short answer."""
    found = {row: _meaning(row) for row in _open(page, "tr[id]")}
    for block in _open(page, f"{_STATING}[id]"):
        found[block] = _opening(children(block)[1:])
    for heading in _open(page, HEADINGS):
        found[heading] = _first_formula(_section(heading))
    answers = {f"{page.url}#{part.attr('id')}": answer for part, answer in found.items()}
    if page.is_concept and (title := page.body.select_one("h1")):
        # The block that is named after the concept, or else the sentence that says what it is.
        name = PurePosixPath(page.url).name
        stated = answers.get(f"{page.url}#def-{name}") or answers.get(f"{page.url}#thm-{name}")
        answers[page.url] = stated or _opening(_section(title)[:1])
    return {url: answer for url, answer in answers.items() if answer}


def _open(page: Page, selector: str) -> Iterator[Element]:
    return (part for part in page.body.select(selector) if not part.closest(_WITHHELD))


def _spelled(sign: re.Match[str]) -> str:
    """A Greek letter's name. Other signs only part words."""
    name = unicodedata.name(sign[0], "")
    return f" {name.split()[-1]} " if name.startswith("GREEK") else " "


def _section(heading: Element) -> list[Element]:
    later = (part for part in heading.next_siblings if isinstance(part, Element))
    own = takewhile(lambda part: not part.matches(HEADINGS), later)
    return [part for part in own if not is_unread(part)]


def _meaning(row: Element) -> str:
    """The cells after the first. Where there are several, each has its column's head."""
    cells, table = children(row)[1:], row.closest("table")
    heads = table.select("thead th")[1:] if table and len(cells) > 1 else []
    labels = [f"<i>{wording(head).inner_html}:</i> " for head in heads] or [""] * len(cells)
    pairs = zip(labels, cells, strict=False)
    lines = (f"<p>{label}{wording(cell).inner_html}</p>" for label, cell in pairs if line(cell))
    return "".join(lines) if len(line(row)) <= LONGEST else ""


def _first_formula(parts: list[Element]) -> str:
    """With the paragraph that leads to it, which says what it is a formula for."""
    at = next((at for at, part in enumerate(parts) if part.has_class("formula")), 0)
    return _opening(parts[at - 1 : at + 1]) if at else ""


def _opening(parts: list[Element]) -> str:
    """As many of the first parts as are short together, up to the end of a sentence."""
    prose = list(takewhile(lambda part: part.matches(_PROSE), parts))
    length = end = 0
    for count, part in enumerate(prose, 1):
        length += len(text := line(part))
        if length > LONGEST:
            break
        if re.search(r"[.?!][)”]?$", text) or (count == len(parts) and not text.endswith(":")):
            end = count
    shown = (parse(re.sub(_REFERENCE, "", part.html)) for part in prose[:end])
    return "".join(wording(part).inner_html for part in shown).replace("<p></p>", "")
