"""A slip is mended where it is written: on the page, in a snippet or in an example."""

import html
import re
from pathlib import Path

ROOT = Path(__file__).parents[3]
EXAMPLE = "bayesnotes/examples/decision_theory/diagram_tasks.py"
REPOSITORY = "https://example.org/someone/fork"
FILES = {
    "mkdocs.yml": "INHERIT: base.yml\nnav: [index.md, lectures/one/a.md]\n",
    "docs/index.md": "# Home\n",
    "docs/lectures/one/a.md": """---
description: Front matter counts as lines.
---
# Page

--8<-- "loss.md"

!!! example "Without a function"
    Words.

!!! example "With one"
    The risk is \\val{triangles.b.solution.risk}.

??? card "Asked?" {#card-asked}
    --8<-- "answer.md"
""",
    "snippets/loss.md": '\n!!! definition "Loss" {#def-loss}\n    A cost.\n',
    "snippets/answer.md": "An answer.\n",
}


def links(part):
    found = re.findall(r'<a href="([^"]*)">([^<]*)</a>', part)
    return {words: html.unescape(url).removeprefix(REPOSITORY) for url, words in found}


def test_links_lead_to_the_file_and_line_and_stay_on_their_page(build, repository, monkeypatch):
    monkeypatch.setenv("REPO_URL", REPOSITORY + "/")
    monkeypatch.setenv("SITE_URL", "https://example.org/notes")
    assert "lacks its git history" in build(FILES).stderr
    repository.commit(FILES)
    process, site = build(FILES), repository.root / "site"
    assert process.returncode == 0, process.stderr
    page = (site / "lectures/one/a/index.html").read_text("utf-8")
    code = (ROOT / EXAMPLE).read_text("utf-8")
    line = code[: code.index("def triangles(")].count("\n") + 1

    beneath = re.findall(r'(\w+)\.</p>\s*</div><p class="bn-origin">(.*?)</p>', page)
    assert [words for words, _ in beneath] == ["cost", "Words"]
    assert [links(part) for part in re.findall('<p class="bn-origin">(.*?)</p>', page)] == [
        {"loss.md": "/edit/main/snippets/loss.md#L2"},
        {"a.md": "/edit/main/docs/lectures/one/a.md#L8"},
        {
            "a.md": "/edit/main/docs/lectures/one/a.md#L11",
            "triangles()": f"/blob/main/{EXAMPLE}#L{line}",
        },
        {"answer.md": "/edit/main/snippets/answer.md#L1"},
    ]
    assert links(page)["Edit this page"] == "/edit/main/docs/lectures/one/a.md"
    assert links(page)["Report a wrong statement"] == (
        "/issues/new?template=wrong-statement.yml"
        "&page=https%3A%2F%2Fexample.org%2Fnotes%2Flectures%2Fone%2Fa%2F"
    )
    # Material's script calls GitHub's API if it finds this.
    assert 'data-md-component="source"' not in page

    for copy in ("assets/bayesnotes/data/deck.json", "assets/bayesnotes/data/search.json"):
        assert not re.search(r"answer\.md|loss\.md|Edit this", (site / copy).read_text("utf-8"))
    on_paper = (site / "print/one/index.html").read_text("utf-8")
    assert "A cost." in on_paper
    assert "/edit/" not in on_paper


def test_without_an_address_a_page_gets_no_links(build, tmp_path, monkeypatch):
    monkeypatch.delenv("REPO_URL", raising=False)
    assert build(FILES).returncode == 0
    page = (tmp_path / "site/lectures/one/a/index.html").read_text("utf-8")
    assert not re.search("bn-mend|bn-origin", page)
