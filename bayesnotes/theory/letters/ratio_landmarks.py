"""The likelihood ratio's corners, peaks, dips and limits, also where its tails are rounded.

Far out, the heights of formulas and of SciPy's densities keep too few digits for their ratio. It
is then followed only as far as it is sure, and its limit is judged from its last steps there.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from bayesnotes.theory.backward.ratio_samples import extremes
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.likelihood_tests.likelihood_ratio import have_formulas
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem

_SURE_EXPONENT = 10**4  # Up to here, a height is right to about 1e-12.
_LARGEST_LOG = 700
_SETTLED = 1e-8
_DOUBLINGS = 40


class _Tail(NamedTuple):
    """The last sure point on one side, and the ratio's limit beyond it."""

    end: Number
    limit: Number


def ratio_landmarks(problem: Problem) -> list[tuple[Number, Number]]:
    """Points, each with p(x | 0) / p(x | 1), between which that ratio only rises or only falls."""
    tails = {side: _tail(problem, side) for side in (-math.inf, math.inf)}
    low, high = (tail.end if tail else side for side, tail in tails.items())
    samples = extremes(problem, None, (low, high))
    knots = {x for density in problem.curves for x in density.knots}
    found = [
        (x, sample.ratio if x in knots else _unrounded(problem, x, sample.ratio))
        for sample in samples
        if isinstance(x := sample.point, Number)
    ]
    found += _zeros(problem, low, high)
    for side, tail in tails.items():
        if tail:
            # Where the ratio has settled, rounding alone makes peaks and dips.
            outwards = sorted(found, reverse=side < 0)
            outwards.pop()
            while outwards and outwards[-1][0] not in {*knots, -side}:
                if not math.isclose(outwards[-1][1], tail.limit, rel_tol=_SETTLED):
                    break
                outwards.pop()
            found = sorted([*outwards, (side, tail.limit)])
    return found


def _zeros(problem: Problem, low: Number, high: Number) -> Iterator[tuple[Number, Number]]:
    """Landmarks at which one density touches 0. The search for peaks cannot measure there."""
    curves = problem.curves
    for x in {x for density in curves for x in density.landmarks if low < x < high}:
        if all(density.lives_at(x) and x not in density.knots for density in curves):
            first, second = (density.split(x)[0] for density in curves)
            if bool(first) != bool(second):
                yield x, math.inf if first else Fraction(0)


def _unrounded(problem: Problem, x: Number, ratio: Number) -> Number:
    """The ratio at a peak or dip; 0 or infinity if x is the rounded place where a density is 0."""
    if not isinstance(x, float) or math.isinf(x) or not 0 < ratio < math.inf:
        return ratio
    step = exact.approximation(min(density.width for density in problem.curves)) / 10**6
    beside = _log_ratio(problem, Fraction(x) + step)
    if beside is None or abs(beside - math.log(ratio)) < 1:
        return ratio
    return math.inf if math.log(ratio) > beside else Fraction(0)


def _log_ratio(problem: Problem, x: Fraction) -> float | None:
    """The logarithm of the ratio at x, if it is finite and sure."""
    (c, r), (d, s) = (density.split(x) for density in problem.curves)
    if not (c and d) or max(abs(r), abs(s)) > _SURE_EXPONENT:
        return None
    return log_size(c / d) + float(r - s)


def _tail(problem: Problem, side: float) -> _Tail | None:
    """One side, if both densities run on for ever there and one of them is rounded."""
    curves = problem.curves
    if have_formulas(*curves):
        return None
    if not all(side in density.support for density in curves):
        return None
    width = exact.approximation(min(density.width for density in curves))
    middles = [exact.approximation(density.medians[0]) for density in curves]
    start = (max if side > 0 else min)([*middles, *(x for d in curves for x in d.knots)])
    logs: dict[Fraction, float] = {}
    for n in range(-4, _DOUBLINGS):
        x = start + width * Fraction(2) ** n * (1 if side > 0 else -1)
        if (log := _log_ratio(problem, x)) is None or abs(log) > _LARGEST_LOG:
            break
        logs[x] = log
    if len(logs) > 2:
        *_, first, second, last = logs.values()
        if abs(last - second) < _SETTLED:
            return _Tail([*logs][-1], math.exp(last))
        # A power of x adds the same at each doubling, and anything faster adds more.
        if abs(last - second) > 0.01 and 0 < (second - first) / (last - second) < 1.05:
            return _Tail([*logs][-1], math.inf if last > second else Fraction(0))
    raise ProblemError(
        "the limit of the likelihood ratio far out cannot be found surely for these densities; "
        "put in a number for the letter"
    )
