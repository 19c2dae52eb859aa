"""Irrational parameters and ends keep their closed forms, and lose no digits that matter."""

import math
from fractions import Fraction as F

import pytest

from bayesnotes import (
    Formula,
    Normal,
    Problem,
    ProblemError,
    Rule,
    Uniform,
    cost_ratio_for,
    loss_for_rule,
    priors_for_rule,
    worked_solution,
)
from bayesnotes.theory.exact.closed_form import ClosedForm, revealed
from bayesnotes.theory.posteriors.marginal import from_posteriors


def pair(first, second, **given):
    return Problem({"A": first, "B": second}, **given)


def split_at(x):
    return Rule(boundaries=[x], actions=["A", "B"])


def test_the_end_of_a_range_has_its_closed_form():
    answer = loss_for_rule(pair(Uniform(0, "pi"), Uniform(1, 5)), split_at(1))
    assert "≥ 4/π fits" in worked_solution(answer).text()
    answer = priors_for_rule(pair(Uniform(0, "sqrt(2)"), Uniform(0, 2)), split_at("sqrt(2)"))
    end = revealed(answer.ranges["B"].high)
    assert isinstance(end, ClosedForm) and float(end) == pytest.approx(2 - math.sqrt(2))


def test_a_boundary_in_closed_form_gives_back_its_cost_ratio():
    problem = pair(Normal(0, variance=2), Normal(1, variance=3))
    assert cost_ratio_for(problem, boundary="-2 - sqrt(6 + 6 ln(3/2))").value == 1


def test_a_reason_names_the_point_in_closed_form():
    problem = pair(Uniform(0, "pi"), Formula("c sin x", low=0, high="pi"))
    assert "π, but" in cost_ratio_for(problem, boundary="pi/2").reason


def test_a_typed_tail_that_always_wins_makes_a_rule_impossible():
    problem = pair(Formula("c exp(-x^2/4)"), Normal(2, variance=2))
    answer = priors_for_rule(problem, Rule(boundaries=[], actions=["B"]))
    assert "B to be better than A for very negative x" in answer.reason


def test_a_marginal_that_cancels_leaves_an_exact_boundary():
    problem = from_posteriors(Formula("c(1 + x^2)", low=0, high=1), {"0": None, "1": "x^2"})
    (boundary,) = problem.solve().boundaries
    assert isinstance(boundary, ClosedForm) and boundary**2 == F(1, 2)


def test_gaussians_that_nearly_coincide_do_not_tie():
    solution = pair(Normal(0, "pi"), Normal("1e-30", "pi")).solve()
    assert not solution.ties
    assert [float(x) * 1e30 for x in solution.boundaries] == pytest.approx([0.5])


def test_an_irrational_spread_far_from_0_is_refused():
    with pytest.raises(ProblemError, match="too narrow for its distance"):
        pair(Normal(10**24, "pi"), Normal(10**24 + 2, "pi"), miss=2).solve()
