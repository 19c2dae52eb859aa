"""The browser's ROC curve, minimax rule and risk against the prior are the Python's."""

import random
from fractions import Fraction

import numpy as np
import pytest

from bayesnotes import Normal, Problem, Triangular, Uniform
from bayesnotes.explain.json_values import to_data
from tests.browser.modules import run
from tests.scripts.random_densities import bell, close, shape

MODULE = "model/likelihood-tests.js"
EDGES = [
    (Uniform(0, 1), Uniform(2, 3), 1, 1),
    (Uniform(0, 4), Uniform(0, 4), 3, 1),
    (Uniform(0, 4), Uniform(2, 8), 0, 1),
    (Uniform(0, 4), Uniform(2, 8), 1, 0),
    (Normal(0, 1), Normal(0, 2), 1, 1),
    (Normal(0, 1), Normal(12, 1), 2, 1),
    (Triangular(0, 2, 4), Triangular(2, 4, 6), 10**6, 1),
]


def two_classes(first, second, miss, false_alarm, prior="1/2"):
    prior = Fraction(str(prior))
    densities = {"0": first, "1": second}
    return Problem(densities, priors=[1 - prior, prior], miss=miss, false_alarm=false_alarm)


@pytest.fixture(scope="module")
def cases():
    dice = random.Random(17)
    pairs = [(shape, shape), (shape, shape), (bell, bell)] * 4 + [(bell, shape)]
    return EDGES + [(a(dice), b(dice), *dice.choices([0.5, 1, 3], k=2)) for a, b in pairs]


def in_browser(page, name, cases):
    problems = [two_classes(*case) for case in cases]
    found = run(page, MODULE, f"(m, all) => all.map(m.{name})", to_data(problems))
    return zip(cases, problems, found, strict=True)


def test_the_roc_curve_and_its_area(shared, cases):
    for case, problem, found in in_browser(shared("credits/"), "roc", cases):
        wanted = problem.roc()
        assert found["auc"] == pytest.approx(float(wanted.auc), abs=5e-4), case
        # Turned by 45°, the curve is a function even where it is upright.
        x, y = np.array(found["points"]).T
        u, v = np.array([[float(rate) for rate in point] for point in wanted.points]).T
        assert np.interp(u + v, x + y, y - x) == pytest.approx(v - u, abs=1e-3), case


def test_the_bayes_risk_of_each_prior_and_its_top(shared, cases):
    for case, problem, found in in_browser(shared("credits/"), "riskByPrior", cases):
        top, wanted = found["top"], problem.minimax()
        assert top["risk"] == pytest.approx(float(wanted.risk), rel=1e-6, abs=0), case
        if top["risk"]:
            rates = [wanted.false_alarm_rate, wanted.miss_rate]
            assert [top["falseAlarmRate"], top["missRate"]] == close(rates), case
        # A level top has many least favourable priors, so the prior is held by its risk.
        for prior in (0.1, 0.7, round(top["prior"], 9)):
            risk = float(two_classes(*case, prior).solve().risk)
            drawn = np.interp(prior, *np.array(found["points"]).T)
            assert drawn == pytest.approx(risk, abs=1e-3 * top["risk"]), (case, prior)
        assert risk == pytest.approx(top["risk"], rel=1e-3, abs=0), case
