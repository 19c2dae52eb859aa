"""The tests against a linear program and a search for tables, and against SciPy for densities."""

import random
from fractions import Fraction as F
from itertools import product
from statistics import NormalDist

import numpy as np
import pytest
from scipy import stats
from scipy.integrate import quad
from scipy.optimize import Bounds, LinearConstraint, linprog, milp

from bayesnotes import (
    Beta,
    Binomial,
    Cauchy,
    Exponential,
    Laplace,
    Normal,
    PiecewiseLinear,
    Poisson,
    Problem,
    ProblemError,
    Table,
    Triangular,
    Uniform,
    worked_solution,
)
from bayesnotes.explain.diagrams.likelihood_tests import result_figure


def pair(first, second, **parts):
    return Problem({"0": first, "1": second}, **parts)


def reached(test, p, q):
    """The two rates of the rule and its coin, added up value by value."""
    coin = {r.value: test.coin.probability for r in test.coin.regions} if test.coin else {}
    says = [coin.get(str(x), int(test.rule(x))) for x in range(len(p))]
    return np.dot(p, says), 1 - np.dot(q, says)


@pytest.mark.parametrize("seed", range(24))
def test_tables(seed):
    draw = random.Random(seed)
    n = draw.randint(2, 6)
    counts = [[draw.randint(0, 4) + (x == y) for x in range(n)] for y in (0, 1)]
    p, q = ([F(c, sum(row)) for c in row] for row in counts)
    (a, b), (c, d) = loss = [
        [draw.randint(0, 2), draw.randint(1, 6)],
        [draw.randint(2, 6), seed % 3],
    ]
    problem = pair(Table(dict(enumerate(p))), Table(dict(enumerate(q))), loss=loss)
    plain = [(np.dot(p, s), 1 - np.dot(q, s)) for s in product((0, 1), repeat=n)]

    level = F(draw.randint(0, 10), 10)
    test = problem.most_powerful(level)
    program = linprog([-float(x) for x in q], [p], [level], bounds=(0, 1))
    assert test.miss_rate == pytest.approx(1 + program.fun)
    assert reached(test, p, q) == (test.false_alarm_rate, test.miss_rate)
    assert test.false_alarm_rate == level or (test.false_alarm_rate < level and not test.miss_rate)
    assert test.without_coin.miss_rate == min(miss for alarm, miss in plain if alarm <= level)

    best = problem.minimax()
    rows = [[*((b - a) * x for x in p), -1], [*((d - c) * x for x in q), -1]]
    program = linprog([0] * n + [1], rows, [-a, -c], bounds=[(0, 1)] * n + [(None, None)])
    assert best.risk == pytest.approx(program.fun)
    assert reached(best, p, q) == (best.false_alarm_rate, best.miss_rate)
    assert problem.replace(priors=best.least_favourable_priors).solve().risk == best.risk
    assert best.without_coin.risk == min(max(a + (b - a) * x, d + (c - d) * y) for x, y in plain)

    pairs = product(zip(p, q, strict=True), repeat=2)
    assert problem.roc().auc == 1 - sum(min(s * v, t * u) for (s, t), (u, v) in pairs) / 2
    for result in (test, best, problem.roc())[seed % 3 :: 3]:
        assert worked_solution(result).opening.blocks and result_figure(result).panels


def densities(kind, draw):
    """One of our densities, and SciPy's."""
    m, s = draw.randint(-2, 2), draw.randint(1, 3)
    return {
        "normal": (Normal(m, s), stats.norm(m, s)),
        "laplace": (Laplace(m, s), stats.laplace(m, s)),
        "box": (Uniform(m, m + 2 * s), stats.uniform(m, 2 * s)),
        "triangle": (Triangular(m, m + s, m + 4), stats.triang(s / 4, m, 4)),
        "exponential": (Exponential(s), stats.expon(0, 1 / s)),
    }[kind]


KINDS = ["normal normal", "laplace laplace", "triangle triangle", "box triangle", "exponential box"]


@pytest.mark.parametrize("kinds", KINDS)
def test_densities(kinds):
    draw = random.Random(kinds)
    (first, p), (second, q) = (densities(kind, draw) for kind in kinds.split())
    problem = pair(first, second, miss=3)
    # Narrow bins, sorted by their ratio, are a table whose curve is all but the true one.
    edges = np.arange(-50_000, 50_001) / 1000
    masses = np.array(
        [np.where(edges[1:] > 0, -np.diff(d.sf(edges)), np.diff(d.cdf(edges))) for d in (p, q)]
    )
    alarms, hits = np.cumsum(np.c_[[0, 0], masses[:, np.argsort(np.arctan2(*masses))]], axis=1)
    assert problem.roc().auc == pytest.approx(np.trapezoid(hits, alarms), abs=1e-6)

    test, best = problem.most_powerful("0.3"), problem.minimax()
    assert 1 - test.miss_rate == pytest.approx(np.interp(0.3, alarms, hits), abs=1e-6)
    assert best.risk == pytest.approx(np.interp(0, alarms - 3 * (1 - hits), alarms), abs=1e-6)
    worst = [float(prior) for prior in best.least_favourable_priors]
    assert min(worst[0] * alarms + 3 * worst[1] * (1 - hits)) == pytest.approx(best.risk, abs=1e-6)
    for each in (test, best):
        said = [r for r in each.without_coin.rule.regions() if r.action == "1"]
        rates = [sum(d.cdf(float(r.high)) - d.cdf(float(r.low)) for r in said) for d in (p, q)]
        assert rates == pytest.approx([each.false_alarm_rate, 1 - each.miss_rate], abs=1e-9)
        assert worked_solution(each).opening.blocks


