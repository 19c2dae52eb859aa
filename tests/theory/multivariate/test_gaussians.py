"""Gaussians of several inputs, against closed forms worked by hand and against SciPy."""

import math
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest
from scipy import integrate, optimize, special, stats

from bayesnotes import MultivariateNormal, ProblemError
from tests.theory.multivariate.gaussians import REJECT, ROUND, drawn, solved


def by_scipy(problem):
    """Slices run the other way than ours, and their crossings are found on a grid."""
    costs = (np.array(problem.loss, float) * np.array(problem.priors, float)[:, None]).T
    means = np.array([density.mean for density in problem.densities], float)
    covs = np.array([density.cov for density in problem.densities], float)
    slopes, widths = covs[:, 0, 1] / covs[:, 1, 1], np.sqrt(covs[:, 1, 1])
    spreads = np.sqrt(covs[:, 0, 0] - slopes * covs[:, 0, 1])
    grid = np.linspace(-8 * math.pi, 25, 2001)

    def along(y):
        weights = costs * np.exp(-(((y - means[:, 1]) / widths) ** 2) / 2) / widths
        centres = means[:, 0] + slopes * (y - means[:, 1])

        def risks(x):
            return (
                np.exp(-((np.subtract.outer(x, centres) / spreads) ** 2) / 2) / spreads @ weights.T
            )

        best, cuts = risks(grid).argmin(axis=1), [-math.inf]
        for n in np.flatnonzero(np.diff(best)):
            pair = best[n : n + 2]
            cuts.append(
                optimize.brentq(lambda x, p=pair: np.subtract(*risks(x)[p]), *grid[n : n + 2])
            )
        below = [special.ndtr((x - centres) / spreads) for x in [*cuts, math.inf]]
        return sum(min(weights @ (b - a)) for a, b in pairwise(below)) / math.sqrt(math.tau)

    return integrate.quad(along, -22, 22, epsabs=1e-8, points=range(-8, 9, 2), limit=200)[0]


@pytest.mark.filterwarnings("ignore::scipy.integrate.IntegrationWarning")
@pytest.mark.parametrize(
    ("seed", "count", "stakes"),
    [
        (1, 2, {}),
        (2, 2, {"miss": 5}),
        (3, 2, {"actions": [0, 1, "reject"], "loss": [[0, 1, "1/4"], [1, 0, "1/4"]]}),
        (4, 3, {}),
        (5, 3, REJECT),
    ],
)
def test_the_risk_in_the_plane_is_scipys(seed, count, stakes):
    classes, priors = drawn(seed, count)
    solution = solved(*classes, priors=priors, **stakes)
    assert solution.risk == pytest.approx(by_scipy(solution.problem), abs=1e-7)


def moved(classes, matrix, shift):
    """The same problem in other coordinates, which keeps its shapes and its risk."""
    matrix = np.array([[Fraction(entry) for entry in row] for row in matrix])
    return [((matrix @ m + shift).tolist(), (matrix @ c @ matrix.T).tolist()) for m, c in classes]


def phi(z):
    return special.ndtr(z)


ROOT = math.sqrt(8 * math.log(2) / 3)
BY_HAND = {
    # The radius has a Rayleigh density, and the circle lies at r² = (16/3)·ln 2.
    "ellipse": (
        [([0, 0], ROUND), ([0, 0], [[4, 0], [0, 4]])],
        (1 + 2 ** (-8 / 3) - 2 ** (-2 / 3)) / 2,
    ),
    # The angle decides.
    "two lines, crossing": (
        [([0, 0], [[1, 0], [0, 4]]), ([0, 0], [[4, 0], [0, 1]])],
        2 / math.pi * math.atan(1 / 2),
    ),
    "two lines, parallel": (
        [([0, 0], ROUND), ([0, 0], [[4, 0], [0, 1]])],
        phi(-ROOT) + phi(ROOT / 2) - 1 / 2,
    ),
    "line": ([([0, 0], ROUND), ([3, 4], ROUND)], phi(-2.5)),
    "none": ([([1, 2], ROUND), ([1, 2], ROUND)], 1 / 2),
}
MAPS = [ROUND, [[0, 1], [1, 0]], [[1, 1], [1, -1]], [[1, "1e-6"], [0, 1]], [["1e-9", 0], [700, 3]]]


@pytest.mark.parametrize("name", BY_HAND)
@pytest.mark.parametrize("matrix", MAPS)
def test_shapes_and_risks_worked_by_hand_hold_in_any_coordinates(name, matrix):
    classes, risk = BY_HAND[name]
    solution = solved(*moved(classes, matrix, [10**9, -7]))
    assert solution.boundaries[0].shape == name.split(",")[0]
    assert float(solution.risk) == pytest.approx(risk, abs=1e-9)


