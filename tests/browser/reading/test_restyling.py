"""A careless :has() rule makes every change restyle every formula, which slows all pages down."""

import json
from statistics import median

CHANGE = """() => {
    for (let change = 0; change < 15; change++) {
        document.querySelector("article > p").append(document.createElement("span"));
        document.body.offsetHeight;
    }
}"""


def test_a_small_change_restyles_few_elements(page, browser):
    page.goto("lectures/decision-theory/surrogates/", wait_until="networkidle")
    browser.start_tracing(page=page, categories=["devtools.timeline"])
    page.evaluate(CHANGE)
    events = json.loads(browser.stop_tracing())["traceEvents"]
    counts = [e["args"].get("elementCount", 0) for e in events if e["name"] == "UpdateLayoutTree"]
    assert len(counts) >= 15
    assert median(counts) < 100  # the page may still be finishing work of its own
