"""Heights that are too large or too small for a float, handled by their logarithms."""

import math
from collections.abc import Sequence
from fractions import Fraction

WIDEST_GAP = 165
"""No prior or cost within the limits on numbers makes up for a factor e^165."""

_HUGE = Fraction(10**300)


def log_size(number: Fraction) -> float:
    """ln |number|, even if the number is too large or too small for a float."""
    return math.log(abs(number.numerator)) - math.log(number.denominator)


def bounded_float(number: Fraction) -> float:
    """The number as a float; one too large for that becomes ±1e300."""
    return float(max(-_HUGE, min(number, _HUGE)))


def log_sum(logs: Sequence[float]) -> float:
    """The logarithm of a sum, from the logarithms of its terms."""
    top = max(logs, default=-math.inf)
    return top + math.log(sum([math.exp(log - top) for log in logs])) if top > -math.inf else top


def unbounded_exp(power: float) -> Fraction:
    """e^power with a float's digits, but without its limits on size."""
    twos, rest = divmod(power / math.log(2), 1)
    return Fraction(2**rest) * Fraction(2) ** int(twos)
