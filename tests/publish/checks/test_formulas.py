"""Formulas and keys on a page, under the lecture's notation. Right ones are derived by hand."""

from pathlib import Path

import pytest

from bayesnotes import examples
from bayesnotes.publish.checks import check_files, formulas
from bayesnotes.publish.checks.project import Part
from bayesnotes.publish.markdown import marks, source
from bayesnotes.publish.relations import notation
from bayesnotes.publish.relations.reading import Reading

NOTATION = Path(__file__).parents[3] / "docs" / "notation.py"


def faults(text, files=(NOTATION,)):
    parts = [Part(Path("page.md"), source.tidy(text))]
    return [found[1:] for found in formulas.findings(parts, notation.load(*files))]


# Each is right with the first of the two in ⟨…¦…⟩, and wrong with the second.
PAIRS = [
    r"$0.2 \cdot 3 + \frac{1}{4} = ⟨0.85¦0.84⟩$",
    r"$1/3 \approx ⟨0.33¦0.34⟩$",
    r"$2/3 = ⟨67¦66⟩.0\% - 1/300$",
    r"$7/2 = ⟨3.5¦4⟩$",
    r"$0.5 = ⟨0.50¦0.54⟩$",
    r"$0.333 \cdot 3 \approx ⟨1.000¦1.010⟩$",
    r"$e^{-30} \approx ⟨9.36¦9.37⟩ \cdot 10^{-14}$",
    r"$0.3 = R(f) = 0.1 + ⟨0.2¦0.3⟩$",
    r"$$ \untested{why} R = \typed{0.1} + \typed{0.2} = \typed{⟨0.3¦0.4⟩} $$",
    r"$x^* = \val{triangles.b.solution.⟨boundaries.0¦risk⟩}$",
    r"$$ (a + b)^2 = a^2 ⟨+¦-⟩ 2ab + b^2 $$",
    r"$$ p(1 - p) = p - p^⟨2¦3⟩ $$",
    r"$$ \sum_{i=1}^{4} i^2 = ⟨30¦31⟩ $$",
    r"So $\pi_0 = 1 ⟨-¦+⟩ \pi_1$.",
    r"$$ \eta(x) = \frac{\pi_1 p(x|1)}{\pi_0 p(x|⟨0¦1⟩) + \pi_1 p(x|1)} $$",
    r"$$ \mathbb{E}[Y] = \E[\eta(X)] = \pi_⟨1¦0⟩ $$",
    r"$$ \Pr(X \le t \mid Y = 1) = \Phi\left(\frac{t - \mu_1}{\sigma_⟨1¦0⟩}\right) $$",
    r"$$ R^* = \int \⟨min¦max⟩(g_0(x), g_1(x)) \, \mathrm{d}x $$",
    r"$$ ⟨\assume{0-1 loss}¦⟩ R(f) = P(f(X) \neq Y) $$",
    r"$$ \assume{0-1 loss} R^* ⟨\le¦\ge⟩ \min(\pi_0, \pi_1) $$",
    r"$$ \assume{regression} R(f) - R^* = E|f(X) - \eta(X)|^⟨2¦1⟩ $$",
    r"$$ x^* = \frac{\mu_0 + \mu_1}{2} + \frac{\sigma^2}{\mu_1 - \mu_0} \ln ⟨c¦k⟩ $$",
    r"$$ \ln p(x \mid 1) - \ln p(x \mid 0) ⟨>¦<⟩ \ln c $$",
    r"$$ f^*(x) = 0 \iff g_0(x) ⟨>¦<⟩ g_1(x) $$",
    r"$$ \eta(x) > 0.9 \implies \eta(x) > ⟨0.5¦0.95⟩ $$",
    r"$$ \holds{iff z = ⟨2¦5⟩} 2z + 3 = 7 $$",
    r"$$ 2z + 3 = 7 \iff z = ⟨2¦5⟩ $$",
    r"$$ \holds{iff \pi_1 \ge 3/4} 0.2 \pi_1 \ge 0.6 (1 - \pi_1) \\ \pi_1 \ge ⟨0.75¦0.74⟩ $$",
    # Both sides are 0 on the boundary, which does not make them equal.
    r"$$ \assume{0-1 loss} R(0 \mid x) - R(1 \mid x) = ⟨2\eta(x) - 1¦1 - 2\eta(x)⟩ $$",
    r"$$ ⟨\holds{iff R(0 \mid x) = R(1 \mid x)}¦⟩ g_0(x) = g_1(x) $$",
    # Rules that are true everywhere.
    r"$$ \assume{a miss costs a} \eta(x) \ge \frac{1}{1 ⟨+¦-⟩ a} $$",
    r"$$ \assume{0-1 loss} 2\eta(x) ⟨-¦+⟩ 1 \ge 0 $$",
    r"$$ \assume{0-1 loss, no input} \holds{iff f^*(x) = 1} \pi_1 \ge ⟨¦-⟩\pi_0 $$",
    # Bounds that are a little too tight.
    r"$$ \assume{0-1 loss} R^* \le ⟨0.5¦0.499⟩ $$",
    r"$$ \assume{0-1 loss} R^* \le ⟨¦0.999⟩ \sqrt{\pi_0 \pi_1} $$",
    r"$$ \assume{0-1 loss} R^* \ge ⟨0¦0.002⟩ $$",
    r"$$ \holds{always} \eta(x) (1 - \eta(x)) \le ⟨0.25¦0.2499⟩ $$",
    r"$$ a^2 + b^2 \ge ⟨2¦2.0001⟩ ab $$",
    r"$$ e^{-m} \ge ⟨1¦1.0001⟩ - m $$",
    r"$$ \ln a \le a - ⟨1¦1.0001⟩ $$",
    r"$$ e^{-z^2} > ⟨0¦0.0001⟩ $$",
    # Only a computed number may stand for a problem that the checks do not know.
    r"$$ P(A \mid D) = ⟨\val{coins.posterior.A}¦\typed{0.3}⟩ $$",
    r"$$ P(D) = \val{coins.evidence}⟨¦, \qquad R^* = 0.3⟩ $$",
    r"⟨$R^* = 0.3$¦$$ R^* = 0.3 $$⟩",
    r"$$ R(f) = \sum_x P(X = x) R(⟨f¦f^*⟩(x) \mid x) $$",
    r"With $\define{the odds} o = \eta / (1 - \eta)$: $$ \eta = o / (1 ⟨+¦-⟩ o) $$",
    r"| $\assume{exponential surrogate} \equals{t^*} ⟨\frac12¦2⟩ \ln(\eta / (1 - \eta))$ |",
    r"$$ \assume{0-1 loss} f^*(x) = \operatorname*{arg⟨max¦min⟩}_y P(y \mid x) $$",
    r"$$ g_⟨0¦1⟩(x_b) = g_1(x_b) $$",
    r"$$ \assume{0-1 loss} R(f) - R^* = E[|2\eta(X) ⟨-¦+⟩ 1| 1_{f(X) \neq f^*(X)}] $$",
    r"$$ \assume{0-1 loss} R^* = E[\⟨min¦max⟩\{\eta(X), 1 - \eta(X)\}] $$",
    r"$$ \assume{0-1 loss} f^*(x) = \mathbb{1}_{\{\eta(x) \ge ⟨0.5¦0.51⟩\}} $$",
    r"$$ \assume{a miss costs a} \eta(x) \ge \frac{⟨1¦a⟩}{1 + a} $$",
    r"$$ \assume{regression} E(Z) = ⟨E¦⟩(E(Z \mid X)) $$",
    r"$$ \assume{exponential surrogate} t^* = \operatorname{arg⟨min¦max⟩}_t R_x(t) $$",
    r"$$ \assume{hinge surrogate} \inf_{t \in \R} R_x(t) = ⟨2¦⟩ \min(\eta, 1 - \eta) $$",
    r"$$ p(x) = \sum_{y \in \{0, ⟨1¦0⟩\}} \pi_y p(x \mid y) $$",
    r"$$ R^* = \int_{g_1 ⟨>¦<⟩ g_0} g_0(x) dx + \int_{g_1 \le g_0} g_1(x) dx $$",
    r"$$ \int_{150}^{200} \frac{1}{50} dx = ⟨1¦0⟩ $$",
    r"$$ \int_0^\infty \lambda e^{-\lambda x} dx = ⟨1¦\lambda⟩ $$",
    r"$$ \int_0^4 \min(x, 1/3) dx = ⟨23/18¦4/3⟩ $$",
    r"$$ \frac{d}{dt} e^{-t} \stackrel{(a)}{=} ⟨-¦⟩e^{-t} $$",
    r"$$ \sqrt{z^2} = ⟨|z|¦z⟩ $$",
    r"$$ \boxed{\eta(x) = 1 ⟨-¦+⟩ P(Y = 0 | X = x)} $$",
    r"$$ \underbrace{\pi_0}_{\text{prior}} ⟨+¦-⟩ \pi_1 = 1 \quad \text{(two classes)} $$",
    r"$$ 0.1 + 0.2 ⟨≤¦≥⟩ 0.4 $$",
    r"$$ \assume{0-1 loss, equal priors, equal variances} "
    r"R^* = \Phi(-|\mu_1 - \mu_0| / (⟨2¦⟩\sigma)) $$",
]


