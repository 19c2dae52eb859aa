"""The triangular density."""

from fractions import Fraction

from bayesnotes.theory.densities.keys import HIGH, LOW, Key, Shape
from bayesnotes.theory.densities.kinds.piecewise_linear import PiecewiseLinear
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.numbers import (
    NumberLike,
    read_ends,
    read_number,
)


class Triangular(PiecewiseLinear):
    """A triangle from `low` to `high` with its peak at `mode`.

    ```python
    from bayesnotes import Triangular

    triangle = Triangular(0, 2, 4)
    assert triangle(2) == 1 / 2 and triangle.mass(3, 4) == 1 / 8
    ```
    """

    name, other_names = "triangular", ()
    keys = (LOW, Key("mode", "Peak at", lambda k: 2 * k + 2, other_names=("peak",)), HIGH)
    shapes = (
        Shape("triangle", "Triangle", place=1),
        Shape("rising", "Rising ramp", place=3, copies={"mode": "high"}),
        Shape("falling", "Falling ramp", place=4, copies={"mode": "low"}),
    )

    def __init__(self, low: NumberLike, mode: NumberLike, high: NumberLike) -> None:
        (low, high), mode = read_ends(low, high), read_number(mode, "mode")
        if not low <= mode <= high:
            raise ProblemError(
                f"the peak ({mode}) must lie between the ends, {low} and {high}", about=("mode",)
            )
        self.low, self.mode, self.high, self.height = low, mode, high, 2 / (high - low)
        self.points = (low, Fraction(0)), (mode, self.height), (high, Fraction(0))
