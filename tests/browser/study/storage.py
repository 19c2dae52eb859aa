"""The progress that the site keeps in the browser."""

import json

from tests.browser.server import SUBFOLDER

FORMAT = "bayesnotes-progress"
KEY = f"bayesnotes-progress:{SUBFOLDER}"


def stored_text(page):
    return page.evaluate("key => localStorage.getItem(key)", KEY)


def stored(page):
    return json.loads(stored_text(page))


def store(page, progress):
    """Replaces the progress. The page learns of it when it is next loaded."""
    if page.url == "about:blank":
        page.goto("credits/")
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [KEY, json.dumps(progress)])