def chosen(pair, index):
    before, rest = pair.split("⟨")
    choices, after = rest.split("⟩")
    return before + choices.split("¦")[index] + after


@pytest.mark.parametrize("pair", PAIRS)
def test_a_right_formula_passes_and_a_wrong_one_does_not(pair):
    assert faults(chosen(pair, 0)) == []
    assert faults(chosen(pair, 1))


def test_a_fault_has_its_line_and_a_counterexample():
    ((line, message),) = faults("Text.\n\n$$ \\pi_0 + \\pi_1 = 2 \\pi_1 $$")
    assert line == 3
    assert "the left side is 1 and" in message and "priors" in message and r"\pi_1 = 0." in message


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (r"$$ \nabla f = \binom{n}{k} $$", r"\untested{the reason}"),
        (r"$$ \text{odds} = \text{gain} $$", "do not know odds"),
        (r"$$ \assume{equal varainces} R(f) \ge R^* $$", "equal variances"),
        (r"$$ \eta(x) \propto p(x \mid 0) $$", "the relation in"),
        (r"$$ {\color{red} 1 = 2} $$", "the relation in"),
        (r"$$ \untested{} a = b $$", "is empty"),
        (r"$$ \holds{sometimes} a = b $$", r"\holds{always}, or one condition"),
        (r"$$ \define{it} a + b = c + d $$", "a symbol alone"),
        (r"$$ \sum_{i=1}^{10^9} i = n $$", "up to 1000"),
    ],
)
def test_what_cannot_be_tested_says_why(text, cause):
    ((_, message),) = faults(text)
    assert cause in message


