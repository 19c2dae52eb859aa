"""What search can find: the passages of all pages as text, and the other names of terms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

import yaml
from turbohtml import Element

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.cache import cached_data, code_digest, digest
from bayesnotes.publish.faults import ContentError
from bayesnotes.publish.site import deck
from bayesnotes.publish.site.page import LECTURES, Page, blocks, children, kind
from bayesnotes.publish.site.page_text import is_unread, line
from bayesnotes.publish.site.search_answers import short_answers

ADDRESS = f"{FOLDER}/data/search.json"
GLOSSARY = "glossary.yml"

_NAME_KEYS = ("other_names", "german")
_HEADINGS = ("h1", "h2", "h3", "h4")
_LEFT_OUT = {"code", "step"}
_ANSWERS = {"card", "solution"}
_ASKING = {"card", "question", "exercise", "task", "solution"}


@dataclass
class Entry:
    """A passage: what a result opens. Addresses are relative to the site's root."""

    url: str
    title: str
    kind: str  # concept, page, section, row, or the kind of block
    place: str  # shown with the title: the kind of block, and the page
    weight: float
    holder: str = ""  # the address of the section or block that it stands in
    holds: list[str] = field(default_factory=list)  # the kinds of the blocks in it
    concepts: list[str] = field(default_factory=list)  # the concept pages that send readers to it
    links: int = 0  # how often the lectures and concept pages link to it
    context: str = ""  # the headings above it, and its concept
    text: str = ""
    unseen: str = ""  # searched but never previewed: answers, tables, tasks and slide numbers
    asked: str = ""  # the cards and questions that test it, and the links that lead to it
    names: list[str] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    answer: str = ""

    def inner(self, url: str, title: str, its_kind: str, page: str) -> "Entry":
        """A passage that stands in this one."""
        label = "" if its_kind in ("section", "row") else its_kind
        place = f"{label.capitalize()} · {page}" if label else page
        context = f"{self.context} {self.title} {label}".strip()
        return Entry(url, title, its_kind, place, self.weight, self.url, context=context)


def add_fold_ids(page: Page) -> None:
    """Gives an id to each folded block that is searched, so that a result can open it."""
    unnamed = page.body.select("details[class]:not([id], .option)")
    for number, block in enumerate((one for one in unnamed if kind(one) not in _LEFT_OUT), 1):
        block.attrs["id"] = f"folded-{number}"


def gather(pages: Sequence[Page], items: Iterable[deck.Item]) -> list[Entry]:
    """The entries of all pages, with what they take from each other."""
    entries = [entry for page in pages for entry in _stored_entries(page)]
    by_url = {entry.url: entry for entry in entries}
    for item in items:
        if (own := by_url.get(item.url)) and (tested := by_url.get(item.topic.url)):
            tested.asked += f" {own.title}"
    for page in pages:
        if page.url in by_url and (page.is_lecture or page.is_concept):
            _follow_links(page, by_url)
    for entry in entries:
        if holder := by_url.get(entry.holder):
            entry.concepts = entry.concepts or holder.concepts
    return entries


def _follow_links(page: Page, by_url: Mapping[str, Entry]) -> None:
    """A link lends its wording to its target, and a concept page its name to what teaches it."""
    for link in page.body.select("a[href]:not(.headerlink, nav *, .card *)"):
        if target := by_url.get(page.from_root(link.attr("href") or "")):
            target.links += 1
            if not link.closest(".next-step"):
                target.asked += f" {line(link.closest('tr') or link)}."
    if page.is_concept:
        concept = by_url[page.url]
        concept.concepts = [page.url]
        for url in dict.fromkeys(page.links(page.body)):
            if "#" in url and url.startswith(LECTURES) and (taught := by_url.get(url)):
                taught.concepts.append(page.url)
                if url.endswith(f"#{PurePosixPath(page.url).name}"):
                    concept.context += f" {taught.title}"
                    taught.context += f" {concept.title}"


def terms(glossary: str, entries: Iterable[Entry]) -> dict[str, list[str]]:
    """Each term in the site's words, with its other names: the glossary's, and the concepts'."""
    try:
        listed = yaml.load(glossary, yaml.BaseLoader) or {}  # every value stays text
    except yaml.YAMLError as error:
        raise ContentError(f"{GLOSSARY}: {error}") from None
    if not isinstance(listed, dict) or not all(isinstance(one, str) for one in listed.values()):
        raise ContentError(f"{GLOSSARY}: write each line as `term: other name; other name`")
    found = {term: [name.strip() for name in names.split(";")] for term, names in listed.items()}
    for entry in entries:
        if entry.kind == "concept":
            found.setdefault(entry.title, []).extend(entry.names)
    return found


def as_json(entries: Sequence[Entry], glossary: str) -> bytes:
    """The file that the browser loads."""
    return compact.as_json({"entries": entries, "terms": terms(glossary, entries)})


