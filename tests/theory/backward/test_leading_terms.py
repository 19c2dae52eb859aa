"""Limits of the likelihood ratio, also where a parameter is irrational."""

import math
from fractions import Fraction as F

import pytest

from bayesnotes import Beta, Gamma, Laplace, Mixture, Normal, Problem, Triangular, prior_for
from bayesnotes.theory.likelihood_tests.likelihood_ratio import ratio_within


@pytest.mark.parametrize("spread", [{"variance": 2}, {"sd": "pi"}, {"sd": "1 + ln 2"}])
def test_gaussians_with_one_irrational_spread_do_not_tie(spread):
    problem = Problem({"A": Normal(0, **spread), "B": Normal(2, **spread)})
    answer = prior_for(problem, boundary=1)
    assert (answer.value, answer.ties) == (F(1, 2), ())
    answer = prior_for(problem, action="B", on=(1, math.inf))
    assert (answer.low, answer.high) == (F(1, 2), 1)


def test_parts_that_fade_alike_are_added_up():
    p = Mixture(["1/4", "1/4", "1/2"], [Laplace(0, "pi"), Laplace("pi", "pi"), Normal(0, 9)])
    limit = ratio_within(p, Laplace(0, "pi"), math.inf, F(4), math.inf)
    assert limit == pytest.approx((1 + math.e) / 4)


def test_slopes_decide_at_an_irrational_foot():
    steep, flat = (Triangular("sqrt(2)", f"sqrt(2) + {w}", f"sqrt(2) + {2 * w}") for w in (1, 2))
    foot, peak = steep.knots[:2]
    assert ratio_within(Mixture(["1/2", "1/2"], [steep, flat]), flat, foot, foot, peak) == 2.5


def test_a_knot_with_heights_needs_no_derivative():
    # Γ(5/2) has no family, and its height at 1 is e^-1 / Γ(5/2); that of the other is 1/2.
    limit = ratio_within(Gamma("5/2", 1), Laplace(1, 1), F(1), F(1), math.inf)
    assert limit == pytest.approx(2 / math.e / math.gamma(2.5))
    assert ratio_within(Beta("1/2", 1), Beta("1/2", 2), F(0), F(0), F(1)) == pytest.approx(2 / 3)
