"""Mixtures: a class made of several groups, each with its own density."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import pairwise, zip_longest
from typing import ClassVar

from bayesnotes.theory.densities.density import (
    MAX_PIECES,
    Continuous,
    Density,
    summed,
)
from bayesnotes.theory.densities.discrete import Discrete, read_count
from bayesnotes.theory.densities.from_scipy import as_density
from bayesnotes.theory.densities.keys import Key
from bayesnotes.theory.densities.piecewise import Piecewise
from bayesnotes.theory.densities.standard_form import Piece
from bayesnotes.theory.densities.sums import SumOfCurves, WeightedSum
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.numbers import Number, NumberLike, quoted, read_list, read_probabilities

MAX_PARTS = 100

_ZERO = Fraction(0)


class Mixture(WeightedSum):
    """The weighted sum of some densities, which are all continuous or all discrete.

    ```python
    from fractions import Fraction

    from bayesnotes import Mixture, Uniform

    assert Mixture(["1/4", "3/4"], [Uniform(0, 1), Uniform(0, 3)]).mass(0, 1) == Fraction(1, 2)
    ```

    Args:
        weights: The probability of each part. They sum to 1.
        parts: The densities. A part that is itself a mixture is replaced by its own parts.
    """

    name = "mixture"
    keys: ClassVar[tuple[Key, ...]] = (
        Key("weights", holds="numbers"),
        Key("parts", holds="densities"),
    )

    def __new__(cls, weights: Iterable[NumberLike], parts: Iterable[object]) -> "Mixture":
        # The parts decide which kind of density the mixture is, so they are read here.
        shares, densities = zip(*_read_parts(weights, parts), strict=True)
        self = object.__new__(_kind(shares, densities))
        self.weights, self.parts = shares, densities
        return self

    def __init__(self, weights: Iterable[NumberLike], parts: Iterable[object]) -> None:
        pass


class _PiecewiseMixture(Piecewise, Mixture):
    """Piecewise polynomials add up to a piecewise polynomial, so everything stays exact."""

    parts: tuple[Piecewise, ...]

    @cached_property
    def pieces(self) -> tuple[Piece, ...]:
        pieces = []
        for low, high in pairwise(sorted({x for part in self.parts for x in part.knots})):
            scaled = (
                exact.approximation(weight) * piece.curve
                for weight, part in self.summands
                if (piece := part.piece_at((low + high) / 2))
            )
            if curve := sum(scaled, Poly()):
                pieces.append(Piece(low, high, curve))
        return tuple(pieces)


class _CurvedMixture(Mixture, SumOfCurves):
    parts: tuple[Continuous, ...]


class _TableMixture(Mixture, Table):
    parts: tuple[Table, ...]

    def __init__(self, weights: Iterable[NumberLike], parts: Iterable[object]) -> None:
        values = dict.fromkeys(value for part in self.parts for value in part.values)
        self.probabilities = {value: self(value) for value in values}


class _CountMixture(Mixture, Discrete):
    parts: tuple[Table | Discrete, ...]

    @cached_property
    def chances(self) -> tuple[Number, ...]:
        columns = zip_longest(*map(_chances, self.parts), fillvalue=_ZERO)
        return tuple(map(self._weighted, columns))

    @cached_property
    def values(self) -> tuple[str, ...]:
        last = max(int(value) for part in self.parts for value in part.values)
        return tuple(map(str, range(last + 1)))

    def split(self, count: int) -> tuple[Fraction, float]:
        splits = (
            part.split(count)
            if isinstance(part, Discrete)
            else (exact.approximation(part(count)), 0.0)
            for part in self.parts
        )
        c, r = summed(zip(self.weights, ((c, Fraction(r)) for c, r in splits), strict=True))
        return c, float(r)

    def is_rounded_away(self, count: int) -> bool:
        return any(isinstance(p, Discrete) and p.is_rounded_away(count) for p in self.parts)


def _chances(part: Table | Discrete) -> Sequence[Number]:
    if isinstance(part, Discrete):
        return part.chances
    return [part(count) for count in range(max(map(int, part.values)) + 1)]


def _read_parts(weights: object, parts: object) -> list[tuple[Number, Density]]:
    given = read_list(weights, "the mixture's weights")
    densities = [as_density(part) for part in read_list(parts, "the mixture's parts")]
    if not densities or len(given) != len(densities):
        raise ProblemError(
            "a mixture needs one or more parts and a weight for each, "
            f"not {len(densities)} parts and {len(given)} weights"
        )
    named = {f"the weight of part {n}": weight for n, weight in enumerate(given, 1)}
    shares = read_probabilities(named, "the mixture's weights")
    flat: list[tuple[Number, Density]] = []
    example = {}
    for n, (share, part) in enumerate(zip(shares, densities, strict=True), 1):
        if not isinstance(part, Density):
            raise ProblemError(f"part {n} of the mixture must be a density, not {quoted(part)}")
        example[isinstance(part, Continuous)] = n
        flat += [(share * weight, inner) for weight, inner in part.summands] or [(share, part)]
        if len(flat) > MAX_PARTS:
            raise ProblemError(f"a mixture can have at most {MAX_PARTS} parts in all")
    if len(example) == 2:
        raise ProblemError(
            f"part {example[False]} of the mixture is discrete "
            f"but part {example[True]} is continuous"
        )
    if sum(len(part.pieces) for _, part in flat) > MAX_PIECES:
        raise ProblemError(f"a mixture can have at most {MAX_PIECES} pieces in all")
    return [(share, part) for share, part in flat if share]


def _kind(weights: Sequence[Number], parts: Sequence[Density]) -> type[Mixture]:
    tables = [part for part in parts if isinstance(part, Table)]
    if len(tables) == len(parts):
        return _TableMixture
    if not isinstance(parts[0], Continuous):
        for value in (value for table in tables for value in table.values):
            if not value.isdecimal() or str(read_count(value)) != value or int(value) > MAX_PIECES:
                raise ProblemError(
                    f"a table mixed with counts needs values from 0 to {MAX_PIECES}, "
                    f"not {quoted(value)}"
                )
        return _CountMixture
    rational = all(isinstance(weight, Fraction) for weight in weights)
    if rational and all(part.pieces for part in parts):
        return _PiecewiseMixture
    return _CurvedMixture
