"""Joins each lecture's finished pages into one, `print/<lecture>/`, to be printed in one go."""

import copy
import html
import zlib
from collections.abc import Iterable, Mapping, Sequence
from pathlib import PurePosixPath
from urllib.parse import urlsplit

from turbohtml import Element

from bayesnotes.publish.site.page import LECTURES, Page, addresses, blocks, children, prefix_ids

STUB = "---\nhide: [toc]\nsearch:\n  exclude: true\n---\n"
"""The Markdown of a page that `fill` will write."""

_OPENING = """<h1>{title}</h1>
<div class="bn-row bn-print-controls">
<label class="bn-chip"><input type="checkbox" id="with-solutions" checked> With solutions</label>
<div data-component="print-button"></div>
</div>
<p class="bn-hint bn-print-controls">Without solutions, the answers to cards and questions \
are left out too. Proofs and worked examples stay.</p>
<ol class="bn-contents">{contents}</ol>"""
_INVITATION = (
    '<p class="bn-hint bn-print-controls">To read on paper, '
    '<a href="{url}">print everything at once</a>, with or without solutions.</p>\n'
)


def source_for(source: str) -> str | None:
    """The page for printing that holds the page with this source, if one does."""
    folder, inside, _ = source.removeprefix(LECTURES).partition("/")
    return f"print/{folder}.md" if source.startswith(LECTURES) and inside else None


def mark_screen_only(page: Page) -> None:
    """Marks for css/base/print.css each paragraph that is only a link which presets an explorer."""
    for link in page.body.select('p:not([class]) > a:only-child[href^="."][href*="?"]'):
        if (paragraph := link.closest("p")) and paragraph.text in (link.text, f"{link.text}."):
            paragraph.add_class("bn-screen-only")


def fill(paper: Page, pages: Sequence[Page]) -> None:
    """Writes a lecture's pages into its stub, and links there from the first."""
    names = {page.url: _name(page) for page in pages}
    contents = "".join(f'<li><a href="#{_name(page)}">{page.title}</a></li>' for page in pages)
    title = html.escape(pages[0].lecture.title)
    paper.body.set_inner_html(_OPENING.format(title=title, contents=contents))
    for page in pages:
        part = _for_paper(page.body)
        prefix_ids(part, f"{_name(page)}--")
        for element, attribute, address in addresses(part):
            element.attrs[attribute] = _relinked(address, page, paper, names)
        section = f'\n<section class="bn-chapter" id="{_name(page)}">{part.inner_html}</section>'
        paper.body.insert_adjacent_html("beforeend", section)
    invitation = _INVITATION.format(url=pages[0].link_to(paper.url))
    if heading := pages[0].body.select_one("h2"):
        heading.insert_adjacent_html("beforebegin", invitation)
    else:
        pages[0].body.insert_adjacent_html("beforeend", invitation)


def _name(page: Page) -> str:
    return "-".join(PurePosixPath(page.source).with_suffix("").parts[2:])


def _for_paper(body: Element) -> Element:
    """A copy without code or controls, unfolded, and with its headings one level down."""
    body = copy.deepcopy(body)
    body.remove("details.code, div.highlight, .headerlink, .bn-screen-only")
    for explorer in body.select(f"div[data-component]:not({blocks()})"):
        explorer.insert_before(*explorer.select("figure"))
        explorer.extract()
    for options in body.select("div.options"):
        options.insert_adjacent_html("afterend", _lettered(children(options)))
        options.extract()
    for block in body.select("details"):
        block.tag, block.attrs["class"] = "div", f"admonition {block.attr('class') or ''}"
    for summary in body.select("summary"):
        summary.tag, summary.attrs["class"] = "p", "admonition-title"
    for element in body.select("[data-component]"):
        del element.attrs["data-component"]
    for heading in body.select("h1, h2, h3, h4, h5"):
        heading.tag = f"h{int(heading.tag[1]) + 1}"
    return body


def _lettered(options: Iterable[Element]) -> str:
    items = []
    for option in options:
        text = children(option)[0].extract().inner_html
        verdict = "right" if option.has_class("right") else "wrong"
        item = f'<li>{text}<div class="bn-key {verdict}">{option.inner_html.strip()}</div></li>'
        items.append((zlib.crc32(text.encode()), item))
    # The author's order may give the answer away. This one is mixed, and the same in every build.
    return f'<ol class="bn-lettered">{"".join(item for _, item in sorted(items))}</ol>'


def _relinked(address: str, page: Page, paper: Page, names: Mapping[str, str]) -> str:
    """An address on the page, as it works on paper, where each id starts with its page's name."""
    if urlsplit(address).scheme or address.startswith("/"):
        return address
    target = urlsplit(page.from_root(address))
    if target.path in names:
        return "#" + "--".join(filter(None, [names[target.path], target.fragment]))
    return "../" * paper.url.count("/") + target.geturl()