def page_entries(page: Page) -> list[Entry]:
    """The entries of one page."""
    settings = page.meta.get("search") or {}
    boost = settings.get("boost", 1) if isinstance(settings, dict) else None
    if not isinstance(boost, int | float) or boost <= 0:
        repair = "write `search: {boost: 0.5}`, above 0, or `search: {exclude: true}`"
        raise ContentError(f"{page.source}: {repair}")
    if settings.get("exclude"):
        return []
    title = next(map(line, page.body.select("h1")), str(page.meta.get("title", "")))
    names = [name for key in _NAME_KEYS for name in page.names(key)]
    top = Entry(page.url, title, "page", "", boost, names=names, keywords=page.names("keywords"))
    if page.is_concept:
        top.kind, top.place = "concept", "Concept"
        top.names.append(PurePosixPath(page.url).name.replace("-", " "))
    entries, answers = list(_sections(page, top)), short_answers(page)
    for entry in entries:
        entry.answer = answers.get(entry.url, "")
    return [entry for entry in entries if entry.text or entry.unseen or entry is top]


def _stored_entries(page: Page) -> list[Entry]:
    key = digest(code_digest(), page.body.html, repr((page.url, page.meta)))
    stored = cached_data("search", key, lambda: list(map(vars, page_entries(page))))
    return [Entry(**entry) for entry in stored]


def _each_slide(label: str) -> str:
    spans = re.findall(r"(\d+)(?:[–-](\d+))?", label)
    return "".join(f" slide {n}" for a, b in spans for n in range(int(a), int(b or a) + 1))


def _flow(parent: Element) -> Iterator[Element]:
    """The parts in reading order, unwrapped where they hold headings or blocks."""
    for part in children(parent):
        if is_unread(part) and part.tag not in _HEADINGS:
            continue
        if not kind(part) and part.select_one(", ".join([*_HEADINGS, blocks()])):
            yield from _flow(part)
        else:
            yield part


def _sections(page: Page, top: Entry) -> Iterator[Entry]:
    yield top
    section, outer, excluded = top, top, False
    for part in _flow(page.body):
        if part.tag == "h1":
            continue
        if part.tag in _HEADINGS and (anchor := part.attr("id")):
            above = top if part.tag == "h2" else outer
            section = above.inner(f"{top.url}#{anchor}", line(part), "section", top.title)
            outer = section if part.tag == "h2" else outer
            if not (excluded := is_unread(part)):
                yield section
        elif not excluded:
            yield from _read(part, section, top)


def _read(part: Element, into: Entry, top: Entry) -> Iterator[Entry]:
    """Adds the part's text to `into`, and yields the passages that stand in it."""
    its_kind = kind(part)
    if part.has_class("slides"):
        into.unseen += _each_slide(line(part))
    elif its_kind is None and part.matches("table, :has(table)"):
        into.unseen += f" {line(part)}"
        yield from _rows(part, into, top)
    elif its_kind is None:
        into.text = f"{into.text} {line(part)}".strip()
        if top.kind != "concept" and into.kind not in _ASKING:
            # Bold type marks a term where it is defined; with a full stop, it heads a step.
            bold = map(line, part.select("strong"))
            into.names += (term for term in bold if not term.endswith("."))
    elif its_kind not in _LEFT_OUT and children(part):
        yield from _block(part, its_kind, into, top)


def _block(block: Element, its_kind: str, into: Entry, top: Entry) -> Iterator[Entry]:
    head, *body = _flow(block)
    is_apart = block.tag == "details" or its_kind in _ASKING
    if "id" not in block.attrs or (top.kind == "concept" and not is_apart):
        if its_kind not in _ANSWERS:
            into.unseen += f" {line(head)}."
            for part in body:
                yield from _read(part, into, top)
        return
    title = into.title if block.has_class("untitled") else line(head)
    own = into.inner(f"{top.url}#{block.attr('id')}", title, its_kind, top.title)
    into.holds.append(its_kind)
    yield own
    for part in body:
        yield from _read(part, own, top)
    if its_kind in _ANSWERS:
        own.text, own.unseen = "", f"{own.text} {own.unseen}".strip()
    elif not is_apart:  # whoever opens the section reads this too
        into.text = f"{into.text} {own.text}".strip()
        into.unseen += f" {its_kind} {title}. {own.unseen}"
    elif its_kind == "task":
        into.unseen += f" {title}. {own.text} {own.unseen}"
    elif block.tag == "details":  # and sees this title
        into.unseen += f" {title}."


def _rows(table: Element, into: Entry, top: Entry) -> Iterator[Entry]:
    for row in table.select("tr[id]"):
        first, *rest = map(line, children(row))
        entry = into.inner(f"{top.url}#{row.attr('id')}", first, "row", top.title)
        entry.text = " · ".join(rest)
        entry.context += "".join(f" {line(head)}" for head in table.select("thead"))
        yield entry
