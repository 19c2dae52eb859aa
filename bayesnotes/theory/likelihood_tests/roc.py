"""The ROC curve of the likelihood-ratio tests, and the area under it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import combinations, pairwise

from bayesnotes.theory.densities.kinds.exponential import Exponential
from bayesnotes.theory.densities.kinds.normal import Normal
from bayesnotes.theory.display import Displayed
from bayesnotes.theory.evaluation import Evaluation
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.likelihood_tests.family import ONE, ZERO, OnLine, OnValues, Stretch
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number, described

Point = tuple[Number, Number]

_UNSEEN = 2e-5  # A bulge of this area is too flat to show in a picture.
_NO_AREA = 1e-9


@dataclass(frozen=True, repr=False)
class Roc(Displayed):
    """The false-alarm rate and the hit rate of every likelihood-ratio test."""

    family: OnValues | OnLine
    _apexes: dict[tuple[Point, Point], Point] = field(default_factory=dict, compare=False)

    @property
    def problem(self) -> Model:
        """The problem as given. Its priors and costs play no part."""
        return self.family.problem

    @cached_property
    def corners(self) -> tuple[tuple[Number, Point, Point], ...]:
        """Thresholds from ∞ down, each with the point for a ratio above it, and for at least it."""
        family = self.family
        if isinstance(family, OnLine):
            cuts = map(family.cut, family.marks)
            return tuple((cut.threshold, _point(cut.above), _point(cut.at_least)) for cut in cuts)
        found = []
        start: Point = ZERO, ZERO
        for mark, values in family.groups.items():
            p, q = (sum(map(density, values), ZERO) for density in self.problem.densities)
            end = min(ONE, start[0] + p), min(ONE, start[1] + q)
            found.append((family.ratio(mark), start, start := end))
        return tuple(found)

    @cached_property
    def points(self) -> tuple[Point, ...]:
        """Pairs of false-alarm rate and hit rate from (0, 0) to (1, 1), to be joined by lines."""
        points: list[Point] = [(ZERO, ZERO)]
        for _, start, end in self.corners:
            points += [*self._arc(points[-1], start), start, end]
        inner = ((exact.revealed(x), exact.revealed(y)) for x, y in points if (x, y) != (1, 1))
        return (*dict.fromkeys(inner), (ONE, ONE))

    @cached_property
    def auc(self) -> Number:
        """The area under the curve. A float is right to about 1e-8."""
        match self.problem.densities:
            case Normal() as p, Normal() as q if p.variance == q.variance:
                return exact.phi(exact.sqrt((p.mean - q.mean) ** 2 / (2 * p.variance)))
            case Exponential() as p, Exponential() as q if p.support == q.support:
                return exact.revealed(max(p.rate, q.rate) / (p.rate + q.rate))
        areas = [_under(start, end) for _, start, end in self.corners]
        for (high, _, start), (low, end, _) in pairwise(self.corners):
            if start != end:
                area = self._exact_area(high, low, start[1])
                areas.append(_under(start, end) + self._bulge(start, end) if area is None else area)
        return exact.dot([1] * len(areas), areas)

    def _apex(self, start: Point, end: Point) -> Point:
        """The point of the arc that is furthest from its chord: there the slope is the chord's."""
        if (start, end) not in self._apexes:
            run, rise = (float(b) - float(a) for a, b in zip(start, end, strict=True))
            x, y = _point(self.family.cut(Fraction(rise / run)).at_least)
            self._apexes[start, end] = float(x), float(y)
        return self._apexes[start, end]

    def _triangle(self, start: Point, end: Point) -> float:
        """The area of the largest triangle between an arc and its chord."""
        run, rise = (float(b) - float(a) for a, b in zip(start, end, strict=True))
        if min(run, rise) <= 0 or run * rise < _NO_AREA / 100:
            return 0.0
        x, y = self._apex(start, end)
        return (
            max(0.0, run * (float(y) - float(start[1])) - rise * (float(x) - float(start[0]))) / 2
        )

    def _arc(self, start: Point, end: Point) -> Iterator[Point]:
        if self._triangle(start, end) > _UNSEEN / 10:
            apex = self._apex(start, end)
            yield from (*self._arc(start, apex), apex, *self._arc(apex, end))

    def _bulge(self, start: Point, end: Point) -> float:
        """The area between an arc and its chord. For a parabola it is 4/3 of the triangle."""
        if (whole := self._triangle(start, end)) < _NO_AREA / 10:
            return whole * 4 / 3
        apex = self._apex(start, end)
        halves = (start, apex), (apex, end)
        parts = [self._triangle(*half) for half in halves]
        change = (4 * sum(parts) - whole) / 3
        if abs(change) < _NO_AREA and abs(parts[0] - parts[1]) < _UNSEEN / 100:
            return whole * 4 / 3 + change * 16 / 15
        return whole + sum(self._bulge(*half) for half in halves)

    def _exact_area(self, high: Number, low: Number, hits: Number) -> Number | None:
        """The area under an arc, if the densities are polynomials and all boundaries keep step."""
        assert isinstance(self.family, OnLine)
        crossed = (s for s in self.family.stretches if min(s.ratios) < high and max(s.ratios) > low)
        paths = [self._along(stretch, high, low) for stretch in crossed]
        if not (known := [path for path in paths if path]) or len(known) < len(paths):
            return None
        if any(p * s != q * r for (p, q), (r, s) in combinations(known, 2)):
            return None
        alarms, gains = (sum(parts, Poly()) for parts in zip(*known, strict=True))
        return hits * alarms.integral()(ONE) + (gains.integral() * alarms).integral()(ONE)

    def _along(self, stretch: Stretch, high: Number, low: Number) -> tuple[Poly, Poly] | None:
        """How fast each rate grows as a boundary moves evenly from one threshold to the next."""
        ends = stretch[:2]
        if not (isinstance(ends[0], Fraction) and isinstance(ends[1], Fraction)):
            return None
        p, q = (density.piece_at((ends[0] + ends[1]) / 2) for density in self.problem.curves)
        if not (p and q) or not all(isinstance(t, Fraction) or math.isinf(t) for t in (high, low)):
            return None
        start, end = (
            ends[stretch.ratios.index(t)]
            if t in stretch.ratios
            else next(
                x
                for x in roots(q.curve - p.curve * exact.approximation(t))
                if ends[0] < x < ends[1]
            )
            for t in (high, low)
        )
        if not (isinstance(start, Fraction) and isinstance(end, Fraction)):
            return None
        place = Poly([start, end - start])
        first, second = (
            sum((place**n * c for n, c in enumerate(piece.curve.coefficients)), Poly())
            for piece in (p, q)
        )
        return first * abs(end - start), second * abs(end - start)

    def __repr__(self) -> str:
        return described(self, "auc")


def _point(test: Evaluation) -> Point:
    return test.false_alarm_rate, 1 - test.miss_rate


def _under(start: Point, end: Point) -> Number:
    return (end[0] - start[0]) * (start[1] + end[1]) / 2
