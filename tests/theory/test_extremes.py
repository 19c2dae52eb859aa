"""Counts beyond the listed ones, and problems at the edge of what can be calculated."""

import math
from fractions import Fraction

import pytest
from scipy import stats

from bayesnotes import (
    Cauchy,
    Exponential,
    Laplace,
    Mixture,
    Normal,
    Poisson,
    Polynomial,
    Problem,
    ProblemError,
    Rayleigh,
    Rule,
    Triangular,
    Uniform,
    cost_ratio_for,
    prior_for,
    priors_for_rule,
    worked_solution,
)
from bayesnotes.explain.diagrams import decision_figure

COUNTS = Problem({"A": Poisson(4), "B": Poisson(6)})
BELLS = Problem({"A": Normal(0, 1), "B": Normal(2, 1)})


def ratio(count):
    return math.e**2 * (2 / 3) ** count


def test_a_count_that_no_class_has_is_a_gap():
    solution = Problem({"A": stats.geom(0.2), "B": stats.geom(0.5)}).solve()
    # B wins at 1 and 2, and neither class has the count 0.
    assert solution.risk == pytest.approx((0.2 + 0.16 + 0.25) / 2)
    assert [gap.value for gap in solution.gaps] == ["0"]


@pytest.mark.parametrize(
    ("action", "on", "count"),
    [("A", (0, 40), 40), ("B", (100, 200), 100), ("A", (100, 200), 200), ("B", (5, math.inf), 5)],
)
def test_an_interval_includes_unlisted_counts(action, on, count):
    answer = cost_ratio_for(COUNTS, action=action, on=on)
    assert answer.critical == pytest.approx(ratio(count), rel=1e-9, abs=0)
    assert f"x = {count}" in worked_solution(answer).text()


def test_counts_whose_probabilities_underflow_still_have_a_ratio():
    problem = Problem({"A": Poisson(800), "B": Poisson(900)})
    assert cost_ratio_for(problem, action="B", on=(0, 5)).low == pytest.approx(math.exp(100))


def test_a_ratio_may_settle_in_the_tail():
    problem = Problem({"A": Mixture([0.5, 0.5], [Poisson(1), Poisson(4)]), "B": Poisson(4)})
    assert cost_ratio_for(problem, action="A", on=(0, math.inf)).high == pytest.approx(0.5)


@pytest.mark.parametrize("problem", [COUNTS, BELLS])
def test_the_lighter_tail_cannot_win_for_ever(problem):
    answer = prior_for(problem, action="A", on=(5, math.inf))
    assert answer.low is None
    assert "towards x = ∞ class A" in worked_solution(answer).text()


def test_a_tiny_probability_is_not_called_none():
    assert "too long to write" in cost_ratio_for(BELLS, boundary=1000).reason


def test_a_whole_rule_holds_beyond_the_listed_counts():
    answer = priors_for_rule(COUNTS, Rule(boundaries=[40], actions=["A", "B"]))
    assert ratio(40) <= answer.choice[1] / answer.choice[0] < ratio(39)
    assert priors_for_rule(COUNTS, Rule(actions=["A"])).choice is None


@pytest.mark.parametrize("spike", [Normal("1e60", "1e-60"), Laplace("1e20", 1)])
def test_a_spike_that_floats_cannot_see_is_refused(spike):
    with pytest.raises(ProblemError, match="too narrow for its distance from 0"):
        Problem({"A": spike, "B": Normal(0, "1e60")}).solve()


def test_a_rule_takes_a_boundary_longer_than_a_typed_number():
    rule = Rule(boundaries=[1], actions=["A", "B"])
    assert [rule(1 + side * Fraction(1, 7**500)) for side in (-1, 1)] == ["A", "B"]


def test_a_count_that_ends_against_the_rule_is_explained_in_words():
    text = worked_solution(priors_for_rule(COUNTS, Rule(actions=["A"]))).text()
    assert "For very large x, class A must be better than class B" in text
    assert "0 >" not in text and "1000000" not in text


U_SHAPE = Polynomial(-1, 1, [0, 0, "3/2"])


def test_the_zero_in_the_middle_of_a_u_is_no_tie():
    apart = Problem({"A": U_SHAPE, "B": Triangular(2, 3, 4)}).solve()
    assert (apart.actions, apart.risk, apart.ties) == (("A", "B"), 0, ())
    alike = Problem({"A": U_SHAPE, "B": U_SHAPE}, priors=[0.7, 0.3]).solve()
    assert (alike.actions, alike.risk) == (("A",), Fraction(3, 10))


def test_a_class_cannot_win_around_its_zero():
    problem = Problem({"A": U_SHAPE, "B": Normal(0, 1)})
    assert "x = 0 class A has no" in prior_for(problem, action="A", on=(-1, 1)).reason


def test_a_boundary_smaller_than_any_typed_number_can_be_used():
    problem = Problem({"A": Normal(20, 1), "B": Triangular(0, 1, 2)})
    solution = problem.solve()
    x = solution.boundaries[0]
    # The triangle's height there is x itself, and the bell's is that at 0.
    assert x == pytest.approx(stats.norm.pdf(20), rel=1e-9, abs=0)
    assert problem.posterior(x)["A"] == pytest.approx(0.5)
    assert "5.52 × 10⁻⁸⁸ ≤ x" in worked_solution(solution).text()
    assert decision_figure(solution).panels


def test_an_answer_smaller_than_any_typed_number_is_checked_forwards():
    problem = Problem({"A": Normal(0, 1), "B": Laplace(20, 1)})
    for answer in (prior_for(problem, boundary=20), cost_ratio_for(problem, boundary=20)):
        assert answer.value == pytest.approx(2 * stats.norm.pdf(20), rel=1e-9, abs=0)
        assert answer.solution.boundaries[-1] == pytest.approx(20)
        assert "Solve forwards" in worked_solution(answer).text()


@pytest.mark.parametrize(
    ("density", "oracle"),
    [
        (Laplace(0, 1), stats.laplace()),
        (Rayleigh(4), stats.rayleigh(scale=4)),
        (Exponential(1), stats.expon()),
        (Mixture([0.5, 0.5], [Normal(0, 4), Normal(0, 4)]), stats.norm(0, 4)),
        (stats.gamma(2), stats.gamma(2)),
    ],
)
def test_a_right_tail_keeps_its_digits(density, oracle):
    rule = Rule(boundaries=[16 * math.pi], actions=["A", "B"])
    rate = Problem({"A": density, "B": Normal(99, 1)}).evaluate(rule).false_alarm_rate
    assert rate == pytest.approx(oracle.sf(16 * math.pi), rel=1e-9, abs=0)


def test_a_rule_with_more_rounded_boundaries_than_unknowns_gives_its_priors_back():
    densities = {"A": Normal(3, 1.5), "B": Cauchy(2, 1.5), "C": Triangular(-0.5, 0.5, 1.5)}
    problem = Problem(densities, priors=[0.5, 0.3, 0.2])
    assert priors_for_rule(problem, problem.solve().rule).choice == pytest.approx([0.5, 0.3, 0.2])


def test_priors_too_far_apart_to_write_down_get_a_reason():
    # At 20 the bell's height is about 1e-88, and the box's is 1/30.
    problem = Problem({"A": Normal(0, 1), "B": Uniform(0, 30)})
    answer = priors_for_rule(problem, Rule(boundaries=[20, 30], actions=["A", "B", "A"]))
    assert answer.choice is None and "too far apart" in answer.reason
