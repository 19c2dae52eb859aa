"""The values of the letter at which the best rule may change its shape.

At one x, each action's risk is a line in the letter, so the best action changes only where the
lowest line does. Tables and boxes have few different x. With two classes, x matters only through
the likelihood ratio, and the shape changes only at the ratio's corners, peaks, dips and limits.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations

from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact import closed_form as exact
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.polynomials import Poly
from bayesnotes.theory.exact.roots import roots
from bayesnotes.theory.letters.lines import Line, weighted
from bayesnotes.theory.letters.ratio_landmarks import ratio_landmarks
from bayesnotes.theory.letters.reading import LetteredProblem
from bayesnotes.theory.model import Model
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.problem import Problem
from bayesnotes.theory.solve.solver import is_gap, knot_intervals

MAX_CHANGES = 120
MAX_CURVED_ACTIONS = 6

_ZERO, _ONE = Fraction(0), Fraction(1)
_ROUNDING = Fraction(1, 10**12)
_CLOSED_FORM_ROUNDING = Fraction(1, 10**30)


@dataclass(frozen=True)
class Place:
    """Where the densities stand in the proportion `heights`: a value, an interval or a point."""

    where: str | tuple[Number, Number] | Number
    heights: tuple[Number, ...]


def is_flat(problem: Model) -> bool:
    """Whether x takes finitely many values, or every density is made of boxes."""
    boxes = (d.pieces and all(p.curve.degree < 1 for p in d.pieces) for d in problem.curves)
    return all(boxes) and not problem.endless


def places_of(problem: Problem) -> list[Place]:
    """The places whose best actions settle the shape of the whole rule."""
    if problem.discrete:
        found = [Place(x, tuple(d(x) for d in problem.densities)) for x in problem.values]
        return [place for place in found if any(place.heights)]
    if is_flat(problem):
        spans = [span for span in knot_intervals(problem) if not is_gap(problem, *span)]
        return [Place(span, tuple(d(inside(*span)) for d in problem.curves)) for span in spans]
    if len(problem.classes) > 2:
        raise ProblemError(
            "with more than two classes, a letter needs tables or boxes; put in a number for it"
        )
    if len(problem.actions) > MAX_CURVED_ACTIONS:
        raise ProblemError(
            f"with more than {MAX_CURVED_ACTIONS} actions, a letter needs tables or boxes; "
            "put in a number for it"
        )
    return [
        Place(x, (_ONE, _ZERO) if math.isinf(ratio) else (ratio, _ONE))
        for x, ratio in ratio_landmarks(problem)
    ]


def changes_at(problem: LetteredProblem, place: Place) -> list[Number]:
    """The values of the letter at which the best action at one place changes, ascending."""
    values = (value for value, _ in _meetings(problem, place))
    return [t for t in values if _below(problem.low, t) and _below(t, problem.high)]


def blurred_ends(problem: LetteredProblem, places: Iterable[Place]) -> list[Number]:
    """The ends of the letter's range that have a change nearer to them than rounding can show."""
    ends = [end for end in (problem.low, problem.high) if math.isfinite(end)]
    found = [meeting for place in places for meeting in _meetings(problem, place)]
    return [
        end
        for end in ends
        if any(
            problem.low < precise < problem.high and not (_below(end, t) or _below(t, end))
            for t, precise in found
        )
    ]


def _meetings(problem: LetteredProblem, place: Place) -> Iterator[tuple[Number, Fraction]]:
    """Where the lowest risk passes to another action, each also as a fraction with all digits."""
    heights = [*map(exact.approximation, place.heights)]
    lines = {}
    for weights in problem.weights.values():
        fine = weighted(
            (Line(*map(exact.approximation, (w.constant, w.slope))) for w in weights), heights
        )
        lines[exact.approximation(fine.slope), exact.approximation(fine.constant)] = weighted(
            weights, place.heights
        )
    # As the letter grows, ever flatter lines are the lowest.
    slope, constant = max(lines, key=lambda line: (line[0], -line[1]))
    while flatter := [((c - constant) / (slope - s), s, c) for s, c in lines if s < slope]:
        meeting, *following = min(flatter)
        gap = lines[slope, constant] - lines[following[0], following[1]]
        yield gap.zero if gap.slope else float(meeting), meeting
        slope, constant = following


def possible_changes(problem: LetteredProblem, places: list[Place]) -> list[Number]:
    """Every value within the letter's range at which the rule may change its shape, ascending."""
    found: list[Number] = []
    for place in places:
        found += changes_at(problem, place)
        if len(found) > MAX_CHANGES and len(found := _distinct(found)) > MAX_CHANGES:
            raise ProblemError(
                f"the rule changes at more than {MAX_CHANGES} values of {problem.letter}; "
                "put in a number for it"
            )
    if not is_flat(problem.example):
        found += [t for t in _triple_ties(problem) if problem.low < t < problem.high]
    return _distinct(found)


def _triple_ties(problem: LetteredProblem) -> Iterator[Number]:
    """Where three actions tie at one likelihood ratio, so that the region of one may vanish."""
    for base, *others in combinations(problem.weights.values(), 3):
        lines = [
            mine - theirs for other in others for mine, theirs in zip(other, base, strict=True)
        ]
        numbers = [(line.constant, line.slope) for line in lines]
        a, b, c, d = (Poly(map(exact.approximation, pair)) for pair in numbers)
        rational = all(isinstance(n, Fraction) for pair in numbers for n in pair)
        yield from (t if rational else float(t) for t in roots(a * d - b * c))


def _below(first: Number, second: Number) -> bool:
    """Whether the first is the smaller by more than rounding."""
    if math.isinf(first) or math.isinf(second):
        return first < second
    a, b = exact.approximation(first), exact.approximation(second)
    if isinstance(first, float) or isinstance(second, float):
        return b - a > _ROUNDING * max(abs(a), abs(b))
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return a < b
    return b - a > _CLOSED_FORM_ROUNDING * max(abs(a), abs(b))


def _distinct(values: list[Number]) -> list[Number]:
    kept: list[Number] = []
    for value in sorted(values, key=exact.approximation):
        if not kept or _below(kept[-1], value):
            kept.append(value)
        elif isinstance(kept[-1], float):
            kept[-1] = value
    return kept
