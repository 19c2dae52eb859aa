import pytest

from bayesnotes.publish.markdown.formulas import mathml
from bayesnotes.publish.site.page import parse
from bayesnotes.publish.site.page_text import line


@pytest.mark.parametrize(
    ("tex", "expected"),
    [
        (r"\eta(x) \ge \frac{1}{2}", "η(x) ≥ 1/2"),
        (r"\frac{\ell_{10}}{\ell_{10} + \ell_{01}}", "ℓ⸤10⸥/(ℓ⸤10⸥ + ℓ⸤01⸥)"),
        (r"R^* = \sigma^2", "R* = σ⸢2⸣"),
        (r"\sqrt{a + b}", "√(a + b)"),
        (r"\frac{1}{\sigma\sqrt{2\pi}}", "1/(σ√(2π))"),
        (r"\ln\frac{a}{p(x)}", "ln (a/p(x))"),
    ],
)
def test_a_formula_reads_as_one_line(tex, expected):
    assert line(parse(mathml(tex))) == expected


def test_code_drawings_and_excluded_parts_are_not_read():
    html = """<p>One<br>t<em>w</em>o &lt;3</p><pre>code</pre><svg><text>axis</text></svg>
        <p data-search-exclude>private</p><p>end</p>"""
    assert line(parse(html)) == "One two <3 end"
