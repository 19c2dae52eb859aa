import math
from fractions import Fraction as F

import numpy as np
import pytest
from scipy import stats

from bayesnotes import (
    Normal,
    Poisson,
    Problem,
    ProblemError,
    Rule,
    Triangular,
    loss_for_rule,
    priors_for_rule,
    worked_solution,
)

WIDE_B = Rule(boundaries=[1, 5], actions=["A", "B", "C"])


def sides(answer):
    return [(c.left, c.relation, c.right) for c in answer.constraints]


def span(each):
    return each.low_closed, each.low, each.high, each.high_closed


def rule(text):
    words = text.split(" < ")
    return Rule(boundaries=words[1::2], actions=words[::2])


def test_priors_that_give_b_both_overlaps(three_boxes):
    answer = priors_for_rule(three_boxes, WIDE_B)
    assert sides(answer) == [
        ({"B": F(1, 4)}, ">=", {"A": F(1, 2)}),
        ({"B": F(1, 4)}, ">", {"C": F(1, 3)}),
    ]
    assert answer.choice == (F(2, 10), F(5, 10), F(3, 10))


def test_costs_that_give_b_both_overlaps(three_boxes):
    answer = loss_for_rule(three_boxes, WIDE_B)
    assert (answer.unknown, answer.choice) == ("costs", ((0, 1, 1), (3, 0, 3), (1, 1, 0)))
    assert not answer.solution.ties


def test_only_a_charge_for_right_answers_shuts_b_out(three_boxes):
    rule = Rule(boundaries=[2], actions=["A", "C"])
    assert "C to be better than B" in priors_for_rule(three_boxes, rule).reason
    answer = loss_for_rule(three_boxes, rule)
    assert answer.choice == ((0, 2, 1), (1, 2, 1), (1, 2, 0))
    assert answer.solution.risk == F(1, 3)


def test_a_switch_inside_a_flat_overlap_takes_a_tie(three_boxes):
    answer = loss_for_rule(three_boxes, Rule(boundaries=[1.5, 5], actions=["A", "B", "C"]))
    assert span(answer.ranges["B"]) == (True, 2, 2, True)  # A is twice as high as B.
    assert [(tie.low, tie.high, tie.tied) for tie in answer.ties] == [(1, 2, ("A", "B"))]
    assert "class A and class B tie from 1 to 2" in worked_solution(answer).solve.text()


def test_a_crossing_gives_an_equation(triangles):
    answer = priors_for_rule(triangles, Rule(boundaries=[2.5], actions=[0, 1]))
    assert sides(answer) == [({"0": F(3, 8)}, "=", {"1": F(1, 8)})]
    assert answer.choice == (F(1, 4), F(3, 4))


def test_three_gaussians():
    problem = Problem({"A": Normal(0, 1), "B": Normal(2, 1), "C": Normal(5, 1)})
    a, b, c = priors_for_rule(problem, Rule(boundaries=[1.5, 3], actions=["A", "B", "C"])).choice
    assert (a / b, c / b) == pytest.approx((math.e, math.exp(1.5)))


def test_unequal_spreads_allow_no_single_boundary(spreads):
    answer = priors_for_rule(spreads, Rule(boundaries=[1], actions=["narrow", "wide"]))
    assert "impossible" in answer.reason


def test_each_of_three_priors_has_its_range(three_boxes):
    # B ≥ 2A and B > 4C/3: A is largest without C, C without A, and B least if both are tight.
    answer = priors_for_rule(three_boxes, WIDE_B)
    assert [span(each) for each in answer.ranges.values()] == [
        (False, 0, F(1, 3), False),
        (False, F(4, 9), 1, False),
        (False, 0, F(3, 7), False),
    ]
    assert answer.complete and not answer.unique


def test_a_rule_on_a_table_gives_an_interval(tables):
    answer = priors_for_rule(tables, Rule(decisions={0: 0, 1: 0, 2: 1}))
    assert span(answer.ranges["1"]) == (True, F(1, 4), F(1, 2), False)
    assert "1/4 ≤ π₁ < 1/2" in worked_solution(answer, style="exact").solve.text()


def test_a_rule_on_many_counts_gives_an_interval():
    answer = priors_for_rule(Problem({"A": Poisson(100), "B": Poisson(130)}), rule("A < 115 < B"))
    low, high = (1 / (1 + math.exp(-30) * 1.3**count) for count in (115, 114))
    assert span(answer.ranges["B"]) == (True, pytest.approx(low), pytest.approx(high), False)


