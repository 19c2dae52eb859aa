"""The gamma density."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.decaying import Decaying
from bayesnotes.theory.densities.density import around, towards
from bayesnotes.theory.densities.keys import Key, Shape, read_shape
from bayesnotes.theory.densities.logarithms import unbounded_exp
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Constant
from bayesnotes.theory.densities.tex import Pen, power_of
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number, NumberLike, read_positive

_NO_SCALE = dict.fromkeys(("scale", "theta", "θ"), "give rate, which is 1 / scale")
_MOST_TERMS_WRITTEN = 4
_DEPTH = 400  # Enough terms for a float's digits at any shape that is allowed.


class Gamma(Decaying):
    """The density rate^shape·x^(shape − 1)·e^(−rate·x) / Γ(shape) from 0 upwards.

    Boundaries are exact if two classes share their shape, or if they share their rate and have
    whole shapes up to 21.

    ```python
    from bayesnotes import Gamma, Problem

    solution = Problem({"slow": Gamma(2, 1), "fast": Gamma(2, 2)}).solve()
    assert str(solution.boundaries[0]) == "ln 4"
    ```

    Args:
        shape: From 0.1 to 1,000. Below 1, the density has a pole at 0.
        rate: The inverse of the scale, so that the mean is shape / rate.
    """

    name = "gamma"
    keys = (
        Key("shape", "Shape k", lambda k: 2 * k + 2, other_names=("k", "alpha", "α")),
        Key("rate", "Rate λ, not 1/λ", lambda k: 1, other_names=("lambda", "λ"), advice=_NO_SCALE),
    )
    shapes = (Shape(name, "Gamma"),)

    def __init__(self, shape: NumberLike, rate: NumberLike) -> None:
        self.shape, self.rate = read_shape(shape, "shape"), read_positive(rate, "rate")
        self.mean, self.variance = self.shape / self.rate, self.shape / self.rate**2
        degree = self.shape - 1
        self._whole = degree.denominator == 1 and degree <= MAX_DEGREE
        if self._whole:
            factor, constant = self.rate / math.factorial(int(degree)), Constant()
        else:
            factor = self.rate
            constant = Constant(rf"\Gamma({self.shape})", unbounded_exp(math.lgamma(self.shape)))
            self.legend = r"Here $\Gamma$ is the gamma function."
        super().__init__(factor, constant=constant, degree=degree, scale=1 / self.rate, power=1)

    @property
    def width(self) -> Fraction:
        return Fraction(math.sqrt(self.shape)) / self.rate

    @cached_property
    def landmarks(self) -> tuple[Fraction, ...]:
        bump = around(self.shape / self.rate, self.width)
        return (*(x for x in bump if x > 0), *towards(Fraction(0), self.shape / self.rate))

    def below(self, x: Number) -> Number:
        return self._masses(x)[0]

    def above(self, x: Number) -> Number:
        return self._masses(x)[1]

    def _masses(self, x: Number) -> tuple[Number, Number]:
        """The mass on each side of x."""
        if x <= 0:
            return Fraction(0), Fraction(1)
        z = self.z(x)
        rounded = _incomplete_gamma(float(self.shape), max(float(z), math.ulp(0)))
        if self._whole and not isinstance(z, float) and min(rounded) > 1e-30:
            above = sum((c * z**n for n, c in enumerate(self._series)), Fraction(0)) * exact.exp(-z)
            return rounded if isinstance(above, float) else (1 - above, above)
        return rounded

    @cached_property
    def _series(self) -> list[Fraction]:
        """For a whole shape, the mass above z is e^(−z) times the sum of these times z^n."""
        return [Fraction(1, math.factorial(n)) for n in range(int(self.shape))]

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        if self._whole:
            return super().tex(pen)
        shape = pen.limit(self.shape)
        top = pen.power(self.rate, shape) * (self.rate != 1) + power_of(pen, "x", self.shape - 1)
        return rf"\frac{{{top}}}{{\Gamma({shape})}}\,{self._decay_tex(pen)}"

    def below_tex(self, pen: Pen) -> list[tuple[str, str]]:
        if not self._whole or self.shape > _MOST_TERMS_WRITTEN:
            return []
        series = Poly(c * self.rate**n for n, c in enumerate(self._series))
        return [(f"1 - {pen.times(pen.formula(series), self._decay_tex(pen))}", r"x \ge 0")]


def _incomplete_gamma(shape: float, z: float) -> tuple[float, float]:
    """The mass below and above z at rate 1. The tail is computed, so that it keeps its digits."""
    front = math.exp(shape * math.log(z) - z - math.lgamma(shape))
    if z < shape + 1:  # The power series, DLMF 8.7.1.
        series = 1.0
        for n in range(_DEPTH, 0, -1):
            series = 1 + series * z / (shape + n)
        return front * series / shape, 1 - front * series / shape
    rest = 0.0
    for n in range(_DEPTH, 0, -1):  # Legendre's continued fraction.
        rest = n * (n - shape) / (z + 2 * n + 1 - shape - rest)
    above = front / (z + 1 - shape - rest)
    return 1 - above, above
