"""What every class density p(x | y) offers, and the arithmetic that the kinds share."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import ClassVar

from bayesnotes.theory.densities.integration import area
from bayesnotes.theory.densities.keys import Key, Shape
from bayesnotes.theory.densities.logarithms import bounded_float, log_size, log_sum
from bayesnotes.theory.densities.standard_form import Piece, StandardForm
from bayesnotes.theory.densities.tex import Pen
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import bisect
from bayesnotes.theory.numbers import Number, NumberLike, read_end, read_point, written

MAX_PIECES = 10_000

_ZERO = Fraction(0)
_HALF = Fraction(1, 2)
_LARGEST_LOG = (
    300  # Beyond this, one factor of a height may not fit a float though the height does.
)


class Density(ABC):
    """The distribution of x within one class. Call it for its height at x.

    A density never changes, and equals any other of its kind with the same arguments.
    """

    name: ClassVar[str] = ""
    """The kind's name in a problem file."""
    other_names: ClassVar[tuple[str, ...]] = ()
    keys: ClassVar[tuple[Key, ...]] = ()
    shapes: ClassVar[tuple[Shape, ...]] = ()
    family: str | None = None
    """Densities of one family have exact ratios: they share any irrational constant factor."""
    tabulated: ClassVar[bool] = False
    """Whether its values are names, each listed with its probability."""
    gaussian: ClassVar[bool] = False
    """Whether the lecture's method with Φ applies."""
    legend = ""
    """A sentence that explains the symbols of its `statement`."""

    @abstractmethod
    def __call__(self, x: NumberLike) -> Number: ...

    @abstractmethod
    def mass(self, low: NumberLike = -math.inf, high: NumberLike = math.inf) -> Number:
        """The probability that x lies from `low` to `high`."""

    @cached_property
    def arguments(self) -> dict[str, object]:
        """The value of each of its keys."""
        return {key.name: getattr(self, key.name) for key in self.keys}

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self):
            raise AttributeError(f"a density cannot be changed; make one with another {name}")
        super().__setattr__(name, value)

    def __eq__(self, other: object) -> bool:
        if not self.keys or type(other) is not type(self):
            return self is other
        return self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash(tuple(self.arguments.values()))

    def __repr__(self) -> str:
        kind = next((kind for kind in type(self).__mro__ if vars(kind).get("name")), type(self))
        given = (f"{key}={written(value)}" for key, value in self.arguments.items())
        return f"{kind.__name__}({', '.join(given)})"

    def __getnewargs__(self) -> tuple[object, ...]:
        return tuple(self.arguments.values())

    @property
    def general(self) -> "Density":
        """The same density as one of the most general kind that can describe it."""
        return self

    @property
    def pieces(self) -> tuple[Piece, ...]:
        """If it is made of polynomials, those that are not 0, left to right."""
        return ()

    def piece_at(self, x: Fraction) -> Piece | None:
        """The piece that holds x (the right one where two meet), or None."""
        return None

    # Its moments. One that does not exist raises a `ProblemError`.

    @property
    def outcomes(self) -> list[tuple[Fraction, Number]]:
        """The numbers that have a probability of their own, ascending, each with it."""
        return []

    @cached_property
    def mean(self) -> Number:
        """The average of x."""
        return sum((p * x for x, p in self.outcomes), _ZERO)

    @cached_property
    def variance(self) -> Number:
        """The average squared distance of x from its mean."""
        return sum((p * (x - self.mean) ** 2 for x, p in self.outcomes), _ZERO)

    @cached_property
    def medians(self) -> tuple[Number, Number]:
        """The lowest and the highest median. They differ if a gap splits the mass in half."""
        missing: Number = _HALF
        outcomes = iter(self.outcomes)
        while missing > 0:
            x, p = next(outcomes)
            missing -= p
        return x, x if missing else next(outcomes)[0]

    def mean_distance(self, guess: Number) -> Number:
        """The average of |x − guess|."""
        return sum((p * max(x - guess, guess - x) for x, p in self.outcomes), _ZERO)

    def _without(self, moment: str) -> ProblemError:
        return ProblemError(
            f"this distribution has no {moment}, so every prediction has an infinite risk"
        )

    # How the steps write it.

    def tex(self, pen: Pen, near: Fraction | None = None) -> str:
        """The formula where the density is not 0, or "" if there is none to write.

        A density in several pieces needs `near`, a point inside the piece that is meant.
        """
        return ""

    def statement(self, pen: Pen) -> str:
        """The density in TeX as a task would state it, or ""."""
        return self.tex(pen)

    @property
    def summands(self) -> "tuple[tuple[Number, Density], ...]":
        """The weights and parts of a density that was given as a sum."""
        return ()

    @property
    def in_words(self) -> str:
        """What stands in place of a formula that cannot be written out."""
        return repr(self)

    @property
    def given_numbers(self) -> Iterable[object]:
        """The numbers that show whether it was typed in decimals or in fractions."""
        return self.arguments.values()


