"""The best rule that tosses no coin, for a test that tosses one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from bayesnotes.theory.densities.quantiles import quantiles
from bayesnotes.theory.evaluation import Evaluation, evaluate
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.likelihood_tests.family import Cut, OnLine, OnValues
from bayesnotes.theory.numbers import Number, described
from bayesnotes.theory.rules import Rule, solved_rule

MAX_TRIED = 16
"""With up to this many values, every rule is a candidate."""

Score = Callable[[Number, Number], Any]
"""How bad a false-alarm rate and a miss rate are together."""


@dataclass(frozen=True)
class WithoutCoin:
    """The best rule that tosses no coin.

    Attributes:
        risk: The larger of its risks under the two classes.
        among: "all rules", or "threshold rules" (those that predict 1 where the likelihood ratio
            is above some number) if x has more than 16 values.
    """

    rule: Rule
    false_alarm_rate: Number
    miss_rate: Number
    risk: Number
    among: str = "all rules"

    def __repr__(self) -> str:
        return described(self, "rule", "false_alarm_rate", "miss_rate", "among")


def split_tie(family: OnLine, cut: Cut, chance: Number) -> Rule:
    """The rule that predicts 1 on a share of the tied stretches, as often as the coin does."""
    p = family.problem.curves[0]
    masses = [p.between(tie.low, tie.high) for tie in cut.tied]
    rest, n = (1 - chance) * sum(masses), 0
    while n + 1 < len(masses) and rest >= masses[n]:
        rest, n = rest - masses[n], n + 1
    start = cut.tied[n].low
    place = quantiles(p, p.between(-math.inf, start) + rest)[1] if rest else start
    rules = cut.above.rule, cut.at_least.rule
    starts = [(r.low, r.action) for r in rules[0].regions(high=place)]
    starts += [(r.low, r.action) for r in rules[1].regions(low=place)]
    return family.judged(starts).rule


def best_on_values(family: OnValues, cut: Cut, score: Score) -> tuple[Evaluation, str]:
    """The best rule for a discrete x, and among which rules it is the best.

    It need not be a threshold rule: filling a level with whole values is a knapsack problem.
    """
    problem, tests = family.problem, [cut.above, cut.at_least]
    is_small = len(family.ranks) <= MAX_TRIED and not problem.endless
    if is_small:
        chosen = _best_set(family, score)
        decisions = ((x, family.yes if x in chosen else family.no) for x in problem.values)
        tests.append(evaluate(problem, solved_rule(decisions=decisions)))
    best = min(tests, key=lambda test: score(test.false_alarm_rate, test.miss_rate))
    return best, "all rules" if is_small else "threshold rules"


def _best_set(family: OnValues, score: Score) -> tuple[str, ...]:
    """Where to predict 1. Only sets that no other beats in both rates are carried along."""
    densities = family.problem.densities
    chances = {x: [exact.approximation(d(x)) for d in densities] for x in family.ranks}
    unit = math.lcm(*(p.denominator for pair in chances.values() for p in pair))
    front: list[tuple[int, int, tuple[str, ...]]] = [(0, unit, ())]
    for x, pair in chances.items():
        p, q = (int(chance * unit) for chance in pair)
        sets = sorted(front + [(a + p, b - q, (*chosen, x)) for a, b, chosen in front])
        front = sets[:1]
        for each in sets:
            if each[1] < front[-1][1]:
                front.append(each)
    return min(front, key=lambda each: score(Fraction(each[0], unit), Fraction(each[1], unit)))[2]
