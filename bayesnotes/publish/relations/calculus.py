"""Derivatives, extremes and integrals of a function of one number."""

from collections.abc import Callable, Sequence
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
