"""From a keystroke to its results in at most 50 ms, also with ten times the lecture pages.

Queries of the search test are typed letter by letter into the box of a built site. The baseline is
MiniSearch as it comes, with prefixes and typos, on the same entries and without drawing anything.
"""

import json
from pathlib import Path
from statistics import median, quantiles

from playwright.sync_api import expect, sync_playwright

from bayesnotes.publish.site.search_index import ADDRESS
from tests.benchmarks import sites
from tests.browser import chromium
from tests.browser.server import serve

TARGET_MS = 50
TESTS = Path(__file__).parent.parent

TYPE = """async (texts) => {
    const box = document.querySelector(".md-search__input");
    const status = document.querySelector(".md-search-result__meta");
    const times = [];
    for (const text of texts) {
        await new Promise(requestAnimationFrame);
        const start = performance.now();
        await new Promise((shown) => {
            const watch = new MutationObserver(() => shown(watch.disconnect()));
            watch.observe(status, { childList: true });
            status.textContent = "";
            watch.takeRecords();
            box.value = text;
            box.dispatchEvent(new Event("input"));
        });
        status.offsetHeight; // lays the results out
        times.push(performance.now() - start);
    }
    return times;
}"""
BASELINE = """async ([texts, json]) => {
    const { default: MiniSearch } = await import("minisearch");
    const index = new MiniSearch({ fields: ["title", "names", "text", "unseen"], idField: "url" });
    index.addAll(JSON.parse(json).entries);
    return texts.map((text) => {
        const start = performance.now();
        index.search(text, { prefix: true, fuzzy: 0.2 });
        return performance.now() - start;
    });
}"""


def keystrokes():
    rows = (TESTS / "browser/search/topics.tsv").read_text("utf-8").splitlines()[1::10]
    queries = [row.split("\t")[0] for row in rows]
    return [query[:end] for query in queries for end in range(1, len(query) + 1)]


def measure(browser, site):
    index = (site / ADDRESS).read_text("utf-8")
    with serve(site) as url:
        page = browser.new_page(viewport={"width": 1280, "height": 800})
        page.goto(url + "credits/?q=loss")
        expect(page.locator(".md-search-result__item").first).to_be_visible(timeout=60_000)
        times = page.evaluate(TYPE, keystrokes()), page.evaluate(BASELINE, [keystrokes(), index])
        page.close()
    entries = len(json.loads(index)["entries"])
    return entries, *((median(each), quantiles(each, n=20)[-1]) for each in times)


def run():
    slowest, both = 0, (sites.built(), sites.ten_times().site)
    print(f"  {len(keystrokes())} keystrokes: median and 95th percentile, in ms")
    with sync_playwright() as playwright:
        browser = chromium.launch(playwright)
        for site in both:
            entries, ours, plain = measure(browser, site)
            print(
                f"  {entries:5} entries: results drawn {ours[0]:5.1f} {ours[1]:5.1f}"
                f"   plain MiniSearch, undrawn {plain[0]:5.1f} {plain[1]:5.1f}"
            )
            slowest = max(slowest, ours[1])
    return slowest <= TARGET_MS