class Continuous(Density):
    """A density on the real line.

    A kind implements `below`, `support`, `width` and `landmarks`, and either `formula` or `split`.
    Boundaries and moments are then found numerically; exact boundaries need its `family` as well.
    """

    may_wiggle: ClassVar[bool] = False
    """Whether a user chose its shape freely, so that it may cross a rival in quick succession."""

    def formula(self, x: Fraction) -> StandardForm | None:
        """The formula between the knots around an x that has density, if it is known."""
        return None

    def split(self, x: Fraction) -> tuple[Fraction, Fraction]:
        """(c, r) such that the height at x is c·e^r; far tails then never round to zero."""
        formula = self.formula(x) if self.support[0] <= x <= self.support[1] else None
        factor, exponent = formula.split(x) if formula else (_ZERO, _ZERO)
        return factor, exponent if factor else _ZERO

    @abstractmethod
    def below(self, x: Number) -> Number:
        """The mass to the left of a finite x."""

    def above(self, x: Number) -> Number:
        """The mass to the right of a finite x. A kind with a thin tail keeps its digits there."""
        return 1 - self.below(x)

    def below_tex(self, pen: Pen) -> list[tuple[str, str]]:
        """The distribution function: each formula, with where it holds if not everywhere."""
        return []

    @property
    @abstractmethod
    def support(self) -> tuple[Number, Number]:
        """The outer ends of the density, which may be infinite."""

    @property
    def knots(self) -> tuple[Fraction, ...]:
        """The points where the formula changes, ascending."""
        return tuple(end for end in self.support if isinstance(end, Fraction))

    @cached_property
    def poles(self) -> tuple[Fraction, ...]:
        """The knots at which its formula is infinite."""
        known = ((x, formula) for x in self.knots if (formula := self.formula(x)))
        return tuple(x for x, f in known if any(p < 0 and not base(x) for base, p in f.powers))

    @property
    def width(self) -> Number:
        """A length typical of the density; a kind with an infinite support states its own."""
        return self.support[1] - self.support[0]

    @property
    def landmarks(self) -> tuple[Fraction, ...]:
        """Points so close together that the density does nothing surprising between them."""
        return ()

    @property
    def horizons(self) -> tuple[float, float]:
        """The points beyond which its heights are rounded away, so that no boundary is known."""
        return -math.inf, math.inf

    @property
    def components(self) -> "tuple[tuple[Number, Continuous], ...]":
        """The density as a weighted sum of simple ones."""
        return ((Fraction(1), self),)

    def landmarks_between(self, low: float, high: float) -> list[float]:
        """The landmarks in an interval, ascending."""
        marks = self._sorted_landmarks
        return marks[bisect_right(marks, low) : bisect_right(marks, high)]

    @property
    def middle(self) -> float:
        """A point in the bulk of the density; 0 if it has no landmarks."""
        marks = self._sorted_landmarks or [0.0]
        return marks[len(marks) // 2]

    @cached_property
    def _sorted_landmarks(self) -> list[float]:
        return sorted(map(float, self.landmarks))

    def lives_at(self, x: Fraction) -> bool:
        """Whether there is density between the knots around x, even if none at x itself."""
        return self.support[0] < x < self.support[1]

    def log_heights(self, points: Sequence[float]) -> list[float]:
        """The logarithm of the height at many points, quickly and in floats."""
        return [self._log_height(x) for x in points]

    def _log_height(self, x: float) -> float:
        factor, exponent = self.split(Fraction(x))
        return log_size(factor) + float(exponent) if factor > 0 else -math.inf

    def __call__(self, x: NumberLike) -> Number:
        if (point := read_point(x)) in self.poles:
            return math.inf
        factor, exponent = self.split(point)
        if self.pieces and not isinstance(x, exact.ClosedForm):
            return factor
        if self.family == "exponential" and not exponent:
            return factor
        if factor and (abs(log_size(factor)) > _LARGEST_LOG or exponent > _LARGEST_LOG):
            return math.exp(log_size(factor) + bounded_float(exponent))
        return factor * math.exp(exponent)

    def mass(self, low: NumberLike = -math.inf, high: NumberLike = math.inf) -> Number:
        return exact.revealed(self.between(read_end(low), read_end(high)))

    def between(self, low: Number, high: Number) -> Number:
        """`mass` for ends that are already numbers; a float end gives a float."""
        if low > high:
            return _ZERO
        lower = Fraction(low > 0) if math.isinf(low) else self.below(low)
        if type(lower) is float and lower > 0.99:  # The difference would lose its digits.
            beyond = _ZERO if math.isinf(high) else self.above(high)
            return self.above(low) - beyond
        upper = Fraction(high > 0) if math.isinf(high) else self.below(high)
        return upper - lower

    @cached_property
    def mean(self) -> Number:
        left, right = self._tail_areas(self.medians[0], 0, "mean")
        return self.medians[0] + right - left

    @cached_property
    def variance(self) -> Number:
        return 2 * sum(self._tail_areas(self.mean, 1, "variance"))

    @cached_property
    def medians(self) -> tuple[Number, Number]:
        if halves := [x for x in self.knots if exact.approximation(self.below(x)) == _HALF]:
            return halves[0], halves[-1]
        return (self.searched_quantile(_HALF),) * 2

    def searched_quantile(self, share: Fraction) -> float:
        """The point with this share of the mass below it, found by halving."""

        def mass(x: float) -> Fraction:
            return exact.approximation(self.below(Fraction(x)))

        points = [*map(float, self.knots), *self._sorted_landmarks]
        # Between far-apart bumps the mass rounds to the share for long, so both ends are sought.
        low, _ = bisect(lambda x: mass(x) >= share, min(points), max(points))
        _, high = bisect(lambda x: mass(x) > share, min(points), max(points))
        return (low + high) / 2

    def mean_distance(self, guess: Number) -> Number:
        apart = max(self.mean - guess, guess - self.mean)
        return self._distance_within(guess) if self.support[0] < guess < self.support[1] else apart

    def _distance_within(self, guess: Number) -> Number:
        """`mean_distance` for a guess inside the support."""
        return sum(self._tail_areas(guess, 0, "mean"))

    def _tail_areas(self, centre: Number, power: int, moment: str) -> tuple[float, float]:
        """The integral of |x − centre|^power times the mass beyond x, on the left and the right.

        Unlike the density, which may have a pole, that mass is bounded.
        """
        middle = float(centre)

        def curve(x: float) -> float:
            return abs(x - middle) ** power * float(self.below(x) if x < middle else self.above(x))

        cuts = sorted({middle, *map(float, self.knots), *self._sorted_landmarks})
        areas = [area(curve, low, high) for low, high in pairwise(cuts)]
        for end, outermost in zip(self.support, (areas[0], areas[-1]), strict=True):
            if (
                math.isinf(end)
                and outermost > 1e-9 * sum(areas)
                and middle not in (cuts[0], cuts[-1])
            ):
                raise self._without(moment)
        n = cuts.index(middle)
        return math.fsum(areas[:n]), math.fsum(areas[n:])


def around(centre: Fraction, scale: Fraction) -> tuple[Fraction, ...]:
    """Landmarks of a bump: evenly spaced near its centre, then ever further apart."""
    steps = [Fraction(n, 4) for n in range(1, 32)] + [Fraction(4**n * 8) for n in range(24)]
    # Plain fractions, since a stand-in would work out a closed form for each.
    middle, gaps = Fraction(centre), [z * Fraction(scale) for z in steps]
    return centre, *(x for gap in gaps for x in (middle - gap, middle + gap))


def towards(end: Fraction, start: Fraction) -> tuple[Fraction, ...]:
    """Landmarks of a power of the distance from an end: ever closer together on the way there."""
    return tuple(end + (start - end) / 4**n for n in range(24))


def standardised(points: Sequence[float], centre: Fraction, scale: Fraction) -> list[float]:
    """(x − centre) / scale for each point, without losing the digits that the centre has."""
    rough, unit = float(centre), float(scale)
    rest = float(centre - Fraction(rough))
    return [(x - rough - rest) / unit for x in points]


def log_sums(terms: Iterable[tuple[Number, Continuous]], points: Sequence[float]) -> list[float]:
    """The logarithm of Σ |weight|·density at each point."""
    rows = []
    for weight, density in terms:
        shift = log_size(exact.approximation(weight))
        rows.append([shift + height for height in density.log_heights(points)])
    return rows[0] if len(rows) == 1 else [log_sum(logs) for logs in zip(*rows, strict=True)]


def summed(terms: Iterable[tuple[Number, tuple[Fraction, Fraction]]]) -> tuple[Fraction, Fraction]:
    """A weighted sum of heights c·e^r, as one such pair (c, r)."""
    parts = [(exact.approximation(weight) * c, r) for weight, (c, r) in terms if c]
    top = max((r for _, r in parts), default=_ZERO)
    return sum((c * Fraction(math.exp(bounded_float(r - top))) for c, r in parts), _ZERO), top


def parts_of(curves: Iterable[Continuous]) -> list[Continuous]:
    """The densities, with mixtures taken apart."""
    return [part for density in curves for _, part in density.components]
