"""A sheet to draw on with matplotlib, measured in points from its top left corner.

Artists go straight onto the figure: matplotlib's own axes, ticks and legends take several
times as long to build, and do not keep labels apart.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any, Literal, NamedTuple

from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, Polygon
from matplotlib.text import Text
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from bayesnotes.explain.figure import BREAK, Point
from bayesnotes.plots.palette import INK, PAPER, Dashes

WIDTH = 360
NARROW_WIDTH = 200
FONT = "DejaVu Sans"
FONT_SIZE = 13.5
LINE = 17
"""The height of a line of text."""


class Box(NamedTuple):
    """A rectangle on the sheet."""

    left: float
    top: float
    right: float
    bottom: float

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def bbox(self) -> Bbox:
        return Bbox.from_extents(*self)


@cache
def _letter_width(letter: str) -> float:
    font = FontProperties(family=[FONT], size=FONT_SIZE)
    # Bars on both sides make the letter's own margins count.
    with_letter, without = (
        text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]
        for text in (f"|{letter}|", "||")
    )
    return with_letter - without


def text_width(text: str) -> float:
    """The room that a text needs. The font measured is wide, so a page's own font fits too."""
    return sum(map(_letter_width, text))


def wrap(text: str, width: float) -> list[str]:
    """A text as lines no wider than `width`. A word is broken only if it is too long alone."""
    lines = []
    for paragraph in text.splitlines():
        line = ""
        for word in filter(None, paragraph.split(" ")):
            if line and text_width(f"{line} {word}") > width:
                lines.append(line)
                line = ""
            for letter in f" {word}" if line else word:
                if line and text_width(line + letter) > width:
                    lines.append(line)
                    line = ""
                line += letter
        lines.append(line)
    return lines


class Canvas:
    """Lines, shapes and text, painted in the order given."""

    def __init__(self, width: float = WIDTH) -> None:
        self.width = width
        self.figure = Figure(dpi=72, frameon=False)
        self._flip = Affine2D()
        self._transform = self._flip + self.figure.dpi_scale_trans

    def finish(self, height: float) -> Figure:
        """The drawing, cut off at a height that is known only once all is laid out."""
        height = round(height)
        self.figure.set_size_inches(self.width / 72, height / 72)
        self._flip.translate(0, -height).scale(1 / 72, -1 / 72)
        return self.figure

    def text(
        self,
        x: float,
        y: float,
        text: str,
        align: Literal["left", "center", "right"] = "center",
        colour: str = INK,
        bold: bool = False,
    ) -> None:
        """One line of plain text, whose middle is at the height `y`."""
        if not text:
            return
        printable = "".join(" " if letter < " " else letter for letter in text)
        font = FontProperties(family=[FONT], size=FONT_SIZE, weight="bold" if bold else "normal")
        label = Text(x, y + 0.35 * FONT_SIZE, printable, fontproperties=font, parse_math=False)
        label.set(color=colour, horizontalalignment=align)
        self._add(label)

    def line(
        self,
        points: Sequence[Point],
        colour: str,
        width: float = 1,
        dashes: Dashes = (),
        opacity: float = 1,
        clip: Box | None = None,
    ) -> None:
        line = _line(points, color=colour, linewidth=width, alpha=opacity, solid_capstyle="butt")
        if dashes:
            line.set_dashes([length / width for length in dashes])
        self._add(line, clip)

    def rules(self, segments: Sequence[tuple[Point, Point]], colour: str) -> None:
        """Separate hairlines, drawn as one path."""
        self.line([point for ends in segments for point in (*ends, BREAK)], colour, 0.8)

    def dots(self, points: Sequence[Point], colour: str, shape: str) -> None:
        size = 8 if len(points) <= 40 else 4
        self._add(
            _line(points, color=colour, ls="", marker=shape, ms=size, mec=PAPER, mew=size / 8)
        )

    def fill(
        self, points: Sequence[Point], colour: str, opacity: float = 1, clip: Box | None = None
    ) -> None:
        self._add(Polygon(points, facecolor=colour, alpha=opacity, linewidth=0), clip)

    def box(
        self, box: Box, colour: str, opacity: float, outline: float = 0, radius: float = 0
    ) -> None:
        """A rectangle tinted with a colour, and outlined in it if `outline` gives a width."""
        self._add(
            FancyBboxPatch(
                (box.left, box.top),
                box.right - box.left,
                box.bottom - box.top,
                boxstyle=f"round,pad=0,rounding_size={radius}" if radius else "square,pad=0",
                facecolor=(colour, opacity),
                edgecolor=colour,
                linewidth=outline,
            )
        )

    def _add(self, artist: Artist, clip: Box | None = None) -> None:
        artist.set_transform(self._transform)
        artist.set_zorder(0)
        if clip:
            artist.set_clip_box(TransformedBbox(clip.bbox(), self._transform))
        self.figure.add_artist(artist)


def _line(points: Sequence[Point], **style: Any) -> Line2D:
    return Line2D([x for x, _ in points], [y for _, y in points], **style)
