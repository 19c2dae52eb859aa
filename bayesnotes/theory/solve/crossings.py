"""Where a weighted sum of densities is zero: by formula if there is one, else by search."""

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.equations import Equation, equation_of
from bayesnotes.theory.solve.search import search
from bayesnotes.theory.solve.weighted_sums import Sum, sign_at

_NEAR_POLE = 4096  # floats
_NO_MASS = 1e-9
_MOST_WIDTHS = 1e14  # Further from 0 than this, floats cannot tell the sides of a bump apart.


class Crossings(NamedTuple):
    """The zeros of a sum, ascending, and the equation that gave them unless they were searched."""

    zeros: Sequence[Number] = ()
    equation: Equation | None = None


def crossings(terms: Sum, low: Number, high: Number) -> Crossings:
    """Where the sum is 0 strictly between two neighbouring knots.

    A touch counts as a zero. Of a stretch of zeros, only the ends do.
    """
    middle = inside(low, high)
    terms = [(weight, density) for weight, density in terms if density.lives_at(middle)]
    if len({weight > 0 for weight, _ in terms}) < 2:
        return Crossings()
    equation = equation_of(terms, middle)
    if not (equation and _is_exact_line(equation) and all(d.gaussian for _, d in terms)):
        _check_widths(terms)
    _check_poles(terms, middle)
    zeros = equation.solutions if equation else search(terms, low, high)
    return Crossings([x for x in zeros if low < x < high], equation)


def _is_exact_line(equation: Equation) -> bool:
    """Whether there is one crossing at most, and no digit of it was lost to a stand-in."""
    factors = (*equation.left.coefficients, *equation.right.coefficients)
    return len(equation.solutions) < 2 and all(type(factor) is Fraction for factor in factors)


def _check_poles(terms: Sum, middle: Fraction) -> None:
    """Refuse a crossing that floats cannot tell from a pole, though mass lies between the two."""
    for pole, density in ((x, part) for _, part in terms for x in part.poles):
        step = Fraction(math.copysign(_NEAR_POLE * math.ulp(pole), middle - pole))
        if density.between(*sorted([pole, pole + step])) < _NO_MASS:
            continue
        if sign_at(terms, pole + step) != sign_at(terms, pole + step / 10**200):
            raise ProblemError(
                f"a boundary lies too close to the pole at x = {pole} to be computed; "
                "shift or mirror x so that the pole lies at 0"
            )


def _check_widths(terms: Sum) -> None:
    for _, density in terms:
        if abs(centre := density.middle) > _MOST_WIDTHS * density.width:
            raise ProblemError(
                f"the density around x = {centre:g} is too narrow for its distance from 0; "
                "shift x so that it lies nearer to 0"
            )
