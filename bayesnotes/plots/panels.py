"""Lays out a figure's panels: title, legend, frame, ticks, the strip of regions and axis labels."""

import math

from bayesnotes.explain.figure import Band, Bars, Figure, Guide, Mark, Panel
from bayesnotes.plots import labels, palette
from bayesnotes.plots.canvas import FONT_SIZE, LINE, Box, Canvas, text_width, wrap
from bayesnotes.plots.marks import BAND_OPACITY, Frame, draw_guide, draw_legend, draw_marks

MARGIN = 2.5
"""Room at the left edge for a letter that overhangs, such as a serif j."""
TICK = 4
STRIP = 20
SHORT_LABEL = 24
"""An x label up to this wide stands at the end of its axis, as in a textbook."""


def draw_figure(canvas: Canvas, figure: Figure) -> float:
    """Draws the panels with their frames in line. Returns the height used."""
    if not figure.panels:
        raise ValueError("A figure needs at least one panel.")
    for axis in (axis for panel in figure.panels for axis in (panel.x, panel.y)):
        if not -math.inf < axis.low < axis.high < math.inf:
            raise ValueError(
                f"The axis {axis.label!r} runs from {axis.low} to {axis.high}: "
                "it needs two finite ends, the smaller first."
            )
    height = {1: 160, 2: 120}.get(len(figure.panels), 100)
    y_texts = [text for panel in figure.panels for _, text in _y_ticks(panel, height)]
    left = max(map(text_width, y_texts), default=0) + TICK + 6
    right = canvas.width - max(_end_label_width(panel) + 10 for panel in figure.panels)
    bottom = 2.0
    for panel in figure.panels:
        bottom = _draw_panel(canvas, Frame(panel, Box(left, 0, right, height)), bottom) + 16
    return bottom - 14


def _y_ticks(panel: Panel, height: float) -> list[tuple[float, str]]:
    ticks = labels.ticks(panel.y, 6 if height > 120 else 5)
    return ticks[:: max(1, math.ceil(len(ticks) * FONT_SIZE / height))]


def _end_label_width(panel: Panel) -> float:
    width = text_width(panel.x.label)
    return width if width <= SHORT_LABEL else 0


def _draw_panel(canvas: Canvas, frame: Frame, top: float) -> float:
    panel = frame.panel
    for line in wrap(panel.title, canvas.width * 0.87):
        canvas.text(MARGIN, top + LINE / 2, line, "left", bold=True)
        top += LINE + 2
    top = draw_legend(canvas, [m for m in panel.marks if _needs_legend(frame, m)], top)
    top = _draw_heading(canvas, frame, top)
    frame = Frame(panel, frame.box._replace(top=top, bottom=top + frame.box.bottom))
    _draw_y_axis(canvas, frame)
    bottom = _draw_x_axis(canvas, frame)
    _draw_guides(canvas, frame)
    draw_marks(canvas, frame)
    bottom = _draw_bands(canvas, frame, bottom)
    if _end_label_width(panel):
        canvas.text(frame.box.right + 7, frame.box.bottom - 2, panel.x.label, "left")
        return bottom
    for line in wrap(panel.x.label, frame.box.right - frame.box.left):
        canvas.text(frame.box.centre[0], bottom + LINE / 2 + 1, line)
        bottom += LINE + 1
    return bottom


def _needs_legend(frame: Frame, mark: Mark) -> bool:
    """Bands and guides are labelled where they are, if there is room."""
    if not mark.label.strip():
        return False
    if isinstance(mark, Band):
        low, high = _band_ends(frame, mark)
        return low < high and not _band_text(mark, high - low)
    if isinstance(mark, Guide):
        return mark in _guides(frame, "y") and _level_label(frame, mark) is None
    return True


def _guides(frame: Frame, name: str) -> list[Guide]:
    axis = frame.panel.x if name == "x" else frame.panel.y
    guides = [mark for mark in frame.panel.marks if isinstance(mark, Guide)]
    return [guide for guide in guides if guide.axis == name and axis.low <= guide.at <= axis.high]


def _draw_heading(canvas: Canvas, frame: Frame, top: float) -> float:
    """The labels of upright guides, and the y label beside them or else above them."""
    rows = labels.Rows(canvas.width)
    guides = [guide for guide in _guides(frame, "x") if guide.label]
    places = [rows.place(frame.x(guide.at), guide.label, most=3) for guide in guides]
    lines = wrap(frame.panel.y.label, canvas.width - 2 * MARGIN)
    shared = len(lines) == 1 and rows.place(0, lines[0], most=1) is not None
    for index, line in enumerate(lines):
        row = len(rows) - 1 if shared else index
        canvas.text(MARGIN, top + (row + 0.5) * LINE, line, "left")
    top += 0 if shared else len(lines) * LINE
    for guide, place in zip(guides, places, strict=True):
        if place:
            canvas.text(place[0], top + (len(rows) - place[1] - 0.5) * LINE, guide.label)
    return top + len(rows) * LINE + 7


