"""Keeps "0-1" on one line. Its hyphen stays a plain one, which readers can find and copy."""

import html
import re

from turbohtml import Text

from bayesnotes.publish.site.page import Page, parse

_HYPHENATED = re.compile(r"\b\d-\d\b")


def keep_whole(page: Page) -> None:
    """`keepWhole` in web/js/line-breaks.js does the same for cards and tasks."""
    texts = [node for node in page.body.descendants if isinstance(node, Text)]
    for text in texts:
        if _HYPHENATED.search(text.data) and not text.closest("code, math, svg, script, textarea"):
            marked = _HYPHENATED.sub(r'<span class="bn-whole">\g<0></span>', html.escape(text.data))
            text.replace_with(*list(parse(marked)))
