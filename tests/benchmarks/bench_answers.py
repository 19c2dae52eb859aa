"""The first result answers at least 85 in 100 held-out questions. The baseline is plain MiniSearch.

`python -m tests.benchmarks.bench_answers FILE` scores another file of questions in their place.
"""

import sys
from collections import defaultdict
from difflib import get_close_matches

from playwright.sync_api import sync_playwright

from tests.benchmarks import sites
from tests.browser import chromium
from tests.browser.search import scores
from tests.browser.server import serve

TARGET = 0.85
ALIKE = 0.8  # difflib's ratio; models write alike, even without seeing each other's questions


def run(path=scores.HELD_OUT):
    site = sites.built()
    tuning, topics = scores.read(scores.TUNING), scores.topics(site)
    seen = [question.query.lower() for question in tuning + topics]
    named = [(["tuning"], one) for one in tuning] + [(["topics"], one) for one in topics]
    for one in scores.read(path):
        is_new = not get_close_matches(one.query.lower(), seen, 1, ALIKE)
        named.append((["held out", *is_new * ["  unlike any tuned"], f"  {one.kind}"], one))
    questions = [question for _, question in named]
    with sync_playwright() as playwright, serve(site) as url:
        page = chromium.launch(playwright).new_page(base_url=url)
        ours, plain = (scores.search(page, questions, plain) for plain in (False, True))
    groups = defaultdict(list)
    for (names, question), found, baseline in zip(named, ours, plain, strict=True):
        marks = [question.is_met(one, places) for one in (found, baseline) for places in (1, 3)]
        for name in names:
            groups[name].append([*marks, bool(question.answers) and not found["answered"]])
    columns = "questions", "first", "first three", "plain: first", "first three", "doubted"
    print(" " * 22 + "".join(f"{column:>13}" for column in columns))
    for name, rows in groups.items():
        counts = len(rows), *map(sum, zip(*rows, strict=True))
        print(f"  {name:20}" + "".join(f"{count:13}" for count in counts))
    return sum(row[0] for row in groups["held out"]) >= TARGET * len(groups["held out"])


if __name__ == "__main__":
    sys.exit(not run(*sys.argv[1:]))
