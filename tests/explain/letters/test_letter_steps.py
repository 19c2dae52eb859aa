"""What a student reads, and a program gets, for a prior or cost left as a letter."""

import json
from fractions import Fraction as F

import pytest

from bayesnotes import (
    Binomial,
    Cauchy,
    Exponential,
    Laplace,
    Normal,
    Poisson,
    Table,
    Triangular,
    Uniform,
)
from bayesnotes.explain.letters.steps import letter_steps
from bayesnotes.explain.writing.plain_text import plain_sentence
from bayesnotes.explain.writing.steps import WorkedSolution
from bayesnotes.interface.letter_output import letter_data
from bayesnotes.theory.expressions import parse
from bayesnotes.theory.letters.every_value import rules_for_every
from bayesnotes.theory.posteriors.joint import from_joint

PRIOR = {"priors": ["1 - p", "p"]}


def worked(first, second, **arguments):
    family = rules_for_every({"0": first, "1": second}, **arguments)
    return WorkedSolution(tuple(letter_steps(family)))


def answer(steps):
    return [plain_sentence(line) for line in steps.solve.blocks[-1].split("\n") if line]


def test_boxes_with_the_cost_of_a_miss():
    steps = worked(Uniform(0, 4), Uniform(2, 8), miss="a")
    assert answer(steps) == [
        "Predict 1 iff η(x) ≥ 1/(1 + a).",
        "The rule changes at a = 3/2 = 1.5.",
        "- For 0 < a < 3/2: Predict 1 if x > 4, and 0 otherwise.",
        "- For a > 3/2: Predict 1 if x ≥ 2, and 0 otherwise.",
        "Where two ranges meet, their rules are equally good.",
    ]
    assert "= (1/6)a" in steps.integrate.text().replace(") a", ")a")


def test_gaussians_with_the_prior():
    assert answer(worked(Normal(2, 2), Normal(6, 2), **PRIOR)) == [
        "Predict 1 iff p(x | 1)/p(x | 0) ≥ (1 − p)/p.",
        "For all 0 < p < 1: Predict 1 if x ≥ 4 + ln((1 − p)/p), and 0 otherwise.",
    ]


def test_a_boundary_without_a_formula_is_given_by_its_equation():
    text = worked(Normal(0, 1), Cauchy(0, 1), **PRIOR).solve.text()
    assert "x₁ and x₂ solve p(x | 1)/p(x | 0) = (1 − p)/p, with x₁ < −1.00 and x₂ > 1.00." in text


def test_two_poisson_counts_have_one_boundary():
    rule = answer(worked(Poisson(4), Poisson(6), miss="a"))[-1]
    assert rule == "For all a > 0: Predict 1 if x ≥ (2 − ln a)/(ln(3/2)), and 0 otherwise."


def test_a_rounded_end_is_not_taken_for_1():
    # At x = 0 the odds are (0.9 / 0.1)^20, whose reciprocal is 8.23e-20.
    *_, last, note = answer(worked(Binomial(20, 0.1), Binomial(20, 0.9), **PRIOR))
    assert last == "- For 1 − 8.23 × 10⁻²⁰ < p < 1: Predict 1 for every x."
    assert note.endswith("The ends are rounded.")


def test_a_change_that_rounding_hides_is_mentioned():
    # At x = 0 the Gaussian's height is about 1e-22, so it wins there for 1 − p below that.
    last = answer(worked(Normal(10, 1), Exponential(1), priors=["p", "1 - p"]))[-1]
    assert last == "Extremely close to p = 1, the rule may change again."


def test_a_joint_table_is_thresholded_without_priors():
    problem = from_joint({"0": {"u": 0.4, "v": 0.1}, "1": {"u": 0.1, "v": 0.4}})
    steps = WorkedSolution(tuple(letter_steps(rules_for_every(problem, miss="a"))))
    assert "u 0.2 4 v 0.8 0.25" in " ".join(steps.critical.text().split())
    assert "= 0.1 + 0.1a" in steps.integrate.text()
    assert "π" not in steps.text()


def test_with_a_third_choice_the_table_shows_each_risk():
    tables = Table({"u": 0.8, "v": 0.2}), Table({"u": 0.4, "v": 0.6})
    steps = worked(*tables, actions=[0, 1, "ask"], loss=[[0, 1, "c"], [1, 0, "c"]])
    assert "v 0.3 0.1 0.4c 0.25" in " ".join(steps.critical.text().split())


@pytest.mark.parametrize("arguments", [PRIOR, {"miss": "2a", "priors": ["1/3", "2/3"]}])
@pytest.mark.parametrize(
    "densities",
    [
        (Triangular(0, 2, 4), Triangular(1, 4, 6)),
        (Normal(0, 1), Normal(1, 2)),
        (Normal(3, 2), Normal(0, 2)),
        (Exponential(3), Exponential(1)),
        (Normal(0, 1), Laplace(0, 1)),
        (Cauchy(0, 1), Cauchy(0, 2)),
    ],
)
def test_a_printed_formula_typed_back_gives_the_solvers_boundary(densities, arguments):
    family = rules_for_every(dict(enumerate(densities)), **arguments)
    data = json.loads(json.dumps(letter_data(family), allow_nan=False))
    assert any(stretch["boundaries"] for stretch in data["stretches"])
    for stretch in data["stretches"]:
        low, high = stretch["low"], stretch["high"] or stretch["low"] + 3
        value = F((2 * low + high) / 3).limit_denominator(1000)
        solved = family.at(value)
        typed = [
            parse(b["formula"]).value(**{data["letter"]: value}) for b in stretch["boundaries"]
        ]
        assert [*map(float, typed)] == pytest.approx([*map(float, solved.boundaries)])
        if stretch["risk"]:
            risk = parse(stretch["risk"]["formula"]).value(**{data["letter"]: value})
            assert float(risk) == pytest.approx(float(solved.risk))
