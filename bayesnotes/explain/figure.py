"""Figures as plain data, so that matplotlib and the browser can draw the same picture."""

import math
from dataclasses import dataclass
from typing import Literal

from bayesnotes.theory import display

Point = tuple[float, float]

BREAK: Point = (math.nan, math.nan)
"""Lifts the pen, in the points of a curve."""

Colour = int | Literal["ink", "muted", "accent"]
"""An integer is a class's position in its problem, so a class has one colour everywhere."""


@dataclass(frozen=True)
class Curve:
    """A line through points. Two points with the same x make a jump."""

    points: tuple[Point, ...]
    colour: Colour = "ink"
    label: str = ""
    faint: bool = False


@dataclass(frozen=True)
class Dots:
    """Separate points."""

    points: tuple[Point, ...]
    colour: Colour = "ink"
    label: str = ""


@dataclass(frozen=True)
class Bars:
    """A bar at each point. Several series in one panel stand side by side.

    `texts`, one for each bar, stand above the bars if there is room.
    """

    points: tuple[Point, ...]
    colour: Colour = "ink"
    label: str = ""
    texts: tuple[str, ...] = ()


@dataclass(frozen=True)
class Area:
    """The shaded area between a line and the x-axis."""

    points: tuple[Point, ...]
    colour: Colour = "muted"
    label: str = ""


@dataclass(frozen=True)
class Guide:
    """A line right across the panel at one x (a boundary) or at one y (a threshold)."""

    at: float
    label: str = ""
    axis: Literal["x", "y"] = "x"
    colour: Colour = "ink"


@dataclass(frozen=True)
class Band:
    """A stretch of the x-axis on which one action is taken. `short` labels a narrow one."""

    low: float
    high: float
    label: str
    colour: Colour = "muted"
    short: str = ""


Mark = Curve | Dots | Bars | Area | Guide | Band


@dataclass(frozen=True)
class Axis:
    """An axis. Its label is plain text; ticks are (position, text), or automatic if empty."""

    label: str
    low: float
    high: float
    ticks: tuple[tuple[float, str], ...] = ()


@dataclass(frozen=True)
class Panel:
    """One pair of axes and what is drawn in it."""

    x: Axis
    y: Axis
    marks: tuple[Mark, ...]
    title: str = ""


@dataclass(frozen=True)
class Figure:
    """Panels, one above the other."""

    panels: tuple[Panel, ...]

    def _repr_svg_(self) -> str | None:
        return display.svg(self)


@dataclass(frozen=True)
class NarrowFigure(Figure):
    """A figure that stays legible beside another one on a phone."""


@dataclass(frozen=True)
class Flowchart:
    """Boxes on a grid, row by row ("" leaves a cell empty), and arrows between their texts."""

    rows: tuple[tuple[str, ...], ...]
    arrows: tuple[tuple[str, str], ...]
    highlighted: tuple[str, ...] = ()