def test_a_removed_mark_joins_nothing():
    assert marks.removed(r"$\alpha\assume{x = 1} b$") == r"$\alpha b$"
    assert marks.removed(r"Is $\assume{x = 1} x$ \key{1} or $y$?") == "Is $x$ or $y$?"


def test_a_sentence_may_name_a_case():
    assert faults(r"If $t = 1$, $\mu_1 > \mu_0$, $\eta < \frac12$ or $\nabla f = 0$.") == []


def test_a_definition_ends_at_the_next_heading():
    assert faults("$\\define{half} h = 1/2$\n\n## Next\n\n$$ 2h = h + 1/2 $$")[0][0] == 5


def question(key, *labels, ticked=0):
    options = (
        f"    - [{'x' if i == ticked else ' '}] {s}\n        > Why.\n" for i, s in enumerate(labels)
    )
    return f'!!! question "Which?" {{#mc-which}}\n    {key}\n\n{"".join(options)}'


@pytest.mark.parametrize(
    "options",
    [
        (r"\key{0.2 \cdot 3}", "$0.6$", "$0.5$"),
        (r"\key{1/3}", "About 33%", "About 30%"),
        (
            r"\key{\val{triangles.a.solution.boundaries.0} + 1}",
            r"At $\val{triangles.a.solution.boundaries.0} + 2/2$",
            "At $99$",
        ),
        (r"\key{R(0 \mid x)}", r"$\ell_{01} \eta(x)$", r"$\ell_{10} \eta(x)$"),
        (r"\key{f^*(x) = 1}", r"$g_1 \ge g_0$", r"$\eta \ge 1/2$"),
        (r"\key{4 \eta \ge 1 - \eta}", r"$\eta \ge 0.2$", r"$\eta \le 0.2$"),
        (r"\key{1 < z < 3}", "$1 < z < 3$", "$2 < z < 3$"),
    ],
)
def test_the_tick_must_be_where_the_key_is(options):
    assert faults(question(*options)) == []
    assert len(faults(question(*options, ticked=1))) == 2
    ((_, message),) = faults(question("", *options[1:]))
    assert "needs a key" in message


def test_a_number_is_no_key_for_an_inequality():
    ((_, message),) = faults(question(r"\key{1/5}", r"$\eta \le 0.2$", r"$\eta \le 0.8$"))
    assert "make the key a condition" in message


def test_a_second_right_option_is_a_fault_and_words_need_no_key():
    assert "agrees with the key" in faults(question(r"\key{1/2}", "$0.5$", "$2/4$"))[0][1]
    assert faults(question("", "The 0-1 loss", "The squared loss")) == []


