"""The steps and the picture for Gaussians of several inputs."""

import math
import random

import pytest
from matplotlib.path import Path

from bayesnotes import ProblemError
from bayesnotes.explain.figure import Area, Curve
from bayesnotes.explain.multivariate.gaussians import gaussian_steps
from bayesnotes.explain.multivariate.plane import plane_figure
from bayesnotes.explain.writing.steps import WorkedSolution
from tests.theory.multivariate.gaussians import REJECT, ROUND, drawn, solved


def worked(solution):
    return WorkedSolution(tuple(gaussian_steps(solution)))


def test_the_opening_has_the_rule_the_shape_and_the_risk():
    cov = [[2, 1], [1, 2]]
    steps = worked(solved(([0, 0], cov), ([1, 2], cov), priors=["0.4", "0.6"], miss=3))
    # Σ⁻¹(μ₁ − μ₀) = (0, 1), Δ² = 2, and the weights are 0.4 and 1.8.
    for line in ("x₂ − 1 + ln 4.5 > 0", "is a line", "= 2", "≈ 0.325"):
        assert line in steps.opening.text()
    assert "[[2/3, −1/3], [−1/3, 2/3]]" in steps.read_off.text()
    assert "d₁(x) − d₀(x) + ln 3 > 0" in steps.solve.text()
    assert "0.6 · 3 · Φ(−1.77) + 0.4 · Φ(0.356)" in steps.integrate.text()


def test_an_integrated_risk_is_never_called_exact():
    steps = worked(solved(([0, 0], ROUND), ([0, 0], [["1.000000000000000001", 0], [0, 1]])))
    assert "R* ≈ 0.5000000" in steps.opening.text()


@pytest.mark.parametrize("wide", [0, 1])
def test_without_a_boundary_the_winner_is_named_and_the_risk_is_exact(wide):
    # The narrow density is at most twice the wide one, whose prior is three times as large.
    order = 1 if wide else -1
    classes = [([0, 0], ROUND), ([0, 0], [[2, 0], [0, 2]])][::order]
    opening = worked(solved(*classes, priors=["1/4", "3/4"][::order])).opening.text()
    assert f"predicting {wide} is never worse" in opening
    assert "R* = 1/4" in opening


@pytest.mark.parametrize(("cost", "is_unused"), [("0.7", True), ("0.2", False)])
def test_the_steps_say_if_rejecting_never_pays(cost, is_unused):
    stakes = {"actions": [0, 1, "reject"], "loss": [[0, 1, cost], [1, 0, cost]]}
    opening = worked(solved(([0, 0], ROUND), ([2, 0], ROUND), **stakes)).opening.text()
    assert ("does without choosing “reject”" in opening) == is_unused


def test_the_steps_say_what_is_not_known():
    opening = worked(solved(*drawn(1, 3, 3)[0], **REJECT)).opening.text()
    assert "no conic" in opening
    assert "no sure method" in opening
    assert "R*" not in opening


@pytest.mark.parametrize(("seed", "count", "stakes"), [(1, 2, {"miss": 2}), (4, 3, REJECT)])
def test_a_point_lies_in_the_region_of_its_action(seed, count, stakes):
    solution, rng = solved(*drawn(seed, count)[0], **stakes), random.Random(seed)
    (panel,) = plane_figure(solution).panels
    regions = {m.label.split()[-1]: Path(m.points) for m in panel.marks if isinstance(m, Area)}
    for _ in range(40):
        point = [round(rng.uniform(axis.low, axis.high), 3) for axis in (panel.x, panel.y)]
        inside = [action for action, region in regions.items() if region.contains_point(point)]
        assert inside == [solution.rule(point)]


@pytest.mark.parametrize(
    ("second", "distance"),
    [
        (
            ([0, 0], [[4, 0], [0, 4]]),
            lambda x, y: math.hypot(x, y) - math.sqrt(math.log(2) * 16 / 3),
        ),
        (([2, 0], ROUND), lambda x, y: x - 1),
    ],
)
def test_the_drawn_boundary_is_the_true_one(second, distance):
    (panel,) = plane_figure(solved(([0, 0], ROUND), second)).panels
    (edge,) = (m for m in panel.marks if isinstance(m, Curve) and m.label == "boundary")
    points = [point for point in edge.points if not math.isnan(point[0])]
    assert max(abs(distance(*point)) for point in points) < 0.01
    assert max(y for _, y in points) - min(y for _, y in points) > 3.8


def test_three_inputs_have_no_picture():
    with pytest.raises(ProblemError, match="two inputs"):
        plane_figure(solved(*drawn(1, 2, 3)[0]))


def test_the_opening_says_that_the_priors_were_scaled():
    assert "The priors" in worked(solved(*drawn(1, 2)[0], priors=[2, 6])).opening.text()