def _draw_y_axis(canvas: Canvas, frame: Frame) -> None:
    box = frame.box
    ticks = _y_ticks(frame.panel, box.bottom - box.top)[::-1]
    heights = [frame.y(at) for at, _ in ticks]
    spread = labels.spread(heights)
    canvas.rules([((box.left, y), (box.right, y)) for y in heights], palette.GRID)
    ends = zip(spread, heights, strict=True)
    canvas.rules([((box.left - TICK, a), (box.left, b)) for a, b in ends], palette.MUTED)
    for (_, text), y in zip(ticks, spread, strict=True):
        canvas.text(box.left - TICK - 3, y, text, "right", palette.MUTED)


def _draw_x_axis(canvas: Canvas, frame: Frame) -> float:
    box, rows = frame.box, labels.Rows(canvas.width)
    for most in (10, 7, 4):
        ticks = labels.ticks(frame.panel.x, most)
        if sum(text_width(text) + 3 * labels.GAP for _, text in ticks) <= box.right - box.left:
            break
    xs = []
    for at, text in ticks:
        if place := rows.place(frame.x(at), text, most=2):
            xs.append(frame.x(at))
            y = box.bottom + TICK + LINE / 2 + place[1] * (FONT_SIZE + 1)
            canvas.text(place[0], y, text, colour=palette.MUTED)
    if not any(isinstance(mark, Bars) for mark in frame.panel.marks):
        canvas.rules([((x, box.top), (x, box.bottom)) for x in xs], palette.GRID)
    corner = (box.left, box.bottom)
    spines = [((box.left, box.top), corner), (corner, (box.right, box.bottom))]
    canvas.rules(spines + [((x, box.bottom), (x, box.bottom + TICK)) for x in xs], palette.MUTED)
    return box.bottom + TICK + 3 + max(len(rows), 0.5) * (FONT_SIZE + 1)


def _draw_guides(canvas: Canvas, frame: Frame) -> None:
    box = frame.box
    for guide in _guides(frame, "x"):
        x = frame.x(guide.at)
        draw_guide(canvas, guide, (x, box.top - 5), (x, box.bottom))
    for guide in _guides(frame, "y"):
        y = frame.y(guide.at)
        draw_guide(canvas, guide, (box.left, y), (box.right, y))
        if guide.label and (place := _level_label(frame, guide)):
            canvas.text(*place.centre, guide.label)


def _level_label(frame: Frame, guide: Guide) -> Box | None:
    """A free place along a level guide for its label, as near to an end as can be."""
    if any(isinstance(mark, Bars) for mark in frame.panel.marks):
        return None
    y, width = frame.y(guide.at), text_width(guide.label) + 6
    room = frame.box.right - frame.box.left - width
    uprights = [frame.x(other.at) for other in _guides(frame, "x")]
    levels = [frame.y(other.at) for other in _guides(frame, "y") if other != guide]
    for share in (1, 0, 0.75, 0.25, 0.5) if room >= 0 else ():
        for side in (-1, 1):
            left, middle = frame.box.left + share * room, y + side * (LINE / 2 + 1)
            box = Box(left, middle - LINE / 2, left + width, middle + LINE / 2)
            crowded = any(0 <= side * (other - y) < 2 * LINE + 2 for other in levels)
            crossed = any(box.left < x < box.right for x in uprights)
            if not crowded and not crossed and frame.is_free(box):
                return box
    return None


def _band_ends(frame: Frame, band: Band) -> tuple[float, float]:
    axis = frame.panel.x
    return frame.x(max(band.low, axis.low)), frame.x(min(band.high, axis.high))


def _band_text(band: Band, width: float) -> str:
    return next((text for text in (band.label, band.short) if text_width(text) + 3 < width), "")


def _draw_bands(canvas: Canvas, frame: Frame, top: float) -> float:
    bands = [mark for mark in frame.panel.marks if isinstance(mark, Band)]
    for band in bands:
        low, high = _band_ends(frame, band)
        if low < high:
            seam = min(0.75, (high - low) / 4)
            box = Box(low + seam, top + 2, high - seam, top + 2 + STRIP)
            colour = palette.paint(band.colour)
            canvas.box(box, colour, BAND_OPACITY)
            canvas.line([(box.left, box.top), (box.right, box.top)], colour, 1.5)
            canvas.text(*box.centre, _band_text(band, high - low))
    return top + (STRIP + 4 if bands else 0)
