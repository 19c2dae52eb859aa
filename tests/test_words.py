"""The site uses the course's words. The authoring guide's table lists those that it avoids."""

import re
from pathlib import Path

from bayesnotes.publish.checks import front_matter
from bayesnotes.publish.markdown import scan, source, values

ROOT = Path(__file__).parents[1]
GUIDE = (ROOT / "docs/contributing/authoring.md").read_text("utf-8")
AVOIDED = re.findall(r"`([^`]+)`", GUIDE.split("{#words}")[1].split("\n## ")[0])
PATTERN = re.compile(
    rf"(?i)(?<![\w#/.-])(?:{'|'.join(AVOIDED).replace('say 1', 'say(?:s|ing)? [01]')})s?(?![\w-])"
)
PAGES = [
    page
    for folder in ("docs", "snippets")
    for page in sorted((ROOT / folder).rglob("*.md"))
    if "contributing" not in page.parts
]


def avoided(text):
    return sorted(set(PATTERN.findall(" ".join(text.split()))))


def test_the_search_finds_such_words():
    assert avoided("It says 0, as the best\nscores are dearer. {#best-score}") == [
        "best scores",
        "dearer",
        "says 0",
    ]


def test_pages_and_their_worked_steps():
    texts = {page: values.expand(front_matter.blanked(source.read(page))) for page in PAGES}
    found = {page.name: avoided(scan.without_code(text)) for page, text in texts.items()}
    assert {name: words for name, words in found.items() if words} == {}


def test_tasks(site):
    files = list(site.rglob("data/tasks/*.json"))
    found = {file.name: avoided(file.read_text("utf-8")) for file in files}
    assert files
    assert {name: words for name, words in found.items() if words} == {}
