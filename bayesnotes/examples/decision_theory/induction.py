"""Why learning needs a bias and a signal: two perfect fits to pure noise."""

import math
import random
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise

from bayesnotes.explain.figure import Axis, Curve, Dots, Figure, Guide, Mark, Panel, Point

_INPUTS = (0.1, 0.3, 0.5, 0.7, 0.9)
_WAVE_HEIGHT = 0.25


@dataclass(frozen=True)
class GuessTheValue:
    """Two predictions at `query`, and the squared risk of constants for uniform noise."""

    points: tuple[Point, ...]
    query: float
    straight: float
    wavy: float
    mean: Fraction
    variance: Fraction
    risk_of_zero: Fraction
    data: Figure
    fits: Figure
    noise: Figure


def guess_the_value(*, query: float = 0.4, seed: int = 18659) -> GuessTheValue:
    """Two curves through five random outputs. The default seed happens to look like a trend."""
    if not _INPUTS[0] <= query <= _INPUTS[-1]:
        raise ValueError(f"The query must lie between {_INPUTS[0]} and {_INPUTS[-1]}, not {query}.")
    generator = random.Random(seed)
    points = tuple((x, round(generator.random(), 2)) for x in _INPUTS)
    more = tuple((generator.random(), generator.random()) for _ in range(120))
    straight, wavy = _fit(points, query, 0), _fit(points, query, _WAVE_HEIGHT)
    wave = tuple((i / 200, _fit(points, i / 200, _WAVE_HEIGHT)) for i in range(20, 181))
    asked = Guide(query, f"x = {query}", colour="muted")
    # The first two moments of the uniform distribution on [0, 1].
    mean, mean_square = Fraction(1, 2), Fraction(1, 3)
    return GuessTheValue(
        points=points,
        query=query,
        straight=straight,
        wavy=wavy,
        mean=mean,
        variance=mean_square - mean**2,
        risk_of_zero=mean_square,
        data=_figure(asked, Dots(points)),
        fits=_figure(
            asked,
            Curve(points, "ink", "straight lines"),
            Curve(wave, "accent", "wave"),
            Dots(points),
        ),
        noise=_figure(Dots(more, "muted"), Curve(points, faint=True), Dots(points)),
    )


def _fit(points: tuple[Point, ...], x: float, wave_height: float) -> float:
    """Straight lines between the points, plus a wave that is zero at each of them."""
    index, ((x0, y0), (x1, y1)) = next(
        (index, ends) for index, ends in enumerate(pairwise(points)) if x <= ends[1][0]
    )
    along = (x - x0) / (x1 - x0)
    return round(y0 + along * (y1 - y0) - wave_height * math.sin(math.pi * (index + along)), 10)


def _figure(*marks: Mark) -> Figure:
    return Figure((Panel(Axis("input x", 0, 1), Axis("output y", 0, 1.05), marks),))
