"""What all densities made of polynomial pieces share. With them, everything stays exact."""

import math
from abc import abstractmethod
from bisect import bisect_right
from collections.abc import Iterable
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, pairwise

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.standard_form import Piece, StandardForm
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.polynomials import Poly, X
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.numbers import (
    Number,
    written,
)

_ZERO, _HALF = Fraction(0), Fraction(1, 2)


class Piecewise(Continuous):
    """A density made of polynomial pieces, and 0 outside them."""

    family = "polynomial"

    @property
    @abstractmethod
    def pieces(self) -> tuple[Piece, ...]:
        """The pieces on which the density is not 0, left to right."""

    @property
    def support(self) -> tuple[Fraction, Fraction]:
        return self.pieces[0].low, self.pieces[-1].high

    @cached_property
    def knots(self) -> tuple[Fraction, ...]:
        return tuple(dict.fromkeys(end for piece in self.pieces for end in (piece.low, piece.high)))

    @cached_property
    def degree(self) -> int:
        """The highest power of x in any piece."""
        return max(piece.curve.degree for piece in self.pieces)

    def piece_at(self, x: Fraction) -> Piece | None:
        index = self._index(x)
        return self.pieces[index] if index >= 0 and x <= self.pieces[index].high else None

    def lives_at(self, x: Fraction) -> bool:
        return self.piece_at(x) is not None

    def formula(self, x: Fraction) -> StandardForm:
        piece = self.piece_at(x)
        return StandardForm(piece.curve if piece else Poly())

    def split(self, x: Fraction) -> tuple[Fraction, Fraction]:
        piece = self.piece_at(x)
        return piece(x) if piece else _ZERO, _ZERO

    def below(self, x: Number) -> Number:
        point = exact.approximation(x)
        if (index := self._index(point)) < 0:
            return _ZERO
        piece = self.pieces[index]
        if point >= piece.high:
            return self._areas[index + 1]
        area = self._areas[index] + piece.area(point)
        return area if isinstance(x, Fraction) else float(area)

    @cached_property
    def mean(self) -> Number:
        return self.integral_below(math.inf, power=1)

    @cached_property
    def variance(self) -> Number:
        return self.integral_below(math.inf, power=2) - self.mean**2

    @cached_property
    def medians(self) -> tuple[Number, Number]:
        n = next(n for n, area in enumerate(self._areas[1:]) if area >= _HALF)
        piece = self.pieces[n]
        if self._areas[n + 1] == _HALF:
            return piece.high, self.pieces[n + 1].low
        (median,) = roots(piece.area + self._areas[n] - _HALF, piece.low, piece.high)
        return median, median

    def _distance_within(self, guess: Number) -> Number:
        # The part of E(x − guess) that lies below the guess changes its sign.
        surplus = guess * (self.integral_below(guess) - _HALF)
        return self.mean + 2 * (surplus - self.integral_below(guess, power=1))

    def integral_below(self, end: Number, power: int = 0) -> Number:
        """The integral of x^power times the density up to `end`; exact at a root if it can be."""
        pieces = (piece for piece in self.pieces if piece.low < end)
        areas = ((X**power * p.curve).integral(p.low).at(min(p.high, end)) for p in pieces)
        return sum(areas, _ZERO)

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        return "" if near is None else pen.formula(self.formula(near).top)

    @property
    def in_words(self) -> str:
        return f"{len(self.pieces)} pieces, too many to write out"

    @property
    def given_numbers(self) -> Iterable[object]:
        return self.knots

    def _index(self, x: Fraction) -> int:
        return bisect_right(self.pieces, x, key=lambda piece: piece.low) - 1

    @cached_property
    def _areas(self) -> tuple[Fraction, ...]:
        return tuple(accumulate((piece.area(piece.high) for piece in self.pieces), initial=_ZERO))


def refuse_negative(piece: Piece) -> None:
    """Refuse a piece that falls below 0, and say where."""
    for left, right in pairwise(
        [piece.low, *roots(piece.curve, piece.low, piece.high), piece.high]
    ):
        if piece(inside(left, right)) < 0:
            raise ProblemError(
                f"the density is negative between {written(left)} and {written(right)}"
            )
