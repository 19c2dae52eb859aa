from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from bayesnotes import (
    Binomial,
    Cauchy,
    Exponential,
    Laplace,
    Mixture,
    Normal,
    PiecewiseLinear,
    Poisson,
    Polynomial,
    ProblemError,
    Rayleigh,
    Regression,
    Table,
    Triangular,
)
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.piecewise import Piecewise
from bayesnotes.theory.densities.standard_form import Piece
from bayesnotes.theory.exact.polynomials import X

quick = settings(max_examples=30, derandomize=True, deadline=None)
guesses = st.fractions(-4, 6, max_denominator=8)


def assert_matches_grid(y, grid, heights, guess):
    weights = heights / heights.sum()
    mean = weights @ grid
    assert y.mean == pytest.approx(mean, abs=1e-5)
    assert y.variance == pytest.approx(weights @ (grid - mean) ** 2, abs=1e-5)
    for c in (guess, *y.medians):
        distance = weights @ abs(grid - float(c))
        assert y.mean_distance(c) == pytest.approx(distance, abs=1e-5)
    for median in y.medians:
        assert weights[grid < float(median)].sum() == pytest.approx(0.5, abs=1e-3)


def midpoints(low, high):
    edges = np.linspace(low, high, 60_001)
    return (edges[:-1] + edges[1:]) / 2


@quick
@given(st.lists(st.integers(0, 3), min_size=2, max_size=6).filter(any), guesses)
def test_polygons_agree_with_a_fine_grid(heights, guess):
    area = Fraction(sum(a + b for a, b in pairwise(heights)), 2)
    xs = range(-2, len(heights) - 2)
    y = PiecewiseLinear([(x, h / area) for x, h in zip(xs, heights, strict=True)])
    grid = midpoints(xs[0], xs[-1])
    assert_matches_grid(y, grid, np.interp(grid, xs, heights), guess)


@quick
@given(st.integers(-3, 3), st.integers(1, 3), guesses)
def test_gaussians_agree_with_a_fine_grid(mean, sd, guess):
    grid = midpoints(mean - 8 * sd, mean + 8 * sd)
    assert_matches_grid(Normal(mean, sd), grid, np.exp(-(((grid - mean) / sd) ** 2) / 2), guess)


def test_a_curved_piece_has_a_numerical_median():
    class Parabola(Piecewise):
        pieces = (Piece(Fraction(0), Fraction(1), 3 * X**2),)

    assert Parabola().medians == pytest.approx((0.5 ** (1 / 3),) * 2, rel=1e-14)


def test_a_ramp_has_a_closed_median():
    assert str(Triangular(0, 2, 2).medians[0]) == "√2"
    assert str(Triangular(0, 0, 2).medians[0]) == "2 − √2"


def test_every_point_of_a_gap_at_half_the_mass_is_a_median():
    boxes = PiecewiseLinear([(0, 0.5), (1, 0.5), (1, 0), (3, 0), (3, 0.5), (4, 0.5)])
    assert boxes.medians == (1, 3)
    assert Table({10: 0.5, 5: 0, 2: 0.5}).medians == (2, 10)


@pytest.mark.parametrize(
    ("y", "twins"),
    [
        (Exponential(2), [stats.expon(0, 0.5)]),
        (Laplace(1, 2), [stats.laplace(1, 2)]),
        (Rayleigh(2), [stats.rayleigh(0, 2)]),
        (Polynomial(0, 1, [0, 0, 12, -12]), [stats.beta(3, 2)]),
        (as_density(stats.gamma(3)), [stats.gamma(3)]),
        (Mixture([0.5, 0.5], [Normal(0, 1), Exponential(1)]), [stats.norm(), stats.expon()]),
        (Poisson(3), [stats.poisson(3)]),
        (Binomial(6, 0.3), [stats.binom(6, 0.3)]),
    ],
)
def test_every_kind_agrees_with_scipy(y, twins):
    mean = np.mean([twin.mean() for twin in twins])
    assert y.mean == pytest.approx(mean)
    assert y.variance == pytest.approx(np.mean([t.moment(2) for t in twins]) - mean**2)
    median = float(y.medians[0])
    assert np.mean([t.cdf(median - 1e-9) for t in twins]) < 0.5
    assert np.mean([t.cdf(median + 1e-9) for t in twins]) > 0.5
    distance = np.mean([twin.expect(lambda v: abs(v - 0.75)) for twin in twins])
    assert y.mean_distance(Fraction(3, 4)) == pytest.approx(distance, rel=1e-6)


def test_a_gap_in_a_smooth_mixture_gives_a_range_of_medians():
    assert Mixture([0.5, 0.5], [Triangular(-5, -4, -3), Exponential(1)]).medians == (-3, 0)


@pytest.mark.parametrize(
    ("y", "loss", "missing"),
    [
        (Cauchy(0, 1), "squared", "mean"),
        (Cauchy(0, 1), "absolute", "mean"),
        (Mixture([0.9, 0.1], [Normal(0, 1), Cauchy(0, 1)]), "absolute", "mean"),
        (stats.t(2), "squared", "variance"),
    ],
)
def test_a_missing_moment_is_refused(y, loss, missing):
    with pytest.raises(ProblemError, match=f"has no {missing}"):
        Regression(y, loss=loss).solve()
