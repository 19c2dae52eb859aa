"""Finding a point by halving an interval that holds it."""

import math
from collections.abc import Callable
from fractions import Fraction
from typing import TypeVar

from bayesnotes.theory.exact.closed_form import Number, approximation

Point = TypeVar("Point", float, Fraction)


def _middle(before: Point, past: Point) -> Point:
    return (before + past) / 2


def bisect(
    is_past: Callable[[Point], bool | None],
    before: Point,
    past: Point,
    close_enough: Callable[[Point, Point], bool] = lambda before, past: False,
    aim: Callable[[Point, Point], Point] = _middle,
) -> tuple[Point, Point]:
    """The two ends, moved together around the point at which `is_past` turns true.

    Floats end as neighbours, and fractions once they are `close_enough`. If `is_past` answers
    None, the point is hit, and is both ends. `aim` may guess better than the middle does.
    """
    while (x := aim(before, past)) not in (before, past) and not close_enough(before, past):
        if (answer := is_past(x)) is None:
            return x, x
        before, past = (before, x) if answer else (x, past)
    return before, past


def inside(low: Number, high: Number) -> Fraction:
    """A rational point strictly between two ends, which may be infinite."""
    ends = [approximation(end) for end in (low, high) if math.isfinite(end)]
    if len(ends) == 1:
        return ends[0] + (abs(ends[0]) + 1) * (1 if math.isinf(high) else -1)
    return sum(ends, Fraction(0)) / 2
