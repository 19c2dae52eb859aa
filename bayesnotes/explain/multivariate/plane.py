"""Gaussians in the plane: the regions, their boundaries, and a ring for each class."""

import math
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TypeVar

from bayesnotes.explain.diagrams.axes import is_drawable
from bayesnotes.explain.figure import BREAK, Area, Axis, Curve, Dots, Figure, Mark, Panel, Point
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.exact.bisection import bisect
from bayesnotes.theory.multivariate.gaussians import GaussianAnalysis
from bayesnotes.theory.multivariate.problem import MultivariateSolution
from bayesnotes.theory.multivariate.problem import Point as Typed
from bayesnotes.theory.multivariate.slices import Cell, Hill

Label = TypeVar("Label", bound=Hashable)
Column = tuple[float, list[Cell]]
"""An x₁, and the best actions above it."""

_REACH = 2.5
_ASPECT = 1.8
"""A frame is about this much wider than high."""
_SAMPLES = 80
_RING = [(math.cos(n * math.tau / 48), math.sin(n * math.tau / 48)) for n in range(49)]


def plane_figure(solution: MultivariateSolution, points: Iterable[Typed] = ()) -> Figure:
    """The rule's regions. Each class has a dot at its mean, and a ring one spread away from it."""
    gaussians, problem = solution.gaussians, solution.problem
    if gaussians is None or gaussians.normals[0].size != 2:
        raise ProblemError("a picture of the plane needs Gaussians with two inputs")
    hills = [Hill.of(normal) for normal in gaussians.normals]
    asked = tuple((float(x), float(y)) for x, y in (problem.at(p).point for p in points))
    across, up = _axes(hills, asked)
    strips = _strips(gaussians, across, up)
    marks: list[Mark] = []
    named = problem.right_actions or problem.classes
    order = [*named, *(action for action in problem.actions if action not in named)]
    for position, action in enumerate(problem.actions):
        if outline := _region(strips, position):
            label = f"predict {action}" if action in problem.classes else action
            marks.append(Area(outline, order.index(action), label))
    for k, (name, hill) in enumerate(zip(problem.classes, hills, strict=True)):
        marks.append(Curve(tuple(_ring(hill, 1)), k, f"class {name}"))
        marks.append(Dots(((hill.mean, hill.centre),), k))
    if edges := tuple(_edges(strips)):
        marks.append(Curve(edges, "ink", "boundary"))
    if asked:
        marks.append(Dots(asked, "ink", "x"))
    return Figure((Panel(across, up, tuple(marks)),))


def _ring(hill: Hill, radius: float) -> Iterator[Point]:
    for u, v in _RING:
        gap = radius * hill.width * u
        yield hill.mean + gap, hill.centre + hill.slope * gap + radius * hill.spread * v


def _axes(hills: Sequence[Hill], asked: Sequence[Point]) -> tuple[Axis, Axis]:
    xs, ys = zip(*asked, *(point for hill in hills for point in _ring(hill, _REACH)), strict=True)
    width, height = max(xs) - min(xs), max(ys) - min(ys)
    if height / 4 < width < height * 4:  # Inputs of like size share a scale, so a circle is round.
        width, height = max(width, height * _ASPECT), max(height, width / _ASPECT)
    axes = []
    for label, values, length in (("x₁", xs, width), ("x₂", ys, height)):
        low, high = ((min(values) + max(values) + side * 1.04 * length) / 2 for side in (-1, 1))
        if not is_drawable(low, high):
            raise ProblemError(
                f"{label} varies too little around {low:g} to be drawn; shift it towards 0"
            )
        axes.append(Axis(label, low, high))
    return axes[0], axes[1]


def _stretches(
    label: Callable[[float], Label], axis: Axis, also: Iterable[float]
) -> list[tuple[float, float, Label]]:
    """The axis, cut wherever the label is seen to change. Each stretch has it at both ends."""
    step = (axis.high - axis.low) / _SAMPLES
    grid = (axis.low + n * step for n in range(1, _SAMPLES))
    start = last = axis.low
    found, current = [], label(start)
    for x in sorted({*grid, *(x for x in also if axis.low < x < axis.high), axis.high}):
        while (ahead := label(x)) != current:
            end, last = bisect(
                lambda t, was=current: label(t) != was,  # type: ignore[misc]
                last,
                x,
                lambda a, b: b - a < step / 200,
            )
            found.append((start, end, current))
            start, current = last, ahead if last == x else label(last)
        last = x
    return [*found, (start, axis.high, current)]


def _strips(gaussians: GaussianAnalysis, across: Axis, up: Axis) -> list[list[Column]]:
    """Upright strips, in each of which the same actions lie above one another."""
    hills = [Hill.of(normal) for normal in gaussians.costs]
    # Each action's gain over the worst: under the usual losses, that is one class's term.
    gains = [
        [
            (k, float(max(row) - row[a]))
            for k, row in enumerate(gaussians.costs.values())
            if row[a] < max(row)
        ]
        for a in range(len(gaussians.problem.actions))
    ]

    def cells(x: float) -> list[Cell]:
        bells = [hill.at(x) for hill in hills]

        def best(y: float) -> int:
            logs = [level - math.log(s) - ((y - m) / s) ** 2 / 2 for level, m, s in bells]
            top = max(logs)
            worth = [sum(gain * math.exp(logs[k] - top) for k, gain in terms) for terms in gains]
            enough = max(worth) * (1 - 1e-12)  # Rounding must not decide a tie.
            return next(a for a, value in enumerate(worth) if value >= enough)

        return _stretches(best, up, (bell.centre for bell in bells))

    strips = []
    means = (hill.mean for hill in hills)
    for low, high, actions in _stretches(lambda x: tuple(a for *_, a in cells(x)), across, means):
        # The columns crowd towards the ends, where a boundary turns.
        count = 4 + round(70 * math.sqrt((high - low) / (across.high - across.low)))
        shares = ((1 - math.cos(math.pi * n / count)) / 2 for n in range(count))
        columns = ((x, cells(x)) for x in [*(low + (high - low) * s for s in shares), high])
        strips.append([(x, col) for x, col in columns if tuple(a for *_, a in col) == actions])
    return strips


def _region(strips: list[list[Column]], action: int) -> tuple[Point, ...]:
    """One line around all the parts. It comes back to its start after each, which adds no area."""
    line: list[Point] = []
    for strip in strips:
        for n, (*_, taken) in enumerate(strip[0][1]):
            if taken == action:
                top, bottom = ([(x, column[n][end]) for x, column in strip] for end in (1, 0))
                line += [*top, *reversed(bottom), top[0], (line or top)[0]]
    return tuple(line)


def _edges(strips: list[list[Column]]) -> Iterator[Point]:
    for strip in strips:
        for n in range(1, len(strip[0][1])):
            yield from [*((x, column[n][0]) for x, column in strip), BREAK]
    for before, after in pairwise(strips):
        (x, left), (_, right) = before[-1], after[0]
        for a, b, one in left:
            for c, d, other in right:
                if one != other and max(a, c) < min(b, d):
                    yield from [(x, max(a, c)), (x, min(b, d)), BREAK]
