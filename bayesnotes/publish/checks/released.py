"""The names that bookmarks and study progress depend on: addresses, anchors and ids."""

import json
import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

from turbohtml import Document, parse

from bayesnotes.publish.checks import ids
from bayesnotes.publish.history import commits
from bayesnotes.publish.markdown import blocks, scan
from bayesnotes.publish.site import deck

# A title may be reworded freely: without its automatic id a link lands at the top anyway.
_TITLE_WITHOUT_ID = re.compile(r"^# [^{\n]*$", re.MULTILINE)
_GUIDES = "contributing/"  # they follow the code, and their cards only show the syntax


def on_main(root: Path) -> set[str]:
    """All that main has ever offered: `address /a/`, `anchor /a/#b`, and `card c` or its like."""
    versions = commits.versions(root, commits.last_of_main(root))
    pages = (page for _, version in versions for page in version.pages().items())
    return {name for path, text in pages for name in _names(path, text)}


@lru_cache(maxsize=1024)
def _names(path: str, text: str) -> set[str]:
    address = re.sub(r"(/index)?\.md$", "/", f"/{path}")
    if path.startswith(_GUIDES):
        return {f"address {address}"}
    studied = {one.id: one.kind for one in scan.blocks(text) if one.kind in blocks.STUDIED}
    # A card is known by its id alone, so it may move to another page.
    anchors = ids.anchors(_TITLE_WITHOUT_ID.sub("", text)) - studied.keys()
    return {
        f"address {address}",
        *(f"anchor {address}#{name}" for name in anchors),
        *(f"{kind} {name}" for name, kind in studied.items() if name),
    }


def recorded(record: Path) -> set[str]:
    """The names in a list, which also has those that the build makes up."""
    lines = (" ".join(line.split()) for line in _read(record).splitlines())
    return {line for line in lines if line and not line.startswith("#")}


def broken(site: Path, released: Iterable[str]) -> Iterator[str]:
    """For each released name that no longer works, what happened and how to repair it."""
    items, reached = _items(site), cache(lambda address: _reached(site, address))
    for kind, name in sorted(line.split(" ", 1) for line in released):
        address, _, anchor = name.partition("#")
        if kind == "address" and reached(address) is None:
            yield (
                f"The address {address} is gone. Put it back, or add "
                f"'{address.strip('/') or 'index'}.md: NEW-PAGE.md' to redirect_maps in mkdocs.yml."
            )
        elif kind == "anchor":
            page = reached(address)
            if page is not None and not page.find(id=anchor):
                yield (
                    f"The anchor {name} is gone. Keep {{#{anchor}}} on its heading or block, "
                    f'or write <span id="{anchor}"></span> where its readers should land.'
                )
        elif kind == "variant" and name not in items:
            yield (
                f"The variant {name} is gone, and stored papers would lose it. "
                "Put its entries back into @fresh_numbers; you may add others."
            )
        elif kind != "address" and items.get(name) != kind:
            yield (
                f"The {kind} {name} is gone, and readers' progress would go with it. "
                f"Keep the id {{#{name}}}; you may reword the {kind} or move it to another page."
            )


def _read(path: Path) -> str:
    return path.read_text("utf-8-sig", errors="replace")


def _items(site: Path) -> dict[str, str]:
    items = json.loads(_read(site / deck.ADDRESS))
    variants = (f"{item['id']}@{name}" for item in items for name in item.get("variants", ()))
    return {item["id"]: item["kind"] for item in items} | dict.fromkeys(variants, "variant")


def _reached(site: Path, address: str) -> Document | None:
    """The page at which a reader arrives. A redirect takes the anchor along."""
    page = _page(site, address)
    if not page or not (redirect := page.meta_refresh()):
        return page
    target = urlsplit(urljoin(address, redirect[1]))
    if target.netloc or target.fragment:
        return parse("")  # the reader arrives, but the anchor does not
    # mkdocs-redirects leads only to real pages, so there is no second step.
    page = _page(site, unquote(target.path))
    return page if page and not page.meta_refresh() else None


def _page(site: Path, address: str) -> Document | None:
    path = site / (address.lstrip("/") + ("index.html" if address.endswith("/") else ""))
    return parse(_read(path)) if path.is_file() else None
