import math
from fractions import Fraction as F

import pytest

from bayesnotes import (
    Normal,
    PiecewiseLinear,
    Problem,
    ProblemError,
    Triangular,
    Uniform,
    cost_ratio_for,
    cost_ratio_for_threshold,
    from_posteriors,
    prior_for,
    worked_solution,
)


def span(answer):
    return answer.low_closed, answer.low, answer.high, answer.high_closed


def test_what_flips_each_decision_of_the_discrete_task(tables):
    priors = [prior_for(tables, action=1, at=x) for x in range(3)]
    assert [answer.critical for answer in priors] == [F(5, 6), F(1, 2), F(1, 4)]
    ratios = [cost_ratio_for(tables, action=1, at=x).critical for x in range(3)]
    assert ratios == [F(35, 3), F(7, 3), F(7, 9)]
    assert "1/2" in priors[1]
    assert "1/2" not in prior_for(tables, action=0, at=1)
    assert prior_for(tables, action=1, on=(1, 2)).low == F(1, 2)


def test_the_triangles_give_one_prior(triangles):
    answer = prior_for(triangles, boundary="5/2")
    assert (answer.value, answer.heights) == (F(3, 4), (F(3, 8), F(1, 8)))
    assert answer.solution.error == F(3, 32)
    assert prior_for(triangles.replace(miss=3), boundary="5/2").value == F(1, 2)


def test_the_boxes_give_ranges(boxes):
    assert span(prior_for(boxes, action=1, on=(2, 4))) == (True, F(3, 5), 1, False)
    assert span(cost_ratio_for(boxes, action=1, on=(2, 4))) == (True, F(3, 2), math.inf, False)
    assert span(prior_for(boxes, boundary=4)) == (False, 0, F(3, 5), False)
    assert span(prior_for(boxes, boundary=2)) == (True, F(3, 5), 1, False)


def test_the_gaussians_give_e(gaussians):
    answer = cost_ratio_for(gaussians, boundary=3)
    assert (answer.value.text, answer.solution.boundaries) == ("e", (3,))
    assert answer.solution.error == pytest.approx(0.187672, abs=5e-7)
    assert prior_for(gaussians, boundary=3).value.text == "e/(1 + e)"


def test_a_tie_at_a_single_point_does_not_spoil_an_interval():
    problem = Problem({0: Uniform(0, 1), 1: PiecewiseLinear([(0, 0), (1, 2)])})
    assert span(prior_for(problem, action=0, on=(0, 1))) == (False, 0, F(1, 3), True)


def test_the_hardest_point_may_lie_inside_the_interval(spreads):
    answer = prior_for(spreads, action="wide", on=("-inf", "inf"))
    assert (answer.low, answer.point) == (F(2, 3), 0)


@pytest.mark.parametrize(
    ("task", "target", "reason"),
    [
        ("spreads", {"boundary": 0}, "stays the same"),
        ("boxes", {"boundary": 1}, "class 1 has no probability"),
        ("boxes", {"boundary": 8}, "on one side"),
        ("boxes", {"action": 0, "at": 6}, "class 0 has no probability"),
        ("boxes", {"action": 0, "on": (9, 10)}, "no class has"),
        ("gaussians", {"action": 0, "on": (0, math.inf)}, "class 0 becomes ever less likely"),
    ],
)
def test_an_impossible_target_gets_its_reason(request, task, target, reason):
    answer = prior_for(request.getfixturevalue(task), **target)
    assert (answer.low, answer.value, answer.solution) == (None, None, None)
    assert reason in answer.reason


def test_a_boundary_inside_a_flat_overlap_takes_a_tie(boxes):
    answer = prior_for(boxes, boundary=3)
    assert (answer.value, answer.unique) == (F(3, 5), True)
    assert [(tie.low, tie.high) for tie in answer.ties] == [(2, 4)]
    assert "tie from 2 to 4" in worked_solution(answer).solve.text()


FOOT = Problem({"A": Normal(0, 1), "B": Triangular(2, 4, 6)})


def test_a_decimal_that_nothing_gives_exactly_means_what_rounds_to_it():
    # The boundary lies from 5.995 to 6 once the triangle, 1/800 high there, beats the bell.
    odds = 800 * math.exp(-(5.995**2) / 2) / math.sqrt(2 * math.pi)
    answer = prior_for(FOOT, boundary="6.00")
    assert (answer.low, answer.high) == (pytest.approx(odds / (1 + odds)), 1)
    assert "6.00 stands for any number from 5.995 to 6.005" in worked_solution(answer).solve.text()


@pytest.mark.parametrize("boundary", [6, "6", "12/2", 6.0])
def test_a_whole_number_or_a_fraction_is_not_rounded(boundary):
    assert "class B has no probability" in prior_for(FOOT, boundary=boundary).reason


def test_a_decimal_that_has_an_exact_answer_is_not_rounded(triangles):
    answer = prior_for(triangles, boundary="2.5")
    assert (answer.value, answer.roundings) == (F(3, 4), ())


def test_the_limits_of_a_posterior_are_found_under_a_thin_tail():
    def everywhere(posterior, action):
        problem = from_posteriors(Normal(0, 1), {"0": None, "1": posterior})
        return cost_ratio_for(problem, action=action, on=("-inf", "inf"))

    # The odds against class 1 run from 0.8/0.2 down to 0.2/0.8.
    assert everywhere("0.2 + 0.6/(1 + exp(-x))", 1).low == pytest.approx(4)
    assert everywhere("0.2 + 0.6/(1 + exp(-x))", 0).high == pytest.approx(1 / 4)
    assert all(everywhere("1/(1 + exp(-x))", action).reason for action in (0, 1))


def test_a_cost_ratio_from_a_posterior_threshold():
    assert cost_ratio_for_threshold("10%") == 9
    with pytest.raises(ProblemError, match="between 0 and 1"):
        cost_ratio_for_threshold(0)


@pytest.mark.parametrize(
    ("task", "target", "cause"),
    [
        ("boxes", {}, "ask for a boundary"),
        ("boxes", {"boundary": 2, "action": 1}, "ask for a boundary"),
        ("boxes", {"action": 2, "at": 1}, "not one of 0, 1"),
        ("boxes", {"action": 1, "on": (4, 2)}, "must be an interval"),
        ("tables", {"boundary": 1}, "no boundary"),
        ("three_boxes", {"boundary": 2}, "priors_for_rule"),
    ],
)
def test_bad_questions_are_refused(request, task, target, cause):
    with pytest.raises(ProblemError, match=cause):
        prior_for(request.getfixturevalue(task), **target)
