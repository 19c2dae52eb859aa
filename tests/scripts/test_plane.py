"""The plane explorer's boundary, shape, regions and error are those of the Python solver."""

import math
import random
from fractions import Fraction

import pytest
from matplotlib.path import Path

from bayesnotes import MultivariateNormal, MultivariateProblem
from tests.browser.modules import run

# Angles with a rational cosine and sine, so that the solver decides each shape exactly.
TURNS = [(1, 0, 1), (0, 1, 1), (3, 4, 5), (-4, 3, 5), (12, -5, 13)]
SPREADS = [Fraction(1, 5), Fraction(1), Fraction(11, 10), Fraction(3)]
TERMS = [(0, 0), (0, 1), (1, 1), (0,), (1,), ()]
LEVEL, TILTED = TURNS[0], TURNS[2]
EDGES = [
    ([((0, 0), (2, 1), TILTED), ((0, 0), (1, 2), TILTED)], Fraction(1, 2)),  # crossing lines
    ([((0, 0), (2, 1), LEVEL), ((1, 0), (1, 1), LEVEL)], Fraction(1, 2)),  # upright lines
    ([((0, 0), (1, 1), TILTED), ((0, 0), (2, 1), TILTED)], Fraction(2, 3)),  # they touch on a line
    ([((1, 1), (1, 1), LEVEL), ((1, 1), (2, 2), LEVEL)], Fraction(4, 5)),  # and at a point
    ([((1, 1), (1, 2), LEVEL), ((1, 1), (1, 2), LEVEL)], Fraction(1, 5)),
    ([((-2, 0), (1, 1), LEVEL), ((2, 0), (1, 1), LEVEL)], Fraction(1, 2)),
]


def draw(dice):
    """Two Gaussians that often share a part, as the rarer shapes need, and a prior."""

    def gaussian():
        mean = (Fraction(dice.randint(-30, 30), 10), Fraction(dice.randint(-20, 20), 10))
        return mean, tuple(dice.choices(SPREADS, k=2)), dice.choice(TURNS)

    first = gaussian()
    second = tuple(map(dice.choice, zip(first, gaussian(), gaussian(), strict=True)))
    return [first, second], Fraction(dice.randint(1, 99), 100)


def solved(gaussians, prior):
    densities = {}
    for y, (mean, (s, t), (across, up, length)) in enumerate(gaussians):
        cos, sin = Fraction(across, length), Fraction(up, length)
        mixed = (s**2 - t**2) * cos * sin
        cov = [[(s * cos) ** 2 + (t * sin) ** 2, mixed], [mixed, (s * sin) ** 2 + (t * cos) ** 2]]
        densities[str(y)] = MultivariateNormal(mean, cov)
    return MultivariateProblem(densities, priors=[1 - prior, prior]).solve()


def as_pair(gaussians, prior):
    parts = [
        {
            "mean": [*map(float, mean)],
            "spreads": [*map(float, spreads)],
            "angle": math.degrees(math.atan2(up, across)),
        }
        for mean, spreads, (across, up, _) in gaussians
    ]
    return {"gaussians": parts, "prior": float(prior)}


DICE = random.Random(2)
CASES = EDGES + [draw(DICE) for _ in range(60)]
PAIRS = [as_pair(*case) for case in CASES]


@pytest.fixture(scope="module")
def solutions():
    return [solved(*case) for case in CASES]


def test_the_equation_shape_and_error_are_the_solvers(page, solutions):
    results = "(m, all) => all.map((it) => [m.logOdds(it), m.shapeOf(it), m.bayesError(it)])"
    found = run(page, "model/plane.js", results, PAIRS)
    for pair, solution, (conic, shape, error) in zip(PAIRS, solutions, found, strict=True):
        terms = (solution.discriminants["1"] - solution.discriminants["0"]).terms
        assert conic == pytest.approx([float(terms.get(it, 0)) for it in TERMS], abs=1e-9), pair
        assert shape == solution.boundaries[0].shape, pair
        assert error == pytest.approx(float(solution.risk), abs=2e-7), pair
    shapes = {"line", "ellipse", "parabola", "hyperbola", "two lines", "none"}
    assert {shape for _, shape, _ in found} == shapes


def test_the_picture_shades_where_the_solver_predicts_1(page, solutions):
    dice = random.Random(3)
    found = run(page, "explore/plane-panel.js", "(m, all) => all.map(m.regions)", PAIRS)
    for pair, solution, regions in zip(PAIRS, solutions, found, strict=True):
        outlines = [Path(outline) for outline in regions["outlines"]]
        for _ in range(12):
            point = [dice.randint(-600, 600) / 100, dice.randint(-400, 400) / 100]
            shaded = any(outline.contains_point(point) for outline in outlines)
            assert solution.rule(point) == str(int(shaded)), (pair, point)
