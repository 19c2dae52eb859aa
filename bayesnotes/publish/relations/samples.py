"""Draws the problems on which formulas are tested. What their symbols mean is a notation's job."""

import random
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.regression import Regression
from bayesnotes.theory.rules import Rule

SCORES = (-2.3, -1.4, -0.8, -0.3, 0.2, 0.7, 1.3, 2.1)
"""Values for a score t, and for a threshold."""


class Draw(random.Random):
    """The source of one problem. Its numbers avoid coincidences, which hide a false identity."""

    def __init__(self, number: int, extreme: bool) -> None:
        super().__init__(number)
        self.number, self.extreme = number, extreme

    def table(self, values: Sequence[int]) -> Table:
        size = len(values)
        counts = (
            self.choices((1, 10**4), k=size) if self.extreme else self.sample(range(1, 20), size)
        )
        return Table({v: Fraction(n, sum(counts)) for v, n in zip(values, counts, strict=True)})

    def stakes(self, prior: Fraction | None, costs: Sequence[int]) -> dict[str, Any]:
        """The priors and costs of two classes, as arguments of a problem. Given ones are kept."""
        if self.extreme:
            prior = prior or Fraction((500, 1, 999)[self.number % 3], 1000)
            costs = costs or self.choice([(3, 3), ()])
        prior = prior or Fraction(self.choice([3, 5, 7, 8, 12, 13, 15, 17]), 20)
        miss, false_alarm = costs or self.sample(range(2, 8), 2)
        return {"priors": (1 - prior, prior), "miss": miss, "false_alarm": false_alarm}

    def densities(self, kind: str) -> tuple[dict[Any, Any], Rule]:
        """The densities of two classes, and any rule for them."""
        are_alike = self.extreme and self.number % 2 == 0
        if "variances" not in kind:
            tables = [self.table(range(4)) for _ in "01"]
            rule = Rule(decisions=dict(enumerate(self.sample("0011", 4))))
            return {0: tables[0], 1: tables[0 if are_alike or kind == "no input" else 1]}, rule
        # So far apart that a boundary lies where the mass is, and with either class on the left.
        unit = Fraction(1, 400 if are_alike else 4)
        means = [-self.randint(7, 10) * unit, self.randint(3, 6) * unit]
        means = means if self.number % 2 else means[::-1]
        sds = [Fraction(n, 10) for n in self.sample(range(12, 16), 2)]
        normals = {y: Normal(means[y], sds[y * (kind == "unequal variances")]) for y in (0, 1)}
        return normals, Rule(boundaries=[self.choice(SCORES)], actions=self.sample("01", 2))

    def rejecting(self, densities: dict[Any, Any], priors: Sequence[Fraction]) -> Problem:
        """Two classes under the 0-1 loss, with a reject option."""
        d = Fraction(self.randint(15, 45), 101)
        loss: Any = [[0, 1, d], [1, 0, d]]
        return Problem(densities, priors=priors, actions=("0", "1", "reject"), loss=loss)

    def regression(self) -> tuple[Regression, list[Fraction]]:
        """A task with three inputs, and any prediction for each."""
        outputs = {x: self.table(self.sample(range(-5, 9), 3)) for x in range(3)}
        task = Regression(outputs, marginal=[p for _, p in self.table(range(3)).outcomes])
        return task, [Fraction(self.randint(-9, 15), 2) for _ in outputs]


def draws(extreme: bool) -> list[Draw]:
    """Fifteen usual sources, or thirty `extreme` ones, in whose problems bounds are reached.

    These have equal or lopsided priors, and classes that are alike or hardly overlap.
    """
    return [Draw(number, extreme) for number in range(30 if extreme else 15)]
