"""Where two weighted densities are equal, as an equation between polynomials.

The solver takes its crossings from the equation, and hands it on for the steps to write out.
"""

import math
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.standard_form import StandardForm
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly, clearing_factor, common_factor
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.weighted_sums import Sum

_ROUNDING = 1e-15


@dataclass(frozen=True)
class Equation:
    """left(x) − right(x) = level. The left side comes from the terms with a negative weight.

    Attributes:
        level: A float if anything in the equation is rounded.
        solutions: All of them, ascending, also where the formulas no longer hold.
        densities: The density behind each side, if two were divided by each other.
        formulas: Their formulas.
        ratio: The left factor over the right one, without constants such as π.
        in_logs: Whether logarithms were taken; otherwise the sides were cross-multiplied.
    """

    left: Poly
    right: Poly
    level: Number
    solutions: tuple[Number, ...] = ()
    densities: tuple[Continuous, ...] = ()
    formulas: tuple[StandardForm, ...] = ()
    ratio: Number = Fraction(1)
    in_logs: bool = False

    @cached_property
    def curve(self) -> Poly:
        """The left side less the right."""
        return self.left - self.right

    @property
    def monic(self) -> Number:
        """The number on the right once the highest power of x has the factor 1."""
        return (self.level - self.curve[0]) / self.curve.leading

    @property
    def centre(self) -> Fraction:
        """The vertex of a quadratic."""
        return -self.curve[1] / (2 * self.curve[2])

    @property
    def square(self) -> Number:
        """What (x − centre)² equals, in a quadratic."""
        return self.monic + self.centre**2

    def turned(self) -> "Equation":
        """The same equation with its sides exchanged."""
        return replace(
            self,
            left=self.right,
            right=self.left,
            level=-self.level,
            densities=self.densities[::-1],
            formulas=self.formulas[::-1],
            ratio=1 / self.ratio,
        )


def equation_of(terms: Sum, x: Fraction) -> Equation | None:
    """The sum set to 0 between the knots around x, and solved; None if no formula does that."""
    known = [(weight, formula) for weight, density in terms if (formula := density.formula(x))]
    if all(density.pieces for _, density in terms):
        left, right = (
            sum((f.top * exact.approximation(side * w) for w, f in known if side * w > 0), Poly())
            for side in (-1, 1)
        )
        return _of_polynomials(left, right, terms)
    if not len(known) == len(terms) == 2:
        return None
    order = -1 if terms[0][0] > 0 else 1
    (u, p), (v, q) = known[::order]
    if (log_of_powers := p.log_of_powers_over(q)) is None:
        return None
    factor, cancels = p.top.leading / q.top.leading, p.constant == q.constant
    if p.differs_only_in_exponent(q):
        level = exact.log(-u * factor / v) + log_of_powers
        equation = _in_logs(-p.exponent, -q.exponent, level, cancels)
    elif p.exponent == q.exponent and cancels and not p.powers:
        times = -exact.approximation(u) / exact.approximation(v) * factor
        whole = clearing_factor([times, Fraction(1)])
        left = whole * times * p.top / p.top.leading * q.bottom
        right = whole * q.top / q.top.leading * p.bottom
        equation = _of_polynomials(left, right, terms)
    else:
        return None
    ratio = -u / v * (factor * p.constant.value / q.constant.value)
    densities = tuple(density for _, density in terms[::order])
    return replace(equation, densities=densities, formulas=(p, q), ratio=ratio)


def _of_polynomials(left: Poly, right: Poly, terms: Sum) -> Equation:
    equation = Equation(left, right, Fraction(0), _meetings(left, right))
    return equation if all(type(weight) is Fraction for weight, _ in terms) else _rounded(equation)


def _meetings(left: Poly, right: Poly) -> tuple[Number, ...]:
    """Where the two are equal. Without a factor that they share, a formula may give the roots."""
    found = roots(left - right)
    if any(isinstance(x, float) for x in found) and (common := common_factor(left, right)).degree:
        rest = (left - right) // common
        while (twice := common_factor(common, rest)).degree:
            common //= twice
        found = sorted([*roots(common), *roots(rest)])
    return tuple(found)


def _in_logs(left: Poly, right: Poly, level: Number, constants_cancel: bool) -> Equation:
    """An equation of degree 2 at most, whose level may be irrational."""
    is_exact = constants_cancel and not isinstance(level, float)
    # Floats would lose the roots where the means dwarf the spreads, so they come last.
    equation = Equation(
        left, right, level if is_exact else exact.approximation(level), in_logs=True
    )
    slack = 0 if is_exact else _ROUNDING * (1 + math.fabs(level))
    equation = replace(equation, solutions=_solutions(equation, slack))
    return equation if is_exact else _rounded(equation)


def _solutions(equation: Equation, slack: float) -> tuple[Number, ...]:
    curve = equation.curve
    if curve.degree < 2:
        return (equation.monic,) if curve.degree == 1 else ()
    centre, square = equation.centre, equation.square
    if square == 0 or (slack and math.fabs(square * curve.leading) <= slack):
        return (centre,)
    if square < 0:
        return ()
    reach = exact.sqrt(square)
    return centre - reach, centre + reach


def _rounded(equation: Equation) -> Equation:
    solutions = tuple(map(float, equation.solutions))
    return replace(equation, level=float(equation.level), solutions=solutions)
