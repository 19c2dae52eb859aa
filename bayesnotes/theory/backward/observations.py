"""The points at which a given rule is put to the test, with the densities' heights there."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, pairwise

from bayesnotes.theory.backward.rounding import Zone
from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.densities.discrete import FAR_COUNT, likelihoods
from bayesnotes.theory.densities.logarithms import (
    WIDEST_GAP,
    bounded_float,
    log_size,
    unbounded_exp,
)
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.likelihood_tests.leading_terms import Split
from bayesnotes.theory.likelihood_tests.likelihood_ratio import (
    ratio_within,
    split_within,
    surely_fades,
    turning_points,
)
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.rules import Region, Rule
from bayesnotes.theory.solve.solver import is_gap, knot_intervals

_TINY = -600  # The logarithm of a height that a float is about to lose.


@dataclass(frozen=True)
class Observation:
    """The `heights` at a point, up to a common factor. It `lasts` if a tie there would count.

    `sizes` are the heights to calculate with: none has rounded to 0, and none is endlessly long.
    At a limit, `then` holds the classes that fade faster, which decide if these heights cannot.
    """

    place: Region
    point: Number | str
    heights: Sequence[Number]
    sizes: Sequence[Fraction]
    lasts: bool = False
    then: "Observation | None" = None


def at_values(problem: Model, rule: Rule) -> Iterator[Observation]:
    """Every value of a discrete x. An endless count is also looked at far out."""
    values = dict(enumerate(problem.values))
    if problem.endless and not rule.decisions:
        # The rule goes on beyond the listed counts, and may switch there.
        counts = {math.floor(x) + step for x in rule.boundaries for step in (-1, 0, 1)}
        values |= {n: str(n) for n in sorted({*counts, FAR_COUNT}) if n >= len(values)}
    for n, value in values.items():
        chances = [exact.approximation(p) for p in likelihoods(problem.densities, value)]
        if any(chances):
            heights = [density(value) for density in problem.densities]
            if not any(heights):
                heights = _floats(chances)
            if n == FAR_COUNT:  # It stands for the limit, so what has faded by now counts as 0.
                chances = [Fraction(float(chance)) for chance in chances]
            elif float in map(type, heights):
                chances = _sizes([(chance, Fraction(0)) for chance in chances])
            place = Region(Fraction(n), Fraction(n), rule(value), value=value)
            yield Observation(place, value, heights, chances, lasts=True)


def places_of(problem: Model, rule: Rule, zones: Sequence[Zone]) -> list[Region]:
    """The stretches without a knot on which the rule is certain: those between the zones."""
    ends = [-math.inf, *(end for zone in zones for end in zone), math.inf]
    certain = list(zip(ends[::2], ends[1::2], rule.actions, strict=True))
    return [
        Region(max(low, start), min(high, end), action)
        for low, high in knot_intervals(problem)
        if not is_gap(problem, low, high)
        for start, end, action in certain
        if max(low, start) < min(high, end) or low < start == end < high
    ]


def turns_of(problem: Model) -> list[Number]:
    """Where the ratio of two densities has a peak or a dip."""
    return [
        x
        for low, high in knot_intervals(problem)
        for p, q in combinations(problem.curves, 2)
        for x in turning_points(p, q, low, high)
    ]


def on_stretch(problem: Model, place: Region, turns: Sequence[Number]) -> Iterator[Observation]:
    """A stretch's ends, middle and `turns`: a class that beats another there does so throughout."""
    within = [x for x in turns if place.low < x < place.high]
    middle = middle_of(place.low, place.high)
    while any(math.isclose(middle, x, abs_tol=1e-9) for x in within) and middle > place.low + 1e-6:
        middle = middle_of(place.low, middle)  # A tie at a turn is one at a single point.
    for x in (place.low, place.high, middle, *within):
        if found := observe(problem, place, x, lasts=x is middle):
            yield found


def points_suffice(problem: Model) -> bool:
    """Whether these points settle the rule under any loss: on lines, or for just two densities."""
    straight = (d.pieces and all(p.curve.degree <= 1 for p in d.pieces) for d in problem.curves)
    return len(problem.classes) == 2 or all(straight)


def middle_of(low: Number, high: Number) -> Number:
    """A point between two ends, which is no more exact than they are."""
    is_exact = all(isinstance(end, Fraction) or math.isinf(end) for end in (low, high))
    return inside(low, high) if is_exact else float(inside(low, high))


def observe(problem: Model, place: Region, x: Number, lasts: bool = False) -> Observation | None:
    """The heights at x, as it is approached from within the place."""
    curves = problem.curves
    splits = [split_within(d, x, place.low, place.high) for d in curves if math.isfinite(x)]
    if not any(c for c, _ in splits):
        alive = [d for d in curves if d.lives_at(inside(place.low, place.high))]
        return None if place.low < x < place.high else _limit(problem, place, x, alive)
    if all(density.pieces or not c for density, (c, _) in zip(curves, splits, strict=True)):
        sizes = [c for c, _ in splits]
        return Observation(
            place, x, sizes if isinstance(x, Fraction) else _floats(sizes), sizes, lasts
        )
    exponents = [r for c, r in splits if c]
    shift = max(exponents) if not _TINY < max(exponents) < -_TINY else 0
    heights = [
        c
        if density.pieces and isinstance(x, Fraction) and not shift
        else c and float(c) * math.exp(bounded_float(r - shift))
        for density, (c, r) in zip(curves, splits, strict=True)
    ]
    return Observation(place, x, heights, _sizes(splits), lasts)


def _limit(problem: Model, place: Region, x: Number, alive: list[Continuous]) -> Observation | None:
    """Where every density tends to 0, the limit of each over the one that lasts longest."""
    if not alive:
        return None
    top = alive[0]
    for density in alive[1:]:
        if ratio_within(density, top, x, place.low, place.high) == math.inf:
            top = density
    shares = {id(d): ratio_within(d, top, x, place.low, place.high) for d in alive if d is not top}
    heights = [shares.get(id(d), Fraction(d is top)) for d in problem.curves]
    fading = [density for density in alive if shares.get(id(density)) == 0]
    # No rule is called impossible on a guess.
    if math.inf in heights or not all(surely_fades(density, top, x) for density in fading):
        return None
    sizes = [Fraction(exact.rounded(height)) for height in heights]
    return Observation(place, x, heights, sizes, then=_limit(problem, place, x, fading))


def _floats(sizes: Sequence[Fraction]) -> list[Number]:
    return [float(size) for size in sizes]


def _sizes(splits: Sequence[Split]) -> list[Fraction]:
    """The heights over the largest, in their order, but with no gap wider than can matter."""
    top = max(r for c, r in splits if c)
    logs = {n: log_size(c) + bounded_float(r - top) for n, (c, r) in enumerate(splits) if c}
    order = sorted(logs, key=logs.__getitem__, reverse=True)
    sizes = {order[0]: Fraction(1)}
    for above, n in pairwise(order):
        (c, r), (d, s) = splits[n], splits[above]
        gap = max(log_size(c / d) + bounded_float(r - s), -WIDEST_GAP)
        is_exact = r == s and gap > -WIDEST_GAP and (c / d).denominator < 2**53
        sizes[n] = sizes[above] * (c / d if is_exact else unbounded_exp(gap))
    return [sizes.get(n, Fraction(0)) for n in range(len(splits))]
