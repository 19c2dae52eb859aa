"""The exam task with a table in place of a diagram."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes import Problem, Table, cost_ratio_for, prior_for
from bayesnotes.examples.decision_theory._parts import Backward, Forward
from bayesnotes.explain.grid import Grid
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.numbers import Number, NumberLike, read_number


@dataclass(frozen=True)
class DiscreteTask:
    """The task's parts. (b) asks for the error of `a` too; `d` is our addition.

    `terms` has, for (a) and (b), what each input adds to the Bayes risk.
    """

    table: Grid
    answers: Grid
    thresholds: dict[str, Number]
    terms: dict[str, list[Number]]
    a: Forward
    b: Forward
    old_rule: Evaluation
    c: Backward[Answer]
    d: Backward[Answer]
    posteriors: dict[str, Number]
    flipping_costs: dict[str, Number | None]
    flipping_priors: dict[str, Number | None]


def discrete_task(
    *,
    prior: NumberLike = "0.3",
    given_0: Sequence[NumberLike] = ("0.5", "0.3", "0.2"),
    given_1: Sequence[NumberLike] = ("0.1", "0.3", "0.6"),
    miss: NumberLike = 3,
    at: int = 1,
) -> DiscreteTask:
    """The Bayes rule on a table, without and with costs, and what it takes to predict 1 `at` x."""
    prior = read_number(prior, "prior")
    tables = {"0": Table(dict(enumerate(given_0))), "1": Table(dict(enumerate(given_1)))}
    problem = Problem(tables, priors=[1 - prior, prior])
    with_costs = problem.replace(miss=miss)
    values, plain = problem.values, problem.solve()
    rows = [(rf"$P(X = x \mid Y = {y})$", *map(tables[y], values)) for y in ("1", "0")]
    joints = [[problem.joint(x)[y] for x in values] for y in ("1", "0")]
    posteriors = {x: problem.posterior(x)["1"] for x in values}
    costs = {"a": Fraction(1), "b": read_number(miss, "miss")}
    answers = [
        ("$P(X = x, Y = 1)$", *joints[0]),
        ("$P(X = x, Y = 0)$", *joints[1]),
        (r"$\mu(x)$", *map(problem.marginal, values)),
        (r"$\eta(x)$", *posteriors.values()),
        ("$f^*(x)$", *map(plain.rule, values)),
    ]
    return DiscreteTask(
        table=Grid(["$x$", *values], rows),
        answers=Grid(["$x$", *values], answers),
        thresholds={part: 1 / (1 + cost) for part, cost in costs.items()},
        terms={
            part: [min(cost * one, zero) for one, zero in zip(*joints, strict=True)]
            for part, cost in costs.items()
        },
        a=Forward(plain, "decimal"),
        b=Forward(with_costs.solve(), "decimal"),
        old_rule=with_costs.evaluate(plain.rule),
        c=Backward(cost_ratio_for(problem, action="1", at=at)),
        d=Backward(prior_for(problem, action="1", at=values[0])),
        posteriors=posteriors,
        flipping_costs={x: cost_ratio_for(problem, action="1", at=x).low for x in values},
        flipping_priors={x: prior_for(problem, action="1", at=x).low for x in values},
    )
