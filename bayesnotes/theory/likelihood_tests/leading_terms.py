"""How a density behaves on the way to a point or to ±∞, read off its formulas.

Limits come from here rather than from points on the way, where digits cancel: a stand-in for √2
has 60 of them, and the square of a far point uses them all up.
"""

import math
from fractions import Fraction
from functools import cmp_to_key
from typing import NamedTuple

from bayesnotes.theory.densities.density import Continuous, summed
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.densities.standard_form import StandardForm
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number

Split = tuple[Fraction, Fraction]
"""(c, r) stands for c·e^r."""


class LeadingTerm(NamedTuple):
    """size · t^order · e^growth(t), as t grows. It is |x|, or 1 over the distance to the point."""

    size: Split
    order: Fraction
    growth: Poly


def compare(first: LeadingTerm, second: LeadingTerm) -> int:
    """1 if the first outgrows the second, −1 if it is outgrown, 0 if their ratio has a limit."""
    lead = (first.growth - second.growth).leading or first.order - second.order
    return (lead > 0) - (lead < 0)


def leading_term(density: Continuous, x: Number, start: Fraction) -> LeadingTerm | None:
    """On the way from `start` to x, which passes no knot; None if a part has no formula."""
    terms = []
    for weight, part in density.components:
        if weight and part.lives_at(start):
            if not (formula := part.formula(start)):
                return None
            terms.append((weight, _of_formula(formula, x)))
    top = max((term for _, term in terms), key=cmp_to_key(compare))
    return top._replace(size=summed((w, term.size) for w, term in terms if not compare(term, top)))


def _of_formula(formula: StandardForm, x: Number) -> LeadingTerm:
    if math.isinf(x):
        side, exponent = 1 if x > 0 else -1, formula.exponent[0]
        growth = Poly(c * side**n for n, c in enumerate(formula.exponent.coefficients)) - exponent
    else:
        growth, exponent = Poly(), formula.exponent(exact.approximation(x))
    (top, m), (bottom, n) = (_of_polynomial(part, x) for part in (formula.top, formula.bottom))
    order = Fraction(m - n)
    for base, power in formula.powers:
        factor, degree = _of_polynomial(base, x)
        order += power * degree
        exponent += power * Fraction(log_size(factor))
    return LeadingTerm((top / bottom, exponent), order, growth)


def _of_polynomial(polynomial: Poly, x: Number) -> tuple[Fraction, int]:
    """(c, n) such that the size of the polynomial comes ever closer to c·t^n."""
    if math.isinf(x):
        return abs(polynomial.leading), polynomial.degree
    point, zeros = exact.approximation(x), 0
    while polynomial and not polynomial(point):
        zeros += 1
        polynomial = polynomial.derivative() / zeros
    return abs(polynomial(point)), -zeros
