"""A discrete `scipy.stats` distribution as a count or as a table."""

import math
from bisect import bisect_left
from fractions import Fraction
from functools import cached_property
from itertools import accumulate

import numpy as np

from bayesnotes.theory.densities.density import MAX_PIECES, Density
from bayesnotes.theory.densities.discrete import LEAST_CHANCE, UNLISTED_MASS, Discrete
from bayesnotes.theory.densities.from_scipy.source import Floats, Source
from bayesnotes.theory.densities.table import Table
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.numbers import Number


def read_counts(source: Source) -> Density:
    """A count if the distribution is one of a manageable size, and otherwise a table."""
    loc, _ = source.placing
    if hasattr(source.family, "xk"):
        return Table(_listed(source.family.xk, loc, source.family.pk))
    with source.in_time():
        if source.low >= 0 and source.low.is_integer():
            chances = _chances(source, np.arange(MAX_PIECES, dtype=float))
            if chances.sum() >= 1 - UNLISTED_MASS:
                return ScipyCount(source, chances)
        middle = float(source.ask("median")) if source.states("cdf") else loc
        start = max(source.low, min(middle - MAX_PIECES // 2, source.high + 1 - MAX_PIECES))
        steps = round(start - loc) + np.arange(MAX_PIECES, dtype=float)
        chances = _chances(source, steps, shifted=False)
    if (whole := chances.sum()) >= 1 - UNLISTED_MASS:
        return ScipyTable(source, _listed(steps, loc, chances))
    if source.high - source.low < MAX_PIECES or not chances[[0, -1]].any():
        raise ProblemError(f"the probabilities of {source} sum to {whole:.10g}, not 1")
    raise ProblemError(f"{source} spreads over more than {MAX_PIECES} values")


class _CutShort(Density):
    """The moments of a distribution whose list of values may leave out a long, thin tail."""

    _source: Source

    @cached_property
    def mean(self) -> Number:
        return super().mean if self._is_listed else self._stated("mean", "mean")

    @cached_property
    def variance(self) -> Number:
        return super().variance if self._is_listed else self._stated("var", "variance")

    def mean_distance(self, guess: Number) -> Number:
        unlisted = float(self.mean - guess) - math.fsum(p * (x - guess) for x, p in self.outcomes)
        return super().mean_distance(guess) + (0 if self._is_listed else abs(unlisted))

    @cached_property
    def _is_listed(self) -> bool:
        """Whether what is left out is too little to change the variance."""
        values, chances = np.array(self.outcomes, dtype=float).T
        squares = chances * (values - chances @ values) ** 2
        cut = [n for n in (0, -1) if self._source.low < values[n] < self._source.high]
        return all(squares[n] * len(values) <= 1e-11 * squares.sum() for n in cut)

    def _stated(self, method: str, name: str) -> float:
        if not (self._source.states("stats") or self._source.states("munp")):
            raise ProblemError(f"the tail of {self._source} is too long to find its {name}")
        if not math.isfinite(moment := float(self._source.ask(method))):
            raise self._without(name)
        return moment


class ScipyTable(_CutShort, Table):
    """Values in a row that are not counts, or that lie far from 0."""

    def __init__(self, source: Source, probabilities: dict[float, float]) -> None:
        super().__init__(probabilities)
        self._source = source

    def __repr__(self) -> str:
        return repr(self._source)


class ScipyCount(_CutShort, Discrete):
    """A `scipy.stats` distribution of a count."""

    def __init__(self, source: Source, chances: Floats) -> None:
        self._source, self._chances = source, chances

    def __repr__(self) -> str:
        return repr(self._source)

    @cached_property
    def chances(self) -> tuple[float, ...]:
        return tuple(self._chances[: np.nonzero(self._chances > 1e-35)[0][-1] + 1].tolist())

    @cached_property
    def values(self) -> tuple[str, ...]:
        covered = bisect_left(list(accumulate(self.chances)), 1 - UNLISTED_MASS)
        return tuple(map(str, range(covered + 1)))

    def split(self, count: int) -> tuple[Fraction, float]:
        if count < MAX_PIECES and self._chances[count] > LEAST_CHANCE:
            return Fraction(1), math.log(self._chances[count])
        if (log := float(self._source.values("logpmf", count))) > -math.inf:
            return Fraction(1), log
        # A tail that SciPy rounds to 0 must not lose to one that is really thinner.
        last = int(np.nonzero(self._chances > LEAST_CHANCE)[0][-1])
        if 0 < last < count <= self._source.high and 0 < self._chances[last - 1] < 1e-200:
            before, log = map(math.log, self._chances[last - 1 : last + 1])
            return Fraction(1), log + (count - last) * (log - before)
        return Fraction(0), 0.0

    def is_rounded_away(self, count: int) -> bool:
        least = -math.inf if self._source.states("logpmf") else math.log(LEAST_CHANCE)
        return bool(self.split(count)[0] and self._source.values("logpmf", count) <= least)


def _chances(source: Source, values: Floats, shifted: bool = True) -> Floats:
    """The probabilities of some values; unless `shifted`, of the values before `loc` is added."""
    given = source.distribution
    if not shifted and source.placing[0]:  # With a loc of 0.1, SciPy misses values by rounding.
        shapes = {name: value for name, value in given.kwds.items() if name != "loc"}
        return _chances(
            Source(source.family(*given.args[: source.family.numargs], **shapes)), values
        )
    chances = np.nan_to_num(source.values("pmf", values))
    if chances.min() < 0:
        raise ProblemError(f"{source} has a negative probability at {values[chances.argmin()]:g}")
    if (whole := chances.sum()) > 1 + UNLISTED_MASS:
        raise ProblemError(f"the probabilities of {source} sum to {whole:.10g} or more, not 1")
    return chances


def _listed(values: Floats, loc: float, chances: Floats) -> dict[float, float]:
    """The values, shifted as decimals so that 0.2 + 0.7 is 0.9, each with its probability."""
    pairs = zip(values.tolist(), chances.tolist(), strict=True)
    kept = {float(Fraction(repr(x)) + Fraction(repr(loc))): p for x, p in pairs if p > 1e-18}
    whole = math.fsum(kept.values())
    return {x: chance / whole for x, chance in kept.items()}
