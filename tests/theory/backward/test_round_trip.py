"""Every solved rule, fed back as printed, is possible: for the priors and for the costs."""

import json
import random
import re
from fractions import Fraction as F
from itertools import product

import pytest

from bayesnotes import (
    Beta,
    Binomial,
    Cauchy,
    Exponential,
    Formula,
    Gamma,
    Laplace,
    Mixture,
    Normal,
    Poisson,
    Polynomial,
    Problem,
    Rayleigh,
    Rule,
    Table,
    Triangular,
    Uniform,
    cost_ratio_for,
    loss_for_rule,
    prior_for,
    priors_for_rule,
    worked_solution,
)
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import ruler_for
from bayesnotes.interface.backward_output import backward_data


def irrational_curve(rng):
    x, w = rng.choice(["0", "1", "sqrt(2)", "ln 2"]), rng.choice(["sqrt(2)", "pi", "sqrt(3)", "2"])
    kinds = [
        lambda: Normal(x, variance=2),
        lambda: Normal(x, w),
        lambda: Uniform(x, f"{x} + {w}"),
        lambda: Triangular(x, f"{x} + {w}", f"{x} + 2 * {w}"),
        lambda: Laplace(x, w),
        lambda: Cauchy(x, w),
        lambda: Exponential(w),
        lambda: Mixture(["1/3", "2/3"], [Normal(x, w), Normal(3, w)]),
    ]
    return rng.choice(kinds)()


def curve(rng):
    x, w = F(rng.randint(-6, 6), 2), F(rng.randint(1, 6), 2)
    kinds = [
        lambda: Normal(x, w),
        lambda: Normal(x, w),
        lambda: Uniform(x, x + 2 * w),
        lambda: Triangular(x, x + w, x + 3 * w),
        lambda: Triangular(x, x + w, x + 2 * w),
        lambda: Laplace(x, w),
        lambda: Cauchy(x, w),
        lambda: Exponential(w),
        lambda: Rayleigh(w),
        lambda: Gamma(rng.randint(1, 4), w),
        lambda: Beta(rng.randint(1, 4), rng.randint(1, 4)),
        lambda: Polynomial(0, w, [0, 0, 3 / w**3]),
        lambda: Formula("c(2 + sin(x))", low=x, high=x + 3 * w),
        lambda: Mixture(["1/3", "2/3"], [Normal(x, w), Normal(x + 3, 1)]),
    ]
    return rng.choice(kinds)()


def count(rng):
    shares = [rng.randint(1, 5) for _ in range(4)]
    kinds = [
        Poisson(rng.randint(1, 40)),
        Binomial(rng.randint(2, 12), F(rng.randint(1, 9), 10)),
        Table({n: F(share, sum(shares)) for n, share in enumerate(shares)}),
    ]
    return rng.choice(kinds)


def task(seed, density):
    """A problem with a cost for each class or, now and then, for each mistake."""
    rng = random.Random(seed)
    size = rng.choice([2, 2, 3])
    shares, costs = ([rng.randint(1, 5) for _ in range(size)] for _ in range(2))
    spread = rng.choice([0, 0, 2])
    loss = [
        [(a != y) * (cost + rng.randint(0, spread)) for a in range(size)]
        for y, cost in enumerate(costs)
    ]
    priors = [F(share, sum(shares)) for share in shares]
    return Problem({y: density(rng) for y in "ABC"[:size]}, priors=priors, loss=loss)


def printed(solution):
    """The boundaries with all their digits, and as the steps round them."""
    pen = ruler_for(Pen(decimals=True), solution.boundaries, solution.problem)
    full = [str(x) if type(x) is F else repr(float(x)) for x in solution.boundaries]
    short = [numbers.text(x, "decimal", pen.places(x)) for x in solution.boundaries]
    return [full] if full == short else [full, short]


def check_digits(answer):
    """No rounded number passes for a fraction, in the steps or in the data."""
    steps = worked_solution(answer).text()
    assert not re.search(r"\d{16}", steps)
    assert not re.search(r"\d{13}/|/\d{13}", steps + json.dumps(backward_data(answer)))


def check(problem, rule):
    for fit in (priors_for_rule, loss_for_rule):
        answer = fit(problem, rule)
        assert answer.choice, (fit.__name__, rule, answer.reason)
        check_digits(answer)
        # Under the choice, the rule is as good as the best one, but for its rounding.
        found = answer.solution
        slack = 0.05 if answer.roundings else 1e-7
        risk = found.problem.evaluate(rule).risk
        assert risk - found.risk <= slack * max(map(max, found.problem.loss))
        if fit is priors_for_rule and (answer.roundings or problem.discrete):
            assert answer.ranges or not answer.complete
            for span, prior in zip(answer.ranges.values(), problem.priors, strict=False):
                assert span.low - 1e-9 <= prior <= span.high + 1e-9


@pytest.mark.parametrize(
    ("seed", "density"), [*product(range(24), [curve]), *product(range(16), [irrational_curve])]
)
def test_a_solved_rule_on_the_line_is_possible(seed, density):
    problem = task(seed, density)
    solution = problem.solve()
    check(problem, solution.rule)
    for boundaries in printed(solution):
        check(problem, Rule(boundaries=boundaries, actions=solution.actions))
        for x in boundaries if len(problem.classes) == 2 else ():
            for ask in (prior_for, cost_ratio_for):
                answer = ask(problem, boundary=x)
                assert answer.reason is None, x
                check_digits(answer)


@pytest.mark.parametrize("seed", range(8))
def test_a_solved_rule_on_counts_is_possible(seed):
    problem = task(seed, count)
    check(problem, problem.solve().rule)
