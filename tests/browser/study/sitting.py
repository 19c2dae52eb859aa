"""Opening a mock exam, and marking a proof."""

import re

from tests.browser.study.storage import store

PAGE = "practice/mock-exam/"


def visit(page):
    """Opens the page, or loads it again, and waits until the exam has started up."""
    page.goto(PAGE)
    page.locator(".bn-exam button").first.wait_for()


def reload_with(page, progress):
    store(page, progress)
    visit(page)


def result(page):
    return page.get_by_role("status").filter(has_text=re.compile(r"of [\d.]+ points")).first


def mark(proof, *points):
    for step, earned in enumerate(points, 1):
        proof.get_by_role("button", name=f"Show step {step} of").click()
        proof.get_by_role("radiogroup").last.get_by_label(str(earned), exact=True).check()
