"""Compares a kind of density with its twin in SciPy."""

from fractions import Fraction

import numpy as np
import pytest

from bayesnotes import Problem, worked_solution
from bayesnotes.explain import diagrams
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.plain_text import plain_formula

CHANCES = [1e-12, 1e-4, 0.1, 0.5, 0.9, 1 - 1e-4]


def assert_is_like(density, twin):
    """The same heights, masses and moments, also far in the tails."""
    for x in twin.ppf(CHANCES).tolist():
        if not twin.support()[0] < x < twin.support()[1]:
            continue
        assert density.log_heights([x])[0] == pytest.approx(twin.logpdf(x), abs=1e-9)
        assert float(density.below(x)) == pytest.approx(twin.cdf(x), rel=1e-9, abs=0)
        assert float(density.above(x)) == pytest.approx(twin.sf(x), rel=1e-9, abs=0)
    x = Fraction(twin.mean()).limit_denominator(10**6)
    assert float(density(x)) == pytest.approx(twin.pdf(float(x)), rel=1e-9)
    assert float(density.mass(high=x)) == pytest.approx(twin.cdf(float(x)), rel=1e-9)
    assert (density.mean, density.variance) == pytest.approx((twin.mean(), twin.var()), rel=1e-12)
    assert density.medians == pytest.approx((twin.median(),) * 2, rel=1e-9)


def assert_solves_like(densities, twins, prior):
    """The least risk over cells so fine that none holds much mass, with steps and a diagram."""
    solution = Problem(dict(enumerate(densities)), priors=[1 - prior, prior]).solve()
    edges = np.unique([twin.ppf(np.linspace(0, 1, 4001)) for twin in twins])
    masses = [
        weight * np.diff(twin.cdf(edges))
        for weight, twin in zip((1 - float(prior), float(prior)), twins, strict=True)
    ]
    assert float(solution.risk) == pytest.approx(np.minimum(*masses).sum(), abs=1e-6)
    assert "\\" not in worked_solution(solution).text()
    assert diagrams.decision_figure(solution).panels
    return solution


def written(density):
    return plain_formula(density.statement(Pen(decimals=False)))
