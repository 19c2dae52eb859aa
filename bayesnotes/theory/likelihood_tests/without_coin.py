"""The best rule that tosses no coin, for a test that tosses one."""

import math
from bisect import bisect_right
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import Any, NamedTuple

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.discrete import Discrete
from bayesnotes.theory.densities.quantiles import quantiles
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.inequalities import whole
from bayesnotes.theory.likelihood_tests.family import Cut, OnLine, OnValues
from bayesnotes.theory.likelihood_tests.search import Target
from bayesnotes.theory.numbers import Number, described
from bayesnotes.theory.rules import Rule

MAX_TRIED = 50_000
"""The sets of values that the search may weigh. Long fractions count several times."""

Score = Callable[[Number, Number], Any]
"""How bad a false-alarm rate and a miss rate are together."""


@dataclass(frozen=True)
class WithoutCoin:
    """The best rule that tosses no coin.

    Attributes:
        risk: The larger of its risks under the two classes.
    """

    rule: Rule
    false_alarm_rate: Number
    miss_rate: Number
    risk: Number

    def __repr__(self) -> str:
        return described(self, "rule", "false_alarm_rate", "miss_rate")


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


def best_on_values(family: OnValues, cut: Cut, target: Target, score: Score) -> Evaluation | None:
    """The best rule for a discrete x; None if the search for it would be too long.

    It need not be a threshold rule: filling a level with whole values is a knapsack problem.
    """
    densities = family.problem.densities
    ordered = (x for values in family.groups.values() for x in values)
    chances = {x: [_chance(density, x) for density in densities] for x in ordered}
    unit = math.lcm(*(p.denominator for pair in chances.values() for p in pair))
    values = [_Value(x, int(p * unit), int(q * unit)) for x, (p, q) in chances.items() if p or q]
    if (chosen := _best_set(values, unit, target, score)) is None:
        return None
    actions = {value.x: family.yes if value.x in chosen else family.no for value in values}
    # The last decision goes on for the counts that have next to no probability.
    last = max((x for x in actions if x.isdecimal()), key=int, default="")

    def action(x: int | str) -> str:
        is_beyond = family.problem.endless and str(x).isdecimal() and int(x) > int(last)
        return actions.get(last if is_beyond else str(x), family.no)

    tests = cut.above, cut.at_least, family.judged(action)
    scores = [score(test.false_alarm_rate, test.miss_rate) for test in tests]
    return tests[scores.index(scores[-1])]  # A threshold rule, if one is as good.


def _chance(density: Density, x: str) -> Fraction:
    """The probability of x, rounded just as a rule's rates are."""
    if isinstance(density, Discrete) and x.isdecimal():
        chance = density.chances[int(x)] if int(x) < len(density.chances) else 0.0
    else:
        chance = density(x)
    return Fraction(exact.approximation(chance))


class _Value(NamedTuple):
    """What predicting 1 at `x` adds to the false alarms and to the hits, in whole units."""

    x: str
    alarms: int
    hits: int


def _best_set(values: list[_Value], unit: int, target: Target, score: Score) -> set[str] | None:
    """Where to predict 1, from values in the order of their ratios.

    The likeliest values are decided first. A set is dropped if another beats it in both rates, or
    if not even a coin on the open values lifts it above the best set so far.
    """
    open_values = [value for value in values if value.alarms and value.hits]
    free = [value for value in values if not value.alarms]
    front = [(0, sum(value.hits for value in open_values), tuple(value.x for value in free))]
    a, b, level = whole(Fraction(exact.approximation(number)) for number in target)
    best: tuple[Any, set[str]] | None = None
    work = 0

    def scored(alarms: Fraction | int, misses: Fraction | int) -> Any:
        return score(Fraction(alarms, unit), Fraction(misses, unit))

    for value in sorted(open_values, key=lambda value: -a * value.alarms - b * value.hits):
        work += (len(open_values) // 100 + len(front)) * (1 + unit.bit_length() // 1500) ** 2
        if work > MAX_TRIED:
            return None
        open_values.remove(value)
        more = [(p + value.alarms, q - value.hits, (*xs, value.x)) for p, q, xs in front]
        alarms = [0, *accumulate(each.alarms for each in open_values)]
        hits = [0, *accumulate(each.hits for each in open_values)]
        gains = [a * p + b * q for p, q in zip(alarms, hits, strict=True)]
        sets, front, fewest = sorted(front + more), [], math.inf
        for p, q, xs in sets:
            if q >= fewest:
                continue
            fewest, room = q, level * unit - a * p + b * q
            n = max(bisect_right(gains, room) - 1, 0)
            plain = scored(p + alarms[n], q - hits[n])
            if not best or plain < best[0]:
                best = plain, {*xs, *(each.x for each in open_values[:n])}
            if n < len(open_values) and room > gains[n]:
                coin, tossed = Fraction(room - gains[n], gains[n + 1] - gains[n]), open_values[n]
                rates = p + alarms[n] + coin * tossed.alarms, q - hits[n] - coin * tossed.hits
                if scored(*rates) < best[0]:
                    front.append((p, q, xs))
        if not front:
            break
    return best[1] if best else {value.x for value in free}
