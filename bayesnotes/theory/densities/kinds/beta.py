"""The beta density."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous, around, towards
from bayesnotes.theory.densities.keys import Key, Shape, read_shape
from bayesnotes.theory.densities.logarithms import log_size, unbounded_exp
from bayesnotes.theory.densities.piecewise import Piecewise
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Constant, Piece, StandardForm
from bayesnotes.theory.densities.tex import Pen, power_of
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly, X
from bayesnotes.theory.numbers import Number, NumberLike

_ZERO, _HALF, _ONE = Fraction(0), Fraction(1, 2), Fraction(1)
_DEPTH = 150  # Enough terms for a float's digits at any shape that is allowed.


class Beta(Continuous):
    """The density x^(alpha − 1)·(1 − x)^(beta − 1) / B(alpha, beta) from 0 to 1.

    With whole shapes that sum to at most 22, it is a polynomial, and as exact as one.

    ```python
    from fractions import Fraction

    from bayesnotes import Beta, Problem

    solution = Problem({"low": Beta(2, 3), "high": Beta(3, 2)}).solve()
    assert solution.risk == Fraction(5, 16)
    ```

    Args:
        alpha: From 0.1 to 1,000. Below 1, the density has a pole at 0.
        beta: Likewise, with the pole at 1.
    """

    name = "beta"
    keys = (
        Key("alpha", "Shape α", lambda k: k + 2, other_names=("a", "α")),
        Key("beta", "Shape β", lambda k: max(3 - k, 1), other_names=("b", "β")),
    )
    shapes = (Shape(name, "Beta"),)
    legend = r"Here $B$ is the beta function, which makes the area 1."

    def __new__(cls, alpha: NumberLike, beta: NumberLike) -> "Beta":
        a, b = read_shape(alpha, "alpha"), read_shape(beta, "beta")
        is_polynomial = a.denominator == b.denominator == 1 and a + b - 2 <= MAX_DEGREE
        return object.__new__(_PolynomialBeta if is_polynomial else Beta)

    def __init__(self, alpha: NumberLike, beta: NumberLike) -> None:
        self.alpha, self.beta = a, b = read_shape(alpha, "alpha"), read_shape(beta, "beta")
        self.mean, self.variance = a / (a + b), a * b / (a + b) ** 2 / (a + b + 1)
        self._log_b = math.lgamma(a) + math.lgamma(b) - math.lgamma(a + b)
        if a == b:
            self.medians = _HALF, _HALF

    @property
    def support(self) -> tuple[Fraction, Fraction]:
        return _ZERO, _ONE

    @property
    def width(self) -> Fraction:
        return Fraction(math.sqrt(self.variance))

    @cached_property
    def landmarks(self) -> tuple[Fraction, ...]:
        mean = exact.approximation(self.mean)
        bump = (x for x in around(mean, self.width) if 0 < x < 1)
        return (*bump, *towards(_ZERO, mean), *towards(_ONE, mean))

    def formula(self, x: Fraction) -> StandardForm:
        return self._formula

    @cached_property
    def _formula(self) -> StandardForm:
        constant = Constant(f"B({self.alpha}, {self.beta})", unbounded_exp(self._log_b))
        powers = ((X, self.alpha - 1), (1 - X, self.beta - 1))
        kept = tuple((base, power) for base, power in powers if power)
        return StandardForm(Poly([1 / constant.value]), constant=constant, powers=kept)

    def below(self, x: Number) -> Number:
        return self._masses(x)[0]

    def above(self, x: Number) -> Number:
        return self._masses(x)[1]

    def _masses(self, x: Number) -> tuple[Number, Number]:
        """The mass on each side of x. The tail is computed, so that it keeps its digits."""
        point, a, b = exact.approximation(x), float(self.alpha), float(self.beta)
        if not 0 < point < 1:
            return Fraction(point > 0), Fraction(point <= 0)
        if a == b and x == _HALF and isinstance(x, Fraction):
            return _HALF, _HALF
        front = math.exp(a * log_size(point) + b * log_size(1 - point) - self._log_b)
        if point < (a + 1) / (a + b + 2):
            below = front / _continued_fraction(a, b, float(point))
            return below, 1 - below
        above = front / _continued_fraction(b, a, float(1 - point))
        return 1 - above, above

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        shapes = f"{pen.limit(self.alpha)}, {pen.limit(self.beta)}"
        return rf"\frac{{{self._powers_tex(pen)}}}{{B({shapes})}}"

    def _powers_tex(self, pen: Pen) -> str:
        return power_of(pen, "x", self.alpha - 1) + power_of(pen, "(1 - x)", self.beta - 1)


class _PolynomialBeta(Piecewise, Beta):
    legend = ""

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        curve = X ** int(self.alpha - 1) * (1 - X) ** int(self.beta - 1)
        return (Piece(_ZERO, _ONE, curve / curve.integral()(_ONE)),)

    def statement(self, pen: Pen) -> str:
        factor = abs(self.pieces[0].curve.leading)
        return pen.times(pen(factor), self._powers_tex(pen) or "1")


def _continued_fraction(a: float, b: float, x: float) -> float:
    """What x^a·(1 − x)^b / B(a, b) is divided by to give the mass below x; DLMF 8.17.22."""
    rest = 1.0
    for m in range(_DEPTH, -1, -1):
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        rest = 1 + odd / (1 + even / rest)
    return a * rest
