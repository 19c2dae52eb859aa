"""The first result answers at least 85 in 100 questions. The baseline is plain MiniSearch.

`python -m tests.benchmarks.bench_answers FILE` scores another file of questions.
"""

import sys
from collections import defaultdict

from playwright.sync_api import sync_playwright

from tests.benchmarks import sites
from tests.browser import chromium
from tests.browser.search import scores
from tests.browser.server import serve

TARGET = 0.85


def run(path=scores.QUESTIONS):
    questions = scores.read(path)
    queries = [question.query for question in questions]
    with sync_playwright() as playwright, serve(sites.built()) as url:
        page = chromium.launch(playwright).new_page(base_url=url)
        ours, plain = (scores.search(page, queries, plain) for plain in (False, True))
    halves, kinds = defaultdict(list), defaultdict(list)
    for question, found, baseline in zip(questions, ours, plain, strict=True):
        marks = [question.is_met(one, places) for one in (found, baseline) for places in (1, 3)]
        marks.append(question.answers != "none" and not found["answered"])
        halves[question.half].append(marks)
        kinds[f"{question.half}: {question.kind}"].append(marks)
    columns = "questions", "first", "first three", "plain: first", "first three", "doubted"
    print(" " * 26 + "".join(f"{column:>13}" for column in columns))
    for name, rows in (halves | kinds).items():
        counts = len(rows), *map(sum, zip(*rows, strict=True))
        print(f"  {name:24}" + "".join(f"{count:13}" for count in counts))
    return all(sum(row[0] for row in rows) >= TARGET * len(rows) for rows in halves.values())


if __name__ == "__main__":
    sys.exit(not run(*sys.argv[1:]))
