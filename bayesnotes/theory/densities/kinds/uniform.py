"""The uniform density."""

from bayesnotes.theory.densities.keys import HIGH, LOW, Shape
from bayesnotes.theory.densities.kinds.piecewise_linear import PiecewiseLinear
from bayesnotes.theory.numbers import (
    NumberLike,
    read_ends,
)


class Uniform(PiecewiseLinear):
    """A box: the same height everywhere from `low` to `high`.

    ```python
    from bayesnotes import Uniform

    box = Uniform(2, 6)
    assert box(3) == 1 / 4 and box.mass(0, 4) == 1 / 2
    ```
    """

    name, other_names = "uniform", ("box",)
    keys = (LOW, HIGH)
    shapes = (Shape("box", "Box", place=2),)

    def __init__(self, low: NumberLike, high: NumberLike) -> None:
        self.low, self.high = read_ends(low, high)
        self.height = 1 / (self.high - self.low)
        self.points = (self.low, self.height), (self.high, self.height)
