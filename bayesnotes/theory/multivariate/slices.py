"""Gaussians in the plane along one line x₁ = constant, where they are Gaussians of x₂ alone."""

import math
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import combinations, pairwise
from typing import NamedTuple

from bayesnotes.theory.multivariate.normal import MultivariateNormal

REACH = 15
"""Beyond so many spreads from its mean, a Gaussian has less than 1e-50 of its mass."""
_ROOT_OF_TWO, _ROOT_OF_TAU = math.sqrt(2), math.sqrt(math.tau)


class Bell(NamedTuple):
    """A Gaussian of x₂, times the density e^level of x₁."""

    level: float
    centre: float
    spread: float

    def mass(self, low: float, high: float) -> float:
        a, b = ((end - self.centre) / self.spread / _ROOT_OF_TWO for end in (low, high))
        a, b = (a, b) if a > 0 else (-b, -a)  # The small tail keeps its digits.
        return math.exp(self.level) * (math.erfc(a) - math.erfc(b)) / 2


class Hill(NamedTuple):
    """A Gaussian in the plane: x₁ has `mean` and `width`; x₂ is `spread` around a line."""

    mean: float
    width: float
    centre: float
    slope: float
    spread: float

    @classmethod
    def of(cls, normal: MultivariateNormal) -> "Hill":
        (across, both), _ = normal.cov
        x, y = map(float, normal.mean)
        return cls(
            x, math.sqrt(across), y, float(both / across), math.sqrt(normal.determinant / across)
        )

    def at(self, x: float) -> Bell:
        gap = x - self.mean
        level = -((gap / self.width) ** 2) / 2 - math.log(self.width * _ROOT_OF_TAU)
        return Bell(level, self.centre + self.slope * gap, self.spread)


Terms = Sequence[tuple[float, Bell]]
Cell = tuple[float, float, int]
"""From where to where an action is the best, and the action's position."""


class Slicer:
    """Finds the best actions along a slice, from each Gaussian's prior times loss."""

    def __init__(self, hills: Sequence[Hill], costs: Sequence[Sequence[Fraction]]) -> None:
        self.hills, self.actions = hills, range(len(costs[0]))
        self.regrets = [[float(cost - min(row)) for cost in row] for row in costs]
        self.duels: Mapping[tuple[int, int], list[tuple[float, int]]] = {
            (a, b): [(float(row[a] - row[b]), k) for k, row in enumerate(costs) if row[a] != row[b]]
            for a, b in combinations(self.actions, 2)
        }

    def regret(self, x: float, negligible: float) -> float:
        """The slice's share of the risk, beyond the loss that no action avoids."""
        bells = [hill.at(x) for hill in self.hills]
        return sum(
            row[action] * bell.mass(low, high)
            for low, high, action in self.cells(bells, negligible)
            for row, bell in zip(self.regrets, bells, strict=True)
            if row[action]
        )

    def cells(self, bells: Sequence[Bell], negligible: float) -> list[Cell]:
        """Each action in turn takes the stretches where it beats the best so far."""
        cells = [(-math.inf, math.inf, 0)]
        for rival in self.actions[1:]:
            before, cells = cells, []
            for low, high, holder in before:
                terms = [(weight, bells[k]) for weight, k in self.duels[holder, rival]]
                for a, b in pairwise([low, *crossings(terms, low, high, negligible), high]):
                    # Judged by mass, a cut that is out of place or needless does least harm.
                    best = rival if sum(w * bell.mass(a, b) for w, bell in terms) > 0 else holder
                    start = cells.pop()[0] if cells and cells[-1][2] == best else a
                    cells.append((start, b, best))
        return cells


def crossings(terms: Terms, low: float, high: float, negligible: float) -> list[float]:
    """Where a weighted sum changes sign, ascending. A stretch of negligible mass may be missed."""
    if len({weight > 0 for weight, _ in terms}) < 2:
        return []
    if len(terms) > 2:
        return list(_searched(terms, low, high, negligible))
    (u, narrow), (v, wide) = sorted(terms, key=lambda term: term[1].spread)
    ratio, gap = narrow.spread / wide.spread, (narrow.centre - wide.centre) / wide.spread
    lead = math.log(-u / v / ratio) + narrow.level - wide.level
    scores = roots(ratio * ratio - 1, 2 * ratio * gap, gap * gap + 2 * lead)
    return [y for z in scores if low < (y := narrow.centre + z * narrow.spread) < high]


def roots(a: float, b: float, c: float) -> list[float]:
    """The real roots of a·t² + b·t + c, ascending, in the form that loses no digits."""
    if (square := b * b - 4 * a * c) < 0:
        return []
    q = -(b + math.copysign(math.sqrt(square), b)) / 2
    return sorted(top / bottom for top, bottom in ((q, a), (c, q)) if bottom)


def _searched(terms: Terms, low: float, high: float, negligible: float) -> Iterator[float]:
    """Halves a stretch until a bound on the second derivative shows no crossing, or just one."""
    parts = [(w * math.exp(level) / (s * _ROOT_OF_TAU), m, s) for w, (level, m, s) in terms]

    def height(y: float) -> float:
        return sum(peak * math.exp(-(((y - m) / s) ** 2) / 2) for peak, m, s in parts)

    low = max(low, min(m - REACH * s for _, m, s in parts))
    high = min(high, max(m + REACH * s for _, m, s in parts))
    waiting = [(low, height(low), high, height(high))] if low < high else []
    while waiting:
        a, left, b, right = waiting.pop()
        bend = 0.0  # At least the largest second derivative, times the squared length.
        for peak, m, s in parts:
            z = (a - m if m < a else m - b if m > b else 0) / s
            bend += abs(peak) * (z * z + 1 if z > 1 else 1.65) * math.exp(-z * z / 2) / (s * s)
        bend *= (b - a) ** 2
        changes, middle = (left > 0) != (right > 0), (a + b) / 2
        if bend * (b - a) < negligible or middle in (a, b):
            if changes:
                yield a + (b - a) * left / (left - right)
        elif changes or min(abs(left), abs(right)) <= bend / 8:
            if changes and bend < abs(right - left) / 4:
                # There is one crossing, and it is within this distance of the chord's.
                chord, miss = left / (left - right), bend / abs(right - left) / 6
                a, b = (a + (b - a) * min(1, max(0, chord + side)) for side in (-miss, miss))
                if (height(a) > 0) == (height(b) > 0):  # Rounding hides it.
                    yield (a + b) / 2
                else:
                    waiting.append((a, height(a), b, height(b)))
            else:
                between = height(middle)
                waiting += [(middle, between, b, right), (a, left, middle, between)]
