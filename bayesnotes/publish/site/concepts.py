"""Completes each concept page with its other names and the sections, tasks and cards on it.

A section of a lecture is on a concept if its id is the page's name, or if either links to the
other. A card is on the concept if it sends you to such a section. So is a task that stands in one,
links to the concept, or explains many of its slips there. An optional chapter counts only
for the concepts whose own text links to it.
"""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from html import escape

from turbohtml import Element

from bayesnotes.publish.assets import practice_data
from bayesnotes.publish.site import deck
from bayesnotes.publish.site.page import CONCEPTS, HEADINGS, Page, blocks, children, wording

_PRACTICE = "practice/"
_TASKS = f"{blocks('task')}[id]"
_SLIP_SHARE = 0.1
"""A task with fewer of its slips on a concept only touches it."""


@dataclass(frozen=True)
class _Link:
    """`title` is HTML; `url` is relative to the site's root."""

    title: str
    url: str


@dataclass(frozen=True)
class _Section:
    link: _Link
    id: str
    parent: str  # the address of the h2 above an h3
    concepts: set[str]  # the addresses that it links to, outside its tasks
    optional: bool


@dataclass(frozen=True)
class _Task:
    link: _Link
    about: set[str]  # addresses of sections and concepts
    optional: bool


def complete(pages: Sequence[Page], items: Sequence[deck.Item], data: Mapping[str, bytes]) -> None:
    """Adds to the concept pages and their index. `data` are the files of the practice tasks."""
    concepts = {page.url: page for page in pages if page.is_concept}
    index = next((page for page in pages if page.url == CONCEPTS), None)
    if index:
        _add_meanings(index, concepts)
    lectures = [page for page in pages if page.is_lecture]
    sections = [section for page in lectures for section in _sections(page)]
    slips = {task["id"]: _slipped(json.dumps(task)) for task in _read(data, "lecture")}
    tasks = [task for page in lectures for task in _tasks(page, slips)]
    families = list(_families(data))
    optional = {page.url for page in lectures if page.is_optional}
    for page in concepts.values():
        beyond = bool(optional & _pages(page.links(page.body)))
        own = _own_sections(page, [it for it in sections if beyond or not it.optional])
        about = {page.url, *(section.link.url for section in own)}
        worked, fresh = (
            [task.link for task in each if task.about & about and (beyond or not task.optional)]
            for each in (tasks, families)
        )
        links = [
            _row(page, "Read", [section.link for section in own if section.parent not in about]),
            _row(page, "Worked tasks", worked),
            _row(page, "Practise", fresh),
            _row(page, "Look up", [_Link("All concepts", index.url)] if index else []),
        ]
        cards = [_Link(_title(item.html), item.url) for item in items if item.topic.url in about]
        if next_step := page.body.select_one("p.next-step"):
            next_step.insert_adjacent_html("beforebegin", _names(page))
        else:
            page.body.insert_adjacent_html("beforeend", _names(page))
        page.body.insert_adjacent_html(
            "beforeend",
            '\n<nav class="concept-links" aria-label="More on this concept" data-search-exclude>'
            f"<dl>{''.join(links)}</dl>{_folded(page, cards)}</nav>",
        )


def _add_meanings(index: Page, concepts: Mapping[str, Page]) -> None:
    """A list item that only links to a concept gets that page's first paragraph."""
    for item in index.body.select("li:has(> a[href])"):
        page = concepts.get(index.links(item)[0])
        if page and len(item) == 1 and (first := page.body.select_one("p:not([class])")):
            item.add_class("concept-entry")
            item.insert_adjacent_html("beforeend", f" {wording(first).inner_html}")


def _by_heading(page: Page, selector: str) -> list[tuple[Element, list[Element]]]:
    """Each heading, with what the selector finds up to the next."""
    found: list[tuple[Element, list[Element]]] = []
    for element in page.body.select(f"{HEADINGS}, {selector}"):
        if element.matches(HEADINGS):
            found.append((element, []))
        elif found:
            found[-1][1].append(element)
    return found


def _sections(page: Page) -> Iterator[_Section]:
    above = ""
    for heading, links in _by_heading(page, f"a[href]:not({_TASKS} *)"):
        anchor = heading.attr("id") or ""
        link = _Link(wording(heading).inner_html, f"{page.url}#{anchor}")
        urls = (page.from_root(each.attr("href") or "") for each in links)
        # A page's opening mentions concepts that it does not teach.
        linked = set() if heading.tag == "h1" else _pages(urls)
        yield _Section(link, anchor, above if heading.tag == "h3" else "", linked, page.is_optional)
        if heading.tag == "h2":
            above = link.url


def _own_sections(page: Page, sections: Sequence[_Section]) -> list[_Section]:
    """The sections on a concept, the one named after it first."""
    name, linked = page.url.removeprefix(CONCEPTS).rstrip("/"), page.links(page.body)
    urls = {
        section.link.url
        for section in sections
        if section.id == name or section.link.url in linked or page.url in section.concepts
    }
    own = [section for section in sections if {section.link.url, section.parent} & urls]
    return sorted(own, key=lambda section: section.id != name)


def _tasks(page: Page, slips: Mapping[str, set[str]]) -> Iterator[_Task]:
    for heading, tasks in _by_heading(page, _TASKS):
        for task in tasks:
            name = task.attr("id") or ""
            about = {f"{page.url}#{heading.attr('id')}", *slips.get(name, ())}
            about |= _pages(page.links(task))
            yield _Task(_Link(_title(task), f"{page.url}#{name}"), about, page.is_optional)


def _families(data: Mapping[str, bytes]) -> Iterator[_Task]:
    for family in _read(data, "index"):
        name = family["id"]
        about = {
            f"{CONCEPTS}{name}/",
            *_slipped(data[f"{practice_data.FOLDER}/{name}.json"].decode()),
        }
        link = _Link(escape(family["title"]), f"{_PRACTICE}#{name}")
        yield _Task(link, about, bool(family["optional"]))


def _read(data: Mapping[str, bytes], name: str) -> list[dict[str, str]]:
    return list(json.loads(data[f"{practice_data.FOLDER}/{name}.json"]))


def _slipped(tasks: str) -> set[str]:
    """The sections that explain a good share of the slips in these tasks, given as JSON."""
    counts = Counter(re.findall(r'"link": ?"([^"]+)"', tasks))
    return {url for url, count in counts.items() if count >= _SLIP_SHARE * counts.total()}


def _pages(urls: Iterable[str]) -> set[str]:
    return {url.partition("#")[0] for url in urls}


def _title(block: Element) -> str:
    return wording(children(block)[0]).inner_html


def _names(page: Page) -> str:
    rows = []
    for key, label, language in (("other_names", "Also called", "en"), ("german", "German", "de")):
        if listed := escape(", ".join(page.names(key))):
            rows.append(f'<dt>{label}</dt><dd lang="{language}">{listed}</dd>')
    return f'<dl class="concept-names">{"".join(rows)}</dl>\n' if rows else ""


def _list(page: Page, links: Iterable[_Link]) -> str:
    entries = (f'<li><a href="{page.link_to(link.url)}">{link.title}</a></li>' for link in links)
    return f"<ul>{''.join(entries)}</ul>"


def _row(page: Page, label: str, links: Sequence[_Link]) -> str:
    return f"<dt>{label}</dt><dd>{_list(page, links)}</dd>" if links else ""


def _folded(page: Page, cards: Sequence[_Link]) -> str:
    summary = f"<summary>Cards and questions ({len(cards)})</summary>"
    return f"<details>{summary}{_list(page, cards)}</details>" if cards else ""
