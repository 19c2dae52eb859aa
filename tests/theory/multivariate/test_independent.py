"""Independent inputs, held to sums over every point and to SciPy's densities."""

import math
import random
from fractions import Fraction as F
from itertools import product

import pytest
from scipy import special, stats

from bayesnotes import (
    Binomial,
    Exponential,
    Gamma,
    Independent,
    MultivariateNormal,
    MultivariateProblem,
    Normal,
    Poisson,
    ProblemError,
    Table,
    Uniform,
)
from bayesnotes.theory.multivariate.product_table import merged_rates


def problem(*rows, **stakes):
    return MultivariateProblem({str(k): Independent(row) for k, row in enumerate(rows)}, **stakes)


def bit(p):
    return Binomial(1, p)


def shares(draw, size):
    counts = [draw.randint(0, 4) for _ in range(size)]
    counts[draw.randrange(size)] += 1
    return [F(count, sum(counts)) for count in counts]


@pytest.mark.parametrize("seed", range(40))
def test_tables_agree_with_a_sum_over_every_point(seed):
    draw = random.Random(seed)
    classes, actions = range(draw.randint(2, 3)), list("abcd"[: draw.randint(2, 4)])
    sizes = [draw.randint(2, 3) for _ in range(draw.randint(1, 4))]
    chances = [[shares(draw, size) for size in sizes] for _ in classes]
    priors = shares(draw, len(classes))
    loss = [[draw.randint(-1, 5) for _ in actions] for _ in classes]
    rows = ([Table(dict(enumerate(part))) for part in row] for row in chances)
    solution = (task := problem(*rows, priors=priors, loss=loss, actions=actions)).solve()
    risk = 0
    for point in product(*map(range, sizes)):
        joints = [
            priors[k] * math.prod(chances[k][n][x] for n, x in enumerate(point)) for k in classes
        ]
        risks = {a: sum(joints[k] * loss[k][n] for k in classes) for n, a in enumerate(actions)}
        risk += min(risks.values())
        if any(joints):
            assert list(task.posterior(point).values()) == [j / sum(joints) for j in joints]
            assert risks[solution.rule(point)] == min(risks.values())
            assert solution.rule(point) == solution.decisions["; ".join(map(str, point))]
    assert solution.risk == risk
    assert merged_rates(task.inputs) == solution.rates


def test_repeated_tosses_have_the_exact_risk_of_their_count():
    solution = problem([bit("1/2")] * 60, [bit("3/5")] * 60, miss=2).solve()
    weighted = ((F(1, 2) ** 60, 2 * F(3, 5) ** k * F(2, 5) ** (60 - k)) for k in range(61))
    assert solution.risk == sum(math.comb(60, k) * min(w) for k, w in enumerate(weighted)) / 2


def test_repeated_counts_have_the_risk_of_their_sum():
    sums = (min(stats.poisson.pmf(k, 3), stats.poisson.pmf(k, 6)) for k in range(80))
    risk = problem([Poisson(1)] * 3, [Poisson(2)] * 3).solve().risk
    assert risk == pytest.approx(sum(sums) / 2, abs=1e-12)


@pytest.mark.parametrize("size", [1, 5, 100])
def test_repeated_gaussians_have_the_risk_of_their_mean(size):
    risk = problem([Normal(0, 2)] * size, [Normal(1, 2)] * size).solve().risk
    assert float(risk) == pytest.approx(stats.norm.cdf(-math.sqrt(size) / 4), rel=1e-12)


def test_a_thousand_inputs_of_mixed_kinds_do_not_underflow():
    draw = random.Random(1)
    rows = [
        [Normal(0, 1), Exponential(r), Poisson(3), bit(p)] * 250
        for r, p in [(1, 0.5), (1.01, 0.51)]
    ]
    columns = [[draw.choice(xs) for _ in range(250)] for xs in ([8, 9], [1, 2.5], [0, 40], [0, 1])]
    logs = [
        stats.norm.logpdf(columns[0]).sum()
        + stats.expon.logpdf(columns[1], scale=1 / rate).sum()
        + stats.poisson.logpmf(columns[2], 3).sum()
        + stats.bernoulli.logpmf(columns[3], p).sum()
        for rate, p in [(1, 0.5), (1.01, 0.51)]
    ]
    seen = problem(*rows).at([x for values in zip(*columns, strict=True) for x in values])
    assert list(seen.posterior.values()) == pytest.approx(special.softmax(logs), rel=1e-9)
    assert seen.log_joint["0"] == pytest.approx(logs[0] - math.log(2))


