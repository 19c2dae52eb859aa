"""A class's share of a continuous marginal, as exact as the formulas allow."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property

from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.formula_parts import Part
from bayesnotes.theory.densities.logarithms import log_size
from bayesnotes.theory.densities.piecewise import Piecewise
from bayesnotes.theory.densities.standard_form import MAX_DEGREE, Piece, StandardForm
from bayesnotes.theory.densities.weighted import weighted
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.posteriors.ratios import Ratio, as_ratio, sides

_ZERO, _ONE = Fraction(0), Poly([1])


def share_of(marginal: Continuous, parts: Sequence[Part]) -> tuple[Number, Continuous]:
    """The prior and the density of the class with this posterior; any density if it is 0."""
    parts = [side for part in parts for side in sides(part)]
    ratios = [ratio for part in parts if (ratio := as_ratio(part.formula))]
    rational = len(ratios) == len(parts)
    flat = rational and all(top.degree < 1 and bottom == _ONE for top, bottom in ratios)
    if flat and len(set(ratios)) == 1:
        return ratios[0][0][0], marginal
    if rational and (pieces := _pieces(marginal, parts, ratios)):
        area = sum((piece.area(piece.high) for piece in pieces), _ZERO)
        return area, _Polynomials(replace(p, curve=p.curve / area) for p in pieces if p.curve)
    if flat:
        steps = _Rational(marginal, parts, ratios)
        return steps.prior, steps
    prior, product = weighted(marginal, parts)
    if product and rational:
        return prior, _Rational(marginal, parts, ratios, (prior, product))
    return prior, product or marginal


def _pieces(marginal: Continuous, parts: Sequence[Part], ratios: Sequence[Ratio]) -> list[Piece]:
    """The product as polynomials; none unless all of it can be written so."""
    pieces = []
    for part, (top, bottom) in zip(parts, ratios, strict=True):
        for piece in marginal.pieces:
            low, high = max(piece.low, part.low), min(piece.high, part.high)
            if low >= high:
                continue
            fits = bottom == _ONE and top.degree + piece.curve.degree <= MAX_DEGREE
            if not (fits and isinstance(low, Fraction) and isinstance(high, Fraction)):
                return []
            pieces.append(Piece(low, high, piece.curve * top))
    return pieces


class _Polynomials(Piecewise):
    def __init__(self, pieces: Iterable[Piece]) -> None:
        self._pieces = tuple(pieces)

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self._pieces


class _Rational(Continuous):
    """Any marginal times ratios of polynomials. The marginal cancels, so boundaries stay exact.

    Its masses come from the integrated product, which a posterior in steps has no need of.
    """

    may_wiggle = True
    in_words = "the marginal times the posterior, divided by the prior"

    def __init__(
        self,
        marginal: Continuous,
        parts: Sequence[Part],
        ratios: Sequence[Ratio],
        integrated: tuple[float, Continuous] | None = None,
    ) -> None:
        self._marginal, self.family = marginal, marginal.family
        self._parts = [(p.low, p.high, *r) for p, r in zip(parts, ratios, strict=True) if r[0]]
        self.prior = integrated[0] if integrated else self._steps(-math.inf, math.inf)
        self._product = integrated[1] if integrated else None

    def _steps(self, start: Number, end: Number) -> Number:
        spans = [(max(low, start), min(high, end), top[0]) for low, high, top, _ in self._parts]
        masses = (height * self._marginal.between(a, b) for a, b, height in spans if a < b)
        return exact.rounded(sum(masses, _ZERO))

    def _ratio_at(self, x: Fraction) -> Ratio:
        around = (part[2:] for part in self._parts[::-1] if part[0] <= x <= part[1])
        top, bottom = next(around, (Poly(), _ONE))
        return top / exact.approximation(self.prior), bottom

    def _factor(self, x: Fraction) -> Fraction:
        top, bottom = self._ratio_at(x)
        return top(x) / bottom(x)

    def formula(self, x: Fraction) -> StandardForm | None:
        (top, bottom), own = self._ratio_at(x), self._marginal.formula(x)
        return own and replace(own, top=own.top * top, bottom=own.bottom * bottom)

    def split(self, x: Fraction) -> tuple[Fraction, Fraction]:
        (height, exponent), factor = self._marginal.split(x), self._factor(x)
        return height * factor, exponent if factor else _ZERO

    def log_heights(self, points: Sequence[float]) -> list[float]:
        factors = (self._factor(Fraction(x)) for x in points)
        pairs = zip(self._marginal.log_heights(points), factors, strict=True)
        return [log + log_size(factor) if factor else -math.inf for log, factor in pairs]

    def below(self, x: Number) -> Number:
        return self._product.below(x) if self._product else self._steps(-math.inf, x) / self.prior

    def above(self, x: Number) -> Number:
        return self._product.above(x) if self._product else self._steps(x, math.inf) / self.prior

    def lives_at(self, x: Fraction) -> bool:
        return bool(self._ratio_at(x)[0]) and self._marginal.lives_at(x)

    @property
    def support(self) -> tuple[Number, Number]:
        return self._parts[0][0], self._parts[-1][1]

    @cached_property
    def knots(self) -> tuple[Fraction, ...]:
        ends = (end for part in self._parts for end in part[:2] if math.isfinite(end))
        return tuple(sorted({*self._marginal.knots, *map(stand_in, ends)}))

    @cached_property
    def poles(self) -> tuple[Fraction, ...]:
        return tuple(x for x in self._marginal.poles if self._factor(x))

    @property
    def width(self) -> Number:
        return self._marginal.width

    @property
    def middle(self) -> float:
        return self._marginal.middle

    @property
    def landmarks(self) -> tuple[Fraction, ...]:
        return (self._product or self._marginal).landmarks
