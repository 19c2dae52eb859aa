"""Derivatives, roots, extremes and integrals of a function of one number."""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any

from bayesnotes.publish.relations.world import MeaninglessError

Function = Callable[[float], float]


def derived(function: Callable[..., Any], times: int) -> Callable[..., Any]:
    """The function, differentiated so many times."""

    def slope(x: float, step: float = 2**-8) -> Any:
        near, far = (function(x + k * step) - function(x - k * step) for k in (1, 2))
        return (8 * near - far) / (12 * step)

    return derived(slope, times - 1) if times else function


def roots(function: Function, grid: Sequence[float]) -> Iterator[float]:
    """Where the function passes through 0. The grid is sorted."""
    for (low, at_low), (high, at_high) in pairwise((x, function(x)) for x in grid):
        if at_low * at_high < 0:
            for _ in range(44):
                middle = (low + high) / 2
                low, high = (middle, high) if function(middle) * at_low > 0 else (low, middle)
            if abs(function(low)) < 1e-9:  # at a jump the sign only swaps
                yield low


def lowest(function: Function, grid: Sequence[float]) -> float:
    """Where the function is least, within a sorted grid. It may have no value in places."""
    for _ in range(8):
        values = [math.inf if math.isnan(value) else value for value in map(function, grid)]
        at = values.index(min(values))
        low, best, high = grid[max(at - 1, 0)], grid[at], grid[min(at + 1, len(grid) - 1)]
        grid = sorted({best, *(low + (high - low) * step / 6 for step in range(7))})
    return best


def turning_points(function: Function, grid: Sequence[float]) -> list[float]:
    """Where a maximum or minimum may lie: where the slope changes its sign, or far out."""
    points = [-30, *sorted(grid), 30]

    def turn(low: float, high: float, step: float) -> float:
        rose = function(low + 1e-5) > function(low - 1e-5)
        while high - low > 1e-11:
            middle = (low + high) / 2
            rises = function(middle + step) > function(middle - step)
            low, high = (middle, high) if rises == rose else (low, middle)
        return low

    found: list[float] = [points[0], points[-1]]
    slopes = [(x, function(x + 1e-5) > function(x - 1e-5)) for x in points]
    for (low, rose), (high, rises) in pairwise(slopes):
        if rose != rises:  # a wide step finds a smooth turn best, and a narrow one a kink
            smooth, kink = turn(low, high, 1e-5), turn(low, high, 1e-11)
            gain = (function(kink) - function(smooth)) * (1 if rose else -1)
            found.append(kink if gain > 1e-12 else smooth)
    return found


def integral(function: Function, low: float, high: float) -> float:
    """Over any limits, infinite ones too."""
    from scipy.integrate import quad  # slow to load, and few pages need it

    value, error, *_ = quad(function, low, high, epsabs=1e-10, epsrel=1e-10, full_output=True)
    if error > 1e-8 * max(1, abs(value)):
        raise MeaninglessError("the integral does not settle")
    return float(value)
