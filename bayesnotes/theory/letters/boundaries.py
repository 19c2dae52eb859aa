"""A boundary that moves with the letter: where the likelihood ratio meets a moving threshold."""

from dataclasses import dataclass, field, replace
from fractions import Fraction

from bayesnotes.theory.densities.kinds.poisson import Poisson
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import common_factor
from bayesnotes.theory.letters.lines import Line, Quotient, quotient
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.equations import Equation, equation_of

_ZERO, _ONE = Fraction(0), Fraction(1)


@dataclass(frozen=True)
class BoundaryFormula:
    """x as a formula in the letter. Call it with a value of the letter.

    Its core is `inner`, or (offset + factor · ln(inner)) / divisor if it has a `factor`. If it has
    a `side`, x is centre + side · √core, and otherwise the core itself.
    """

    inner: Quotient
    offset: Number = _ZERO
    factor: Number = _ZERO
    divisor: Number = _ONE
    centre: Number = _ZERO
    side: int = 0

    def __call__(self, value: Number) -> Number:
        core = self.inner(value)
        if self.factor:
            core = (self.offset + self.factor * exact.log(core)) / self.divisor
        return self.centre + self.side * exact.sqrt(core) if self.side else core


@dataclass(frozen=True)
class MovingBoundary:
    """The x at which p(x | 1) / p(x | 0) equals `threshold`.

    Attributes:
        formula: That x, if it has a closed form.
        between: If it has none, the ends of an interval that holds no other such x.
        equation: p(x | 0) = p(x | 1) around the boundary, if that can be written out.
        on_posterior: The value of η(x) there, if the letter is a cost.
    """

    threshold: Quotient
    formula: BoundaryFormula | None
    between: tuple[Number, Number] | None
    equation: Equation | None = field(compare=False, repr=False)
    on_posterior: Quotient | None = field(default=None, compare=False, repr=False)


def moving_boundary(
    problem: Problem, threshold: Quotient, span: tuple[Number, Number], near: Fraction, x: Number
) -> MovingBoundary:
    """The boundary in a span on which the ratio only rises or only falls.

    With the letter at `near`, the solver found it at `x`.
    """
    equation = equation_of(
        list(zip((-_ONE, _ONE), problem.curves, strict=True)), exact.approximation(x)
    )
    formula = None
    if equation:
        formula = (_in_logs if equation.in_logs else _of_polynomials)(equation, threshold, near)
    if formula and formula.side:
        formula = replace(formula, side=1 if x > formula.centre else -1)
    return MovingBoundary(threshold, formula, None if formula else span, equation)


def count_boundary(problem: Problem, threshold: Quotient, near: Fraction) -> MovingBoundary | None:
    """The boundary between two different Poisson counts, taking x as any real number."""
    first, second = problem.densities
    if not (isinstance(first, Poisson) and isinstance(second, Poisson)) or first == second:
        return None
    # The logarithm of the ratio is x · ln(m₁ / m₀) − (m₁ − m₀).
    low, high = sorted([first.mean, second.mean])
    formula = _logarithmic(threshold, high - low, _ONE if first.mean == low else -_ONE, near)
    return MovingBoundary(threshold, replace(formula, divisor=exact.log(high / low)), None, None)


def _logarithmic(
    inner: Quotient, offset: Number, factor: Number, near: Fraction
) -> BoundaryFormula:
    """offset + factor · ln(inner), with −ln a for ln(1/a), and ln(p/q) for −ln(q/p)."""
    top, bottom = inner.top, inner.bottom
    if not top.slope or (bottom.slope and factor < 0):
        top, bottom, factor = bottom, top, -factor
    return BoundaryFormula(quotient(top, bottom, near), offset, factor)


def _in_logs(equation: Equation, threshold: Quotient, near: Fraction) -> BoundaryFormula | None:
    """The solution of curve(x) = level + ln(threshold)."""
    curve = equation.curve
    if curve.degree not in (1, 2):
        return None
    if isinstance(times := exact.exp(equation.level), Fraction):
        threshold = Quotient(threshold.top * times, threshold.bottom)
        equation = replace(equation, level=_ZERO)
    if curve.degree == 1:
        return _logarithmic(threshold, equation.monic, 1 / curve.leading, near)
    square = _logarithmic(threshold, equation.square, 1 / curve.leading, near)
    return replace(square, centre=equation.centre, side=1)


def _of_polynomials(
    equation: Equation, threshold: Quotient, near: Fraction
) -> BoundaryFormula | None:
    """The solution of right(x) = threshold · left(x), if it is linear or has a fixed vertex."""
    common = common_factor(equation.left, equation.right)
    left, right = equation.left // common, equation.right // common
    c, b, a = (threshold.bottom * right[n] - threshold.top * left[n] for n in range(3))
    degree = max(left.degree, right.degree)
    if degree == 1:
        return BoundaryFormula(quotient(Line() - c, b, near))
    if degree != 2 or Quotient(b, a).varies or not a(near):
        return None
    centre = -b(near) / a(near) / 2
    return BoundaryFormula(quotient(a * centre**2 - c, a, near), centre=centre, side=1)