def test_a_touch_closes_the_range(spreads):
    answer = priors_for_rule(spreads, Rule(actions=["wide"]))
    assert span(answer.ranges["wide"]) == (True, pytest.approx(2 / 3), 1, False)


@pytest.mark.parametrize("boundaries", [["-2.57", "1.24"], [-2.57, 1.24]])
def test_rounded_boundaries_give_the_priors_that_round_to_them(boundaries):
    problem = Problem({"A": Normal(0, 1), "B": Normal(2, 2)})
    answer = priors_for_rule(problem, Rule(boundaries=boundaries, actions=[*"BAB"]))
    low, high = (1 / (1 + stats.norm.pdf(x, 2, 2) / stats.norm.pdf(x)) for x in (-2.575, 1.235))
    assert span(answer.ranges["B"])[1:3] == pytest.approx((low, high))
    assert answer.choice == (F(1, 2), F(1, 2))
    assert "read as rounded" in worked_solution(answer).solve.text()


def test_more_digits_allow_less():
    problem = Problem({"A": Normal(0, 1), "B": Normal(2, 2)})
    assert priors_for_rule(problem, rule("B < -2.6 < A < 1.2 < B")).choice
    assert "impossible" in priors_for_rule(problem, rule("B < -2.60 < A < 1.20 < B")).reason


@pytest.mark.parametrize(
    ("other", "text", "prior"),
    [
        (Triangular(2, 4, 6), "A < 2.156126942557031 < B < 5.999999975696465 < A", F(1, 2)),
        (Normal(120, 2), "B < -120 < A < 40 < B", F(2, 3)),
    ],
)
def test_boundaries_at_a_foot_or_far_in_a_tail(other, text, prior):
    answer = priors_for_rule(Problem({"A": Normal(0, 1), "B": other}), rule(text))
    assert (answer.choice[1], answer.unique) == (prior, True)


def test_boundaries_that_a_float_cannot_tell_from_the_feet():
    problem = Problem({"A": Normal(0, 1), "B": Triangular(18, 20, 22)})
    assert F(1, 2) in priors_for_rule(problem, rule("A < 18 < B < 22 < A")).ranges["B"]


@pytest.mark.parametrize("text", ["A < 1 < B < 3 < C", "A < 1 < B < 3 < C < 5 < D"])
def test_a_loss_keeps_a_wide_class_out_of_both_tails(text):
    wanted = rule(text)
    bells = dict(zip(wanted.actions, [(0, 1), (2, 2), (4, 1), (6, 1.5)], strict=False))
    loss = loss_for_rule(Problem({y: Normal(*bell) for y, bell in bells.items()}), wanted).choice
    xs = np.arange(-4, 10, 0.1) + 0.05
    risks = np.array(loss, float).T @ [stats.norm.pdf(xs, *bell) for bell in bells.values()]
    assert [wanted.actions[n] for n in risks.argmin(axis=0)] == [wanted(x) for x in xs]


@pytest.mark.parametrize(
    ("densities", "cause"),
    [
        ([Normal(n, 1) for n in range(7)], "at most 6 classes"),
        ([Poisson(9000), Poisson(9100)], "at most 2,500 values"),
        ([Normal(n, 1 + n % 2) for n in range(5)], "up to 16 entries, not 25"),
    ],
)
def test_a_question_beyond_the_limits_is_refused(densities, cause):
    with pytest.raises(ProblemError, match=cause):
        loss_for_rule(Problem(dict(enumerate(densities))), rule("0 < 1 < 1"))


def test_no_range_is_given_that_may_be_too_wide():
    bells = {"A": Normal(0, 1), "B": Normal(2, 1), "C": Normal(4, 1)}
    loss = [[0, 1, 2], [1, 0, 1], [2, 1, 0]]
    answer = priors_for_rule(Problem(bells, loss=loss), rule("A < 1.0 < B < 3.0 < C"))
    assert not answer.complete and answer.unique
    # One boundary leaves one of the three priors free.
    two_actions = Problem(bells, actions=["go", "stop"], loss=[[0, 1], [1, 0], [2, 0]])
    answer = priors_for_rule(two_actions, rule("go < 1 < stop"))
    assert answer.choice and not answer.complete and answer.ranges == {}
    assert "must meet such conditions at every" in worked_solution(answer).text()
