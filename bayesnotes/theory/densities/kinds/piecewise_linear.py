"""A density made of straight lines."""

import re
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from bayesnotes.theory.densities.density import MAX_PIECES
from bayesnotes.theory.densities.keys import Key, Shape
from bayesnotes.theory.densities.piecewise import Piecewise
from bayesnotes.theory.densities.standard_form import Piece
from bayesnotes.theory.errors import ProblemError, concerning
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import (
    NumberLike,
    read_list,
    read_number,
)
from bayesnotes.theory.shares import is_rounding_of

_BETWEEN_BRACKETS = re.compile(r"(?<=[)\]])[\s,;]*(?=[(\[])")


def _trapezium(k: int) -> str:
    return f"({2 * k}, 0); ({2 * k + 1}, 1/3); ({2 * k + 3}, 1/3); ({2 * k + 4}, 0)"


class PiecewiseLinear(Piecewise):
    """Straight lines through the points (x, height). Two points with the same x make a jump.

    ```python
    from bayesnotes import PiecewiseLinear

    ramp = PiecewiseLinear([(0, 0), (2, 1)])
    assert ramp(1) == 1 / 2 and ramp.mass(0, 1) == 1 / 4
    assert PiecewiseLinear("(0, 0); (2, 5)") == ramp
    ```

    Heights from a diagram without a scale are divided by the area under them. They count as such
    if they are whole numbers, or if they pass 1 and the area is at least 2.
    """

    name = "piecewise_linear"
    other_names: ClassVar[tuple[str, ...]] = ("ramp",)
    keys: ClassVar[tuple[Key, ...]] = (
        Key("points", "Corners, each as (x, height)", _trapezium, "rows"),
    )
    shapes: ClassVar[tuple[Shape, ...]] = (Shape("lines", "Straight lines", place=6),)
    reading = ""

    @concerning("points")
    def __init__(self, points: Iterable[Sequence[NumberLike]] | str) -> None:
        given = (
            _split_points(points) if isinstance(points, str) else read_list(points, "the points")
        )
        if not 2 <= len(given) <= MAX_PIECES + 1:
            raise ProblemError(f"a density needs 2 to {MAX_PIECES + 1} points, not {len(given)}")
        corners = []
        for n, point in enumerate(given):
            with concerning(n):
                corners.append(_read_point(point, n + 1))
        for (left, _), (right, _) in pairwise(corners):
            if right < left:
                raise ProblemError(f"the points must go left to right, but {right} follows {left}")
        area = sum((b - a) * (start + end) / 2 for (a, start), (b, end) in pairwise(corners))
        if area != 1:
            self.reading = _why_scaled([height for _, height in corners], Fraction(area))
        self.points = tuple((x, height / area) for x, height in corners)

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        pieces = []
        for (low, start), (high, end) in pairwise(self.points):
            if low < high and (start or end):
                slope = (end - start) / (high - low)
                pieces.append(Piece(low, high, Poly([start - slope * low, slope])))
        return tuple(pieces)

    @property
    def general(self) -> "PiecewiseLinear":
        return PiecewiseLinear(self.points)


def _why_scaled(heights: Sequence[Fraction], area: Fraction) -> str:
    """Why heights with this area may be divided by it. Any others hold a slip, and are refused."""
    if not area:
        raise ProblemError("the area under the density is 0, not 1")
    if all(height.denominator == 1 for height in heights) or (max(heights) > 1 and area >= 2):
        return f"have no scale, so each is divided by the area under them, {area}"
    if is_rounding_of(heights, [height / area for height in heights]):
        return f"are rounded, so each is divided by the area under them, {area}"
    raise ProblemError(
        f"the area under the density is {area}, not 1; if the diagram has no scale, "
        "give the heights as whole numbers in the right proportion"
    )


def _split_points(text: str) -> list[str]:
    """The points of "(0, 0), (1, 1)" or of "0 0; 1 1"."""
    text = text.strip(" \n;")
    parts = (
        _BETWEEN_BRACKETS.split(text) if text.startswith(("(", "[")) else re.split("[;\n]", text)
    )
    return [part for part in parts if part.strip()]


def _split_pair(text: str) -> list[str]:
    """The numbers of one point. A bare comma comes last, as it may be a decimal comma."""
    text = re.sub(r"^[(\[](.*)[)\]]$", r"\1", text.strip()).strip()
    splits = (re.split(mark, text) for mark in (r"[;|]", r",\s|\s,", r"\s+", ","))
    return next((parts for parts in splits if len(parts) > 1), [text])


def _read_point(point: object, n: int) -> tuple[Fraction, Fraction]:
    pair = _split_pair(point) if isinstance(point, str) else read_list(point, f"point {n}")
    if len(pair) != 2:
        raise ProblemError(f"point {n} must be a pair (x, height), not {len(pair)} numbers")
    height = read_number(pair[1], f"the height of point {n}")
    if height < 0:
        raise ProblemError(f"the height of point {n} is negative ({height})")
    return read_number(pair[0], f"the x of point {n}"), height
