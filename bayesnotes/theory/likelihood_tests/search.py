"""The one test whose two error rates meet a linear condition."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from bayesnotes.theory.densities.logarithms import log_size, unbounded_exp
from bayesnotes.theory.densities.quantiles import quantiles
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import bisect
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.likelihood_tests.family import ONE, ZERO, Cut, Family, OnLine, simple
from bayesnotes.theory.likelihood_tests.likelihood_ratio import ratio_of
from bayesnotes.theory.numbers import Number

_LAST_DIGIT = 4e-16
_ROUNDING = 1e-13
_ACCURACY = 1e-7
_DOUBLINGS = 16


class Target(NamedTuple):
    """The condition: `false_alarm` times that rate, less `miss` times that rate, is `level`."""

    false_alarm: Number
    miss: Number
    level: Number

    def excess(self, test: Evaluation, slack: float | None = None) -> Number:
        """The left side less the right. It grows as the threshold falls.

        It is 0 within a relative `slack`, which by default only a rounded number gets.
        """
        rates = test.false_alarm_rate, -test.miss_rate, -ONE
        excess = exact.dot(self, rates)
        slack = _ROUNDING * isinstance(excess, float) if slack is None else slack
        size = sum(abs(float(a) * float(b)) for a, b in zip(self, rates, strict=True))
        return 0.0 if math.fabs(excess) < slack * size else excess


def meeting(family: Family, target: Target) -> tuple[Cut, Number]:
    """The tests at the threshold that meets the target, and the chance of predicting 1 at it.

    If no test meets it, the nearest one that makes no needless mistake.
    """
    marks, cut_at = family.marks, cache(family.cut)
    if target.excess((first := cut_at(marks[0])).at_least) >= 0:
        return first, ONE
    if target.excess((last := cut_at(marks[-1])).above) < 0:
        return last, ZERO
    n = bisect_left(marks, True, key=lambda mark: target.excess(cut_at(mark).at_least) >= 0)
    cut = cut_at(marks[n])
    short, over = target.excess(cut.above), target.excess(cut.at_least)
    if short > 0:
        assert isinstance(family, OnLine)
        return _between(family, target, marks[n], marks[n - 1]), ONE
    return cut, ZERO if not short else ONE if not over else exact.revealed(short / (short - over))


def _log_threshold(family: OnLine, target: Target, low: Number, high: Number) -> float:
    """The logarithm of the threshold between two marks at which the target is met."""
    tried: list[tuple[float, float]] = []

    def is_past(log: float) -> bool | None:
        excess = target.excess(family.cut(unbounded_exp(log)).at_least, _LAST_DIGIT)
        tried.append((log, float(excess)))
        return excess < 0 if excess else None

    def aim(before: float, past: float) -> float:
        """Along the last two tries, and now and then at the middle, so that it surely ends."""
        if len(tried) > 1 and len(tried) % 4 and tried[-1][1] != tried[-2][1]:
            (a, first), (b, second) = tried[-2:]
            if before < (guess := b - second * (b - a) / (second - first)) < past:
                return guess
        return (before + past) / 2

    ends = [log_size(exact.approximation(t)) if 0 < t < math.inf else None for t in (low, high)]
    start = next((end for end in ends if end is not None), 0.0)

    def far(side: int) -> float:
        steps = [start + side * 2.0**k for k in range(_DOUBLINGS)]
        return next((log for log in steps if is_past(log) == (side > 0)), steps[-1])

    before, past = (far(s) if end is None else end for end, s in zip(ends, (-1, 1), strict=True))
    return bisect(is_past, before, past, lambda a, b: b - a < 1e-17, aim)[1]


def _between(family: OnLine, target: Target, low: Number, high: Number) -> Cut:
    """The test between two marks, found in floats, and then made exact if it can be."""
    log = _log_threshold(family, target, low, high)
    rule, threshold = family.cut(unbounded_exp(log)).at_least.rule, float(exact.exp(log))
    found = family.moved(rule, (x if x in family.knots else float(x) for x in rule.boundaries))
    for cut in _exact_forms(family, target, found, threshold):
        excess = target.excess(cut.at_least)
        if isinstance(excess, Fraction) and not excess and not cut.tied:
            return cut
    if target.excess(found, _ACCURACY) or not (found.false_alarm_rate or found.miss_rate):
        raise ProblemError(
            "this test cannot be computed surely: an error rate is too small, or the classes are "
            "too far apart or too much alike"
        )
    return Cut(threshold, found, found)


def _exact_forms(
    family: OnLine, target: Target, found: Evaluation, threshold: float
) -> Iterator[Cut]:
    """What a test that was found in floats may be exactly."""
    p, q = family.problem.curves
    rule = found.rule
    moving = [x for x in rule.boundaries if isinstance(x, float)]

    def ratio_at(x: Number) -> Number:
        return exact.revealed(ratio_of(q, p, q.split(stand_in(x)), p.split(stand_in(x))))

    def with_boundary(x: Number) -> Evaluation:
        return family.moved(rule, (x if old in moving else old for old in rule.boundaries))

    guesses = [simple(threshold), *(ratio_at(x) for x in map(simple, moving) if x is not None)]
    yield from (family.cut(t) for t in guesses if t and not isinstance(t, float))
    if len(moving) != 1:
        return
    # With one boundary to place, the condition is an equation in that boundary.
    near = Fraction(moving[0])
    side = 1 if rule.actions[rule.boundaries.index(moving[0])] == family.yes else -1
    excess = side * target.excess(with_boundary(near), 0)
    places: list[Number] = [x for x in [simple(near)] if x is not None]
    if (first := p.piece_at(near)) and (second := q.piece_at(near)):
        curve = first.area * stand_in(target.false_alarm) + second.area * stand_in(target.miss)
        places = roots(curve - curve(near) + stand_in(excess))
    elif (
        not target.miss and isinstance(share := p.below(near) - excess, Fraction) and 0 < share < 1
    ):
        places = [quantiles(p, share)[0]]
    for x in places:
        if math.isclose(x, near, rel_tol=1e-6, abs_tol=1e-9):
            test = with_boundary(x)
            yield Cut(threshold if isinstance(x, float) else ratio_at(x), test, test)
