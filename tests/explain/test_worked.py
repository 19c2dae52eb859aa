"""The lecture's tasks, against lines worked out by hand."""

import copy
import re

import markdown
import pytest

from bayesnotes import (
    Normal,
    PiecewiseLinear,
    Problem,
    Rule,
    Table,
    Triangular,
    Uniform,
    cost_ratio_for,
    loss_for_rule,
    prior_for,
    priors_for_rule,
)
from bayesnotes.explain import describe_rule, worked_solution
from bayesnotes.publish.markdown import scan
from bayesnotes.publish.markdown.formulas import render

BOXES = Problem({"0": Uniform(0, 4), "1": Uniform(2, 8)})
TRIANGLES = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)}, priors=["2/3", "1/3"])
GAUSSIANS = Problem({"0": Normal(2, 2), "1": Normal(6, 2)})
SPREADS = Problem({"0": Normal(0, 1), "1": Normal(0, 2)})
THREE = Problem({"A": Uniform(0, 2), "B": Uniform(1, 5), "C": Uniform(4, 7)})
TABLE = Problem(
    {"0": Table({0: 0.5, 1: 0.3, 2: 0.2}), "1": Table({0: 0.1, 1: 0.3, 2: 0.6})}, priors=[0.7, 0.3]
)
REJECT = {"actions": ["0", "1", "reject"], "loss": [[0, 1, 0.25], [1, 0, 0.25]]}

CASES = {
    "triangles": (
        TRIANGLES.solve(),
        ["(4 − x)/4 on [2, 4]", "8 − 2x = x − 2", "x = 10/3", "1/27 + 2/27 = 1/9 ≈ 0.111"],
    ),
    "boxes": (
        BOXES.replace(priors=[0.3, 0.7]).solve(),
        ["3/10 · 1/4 = 3/40", "At x = 2 a density jumps", "= 3/20 = 0.15"],
    ),
    "boxes, ML": (
        BOXES.replace(priors=[0.3, 0.7]).solve("ml"),
        ["neither priors nor costs", "Predict 1 if x > 4", "ignores the priors", "= 7/30"],
    ),
    "tie": (BOXES.replace(priors=[0.4, 0.6]).solve(), ["A tie: g₀(x) = g₁(x)", "predict 1"]),
    "gap": (
        Problem({"0": Uniform(0, 1), "1": Uniform(2, 3)}).solve(),
        ["From 1 to 2, every density is 0", "At x = 2 the gap ends", "R* = 0"],
    ),
    "table": (
        TABLE.replace(miss=3).solve(),
        ["μ(x) = 0.35 + 0.03 = 0.38", "1/(1 + 3) = 0.25", "3 · 0.03 + 0.21 + 0.14", "= 0.44"],
    ),
    "table, MAP": (TABLE.replace(miss=3).solve("map"), ["η(x) ≥ 0.5", "0.09 + 0.27 + 0.14 = 0.5"]),
    "table, prior": (TABLE.solve("prior"), ["Predict 0 for every x", "R(f) = 0.3"]),
    "table, reject": (TABLE.replace(**REJECT).solve(), ["“reject” for x ∈ {1, 2}", "= 0.185"]),
    "Gaussians": (
        GAUSSIANS.replace(priors=[0.75, 0.25]).solve(),
        ["(x − 2)²/8 − (x − 6)²/8", "x = 4 + ln 3 ≈ 5.10", "≈ 0.127"],
    ),
    "decimal closed form": (
        Problem({"f": Normal(165, 10.4), "m": Normal(178, 10.4)}, priors=[0.2, 0.8]).solve(),
        ["x = 171.5 − 8.32 ln 4 ≈ 159.97"],
    ),
    "tiny": (
        Problem({"0": Normal(0, "1e-6"), "1": Normal("4e-6", "1e-6")}, miss=0.3).solve(),
        ["N(x; 0, (10⁻⁶)²)"],
    ),
    "irrational prior": (prior_for(GAUSSIANS, boundary=5).solution, ["= (1 − e⁻¹/(1 + e⁻¹)) p("]),
    "two boundaries": (SPREADS.solve(), ["x ≈ −1.36 and x ≈ 1.36"]),
    # 1/2 − 1/8 = 3/8, and (8/3)·ln 2 = 1.8484.
    "equal means": (
        Problem({"0": Normal(1, 1), "1": Normal(1, 2)}).solve(),
        ["0.375(x − 1)² = ln 2 (x − 1)² ≈ 1.8484"],
    ),
    "long decimals": (
        Problem({"0": Normal(0, 1.41421), "1": Normal(2, 1.41421)}, priors=[0.3, 0.7]).solve(),
        ["N(x; 2, 1.41421²)", "π₀ = 0.3"],
    ),
    "a class that never wins": (
        Problem({n: Normal(n, 1) for n in range(3)}, priors=[0.5, 0.01, 0.49]).solve(),
        ["At every x, another prediction is at least as good as 1."],
    ),
    "touch": (SPREADS.replace(priors=["1/3", "2/3"]).solve(), ["only touch", "no boundary"]),
    "no boundary": (SPREADS.replace(priors=[0.2, 0.8]).solve(), ["never negative"]),
    "mixed kinds": (
        Problem({"0": Normal(0, 1), "1": Uniform(-2, 2)}).solve(),
        ["Take logs", "x ≈ −0.967 and x ≈ 0.967"],
    ),
    "three classes": (
        THREE.replace(priors=[0.2, 0.5, 0.3]).solve(),
        ["Predict A if x < 1, B if 1 ≤ x ≤ 5, and C if x > 5."],
    ),
    # B loses both overlaps, each of which has a quarter of its mass.
    "a cost for each class": (
        THREE.replace(loss=[[0, 2, 2], [1, 0, 1], [3, 3, 0]]).solve(),
        ["P(f(X) = A | Y = B)", "R* = 1/3 · 1/4 + 1/3 · 1/4"],
    ),
    "prior": (prior_for(TRIANGLES, boundary=2.5), ["π₁ = 3(1 − π₁)", "π₁ = 3/4"]),
    "prior range": (prior_for(BOXES, action=1, on=(2, 4)), ["2π₁ ≥ 3(1 − π₁)", "π₁ ≥ 3/5"]),
    "prior at a jump": (prior_for(BOXES, boundary=4), ["Just left of 4", "0 < π₁ < 3/5"]),
    "no prior": (prior_for(BOXES, boundary=1), ["No prior does this"]),
    "prior for a tie": (prior_for(BOXES, boundary=3), ["π₁ = 3/5", "tie from 2 to 4"]),
    "ratio": (cost_ratio_for(GAUSSIANS, boundary=3), ["a = e ≈ 2.72"]),
    "ratio range": (cost_ratio_for(TABLE, action=1, at=1), ["3a ≥ 7", "a ≥ 7/3"]),
    "priors for a rule": (
        priors_for_rule(THREE, Rule(boundaries=[1, 4], actions=["A", "B", "C"])),
        ["π_B ≥ 2π_A", "4π_C ≥ 3π_B"],
    ),
    "a tie that counts": (
        priors_for_rule(THREE, Rule(boundaries=[2, 4], actions=["A", "B", "C"])),
        ["A tie goes to the class listed later", "2π_A > π_B", "4π_C ≥ 3π_B"],
    ),
    "no priors for a rule": (
        priors_for_rule(THREE, Rule(boundaries=[4], actions=["A", "C"])),
        ["From 2 to 4, class A must be better than class B", "No priors give this rule"],
    ),
    "loss for a rule": (
        loss_for_rule(THREE, Rule(boundaries=[4], actions=["A", "C"])),
        ["ℓ_BB > ℓ_AB", "even a right prediction has a cost"],
    ),
}