@pytest.mark.parametrize(
    ("second", "priors", "shape"),
    [
        (([0, 1], [[2, 0], [0, 1]]), None, "parabola"),
        (([0, 0], [[2, 0], [0, "1/2"]]), [10**30, 10**30 + 1], "hyperbola"),
        (([0, 0], [[4, 0], [0, 4]]), [1, 4], "none"),  # The densities touch at one point.
        (([0, 0], [[4, 0], [0, 4]]), [10**30 + 1, 4 * 10**30], "ellipse"),
        (([0, 0], [[4, 0], [0, 1]]), [1, 2], "none"),  # They touch along a line.
        (([0, 0], [["sqrt(2)", 0], [0, "1/sqrt(2)"]]), None, "two lines"),
    ],
)
def test_the_shape_is_decided_exactly(second, priors, shape):
    assert solved(([0, 0], ROUND), second, priors=priors).boundaries[0].shape == shape


def test_coefficients_are_exact():
    solution = solved(([0, -2], [[1, 0], [0, 2]]), ([0, 2], ROUND), priors=["0.4", "0.6"])
    equation = solution.boundaries[0].equation
    assert str(equation) == "−(1/4)·x₂² + 3·x₂ − 1 + (1/2)·ln 2 + ln(3/2)"
    assert solution.discriminants["0"].terms[1, 1] == Fraction(-1, 4)
    assert solution.risk == pytest.approx(0.044726792156, abs=1e-10)


@pytest.mark.parametrize("size", [1, 2, 5])
def test_discriminants_are_scipys_log_densities(size):
    classes, priors = drawn(size, 3, size)
    solution, point = solved(*classes, priors=priors), [Fraction(n, 3) for n in range(1, size + 1)]
    for given, prior, ours in zip(classes, priors, solution.discriminants.values(), strict=True):
        height = stats.multivariate_normal(*given).pdf(np.array(point, float))
        expected = math.log(prior / sum(priors) * height * math.tau ** (size / 2))
        assert float(ours(point)) == pytest.approx(expected)


def test_one_covariance_has_a_closed_form_in_any_dimension():
    cov = [[2, 1, 0], [1, 2, 0], [0, 0, 3]]  # Δ² = 2/3 + 1/3.
    solution = solved(([0, 0, 0], cov), ([1, 1, 1], cov))
    assert (str(solution.risk), solution.boundaries[0].shape) == ("Φ(−1/2)", "hyperplane")


def test_three_classes_in_a_row_have_upright_boundaries():
    solution = solved(([0, 0], ROUND), ([2, 0], ROUND), ([5, 0], ROUND))
    assert solution.risk == pytest.approx(2 / 3 * (phi(-1) + phi(-1.5)), abs=1e-9)


def test_a_tiny_risk_keeps_its_leading_digits():
    solution = solved(([0, 0], ROUND), ([12, 16], ROUND), ([-60, 0], ROUND))
    assert solution.risk == pytest.approx(2 / 3 * phi(-10), rel=1e-4, abs=0)


def test_a_sum_of_three_densities_is_no_conic():
    boundaries = solved(*drawn(5, 3)[0], **REJECT).boundaries
    assert [b.shape == "no conic" for b in boundaries] == [
        "reject" in b.actions for b in boundaries
    ]


@pytest.mark.parametrize(
    ("classes", "cause"),
    [
        (drawn(1, 2, 3)[0], "more than two inputs"),
        (drawn(1, 11)[0], "more than 10 classes"),
        ([([0, 0], ROUND), ([10**9, 0], [[2, 0], [0, 1]])], "10 million times"),
    ],
)
def test_without_a_sure_method_there_is_a_rule_and_no_risk(classes, cause):
    solution = solved(*classes)
    assert solution.risk is None
    assert cause in solution.reason
    assert solution.boundaries[0].equation


@pytest.mark.parametrize(
    ("mean", "cov", "cause"),
    [
        ([0, 0], [[2, 1], [0, 2]], "not symmetric: row 1, column 2 is 1"),
        ([0, 0], [[1, 2], [2, 1]], "not positive definite: its determinant is -3"),
        ([0, 0], [[1, 1], [1, 1]], "not positive definite: its determinant is 0"),
        ([0, 0], [[-1, 0], [0, -1]], "the variance of input 1 is -1"),
        ([0, 0, 0], ROUND, "must be 3 × 3"),
        ([0, 0], [[1, 0], [0]], "row 2 has length 1"),
        ([0, 0], [1, 1], "row 1 of the covariance must be a list"),
        ([0] * 21, [], "1 to 20 inputs, not 21"),
    ],
)
def test_refusals_name_the_cause(mean, cov, cause):
    with pytest.raises(ProblemError, match=cause):
        MultivariateNormal(mean, cov)
