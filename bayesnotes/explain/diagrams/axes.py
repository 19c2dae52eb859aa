"""The x-axis of a problem's diagrams, and what stands on it: curves, or bars if x is discrete."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from fractions import Fraction
from itertools import accumulate, groupby, pairwise

from bayesnotes.explain.diagrams import sampling
from bayesnotes.explain.figure import (
    Area,
    Axis,
    Band,
    Bars,
    Colour,
    Curve,
    Guide,
    Mark,
    Panel,
    Point,
)
from bayesnotes.explain.writing import numbers
from bayesnotes.explain.writing.pen import Pen
from bayesnotes.explain.writing.setting import ruler_for
from bayesnotes.theory.densities.density import Continuous
from bayesnotes.theory.errors import ProblemError
from bayesnotes.theory.model import Model
from bayesnotes.theory.names import read_value
from bayesnotes.theory.numbers import Number, NumberLike, read_number
from bayesnotes.theory.rules import Rule

XRange = tuple[NumberLike, NumberLike] | None
Heights = list[float]
"""A quantity at each of the inputs; NaN where it has no value."""

_MOST_GUIDES = 12
_MOST_BARS = 50
_TOWERING = 6
"""A peak this many times as high as the broad part of every curve is cut off."""
_MOST_X_TICKS = 12
_MOST_Y_TICKS = 7
_LARGEST_DENOMINATOR = 1000


class Axes:
    """The inputs that a diagram shows, and the rule whose regions it marks, if any.

    With `sums`, only weighted sums of the densities are drawn, so straight lines stay straight.

    Attributes:
        inputs: The values of x at which quantities are computed.
        xs: Where each input is drawn. A table's values stand at 0, 1, 2 and so on.
        unseen: The boundaries too far out in a tail to be shown.
    """

    def __init__(
        self,
        problem: Model,
        label: str,
        x_range: XRange,
        rule: Rule | None = None,
        *,
        sums: bool = False,
    ) -> None:
        self.problem, self.rule = problem, rule
        self.unseen: list[Number] = []
        self.inputs: Sequence[Fraction | str]
        if problem.discrete:
            self.inputs = _values(problem, x_range, rule)
            self.xs = [float(position) for position in range(len(self.inputs))]
            ticks = tuple(zip(self.xs, map(str, self.inputs), strict=True))
            every = 1 if len(ticks) <= _MOST_X_TICKS else _round_step(len(ticks))
            first = -int(self.inputs[0]) % every if str(self.inputs[0]).isdecimal() else 0
            self.axis = Axis(label, -0.5, len(ticks) - 0.5, ticks[first::every])
        else:
            cuts = rule.boundaries if rule else ()
            low, high = _ends(x_range) if x_range else sampling.window(problem.curves, cuts)
            if not is_drawable(low, high):
                raise ProblemError(
                    f"x varies too little around {low:g} to be drawn; shift it towards 0"
                )
            self.unseen = [] if x_range else [x for x in cuts if not low < x < high]
            straight = sums and all(map(_is_linear, problem.curves))
            places = sampling.places(problem.curves, cuts, low, high, straight)
            self.xs, self.inputs = [x for x, _ in places], [x for _, x in places]
            marked = _far_ticks(low, high) or _knot_ticks(problem, low, high)
            self.axis = Axis(label, low, high, marked)

    def measure(self, quantities: Callable[[Fraction | str], Iterable[Number]]) -> list[Heights]:
        """The heights of several quantities, from a function that gives them all at one x."""
        rows = [[float(value) for value in quantities(x)] for x in self.inputs]
        return [list(column) for column in zip(*rows, strict=True)]

    def series(self, heights: Heights, colour: Colour, label: str, whole: bool = False) -> Mark:
        """A quantity as bars or a curve. Unless `whole`, a curve ends where it stays at zero."""
        points = list(zip(self.xs, heights, strict=True))
        if self.problem.discrete and len(points) <= _MOST_BARS:
            known = tuple(point for point in points if not math.isnan(point[1]))
            return Bars(known, colour, label, _bar_texts([y for _, y in known]))
        line = sampling.corners(points)
        return Curve(line if whole else sampling.above_axis(line), colour, label)

    def area(self, heights: Heights, colour: Colour, label: str) -> list[Mark]:
        """The area under a quantity, unless there is none."""
        line = sampling.above_axis(sampling.corners(list(zip(self.xs, heights, strict=True))))
        return [Area(line, colour, label)] if line else []

    def colour(self, action: str) -> Colour:
        """The colour of the class that an action names; extra actions take the next ones."""
        named = self.problem.right_actions
        extras = [other for other in self.problem.actions if other not in named]
        if action in named:
            return named.index(action)
        return len(self.problem.classes) + extras.index(action)

    def action_label(self, action: str) -> str:
        """`predict 1` for an action that is a class, otherwise just its name."""
        return f"predict {action}" if action in self.problem.classes else action

    def panel(
        self,
        label: str,
        marks: Sequence[Mark],
        title: str = "",
        at_least: float = 0,
        regions: bool = True,
    ) -> Panel:
        """The marks over the rule's regions, with a y-axis that reaches `at_least`."""
        if cut := self._ceiling(marks, at_least):
            marks = [_cut_off(mark, 10 * cut) for mark in marks]
            y_axis = _y_axis(f"{label} (peak cut off)", [_cut_off(m, cut) for m in marks], cut)
            y_axis = replace(y_axis, ticks=())
        else:
            y_axis = _y_axis(label, marks, at_least)
        shown = (*marks, *(self._regions() if regions else ()))
        axis = self.axis
        if regions and self.unseen:
            far = ", ".join(value_label(x, "x") for x in self.unseen[:3])
            far += ", …" * (len(self.unseen) > 3)
            axis = replace(axis, label=f"{axis.label} (off the picture, the rule changes at {far})")
        return Panel(axis, y_axis, shown, title)

    def _ceiling(self, marks: Sequence[Mark], at_least: float) -> float:
        """The height at which to cut off a spike or a pole that would flatten the rest, or 0."""
        lines = [mark.points for mark in marks if isinstance(mark, Curve) and mark.points]
        if at_least or self.problem.discrete or not lines:
            return 0
        ends = (self.axis.low, 0.0), (self.axis.high, 0.0)
        padded = ([ends[0], (p[0][0], 0.0), *p, (p[-1][0], 0.0), ends[1]] for p in lines)
        broad = list(map(sampling.broad_height, padded))
        peaks = [max((abs(y) for _, y in p if not math.isnan(y)), default=0) for p in lines]
        # Where all curves are mere spikes, there is no area lower down to show.
        has_body = max(broad) * (self.axis.high - self.axis.low) > 0.1 * min(map(_area, lines))
        return 2 * max(broad) if has_body and max(peaks) > _TOWERING * max(broad) else 0

    def _regions(self) -> list[Mark]:
        if self.rule is None:
            return []
        if self.problem.discrete:
            runs = [
                (action, len(list(run))) for action, run in groupby(map(self.rule, self.inputs))
            ]
            cuts = list(accumulate((length for _, length in runs), initial=-0.5))
            return [
                self._band(*ends, run[0]) for ends, run in zip(pairwise(cuts), runs, strict=True)
            ]
        regions = self.rule.regions(self.axis.low, self.axis.high)
        ruler = ruler_for(Pen(decimals=True), self.rule.boundaries)
        lone, marked = len(regions) == 2, regions[1:] if len(regions) <= _MOST_GUIDES else ()
        return [
            *(
                Guide(
                    float(r.low),
                    value_label(r.low, "x" if lone else "", digits=self._places(r.low, ruler)),
                )
                for r in marked
            ),
            *(self._band(float(r.low), float(r.high), r.action) for r in regions),
        ]

    def _places(self, x: Number, ruler: Pen) -> int | None:
        """Decimal places for a boundary: four digits in all, unless the picture shows more."""
        places = ruler.places(x)
        if places is not None or math.fabs(x) < 100 or numbers.is_exact(x, "decimal"):
            return places
        visible = math.ceil(math.log10(500 / (self.axis.high - self.axis.low)))
        return min(15, max(visible, int(math.fabs(x) < 1000)))

    def _band(self, low: float, high: float, action: str) -> Band:
        return Band(low, high, self.action_label(action), self.colour(action), short=action)


