"""Each slip against the value that you get by making the mistake on paper."""

from fractions import Fraction
from math import e, log

import pytest
from pytest import approx

from bayesnotes import Normal, Problem, Table, Triangular, Uniform, cost_ratio_for, prior_for
from bayesnotes.practice import fields
from bayesnotes.practice.answers import strays
from bayesnotes.practice.task import Bounds, Stretch

TRIANGLES = Problem({"0": Triangular(0, 2, 4), "1": Triangular(2, 4, 6)})
BOXES = Problem({"0": Uniform(0, 4), "1": Uniform(2, 8)})
BELLS = Problem({"0": Normal(2, 2), "1": Normal(6, 2)})


def slips(builder, *given):
    return [(slip.name, slip.answer) for slip in builder("id", "", 1, *given).slips]


def cut(x, left="0", right="1"):
    return Stretch(0, Fraction(x), (left,)), Stretch(Fraction(x), 6, (right,))


def test_rule():
    # With weights v and w, v (4 - x) = w (x - 2) gives x = (4v + 2w) / (v + w).
    solution = TRIANGLES.replace(priors=["2/3", "1/3"], miss=3).solve()
    assert fields.rule_field("id", "", 1, solution).answer == cut("14/5")  # 2 and 3
    assert slips(fields.rule_field, solution) == [
        ("Right boundary, wrong side", cut("14/5", "1", "0")),
        ("Costs transposed", cut("26/7")),  # 6 and 1
        ("Costs left out", cut("10/3")),  # 2 and 1
        ("Priors left out of the rule", cut("5/2")),  # 1 and 3
        ("Threshold inverted", cut("16/5")),  # 3 and 2
    ]


def test_risk():
    # Class 1 wins the overlap, so half of class 0 is lost: the risk is 1/5 · 2 · 1/2.
    solution = BOXES.replace(priors=["1/5", "4/5"], miss=3, false_alarm=2).solve()
    assert slips(fields.risk_field, solution) == [
        ("Priors left out of the error", approx(1)),
        ("Priors left out of the error", approx(0.5)),
        ("Costs transposed", approx(0.3)),
        ("Costs left out", approx(0.1)),
        # Inverted, class 0 wins the overlap, and a third of class 1 is lost: 4/5 · 3 · 1/3.
        ("Threshold inverted", approx(0.8)),
    ]


def test_posterior():
    assert slips(fields.posterior_field, BOXES.replace(priors=["1/4", "3/4"]), "1", 3) == [
        ("Likelihood taken for posterior", Fraction(1, 6)),
        ("Likelihood taken for posterior", Fraction(2, 5)),
        ("Not divided by the marginal", Fraction(1, 8)),
    ]


def test_gaussian_boundary():
    # x = 4 + (σ² / 4) ln 3, with 2 or 16 in place of σ² = 4.
    assert slips(fields.boundary_field, BELLS.replace(priors=["3/4", "1/4"]).solve()) == [
        ("Priors left out of the rule", 4),
        ("Sign slip after the logarithm", approx(4 - log(3))),
        ("Variance and σ mixed up", approx(4 + log(3) / 2)),
        ("Variance and σ mixed up", approx(4 + 4 * log(3))),
    ]


def test_cost_ratio_for_a_gaussian_boundary():
    assert slips(fields.critical_field, cost_ratio_for(BELLS, boundary=3)) == [
        ("Costs transposed", approx(1 / e)),
        ("Sign slip after the logarithm", approx(1 / e)),
        ("Variance and σ mixed up", approx(e**2)),
        ("Variance and σ mixed up", approx(e**0.25)),
    ]


def test_range_of_priors():
    # π / 6 ≥ (1 - π) / 4 from 3/5 on.
    assert slips(fields.range_field, prior_for(BOXES, action="1", on=(2, 4))) == [
        ("Right boundary, wrong side", Bounds(None, Fraction(3, 5))),
        ("Threshold inverted", Bounds(None, Fraction(2, 5))),
        ("Threshold inverted", Bounds(Fraction(2, 5), None)),
    ]


def test_a_slip_that_changes_nothing_is_dropped():
    # Class 0 keeps the overlap with these priors, with equal ones, and with them swapped.
    solution = BOXES.replace(priors=["0.55", "0.45"]).solve()
    assert [name for name, _ in slips(fields.rule_field, solution)] == [
        "Right boundary, wrong side"
    ]


def test_a_rule_without_a_boundary_has_no_wrong_side():
    # 4/5 · 1/6 beats 1/5 · 1/2, so the wide box wins everywhere.
    nested = Problem({"0": Uniform(1, 3), "1": Uniform(0, 6)}, priors=["1/5", "4/5"])
    assert [name for name, _ in slips(fields.rule_field, nested.solve())] == [
        "Priors left out of the rule",
        "Threshold inverted",
    ]


def test_every_tied_action_is_right():
    tables = {"0": Table({"a": "1/2", "b": "1/2"}), "1": Table({"a": "1/2", "c": "1/2"})}
    answer = fields.rule_field("id", "", 1, Problem(tables).solve()).answer
    assert answer == {"a": ("0", "1"), "b": ("0",), "c": ("1",)}
    tied = fields.rule_field("id", "", 1, BOXES.replace(priors=["2/5", "3/5"]).solve()).answer
    assert tied == (Stretch(0, 2, ("0",)), Stretch(2, 4, ("0", "1")), Stretch(4, 8, ("1",)))


@pytest.mark.parametrize(
    ("first", "second", "slack", "told_apart"),
    [
        (0.9949, 0.996, 0, False),
        (0.106, 0.114, 0, True),
        (0.11, 0.12, 0, True),
        (0.11, 0.12, 0.01, False),
        (cut("10/3"), cut("3.34"), 0, False),
        (cut("10/3"), cut(3), 0, True),
        (Bounds(1, None), Bounds(None, 1), 0, True),
        ({"a": ("0", "1")}, {"a": ("1",)}, 0, True),  # the tie may go the wrong way
        ({"a": ("1",)}, {"a": ("0", "1")}, 0, False),
    ],
)
def test_what_can_be_told_apart(first, second, slack, told_apart):
    assert strays(first, second, slack) == told_apart
