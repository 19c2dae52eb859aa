"""Scores search on a file of questions, beside plain MiniSearch on the same passages.

A row holds a query, its kind, the addresses that answer it (or `none`), and optionally its half.
"""

import csv
from dataclasses import dataclass
from pathlib import Path

from tests.browser.modules import run

QUESTIONS = Path(__file__).with_name("questions.tsv")

_SEARCH = """async ({ Engine }, queries) => {
    const { entries, terms } = await (await fetch("../assets/bayesnotes/data/search.json")).json();
    const engine = new Engine(terms);
    for (const entry of entries) engine.add(entry);
    const address = (entry) => (entry.kind === "row" ? entry.holder : entry.url);
    return queries.map((query) => {
        const { results, answered } = engine.search(query);
        return { urls: results.map(({ entry }) => address(entry)), answered };
    });
}"""
_PLAIN = """async (_, queries) => {
    const { entries } = await (await fetch("../assets/bayesnotes/data/search.json")).json();
    const { default: MiniSearch } = await import("minisearch");
    const index = new MiniSearch({ fields: ["title", "names", "text", "unseen"] });
    index.addAll(entries.map((entry, id) => ({ ...entry, id })));
    const address = (entry) => (entry.kind === "row" ? entry.holder : entry.url);
    return queries.map((query) => {
        const found = index.search(query, { prefix: true, fuzzy: 0.2 }).slice(0, 12);
        return { urls: found.map(({ id }) => address(entries[id])), answered: found.length > 0 };
    });
}"""


@dataclass(frozen=True)
class Question:
    query: str
    kind: str
    answers: str
    half: str = "all"

    def is_met(self, found, places=1):
        """Whether one of the first results answers it, or search rightly says that none does."""
        if self.answers == "none":
            return not found["answered"]
        return any(url in self.answers.split() for url in found["urls"][:places])


def read(path):
    with Path(path).open(encoding="utf-8") as file:
        rows = csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE)
        return [Question(*row) for row in rows if row and row[:2] != ["query", "kind"]]


def search(page, queries, plain=False):
    """For each query, the results' addresses and `answered`. A row counts as what holds it."""
    return run(page, "search/engine.js", _PLAIN if plain else _SEARCH, queries)