def test_very_unlikely_classes_decide_where_the_likeliest_does_not_care():
    rows = ([Normal(mean, 1)] * 2 for mean in (0, 100, 200))
    task = problem(*rows, actions=["near", "far"], loss=[[1, 1], [0, 1], [1, 0]])
    assert task.at([0, 0]).best == ("near",)


def test_a_tie_goes_to_the_later_class():
    assert problem([Normal(0, 1)] * 2, [Normal(2, 1)] * 2).at("0.3; 1.7").best == ("0", "1")
    assert problem([Poisson(1), Poisson(2)], [Poisson(2), Poisson(1)]).at([3, 3]).action == "1"


def test_boxes_give_an_exact_posterior_but_no_risk():
    task = problem([Uniform(0, 2), bit("1/2")], [Uniform(1, 4), bit("1/4")])
    assert task.posterior("1.5; 1") == {"0": F(3, 4), "1": F(1, 4)}
    assert (task.solve().risk, task.solve().rule("3; 0")) == (None, "1")
    assert "no sure method" in task.solve().reason


def test_too_many_combinations_leave_the_rule():
    solution = problem([bit("1/2")] * 40, [bit(F(1, n + 3)) for n in range(40)]).solve()
    assert (solution.risk, solution.rule([0] * 40)) == (None, "1")
    assert "too many combinations" in solution.reason


def test_counts_are_not_silently_taken_for_priors():
    task = problem([bit(1), Table({"a": 30, "b": 10})], [bit(1), Table({"a": 2, "b": 3})])
    assert task.priors == (F(1, 2), F(1, 2))
    assert "not taken from the counts" in task.readings[0]


def test_one_class_may_be_independent_and_another_not():
    bell = MultivariateNormal([0, 0], [[2, 1], [1, 2]])
    task = MultivariateProblem({"0": bell, "1": Independent([Exponential(1), Normal(0, 1)])})
    heights = (
        stats.multivariate_normal([0, 0], [[2, 1], [1, 2]]).pdf([1, 2]),
        stats.norm.pdf(2) / math.e,
    )
    assert task.posterior([1, 2])["0"] == pytest.approx(heights[0] / sum(heights))


MIXED = problem(
    [Gamma("1/2", 1), Table({"red": 1, "x ≤ 1": 0})],
    [Uniform(0, 1), Table({"x<=1": 0.5, "red": 0.5})],
)


@pytest.mark.parametrize(
    "typed", ["1/2; red", "0,5;Red", "(0.5, red)", " [0.5; red] ", "0.5; red;"]
)
def test_a_point_is_read_as_people_type_it(typed):
    assert MIXED.at(typed).point == (F(1, 2), "red")


def test_the_classes_may_spell_a_value_differently():
    assert MIXED.posterior("0.5; x<=1") == {"0": 0, "1": 1}


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: MIXED.at("1,5"), "each of the 2 inputs, not 1; put a semicolon"),
        (lambda: MIXED.at([1, "red", 3]), "each of the 2 inputs, not 3"),
        (lambda: MIXED.at("1; blue"), "input 2: 'blue' is not one of the values"),
        (lambda: MIXED.at("red; red"), "input 1 must be a number"),
        (lambda: MIXED.at("0; red"), "input 1 in class 0 is infinite at 0"),
        (lambda: MIXED.posterior("-1; red"), "never occurs"),
        (lambda: problem([bit(1)] * 2, [bit(1)]), "class 1 has 1 input, but class 0 has 2"),
        (lambda: problem([bit(1)], [Normal(0, 1)]), "input 1: class 0 is discrete but class 1"),
        (lambda: problem([Table({"a;b": 1})], [Table({"c": 1})]), "semicolon"),
        (lambda: Independent([bit(1)] * 1001), "1 to 1000 parts, not 1001"),
        (lambda: Independent([Independent([bit(1)])]), "part 1 must be the density of one input"),
        (lambda: MultivariateProblem({0: bit(1), 1: bit(0)}), "needs a density of several inputs"),
    ],
)
def test_refusals(make, message):
    with pytest.raises(ProblemError, match=message):
        make()
