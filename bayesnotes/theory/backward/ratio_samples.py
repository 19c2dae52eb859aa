"""The likelihood ratio of a two-class problem at the points that settle a backward question."""

import math
from dataclasses import dataclass, replace
from fractions import Fraction

from bayesnotes.theory.densities.discrete import FAR_COUNT, is_endless, likelihoods
from bayesnotes.theory.likelihood_tests.likelihood_ratio import (
    agree,
    ratio_of,
    ratio_within,
    split_within,
    turning_points,
)
from bayesnotes.theory.names import read_value
from bayesnotes.theory.numbers import (
    Number,
    read_number,
)
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.solver import is_gap, knot_intervals

_ZERO = Fraction(0)


@dataclass(frozen=True)
class Sample:
    """The ratio p(x | 0) / p(x | 1) at one point; `lasts` if a tie there would count."""

    ratio: Number
    point: Number | str
    heights: tuple[Number, ...]
    lasts: bool = True


def extremes(
    problem: Problem, at: Number | str | None, on: tuple[Number, Number] | None
) -> list[Sample]:
    """The ratio `at` one point, or wherever `on` an interval it may be least or greatest."""
    if at is not None:
        problem.joint(at)  # Refuses a value that the tables lack.
        return _at_point(problem, at)
    assert on is not None
    first, last = on
    samples = []
    for value in problem.values:
        if first <= read_value(value, "a table's value") <= last:
            samples += _at_point(problem, value)
    if is_endless(problem.densities):
        samples += _unlisted(problem, first, last)
    for low, high in knot_intervals(problem, on) if problem.curves else ():
        if first <= low and high <= last and not is_gap(problem, low, high):
            p, q = problem.curves
            points = (low, *turning_points(p, q, low, high), high)
            found = [limit_at(problem, x, low, high) for x in points]
            constant = all(agree(sample.ratio, found[0].ratio) for sample in found)
            samples += [replace(sample, lasts=constant) for sample in found]
    return samples


def _unlisted(problem: Problem, first: Number, last: Number) -> list[Sample]:
    """The ratio at counts that a solution no longer lists, where it may still rise or fall."""
    start = math.ceil(max(first, read_number(problem.values[-1]) + 1))
    end = start + FAR_COUNT if math.isinf(last) else math.floor(last)
    steps = {*range(100), *(2**n for n in range(20)), end - start}
    counts = sorted(start + step for step in steps if 0 <= step <= end - start)
    samples = [sample for count in counts for sample in _at_point(problem, str(count))]
    if not math.isinf(last) or len(samples) < 2:
        return samples
    far, further = (sample.ratio for sample in samples[-2:])
    if not math.isclose(far, further, rel_tol=1e-6):
        further = math.inf if further > far else _ZERO
    # A limit of 0 or ∞ goes first, so that it is blamed rather than a count on the way to it.
    return samples if 0 < further < math.inf else [Sample(further, math.inf, ()), *samples]


def _at_point(problem: Problem, x: Number | str) -> list[Sample]:
    heights = tuple(density(x) for density in problem.densities)
    if problem.discrete:
        first, second = likelihoods(problem.densities, x)
        ratio = first / second if second else math.inf
        if float in map(type, heights) and ratio:
            ratio = float(ratio) if ratio < 1e300 else math.inf
        return [Sample(ratio, x, heights)] if first or second else []
    p, q = problem.curves
    top, bottom = p.split(read_number(x)), q.split(read_number(x))
    return [_sample(ratio_of(p, q, top, bottom), x, heights)] if top[0] or bottom[0] else []


def limit_at(problem: Problem, x: Number, low: Number, high: Number) -> Sample:
    """The ratio as x is approached from within the interval."""
    p, q = problem.curves
    splits = [split_within(d, x, low, high) for d in (p, q)] if math.isfinite(x) else []
    heights = tuple(
        c if d.pieces else c * math.exp(r) for d, (c, r) in zip((p, q), splits, strict=False)
    )
    ratio = ratio_within(p, q, x, low, high)
    return _sample(ratio, x, heights) if splits else Sample(ratio, x, heights)


def _sample(ratio: Number, x: Number | str, heights: tuple[Number, ...]) -> Sample:
    """What is read off at a rounded point is rounded too."""
    if isinstance(x, Fraction | str):
        return Sample(ratio, x, heights)
    return Sample(float(ratio) if ratio < 1e300 else math.inf, x, tuple(map(float, heights)))
