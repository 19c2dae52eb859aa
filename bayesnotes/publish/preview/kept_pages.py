"""Spares the preview from putting the menus around each page that an edit has not changed."""

from pathlib import Path
from typing import Any

from jinja2 import Template
from mkdocs.structure.nav import Navigation

from bayesnotes.publish.assets.libraries import WEB
from bayesnotes.publish.cache import digest, saved_at

_KEPT: dict[str, tuple[str, str]] = {}
"""By a page's address, the hash of its inputs and its HTML."""


def keeping(config_file: str, nav: Navigation) -> type[Template]:
    """A class of templates that render a page anew only if what they show of it has changed."""
    sources = [Path(config_file), *sorted((WEB / "templates").rglob("*"))]
    site = digest(repr(saved_at(sources)), str(nav), repr([page.meta for page in nav.pages]))

    class Keeping(Template):
        def render(self, context: Any) -> str:
            if not (page := context.get("page")):
                return super().render(context)
            near = page.previous_page, page.next_page, page.parent
            shown = page.title, page.meta, str(page.toc), near, context["import_map"]
            key = digest(site, repr(shown), page.content)
            if _KEPT.get(page.url, ("", ""))[0] != key:
                _KEPT[page.url] = key, super().render(context)
            return _KEPT[page.url][1]

    return Keeping
