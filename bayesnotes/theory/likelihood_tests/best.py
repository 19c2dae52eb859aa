"""The most powerful test at a level, and the minimax rule."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

from bayesnotes.theory.display import Displayed
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.likelihood_tests.family import ONE, ZERO, Cut, OnLine, OnValues, family_of
from bayesnotes.theory.likelihood_tests.search import Target, meeting
from bayesnotes.theory.likelihood_tests.without_coin import WithoutCoin, best_on_values, split_tie
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number, NumberLike, described, quoted, read_real
from bayesnotes.theory.rules import Region, Rule

LEAST_LEVEL = Fraction(1, 10**12)
_LEAST_SURE_RATE = 1e-20  # An endless count is summed until 1e-30 of its mass is left.


@dataclass(frozen=True)
class Coin:
    """Where the ratio equals the threshold, class 1 is predicted with this `probability`.

    Each of the `regions` is an interval, or one `value` of a discrete x.
    """

    regions: tuple[Region, ...]
    probability: Number

    def __repr__(self) -> str:
        return described(self, "regions", "probability")


@dataclass(frozen=True, repr=False)
class RatioTest(Displayed):
    """A test that predicts class 1 where p(x | 1) / p(x | 0) is above a threshold.

    Attributes:
        chance: The probability of predicting 1 where the ratio equals the threshold.
    """

    family: OnValues | OnLine = field(compare=False)
    cut: Cut
    chance: Number

    @property
    def problem(self) -> Model:
        """The problem as given. Its priors play no part."""
        return self.family.problem

    @property
    def threshold(self) -> Number:
        """The threshold on the likelihood ratio."""
        return self.cut.threshold

    @property
    def rule(self) -> Rule:
        """What is predicted. Where a `coin` is tossed it says class 0, which the coin may turn."""
        return (self.cut.at_least if self.chance == 1 else self.cut.above).rule

    @property
    def coin(self) -> Coin | None:
        """Where a coin is tossed, and how; None if none is."""
        return Coin(self.cut.tied, self.chance) if 0 < self.chance < 1 else None

    @property
    def false_alarm_rate(self) -> Number:
        """P(predict 1 | class 0), with the coin."""
        return self._mixed(self.cut.above.false_alarm_rate, self.cut.at_least.false_alarm_rate)

    @property
    def miss_rate(self) -> Number:
        """P(predict 0 | class 1), with the coin."""
        return self._mixed(self.cut.above.miss_rate, self.cut.at_least.miss_rate)

    @cached_property
    def without_coin(self) -> WithoutCoin | None:
        """The best of all rules that toss no coin; None if too many come close to tell.

        For a continuous x it is just as good as the coin.
        """
        rule, rates = self.rule, (self.false_alarm_rate, self.miss_rate)
        if self.coin and isinstance(self.family, OnLine):
            rule = split_tie(self.family, self.cut, self.chance)
        elif self.coin and isinstance(self.family, OnValues):
            if not (best := best_on_values(self.family, self.cut, self._target, self._score)):
                return None
            rule, rates = best.rule, (best.false_alarm_rate, best.miss_rate)
        return WithoutCoin(rule, *rates, max(risks_by_class(self.problem, *rates)))

    @property
    def _target(self) -> Target:
        raise NotImplementedError

    def _score(self, false_alarm_rate: Number, miss_rate: Number) -> Any:
        raise NotImplementedError

    def _mixed(self, above: Number, at_least: Number) -> Number:
        return exact.dot([1 - self.chance, self.chance], [above, at_least])

    def __repr__(self) -> str:
        return described(self, "rule", "coin", "threshold", "false_alarm_rate", "miss_rate")


@dataclass(frozen=True, repr=False)
class MostPowerful(RatioTest):
    """The test with the fewest misses among those whose false-alarm rate is at most `level`."""

    level: Number

    @property
    def false_alarm_rate(self) -> Number:
        """The level, unless fewer false alarms already leave no miss."""
        is_spare = self.threshold == 0 and not self.miss_rate
        rate = super().false_alarm_rate
        return rate if is_spare and rate < self.level - 1e-13 else self.level

    @property
    def _target(self) -> Target:
        return Target(ONE, ZERO, self.level)

    def _score(self, false_alarm_rate: Number, miss_rate: Number) -> Any:
        return false_alarm_rate > self.level, miss_rate, false_alarm_rate


@dataclass(frozen=True, repr=False)
class Minimax(RatioTest):
    """The rule whose largest risk over all priors is the least.

    Like `MostPowerful`, it has a `rule`, a `coin`, a `threshold`, both rates and `without_coin`.
    """

    @property
    def risks(self) -> tuple[Number, Number]:
        """Its risk if the class is 0, and if it is 1."""
        return risks_by_class(self.problem, self.false_alarm_rate, self.miss_rate)

    @property
    def risk(self) -> Number:
        """Its largest risk over all priors."""
        return max(self.risks)

    @property
    def least_favourable_priors(self) -> tuple[Number, Number]:
        """Priors at which the Bayes risk is highest. It equals `risk` there."""
        if not 0 < self.threshold < math.inf:
            first, second = self.risks
            is_first = self.threshold > 0 if first == second else first > second
            return (ONE, ZERO) if is_first else (ZERO, ONE)
        (_, false_alarm), (_, miss) = cost_lines(self.problem)
        whole = false_alarm + self.threshold * miss
        return exact.revealed(self.threshold * miss / whole), exact.revealed(false_alarm / whole)

    @property
    def _target(self) -> Target:
        return _equal_risks(self.problem)

    def _score(self, false_alarm_rate: Number, miss_rate: Number) -> Any:
        return sorted(risks_by_class(self.problem, false_alarm_rate, miss_rate), reverse=True)


def read_level(level: NumberLike) -> Number:
    """The largest false-alarm rate that is allowed."""
    allowed = read_real(level, "the level")
    if not 0 <= allowed <= 1:
        raise ProblemError(f"the level is a probability from 0 to 1, not {quoted(level)}")
    if 0 < allowed < LEAST_LEVEL:
        raise ProblemError(f"a level above 0 must be at least 1e-12, not {quoted(level)}")
    return allowed


def most_powerful(problem: Model, level: NumberLike) -> MostPowerful:
    """The Neyman-Pearson test."""
    allowed, family = read_level(level), family_of(problem)
    if allowed == 1:
        return MostPowerful(family, family.cut(family.marks[-1]), ZERO, allowed)
    return MostPowerful(family, *meeting(family, Target(ONE, ZERO, allowed)), allowed)


def minimax(problem: Model) -> Minimax:
    """The test whose risks under the two classes are equal, or as near to that as they can be."""
    family = family_of(problem)
    false_alarm, miss, _ = target = _equal_risks(problem)
    if false_alarm < 0 and miss < 0:
        raise ProblemError("each mistake costs less than the right answer; swap the loss's columns")
    if false_alarm <= 0 <= miss:
        return Minimax(family, family.cut(family.marks[-1]), ONE)
    if miss <= 0:
        return Minimax(family, family.cut(family.marks[0]), ZERO)
    best = Minimax(family, *meeting(family, target))
    if problem.endless and max(best.false_alarm_rate, best.miss_rate) < _LEAST_SURE_RATE:
        raise ProblemError("this test cannot be computed surely: the classes are too far apart")
    return best


def _equal_risks(problem: Model) -> Target:
    (first, false_alarm), (second, miss) = cost_lines(problem)
    return Target(false_alarm, miss, second - first)


def cost_lines(problem: Model) -> list[tuple[Number, Number]]:
    """For each class, the cost of the right answer, and what a mistake costs on top of it."""
    no, yes = map(problem.actions.index, problem.right_actions)
    if_no, if_yes = problem.loss
    return [(if_no[no], if_no[yes] - if_no[no]), (if_yes[yes], if_yes[no] - if_yes[yes])]


def risks_by_class(problem: Model, false_alarms: Number, misses: Number) -> tuple[Number, Number]:
    """The risk of a rule with these rates if the class is 0, and if it is 1."""
    first, second = cost_lines(problem)
    return exact.dot(first, (ONE, false_alarms)), exact.dot(second, (ONE, misses))
