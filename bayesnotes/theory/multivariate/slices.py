"""Gaussians in the plane along one line x₁ = constant, where they are Gaussians of x₂ alone."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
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
        level, centre, spread = self
        a, b = (low - centre) / spread / _ROOT_OF_TWO, (high - centre) / spread / _ROOT_OF_TWO
        # The small tail keeps its digits.
        twice = math.erfc(a) - math.erfc(b) if a > 0 else math.erfc(-b) - math.erfc(-a)
        return math.exp(level) * twice / 2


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
        self.mistakes = [
            [(float(row[a] - min(row)), k) for k, row in enumerate(costs) if row[a] != min(row)]
            for a in self.actions
        ]
        self.duels: Mapping[tuple[int, int], list[tuple[float, int]]] = {
            (a, b): [(float(row[a] - row[b]), k) for k, row in enumerate(costs) if row[a] != row[b]]
            for a, b in combinations(self.actions, 2)
        }

    def most_regret(self, low: float, high: float) -> float:
        """A bound on the area under `regret`: that of the best single action in the strip."""
        masses = [Bell(0, hill.mean, hill.width).mass(low, high) for hill in self.hills]
        return min(sum(regret * masses[k] for regret, k in terms) for terms in self.mistakes)

    def regret(self, x: float, negligible: float) -> float:
        """The slice's share of the risk, beyond the loss that no action avoids."""
        bells = [hill.at(x) for hill in self.hills]
        total = 0.0
        for low, high, action in self.cells(bells, negligible):
            for regret, k in self.mistakes[action]:
                total += regret * bells[k].mass(low, high)
        return total

    def cells(self, bells: Sequence[Bell], negligible: float) -> list[Cell]:
        """Each action in turn takes the stretches where it beats the best so far."""
        cells = [(-math.inf, math.inf, 0)]
        for rival in self.actions[1:]:
            before, cells = cells, []
            for low, high, holder in before:
                terms = [(weight, bells[k]) for weight, k in self.duels[holder, rival]]
                for end, is_positive in _signs(terms, low, high, negligible):
                    if low < end:
                        best = rival if is_positive else holder
                        start = cells.pop()[0] if cells and cells[-1][2] == best else low
                        low = end if end < high else high
                        cells.append((start, low, best))
                    if low == high:
                        break
        return cells


def _signs(
    terms: Terms, low: float, high: float, negligible: float
) -> Iterable[tuple[float, bool]]:
    """The ends of stretches, ascending, and whether a weighted sum is positive up to each."""
    if len(terms) != 2 or (terms[0][0] > 0) == (terms[1][0] > 0):
        mixed = len({weight > 0 for weight, _ in terms}) == 2
        ends = [low, *(_searched(terms, low, high, negligible) if mixed else ()), high]
        # Judged by its mass, a stretch in which a crossing was missed does least harm.
        return [(b, sum(w * bell.mass(a, b) for w, bell in terms) > 0) for a, b in pairwise(ends)]
    (u, narrow), (v, wide) = terms if terms[0][1].spread < terms[1][1].spread else terms[::-1]
    ratio, gap = narrow.spread / wide.spread, (narrow.centre - wide.centre) / wide.spread
    lead = math.log(-u / v / ratio) + narrow.level - wide.level
    # Twice the log of the narrow term over the wide one, in the narrow one's standard score.
    a, b, c = ratio * ratio - 1, 2 * ratio * gap, gap * gap + 2 * lead
    first = ((a or -b or c) > 0) == (u > 0)
    ends = [narrow.centre + z * narrow.spread for z in roots(a, b, c)]
    return zip([*ends, math.inf], (first, not first, first), strict=False)


def roots(a: float, b: float, c: float) -> list[float]:
    """Where a·t² + b·t + c changes sign, ascending, in the form that loses no digits."""
    if not a:
        return [-c / b] if b else []
    if (square := b * b - 4 * a * c) <= 0:
        return []
    q = -(b + math.copysign(math.sqrt(square), b)) / 2
    return sorted((q / a, c / q))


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