def test_the_area_for_a_region_between_two_boundaries():
    # The ratio grows with the distance from −1/3, so the area is P(class 1 lies further away).
    def further(x):
        reach = abs(x + 1 / 3)
        return norm.pdf(x) * (norm.cdf((-4 / 3 - reach) / 2) + norm.cdf((4 / 3 - reach) / 2))

    norm = NormalDist()
    area, _ = quad(further, -10, 10, points=[-1 / 3])
    assert pair(Normal(0, 1), Normal(1, 2)).roc().auc == pytest.approx(area, abs=1e-8)


def test_a_poisson_count_beyond_the_listed_values():
    test = pair(Poisson(2), Poisson(3)).most_powerful("1e-12")
    edge = int(stats.poisson.isf(1e-12, 2))
    assert [test.coin.regions[0].value, test.rule(edge + 1), test.rule(500)] == [
        str(edge),
        "1",
        "1",
    ]
    chance = (1e-12 - stats.poisson.sf(edge, 2)) / stats.poisson.pmf(edge, 2)
    assert test.coin.probability == pytest.approx(chance)


def test_rational_results_are_fractions():
    # The region is 1 ± α, which holds 1 − (1 − α)² of the triangle.
    peak = pair(Uniform(0, 2), Triangular(0, 1, 2))
    test = peak.most_powerful("1/4")
    assert (test.rule.boundaries, test.miss_rate) == ((F(3, 4), F(5, 4)), F(9, 16))
    assert peak.roc().auc == F(2, 3)
    # The boundary is irrational, but the miss rate is (1 − α)² in both.
    for problem in pair(Beta(2, 1), Beta(4, 1)), pair(Exponential(1), Exponential(2)):
        assert problem.most_powerful("1/7").miss_rate == F(36, 49)
        assert problem.roc().auc == F(2, 3)
    assert pair(Cauchy(0, 1), Cauchy(2, 1)).minimax().rule.boundaries == (1,)


def test_the_best_rule_without_a_coin_need_not_have_a_threshold():
    best = pair(Binomial(3, "1/2"), Binomial(3, "3/4")).most_powerful("1/4").without_coin
    assert (list(best.rule.decisions.values()), best.miss_rate) == (list("1001"), F(36, 64))


@pytest.mark.parametrize(
    ("ours", "p", "q"),
    [
        (pair(Binomial(59, 0.5), Binomial(59, 0.6)), stats.binom(59, 0.5), stats.binom(59, 0.6)),
        (pair(Poisson(2), Poisson(3)), stats.poisson(2), stats.poisson(3)),
        (pair(Poisson(12), Poisson(9)), stats.poisson(12), stats.poisson(9)),
    ],
)
def test_the_best_rule_without_a_coin_among_many_values(ours, p, q):
    p, q = p.pmf(range(60)), q.pmf(range(60))
    whole = {"integrality": [1] * 60 + [0], "bounds": Bounds(0, 1), "options": {"mip_rel_gap": 0}}
    level = LinearConstraint([*p * 1e3, 0], ub=100)
    best = ours.most_powerful("0.1").without_coin
    says = [int(best.rule(x)) for x in range(60)]
    assert [p @ says, 1 - q @ says] == pytest.approx([best.false_alarm_rate, best.miss_rate])
    assert best.false_alarm_rate <= 0.1
    most_hits = -milp([*-q * 1e3, 0], constraints=level, **whole).fun / 1e3
    assert best.miss_rate == pytest.approx(1 - most_hits, abs=1e-6)
    risks = LinearConstraint(np.array([[*p, -1], [*-q, -1]]) * 1e3, ub=[0, -1e3])
    least = milp([0] * 60 + [1e3], constraints=risks, **whole).fun / 1e3
    assert ours.minimax().without_coin.risk == pytest.approx(least, abs=1e-6)


def test_a_search_that_is_too_long_gives_no_rule_without_a_coin(monkeypatch):
    monkeypatch.setattr("bayesnotes.theory.likelihood_tests.without_coin.MAX_TRIED", 5)
    test = pair(Poisson(2), Poisson(3)).most_powerful("0.1")
    assert test.without_coin is None
    assert "not worked out" in worked_solution(test).text()


ZIGZAG = PiecewiseLinear([(x, F(1 + x % 2, 105)) for x in range(71)])


@pytest.mark.parametrize(
    ("ask", "cause"),
    [
        (lambda: pair(Normal(0, 1), Normal(1, 1)).most_powerful(5), "from 0 to 1"),
        (lambda: pair(Normal(0, 1), Normal(1, 1)).most_powerful("1e-20"), "at least 1e-12"),
        (lambda: Problem({n: Normal(n, 1) for n in range(3)}).roc(), "two classes, not 3"),
        (lambda: pair(ZIGZAG, Uniform(0, 70)).roc(), "up to 60 pieces"),
        (lambda: pair(Poisson(6000), Poisson(6001)).roc(), "up to 5,000 values"),
        (lambda: pair(Poisson(1), Poisson(900)).minimax(), "too far apart"),
        (lambda: pair(Normal(0, 1), Normal(100, 1), miss=2).minimax(), "too far apart"),
        (lambda: pair(Poisson(1), Poisson(2), loss=[[1, 0], [0, 1]]).minimax(), "swap"),
    ],
)
def test_refusals(ask, cause):
    with pytest.raises(ProblemError, match=cause):
        ask()
