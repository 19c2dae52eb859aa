"""The Cauchy density."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous, around, standardised
from bayesnotes.theory.densities.keys import LOC, SCALE, Shape
from bayesnotes.theory.densities.standard_form import Constant, StandardForm
from bayesnotes.theory.densities.tex import Pen, over, shifted
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly, X
from bayesnotes.theory.numbers import Number, NumberLike, read_number, read_positive

_PI = Constant(r"\pi", 1 / Fraction(1 / math.pi))


class Cauchy(Continuous):
    """The density scale / (π·(scale² + (x − loc)²)). Its tails are so heavy that it has no mean.

    ```python
    from bayesnotes import Cauchy

    assert Cauchy(loc=0, scale=2).mass(-2, 2) == 0.5
    ```
    """

    name = family = "cauchy"
    keys = (LOC, SCALE)
    shapes = (Shape(name, "Cauchy"),)
    support = (-math.inf, math.inf)

    def __init__(self, loc: NumberLike, scale: NumberLike) -> None:
        self.loc, self.scale = read_number(loc, "loc"), read_positive(scale, "scale")
        self.medians = self.loc, self.loc

    @property
    def width(self) -> Number:
        return self.scale

    @cached_property
    def landmarks(self) -> tuple[Fraction, ...]:
        return around(self.loc, self.scale)

    def formula(self, x: Fraction) -> StandardForm:
        return self._formula

    @cached_property
    def _formula(self) -> StandardForm:
        bottom = (X - self.loc) ** 2 + self.scale**2
        return StandardForm(Poly([self.scale / _PI.value]), bottom, constant=_PI)

    def log_heights(self, points: Sequence[float]) -> list[float]:
        peak = -math.log(math.pi * self.scale)
        return [peak - math.log1p(z * z) for z in standardised(points, self.loc, self.scale)]

    def below(self, x: Number) -> Number:
        z = exact.standard_score(x, self.loc, self.scale)
        if isinstance(z, Fraction) and z in (-1, 0, 1):
            return Fraction(1, 2) + z / 4
        return math.atan2(1, -z) / math.pi

    @cached_property
    def mean(self) -> Number:
        raise self._without("mean")

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        bottom = f"{shifted(pen, self.loc)}^2 + {pen.limit(self.scale**2)}"
        return rf"\frac{{{pen.limit(self.scale)}}}{{\pi({bottom})}}"

    def below_tex(self, pen: Pen) -> list[tuple[str, str]]:
        z = over(pen, shifted(pen, self.loc), self.scale)
        angle = z if z.startswith("(") and self.scale == 1 else f"({z})"
        return [(rf"\frac{{1}}{{2}} + \frac{{1}}{{\pi}}\arctan{angle}", "")]
