"""Other ways to type a page give the very HTML of the usual way."""

import re

import markdown
import pytest

from bayesnotes.publish.checks import faults

CARD = '??? card "Why?" {#card-why}\n    So $x + y$.\n\n    - And so.\n'
NESTED = (
    "!!! task\n    Ask.\n\n    ??? solution\n        ```python\n        print(1)\n        ```\n"
)
DISPLAY = "Take\n\n$$\nx\n$$\n\nand go."
OPTIONS = '!!! question "Q" {#q}\n    - [ ] a\n        > No.\n    - [x] b\n        > '


@pytest.mark.parametrize(
    ("typed", "usual"),
    [
        ("Take $ x $ and $ y $.", "Take $x$ and $y$."),
        ("Take \\( x \\), \\(f(y)\\).", "Take $x$, $f(y)$."),
        ('!!! note "Of \\(x\\)"\n    - \\(y\\)', '!!! note "Of $x$"\n    - $y$'),
        ("| a |\n|---|\n| \\(P(Y|X)\\) |", "| a |\n|---|\n| $P(Y|X)$ |"),
        ("Take\n$$\nx\n$$\nand go.", DISPLAY),
        ("Take $$x$$ and go.", DISPLAY),
        ("Take\n```math\nx\n```\nand go.", DISPLAY),
        ("Take\n\\[\nx\n\\]\nand go.", DISPLAY),
        ("\\[ a \\\\[2pt] b \\]", "$$a \\\\[2pt] b$$"),
        (OPTIONS + "$x +\n        > y$", OPTIONS + "$x + y$"),
        *[
            (respelt, text)
            for text in (CARD, NESTED)
            for respelt in (
                text.replace("    ", "  "),
                text.replace("    ", "\t"),
                text.replace("    ", " " * 8),
                text.replace(" ", "\xa0"),
                "\ufeff" + text.replace("\n", "\r\n"),
            )
        ],
    ],
)
def test_the_same_html(render, typed, usual):
    assert render(typed) == render(usual)
    assert faults("page.md", typed) == []


def test_an_answer_indented_by_two_spaces_stays_folded(render):
    assert re.search(r"And so.*</details>$", render(CARD.replace("    ", "  ")), re.S)


def test_a_displayed_formula_stands_between_paragraphs(render):
    assert re.match(r'<p>Take</p>\s*<div class="formula">', render("Take\n$$x$$\nand go."))


def test_code_and_a_deliberate_hard_space_are_kept(render):
    assert render("Theorem\xa02 `\\(x\\)`") == "<p>Theorem\xa02 <code>\\(x\\)</code></p>"


def test_a_snippet_from_windows_works(render, tmp_path):
    typed = "\ufeff" + CARD.replace("    ", "\xa0\xa0").replace("\n", "\r\n")
    (tmp_path / "card.md").write_bytes(typed.encode())
    html = markdown.markdown(
        '--8<--\xa0"card.md" ',
        extensions=["pymdownx.details", "pymdownx.snippets", "bayesnotes.publish.extension"],
        extension_configs={"pymdownx.snippets": {"base_path": str(tmp_path)}},
    )
    assert html == render(CARD)
