"""Curves, dots, bars and areas inside a panel's frame, and the legend that names them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from matplotlib.path import Path

from bayesnotes.explain.figure import Area, Band, Bars, Curve, Dots, Guide, Mark, Panel, Point
from bayesnotes.plots import palette
from bayesnotes.plots.canvas import LINE, Box, Canvas, text_width, wrap

AREA_OPACITY = 0.3
BAND_OPACITY = 0.2
SAMPLE = 20
"""The width of a mark's sample in the legend."""


@dataclass(frozen=True)
class Frame:
    """The place of a panel's data on the sheet."""

    panel: Panel
    box: Box

    def x(self, value: float) -> float:
        axis, box = self.panel.x, self.box
        return box.left + (box.right - box.left) * (value - axis.low) / (axis.high - axis.low)

    def y(self, value: float) -> float:
        axis, box = self.panel.y, self.box
        return box.bottom - (box.bottom - box.top) * (value - axis.low) / (axis.high - axis.low)

    def points(self, points: Sequence[Point]) -> list[Point]:
        return [(self.x(x), self.y(y)) for x, y in points]

    @property
    def floor(self) -> float:
        """The height on which bars and areas stand: zero, or the edge nearest to it."""
        return min(max(self.y(0), self.box.top), self.box.bottom)

    def is_free(self, box: Box) -> bool:
        """Whether a label here would lie inside the frame and on no curve or dot."""
        return (box.top >= self.box.top - 4 and box.bottom <= self.box.bottom) and not any(
            Path(self.points(mark.points)).intersects_bbox(box.bbox(), filled=False)
            for mark in self.panel.marks
            if isinstance(mark, Curve | Dots) and mark.points
        )


def draw_marks(canvas: Canvas, frame: Frame) -> None:
    """Areas at the back, then bars, curves and dots."""
    marks, box = frame.panel.marks, frame.box
    # A line along the frame's edge keeps its full width.
    clip = Box(box.left, box.top - 1.5, box.right, box.bottom + 1.5)
    for mark in marks:
        if isinstance(mark, Area) and mark.points:
            top = frame.points(mark.points)
            outline = [(top[0][0], frame.floor), *top, (top[-1][0], frame.floor)]
            canvas.fill(outline, palette.paint(mark.colour), AREA_OPACITY, clip)
    _draw_bars(canvas, frame, [mark for mark in marks if isinstance(mark, Bars)])
    for mark in marks:
        if isinstance(mark, Curve):
            _draw_curve(canvas, mark, frame.points(mark.points), marks, clip)
    for mark in marks:
        if isinstance(mark, Dots):
            inside = [p for p in frame.points(mark.points) if clip.bbox().padded(1).contains(*p)]
            canvas.dots(inside, palette.paint(mark.colour), palette.marker(mark.colour))


def _draw_curve(
    canvas: Canvas, curve: Curve, points: list[Point], marks: Sequence[Mark], clip: Box | None
) -> None:
    dashes = palette.dashes(curve.colour)
    if not isinstance(curve.colour, int) and curve.label:
        # Named curves that are no class differ in their dashes too, in order of appearance.
        named = [m for m in marks if isinstance(m, Curve) and not isinstance(m.colour, int)]
        dashes = palette.dashes([m.label for m in named if m.label].index(curve.label))
    width, opacity = (1.2, 0.55) if curve.faint else (2, 1)
    canvas.line(points, palette.paint(curve.colour), width, dashes, opacity, clip)


def _draw_bars(canvas: Canvas, frame: Frame, series: list[Bars]) -> None:
    places = sorted({frame.x(x) for bars in series for x, _ in bars.points})
    room = min([0.84 * (b - a) for a, b in pairwise(places)] + [42 * len(series)])
    width = room / max(1, len(series))
    texts_fit = all(text_width(text) <= width for bars in series for text in bars.texts)
    for index, bars in enumerate(series):
        for number, (x, y) in enumerate(frame.points(bars.points)):
            centre = x - room / 2 + (index + 0.5) * width
            top = min(max(y, frame.box.top), frame.box.bottom)
            if frame.box.left <= x <= frame.box.right:
                half = 0.43 * width
                _draw_bar(canvas, bars, Box(centre - half, top, centre + half, frame.floor))
                if bars.texts and texts_fit:
                    canvas.text(centre, min(top, frame.floor) - LINE / 2, bars.texts[number])


def _draw_bar(canvas: Canvas, bars: Bars, box: Box) -> None:
    # Neighbouring series are pale and solid by turns, which shows without colour too.
    solid = bars.colour % 2 if isinstance(bars.colour, int) else bars.colour == "accent"
    canvas.box(box, palette.paint(bars.colour), 0.85 if solid else 0.3, outline=1)


def draw_guide(canvas: Canvas, guide: Guide, start: Point, end: Point) -> None:
    canvas.line([start, end], palette.paint(guide.colour), 1, palette.GUIDE_DASHES)


def draw_legend(canvas: Canvas, entries: Sequence[Mark], top: float) -> float:
    """Each label once, beside a sample of its mark, in rows. Returns the height below them."""
    x, y = math.inf, top - LINE / 2
    unique = {(type(mark), mark.colour, mark.label): mark for mark in entries}
    for _, group in groupby(unique.values(), key=type):
        labelled = [(mark, wrap(mark.label, canvas.width - SAMPLE - 8)) for mark in group]
        widths = [SAMPLE + 5 + max(map(text_width, lines)) for _, lines in labelled]
        # Marks of one kind start a row together rather than straggle over two.
        if x + sum(widths) + 10 * (len(widths) - 1) > canvas.width:
            x = math.inf
        for (mark, lines), width in zip(labelled, widths, strict=True):
            if x + width > canvas.width:
                x, y = 1, y + LINE
            _draw_sample(canvas, mark, entries, x, y)
            for index, line in enumerate(lines):
                canvas.text(x + SAMPLE + 5, y + index * LINE, line, "left")
            y += (len(lines) - 1) * LINE
            x = x + width + 10 if len(lines) == 1 else math.inf
    return y + LINE / 2 + (5 if entries else 0)


def _draw_sample(canvas: Canvas, mark: Mark, marks: Sequence[Mark], x: float, y: float) -> None:
    colour = palette.paint(mark.colour)
    swatch = Box(x, y - 5.5, x + SAMPLE, y + 5.5)
    match mark:
        case Curve():
            _draw_curve(canvas, mark, [(x, y), (x + SAMPLE, y)], marks, None)
        case Guide():
            draw_guide(canvas, mark, (x, y), (x + SAMPLE, y))
        case Dots():
            canvas.dots([swatch.centre], colour, palette.marker(mark.colour))
        case Bars():
            _draw_bar(canvas, mark, swatch)
        case Area():
            canvas.box(swatch, colour, AREA_OPACITY)
        case Band():
            canvas.box(swatch, colour, BAND_OPACITY, outline=1)
