"""What a two-class backward question demands: conditions on g₁ and g₀ at one or two points."""

import math
from dataclasses import dataclass
from fractions import Fraction

from bayesnotes.explain.forward.read_off import is_flat
from bayesnotes.explain.writing.escape import escape_tex
from bayesnotes.explain.writing.setting import Setting
from bayesnotes.theory.backward.two_classes import Answer
from bayesnotes.theory.exact.bisection import inside
from bayesnotes.theory.exact.closed_form import ClosedForm
from bayesnotes.theory.exact.stand_in import stand_in
from bayesnotes.theory.likelihood_tests.likelihood_ratio import ratio_of, split_within
from bayesnotes.theory.numbers import Number
from bayesnotes.theory.solve.solver import is_gap, knot_intervals


@dataclass(frozen=True)
class Demand:
    """That g₁ `relation` g₀ at a point. It holds with equality when the unknown is `critical`."""

    place: str
    point: Number | str
    heights: tuple[Number, ...]
    relation: str
    critical: Number


def point_tex(setting: Setting, point: Number | str) -> str:
    """A number or a table's value as TeX."""
    if isinstance(point, str):
        return escape_tex(point)
    return setting.pen.limit(stand_in(point) if isinstance(point, ClosedForm) else point)


def demands_of(setting: Setting, answer: Answer) -> list[Demand]:
    """The conditions that settle the question; none if there is nothing to calculate."""
    low, high, point = answer.low, answer.high, answer.point
    if low is None or high is None or point is None:
        return []
    at_least, at_most = r"\ge" if answer.low_closed else ">", r"\le" if answer.high_closed else "<"
    place = f"At $x = {point_tex(setting, point)}$"
    if answer.limits:
        bounds = zip(answer.limits, [(at_least, low), (at_most, high)], strict=True)
        return [
            Demand(f"At $x = {point_tex(setting, at.point)}$", at.point, at.heights, *bound)
            for at, bound in bounds
            if 0 < at.ratio < math.inf
        ]
    if answer.target.boundary is not None and low < high:
        return _either_side(setting, answer, [(at_least, low), (at_most, high)])
    if not any(answer.heights) and not setting.problem.densities[0].gaussian:
        return []
    if isinstance(point, float) and math.isinf(point):
        return []
    if answer.target.boundary is not None:
        return [Demand(place, point, answer.heights, "=", low)]
    if answer.target.on and is_flat(setting, *answer.target.on):
        place = "From ${}$ to ${}$".format(*map(setting.pen, answer.target.on))
        point = "x"
    wins = answer.target.action == setting.answers[1]
    return [Demand(place, point, answer.heights, *((r"\ge", low) if wins else (at_most, high)))]


def _either_side(
    setting: Setting, answer: Answer, bounds: list[tuple[str, Number]]
) -> list[Demand]:
    """At a jump, class 1 must win on one side and lose on the other."""
    problem, x = answer.problem, answer.target.boundary
    assert x is not None
    cells = [cell for cell in knot_intervals(problem, [x]) if not is_gap(problem, *cell)]
    left = max(cell for cell in cells if cell[1] <= x)
    right = min(cell for cell in cells if cell[0] >= x)
    sides = []
    for word, end, cell in (("left", left[1], left), ("right", right[0], right)):
        place, splits = f"Just {word} of ${point_tex(setting, end)}$", _splits(setting, end, cell)
        if not any(factor for factor, _ in splits):
            # Both lines come down to 0 here, so their ratio is the same further in.
            end = inside(*cell)
            place, splits = (
                f"To the {word}, at $x = {point_tex(setting, end)}$",
                _splits(setting, end, cell),
            )
        heights = tuple(
            c if density.pieces or not c else c * math.exp(r)
            for density, (c, r) in zip(problem.curves, splits, strict=True)
        )
        ratio = ratio_of(problem.curves[0], problem.curves[1], splits[0], splits[1])
        sides.append((ratio, place, heights))
    if sides[0][0] > sides[1][0]:
        bounds.reverse()
    return [
        Demand(place, "x", heights, *bound)
        for (_, place, heights), bound in zip(sides, bounds, strict=True)
    ]


def _splits(
    setting: Setting, x: Number, cell: tuple[Number, Number]
) -> list[tuple[Fraction, Fraction]]:
    return [split_within(density, x, *cell) for density in setting.problem.curves]
