"""Lists the pages of the lectures in reading order, so that the browser can suggest the next."""

import html
from collections.abc import Iterable

from bayesnotes.publish.assets import compact
from bayesnotes.publish.assets.site_files import FOLDER
from bayesnotes.publish.site.page import Page

ADDRESS = f"{FOLDER}/data/pages.json"


def as_json(pages: Iterable[Page]) -> bytes:
    """The file that the browser loads."""
    data = [
        {
            "url": page.url,
            "title": html.unescape(page.title),
            "lecture": page.lecture.id,
            "optional": page.is_optional,
        }
        for page in pages
        if page.is_lecture
    ]
    return compact.as_json(data)
