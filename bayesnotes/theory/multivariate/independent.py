"""Inputs that are independent within a class: naive Bayes, and repeated observations."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, ClassVar

from bayesnotes.theory.densities.density import Continuous, Density
from bayesnotes.theory.densities.discrete import Discrete, read_count
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.errors import ProblemError, concerning, quoted
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.multivariate.density import Height, JointDensity
from bayesnotes.theory.numbers import read_list

MAX_INPUTS = 1000

_ZERO, _ONE = Fraction(0), Fraction(1)
_MOST_BITS = 200_000  # Longer fractions take seconds to add.


@dataclass(frozen=True, init=False)
class Independent(JointDensity):
    """Inputs that are independent once the class is known, so that their densities multiply.

    ```python
    from bayesnotes import Independent, Normal, Table

    patient = Independent([Normal(37, "0.5"), Table({"cough": "1/5", "none": "4/5"})])
    five_readings = Independent([Normal(0, 1)] * 5)
    assert (patient.size, five_readings.size) == (2, 5)
    ```

    Args:
        parts: The density of each input, of any kind. There may be up to 1000.
    """

    parts: tuple[Density, ...]

    name = "independent"
    other_names = ("naive_bayes",)
    keys: ClassVar[tuple[Key, ...]] = (Key("parts", holds="densities"),)

    @concerning("parts")
    def __init__(self, parts: Iterable[object]) -> None:
        given = read_list(parts, "the parts")
        if not 1 <= len(given) <= MAX_INPUTS:
            raise ProblemError(f"there must be 1 to {MAX_INPUTS} parts, not {len(given)}")
        densities = tuple(map(as_density, given))
        for n, part in enumerate(densities):
            if not isinstance(part, Density):
                cause = f"part {n + 1} must be the density of one input, not {quoted(part)}"
                raise ProblemError(cause, about=(n,))
        object.__setattr__(self, "parts", densities)

    @property
    def size(self) -> int:
        return len(self.parts)

    def factors(self, point: Sequence[Any]) -> list[Height]:
        """The height of each part at its own input."""
        return [_height(part, x) for part, x in zip(self.parts, point, strict=True)]

    def split(self, point: Sequence[Any]) -> Height:
        factors, exponents = zip(*self.factors(point), strict=True)
        if not all(factors):
            return _ZERO, _ZERO
        if sum(c.numerator.bit_length() + c.denominator.bit_length() for c in factors) > _MOST_BITS:
            return _ONE, sum(exponents, Fraction(math.fsum(map(log_size, factors))))
        return math.prod(factors, start=_ONE), sum(exponents, _ZERO)


def _height(part: Density, x: Any) -> Height:
    if isinstance(part, Continuous):
        return part.split(x)
    if isinstance(part, Discrete) and (count := read_count(x)) is not None:
        factor, exponent = part.split(count)
        return factor, Fraction(exponent)
    return exact.approximation(part(x)), _ZERO
