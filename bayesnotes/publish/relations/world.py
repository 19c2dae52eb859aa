"""One solved problem, as a chapter's notation describes it to the checks."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import Any

Outcome = tuple[Mapping[str, float], float]
"""The values of X, Y and any events, and their probability."""


class MeaninglessError(Exception):
    """A symbol has no value in this case, as a Gaussian's mean has none in a table."""


NO_VALUE = (MeaninglessError, ArithmeticError, LookupError, ValueError)
"""What a side raises in a case in which it is not defined."""


@dataclass(frozen=True, eq=False)
class World:
    r"""A problem, and the value that each symbol has in it.

    Attributes:
        description: The problem in one line, for a counter-example.
        symbols: A function for each symbol, which takes its index and then its arguments. A key
            has `·` for each of them: `R^*`, `\pi_·`, `p(·|·)`. One that ends in `(x)` is a
            function of the input, and may be written without it. One that ends in `;x` takes
            the input last, although it is never written.
        variables: The values that a letter such as x or y runs through.
        outcomes_at: The outcomes at one input. For a continuous X their weights are densities.
        edges: For a continuous X, points that span all its mass, with every jump and kink among
            them. Empty for a discrete X.
        real: The variables that may also lie between their listed values.
        events: The letters that stand for events. Each outcome says which of them happen.
    """

    description: str
    symbols: Mapping[str, Callable[..., Any]]
    variables: Mapping[str, Sequence[Any]]
    outcomes_at: Callable[[float], Sequence[Outcome]]
    edges: Sequence[float] = ()
    real: Sequence[str] = ()
    events: Sequence[str] = ()

    def nodes(self, low: float, high: float) -> Iterator[tuple[float, float]]:
        """Points and weights for an integral over the input."""
        if not self.edges:
            raise MeaninglessError("an integral needs a continuous input")
        start, end = sorted(min(max(x, self.edges[0]), self.edges[-1]) for x in (low, high))
        for a, b in pairwise([start, *(x for x in self.edges if start < x < end), end]):
            for point, weight in _gauss_legendre():
                half = (b - a) / 2
                yield a + half * (1 + point), half * weight * (1 if low <= high else -1)

    def outcomes(self) -> Iterator[Outcome]:
        """The whole distribution of X and Y."""
        edges = self.edges
        inputs = self.nodes(edges[0], edges[-1]) if edges else ((x, 1) for x in self.variables["x"])
        for x, width in inputs:
            yield from ((outcome, width * weight) for outcome, weight in self.outcomes_at(x))


NO_PROBLEM = World("", {}, {"x": ()}, lambda _: ())
"""Where no symbol has a meaning, so that every letter is a variable."""


@cache
def _gauss_legendre() -> list[tuple[float, float]]:
    from numpy.polynomial.legendre import leggauss  # slow to load, and few pages integrate

    points, weights = leggauss(7)
    return list(zip(points.tolist(), weights.tolist(), strict=True))
