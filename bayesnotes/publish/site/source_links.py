"""Links from a finished page to the files in which a slip on it would be mended.

They are added last, so that cards, the search index and the page for printing never hold them.
"""

import html
import inspect
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from urllib.parse import quote, urlencode

from turbohtml import Element

from bayesnotes import examples
from bayesnotes.publish.markdown import scan, source
from bayesnotes.publish.site.page import Page, blocks

BRANCH = "main"
ISSUE_FORM = "wrong-statement.yml"

# A value after a question mark only presets the page that a link leads to.
_EXAMPLE = re.compile(r"(?:(?<!\?)\\val\{\s*|\]\(figure:)(\w+)")
_WORKED = ("example", "task")
_ASKED = ("card", "question")  # these come in runs, which a link after each would break up


@dataclass(frozen=True)
class Source:
    """A place in the repository. Two places of one name count as the same."""

    name: str
    path: str
    line: int = field(compare=False)

    def link(self, repository: str) -> str:
        view = "edit" if self.path.endswith(".md") else "blob"
        url = f"{repository}/{view}/{BRANCH}/{quote(self.path)}#L{self.line}"
        return _link(url, self.name)


def add_beneath_blocks(page: Page, path: str, root: Path, repository: str) -> list[Source]:
    """Puts a line of sources beneath the blocks of the page at `path`. Gives those left over."""
    lines = list(_lines(path, root))
    text = "\n".join(line for line, _ in lines)
    visible, places = scan.without_code(text).split("\n"), [place for _, place in lines]
    written, linked = list(scan.blocks(text)), set()
    for block in written:
        if block.indent or block.kind in _ASKED:
            continue
        span = slice(block.line - 1, block.end)
        sources = [place for place in places[span] if place.path != path]
        if block.kind in _WORKED:
            sources = [places[span][0], *sources, *_examples(visible[span])]
        if sources and (element := _element(block, written, page)):
            element.insert_adjacent_html("afterend", _line("Source:", sources, repository))
            linked.update(sources)
    every = [*(place for place in places if place.path != path), *_examples(visible)]
    return [place for place in every if place not in linked]


def foot(url: str, path: str | None, others: Iterable[Source], repository: str) -> str:
    """The links that end the page at `url`. A generated page has no `path` to edit."""
    query = urlencode({"template": ISSUE_FORM, "page": url})
    actions = _link(f"{repository}/issues/new?{query}", "Report a wrong statement")
    if path:
        edit = _link(f"{repository}/edit/{BRANCH}/{quote(path)}", "Edit this page")
        actions = f"{edit} {actions}"
    made_from = _line("Also made from", others, repository)
    return f'<div class="bn-mend"><p class="bn-mend-actions">{actions}</p>{made_from}</div>'


def _lines(path: str, root: Path, indent: str = "") -> Iterator[tuple[str, Source]]:
    """The lines of a file with its snippets included, each with the place where it is written."""
    for number, line in enumerate(source.read(root / path).split("\n"), 1):
        if snippet := scan.SNIPPET.match(line):
            yield from _lines(f"snippets/{snippet['path']}", root, " " * scan.indent_of(line))
        else:
            yield indent + line, Source(PurePosixPath(path).name, path, number)


def _examples(lines: list[str]) -> Iterator[Source]:
    for name in dict.fromkeys(_EXAMPLE.findall("\n".join(lines))):
        function = inspect.unwrap(getattr(examples, name))
        path = function.__module__.replace(".", "/") + ".py"
        yield Source(f"{name}()", path, function.__code__.co_firstlineno)


def _element(block: scan.Block, written: list[scan.Block], page: Page) -> Element | None:
    """A block of the Markdown on the finished page. One without an id is found by counting."""
    named = f'[id="{block.id}"]' if block.id else ':is(:not([id]), [id^="folded-"])'
    found = page.body.select(blocks(block.kind) + named)
    alike = [other for other in written if (other.kind, other.id) == (block.kind, block.id)]
    return found[alike.index(block)] if len(found) == len(alike) else None


def _line(label: str, sources: Iterable[Source], repository: str) -> str:
    links = " ".join(place.link(repository) for place in dict.fromkeys(sources))
    return f'<p class="bn-origin">{label} {links}</p>' if links else ""


def _link(url: str, words: str) -> str:
    return f'<a href="{html.escape(url)}">{html.escape(words)}</a>'
