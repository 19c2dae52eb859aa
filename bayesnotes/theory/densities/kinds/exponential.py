"""The exponential density."""

from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.decaying import Survival
from bayesnotes.theory.densities.keys import Key, Shape
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.numbers import Number, NumberLike, read_positive

_NO_MEAN = dict.fromkeys(("mean", "scale"), "give rate, which is 1 / mean")


class Exponential(Survival):
    """The density rate·e^(−rate·x) from 0 upwards. Its mean is 1 / rate.

    ```python
    from bayesnotes import Exponential, Problem

    solution = Problem({"slow": Exponential(1), "fast": Exponential(2)}).solve()
    assert str(solution.boundaries[0]) == "ln 2"
    ```
    """

    name = "exponential"
    keys = (
        Key(
            "rate", "Rate λ, not 1/λ", lambda k: k + 1, other_names=("lambda", "λ"), advice=_NO_MEAN
        ),
    )
    shapes = (Shape(name, "Exponential"),)

    def __init__(self, rate: NumberLike) -> None:
        self.rate = read_positive(rate, "rate")
        self.mean, self.variance = 1 / self.rate, 1 / self.rate**2
        super().__init__(self.rate, scale=1 / self.rate, power=1)

    @cached_property
    def medians(self) -> tuple[Number, Number]:
        return (exact.log(Fraction(2)) / self.rate,) * 2

    def _distance_within(self, guess: Number) -> Number:
        return guess + self.mean - 2 * self.mean * self.below(guess)