def _round_step(count: int) -> int:
    steps = (front * int(10**power) for power in range(9) for front in (5, 10, 20))
    return next(step for step in steps if count <= 7 * step)


def _area(points: Sequence[Point]) -> float:
    """At least this much lies between a line and the axis."""
    steps = ((x1 - x0, abs(a), abs(b)) for (x0, a), (x1, b) in pairwise(points))
    return sum(length * min(a, b) for length, a, b in steps if not math.isnan(a + b))


def _cut_off(mark: Mark, ceiling: float) -> Mark:
    if not isinstance(mark, Curve | Area):
        return mark
    points = ((x, math.copysign(ceiling, y) if abs(y) > ceiling else y) for x, y in mark.points)
    return replace(mark, points=tuple(points))


def value_label(
    value: Number, name: str = "", style: str = "exact", digits: int | None = None
) -> str:
    """`x = 10/3`, or `x ≈ 159.97` if the exact form is too long to take in at a glance."""
    long_fraction = (
        isinstance(value, Fraction) and max(abs(value.numerator), value.denominator) >= 100
    )
    style = "decimal" if long_fraction or len(numbers.text(value)) > 12 else style
    sign = "≈" if not numbers.is_exact(value, style, digits) else "=" if name else ""
    return f"{name} {sign} {numbers.text(value, style, digits)}".strip()