def typeset(source):
    return "".join(render(formula) for formula in scan.formulas(source))


@pytest.mark.parametrize("name", CASES)
def test_the_lines_that_earn_the_points_are_there(name):
    answer, lines = CASES[name]
    text = " ".join(worked_solution(answer).text().split())
    assert [line for line in lines if line not in text] == []


@pytest.mark.parametrize(
    "name",
    ["triangles", "table", "tiny", "two boundaries", "mixed kinds", "ratio", "priors for a rule"],
)
def test_the_formulas_can_be_typeset(name):
    assert "<math" in typeset(worked_solution(CASES[name][0]).markdown())


def test_the_opening_has_the_equation_the_rule_and_the_risk():
    worked = worked_solution(TRIANGLES.solve())
    opening = " ".join(worked.opening.text().split())
    assert "(4 − x)/6 = (x − 2)/12 x = 10/3" in opening and "= 1/9" in opening
    assert "Predict 1 if x ≥ 10/3" in opening and "8 − 2x" not in opening
    assert worked.markdown().startswith("**In short.**")


@pytest.mark.parametrize(
    "answer", [BOXES.solve(), GAUSSIANS.solve(), TRIANGLES.solve("ml"), TABLE.solve("ml")]
)
def test_nothing_is_weighted_where_the_weights_are_equal(answer):
    worked = worked_solution(answer)
    assert [step.name for step in worked.steps] == ["read_off", "compare", "solve", "integrate"]
    assert "iff p(x | 1) ≥ p(x | 0)" in worked.compare.text() and "g₁" not in worked.text()


def test_a_table_in_decimals_stays_in_decimals():
    text = worked_solution(TABLE.replace(miss=2).solve()).text()
    assert "1/(1 + 2) = 0.33333…" in text and not re.search(r" \d+/\d+", text)


def test_steps_are_attributes():
    worked = copy.deepcopy(worked_solution(TRIANGLES.solve()))
    assert [s.name for s in worked.steps] == ["read_off", "weight", "compare", "solve", "integrate"]
    assert worked.solve.markdown().startswith("**Solve.** ")
    with pytest.raises(AttributeError, match="it has read_off"):
        _ = worked.guess


