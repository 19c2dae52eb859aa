import pytest

from bayesnotes.publish.markdown import marks


@pytest.mark.parametrize(
    ("marked", "plain"),
    [
        (r"So $\assume{\mu_1 > \frac{1}{2}} a = b$.", "So $a = b$."),
        (r"So $a = b \untested{why}$ here.", "So $a = b$ here."),
        ("$$ \\define{it}\na = b\n$$", "$$\na = b\n$$"),
        ("$$\n\\assume{0-1 loss} \\equals{c}\na\n$$", "$$\na\n$$"),
        (
            '!!! question "So?"\n    Text.\n    \\key{\\val{sample.ninth}}\n\n    - [x] a\n',
            '!!! question "So?"\n    Text.\n\n    - [x] a\n',
        ),
    ],
)
def test_readers_do_not_see_marks(render, marked, plain):
    assert render(marked) == render(plain)


def test_a_key_may_have_dollar_signs():
    assert marks.key(r"\key{$3/12$}") == marks.key(r"\key{3/12}") == "3/12"


def test_code_keeps_its_marks(render):
    assert r"\key{1}" in render(r"Write `\key{1}`.")
