"""The Rayleigh density."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.decaying import Survival
from bayesnotes.theory.densities.keys import SCALE, Shape
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number, NumberLike, read_positive


class Rayleigh(Survival):
    """The density (x / scale²)·e^(−x² / (2·scale²)) from 0 upwards. It peaks at `scale`.

    ```python
    from bayesnotes import Rayleigh

    assert str(Rayleigh(scale=1).mass(low=2)) == "e^(−2)"
    ```
    """

    name = "rayleigh"
    keys = (SCALE,)
    shapes = (Shape(name, "Rayleigh"),)

    def __init__(self, scale: NumberLike) -> None:
        self.scale = read_positive(scale, "scale")
        self.mean = self.scale * math.sqrt(math.pi / 2)
        self.variance = self.scale**2 * (2 - math.pi / 2)
        super().__init__(1 / self.scale, degree=Fraction(1), scale=self.scale, power=2)

    @cached_property
    def medians(self) -> tuple[Number, Number]:
        return (self.scale * exact.sqrt(exact.log(Fraction(4))),) * 2

    def _distance_within(self, guess: Number) -> Number:
        return guess + self.mean * (1 - 2 * math.erf(guess / self.scale / math.sqrt(2)))