def test_a_snippet_is_checked_where_a_page_shows_it(tmp_path):
    files = {
        "mkdocs.yml": "site_name: Trees",
        "docs/index.md": '# Trees\n\n$\\define{half} h = 1/2$\n\n--8<-- "sum.md"\n',
        "snippets/sum.md": "$$ h + h = 1 $$\n\n$$ h \\cdot h = h $$\n",
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(text)
    found = check_files([tmp_path / "snippets/sum.md"], tmp_path)
    assert [(fault.file, fault.line) for fault in found] == [("snippets/sum.md", 3)]


@pytest.mark.parametrize(
    ("eta", "fault"),
    [("0.1", None), ("0.5", "two options are the same"), ("0.3", "1 - 0.3"), ("0", "fails with")],
)
def test_each_variant_of_a_question_is_checked(monkeypatch, eta, fault):
    monkeypatch.setattr(examples.flipping_cost, "variants", [{"eta": eta}])
    found = faults(r"""
!!! question "Which cost?" {#mc-cost}
    \key{\val{flipping_cost.cost}}

    - [x] $\val{flipping_cost.cost}$
        > Note that $1 - \val{flipping_cost.eta:decimal} > 0.75$.
    - [ ] $\val{flipping_cost.inverted}$
        > Inverted.
""")
    assert all(message.startswith(f"with eta='{eta}': ") for _, message in found)
    assert fault in found[0][1] if fault else not found


def test_an_edit_retests_only_what_it_can_change(tmp_path, monkeypatch):
    monkeypatch.setenv("BAYESNOTES_CACHE", str(tmp_path))
    page = "# A\n\n$$ 1 + 1 = 2 $$\n\n## B\n\n$\\define{half} h = 1/2$ $$ 2h = 1 $$ $R^* = 0.3$\n"
    assert faults(page) == []
    tested, fault = [], Reading.fault
    monkeypatch.setattr(
        Reading, "fault", lambda self, tex, **how: tested.append(tex) or fault(self, tex, **how)
    )
    assert faults(f"Words.\n\n{page}") == tested == []
    assert faults(page.replace("1/2", "1/3"))
    assert not any("1 + 1" in tex for tex in tested)
    assert faults(page.replace("$R^* = 0.3$", "$$R^* = 0.3$$"))
    assert [line for line, _ in faults("# A\n\n$1 = 2$\n\n## B\n\n$1 = 2$")] == [3, 7]
    assert faults(r"$$ \pi_0 + \pi_1 = 1 $$") == []
    assert faults(r"$$ \pi_0 + \pi_1 = 1 $$", files=())


def test_an_index_out_of_range_has_no_value():
    files = notation.files_for(NOTATION.parent / "lectures/beyond/index.md", NOTATION.parent)
    ((_, message),) = faults(r"$$ \assume{independent inputs} x_4 = x_1 $$", files)
    assert "has a value in none of the problems" in message
    # The search for a threshold tries large values of j.
    ((_, message),) = faults(r"$$ \assume{independent inputs} x_j \ge 1 $$", files)
    assert "neither always nor in the right cases" in message


CHAPTER_PAIRS = [
    r"$$ \pi_0 = 1 ⟨-¦+⟩ \pi_1 $$",
    r"$$ \assume{quantile loss} \tau = \frac{⟨a¦b⟩}{a + b} $$",
    r"$$ \assume{⟨absolute¦quantile⟩ loss} r'(q) = 2 F(q) - 1 $$",
    r"$$ \assume{an estimate} R(\hat f) - R^* \le ⟨2¦1.99⟩ E|\hat\eta(X) - \eta(X)| $$",
    r"$$ \assume{independent inputs} p(x|y) = ⟨\prod¦\sum⟩_{j=1}^{d} p_j(x_j|y) $$",
    r"$$ \assume{independent inputs} \lambda_2 = ⟨¦-⟩\ln(p_2(x_2|1) / p_2(x_2|0)) $$",
    r"$$ \assume{independent inputs} \eta / (1 - \eta) \ge ⟨\ell_{10}/\ell_{01}¦1⟩ $$",
    r"$$ \assume{one covariance} \Sigma_{11} w_1 ⟨+¦-⟩ \Sigma_{12} w_2 = a_1 - a_0 $$",
    r"$$ \assume{one covariance, 0-1 loss⟨, equal priors¦⟩} R^* = \Phi(-\Delta / 2) $$",
    r"$$ \assume{⟨one covariance¦Gaussians in the plane⟩} \det(\Sigma_0) = \det(\Sigma_1) $$",
    r"$$ \assume{tilted_line} w_1 + w_2 = ⟨0¦1⟩ $$",
]


@pytest.mark.parametrize("pair", CHAPTER_PAIRS)
def test_a_chapter_extends_the_notation_above_it(pair):
    docs = NOTATION.parent
    files = notation.files_for(docs / "lectures/beyond/index.md", docs)
    assert faults(chosen(pair, 0), files) == []
    assert faults(chosen(pair, 1), files)
