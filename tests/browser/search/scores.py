"""The files of queries, and what search and plain MiniSearch find for them in the same passages.

A row holds a query, its kind, and the addresses that answer it or `none`.
"""

import csv
import json
import re
from dataclasses import dataclass
from pathlib import Path

from bayesnotes.publish.site.search_index import ADDRESS
from tests.browser.modules import run

TUNING, HELD_OUT = (Path(__file__).with_name(name) for name in ("tuning.tsv", "held-out.tsv"))

# A row counts as what holds it.
_LOAD = f"""
    const {{ entries, terms }} = await (await fetch("../{ADDRESS}")).json();
    const address = (entry) => (entry.kind === "row" ? entry.holder : entry.url);"""
_OURS = """async ({ Engine }, queries) => { LOAD
    const engine = new Engine(terms);
    for (const entry of entries) engine.add(entry);
    return queries.map((query) => {
        const { results, ranked, answered } = engine.search(query);
        const candidates = ranked.map(({ entry, signals }) => [address(entry), signals]);
        return { urls: results.map(({ entry }) => address(entry)), answered, candidates };
    });
}""".replace("LOAD", _LOAD)
_PLAIN = """async (_, queries) => { LOAD
    const { default: MiniSearch } = await import("minisearch");
    const index = new MiniSearch({ fields: ["title", "names", "text", "unseen"] });
    index.addAll(entries.map((entry, id) => ({ ...entry, id })));
    return queries.map((query) => {
        const found = index.search(query, { prefix: true, fuzzy: 0.2 }).slice(0, 12);
        return { urls: found.map(({ id }) => address(entries[id])), answered: found.length > 0 };
    });
}""".replace("LOAD", _LOAD)


@dataclass(frozen=True)
class Question:
    query: str
    kind: str = ""
    answers: frozenset = frozenset()

    def is_met(self, found, places=1):
        """Whether one of the first results answers it, or search rightly says that none does."""
        if not self.answers:
            return not found["answered"]
        return not self.answers.isdisjoint(found["urls"][:places])


def read(path):
    return [
        Question(query, kind, frozenset(answers.split()) - {"none"})
        for query, kind, answers in _rows(path)
    ]


def topics(site):
    """Any passage of a topic's concept page answers, and of the lecture where that page links."""
    entries = json.loads((site / ADDRESS).read_text("utf-8"))["entries"]
    passages = {}
    for page in site.glob("concepts/*/index.html"):
        article = page.read_text("utf-8").partition("<article")[2]
        urls = {f"concepts/{page.parent.name}/"}
        urls.update(re.findall(r'href="../../(lectures/[^"]*#[^"]*)"', article))
        for entry in entries:  # each stands after its holder
            if entry["holder"] in urls:
                urls.add(entry["url"])
        passages[page.parent.name] = urls
    return [
        Question(query, "topic", frozenset(url for name in names.split() for url in passages[name]))
        for query, names in _rows(Path(__file__).with_name("topics.tsv"))
    ]


def search(page, questions, plain=False):
    """For each question: the results' `urls`, `answered`, and our `candidates` with signals."""
    queries = [question.query for question in questions]
    return run(page, "search/engine.js", _PLAIN if plain else _OURS, queries)


def _rows(path):
    with Path(path).open(encoding="utf-8") as file:
        return list(csv.reader(file, delimiter="\t", quoting=csv.QUOTE_NONE))[1:]