def test_the_style_chooses_fractions_or_decimals():
    assert "= 13/50" in worked_solution(TABLE.solve(), style="exact").text()
    assert "/50" not in worked_solution(TABLE.solve(), style="decimal").text()
    with pytest.raises(ValueError, match="percent"):
        worked_solution(TABLE.solve(), style="percent")


def test_a_problem_must_be_solved_first():
    with pytest.raises(TypeError, match=r"problem\.solve\(\)"):
        worked_solution(TABLE)


def test_names_stay_text():
    name, value = r"<i>*a*</i> $\val{b}|", "[x](y)_%}&#~^`"
    problem = Problem(
        {name: Table({value: 0.9, "b": 0.1}), "7": Table({value: 0.2, "b": 0.8})},
        actions=[name, "7", "`r`"],
        loss=[[0, 1, 0.4], [1, 0, 0.4]],
    )
    worked = worked_solution(problem.solve())
    assert name in worked.text() and value in worked.text()
    source = worked.markdown()
    assert r"\val" not in source and "<i>" not in typeset(source)
    prose = re.sub(r"\$+[^$]*\$+", "formula", source)
    tags = set(re.findall(r"<(\w+)", markdown.markdown(prose, extensions=["tables"])))
    assert tags == {"p", "strong", "table", "thead", "tbody", "tr", "th", "td"}


def test_long_inputs_give_short_solutions():
    saw = PiecewiseLinear([(n, "1/100" if n % 2 else 0) for n in range(201)])
    ramp = Table({n: f"{n}/4950" for n in range(100)})
    flat = Table(dict.fromkeys(range(100), 0.01))
    for densities in ({"0": saw, "1": Uniform(0, 200)}, {"0": flat, "1": ramp}):
        assert len(worked_solution(Problem(densities).solve()).text().splitlines()) < 120


@pytest.mark.parametrize(
    ("rule", "sentence"),
    [
        (Rule(actions=["ill"]), "Predict “ill” for every x."),
        (Rule(boundaries=[3], actions=[0, 1]), "Predict 1 if x ≥ 3, and 0 otherwise."),
        (Rule(boundaries=[3], actions=[1, 0]), "Predict 0 if x ≥ 3, and 1 otherwise."),
        (Rule(boundaries=[-1, 2], actions=[1, 0, 1]), "Predict 0 if −1 ≤ x < 2, and 1 otherwise."),
        (Rule(decisions={"a": 0, "b": 1, "c": 0}), "Predict 0 for x ∈ {a, c}, and 1 for x = b."),
    ],
)
def test_a_rule_in_one_sentence(rule, sentence):
    assert describe_rule(rule).text() == sentence


def test_exact_odds_are_not_called_rounded():
    problem = Problem({"0": Normal(0, 1), "1": Normal(2, 1)}, false_alarm=2)
    assert "≈ 2" not in worked_solution(prior_for(problem, boundary=1)).text()


def test_unequal_spreads_get_their_logarithm_in_symbols():
    problem = Problem({"A": Normal(0, 1), "B": Normal(1, 2)})
    assert "ln(σ_B/σ_A)" in worked_solution(problem.solve()).compare.text().replace("(σ_A)", "σ_A")
    weighted = problem.replace(priors=[0.3, 0.7]).solve()
    assert "ln(π_A σ_B/(π_B σ_A))" in worked_solution(weighted).compare.text()


def test_a_rule_with_boundaries_still_shows_the_table():
    problem = Problem({"A": Table({0: "6/7", 1: "1/7"}), "B": Table({0: "1/7", 1: "6/7"})})
    answer = priors_for_rule(problem, Rule(boundaries=[1], actions=["A", "B"]))
    assert "6/7" in worked_solution(answer).read_off.text()


def test_fractions_are_compared_as_fractions_and_no_area_is_zero():
    worked = worked_solution(BOXES.replace(priors=["3/10", "7/10"]).solve(), "exact")
    compared = worked.compare.text()
    assert "3/40 = 9/120" in compared and "7/60 = 14/120" in compared and "0.0" not in compared
    assert "class 0 only" in worked.integrate.text() and "Y = 1" not in worked.integrate.text()


def test_the_opening_for_unequal_spreads_has_the_equation():
    assert re.search(
        "At a boundary:\n+ *.*x².* = ln 2", worked_solution(SPREADS.solve()).opening.text()
    )


def test_a_backward_opening_first_says_what_its_letters_mean():
    ratio = worked_solution(cost_ratio_for(GAUSSIANS, boundary=3)).opening
    assert ratio.blocks[0].startswith("The unknown is the cost ratio $a = ")
    loss = worked_solution(
        loss_for_rule(THREE, Rule(boundaries=[2, 5], actions=["A", "B", "C"]))
    ).opening
    assert loss.blocks[0].startswith(r"Write $\ell_")
