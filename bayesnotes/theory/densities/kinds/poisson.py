"""The Poisson distribution."""

import math
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Density
from bayesnotes.theory.densities.discrete import UNLISTED_MASS, Discrete, Growth
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.numbers import NumberLike, read_number

MAX_MEAN = 10_000


class Poisson(Discrete):
    """The number of events that happen independently at a steady rate.

    A solution lists the counts from 0 until all but 1e-9 of each class's mass is covered. Its
    risk includes the counts beyond, and its rule decides them too.

    ```python
    from bayesnotes import Poisson, Problem

    rule = Problem({"quiet": Poisson(4), "busy": Poisson(6)}).solve().rule
    assert [rule(4), rule(5), rule(500)] == ["quiet", "busy", "busy"]
    ```

    Args:
        mean: The average count: positive, and at most 10,000.
    """

    name = "poisson"
    keys = (Key("mean", other_names=("mu", "μ", "lambda", "λ", "rate")),)
    mean: Fraction

    def __init__(self, mean: NumberLike) -> None:
        self.mean = self.variance = read_number(mean, "mean")
        if not 0 < self.mean <= MAX_MEAN:
            raise ProblemError(
                f"mean must be positive and at most {MAX_MEAN}, not {self.mean}", about=("mean",)
            )

    @cached_property
    def chances(self) -> tuple[float, ...]:
        # By Bernstein's inequality, less than e^−70 of the mass lies beyond this count.
        last = math.ceil(self.mean + 12 * math.sqrt(self.mean) + 50)
        rounded = [math.exp(self.split(count)[1]) for count in range(last + 1)]
        whole = math.fsum(rounded)
        return tuple(chance / whole for chance in rounded)

    @cached_property
    def values(self) -> tuple[str, ...]:
        last, tail = len(self.chances) - 1, 0.0
        while (tail := tail + self.chances[last]) <= UNLISTED_MASS:
            last -= 1
        return tuple(map(str, range(last + 1)))

    def split(self, count: int) -> tuple[Fraction, float]:
        mean = float(self.mean)
        return Fraction(1), count * math.log(mean) - mean - math.lgamma(count + 1)

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        return rf"\frac{{{pen.power(self.mean)}}}{{x!}}\,e^{{{pen.limit(-self.mean)}}}"

    def growth(self, other: Density, pen: Pen) -> Growth | None:
        if not isinstance(other, Poisson):
            return None
        log = self.mean - other.mean
        return Growth(
            other.mean / self.mean, f"e^{{{pen.limit(log)}}}", pen(log), float(log), "$x!$"
        )
