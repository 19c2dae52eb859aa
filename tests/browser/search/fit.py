"""Fits the weights of search's signals to the tuning questions, and writes weights.js.

The candidates' scores go through a softmax, and the weights make the answers as probable as can be.
"""

from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from tests.benchmarks import sites
from tests.browser import chromium
from tests.browser.search import scores
from tests.browser.server import serve

WEIGHTS = Path(__file__).parents[3] / "bayesnotes/web/js/search/weights.js"
SHRINKAGE = 0.2
TOPIC_TIMES = 2  # the topic queries are few, and must not lose to the questions


def fit(cases):
    """A case has a row of signals for each candidate, and says which candidates answer."""

    def loss(weights):
        total, slope = SHRINKAGE * weights @ weights, 2 * SHRINKAGE * weights
        for signals, right in cases:
            score = signals @ weights
            total += logsumexp(score) - logsumexp(score[right])
            slope += softmax(score) @ signals - softmax(score[right]) @ signals[right]
        return total, slope

    return minimize(loss, np.zeros(cases[0][0].shape[1]), jac=True, method="L-BFGS-B").x


def main():
    site = sites.built()
    questions = scores.read(scores.TUNING) + TOPIC_TIMES * scores.topics(site)
    with sync_playwright() as playwright, serve(site) as url:
        found = scores.search(chromium.launch(playwright).new_page(base_url=url), questions)
    cases = []
    for question, its in zip(questions, found, strict=True):
        right = np.array([url in question.answers for url, _ in its["candidates"]])
        if right.any():
            cases.append((np.array([[*one.values()] for _, one in its["candidates"]]), right))
    names = found[0]["candidates"][0][1]
    lines = (f"  {name}: {round(one, 1)},\n" for name, one in zip(names, fit(cases), strict=True))
    head = "// How much each of signals.js counts. Written by tests/browser/search/fit.py.\n"
    WEIGHTS.write_text(f"{head}\nexport const WEIGHTS = {{\n{''.join(lines)}}};\n", "utf-8")


if __name__ == "__main__":
    main()