def _ends(x_range: tuple[NumberLike, NumberLike]) -> tuple[float, float]:
    ends = [float(read_number(end, "an end of x_range")) for end in x_range]
    if len(ends) != 2 or ends[0] >= ends[1]:
        raise ProblemError(f"x_range must be two numbers, the smaller first, not {x_range}")
    return ends[0], ends[1]


def is_drawable(low: float, high: float) -> bool:
    """Whether floats are fine enough to fill the stretch with points."""
    return high - low > 1e-12 * max(abs(low), abs(high))


def _values(problem: Model, x_range: XRange, rule: Rule | None) -> Sequence[str]:
    if not x_range:
        counted = not any(density.tabulated for density in problem.densities)
        many = counted and len(problem.values) > _MOST_X_TICKS
        return sampling.likely_counts(problem, rule) if many else problem.values
    low, high = _ends(x_range)
    what = "with x_range, a table's value"
    if values := [x for x in problem.values if low <= float(read_value(x, what)) <= high]:
        return values
    raise ProblemError(f"x_range {x_range} holds none of the table's values")


def _far_ticks(low: float, high: float) -> tuple[tuple[float, str], ...]:
    """Two ticks written in full, for a picture so far from 0 that rounded ones look alike."""
    if (length := high - low) > 1e-8 * abs(low):
        return ()
    unit = Decimal(1).scaleb(math.floor(math.log10(length / 4)))
    places = (Decimal(low + share * length).quantize(unit) for share in (0.25, 0.75))
    return tuple((float(x), f"{x:f}".replace("-", "−")) for x in places)


def _knot_ticks(problem: Model, low: float, high: float) -> tuple[tuple[float, str], ...]:
    """A tick at every corner, so that a diagram can be read off exactly."""
    knots = sorted(
        {x for density in problem.curves for x in density.knots if low <= float(x) <= high}
    )
    in_pieces = all(density.pieces for density in problem.curves)
    if in_pieces and 2 <= len(knots) <= _MOST_X_TICKS:
        # Fifths and tenths were surely typed as decimals.
        tenths = any(x.denominator % 5 == 0 for x in knots)
        style = "decimal" if tenths and numbers.is_exact(knots, "decimal") else "exact"
        return tuple((float(x), value_label(x, style=style)) for x in knots)
    return ()


def _fractions(heights: Iterable[float]) -> list[Fraction]:
    """The simple fractions that the heights are, or nothing if one of them is no such thing."""
    found = []
    for height in heights:
        found.append(Fraction(height).limit_denominator(_LARGEST_DENOMINATOR))
        if not math.isclose(found[-1], height, rel_tol=1e-10):
            return []
    return found


def _bar_texts(heights: Heights) -> tuple[str, ...]:
    fractions = _fractions(heights)
    style = "decimal" if all(numbers.is_exact(f, "decimal") for f in fractions) else "exact"
    return tuple(numbers.text(fraction, style) for fraction in fractions)


def _y_axis(label: str, marks: Sequence[Mark], at_least: float) -> Axis:
    lines = [mark for mark in marks if isinstance(mark, Curve | Area)]
    bars = [mark for mark in marks if isinstance(mark, Bars)]
    levels = [mark.at for mark in marks if isinstance(mark, Guide) and mark.axis == "y"]
    drawn = [y for mark in (*lines, *bars) for _, y in mark.points if not math.isnan(y)]
    heights = [0.0, at_least, *levels, *drawn]
    low, high = min(heights), max(heights)
    room = (high - low or 1) * (0.15 if bars else 0.06)
    # Curved lines have heights that are no fractions, and get round ticks instead.
    exact = [] if bars else sorted(set(_fractions(heights)))
    ticks = tuple((float(y), numbers.text(y)) for y in exact)
    return Axis(
        label, low - room if low else 0, high + room, ticks if len(ticks) <= _MOST_Y_TICKS else ()
    )


def _is_linear(density: Continuous) -> bool:
    return bool(density.pieces) and all(piece.curve.degree <= 1 for piece in density.pieces)
