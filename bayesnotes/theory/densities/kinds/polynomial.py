"""A density that is one polynomial on an interval."""

from collections.abc import Iterable
from functools import cached_property

from bayesnotes.theory.densities.keys import HIGH, LOW, Key
from bayesnotes.theory.densities.piecewise import Piecewise, refuse_negative
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Piece
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import (
    NumberLike,
    read_ends,
    read_list,
    read_number,
    written,
)


class Polynomial(Piecewise):
    """A polynomial from `low` to `high`, and 0 outside. It is never negative and has area 1.

    ```python
    from fractions import Fraction

    from bayesnotes import Polynomial

    arch = Polynomial(0, 1, [0, 6, -6])  # 6x − 6x²
    assert arch("1/2") == Fraction(3, 2)
    assert arch.mass(0, "1/4") == Fraction(5, 32)
    ```

    Args:
        low: The left end.
        high: The right end.
        coefficients_ascending: The factors of 1, x, x² and so on, up to degree 20.
    """

    name = "polynomial"
    keys = (LOW, HIGH, Key("coefficients_ascending", holds="numbers"))

    def __init__(
        self, low: NumberLike, high: NumberLike, coefficients_ascending: Iterable[NumberLike]
    ) -> None:
        low, high = read_ends(low, high)
        given = read_list(coefficients_ascending, "the coefficients")
        if not 1 <= len(given) <= MAX_DEGREE + 1:
            raise ProblemError(
                f"a polynomial needs 1 to {MAX_DEGREE + 1} coefficients, not {len(given)}"
            )
        numbers = [read_number(c, f"the coefficient of x^{n}") for n, c in enumerate(given)]
        self.low, self.high, self.coefficients_ascending = low, high, Poly(numbers).coefficients
        (piece,) = self.pieces
        if (area := piece.area(high)) != 1:
            raise ProblemError(f"the area under the density is {written(area)}, not 1")
        refuse_negative(piece)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        return (Piece(self.low, self.high, Poly(self.coefficients_ascending)),)
