"""Tasks of the kinds found on other courses' sheets, from the file to the JSON report."""

import json
import math
from fractions import Fraction as F

import pytest

from bayesnotes import Regression, Table
from bayesnotes.interface.backward import ask_backward, ask_threshold
from bayesnotes.interface.files.problem_file import read_task
from bayesnotes.interface.questions import ask_forward

RISING = {"kind": "piecewise_linear", "points": [[0, 0], [1, 2]]}
FALLING = {"kind": "piecewise_linear", "points": [[0, 2], [1, 0]]}


def box(low, high):
    return {"kind": "uniform", "low": low, "high": high}


def bell(mean, sd):
    return {"kind": "normal", "mean": mean, "sd": sd}


def table(**probabilities):
    return {"kind": "table", "probabilities": probabilities}


def task(*classes, **rest):
    listed = [dict(zip(("name", "prior", "density"), each, strict=True)) for each in classes]
    return read_task(json.dumps({"classes": listed, **rest}))


def solved(problem, **question):
    reply = ask_forward(problem, **question)
    assert "Read off" in reply.steps().text()
    return json.loads(json.dumps(reply.data, allow_nan=False))


def phi(z):
    return math.erfc(-z / math.sqrt(2)) / 2


TRIANGLE = {"kind": "triangular", "low": -1, "mode": 0, "high": 1}
PARABOLA = {"kind": "polynomial", "low": 1, "high": 2, "coefficients_ascending": [-12, 18, -6]}
SLOPE = {"kind": "piecewise_linear", "points": [[1, 2], [2, 0]]}


@pytest.mark.parametrize(
    ("classes", "boundaries", "actions", "risk"),
    [
        ([("A", "2/5", box(-1, 1)), ("B", "3/5", TRIANGLE)], "-2/3 2/3", "A B A", "1/3"),
        ([("0", "2/5", box(0, 1)), ("1", "3/5", RISING)], "1/3", "0 1", "1/3"),
        ([("-1", "1/5", box(-3, 1)), ("+1", "4/5", box(-1, 3))], "-1", "-1 +1", "1/10"),
        ([("1", "2/5", PARABOLA), ("2", "3/5", SLOPE)], "3/2", "2 1", "7/20"),
    ],
    ids=["box and triangle", "box and ramp", "jump", "parabola"],
)
def test_polynomial_pieces_come_out_exactly(classes, boundaries, actions, risk):
    data = solved(task(*classes))
    assert data["boundaries_exact"] == boundaries.split()
    assert data["boundaries"] == [float(F(x)) for x in boundaries.split()]
    assert data["actions"] == actions.split()
    assert (data["risk_exact"], data["risk"]) == (risk, float(F(risk)))


def test_the_posterior_under_a_parabola():
    data = solved(task(("1", "2/5", PARABOLA), ("2", "3/5", SLOPE)), at=["4/3"])
    assert data["at"][0]["posterior_exact"] == {"1": "2/5", "2": "3/5"}


def test_reject_takes_the_doubtful_middle():
    extras = {"actions": ["0", "1", "reject"], "loss": [[0, 10, 3], [10, 0, 3]]}
    data = solved(task(("0", "1/2", FALLING), ("1", "1/2", RISING), **extras))
    assert (data["boundaries_exact"], data["actions"]) == (["3/10", "7/10"], ["0", "reject", "1"])
    assert data["risk_exact"] == "21/10"


def test_gaussians_with_priors():
    data, x = solved(task(("1", "2/3", bell(4, 1)), ("2", "1/3", bell(10, 1)))), 7 + math.log(2) / 6
    assert (data["boundaries"], data["actions"]) == (pytest.approx([x]), ["1", "2"])
    assert data["risk"] == pytest.approx((2 * phi(4 - x) + phi(x - 10)) / 3, abs=1e-12)
    assert data["risk_exact"] is None


def test_a_second_boundary_far_out():
    data = solved(task(("1", "1/2", bell(4, 2)), ("2", "1/2", bell(10, 1))))
    low, high = (12 + side * math.sqrt(16 + 8 * math.log(2) / 3) for side in (-1, 1))
    assert (data["boundaries"], data["actions"]) == (pytest.approx([low, high]), ["1", "2", "1"])
    wrong = phi((high - 4) / 2) - phi((low - 4) / 2) + phi(low - 10) + phi(10 - high)
    assert data["risk"] == pytest.approx(wrong / 2, abs=1e-12)


def test_three_gaussians():
    data = solved(task(*[(str(mean), "1/3", bell(mean, 1)) for mean in (-2, 0, 2)]))
    assert (data["boundaries"], data["actions"]) == ([-1, 1], ["-2", "0", "2"])
    assert data["risk"] == pytest.approx(4 / 3 * phi(-1), abs=1e-12)


def test_heavy_tails():
    left, right = ({"kind": "cauchy", "loc": loc, "scale": "1/2"} for loc in (0, 2))
    data = solved(task(("1", "1/2", left), ("2", "1/2", right)))
    assert (data["boundaries"], data["actions"]) == (pytest.approx([1]), ["1", "2"])
    assert data["risk"] == pytest.approx(1 / 2 - math.atan(2) / math.pi, abs=1e-12)


def test_a_table_with_named_values():
    rare = table(miner="1/5", farmer="1/2", other="3/10")
    common = table(miner="1/100", farmer="1/10", other="89/100")
    data = solved(task(("1", "1/10", rare), ("-1", "9/10", common), loss=[[0, 5], [1, 0]]))
    assert data["decisions"] == {"miner": "1", "farmer": "1", "other": "-1"}
    assert data["risk_exact"] == "249/1000"


def test_profits_are_negative_losses():
    classes = ("0", "1/4", table(a="7/10", b="3/10")), ("1", "3/4", table(a="3/5", b="2/5"))
    problem = task(*classes, loss=[[-18, 60], [-18, -40]])
    data, blind = solved(problem), ask_forward(problem, approach="constant").data
    assert (data["decisions"], data["risk_exact"]) == ({"a": "0", "b": "1"}, "-75/4")
    assert (blind["decisions"], blind["risk"]) == ({"a": "0", "b": "0"}, -18)


def test_counts_are_listed_until_almost_no_mass_is_left():
    four, six = ({"kind": "poisson", "mean": mean} for mean in (4, 6))
    data = solved(task(("0", "1/5", four), ("1", "4/5", six)))
    assert data["decisions"].items() >= {str(k): str(int(k >= 2)) for k in range(27)}.items()
    assert data["risk"] == pytest.approx((1 - 5 * math.exp(-4) + 28 * math.exp(-6)) / 5, abs=1e-12)


def test_the_prior_up_to_which_one_class_always_wins():
    problem = task(("0", "1/2", box(0, 1)), ("1", "1/2", RISING))
    data = ask_backward(problem, "prior", action="0", on=["0", "1"]).data
    assert (data["low"], data["high_exact"], data["critical_exact"]) == (0, "1/3", "1/3")


def test_the_cost_ratio_behind_a_threshold():
    assert ask_threshold("1/10").data["value"] == 9


def test_absolute_loss_wants_the_median():
    regression = Regression(Table({0: "1/10", 1: "9/10"}), loss="absolute")
    assert (regression.solve().predictor, regression.solve().risk) == (1, F(1, 10))
    assert regression.evaluate(F(9, 10)).risk == F(18, 100)
