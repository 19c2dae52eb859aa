"""The Laplace density."""

from fractions import Fraction

from bayesnotes.theory.densities.decaying import Decaying
from bayesnotes.theory.densities.keys import LOC, SCALE, Shape
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number, NumberLike, read_number, read_positive


class Laplace(Decaying):
    """The density e^(−|x − loc| / scale) / (2·scale): two exponential tails back to back.

    ```python
    from bayesnotes import Laplace

    assert Laplace(loc=3, scale=1)(3) == 0.5
    ```
    """

    name = "laplace"
    keys = (LOC, SCALE)
    shapes = (Shape(name, "Laplace"),)

    def __init__(self, loc: NumberLike, scale: NumberLike) -> None:
        self.loc, self.scale = read_number(loc, "loc"), read_positive(scale, "scale")
        self.mean, self.variance, self.medians = self.loc, 2 * self.scale**2, (self.loc, self.loc)
        super().__init__(1 / (2 * self.scale), centre=self.loc, scale=self.scale, power=1)

    def below(self, x: Number) -> Number:
        return _tail(-self.z(x))

    def above(self, x: Number) -> Number:
        return _tail(self.z(x))

    def _distance_within(self, guess: Number) -> Number:
        apart = max(self.loc - guess, guess - self.loc)
        return apart + self.scale * exact.exp(-apart / self.scale)

    def below_tex(self, pen: Pen) -> list[tuple[str, str]]:
        tail, middle = pen.times(pen(Fraction(1, 2)), self._decay_tex(pen)), pen.limit(self.loc)
        return [(tail, f"x < {middle}"), (f"1 - {tail}", rf"x \ge {middle}")]


def _tail(z: Number) -> Number:
    """The mass of the standard Laplace density to the right of z."""
    return 1 - _tail(-z) if z < 0 else exact.exp(-z) / 2
