import re

import pytest
from scipy import stats

from bayesnotes import (
    Exponential,
    Formula,
    Mixture,
    Normal,
    Poisson,
    Regression,
    Table,
    Triangular,
    Uniform,
)
from bayesnotes.explain.regression import regression_steps
from bayesnotes.explain.writing.steps import WorkedSolution

JOINT = {"a": {1: 0.2, 3: 0.2}, "b": {-1: 0.1, 2: 0.5}}
SHOP = {"loss": "linear", "too_low": 3, "too_high": 1}


def worked(task):
    return WorkedSolution(tuple(regression_steps(task.solve())))


def test_a_joint_table_is_conditioned_then_averaged():
    steps = worked(Regression.from_joint(JOINT))
    assert "P(X = b) = 0.1 + 0.5 = 0.6" in steps.read_off.text()
    assert "η(b) = 1/6 · (−1) + 5/6 · 2 = 1.5" in steps.solve.text()
    assert steps.solve.blocks[-1] == "Predict $f^*(a) = 2$ and $f^*(b) = 1.5$."
    assert "R* = 0.4 · 1 + 0.6 · 1.25 = 1.15" in steps.integrate.text()


def test_an_interval_of_best_predictions_is_stated():
    steps = worked(Regression.from_joint(JOINT, loss="absolute"))
    assert steps.solve.text().endswith("Predict any f*(a) from 1 to 3 and f*(b) = 2.")


def test_stocking_a_shop_solves_for_the_quantile():
    steps = worked(Regression(Uniform(0, 100), **SHOP))
    assert "3/(3 + 1) = 3/4" in steps.compare.text()
    assert "F(q) = q/100 = 3/4" in steps.solve.text()
    assert steps.solve.blocks[-1] == "Predict $q^* = 75$."
    assert "X" not in steps.text()


@pytest.mark.parametrize("costs", [{}, {"loss": "absolute"}, SHOP])
@pytest.mark.parametrize(
    "y",
    [
        Triangular(0, 1, 4),
        Normal(-1, 2),
        Exponential(2),
        Poisson(3),
        Table({5: 1}),
        Table(dict.fromkeys(range(50), "1/50")),
        Mixture([0.5, 0.5], [Normal(0, 1), Uniform(2, 3)]),
        stats.gumbel_r(),
    ],
    ids=lambda y: type(y).__name__,
)
def test_every_kind_is_written_in_y_and_briefly(y, costs):
    text = worked(Regression(y, **costs)).text()
    assert not re.search(r"(?<![a-zA-Z])x(?![a-zA-Z])|\\", text)
    assert len(text) < 1500


def test_many_inputs_are_cut_short_and_names_stay_text():
    steps = worked(Regression({f"<b>${n}": Table({n: 1}) for n in range(100)}))
    assert steps.solve.blocks[-1].endswith("and so on, for all 100 inputs.")
    assert "<b>" not in steps.markdown()


def test_counts_and_an_unknown_constant_are_worked_first():
    counted = worked(Regression.from_joint({"a": {1: 2, 3: 3}, "b": {1: 5}}))
    assert "counts, so each is divided by their sum, 10" in counted.read_off.text()
    typed = worked(Regression({"box": Formula("c(1 + x)", low=0, high=1)})).read_off.text()
    assert "p(y | X = box) = c (1 + y)" in typed
    assert "So c = 2/3." in typed
