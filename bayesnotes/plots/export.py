"""A figure as SVG for a page or a notebook, or as a file."""

import io
import warnings
import zlib
from os import PathLike
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

import matplotlib

from bayesnotes.explain.figure import Figure, Flowchart, NarrowFigure
from bayesnotes.plots import palette, svg
from bayesnotes.plots.canvas import FONT, NARROW_WIDTH, Canvas
from bayesnotes.plots.flowchart import draw_flowchart
from bayesnotes.plots.panels import draw_figure

_SETTINGS: dict[Any, Any] = {
    # A reader's own matplotlib style must not change the picture.
    **{
        key: value
        for key, value in matplotlib.rcParamsDefault.items()
        if key.startswith(("font.", "text.", "lines.", "patch.", "path.", "savefig.", "figure."))
    },
    "svg.fonttype": "none",
    "svg.hashsalt": "bayesnotes",
    "pdf.fonttype": 42,
    "path.simplify_threshold": 0.1,
}
_UNDATED: dict[str, dict[str, None]] = {"svg": {}, "png": {}, "pdf": {"CreationDate": None}}
_PNG_DPI = 288
_NOTEBOOK_ZOOM = 1.25


def inline_svg(figure: Figure | Flowchart, prefix: str) -> str:
    """The figure as an `<svg>` element that takes its font and colours from the page.

    Every id in it starts with `prefix`, which must differ between the figures of a page.
    """
    return svg.markup(svg.tidy(_render(figure, "svg").decode(), prefix, palette.THEMED))


def standalone_svg(figure: Figure | Flowchart) -> str:
    """The figure as an SVG document in real colours on white, for a notebook or a file."""
    document = _render(figure, "svg")
    # A notebook puts all its figures into one page, so ids depend on the drawing.
    root = svg.tidy(document.decode(), f"figure-{zlib.crc32(repr(figure).encode()):x}", {})
    width, height = (float(size) * _NOTEBOOK_ZOOM for size in root.attrib["viewBox"].split()[2:])
    root.attrib.update(xmlns="http://www.w3.org/2000/svg", width=f"{width:g}", height=f"{height:g}")
    root.set("font-family", f"'{FONT}', Helvetica, Arial, sans-serif")
    root.insert(0, Element("rect", width="100%", height="100%", fill=palette.PAPER))
    return svg.markup(root)


def save(figure: Figure | Flowchart, path: str | PathLike[str]) -> None:
    """Writes the figure to a file whose name ends in .svg, .png or .pdf."""
    path = Path(path)
    kind = path.suffix.lower().removeprefix(".")
    if kind not in _UNDATED:
        raise ValueError(f"Cannot tell the format of {path.name!r}: end it in .svg, .png or .pdf.")
    path.write_bytes(standalone_svg(figure).encode() if kind == "svg" else _render(figure, kind))


def _render(figure: Figure | Flowchart, kind: str) -> bytes:
    output = io.BytesIO()
    with matplotlib.rc_context(_SETTINGS), warnings.catch_warnings():
        if kind == "svg":
            # The viewer's fonts draw the text, so a letter that ours lacks does no harm.
            warnings.filterwarnings("ignore", "Glyph .* missing")
        canvas = Canvas(NARROW_WIDTH) if isinstance(figure, NarrowFigure) else Canvas()
        if isinstance(figure, Flowchart):
            height = draw_flowchart(canvas, figure)
        else:
            height = draw_figure(canvas, figure)
        drawing = canvas.finish(height)
        drawing.set_frameon(kind != "svg")
        drawing.savefig(output, format=kind, dpi=_PNG_DPI, metadata=_UNDATED[kind])
    return output.getvalue()
