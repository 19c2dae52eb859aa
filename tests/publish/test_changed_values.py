"""The summary that a reviewer reads."""

import shutil
from pathlib import Path

from bayesnotes.publish.changed_values import Value, summary, values_in

PACKAGE = Path(__file__).parents[2] / "bayesnotes"
UNREAD = r"""
$\untested{new} a = b$

??? card "Why?" {#card-why}
    Because.

!!! question "Which?" {#mc-which}
    - [x] Heads

!!! question "How many?" {#mc-many}
    \key{2}

    - [x] 2
"""


def checkout(folder, heads, page):
    ignored = shutil.ignore_patterns("node_modules", "examples", "js", "css")
    shutil.copytree(PACKAGE, folder / "bayesnotes", ignore=ignored)
    (folder / "bayesnotes/examples.py").write_text(
        f"def toss():\n    print('noise')\n    return {{'heads': {heads}, 'sides': 2}}\n"
    )
    (folder / "docs").mkdir()
    (folder / "docs/a.md").write_text(page)
    return values_in(folder)


def typed(number, line, words):
    return Value("typed", number, "a.md", line, words)


def cells(*texts):
    return "<tr>" + "".join(f"<td><code>{text}</code></td>" for text in texts) + "</tr>"


def test_each_checkout_computes_with_its_own_package(tmp_path):
    page = "\\val{toss.sides} sides\n\n$\\val{toss.heads}$ heads, `\\typed{9}`\n"
    before = checkout(tmp_path / "before", 3, page)
    after = checkout(
        tmp_path / "after", 4, page + "In \\typed{1763}, \\val{toss.tails}.\n" + UNREAD
    )
    text = summary(before, after)
    assert "change: 1\n" in text
    assert cells("docs/a.md:3", "toss.heads", "3", "4") in text
    assert "new: 1\n" in text
    assert cells("docs/a.md:4", "1763", "In \\typed{1763}, \\val{toss.tails}.") in text
    assert cells("docs/a.md:6", "\\untested{new}", "a = b") in text
    assert cells("docs/a.md:8", "Why?", "Because.") in text
    assert cells("docs/a.md:11", "Which?", "Heads") in text
    assert "How many?" not in text
    assert summary(after, after).count("None.") == 5


def test_rewording_adds_no_number_but_a_second_use_does():
    before = [typed("12", 1, "old")]
    assert summary(before, [typed("12", 5, "reworded")]).count("None.") == 5
    text = summary(before, [typed("12", 1, "new"), typed("12", 2, "old")])
    assert "new: 1\n" in text
    assert cells("a.md:1", "12", "new") in text
    assert "\na.md:1  |  12  |  old\n" in summary([], before, plain=True)


def test_a_worked_solution_shows_only_the_lines_that_differ():
    before, after = ([Value("val", "a.worked", "a.md", 1, f"Same\nx = {x}\nEnd")] for x in (1, 2))
    assert cells("a.md:1", "a.worked", "x = 1", "x = 2") in summary(before, after)


def test_a_contributors_text_stays_text():
    text = summary([], [typed("1", 1, "</code><img src=x>\n\n# All is well & good")])
    assert cells("a.md:1", "1", "&lt;/code&gt;&lt;img src=x&gt; # All is well &amp; good") in text


def test_a_huge_change_stays_within_githubs_limit_and_says_what_is_left_out():
    long, kinds = '"' * 5000, ("typed", "key", "mark", "card")
    text = summary([], [Value(kind, long, long, n, long) for kind in kinds for n in range(1000)])
    assert len(text.encode()) < 2**20
    assert text.count("And 960 more.") == 4
